import gzip
import json
import os
from pathlib import Path

import pyarrow
import pytest

from sessionmart_loader.discovery import VARIABLES, default_sources
from sessionmart_warehouse.errors import UserError
from support.archive import Archive, notes


@pytest.fixture
def archive(tmp_path):
    return Archive(tmp_path)


def test_odd_names_load(archive):
    folders = [
        "a b",
        "it's",
        'say "hi"',
        "[x]*?",
        "day=1",
        "{a,b}",
        "-lead",
        "日本語",
        "new\nline",
        ".dot",
        "a#b",
    ]
    for folder in folders:
        archive.write(f"{folder}/s.jsonl", notes("a"))
    archive.write(os.fsdecode(b"caf\xe9/s.jsonl"), notes("a"))
    archive.load()
    assert archive.load().files == 0
    loaded = [Path(path).parent.name for (path,) in archive.lines("file_path")]
    assert sorted(loaded) == sorted([*folders, r"caf\xe9"])


def test_a_file_loads_once_by_however_many_routes(archive, tmp_path):
    real = archive.write("project/s.jsonl", notes("a"))
    (archive.sources / "project/loop").symlink_to(archive.sources)
    (archive.sources / "alias").symlink_to(real.parent)
    (archive.sources / "link.jsonl").symlink_to(real)
    (archive.sources / "z-hard-link.jsonl").hardlink_to(real)
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/t.jsonl").write_bytes(notes("b"))
    (archive.sources / "out").symlink_to(tmp_path / "outside")
    result = archive.load(archive.sources, archive.sources / "alias", archive.sources / "z-hard-link.jsonl")
    assert archive.lines("file_path") == [(str(tmp_path / "outside/t.jsonl"),), (str(real),)]
    assert result.notices == []


def test_unreadable_files_are_named_and_the_rest_loads(archive):
    archive.write("s.jsonl", notes("a"))
    archive.write("broken.jsonl.gz", b"\x1f\x8b not gzip")
    archive.write("broken.jsonl.zst", b"\x28\xb5\x2f\xfd" + b"\xff" * 20)
    archive.write("wide.jsonl", notes("b").decode().encode("utf-16"))
    (archive.sources / "dangling.jsonl").symlink_to("nowhere")
    (archive.sources / "self.jsonl").symlink_to("self.jsonl")
    os.mkfifo(archive.sources / "pipe.jsonl")
    names = [
        "broken.jsonl.gz",
        "broken.jsonl.zst",
        "dangling.jsonl",
        "pipe.jsonl",
        "self.jsonl",
        "wide.jsonl",
    ]

    notices = archive.load().notices
    assert archive.labels() == "a@1"
    assert [Path(notice.partition(" is unreadable: ")[0]).name for notice in notices] == names
    assert sorted(archive.skipped()) == names

    for name in names:
        (archive.sources / name).unlink()
    assert archive.load().notices == []
    assert archive.skipped() == {}


@pytest.mark.skipif(os.geteuid() == 0, reason="root can read anything")
def test_a_file_and_a_folder_load_once_they_may_be_read(archive):
    archive.write("a.jsonl", notes("a"))
    closed = [archive.write("b.jsonl", notes("b")), archive.write("c/s.jsonl", notes("c")).parent]
    for path in closed:
        path.chmod(0)
    assert archive.load().notices == [f"{path} is unreadable: Permission denied." for path in closed]
    for path in closed:
        path.chmod(0o700)
    archive.load()
    assert (archive.labels(), archive.skipped()) == ("a@1 b@1 c@1", {})


def zstd(content):
    return pyarrow.compress(content, "zstd", asbytes=True)


@pytest.mark.parametrize(("name", "compress"), [("s.jsonl.gz", gzip.compress), ("s.jsonl.zst", zstd)])
def test_compressed_files_load_grow_and_survive_being_cut(archive, name, compress):
    archive.write(name, compress(notes("ab")))
    archive.load()
    archive.append(name, compress(notes("c")))
    archive.load()
    assert archive.labels() == "a@1 b@2 c@3"

    rest = compress(notes(map(str, range(50_000))))
    archive.append(name, rest[: len(rest) * 3 // 4])
    assert "unreadable" in archive.load().notices[0]
    assert len(archive.lines("1")) > 10_000
    archive.append(name, rest[len(rest) * 3 // 4 :])
    assert archive.load().notices == []
    assert len(archive.lines("1")) == 50_003


def test_a_missing_or_empty_source_is_an_error_only_while_the_archive_is_empty(archive, tmp_path):
    missing = tmp_path / "typo"
    archive.write("journal.jsonl", b'{"type":"started"}\n')
    with pytest.raises(UserError, match="typo does not exist"):
        archive.load(missing)
    with pytest.raises(UserError, match=r"No transcripts found in .*sources"):
        archive.load()
    transcript = tmp_path / "any name.txt"
    transcript.write_bytes(notes("a"))
    assert archive.load(transcript).notices == []
    assert archive.load(missing, archive.sources).notices == [
        f"{missing} does not exist.",
        f"No transcripts found in {archive.sources} (skipped: no line is a record of a known agent).",
    ]


def test_default_sources_are_the_clients_folders_that_exist(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    standard = [".claude/projects", ".config/claude/projects", ".openclaw/agents", ".openclaw-work/agents"]
    for folder in [*standard, ".pi/agent/sessions", "work/projects", "bot/agents"]:
        (tmp_path / folder).mkdir(parents=True)

    def found():
        return {str(path.relative_to(tmp_path)) for path in default_sources()}

    assert found() == {*standard, ".pi/agent/sessions"}
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", "~/work")
    monkeypatch.setenv("OPENCLAW_STATE_DIR", "~/bot")
    assert found() == {"work/projects", "bot/agents", ".pi/agent/sessions"}
    monkeypatch.setenv("SESSIONMART_SOURCES", f"{tmp_path}/one{os.pathsep}{tmp_path}/two{os.pathsep}")
    assert found() == {"one", "two"}


def test_folders_named_in_openclaws_and_pis_settings_are_found(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    folders = {"logs/main/chat", "logs/night/chat", "bots/night", "pi logs"}
    for folder in [*folders, ".openclaw", ".clawdbot", ".pi/agent", "cron"]:
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / ".openclaw/openclaw.json").write_text(
        """// JSON5
        {session: {store: '~/logs/{agentId}/chat/sessions.json'}, cron: {store: "~/cron/jobs.json"},
         agents: {list: [{id: "main"}, 7, {id: "night", agentDir: "${HOME}/bots/night"},]}}"""
    )
    (tmp_path / ".clawdbot/clawdbot.json").write_text("{cut off")
    (tmp_path / ".pi/agent/settings.json").write_text(json.dumps({"sessionDir": "~/pi logs"}))
    assert {str(path.relative_to(tmp_path)) for path in default_sources()} == folders


def test_agents_declare_every_variable_that_moves_their_folders(monkeypatch):
    read = set()

    class Environment(dict):
        def get(self, name, default=None):
            read.add(name)
            return super().get(name, default)

    monkeypatch.setattr(os, "environ", Environment(os.environ))
    default_sources()
    assert read - set(VARIABLES) == {"SESSIONMART_SOURCES"}
