"""Land everything that is new in a scan, a bounded batch at a time."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

from duckdb import DuckDBPyConnection

from sessionmart_loader import archive
from sessionmart_loader.agents import FORMATS
from sessionmart_loader.archive import FileState
from sessionmart_loader.discovery import Candidate, Scan
from sessionmart_loader.landing import Batch, Landed
from sessionmart_loader.reading import Piece, Room, has_changed, read_new
from sessionmart_loader.sieve import Sieve
from sessionmart_loader.source import archive_path
from sessionmart_loader.spool import spool_folder
from sessionmart_warehouse import warehouse
from sessionmart_warehouse.errors import UserError
lazy from sessionmart_loader.migration.upgrade import upgrade

# A whole row group: DuckDB would later merge partly filled ones, compressing them a second time.
BATCH_LINES = warehouse.ROW_GROUP_ROWS
BATCH_BYTES = 32 * 2**20
_SECONDS_BETWEEN_REPORTS = 3
_UNREADABLE_FILES_NAMED = 10


@dataclass
class LoadResult:
    """What one load did. `lines` leaves out the rejected ones; each notice is one line of text.

    With `must_retry`, a file was locked or closed to us, so the same scan could load more next time.
    """

    files: int = 0
    lines: int = 0
    rejected_lines: int = 0
    skipped_files: int = 0
    must_retry: bool = False
    notices: list[str] = field(default_factory=list)


def load(connection: DuckDBPyConnection, scan: Scan, report: Callable[[str], None]) -> LoadResult:
    """Land the new lines of every changed file. `report` is told the progress of a long load."""
    with warehouse.explain_write_errors():
        _make_current(connection, report)
        before = archive.read_states(connection)
        changed = [candidate for candidate in scan.candidates if has_changed(candidate, before)]
        result = LoadResult()
        after = dict(before)
        if changed:
            after |= _land_all(connection, _batches(changed, before, report), result)
        _forget_vanished(connection, scan, before)
        connection.execute(f"update sessionmart_archive.info set checked_at = {archive.NOW}")

    source_problems = list(_source_problems(scan, after))
    is_empty = not warehouse.fetch_value(connection, "select last_entry_id from sessionmart_archive.info")
    unreadable = _unreadable_notices(scan, after)
    if is_empty:
        raise UserError(" ".join(source_problems + unreadable) or "No transcript has a line yet.")
    result.notices = source_problems + unreadable
    result.must_retry = any(has_changed(candidate, after) for candidate in changed)
    return result


def _make_current(connection: DuckDBPyConnection, report: Callable[[str], None]) -> None:
    match warehouse.archive_format(connection):
        case None:
            archive.create(connection)
        case 1:
            upgrade(connection, report)


def _batches(
    changed: list[Candidate], states: dict[str, FileState], report: Callable[[str], None]
) -> Iterator[list[Piece]]:
    total_size, done_size = sum(candidate.size for candidate in changed), 0
    last_report = time.monotonic()
    batch: list[Piece] = []
    room = Room(BATCH_LINES, BATCH_BYTES)
    for done_files, candidate in enumerate(changed):
        for piece in read_new(candidate, states, room):
            batch.append(piece)
            if room.is_used_up():
                yield batch
                batch, room.lines, room.size = [], BATCH_LINES, BATCH_BYTES
            if time.monotonic() - last_report > _SECONDS_BETWEEN_REPORTS:
                last_report = time.monotonic()
                size = done_size + min(piece.state.bytes_read, candidate.size)
                report(
                    f"Loading: {done_files:,} of {len(changed):,} files, "
                    f"{size / 1e6:,.0f} of {total_size / 1e6:,.0f} MB"
                )
        done_size += candidate.size
    if batch:
        yield batch


def _land_all(
    connection: DuckDBPyConnection, batches: Iterator[list[Piece]], result: LoadResult
) -> dict[str, FileState]:
    """Python makes each batch while DuckDB lands the one before."""
    sieve = Sieve(connection)
    states: dict[str, FileState] = {}
    grown: set[str] = set()
    landings: list[Future[Landed]] = []
    with (
        spool_folder(connection) as folder,
        warehouse.cursor(connection) as writer,
        ThreadPoolExecutor(1) as pool,
    ):
        for number, pieces in enumerate(map(sieve.sift, batches)):
            states.update((piece.state.file_path, piece.state) for piece in pieces)
            grown.update(piece.state.file_path for piece in pieces if piece.lines)
            batch = Batch(pieces, folder / str(number))
            if landings:
                landings[-1].result()
            landings.append(pool.submit(batch.land, writer))
    for landing in landings:
        rows, rejected = landing.result()
        result.lines += rows - rejected
        result.rejected_lines += rejected
    result.files = len(grown)
    result.skipped_files = sum(state.skip_reason is not None for state in states.values())
    return states


def _forget_vanished(connection: DuckDBPyConnection, scan: Scan, states: dict[str, FileState]) -> None:
    """Stop listing a skipped file that never gave a line once it is no longer found."""
    skipped = {path for path, state in states.items() if state.skip_reason and not state.file_format}
    if vanished := skipped and skipped - {archive_path(found.path) for found in scan.candidates}:
        archive.stage(connection, "vanished", {"file_path": "varchar"}, [[path] for path in vanished])
        connection.execute("delete from sessionmart_archive.files where file_path in (from temp.vanished)")


def _source_problems(scan: Scan, states: dict[str, FileState]) -> Iterator[str]:
    if not (scan.missing or scan.paths_by_source):
        yield "No transcripts found: no client's folder exists here. Name a folder to read."
    for source in scan.missing:
        yield f"{_quoted(str(source))} does not exist."
    transcript_formats = {name for name, file_format in FORMATS.items() if file_format.is_transcript}
    transcripts = {path for path, state in states.items() if state.file_format in transcript_formats}
    holders = transcripts | {path.rpartition("#")[0] for path in transcripts}  # files with parts
    side_files = {path for path, state in states.items() if state.file_format} - transcripts
    for source, paths in scan.paths_by_source.items():
        # Some clients keep a side file apart from their transcripts, so it is a source of its own.
        wanted = holders if source.expanduser().is_dir() or not transcripts else holders | side_files
        if not any(archive_path(path) in wanted for path in paths):
            found = (states.get(archive_path(path)) for path in paths)
            reason = next((state.skip_reason for state in found if state and state.skip_reason), None)
            why = f" (skipped: {reason})" if reason else ""
            yield f"No transcripts found in {_quoted(str(source))}{why}."


def _unreadable_notices(scan: Scan, states: dict[str, FileState]) -> list[str]:
    reasons = {path: state.skip_reason for path, state in states.items() if state.skip_reason}
    paths = (archive_path(candidate.path) for candidate in scan.candidates) if reasons else ()
    notices = [
        f"{_quoted(path)} is {reasons[path]}."
        for path in paths
        if reasons.get(path, "").startswith("unreadable")
    ]
    if len(notices) > _UNREADABLE_FILES_NAMED:
        others = len(notices) - _UNREADABLE_FILES_NAMED
        notices[_UNREADABLE_FILES_NAMED:] = [f"{others:,} more are unreadable: see skipped_files."]
    return notices


def _quoted(path: str) -> str:
    """Keep a name with control characters on one line, and harmless to a terminal."""
    return path if path.isprintable() else repr(path)
