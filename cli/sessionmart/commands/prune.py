"""Remove whole sessions, with their subagents, from the archive and from every table.

It lists what would go and asks first. The transcripts on disk are never changed, and the pruned
lines are not loaded from them again. Lines that a session gains later are loaded.

Examples:
  sessionmart prune --before 2026-01-01
  sessionmart prune --session 7c1e52aa-03bd-4f6e-9a41-5d20c8e7b913 --yes
"""

import argparse
from datetime import date
from pathlib import Path

from duckdb import DuckDBPyConnection

from sessionmart import prune as pruning
from sessionmart.terminal.cells import counted
from sessionmart.terminal.text import one_line
from sessionmart_warehouse import warehouse
from sessionmart_warehouse.errors import UserError

_SESSIONS_LISTED = 20
_TIME_ZONE = "(select time_zone from sessionmart_internal.int_settings)"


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
    from sessionmart.prune.rewrite import replace_warehouse

    _check_is_built(args.db)
    with warehouse.connect(args.db, read_only=False) as connection:
        _choose(connection, args)
        sessions = connection.execute(
            f"""select session_id, strftime(timezone({_TIME_ZONE}, ended_at), '%Y-%m-%d'),
                line_count, file_count
            from doomed_sessions order by ended_at desc, session_id"""
        ).fetchall()
        if not sessions:
            print(f"Nothing to prune: no session ended before {args.before}.")
            return 0
        _show(connection, sessions)
        if not (args.yes or _is_confirmed()):
            raise UserError("Nothing was pruned. Answer y, or pass --yes.")
        replace_warehouse(connection, args.db)
    print(f"Pruned {counted(len(sessions), 'session')}.")
    print(
        "Your own tables, exports and published copies are unchanged; publish again to update those copies."
    )
    return 0


def _check_is_built(db: Path) -> None:
    with warehouse.connect(db) as connection:
        [(is_built,)] = connection.execute(
            """select count(*) = 2 from information_schema.tables
            where table_schema = 'sessionmart_internal'
                and table_name in ('int_settings', 'stg_openclaw__message_lines')"""
        ).fetchall()
    if not is_built:
        raise UserError(f"{db} has not been built yet. Run `sessionmart build` first.")


def _choose(connection: DuckDBPyConnection, args: argparse.Namespace) -> None:
    """Create the temporary tables doomed_sessions, doomed_lines and kept_copies."""
    connection.execute(_read_sql("line_sessions"))
    connection.execute(
        f"""create temp table doomed_sessions as select * from archived_sessions
        where list_contains(?, session_id) or ended_at < timezone({_TIME_ZONE}, cast(? as timestamp))""",
        [args.session or [], args.before],
    )
    found = {
        session_id for (session_id,) in connection.sql("select session_id from doomed_sessions").fetchall()
    }
    for wanted in args.session or []:
        if wanted not in found:
            raise UserError(
                f"The archive has no session {wanted!r}. Give a full id, as `sessionmart report sessions "
                "--format csv` prints it; a subagent goes with its parent."
            )
    connection.execute(_read_sql("doomed_lines"))


def _read_sql(name: str) -> str:
    return Path(pruning.__file__).with_name(f"{name}.sql").read_text(encoding="utf-8")


def _show(connection: DuckDBPyConnection, sessions: list[tuple[str, str, int, int]]) -> None:
    [(lines,)] = connection.execute("select count(*) from doomed_lines").fetchall()
    print(f"This removes {counted(len(sessions), 'session')} and {counted(lines, 'line')} for good:")
    for session_id, last_day, line_count, file_count in sessions[:_SESSIONS_LISTED]:
        size = f"{counted(line_count, 'line')} in {counted(file_count, 'file')}"
        print(f"  {one_line(session_id)}  ended {last_day}  {size}")
    if len(sessions) > _SESSIONS_LISTED:
        print(f"  and {len(sessions) - _SESSIONS_LISTED:,} that ended earlier")
    for session_id, messages in connection.execute("from kept_copies order by session_id").fetchall():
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
