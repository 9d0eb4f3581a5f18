"""Writes warehouse.tar.xz with the first release: `python make.py <its sessionmart command>`."""

import json
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import duckdb

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.archive import encode, openclaw_header, openclaw_prompt
from support.lines import assistant, at, tool_result, tool_use, user

QWEN = {"sessionId": "q", "timestamp": at(0), "cwd": "/srv/shop"}
COPILOT = {"parentId": None, "timestamp": at(0)}
SOURCES = {
    "kept.jsonl": encode(
        user("kept", 0, "read it \ufdd0"),
        assistant("kept", 1, "msg_1", tool_use("t1", "Read")),
        tool_result("kept", 2, "t1", "é line\n" * 30_000),
        assistant("kept", 3, "msg_2"),
    )
    + encode(user("kept", 4, "cut ? " * 3000)).replace(b"?", b"\xff")
    + b"not JSON " * 2000
    + b"\n",
    "gone.jsonl": encode(user("gone", 0, "secret " * 3000), assistant("gone", 1, "msg_3")),
    "bot.jsonl": encode(openclaw_header("gone-bot"), openclaw_prompt("m1", "secret")),
    "sessions.json": encode({"secret": {"sessionId": "gone-bot", "cliSessionIds": {"claude-cli": "c"}}}),
    "qwen.jsonl": encode(
        QWEN | {"type": "user", "uuid": "q1", "message": {"role": "user", "parts": [{"text": "hello"}]}}
    ),
    "agent-q.meta.json": json.dumps({"agentId": "q", "parentSessionId": "q"}).encode(),
    "events.jsonl": encode(
        COPILOT | {"type": "session.start", "id": "c1", "data": {"sessionId": "c"}},
        COPILOT | {"type": "user.message", "id": "c2", "data": {"content": "hello"}},
    ),
}

with tempfile.TemporaryDirectory() as folder:
    sources, db = Path(folder, "sources"), Path(folder, "warehouse.duckdb")
    sources.mkdir()
    for name, content in SOURCES.items():
        (sources / name).write_bytes(content)
    for command in (["build", sources], ["prune", "--yes", "--session", "gone", "--session", "gone-bot"]):
        subprocess.run([sys.argv[1], *command, "--db", db], env={"HOME": folder}, check=True)
    with duckdb.connect(db) as connection:
        connection.execute(
            """create table teams (name varchar primary key); insert into teams values ('shop');
            create view my_calls as select session_id from billing_events;
            create view my_lines as select entry_id from sessionmart_archive.lines"""
        )
    with tarfile.open(Path(__file__).with_name("warehouse.tar.xz"), "w:xz") as packed:
        for path in (sources, db):
            packed.add(path, path.name)
