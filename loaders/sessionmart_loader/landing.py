"""Write one batch to the archive: all of it with the files' new states, or none of it."""

import glob
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from sessionmart_loader import formats
from sessionmart_loader.archive import NOW, fetch_value, stage, transaction, write_states
from sessionmart_loader.reading import Piece
from sessionmart_loader.repair import MAX_NESTING, Record, recover

_DEFAULT_OBJECT_SIZE = 16 * 2**20

# read_json gives one row per non-blank line, in order, and NULL for a line that it cannot parse.
_PARSE = """
create or replace temp table parsed as
select ordinality as position, json as payload, json ->> '$.type' as line_type
from read_json_objects(
    ?, format = 'newline_delimited', compression = 'uncompressed', hive_partitioning = false,
    ignore_errors = true, maximum_object_size = ?
) with ordinality
"""

# Only a line with that many opening brackets can be nested past the limit.
_SUSPECTS = f"""
select position from temp.parsed
where line_type is null or (
    strlen(payload) > {2 * MAX_NESTING}
    and len(string_split(payload, '{{')) + len(string_split(payload, '[')) > {MAX_NESTING}
)
"""

_INSERT = f"""
insert into sessionmart_archive.lines by name
with records as (
    select placed.entry_id, placed.piece, placed.line_no, parsed.line_type, parsed.payload
    from temp.parsed inner join temp.placed using (position)
    union all by name
    select * replace (cast(payload as json) as payload, unhex(original) as original),
        payload ->> '$.type' as line_type
    from temp.recovered
)
select
    records.* exclude (piece) replace (
        case pieces.file_format
            when '{formats.AGENT_META}' then 'agent-meta'
            when '{formats.SESSION_KEYS}' then 'session-key'
            else records.line_type
        end as line_type
    ),
    ? as batch_id,
    pieces.file_path,
    pieces.file_format
from records inner join temp.pieces using (piece)
order by line_type, entry_id
"""

_PLACE_COLUMNS = {"entry_id": "bigint", "piece": "integer", "line_no": "integer"}
_RECORD_COLUMNS = {"payload": "varchar", "original": "varchar", "reject_reason": "varchar"}


class Landed(NamedTuple):
    rows: int
    rejected: int


def land(
    connection: DuckDBPyConnection, pieces: list[Piece], spool: Path, previous: Future[Landed] | None
) -> Landed:
    """Parse at once, but write only after the previous batch has landed. Closes the connection."""
    with connection:
        suspects = _parse(connection, pieces, spool)
        if previous:
            previous.result()
        last_id = fetch_value(connection, "select last_entry_id from sessionmart_archive.info")
        landed = _stage_rows(connection, pieces, suspects, last_id)
        with transaction(connection):
            if landed.rows:
                _insert(connection, landed, last_id)
            latest_states = {piece.state.file_path: piece.state for piece in pieces}
            write_states(connection, list(latest_states.values()))
    return landed


def _insert(connection: DuckDBPyConnection, landed: Landed, last_id: int) -> None:
    batch_id = fetch_value(
        connection, "select coalesce(max(batch_id), 0) + 1 from sessionmart_archive.batches"
    )
    connection.execute(_INSERT, [batch_id])
    connection.execute(
        f"insert into sessionmart_archive.batches values (?, {NOW}, ?, ?, ?, ?)",
        [batch_id, last_id + 1, last_id + landed.rows, landed.rows, landed.rejected],
    )
    connection.execute("update sessionmart_archive.info set last_entry_id = ?", [last_id + landed.rows])


def _parse(connection: DuckDBPyConnection, pieces: list[Piece], spool: Path) -> set[int]:
    """Parse the batch's raw lines; return the positions of those that need a closer look."""
    lines = [line for piece in pieces for _, line in piece.lines if isinstance(line, bytes)]
    with spool.open("wb", buffering=2**22) as file:
        file.writelines(line if line.endswith(b"\n") else line + b"\n" for line in lines)
    object_size = max(_DEFAULT_OBJECT_SIZE, 1024 + max(map(len, lines), default=0))
    parsed = fetch_value(connection, _PARSE, [glob.escape(str(spool)), object_size])
    spool.unlink()
    if parsed != len(lines):
        raise RuntimeError(f"read_json returned {parsed} rows for {len(lines)} lines")
    return {position for (position,) in connection.execute(_SUSPECTS).fetchall()}


def _stage_rows(
    connection: DuckDBPyConnection, pieces: list[Piece], suspects: set[int], last_id: int
) -> Landed:
    """Give every record its entry_id, in file order, repairing the suspect lines on the way."""
    placed = []
    recovered = []
    position, entry_id, rejected = 0, last_id, 0
    for index, piece in enumerate(pieces):
        for line_no, line in piece.lines:
            if isinstance(line, Record):
                records = [line]
            else:
                position += 1
                if position not in suspects:
                    entry_id += 1
                    placed.append((entry_id, index, line_no, position))
                    continue
                records = recover(line)
            for payload, original, reason in records:
                entry_id += 1
                rejected += payload is None
                hex_original = original.hex() if original else None
                recovered.append((entry_id, index, line_no, payload, hex_original, reason))

    stage(connection, "placed", _PLACE_COLUMNS | {"position": "bigint"}, placed)
    stage(connection, "recovered", _PLACE_COLUMNS | _RECORD_COLUMNS, recovered)
    stage(
        connection,
        "pieces",
        {"piece": "integer", "file_path": "varchar", "file_format": "varchar"},
        [(index, *piece.state[:2]) for index, piece in enumerate(pieces)],
    )
    return Landed(entry_id - last_id, rejected)
