"""Runs dbt in this process on the project that came with the command."""

import contextlib
import gc
import hashlib
import importlib
import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from sessionmart.terminal.text import plain
from sessionmart_warehouse.errors import UserError

_PACKAGE = Path(__file__).parents[1]
# A wheel has the project inside the package; in a checkout it is the root.
PROJECT_DIR = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parents[1]


def work_dir(db: Path) -> Path:
    """Where dbt keeps its parsed project, outside the install folder. Each warehouse has its own."""
    if chosen := os.environ.get("DBT_TARGET_PATH"):
        return Path(chosen).absolute()
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return cache / "sessionmart" / hashlib.sha256(os.fsencode(f"{PROJECT_DIR}\0{db}")).hexdigest()[:16]


def preload() -> None:
    """Pay dbt's start-up now, so that a later `invoke` is quick."""
    with rare_collections():
        importlib.import_module("dbt.cli.main")


def invoke(
    args: list[str],
    db: Path,
    *,
    verbose: bool = False,
    env: dict[str, str] | None = None,
    on_node: Callable[[int, int], None] | None = None,
) -> None:
    """Run one dbt command on `db`. dbt's log is shown if `verbose`, or afterwards if the command failed.

    `on_node` hears of each finished node: its number, and how many there are.
    """
    log: list[str] = []

    def listen(event: Any) -> None:
        if event.info.level != "debug":
            log.append(event.info.msg)
        if on_node and event.info.name in ("LogModelResult", "LogTestResult", "LogSeedResult"):
            on_node(event.data.index, getattr(event.data, "total", 0) or event.data.num_models)

    folder = work_dir(db)
    settings = {
        "SESSIONMART_DB": str(db),
        "DBT_TARGET_PATH": str(folder),
        "DBT_LOG_PATH": str(folder),
        "DBT_LOG_LEVEL": "info" if verbose else "none",
        "DBT_LOG_LEVEL_FILE": "none",
        "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
    }
    place = ["--project-dir", str(PROJECT_DIR), "--profiles-dir", str(PROJECT_DIR)]
    target = [] if "--target" in args else ["--target", "local"]
    with _environment(settings | (env or {})), rare_collections():
        from dbt.adapters.duckdb.connections import DuckDBConnectionManager
        from dbt.cli.main import dbtRunner

        try:
            result = dbtRunner(callbacks=[listen]).invoke([*args, *place, *target])
        finally:
            # The adapter would keep the file locked until this process ends.
            DuckDBConnectionManager.close_all_connections()
    if result.success:
        return
    if isinstance(result.exception, KeyboardInterrupt):
        raise result.exception
    if result.exception:
        # dbt never got to a model, as when the file is locked, so its log has nothing to add.
        raise UserError(str(result.exception).removeprefix("Runtime Error"))
    if not verbose:
        print(plain("\n".join(log)), file=sys.stderr)
    raise UserError(f"dbt {args[0]} failed; its log is above and the archive is intact. {_cause(result)}")


def _cause(result: Any) -> str:
    """What the first failed node said, since the end of the log is all that many people read."""
    nodes = getattr(result.result, "results", [])
    failures = (f"{each.node.name}: {each.message}" for each in nodes if each.status in ("error", "fail"))
    return re.sub(r"\w+ Error in .*\n", "", next(failures, ""))


@contextlib.contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    before = dict(os.environ)
    os.environ.update(variables)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


@contextlib.contextmanager
def rare_collections() -> Iterator[None]:
    """dbt and the loader make millions of objects, which the collector would inspect again and again."""
    before = gc.get_threshold()
    gc.set_threshold(500_000, 50, 100)
    try:
        yield
    finally:
        gc.set_threshold(*before)
