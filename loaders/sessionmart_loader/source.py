"""A file as an agent's module sees it, and the streams of JSON lines that the module makes of it."""

import io
import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple
lazy import gzip

lazy import pyarrow

lazy from sessionmart_loader.sqlite_store import Database, read_database

type Json = dict[str, Any]

MAX_LINE_BYTES = 64 * 2**20
MAX_DOCUMENT_BYTES = 256 * 2**20

_GZIP_MAGIC = b"\x1f\x8b"
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_SQLITE_MAGIC = b"SQLite format 3\0"
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")


class NotATranscriptError(Exception):
    """The file is something else. The message is the reason listed for it."""


class Stream(NamedTuple):
    """Lines archived under one `file_path`, read again whenever `signature` changes.

    Of a stream that was rewritten, only the lines that its path does not hold yet land. Without
    `file_format`, the lines themselves tell.
    """

    file_path: str
    signature: str
    open: Callable[[], io.BufferedIOBase]
    file_format: str | None = None
    may_grow: bool = False


class Source:
    """One file. It is only ever read, and no further than a module asks."""

    def __init__(self, path: str, signature: str, cleanup: ExitStack) -> None:
        self.path = Path(path)
        self.name = self.path.name
        self._file_path = archive_path(path)
        self._signature = signature
        self._cleanup = cleanup
        with self.path.open("rb") as file:
            self._magic = file.read(len(_SQLITE_MAGIC))
        if self._magic.startswith(_UTF16_MARKS):
            raise NotATranscriptError("unreadable: the text is UTF-16; save it as UTF-8")

    @property
    def is_compressed(self) -> bool:
        return self._magic.startswith((_GZIP_MAGIC, _ZSTD_MAGIC))

    def open(self) -> io.BufferedIOBase:
        """The content, decompressed."""
        if self._magic.startswith(_GZIP_MAGIC):
            return gzip.GzipFile(self.path)
        if self._magic.startswith(_ZSTD_MAGIC):
            return open_zstd(self.path.open("rb"))
        return io.BufferedReader(io.FileIO(self.path), 2**16)

    @cached_property
    def document(self) -> Json | None:
        """The content, if it is one JSON object. It is read whole, so check the name first."""
        with self.open() as file:
            content = bytearray()
            while block := file.read(2**20):
                content += block
                if len(content) > MAX_DOCUMENT_BYTES:
                    raise NotATranscriptError(f"unreadable: larger than {MAX_DOCUMENT_BYTES // 2**20} MiB")
        return parse_object(content)

    @cached_property
    def database(self) -> Database | None:
        """The content, if it is SQLite."""
        if self._magic != _SQLITE_MAGIC:
            return None
        return self._cleanup.enter_context(read_database(self))

    def as_written(self, file_format: str | None = None) -> Stream:
        """The file's own lines."""
        return Stream(self._file_path, self._signature, self.open, file_format, not self.is_compressed)

    def stream(
        self,
        file_format: str,
        records: Callable[[], Iterable[Json | bytes]],
        *,
        part: str | None = None,
        signature: str | None = None,
    ) -> Stream:
        """A line for each record. A `part` of the file is archived under `<path>#<part>`."""
        file_path = self._file_path if part is None else f"{self._file_path}#{_valid_text(part)}"
        return Stream(file_path, signature or self._signature, partial(_open_records, records), file_format)


def archive_path(path: str) -> str:
    """A file name need not be UTF-8, but the archive's text must."""
    return path if path.isascii() else os.fsencode(path).decode(errors="backslashreplace")


def parse_object(content: bytes | bytearray) -> Json | None:
    try:
        value = json.loads(content.decode("utf-8-sig", errors="replace"))
    except ValueError, RecursionError:
        return None
    return value if isinstance(value, dict) else None


def open_zstd(compressed: io.BufferedIOBase) -> io.BufferedIOBase:
    return io.BufferedReader(pyarrow.CompressedInputStream(compressed, "zstd"))


def _valid_text(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def to_line(record: Json | bytes) -> bytes:
    if isinstance(record, bytes):
        return record.replace(b"\n", b" ") + b"\n"
    # Half a surrogate pair is written as its escape, and repaired like any other.
    text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="backslashreplace") + b"\n"


def _open_records(records: Callable[[], Iterable[Json | bytes]]) -> io.BufferedIOBase:
    return io.BufferedReader(_LineFile(map(to_line, records())))


class _LineFile(io.RawIOBase):
    """Reads lines as they are made, so that a long stream is never held whole."""

    def __init__(self, lines: Iterator[bytes]) -> None:
        self._lines = lines
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._lines, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size
