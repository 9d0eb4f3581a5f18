"""Load new transcript lines into the archive, and bring every table up to date.

It reads each PATH, or else SESSIONMART_SOURCES, or else the clients' standard folders, and with them
whatever this warehouse was built from before.

Examples:
  sessionmart build
  sessionmart build ~/backups/transcripts --db team.duckdb
  sessionmart build --watch
"""

import argparse
import sys
import time
from pathlib import Path
from typing import NoReturn

from sessionmart.build import origins, project, stamp
from sessionmart.terminal.text import one_line
from sessionmart_warehouse import account
from sessionmart_warehouse.errors import UserError
lazy from sessionmart.build import dbt_run, progress, update
lazy from sessionmart.terminal.cells import counted
lazy from sessionmart_warehouse import writing

WATCH_PAUSE_SECONDS = 0.1
RETRY_PAUSE_SECONDS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="transcript files or folders")
    parser.add_argument("--only", action="store_true", help="stop reading the sources of earlier builds")
    parser.add_argument("--full-refresh", action="store_true", help="rebuild every table from the archive")
    parser.add_argument("--watch", action="store_true", help="keep running, and build when a file changes")
    parser.add_argument(
        "--project-dir", type=Path, metavar="DIR", help="build with this dbt project from now on"
    )
    parser.add_argument("--verbose", action="store_true", help="run dbt and show its log")


def run(args: argparse.Namespace) -> int:
    if last := None if args.full_refresh else _current_build(args):
        _say("Nothing new.", *last.summary)
    else:
        _say(*_build(args))
    if args.watch:
        # These are remembered by now.
        args.full_refresh, args.only, args.project_dir = False, False, None
        _watch(args)
    return 0


def _watch(args: argparse.Namespace) -> NoReturn:
    print("Watching for new lines; Ctrl-C stops.", flush=True)
    built_at = time.monotonic()
    while True:
        started = time.monotonic()
        try:
            if _current_build(args, retry=started - built_at > RETRY_PAUSE_SECONDS):
                # Looking takes at most a fifth of the time, however many files there are.
                time.sleep(max(WATCH_PAUSE_SECONDS, 4 * (time.monotonic() - started)))
            else:
                _say(*_build(args)[:2])
                built_at = time.monotonic()
        except (UserError, OSError) as error:
            print(f"sessionmart: {one_line(str(error))}", file=sys.stderr)
            time.sleep(RETRY_PAUSE_SECONDS)


def _origin(args: argparse.Namespace) -> tuple[account.Origin, list[Path]]:
    origin = origins.from_shell(args.db, args.project_dir)
    if args.only:
        origin = origin._replace(sources=[], client_places=None)
    return origins.with_sources(origin, args.paths)


def _current_build(args: argparse.Namespace, *, retry: bool = True) -> stamp.Stamp | None:
    if not stamp.is_untouched(args.db):
        return None
    origin, asked = _origin(args)
    if origin != account.read_origin(args.db):
        return None
    return stamp.current(args.db, project.setup_fingerprint(origin), origins.scan(origin, asked), retry=retry)


def _build(args: argparse.Namespace) -> list[str]:
    started = time.monotonic()
    with writing.locked(args.db, on_wait=None if args.watch else progress.report_wait), dbt_run.showing_log():
        looked_at = time.time()
        origin, asked = _origin(args)
        setup, scan = project.setup_fingerprint(origin), origins.scan(origin, asked)
        loaded, summary = update.update(
            args.db,
            origin,
            setup,
            scan,
            looked_at=looked_at,
            full_refresh=args.full_refresh,
            verbose=args.verbose,
        )
    return [
        f"Loaded {counted(loaded.lines, 'new line')} from {counted(loaded.files, 'file')} "
        f"into {args.db} in {time.monotonic() - started:.1f} s.",
        *summary,
    ]


def _say(*lines: str) -> None:
    print(*map(one_line, lines), sep="\n", flush=True)
