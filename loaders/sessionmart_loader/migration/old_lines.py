"""Read the `lines` table of format 1, where wide values lie side by side, within bounded memory.

A scan decompresses 2,048 rows at once, whatever it returns. If they do not fit, an index fetches them
one by one, which takes little memory but decompresses the rows before each one again.
"""

from collections.abc import Iterator
from operator import itemgetter
from pathlib import Path
from typing import Any, BinaryIO

import duckdb
from duckdb import DuckDBPyConnection

from sessionmart_loader.repair import Record
from sessionmart_warehouse import warehouse

_PLACE = "entry_id, batch_id, file_path, file_format, line_no, line_type"

# DuckDB asks for a power of two, so these admit scans of 256 MiB and of 1 GiB, with their blocks.
ROOM_FOR_TWO_COPIES = "500MB"
ROOM_FOR_ONE_COPY = "2GB"

# A result is a copy of the scanned text. Slices point into it, and are copied a few at a time.
_SLICES = "encode(unnest(regexp_extract_all(payload, '(?s).{1,1000}')))"

_Spans = dict[int, tuple[int, int]]


def old_lines(connection: DuckDBPyConnection, spool: Path) -> Iterator[tuple[list[Any], Record]]:
    """Each row's place and record, in stored order. No query is open when a row is yielded."""
    row_groups = connection.execute(
        """select sum(count) from pragma_storage_info('sessionmart_archive.lines')
        where column_path = '[0]' group by row_group_id order by row_group_id"""
    ).fetchall()
    first = 0
    for (count,) in row_groups:
        yield from _row_group(connection, first, count, spool)
        first += count


def _row_group(
    connection: DuckDBPyConnection, first: int, count: int, spool: Path
) -> Iterator[tuple[list[Any], Record]]:
    rows = f"rowid >= {first} and rowid < {first + count}"
    places = connection.execute(
        f"select {_PLACE}, reject_reason from sessionmart_archive.lines where {rows}"
    ).fetchall()
    payload, filters = "encode(payload)", [rows]
    if not scan_fits(connection, first, ROOM_FOR_TWO_COPIES):
        if scan_fits(connection, first, ROOM_FOR_ONE_COPY):
            payload = _SLICES
        else:
            connection.execute("create index if not exists old_ids on sessionmart_archive.lines (entry_id)")
            filters = [f"entry_id = {entry_id}" for entry_id, *_ in places]
    with spool.open("w+b") as file:
        columns = [_spool(connection, column, filters, file) for column in (payload, "original")]
        for *place, reject_reason in places:
            text, original = (_read(file, spans.get(place[0])) for spans in columns)
            yield place, Record(text.decode() if text else None, original, reject_reason)


def scan_fits(connection: DuckDBPyConnection, rowid: int, limit: str) -> bool:
    """Try the scan of a row's group. DuckDB keeps to its limit under a list of ids, but not under a range."""
    connection.execute(f"set memory_limit = '{limit}'")
    try:
        connection.execute(
            f"""select sum(octet_length(encode(payload))), sum(octet_length(original))
            from sessionmart_archive.lines where rowid in ({rowid}, -7)"""
        ).fetchall()
    except duckdb.OutOfMemoryException:
        return False
    finally:
        warehouse.limit_memory(connection)
    return True


def _spool(connection: DuckDBPyConnection, column: str, filters: list[str], file: BinaryIO) -> _Spans:
    """Write each row's value to the file, and return where it starts and ends."""
    spans: _Spans = {}
    position = file.tell()
    for rows in filters:
        connection.execute(f"select entry_id, {column} from sessionmart_archive.lines where {rows}")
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
