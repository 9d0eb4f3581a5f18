"""Gives a warehouse of the first release today's tables, when a command cannot answer from the old ones."""

from pathlib import Path

from sessionmart.build import dbt_run, origins, progress, project, update
from sessionmart_warehouse import warehouse, writing

_TIME_ZONE = "select time_zone from sessionmart_internal.int_settings"


def is_of_first_release(db: Path) -> bool:
    with writing.connect_between_writes(db) as connection:
        return warehouse.archive_format(connection) == 1


def upgrade(db: Path) -> None:
    """From the archive alone: that release left no record of its sources."""
    with writing.locked(db, on_wait=progress.report_wait), dbt_run.showing_log():
        if not is_of_first_release(db):
            return
        with warehouse.connect(db) as connection:
            time_zone = warehouse.fetch_value(connection, _TIME_ZONE)
        origin = origins.from_shell(db)
        origin = origin._replace(settings=origin.settings | {"SESSIONMART_TIMEZONE": time_zone})
        progress.announce(f"Upgrading {db}, with the prices in {origin.settings['SESSIONMART_CONFIG']}.")
        update.update(db, origin, project.setup_fingerprint(origin), origins.scan(origin))
