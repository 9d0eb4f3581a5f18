"""Prints a query's rows as they arrive, and the lines under a table."""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection

from sessionmart.build.current import LOADED_AT
from sessionmart.terminal.cells import cell, counted
from sessionmart.terminal.rows import Row, print_rows
from sessionmart.terminal.text import dim, one_line, screen_width, wrap

_ROWS_PER_FETCH = 2048


def print_result(result: DuckDBPyConnection, output_format: str) -> None:
    """Print every row of the statement just executed, holding few at a time."""

    def rows() -> Iterator[Row]:
        while batch := result.fetchmany(_ROWS_PER_FETCH):
            yield from batch

    print_rows([column[0] for column in result.description], rows(), output_format)


def print_note(text: str) -> None:
    """Print a remark under a table."""
    for line in wrap(one_line(text), screen_width()):
        print(dim(line))


def print_load_time(connection: DuckDBPyConnection) -> None:
    """Say how fresh the figures are."""
    [(loaded_at, time_zone)] = connection.execute(
        f"select local_time({LOADED_AT}), time_zone from sessionmart_internal.int_settings"
    ).fetchall()
    print_note(f"Loaded {cell('loaded_at', loaded_at)} ({time_zone}).")


def print_unpriced(calls: int, advice: str = "see `sessionmart report health`") -> None:
    """Say whether the costs leave anything out."""
    print_note(
        f"Costs leave out {counted(calls, 'unpriced call')}: {advice}." if calls else "Nothing is unpriced."
    )
