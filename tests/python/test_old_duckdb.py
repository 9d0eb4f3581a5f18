"""Analysts' tools bundle DuckDB 1.4. `make test-slow` installs its command-line client."""

import sys
from pathlib import Path

import pytest

from support.project import Project

OLD_DUCKDB = Path(sys.prefix, "duckdb-1.4/bin/duckdb")


@pytest.mark.slow
@pytest.mark.skipif(not OLD_DUCKDB.is_file(), reason="DuckDB 1.4 is not installed")
def test_every_relation_and_ctx_search_answer_alike(sample, tmp_path):
    relations = sample.query("select table_schema || '.' || table_name from information_schema.tables")
    session = sample.value("select session_id from session_costs order by calls desc limit 1")
    sources = [*(name for (name,) in relations), f"ctx_search('{session}', 'the')"]
    # The cast reads every column.
    queries = [f"select count(cast(each_row as varchar)) from {source} as each_row" for source in sources]
    client = [OLD_DUCKDB, "-readonly", "-bail", "-noheader", "-list", sample.db]

    answers = Project(tmp_path).run(client, input=";\n".join(["select version()", *queries, ""]))

    version, *counts = answers.stdout.split()
    assert version.startswith("v1.4.")
    assert dict(zip(queries, map(int, counts), strict=True)) == {sql: sample.value(sql) for sql in queries}
    assert int(counts[-1]) > 0
