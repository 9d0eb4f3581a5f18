"""Hold back the records that must not land: those already archived, and those pruned."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from sessionmart_loader.agent import Format
from sessionmart_loader.archive import stage
from sessionmart_loader.digests import LINE_DIGEST, identity_digests, line_digest
from sessionmart_loader.long_values import LongValues
from sessionmart_loader.reading import Line, Piece
from sessionmart_loader.repair import Record, recover
from sessionmart_warehouse.warehouse import fetch_value


class _Digested(NamedTuple):
    line: Line
    digest: str
    identities: list[str]


@dataclass
class _Comparison:
    """How a file being read compares with the archive so far."""

    unmatched: Counter[str] = field(default_factory=Counter)
    has_pruned_lines: bool = False
    pruned_headers: dict[str, Line] = field(default_factory=dict)


class Sieve:
    """Filters batches in the order they were read; a file may span several."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection
        self._comparisons: defaultdict[str, _Comparison] = defaultdict(_Comparison)
        self._was_pruned = fetch_value(
            connection, "select count(*) > 0 from sessionmart_archive.pruned_lines"
        )

    def sift(self, pieces: list[Piece]) -> list[Piece]:
        self._fetch_held({piece.state.file_path for piece in pieces if piece.is_reread})
        digested = {
            index: self._digest_lines(piece)
            for index, piece in enumerate(pieces)
            if piece.is_reread or self._was_pruned
        }
        pruned = self._among_pruned([line for lines in digested.values() for line in lines])
        return [
            self._sift_piece(piece, digested[index], pruned) if index in digested else piece
            for index, piece in enumerate(pieces)
        ]

    def _fetch_held(self, paths: set[str]) -> None:
        new_paths = paths - self._comparisons.keys()
        if not new_paths:
            return
        self._comparisons.update({path: _Comparison() for path in new_paths})
        stage(self._connection, "reread", {"file_path": "varchar"}, [[path] for path in new_paths])
        held = self._connection.execute(
            f"""select file_path, replace(cast({LINE_DIGEST} as varchar), '-', '')
            from sessionmart_archive.records where file_path in (select file_path from temp.reread)"""
        )
        for path, digest in held.fetchall():
            self._comparisons[path].unmatched[digest] += 1

    def _digest_lines(self, piece: Piece) -> list[_Digested]:
        path = piece.state.file_path
        held = self._comparisons[path].unmatched
        digested = []
        for line_no, line in piece.lines:
            file_format = piece.format
            if isinstance(line, bytes) and (digest := line_digest(file_format, path, line)) in held:
                digested.append(_Digested((line_no, line), digest, []))  # spares parsing it
                continue
            for record in recover(line) if isinstance(line, bytes) else [line]:
                payload = record.payload.encode() if record.payload else None
                identities = []
                if payload and self._was_pruned and file_format.identities:
                    stored = LongValues().shorten(payload, file_format.kept_paths, is_valid=True)
                    identities = identity_digests(file_format, path, stored)
                digest = line_digest(file_format, path, payload, record.original)
                digested.append(_Digested((line_no, line if payload == line else record), digest, identities))
        return digested

    def _among_pruned(self, lines: list[_Digested]) -> set[str]:
        if not (self._was_pruned and lines):
            return set()
        digests = [[digest] for line in lines for digest in (line.digest, *line.identities)]
        stage(self._connection, "digests", {"digest": "varchar"}, digests)
        rows = self._connection.execute(
            """select digest from temp.digests
            where cast(digest as uuid) in (select digest from sessionmart_archive.pruned_lines)"""
        ).fetchall()
        return {digest for (digest,) in rows}

    def _sift_piece(self, piece: Piece, lines: list[_Digested], pruned: set[str]) -> Piece:
        comparison = self._comparisons[piece.state.file_path]
        headers = comparison.pruned_headers
        kept: list[Line] = []
        for line, digest, identities in lines:
            is_held = comparison.unmatched[digest] > 0
            is_pruned = not is_held and not pruned.isdisjoint([digest, *identities])
            header = _header_name(piece.format, line) if is_pruned or headers else None
            if header:
                headers.pop(header, None)
            if is_held:
                comparison.unmatched[digest] -= 1
            elif is_pruned:
                comparison.has_pruned_lines = True
                if header:
                    headers[header] = line
            else:
                # A pruned session goes on: only its headers say whose lines these are.
                kept += [*headers.values(), line]
                headers.clear()

        # Reading on from an offset is safe only if the archive holds just what lies before it.
        can_resume = not (comparison.has_pruned_lines or any(comparison.unmatched.values()))
        if piece.state.signature:
            del self._comparisons[piece.state.file_path]
        state = piece.state if can_resume else piece.state._replace(checksum=None)
        return piece._replace(state=state, lines=kept)


def _header_name(file_format: Format, line: Line) -> str | None:
    payload = line[1].payload if isinstance(line[1], Record) else line[1]
    try:
        return file_format.header(json.loads(payload)) if payload and file_format.header else None
    except LookupError, TypeError, ValueError, AttributeError:
        return None
