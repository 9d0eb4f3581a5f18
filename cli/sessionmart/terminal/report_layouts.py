"""Prints a staged report for a reader: as one table with a total, as several tables, or as a list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from duckdb import DuckDBPyConnection

from sessionmart.queries.report_files import Report, heading_for
from sessionmart.queries.reports import known_projects, report_notes
from sessionmart.terminal.cells import adds_up, bars, cell, cells, counted
from sessionmart.terminal.results import print_note
from sessionmart.terminal.text import GAP, bold, dim, one_line, print_table, screen_width, width_of, wrap
from sessionmart_warehouse.warehouse import quote_name

_NUMERIC_TYPE = re.compile(r"(U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|DOUBLE|FLOAT|DECIMAL\(.*\))")
# Cutting a project's short name could make it look like another's.
_WIDEST_UNCUT_PROJECT = 20
_COMFORTABLE_TEXT = 24


@dataclass
class _Sheet:
    """The shown columns of the table `report`."""

    connection: DuckDBPyConnection
    headings: dict[str, str]
    types: dict[str, str]
    projects: list[str]
    spare_columns: list[str]

    def is_numeric(self, column: str) -> bool:
        return bool(_NUMERIC_TYPE.fullmatch(self.types.get(column, "")))

    def fetch(self, clauses: str) -> list[dict[str, Any]]:
        """The rows that SQL's `clauses` choose, with their times on the local clock."""
        values = (
            f"local_time({quote_name(column)})"
            if self.types.get(column) == "TIMESTAMP" and column.endswith("_at")
            else quote_name(column)
            for column in self.headings
        )
        rows = self.connection.execute(f"select {', '.join(values)} from report {clauses}").fetchall()
        return [dict(zip(self.headings, row, strict=True)) for row in rows]

    def print(
        self, columns: list[str], rows: list[dict[str, Any]], total: dict[str, str] | None = None
    ) -> None:
        shown = {column: cells(column, [row[column] for row in rows], self.projects) for column in columns}
        for spare in self.spare_columns:
            if all(row.get(spare) is None for row in rows):
                shown.pop(spare, None)
        for spare in self.spare_columns:
            if self._comfortable_width(shown, total or {}) > screen_width():
                shown.pop(spare, None)
        last = columns[-1]
        print_table(
            [self.headings[column] for column in shown],
            list(zip(*shown.values(), strict=True)),
            numeric={i for i, column in enumerate(shown) if self.is_numeric(column)},
            whole={i for i, column in enumerate(shown) if self._stays_whole(column, shown[column])},
            paths={i for i, column in enumerate(shown) if column.endswith(("path", "project", "subject"))},
            total=[total.get(column, "") for column in shown] if total else None,
            margin=bars([float(row[last] or 0) for row in rows]) if last.endswith("_usd") else [],
        )
        print()

    def _comfortable_width(self, shown: dict[str, list[str]], total: dict[str, str]) -> int:
        texts = ([self.headings[column], total.get(column, ""), *shown[column]] for column in shown)
        return sum(min(max(map(width_of, text)), _COMFORTABLE_TEXT) + len(GAP) for text in texts) - len(GAP)

    def _stays_whole(self, column: str, shown: Sequence[str]) -> bool:
        is_short_project = column.endswith("project") and max(map(width_of, shown)) <= _WIDEST_UNCUT_PROJECT
        return is_short_project or self.types[column] in {"DATE", "TIMESTAMP"}


def print_report(
    connection: DuckDBPyConnection, report: Report, limit: int | None, *, by: str | None = None
) -> None:
    """Print `limit` rows of the staged report (0 for all, None for its default), and its notes."""
    [(row_count,)] = connection.execute("select count(*) from report").fetchall()
    if not row_count:
        print("Nothing to report.\n")
        return
    sheet = _sheet(connection, report, by)
    shown_count = min((report.row_limit if limit is None else limit) or row_count, row_count)
    offset = row_count - shown_count if report.keeps_last_rows else 0
    if report.layout == "sections":
        _print_sections(sheet, shown_count)
    else:
        rows = sheet.fetch(f"limit {shown_count} offset {offset}")
        if report.layout == "list":
            _print_list(sheet, rows)
        else:
            sheet.print(list(sheet.headings), rows, _total(sheet))
        if shown_count < row_count:
            edge = "Last" if report.keeps_last_rows else "First"
            total = "; the total covers all" if report.layout == "table" else ""
            print_note(f"{edge} {shown_count} of {counted(row_count, 'row')}{total}. --limit 0 shows them.")
    for note in report_notes(connection, report):
        print_note(note)


def _sheet(connection: DuckDBPyConnection, report: Report, by: str | None) -> _Sheet:
    types = {column[0]: str(column[1]) for column in connection.execute("from report limit 0").description}
    headings = report.headings or {column: heading_for(column) for column in types}
    if by and by not in headings:
        first, *others = headings.items()
        headings = dict([first, (by, heading_for(by)), *others])
    shows_projects = any(column.endswith("project") for column in headings)
    projects = known_projects(connection, report) if shows_projects else []
    return _Sheet(connection, headings, types, projects, report.spare_columns)


def _total(sheet: _Sheet) -> dict[str, str]:
    first, *columns = sheet.headings
    summed = [column for column in columns if sheet.is_numeric(column) and adds_up(column)]
    sums = "".join(f", sum({quote_name(column)})" for column in summed)
    [(_, *totals)] = sheet.connection.execute(f"select count(*){sums} from report").fetchall()
    cells = {column: cell(column, total) for column, total in zip(summed, totals, strict=True)}
    return {first: "Total"} | cells if summed else {}


def _print_sections(sheet: _Sheet, limit: int) -> None:
    """A table for each value of the first column, with the columns that its rows fill."""
    section, *columns = sheet.headings
    is_early = f"row_number() over (partition by {quote_name(section)} order by rowid) <= {limit}"
    for _, grouped in groupby(sheet.fetch(f"qualify {is_early} order by rowid"), lambda row: row[section]):
        rows = list(grouped)
        filled = [column for column in columns[:-1] if any(row[column] is not None for row in rows)]
        sheet.print([*filled, columns[-1]], rows)


def _print_list(sheet: _Sheet, rows: list[dict[str, Any]]) -> None:
    """Each row as a paragraph under its first column, for text that must not be cut."""
    title, *columns = sheet.headings
    indent = 4 + max((width_of(sheet.headings[column]) for column in columns), default=0)
    for row in rows:
        print(*map(bold, wrap(one_line(cell(title, row[title])), screen_width())), sep="\n")
        for column in columns:
            if row[column] is not None or column == "cost_usd":
                lines = wrap(one_line(cell(column, row[column])), screen_width() - indent)
                print(dim(f"  {one_line(sheet.headings[column])}".ljust(indent)), end="")
                print(*lines, sep="\n" + " " * indent)
        print()
