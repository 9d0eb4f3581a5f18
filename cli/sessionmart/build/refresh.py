"""The build that a reading command or the status line starts, from what is remembered and not the shell."""

import math
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from sessionmart.build import origins, progress, project, stamp
from sessionmart_warehouse import account
from sessionmart_warehouse.errors import InUseError, UserError
lazy from sessionmart.build.update import update
lazy from sessionmart_warehouse import writing

LOCK_WAIT_SECONDS = 10.0
_LOOK_AGAIN_SECONDS = 0.05
# A build that failed in dbt will most likely fail again, and every attempt takes seconds.
_RETRY_PAUSE_SECONDS = 60


class NoRecordError(UserError):
    def __init__(self) -> None:
        super().__init__(
            "This account has no record of this warehouse's sources. Run `sessionmart build` once."
        )


def refresh(db: Path, *, may_wait: bool = True) -> None:
    """Take in what is new, or raise the reason why that cannot be done."""
    asked_at = time.time()
    if db.exists():
        origin = _with_sources(account.read_origin(db))
        if stamp.current(db, project.setup_fingerprint(origin), origins.scan(origin)):
            return

    # Until the first build is over there is nothing to answer from, so it is waited for.
    was_built = stamp.read(db) or stamp.read_failure(db)
    deadline = asked_at + (0 if not may_wait else LOCK_WAIT_SECONDS if was_built else math.inf)
    with ExitStack() as lock:
        # Commands that wait together need no turn each: any build that looked after they asked will do.
        while not _was_served(db, asked_at):
            try:
                lock.enter_context(writing.locked(db, _LOOK_AGAIN_SECONDS))
            except InUseError:
                if time.time() > deadline:
                    raise
            else:
                if not _was_served(db, asked_at):
                    _build(db)
                return


def _build(db: Path) -> None:
    looked_at = time.time()
    if db.exists():
        origin, asked = _with_sources(origins.remembered(db)), list[Path]()
    else:
        origin, asked = origins.with_sources(origins.from_shell(db), [])
        progress.announce(f"Building the warehouse at {db} for the first time.")
    setup, scan = project.setup_fingerprint(origin), origins.scan(origin, asked)
    if not stamp.current(db, setup, scan):
        if db.exists():
            _check_worth_trying(db, setup, scan.digest)
        update(db, origin, setup, scan, looked_at=looked_at)


def _with_sources(origin: account.Origin | None) -> account.Origin:
    if not (origin and origins.has_sources(origin)):
        raise NoRecordError
    return origin


def _was_served(db: Path, asked_at: float) -> bool:
    last = stamp.read(db)
    return last is not None and asked_at < last.looked_at <= time.time()


def _check_worth_trying(db: Path, setup: str, sources: str) -> None:
    failure = stamp.read_failure(db)
    if failure and failure.setup == setup:
        is_recent = time.time() - failure.time < _RETRY_PAUSE_SECONDS
        if is_recent or failure.sources == sources:
            raise UserError(failure.cause)


if __name__ == "__main__":
    refresh(Path(sys.argv[1]), may_wait=False)
