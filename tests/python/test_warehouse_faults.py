import os
import resource
import stat

import pytest

from sessionmart_warehouse import warehouse
from sessionmart_warehouse.errors import UserError
from support.archive import Archive, encode, note, notes
from support.clients import client_of
from support.project import Project


@pytest.fixture
def archive(tmp_path):
    archive = Archive(tmp_path)
    archive.write("s.jsonl", notes("a"))
    return archive


def test_a_lock_is_waited_for_and_then_named(archive, monkeypatch):
    archive.load()
    archive.append("s.jsonl", notes("b"))
    with client_of(archive.db) as analyst:
        with (
            monkeypatch.context() as patch,
            pytest.raises(UserError, match=rf"locked by .*PID {analyst.pid}"),
        ):
            patch.setattr(warehouse, "LOCK_WAIT_SECONDS", 0.2)
            archive.load()
        monkeypatch.setattr(
            warehouse.time, "sleep", lambda _: (analyst.process.kill(), analyst.process.wait())
        )
        assert archive.load().lines == 1


@pytest.mark.slow
def test_a_newer_archive_is_refused_untouched(archive, tmp_path):
    archive.load()
    project = Project(tmp_path)
    project.execute("update sessionmart_archive.info set format_version = 99")
    before = archive.db.read_bytes()
    for attempt in (archive.load, archive.labels):
        with pytest.raises(UserError, match="format version 99"):
            attempt()
    plain_dbt = project.dbt("build", check=False)
    assert plain_dbt.returncode and "format version 99" in plain_dbt.stdout
    assert "Traceback" not in plain_dbt.stdout
    assert archive.db.read_bytes() == before


def test_a_file_that_is_not_a_warehouse_is_refused_untouched(archive):
    archive.db.write_text("my notes")
    with pytest.raises(UserError, match="Cannot open"):
        archive.load()
    assert archive.db.read_text() == "my notes"


@pytest.mark.parametrize("free_bytes", [5_000, 100_000, 1_500_000, 2_300_000])
def test_the_load_after_a_full_disk_finishes_the_job(archive, monkeypatch, free_bytes):
    monkeypatch.setattr("sessionmart_loader.load.BATCH_LINES", 100)
    archive.write("s.jsonl", encode(*(note(str(n), text=os.urandom(2000).hex()) for n in range(1000))))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (free_bytes, limits[1]))
    try:
        with pytest.raises(UserError, match=r"(?i)file too large"):
            archive.load()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    archive.load()
    assert archive.labels() == " ".join(f"{n}@{n + 1}" for n in range(1000))


@pytest.mark.parametrize(
    "name", ["it's [my] *db*/a.b.duckdb", 'x/"q" #1?.db', "temp.duckdb", ".hidden", "x.sqlite"]
)
def test_any_path_can_hold_the_warehouse_and_only_its_owner_reads_it(archive, tmp_path, name):
    os.umask(0o022)
    archive.db = tmp_path / "new" / name
    archive.load()
    assert archive.labels() == "a@1"
    assert list(archive.db.parent.iterdir()) == [archive.db]
    assert [stat.S_IMODE(path.stat().st_mode) for path in (archive.db, tmp_path / "new")] == [0o600, 0o700]


def test_an_empty_file_becomes_the_warehouse(archive):
    archive.db.touch()
    assert archive.load().lines == 1


@pytest.mark.slow
def test_plain_dbt_explains_a_missing_source_then_loads_and_counts_rejected_lines(tmp_path):
    project = Project(tmp_path)
    project.db = tmp_path / "new folder" / "it's.my.duckdb"
    project.env["SESSIONMART_DB"] = str(project.db)
    failed = project.dbt("run", "--select", "+rejected_lines", check=False)
    assert failed.returncode and f"No transcripts found in {project.sources}." in failed.stdout
    assert "Traceback" not in failed.stdout

    elsewhere = tmp_path / "elsewhere.jsonl"
    elsewhere.write_bytes(notes("a") + b"caf\xe9\n")
    done = project.dbt("run", "--select", "+rejected_lines", "--vars", f"sessionmart_sources: [{elsewhere}]")
    assert "1 line rejected: see rejected_lines." in done.stdout
    assert project.query("select file_path, line_no, reason, raw_bytes from rejected_lines") == [
        (str(elsewhere), 2, "not a JSON object", b"caf\xe9")
    ]
    assert stat.S_IMODE(project.db.stat().st_mode) == 0o600
