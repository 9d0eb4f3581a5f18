"""Finds and ranks the entries of a SQLite store that hold every term."""

import re
import sqlite3
from typing import NamedTuple

from sessionmart.search.terms import Term, snippet
from sessionmart_warehouse.errors import UserError

_SESSIONS_LISTED = 5


class Hit(NamedTuple):
    session_id: str
    seq: int
    created_at: str | None
    role: str | None
    snippet: str


class Scope(NamedTuple):
    """A root session with its subagents, or one subagent."""

    column: str
    session_id: str


def find(store: sqlite3.Connection, terms: list[Term], session_prefix: str | None, limit: int) -> list[Hit]:
    """The best `limit` hits, best first. Of two that rank alike, the one stored later comes first."""
    scope = None if session_prefix is None else _resolve_session(store, session_prefix)
    values: dict[str, object] = {"limit": limit, "session": scope and scope.session_id}
    indexed = [f'"{term.text}"' for term in terms if not term.is_substring]
    substrings = [term.text for term in terms if term.is_substring]
    conditions = [f"entry.{scope.column} = :session"] if scope else []
    scores = ["-bm25(ctx_fts)"] if indexed else []

    for i, text in enumerate(substrings):
        values |= {f"text_{i}": text, f"like_{i}": _like_pattern(text), f"glob_{i}": _glob_pattern(text)}
        conditions.append(rf"entry.content_text like :like_{i} escape '\'")
        if any(map(_is_cased_beyond_ascii, text)):
            conditions.append(f"entry.content_text glob :glob_{i}")
        scores.append(_density(f":text_{i}"))

    source, rowid = "ctx_session_entries as entry", "entry.rowid"
    if indexed:
        values["indexed"] = " ".join(indexed)
        source, rowid = "ctx_fts", "ctx_fts.rowid"
        if conditions:
            source += " cross join ctx_session_entries as entry on entry.rowid = ctx_fts.rowid"
        conditions.append("ctx_fts match :indexed")
        if scope:
            # A session's rows lie close together, and the index can skip to them.
            rows = f"from ctx_session_entries where {scope.column} = :session"
            conditions.append(
                f"ctx_fts.rowid between (select min(rowid) {rows}) and (select max(rowid) {rows})"
            )

    best = store.execute(
        f"select {rowid} from {source} where {' and '.join(conditions)} "
        f"order by {' + '.join(scores)} desc, {rowid} desc limit :limit",
        values,
    )
    entry = "select session_id, seq, created_at, role, content_text from ctx_session_entries where rowid = ?"
    entries = (store.execute(entry, row).fetchone() for row in best.fetchall())
    return [Hit(session, seq, at, role, snippet(text, terms)) for session, seq, at, role, text in entries]


def _resolve_session(store: sqlite3.Connection, prefix: str) -> Scope:
    prefix = prefix.encode(errors="replace").decode()
    for column in ("root_session_id", "session_id"):
        query = (
            f"select distinct {column} from ctx_session_entries "
            f"where {column} between ?1 and ?1 || char(1114111) order by 1 limit {_SESSIONS_LISTED + 1}"
        )
        found = [session for (session,) in store.execute(query, [prefix])]
        if len(found) == 1 or prefix in found:
            return Scope(column, found[0])
        if found:
            more = ", ..." if len(found) > _SESSIONS_LISTED else ""
            raise UserError(
                f"several sessions start with {prefix}: {', '.join(found[:_SESSIONS_LISTED])}{more}"
            )
    raise UserError(f"no session starts with {prefix}; `sessionmart report sessions` lists them")


def _like_pattern(text: str) -> str:
    """Matches `text` anywhere. LIKE folds the case of ASCII only, so any character stands in for the rest."""
    escaped = re.sub(r"[%_\\]", r"\\\g<0>", text)
    return "%" + "".join("_" if _is_cased_beyond_ascii(c) else c for c in escaped) + "%"


def _glob_pattern(text: str) -> str:
    """Matches exactly `text` in any case, ten times slower than LIKE."""
    spellings = ({c, *(case for case in (c.lower(), c.upper()) if len(case) == 1)} for c in text)
    return (
        "*" + "".join(f"[{''.join(s)}]" if len(s) > 1 or s & set("*?[") else s.pop() for s in spellings) + "*"
    )


def _is_cased_beyond_ascii(character: str) -> bool:
    return not character.isascii() and character.lower() != character.upper()


def _density(parameter: str) -> str:
    """A score in the manner of BM25, which the index cannot give: more matches in less text is better."""
    size = "length(entry.content_text)"
    without = f"length(replace(lower(entry.content_text), lower({parameter}), ''))"
    return f"(1 - 1 / (1 + max(1, ({size} - {without}) / length({parameter})) / (0.3 + {size} / 1000.0)))"
