import json
import os
import shutil
import stat
from datetime import date
from types import SimpleNamespace

import duckdb
import pytest

from sessionmart.prune.rewrite import copy_kept_rows
from sessionmart.prune.selection import select
from sessionmart_warehouse import warehouse
from sessionmart_warehouse.errors import UserError
from support.archive import Archive, encode, openclaw_header, openclaw_prompt
from support.lines import assistant, text, user
from support.project import Project

DAY = 86_400
SECRET = "hunter2-zebra"
PADDING = "long " * 3000


def write_sources(archive):
    """Sessions `old` and `old-bot` end on 10 June; `new`, `fork`, `resumed` and the other bots later."""
    shared = [user("old", 0, f"shared {PADDING}"), assistant("old", 1, "msg_shared")]
    last = assistant("old", 3, "msg_old", text(f"{PADDING}{SECRET}{PADDING}"))
    snapshot = {"type": "file-history-snapshot", "messageId": SECRET}
    archive.write(
        "p/old.jsonl", encode(snapshot, *shared, user("old", 2, SECRET), last) + f"{SECRET}\n".encode()
    )
    subagent = {"isSidechain": True, "agentId": "a1"}
    archive.write("p/agent-a1.jsonl", encode(user("old", 2, SECRET, **subagent)))
    archive.write("p/agent-a1.meta.json", encode({"description": SECRET}))
    archive.write("p/old/subagents/agent-a2.meta.json", encode({"agentType": "Plan"}))

    copies = [line | {"sessionId": "fork", "forkedFrom": {"sessionId": "old"}} for line in shared]
    archive.write("p/fork.jsonl", encode(*copies, user("fork", 9 * DAY, "go on")))
    title = {"type": "summary", "summary": SECRET, "leafUuid": last["uuid"]}
    new = [user("new", 5 * DAY, "hello"), assistant("new", 5 * DAY, "msg_new")]
    archive.write("p/new.jsonl", encode(title, *new, user("old", 4, f"{SECRET} in another's file")))
    archive.write("p/resumed.jsonl", encode(user("resumed", 0, "early"), user("resumed", 7 * DAY, "late")))

    archive.write("bot/1.jsonl", encode(openclaw_header("old-bot"), openclaw_prompt("m1", SECRET)))
    # Its messages have only their own clock, which says 20 June.
    clocked = {
        "type": "message",
        "id": "m",
        "parentId": None,
        "message": {"role": "user", "timestamp": 1781946000000, "content": "hi"},
    }
    archive.write("bot/3.jsonl", encode(openclaw_header("clock-bot"), clocked))
    os.utime(archive.write("shop/.project_root", b"/srv/shop"), (0, 0))
    later = "2026-06-20T09:00:00.000Z"
    archive.write(
        "bot/2.jsonl", encode(openclaw_header("new-bot", later), openclaw_prompt("m2", "hi", later))
    )
    index = {f"agent:main:{SECRET}": {"sessionId": "old-bot"}, "agent:main:main": {"sessionId": "new-bot"}}
    archive.write("bot/sessions.json", json.dumps(index).encode())


def tables_holding(project, words):
    tables = project.query("select schema_name || '.' || table_name from duckdb_tables()")
    holding = (f"select '{name}' from {name} as t where contains(t::varchar, $1)" for (name,) in tables)
    return [name for (name,) in project.query(" union ".join(holding), words)]


def files_below(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("prune"))
    write_sources(Archive(project.folder))
    project.build().execute(
        """create schema mine;
        create table mine.teams (id int primary key, doubled int as (id * 2));
        create table mine.entries (team int references mine.teams (id));
        insert into mine.teams values (7); insert into mine.entries values (7);
        comment on table mine.teams is 'kept';
        create view my_sessions as select distinct session_id from ctx_session_entries"""
    )
    assert "sessionmart_archive.long_values" in tables_holding(project, SECRET)
    return project


@pytest.fixture(scope="module")
def pruned(built, tmp_path_factory):
    """The new file as it is before dbt builds the models in it."""
    project = Project(tmp_path_factory.mktemp("pruned"), built.sources)
    with warehouse.connect(built.db) as connection:
        selection = select(connection, [], date(2026, 6, 15))
        copy_kept_rows(connection, project.db)
    return SimpleNamespace(project=project, selection=selection)


@pytest.fixture
def archive(pruned, tmp_path):
    """The pruned archive, with its sources moved elsewhere."""
    archive = Archive(tmp_path)
    shutil.copy(pruned.project.db, archive.db)
    shutil.copytree(pruned.project.sources, archive.sources, dirs_exist_ok=True)
    return archive


def test_whole_sessions_go_by_their_newest_line(pruned):
    sessions = [("old", "2026-06-10", 11, 5), ("old-bot", "2026-06-10", 3, 2)]
    assert pruned.selection == (sessions, 14, [("fork", 2)])
    assert tables_holding(pruned.project, SECRET) == []
    recorded = pruned.project.query("select session_id from sessionmart_archive.pruned_sessions order by 1")
    assert recorded == [("old",), ("old-bot",)]


