"""The archive's tables, and the record they keep of how far each file has been read."""

import json
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import duckdb
from duckdb import DuckDBPyConnection

from sessionmart_warehouse.errors import UserError

FORMAT_VERSION = 1

_TABLES = """
create schema if not exists sessionmart_archive;
create table sessionmart_archive.lines (
    entry_id bigint not null,
    batch_id integer not null,
    file_path varchar not null,
    file_format varchar not null,
    line_no integer not null,
    line_type varchar,
    payload json using compression zstd,
    original blob,
    reject_reason varchar
);
create table sessionmart_archive.files (
    file_path varchar not null,
    file_format varchar,
    mtime timestamp,
    ingested_at timestamp not null,
    skip_reason varchar,
    signature varchar,
    bytes_read bigint not null,
    lines_read integer not null,
    checksum bigint
);
create table sessionmart_archive.batches (
    batch_id integer not null,
    landed_at timestamp not null,
    first_entry_id bigint not null,
    last_entry_id bigint not null,
    line_count bigint not null,
    rejected_count bigint not null
);
create table sessionmart_archive.pruned_lines (digest uuid not null);
create table sessionmart_archive.info (
    format_version integer not null,
    generation varchar not null,
    last_entry_id bigint not null,
    checked_at timestamp
);
"""

NOW = "make_timestamp(epoch_us(now()))"


class FileState(NamedTuple):
    """A row of `files`.

    `signature` is set once the file has been read to its end. `checksum` is the CRC-32 of the
    first `bytes_read` bytes; it is None when the archive does not hold exactly those bytes' lines.
    """

    file_path: str
    file_format: str | None = None
    skip_reason: str | None = None
    signature: str | None = None
    bytes_read: int = 0
    lines_read: int = 0
    checksum: int | None = 0
    mtime: float | None = None


def fetch_value(connection: DuckDBPyConnection, sql: str, parameters: Sequence[object] = ()) -> Any:
    return connection.execute(sql, parameters).fetchall()[0][0]


@contextmanager
def transaction(connection: DuckDBPyConnection) -> Iterator[None]:
    connection.execute("begin")
    try:
        yield
    except BaseException:
        with suppress(duckdb.Error):  # the first error is the one to report
            connection.execute("rollback")
        raise
    connection.execute("commit")


def check_format(connection: DuckDBPyConnection) -> bool:
    """Return whether there is an archive; refuse one that a newer release wrote."""
    has_archive = fetch_value(
        connection,
        """select count(*) from duckdb_schemas()
        where database_name = current_database() and schema_name = 'sessionmart_archive'""",
    )
    if not has_archive:
        return False
    version = fetch_value(connection, "select format_version from sessionmart_archive.info")
    if version > FORMAT_VERSION:
        raise UserError(
            f"The archive has format version {version}, and this release reads up to "
            f"{FORMAT_VERSION}. Nothing was changed; upgrade sessionmart."
        )
    return True


def create_if_missing(connection: DuckDBPyConnection) -> None:
    if check_format(connection):
        return
    with transaction(connection):
        connection.execute(_TABLES)
        connection.execute(
            "insert into sessionmart_archive.info values (?, ?, 0, null)",
            [FORMAT_VERSION, uuid.uuid4().hex],
        )


def read_states(connection: DuckDBPyConnection) -> dict[str, FileState]:
    rows = connection.execute(
        """select file_path, file_format, skip_reason, signature, bytes_read, lines_read, checksum
        from sessionmart_archive.files"""
    ).fetchall()
    return {row[0]: FileState(*row) for row in rows}


def write_states(connection: DuckDBPyConnection, states: Sequence[FileState]) -> None:
    stage(
        connection,
        "new_states",
        {
            "file_path": "varchar",
            "file_format": "varchar",
            "skip_reason": "varchar",
            "signature": "varchar",
            "bytes_read": "bigint",
            "lines_read": "integer",
            "checksum": "bigint",
            "mtime": "double",
        },
        states,
    )
    connection.execute(
        f"""delete from sessionmart_archive.files
        where file_path in (select file_path from temp.new_states);
        insert into sessionmart_archive.files by name
        select * replace (try(make_timestamp(cast(mtime * 1e6 as bigint))) as mtime),
            {NOW} as ingested_at
        from temp.new_states"""
    )


def stage(
    connection: DuckDBPyConnection,
    table: str,
    columns: Mapping[str, str],
    rows: Sequence[Sequence[object]],
) -> None:
    """Copy rows into a temporary table. JSON binds far faster than Python lists do."""
    values = list(zip(*rows, strict=True)) or [()] * len(columns)
    selected = ", ".join(
        f"""unnest(from_json(?, '["{column_type}"]')) as {name}""" for name, column_type in columns.items()
    )
    connection.execute(
        f"create or replace temp table {table} as select {selected}",
        [json.dumps(column, ensure_ascii=False) for column in values],
    )
