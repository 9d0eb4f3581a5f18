"""Writes a page to the file that the user named."""

import tempfile
from pathlib import Path

from sessionmart.terminal.text import one_line
from sessionmart_warehouse.errors import UserError


def checked_target(path: Path, option: str, warehouse: Path) -> Path:
    """A slip in the name must not cost a transcript or the archive."""
    target = path.expanduser().absolute()
    if target.is_dir():
        raise UserError(f"{target} is a folder. Give {option} a file name, such as page.html.")
    is_page = target.suffix.lower() in {".html", ".htm"} and target.resolve() != warehouse.resolve()
    if target.exists() and not is_page and not (target.is_file() and target.stat().st_size == 0):
        raise UserError(f"{target} exists and is not an HTML file. Choose another name for {option}.")
    return target


def write_page(target: Path, page: bytes) -> None:
    """Replace the file in one step, by one that only its owner can read, and say where it is."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as folder:
            draft = Path(folder, target.name)
            draft.touch(mode=0o600)
            draft.write_bytes(page)
            draft.replace(target)
    except OSError as error:
        raise UserError(f"Cannot write {target}: {error.strerror}.") from error
    print(one_line(f"Wrote {target} ({len(page) / 1e6:.1f} MB). Open it in a browser."))
