"""Write the dashboard: one HTML file that opens in any browser, without a network.

The file quotes the start of your costliest prompts. To pass it on, add --no-prompts.

Example:
  sessionmart dashboard --out spend.html
"""

import argparse
from pathlib import Path

from sessionmart.build.current import open_current, warn_if_stale
from sessionmart.web.dashboard.page import as_file
from sessionmart.web.page_file import checked_target, write_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument(
        "--out",
        type=Path,
        default="sessionmart-dashboard.html",
        metavar="FILE",
        help="the file to write (default: %(default)s)",
    )
    parser.add_argument("--no-prompts", action="store_true", help="leave out prompts, titles and full paths")


def run(args: argparse.Namespace) -> int:
    """Write the page and say where it is."""
    target = checked_target(args.out, "--out", args.db)
    with open_current(args.db, args.refresh) as connection:
        page = as_file(connection, with_prompts=not args.no_prompts)
        warn_if_stale(connection)
    write_page(target, page)
    return 0
