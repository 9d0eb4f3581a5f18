from datetime import date

import pytest

from sessionmart.queries.days import day_span
from sessionmart_warehouse.errors import UserError

TODAY = date(2028, 3, 2)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2026-07-04", "2026-07-04", "2026-07-04"),
        ("2026-12", "2026-12-01", "2026-12-31"),
        ("2028-02", "2028-02-01", "2028-02-29"),
        ("today", "2028-03-02", "2028-03-02"),
        ("Yesterday", "2028-03-01", "2028-03-01"),
        ("1d", "2028-03-02", "2028-03-02"),
        ("7d", "2028-02-25", "2028-02-25"),
        ("2w", "2028-02-18", "2028-02-18"),
    ],
)
def test_a_day_has_many_names(text, first, last):
    assert tuple(map(str, day_span(text, TODAY))) == (first, last)


@pytest.mark.parametrize(
    "text", ["March", "2026-13", "2026-02-30", "0d", "-3d", "99999999999d", "7", "' or 1"]
)
def test_anything_else_is_refused(text):
    with pytest.raises(UserError, match="not a date"):
        day_span(text, TODAY)
