"""OpenCode: a JSON file for each object up to 1.1, then SQLite. A migration leaves the old store in place."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from sessionmart_loader.agent import Agent, Format, path_from
from sessionmart_loader.source import Json, NotATranscriptError, Source, Stream
lazy from sessionmart_loader.sqlite_store import Database

# The tables of sessions, each with the column that names one. Other tables hold logins.
_TABLES = {
    "session": "id",
    "session_v2": "id",
    "message": "session_id",
    "part": "session_id",
    "session_message": "session_id",
    "session_part": "session_id",
}
# Files named after a session in other folders hold its diffs, or the secret of a shared session.
_SESSION_FILE = r"session/(?!share/)[^/]+/ses_\w+\.json"
_OBJECT_FILE = rf"{_SESSION_FILE}|(msg|prt)_\w+\.json"
_PROJECT_FILE = r"storage/project/[^/]+\.json"


def _identities(record: Json) -> list[str]:
    """Ids survive a migration. A part goes with its message; a session that goes on needs its row again."""
    fields = record.get("row", record)
    object_id = fields.get("message_id") or fields.get("messageID") or fields["id"]
    if object_id.startswith("ses"):
        return [f"{object_id}:{fields.get('time_updated') or fields['time']['updated']}"]
    return [object_id]


STORE = Format(
    "opencode",
    "coalesce(payload ->> '$.table', 'file')",
    kept_paths=("state", "row.data.state", "row.data.content.state"),
    identities=_identities,
)
PROJECTS = Format("opencode_projects", STORE.line_type, is_transcript=False)


class OpenCode(Agent):
    formats = (STORE, PROJECTS)
    files = (r"opencode[^/]*\.db", _OBJECT_FILE, _PROJECT_FILE)
    variables = ("XDG_DATA_HOME", "OPENCODE_DB")

    def folders(self) -> Iterator[Path]:
        root = (path_from("XDG_DATA_HOME") or Path.home() / ".local/share") / "opencode"
        yield from sorted(root.glob("opencode*.db"))
        if database := path_from("OPENCODE_DB"):
            yield root / database
        # Later releases keep only diffs in `storage`. The first ones had one for each project.
        for sessions in sorted([*root.glob("storage/session"), *root.glob("project/*/storage/session")]):
            yield sessions.parent

    def streams(self, source: Source) -> Iterable[Stream] | None:
        if database := source.database:
            columns = database.columns("message") | database.columns("session_message")
            return _tables(database) if {"session_id", "time_created", "data"} <= columns else None
        path = source.path.as_posix()
        if not (
            re.fullmatch(r"(ses|msg|prt)_\w+\.json", source.name) or re.search(f"/{_PROJECT_FILE}$", path)
        ):
            return None
        if (document := source.document) is None:
            raise NotATranscriptError("unreadable: not one JSON object")
        if "id" not in document or document.keys().isdisjoint(("sessionID", "title", "worktree")):
            return None
        return [source.stream((PROJECTS if "worktree" in document else STORE).name, lambda: [document])]


def _tables(database: Database) -> Iterator[Stream]:
    yield from database.table("project", PROJECTS.name)
    for table, session_column in _TABLES.items():
        yield from database.table(
            table,
            STORE.name,
            session_column=session_column,
            version_column="time_updated",
            json_columns=("data",),
        )
