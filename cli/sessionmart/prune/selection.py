"""Work out what a prune would remove, in the temporary tables doomed_sessions and doomed_lines."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

import duckdb
from duckdb import DuckDBPyConnection

from sessionmart_loader.agents import FORMATS
from sessionmart_warehouse.errors import UserError
from sessionmart_warehouse.warehouse import fetch_value


class Session(NamedTuple):
    session_id: str
    last_day: str | None
    line_count: int
    file_count: int


class Selection(NamedTuple):
    """`kept_copies` has each kept fork, with how many of the pruned messages it holds."""

    sessions: list[Session]
    line_count: int
    kept_copies: list[tuple[str, int]]


def select(connection: DuckDBPyConnection, session_ids: list[str], before: date | None) -> Selection:
    _check_is_current(connection)
    transcript_formats = [name for name, file_format in FORMATS.items() if file_format.is_transcript]
    connection.execute("set variable transcript_formats = ?", [transcript_formats])
    _run_script(connection, "sessions")
    connection.execute(
        """create temp table doomed_sessions as select * from archived_sessions
        where list_contains(?, session_id) or local_ended_at < cast(? as timestamp)""",
        [session_ids, before],
    )
    rows = connection.execute(
        """select session_id, strftime(local_ended_at, '%Y-%m-%d'), line_count, file_count
        from doomed_sessions order by local_ended_at desc, session_id"""
    ).fetchall()
    if unknown := sorted(set(session_ids) - {session_id for session_id, *_ in rows}):
        raise UserError(
            f"The archive has no session {unknown[0]!r}. Give a full id, as `sessionmart report sessions "
            "--format csv` prints it; a subagent goes with its parent."
        )
    _run_script(connection, "doomed_lines")
    return Selection(
        [Session(*row) for row in rows],
        fetch_value(connection, "select count(*) from doomed_lines"),
        connection.execute("from kept_copies order by session_id").fetchall(),
    )


def _check_is_current(connection: DuckDBPyConnection) -> None:
    """The models say which session a line belongs to, so they must have seen every line."""
    try:
        is_current = fetch_value(
            connection,
            """select min(watermark) = (select last_entry_id from sessionmart_archive.info)
                and count_if(model = 'int_line_sessions') = 1
            from sessionmart_internal.build_state""",
        )
    except duckdb.CatalogException:
        is_current = False
    if not is_current:
        raise UserError("The tables are behind the archive. Run `sessionmart build` first.")


def _run_script(connection: DuckDBPyConnection, name: str) -> None:
    connection.execute(Path(__file__).with_name(f"{name}.sql").read_text(encoding="utf-8"))
