"""Print a session: turn by turn with each turn's cost and tools, or the whole conversation.

Examples:
  sessionmart show 3f2a
  sessionmart show 3f2a --full | less
  sessionmart show 3f2a --turn 4
  sessionmart show 3f2a --html session.html
"""

import argparse
from dataclasses import fields
from pathlib import Path

from duckdb import DuckDBPyConnection

from sessionmart.build.current import open_current, staleness, warn_if_stale
from sessionmart.queries.conversation import Message, batches, read_messages, seqs_of
from sessionmart.queries.sessions import Session, read_session, summarise_turns
from sessionmart.terminal.conversation import print_conversation, print_ending, print_heading, print_turns
from sessionmart.terminal.results import print_result
from sessionmart.terminal.rows import add_format_option, print_rows
from sessionmart_warehouse.errors import UserError
lazy from sessionmart.web.page_file import checked_target, write_page
lazy from sessionmart.web.shared_page import shared_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "session", metavar="SESSION", help="a session's or subagent's id, or the start of one"
    )
    parser.add_argument("--full", action="store_true", help="every message, command, result and diff")
    parser.add_argument("--turn", type=int, metavar="N", help="every message of one turn")
    parser.add_argument(
        "--html", type=Path, metavar="FILE", help="write a page to share, with credentials masked"
    )
    add_format_option(parser)


def run(args: argparse.Namespace) -> int:
    if args.html and args.format != "table":
        raise UserError("Choose one of --html and --format.")
    if args.turn is not None and not 0 < args.turn < 2**31:
        raise UserError("Turns are numbered from 1.")
    with open_current(args.db, args.refresh) as connection:
        session = read_session(connection, args.session)
        seqs = seqs_of(connection, session, args.turn)
        # A subagent has no turns to list.
        is_full = args.full or args.turn is not None or session.is_subagent
        if args.html:
            _write_page(connection, session, args)
        elif args.format == "table":
            print_heading(session)
            if is_full:
                print_conversation(connection, session, seqs)
            else:
                print_turns(connection, session)
            print_ending(connection, session)
        elif is_full:
            _print_messages(connection, session, seqs, args.format)
        else:
            print_result(summarise_turns(connection, session), args.format)
        warn_if_stale(connection)
    return 0


def _print_messages(
    connection: DuckDBPyConnection, session: Session, seqs: range, output_format: str
) -> None:
    columns = [field.name for field in fields(Message)]
    rows = (
        [getattr(message, column) for column in columns]
        for batch in batches(connection, session, seqs)
        for message in read_messages(connection, session, batch, whole=True)
    )
    print_rows(columns, rows, output_format)


def _write_page(connection: DuckDBPyConnection, session: Session, args: argparse.Namespace) -> None:
    target = checked_target(args.html, "--html", args.db)
    write_page(target, shared_page(connection, session, args.turn, staleness(connection)))
