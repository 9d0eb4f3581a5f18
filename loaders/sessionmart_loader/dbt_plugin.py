"""The dbt-duckdb plugin through which plain `dbt` opens the warehouse as the command does."""

from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.flags import get_flags
from dbt_common.exceptions import DbtRuntimeError
from duckdb import DuckDBPyConnection

from sessionmart_warehouse import settings, warehouse
from sessionmart_warehouse.errors import UserError


def project_dir() -> Path:
    return Path(getattr(get_flags(), "PROJECT_DIR", None) or ".")  # type: ignore[no-untyped-call]


class Plugin(BasePlugin):  # type: ignore[misc]
    """Attaches the user's warehouse, or `project_file` if set, under the profile's database name."""

    def initialize(self, plugin_config: dict[str, Any]) -> None:
        self._project_file = plugin_config.get("project_file")

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        path = project_dir() / self._project_file if self._project_file else settings.default_db()
        try:
            warehouse.use(conn, path, self.creds.database, read_only=False)
        except UserError as error:
            raise DbtRuntimeError(str(error)) from None

    def configure_cursor(self, cursor: DuckDBPyConnection) -> None:
        cursor.execute(f"use {warehouse.quote_name(self.creds.database)}")
