"""Read the part of each file that the archive has not seen, in pieces of bounded size."""

import io
import json
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sessionmart_loader import formats
from sessionmart_loader.archive import FileState
from sessionmart_loader.discovery import Candidate
from sessionmart_loader.repair import MAX_LINE_BYTES, Record, recover, refuse_long_line
from sessionmart_loader.streams import NotATranscriptError, Stream, archive_path, streams_of

_LINES_TO_TELL_FORMAT = 1000
_READ_ERRORS = (OSError, EOFError, zlib.error)

# A line number, with the line as read or with one record recovered from it.
Line = tuple[int, bytes | Record]


class Piece(NamedTuple):
    """Consecutive lines of one file, and the state that the file is in once they have landed.

    With `is_reread`, reading began at the top of a file whose lines the archive may already hold.
    """

    state: FileState
    lines: list[Line]
    is_reread: bool = False


@dataclass
class Room:
    """What the batch being filled can still take. A piece ends where it runs out."""

    lines: int = 0
    size: int = 0

    def is_used_up(self) -> bool:
        return self.lines <= 0 or self.size <= 0


def read_new(candidate: Candidate, states: Mapping[str, FileState], room: Room) -> Iterator[Piece]:
    """Yield what is new in a file. Trouble ends the file with a piece that names it."""
    path = archive_path(candidate.path)
    reached = states.get(path, FileState(path))._replace(mtime=candidate.mtime)
    if candidate.problem:
        yield Piece(reached._replace(skip_reason=candidate.problem, signature=candidate.signature), [])
        return
    try:
        for stream in streams_of(candidate):
            known = states.get(stream.file_path)
            if known and known.signature == stream.signature:
                continue
            for piece in _read_stream(stream, known, candidate.mtime, room):
                if stream.file_path == path:
                    reached = piece.state
                yield piece
    except NotATranscriptError as error:
        yield Piece(reached._replace(skip_reason=str(error), signature=candidate.signature), [])
    except FileNotFoundError:
        return  # the client deleted it since the scan
    except _READ_ERRORS as error:
        # No signature, so that the next build tries again; no checksum, so that it compares.
        reason = f"unreadable: {getattr(error, 'strerror', None) or error}"
        yield Piece(reached._replace(skip_reason=reason, signature=None, checksum=None), [])


def _read_stream(stream: Stream, known: FileState | None, mtime: float | None, room: Room) -> Iterator[Piece]:
    if known and known.bytes_read and known.checksum is not None:
        with stream.open() as file:
            if _checksum(file, known.bytes_read) == known.checksum:
                start = known._replace(skip_reason=None, signature=None, mtime=mtime)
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


def _checksum(file: io.BufferedIOBase, length: int) -> int | None:
    checksum = 0
    while length and (block := file.read(min(length, 2**20))):
        checksum = zlib.crc32(block, checksum)
        length -= len(block)
    return None if length else checksum


def _tell_format(stream: Stream) -> str | None:
    """Return None while the file has no complete line to go by."""
    has_lines = False

    def records(file: io.BufferedIOBase) -> Iterator[dict[str, object]]:
        nonlocal has_lines
        for line in islice(iter(lambda: file.readline(MAX_LINE_BYTES), b""), _LINES_TO_TELL_FORMAT):
            for record in recover(line):
                has_lines |= record.payload is not None or _is_complete(line, stream)
                if record.payload:
                    yield json.loads(record.payload, parse_int=float)

    with stream.open() as file:
        file_format = formats.format_of_file(Path(stream.file_path).name, records(file))
    if file_format is None and has_lines:
        raise NotATranscriptError("no line is a Claude Code or OpenClaw record")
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

    def piece(signature: str | None = None) -> Piece:
        state = start._replace(signature=signature, bytes_read=offset, lines_read=newlines, checksum=checksum)
        return Piece(state, lines, is_reread)

    try:
        while line := file.readline(MAX_LINE_BYTES + len(b"\r\n")):
            if len(line) > MAX_LINE_BYTES and len(line.rstrip(b"\r\n")) > MAX_LINE_BYTES:
                lines.append((newlines + 1, refuse_long_line(line)))
                while not line.endswith(b"\n") and (rest := file.readline(2**20)):
                    offset, checksum, line = offset + len(line), zlib.crc32(line, checksum), rest
            elif not _is_complete(line, stream):
                break
            elif not line.isspace():
                lines.append((newlines + 1, line))
                room.lines -= 1
                room.size -= len(line)
            offset += len(line)
            newlines += line.endswith(b"\n")
            checksum = zlib.crc32(line, checksum)
            if room.is_used_up():
                yield piece()
                lines = []
    except _READ_ERRORS:
        yield piece()
        raise
    yield piece(stream.signature)
