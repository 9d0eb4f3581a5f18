"""Prints a report for a reader: the rows that matter most, a total of them all, and notes."""

import re
from collections.abc import Sequence
from typing import Any

from duckdb import DuckDBPyConnection

from sessionmart.queries.helpers import print_note
from sessionmart.queries.report_files import Report, heading_for
from sessionmart.queries.reports import report_notes
from sessionmart.terminal.cells import adds_up, bars, cell, cells, counted
from sessionmart.terminal.text import print_table
from sessionmart_warehouse.warehouse import quote_name

_NUMERIC_TYPE = re.compile(r"(U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|DOUBLE|FLOAT|DECIMAL\(.*\))")


def print_report_table(
    connection: DuckDBPyConnection, report: Report, limit: int | None, *, by: str | None = None
) -> None:
    """Print `limit` rows of the staged report (0 for all, None for its default) and the total of all."""
    limit = report.row_limit if limit is None else limit
    described = connection.execute("from report limit 0").description
    types = {column[0]: str(column[1]) for column in described}
    headings = report.headings or {column: heading_for(column) for column in types}
    if by and by not in headings:
        first, *others = headings.items()
        headings = dict([first, (by, heading_for(by)), *others])
    columns = list(headings)
    numeric = [column for column in columns if _NUMERIC_TYPE.fullmatch(types.get(column, ""))]
    summed = [column for column in numeric if adds_up(column) and column != columns[0]]

    sums = "".join(f", sum({quote_name(column)})" for column in summed)
    [(row_count, *totals)] = connection.execute(f"select count(*){sums} from report").fetchall()
    if not row_count:
        print("Nothing to report.\n")
        return
    shown_count = min(limit or row_count, row_count)
    rows = connection.execute(
        f"select {', '.join(_shown(column, types.get(column)) for column in columns)} from report"
        f" limit {shown_count} offset {row_count - shown_count if report.keeps_last_rows else 0}"
    ).fetchall()

    total_of = {column: cell(column, total) for column, total in zip(summed, totals, strict=True)}
    print_table(
        list(headings.values()),
        list(zip(*map(cells, columns, zip(*rows, strict=True)), strict=True)),
        numeric={columns.index(column) for column in numeric},
        whole={i for i, column in enumerate(columns) if types[column] in {"DATE", "TIMESTAMP"}},
        paths={i for i, column in enumerate(columns) if column.endswith(("path", "project", "subject"))},
        total=[total_of.get(column, "" if i else "Total") for i, column in enumerate(columns)],
        margin=_cost_bars(columns, rows),
    )
    print()
    if shown_count < row_count:
        print_note(
            f"{'Last' if report.keeps_last_rows else 'First'} {shown_count} of"
            f" {counted(row_count, 'row')}; the total covers all. --limit 0 shows them."
        )
    for note in report_notes(connection, report):
        print_note(note)


def _shown(column: str, column_type: str | None) -> str:
    if column_type == "TIMESTAMP" and column.endswith("_at"):
        return f"local_time({quote_name(column)})"
    return quote_name(column)


def _cost_bars(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> list[str]:
    return bars([float(row[-1] or 0) for row in rows]) if columns[-1].endswith("_usd") else []
