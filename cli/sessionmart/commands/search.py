"""Find the entries of a session that hold all the given words, best match first.

Words match whole and in any case. A term with punctuation, or in a script such as Japanese, matches
anywhere in the text. Put a phrase in double quotes, and `--` before a term that starts with a dash.

Examples:
  sessionmart search timeout retry --session 3f2a
  sessionmart search '"connection refused"' C++ --all
"""

import argparse
import re
import sys
import textwrap

from sessionmart.build.current import open_current, warn_if_stale
from sessionmart.search import query as search_query
from sessionmart.search import store as search_store
from sessionmart.search import terms as search_terms
from sessionmart.search.query import Hit
from sessionmart.terminal import rows as output
from sessionmart.terminal import text as terminal
from sessionmart_warehouse.errors import UserError

_MARKED = re.compile(f"{search_terms.MARK_START}.*?{search_terms.MARK_END}", re.DOTALL)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="WORDS", help="what to look for")
    scope = parser.add_mutually_exclusive_group(required=True)
    scope.add_argument("--session", metavar="ID", help="a session and its subagents; a prefix will do")
    scope.add_argument("--all", action="store_true", help="search every session")
    parser.add_argument("--limit", type=int, default=20, metavar="N", help="at most N hits (default: 20)")
    parser.add_argument("--substring", action="store_true", help="also match inside longer words")
    output.add_format_option(parser)


def run(args: argparse.Namespace) -> int:
    if args.limit < 1:
        raise UserError("--limit must be 1 or more")
    if args.session == "":
        raise UserError("--session needs a session id; --all searches every session")
    terms = search_terms.parse(" ".join(args.words), substrings=args.substring)
    limit = min(args.limit, sys.maxsize)
    with open_current(args.db, args.refresh) as connection:
        warn_if_stale(connection)
    hits = search_store.ask(args.db, lambda store: search_query.find(store, terms, args.session, limit))
    if args.format == "table":
        print("\n\n".join(map(_listing, hits)) or "No hits.")
    else:
        output.print_rows(Hit._fields, hits, args.format)
    return 0


def _listing(hit: Hit) -> str:
    # A table would have no room for the snippet beside a whole session id.
    time = f"{hit.created_at[:16]} UTC" if hit.created_at else ""
    heading = "  ".join(map(terminal.one_line, (hit.session_id, f"#{hit.seq}", time, hit.role or "")))
    lines = textwrap.fill(
        terminal.one_line(hit.snippet),
        max(terminal.screen_width(), 20),
        initial_indent="  ",
        subsequent_indent="  ",
        break_on_hyphens=False,
    )
    return f"{terminal.dim(heading)}\n{_MARKED.sub(lambda marked: terminal.bold(marked[0]), lines)}"
