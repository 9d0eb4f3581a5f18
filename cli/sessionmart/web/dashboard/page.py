"""Joins the template, the scripts and the figures: into one file, or into the viewer's front page."""

import base64
import hashlib
import json
from pathlib import Path

from duckdb import DuckDBPyConnection
from markupsafe import Markup
lazy from plotly.offline import get_plotlyjs

from sessionmart.build.current import staleness
from sessionmart.web.dashboard.datasets import Audience, in_falling_detail
from sessionmart.web.templating import render
from sessionmart_warehouse.warehouse import path_of

MAX_PAGE_BYTES = 9_900_000

# In the order in which they run.
_SCRIPTS = ("format", "dataset", "widgets", "charts", "panels", "advice", "usage", "fleet", "filters", "main")
# The reason for which tables are behind can name a file.
_BEHIND = "These figures were out of date when the page was written: the tables were behind the transcripts."

_front_figures: dict[object, Markup] = {}


def as_file(connection: DuckDBPyConnection, *, with_prompts: bool) -> bytes:
    """The page, with as much detail as fits in `MAX_PAGE_BYTES`."""
    scripts = [library(), script()]
    notice = staleness(connection)
    for sections in in_falling_detail(connection, Audience.FILE if with_prompts else Audience.NO_PROMPTS):
        page = render(
            "dashboard.html",
            policy=Markup(f"script-src {' '.join(map(_policy_hash, scripts))};"),
            figures=_inert_json(sections),
            scripts=map(Markup, scripts),
            notice=notice if with_prompts else notice and _BEHIND,
        )
        if len(page) <= MAX_PAGE_BYTES:
            break
    return page


def as_front_page(connection: DuckDBPyConnection) -> bytes:
    """A reader comes back to this page often, so its figures are kept until the warehouse is written."""
    db = path_of(connection)
    files = [file.stat() for file in (Path(f"{db}"), Path(f"{db}.wal")) if file.exists()]
    state = tuple((file.st_ino, file.st_size, file.st_mtime_ns) for file in files)
    if state not in _front_figures:
        _front_figures.clear()
        _front_figures[state] = _inert_json(next(in_falling_detail(connection, Audience.VIEWER)))
    return render("dashboard.html", figures=_front_figures[state], notice=staleness(connection))


def library() -> str:
    return str(get_plotlyjs())


def script() -> str:
    folder = Path(__file__).with_name("scripts")
    return "\n".join(
        ['"use strict";', *((folder / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)]
    )


def _policy_hash(text: str) -> str:
    """How the Content-Security-Policy names a script that may run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _inert_json(value: object) -> Markup:
    """JSON in which no text can end the script element around it."""
    return Markup(json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"))
