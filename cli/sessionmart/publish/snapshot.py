"""Reads the warehouse's ctx tables in the form that the stores keep them."""

import hashlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pyarrow

from sessionmart.masking import mask_json, mask_text_sql
from sessionmart.publish.changes import Changes, Stamp, compare
from sessionmart.publish.layout import COLUMNS, ENTRIES, SEARCH_COLUMNS
from sessionmart_warehouse import warehouse
from sessionmart_warehouse.errors import UserError


def storable_text(column: str, *, masked: bool = False) -> str:
    """Postgres refuses NUL, and SQLite's text functions stop at it."""
    text = f"replace({column}, chr(0), '\ufffd')"
    return mask_text_sql(text) if masked else text


_FREE_TEXT = {"content_text", "user_text", "target_path"}
_ROWS_PER_BATCH = 2048

# A table can lag behind int_sessions, after a killed or partial build. Its watermark then stands in for the
# session's last line, so that the version moves again when the table catches up.
_VERSIONS = f"""
    with built as (
        select string_agg(signature order by model) as signatures, list(watermark order by model) as marks
        from sessionmart_internal.build_state
        where list_contains($tables, model)
        having count(*) = len($tables)
    )
    select
        root_session_id,
        {storable_text("root_session_id")},
        md5($rules || built.signatures) || ':'
        || array_to_string(list_transform(built.marks, lambda mark: least(mark, last_entry_id)), '.')
    from sessionmart_internal.int_sessions
    cross join built
    where root_session_id in (select root_session_id from {ENTRIES})
"""


class Snapshot:
    """With `for_search`, only the columns of search are read, and versions alone tell what changed."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, *, masked: bool, for_search: bool) -> None:
        self._connection = connection
        self._for_search = for_search
        self._masked = masked
        self.columns: Mapping[str, Sequence[str]] = SEARCH_COLUMNS if for_search else COLUMNS
        self._selects = {table: self._select_list(table, masked) for table in self.columns}
        # Rows are sent again when the way they are prepared changes, as when masking is turned on.
        self._rules = hashlib.sha256(repr(self._selects).encode()).hexdigest()[:16]
        sessions = connection.execute(_VERSIONS, {"tables": [*self.columns], "rules": self._rules}).fetchall()
        self._warehouse_ids: dict[str, str] = {stored: own for own, stored, _ in sessions}
        self._versions: dict[str, str] = {stored: version for _, stored, version in sessions}

    def changes_since(self, held: Mapping[str, Stamp]) -> Changes:
        return compare(held, self._versions, self._digests)

    def rows(self, table: str, sessions: Collection[str]) -> Iterator[tuple[object, ...]]:
        """The rows of `sessions` in the order of `columns`. DuckDB's threads read ahead of the caller."""
        if sessions:
            query = f"select {self._selects[table]} {self._rows_of(table, sessions)}"
            for batch in self._connection.sql(query).to_arrow_reader(_ROWS_PER_BATCH):
                columns = batch.to_pydict()
                values = list(columns.values())
                if self._masked and table == ENTRIES:
                    values[-1] = mask_json(values[-1])
                yield from zip(*values, strict=True)

    def _digests(self, sessions: Collection[str]) -> dict[str, str]:
        if self._for_search or not sessions:
            return {}
        digests = dict.fromkeys(sessions, self._rules)
        for table, columns in self.columns.items():
            # Hashed twice: with one hash, the same change to the last column of two rows would cancel out.
            query = (
                f"select {storable_text(_root_column(table))}, bit_xor(hash(hash({', '.join(columns)}))) "
                f"{self._rows_of(table, sessions)} group by all"
            )
            for session, digest in self._connection.execute(query).fetchall():
                digests[session] += f".{digest:x}"
        return digests

    def _rows_of(self, table: str, sessions: Collection[str]) -> str:
        ids = [self._warehouse_ids[session] for session in sessions]
        self._connection.register("wanted_sessions", pyarrow.table({"id": ids}))
        return f"from {table} where {_root_column(table)} in (select id from wanted_sessions)"

    def _select_list(self, table: str, masked: bool) -> str:
        types = {row[0]: row[1] for row in self._connection.execute(f"describe {table}").fetchall()}
        return ", ".join(_storable(column, types[column], masked) for column in self.columns[table])


@contextmanager
def read_warehouse(db: Path, *, masked: bool, for_search: bool = False) -> Iterator[Snapshot]:
    """Builds have to wait while this is open, so leave it before any slow work on the store."""
    with warehouse.connect(db, read_only=True) as connection:
        try:
            snapshot = Snapshot(connection, masked=masked, for_search=for_search)
        except duckdb.CatalogException as error:
            raise UserError(f"{db} has no ctx tables yet: run `sessionmart build`") from error
        yield snapshot


def _root_column(table: str) -> str:
    # Only root sessions have turns.
    return "root_session_id" if "root_session_id" in COLUMNS[table] else "session_id"


def _storable(column: str, column_type: str, masked: bool) -> str:
    if column_type == "JSON":
        return rf"regexp_replace(json({column}), '(\\\\)|\\u0000', '\1', 'g')"
    if column_type == "TIMESTAMP":
        return f"case when year({column}) between 1 and 9999 then cast({column} as varchar) end"
    if column_type.startswith("DECIMAL"):
        return f"cast({column} as double)"
    if column_type == "HUGEINT":
        return f"try_cast({column} as bigint)"
    if column_type != "VARCHAR":
        return column
    if column in {"tool_name", "model", "provider"}:
        # These are indexed, and Postgres refuses an index row over about 2,700 bytes.
        return storable_text(f"left({column}, 300)")
    return storable_text(column, masked=masked and column in _FREE_TEXT)
