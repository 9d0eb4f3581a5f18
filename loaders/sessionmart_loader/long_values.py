"""Bound the width of a line by setting its long values apart, each under the hash of its text.

DuckDB works on 2,048 rows at a time whatever their width, so no stored column may hold wide values.
lines.sql has the view that puts a line together again.
"""

import base64
import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from sessionmart_loader.archive import stage
from sessionmart_loader.cuts import MARK, Cut, Kind, boundary, choose_cuts, mask_escapes
from sessionmart_loader.repair import to_valid_json
from sessionmart_loader.spool import SPOOL, write_spool

PIECE_BYTES = 8192

_WRAPPERS = {
    Kind.TEXT: MARK + b"%b:%d:%d" + MARK,
    Kind.ELEMENTS: b'"' + MARK + b"[%b:%d:%d]" + MARK + b'"',
    Kind.MEMBERS: b'"' + MARK + b"{%b:%d:%d}" + MARK + b'":null',
}
_INSERT = f"""
insert into sessionmart_archive.long_values
from read_json({SPOOL}, columns = {{value_id: 'varchar', piece_no: 'integer', piece: 'varchar'}})
"""
# Valid JSON holds no other control characters.
_ESCAPES = ((b"\\", b"\\\\"), (b'"', b'\\"'), (b"\t", b"\\t"), (b"\r", b"\\r"), (b"\n", b"\\n"))
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_CHECKER = json.JSONDecoder(parse_int=len, parse_float=len, object_pairs_hook=len)  # keeps nothing


class _Value(NamedTuple):
    chars: int
    newlines: int
    pieces: list[bytes]


class LongValues:
    """The values set apart from one batch of lines."""

    def __init__(self) -> None:
        self._values: dict[bytes, _Value] = {}

    def shorten(self, line: bytes, kept_paths: Sequence[str], *, is_valid: bool = False) -> bytes:
        """The line as it is stored. Unless `is_valid`, raises ValueError if what is left out is not JSON."""
        masked = mask_escapes(line)
        parts: list[bytes] = []
        position = 0
        for cut in choose_cuts(masked, kept_paths, is_valid=is_valid):
            value_id = _value_id(memoryview(line)[cut.start : cut.end], cut.kind)
            if value_id not in self._values:
                pieces = list(_pieces(line, masked, cut))
                if cut.kind is Kind.TEXT:
                    chars = sum(map(_string_length, pieces))
                else:
                    chars = _run_length(b"".join(pieces).decode(), cut.kind, is_valid)
                self._values[value_id] = _Value(chars, masked.count(b"\\n", cut.start, cut.end), pieces)
            value = self._values[value_id]
            parts += line[position : cut.start], _WRAPPERS[cut.kind] % (value_id, value.chars, value.newlines)
            position = cut.end
        return b"".join([*parts, line[position:]]) if parts else line

    def set_apart(self, content: bytes) -> bytes:
        """A marker for bytes that need not be text. They are kept in base64."""
        text = base64.b64encode(content)
        value_id = _value_id(text, Kind.TEXT)
        pieces = [text[start : start + PIECE_BYTES] for start in range(0, len(text), PIECE_BYTES)]
        self._values[value_id] = _Value(len(text), 0, pieces)
        return _WRAPPERS[Kind.TEXT] % (value_id, len(text), 0)

    def insert(self, connection: DuckDBPyConnection, spool: Path) -> None:
        """Store the values that the archive does not hold yet."""
        if not self._values:
            return
        stage(connection, "value_ids", {"value_id": "varchar"}, [[key.decode()] for key in self._values])
        held = connection.execute(
            """select value_id from sessionmart_archive.long_values
            where piece_no = 0 and value_id in (from temp.value_ids)"""
        )
        for (value_id,) in held.fetchall():
            del self._values[value_id.encode()]
        rows = (
            b'{"value_id":"%b","piece_no":%d,"piece":"%b"}' % (value_id, piece_no, _escaped(piece))
            for value_id, value in self._values.items()
            for piece_no, piece in enumerate(value.pieces)
        )
        connection.execute(_INSERT, write_spool(spool, rows))


def _escaped(piece: bytes) -> bytes:
    for character, escape in _ESCAPES:
        piece = piece.replace(character, escape)
    return piece


def _value_id(text: bytes | memoryview, kind: Kind) -> bytes:
    digest = hashlib.sha256(text)
    digest.update(kind.value)
    return digest.hexdigest()[:32].encode()


def _string_length(piece: bytes) -> int:
    """Counting a string's characters also proves it valid."""
    string: str = json.loads(f'"{piece.decode()}"')
    if not string.isascii():
        string.encode()  # refuses half a surrogate pair
    return len(string)


def _run_length(run: str, kind: Kind, is_valid: bool) -> int:
    if not is_valid:
        if not _CHECKER.decode(f"[{run}]" if kind is Kind.ELEMENTS else f"{{{run}}}"):
            raise ValueError("a member is missing")
        if _SURROGATE_ESCAPE.search(run) and to_valid_json(run) != run:
            raise ValueError("half a surrogate pair")
    return len(run)


def _pieces(line: bytes, masked: bytes, cut: Cut) -> Iterator[bytes]:
    start = cut.start
    while cut.end - start > PIECE_BYTES:
        end = boundary(masked, start + PIECE_BYTES, PIECE_BYTES // 2)
        yield line[start:end]
        start = end
    yield line[start : cut.end]
