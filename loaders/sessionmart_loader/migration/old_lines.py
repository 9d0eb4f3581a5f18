"""Read the `lines` table of format 1, where wide values lie side by side, within bounded memory.

A scan decompresses 2,048 rows at once, whatever it returns. If they do not fit, an index fetches them
one by one, which takes little memory but decompresses the rows before each one again.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from operator import itemgetter
from pathlib import Path
from typing import Any, BinaryIO

import duckdb
from duckdb import DuckDBPyConnection

from sessionmart_loader.repair import Record
from sessionmart_warehouse import warehouse

_ROWS_SCANNED_AT_ONCE = 2048
_PLACE = "entry_id, batch_id, file_path, file_format, line_no, line_type"

# The ways to scan a column, quickest first, each with the memory that it may ask for. DuckDB asks for a
# power of two. A result is a copy of the scanned text; slices point into it, and are copied a few at a time.
_PAYLOAD_SCANS = {
    "encode(payload)": "400MB",
    "encode(unnest(regexp_extract_all(payload, '(?s).{1,1000}')))": "1200MB",
}
_ORIGINAL_SCANS = {"original": "400MB"}


def old_lines(connection: DuckDBPyConnection, spool: Path) -> Iterator[tuple[list[Any], Record]]:
    """Each row's place and record, in stored order. No query is open when a row is yielded."""
    row_groups = connection.execute(
        """select sum(count) from pragma_storage_info('sessionmart_archive.lines')
        where column_path = '[0]' group by row_group_id order by row_group_id"""
    ).fetchall()
    first = 0
    for (count,) in row_groups:
        for start in range(first, first + count, _ROWS_SCANNED_AT_ONCE):
            end = min(start + _ROWS_SCANNED_AT_ONCE, first + count)
            yield from _rows(connection, f"rowid >= {start} and rowid < {end}", spool)
        first += count


def _rows(connection: DuckDBPyConnection, rows: str, spool: Path) -> Iterator[tuple[list[Any], Record]]:
    places = connection.execute(
        f"select {_PLACE}, reject_reason from sessionmart_archive.lines where {rows}"
    ).fetchall()
    with spool.open("w+b") as file:
        entry_ids = [entry_id for entry_id, *_ in places]
        payloads = _spool_column(connection, _PAYLOAD_SCANS, rows, entry_ids, file)
        originals = _spool_column(connection, _ORIGINAL_SCANS, rows, entry_ids, file)
        for *place, reject_reason in places:
            payload, original = (_read(file, spans.get(place[0])) for spans in (payloads, originals))
            yield place, Record(payload.decode() if payload else None, original, reject_reason)


def _spool_column(
    connection: DuckDBPyConnection, scans: dict[str, str], rows: str, entry_ids: list[int], file: BinaryIO
) -> dict[int, tuple[int, int]]:
    """Write each value to the file, and return where it starts and ends."""
    for content, limit in scans.items():
        with suppress(duckdb.OutOfMemoryException), _memory_limit(connection, limit):
            return _spool_slices(connection, content, [rows], file)
    connection.execute("create index if not exists old_entries on sessionmart_archive.lines (entry_id)")
    one_by_one = [f"entry_id = {entry_id}" for entry_id in entry_ids]
    return _spool_slices(connection, next(iter(scans)), one_by_one, file)


def _spool_slices(
    connection: DuckDBPyConnection, content: str, filters: list[str], file: BinaryIO
) -> dict[int, tuple[int, int]]:
    spans: dict[int, tuple[int, int]] = {}
    position = file.tell()
    for rows in filters:
        connection.execute(f"select entry_id, {content} from sessionmart_archive.lines where {rows}")
        while slices := connection.fetchmany(256):
            for entry_id, part in filter(itemgetter(1), slices):
                start = spans[entry_id][0] if entry_id in spans else position
                position += file.write(part)
                spans[entry_id] = start, position
    return spans


def _read(file: BinaryIO, span: tuple[int, int] | None) -> bytes | None:
    if span is None:
        return None
    file.seek(span[0])
    return file.read(span[1] - span[0])


@contextmanager
def _memory_limit(connection: DuckDBPyConnection, limit: str) -> Iterator[None]:
    connection.execute(f"set memory_limit = '{limit}'")
    try:
        yield
    finally:
        warehouse.limit_memory(connection)
