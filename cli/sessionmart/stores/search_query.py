"""Finds and ranks the entries of a SQLite store that hold every term."""

import re
import sqlite3
from typing import NamedTuple

from sessionmart.stores.search_terms import Term, snippet
from sessionmart_loader.errors import UserError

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


def resolve_session(store: sqlite3.Connection, prefix: str) -> Scope:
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


def find(store: sqlite3.Connection, terms: list[Term], scope: Scope | None, limit: int) -> list[Hit]:
    """The best `limit` hits, best first. Of two that rank alike, the one stored later comes first."""
    values: dict[str, object] = {"limit": limit, "session": scope and scope.session_id}
    indexed = [f'"{term.text}"' for term in terms if not term.is_substring]
    substrings = [term.text for term in terms if term.is_substring]
    conditions = [f"entry.{scope.column} = :session"] if scope else []
    scores = ["-bm25(ctx_fts)"] if indexed else []

    for i, text in enumerate(substrings):
        operator, values[f"pattern_{i}"] = _ignoring_case(text)
        values[f"text_{i}"] = text
        conditions.append(f"entry.content_text {operator.format(f':pattern_{i}')}")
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


def _ignoring_case(text: str) -> tuple[str, str]:
    """An operator and its pattern, to find `text` anywhere. LIKE is quicker but folds ASCII letters only."""
    if all(c.isascii() or c.lower() == c.upper() for c in text):
        return r"like {} escape '\'", "%" + re.sub(r"[%_\\]", r"\\\g<0>", text) + "%"
    spellings = ({c, *(case for case in (c.lower(), c.upper()) if len(case) == 1)} for c in text)
    classes = (f"[{''.join(s)}]" if len(s) > 1 or s & set("*?[") else s.pop() for s in spellings)
    return "glob {}", f"*{''.join(classes)}*"


def _density(parameter: str) -> str:
    """A score in the manner of BM25, which the index cannot give: more matches in less text is better."""
    size = "length(entry.content_text)"
    without = f"length(replace(lower(entry.content_text), lower({parameter}), ''))"
    return f"(1 - 1 / (1 + max(1, ({size} - {without}) / length({parameter})) / (0.3 + {size} / 1000.0)))"
