"""Keep ctx_session_entries, ctx_turns and ctx_tool_calls in SQLite or Postgres, with full-text indexes.

Changed sessions are sent and pruned ones removed, in one transaction. Other publishers' rows are left alone,
and so is a session of which the store has more than the warehouse.

Examples:
  sessionmart publish sqlite:///ctx.sqlite
  sessionmart publish postgresql://USER@HOST/DATABASE
"""

import argparse
import getpass
import secrets
import sqlite3
import sys
from collections import defaultdict
from pathlib import Path

from sessionmart.publish import sqlite_store
from sessionmart.publish.changes import Changes, Request
from sessionmart.terminal.text import one_line
from sessionmart_warehouse.errors import UserError

_SQLITE = "sqlite:///"
_POSTGRES = ("postgresql://", "postgres://")
_SESSIONS_LISTED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "url",
        metavar="URL",
        help="sqlite:///relative/file, sqlite:////absolute/file or postgresql://USER@HOST/DATABASE",
    )
    parser.add_argument(
        "--mask",
        action=argparse.BooleanOptionalAction,
        help="mask API keys, tokens and private keys (default: on for Postgres, off for SQLite)",
    )
    parser.add_argument(
        "--publisher",
        metavar="NAME",
        help="the name on the rows, one per warehouse (default: kept in <warehouse>.publisher)",
    )
    parser.add_argument(
        "--mirror",
        action="store_true",
        help="also remove or shorten the sessions that the warehouse lacks or has less of",
    )
    parser.add_argument(
        "--mirror-session", action="append", default=[], metavar="ID", help="do so for this session only"
    )


def run(args: argparse.Namespace) -> int:
    if not args.url.startswith((_SQLITE, *_POSTGRES)):
        # The URL is not repeated, since it may hold a password.
        raise UserError("the URL must start with sqlite:/// or postgresql://")
    if not args.db.is_file():
        # Checked first, so that a mistyped path leaves no empty store behind.
        raise UserError(f"There is no warehouse at {args.db}. Run `sessionmart build` first.")
    publisher = _default_publisher(args.db) if args.publisher is None else args.publisher
    if not (publisher.strip() and publisher.isprintable() and len(publisher) <= 200):
        raise UserError("a publisher's name is 1 to 200 printable characters")

    is_sqlite = args.url.startswith(_SQLITE)
    masked = not is_sqlite if args.mask is None else args.mask
    request = Request(publisher, masked, args.mirror, args.mirror_session)
    changes = (_to_sqlite if is_sqlite else _to_postgres)(args.url, args.db, request)
    _report(changes, publisher)
    return 0


def _default_publisher(db: Path) -> str:
    """A name made once per warehouse. User and host names are neither unique nor, on laptops, stable."""
    try:
        user = getpass.getuser()
    except KeyError, OSError:
        user = "user"
    with Path(f"{db.resolve()}.publisher").open("a+", encoding="utf-8") as file:
        if not file.tell():
            file.write(f"{user}-{secrets.token_hex(6)}\n")
        # If two first runs both wrote a name, both take the first.
        file.seek(0)
        return file.readline().strip()


def _to_sqlite(url: str, db: Path, request: Request) -> Changes:
    path = Path(url.removeprefix(_SQLITE)).expanduser().absolute()
    if path.is_dir() or not path.parent.is_dir():
        raise UserError(f"cannot write a file at {path}; an absolute path takes four slashes: sqlite:////...")
    try:
        changes = sqlite_store.publish(path, db, request)
    except sqlite3.Error as error:
        raise UserError(f"{path}: {error}") from error
    if not sqlite_store.has_fts5():
        print("This Python's SQLite lacks FTS5, so the store has no ctx_fts.", file=sys.stderr)
    return changes


def _to_postgres(url: str, db: Path, request: Request) -> Changes:
    try:
        from sessionmart.publish import postgres_store
    except ImportError as error:
        raise UserError("Postgres needs its driver: install sessionmart with the `postgres` extra") from error
    return postgres_store.publish(url, db, request)


def _report(changes: Changes, publisher: str) -> None:
    print(
        f"Sessions published as {publisher}: {len(changes.sent):,} sent, {changes.unchanged:,} unchanged, "
        f"{len(changes.removed):,} removed, {len(changes.skipped):,} skipped."
    )
    by_holder = defaultdict(list)
    for session, holder in changes.skipped.items():
        by_holder[holder].append(session)
    for holder, sessions in sorted(by_holder.items()):
        print(one_line(f"Skipped, since {holder} holds them: {_some(sessions)}"))
    for sessions, reason in ((changes.missing, "lacks them"), (changes.shorter, "has less of them")):
        if sessions:
            print(one_line(f"Kept as they are, since the warehouse {reason}: {_some(sessions)}"))
    if changes.missing or changes.shorter:
        print("If the store need not keep that, add --mirror-session ID, or --mirror for all.")


def _some(sessions: list[str]) -> str:
    unlisted = len(sessions) - _SESSIONS_LISTED
    return ", ".join(sessions[:_SESSIONS_LISTED]) + (f" and {unlisted:,} more" if unlisted > 0 else "")
