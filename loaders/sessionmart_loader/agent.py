"""What the loader has to know about an agent. Each module in `agents` fills this in."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from sessionmart_loader.source import Json, Source, Stream


class Format(NamedTuple):
    """One kind of archived line. Its name, the archive's `file_format`, is or starts with the agent's."""

    name: str
    # SQL over `payload`. The archive keeps lines of one type together.
    line_type: str = "payload ->> '$.type'"
    # Dotted keys of the arrays and objects that hold the conversation, such as "message.content". Their
    # elements are set apart only as a last resort. An array's elements have the path of the array.
    kept_paths: tuple[str, ...] = ()
    # Keys that a record keeps when the client spells it anew. Once it is pruned, no record with one of
    # them loads. They must be unique across sessions and agents. Long strings arrive shortened.
    identities: Callable[[Json], Iterable[str]] | None = None
    # A name for a record that later ones cannot be read without, or None for any other record. When a
    # pruned session goes on, the last pruned record of each name lands again.
    header: Callable[[Json], str | None] | None = None
    # Unrelated files can hold the very same record, so pruning one must not keep the others out.
    is_named_by_file: bool = False
    # False for a side file, which alone does not make a folder a source of transcripts.
    is_transcript: bool = True
    # Where identities are unique only within a file: the name that a path's file keeps wherever it moves.
    identity_scope: Callable[[str], str] = lambda file_path: ""


class Agent:
    """A file of JSON lines needs only `recognises`; it is archived under the first of `formats`."""

    formats: tuple[Format, ...] = ()
    # Patterns for the last parts of a path, joined by "/": the files to read besides those of JSON lines.
    files: tuple[str, ...] = ()
    # The environment variables that `folders` reads. A warehouse remembers them for later builds.
    variables: tuple[str, ...] = ()

    def folders(self) -> Iterable[Path]:
        """The folders and files to read when the user names none. They need not exist."""
        return ()

    def recognises(self, record: Json) -> bool:
        """Whether only this agent writes such a line. The first one that an agent knows decides the file."""
        return False

    def may_have_written(self, file_name: str, record: Json) -> bool:
        """A weaker sign, which counts only if no agent recognises any line."""
        return False

    def is_whole_record(self, record: Json) -> bool:
        """Whether an object found in a damaged line is a record, and not a part of one."""
        return self.recognises(record)

    def streams(self, source: Source) -> Iterable[Stream] | None:
        """The lines of a document, a database or a wrapped file. None if it is not this agent's.

        Every file is offered, whatever its name, since the user can name any.
        """
        return None


def path_from(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(os.path.expanduser(value)) if value else None  # noqa: PTH111 - never raises


def config_home() -> Path:
    return path_from("XDG_CONFIG_HOME") or Path.home() / ".config"
