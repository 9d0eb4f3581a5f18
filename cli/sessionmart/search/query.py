"""Finds and ranks the titles and messages that hold every term, for the terminal, the viewer and MCP."""

from collections.abc import Iterator
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from sessionmart.masking import MASKING_REACH, mask_text
from sessionmart.queries.filters import Filters, define_filters
from sessionmart.queries.macros import define_macros
from sessionmart.queries.sessions import find_session
from sessionmart.queries.sql_files import Record, fetch
from sessionmart.search import store
from sessionmart.search.terms import Term, parse, snippet
from sessionmart.search.texts import LISTED_KEYS_MACRO, read_texts
from sessionmart_warehouse.errors import UserError
from sessionmart_warehouse.warehouse import quote_text

# As they are asked for, and as hits name them.
ROLES = {"user": "user", "assistant": "assistant", "tool": "toolResult", "title": "title"}

# The best texts nearly always fill a page, and the warehouse is then not asked about the others.
_BEST_TEXTS = 500
_MOST_ROWS = 2**40


class Hit(NamedTuple):
    """A message, or with the role `title` a session. The snippet's matches are marked «like this»."""

    session_id: str
    seq: int
    created_at: str | None
    role: str
    snippet: str
    title: str | None
    project: str | None
    local_time: datetime | None
    turn_idx: int | None
    agent: str
    root_session_id: str


def find(
    connection: DuckDBPyConnection,
    db: Path,
    query: str,
    filters: Filters,
    limit: int,
    offset: int = 0,
    *,
    session: str | None = None,
    role: str | None = None,
    substrings: bool = False,
    masked: bool = False,
) -> list[Hit]:
    """Titles first, and then messages, best first. `session` is a prefix, and brings its subagents.

    With `masked`, credentials are not shown, and not found either: a search could guess one letter by letter.
    """
    terms = parse(connection, query, substrings=substrings)
    stored_role = _stored_role(role) if role else None
    define_filters(connection, filters)
    _define_scope(connection, session and find_session(connection, session), stored_role)
    _define_terms(connection, terms)

    end = min(offset + limit, _MOST_ROWS)
    titles = fetch(connection, "search_titles") if stored_role in {None, "title"} else []
    title_hits = (
        Hit(**row, snippet=shown) for row in titles if (shown := _snippet(row["title"], terms, masked=masked))
    )
    message_hits = (
        hit
        for keys in (() if stored_role == "title" else _likely_keys(connection, db, terms))
        for hit in _message_hits(connection, keys, terms, end, masked=masked)
    )
    hits = list(islice(chain(title_hits, message_hits), min(offset, end), end))
    return [hit._replace(title=hit.title and mask_text(hit.title)) for hit in hits] if masked else hits


def _stored_role(role: str) -> str:
    if role not in {*ROLES, *ROLES.values()}:
        raise UserError(f"There is no role {role!r}. Choose from: {', '.join(ROLES)}.")
    return ROLES.get(role, role)


def _define_scope(connection: DuckDBPyConnection, session_id: str | None, role: str | None) -> None:
    in_session = f"{quote_text(session_id)} in (own_id, root_id)" if session_id else "true"
    conditions = (
        "in_session(own_id, root_id)",
        "in_period(cast(local_time(utc_time) as date))",
        f"speaker = '{role}'" if role else "true",
    )
    scope = {
        "in_session(own_id, root_id)": in_session,
        "in_scope(own_id, root_id, speaker, utc_time)": " and ".join(conditions),
    }
    define_macros(connection, scope | LISTED_KEYS_MACRO)


def _define_terms(connection: DuckDBPyConnection, terms: list[Term]) -> None:
    """DuckDB compiles a pattern once only if it is a constant, so the terms are written into macros."""

    def matches_all(patterns: list[str]) -> str:
        return " and ".join(f"regexp_matches(content, {quote_text(each)})" for each in patterns) or "true"

    gap = r"[^a-z0-9\x{80}-\x{10ffff}]"
    phrases = [
        f"(^|{gap}){term.spaced_term.replace(' ', f'{gap}+')}({gap}|$)" for term in terms if term.is_words
    ]
    scanned = [term for term in terms if not term.is_words]
    same_in_json = [term for term in scanned if term.term.isprintable() and not set(term.term) & set('"\\')]
    macros = {
        "holds_words(content)": matches_all(phrases),
        "holds_substrings(content)": matches_all([term.pattern for term in scanned]),
        "holds_escaped_substrings(content)": matches_all([term.pattern for term in same_in_json]),
    }
    define_macros(connection, macros)


def _likely_keys(connection: DuckDBPyConnection, db: Path, terms: list[Term]) -> Iterator[list[int]]:
    """Runs of texts, best first. Only a text with long values may yet turn out to lack a substring."""
    phrases = [phrase for term in terms if (phrase := term.index_phrase())]
    scanned = [term for term in terms if not term.is_words]
    ranked = store.ranked_keys(connection, db, phrases) if phrases else None

    def scan(keys: list[int] | None) -> list[int]:
        listed = None if keys is None else _listed(keys)
        [row] = fetch(connection, "search_scan", search_keys=listed, pattern=scanned[0].pattern)
        return list(row["search_keys"] or ())

    if ranked is None or len(scanned) == len(terms):
        yield scan(ranked) if ranked != [] else []
        return
    for keys in (ranked[:_BEST_TEXTS], ranked[_BEST_TEXTS:]):
        kept = set(scan(keys) if scanned and keys else keys)
        yield [key for key in keys if key in kept]


def _message_hits(
    connection: DuckDBPyConnection, keys: list[int], terms: list[Term], wanted: int, *, masked: bool
) -> Iterator[Hit]:
    snippets: dict[int, str | None] = {}
    for places in _pages_of_places(connection, keys, wanted):
        unread = [place["search_key"] for place in places if place["search_key"] not in snippets]
        for key, text in chain.from_iterable(read_texts(connection, _listed(unread))):
            snippets[key] = _snippet(text, terms, masked=masked)
        for place in places:
            if shown := snippets[place.pop("search_key")]:
                yield Hit(**place, snippet=shown)


def _pages_of_places(connection: DuckDBPyConnection, keys: list[int], size: int) -> Iterator[list[Record]]:
    """The first page is enough unless some of its messages are turned down. Each next one is larger."""
    offset = 0
    while keys:
        places = fetch(
            connection, "search_places", search_keys=_listed(keys), row_limit=size, row_offset=offset
        )
        yield places
        if len(places) < size:
            return
        offset, size = offset + size, size * 8


def _snippet(text: str, terms: list[Term], *, masked: bool) -> str | None:
    """None if the text is no hit after all."""
    if not all(term.find(text) for term in terms if not term.is_words):
        return None
    if masked:
        found = {term: match for term in terms if (match := term.find(text))}
        if len(text) > 4 * MASKING_REACH:
            starts = [match.start() for match in found.values()] or [0]
            text = "\n".join(text[max(0, at - MASKING_REACH) : at + MASKING_REACH] for at in starts)
        text = mask_text(text)
        if not all(term.find(text) for term in found):
            return None
    return snippet(text, terms)


def _listed(keys: list[int]) -> str:
    return ",".join(map(str, keys))
