"""Runs a report by name, for the terminal, the viewer and the MCP server alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import duckdb
from duckdb import DuckDBPyConnection

from sessionmart.queries.filters import FILTER_OPTIONS, Filters, define_filters
from sessionmart.queries.fleet_findings import fleet_findings
from sessionmart.queries.macros import define_macros
from sessionmart.queries.report_files import Report, load_report
from sessionmart_warehouse.errors import UserError

BREAKDOWNS = ("model", "agent")

_UNPRICED_CALLS = """
select coalesce(sum(calls), 0) from (
    select unpriced_calls as calls from daily_costs
    where in_period(local_date) and in_project(project) and in_agent(agent) and in_model(model)
    union all
    select unpriced_searches from sessionmart_internal.int_cost_bridge
    where unpriced_searches > 0 and in_period(local_date) and in_project(project)
        and session_id in (select session_id from session_costs where in_agent(agent))
)
"""
_FLEET_UNPRICED_CALLS = """
select coalesce(sum(unpriced_calls), 0) from fleet_daily_costs
where in_period(usage_date) and in_project(project) and in_agent(agent) and in_model(model) and in_team(team)
"""


class Answer(NamedTuple):
    """Some or all of a report's rows, unrounded and with times in UTC."""

    report: Report
    columns: list[str]
    rows: list[tuple[Any, ...]]
    row_count: int
    notes: list[str]
    unpriced_calls: int


def run_report(
    connection: DuckDBPyConnection,
    name: str,
    filters: Filters,
    *,
    by: str | None = None,
    newest: bool = False,
    limit: int | None = None,
    offset: int = 0,
) -> Answer:
    """The report called `name`. A mistake, such as a filter that it does not take, is a UserError."""
    report = load_report(name)
    with explain_failure(report):
        stage_report(connection, report, filters, by=by, newest=newest)
        page = connection.execute(f"from report limit {'all' if limit is None else limit} offset {offset}")
        columns, rows = [column[0] for column in page.description], page.fetchall()
        [(row_count,)] = connection.execute("select count(*) from report").fetchall()
        notes = report_notes(connection, report) if row_count else []
        return Answer(report, columns, rows, row_count, notes, unpriced_calls(connection, report))


def stage_report(
    connection: DuckDBPyConnection,
    report: Report,
    filters: Filters,
    *,
    by: str | None = None,
    newest: bool = False,
) -> None:
    """Leave the report's rows in the temporary table `report`, and the filters' macros defined."""
    asked = {name: FILTER_OPTIONS[name].macro for name in filters.given()}
    asked |= {"by": "breakdown"} if by else {}
    asked |= {"newest": "newest_first"} if newest else {}
    for option, macro in asked.items():
        if not report.calls(macro):
            raise UserError(f"The {report.name} report does not take --{option}.")
    if by and by not in BREAKDOWNS:
        raise UserError(f"There is no breakdown by {by!r}. Choose from: {', '.join(BREAKDOWNS)}.")

    define_filters(connection, filters, fleet=report.reads_fleet)
    define_macros(connection, {"breakdown(model, agent)": by or "null", "newest_first()": str(newest)})
    connection.execute(f"create or replace temp table report as {report.sql}")
    if report.calls("breakdown"):
        is_new = by and by not in connection.sql("from report").columns
        connection.execute(
            f"alter table report {f'rename breakdown to {by}' if is_new else 'drop breakdown'}"
        )


def report_notes(connection: DuckDBPyConnection, report: Report) -> list[str]:
    """The remarks on the staged report."""
    rows = connection.execute(report.notes_sql).fetchall() if report.notes_sql.strip() else []
    findings = fleet_findings(connection, "in_team(team)") if report.reads_fleet else []
    return [str(note) for (note,) in rows if note] + ([] if report.name == "fleet-health" else findings)


def unpriced_calls(connection: DuckDBPyConnection, report: Report) -> int:
    """How many calls within the staged report's filters its costs leave out."""
    [(calls,)] = connection.execute(
        _FLEET_UNPRICED_CALLS if report.reads_fleet else _UNPRICED_CALLS
    ).fetchall()
    return int(calls)


def known_projects(connection: DuckDBPyConnection, report: Report) -> list[str]:
    """Every project with a billed call, whatever the filters."""
    query = f"select distinct project from {report.daily_costs} where project is not null"
    return [project for (project,) in connection.execute(query).fetchall()]


def matched_names(connection: DuckDBPyConnection, report: Report, filters: Filters) -> dict[str, list[str]]:
    """For each of the staged report's filters on a name, the names that it lets through."""
    matches = {}
    for kind in filters.given():
        if (macro := FILTER_OPTIONS[kind].macro) != "in_period":
            name = "coalesce(price_key, model)" if kind == "model" and not report.reads_fleet else kind
            query = f"select distinct {name} from {report.daily_costs} where {macro}({kind}) order by all"
            matches[kind] = [name for (name,) in connection.execute(query).fetchall()]
    return matches


@contextmanager
def explain_failure(report: Report) -> Iterator[None]:
    """Turn the database's error into one line: a report may be the user's own, or its mart not built."""
    try:
        yield
    except duckdb.Error as error:
        reason = str(error).partition("\n")[0]
        builder = "fleet" if report.reads_fleet else "build"
        is_missing = isinstance(error, duckdb.CatalogException)
        advice = f" Has `sessionmart {builder}` finished?" if is_missing else ""
        raise UserError(f"The {report.name} report failed. {reason}{advice}") from error
