"""Claude Code, also as Claude Desktop (Cowork) and Xcode run it."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from sessionmart_loader.agent import Agent, Format, config_home, path_from
from sessionmart_loader.source import Json, NotATranscriptError, Source, Stream

TRANSCRIPT = Format("claude_code", kept_paths=("message.content.content", "attachment.prompt"))
AGENT_META = Format("claude_code_agent_meta", "'agent-meta'", is_named_by_file=True, is_transcript=False)
COWORK_SESSION = Format("claude_code_cowork_session", "'cowork-session'", is_transcript=False)

_AGENT_META_NAME = r"agent-[^/]*\.meta\.json"
_COWORK_SESSION_NAME = r"local_[0-9a-f-]+\.json"
# The other fields change with every message, or describe the account and its connectors.
_COWORK_FIELDS = ("sessionId", "cliSessionId", "cwd", "title", "userSelectedFolders")
_TRANSCRIPT_NAME = r"([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|agent-[\w-]+)\."

_MESSAGE_TYPES = ("user", "assistant", "system", "attachment", "progress")
# Each with a key that other programs' lines of that type would not have.
_TYPES_WITHOUT_SESSION = {
    "summary": "leafUuid",
    "file-history-snapshot": "type",
    "file-history-delta": "type",
    "attribution-snapshot": "type",
    "speculation-accept": "type",
    "fork-context-ref": "type",
}
_SESSION_METADATA_TYPES = (
    *("permission-mode", "mode", "last-prompt", "ai-title", "custom-title", "tag", "pr-link", "frame-link"),
    *("agent-name", "agent-color", "agent-setting", "worktree-state", "content-replacement", "cost-state"),
    *("marble-origami-commit", "marble-origami-snapshot", "atis-latch", "bridge-session", "task-summary"),
    *("artifact-autoreact-ledger", "artifact-comment-monitor", "queue-operation", "continued-in"),
)


class ClaudeCode(Agent):
    formats = (TRANSCRIPT, AGENT_META, COWORK_SESSION)
    files = (_AGENT_META_NAME, _COWORK_SESSION_NAME)
    variables = ("CLAUDE_CONFIG_DIR", "XDG_CONFIG_HOME", "APPDATA")

    def folders(self) -> Iterator[Path]:
        library = Path.home() / "Library"
        for root in (*_roots(), library / "Developer/Xcode/CodingAssistant/ClaudeAgentConfig"):
            yield root / "projects"
        for app_data in (library / "Application Support", config_home(), path_from("APPDATA")):
            if app_data:
                yield app_data / "Claude/local-agent-mode-sessions"

    def recognises(self, record: Json) -> bool:
        has_envelope = "uuid" in record or isinstance(record.get("message"), dict)
        return record.get("type") in _MESSAGE_TYPES and has_envelope and not _is_imitation(record)

    def may_have_written(self, file_name: str, record: Json) -> bool:
        """A session can hold nothing but metadata, even of types that came after this was written."""
        line_type, session_id = record.get("type"), record.get("sessionId")
        if not isinstance(line_type, str) or "id" in record or _is_imitation(record):
            return False
        if _needs_no_session(record) or (session_id and line_type in _SESSION_METADATA_TYPES):
            return True
        if isinstance(session_id, str) and session_id and not file_name.startswith("agent-"):
            return file_name.startswith(f"{session_id}.") and "traceSchema" not in record
        return bool(re.match(_TRANSCRIPT_NAME, file_name))

    def is_whole_record(self, record: Json) -> bool:
        # A progress line holds whole messages, but without their session.
        has_session = "sessionId" in record or "session_id" in record
        return isinstance(record.get("type"), str) and (has_session or _needs_no_session(record))

    def streams(self, source: Source) -> Iterable[Stream] | None:
        if re.fullmatch(_AGENT_META_NAME, source.name):
            if (metadata := source.document) is None:
                raise NotATranscriptError("unreadable: not one JSON object")
            return [source.stream(AGENT_META.name, lambda: [metadata])]
        if re.fullmatch(_COWORK_SESSION_NAME, source.name) and "cliSessionId" in (source.document or {}):
            session = {key: value for key, value in (source.document or {}).items() if key in _COWORK_FIELDS}
            return [source.stream(COWORK_SESSION.name, lambda: [session])]
        return None


def _needs_no_session(record: Json) -> bool:
    return _TYPES_WITHOUT_SESSION.get(record["type"]) in record


def _is_imitation(record: Json) -> bool:
    """Qwen Code has the same envelope, around Gemini's parts."""
    message = record.get("message")
    return "systemPayload" in record or (isinstance(message, dict) and "parts" in message)


def _roots() -> list[Path]:
    chosen = path_from("CLAUDE_CONFIG_DIR")
    if not chosen:
        return [Path.home() / ".claude", config_home() / "claude"]
    if "," not in str(chosen) or os.access(chosen, os.F_OK):
        return [chosen]
    # Other usage tools take a comma-separated list here.
    return [Path(root.strip()).expanduser() for root in str(chosen).split(",") if root.strip()]
