"""GitHub Copilot CLI."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

lazy import yaml

from sessionmart_loader.agent import Agent, Format, path_from
from sessionmart_loader.source import Json, NotATranscriptError, Source, Stream
lazy from sessionmart_loader.sqlite_store import Database

_USAGE_TABLE = "assistant_usage_events"
_EVENT_GROUPS = ("session.", "user.", "assistant.", "tool.", "subagent.", "system.")
# A session's totals run on from its last shutdown.
_HEADER_TYPES = ("session.start", "session.shutdown")
# The other fields change with every message, and would add a line each time.
_SESSION_FIELDS = ("id", "cwd", "branch", "summary", "name", "user_named")
_MAX_WORKSPACE_BYTES = 2**20

EVENTS = Format(
    "copilot",
    kept_paths=("data.toolRequests", "data.modelMetrics"),
    header=lambda record: record["type"] if record.get("type") in _HEADER_TYPES else None,
)
STORE = Format(
    "copilot_store",
    "payload ->> '$.table'",
    # A later release may add columns.
    identities=lambda record: [str([record["row"][key] for key in ("session_id", "id", "created_at")])],
)
WORKSPACE = Format("copilot_workspace", "'workspace'", is_transcript=False)


class Copilot(Agent):
    formats = (EVENTS, STORE, WORKSPACE)
    files = (r"session-store\.db", r"session-state/[^/]+/workspace\.yaml")
    variables = ("COPILOT_HOME",)

    def folders(self) -> Iterator[Path]:
        # The home itself also holds the login, and telemetry that repeats the calls.
        home = path_from("COPILOT_HOME") or Path.home() / ".copilot"
        yield from (home / "session-state", home / "session-store.db")

    def recognises(self, record: Json) -> bool:
        match record:
            case {"type": "session.start", "data": {"sessionId": str()}}:
                return True
            case {"type": str(line_type), "data": dict(), "id": _, "parentId": _}:
                return line_type.startswith(_EVENT_GROUPS)
        return False

    def streams(self, source: Source) -> Iterable[Stream] | None:
        if source.name == "workspace.yaml":
            session = _read_workspace(source)
            return [source.stream(WORKSPACE.name, partial(list, [{"row": _session_fields(session)}]))]
        if source.database and (
            source.database.columns(_USAGE_TABLE) or source.database.columns("session_refs")
        ):
            return _store_streams(source.database)
        return None


def _store_streams(database: Database) -> Iterator[Stream]:
    yield from database.table(_USAGE_TABLE, STORE.name, session_column="session_id", version_column="id")
    yield from database.table(
        "sessions", STORE.name, to_record=lambda row: {"table": "sessions", "row": _session_fields(row)}
    )


def _session_fields(session: Json) -> Json:
    return {name: session[name] for name in _SESSION_FIELDS if isinstance(session.get(name), str)}


def _read_workspace(source: Source) -> Json:
    """The file beside a transcript that holds the session's title."""
    with source.open() as file:
        try:
            session = yaml.load(file.read(_MAX_WORKSPACE_BYTES), yaml.BaseLoader)
        except (yaml.YAMLError, RecursionError) as error:
            raise NotATranscriptError("unreadable: not YAML") from error
    if not (isinstance(session, dict) and "id" in session):
        raise NotATranscriptError("not a Copilot session's workspace")
    return session
