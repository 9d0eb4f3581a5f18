"""What every tool's answer has in common: it is masked JSON of bounded size, from a connection of its own."""

import json
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb

from sessionmart.build.current import open_current, staleness, try_to_refresh
from sessionmart.masking import MASKING_REACH, mask_text
from sessionmart_warehouse.errors import UserError

Answer = dict[str, Any]

MOST_ROWS = 200
PAGE_CHARS = 24_000
CELL_CHARS = 1_000


def take_in_new_lines(db: Path) -> str | None:
    """Why that could not be done, if it could not."""
    with _explained():
        return try_to_refresh(db)


def answer(db: Path, problem: str | None, question: Callable[..., Answer], *arguments: object) -> str:
    """Put `question` to the warehouse. It gets a connection and `arguments`, and masks what it returns."""
    with _explained(), open_current(db, refresh=False, problem=problem) as connection:
        warning = staleness(connection)
        found = question(connection, *arguments)
    return as_json(found | ({"warning": cell(warning)} if warning else {}))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (UserError, OSError, duckdb.Error) as error:
        raise UserError(cell(" ".join(str(error).partition("\n\nLINE")[0].split()))) from None


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def page(columns: Sequence[str], rows: Sequence[Sequence[object]], limit: int, offset: int) -> Answer:
    """As many of `rows` as fit. One more than `limit` of them shows that there is a next page."""
    names = [cell(name) for name in columns]
    shown = fitting(
        ([cell(value) for value in row] for row in rows[:limit]), PAGE_CHARS - len(as_json(names))
    )
    if len(as_json([names, shown])) > PAGE_CHARS:
        raise UserError("One row does not fit on a page. Ask for fewer columns.")
    next_offset = offset + len(shown) if len(shown) < len(rows) else None
    return {"columns": names, "rows": shown, "next_offset": next_offset}


def fitting(items: Iterable[Any], room: int) -> list[Any]:
    """The first items whose JSON fits in `room` characters, and at least one."""
    taken: list[Any] = []
    for item in items:
        room -= len(as_json(item)) + 1
        if taken and room < 10:
            break
        taken.append(item)
    return taken


def cell(value: object) -> Any:
    """A value as JSON can hold it: masked, and cut if it is long."""
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    text = masked_start(", ".join(map(str, value)) if isinstance(value, list) else str(value), CELL_CHARS + 1)
    return text if len(text) <= CELL_CHARS else f"{text[:CELL_CHARS]}…"


def masked_start(text: str, chars: int) -> str:
    """The first characters of the masked text, without the work of masking all the rest."""
    taken = chars + MASKING_REACH
    # Near the cut a secret could go unnoticed, so that part is never returned.
    while len(masked := mask_text(text[:taken])) < chars + MASKING_REACH and taken < len(text):
        taken *= 2
    return masked[:chars]
