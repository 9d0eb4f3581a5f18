"""Lays text out for a terminal: safe characters, display widths, tables that fit."""

import os
import re
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Collection, Sequence

# Controls other than tab and newline, and the marks that reverse the direction of a line.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
GAP = "  "
_NARROWEST_TEXT = 10


def plain(text: str) -> str:
    """`text` without control characters. Tabs and newlines stay."""
    return _UNSAFE.sub("", text)


def one_line(text: str) -> str:
    """`text` without control characters, each run of white space made one space."""
    return " ".join(plain(text).split())


def screen_width() -> int:
    """The terminal's width, or 80 when the output is not a terminal."""
    return shutil.get_terminal_size().columns


def bold(text: str) -> str:
    """`text` in bold, where the output takes styles."""
    return _styled(text, "1")


def dim(text: str) -> str:
    """`text` in a fainter shade, where the output takes styles."""
    return _styled(text, "2")


def green(text: str) -> str:
    """`text` in green, where the output takes styles."""
    return _styled(text, "32")


def red(text: str) -> str:
    """`text` in red, where the output takes styles."""
    return _styled(text, "31")


def width_of(text: str) -> int:
    """How many terminal cells `text` fills."""
    return len(text) if text.isascii() else sum(map(_cells, text))


def shorten(text: str, width: int, *, keep_end: bool = False) -> str:
    """`text` cut to `width` cells with an ellipsis. A path is better known by its end."""
    if width_of(text) <= width:
        return text
    kept, used = [], 1
    for character in reversed(text) if keep_end else text:
        used += _cells(character)
        if used > width:
            break
        kept.append(character)
    return "…" + "".join(reversed(kept)) if keep_end else "".join(kept).rstrip() + "…"


def wrap(text: str, width: int) -> list[str]:
    """`text` in lines of `width` cells at most."""
    widest = max(map(_cells, text), default=1) or 1
    return textwrap.wrap(text, max(width // widest, 1), break_on_hyphens=False)


def print_table(
    headers: Sequence[str],
    rows: Sequence[Sequence[str]],
    *,
    numeric: Collection[int] = (),
    whole: Collection[int] = (),
    paths: Collection[int] = (),
    total: Sequence[str] | None = None,
    margin: Sequence[str] = (),
) -> None:
    """Print a table as wide as the screen at most, or one block a row if it cannot fit.

    The keyword arguments hold column positions: `numeric` columns are right-aligned, they
    and `whole` columns are never cut, and `paths` lose their start instead of their end.
    `margin` has a mark for each row, shown on its right if there is room to spare.
    """
    lines = [[one_line(cell) for cell in row] for row in (headers, *rows, *filter(None, [total]))]
    widths = _fit(
        [max(map(width_of, column)) for column in zip(*lines, strict=True)],
        fixed={*numeric, *whole},
    )
    if widths is None:
        _print_blocks(lines[0], lines[1:])
        return

    def joined(line: Sequence[str]) -> str:
        cells = []
        for i, (cell, width) in enumerate(zip(line, widths, strict=True)):
            text = shorten(cell, width, keep_end=i in paths)
            padding = " " * (width - width_of(text))
            cells.append(padding + text if i in numeric else text + padding)
        return GAP.join(cells).rstrip()

    rule = dim(GAP.join("─" * width for width in widths))
    body = [joined(line) for line in lines[1 : 1 + len(rows)]]
    used = sum(widths) + len(GAP) * (len(widths) - 1)
    if margin and used + 1 + max(map(width_of, margin)) <= screen_width():
        body = [f"{line} {dim(mark)}".rstrip() for line, mark in zip(body, margin, strict=True)]
    ending = [rule, bold(joined(lines[-1]))] if total else []
    print(bold(joined(lines[0])), rule, *body, *ending, sep="\n")


def _fit(widths: list[int], fixed: Collection[int]) -> list[int] | None:
    """Narrow the widest text columns until the table fits; None if that is not enough."""
    room = screen_width() - len(GAP) * (len(widths) - 1)
    for limit in range(max(room, _NARROWEST_TEXT), _NARROWEST_TEXT - 1, -1):
        fitted = [width if i in fixed else min(width, limit) for i, width in enumerate(widths)]
        if sum(fitted) <= room:
            return fitted
    return None


def _print_blocks(headers: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    label_width = min(max(map(width_of, headers)), screen_width() // 2)
    room = screen_width() - label_width - len(GAP)
    for row in rows:
        print(dim("─" * screen_width()))
        for header, cell in zip(headers, row, strict=True):
            label = shorten(header, label_width)
            padding = " " * (label_width - width_of(label))
            print(f"{bold(label)}{padding}{GAP}{shorten(cell, room)}".rstrip())
    if not rows:
        print("No rows.")


def _cells(character: str) -> int:
    if unicodedata.category(character) in {"Mn", "Me", "Cf"}:
        return 0
    return 2 if unicodedata.east_asian_width(character) in {"W", "F"} else 1


def _styled(text: str, code: str) -> str:
    wanted = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    return f"\x1b[{code}m{text}\x1b[0m" if wanted and os.environ.get("TERM") != "dumb" else text
