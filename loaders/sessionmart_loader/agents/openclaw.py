"""OpenClaw, and pi and WednesdayAI, which write the same lines."""

import glob
import io
import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

lazy import pyjson5

from sessionmart_loader.agent import Agent, Format, path_from
from sessionmart_loader.source import (
    MAX_LINE_BYTES,
    Json,
    NotATranscriptError,
    Source,
    Stream,
    open_zstd,
    parse_object,
    to_line,
)
lazy from sessionmart_loader.sqlite_store import Database

TRANSCRIPT = Format(
    "openclaw",
    kept_paths=("message.content",),
    header=lambda record: "session" if record.get("type") == "session" else None,
)
SESSION_KEYS = Format(
    "openclaw_session_keys",
    "'session-key'",
    identities=lambda record: [_without_cli_sessions(record)],
    is_transcript=False,
)

_ENTRY_TYPES = (
    *("message", "model_change", "thinking_level_change", "compaction", "branch_summary", "usage"),
    *("custom", "custom_message", "label", "session_info", "reset", "leaf"),
)
# The other fields change with every message, and would add a line each time.
_SESSION_KEY_FIELDS = ("sessionId", "usageFamilySessionIds", "cliSessionIds")


class OpenClaw(Agent):
    formats = (TRANSCRIPT, SESSION_KEYS)
    files = (r"sessions\.(json|db)", r"[^/]*(?<!\.search)\.sqlite")
    variables = (
        *("OPENCLAW_HOME", "OPENCLAW_STATE_DIR", "OPENCLAW_CONFIG_PATH", "CLAWDBOT_STATE_DIR"),
        *("PI_CODING_AGENT_DIR", "PI_CODING_AGENT_SESSION_DIR"),
    )

    def folders(self) -> Iterator[Path]:
        roots = _state_folders()
        for root in roots:
            yield from (root / place for place in ("agents", "legacy-session-archive", "sessions"))
        configs = [root / name for root in roots for name in ("openclaw.json", "clawdbot.json")]
        for config in filter(None, [path_from("OPENCLAW_CONFIG_PATH"), *configs]):
            yield from _configured_folders(config)

        pi_root = path_from("PI_CODING_AGENT_DIR") or Path.home() / ".pi/agent"
        yield pi_root / "sessions"
        yield from filter(None, [path_from("PI_CODING_AGENT_SESSION_DIR")])
        yield from _matches(pi_root, _read_settings(pi_root / "settings.json").get("sessionDir"))

    def recognises(self, record: Json) -> bool:
        line_type, message = record.get("type"), record.get("message")
        if line_type == "session":
            return "id" in record and not record.keys().isdisjoint(("version", "cwd", "timestamp"))
        if line_type == "message" and isinstance(message, dict) and "role" in message:
            return True
        return line_type in _ENTRY_TYPES and "id" in record and "parentId" in record

    def streams(self, source: Source) -> Iterable[Stream] | None:
        if source.database:
            has_events = {"session_id", "seq", "event_json"} <= source.database.columns("transcript_events")
            return _store_streams(source, source.database) if has_events else None
        if source.name == "sessions.json":
            if (index := source.document) is None:
                raise NotATranscriptError("unreadable: not one JSON object")
            return [source.stream(SESSION_KEYS.name, partial(_session_keys, index.items()))]
        if source.is_compressed or source.path.parent.name == "cold":
            with source.open() as file:
                header = parse_object(file.readline(2**16)) or {}
            if header.get("kind") == "header" and isinstance(header.get("sessionId"), str):
                events = partial(_cold_events, source.open)
                return [source.stream(TRANSCRIPT.name, events, part=header["sessionId"])]
        return None


def _store_streams(source: Source, database: Database) -> Iterator[Stream]:
    compressed = "event_zstd" if "event_zstd" in database.columns("transcript_events") else "null"

    def events(session_id: object) -> Iterator[bytes]:
        for plain, packed in database.query(
            f"""select cast(event_json as blob), cast({compressed} as blob)
            from transcript_events where session_id is ? order by seq""",
            session_id,
        ):
            yield plain or _decompress(packed or b"")

    def cold_events(row: int) -> Iterator[bytes]:
        for (blob,) in database.query(
            "select archive_blob from session_transcript_cold_archives where rowid = ?", row
        ):
            yield from _cold_events(partial(open_zstd, io.BytesIO(blob)))

    sessions = database.query(
        f"""select session_id, count(*), total(seq), total(length(event_json)), total(length({compressed}))
        from transcript_events group by session_id"""
    )
    for session_id, *sums in list(sessions):
        yield source.stream(
            TRANSCRIPT.name, partial(events, session_id), part=str(session_id), signature=str(sums)
        )
    if {"session_id", "archive_blob"} <= database.columns("session_transcript_cold_archives"):
        archives = database.query(
            """select rowid, session_id, length(archive_blob) from session_transcript_cold_archives
            where length(archive_blob) > 0"""
        )
        for row, session_id, size in list(archives):
            part = f"cold/{session_id}"
            yield source.stream(TRANSCRIPT.name, partial(cold_events, row), part=part, signature=str(size))
    yield source.stream(SESSION_KEYS.name, partial(_session_keys, _stored_keys(database)))


