"""Choose the stretches of a wide JSON line to set apart, so that what is left is narrow, valid JSON.

Everything here works on a masked copy of the line, in which each quote opens or closes a string and
each backslash opens an escape.
"""

import enum
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sessionmart_loader.repair import MAX_NESTING

MARK = "\ufdd0".encode()


class Kind(enum.Enum):
    """The middle of a string, or a run of an array's elements or of an object's members."""

    TEXT = b'"'
    ELEMENTS = b"["
    MEMBERS = b"{"


class Cut(NamedTuple):
    start: int
    end: int
    kind: Kind = Kind.TEXT


class _Rule(NamedTuple):
    """A string of more than `limit` bytes keeps about `head` and `tail` of them."""

    limit: int
    head: int
    tail: int


# The first rule depends on the string alone, so that copies of a message get the same marker.
_LONG = _Rule(8192, 4608, 2048)
_MEDIUM = _Rule(2048, 1024, 512)
_SHORT = _Rule(400, 160, 80)
_USUAL_WIDTH = 16 * 2**10
_WIDTH_WORTH_KEEPING_WHOLE = 24 * 2**10
_ARRAY_ROOM = 4 * 2**10
_KEPT_ARRAY_ROOM = 48 * 2**10
_SMALL_MEMBER = 512
_MARKER_WIDTH = 48

_ESCAPED_MARK = re.compile(rb"\\u[fF][dD][dD]0")
_ANY_MARK = b"(?:%b|%b)" % (MARK, _ESCAPED_MARK.pattern)
_FIRST_TO_LAST_MARK = re.compile(b'%b(?:[^"]*%b)?' % (_ANY_MARK, _ANY_MARK))
_LOW_SURROGATE = re.compile(rb"\\u[dD][c-fC-F]")
_UP_TO_PUNCTUATION = re.compile(rb'(?:[^"\[\]{},]++|"[^"]*+")*+[\[\]{},]')
_KEY = re.compile(rb'\s*"([^"]{0,200})"')


def needs_cuts(line: bytes) -> bool:
    return len(line) > _LONG.limit or _may_hold_mark(line)


def mask_escapes(line: bytes) -> bytes:
    if b"\\" not in line:
        return line
    return line.replace(b"\\\\", b"\\_").replace(b'\\"', b"\\_")


def choose_cuts(masked: bytes, kept_paths: Sequence[str], *, is_valid: bool) -> list[Cut]:
    """The mildest cuts that make the line narrow enough, in order."""
    cuts = _string_cuts(masked, _LONG)
    if _width(masked, cuts) > _USUAL_WIDTH:
        cuts = _string_cuts(masked, _MEDIUM)
    if _width(masked, cuts) > _WIDTH_WORTH_KEEPING_WHOLE:
        cuts = _with_runs(masked, cuts, kept_paths, is_valid)
        # The conversation itself is wide. Its elements stay if shorter strings make room for them.
        if _width(masked, cuts) > _WIDTH_WORTH_KEEPING_WHOLE + _ARRAY_ROOM:
            cuts = _with_runs(masked, _string_cuts(masked, _SHORT), kept_paths, is_valid)
    if _may_hold_mark(masked):
        # The transcript's own marks are set apart too, so that every stored one belongs to a marker.
        kept = zip([0, *(cut.end for cut in cuts)], [*(cut.start for cut in cuts), len(masked)], strict=True)
        marks = [Cut(*found.span()) for span in kept for found in _FIRST_TO_LAST_MARK.finditer(masked, *span)]
        cuts = sorted(cuts + marks)
    return cuts


def boundary(masked: bytes, position: int, slack: int) -> int:
    """A place within `slack` before `position` that splits no character, nor if possible a line or word."""
    for separator in (b"\\n", b" "):
        if (found := masked.rfind(separator, position - slack, position)) >= 0:
            return found + len(separator)
    if (escape := masked.rfind(b"\\", position - len(b"u0000"), position + 1)) >= 0:
        position = escape - len(b"\\ud800") if _LOW_SURROGATE.match(masked, escape) else escape
    for _ in range(3):
        position -= masked[position] & 0xC0 == 0x80  # inside a UTF-8 sequence
    return position


