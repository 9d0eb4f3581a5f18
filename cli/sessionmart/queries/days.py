"""Reads the ways in which people name a day: 2026-03-31, 2026-03, today, yesterday, 7d, 2w."""

import re
from datetime import date, timedelta

from sessionmart_warehouse.errors import UserError

_DAYS_AGO = {"today": 0, "yesterday": 1}
_DAYS_IN = {"d": 1, "w": 7}


def day_span(text: str, today: date) -> tuple[date, date]:
    """The first and last day that `text` names. 7d is the first of the seven days that end today."""
    word = text.strip().lower()
    try:
        if month := re.fullmatch(r"(\d{4})-(\d\d)", word):
            first = date(int(month[1]), int(month[2]), 1)
            return first, (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)
        if word in _DAYS_AGO:
            day = today - timedelta(days=_DAYS_AGO[word])
        elif recent := re.fullmatch(r"([1-9]\d*)([dw])", word):
            day = today - timedelta(days=int(recent[1]) * _DAYS_IN[recent[2]] - 1)
        else:
            day = date.fromisoformat(word.upper())
    except ValueError, OverflowError:
        raise UserError(f"{text!r} is not a date like 2026-03-31, 2026-03, yesterday or 7d.") from None
    return day, day
