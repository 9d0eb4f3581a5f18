"""Answer a question about cost or use. Without a name, list the reports.

Example:
  sessionmart report daily --since 2026-03-01 --project shop
"""

import argparse
from datetime import date
from pathlib import Path

import duckdb

from sessionmart.queries.helpers import (
    LOCAL_TIME_MACRO,
    define_macros,
    print_load_time,
    print_note,
    print_result,
    print_unpriced,
)
from sessionmart.queries.report_files import Report, load_report, report_paths
from sessionmart.terminal.report_table import print_report_table
from sessionmart.terminal.rows import add_format_option, print_rows
from sessionmart.terminal.text import bold, one_line
from sessionmart_loader.archive import fetch_value
from sessionmart_warehouse.errors import UserError
from sessionmart_warehouse.warehouse import connect, quote_text

_UNPRICED_CALLS = """
select coalesce(sum(occurrences), 0) from warehouse_health
where is_unpriced and in_period(local_date) and in_project(project)
"""
_FLEET_UNPRICED_CALLS = """
select coalesce(sum(unpriced_calls), 0) from fleet_daily_costs
where in_period(usage_date) and in_project(project)
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("name", nargs="?", metavar="NAME", help="the report to run")
    parser.add_argument("--since", type=_day, metavar="DATE", help="first local day, YYYY-MM-DD")
    parser.add_argument("--until", type=_day, metavar="DATE", help="last local day, included")
    parser.add_argument("--project", help="a project's folder name or path; . is this folder")
    parser.add_argument("--limit", type=_row_count, metavar="N", help="rows that a table shows; 0 for all")
    add_format_option(parser)


def run(args: argparse.Namespace) -> int:
    """Print the report, or the list of reports."""
    if args.name is None:
        questions = [(name, load_report(name).question) for name in report_paths()]
        print_rows(["report", "question"], questions, args.format)
        return 0
    report = load_report(args.name)
    _check_filters(report, args)
    with connect(args.db) as connection:
        try:
            define_macros(connection, _filter_macros(args) | ({} if report.reads_fleet else LOCAL_TIME_MACRO))
            if args.format == "table":
                _print_for_reading(connection, report, args)
            else:
                print_result(connection.execute(report.sql), args.format)
        except duckdb.Error as error:
            reason = str(error).partition("\n")[0]
            builder = "fleet" if report.reads_fleet else "build"
            is_missing = isinstance(error, duckdb.CatalogException)
            advice = f" Has `sessionmart {builder}` finished?" if is_missing else ""
            raise UserError(f"The {report.name} report failed. {reason}{advice}") from error
    return 0


def _print_for_reading(
    connection: duckdb.DuckDBPyConnection, report: Report, args: argparse.Namespace
) -> None:
    print(bold(one_line(report.question)), end="\n\n")
    print_report_table(connection, report, report.row_limit if args.limit is None else args.limit)
    if args.project:
        costs = "fleet_daily_costs" if report.reads_fleet else "daily_costs"
        projects = connection.execute(
            f"select distinct project from {costs} where in_project(project)"
        ).fetchall()
        names = ", ".join(sorted(project for (project,) in projects))
        print_note(f"Only {names}." if names else f"No project with a billed call is named {args.project!r}.")
    if report.reads_fleet:
        print_unpriced(
            fetch_value(connection, _FLEET_UNPRICED_CALLS), "see `sessionmart report fleet-models`"
        )
    else:
        print_unpriced(fetch_value(connection, _UNPRICED_CALLS))
        print_load_time(connection)


def _check_filters(report: Report, args: argparse.Namespace) -> None:
    if args.since and args.until and args.since > args.until:
        raise UserError(f"--since {args.since} is after --until {args.until}.")
    if (args.since or args.until) and "in_period(" not in report.sql:
        raise UserError(f"The {report.name} report does not take --since or --until.")
    if args.project and "in_project(" not in report.sql:
        raise UserError(f"The {report.name} report does not take --project.")


def _filter_macros(args: argparse.Namespace) -> dict[str, str]:
    """The two conditions through which a report's query sees the options."""
    bounds = [
        f"local_day {operator} date '{day}'"
        for operator, day in ((">=", args.since), ("<=", args.until))
        if day
    ]
    in_project = "true"
    if args.project:
        is_relative = args.project.split("/")[0] in {".", ".."}
        wanted = str(Path(args.project).resolve()) if is_relative else args.project
        ending = "/" + wanted.replace("\\", "/").rstrip("/")
        in_project = rf"ends_with('/' || rtrim(replace(folder, '\', '/'), '/'), {quote_text(ending)})"
    return {"in_period(local_day)": " and ".join(bounds) or "true", "in_project(folder)": in_project}


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a date like 2026-03-31") from None


def _row_count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of rows")
    return int(text)
