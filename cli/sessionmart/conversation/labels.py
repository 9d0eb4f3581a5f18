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
_ASIDES = {"other": "Other content", "result": "Tool result", "thinking": "Thinking"}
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
}
_SOURCES = {
    "other": "Not divided",
    "prompt": "Prompts",
    "reply": "Earlier replies",
    "startup": "Start-up context",
    "summary": "Summaries",
    "tool_result": "Tool results",
}
_OUTCOMES = {None: "no result", "ok": "", "error": "failed"}
# The arguments that best say what a call is about, where it names no command.
_TELLING_ARGUMENTS = ("pattern", "query", "url", "subject", "description", "skill", "summary")
_CLIENT_TAG = re.compile(r"</?[a-z]+(?:[-_][a-z]+)+>")
_SUMMARY = re.compile(r"<summary>([^<]+)</summary>")
_GIST_CHARS = 300
_NAME_CHARS = 40


def agent_name(agent: str) -> str:
    return _AGENTS.get(agent, agent)


def source_name(source: str) -> str:
    """A `source` of context_costs."""
    return _SOURCES.get(source, source)


def aside_name(step: Step, part: Part) -> str | None:
    """What a part is, unless it is something that a person or the model said."""
    if part.kind == "other" and isinstance(part.arguments, dict) and part.arguments.get("type"):
        return str(part.arguments["type"])[:_NAME_CHARS].replace("_", " ").capitalize()
    kind = step.message.entry_type
    return _ASIDES.get(part.kind) or (None if kind == "message" else _NOTICES.get(kind, kind))


def outcome_name(outcome: str | None) -> str:
    """Nothing for a call that went well."""
    return _OUTCOMES.get(outcome, outcome or "")


def without_tags(text: str) -> str:
    """Clients wrap their own words in tags such as <tool_use_error>."""
    return _CLIENT_TAG.sub(" ", text).strip()


def gist(text: str) -> str:
    """The start of a notice or a thought on one line, without the client's tags."""
    start = text[: 8 * _GIST_CHARS]
    summary = _SUMMARY.search(start)
    words = without_tags(summary[1] if summary else start).replace("**", "").split()
    return " ".join(words)[:_GIST_CHARS]


def aside_gist(part: Part) -> str:
    """Of a block of an unknown type, its texts and not their JSON."""
    if part.kind == "other" and isinstance(part.arguments, dict):
        return gist(readable(_first_words(part.arguments)))
    return gist(part.text)


def subject(part: Part, folder: str | None) -> str:
    """What a call ran, read or looked for. A path within `folder` is given from there."""
    assert part.call
    fields = part.arguments if isinstance(part.arguments, dict) else {"input": part.arguments}
    if tasks := checklist(part):
        return f"{sum(status == 'completed' for status, _ in tasks)} of {len(tasks)} done"
    path = part.call.target_path and within(part.call.target_path, folder)
    telling = [fields.get(name) for name in _TELLING_ARGUMENTS]
    command = part.call.command and _brief_command(part.call.command, folder)
    first = [command, *([path] if part.call.tool_kind in {"read", "edit", "write"} else [])]
    named = next((text for text in (*first, *telling, path) if text and isinstance(text, str)), None)
    return " ".join(readable(named or _first_words(fields))[:_GIST_CHARS].split())


def _first_words(fields: dict[str, Any]) -> str:
    """The texts among the fields, or else those of the first thing nested in them, or else the numbers."""
    values = [value for name, value in fields.items() if name not in {"type", "id", "tool_use_id"}]
    texts = [value for value in values if isinstance(value, str) and value.strip()]
    nested = [
        value[0] if isinstance(value, list) else value
        for value in values
        if value and isinstance(value, list | dict)
    ]
    if not texts and nested:
        return _first_words(nested[0]) if isinstance(nested[0], dict) else str(nested[0])
    return " · ".join(
        texts or (f"{name} {value}" for name, value in fields.items() if isinstance(value, int))
    )


def _brief_command(command: str, folder: str | None) -> str:
    """On one line, and without a first step into the folder that the session is in anyway."""
    step_in = re.match(r"cd +[\"']?([^\n\"';&]+)[\"']? *(?:&&|;|\n)", command)
    is_needless = step_in and step_in[1].strip() == folder
    return " ↵ ".join(command[step_in.end() if step_in and is_needless else 0 :].strip().split("\n", 20))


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
