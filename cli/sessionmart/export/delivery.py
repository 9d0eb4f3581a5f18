"""Puts staged files into the fleet folder, so that a reader never sees half of one."""

import contextlib
import os
import shutil
import stat
import tempfile
from collections import Counter
from pathlib import Path

from sessionmart.export.layout import TABLES, Share
from sessionmart.export.staging import Staged


def deliver(staged: Staged, share: Share, *, for_group: bool) -> Counter[str]:
    """Make `share` hold the staged export; count the files written, unchanged and removed."""
    outcomes: Counter[str] = Counter()
    for table in TABLES:
        for month, source in staged[table].items():
            target = share.file(table, month)
            target.parent.mkdir(parents=True, exist_ok=True)
            if for_group:
                for folder in target.parents[:4]:
                    _open_to_group(folder, stat.S_IRWXG, share)
            if source:
                _replace(source, target, share, for_group)
            else:
                _set_access(target, share, for_group)
            outcomes["written" if source else "unchanged"] += 1
        for month, target in share.files(table).items():
            if month not in staged[table]:
                target.unlink()
                with contextlib.suppress(OSError):  # Another machine's file may share the folder.
                    target.parent.rmdir()
                outcomes["removed"] += 1
    return outcomes


def _open_to_group(path: Path, access: int, share: Share) -> None:
    """Also mends what an earlier, private export made. Others' folders are theirs to open."""
    status, group = path.stat(), share.folder.stat().st_gid
    if status.st_uid != os.getuid():
        return
    if status.st_gid != group:
        os.chown(path, -1, group)
    if status.st_mode & access != access:
        path.chmod(stat.S_IMODE(status.st_mode) | access)


def _set_access(file: Path, share: Share, for_group: bool) -> None:
    if for_group:
        _open_to_group(file, stat.S_IRGRP, share)
    else:
        file.chmod(0o600)


def _replace(source: Path, target: Path, share: Share, for_group: bool) -> None:
    """Copy under a name that no reader matches, then rename."""
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".", suffix=".tmp")
    partial = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as copy, source.open("rb") as original:
            shutil.copyfileobj(original, copy)
            copy.flush()
            os.fsync(descriptor)
        _set_access(partial, share, for_group)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
