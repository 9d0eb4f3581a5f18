"""Tell which client wrote a file, from its records."""

import re
from collections.abc import Iterable
from typing import Any

CLAUDE_CODE = "claude_code"
AGENT_META = "claude_code_agent_meta"
OPENCLAW = "openclaw"
SESSION_KEYS = "openclaw_session_keys"
TRANSCRIPTS = (CLAUDE_CODE, OPENCLAW)

_CLAUDE_CODE_MESSAGE_TYPES = ("user", "assistant", "system", "attachment", "progress")
_CLAUDE_CODE_TYPES_WITHOUT_SESSION = (
    "summary",
    "file-history-snapshot",
    "file-history-delta",
    "attribution-snapshot",
    "speculation-accept",
    "fork-context-ref",
)
_CLAUDE_CODE_NAME = re.compile(r"([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|agent-[\w-]+)\.")
_KNOWN_LOG_NAME = re.compile(r"(journal|history|timeline|session-runs|skill-injections|.*[_-]log)\.")
# Content cannot give these away: it is that of the transcript they were copied from.
_BACKUP_NAME = re.compile(r"\.jsonl\.bak\b|\.checkpoint\.[0-9a-f-]+\.jsonl")


def is_backup(name: str) -> bool:
    return bool(_BACKUP_NAME.search(name))


def format_of_file(name: str, records: Iterable[dict[str, Any]]) -> str | None:
    """The first telling record decides. Failing that, unknown line types count as Claude Code's."""
    guess = None
    for record in records:
        if "traceSchema" in record or not isinstance(record.get("type"), str):
            continue
        file_format = format_of_record(record)
        is_message = record["type"] in _CLAUDE_CODE_MESSAGE_TYPES
        if file_format == OPENCLAW or (file_format and is_message):
            return file_format
        if _CLAUDE_CODE_NAME.match(name) or (file_format and not _KNOWN_LOG_NAME.match(name)):
            guess = CLAUDE_CODE
    return guess


def format_of_record(record: dict[str, Any], *, strictly: bool = False) -> str | None:
    """With `strictly`, only keys that no object nested inside a record has are accepted."""
    line_type = record.get("type")
    if not isinstance(line_type, str):
        return None
    if "sessionId" in record or line_type in _CLAUDE_CODE_TYPES_WITHOUT_SESSION:
        return CLAUDE_CODE
    if "id" in record and (line_type == "session" or "parentId" in record):
        return OPENCLAW
    has_message = isinstance(record.get("message"), dict)
    if line_type == "message" and has_message:
        return OPENCLAW
    if not strictly and line_type in _CLAUDE_CODE_MESSAGE_TYPES and (has_message or "uuid" in record):
        return CLAUDE_CODE
    return None
