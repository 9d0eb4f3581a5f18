"""Analysts' tools bundle DuckDB 1.4. `make test-slow` installs it beside the current one."""

import json
import sys
from pathlib import Path

import pytest

from support.project import Project

OLD_DUCKDB = Path(sys.prefix, "duckdb-1.4")

QUERY_EVERYTHING = """
import duckdb, json, sys
connection = duckdb.connect(sys.argv[1], read_only=True)
print(json.dumps([duckdb.__version__, {sql: connection.execute(sql).fetchone()[0] for sql in sys.argv[2:]}]))
"""


@pytest.mark.slow
@pytest.mark.skipif(not OLD_DUCKDB.is_dir(), reason="DuckDB 1.4 is not installed")
def test_every_relation_and_ctx_search_answer_alike(sample, tmp_path):
    relations = sample.query("select table_schema || '.' || table_name from information_schema.tables")
    session = sample.value("select session_id from session_costs order by calls desc limit 1")
    sources = [*(name for (name,) in relations), f"ctx_search('{session}', 'the')"]
    # The cast reads every column.
    queries = [f"select count(cast(each_row as varchar)) from {source} as each_row" for source in sources]
    old = Project(tmp_path)
    old.env["PYTHONPATH"] = str(OLD_DUCKDB)

    version, counts = json.loads(
        old.run([sys.executable, "-c", QUERY_EVERYTHING, sample.db, *queries]).stdout
    )

    assert version.startswith("1.4.")
    assert counts == {sql: sample.value(sql) for sql in queries}
    assert counts[queries[-1]] > 0
