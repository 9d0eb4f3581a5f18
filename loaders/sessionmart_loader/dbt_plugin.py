"""The dbt-duckdb plugin through which plain `dbt` opens the warehouse as the command does."""

import atexit
import os
import sys
import uuid
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.flags import get_flags
from dbt_common.exceptions import DbtRuntimeError
from duckdb import DuckDBPyConnection

from sessionmart_loader.migration.upgrade import upgrade
from sessionmart_warehouse import account, built_by, settings, warehouse, writing
from sessionmart_warehouse.errors import UserError

_BUILDING_COMMANDS = ("build", "run", "seed", "retry")
_SETTINGS_BY_VAR = {
    "sessionmart_timezone": "SESSIONMART_TIMEZONE",
    "sessionmart_config": "SESSIONMART_CONFIG",
}

# dbt tells a plugin nothing when it has finished, so the lock and the copy last as long as the process.
_until_exit = ExitStack()


def project_dir() -> Path:
    return Path(_flag("PROJECT_DIR") or ".")


class Plugin(BasePlugin):  # type: ignore[misc]
    """Attaches the user's warehouse, or `project_file` if set, under the profile's database name."""

    def initialize(self, plugin_config: dict[str, Any]) -> None:
        self._project_file = plugin_config.get("project_file")

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        db = project_dir() / self._project_file if self._project_file else settings.default_db()
        try:
            if os.environ.get(settings.RUN_BY_COMMAND):
                warehouse.use(conn, db, self.creds.database, read_only=False)
            else:
                self._open_until_exit(conn, db)
        except UserError as error:
            raise DbtRuntimeError(str(error)) from None

    def configure_cursor(self, cursor: DuckDBPyConnection) -> None:
        cursor.execute(f"use {warehouse.quote_name(self.creds.database)}")

    def _open_until_exit(self, connection: DuckDBPyConnection, db: Path) -> None:
        is_building = _flag("WHICH") in _BUILDING_COMMANDS
        _until_exit.close()
        with ExitStack() as opening:
            path = opening.enter_context(writing.writable(db, is_long=is_building))
            opening.enter_context(connection)
            warehouse.use(connection, path, self.creds.database, read_only=False)
            if is_building:
                # Before dbt lists the relations, since the upgrade drops the old models.
                if warehouse.archive_format(connection) == 1:
                    with warehouse.explain_write_errors():
                        upgrade(connection, print)
                note = built_by.read(connection)
                note = built_by.BuiltBy(
                    note.warehouse_id if note else uuid.uuid4().hex, str(project_dir().resolve())
                )
                built_by.write(connection, note)
                # The sample's build leaves the home folder alone.
                if not self._project_file:
                    _remember(db, note)
            _until_exit.push(opening.pop_all())


def _remember(db: Path, note: built_by.BuiltBy) -> None:
    """From now on the command keeps this warehouse current with this project and these settings."""
    chosen = {
        _SETTINGS_BY_VAR[var]: str(value) for var, value in _flag("VARS").items() if var in _SETTINGS_BY_VAR
    }
    origin = account.Origin(*note, settings.for_models(chosen), sources=[], client_places=None)
    if (last := account.read_origin(db)) and last.warehouse_id == note.warehouse_id:
        origin = origin._replace(sources=last.sources, client_places=last.client_places)
    account.write_origin(db, origin)
    account.forget(db, "failure")


def _flag(name: str) -> Any:
    return getattr(get_flags(), name, None)  # type: ignore[no-untyped-call]


@atexit.register
def _finish() -> None:
    try:
        _until_exit.close()
    except (UserError, OSError) as error:
        print(f"sessionmart: the build was not kept. {error}", file=sys.stderr, flush=True)
        # An exception here would leave dbt's exit status at 0.
        os._exit(1)
