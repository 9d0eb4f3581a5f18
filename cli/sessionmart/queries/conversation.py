"""Reading a conversation, for the terminal, the viewer and the MCP server. `sessions` finds one.

Times are local. Unless a whole message is asked for, the middle of each very long text is left out.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from duckdb import DuckDBPyConnection

from sessionmart.queries.sessions import Session
from sessionmart.queries.sql_files import fetch
from sessionmart_warehouse.errors import UserError
from sessionmart_warehouse.warehouse import allow_whole_values

_BATCH_CHARS = 4_000_000
_BATCH_MESSAGES = 1_000


@dataclass(frozen=True)
class Message:
    """A row of ctx_session_entries."""

    session_id: str
    seq: int
    turn_idx: int | None
    role: str
    entry_type: str
    trigger_source: str | None
    sender_display: str | None
    created_at: datetime | None
    content_text: str | None
    content_blocks: list[Any]
    model: str | None
    calls: int
    context_tokens: int | None
    cost_usd: Decimal | None


@dataclass(frozen=True)
class ToolCall:
    """A row of ctx_tool_calls. Its arguments are the block at `call_idx` of the message at `seq`."""

    seq: int
    call_idx: int
    tool_use_id: str | None
    tool_name: str | None
    tool_kind: str | None
    outcome: str | None
    duration_ms: int | None
    target_path: str | None
    command: str | None
    result_seq: int | None
    subagent_session_id: str | None
    lines_added: int | None
    lines_removed: int | None


def read_messages(
    connection: DuckDBPyConnection, session: Session, seqs: Sequence[int], *, whole: bool = False
) -> list[Message]:
    """The messages at `seqs`, in order. To read many whole, take `seqs` from `batches`."""
    if not seqs:
        return []
    place: dict[str, Any] = {"session_id": session.session_id, "first_seq": min(seqs), "last_seq": max(seqs)}
    rows = {row["seq"]: row for row in fetch(connection, "messages", seqs=seqs, **place)}
    shortened = [seq for seq, row in rows.items() if row.pop("has_long_values")]
    if whole and shortened:
        allow_whole_values(connection)
        for content in fetch(connection, "whole_contents", seqs=shortened, **place):
            rows[content["seq"]] |= content
    for row in rows.values():
        row["content_blocks"] = _blocks(row["content_blocks"])
    return [Message(**row) for row in rows.values()]


def batches(connection: DuckDBPyConnection, session: Session, seqs: range) -> Iterator[list[int]]:
    """`seqs` in runs whose whole messages fit in memory together."""
    place: dict[str, Any] = {
        "session_id": session.session_id,
        "first_seq": seqs.start,
        "last_seq": seqs.stop - 1,
    }
    for row in fetch(
        connection, "message_batches", batch_chars=_BATCH_CHARS, batch_messages=_BATCH_MESSAGES, **place
    ):
        yield row["seqs"]


def read_tool_calls(connection: DuckDBPyConnection, session: Session, seqs: Sequence[int]) -> list[ToolCall]:
    """The calls that are made or answered from the first of `seqs` to the last."""
    place = {"first_seq": min(seqs, default=0), "last_seq": max(seqs, default=0)}
    return [
        ToolCall(**row) for row in fetch(connection, "tool_calls", session_id=session.session_id, **place)
    ]


def read_image(connection: DuckDBPyConnection, session_id: str, seq: int, image_idx: int) -> str | None:
    """The base64 of one of a message's images, if the transcript holds it."""
    # In two steps, since only a known entry_id keeps the view from reading the whole archive.
    lines = fetch(connection, "message_line", session_id=session_id, seq=seq)
    images = [image for line in lines for image in fetch(connection, "image", image_idx=image_idx, **line)]
    return images[0]["data"] if images else None


def seqs_of(connection: DuckDBPyConnection, session: Session, turn: int | None = None) -> range:
    """The places of one turn's messages, or of all."""
    if turn is None:
        return range(1, session.last_seq + 1)
    [row] = fetch(connection, "turn_span", session_id=session.session_id, turn_idx=turn)
    if row["first_seq"] is None:
        known = f"Its turns are 1 to {session.last_turn}." if session.last_turn else "It has no turns."
        raise UserError(
            f"This {'subagent' if session.is_subagent else 'session'} has no turn {turn}. {known}"
        )
    return range(row["first_seq"], row["last_seq"] + 1)


def _blocks(text: str | None) -> list[Any]:
    blocks = json.loads(text or "[]")
    return blocks if isinstance(blocks, list) else [blocks]
