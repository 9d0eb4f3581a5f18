"""Rounds figures for a reader. A column's name says how its values are shown."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal

from sessionmart.terminal.rows import as_text

_NOT_ADDITIVE = re.compile(r"^(max|mean)_|_(rate|percent|idx|ms|status|number)$")
_SHORT_ID_LENGTH = 8
_BAR_WIDTH = 8


def adds_up(column: str) -> bool:
    """Whether the sum of a numeric column means anything."""
    return not _NOT_ADDITIVE.search(column)


def cells(column: str, values: Sequence[object], projects: Sequence[str] = ()) -> list[str]:
    """A column of a report's table. Its projects are told apart from each other and from `projects`."""
    shown = [cell(column, value) for value in values]
    return _folder_names([*shown, *projects])[: len(shown)] if column.endswith("project") else shown


def cell(column: str, value: object) -> str:
    """`value` as a report's table shows it."""
    if value is None:
        return "unpriced" if column == "cost_usd" else "-"
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    if column.endswith("session_id"):
        return str(value)[:_SHORT_ID_LENGTH]
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return as_text(value)
    if column.endswith("_usd"):
        return dollars(float(value))
    if column.endswith(("tokens", "_chars")):
        return abbreviated(float(value))
    if column.endswith(("_rate", "share")):
        return f"{value:.1%}"
    if column.endswith("_percent"):
        return f"{value:.0f}%"
    if column.endswith("_ms"):
        return duration(float(value))
    if column.endswith(("_idx", "_status", "_number")):
        return as_text(value)
    return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"


def _folder_names(paths: Sequence[str]) -> list[str]:
    """Each path's last folder, with as many before it as it takes to tell the paths apart."""
    endings = {
        path: [path[match.start() :] for match in re.finditer(r"[^/\\]+", path)][::-1] for path in set(paths)
    }
    uses = Counter(ending for own in endings.values() for ending in own)
    return [next((ending for ending in endings[path] if uses[ending] == 1), path) for path in paths]


def dollars(amount: float) -> str:
    """$1,234.50. An amount under half a cent is not passed off as nothing."""
    if 0 < amount < 0.005:
        return "<$0.01"
    return f"{'-' if amount < 0 else ''}${abs(amount):,.2f}"


def abbreviated(count: float) -> str:
    """950, 12.3k, 4.5M, 1.2B."""
    for unit, suffix in ((1e9, "B"), (1e6, "M")):
        if abs(count) >= unit * 0.99995:
            return f"{count / unit:,.1f}{suffix}"
    return f"{count / 1e3:.1f}k" if abs(count) >= 1e3 else f"{count:.0f}"


def duration(milliseconds: float) -> str:
    """80ms, 4.2s, 3m05s, 2h10m, 3d04h."""
    seconds = round(milliseconds / 1000)
    if milliseconds < 999.5:
        return f"{milliseconds:.0f}ms"
    if seconds < 60:
        return f"{milliseconds / 1000:.1f}s"
    if seconds < 3600:
        return f"{seconds // 60}m{seconds % 60:02}s"
    if seconds < 86400:
        return f"{seconds // 3600}h{seconds % 3600 // 60:02}m"
    return f"{seconds // 86400}d{seconds % 86400 // 3600:02}h"


def counted(count: int, noun: str) -> str:
    """1 call, 1,200 calls."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def bars(amounts: Sequence[float]) -> list[str]:
    """A bar for each amount, in eighths of a cell, the longest for the largest."""
    largest = max(amounts, default=0)
    lengths = [round(_BAR_WIDTH * 8 * amount / largest) if amount > 0 else 0 for amount in amounts]
    return [("█" * (length // 8) + " ▏▎▍▌▋▊▉"[length % 8]).rstrip() for length in lengths]
