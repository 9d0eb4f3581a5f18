"""The `sql` tool. A query can spell out any text that it reaches, so masking its result would not do.

It runs on copies of the tables, without their text, after the warehouse and all files are put out of reach.
"""

import re

import duckdb
from duckdb import DuckDBPyConnection

from sessionmart.masking import mask_value
from sessionmart.mcp.answers import CELL_CHARS, Answer, page
from sessionmart_warehouse.errors import UserError
from sessionmart_warehouse.warehouse import fetch_value, quote_name, quote_text

TABLES = (
    *("billing_events", "daily_costs", "hourly_activity", "block_costs", "attribution_costs", "branch_costs"),
    *("session_costs", "session_daily_costs", "turn_costs", "context_costs", "savings"),
    *("ctx_sessions", "ctx_tool_calls", "tool_usage", "cache_breaks", "api_errors", "rate_limits"),
    *("cost_reconciliation", "model_pricing"),
)
# The only columns of text that are copied: ids and names, each masked. A new one stays out until listed.
LABELS = {
    *("session_id", "ctx_session_id", "root_session_id", "agent", "project", "git_branch"),
    *("model", "price_key", "provider", "call_type", "speed", "service_tier", "trigger_source"),
    *("tool_name", "tool_kind", "mcp_server", "outcome", "skill", "subagent_type", "cause", "source"),
}
_LABEL_CHARS = 200
_NUMBER = re.compile(r"BOOLEAN|U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(\d+,\d+\)")
_TIME_OR_KEY = {"DATE", "TIMESTAMP", "INTERVAL", "UUID"}

# Without a folder to spill to, since a query may read in that.
_LOCKDOWN = """
    set temp_directory = '';
    set autoload_known_extensions = false;
    set python_enable_replacements = false;
    set enable_external_access = false;
    set lock_configuration = true;
"""


def describe(connection: DuckDBPyConnection, table: str | None) -> Answer:
    tables = _tables(connection)
    if not table:
        return page(["table", "description"], list(tables.items()), len(tables), 0)
    if table not in tables:
        raise UserError(f"There is no table {table!r}. Choose from: {', '.join(tables)}.")
    columns = _columns(connection, table)
    return page(["column", "type", "description"], columns, len(columns), 0)


def query(connection: DuckDBPyConnection, text: str, limit: int, offset: int) -> Answer:
    statements = connection.extract_statements(text)
    if len(statements) != 1 or statements[0].type != duckdb.StatementType.SELECT:
        raise UserError("Give one SELECT.")
    named = set(re.findall(r"\w+", text.lower()))
    for table in _tables(connection).keys() & named:
        _copy(connection, table)
    catalog = fetch_value(connection, "select current_database()")
    connection.execute(f"use memory; detach {quote_name(catalog)}; {_LOCKDOWN}")
    try:
        result = connection.sql(text)
        cells = (
            f"#{place}"
            if _NUMBER.fullmatch(str(kind))
            else f"left(cast(#{place} as varchar), {CELL_CHARS + 1})"
            for place, kind in enumerate(result.types, 1)
        )
        rows = result.limit(limit + 1, offset).project(", ".join(cells)).fetchall()
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        reason = str(error).partition("\n")[0]
        raise UserError(f"{reason} describe_tables lists all that sql can see.") from error
    return page(result.columns, rows, limit, offset)


def _tables(connection: DuckDBPyConnection) -> dict[str, str]:
    comments = dict(
        connection.execute(
            """select name, comment from (
                select database_name, schema_name, table_name as name, comment from duckdb_tables()
                union all
                select database_name, schema_name, view_name, comment from duckdb_views()
            )
            where database_name = current_database() and schema_name = 'main'"""
        ).fetchall()
    )
    return {table: (comments[table] or "").strip() for table in TABLES if table in comments}


def _columns(connection: DuckDBPyConnection, table: str) -> list[tuple[str, str, str]]:
    """The name, type and description of each column that `sql` sees."""
    rows = connection.execute(
        "select column_name, data_type, trim(comment, chr(10)) from duckdb_columns() "
        f"where database_name = current_database() and schema_name = 'main' and table_name = '{table}' "
        "order by column_index"
    ).fetchall()
    return [
        (name, kind, comment)
        for name, kind, comment in rows
        if _NUMBER.fullmatch(kind) or kind in _TIME_OR_KEY or (kind == "VARCHAR" and name in LABELS)
    ]


def _copy(connection: DuckDBPyConnection, table: str) -> None:
    columns = {name: kind for name, kind, _ in _columns(connection, table)}
    values = {name: quote_name(name) for name in columns}
    for name in (name for name, kind in columns.items() if kind == "VARCHAR"):
        labels = connection.execute(
            f"select distinct {name} from {table} where {name} is not null"
        ).fetchall()
        changes = [
            f"when {quote_text(label)} then {quote_text(masked[:_LABEL_CHARS])}"
            for (label,), (masked,) in zip(labels, mask_value(labels), strict=True)
            if label != masked[:_LABEL_CHARS]
        ]
        if changes:
            values[name] = f"case {name} {' '.join(changes)} else {name} end as {name}"
    connection.execute(
        f"create table memory.main.{table} as select {', '.join(values.values())} from {table}"
    )
