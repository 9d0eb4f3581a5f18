"""Find the files that may hold transcripts, without opening any of them."""

# pathlib would double the time of a build that finds nothing new.
# ruff: noqa: PTH111, PTH112, PTH116

import hashlib
import os
import re
import stat
import zlib
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from sessionmart_loader.agents import AGENTS
from sessionmart_warehouse import settings

# All that decides which folders are the standard ones.
VARIABLES = ("HOME", "USERPROFILE", *(variable for agent in AGENTS for variable in agent.variables))

# Also renamed and compressed ones, such as x.jsonl.reset.<time>.zst.
_JSON_LINES_NAME = r"(?i:[^/]*\.(jsonl|ndjson)(?!\.lock$)[^/]*)"
_CANDIDATE_PATH = "/({})$".format("|".join([_JSON_LINES_NAME, *chain(*(agent.files for agent in AGENTS))]))


class Candidate(NamedTuple):
    """A file, or something that should have been one. `signature` changes whenever it does."""

    path: str
    signature: str
    size: int = 0
    mtime: float | None = None
    inode: tuple[int, int] | None = None
    problem: str | None = None


class Scan(NamedTuple):
    """What the sources hold now. `digest` changes when any candidate does."""

    candidates: list[Candidate]
    paths_by_source: dict[Path, list[str]]
    missing: list[Path]
    digest: str


def default_sources() -> list[Path]:
    """SESSIONMART_SOURCES, or else those of the agents' standard folders that exist."""
    if chosen := settings.split_paths(os.environ.get("SESSIONMART_SOURCES", "")):
        return chosen
    folders = dict.fromkeys(folder for agent in AGENTS for folder in agent.folders())
    return [folder for folder in folders if os.access(folder, os.F_OK)]


@cache
def loader_version() -> str:
    """Changes with the loader's code, which may then know a file that it skipped before."""
    checksum = 0
    for module in sorted(Path(__file__).parent.rglob("*.py")):
        checksum = zlib.crc32(module.read_bytes(), checksum)
    return f"{checksum:08x}"


def scan(sources: list[Path]) -> Scan:
    """List each candidate once, under its real path, however many routes lead to it."""
    missing = []
    found: dict[Path, list[Candidate]] = {}
    for source in sources:
        real_path = os.path.realpath(os.path.expanduser(source))
        if _is_missing(real_path):
            missing.append(source)
        else:
            found[source] = list(_walk(real_path)) if os.path.isdir(real_path) else [_describe(real_path)]

    distinct: dict[object, Candidate] = {}
    for candidate in sorted(chain(*found.values()), key=lambda candidate: candidate.path):
        distinct.setdefault(candidate.inode or candidate.path, candidate)
    candidates = list(distinct.values())
    paths_by_source = {
        source: [distinct[candidate.inode or candidate.path].path for candidate in in_source]
        for source, in_source in found.items()
    }
    listing = "\0".join(f"{candidate.path}\0{candidate.signature}" for candidate in candidates)
    digest = hashlib.sha256(os.fsencode(loader_version() + listing)).hexdigest()
    return Scan(candidates, paths_by_source, missing, digest)


def _is_missing(path: str) -> bool:
    try:
        os.stat(path)
    except OSError as error:
        return not isinstance(error, PermissionError)
    return False


def _walk(root: str) -> Iterator[Candidate]:
    seen = {root}
    folders = [root]
    while folders:
        folder = folders.pop()
        try:
            entries = list(os.scandir(folder))
        except OSError as error:
            yield _unreadable(folder, error)
            continue
        for entry in entries:
            is_link = entry.is_symlink()
            path = os.path.realpath(entry.path) if is_link else entry.path
            if os.path.isdir(path) if is_link else entry.is_dir():
                if path not in seen:
                    seen.add(path)
                    folders.append(path)
            elif entry.name.endswith(".jsonl") or re.search(_CANDIDATE_PATH, entry.path.replace(os.sep, "/")):
                candidate = _describe(path)
                yield candidate._replace(path=entry.path) if candidate.problem else candidate


def _describe(path: str) -> Candidate:
    try:
        status = os.stat(path)
    except OSError as error:
        return _unreadable(path, error)
    if not stat.S_ISREG(status.st_mode):
        return Candidate(path, "special", problem="unreadable: not a regular file")
    signature = _signature(status)
    if path.endswith((".sqlite", ".sqlite3", ".db")):
        signature += _write_ahead_log_signature(path)
    inode = (status.st_dev, status.st_ino) if status.st_nlink > 1 else None
    return Candidate(path, signature, status.st_size, status.st_mtime, inode)


def _signature(status: os.stat_result) -> str:
    # The change time gives away a rewrite that kept both the size and the modification time.
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


def _write_ahead_log_signature(database: str) -> str:
    try:
        status = os.stat(f"{database}-wal")
    except OSError:
        return ""
    # No change time here: SQLite can touch the log's owner when it merely reads.
    return f"+{status.st_size}:{status.st_mtime_ns}"


def _unreadable(path: str, error: OSError) -> Candidate:
    problem = f"unreadable: {error.strerror}"
    return Candidate(path, problem, problem=problem)
