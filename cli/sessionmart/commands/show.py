"""Print one session turn by turn, with each turn's cost and tools.

Example:
  sessionmart show 3f2a
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from sessionmart.build.current import open_current, warn_if_stale
from sessionmart.queries.helpers import (
    LOCAL_TIME_MACRO,
    define_macros,
    print_load_time,
    print_result,
    print_unpriced,
)
from sessionmart.terminal.cells import cell, counted
from sessionmart.terminal.rows import add_format_option
from sessionmart.terminal.text import bold, dim, one_line, screen_width, shorten, width_of, wrap
from sessionmart_warehouse.errors import UserError
from sessionmart_warehouse.warehouse import quote_text

_CANDIDATES_NAMED = 4
_INDENT = "     "


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("session", metavar="SESSION", help="a session id, or the start of one")
    add_format_option(parser)


def run(args: argparse.Namespace) -> int:
    turns_sql = Path(__file__).with_name("show.sql").read_text(encoding="utf-8")
    with open_current(args.db, args.refresh) as connection:
        warn_if_stale(connection)
        session_id = _find_session(connection, args.session)
        define_macros(connection, LOCAL_TIME_MACRO | {"shown_session()": quote_text(session_id)})
        if args.format == "table":
            _print_session(connection, session_id, turns_sql)
        else:
            print_result(connection.execute(turns_sql), args.format)
    return 0


def _find_session(connection: DuckDBPyConnection, wanted: str) -> str:
    # A subagent's work is shown in the turn of its parent that started it.
    prefix = one_line(wanted).partition(":subagent:")[0]
    found = connection.execute(
        "select root_session_id from sessionmart_internal.int_sessions"
        f" where starts_with(root_session_id, {quote_text(prefix)}) order by root_session_id"
    ).fetchall()
    ids: list[str] = [session_id for (session_id,) in found]
    if not ids:
        raise UserError(f"No session id starts with {prefix!r}. `sessionmart report sessions` lists them.")
    if len(ids) > 1 and ids[0] != prefix:
        raise UserError(
            f"{len(ids):,} session ids start with {prefix!r}, such as {', '.join(ids[:_CANDIDATES_NAMED])}."
        )
    return ids[0]


def _print_session(connection: DuckDBPyConnection, session_id: str, turns_sql: str) -> None:
    facts = connection.execute(
        "select title, project, turns, calls, cost_usd, unpriced_calls from session_costs"
        " where session_id = shown_session()"
    ).fetchone()
    title, project, turn_count, calls, cost, unpriced_calls = facts or (None, None, 0, 0, 0, 0)
    print(bold(shorten(one_line(title or "Untitled session"), screen_width())))
    for fact in filter(None, (session_id, project)):
        print(dim(shorten(one_line(fact), screen_width(), keep_end=True)))
    result = connection.execute(f"select local_time(started_at) as local_start, * from ({turns_sql}\n)")
    columns = [column[0] for column in result.description]
    for row in result.fetchall():
        print()
        _print_turn(dict(zip(columns, row, strict=True)))
    print()
    print(
        bold(
            _spread(f"Total: {counted(turn_count, 'turn')}, {counted(calls, 'call')}", cell("cost_usd", cost))
        )
    )
    print()
    print_unpriced(unpriced_calls)
    print_load_time(connection)


def _print_turn(turn: dict[str, Any]) -> None:
    facts = [cell("started_at", turn["local_start"]), counted(turn["calls"], "call")]
    if turn["total_tokens"]:
        facts.append(f"{cell('total_tokens', turn['total_tokens'])} tokens")
    if turn["delegated_cost_usd"]:
        facts.append(f"subagents {cell('cost_usd', turn['delegated_cost_usd'])}")
    number = "" if turn["turn_idx"] is None else f"#{turn['turn_idx']}"
    print(
        bold(
            _spread(
                number.ljust(len(_INDENT) - 1) + " " + " · ".join(facts), cell("cost_usd", turn["cost_usd"])
            )
        )
    )
    _print_indented((turn["prompt"] or "(no text)") if number else "(automated work, outside any turn)", str)
    if turn["tools"]:
        _print_indented(turn["tools"], dim)


def _print_indented(text: str, style: Callable[[str], str]) -> None:
    for line in wrap(one_line(text), screen_width() - len(_INDENT)):
        print(_INDENT + style(line))


def _spread(left: str, right: str) -> str:
    room = screen_width() - width_of(right) - 1
    left = shorten(left, room)
    return f"{left}{' ' * (room - width_of(left))} {right}"
