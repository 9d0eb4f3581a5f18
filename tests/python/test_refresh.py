"""Reading commands take in what is new, without dbt, and say so when they cannot."""

import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from sessionmart.build import dbt_run, refresh
from sessionmart.main import main
from sessionmart_warehouse import account, writing
from support.clients import client_of
from support.lines import assistant, user, write
from support.project import Project

CALLS = "select count(*) as calls from billing_events"


def turn(session, number):
    return [user(session, 10 * number, "go"), assistant(session, 10 * number + 1, f"msg_{session}{number}")]


class Shell:
    """Runs the command in this process. Starting dbt fails, with the message `dbt was started`."""

    def __init__(self, project, capsys):
        self.project, self.capsys = project, capsys

    def __call__(self, *args, status=0):
        with self.project.environment():
            assert main(list(map(str, args))) == status
        return self.capsys.readouterr()

    def calls(self, *options):
        out, err = self("sql", CALLS, "--format", "json", *options)
        return json.loads(out)[0]["calls"], err

    def add_turn(self, number):
        write(self.project.sources / "s.jsonl", turn("s", number), "a")


@pytest.fixture
def shell(tmp_path, capsys, monkeypatch):
    def refuse(*_, **__):
        raise dbt_run.DbtError("dbt was started", [])

    project = Project(tmp_path)
    write(project.sources / "s.jsonl", turn("s", 0))
    project.build()
    monkeypatch.setattr(dbt_run, "started", refuse)
    return Shell(project, capsys)


def test_an_answer_is_current_by_the_last_builds_sources_and_settings(shell):
    project = shell.project
    write(project.home / ".claude/projects/p/home.jsonl", turn("home", 0))
    del project.env["SESSIONMART_SOURCES"]
    project.env["SESSIONMART_TIMEZONE"] = "Asia/Tokyo"
    shell.add_turn(1)

    assert shell.calls("--no-refresh") == (1, "")
    assert shell.calls() == (2, "")
    written = project.db.stat().st_mtime_ns
    assert shell.calls() == (2, "")
    assert project.db.stat().st_mtime_ns == written
    assert project.value("select time_zone from sessionmart_internal.int_settings") == "UTC"


def test_sources_add_up_until_only_is_given(shell, tmp_path):
    other = write(tmp_path / "other/t.jsonl", turn("t", 0))
    assert shell("build", other.parent).out.startswith("Loaded 2 new lines from 1 file")
    assert shell("build", other.parent).out.startswith("Nothing new.")
    assert "does not exist" in shell("build", tmp_path / "slip").out
    shell.add_turn(1)
    write(other, turn("t", 1), "a")
    assert shell.calls() == (4, "")

    shell("build", other.parent, "--only")
    shell.add_turn(2)
    assert shell.calls() == (4, "")


def test_the_standard_folders_are_those_of_the_build_and_may_appear_later(shell, tmp_path):
    project = shell.project
    del project.env["SESSIONMART_SOURCES"]
    project.env["CLAUDE_CONFIG_DIR"] = str(tmp_path / "work")
    shell("build")
    del project.env["CLAUDE_CONFIG_DIR"]
    write(tmp_path / "work/projects/p/work.jsonl", turn("work", 0))
    write(project.home / ".claude/projects/p/private.jsonl", turn("private", 0))
    shell.calls()
    assert project.query("select session_id from billing_events order by all") == [("s",), ("work",)]


def test_a_file_from_elsewhere_reads_and_runs_nothing(shell, tmp_path):
    project = shell.project
    shell.add_turn(1)
    copy = shutil.copy(project.db, tmp_path / "copy.duckdb")
    project.execute("update sessionmart_internal.built_by set warehouse_id = 'another'")
    for db in (copy, project.db):
        before = db.read_bytes()
        calls, note = shell.calls("--db", db)
        assert calls == 1 and "The tables are as of 20" in note and "Run `sessionmart build` once" in note
        assert db.read_bytes() == before


def test_a_project_that_this_account_never_used_is_named_and_not_run(shell):
    shell.project.execute("update sessionmart_internal.built_by set project = '/srv/clone'")
    assert "built by the dbt project in /srv/clone" in shell("build", status=1).err


