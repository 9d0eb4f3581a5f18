"""An empty warehouse that dbt has built, and its record. A copy of it loads a small case without dbt.

It is kept under target/ from run to run, for as long as the models and the loader stay the same.
"""

import os
import shutil
from pathlib import Path
from unittest import mock

from sessionmart.build import dbt_run, origins, project, stamp, update
from sessionmart_loader import archive
from sessionmart_warehouse import account, warehouse, writing

FOLDER = project.OWN / "target" / "test-template"
DB = FOLDER / "warehouse.duckdb"
SETTINGS = {"SESSIONMART_TIMEZONE": "UTC"}


def fits(origin):
    """Whether a warehouse of this origin would have the template's setup."""
    config = Path(origin.settings["SESSIONMART_CONFIG"])
    has_own_files = config.is_dir() and any(config.iterdir())
    is_default = origin.settings == SETTINGS | {"SESSIONMART_CONFIG": str(config)}
    return is_default and not has_own_files and origin.project == str(project.OWN)


def copy_to(db, origin):
    """Make `db` an empty warehouse whose next build is a replay."""
    record = _built()
    db.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(DB, db)
    setup = project.setup_fingerprint(origin)
    account.write(db, "refresh", record | {"setup": setup})
    stamp.write(db, stamp.Stamp(setup, sources="", source_bytes=0, tested_through=0, summary=[]))


def lend_parse(target):
    """Spare a dbt that works in `target` most of its parse."""
    parsed = "partial_parse.msgpack"
    if (FOLDER / "target" / parsed).exists() and not (target / parsed).exists():
        target.mkdir(parents=True, exist_ok=True)
        shutil.copy(FOLDER / "target" / parsed, target)


def _built():
    environment = SETTINGS | {"HOME": str(FOLDER), "PATH": os.environ["PATH"]}
    with mock.patch.dict(os.environ, environment, clear=True), writing.locked(DB):
        origin = origins.from_shell(DB)
        setup = project.setup_fingerprint(origin)
        if (account.read(DB, "refresh") or {}).get("setup") != setup:
            for suffix in ("", ".wal"):
                Path(f"{DB}{suffix}").unlink(missing_ok=True)
            with warehouse.connect(DB, read_only=False) as connection:
                archive.create(connection)
            with dbt_run.showing_log(), dbt_run.started(origin, DB, FOLDER / "target") as dbt:
                update.build_tables(dbt, DB, DB, setup)
        record = account.read(DB, "refresh")
    assert record, "dbt left no record of a refresh: a model is neither tracked nor a view, or has a hook"
    return record
