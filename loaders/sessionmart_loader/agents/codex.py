"""OpenAI Codex: the CLI, the IDE extension and the desktop app."""

from collections.abc import Iterator
from pathlib import Path, PurePath

from sessionmart_loader.agent import Agent, Format, path_from
from sessionmart_loader.source import Json

_LINE_TYPES = (
    *("session_meta", "turn_context", "response_item", "event_msg", "token_usage_record", "compacted"),
    *("world_state", "inter_agent_communication_metadata"),
)


def _lasting_name(file_path: str) -> str:
    """A rollout keeps its name when it is archived, compressed or migrated."""
    name = PurePath(file_path).name
    return name.partition(".jsonl")[0] if name.startswith("rollout-") else file_path


def _identities(record: Json) -> Iterator[str]:
    # A migration converts lines and adds some, but gives none a new time.
    yield record["timestamp"]
    match record:
        # A thread that goes on may repeat its last count, which would then pass for a new call.
        case {"payload": {"info": {"total_token_usage": dict(total), "last_token_usage": dict(last)}}}:
            yield str(
                [usage.get(key) for usage in (total, last) for key in ("input_tokens", "output_tokens")]
            )


def _header(record: Json) -> str | None:
    match record:
        case {"type": "session_meta", "payload": {"id": str(thread)}}:
            return thread
        case {"payload": {"type": "thread_settings_applied"}}:
            return "settings"
    return "bare header" if _is_bare_header(record) else None


def _is_bare_header(record: Json) -> bool:
    """The first releases wrote no envelope."""
    return "type" not in record and record.keys() >= {"id", "timestamp", "instructions"}


ROLLOUT = Format(
    "codex",
    kept_paths=("payload.content", "payload.output", "payload.changes", "payload.item.content", "content"),
    identities=_identities,
    identity_scope=_lasting_name,
    header=_header,
)


class Codex(Agent):
    formats = (ROLLOUT,)
    variables = ("CODEX_HOME",)

    def folders(self) -> Iterator[Path]:
        # The home itself also holds the login.
        home = path_from("CODEX_HOME") or Path.home() / ".codex"
        yield from (home / "sessions", home / "archived_sessions")

    def recognises(self, record: Json) -> bool:
        if record.get("type") in _LINE_TYPES:
            return isinstance(record.get("payload"), dict)
        return _is_bare_header(record) or record == {"record_type": "state"}
