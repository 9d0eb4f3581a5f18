"""Read named tables of a client's SQLite store, leaving it and its folder as they are."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from sessionmart_loader.source import Json, Source, Stream, parse_object

LOCK_WAIT_SECONDS = 2.0

_WAL_FLAG_OFFSET = 18


class Database:
    """Stores also hold logins, so a module names each table that it reads."""

    def __init__(self, source: Source, connection: sqlite3.Connection) -> None:
        self._source = source
        self._connection = connection

    def columns(self, table: str) -> set[str]:
        """Empty if there is no such table."""
        return {name for (name,) in self.query("select name from pragma_table_info(?)", table)}

    def query(self, sql: str, *parameters: object) -> Iterator[Any]:
        return self._connection.execute(sql, parameters)

    def table(
        self,
        table: str,
        file_format: str,
        *,
        session_column: str | None = None,
        version_column: str | None = None,
        order_by: str = "rowid",
        json_columns: Sequence[str] = (),
        to_record: Callable[[Json], Json] | None = None,
    ) -> Iterator[Stream]:
        """A table's rows as lines, by default `{"table": ..., "row": {column: value}}`.

        With `session_column` each session is a stream of its own, `<path>#<table>/<session>`. Only
        those whose count of rows or sum of `version_column` has changed are read again; without a
        `version_column`, all are. A row that changed lands as a later line. A missing table gives nothing.
        """
        columns = self.columns(table)
        if not columns:
            return
        session = session_column if session_column in columns else "null"
        is_versioned = version_column in columns

        def records(session_id: object) -> Iterator[Json]:
            rows = self._connection.execute(
                f'select * from "{table}" where {session} is ? order by {order_by}', [session_id]
            )
            names = [name for name, *_ in rows.description]
            for values in rows:
                row = {
                    name: _to_json(value, name in json_columns)
                    for name, value in zip(names, values, strict=True)
                }
                yield to_record(row) if to_record else {"table": table, "row": row}

        version = f"total({version_column})" if is_versioned else "null"
        sessions = list(self.query(f'select {session}, count(*), {version} from "{table}" group by 1'))
        for session_id, count, versions in sessions:
            yield self._source.stream(
                file_format,
                partial(records, session_id),
                part=table if session_id is None else f"{table}/{session_id}",
                signature=f"{count}:{versions!r}" if is_versioned else None,
            )


def _to_json(value: object, holds_json: bool) -> object:
    if holds_json and isinstance(value, str | bytes):
        parsed = parse_object(value.encode() if isinstance(value, str) else value)
        if parsed is not None:
            return parsed
    return value.hex() if isinstance(value, bytes) else value


@contextmanager
def read_database(source: Source) -> Iterator[Database]:
    with ExitStack() as cleanup:
        uri = _read_only_uri(source.path, cleanup)
        connection = cleanup.enter_context(closing(sqlite3.connect(uri, timeout=LOCK_WAIT_SECONDS, uri=True)))
        connection.text_factory = partial(bytes.decode, errors="replace")
        yield Database(source, connection)


def _read_only_uri(path: Path, cleanup: ExitStack) -> str:
    """Even a read-only open creates the log and its index, if a store in WAL mode lacks them."""
    with path.open("rb") as file:
        uses_wal = file.read(_WAL_FLAG_OFFSET + 1).endswith(b"\x02")
    log = Path(f"{path}-wal")
    if not log.exists():
        return f"{path.as_uri()}?{'immutable=1' if uses_wal else 'mode=ro'}"
    if Path(f"{path}-shm").exists():
        return f"{path.as_uri()}?mode=ro&readonly_shm=1"
    # No client has it open, but rows can be in the log alone.
    copy = Path(cleanup.enter_context(tempfile.TemporaryDirectory()), "store")
    shutil.copyfile(path, copy)
    shutil.copyfile(log, f"{copy}-wal")
    return f"{copy.as_uri()}?mode=ro"
