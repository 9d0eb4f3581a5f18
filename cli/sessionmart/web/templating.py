"""The Jinja templates that the dashboard, the viewer and the shared page have in common."""

from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from sessionmart.conversation import edits, labels
from sessionmart.terminal import cells
from sessionmart.web import markup

STATIC = Path(__file__).with_name("static")


def render(template: str, **values: object) -> bytes:
    return environment().get_template(template).render(values).encode(errors="replace")


def link(page: str, query: Mapping[str, object] | None = None, /, **changes: object) -> str:
    """The address of one of the viewer's pages, relative to any other."""
    given = {name: value for name, value in {**(query or {}), **changes}.items() if value not in (None, "")}
    return f"{page}?{urlencode(given)}" if given else page


def money(amount: Decimal | None, unpriced_calls: int = 0) -> str:
    """A cost that says so when it is unknown, or only partly known."""
    if amount is None or (unpriced_calls and not amount):
        return "unpriced"
    return f"{'≥ ' if unpriced_calls else ''}{cells.dollars(float(amount))}"


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.globals |= {"link": link, "labels": labels, "diffs_of": edits.diffs_of, "static_text": _static_text}
    jinja.filters |= {
        "abbreviated": cells.abbreviated,
        "code": markup.code,
        "counted": cells.counted,
        "day": _day,
        "duration": cells.duration,
        "highlighted": markup.highlighted,
        "markdown": markup.markdown,
        "moment": _moment,
        "money": money,
        "numbered": markup.numbered,
    }
    return jinja


def _static_text(name: str) -> Markup:
    return Markup((STATIC / name).read_text(encoding="utf-8"))


def _day(time: datetime | None) -> str:
    return f"{time:%a} {time.day} {time:%b %Y}" if time else "Undated"


def _moment(time: datetime | None) -> str:
    return f"{time.day} {time:%b %Y, %H:%M}" if time else "undated"
