"""Temporary SQL macros, through which a query sees options and the warehouse's clock."""

from duckdb import DuckDBPyConnection

_TIME_ZONE = "(select time_zone from sessionmart_internal.int_settings)"
LOCAL_TIME_MACRO = {"local_time(utc)": f"timezone({_TIME_ZONE}, timezone('UTC', utc))"}


def define_macros(connection: DuckDBPyConnection, bodies: dict[str, str]) -> None:
    """Give this connection SQL macros, each body keyed by its signature.

    Options reach a query this way because binding a parameter makes DuckDB import pandas, if installed.
    """
    statements = (f"create or replace temp macro {head} as {body}" for head, body in bodies.items())
    connection.execute(";".join(statements))