def test_a_missing_db_is_an_error(shell, tmp_path):
    del shell.project.env["SESSIONMART_DB"]
    for db in (tmp_path / "slip.duckdb", shell.project.home / ".local/share/sessionmart/sessionmart.duckdb"):
        assert "no warehouse" in shell("report", "daily", "--db", db, status=1).err
        assert not db.exists()


def test_an_open_reader_blocks_no_refresh(shell):
    with client_of(shell.project.db) as reader:
        shell.add_turn(1)
        assert shell.calls() == (2, "")
        assert reader.ask(CALLS) == "1"


def test_beside_a_long_build_the_answer_says_how_old_it_is(shell, monkeypatch):
    monkeypatch.setattr(refresh, "LOCK_WAIT_SECONDS", 0)
    shell.add_turn(1)
    with writing.locked(shell.project.db), ThreadPoolExecutor(1) as pool:
        calls, note = pool.submit(shell.calls).result()
    assert calls == 1 and "The tables are as of 20" in note and "Another build" in note


def test_a_waiting_command_is_served_by_a_build_that_looked_after_it_asked(shell, monkeypatch):
    is_waiting = threading.Event()
    was_served = refresh._was_served
    monkeypatch.setattr(refresh, "_was_served", lambda *args: is_waiting.set() or was_served(*args))
    shell.add_turn(1)
    db = shell.project.db
    with shell.project.environment(), writing.locked(db), ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(refresh.refresh, db)
        is_waiting.wait()
        refresh.refresh(db)
        # It returns though the lock is never let go.
        waiting.result()
    assert shell.calls("--no-refresh") == (2, "")


def test_several_at_once_all_succeed(shell):
    shell.add_turn(1)
    with ThreadPoolExecutor(3) as pool:
        answers = pool.map(lambda _: shell.project.cli("sql", CALLS, "--format", "csv"), range(3))
    assert [(done.stdout.split(), done.stderr) for done in answers] == [(["calls", "2"], "")] * 3


def test_a_failed_data_test_changes_no_table_and_is_told_everywhere(shell, tmp_path):
    project = shell.project
    project.execute("update sessionmart_archive.batches set landed_at = timestamp '2026-06-10 12:00'")
    with project.environment():
        record = account.read(project.db, "refresh")
        test = {"name": "one_call", "inputs": ["billing_events"], "statements": [f"select ({CALLS}) > 1"]}
        account.write(project.db, "refresh", record | {"tests": [test]})
    shell.add_turn(1)

    assert "dbt was started" in shell("build", status=1).err

    note = "The tables are as of 2026-06-10 12:00 UTC, 2 lines behind the archive. The build failed. dbt was"
    assert shell.calls()[0] == 1
    assert "Loaded 2026-06-10 12:00" in shell("report", "daily").out
    page = tmp_path / "page.html"
    for command in (
        ["report", "daily", "--format", "json"],
        ["report", "daily", "--format", "csv", "--no-refresh"],
        ["report", "health"],
        ["show", "s"],
        ["search", "go", "--all"],
        ["export", tmp_path / "fleet", "--owner", "me"],
        ["dashboard", "--out", page],
    ):
        out, err = shell(*command)
        assert note in " ".join((err if "--format" in command else out + err).split()), command
    assert "2 lines behind the archive" in page.read_text()
    assert "behind the archive" in shell("report", "health", "--format", "csv").out


@pytest.mark.parametrize(
    "change",
    [
        "update sessionmart_internal.build_state set signature = 'edited' where model = 'billing_events'",
        "update sessionmart_internal.build_state set watermark = 0 where model = 'billing_events'",
        "update sessionmart_archive.info set generation = 'pruned'",
    ],
)
def test_tables_that_the_record_does_not_fit_go_through_dbt(shell, change):
    shell.project.execute(change)
    assert "dbt was started" in shell("build", status=1).err


@pytest.mark.parametrize("name", ["discounts.csv", "models/mine.sql"])
def test_a_new_file_in_the_settings_folder_goes_through_dbt(shell, name):
    write(shell.project.home / ".config/sessionmart" / name, [])
    assert "dbt was started" in shell.calls()[1]
