"""The few words that stand for an agent, a tool call or a message that the client wrote."""

import json
import re
from typing import Any

from sessionmart.conversation.steps import Part, Step, readable

_AGENTS = {
    "claude_code": "Claude Code",
    "codex": "Codex",
    "copilot": "Copilot",
    "gemini": "Gemini",
    "openclaw": "OpenClaw",
    "opencode": "OpenCode",
    "qwen": "Qwen Code",
}
_NOTICES = {
    "automatic": "Automatic prompt",
    "command": "Command",
    "command_output": "Command output",
    "compact_summary": "Context compacted",
    "interrupt": "Interrupted",
    "meta": "Added by the client",
    "notification": "Notification",
    "shell": "Shell",
    "synthetic": "From the client",
    "usage": "Call without a message",
}
_OUTCOMES = {None: "no result", "ok": "", "error": "failed"}
# The arguments that best say what a call is about, where it names no command.
_TELLING_ARGUMENTS = ("pattern", "query", "url", "description", "subject", "skill", "summary")
_CLIENT_TAG = re.compile(r"</?[a-z]+(?:[-_][a-z]+)+>")
_SUMMARY = re.compile(r"<summary>([^<]+)</summary>")
_GIST_CHARS = 300


def agent_name(agent: str) -> str:
    return _AGENTS.get(agent, agent)


def notice_name(step: Step) -> str | None:
    """What kind of message the client wrote; None for a prompt, a reply or a result."""
    kind = step.message.entry_type
    return None if kind == "message" else _NOTICES.get(kind, kind)


def outcome_name(outcome: str | None) -> str:
    """Nothing for a call that went well."""
    return _OUTCOMES.get(outcome, outcome or "")


def gist(text: str) -> str:
    """The start of a notice or a thought on one line, without the client's tags."""
    start = text[: 8 * _GIST_CHARS]
    summary = _SUMMARY.search(start)
    words = _CLIENT_TAG.sub(" ", summary[1] if summary else start).replace("**", "").split()
    return " ".join(words)[:_GIST_CHARS]


def subject(part: Part, folder: str | None) -> str:
    """What a call ran, read or looked for. A path within `folder` is given from there."""
    assert part.call
    fields = part.arguments if isinstance(part.arguments, dict) else {"input": part.arguments}
    if tasks := checklist(part):
        return f"{sum(status == 'completed' for status, _ in tasks)} of {len(tasks)} done"
    path = part.call.target_path and within(part.call.target_path, folder)
    telling = [fields.get(name) for name in _TELLING_ARGUMENTS]
    first = [part.call.command, *([path] if part.call.tool_kind in {"read", "edit", "write"} else [])]
    named = next((text for text in (*first, *telling, path) if text and isinstance(text, str)), None)
    plain = (str(value) for value in fields.values() if isinstance(value, str | int | float))
    return " ".join(readable(named or " · ".join(plain))[:_GIST_CHARS].split())


def within(path: str, folder: str | None) -> str:
    """`path` from `folder`, if it lies there."""
    is_inside = folder and path.startswith((f"{folder}/", f"{folder}\\"))
    return path[len(folder or "") + 1 :] if is_inside else path


def checklist(part: Part) -> list[tuple[str, str]]:
    """The status and the words of each task, if the call writes a plan."""
    fields = part.arguments if isinstance(part.arguments, dict) else {}
    tasks = fields.get("todos") or fields.get("plan")
    if not isinstance(tasks, list) or not all(isinstance(task, dict) for task in tasks):
        return []
    words = [task.get("content") or task.get("step") or task.get("description") for task in tasks]
    return [(str(task.get("status")), str(text)) for task, text in zip(tasks, words, strict=True) if text]


def named_arguments(arguments: Any) -> list[tuple[str, str]]:
    """Each argument as text."""
    if not isinstance(arguments, dict):
        arguments = {"input": arguments} if arguments else {}
    return [
        (name, readable(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, indent=2)))
        for name, value in arguments.items()
    ]
