"""A random history, kept current by a random mix of ways and mishaps, equals a rebuild from the archive."""

import os
import shutil
import subprocess
import sys
from contextlib import nullcontext, suppress

import pytest

from support.clients import client_of
from support.histories.claude_code import History
from support.project import Project
from table_digests import differing_tables

SEEDS = range(int(os.environ.get("PROPERTY_SEEDS", "1")))


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_replays_dbt_kills_and_readers(tmp_path, seed):
    project = Project(tmp_path)
    history = History(project.sources, seed)
    history.start()
    history.observe()
    project.cli("build")

    def killed(seconds, way):
        with suppress(subprocess.TimeoutExpired):
            way(timeout=history.random.uniform(0.1, 1) * seconds)
        project.cli("build")

    def command(**options):
        project.run([sys.executable, "-m", "sessionmart", "build"], **options)

    def plain_dbt(**options):
        project.dbt("build", "--exclude-resource-type", "unit_test", **options)

    ways = [
        *[command, lambda: project.cli("report", "daily")] * 2,
        *[lambda: killed(1.5, command)] * 5,
        *[plain_dbt] * 2,
        lambda: killed(12, plain_dbt),
    ]
    history.random.shuffle(ways)
    for way in [*ways, command]:
        for change in history.random.sample(history.changes(), 5):
            change()
        history.observe()
        with client_of(project.db) if history.random.random() < 0.4 else nullcontext():
            way()
        assert project.query("select count(*), sum(output_tokens) from billing_events") == [history.totals()]

    kept = shutil.copy(project.db, tmp_path / "kept.duckdb")
    project.cli("build", "--full-refresh")
    assert differing_tables(kept, project.db) == []
