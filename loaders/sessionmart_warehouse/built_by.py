"""The warehouse's own note of its id and of the dbt project that built it. It is compared, never followed."""

from typing import NamedTuple

import duckdb
from duckdb import DuckDBPyConnection


class BuiltBy(NamedTuple):
    warehouse_id: str
    project: str | None


def read(connection: DuckDBPyConnection) -> BuiltBy | None:
    try:
        row = connection.execute("select warehouse_id, project from sessionmart_internal.built_by").fetchone()
    except duckdb.CatalogException:
        return None
    return BuiltBy(*row) if row else None


def write(connection: DuckDBPyConnection, note: BuiltBy) -> None:
    if note != read(connection):
        connection.execute(
            """create schema if not exists sessionmart_internal;
            create or replace table sessionmart_internal.built_by as
            select cast(? as varchar) as warehouse_id, cast(? as varchar) as project""",
            note,
        )
