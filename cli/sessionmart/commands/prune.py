"""Remove whole sessions, with their subagents, from the archive and from every table.

It lists what would go and asks first. The transcripts on disk are never changed, and the pruned
lines are not loaded from them again. Lines that a session gains later are loaded.

Examples:
  sessionmart prune --before 2026-01-01
  sessionmart prune --session 7c1e52aa-03bd-4f6e-9a41-5d20c8e7b913 --yes
"""

import argparse
from datetime import date

from sessionmart.build import origins, progress
from sessionmart.build.current import open_current, warn_if_stale
from sessionmart.prune.selection import Selection, select
from sessionmart.terminal.cells import counted
from sessionmart.terminal.text import one_line
from sessionmart_warehouse import warehouse, writing
from sessionmart_warehouse.errors import UserError
lazy from sessionmart.prune.rewrite import replace_warehouse

_SESSIONS_LISTED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument(
        "--before",
        type=iso_date,
        metavar="DATE",
        help="sessions that ended before this local day, YYYY-MM-DD",
    )
    which.add_argument("--session", action="append", metavar="ID", help="a full session id; can be repeated")
    parser.add_argument("--yes", action="store_true", help="do not ask")


def iso_date(text: str) -> date:
    """argparse names this function when it refuses a value."""
    return date.fromisoformat(text)


def run(args: argparse.Namespace) -> int:
    # A session that has gone on since the last build must not be taken for an old one.
    with open_current(args.db) as connection:
        warn_if_stale(connection)
    with writing.locked(args.db, on_wait=progress.report_wait):
        origin = origins.remembered(args.db) or origins.from_shell(args.db)
        with warehouse.connect(args.db) as connection:
            selection = select(connection, args.session or [], args.before)
            if not selection.sessions:
                print(f"Nothing to prune: no session ended before {args.before}.")
                return 0
            _show(selection)
            if not (args.yes or _is_confirmed()):
                raise UserError("Nothing was pruned. Answer y, or pass --yes.")
            replace_warehouse(connection, args.db, origin)
    print(f"Pruned {counted(len(selection.sessions), 'session')}.")
    print(
        "Your own tables, exports and published copies are unchanged; publish again to update those copies."
    )
    return 0


def _show(selection: Selection) -> None:
    sessions, lines, kept_copies = selection
    print(f"This removes {counted(len(sessions), 'session')} and {counted(lines, 'line')} for good:")
    for session_id, last_day, line_count, file_count in sessions[:_SESSIONS_LISTED]:
        size = f"{counted(line_count, 'line')} in {counted(file_count, 'file')}"
        print(f"  {one_line(session_id)}  ended {last_day}  {size}")
    if len(sessions) > _SESSIONS_LISTED:
        print(f"  and {len(sessions) - _SESSIONS_LISTED:,} that ended earlier")
    for session_id, messages in kept_copies:
        print(
            f"The kept fork {one_line(session_id)} holds a copy of {counted(messages, 'message')} "
            "of this history, which stays."
        )


def _is_confirmed() -> bool:
    try:
        return input("Prune? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        print()
        return False
