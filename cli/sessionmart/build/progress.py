"""Progress on standard error: one changing line on a terminal, and only the loader's in a log."""

import sys

from sessionmart.terminal.text import one_line, screen_width, shorten


def show(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{shorten(text, screen_width() - 1)}", end="", file=sys.stderr, flush=True)


def report_load(text: str) -> None:
    if sys.stderr.isatty():
        show(text)
    else:
        announce(text)


def announce(text: str) -> None:
    print(one_line(text), file=sys.stderr, flush=True)


def report_wait() -> None:
    announce("Waiting for another build or prune of this warehouse.")
