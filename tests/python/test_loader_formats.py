import json
import shutil
import sqlite3
from contextlib import closing

import pyarrow
import pytest

from sessionmart_loader import reading, recognition, sqlite_store
from sessionmart_loader.agents.claude_code import ClaudeCode
from support.archive import Archive, encode, notes, openclaw_header, openclaw_prompt

UUID = "7c1e52aa-03bd-4f6e-9a41-5d20c8e7b913"
OPENCLAW = encode(openclaw_header("o"), openclaw_prompt("m"))


@pytest.fixture
def archive(tmp_path):
    return Archive(tmp_path)


def test_the_format_is_told_from_the_content(archive):
    claude_code = {
        "history.jsonl": notes("a"),
        f"{UUID}.jsonl.superseded-1775120400": notes("a"),
        "titles.jsonl": encode({"type": "summary", "summary": "Fix the cart", "leafUuid": "x"}),
        "modes.jsonl": encode({"type": "permission-mode", "sessionId": "s"}),
        "s.jsonl": encode({"type": "hologram", "sessionId": "s"}),
        f"{UUID}.jsonl": encode({"type": "hologram"}),
    }
    openclaw = {
        "agent-1.jsonl": OPENCLAW,
        "trimmed.jsonl": encode({"type": "archive_marker", "sessionId": "o"}, openclaw_prompt("m")),
        "damaged.jsonl": OPENCLAW[9:],
        "o.jsonl.reset.2026-04-02T09-15-30.120Z": OPENCLAW,
        "o.jsonl.deleted.1775120400.zst": pyarrow.compress(OPENCLAW, "zstd", asbytes=True),
        "main.o.jsonl.imported-1775120400": OPENCLAW,
    }
    others = {
        "journal.jsonl": encode({"type": "started", "agentId": "a1"}, {"type": "result", "agentId": "a1"}),
        "prompts.jsonl": encode({"display": "hi", "sessionId": "s", "timestamp": 1775120400}),
        "permissions_log.jsonl": encode({"type": "allow", "sessionId": "s"}),
        "o.trajectory.jsonl": encode({"traceSchema": "v1", "type": "session.started", "sessionId": "o"}),
        "events.jsonl": encode({"type": "page_view", "sessionId": "web-0"}),
        "tree.jsonl": encode({"type": "folder", "id": 2, "parentId": 1}),
        "words.jsonl": b"just words\n",
    }
    openclaw |= dict.fromkeys([f"o.checkpoint.{UUID}.jsonl", "o.jsonl.bak.17", "o.jsonl.bak-1-17"], OPENCLAW)
    for name, content in (claude_code | openclaw | others | {"empty.jsonl": b""}).items():
        archive.write(name, content)
    result = archive.load()

    assert archive.formats() == dict.fromkeys(claude_code, "claude_code") | dict.fromkeys(
        openclaw, "openclaw"
    )
    assert archive.skipped() == dict.fromkeys(others, "no line is a record of a known agent")
    assert (result.files, result.skipped_files, result.notices) == (15, 7, [])


def test_a_file_that_told_nothing_at_first_loads_whole_later(archive):
    archive.write("a.jsonl", notes("a"))
    for part in (b"", b"junk", b"\n", OPENCLAW):
        archive.append("o.jsonl", part)
        archive.load()
    assert (archive.labels(), archive.skipped()) == ("a@1 !@1 o@2 m@3", {})


def test_subagent_metadata_lands_once_per_content(archive):
    for agent_type, indent in [("Plan", 2), ("Plan", None), ("Explore", 2), ("Plan", 4)]:
        archive.write("agent-a1.meta.json", json.dumps({"agentType": agent_type}, indent=indent).encode())
        archive.load()
    assert archive.lines("file_format, line_type, payload ->> 'agentType'") == [
        ("claude_code_agent_meta", "agent-meta", "Plan"),
        ("claude_code_agent_meta", "agent-meta", "Explore"),
    ]


