"""Builders of Claude Code transcript lines."""

import itertools
import json
from datetime import datetime, timedelta

START = datetime(2026, 6, 10, 9)
_line_ids = itertools.count(1)


def at(seconds):
    return (START + timedelta(seconds=seconds)).isoformat(timespec="milliseconds") + "Z"


def envelope(kind, session, seconds, **fields):
    return {
        "type": kind,
        "uuid": f"line-{next(_line_ids)}",
        "isSidechain": False,
        "sessionId": session,
        "timestamp": at(seconds),
        "cwd": "/srv/shop",
    } | fields


def user(session, seconds, content, **fields):
    return envelope("user", session, seconds, message={"role": "user", "content": content}, **fields)


def tool_result(session, seconds, tool_use_id, content="ok", is_error=False, **fields):
    block = {"type": "tool_result", "tool_use_id": tool_use_id, "content": content, "is_error": is_error}
    return user(session, seconds, [block], **fields)


def text(words):
    return {"type": "text", "text": words}


def tool_use(tool_use_id, name="Bash", **arguments):
    return {"type": "tool_use", "id": tool_use_id, "name": name, "input": arguments}


def assistant(
    session, seconds, message_id, *blocks, model="claude-sonnet-4-6", stop="end_turn", usage=None, **fields
):
    """By default 1,000 input and 100 output tokens: $0.0045."""
    message = {
        "id": message_id,
        "role": "assistant",
        "model": model,
        "content": list(blocks) or [text("Done.")],
        "stop_reason": stop,
        "usage": {"input_tokens": 1000, "output_tokens": 100} | (usage or {}),
    }
    return envelope("assistant", session, seconds, message=message, requestId=f"req_{message_id}") | fields


def write(path, lines, mode="w"):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open(mode) as transcript:
        transcript.writelines(json.dumps(line) + "\n" for line in lines)
    return path
