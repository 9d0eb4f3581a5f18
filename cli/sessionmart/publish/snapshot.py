"""Reads the warehouse's ctx tables in the form that the stores keep them."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import duckdb

from sessionmart.build.current import open_current, warn_if_stale
from sessionmart.masking import mask_json
from sessionmart.masking.rules import RULES
from sessionmart.publish import layout
from sessionmart.publish.layout import ENTRIES, PRIMARY_KEYS, TURNS, Columns, Kind
from sessionmart.queries.long_values import whole_texts
from sessionmart_warehouse.errors import UserError
from sessionmart_warehouse.warehouse import quote_name

type Row = tuple[Any, ...]

_BATCH_CHARS = 8_000_000
# These are indexed, and Postgres refuses an index row over about 2,700 bytes.
_INDEXED_NAMES = {"tool_name", "model", "provider"}
_INDEXED_CHARS = 300
_ESCAPED_NUL = re.compile(r"(\\\\)|\\u0000")

_TABLES_UNDER_THE_VIEWS = ("int_sessions", "int_entries", "int_turns", "int_tool_calls", "billing_events")
_BUILD_STATE = f"""
    select string_agg(signature order by model), min(watermark)
    from sessionmart_internal.build_state
    where model in {(*PRIMARY_KEYS, *_TABLES_UNDER_THE_VIEWS)}
