"""Write one batch to the archive: all of it with the files' new states, or none of it."""

from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from sessionmart_loader.agents import FORMATS
from sessionmart_loader.archive import NOW, stage, transaction, write_states
from sessionmart_loader.long_values import LongValues
from sessionmart_loader.reading import Piece
from sessionmart_loader.repair import MAX_NESTING, Record, recover
from sessionmart_loader.spool import SPOOL, spooled
from sessionmart_loader.stored import STORED_COLUMNS, line_type_sql, stored_line, stored_record
from sessionmart_warehouse.warehouse import fetch_value

# read_json gives one row per line, in order, and NULL for a line that it cannot parse.
_PARSE = f"""
create or replace temp table parsed as
select ordinality as position, json as payload
from read_json_objects({SPOOL}, ignore_errors = true) with ordinality
"""

# Only a line with that many opening brackets can be nested past the limit.
_SUSPECTS = f"""
select position from temp.parsed
where payload is null or (
    strlen(payload) > {2 * MAX_NESTING}
    and len(string_split(payload, '{{')) + len(string_split(payload, '[')) > {MAX_NESTING}
)
"""

_INSERT = """
insert into sessionmart_archive.records by name
with records as (
    select placed.* exclude (position), parsed.payload
    from temp.parsed inner join temp.placed using (position)
    union all by name
    select * replace (cast(payload as json) as payload, unhex(original) as original) from temp.recovered
)
select
    records.* exclude (piece),
    {batch_id} as batch_id,
    pieces.file_path,
    pieces.file_format,
    {line_type} as line_type,
    records.digest is not null as has_long_values
from records inner join temp.pieces using (piece)
order by line_type, entry_id
"""

_PLACE_COLUMNS = {"entry_id": "bigint", "piece": "integer", "line_no": "integer"}


class Landed(NamedTuple):
    rows: int
    rejected: int


class _Parsed(NamedTuple):
    """Where a line is in `temp.parsed`, and its digest if it was shortened."""

    position: int
    digest: str | None


def land(
    connection: DuckDBPyConnection, pieces: list[Piece], spool: Path, previous: Future[Landed] | None
) -> Landed:
    """Parse at once, but write only after the previous batch has landed. Closes the connection."""
    with connection:
        batch = _Batch(connection, pieces, spool)
        if previous:
            previous.result()
        with transaction(connection):
            landed = batch.insert()
            latest_states = {piece.state.file_path: piece.state for piece in pieces}
            write_states(connection, list(latest_states.values()))
    return landed


class _Batch:
    def __init__(self, connection: DuckDBPyConnection, pieces: list[Piece], spool: Path) -> None:
        self._connection = connection
        self._pieces = [piece for piece in pieces if piece.lines]
        self._spool = spool
        self._long_values = LongValues()
        self._parsed = self._parse() if self._pieces else []

    def insert(self) -> Landed:
        if not self._pieces:
            return Landed(0, 0)
        [(last_id, batch_id)] = self._connection.execute(
            """select last_entry_id, (select coalesce(max(batch_id), 0) + 1 from sessionmart_archive.batches)
            from sessionmart_archive.info"""
        ).fetchall()
        landed = self._stage_rows(last_id)
        if landed.rows:
            self._long_values.insert(self._connection, self._spool)
            new_last_id = last_id + landed.rows
            line_type = line_type_sql({piece.state.file_format for piece in self._pieces})
            self._connection.execute(
                f"""{_INSERT.format(batch_id=batch_id, line_type=line_type)};
                insert into sessionmart_archive.batches
                values ({batch_id}, {NOW}, {last_id + 1}, {new_last_id}, {landed.rows}, {landed.rejected});
                update sessionmart_archive.info set last_entry_id = {new_last_id}"""
            )
        return landed

    def _parse(self) -> list[_Parsed | None]:
        """Parse the lines that look whole. One that is None in the result needs a closer look."""
        spooled_lines: list[bytes] = []
        parsed: list[_Parsed | None] = []
        for piece in self._pieces:
            path, file_format = piece.state.file_path, FORMATS[piece.state.file_format or ""]
            for _, line in piece.lines:
                if isinstance(line, bytes) and (
                    stored := stored_line(line, path, file_format, self._long_values)
                ):
                    spooled_lines.append(stored[0])
                    parsed.append(_Parsed(len(spooled_lines), stored[1]))
                else:
                    parsed.append(None)
        with spooled(self._spool, spooled_lines) as parameters:
            if fetch_value(self._connection, _PARSE, parameters) != len(spooled_lines):
                return [None] * len(parsed)
        suspects = {position for (position,) in self._connection.execute(_SUSPECTS).fetchall()}
        return [None if line and line.position in suspects else line for line in parsed]

    def _stage_rows(self, last_id: int) -> Landed:
        """Give every record its entry_id, in file order, repairing the suspect lines on the way."""
        placed = []
        recovered = []
        entry_id, rejected = last_id, 0
        verdicts = iter(self._parsed)
        for index, piece in enumerate(self._pieces):
            path, file_format = piece.state.file_path, FORMATS[piece.state.file_format or ""]
            for line_no, line in piece.lines:
                if parsed := next(verdicts):
                    entry_id += 1
                    placed.append((entry_id, index, line_no, *parsed))
                    continue
                for record in [line] if isinstance(line, Record) else recover(line):
                    entry_id += 1
                    rejected += record.payload is None
                    stored = stored_record(record, path, file_format, self._long_values)
                    recovered.append((entry_id, index, line_no, *stored))

        stage(self._connection, "placed", _PLACE_COLUMNS | {"position": "bigint", "digest": "uuid"}, placed)
        stage(self._connection, "recovered", _PLACE_COLUMNS | STORED_COLUMNS, recovered)
        stage(
            self._connection,
            "pieces",
            {"piece": "integer", "file_path": "varchar", "file_format": "varchar"},
            [(index, *piece.state[:2]) for index, piece in enumerate(self._pieces)],
        )
        return Landed(entry_id - last_id, rejected)
