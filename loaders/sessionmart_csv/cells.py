"""The kinds of cell. Each turns a cell's text into the plain form that SQL casts, or None if in doubt."""

import contextlib
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

_DAY_FIRST = ("%d %m %Y", "%d %m %y")
_MONTH_FIRST = ("%m %d %Y", "%m %d %y")
_UNMISTAKABLE = ("%Y %m %d", "%d %b %Y", "%d %b %y", "%b %d %Y", "%b %d %y", "%Y %b %d")
_MONTH_ONLY = ("%Y %m", "%m %Y", "%b %Y", "%b %y", "%Y %b", "%y %b")
_LARGEST_NUMBER = 999_999_999


@dataclass(frozen=True)
class Habits:
    """How a file writes the values that leave no doubt. That settles 1,250 and 3/4/2026."""

    decimal_mark: str | None
    is_comma_separated: bool
    date_orders: tuple[tuple[str, ...], ...]

    @classmethod
    def of(cls, numbers: Iterable[str], dates: Iterable[str], separator: str) -> "Habits":
        fraction = re.compile(r"0([.,])\d+|[\d.,]*([.,])(?:\d\d?|\d{4,})")
        marks = {found[1] or found[2] for cell in numbers if (found := fraction.fullmatch(_digits(cell)))}
        both = (_DAY_FIRST, _MONTH_FIRST)
        possible = ([order for order in both if _numeric_date(cell, order)] for cell in dates)
        proven = {orders[0] for orders in possible if len(orders) == 1}
        return cls(
            decimal_mark=min(marks) if len(marks) == 1 else None,
            is_comma_separated=separator == "," and "," not in marks,
            date_orders=tuple(proven) if len(proven) == 1 else both,
        )


@dataclass(frozen=True)
class Kind:
    sql_type: str
    parse: Callable[[str, Habits], object | None]
    advice: str


def _text(cell: str, _: Habits) -> str | None:
    return None if any(unicodedata.category(char) == "Cc" for char in cell) else cell


def _model_id(cell: str, _: Habits) -> str | None:
    return cell.lower() if cell.isprintable() and not re.search("[ <>]", cell) else None


def _digits(cell: str) -> str:
    """Without its unit, and without the spaces and apostrophes that group thousands."""
    bare = re.sub(r"(?i)^(us)?\$|^usd|(\$|usd|%)$", "", cell).strip()
    return re.sub(r"(?<=\d)[\s'\u2019](?=\d{3}(\D|$))", "", bare)


def _decimal(cell: str, marks: str) -> Decimal | None:
    """The one number that the cell can be, if any of `marks` may be its decimal mark."""
    digits = _digits(cell)
    readings = {}
    for mark, group in ((".", ","), (",", ".")):
        whole = rf"(\d*|[1-9]\d{{0,2}}([{group}]\d{{3}})+)"
        if re.fullmatch(rf"(?a)(?=.?\d){whole}([{mark}]\d+)?([eE][+-]?\d\d?)?", digits):
            readings[mark] = Decimal(digits.replace(group, "").replace(mark, "."))
    values = set(readings.values())
    if len(values) > 1:
        values = {readings[mark] for mark in marks}
    return values.pop() if len(values) == 1 and max(values) <= _LARGEST_NUMBER else None


def _rate(cell: str, habits: Habits) -> Decimal | None:
    likely = "." if habits.is_comma_separated and "," not in cell else ".,"
    return None if cell.endswith("%") else _decimal(cell, habits.decimal_mark or likely)


def _amount(cell: str, habits: Habits) -> Decimal | None:
    # Money has no third decimal, so 1.500 passes only where points are known to group thousands.
    mark = habits.decimal_mark or "."
    is_doubtful = re.fullmatch(rf"[1-9]\d{{0,2}}[{mark}]\d{{3}}", _digits(cell))
    return None if is_doubtful or cell.endswith("%") else _decimal(cell, mark)


def _integer(cell: str, _: Habits) -> int | None:
    number = _decimal(cell, "." if "," in cell else ",")
    return int(number) if number is not None and number == int(number) else None


def _percent(cell: str, habits: Habits) -> Decimal | None:
    share = _rate(cell.removesuffix("%").strip(), habits)
    # A bare 0.15 may be how a spreadsheet saved 15%.
    if share is None or share > 100 or (0 < share < 1 and not cell.endswith("%")):
        return None
    return share


def _date_in(cell: str, formats: Iterable[str]) -> date | None:
    untimed = re.sub(r"(?<=\d),?[ t]\d+:\d.*|(?<=\d)(st|nd|rd|th)\b", "", cell.lower())
    parts = (part if part.isdigit() else part[:3] for part in re.findall(r"\d+|[^\W\d]+", untimed))
    words = " ".join(parts)
    for form in formats:
        with contextlib.suppress(ValueError):
            if (day := datetime.strptime(words, form).date()).year >= 1900:
                return day
    return None


def _numeric_date(cell: str, order: tuple[str, ...]) -> date | None:
    # Nobody who writes dates with points puts the month first.
    return None if order == _MONTH_FIRST and re.match(r"\d+\.", cell) else _date_in(cell, order)


def _readings(cell: str, habits: Habits) -> set[date]:
    for orders in ((_UNMISTAKABLE,), habits.date_orders):
        if days := {day for order in orders if (day := _numeric_date(cell, order))}:
            return days
    return set()


def _date(cell: str, habits: Habits) -> date | None:
    days = _readings(cell, habits)
    return days.pop() if len(days) == 1 else None


def _month(cell: str, habits: Habits) -> date | None:
    days = _readings(cell, habits)
    if len(days) > 1:
        # A spreadsheet stores a month as its first day.
        days = {day for day in days if day.day == 1}
    return days.pop().replace(day=1) if days else _date_in(cell, _MONTH_ONLY)


_NUMBER = "decimal(18, 9)"
TEXT = Kind("varchar", _text, "write it on one line, without control characters")
MODEL_ID = Kind("varchar", _model_id, "write the id as the transcripts have it, without spaces")
RATE = Kind(_NUMBER, _rate, "write a number that can be read only one way, such as 1250 or 1.25")
AMOUNT = Kind(_NUMBER, _amount, "write US dollars that can be read only one way, such as 1500.00")
INTEGER = Kind("bigint", _integer, "write a whole number, such as 200000")
PERCENT = Kind(_NUMBER, _percent, "write a percentage up to 100 with its sign, such as 15%")
DATE = Kind("date", _date, "write the date as year-month-day, such as 2026-03-01")
MONTH = Kind("date", _month, "write the month as year-month, such as 2026-03")