"""
# For a row too large for a view to put together: the view's other columns, and the stored texts.
_WITH_MARKERS = {
    ENTRIES: f"""(
        select {ENTRIES}.* replace (
            stored.content_text as content_text, stored.content_blocks as content_blocks
        )
        from {ENTRIES} inner join sessionmart_internal.int_entries as stored using (session_id, seq)
    )""",
    TURNS: f"""(
        select {TURNS}.* replace (stored.user_text as user_text)
        from {TURNS} inner join sessionmart_internal.int_turns as stored using (session_id, turn_idx)
    )""",
}


class Snapshot:
    """Sessions go by their ids in the stores, which hold no NUL."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, *, masked: bool) -> None:
        self._connection = connection
        self._masked = masked
        connection.execute("set time zone 'UTC'")
        self.columns: dict[str, Columns] = {
            table: {name: layout.kind_of(kind) for name, kind, *_ in self._rows(f"describe {table}")}
            for table in PRIMARY_KEYS
        }
        [(self._signatures, self._watermark)] = self._rows(_BUILD_STATE)
        sessions = self._rows("select root_session_id from sessionmart_internal.int_sessions")
        self._own_ids: dict[str, str] = {_stored_id(session): session for (session,) in sessions}
        self.known_sessions = self._own_ids.keys()
        self.pruned_at: dict[str, datetime] = {
            _stored_id(session): time
            for session, time in self._rows(
                "select session_id, max(pruned_at) from sessionmart_archive.pruned_sessions group by 1"
            )
        }

    def keep_only(self, names: Mapping[str, Collection[str]]) -> None:
        """Leave out the columns that a store cannot take."""
        for table, columns in self.columns.items():
            self.columns[table] = {name: kind for name, kind in columns.items() if name in names[table]}

    def versions(self) -> dict[str, str]:
        signature = _fingerprint(self._rules(), self._signatures)
        # After a killed or partial build a table lags, and the version must move again when it catches up.
        ends = self._rows(
            "select session_id, last_entry_id, ended_at from ctx_sessions "
            "where session_id in (select root_session_id from sessionmart_internal.int_entries)"
        )
        return {
            _stored_id(session): f"{signature}:{min(last_entry_id, self._watermark)} {ended_at}"
            for session, last_entry_id, ended_at in ends
        }

    def digests(self, sessions: Collection[str]) -> dict[str, str]:
        """A hash of each session's rows."""
        digests = dict.fromkeys(sessions, self._rules())
        for table, columns in self.columns.items():
            # Only root sessions have turns.
            root = "session_id" if table == TURNS else "root_session_id"
            # Hashed twice: with one hash, the same change to the last column of two rows would cancel out.
            select = f"select {root}, bit_xor(hash(hash({layout.names(columns)})))"
            hashes: dict[str, int] = defaultdict(int)
            for source, parameters, _ in self._sources(table, sessions):
                for session, part in self._rows(f"{select} {source} group by 1", parameters):
                    hashes[_stored_id(session)] ^= part
            for session, digest in hashes.items():
                digests[session] += f".{digest:x}"
        return digests

    def archived_times(self, sessions: Collection[str]) -> dict[tuple[str, datetime | None], int]:
        self._want(sessions, watermark=self._watermark)
        rows = self._rows(layout.script("archived_times"))
        return {(_stored_id(session), time): messages for session, time, messages in rows}

    def batches(self, table: str, sessions: Collection[str]) -> Iterator[list[Row]]:
        """The rows of `sessions`, as many at a time as fit in memory."""
        columns = self.columns[table]
        values = ", ".join(kind.read.format(quote_name(name)) for name, kind in columns.items())
        for source, parameters, has_markers in self._sources(table, sessions):
            if rows := self._rows(f"select {values} {source}", parameters):
                cells = (
                    self._storable(name, kind, column, has_markers=has_markers)
                    for (name, kind), column in zip(columns.items(), zip(*rows, strict=True), strict=True)
                )
                yield list(zip(*cells, strict=True))

    def _sources(self, table: str, sessions: Collection[str]) -> Iterator[tuple[str, list[object], bool]]:
        """The `from` and `where` of each batch, their parameters, and whether its texts have markers."""
        if not sessions:
            return
        self._want(sessions, table_name=table, batch_chars=_BATCH_CHARS)
        seq = "user_seq" if table == TURNS else "seq"
        for ids, *ends, first_entry_id, last_entry_id, is_huge in self._rows(layout.script("batches")):
            rows = _WITH_MARKERS.get(table, table) if is_huge else table
            # Constants, unlike a join, reach the scan under a view before it puts long values together.
            source = (
                f"from {rows} where session_id in ({', '.join('?' * len(ids))}) "
                f"and (session_id <> ? or {seq} >= ?) and (session_id <> ? or {seq} <= ?)"
            )
            if table == ENTRIES:
                source += f" and entry_id between {first_entry_id} and {last_entry_id}"
            yield source, [*ids, *ends], rows != table

    def _rules(self) -> str:
        """Rows are sent again when the way they are prepared changes, as when masking is turned on."""
        return _fingerprint(self.columns, self._masked and RULES)

    def _storable(self, name: str, kind: Kind, values: Sequence[Any], *, has_markers: bool) -> Sequence[Any]:
        is_plain = kind == layout.TEXT and not (self._masked or has_markers or name in _INDEXED_NAMES)
        if is_plain or kind not in {layout.TEXT, layout.JSON} or name.endswith("session_id"):
            return values
        originals = list(set(values) - {None})
        texts = originals if kind == layout.JSON else list(map(_as_json, originals))
        if has_markers:
            splits = [self._rows("select sessionmart_archive.split_at_markers(?)", [t])[0][0] for t in texts]
            # The pieces are as the agent wrote them, and masking expects JSON spelt in one way.
            texts = [_as_json(json.loads(text)) for text in whole_texts(self._connection, splits)]
        texts = list(map(_without_nul, texts))
        if self._masked:
            texts = mask_json(texts)
        if kind == layout.TEXT:
            texts = [json.loads(text)[: _INDEXED_CHARS if name in _INDEXED_NAMES else None] for text in texts]
        return list(map(dict(zip(originals, texts, strict=True)).get, values))

    def _want(self, sessions: Collection[str], **variables: str | int) -> None:
        ids = [self._own_ids[session] for session in sessions]
        for name, value in {"sessions": ids, **variables}.items():
            self._connection.execute(f"set variable {name} = ?", [value])

    def _rows(self, query: str, parameters: Sequence[object] = ()) -> list[Row]:
        return self._connection.execute(query, parameters).fetchall()


@contextmanager
def read_warehouse(db: Path, *, masked: bool) -> Iterator[Snapshot]:
    """Leave this before any slow work on the store: a build has to copy a warehouse that is open."""
    with open_current(db, refresh=False) as connection:
        try:
            snapshot = Snapshot(connection, masked=masked)
        except duckdb.CatalogException as error:
            raise UserError(f"{db} lacks this version's ctx tables. Run `sessionmart build`.") from error
        warn_if_stale(connection)
        yield snapshot


def _fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _stored_id(session: str) -> str:
    return session.replace("\0", "\ufffd")


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _without_nul(json_text: str) -> str:
    if "\\u0000" not in json_text:
        return json_text
    return _ESCAPED_NUL.sub(lambda escape: escape[1] or "\ufffd", json_text)
