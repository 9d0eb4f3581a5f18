"""The tables of an export, and where their files lie in a fleet folder."""

import hashlib
import socket
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from duckdb import DuckDBPyConnection

from sessionmart_warehouse.errors import UserError

FORMAT_VERSION = 2
MAX_FOLDER_NAME = 255


@dataclass(frozen=True)
class Table:
    """An exported table: its key, the timestamp that picks a row's month, and names that may be paths."""

    name: str
    key: tuple[str, ...]
    dated_by: str
    may_be_paths: tuple[str, ...] = ()


TABLES = (
    # A session that is pruned and then resumed has a row for each part.
    Table("sessions", ("session_id", "started_at"), "started_at"),
    Table("billing_events", ("event_id",), "occurred_at", ("model", "price_key", "skill")),
    Table("turns", ("turn_id",), "started_at"),
    Table("tool_calls", ("tool_call_id",), "called_at", ("tool_name",)),
)


@dataclass(frozen=True)
class Share:
    """The files that one warehouse keeps, under one owner, in a fleet folder."""

    folder: Path
    owner: str
    warehouse_id: str

    def file(self, table: Table, month: str) -> Path:
        owner = _owner_folder(self.owner)
        return self.folder / table.name / owner / f"month={month}" / f"{self.warehouse_id}.parquet"

    def files(self, table: Table) -> dict[str, Path]:
        """The files that exist, by month."""
        owner_folder = self.folder / table.name / _owner_folder(self.owner)
        found = sorted(owner_folder.glob(f"month=*/{self.warehouse_id}.parquet"))
        return {file.parent.name.removeprefix("month="): file for file in found}


def _owner_folder(owner: str) -> str:
    return f"owner={quote(owner, safe='@')}"


def checked_owner(name: str) -> str:
    """Return the name as it is exported, or refuse one that cannot name a person."""
    owner = unicodedata.normalize("NFC", name.strip())
    if not owner or not owner.isprintable():
        raise UserError("--owner needs a printable name, such as a login or an e-mail address")
    if len(_owner_folder(owner)) > MAX_FOLDER_NAME:
        raise UserError("--owner is too long to name a folder; use a login or an e-mail address")
    return owner


def warehouse_id(connection: DuckDBPyConnection, db: Path) -> str:
    """Tell this warehouse from any other, including an earlier one at the same path.

    If the id changes, the old files stay and the fleet counts their events once. Two warehouses
    with one id would overwrite each other, so everything that could tell them apart goes in.
    """
    created = connection.execute("select min(landed_at)::varchar from sessionmart_archive.batches")
    identity = repr((socket.gethostname(), str(db.resolve()), created.fetchone()))
    return hashlib.sha256(identity.encode()).hexdigest()[:16]
