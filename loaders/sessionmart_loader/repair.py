"""Recover the whole records of a damaged line, and keep what is left as rejected bytes."""

import json
import re
from typing import Any, NamedTuple

from sessionmart_loader.recognition import is_whole_record
from sessionmart_loader.source import MAX_LINE_BYTES

MAX_NESTING = 500
REFUSED_LINE_BYTES_KEPT = 64 * 2**10

# Each failed attempt can read to the end of the line, so their number bounds the work.
_MAX_FAILED_STARTS = 200
_TOO_DEEP = f"nested deeper than {MAX_NESTING} levels"
_PADDING = " \t\r\n\v\f\0\x1a\ufeff"
_PADDING_RUN = re.compile(f"[{_PADDING}]*")
_RECORD_START = re.compile(r'\{\s*"\$?\w+"\s*:')
# An escaped backslash is matched so that the text after it is not taken for an escape.
_SURROGATE = re.compile(r"\\(?:\\|u[dD][89abAB]..\\u[dD][c-fC-F]..|(?P<lone>u[dD][89a-fA-F]..))")
_DECODER = json.JSONDecoder(parse_int=float)  # Python refuses very long integers


class Record(NamedTuple):
    """One row for the archive. `original` is set when `payload` is not what the file held."""

    payload: str | None
    original: bytes | None = None
    reject_reason: str | None = None


def recover(line: bytes) -> list[Record]:
    """Split a physical line into its records and rejected remains, in order."""
    line = line.strip()
    if len(line) > MAX_LINE_BYTES:
        return [refuse_long_line(line)]
    text = line.decode(errors="surrogateescape")
    spans, reason = _find_records(text)
    is_clean_cut = spans == [(0, len(text))]
    records = []
    position = 0
    for start, end in spans:
        if text[position:start].strip(_PADDING):
            records.append(Record(None, _to_bytes(text[position:start]), reason))
            position = start
        payload = to_valid_json(text[start:end])
        end = _skip_padding(text, end)
        original = _to_bytes(text[position:end])
        records.append(Record(payload, None if is_clean_cut and payload == text else original))
        position = end
    if text[position:].strip(_PADDING):
        records.append(Record(None, _to_bytes(text[position:]), reason))
    return records


def refuse_long_line(start_of_line: bytes) -> Record:
    reason = f"longer than {MAX_LINE_BYTES // 2**20} MiB"
    return Record(None, start_of_line[:REFUSED_LINE_BYTES_KEPT], reason)


def _find_records(text: str) -> tuple[list[tuple[int, int]], str]:
    """Return where each whole record starts and ends, and why anything else is not one."""
    spans: list[tuple[int, int]] = []
    reason = "not a JSON object"
    expected_start = position = _skip_padding(text, 0)
    failures = 0
    while failures < _MAX_FAILED_STARTS:
        if position == expected_start and text.startswith("{", position):
            start = position
        elif match := _RECORD_START.search(text, position):
            start = match.start()
        else:
            break
        try:
            value, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            if isinstance(error, RecursionError):
                reason = _TOO_DEEP
            elif reason != _TOO_DEEP:
                reason = "cut off or not valid JSON"
            failures += 1
            position = start + 1
            continue
        position = _skip_padding(text, end)
        if _is_too_deep(value, text[start:end]):
            reason = _TOO_DEEP
        elif _stands_alone(value, text, start, position, follows_damage=start != expected_start):
            spans.append((start, end))
            expected_start = position
    return spans, reason


def _stands_alone(value: dict[str, Any], text: str, start: int, after: int, *, follows_damage: bool) -> bool:
    """Tell a record from an object that was nested inside a cut one."""
    opens_as_value = follows_damage and text[max(start - 16, 0) : start].rstrip().endswith((":", ",", "["))
    closes_as_value = text.startswith((",", "}", "]"), after)
    if opens_as_value and closes_as_value:
        return False
    if opens_as_value or closes_as_value:
        return is_whole_record(value)
    return not follows_damage or "type" in value or is_whole_record(value)


def _is_too_deep(value: object, text: str) -> bool:
    if text.count("{") + text.count("[") <= MAX_NESTING:
        return False
    level: list[Any] = [value]
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    return bool(level)


def _skip_padding(text: str, position: int) -> int:
    match = _PADDING_RUN.match(text, position)
    return match.end() if match else position


def _to_bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def to_valid_json(text: str) -> str:
    """Put U+FFFD in place of invalid UTF-8 and of half a surrogate pair."""
    text = _to_bytes(text).decode(errors="replace")
    return _SURROGATE.sub(lambda match: r"\ufffd" if match["lone"] else match[0], text)
