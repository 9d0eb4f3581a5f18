"""Keep ctx_session_entries, ctx_turns and ctx_tool_calls in SQLite or Postgres, with full-text indexes.

Changed sessions are sent and pruned ones removed, in one transaction. Other publishers' rows are left alone.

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

from sessionmart.publish import layout, sqlite_store
from sessionmart.publish.changes import Changes
from sessionmart.terminal.text import one_line
from sessionmart_warehouse.errors import UserError

_SQLITE = "sqlite:///"
_POSTGRES = ("postgresql://", "postgres://")
_SKIPPED_LISTED = 10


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


def run(args: argparse.Namespace) -> int:
    if not args.url.startswith((_SQLITE, *_POSTGRES)):
        # The URL is not repeated, since it may hold a password.
        raise UserError("the URL must start with sqlite:/// or postgresql://")
    layout.require_warehouse(args.db)
    publisher = _default_publisher(args.db) if args.publisher is None else args.publisher
    if not (publisher.strip() and publisher.isprintable() and len(publisher) <= 200):
        raise UserError("a publisher's name is 1 to 200 printable characters")

    if args.url.startswith(_SQLITE):
        changes = _to_sqlite(args.url, args.db, publisher, masked=bool(args.mask))
    else:
        changes = _to_postgres(args.url, args.db, publisher, masked=args.mask is not False)
    _report(changes, publisher)
    return 0


def _default_publisher(db: Path) -> str:
    """A name made once per warehouse. User and host names are neither unique nor, on laptops, stable."""
    try:
        user = getpass.getuser()
    except (KeyError, OSError):
        user = "user"
    with Path(f"{db.resolve()}.publisher").open("a+", encoding="utf-8") as file:
        if not file.tell():
            file.write(f"{user}-{secrets.token_hex(6)}\n")
        # If two first runs both wrote a name, both take the first.
        file.seek(0)
        return file.readline().strip()


def _to_sqlite(url: str, db: Path, publisher: str, *, masked: bool) -> Changes:
    path = Path(url.removeprefix(_SQLITE)).expanduser().absolute()
    if path.is_dir() or not path.parent.is_dir():
        raise UserError(f"cannot write a file at {path}; an absolute path takes four slashes: sqlite:////...")
    try:
        changes = sqlite_store.publish(path, db, publisher, masked=masked)
    except sqlite3.Error as error:
        raise UserError(f"{path}: {error}") from error
    if not sqlite_store.has_fts5():
        print("This Python's SQLite lacks FTS5, so the store has no ctx_fts.", file=sys.stderr)
    return changes


def _to_postgres(url: str, db: Path, publisher: str, *, masked: bool) -> Changes:
    try:
        from sessionmart.publish import postgres_store
    except ImportError as error:
        raise UserError("Postgres needs its driver: install sessionmart with the `postgres` extra") from error
    return postgres_store.publish(url, db, publisher, masked=masked)


def _report(changes: Changes, publisher: str) -> None:
    print(
        f"Sessions published as {publisher}: {len(changes.sent):,} sent, {changes.unchanged:,} unchanged, "
        f"{len(changes.removed):,} removed, {len(changes.skipped):,} skipped."
    )
    by_holder = defaultdict(list)
    for session, holder in changes.skipped.items():
        by_holder[holder].append(session)
    for holder, sessions in sorted(by_holder.items()):
        unlisted = len(sessions) - _SKIPPED_LISTED
        listed = ", ".join(sessions[:_SKIPPED_LISTED]) + (f" and {unlisted:,} more" if unlisted > 0 else "")
        print(one_line(f"Skipped, since {holder} holds them: {listed}"))
