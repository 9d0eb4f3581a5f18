"""Finds reports and reads their headers. A report is one .sql file; docs/reports.md has the form."""

import re
from pathlib import Path
from typing import NamedTuple

from sessionmart_warehouse.errors import UserError
from sessionmart_warehouse.settings import config_dir

_DEFAULT_ROWS = 20


class Report(NamedTuple):
    """A report's query, and how a terminal table shows its rows."""

    name: str
    question: str
    sql: str
    notes_sql: str
    headings: dict[str, str]
    row_limit: int
    keeps_last_rows: bool
    layout: str
    spare_columns: list[str]

    @property
    def reads_fleet(self) -> bool:
        """Whether the report is on a company's exports, whose warehouse may hold no transcripts."""
        return bool(re.search(r"\b(from|join)\s+fleet_", self.sql))

    @property
    def daily_costs(self) -> str:
        """The mart that knows every project, model and unpriced call that the report can meet."""
        return "fleet_daily_costs" if self.reads_fleet else "daily_costs"

    def calls(self, macro: str) -> bool:
        """Whether the query uses `macro`, and so honours the option behind it."""
        # A report that looks beyond the period takes its edges instead.
        names = "in_period|since_day" if macro == "in_period" else macro
        return bool(re.search(rf"\b({names})\(", self.sql))


def report_paths() -> dict[str, Path]:
    """Each report's file by name. The user's own file wins over ours of the same name."""
    folders = (Path(__file__).parents[1] / "reports", config_dir() / "reports")
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.sql"))}


def load_report(name: str) -> Report:
    """The report called `name`."""
    paths = report_paths()
    if name not in paths:
        raise UserError(f"There is no report named {name!r}. Choose from: {', '.join(paths)}.")
    text = paths[name].read_text(encoding="utf-8-sig", errors="replace")
    sql, *notes = re.split(r"^-- notes:.*$", text, maxsplit=1, flags=re.MULTILINE)
    question = re.match(r"-- (?!table:|rows:|layout:|spare:)(.*)", sql)
    rows = re.search(r"^-- rows: (first|last) (\d+)", sql, flags=re.MULTILINE)
    layout = re.search(r"^-- layout: (list|sections)\b", sql, flags=re.MULTILINE)
    pairs = (item.partition(" as ") for item in _listed("table", sql))
    return Report(
        name=name,
        question=question[1] if question else name,
        sql=sql,
        notes_sql="".join(notes),
        headings={column: heading or heading_for(column) for column, _, heading in pairs},
        row_limit=int(rows[2]) if rows else _DEFAULT_ROWS,
        keeps_last_rows=bool(rows and rows[1] == "last"),
        layout=layout[1] if layout else "table",
        spare_columns=_listed("spare", sql),
    )


def _listed(header: str, sql: str) -> list[str]:
    items = ",".join(re.findall(rf"^-- {header}:(.*)", sql, flags=re.MULTILINE)).split(",")
    return [item.strip() for item in items if item.strip()]


def heading_for(column: str) -> str:
    """The heading of a column whose report gives none: cache_read_tokens is "Cache read"."""
    return re.sub(r"_(usd|tokens|id|ms|at)$", "", column).replace("_", " ").capitalize()
