"""Finding, listing and describing sessions. Times are local. `conversation` reads their messages."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from duckdb import DuckDBPyConnection

from sessionmart.queries.filters import Filters, define_filters
from sessionmart.queries.sql_files import Record, execute, fetch
from sessionmart_warehouse.errors import UserError

SUBAGENT_INFIX = ":subagent:"
_CANDIDATES_NAMED = 4


@dataclass(frozen=True)
class Session:
    """A session with its subagents' costs, or one subagent. A cost is None if no call has a price."""

    session_id: str
    root_session_id: str
    agent: str
    title: str | None
    project: str | None
    cwd: str | None
    file_path: str | None
    started_at: datetime | None
    ended_at: datetime | None
    last_seq: int
    last_turn: int
    turns: int  # that were answered
    models: list[str]
    calls: int
    unpriced_calls: int
    cost_usd: Decimal | None
    delegated_cost_usd: Decimal | None

    @property
    def is_subagent(self) -> bool:
        return self.session_id != self.root_session_id


def find_session(connection: DuckDBPyConnection, wanted: str) -> str:
    """The whole id of the session or subagent whose id starts with `wanted`."""
    wanted = wanted.strip()
    parent, infix, subagent = wanted.partition(SUBAGENT_INFIX)
    found = fetch(connection, "sessions_named", prefix=wanted) or fetch(
        connection, "subagents_named", parent=parent if infix else "", prefix=subagent if infix else wanted
    )
    ids: list[str] = [row["session_id"] for row in found]
    if not ids:
        raise UserError(f"No session id starts with {wanted!r}. `sessionmart report sessions` lists them.")
    if len(ids) > 1 and ids[0] != wanted:
        raise UserError(
            f"{len(ids):,} session ids start with {wanted!r}, such as {', '.join(ids[:_CANDIDATES_NAMED])}."
        )
    return ids[0]


def read_session(connection: DuckDBPyConnection, wanted: str) -> Session:
    """The session or subagent whose id starts with `wanted`."""
    [row] = fetch(connection, "session", session_id=find_session(connection, wanted))
    return Session(**row)


def list_sessions(
    connection: DuckDBPyConnection,
    filters: Filters,
    *,
    words: str = "",
    by_cost: bool = False,
    limit: int = 50,
    offset: int = 0,
) -> list[Record]:
    """Sessions, newest or costliest first. `words` are looked for in titles and ids.

    Every row also has the count and the cost of all that match, as `all_sessions` and `all_cost_usd`.
    """
    define_filters(connection, filters)
    terms = words.lower().split() or [""]
    return fetch(connection, "sessions", words=terms, by_cost=by_cost, row_limit=limit, row_offset=offset)


def list_projects_and_agents(connection: DuckDBPyConnection) -> tuple[list[str], list[str]]:
    """What sessions can be filtered by."""
    [row] = fetch(connection, "projects_and_agents")
    return row["projects"] or [], row["agents"] or []


def list_subagents(connection: DuckDBPyConnection, session: Session) -> list[Record]:
    """The subagents of the session's family, in the order in which they started."""
    return fetch(connection, "subagents", root_session_id=session.root_session_id)


def list_turns(connection: DuckDBPyConnection, session: Session) -> list[Record]:
    """Each turn's place and cost, with the start of its prompt."""
    return fetch(connection, "turns", session_id=session.session_id)


def summarise_turns(
    connection: DuckDBPyConnection, session: Session, *, in_local_time: bool = False
) -> DuckDBPyConnection:
    """Start a query of each turn's whole prompt, tokens, cost and tools. Work outside any turn is last."""
    return execute(connection, "turn_summaries", session_id=session.session_id, in_local_time=in_local_time)


def read_version(connection: DuckDBPyConnection, root_session_id: str) -> int | None:
    """A number that rises whenever the session or one of its subagents changes."""
    rows = fetch(connection, "session_version", session_id=root_session_id)
    return rows[0]["last_entry_id"] if rows else None