def _may_hold_mark(line: bytes) -> bool:
    # Looking for one byte is many times quicker than for three.
    return (MARK[0] in line and MARK in line) or _ESCAPED_MARK.search(line) is not None


def _width(masked: bytes, cuts: list[Cut]) -> int:
    return len(masked) - sum(cut.end - cut.start - _MARKER_WIDTH for cut in cuts)


def _string_cuts(masked: bytes, rule: _Rule) -> list[Cut]:
    return [
        Cut(
            boundary(masked, start + rule.head, rule.head // 9),
            boundary(masked, end - rule.tail, rule.tail // 4),
        )
        for start, end in _strings_over(masked, rule.limit)
    ]


def _strings_over(masked: bytes, limit: int) -> Iterator[tuple[int, int]]:
    """Strides from quote to quote, as far as `limit` allows; where it cannot, a long stretch begins."""
    start = counted = quotes = 0
    while len(masked) - start > limit:
        quote = masked.rfind(b'"', start, start + limit + 1)
        if quote < 0:
            quote = masked.find(b'"', start + limit)
            if quote < 0:
                return
            quotes += masked.count(b'"', counted, start)
            counted = quote
            if quotes % 2:
                yield start, quote
        start = quote + 1


@dataclass(slots=True)
class _Container:
    """An array or object that is still open, with the cuts and the width of what it has kept."""

    kind: Kind
    path: bytes
    room: int
    member_start: int
    width: int = 0
    cuts: list[Cut] = field(default_factory=list)
    member_cuts: list[Cut] = field(default_factory=list)
    is_in_run: bool = False

    def end_member(self, end: int) -> None:
        """An array keeps its first elements. An object also keeps later, small members, such as ids."""
        width = end - self.member_start - sum(cut.end - cut.start - _MARKER_WIDTH for cut in self.member_cuts)
        if self.kind is Kind.ELEMENTS:
            fits = not self.is_in_run and self.width + width <= self.room
        else:
            fits = self.width + width <= self.room * (3 if width <= _SMALL_MEMBER else 2)
        if fits:
            self.cuts += self.member_cuts
            self.width += width + 1
        elif self.is_in_run:
            self.cuts[-1] = Cut(self.cuts[-1].start, end, self.kind)
        else:
            self.cuts.append(Cut(self.member_start, end, self.kind))
            self.width += _MARKER_WIDTH
        self.is_in_run = not fits
        self.member_cuts.clear()
        self.member_start = end + 1


def _with_runs(masked: bytes, string_cuts: list[Cut], kept_paths: Sequence[str], is_valid: bool) -> list[Cut]:
    """Add cuts for the members that each container has no room for; they swallow the cuts inside them."""
    kept = [f".{path}.".encode() for path in kept_paths]
    pending = string_cuts[::-1]
    stack: list[_Container] = []
    position = 0
    while match := _UP_TO_PUNCTUATION.match(masked, position):
        position = match.end()
        punctuation = masked[position - 1 : position]
        while stack and pending and pending[-1].start < position:
            stack[-1].member_cuts.append(pending.pop())
        if punctuation in b"[{":
            path = _path_of_member(masked, stack[-1]) if stack else b"."
            is_kept = not stack or any(kept_path.startswith(path) for kept_path in kept)
            stack.append(
                _Container(Kind(punctuation), path, _KEPT_ARRAY_ROOM if is_kept else _ARRAY_ROOM, position)
            )
            if len(stack) > MAX_NESTING and not is_valid:
                break
        elif not stack:
            break
        else:
            stack[-1].end_member(position - 1)
            if punctuation != b",":
                closed = stack.pop()
                if stack:
                    stack[-1].member_cuts += closed.cuts
                elif masked[position:].strip():
                    break
                else:
                    return closed.cuts
    raise ValueError("not one JSON object")


def _path_of_member(masked: bytes, parent: _Container) -> bytes:
    if parent.kind is Kind.ELEMENTS:
        return parent.path
    key = _KEY.match(masked, parent.member_start)
    return parent.path + (key[1] if key else b"") + b"."
