"""What every store holds. The columns are those of the models; only keys and types are decided here."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from sessionmart_warehouse.errors import UserError
from sessionmart_warehouse.warehouse import quote_name

# New columns need no new version: they may be null, so older publishers can share the store.
FORMAT_VERSION = 1

ENTRIES, TURNS, TOOL_CALLS = "ctx_session_entries", "ctx_turns", "ctx_tool_calls"
PRIMARY_KEYS = {
    ENTRIES: ("session_id", "seq"),
    TURNS: ("session_id", "turn_idx"),
    TOOL_CALLS: ("session_id", "seq", "call_idx"),
}
_CONTENT_COLUMNS = ("content_text", "content_blocks")

Dialect = Literal["sqlite", "postgres"]


class Kind(NamedTuple):
    """How a value is read from the warehouse, and its type in each store."""

    read: str
    sqlite: str
    postgres: str


# Postgres refuses NUL, and SQLite's text functions stop at it.
TEXT = Kind("replace(cast({0} as varchar), chr(0), '\ufffd')", "text", "text")
JSON = Kind("cast(json(to_json({0})) as varchar)", "text", "jsonb")
# In the form that SQLite's datetime() returns, so that the two compare rightly.
_READ_TIME = "case when year({0}) between 1 and 9999 then cast({0} as varchar) end"
_KINDS = {
    ("varchar", "uuid", "enum", "time", "interval", "blob"): TEXT,
    ("boolean",): Kind("{0}", "boolean", "boolean"),
    ("tinyint", "smallint", "integer"): Kind("{0}", "integer", "integer"),
    ("bigint", "hugeint", "utinyint", "usmallint", "uinteger", "ubigint"): Kind(
        "try_cast({0} as bigint)", "integer", "bigint"
    ),
    ("decimal", "float", "double"): Kind("cast({0} as double)", "real", "double precision"),
    ("timestamp", "timestamp with time zone"): Kind(_READ_TIME, "text", "timestamptz"),
    ("date",): Kind(_READ_TIME, "text", "date"),
}

# Each column of a table, in order.
Columns = Mapping[str, Kind]


def kind_of(warehouse_type: str) -> Kind:
    """Lists, structs and whatever else has no equal in the stores go as JSON."""
    name = "list" if warehouse_type.endswith("]") else warehouse_type.partition("(")[0].lower()
    return next((kind for names, kind in _KINDS.items() if name in names), JSON)


def create_table(table: str, columns: Columns, dialect: Dialect) -> str:
    key = PRIMARY_KEYS[table]
    definitions = {
        name: f"{quote_name(name)} {getattr(kind, dialect)}{' not null' * (name in key)}"
        for name, kind in columns.items()
    }
    # Long values come last, or SQLite would read them to reach the columns after them.
    contents = [definitions.pop(name) for name in _CONTENT_COLUMNS if name in definitions]
    parts = (*definitions.values(), "publisher text not null", *contents, f"primary key ({', '.join(key)})")
    return f"create table {table} ({', '.join(parts)})"


def names(columns: Columns | Sequence[str]) -> str:
    return ", ".join(map(quote_name, columns))


def script(name: str) -> str:
    return Path(__file__).with_name(f"{name}.sql").read_text(encoding="utf-8")


def check_format(version: int) -> None:
    if version != FORMAT_VERSION:
        raise UserError(
            f"The store has format {version}, and this version of sessionmart writes format {FORMAT_VERSION}."
        )


def delete_statements(root_sessions_sql: str) -> list[str]:
    """Statements that delete the rows of some root sessions. Entries go last: they lead to the rest."""
    return [
        f"delete from {table} where session_id in ("
        f"select session_id from {ENTRIES} where root_session_id in ({root_sessions_sql}))"
        for table in reversed(PRIMARY_KEYS)
    ]
