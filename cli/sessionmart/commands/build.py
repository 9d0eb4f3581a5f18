"""Load new transcript lines into the archive, and bring every table up to date with dbt.

Without a PATH it reads SESSIONMART_SOURCES, or else the clients' standard folders.

Examples:
  sessionmart build
  sessionmart build ~/backups/transcripts --db team.duckdb
  sessionmart build --watch
"""

import argparse
import sys
import time
from pathlib import Path

from sessionmart.build import dbt_run, progress, stamp
from sessionmart.terminal.text import one_line
from sessionmart_loader import discovery
from sessionmart_warehouse import settings
from sessionmart_warehouse.errors import UserError

WATCH_PAUSE_SECONDS = 0.3
RETRY_PAUSE_SECONDS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="transcript files or folders")
    parser.add_argument("--full-refresh", action="store_true", help="rebuild every table from the archive")
    parser.add_argument("--watch", action="store_true", help="keep running, and build when a file changes")
    parser.add_argument("--verbose", action="store_true", help="show dbt's log")


def run(args: argparse.Namespace) -> int:
    def scan() -> discovery.Scan:
        return discovery.scan(args.paths or settings.default_sources())

    seen = scan()
    build(seen, args.db, full_refresh=args.full_refresh, verbose=args.verbose)
    if args.watch:
        dbt_run.preload()
        print("Watching for new lines; Ctrl-C stops.", flush=True)
    while args.watch:
        time.sleep(WATCH_PAUSE_SECONDS)
        if (latest := scan()).digest != seen.digest:
            try:
                build(latest, args.db, verbose=args.verbose, watching=True)
                seen = latest
            except UserError as error:
                print(f"sessionmart: {one_line(str(error))}", file=sys.stderr)
                time.sleep(RETRY_PAUSE_SECONDS)
    return 0


def build(
    scan: discovery.Scan,
    db: Path,
    *,
    full_refresh: bool = False,
    verbose: bool = False,
    watching: bool = False,
) -> None:
    started = time.monotonic()
    setup = stamp.setup_fingerprint()
    last = None if full_refresh else stamp.read(db)
    if last and (last.setup, last.sources) == (setup, scan.digest):
        say("Nothing new.", *last.summary)
        return

    # Imported only now, since a build with nothing new is over before DuckDB would have loaded.
    from sessionmart.build import loading, summary

    was_current = last is not None and last.setup == setup

    def show_node(done: int, total: int) -> None:
        if not verbose:
            progress.show(f"Building and testing: {done} of {total}")

    def start_dbt() -> None:
        dbt_run.preload()
        if not was_current:
            dbt_run.invoke(["parse", "--no-write-json"], db)

    progress.show("Loading")
    try:
        if watching:
            loaded, skippable = loading.load_new_lines(scan, db, was_current)
        else:
            loaded, skippable = loading.load_during(start_dbt, scan, db, was_current)
        # Without indirect selection, leaving a view out does not drop the tests that read it.
        command = ["build", "--indirect-selection", "empty", "--no-write-json", "--exclude", *skippable]
        dbt_run.invoke(command + ["--full-refresh"] * full_refresh, db, verbose=verbose, on_node=show_node)
    finally:
        progress.show("")

    total, *advice = summary.state_of(db)
    state = [total, *loaded.notices, *advice]
    stamp.write(db, stamp.Stamp(setup, scan.digest, state))
    say(
        f"Loaded {summary.counted(loaded.lines, 'new line')} from {summary.counted(loaded.files, 'file')} "
        f"into {db} in {time.monotonic() - started:.1f} s.",
        *([total] if watching else state),
    )


def say(*lines: str) -> None:
    print(*map(one_line, lines), sep="\n", flush=True)
