"""Reads searched texts from the warehouse by their keys, whole, and few at a time."""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection

from sessionmart.queries.sql_files import execute

_BATCH_CHARS = 16_000_000
_ROWS_PER_FETCH = 2048
_LONG_BATCHES = """
    select string_agg(entry_id, ','), string_agg(row_id, ',') from search_sources
    where batch is not null group by batch order by batch
"""

# Keys travel between the two databases as one text with commas: row by row would take far longer.
LISTED_KEYS_MACRO = {
    "listed_keys()": """table
        select cast(unnest(search_keys) as bigint) as search_key, generate_subscripts(search_keys, 1) as place
        from (select string_split(nullif(getvariable('search_keys'), ''), ',') as search_keys)"""
}


def read_texts(
    connection: DuckDBPyConnection, search_keys: str, *, folded: bool = False
) -> Iterator[tuple[int, str]]:
    """Each key with its text. The connection needs LISTED_KEYS_MACRO, and is busy until the last is read."""
    text = "coalesce(sessionmart_internal.searched_text(role, content_text, content_blocks), '')"
    text = f"sessionmart_internal.folded({text})" if folded else text
    execute(connection, "search_sources", search_keys=search_keys, batch_chars=_BATCH_CHARS)
    stored = connection.execute(
        f"select search_key, {text} from sessionmart_internal.int_entries "
        "where rowid in (select row_id from search_sources where batch is null)"
    )
    while rows := stored.fetchmany(_ROWS_PER_FETCH):
        yield from rows
    for entry_ids, row_ids in connection.execute(_LONG_BATCHES).fetchall():
        # A constant, unlike a join, reaches the scan under the view before it puts long values together.
        yield from connection.execute(
            f"""select wanted.search_key, {text}
            from (from ctx_session_entries where entry_id in ({entry_ids}))
            inner join (
                select session_id, seq, search_key from sessionmart_internal.int_entries where rowid in ({row_ids})
            ) as wanted using (session_id, seq)"""
        ).fetchall()