def session_keys(archive):
    return [json.loads(payload) for (payload,) in archive.lines("payload", "line_type = 'session-key'")]


def test_session_keys_outlive_sessions_json(archive):
    for updated_at, session in enumerate(["one", "one", "two"]):
        index = {"agent:main:main": {"sessionId": session, "updatedAt": updated_at}, "version": 2}
        archive.write("sessions.json", json.dumps(index, indent=2).encode())
        archive.load()
    archive.write("sessions.json", b'{"agent:main:main": {"sess')
    assert "sessions.json is unreadable" in archive.load().notices[-1]
    assert session_keys(archive) == [
        {"key": "agent:main:main", "entry": {"sessionId": "one"}},
        {"key": "agent:main:main", "entry": {"sessionId": "two"}},
    ]


def test_openclaws_sqlite_is_read_live_and_left_as_it_was(archive):
    path = archive.write("odd #1?/openclaw-agent.sqlite", b"")

    def add(store, session, seq, record, *, compressed=False):
        text = json.dumps(record)
        event = (None, pyarrow.compress(text.encode(), "zstd", asbytes=True)) if compressed else (text, None)
        store.execute("insert into transcript_events values (?, ?, ?, ?)", [session, seq, *event])

    with closing(sqlite3.connect(path, isolation_level=None)) as store:
        store.executescript(
            """pragma journal_mode = wal;
            create table transcript_events (session_id, seq, event_json, event_zstd);
            create table session_windows (session_id, session_key);
            insert into session_windows values ('o', 'agent:main:cron:7')"""
        )
        add(store, "o", 1, openclaw_prompt("m1"), compressed=True)
        add(store, "o", 0, openclaw_header("o"))
        archive.load()
        add(store, "o", 2, openclaw_prompt("m2"))
        add(store, "p", 0, openclaw_header("p"))
        assert archive.load().lines == 2

    before = path.read_bytes()
    assert (archive.load().lines, archive.load().notices) == (0, [])
    assert [(file, file.read_bytes()) for file in path.parent.iterdir()] == [(path, before)]
    assert archive.lines("file_path, payload ->> 'id', line_no", "file_format = 'openclaw'") == [
        (f"{path}#o", "o", 1),
        (f"{path}#o", "m1", 2),
        (f"{path}#o", "m2", 3),
        (f"{path}#p", "p", 1),
    ]
    assert session_keys(archive) == [{"key": "agent:main:cron:7", "entry": {"sessionId": "o"}}]


def test_other_sqlite_databases_are_listed(archive):
    archive.write("s.jsonl", notes("a"))
    archive.write("torn.sqlite", b"SQLite format 3\0" + b"\xff" * 200)
    with closing(sqlite3.connect(archive.sources / "memory.sqlite")) as store:
        store.execute("create table memories (text)")
    archive.load()
    assert archive.skipped() == {
        "memory.sqlite": "SQLite database without transcripts",
        "torn.sqlite": "unreadable: file is not a database",
    }


@pytest.mark.parametrize(
    "line",
    [
        {"type": "user", "uuid": "q", "sessionId": UUID, "message": {"role": "user", "parts": []}},
        {"type": "system", "uuid": "q", "sessionId": UUID, "systemPayload": {}},
        {"type": "user", "id": "g", "timestamp": "2026-06-10T09:00:00Z", "content": "Gemini's"},
        {"type": "user.message", "id": "c", "parentId": None, "data": {}},
    ],
)
def test_other_agents_lines_are_not_claude_codes_whatever_the_name(line):
    assert not (ClaudeCode().recognises(line) or ClaudeCode().may_have_written(f"{UUID}.jsonl", line))


