"""Progress on standard error: one changing line on a terminal, and only the loader's in a log."""

import sys

from sessionmart.terminal.text import screen_width, shorten


def show(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{shorten(text, screen_width() - 1)}", end="", file=sys.stderr, flush=True)


def report_load(text: str) -> None:
    if sys.stderr.isatty():
        show(text)
    else:
        print(text, file=sys.stderr, flush=True)
