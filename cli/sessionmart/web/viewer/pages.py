"""The pages that lead to a session: the dashboard, the list and the search."""

import re

from duckdb import DuckDBPyConnection
from starlette.datastructures import QueryParams
from starlette.responses import HTMLResponse, Response

from sessionmart.build.current import staleness
from sessionmart.conversation.labels import agent_name
from sessionmart.queries.filters import Filters
from sessionmart.queries.sessions import list_projects_and_agents, list_sessions
from sessionmart.search.query import Hit, find
from sessionmart.search.terms import MARK_END, MARK_START
from sessionmart.terminal.cells import cells
from sessionmart.web.dashboard.page import as_front_page
from sessionmart.web.templating import render
from sessionmart_warehouse.errors import UserError
from sessionmart_warehouse.warehouse import path_of

_SESSIONS_PER_PAGE = 60
_HITS_PER_PAGE = 30
_MOST_DIGITS = 15
_MARKED = re.compile(f"{MARK_START}([^{MARK_START}]*?){MARK_END}")


class NotFoundError(Exception):
    """The address names nothing that the warehouse holds."""


def number(query: QueryParams, name: str) -> int | None:
    text = query.get(name)
    if text and not (text.isascii() and text.isdigit() and len(text) <= _MOST_DIGITS):
        raise NotFoundError(f"In this address, {name} must be a number.")
    return int(text) if text else None


def front(connection: DuckDBPyConnection, _query: QueryParams) -> Response:
    return HTMLResponse(as_front_page(connection))


def sessions(connection: DuckDBPyConnection, query: QueryParams) -> Response:
    page = number(query, "page") or 1
    try:
        problem = None
        rows = list_sessions(
            connection,
            Filters.from_options(query),
            words=query.get("q", ""),
            by_cost=query.get("order") == "cost",
            limit=_SESSIONS_PER_PAGE,
            offset=(page - 1) * _SESSIONS_PER_PAGE,
        )
    except UserError as error:
        problem, rows = str(error), []
    has_more = bool(rows) and rows[0]["all_sessions"] > page * _SESSIONS_PER_PAGE
    return _listing(
        connection, "sessions.html", query, rows=rows, problem=problem, page=page, has_more=has_more
    )


def search(connection: DuckDBPyConnection, query: QueryParams) -> Response:
    page = number(query, "page") or 1
    try:
        problem, hits = None, _hits(connection, query, page)
    except UserError as error:
        problem, hits = str(error), []
    return _listing(
        connection,
        "search.html",
        query,
        hits=[(hit, _MARKED.split(hit.snippet)) for hit in hits[:_HITS_PER_PAGE]],
        problem=problem,
        page=page,
        has_more=len(hits) > _HITS_PER_PAGE,
    )


def _hits(connection: DuckDBPyConnection, query: QueryParams, page: int) -> list[Hit]:
    """A page of hits, and one more if there is a next page."""
    words, db = query.get("q", "").strip(), path_of(connection)
    if not words or not db:
        return []
    offset = (page - 1) * _HITS_PER_PAGE
    return find(
        connection,
        db,
        words,
        Filters.from_options(query),
        _HITS_PER_PAGE + 1,
        offset,
        session=query.get("session"),
        role=query.get("role"),
    )


def _listing(connection: DuckDBPyConnection, template: str, query: QueryParams, **values: object) -> Response:
    projects, agents = list_projects_and_agents(connection)
    names = sorted(zip(projects, cells("project", projects), strict=True), key=lambda pair: pair[1].lower())
    page = render(
        template,
        query=dict(query),
        projects=dict(names),
        agents={agent: agent_name(agent) for agent in agents},
        notice=staleness(connection),
        **values,
    )
    return HTMLResponse(page, 400 if values["problem"] else 200)
