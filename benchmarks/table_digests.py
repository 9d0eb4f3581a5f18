"""Tells whether two warehouses hold the same public tables."""

from pathlib import Path

import duckdb

# When a file was loaded is a fact about the build, not about the transcripts.
LOAD_TIMES = ("ingested_at", "loaded_at", "landed_at", "checked_at")


def public_tables(db: Path) -> dict[str, object]:
    """Each public table's columns, row count and an order-free digest of its rows."""
    with duckdb.connect(db, read_only=True) as connection:
        tables = connection.execute(
            """
            select table_name, list(column_name order by column_index)
            from duckdb_columns() where schema_name = 'main' and not internal group by table_name
            """
        ).fetchall()
        digests: dict[str, object] = {}
        for table, columns in tables:
            row = ", ".join(f'"{column}"' for column in columns if column not in LOAD_TIMES)
            digest = f'select count(*), sum(hash(row({row})::varchar)) from main."{table}"'
            digests[table] = (columns, connection.execute(digest).fetchall())
        return digests


def differing_tables(one_db: Path, other_db: Path) -> list[str]:
    one, other = public_tables(one_db), public_tables(other_db)
    if not one:
        raise ValueError(f"{one_db} has no tables to compare")
    return sorted(table for table in one.keys() | other.keys() if one.get(table) != other.get(table))
