"""The changes that a tool call makes to files, as lines of a diff."""

import difflib
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from sessionmart.conversation.steps import readable

# The agents' names for the text before and after an edit, and for a whole new file.
_PAIRS = (
    ("old_string", "new_string"),
    ("oldString", "newString"),
    ("oldText", "newText"),
    ("old_str", "new_str"),
)
_WHOLE_FILE = ("content", "file_text", "new_source")
_PATCH_FILE = re.compile(r"\*\*\* (?:Add|Update|Delete) File: (.*)|\+\+\+ (?:b/)?(.*)")
_PATCH_FRAME = re.compile(r"\*\*\* (?:Begin Patch|End Patch|End of File)|diff --git |index \w+\.\.")
_CONTEXT_LINES = 3
# Matching takes time in proportion to the product of the two lengths.
_MOST_LINE_PAIRS = 1_000_000


class Line(NamedTuple):
    """`sign` is `+`, `-`, a space, or `@` for a heading or a gap."""

    sign: str
    text: str


class Diff(NamedTuple):
    path: str | None
    lines: list[Line]


def diffs_of(tool_kind: str | None, path: str | None, arguments: Any) -> list[Diff]:
    """One diff for each file that the call changes; none if it is no edit, or of an unknown form."""
    if tool_kind not in {"edit", "write"}:
        return []
    fields = arguments if isinstance(arguments, dict) else {"input": arguments}
    edits = fields.get("edits")
    changes = [
        change for edit in (edits if isinstance(edits, list) else [fields]) if (change := _change(edit))
    ]
    if changes:
        return [Diff(path, [line for change in changes for line in (Line("@", ""), *change)][1:])]
    if isinstance(fields.get("changes"), dict):
        return [diff for file, change in fields["changes"].items() for diff in _file_change(file, change)]
    for name in _WHOLE_FILE:
        if isinstance(fields.get(name), str):
            return [Diff(path, [Line("+", text) for text in _lines(fields[name])])]
    patches = (value for value in fields.values() if isinstance(value, str) and _is_patch(value))
    return [diff for patch in patches for diff in _patch_diffs(patch, path)]


def _file_change(path: str, change: Any) -> list[Diff]:
    """An entry of Codex's record of an applied patch."""
    match change:
        case {"unified_diff": str(patch)}:
            return _patch_diffs(patch, path)
        case {"type": kind, "content": str(content)}:
            return [Diff(path, [Line("-" if kind == "delete" else "+", text) for text in _lines(content)])]
    return []


def _change(edit: Any) -> list[Line]:
    for old, new in _PAIRS if isinstance(edit, dict) else ():
        before, after = edit.get(old) or "", edit.get(new)
        if isinstance(before, str) and isinstance(after, str):
            return list(_compared(_lines(before), _lines(after)))
    return []


def _compared(before: list[str], after: list[str]) -> Iterator[Line]:
    if len(before) * len(after) > _MOST_LINE_PAIRS:
        yield from (Line("-", text) for text in before)
        yield from (Line("+", text) for text in after)
        return
    hunks = difflib.SequenceMatcher(None, before, after).get_grouped_opcodes(_CONTEXT_LINES)
    for number, hunk in enumerate(hunks):
        if number:
            yield Line("@", "")
        for change, old_start, old_end, new_start, new_end in hunk:
            yield from (Line(" " if change == "equal" else "-", text) for text in before[old_start:old_end])
            if change != "equal":
                yield from (Line("+", text) for text in after[new_start:new_end])


def _is_patch(text: str) -> bool:
    return "*** Begin Patch" in text or "\n@@" in text


def _patch_diffs(patch: str, path: str | None) -> list[Diff]:
    diffs = [Diff(path, [])]
    lines = _lines(patch)
    for previous, text, following in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        named = _PATCH_FILE.match(text)
        if named and (named[1] is not None or previous.startswith("--- ")):
            diffs.append(Diff(named[1] or named[2], []))
            if text.startswith("*** Delete"):
                diffs[-1].lines.append(Line("@", "File deleted"))
        elif _PATCH_FRAME.match(text) or (text.startswith("--- ") and following.startswith("+++ ")):
            continue
        elif text[:1] in {"+", "-", " ", ""}:
            diffs[-1].lines.append(Line(text[:1] or " ", text[1:]))
        elif diffs[-1].lines or text.strip("@ "):
            diffs[-1].lines.append(Line("@", text.strip("@* ")))
    return [diff for diff in diffs if diff.lines]


def _lines(text: str) -> list[str]:
    return re.split(r"\r?\n", re.sub(r"\r?\n\Z", "", readable(text))) if text else []
