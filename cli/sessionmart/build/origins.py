"""Which sources, settings and project a build uses: the shell's, or those remembered for the warehouse."""

import os
from pathlib import Path

from sessionmart.build import project, stamp
from sessionmart_loader import discovery
from sessionmart_warehouse import account, settings
from sessionmart_warehouse.account import Origin
from sessionmart_warehouse.errors import UserError
lazy from sessionmart_warehouse import built_by, writing


def remembered(db: Path) -> Origin | None:
    """This account's record, if it is of the file that lies at `db` now."""
    origin = account.read_origin(db)
    if not (origin and db.exists()):
        return None
    if stamp.is_untouched(db) or _built_by(db) == (origin.warehouse_id, origin.project):
        return origin
    return None


def from_shell(db: Path, project_dir: Path | None = None) -> Origin:
    """The shell's settings, with the sources and the project that the warehouse has."""
    origin = remembered(db) or _unknown_file(db, may_change_project=project_dir is not None)
    if project_dir:
        origin = origin._replace(project=project.name_of(project_dir))
    return origin._replace(settings=settings.for_models())


def with_sources(origin: Origin, paths: list[Path]) -> tuple[Origin, list[Path]]:
    """Add the sources that were asked for: `paths`, SESSIONMART_SOURCES, or else the standard folders."""
    paths = paths or settings.split_paths(os.environ.get("SESSIONMART_SOURCES", ""))
    if not paths:
        return origin._replace(client_places=_client_places()), []
    asked = [path.expanduser().absolute() for path in paths]
    known = [*origin.sources, *(str(path) for path in asked if os.path.lexists(path))]
    return origin._replace(sources=list(dict.fromkeys(known))), asked


def has_sources(origin: Origin) -> bool:
    return bool(origin.sources) or origin.client_places is not None


def scan(origin: Origin, asked: list[Path] | None = None) -> discovery.Scan:
    """A missing source is reported only if it was `asked` for this time: clients delete old folders."""
    sources = [*(asked or []), *(Path(path) for path in origin.sources if os.path.lexists(path))]
    if origin.client_places is not None:
        sources += _standard_folders(origin.client_places)
    found = discovery.scan(list(dict.fromkeys(sources)))
    # A build's summary names them, so it is out of date when they change.
    return found._replace(digest=f"{found.digest} {found.missing}")


def _unknown_file(db: Path, *, may_change_project: bool) -> Origin:
    warehouse_id, built_with = _built_by(db) or (os.urandom(16).hex(), None)
    if built_with not in (None, str(project.OWN)) and not may_change_project:
        raise UserError(f"{db} was built by the dbt project in {built_with}. {project.how_to_choose()}")
    return Origin(warehouse_id, project.name_of(project.OWN), {}, [], None)


def _built_by(db: Path) -> tuple[str, str | None] | None:
    if not (db.is_file() and db.stat().st_size):
        return None
    with writing.connect_between_writes(db) as connection:
        return built_by.read(connection)


def _client_places() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name in discovery.VARIABLES}


def _standard_folders(places: dict[str, str]) -> list[Path]:
    """As they would be found by the shell of the last build, and not by this one."""
    shell = {
        name: os.environ.pop(name)
        for name in {"SESSIONMART_SOURCES", *discovery.VARIABLES}
        if name in os.environ
    }
    os.environ.update(places)
    try:
        return discovery.default_sources()
    finally:
        for name in places:
            del os.environ[name]
        os.environ.update(shell)