def _stored_keys(database: Database) -> list[tuple[str, Json]]:
    if not {"session_key", "session_id"} <= database.columns("session_windows"):
        return []
    windows = database.query(
        """select distinct cast(session_key as text), cast(session_id as text) from session_windows
        where session_key is not null order by 1, 2"""
    )
    return [(key, {"sessionId": session_id}) for key, session_id in windows]


def _decompress(event: bytes) -> bytes:
    """An event that cannot be decompressed is passed on as it is, to be kept as rejected."""
    try:
        return open_zstd(io.BytesIO(event)).read()
    except OSError:
        return event


def _cold_events(open_archive: Callable[[], io.BufferedIOBase]) -> Iterator[bytes]:
    """Cold storage wraps each line of the transcript, and adds rows of its own indexes."""
    with open_archive() as file:
        while line := file.readline(2 * MAX_LINE_BYTES):
            match parse_object(line):
                case {"kind": "event", "row": {"event_json": str(event)}}:
                    yield event.encode(errors="backslashreplace")
                case None | {"kind": "event"}:
                    yield line


def _session_keys(entries: Iterable[tuple[str, Any]]) -> Iterator[Json]:
    for key, entry in entries:
        if isinstance(entry, dict) and "sessionId" in entry:
            kept = {name: entry[name] for name in _SESSION_KEY_FIELDS if name in entry}
            if isinstance(bindings := entry.get("cliSessionBindings"), dict):
                kept["cliSessionBindings"] = {
                    provider: {"sessionId": binding["sessionId"]}
                    for provider, binding in bindings.items()
                    if isinstance(binding, dict) and "sessionId" in binding
                }
            yield {"key": key, "entry": kept}


def _without_cli_sessions(line: Json) -> str:
    """The line as archives of format 1 held it, and so as they know it to be pruned."""
    entry = {name: value for name, value in line["entry"].items() if not name.startswith("cli")}
    return to_line(line | {"entry": entry}).decode().rstrip()


def _state_folders() -> list[Path]:
    if chosen := path_from("OPENCLAW_STATE_DIR") or path_from("CLAWDBOT_STATE_DIR"):
        return [chosen]
    home = path_from("OPENCLAW_HOME") or Path.home()
    names = (".openclaw", ".clawdbot", ".moldbot", ".moltbot")
    return [*(home / name for name in names), *sorted(home.glob(".openclaw-*"))]


def _configured_folders(config: Path) -> Iterator[Path]:
    settings = _read_settings(config)
    match settings:
        case {"session": {"store": str(store)}}:
            # The transcripts lie beside the index, which a later release may have replaced.
            yield from _matches(config.parent, str(Path(store).parent))
    match settings:
        case {"agents": {"list": list(agents)}}:
            for agent in agents:
                yield from _matches(config.parent, isinstance(agent, dict) and agent.get("agentDir"))


def _matches(base: Path, setting: object) -> list[Path]:
    """The folders that a setting names, for any agent."""
    if not (isinstance(setting, str) and setting.isprintable() and setting):
        return []
    path = base / os.path.expandvars(os.path.expanduser(setting))  # noqa: PTH111 - never raises
    pattern = glob.escape(str(path)).replace("{agentId}", "*")
    return sorted(map(Path, glob.glob(pattern)))  # noqa: PTH207 - the pattern is absolute


def _read_settings(path: Path) -> Json:
    """Settings that their own client could not read name no folders."""
    try:
        text = path.read_text("utf-8-sig", errors="replace")
    except OSError:
        return {}
    try:
        settings = pyjson5.decode(text)
    except pyjson5.Json5Exception:
        return {}
    return settings if isinstance(settings, dict) else {}
