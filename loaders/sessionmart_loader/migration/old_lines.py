"""Read the `lines` table of format 1, where wide values lie side by side, within bounded memory.

A scan decompresses 2,048 rows at once, whatever it returns. If they do not fit, an index fetches them
one by one, which takes little memory but decompresses the rows before each one again.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path
from typing import Any, BinaryIO

import duckdb
from duckdb import DuckDBPyConnection

from sessionmart_loader.repair import Record
from sessionmart_warehouse import warehouse

# DuckDB asks for a power of two, so this admits a scan of up to 1 GiB.
SCAN_MEMORY_LIMIT = "1200MB"

_ROWS_SCANNED_AT_ONCE = 2048
_PLACE = "entry_id, batch_id, file_path, file_format, line_no, line_type"

# A result is a copy. These slices point into the scanned text, and are copied only a few at a time.
_PAYLOAD_SLICES = """encode(unnest(
    case when strlen(payload) < 16000 then [cast(payload as varchar)]
    else regexp_extract_all(payload, '(?s).{1,1000}') end
))"""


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
        payloads = _spool_column(connection, _PAYLOAD_SLICES, rows, entry_ids, file)
        originals = _spool_column(connection, "original", rows, entry_ids, file)
        for *place, reject_reason in places:
            payload, original = (_read(file, spans.get(place[0])) for spans in (payloads, originals))
            yield place, Record(payload.decode() if payload else None, original, reject_reason)


def _spool_column(
    connection: DuckDBPyConnection, content: str, rows: str, entry_ids: list[int], file: BinaryIO
) -> dict[int, tuple[int, int]]:
    """Write each value to the file, and return where it starts and ends."""
    try:
        with _memory_limit(connection, SCAN_MEMORY_LIMIT):
            return _spool_slices(connection, content, [rows], file)
    except duckdb.OutOfMemoryException:
        connection.execute("create index if not exists old_entries on sessionmart_archive.lines (entry_id)")
        return _spool_slices(connection, content, [f"entry_id = {entry_id}" for entry_id in entry_ids], file)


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
