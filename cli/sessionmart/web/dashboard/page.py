"""Joins the template, the styles, the scripts and the figures into one file."""

import base64
import hashlib
import json
from pathlib import Path
from string import Template

from duckdb import DuckDBPyConnection
from plotly.offline import get_plotlyjs

from sessionmart.web.dashboard.datasets import in_falling_detail

MAX_PAGE_BYTES = 9_900_000

_FOLDER = Path(__file__).parent
# In the order in which they run.
_SCRIPTS = ("format", "dataset", "widgets", "charts", "panels", "usage", "fleet", "main")


def render(connection: DuckDBPyConnection, *, with_prompts: bool) -> bytes:
    """The page, with as much detail as fits in `MAX_PAGE_BYTES`."""
    library = get_plotlyjs()
    script = "\n".join(['"use strict";', *(_read(f"scripts/{name}.js") for name in _SCRIPTS)])
    template = Template(_read("page.html"))
    for sections in in_falling_detail(connection, with_prompts=with_prompts):
        page = template.substitute(
            script_hashes=f"{_policy_hash(library)} {_policy_hash(script)}",
            style=_read("style.css"),
            figures=_inert_json(sections),
            library=library,
            script=script,
        ).encode()
        if len(page) <= MAX_PAGE_BYTES:
            break
    return page


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _policy_hash(script: str) -> str:
    """How the Content-Security-Policy names a script that may run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def _inert_json(value: object) -> str:
    """JSON in which no text can end the script element around it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
