"""One build: load what is new, then bring the tables up to it by the record if that fits, or else by dbt."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from sessionmart.build import dbt_run, progress, project, replay, stamp, summary
from sessionmart_loader.discovery import Scan
from sessionmart_loader.load import LoadResult, load
from sessionmart_warehouse import account, built_by, warehouse, writing
from sessionmart_warehouse.account import Origin
from sessionmart_warehouse.errors import UserError

# Loading more than this takes long enough to be worth keeping out of readers' way.
_MOST_REPLAYED_BYTES = 50 * 2**20
# The command has run the loader itself, and unit tests check the project, not the data.
_DBT_BUILD = ["build", "--no-write-json", "--exclude", "landed_batches", "resource_type:unit_test"]
# Without indirect selection, leaving the loader out does not drop the tests that follow it.
_DBT_BUILD += ["--indirect-selection", "empty"]


class Built(NamedTuple):
    loaded: LoadResult
    summary: list[str]


def update(
    db: Path,
    origin: Origin,
    setup: str,
    scan: Scan,
    *,
    looked_at: float = 0,
    full_refresh: bool = False,
    verbose: bool = False,
) -> Built:
    """The caller holds the warehouse's lock. `setup` and `scan` are of `origin`, since `looked_at`."""
    db = db.resolve()
    is_new = not (db.exists() and db.stat().st_size)
    if is_new:
        forget_builds(db)
    elif not stamp.is_untouched(db):
        writing.restore_row_groups(db)
    account.write_origin(db, origin)
    build = _Build(db, origin, setup, scan)
    try:
        if full_refresh or verbose or not build.by_record():
            build.by_dbt(full_refresh, verbose)
    except dbt_run.DbtError as error:
        stamp.write_failure(db, setup, scan.digest, str(error))
        raise
    except UserError:
        if is_new:
            _remove_if_empty(db)
        raise
    finally:
        progress.show("")
    ending = (build.last_line, build.summary, build.loaded.must_retry, looked_at)
    stamp.write(db, stamp.Stamp(setup, scan.digest, build.source_bytes, *ending))
    return Built(build.loaded, build.summary)


def build_tables(dbt: dbt_run.Dbt, file: Path, db: Path, setup: str, *, full_refresh: bool = False) -> None:
    """Run dbt on `file`, which is or will become the warehouse `db`, and keep the record."""
    account.forget(db, "refresh")
    if record := dbt.run(_DBT_BUILD + ["--full-refresh"] * full_refresh, file, lean=True):
        with warehouse.connect(file) as connection:
            account.write(
                db, "refresh", record | {"setup": setup, "signatures": replay.signatures(connection)}
            )


def forget_builds(db: Path) -> None:
    account.forget(db, "last_build", "failure", "refresh", "status")


class _Build:
    def __init__(self, db: Path, origin: Origin, setup: str, scan: Scan) -> None:
        self._db, self._origin, self._setup, self._scan = db, origin, setup, scan
        self.source_bytes = sum(candidate.size for candidate in scan.candidates)
        self.loaded = LoadResult()
        self.summary: list[str] = []
        self.last_line = 0

    def by_record(self) -> bool:
        """False if dbt has to do it. dbt also has the last word on a statement or a test that fails here."""
        last, record = stamp.read(self._db), self._record()
        if not (last and record) or self.source_bytes - last.source_bytes > _MOST_REPLAYED_BYTES:
            return False
        with writing.connect_to_write(self._db) as connection, suppress(replay.ReplayError):
            self._load(connection)
            replay.replay(connection, record, last.tested_through)
            self._sum_up(connection)
            return True
        return False

    def by_dbt(self, full_refresh: bool, verbose: bool) -> None:
        with (
            dbt_run.started(self._origin, self._db, project.work_dir(self._db), verbose=verbose) as dbt,
            writing.writable(self._db, is_long=True) as file,
        ):
            with warehouse.connect(file, read_only=False) as connection:
                self._load(connection)
                # Held until dbt can take over, or a reader could get in between them in a first build.
                dbt.wait_until_ready()
            build_tables(dbt, file, self._db, self._setup, full_refresh=full_refresh)
            with warehouse.connect(file) as connection:
                self._sum_up(connection)

    def _record(self) -> dict[str, Any] | None:
        record = account.read(self._db, "refresh")
        return record if record and record["setup"] == self._setup else None

    def _load(self, connection: DuckDBPyConnection) -> None:
        progress.show("Loading")
        with warehouse.explain_write_errors():
            built_by.write(connection, built_by.BuiltBy(self._origin.warehouse_id, self._origin.project))
        loaded = load(connection, self._scan, progress.report_load)
        loaded.lines += self.loaded.lines
        loaded.files += self.loaded.files
        self.loaded = loaded

    def _sum_up(self, connection: DuckDBPyConnection) -> None:
        total, *advice = summary.state_of(connection)
        self.summary = [total, *self.loaded.notices, *advice]
        self.last_line = _last_line(connection)
        account.write(self._db, "status", summary.status_figures(connection))


def _last_line(connection: DuckDBPyConnection) -> int:
    return int(warehouse.fetch_value(connection, "select last_entry_id from sessionmart_archive.info"))


def _remove_if_empty(db: Path) -> None:
    """A first build that found nothing leaves no warehouse, so that the next command starts afresh."""
    with suppress(UserError):
        with warehouse.connect(db) as connection:
            if warehouse.archive_format(connection) and _last_line(connection):
                return
        db.unlink()
        account.forget(db, "origin")
