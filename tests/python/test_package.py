"""Another dbt project installs this one and joins its tables to its own."""

import shutil
from decimal import Decimal
from pathlib import Path

import pytest

from support.checkout import committed_copy
from support.lines import assistant, user, write
from support.project import Project


@pytest.mark.slow
def test_a_consumer_project_joins_the_bill_to_its_own_tables(tmp_path):
    project = Project(tmp_path)
    project.project_dir = shutil.copytree(Path(__file__).with_name("consumer"), tmp_path / "consumer")
    project.db = project.project_dir / "warehouse.duckdb"
    for name in ("SESSIONMART_DB", "SESSIONMART_SOURCES", "SESSIONMART_TIMEZONE", "PYTHONPATH"):
        del project.env[name]
    repository = committed_copy(tmp_path / "repository")
    (project.project_dir / "packages.yml").write_text(
        f"packages:\n  - git: {repository.as_uri()}\n    revision: main\n    warn-unpinned: false\n"
    )
    # 22:30 UTC is already the next day in Berlin.
    late = 13.5 * 3600
    lines = [
        user("s", 0, "one"),
        assistant("s", 1, "msg_1"),
        user("s", late, "two"),
        assistant("s", late, "msg_2"),
    ]
    write(project.project_dir / "transcripts" / "s.jsonl", lines)

    project.dbt("deps")
    project.dbt("build")
    project.dbt("source", "freshness")

    assert project.query("from main.cost_centres") == [("Storefront", Decimal("0.009"), 2)]
    in_main = "select table_name from information_schema.tables where table_schema = 'main' order by all"
    assert project.query(in_main) == [("cost_centres",), ("entries",)]
    assert project.value("select count(*) from sessionmart.entries") == 4
    assert project.value("select count(distinct local_date) from sessionmart.billing_events") == 2
