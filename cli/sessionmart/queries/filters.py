"""The everyday options, and the SQL macros through which any query sees them.

add_filter_options(parser, "since", "until", "project")
define_filters(connection, Filters.from_options(vars(args)))
connection.execute("select ... where in_period(local_date) and in_project(project)")
"""

import argparse
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from sessionmart.queries.days import day_span
from sessionmart.queries.macros import LOCAL_TIME_MACRO, define_macros
from sessionmart_warehouse.errors import UserError
from sessionmart_warehouse.warehouse import quote_text


class FilterOption(NamedTuple):
    """How a filter is offered, and the macro that a query must call to honour it."""

    metavar: str
    help: str
    macro: str


FILTER_OPTIONS = {
    "since": FilterOption(
        "DATE", "first local day: 2026-03-31, 2026-03, today, yesterday or 7d", "in_period"
    ),
    "until": FilterOption("DATE", "last local day, included", "in_period"),
    "project": FilterOption("NAME", "a project's folder name or path; . is this folder", "in_project"),
    "agent": FilterOption("NAME", "an agent, such as claude_code or codex", "in_agent"),
    "model": FilterOption("NAME", "a model's id, or a part of one such as opus", "in_model"),
    "team": FilterOption("NAME", "a team of the fleet", "in_team"),
}

# A fleet's warehouse may hold no settings.
_FLEET_TIME_MACRO = {"local_time(utc)": "utc"}
_NOW = "make_timestamp(epoch_us(now()))"


class Filters(NamedTuple):
    """Which rows a question is about, in the user's own words. None leaves a filter off."""

    since: str | None = None
    until: str | None = None
    project: str | None = None
    agent: str | None = None
    model: str | None = None
    team: str | None = None

    @classmethod
    def from_options(cls, options: Mapping[str, object]) -> Filters:
        """The filters among parsed arguments or a URL's parameters. An empty one is off."""
        return cls(**{name: str(options[name]) for name in cls._fields if options.get(name)})

    def given(self) -> dict[str, str]:
        """The filters that are on, by name."""
        return {name: value for name, value in self._asdict().items() if value}


class Period(NamedTuple):
    """Local days, both included. None is an open end."""

    first_day: date | None
    last_day: date | None


def add_filter_options(parser: argparse.ArgumentParser, *names: str) -> None:
    """Add the named options, or all of them."""
    for name in names or FILTER_OPTIONS:
        option = FILTER_OPTIONS[name]
        parser.add_argument(f"--{name}", metavar=option.metavar, help=option.help)


def define_filters(connection: DuckDBPyConnection, filters: Filters, *, fleet: bool = False) -> Period:
    """Give the connection the macros of FILTER_OPTIONS and those of time, in place of earlier ones.

    The macros of time are local_time(utc), utc_now(), local_today(), since_day() and until_day().
    """
    clock = {"utc_now()": _NOW, "local_today()": "cast(local_time(utc_now()) as date)"}
    define_macros(connection, (_FLEET_TIME_MACRO if fleet else LOCAL_TIME_MACRO) | clock)
    period = _period(connection, filters)
    edges = zip((">=", "<="), period, strict=True)
    bounds = [f"local_day {operator} {_date(day)}" for operator, day in edges if day]
    define_macros(
        connection,
        {
            "since_day()": _date(period.first_day),
            "until_day()": _date(period.last_day),
            "in_period(local_day)": " and ".join(bounds) or "true",
            "in_project(folder)": _in_project(filters.project) if filters.project else "true",
            "in_agent(name)": _in_agent(filters.agent) if filters.agent else "true",
            "in_model(id)": _in_model(connection, filters.model, fleet=fleet) if filters.model else "true",
            "in_team(name)": f"lower(name) = lower({_text(filters.team)})" if filters.team else "true",
        },
    )
    return period


def _period(connection: DuckDBPyConnection, filters: Filters) -> Period:
    if not (filters.since or filters.until):
        return Period(None, None)
    [(today,)] = connection.execute("select local_today()").fetchall()
    first = day_span(filters.since, today)[0] if filters.since else None
    last = day_span(filters.until, today)[1] if filters.until else None
    if first and last and first > last:
        raise UserError(f"--since {first} is after --until {last}.")
    return Period(first, last)


def _in_project(project: str) -> str:
    is_relative = project.split("/")[0] in {".", ".."}
    wanted = str(Path(project).resolve()) if is_relative else project
    ending = "/" + wanted.replace("\\", "/").rstrip("/")
    return rf"ends_with('/' || rtrim(replace(folder, '\', '/'), '/'), {_text(ending)})"


def _in_agent(agent: str) -> str:
    """claude, claude-code and claude_code are one agent."""
    return f"starts_with(name || '_', {_text(agent.lower().replace('-', '_').replace(' ', '_') + '_')})"


def _in_model(connection: DuckDBPyConnection, model: str, *, fleet: bool) -> str:
    """Every spelling of the model with this id, or else of the models whose id contains it."""
    source = "model, model from fleet_daily_costs" if fleet else "model, price_key from daily_costs"
    known = connection.execute(f"select distinct {source} where model is not null").fetchall()
    spellings = [(written, key or written) for written, key in known]
    wanted = model.lower()
    keys = {key for written, key in spellings if wanted in {written.lower(), key.lower()}} or {
        key for written, key in spellings if wanted in written.lower() or wanted in key.lower()
    }
    ids = keys | {written for written, key in spellings if key in keys}
    return f"id in ({', '.join(map(_text, sorted(ids)))})" if ids else "false"


def _date(day: date | None) -> str:
    return f"date '{day}'" if day else "cast(null as date)"


def _text(text: str) -> str:
    """A literal, even of text that SQL's parser would end at a NUL or refuse as not Unicode."""
    pieces = text.encode(errors="replace").decode().split("\0")
    return " || chr(0) || ".join(map(quote_text, pieces))
