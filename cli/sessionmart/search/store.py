"""The index beside the warehouse: an FTS5 table of words, with no copy of the text. It can be deleted.

It knows a text only by its `search_key`. Which messages have that text is the warehouse's business, so an
entry in the index never changes, and one that no message has any more is merely never found.
"""

import os
import re
import sqlite3
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from duckdb import DuckDBPyConnection

from sessionmart.queries.sql_files import fetch
from sessionmart.search.texts import read_texts
from sessionmart_warehouse.errors import UserError

_WORDS = "using fts5 (text, content = '', tokenize = 'ascii')"
_TABLES = (
    "create table state (rules text not null, watermark integer not null)",
    "create table texts (id integer primary key, search_key integer not null unique)",
    f"create virtual table words {_WORDS}",
    # FTS5 holds all the words of a row in memory, so a very long text is indexed in parts.
    "create table parts (id integer primary key, search_key integer not null)",
    f"create virtual table part_words {_WORDS}",
    # Gather 32 MB of words before each write, in place of 1 MB: a bulk load then has little to merge.
    f"insert into words (words, rank) values ('hashsize', {2**25})",
    f"insert into part_words (part_words, rank) values ('hashsize', {2**25})",
)
_FORMAT = "2"
_PART_CHARS, _OVERLAP_CHARS = 1_000_000, 10_000
_BETWEEN_WORDS = re.compile(r"[^a-z0-9\x80-\U0010ffff]|\Z")
# An update that is interrupted keeps its work in steps of this much text.
_CHARS_PER_COMMIT = 100_000_000
# Long enough for another search to finish the first update of a very large index.
_LOCK_WAIT_SECONDS = 600


def path_for(db: Path) -> Path:
    return Path(f"{db.resolve()}.search.sqlite")


def discard(db: Path) -> None:
    """Delete the index, and the journal that a killed update leaves."""
    for suffix in ("", "-journal"):
        Path(f"{path_for(db)}{suffix}").unlink(missing_ok=True)


def ranked_keys(connection: DuckDBPyConnection, db: Path, phrases: Sequence[str]) -> list[int]:
    """The keys of the texts that hold every FTS5 phrase, best first, once the index is up to date."""

    def attempt() -> list[int]:
        with closing(_open(path_for(db))) as index:
            _update(index, connection)
            return _look_up(index, phrases)

    try:
        return attempt()
    except sqlite3.OperationalError as error:
        # Locks, permissions, space or a SQLite without FTS5, which starting again would not cure.
        raise UserError(f"Cannot use the search index {path_for(db)}: {error}.") from error
    except sqlite3.DatabaseError:
        discard(db)
        return attempt()


def _open(path: Path) -> sqlite3.Connection:
    # Closing any handle on a file drops this process's locks on it, so an existing one is left alone.
    if not path.exists():
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    return sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)


def _look_up(index: sqlite3.Connection, phrases: Sequence[str]) -> list[int]:
    ranked = index.execute(
        "select search_key from words cross join texts on texts.id = words.rowid "
        "where words match ? order by bm25(words), texts.id desc",
        [" ".join(phrases)],
    ).fetchall()
    in_a_part = (
        "select search_key from part_words cross join parts on id = part_words.rowid where text match ?"
    )
    ranked += index.execute(
        f"{' intersect '.join([in_a_part] * len(phrases))} group by 1", phrases
    ).fetchall()
    return [key for (key,) in ranked]


def _update(index: sqlite3.Connection, connection: DuckDBPyConnection) -> None:
    [state] = fetch(connection, "search_state")
    rules, watermark = f"{_FORMAT}:{state['rules']}", state["watermark"]
    if _watermark(index, rules) == watermark:
        return
    index.execute("pragma auto_vacuum = full")
    index.execute("begin immediate")
    since = _watermark(index, rules)
    if since is None:
        _start_afresh(index, rules)
    # A lower watermark is that of a warehouse put back from a copy.
    [changed] = fetch(connection, "search_changed_keys", since=since if since and since <= watermark else 0)
    [(missing,)] = index.execute(
        "select coalesce(group_concat(value), '') from json_each(?) "
        "where value not in (select search_key from texts)",
        [f"[{changed['search_keys']}]"],
    )
    pending_chars = 0
    for key, text in _read_ahead(read_texts(connection, missing, folded=True)):
        _add(index, key, text)
        pending_chars += len(text)
        if pending_chars > _CHARS_PER_COMMIT:
            index.execute("commit").execute("begin immediate")
            pending_chars = 0
    index.execute("update state set watermark = ?", [watermark]).execute("commit")


def _read_ahead(batches: Iterator[list[tuple[int, str]]]) -> Iterator[tuple[int, str]]:
    """DuckDB makes each batch while SQLite indexes the one before."""
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, batches, None)
        while batch := coming.result():
            coming = reader.submit(next, batches, None)
            yield from batch


def _watermark(index: sqlite3.Connection, rules: str) -> int | None:
    """The last archive line that the index reflects. None if it is new, or was made by other rules."""
    if not index.execute("select 1 from sqlite_master where name = 'state'").fetchall():
        return None
    [(watermark,)] = index.execute("select max(watermark) from state where rules = ?", [rules])
    return None if watermark is None else int(watermark)


def _start_afresh(index: sqlite3.Connection, rules: str) -> None:
    """A prune changes the rules too, so no word of the old index may stay in the file."""
    index.execute("pragma secure_delete = on")
    # Virtual tables have no root page. They go first, and take their own tables with them.
    for (table,) in index.execute(
        "select name from sqlite_master where type = 'table' order by rootpage"
    ).fetchall():
        index.execute(f'drop table if exists "{table}"')
    for statement in _TABLES:
        index.execute(statement)
    index.execute("insert into state values (?, 0)", [rules])


def _add(index: sqlite3.Connection, key: int, text: str) -> None:
    added = index.execute("insert or ignore into texts (search_key) values (?)", [key])
    if not added.rowcount:
        # Another search got to it between two steps of this one.
        return
    if len(text) <= _PART_CHARS:
        index.execute("insert into words (rowid, text) values (?, ?)", [added.lastrowid, text])
        return
    for part in _parts(text):
        part_id = index.execute("insert into parts (search_key) values (?)", [key]).lastrowid
        index.execute("insert into part_words (rowid, text) values (?, ?)", [part_id, part])


def _parts(text: str) -> Iterator[str]:
    """Cut between words. Each part runs on into the next, so that a phrase is whole in one of them."""

    def next_gap(position: int) -> int:
        return next(_BETWEEN_WORDS.finditer(text, position)).start()

    start = 0
    while start < len(text):
        end = next_gap(start + _PART_CHARS)
        yield text[start : next_gap(end + _OVERLAP_CHARS)]
        start = end
