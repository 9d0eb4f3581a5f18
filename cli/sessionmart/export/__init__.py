"""Write a warehouse's text-free facts as Parquet. The .sql files here are the allow-list."""

import contextlib
import filecmp
import glob
import hashlib
import os
import shutil
import socket
import tempfile
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import duckdb
from duckdb import DuckDBPyConnection

from sessionmart_warehouse.errors import UserError

FORMAT_VERSION = 1
UNDATED = "unknown"
MAX_FOLDER_NAME = 255


@dataclass(frozen=True)
class Table:
    """An exported table: its name, its key, and the timestamp that picks a row's month."""

    name: str
    key: str
    dated_by: str


TABLES = (
    Table("sessions", "session_id", "started_at"),
    Table("billing_events", "event_id", "occurred_at"),
    Table("turns", "turn_id", "started_at"),
    Table("tool_calls", "tool_call_id", "called_at"),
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

    def files(self, table: Table) -> set[Path]:
        owner_folder = self.folder / table.name / _owner_folder(self.owner)
        return set(owner_folder.glob(f"month=*/{self.warehouse_id}.parquet"))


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


def require_built(connection: DuckDBPyConnection, db: Path) -> None:
    """Refuse a warehouse that lacks a table the export reads."""
    try:
        connection.execute(
            "from billing_events, ctx_turns, ctx_tool_calls, sessionmart_internal.int_sessions limit 0"
        )
    except duckdb.CatalogException as error:
        raise UserError(f"{db} is not fully built; run `sessionmart build` first") from error


def warehouse_id(connection: DuckDBPyConnection, db: Path) -> str:
    """Tell this warehouse from any other, including an earlier one at the same path.

    If the id changes, the old files stay and the fleet counts their events once. Two warehouses
    with one id would overwrite each other, so everything that could tell them apart goes in.
    """
    created = connection.execute("select min(landed_at)::varchar from sessionmart_archive.batches")
    identity = repr((socket.gethostname(), str(db.resolve()), created.fetchone()))
    return hashlib.sha256(identity.encode()).hexdigest()[:16]


def stage(connection: DuckDBPyConnection, share: Share, scratch: Path, *, keep: bool) -> Share:
    """Write the whole export under `scratch`; with `keep`, carry pruned sessions' rows over."""
    staged = Share(scratch, share.owner, share.warehouse_id)
    connection.execute(
        r"create or replace temp macro folder_name(path) as "
        r"coalesce(nullif(regexp_extract(path, '([^/\\]+)[/\\]*$', 1), ''), 'unknown')"
    )
    for table in TABLES:
        allowed = Path(__file__).with_name(f"{table.name}.sql").read_text(encoding="utf-8")
        connection.execute(
            f"create or replace temp table export_{table.name} as "
            f"select {FORMAT_VERSION} as format_version, $1 as owner, $2 as warehouse_id, * "
            f"from ({allowed})",
            [share.owner, share.warehouse_id],
        )
    if keep:
        # Sessions go last: until then export_sessions lists only what the warehouse holds.
        for table in reversed(TABLES):
            for file in share.files(table):
                _keep_pruned_rows(connection, table, file)
    for table in TABLES:
        _write_months(connection, table, staged)
    return staged


def _keep_pruned_rows(connection: DuckDBPyConnection, table: Table, file: Path) -> None:
    earlier = "read_parquet($1, hive_partitioning = false)"
    path = [glob.escape(str(file))]
    newer = f"from {earlier} where format_version > {FORMAT_VERSION} limit 1"
    try:
        if connection.execute(newer, path).fetchone():
            raise UserError(f"{file} was written by a newer sessionmart; upgrade this one")
        connection.execute(
            f"insert into export_{table.name} by name select earlier.* from {earlier} as earlier "
            "anti join export_sessions using (session_id) "
            f"anti join export_{table.name} using ({table.key})",
            path,
        )
    except duckdb.Error as error:
        raise UserError(f"cannot read the earlier export {file}; restore or delete it") from error


def _write_months(connection: DuckDBPyConnection, table: Table, staged: Share) -> None:
    month_of_row = f"coalesce(strftime({table.dated_by}, '%Y-%m'), '{UNDATED}')"
    months = connection.sql(f"select distinct {month_of_row} from export_{table.name}").fetchall()
    # An empty table still gets a file, since neither engine can read a pattern that matches none.
    for (month,) in months or [(UNDATED,)]:
        file = staged.file(table, month)
        file.parent.mkdir(parents=True, exist_ok=True)
        # Sorted, so that equal rows give equal bytes.
        connection.execute(
            f"copy (from export_{table.name} where {month_of_row} = $1 "
            f"order by {table.dated_by}, {table.key}) to $2 (format parquet, compression zstd)",
            [month, str(file)],
        )


def deliver(staged: Share, share: Share, mode: int) -> Counter[str]:
    """Make `share` equal to `staged`; count the files written, unchanged and removed."""
    outcomes: Counter[str] = Counter()
    for table in TABLES:
        stale = share.files(table)
        for source in sorted(staged.files(table)):
            target = share.folder / source.relative_to(staged.folder)
            if target in stale and filecmp.cmp(source, target, shallow=False):
                target.chmod(mode)
                outcomes["unchanged"] += 1
            else:
                _replace(source, target, mode)
                outcomes["written"] += 1
            stale.discard(target)
        for target in stale:
            target.unlink()
            with contextlib.suppress(OSError):  # Another machine's file may share the folder.
                target.parent.rmdir()
            outcomes["removed"] += 1
    return outcomes


def _replace(source: Path, target: Path, mode: int) -> None:
    """Copy under a name that no reader matches, then rename."""
    target.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".", suffix=".tmp")
    partial = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as copy, source.open("rb") as original:
            shutil.copyfileobj(original, copy)
            copy.flush()
            os.fsync(descriptor)
        partial.chmod(mode)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
