"""The dbt project that builds a warehouse: where it is, and whether it or its settings have changed."""

# pathlib would double the time of a build that finds nothing new.
# ruff: noqa: PTH116

import hashlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import sessionmart_csv
import sessionmart_loader
from sessionmart_warehouse import settings
from sessionmart_warehouse.account import Origin
from sessionmart_warehouse.errors import UserError

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the project inside the package; in a checkout it is the root.
INSTALLED = _PACKAGE / "project"
OWN = INSTALLED if INSTALLED.is_dir() else _PACKAGE.parents[1]

_FILES = ("dbt_project.yml", "profiles.yml")
_FOLDERS = (
    "analyses",
    "macros",
    "models",
    "seeds",
    "snapshots",
    "tests/data",
    "tests/generic",
    "dbt_packages",
)
_MODEL_SUFFIXES = (".sql", ".yml", ".yaml", ".md")


def name_of(folder: Path) -> str | None:
    """How a project is remembered. The installed one has no name, since an upgrade may move it."""
    return None if folder.resolve() == INSTALLED else str(folder.resolve())


def folder_of(origin: Origin) -> Path:
    folder = Path(origin.project) if origin.project else OWN
    if not (folder / "dbt_project.yml").is_file():
        raise UserError(f"The dbt project that builds this warehouse is not at {folder}. {how_to_choose()}")
    return folder


def how_to_choose() -> str:
    return f"Name its folder with `sessionmart build --project-dir`; this command's own models are in {OWN}."


def work_dir(db: Path) -> Path:
    """Where dbt keeps its parsed project, outside the install folder. Each warehouse has its own."""
    if chosen := os.environ.get("DBT_TARGET_PATH"):
        return Path(chosen).absolute()
    return settings.cache_dir() / hashlib.sha256(os.fsencode(db.resolve())).hexdigest()[:16]


def assemble(origin: Origin, work_dir: Path) -> Path:
    """The folder to run dbt in: the project's, or a copy of it that the user's own models have joined.

    As a second model path outside the project, dbt would write their compiled SQL over them.
    """
    source, copy = folder_of(origin), work_dir / "project"
    own_models = list(_own_models(origin))
    shutil.rmtree(copy, ignore_errors=True)
    if not own_models:
        return source
    for name in _FOLDERS:
        if (source / name).is_dir():
            shutil.copytree(source / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in _FILES:
        shutil.copyfile(source / name, copy / name)
    for path in map(Path, own_models):
        target = copy / "models/own" / path.relative_to(_config_dir(origin) / "models")
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)
    return copy


def setup_fingerprint(origin: Origin) -> str:
    """Covers all that a build depends on but the transcripts: models, prices, settings and this release."""
    project = folder_of(origin)
    code = [Path(__file__).parent, *map(Path, [*sessionmart_loader.__path__, *sessionmart_csv.__path__])]
    folders = [*(project / name for name in _FOLDERS), *code]
    if fleet := origin.settings.get("SESSIONMART_FLEET"):
        folders.append(Path(fleet))
    paths = [
        *(str(project / name) for name in _FILES),
        *(path for folder in folders for path in _files_below(folder)),
        *map(str, _config_dir(origin).glob("*.[cC][sS][vV]")),
        *_own_models(origin),
        "/etc/localtime",
    ]
    setup = [sorted(origin.settings.items()), [file_state(path) for path in sorted(paths)]]
    return hashlib.sha256(ascii(setup).encode()).hexdigest()


def file_state(path: str) -> str:
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{path} {status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _config_dir(origin: Origin) -> Path:
    return Path(origin.settings["SESSIONMART_CONFIG"])


def _own_models(origin: Origin) -> Iterator[str]:
    if _config_dir(origin) != folder_of(origin):
        yield from (
            path for path in _files_below(_config_dir(origin) / "models") if path.endswith(_MODEL_SUFFIXES)
        )


def _files_below(top: Path) -> Iterator[str]:
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [name for name in subfolders if name != "__pycache__"]
        # Editors keep hidden swap files beside the one that is open.
        yield from (f"{folder}/{name}" for name in names if not name.startswith("."))
