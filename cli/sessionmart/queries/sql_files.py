"""Runs the queries kept in `sql/`. Each reads its arguments with getvariable()."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from sessionmart.queries.macros import LOCAL_TIME_MACRO
from sessionmart_warehouse.warehouse import quote_text

type Argument = str | int | Sequence[int] | Sequence[str] | None
type Record = dict[str, Any]

_FOLDER = Path(__file__).with_name("sql")
_MACROS = [f"create or replace temp macro {head} as {body}" for head, body in LOCAL_TIME_MACRO.items()]


def execute(connection: DuckDBPyConnection, name: str, **arguments: Argument) -> DuckDBPyConnection:
    """Start the query `sql/<name>.sql`."""
    # Not bound as parameters, since that makes DuckDB import pandas, if it is installed.
    settings = [f"set variable {key} = {_literal(value)}" for key, value in arguments.items()]
    query = (_FOLDER / f"{name}.sql").read_text(encoding="utf-8")
    return connection.execute(";\n".join([*_MACROS, *settings, query]))


def fetch(connection: DuckDBPyConnection, name: str, **arguments: Argument) -> list[Record]:
    """The query's rows, by column name."""
    return records(execute(connection, name, **arguments))


def records(result: DuckDBPyConnection) -> list[Record]:
    """The rows of the statement just executed, by column name."""
    columns = [column[0] for column in result.description]
    return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]


def _literal(value: Argument) -> str:
    if value is None:
        return "null"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, str):
        # SQL text can hold neither NUL nor half a surrogate pair.
        pieces = value.encode(errors="replace").decode().split("\0")
        return " || chr(0) || ".join(map(quote_text, pieces))
    return f"[{', '.join(map(_literal, value))}]"
