"""Turns messages into steps: the parts of each message, with every tool call joined to its result."""

import itertools
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from duckdb import DuckDBPyConnection

from sessionmart.queries.conversation import Message, ToolCall, batches, read_messages, read_tool_calls
from sessionmart.queries.sessions import Session

_LEFT_OUT = re.compile("\ufdd0[^\ufdd0:]{1,80}:(\\d{1,12}):\\d+\ufdd0")
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[ -/]*[@-~]")


class Image(NamedTuple):
    session_id: str
    seq: int
    image_idx: int


@dataclass
class Part:
    """A block of a message. A tool call's `text` and `images` are those of its result."""

    kind: Literal["text", "thinking", "image", "call", "result", "other"]
    idx: int
    text: str = ""
    images: list[Image] = field(default_factory=list)
    is_shortened: bool = False
    tool_use_id: object = None
    call: ToolCall | None = None
    arguments: Any = None


class Step(NamedTuple):
    message: Message
    parts: list[Part]

    @property
    def is_prompt(self) -> bool:
        return self.message.role == "user" and self.message.entry_type == "message"


def read_steps(
    connection: DuckDBPyConnection,
    session: Session,
    seqs: Sequence[int],
    *,
    whole: bool = False,
) -> list[Step]:
    """The steps at `seqs`. A result is shown with its call, so its own message is usually no step."""
    wanted = set(seqs)
    calls = read_tool_calls(connection, session, seqs)
    result_seqs = {call.result_seq for call in calls if call.seq in wanted and call.result_seq}
    messages = read_messages(connection, session, sorted(wanted | result_seqs), whole=whole)
    steps = {message.seq: Step(message, _parts(message)) for message in messages}
    for call in calls:
        result = _take_result(steps[call.result_seq], call) if call.result_seq in steps else None
        if call.seq in steps:
            _place_call(steps[call.seq], call, result)
    return [step for seq, step in steps.items() if seq in wanted and (step.parts or step.message.calls)]


def all_steps(
    connection: DuckDBPyConnection,
    session: Session,
    seqs: range,
) -> Iterator[Step]:
    """Whole steps, of which few are held at a time."""
    for batch in batches(connection, session, seqs):
        yield from read_steps(connection, session, batch, whole=True)


def readable(text: str) -> str:
    """`text` without a terminal's colour codes, and with a remark where its middle was left out."""
    text = _LEFT_OUT.sub(lambda marker: f"[… {int(marker[1]):,} characters …]", text)
    return _TERMINAL_CODES.sub("", text)


def _parts(message: Message) -> list[Part]:
    images = (Image(message.session_id, message.seq, idx) for idx in itertools.count())
    parts = [_part(idx, block, images) for idx, block in enumerate(message.content_blocks)]
    if message.role == "toolResult" and not any(part.kind == "result" for part in parts):
        parts = [_joined("result", parts)]
    elif message.role == "user":
        # Only content_text is free of the framing that clients put around what was typed.
        typed = Part("text", 0, message.content_text or "")
        parts = [_joined("text", [typed, *(part for part in parts if part.kind != "text")])]
    parts = list(_with_thoughts_joined(parts))
    for part in parts:
        part.is_shortened = bool(_LEFT_OUT.search(part.text))
        part.text = readable(part.text)
    return [part for part in parts if part.text.strip() or part.images or part.kind == "result"]


def _with_thoughts_joined(parts: list[Part]) -> Iterator[Part]:
    for is_thinking, members in itertools.groupby(parts, lambda part: part.kind == "thinking"):
        run = list(members)
        if is_thinking:
            yield Part("thinking", run[0].idx, "\n\n".join(part.text for part in run))
        else:
            yield from run


def _part(idx: int, block: Any, images: Iterator[Image]) -> Part:
    match block:
        case str(text) | {"type": "text", "text": str(text)}:
            return Part("text", idx, text)
        case {"type": "thinking" | "redacted_thinking"}:
            return Part("thinking", idx, str(block.get("thinking") or ""))
        case {"type": "image"}:
            return Part("image", idx, images=[next(images)])
        case {"type": "tool_result"}:
            content = block.get("content") or []
            inner = content if isinstance(content, list) else [content]
            result = _joined("result", [_part(idx, each, images) for each in inner], idx)
            result.tool_use_id = block.get("tool_use_id")
            return result
    return Part("other", idx, json.dumps(block, ensure_ascii=False, indent=2), arguments=block)


def _joined(kind: Literal["text", "result"], parts: list[Part], idx: int = 0) -> Part:
    text = "\n".join(part.text for part in parts if part.text)
    return Part(kind, idx, text, [image for part in parts for image in part.images])


def _take_result(step: Step, call: ToolCall) -> Part | None:
    results = [part for part in step.parts if part.kind == "result"]
    result = next((part for part in results if part.tool_use_id == call.tool_use_id), None)
    result = result or (results[0] if len(results) == 1 else None)
    if result:
        step.parts.remove(result)
    return result


def _place_call(step: Step, call: ToolCall, result: Part | None) -> None:
    blocks = {idx: block for idx, block in enumerate(step.message.content_blocks) if isinstance(block, dict)}
    named = [idx for idx, block in blocks.items() if call.tool_use_id and block.get("id") == call.tool_use_id]
    # The place decides only where ids are missing or repeated.
    idx = named[0] if len(named) == 1 else call.call_idx
    block = blocks.get(idx, {})
    part = result or Part("call", idx)
    part.kind, part.idx, part.call = "call", idx, call
    part.arguments = block.get("input", block.get("arguments"))
    others = [other for other in step.parts if other.idx != idx]
    step.parts[:] = sorted([*others, part], key=lambda each: each.idx)
