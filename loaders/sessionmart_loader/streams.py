"""Present every kind of candidate file as one or more streams of JSON lines."""

import gzip
import io
import json
import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sessionmart_loader import formats
from sessionmart_loader.discovery import Candidate
from sessionmart_loader.repair import MAX_LINE_BYTES, recover

_GZIP_MAGIC = b"\x1f\x8b"
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_SQLITE_MAGIC = b"SQLite format 3\0"
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
_AGENT_META_NAME = re.compile(r"agent-.*\.meta\.json$")
_SESSION_KEY_FIELDS = ("sessionId", "usageFamilySessionIds")


class NotATranscriptError(Exception):
    """The file is something else. The message is the reason listed for it."""


class Stream(NamedTuple):
    """Lines archived under one `file_path`. Without `file_format`, the lines themselves tell."""

    file_path: str
    signature: str
    open: Callable[[], io.BufferedIOBase]
    file_format: str | None = None
    may_grow: bool = False


def archive_path(path: str) -> str:
    """A file name need not be UTF-8, but the archive's text must."""
    return os.fsencode(path).decode(errors="backslashreplace")


def streams_of(candidate: Candidate) -> Iterator[Stream]:
    """Yield a file's streams. The last one is always under the file's own path."""
    path = Path(candidate.path)
    name = path.name
    if formats.is_backup(name):
        raise NotATranscriptError("backup copy of another transcript")
    with path.open("rb") as file:
        magic = file.read(len(_SQLITE_MAGIC))
    stream = partial(Stream, archive_path(candidate.path), candidate.signature)

    if magic.startswith(_GZIP_MAGIC):
        yield stream(partial(gzip.GzipFile, path))
    elif magic.startswith(_ZSTD_MAGIC):
        yield stream(partial(_open_zstd, path))
    elif magic.startswith(_UTF16_MARKS):
        raise NotATranscriptError("unreadable: the text is UTF-16; save it as UTF-8")
    elif magic == _SQLITE_MAGIC:
        from sessionmart_loader.openclaw_sqlite import read_database

        with read_database(path) as database:
            for session in database.sessions():
                file_path = f"{archive_path(candidate.path)}#{session.session_id}"
                yield Stream(file_path, session.signature, session.open, formats.OPENCLAW)
            keys = [(key, {"sessionId": session_id}) for key, session_id in database.session_keys()]
        yield stream(partial(io.BytesIO, _session_key_lines(keys)), formats.SESSION_KEYS)
    elif _AGENT_META_NAME.match(name):
        content = _to_line(_read_document(path))
        yield stream(partial(io.BytesIO, content), formats.AGENT_META)
    elif name == "sessions.json":
        content = _session_key_lines(list(_read_document(path).items()))
        yield stream(partial(io.BytesIO, content), formats.SESSION_KEYS)
    else:
        yield stream(lambda: io.BufferedReader(io.FileIO(path), 2**18), may_grow=True)


def _open_zstd(path: Path) -> io.BufferedIOBase:
    import pyarrow

    return io.BufferedReader(pyarrow.CompressedInputStream(path.open("rb"), "zstd"))


def _read_document(path: Path) -> dict[str, Any]:
    """Read a file that is one JSON object, on any number of lines."""
    with path.open("rb") as file:
        records = recover(file.read(MAX_LINE_BYTES + 1))
    if len(records) != 1 or records[0].payload is None:
        reason = records[0].reject_reason if records else None
        raise NotATranscriptError(f"unreadable: {reason or 'not one JSON object'}")
    try:
        document: dict[str, Any] = json.loads(records[0].payload)
    except ValueError as error:  # an integer of thousands of digits
        raise NotATranscriptError(f"unreadable: {error}") from error
    return document


def _session_key_lines(entries: list[tuple[str, Any]]) -> bytes:
    # The other fields change with every message, and would add a line each time.
    return b"".join(
        _to_line({"key": key, "entry": {name: entry[name] for name in _SESSION_KEY_FIELDS if name in entry}})
        for key, entry in entries
        if isinstance(entry, dict) and "sessionId" in entry
    )


def _to_line(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
