"""Write the dashboard: one HTML file that opens in any browser, without a network.

The file quotes the start of your costliest prompts. To pass it on, add --no-prompts.

Example:
  sessionmart dashboard --out spend.html
"""

import argparse
import tempfile
from pathlib import Path

import duckdb

from sessionmart.build.current import open_current, warn_if_stale
from sessionmart.terminal.text import one_line
from sessionmart.web.dashboard.page import render
from sessionmart_warehouse.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument(
        "--out",
        type=Path,
        default="sessionmart-dashboard.html",
        metavar="FILE",
        help="the file to write (default: %(default)s)",
    )
    parser.add_argument("--no-prompts", action="store_true", help="leave out prompts and session titles")


def run(args: argparse.Namespace) -> int:
    """Write the page and say where it is."""
    target = args.out.expanduser().absolute()
    _check_target(target, args.db)
    with open_current(args.db, args.refresh) as connection:
        warn_if_stale(connection)
        try:
            page = render(connection, with_prompts=not args.no_prompts)
        except (duckdb.CatalogException, duckdb.BinderException) as error:
            reason = str(error).partition("\n")[0]
            raise UserError(f"The marts are incomplete: run `sessionmart build`. {reason}") from error
    _write(target, page)
    print(one_line(f"Wrote {target} ({len(page) / 1e6:.1f} MB). Open it in a browser."))
    return 0


def _check_target(target: Path, warehouse: Path) -> None:
    """A slip in --out must not cost a transcript or the archive."""
    if target.is_dir():
        raise UserError(f"{target} is a folder. Give --out a file name, such as dashboard.html.")
    is_page = target.suffix.lower() in {".html", ".htm"} and target.resolve() != warehouse.resolve()
    if target.exists() and not is_page and not (target.is_file() and target.stat().st_size == 0):
        raise UserError(f"{target} exists and is not an HTML file. Choose another name for --out.")


def _write(target: Path, page: bytes) -> None:
    """Replace the file in one step, by one that only its owner can read."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as folder:
            draft = Path(folder, target.name)
            draft.touch(mode=0o600)
            draft.write_bytes(page)
            draft.replace(target)
    except OSError as error:
        raise UserError(f"Cannot write {target}: {error.strerror}.") from error
