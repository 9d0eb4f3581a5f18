"""The build that a reading command or the status line starts, from what is remembered and not the shell."""

import sys
import time
from pathlib import Path

from sessionmart.build import origins, progress, project, stamp
from sessionmart_warehouse import account
from sessionmart_warehouse.errors import UserError

LOCK_WAIT_SECONDS = 10.0
# A build that failed in dbt will most likely fail again, and every attempt takes seconds.
_RETRY_PAUSE_SECONDS = 60


class NoRecordError(UserError):
    def __init__(self) -> None:
        super().__init__(
            "This account has no record of this warehouse's sources. Run `sessionmart build` once."
        )


def refresh(db: Path, *, may_wait: bool = True) -> None:
    """Take in what is new, or raise the reason why that cannot be done."""
    origin = account.read_origin(db)
    is_known = origin and origins.has_sources(origin)
    if origin and is_known and stamp.current(db, project.setup_fingerprint(origin), origins.scan(origin)):
        return
    # Read again, since another command may have begun the first build just now.
    if db.exists() and not ((origin := account.read_origin(db)) and origins.has_sources(origin)):
        raise NoRecordError

    # Imported only now, since the status line's check for new lines should cost next to nothing.
    from sessionmart.build.update import update
    from sessionmart_warehouse import writing

    # Until the first build is over there is nothing to answer from, so it is waited for.
    was_built = stamp.read(db) or stamp.read_failure(db)
    wait = 0 if not may_wait else LOCK_WAIT_SECONDS if was_built else None
    with writing.locked(db, wait, on_wait=progress.report_wait if wait is None else None):
        if db.exists():
            origin = origins.remembered(db)
        else:
            origin, asked = origins.with_sources(origins.from_shell(db), [])
            progress.announce(f"Building the warehouse at {db} for the first time.")
            update(db, origin, project.setup_fingerprint(origin), origins.scan(origin, asked))
            return
        if not (origin and origins.has_sources(origin)):
            raise NoRecordError
        setup, scan = project.setup_fingerprint(origin), origins.scan(origin)
        if not stamp.current(db, setup, scan):
            _check_worth_trying(db, setup, scan.digest)
            update(db, origin, setup, scan)


def _check_worth_trying(db: Path, setup: str, sources: str) -> None:
    failure = stamp.read_failure(db)
    if failure and failure.setup == setup:
        is_recent = time.time() - failure.time < _RETRY_PAUSE_SECONDS
        if is_recent or failure.sources == sources:
            raise UserError(failure.cause)


if __name__ == "__main__":
    refresh(Path(sys.argv[1]), may_wait=False)
