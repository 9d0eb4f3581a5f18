"""Where the money of one session or subagent went: by call, by cache break and by what filled its context."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from sessionmart.queries.sessions import Session
from sessionmart.queries.sql_files import Record, fetch


def call_runs(connection: DuckDBPyConnection, session: Session, most: int) -> list[Record]:
    """The calls in order, in `most` runs at most. A run's `seq` is its most notable message."""
    return fetch(connection, "call_runs", session_id=session.session_id, most_runs=most)


def cache_breaks(connection: DuckDBPyConnection, session: Session, seqs: Sequence[int]) -> list[Record]:
    """The cache breaks from the first of `seqs` to the last."""
    place = {"first_seq": min(seqs, default=0), "last_seq": max(seqs, default=0)}
    return fetch(connection, "cache_breaks", session_id=session.session_id, **place)


def carried_costs(connection: DuckDBPyConnection, session: Session, seqs: Sequence[int]) -> list[Record]:
    """What the tool results at `seqs` went on to cost, as context of later calls."""
    return fetch(connection, "carried_costs", session_id=session.session_id, seqs=seqs) if seqs else []


def context_sources(connection: DuckDBPyConnection, session: Session) -> list[Record]:
    """The cost of input by what was in the context, costliest first."""
    return fetch(connection, "context_sources", session_id=session.session_id)


def costliest_results(connection: DuckDBPyConnection, session: Session, most: int) -> list[Record]:
    """The tool results that cost most to keep in the context."""
    return fetch(connection, "costliest_results", session_id=session.session_id, row_limit=most)


def savings(connection: DuckDBPyConnection, session: Session) -> list[Record]:
    """What would have saved a cent or more, with the message of the largest case. A subagent has none."""
    return fetch(connection, "session_savings", session_id=session.session_id)
