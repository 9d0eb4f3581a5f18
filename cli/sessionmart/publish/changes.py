"""Decides which root sessions a store must take or drop. A root session travels with its subagents."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Stamp(NamedTuple):
    """A session as of some build.

    Its version, `<signature>:<last line>`, costs nothing to read but also moves when nothing published did,
    as after another session was pruned. Its digest is a hash of the rows, and settles those cases.
    """

    version: str
    digest: str | None

    @property
    def signature(self) -> str:
        return self.version.partition(":")[0]


@dataclass
class Changes:
    restamped: dict[str, Stamp]
    sent: list[str]
    removed: list[str]
    unchanged: int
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
    held: Mapping[str, Stamp],
    versions: Mapping[str, str],
    digests_of: Callable[[Collection[str]], Mapping[str, str]],
) -> Changes:
    """What turns the sessions `held` by a store into those at `versions`. No digest means "send it"."""
    moved = sorted(key for key in versions if key not in held or held[key].version != versions[key])
    digests = digests_of(moved)
    stamps = {key: Stamp(versions[key], digests.get(key)) for key in moved}
    sent = [key for key in moved if key not in held or key not in digests or held[key].digest != digests[key]]
    removed = sorted(held.keys() - versions.keys())
    rewritten = any(key in held and held[key].signature != stamps[key].signature for key in sent)
    return Changes(stamps, sent, removed, len(versions) - len(sent), forgets_text=rewritten or bool(removed))
