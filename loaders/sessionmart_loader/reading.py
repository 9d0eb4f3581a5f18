"""Read the part of each file that the archive has not seen, in pieces of bounded size."""

import io
import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from sessionmart_loader import recognition
from sessionmart_loader.agent import Format
from sessionmart_loader.agents import FORMATS
from sessionmart_loader.archive import FileState
from sessionmart_loader.discovery import Candidate, loader_version
from sessionmart_loader.repair import Record, recover, refuse_long_line
from sessionmart_loader.source import MAX_LINE_BYTES, Json, NotATranscriptError, Source, Stream, archive_path

# A file that has grown past this size is checked only at the end of the part already read.
LARGE_FILE_BYTES = 4 * 2**20
_TAIL_BYTES = 2**18
_NEWLINE = ord("\n")

# The last ones are what a module meets in a file that is not shaped as its agent writes it.
_READ_ERRORS = (
    OSError,
    EOFError,
    zlib.error,
    sqlite3.Error,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
)

# A line number, with the line as read or with one record recovered from it.
type Line = tuple[int, bytes | Record]


class Piece(NamedTuple):
    """Consecutive lines of one file, and the state that the file is in once they have landed.

    With `is_reread`, reading began at the top of a file whose lines the archive may already hold.
    """

    state: FileState
    lines: list[Line]
    is_reread: bool = False

    @property
    def format(self) -> Format:
        """Only a piece with lines is sure to have one."""
        return FORMATS[self.state.file_format or ""]


@dataclass
class Room:
    """What the batch being filled can still take. A piece ends where it runs out."""

    lines: int = 0
    size: int = 0

    def is_used_up(self) -> bool:
        return self.lines <= 0 or self.size <= 0


def has_changed(candidate: Candidate, states: Mapping[str, FileState]) -> bool:
    state = states.get(archive_path(candidate.path))
    return state is None or state.signature != _signature(candidate, is_skipped=bool(state.skip_reason))


def read_new(candidate: Candidate, states: Mapping[str, FileState], room: Room) -> Iterator[Piece]:
    """Yield what is new in a file, ending with a piece under its own path. That one names any trouble."""
    path = archive_path(candidate.path)
    reached = states.get(path, FileState(path))._replace(mtime=candidate.mtime)
    as_skipped = _signature(candidate, is_skipped=True)
    try:
        if candidate.problem:
            raise NotATranscriptError(candidate.problem)
        with ExitStack() as cleanup:
            for stream in recognition.streams_of(Source(candidate.path, candidate.signature, cleanup)):
                known = states.get(stream.file_path)
                if known and known.signature == stream.signature and not known.skip_reason:
                    continue
                for piece in _read_stream(stream, known, candidate.mtime, room):
                    if stream.file_path == path:
                        reached = piece.state
                    yield piece
        if reached.signature != candidate.signature or reached.skip_reason:
            yield Piece(reached._replace(skip_reason=None, signature=candidate.signature), [])
    except NotATranscriptError as error:
        yield Piece(reached._replace(skip_reason=str(error), signature=as_skipped), [])
    except FileNotFoundError:
        return  # the client deleted it since the scan
    except _READ_ERRORS as error:
        # A lock or a permission can go without the file changing. Without a checksum, the next read compares.
        may_pass = isinstance(error, sqlite3.OperationalError) or getattr(error, "errno", None)
        reason = f"unreadable: {getattr(error, 'strerror', None) or error}"
        signature = None if may_pass else as_skipped
        yield Piece(reached._replace(skip_reason=reason, signature=signature, checksum=None), [])


def _signature(candidate: Candidate, *, is_skipped: bool) -> str:
    return f"{candidate.signature} {loader_version()}" if is_skipped else candidate.signature


