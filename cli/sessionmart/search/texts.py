"""Reads searched texts from the warehouse by their keys, whole, and few at a time."""

import json
from collections.abc import Iterator

from duckdb import DuckDBPyConnection

from sessionmart.queries.long_values import whole_texts
from sessionmart.queries.sql_files import execute

_BATCH_CHARS = 8_000_000
_ROWS_PER_FETCH = 2048
_TEXT = "coalesce(sessionmart_internal.searched_text(role, content_text, content_blocks), '')"
_LONG_BATCHES = "select string_agg(row_id, ',') from search_sources where batch is not null group by batch"

# Keys travel between the two databases as one text with commas: row by row would take far longer.
LISTED_KEYS_MACRO = {
    "listed_keys()": """table
        select cast(unnest(search_keys) as bigint) as search_key, generate_subscripts(search_keys, 1) as place
        from (select string_split(nullif(getvariable('search_keys'), ''), ',') as search_keys)"""
}


def read_texts(
    connection: DuckDBPyConnection, search_keys: str, *, folded: bool = False
) -> Iterator[list[tuple[int, str]]]:
    """Batches of keys with their texts. The connection needs LISTED_KEYS_MACRO, and is busy until the end."""
    fold = "sessionmart_internal.folded" if folded else ""
    execute(connection, "search_sources", search_keys=search_keys, batch_chars=_BATCH_CHARS)
    stored = connection.execute(
        f"select search_key, {fold}({_TEXT}) from sessionmart_internal.int_entries "
        "where rowid in (select row_id from search_sources where batch is null)"
    )
    while rows := stored.fetchmany(_ROWS_PER_FETCH):
        yield rows
    for (row_ids,) in connection.execute(_LONG_BATCHES).fetchall():
        keys, texts = _long_texts(connection, row_ids)
        if folded:
            texts = [text for (text,) in connection.execute(f"select {fold}(unnest(?))", [texts]).fetchall()]
        yield list(zip(keys, texts, strict=True))


def _long_texts(connection: DuckDBPyConnection, row_ids: str) -> tuple[list[int], list[str]]:
    rows = connection.execute(
        f"""select
            search_key,
            sessionmart_archive.split_at_markers(to_json({_TEXT})),
            case
                when role = 'assistant' and sessionmart_internal.lacks_elements(content_blocks) then entry_id
            end,
            session_id,
            seq
        from sessionmart_internal.int_entries
        where rowid in ({row_ids})"""
    ).fetchall()
    texts = list(map(json.loads, whole_texts(connection, [parts for _, parts, *_ in rows])))
    for place, (_, _, entry_id, session_id, seq) in enumerate(rows):
        if entry_id is not None:
            # Whole arguments were set apart, and can be told from their names only in the whole JSON.
            [(texts[place],)] = connection.execute(
                f"select {_TEXT} from ctx_session_entries where entry_id = ? and session_id = ? and seq = ?",
                [entry_id, session_id, seq],
            ).fetchall()
    return [key for key, *_ in rows], texts
