"""Gemini CLI: a session is JSON lines or, before 0.39, one object that is rewritten whole."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from sessionmart_loader.agent import Agent, Format, path_from
from sessionmart_loader.source import (
    MAX_DOCUMENT_BYTES,
    Json,
    NotATranscriptError,
    Source,
    Stream,
    parse_object,
)

_MESSAGE_TYPES = ("user", "gemini", "info", "warning", "error")
# The message that opens every session has this id in all of them.
_CONTEXT_ID = "d04923d38bb0f6017037e74183378ef4"
# Lines that hold any number of messages, each with the key of its array.
_HISTORIES = {"$set": "messages", "$patch": "updates"}
_MAY_HOLD_HISTORY = re.compile(rb'"(messages|updates)"\s*:')
_HEADER_START = re.compile(rb'\W*\{[^{]*"projectHash"\s*:')


def _identities(record: Json) -> list[str]:
    if _is_header(record):
        return [record["sessionId"]]
    histories = (record[line][key] for line, key in _HISTORIES.items() if line in record)
    message = next(histories, [record])[0]
    if message["id"] == _CONTEXT_ID:
        return [message["id"] + message["timestamp"]]
    # A resume repeats a reply's tool results as a message named after it.
    return [message["id"].removesuffix("_response")] if message["id"] else []


_MESSAGE_PATHS = ("content", "thoughts", "toolCalls.result")
TRANSCRIPT = Format(
    "gemini",
    kept_paths=(*_MESSAGE_PATHS, *(f"$set.messages.{path}" for path in _MESSAGE_PATHS)),
    identities=_identities,
    header=lambda record: "session" if _is_header(record) else None,
)
PROJECTS = Format("gemini_projects", "'project'", is_transcript=False)


class Gemini(Agent):
    formats = (TRANSCRIPT, PROJECTS)
    files = (
        r"session-[^/]*\.json(\.[\w-]+)?",
        r"chats/[^/]+/[\w-]+\.json",
        r"\.project_root",
        r"projects\.json",
    )
    variables = ("GEMINI_CLI_HOME",)

    def folders(self) -> Iterator[Path]:
        home = path_from("GEMINI_CLI_HOME") or Path.home()
        # The second is used under the macOS sandbox.
        for root in (home / ".gemini", home / ".cache/.gemini"):
            yield from (root / "tmp", root / "projects.json")

    def recognises(self, record: Json) -> bool:
        return _is_header(record) or (record.get("type") == "gemini" and "id" in record)

    def is_whole_record(self, record: Json) -> bool:
        is_message = record.get("type") in _MESSAGE_TYPES and {"id", "timestamp", "content"} <= record.keys()
        return is_message or _is_header(record) or not record.keys().isdisjoint((*_HISTORIES, "$rewindTo"))

    def streams(self, source: Source) -> Iterable[Stream] | None:
        if source.name == "projects.json":
            projects = (source.document or {}).get("projects")
            if not (isinstance(projects, dict) and all(isinstance(name, str) for name in projects.values())):
                return None
            records = [{"projectRoot": root, "folder": name} for root, name in projects.items()]
            return [source.stream(PROJECTS.name, lambda: records)]

        with source.open() as file:
            start = file.read(4096)
        if source.name == ".project_root":
            return [
                source.stream(
                    PROJECTS.name, lambda: [{"projectRoot": start.decode(errors="replace").strip()}]
                )
            ]
        if not _HEADER_START.match(start):
            return None
        if not re.match(rb"\W*?\{\s*\n", start):
            return [source.stream(TRANSCRIPT.name, partial(_split_lines, source))]
        if (session := source.document) is None:
            raise NotATranscriptError("unreadable: not one JSON object")
        return [source.stream(TRANSCRIPT.name, partial(_split, session))] if _is_header(session) else None


def _is_header(record: Json) -> bool:
    return "sessionId" in record and "projectHash" in record


def _split_lines(source: Source) -> Iterator[Json | bytes]:
    with source.open() as file:
        while line := file.readline(MAX_DOCUMENT_BYTES):
            is_open = not line.endswith(b"\n") and len(line) < MAX_DOCUMENT_BYTES and not source.is_compressed
            record = parse_object(line) if is_open or _MAY_HOLD_HISTORY.search(line) else None
            if is_open and record is None:
                return  # it is still being written
            if record and (records := _split(record)) != [record]:
                yield from records
            else:
                yield line.rstrip(b"\n")


def _split(record: Json) -> list[Json]:
    """A record for each message of a history, and one with the other fields."""
    if _is_header(record) and isinstance(messages := record.get("messages"), list):
        return [_without(record, "messages"), *messages]
    for line, key in _HISTORIES.items():
        change = record.get(line)
        if isinstance(change, dict) and isinstance(change.get(key), list) and change[key]:
            rest = record | {line: _without(change, key)}
            return [*({line: {key: [message]}} for message in change[key]), rest]
    return [record]


def _without(record: Json, key: str) -> Json:
    return {name: value for name, value in record.items() if name != key}