def _read_stream(stream: Stream, known: FileState | None, mtime: float | None, room: Room) -> Iterator[Piece]:
    if known and known.bytes_read and known.checksum is not None:
        with stream.open() as file:
            if _skip_known_part(file, stream, known):
                start = known._replace(skip_reason=None, signature=None, tail_checksum=None, mtime=mtime)
                yield from _read_pieces(file, stream, start, room, is_reread=False)
                return

    file_format = stream.file_format or _tell_format(stream)
    if file_format is None:
        waiting = known or FileState(stream.file_path)
        yield Piece(waiting._replace(skip_reason=None, signature=stream.signature, mtime=mtime), [])
        return
    is_reread = known is not None and known.file_format is not None
    with stream.open() as file:
        start = FileState(stream.file_path, file_format, mtime=mtime)
        yield from _read_pieces(file, stream, start, room, is_reread=is_reread)


def _skip_known_part(file: io.BufferedIOBase, stream: Stream, known: FileState) -> bool:
    """Move past the bytes that were read before, and return whether they are unchanged."""
    if stream.may_grow and known.tail_checksum is not None and file.seek(0, os.SEEK_END) > known.bytes_read:
        return _tail_checksum(file, known.bytes_read) == known.tail_checksum
    if stream.may_grow:
        file.seek(0)
    return _checksum(file, known.bytes_read) == known.checksum


def _tail_checksum(file: io.BufferedIOBase, end: int) -> int | None:
    file.seek(end - _TAIL_BYTES)
    return _checksum(file, _TAIL_BYTES)


def _checksum(file: io.BufferedIOBase, length: int) -> int | None:
    checksum = 0
    while length and (block := file.read(min(length, 2**20))):
        checksum = zlib.crc32(block, checksum)
        length -= len(block)
    return None if length else checksum


def _tell_format(stream: Stream) -> str | None:
    """Return None while the file has no complete line to go by."""
    has_lines = False

    def records(file: io.BufferedIOBase) -> Iterator[Json]:
        nonlocal has_lines
        for line in islice(
            iter(lambda: file.readline(MAX_LINE_BYTES), b""), recognition.LINES_TO_TELL_FORMAT
        ):
            for record in recover(line):
                has_lines |= record.payload is not None or _is_complete(line, stream)
                if record.payload:
                    yield json.loads(record.payload, parse_int=float)

    with stream.open() as file:
        file_format = recognition.format_of_lines(PurePath(stream.file_path).name, records(file))
    if file_format is None and has_lines:
        raise NotATranscriptError("no line is a record of a known agent")
    return file_format


def _is_complete(line: bytes, stream: Stream) -> bool:
    """A last line without its newline is still being written, unless it parses."""
    if line.endswith(b"\n") or not stream.may_grow:
        return True
    records = recover(line)
    return bool(records) and all(record.payload for record in records)


def _read_pieces(
    file: io.BufferedIOBase, stream: Stream, start: FileState, room: Room, *, is_reread: bool
) -> Iterator[Piece]:
    offset, newlines, checksum = start.bytes_read, start.lines_read, start.checksum or 0
    lines: list[Line] = []

    def state() -> FileState:
        return start._replace(bytes_read=offset, lines_read=newlines, checksum=checksum)

    try:
        for line in iter(partial(file.readline, MAX_LINE_BYTES + len(b"\r\n")), b""):
            size = len(line)
            if size > MAX_LINE_BYTES and len(line.rstrip(b"\r\n")) > MAX_LINE_BYTES:
                lines.append((newlines + 1, refuse_long_line(line)))
                while line[-1] != _NEWLINE and (rest := file.readline(2**20)):
                    offset, checksum, line, size = offset + size, zlib.crc32(line, checksum), rest, len(rest)
            elif line[-1] != _NEWLINE and not _is_complete(line, stream):
                break
            elif content := line.strip():
                lines.append((newlines + 1, content))
                room.lines -= 1
                room.size -= size
            offset += size
            newlines += line[-1] == _NEWLINE
            checksum = zlib.crc32(line, checksum)
            if room.is_used_up():
                yield Piece(state(), lines, is_reread)
                lines = []
    except _READ_ERRORS:
        yield Piece(state(), lines, is_reread)
        raise
    tail_checksum = _tail_checksum(file, offset) if stream.may_grow and offset > LARGE_FILE_BYTES else None
    yield Piece(state()._replace(signature=stream.signature, tail_checksum=tail_checksum), lines, is_reread)
