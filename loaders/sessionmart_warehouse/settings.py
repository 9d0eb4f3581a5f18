"""Where things are unless the user says otherwise."""

import os
from pathlib import Path

# Set for a dbt that the command started, which holds the lock and has chosen the file.
RUN_BY_COMMAND = "SESSIONMART_RUN_BY_COMMAND"

_OPENCLAW_TRANSCRIPT_PLACES = ("agents", "legacy-session-archive", "sessions")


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


def default_sources() -> list[Path]:
    """SESSIONMART_SOURCES, or else those of the clients' standard folders that exist."""
    if chosen := split_paths(os.environ.get("SESSIONMART_SOURCES", "")):
        return chosen
    pi_root = _from_env("PI_CODING_AGENT_DIR") or Path.home() / ".pi/agent"
    folders = [
        *(root / "projects" for root in _claude_code_roots()),
        *(root / place for root in _openclaw_roots() for place in _OPENCLAW_TRANSCRIPT_PLACES),
        pi_root / "sessions",
    ]
    return [folder for folder in folders if os.access(folder, os.F_OK)]


def split_paths(paths: str) -> list[Path]:
    return [Path(path) for path in paths.split(os.pathsep) if path]


def _claude_code_roots() -> list[Path]:
    chosen = _from_env("CLAUDE_CONFIG_DIR")
    if not chosen:
        return [Path.home() / ".claude", _config_home() / "claude"]
    if "," not in str(chosen) or chosen.is_dir():
        return [chosen]
    # Other usage tools take a comma-separated list here.
    return [Path(root.strip()).expanduser() for root in str(chosen).split(",") if root.strip()]


def _openclaw_roots() -> list[Path]:
    if chosen := _from_env("OPENCLAW_STATE_DIR") or _from_env("CLAWDBOT_STATE_DIR"):
        return [chosen]
    home = _from_env("OPENCLAW_HOME") or Path.home()
    names = (".openclaw", ".clawdbot", ".moldbot", ".moltbot")
    return [*(home / name for name in names), *sorted(home.glob(".openclaw-*"))]


def _config_home() -> Path:
    return _from_env("XDG_CONFIG_HOME") or Path.home() / ".config"


def _from_env(name: str) -> Path | None:
    value = os.environ.get(name)
    return Path(value).expanduser() if value else None
