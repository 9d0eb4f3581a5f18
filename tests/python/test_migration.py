"""The fixture was built and pruned by the first release; format_1_archive/make.py says what is in it."""

import resource
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from sessionmart_loader.migration import old_lines, upgrade
from sessionmart_warehouse import warehouse
from sessionmart_warehouse.errors import UserError
from support.archive import Archive
from support.project import Project

EXACT = "entry_id, batch_id, file_path, line_no, payload, original, reject_reason"


@pytest.fixture
def archive(tmp_path):
    with tarfile.open(Path(__file__).with_name("format_1_archive") / "warehouse.tar.xz") as packed:
        packed.extractall(tmp_path, filter="data")
    return Archive(tmp_path)


def migrate(archive):
    archive.load(archive.sources / "nothing new")


def version(archive):
    return archive.query("select format_version from sessionmart_archive.info")[0][0]


def test_every_line_is_kept_exactly_and_goes_to_its_real_agent(archive):
    lines, generation = archive.lines(EXACT), archive.query("select generation from sessionmart_archive.info")
    assert set(archive.formats().values()) == {"claude_code", "claude_code_agent_meta", "openclaw"}
    migrate(archive)

    assert len(lines) == 10 and archive.lines(EXACT) == lines
    assert archive.formats() == {
        "kept.jsonl": "claude_code",
        "qwen.jsonl": "qwen",
        "agent-q.meta.json": "qwen_agent_meta",
        "events.jsonl": "copilot",
    }
    assert archive.query("select max(strlen(payload)) < 8000 from sessionmart_archive.records") == [(True,)]
    assert archive.query("select generation from sessionmart_archive.info") != generation
    assert archive.query("select name, (select count(*) from my_lines) from teams") == [("shop", 10)]


def test_pruned_records_stay_out_and_kept_ones_do_not_land_twice(archive):
    with warehouse.connect(archive.db, read_only=False) as connection:
        for table in ("lines", "files"):
            moved = f"update sessionmart_archive.{table} set file_path = ? || parse_filename(file_path)"
            connection.execute(moved, [f"{archive.sources}/"])
    kept = archive.sources / "kept.jsonl"
    kept.write_bytes(b"\n" + kept.read_bytes())
    assert archive.load().files == 0


@pytest.mark.parametrize("limits_met", [[old_lines.ROOM_FOR_ONE_COPY], []])
def test_rows_too_wide_for_a_plain_scan_are_sliced_or_fetched_one_by_one(archive, monkeypatch, limits_met):
    lines = archive.lines(EXACT)
    monkeypatch.setattr(old_lines, "scan_fits", lambda connection, rowid, limit: limit in limits_met)
    migrate(archive)
    assert archive.lines(EXACT) == lines


def test_a_scan_is_known_not_to_fit_only_in_the_row_group_of_the_wide_lines(archive):
    with warehouse.connect(archive.db, read_only=False) as connection:
        connection.execute(
            """create or replace table sessionmart_archive.lines (
                payload json using compression zstd, original blob
            );
            insert into sessionmart_archive.lines (payload)
            select to_json(n || repeat('x', case when n between 11000 and 11100 then 500000 else 1 end))
            from range(20000) as numbers (n);
            checkpoint"""
        )
    with warehouse.connect(archive.db) as connection:
        assert [old_lines.scan_fits(connection, row, "40MB") for row in (0, 8192, 16384)] == [
            True,
            False,
            True,
        ]


@pytest.mark.parametrize("step", ["_retold_transcripts", "_drop_old_models"])
def test_a_kill_leaves_the_old_warehouse_whole_and_the_next_load_upgrades_it(archive, step):
    lines = archive.lines(EXACT)
    script = f"""
import os, pathlib, sys
from sessionmart_loader.migration import upgrade
from sessionmart_warehouse import warehouse
step = upgrade.{step}
upgrade.{step} = lambda connection: (step(connection), os.kill(os.getpid(), 9))
upgrade.upgrade(warehouse.connect(pathlib.Path(sys.argv[1]), read_only=False), print)"""
    assert subprocess.run([sys.executable, "-c", script, archive.db]).returncode == -9
    assert (version(archive), archive.lines(EXACT)) == (1, lines)
    assert archive.query("from my_calls") == [("kept",), ("kept",)]
    migrate(archive)
    assert (version(archive), archive.lines(EXACT)) == (2, lines)


@pytest.mark.parametrize("file_size", [1000, 100_000, 1_000_000])
def test_a_full_disk_loses_nothing(archive, monkeypatch, file_size):
    monkeypatch.setattr(upgrade, "ROW_GROUP_ROWS", 3)
    lines, limits = archive.lines(EXACT), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, limits[1]))
    try:
        with pytest.raises(UserError, match="make room"):
            migrate(archive)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert archive.lines(EXACT) == lines
    migrate(archive)
    assert (version(archive), archive.lines(EXACT)) == (2, lines)


@pytest.mark.slow
@pytest.mark.parametrize("builder", ["report", "dbt"])
def test_reports_and_the_users_views_answer(archive, tmp_path, builder):
    project = Project(tmp_path)
    if builder == "dbt":
        project.build(by_dbt=True)
    # Two calls of $0.0045.
    assert "0.009" in project.cli("report", "daily", "--format", "csv").stdout
    assert project.query("from my_calls") == [("kept",), ("kept",)]
