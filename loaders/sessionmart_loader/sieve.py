"""Hold back the records that must not land: those already archived, and those pruned."""

import hashlib
import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from duckdb import DuckDBPyConnection

from sessionmart_loader import formats
from sessionmart_loader.archive import fetch_value, stage
from sessionmart_loader.reading import Line, Piece
from sessionmart_loader.repair import Record, recover

# The SQL twin of `_digest`, over a row of the archive's lines.
LINE_DIGEST = f"""
case
    when payload is null then md5(original)
    when file_format = '{formats.AGENT_META}' then md5(parse_filename(file_path) || payload)
    else md5(payload)
end"""


@dataclass
class _Comparison:
    """How a file being read compares with the archive so far."""

    unmatched: Counter[str] = field(default_factory=Counter)
    has_pruned_lines: bool = False
    pruned_header: Line | None = None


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
        pruned = self._among_pruned([digest for lines in digested.values() for digest, _ in lines])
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
            f"""select file_path, {LINE_DIGEST} from sessionmart_archive.lines
            where file_path in (select file_path from temp.reread)"""
        )
        for path, digest in held.fetchall():
            self._comparisons[path].unmatched[digest] += 1

    def _digest_lines(self, piece: Piece) -> list[tuple[str, Line]]:
        held = self._comparisons[piece.state.file_path].unmatched
        digested: list[tuple[str, Line]] = []
        for line_no, line in piece.lines:
            if isinstance(line, Record):
                records = [line]
            elif (digest := _digest(piece, line.strip())) in held:  # spares parsing it
                digested.append((digest, (line_no, line)))
                continue
            else:
                records = recover(line)
            for record in records:
                content = record.payload.encode() if record.payload else record.original or b""
                digested.append((_digest(piece, content), (line_no, record)))
        return digested

    def _among_pruned(self, digests: list[str]) -> set[str]:
        if not (self._was_pruned and digests):
            return set()
        stage(self._connection, "digests", {"digest": "varchar"}, [[digest] for digest in digests])
        rows = self._connection.execute(
            """select digest from temp.digests
            where cast(digest as uuid) in (select digest from sessionmart_archive.pruned_lines)"""
        ).fetchall()
        return {digest for (digest,) in rows}

    def _sift_piece(self, piece: Piece, lines: list[tuple[str, Line]], pruned: set[str]) -> Piece:
        comparison = self._comparisons[piece.state.file_path]
        kept = []
        for digest, line in lines:
            if comparison.pruned_header and _is_session_header(piece, line):
                comparison.pruned_header = None
            if comparison.unmatched[digest]:
                comparison.unmatched[digest] -= 1
            elif digest in pruned:
                comparison.has_pruned_lines = True
                if _is_session_header(piece, line):
                    comparison.pruned_header = line
            else:
                # A pruned OpenClaw session goes on: only its header says whose lines these are.
                if comparison.pruned_header:
                    kept.append(comparison.pruned_header)
                    comparison.pruned_header = None
                kept.append(line)

        # Reading on from an offset is safe only if the archive holds just what lies before it.
        can_resume = not (comparison.has_pruned_lines or any(comparison.unmatched.values()))
        if piece.state.signature:
            del self._comparisons[piece.state.file_path]
        state = piece.state if can_resume else piece.state._replace(checksum=None)
        return piece._replace(state=state, lines=kept)


def _digest(piece: Piece, content: bytes) -> str:
    if piece.state.file_format == formats.AGENT_META:
        # Unrelated subagents often have the very same metadata.
        content = Path(piece.state.file_path).name.encode() + content
    return hashlib.md5(content, usedforsecurity=False).hexdigest()


def _is_session_header(piece: Piece, line: Line) -> bool:
    content = line[1]
    if piece.state.file_format != formats.OPENCLAW:
        return False
    records = [content] if isinstance(content, Record) else recover(content)
    return any(
        json.loads(record.payload, parse_int=float).get("type") == "session"
        for record in records
        if record.payload
    )
