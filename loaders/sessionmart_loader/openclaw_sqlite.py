"""Read the SQLite store of newer OpenClaw releases, leaving it as it is."""

import io
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import pyarrow

from sessionmart_loader.streams import NotATranscriptError

_WAL_FLAG_OFFSET = 18


class Session(NamedTuple):
    """A session's events, each as plain or as compressed bytes."""

    session_id: str
    events: list[tuple[bytes | None, bytes | None]]

    @property
    def signature(self) -> str:
        checksum = 0
        for plain, compressed in self.events:
            checksum = zlib.crc32(plain or compressed or b"", checksum)
        return f"{len(self.events)}:{checksum}"

    def open(self) -> io.BytesIO:
        lines = (plain or _decompress(compressed or b"") for plain, compressed in self.events)
        return io.BytesIO(b"".join(line.replace(b"\n", b" ") + b"\n" for line in lines))


class Database(NamedTuple):
    connection: sqlite3.Connection

    def sessions(self) -> Iterator[Session]:
        columns = self._columns("transcript_events")
        if not {"session_id", "seq", "event_json"} <= columns:
            raise NotATranscriptError("SQLite database without OpenClaw transcripts")
        compressed = "event_zstd" if "event_zstd" in columns else "null"
        rows = self.connection.execute(
            f"""select session_id, cast(event_json as blob), cast({compressed} as blob)
            from transcript_events order by session_id, seq"""
        )
        for session_id, events in groupby(rows, itemgetter(0)):
            yield Session(session_id, [event[1:] for event in events])

    def session_keys(self) -> list[tuple[str, str]]:
        if not {"session_key", "session_id"} <= self._columns("session_windows"):
            return []
        return self.connection.execute(
            """select distinct cast(session_key as text), cast(session_id as text) from session_windows
            where session_key is not null order by 1, 2"""
        ).fetchall()

    def _columns(self, table: str) -> set[str]:
        rows = self.connection.execute("select name from pragma_table_info(?)", [table])
        return {name for (name,) in rows}


@contextmanager
def read_database(path: Path) -> Iterator[Database]:
    with path.open("rb") as file:
        uses_wal = file.read(_WAL_FLAG_OFFSET + 1).endswith(b"\x02")
    # Without its log a WAL database is closed, and even a read-only open would leave files behind.
    is_closed = uses_wal and not Path(f"{path}-wal").exists()
    uri = f"{path.as_uri()}?{'immutable=1' if is_closed else 'mode=ro'}"
    try:
        with closing(sqlite3.connect(uri, uri=True)) as connection:
            yield Database(connection)
    except sqlite3.Error as error:
        raise OSError(str(error)) from error


def _decompress(event: bytes) -> bytes:
    """An event that cannot be decompressed is passed on as it is, to be kept as rejected."""
    try:
        return bytes(pyarrow.input_stream(pyarrow.py_buffer(event), compression="zstd").read())
    except OSError:
        return event
