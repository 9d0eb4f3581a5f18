"""Run one query on the warehouse. It can change nothing, and reach no other file.

Example:
  sessionmart sql "select model, sum(cost_usd) as cost_usd from billing_events group by model"
"""

import argparse
import os
import signal
import sys
import threading

import duckdb

from sessionmart.build.current import open_current, warn_if_stale
from sessionmart.terminal.results import print_result
from sessionmart.terminal.rows import add_format_option
from sessionmart_warehouse.errors import UserError
from sessionmart_warehouse.warehouse import allow_whole_values

# A read-only database does not stop COPY TO, ATTACH or INSTALL; these settings do.
_LOCKDOWN = """
set autoinstall_known_extensions = false;
set autoload_known_extensions = false;
set enable_external_access = false;
set lock_configuration = true;
"""
_READING = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("query", metavar="QUERY", help="DuckDB SQL, or - to read standard input")
    add_format_option(parser)


def run(args: argparse.Namespace) -> int:
    """Print the query's rows."""
    query = sys.stdin.read() if args.query == "-" else args.query
    with open_current(args.db, args.refresh) as connection:
        warn_if_stale(connection)
        allow_whole_values(connection)
        connection.execute(_LOCKDOWN)
        # After Ctrl-C, DuckDB can wait for its other threads to finish the query, however long that takes.
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, lambda *_: os._exit(130))
        try:
            statements = connection.extract_statements(query)
            if len(statements) != 1 or statements[0].type not in _READING:
                raise UserError("Give one query that only reads, such as SELECT or DESCRIBE.")
            print_result(connection.execute(query), args.format)
        except duckdb.Error as error:
            raise UserError(" ".join(str(error).partition("\n\nLINE")[0].split())) from error
    return 0
