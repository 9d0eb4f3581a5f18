"""Answer a question about cost or use. Without a name, list the reports.

Example:
  sessionmart report daily --since 7d --project shop --by model
"""

import argparse
from datetime import date

from duckdb import DuckDBPyConnection

from sessionmart.build.current import open_current, warn_if_stale
from sessionmart.queries.days import day_span
from sessionmart.queries.filters import Filters, add_filter_options
from sessionmart.queries.fleet_findings import require_within_budget
from sessionmart.queries.report_files import Report, load_report, report_paths
from sessionmart.queries.reports import (
    BREAKDOWNS,
    explain_failure,
    matched_names,
    stage_report,
    unpriced_calls,
)
from sessionmart.terminal.report_layouts import print_report
from sessionmart.terminal.results import print_load_time, print_note, print_result, print_unpriced
from sessionmart.terminal.rows import add_format_option, print_rows
from sessionmart.terminal.text import bold, one_line
from sessionmart_warehouse.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("name", nargs="?", metavar="NAME", help="the report to run")
    add_filter_options(parser)
    parser.add_argument("--by", choices=BREAKDOWNS, help="split each row by model or by agent")
    parser.add_argument("--newest", action="store_true", help="newest first, instead of costliest first")
    parser.add_argument("--active", action="store_true", help="of blocks: the current window and its pace")
    parser.add_argument("--limit", type=_row_count, metavar="N", help="rows that a table shows; 0 for all")
    add_format_option(parser)
    parser.add_argument(
        "--check", action="store_true", help="of fleet-budgets: exit with 1 if a team is over"
    )


def run(args: argparse.Namespace) -> int:
    """Print the report, or the list of reports."""
    if args.name is None:
        questions = [(name, load_report(name).question) for name in report_paths()]
        print_rows(["report", "question"], questions, args.format)
        return 0
    if args.active and args.name != "blocks":
        raise UserError(f"The {args.name} report does not take --active.")
    report = load_report("blocks-active" if args.active else args.name)
    filters = Filters.from_options(vars(args))
    # A mistyped date is told at once, and not after a first build.
    for day in filter(None, (filters.since, filters.until)):
        day_span(day, date.today())
    if args.check and args.name != "fleet-budgets":
        raise UserError(f"The {args.name} report does not take --check.")
    with open_current(args.db, args.refresh) as connection, explain_failure(report):
        warn_if_stale(connection)
        stage_report(connection, report, filters, by=args.by, newest=args.newest)
        if args.format == "table":
            print(bold(one_line(report.question)), end="\n\n")
            print_report(connection, report, args.limit, by=args.by)
            _print_scope(connection, report, filters)
        else:
            print_result(connection.execute("from report"), args.format)
        if args.check:
            require_within_budget(connection)
    return 0


def _print_scope(connection: DuckDBPyConnection, report: Report, filters: Filters) -> None:
    """Say what the filters matched, what the costs leave out, and how fresh they are."""
    for kind, names in matched_names(connection, report, filters).items():
        missing = f"No {kind} with a billed call is named {getattr(filters, kind)!r}."
        print_note(f"Only {', '.join(names)}." if names else missing)
    if report.reads_fleet:
        print_unpriced(unpriced_calls(connection, report), "see `sessionmart report fleet-models`")
    else:
        print_unpriced(unpriced_calls(connection, report))
        print_load_time(connection)


def _row_count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of rows")
    return int(text)
