"""Find the messages, tool calls and session titles that hold all the given words, best match first.

Words match whole and in any case. A term with punctuation, or in a script such as Japanese, matches
anywhere in the text. Put a phrase in double quotes, and `--` before a term that starts with a dash.

Examples:
  sessionmart search timeout retry --since 7d --project .
  sessionmart search '"gh pr create"' --role assistant
"""

import argparse
import re
import textwrap

from sessionmart.build.current import open_current, warn_if_stale
from sessionmart.queries.filters import Filters, add_filter_options
from sessionmart.search.query import ROLES, Hit, find
from sessionmart.search.terms import MARK_END, MARK_START
from sessionmart.terminal.rows import add_format_option, print_rows
from sessionmart.terminal.text import bold, dim, one_line, screen_width, shorten
from sessionmart_warehouse.errors import UserError

_MARKED = re.compile(f"{MARK_START}.*?{MARK_END}", re.DOTALL)
_ROLE_NAMES = {stored: name for name, stored in ROLES.items()}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="WORDS", help="what to look for")
    scope = parser.add_mutually_exclusive_group()
    scope.add_argument("--session", metavar="ID", help="a session and its subagents; a prefix will do")
    scope.add_argument("--all", action="store_true", help="every session (the default)")
    add_filter_options(parser, "since", "until", "project", "agent")
    parser.add_argument("--role", help=f"one of: {', '.join(ROLES)}; tool calls are the assistant's")
    parser.add_argument("--limit", type=int, default=20, metavar="N", help="at most N hits (default: 20)")
    parser.add_argument("--substring", action="store_true", help="also match inside longer words")
    add_format_option(parser)


def run(args: argparse.Namespace) -> int:
    if args.limit < 1:
        raise UserError("--limit must be 1 or more.")
    if args.session == "":
        raise UserError("--session needs a session id. Leave it out to search every session.")
    with open_current(args.db, args.refresh) as connection:
        hits = find(
            connection,
            args.db,
            " ".join(args.words),
            Filters.from_options(vars(args)),
            args.limit,
            session=args.session,
            role=args.role,
            substrings=args.substring,
        )
        warn_if_stale(connection)
    if args.format == "table":
        print("\n\n".join(map(_listing, hits)) or "No hits.")
    else:
        print_rows(Hit._fields, hits, args.format)
    return 0


def _listing(hit: Hit) -> str:
    """A table would have no room for the snippet beside a title and a whole session id."""
    width = max(screen_width(), 20)
    facts = (
        hit.project and re.split(r"[/\\]", hit.project.rstrip("/\\"))[-1],
        hit.local_time and f"{hit.local_time:%Y-%m-%d %H:%M}",
        hit.turn_idx and f"turn {hit.turn_idx}",
        _ROLE_NAMES.get(hit.role, hit.role),
        hit.session_id,
    )
    lines = textwrap.fill(
        one_line(hit.snippet), width, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
    )
    return "\n".join(
        (
            bold(shorten(one_line(hit.title or "Untitled session"), width)),
            dim(one_line(" · ".join(fact for fact in facts if fact))),
            _MARKED.sub(lambda marked: bold(marked[0]), lines),
        )
    )