def test_a_skipped_file_is_looked_at_again_when_the_loader_changes(archive, monkeypatch):
    archive.write("a.jsonl", notes("a"))
    archive.write("o.jsonl", OPENCLAW)
    with monkeypatch.context() as older_loader:
        older_loader.setattr(recognition, "AGENTS", [ClaudeCode()])
        older_loader.setattr(reading, "loader_version", lambda: "older")
        assert [archive.load().skipped_files for _ in range(2)] == [1, 0]
    archive.load()
    assert (archive.labels(), archive.skipped()) == ("a@1 o@1 m@2", {})


def test_side_files_keep_the_ids_of_other_sessions_and_nothing_that_churns(archive):
    for updated_at in range(2):
        binding = {"claude-cli": {"sessionId": "c", "authEpoch": updated_at}}
        entry = {"sessionId": "o", "cliSessionIds": {"codex-cli": "x"}, "cliSessionBindings": binding}
        archive.write("sessions.json", encode({"main": entry}))
        cowork = {"cliSessionId": "c", "title": "Notes", "lastActivityAt": updated_at}
        archive.write(f"local_{UUID}.json", encode(cowork))
        archive.load()
    assert [json.loads(payload) for (payload,) in archive.lines("payload")] == [
        {"cliSessionId": "c", "title": "Notes"},
        {"key": "main", "entry": entry | {"cliSessionBindings": {"claude-cli": {"sessionId": "c"}}}},
    ]


def openclaw_store(path):
    store = sqlite3.connect(path, isolation_level=None)
    store.execute("create table transcript_events (session_id, seq, event_json)")
    store.execute("insert into transcript_events values ('o', 0, ?)", [json.dumps(openclaw_header("o"))])
    return closing(store)


def test_cold_storage_loads_from_a_file_and_from_sqlite(archive):
    def packed(session):
        events = [{"kind": "event", "row": {"event_json": json.dumps(openclaw_header(session))}}]
        rows = [{"kind": "header", "sessionId": session}, *events, {"kind": "identity", "row": {}}]
        return pyarrow.compress(encode(*rows) + b"damaged\n", "zstd", asbytes=True)

    archive.write("cold/1.jsonl.zst", packed("in-file"))
    with openclaw_store(archive.sources / "store.sqlite") as store:
        store.execute("create table session_transcript_cold_archives (session_id, archive_blob)")
        archives = [("in-row", packed("in-row")), ("in-file", None)]
        store.executemany("insert into session_transcript_cold_archives values (?, ?)", archives)
    assert archive.load().notices == []
    assert archive.labels() == "in-file@1 !@2 o@1 in-row@1 !@2"


def test_a_locked_store_is_tried_again_though_it_has_not_changed(archive, monkeypatch):
    monkeypatch.setattr(sqlite_store, "LOCK_WAIT_SECONDS", 0)
    archive.write("a.jsonl", notes("a"))
    archive.write("torn.jsonl.gz", b"\x1f\x8b not gzip")
    with openclaw_store(archive.sources / "store.sqlite") as store:
        store.execute("begin exclusive")
        locked = archive.load()
    assert locked.must_retry and locked.notices[0].endswith("store.sqlite is unreadable: database is locked.")
    assert not archive.load().must_retry
    assert archive.labels() == "a@1 o@1"


@pytest.mark.parametrize("suffixes", [("", "-wal"), ("", "-wal", "-shm")])
def test_rows_that_a_killed_client_left_in_the_log_load_and_no_file_changes(archive, tmp_path, suffixes):
    with openclaw_store(tmp_path / "store.sqlite") as store:
        store.execute("pragma journal_mode = wal")
        store.execute("insert into transcript_events values ('o', 1, ?)", [json.dumps(openclaw_prompt("m"))])
        for suffix in suffixes:
            shutil.copy(tmp_path / f"store.sqlite{suffix}", archive.sources)
    before = {path: path.read_bytes() for path in archive.sources.iterdir()}
    archive.load()
    assert archive.labels() == "o@1 m@2"
    assert {path: path.read_bytes() for path in archive.sources.iterdir()} == before
