"""Decides which root sessions a store must take or drop. A root session travels with its subagents.

The store may be the last copy of a session. So a message leaves it only if it was pruned, or if the archive
still has its line: the message then comes again, in this session or in the one that is credited with it now.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from sessionmart.publish.snapshot import Snapshot
from sessionmart_warehouse.errors import UserError

_SESSIONS_PER_CHECK = 1000

# For some root sessions, how many of the store's messages each has at each time, in UTC.
type StoredTimes = Callable[[list[str]], Iterable[tuple[str, datetime | None, int]]]


class Request(NamedTuple):
    """What the user asked for. A mirrored session follows the warehouse even if the store loses by it."""

    publisher: str
    masked: bool
    mirrors_all: bool = False
    mirrored: Collection[str] = ()


class Stamp(NamedTuple):
    """A session as of some build.

    Its version, `<signature>:<last line> <end>`, costs nothing to read but also moves when nothing published
    did, as after another session was pruned. Its digest is a hash of the rows, and settles those cases.
    """

    version: str
    digest: str

    @property
    def signature(self) -> str:
        return self.version.partition(":")[0]


@dataclass
class Changes:
    restamped: dict[str, Stamp]
    sent: list[str]
    removed: list[str]
    unchanged: int
    # Left as they are, since the warehouse has none of them, or less.
    missing: list[str]
    shorter: list[str]
    # Rows that merely grew leave nothing behind that is not also in their successors.
    forgets_text: bool
    # Session to the publisher who holds it.
    skipped: dict[str, str] = field(default_factory=dict)

    def skip(self, holders: Mapping[str, str]) -> None:
        """Leave out the sessions that other publishers hold."""
        self.skipped = {session: holders[session] for session in self.sent if session in holders}
        self.sent = [session for session in self.sent if session not in holders]
        self.restamped = {key: stamp for key, stamp in self.restamped.items() if key not in holders}


def compare(
    snapshot: Snapshot, held: Mapping[str, Stamp], stored_times: StoredTimes, request: Request
) -> Changes:
    """What brings the sessions `held` by a store up to date."""
    if strangers := sorted(set(request.mirrored) - held.keys()):
        raise UserError(f"The store has no session {strangers[0]} from {request.publisher}.")
    versions = snapshot.versions()
    moved = sorted(key for key in versions if key not in held or held[key].version != versions[key])
    stamps = {key: Stamp(versions[key], digest) for key, digest in snapshot.digests(moved).items()}
    differing = {key for key in moved if key not in held or held[key].digest != stamps[key].digest}
    absent = held.keys() - versions.keys()

    at_risk = set() if request.mirrors_all else (absent | (differing & held.keys())) - set(request.mirrored)
    at_risk -= absent & snapshot.pruned_at.keys()
    unknown = at_risk - snapshot.known_sessions
    kept = unknown | _holding_more(snapshot, sorted(at_risk - unknown), stored_times)

    sent, removed = sorted(differing - kept), sorted(absent - kept)
    is_rewritten = any(key in held and held[key].signature != stamps[key].signature for key in sent)
    return Changes(
        restamped={key: stamp for key, stamp in stamps.items() if key not in kept},
        sent=sent,
        removed=removed,
        unchanged=len(versions) - len(differing),
        missing=sorted(absent & kept),
        shorter=sorted(differing & kept),
        forgets_text=is_rewritten or bool(removed),
    )


def _holding_more(snapshot: Snapshot, sessions: list[str], stored_times: StoredTimes) -> set[str]:
    """The sessions with a message in the store that the archive neither has nor has pruned.

    Messages are told by their times: a warehouse that was made anew numbers them differently.
    """
    found = set()
    for start in range(0, len(sessions), _SESSIONS_PER_CHECK):
        some = sessions[start : start + _SESSIONS_PER_CHECK]
        archived = snapshot.archived_times(some)
        for session, time, messages in stored_times(some):
            pruned_at = snapshot.pruned_at.get(session)
            is_pruned = pruned_at and (time is None or time <= pruned_at)
            if messages > archived.get((session, time), 0) and not is_pruned:
                found.add(session)
    return found
