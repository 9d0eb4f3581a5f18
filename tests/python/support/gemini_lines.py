"""Builders of Gemini CLI's records."""

import hashlib
import json

from support.lines import at

MODEL = "gemini-2.5-flash"
CONTEXT_ID = "d04923d38bb0f6017037e74183378ef4"


def header(session, seconds=0, project="/srv/shop", **fields):
    return {
        "sessionId": session,
        "projectHash": hashlib.sha256(project.encode()).hexdigest(),
        "startTime": at(seconds),
        "lastUpdated": at(seconds),
        "kind": "main",
    } | fields


def message(kind, message_id, seconds, content, **fields):
    return {"id": message_id, "timestamp": at(seconds), "type": kind, "content": content} | fields


def prompt(message_id, seconds, text, **fields):
    return message("user", message_id, seconds, [{"text": text}], **fields)


def context(seconds, workspace):
    text = f"<session_context>\n- **Workspace Directories:**\n  - {workspace}\n</session_context>"
    return prompt(CONTEXT_ID, seconds, text)


def reply(message_id, seconds, text="", *tools, model=MODEL, **tokens):
    counts = {"input": 100, "output": 10, "cached": 0, "thoughts": 0, "tool": 0} | tokens
    counts["total"] = counts["input"] + counts["output"] + counts["thoughts"] + counts["tool"]
    calls = {"toolCalls": list(tools)} if tools else {}
    return message("gemini", message_id, seconds, text, thoughts=[], tokens=counts, model=model, **calls)


def tool(call_id, seconds, name, args, status="success", response=None, **fields):
    call = {"id": call_id, "name": name, "args": args, "status": status, "timestamp": at(seconds)} | fields
    result = {"functionResponse": {"id": call_id, "name": name, "response": response or {"output": "ok"}}}
    return call if status == "scheduled" else call | {"result": [result]}


def checkpoint(*messages):
    return {"$set": {"messages": list(messages), "lastUpdated": messages[-1]["timestamp"]}}


def write_whole(path, session_header, messages):
    """A session as releases before 0.39 wrote it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    last_updated = {"lastUpdated": messages[-1]["timestamp"]}
    path.write_text(json.dumps(session_header | last_updated | {"messages": messages}, indent=2))