def test_side_files_and_long_values_that_kept_lines_share_stay(archive):
    assert archive.lines("payload ->> 'projectRoot'", "line_type = 'project'") == [("/srv/shop",)]
    shared = archive.lines("payload -> 'message' ->> 'content'", "contains(payload, 'shared long')")
    assert shared == [(f"shared {PADDING}",)]


@pytest.mark.slow
def test_the_command_asks_and_then_replaces_the_file_under_an_open_reader(built, tmp_path):
    project = built.copy(tmp_path)
    project.cli("search", "--all", "hunter2")
    sources, before = files_below(project.sources), project.db.read_bytes()
    declined = project.cli("prune", "--session", "old", input="n\n", check=False)
    assert (declined.returncode, project.db.read_bytes() == before) == (1, True)
    assert "old  ended 2026-06-10  11 lines in 5 files" in declined.stdout

    with duckdb.connect(project.db, read_only=True):
        done = project.cli("prune", "--before", "2026-06-15", input="y\n")
    assert "This removes 2 sessions and 14 lines" in done.stdout
    assert "The kept fork fork holds a copy of 2 messages" in done.stdout
    kept = [session for (session,) in project.query("from my_sessions order by 1")]
    assert kept == ["clock-bot", "fork", "new", "new-bot", "resumed"]
    billed = project.query("select session_id, output_tokens from billing_events order by 1")
    assert billed == [("fork", 100), ("new", 100)]
    assert tables_holding(project, SECRET) == []
    assert {path.suffix for path in project.folder.glob("warehouse*")} <= {".duckdb", ".lock"}
    assert SECRET.encode() not in project.db.read_bytes()
    assert stat.S_IMODE(project.db.stat().st_mode) == 0o600
    assert files_below(project.sources) == sources


def test_the_new_file_keeps_users_tables_and_the_archives_compression(pruned):
    project = pruned.project
    assert project.query("select * from mine.teams, mine.entries") == [(7, 14, 7)]
    assert project.value("select comment from duckdb_tables() where table_name = 'teams'") == "kept"
    with duckdb.connect(project.db, read_only=True) as connection:
        storage = connection.sql("from pragma_storage_info('sessionmart_archive.records')")
        methods = storage.filter("column_name = 'payload' and segment_type <> 'VALIDITY'").select(
            "compression"
        )
        assert methods.distinct().fetchall() == [("ZSTD",)]


def test_pruned_lines_come_back_neither_from_their_source_nor_from_a_copy(pruned, archive):
    assert archive.load(pruned.project.sources).lines == 0
    moved = archive.sources / "p/old.jsonl"
    moved.write_bytes(b"\xef\xbb\xbf" + moved.read_bytes().replace(b"\n", b"\r\n"))
    archive.load()
    assert archive.lines("file_path", f"contains(concat(payload, original), '{SECRET}')") == []
    assert archive.lines("file_path", "file_path similar to '.*(old|agent-a.|/1)\\..*'") == []


def test_new_lines_of_a_pruned_session_load(archive):
    archive.load()
    archive.append("p/old.jsonl", encode(user("old", 30 * DAY, "back again", uuid="again")))
    archive.append("bot/1.jsonl", encode(openclaw_prompt("m3")))
    archive.write("p/new/subagents/agent-a9.meta.json", encode({"agentType": "Plan"}))
    archive.load()
    archive.append("bot/1.jsonl", encode(openclaw_prompt("m4")))
    archive.load()
    # The OpenClaw header comes back, since only it names the session. `!` is the new subagent's metadata.
    assert archive.labels().split()[-5:] == ["old-bot@1", "m3@3", "!@1", "again@7", "m4@4"]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--session", "ne"], 1, "no session 'ne'"),
        (["--before", "last week"], 2, "--before"),
        (["--before", "2026-06-10"], 0, "Nothing to prune"),
        (["--session", "new", "--db", "missing.duckdb"], 1, "no warehouse"),
    ],
)
def test_nothing_is_pruned_without_a_match(built, tmp_path, arguments, status, message):
    project = built.copy(tmp_path)
    lines = project.query("from sessionmart_archive.records")
    done = project.cli("prune", "--yes", *arguments, check=False)
    assert (done.returncode, message in done.stdout + done.stderr) == (status, True)
    assert project.query("from sessionmart_archive.records") == lines


def test_lines_that_the_models_have_not_seen_stop_a_prune(built, tmp_path):
    archive = Archive(tmp_path)
    shutil.copy(built.db, archive.db)
    archive.write("late.jsonl", encode(user("old", 30 * DAY, "back again")))
    archive.load()
    with warehouse.connect(archive.db) as connection, pytest.raises(UserError, match="behind the archive"):
        select(connection, [], date(2026, 6, 15))
