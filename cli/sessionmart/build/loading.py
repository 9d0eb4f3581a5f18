"""The loader's part of a build. It can run in a process of its own, while this one starts dbt."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from sessionmart.build import selection
from sessionmart.build.dbt_run import rare_collections
from sessionmart.build.progress import report_load
from sessionmart_loader.discovery import Scan
from sessionmart_loader.load import LoadResult, load
from sessionmart_warehouse import warehouse
from sessionmart_warehouse.errors import UserError


class Loaded(NamedTuple):
    result: LoadResult
    skippable_nodes: list[str]


def load_new_lines(scan: Scan, db: Path, was_current: bool) -> Loaded:
    """`was_current` says that the last build was complete and had the same setup."""
    with rare_collections(), warehouse.connect(db, read_only=False) as connection:
        result = load(connection, scan, report_load)
        unaffected = selection.unaffected_by_new_lines(connection) if was_current else []
    return Loaded(result, [*selection.NEVER_NEEDED, *unaffected])


def load_during(other_work: Callable[[], None], scan: Scan, db: Path, was_current: bool) -> Loaded:
    """In a thread the two would only take turns, since both spend their time in Python."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _end_with_parent) as pool:
        loading = pool.submit(load_new_lines, scan, db, was_current)
        other_work()
        try:
            return loading.result()
        except BrokenExecutor as error:
            raise UserError("The loader was killed. Nothing is lost; run the command again.") from error


def _end_with_parent() -> None:
    """A killed build must not leave its loader behind, holding the lock."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
