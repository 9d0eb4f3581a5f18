"""Builders of OpenCode's objects, and its three stores."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC

from support.lines import START

MODEL = "claude-haiku-4-5"

_TABLES = """
create table if not exists project (id primary key, worktree);
create table if not exists session (
    id primary key, project_id, parent_id, directory, title, version, time_created, time_updated
);
create table if not exists message (id primary key, session_id, time_created, time_updated, data);
create table if not exists part (id primary key, message_id, session_id, time_created, time_updated, data);
create table if not exists session_message (
    id primary key, session_id, type, seq, time_created, time_updated, data
);
"""


def ms(seconds):
    return round((START.replace(tzinfo=UTC).timestamp() + seconds) * 1000)


def session(session_id, seconds=0, **fields):
    times = {"created": ms(seconds), "updated": ms(seconds)}
    known = {"version": "1.19.5", "projectID": "p1", "directory": "/srv/shop", "title": "Notes"}
    return {"id": session_id, **known, "time": times} | fields


def tokens(input=100, output=10, reasoning=0, read=0, write=0, **fields):
    cache = {"read": read, "write": write}
    return {"input": input, "output": output, "reasoning": reasoning, "cache": cache} | fields


def message(role, session_id, message_id, seconds, parts, **fields):
    """The message, then its parts."""
    own = {"id": message_id, "sessionID": session_id, "role": role, "time": {"created": ms(seconds)}}
    ids = {"sessionID": session_id, "messageID": message_id}
    return [own | fields, *({"id": f"prt{message_id[3:]}_{n}"} | ids | part for n, part in enumerate(parts))]


def text(words, **fields):
    return {"type": "text", "text": words} | fields


def prompt(session_id, message_id, seconds, words):
    return message("user", session_id, message_id, seconds, [text(words)])


def reply(session_id, message_id, seconds, *parts, **fields):
    known = {"modelID": MODEL, "providerID": "anthropic", "cost": 0, "tokens": tokens()}
    return message("assistant", session_id, message_id, seconds, parts, **known | fields)


def tool(call_id, name, arguments, start, end, status="completed", **state):
    known = {"status": status, "input": arguments, "time": {"start": ms(start), "end": ms(end)}}
    return {"type": "tool", "callID": call_id, "tool": name, "state": known | state}


def write_files(root, objects):
    for item in objects:
        if "worktree" in item:
            folder = "project"
        elif "messageID" in item:
            folder = f"part/{item['messageID']}"
        else:
            folder = f"message/{item['sessionID']}" if "sessionID" in item else f"session/{item['projectID']}"
        path = root / "storage" / folder / f"{item['id']}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(item, indent=2) + "\n")


def connect(root):
    root.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(root / "opencode.db", isolation_level=None)
    connection.executescript("pragma synchronous = off;" + _TABLES)
    return connection


def insert(connection, objects, seconds=0):
    """Add or replace rows of the tables of 1.x, changed at `seconds`."""
    for item in objects:
        data = json.dumps({key: item[key] for key in item if key not in ("id", "sessionID", "messageID")})
        times = [item.get("time", {}).get("created", ms(0)), ms(seconds)]
        if "worktree" in item:
            table, values = "project", [item["worktree"]]
        elif "messageID" in item:
            table, values = "part", [item["messageID"], item["sessionID"], *times, data]
        elif "sessionID" in item:
            table, values = "message", [item["sessionID"], *times, data]
        else:
            fields = map(item.get, ("projectID", "parentID", "directory", "title", "version"))
            table, values = "session", [*fields, *item["time"].values()]
        connection.execute(f"replace into {table} values (?{', ?' * len(values)})", [item["id"], *values])


def write_rows(root, objects, seconds=0):
    with closing(connect(root)) as connection:
        insert(connection, objects, seconds)


def write_2x(root, session_id, message_id, kind, seq, seconds, **data):
    row = [message_id, session_id, kind, seq, ms(seconds), ms(seconds)]
    with closing(connect(root)) as connection:
        connection.execute(
            "replace into session_message values (?, ?, ?, ?, ?, ?, ?)",
            [*row, json.dumps({"time": {"created": ms(seconds)}} | data)],
        )
