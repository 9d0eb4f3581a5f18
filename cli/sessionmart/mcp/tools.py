"""The tools that read through the same query layer as the terminal and the viewer."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from sessionmart.masking import mask_value
from sessionmart.mcp.answers import PAGE_CHARS, Answer, as_json, cell, fitting, masked_start, page
from sessionmart.queries import conversation, sessions
from sessionmart.queries.conversation import Message
from sessionmart.queries.filters import Filters
from sessionmart.queries.reports import run_report
from sessionmart.search.query import find
from sessionmart_warehouse.errors import UserError

_HIT_COLUMNS = ("session_id", "seq", "turn_idx", "role", "local_time", "title", "project", "agent", "snippet")
_SESSION_FACTS = ("session_id", "title", "project", "agent", "started_at", "turns", "last_seq", "cost_usd")
_MESSAGES_PER_PAGE = 100
_MESSAGE_CHARS = 2_000
_NOTES = 10


def search(
    connection: DuckDBPyConnection,
    db: Path,
    query: str,
    filters: Filters,
    session: str | None,
    role: str | None,
    limit: int,
    offset: int,
) -> Answer:
    hits = find(connection, db, query, filters, limit + 1, offset, session=session, role=role, masked=True)
    return page(_HIT_COLUMNS, [[getattr(hit, name) for name in _HIT_COLUMNS] for hit in hits], limit, offset)


def report(
    connection: DuckDBPyConnection, name: str, filters: Filters, by: str | None, limit: int, offset: int
) -> Answer:
    found = run_report(connection, name, filters, by=by, limit=limit + 1, offset=offset)
    return page(found.columns, found.rows, limit, offset) | {
        "row_count": found.row_count,
        "unpriced_calls": found.unpriced_calls,
        "notes": [cell(note) for note in found.notes[:_NOTES]],
    }


def read_session(
    connection: DuckDBPyConnection, wanted: str, turn: int | None, start: int | None, text_offset: int | None
) -> Answer:
    session = sessions.read_session(connection, wanted)
    seqs = conversation.seqs_of(connection, session, turn)
    first = max(start or 1, seqs.start)
    if start and start >= seqs.stop:
        raise UserError(f"The last message {'of this turn ' if turn else ''}is {seqs.stop - 1}.")
    count, chars = (_MESSAGES_PER_PAGE, _MESSAGE_CHARS) if text_offset is None else (1, PAGE_CHARS)

    def messages() -> Iterator[Answer]:
        for batch in conversation.batches(connection, session, range(first, min(first + count, seqs.stop))):
            for message in conversation.read_messages(connection, session, batch, whole=True):
                yield _shown(message, text_offset or 0, chars)

    shown = fitting(messages(), PAGE_CHARS)
    next_start = shown[-1]["seq"] + 1 if shown else seqs.stop
    return {name: cell(getattr(session, name)) for name in _SESSION_FACTS} | {
        "messages": shown,
        "next_start": next_start if next_start < seqs.stop else None,
    }


def _shown(message: Message, offset: int, chars: int) -> Answer:
    rest = masked_start(_text_of(message), offset + chars + 1)[offset:]
    text = rest[:chars]
    # JSON spells a control character with six.
    while len(as_json(text)) > PAGE_CHARS:
        text = text[: len(text) * 3 // 4]
    facts = {
        "seq": message.seq,
        "turn_idx": message.turn_idx,
        "role": message.role,
        "type": message.entry_type if message.entry_type != "message" else None,
        "text": text,
        "next_text_offset": offset + len(text) if len(text) < len(rest) else None,
    }
    return {name: value for name, value in facts.items() if value is not None}


def _text_of(message: Message) -> str:
    blocks: list[dict[str, Any]] = [block for block in message.content_blocks if isinstance(block, dict)]
    calls = (
        f"[{block.get('name')}] {as_json(mask_value(block.get('input', block.get('arguments'))))}"
        for block in blocks
        if block.get("type") in ("tool_use", "toolCall")
    )
    images = ("[image]" for block in blocks if block.get("type") == "image")
    return "\n".join(filter(None, (message.content_text, *calls, *images)))
