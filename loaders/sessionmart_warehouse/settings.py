"""Where things are unless the user says otherwise."""

import os
from pathlib import Path

# Set for a dbt that the command started, which holds the lock and has chosen the file.
RUN_BY_COMMAND = "SESSIONMART_RUN_BY_COMMAND"


def default_db() -> Path:
    data_home = _from_env("XDG_DATA_HOME") or Path.home() / ".local/share"
    return _from_env("SESSIONMART_DB") or data_home / "sessionmart/sessionmart.duckdb"


def config_dir() -> Path:
    return _from_env("SESSIONMART_CONFIG") or _config_home() / "sessionmart"


def cache_dir() -> Path:
    return (_from_env("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "sessionmart"


def state_dir() -> Path:
    return (_from_env("XDG_STATE_HOME") or Path.home() / ".local/state").absolute() / "sessionmart"


def is_for_models(variable: str) -> bool:
    """Whether a variable shapes the tables, as opposed to naming the warehouse or its sources."""
    is_place = variable in ("SESSIONMART_DB", "SESSIONMART_SOURCES")
    return variable == "TZ" or (variable.startswith("SESSIONMART_") and not is_place)


def for_models(overrides: dict[str, str] | None = None) -> dict[str, str]:
    """Those variables, made to mean the same in any shell and any folder."""
    chosen = {name: value for name, value in os.environ.items() if value and is_for_models(name)}
    chosen |= {"SESSIONMART_CONFIG": str(config_dir())} | (overrides or {})
    for name in chosen.keys() & {"SESSIONMART_CONFIG", "SESSIONMART_FLEET"}:
        chosen[name] = str(Path(chosen[name]).expanduser().absolute())
    return chosen


def split_paths(paths: str) -> list[Path]:
    return [Path(path) for path in paths.split(os.pathsep) if path]


def _config_home() -> Path:
    return _from_env("XDG_CONFIG_HOME") or Path.home() / ".config"


def _from_env(name: str) -> Path | None:
    value = os.environ.get(name)
    return Path(value).expanduser() if value else None
