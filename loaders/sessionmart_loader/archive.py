"""The archive's tables, and the record they keep of how far each file has been read."""

import json
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import duckdb
from duckdb import DuckDBPyConnection

from sessionmart_warehouse.warehouse import NEWEST_ARCHIVE_FORMAT

NOW = "make_timestamp(epoch_us(now()))"


class FileState(NamedTuple):
    """A row of `files`.

    `signature` is set once the file has been read to its end. `checksum` is the CRC-32 of the
    first `bytes_read` bytes; it is None when the archive does not hold exactly those bytes' lines.
    `tail_checksum` covers only the last of them, and only in a large file.
    """

    file_path: str
    file_format: str | None = None
    skip_reason: str | None = None
    signature: str | None = None
    bytes_read: int = 0
    lines_read: int = 0
    checksum: int | None = 0
    tail_checksum: int | None = None
    mtime: float | None = None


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


def run_script(connection: DuckDBPyConnection, name: str) -> None:
    connection.execute(Path(__file__).with_name(f"{name}.sql").read_text(encoding="utf-8"))


def create(connection: DuckDBPyConnection) -> None:
    with transaction(connection):
        run_script(connection, "tables")
        run_script(connection, "lines")
        connection.execute(
            "insert into sessionmart_archive.info values (?, ?, 0, null)",
            [NEWEST_ARCHIVE_FORMAT, uuid.uuid4().hex],
        )


def read_states(connection: DuckDBPyConnection) -> dict[str, FileState]:
    rows = connection.execute(
        "select * exclude (mtime, ingested_at) from sessionmart_archive.files"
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
            "tail_checksum": "bigint",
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
