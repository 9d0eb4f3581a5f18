"""Write one batch to the archive: all of it with the files' new states, or none of it."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from sessionmart_loader.archive import NOW, stage, transaction, write_states
from sessionmart_loader.cuts import needs_cuts
from sessionmart_loader.digests import line_digest
from sessionmart_loader.long_values import LongValues
from sessionmart_loader.reading import Piece
from sessionmart_loader.repair import MAX_NESTING, Record, recover
from sessionmart_loader.spool import SPOOL, write_spool
from sessionmart_loader.stored import STORED_COLUMNS, line_type_sql, stored_record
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

_OPENING, _CLOSING = b"{}"
_PLACE_COLUMNS = {"entry_id": "bigint", "piece": "integer", "line_no": "integer"}


class Landed(NamedTuple):
    rows: int
    rejected: int


class Batch:
    """Made in Python while DuckDB lands the batch before it."""

    def __init__(self, pieces: list[Piece], spool: Path) -> None:
        self._states = list({piece.state.file_path: piece.state for piece in pieces}.values())
        self._pieces = [piece for piece in pieces if piece.lines]
        self._spool = spool
        self._long_values = LongValues()
        # Each line's position in the spool, or 0 if it is damaged, and the digests of the wide ones.
        self._positions: list[int] = []
        self._digests: dict[int, str] = {}
        self._spool_parameters = write_spool(spool, self._stored_lines())

    def land(self, connection: DuckDBPyConnection) -> Landed:
        with transaction(connection):
            landed = self._insert(connection) if self._pieces else Landed(0, 0)
            write_states(connection, self._states)
        self._spool.unlink()
        return landed

    def _stored_lines(self) -> Iterator[bytes]:
        position = 0
        for piece in self._pieces:
            for _, line in piece.lines:
                # read_json passes over lines that it takes for blank, so it gets only those that look whole.
                if isinstance(line, Record) or line[0] != _OPENING or line[-1] != _CLOSING:
                    self._positions.append(0)
                    continue
                payload = line
                if needs_cuts(line):
                    try:
                        payload = self._long_values.shorten(line, piece.format.kept_paths)
                    except ValueError, RecursionError:
                        self._positions.append(0)
                        continue
                position += 1
                self._positions.append(position)
                if payload is not line:
                    self._digests[position] = line_digest(piece.format, piece.state.file_path, line)
                yield payload

    def _insert(self, connection: DuckDBPyConnection) -> Landed:
        [(last_id, batch_id)] = connection.execute(
            """select last_entry_id, (select coalesce(max(batch_id), 0) + 1 from sessionmart_archive.batches)
            from sessionmart_archive.info"""
        ).fetchall()
        landed = self._stage_rows(connection, self._parse(connection), last_id)
        if landed.rows:
            self._long_values.insert(connection, self._spool)
            new_last_id = last_id + landed.rows
            line_type = line_type_sql({piece.format.name for piece in self._pieces})
            connection.execute(
                f"""{_INSERT.format(batch_id=batch_id, line_type=line_type)};
                insert into sessionmart_archive.batches
                values ({batch_id}, {NOW}, {last_id + 1}, {new_last_id}, {landed.rows}, {landed.rejected});
                update sessionmart_archive.info set last_entry_id = {new_last_id}"""
            )
        return landed

    def _parse(self, connection: DuckDBPyConnection) -> set[int]:
        """Return the positions of the lines that need a closer look."""
        if fetch_value(connection, _PARSE, self._spool_parameters) != max(self._positions):
            return set(self._positions)
        return {0, *(position for (position,) in connection.execute(_SUSPECTS).fetchall())}

    def _stage_rows(self, connection: DuckDBPyConnection, suspects: set[int], last_id: int) -> Landed:
        """Give every record its entry_id, in file order, repairing the suspect lines on the way."""
        placed = []
        recovered = []
        entry_id, rejected = last_id, 0
        positions = iter(self._positions)
        for index, piece in enumerate(self._pieces):
            for (line_no, line), position in zip(piece.lines, positions, strict=False):
                if position not in suspects:
                    entry_id += 1
                    placed.append((entry_id, index, line_no, position, self._digests.get(position)))
                    continue
                for record in [line] if isinstance(line, Record) else recover(line):
                    entry_id += 1
                    rejected += record.payload is None
                    stored = stored_record(record, piece.state.file_path, piece.format, self._long_values)
                    recovered.append((entry_id, index, line_no, *stored))

        stage(connection, "placed", _PLACE_COLUMNS | {"position": "bigint", "digest": "uuid"}, placed)
        stage(connection, "recovered", _PLACE_COLUMNS | STORED_COLUMNS, recovered)
        stage(
            connection,
            "pieces",
            {"piece": "integer", "file_path": "varchar", "file_format": "varchar"},
            [(index, *piece.state[:2]) for index, piece in enumerate(self._pieces)],
        )
        return Landed(entry_id - last_id, rejected)
