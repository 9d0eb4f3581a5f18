"""How the files of Gemini CLI, Qwen Code and OpenCode are found and landed."""

import json
import shutil
from contextlib import closing

import pytest

from sessionmart_loader.discovery import default_sources
from support import gemini_lines as gemini
from support import opencode_store as opencode
from support import qwen_lines as qwen
from support.archive import Archive, encode
from support.lines import write

SECRET = "a-login-token"


@pytest.fixture
def archive(tmp_path):
    return Archive(tmp_path)


def payloads(archive):
    return [json.loads(payload) for (payload,) in archive.lines("payload")]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("variables", "roots"),
    [
        ({}, (".gemini", ".qwen", ".local/share/opencode")),
        ({"GEMINI_CLI_HOME": "g", "QWEN_HOME": "q", "XDG_DATA_HOME": "x"}, ("g/.gemini", "q", "x/opencode")),
        (
            {"QWEN_RUNTIME_DIR": "run", "QWEN_HOME": "q", "OPENCODE_DB": "o/opencode.db"},
            (".cache/.gemini", "run", "o"),
        ),
    ],
)
def test_standard_folders_load_without_a_notice_or_a_login(archive, monkeypatch, variables, roots):
    monkeypatch.setenv("HOME", str(archive.sources))
    for name, value in variables.items():
        monkeypatch.setenv(name, str(archive.sources / value))
    gemini_root, qwen_root, opencode_root = (archive.sources / root for root in roots)
    write(gemini_root / "tmp/shop/chats/session-1.jsonl", [gemini.header("g")])
    write(gemini_root / "projects.json", [{"projects": {"/srv/shop": "shop"}}])
    write(qwen_root / "projects/shop/chats/q.jsonl", [qwen.prompt("q", 0, "hello")])
    opencode.write_rows(opencode_root, [opencode.session("ses_a")])
    with closing(opencode.connect(opencode_root)) as store:
        store.execute("create table credential as select ? as value", [SECRET])
    for login in (
        gemini_root / "oauth_creds.json",
        qwen_root / "oauth_creds.json",
        opencode_root / "auth.json",
        opencode_root / "storage/session_share/ses_a.json",
    ):
        write(login, [{"id": "a", "secret": SECRET}])

    assert archive.load(*default_sources()).notices == []
    assert sorted(archive.formats().values()) == ["gemini", "gemini_projects", "opencode", "qwen"]
    assert archive.load().lines == 0
    assert SECRET not in str(payloads(archive))


def test_a_gemini_session_that_is_rewritten_lands_only_what_changed(archive):
    path, header = archive.sources / "any-name.jsonl", gemini.header("s")
    messages = [gemini.prompt("a", 1, "hello"), gemini.reply("b", 2)]
    gemini.write_whole(path, header, messages)
    archive.load()
    assert payloads(archive)[1:] == messages

    path.write_text(path.read_text()[:-20])
    assert archive.load().lines == 0
    finished = gemini.reply("b", 2, "", gemini.tool("c", 3, "glob", {}))
    gemini.write_whole(path, header, [messages[0], finished])
    archive.load()
    assert payloads(archive)[1:] == [*messages, finished]
    assert archive.skipped() == {}


def test_a_gemini_history_lands_as_a_record_for_each_message(archive):
    first, second = gemini.prompt("a", 1, "hello"), gemini.reply("b", 2)
    lines = encode(gemini.header("s"), gemini.checkpoint(first, second))
    archive.write("s.jsonl", lines[:-30])
    archive.load()
    archive.append("s.jsonl", lines[-30:])
    archive.load()
    assert payloads(archive)[1:] == [
        {"$set": {"messages": [first]}},
        {"$set": {"messages": [second]}},
        {"$set": {"lastUpdated": second["timestamp"]}},
    ]


def test_qwens_files_are_not_taken_for_claude_codes(archive):
    write(archive.sources / "agent-a.jsonl", [qwen.prompt("s", 0, "hello", agentId="a")])
    write(archive.sources / "agent-a.meta.json", [{"agentId": "a", "parentSessionId": "s"}])
    write(archive.sources / "agent-b.meta.json", [{"agentType": "Explore"}])
    archive.load()
    assert archive.formats() == {
        "agent-a.jsonl": "qwen",
        "agent-a.meta.json": "qwen_agent_meta",
        "agent-b.meta.json": "claude_code_agent_meta",
    }


def test_an_opencode_store_lands_only_changed_rows_and_is_never_written(archive, tmp_path):
    started = opencode.reply("ses_a", "msg_2", 2, tokens=opencode.tokens(0, 0))
    with closing(opencode.connect(tmp_path / "live")) as store:
        store.execute("pragma journal_mode = wal")

        def load_as_after_a_crash():
            for name in ("opencode.db", "opencode.db-wal"):
                shutil.copy(tmp_path / "live" / name, archive.sources)
            before = contents(archive.sources)
            lines = archive.load().lines
            assert contents(archive.sources) == before
            return lines

        opencode.insert(store, [opencode.session("ses_a"), *opencode.prompt("ses_a", "msg_1", 1, "hi")])
        opencode.insert(store, started)
        assert load_as_after_a_crash() == 4
        opencode.insert(store, opencode.reply("ses_a", "msg_2", 2), seconds=3)
        assert load_as_after_a_crash() == 1
        store.execute("delete from message")
        assert load_as_after_a_crash() == 0
    assert payloads(archive)[-1]["row"]["data"]["tokens"]["output"] == 10
