"""What the templates need to draw a session: a run of its steps, and the overview beside it."""

import base64
import binascii
from dataclasses import dataclass
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from sessionmart.conversation.steps import Image, Step
from sessionmart.queries import session_spend
from sessionmart.queries.conversation import read_image
from sessionmart.queries.sessions import Session, list_subagents, list_turns
from sessionmart.queries.sql_files import Record

_CHART_COLUMNS = 110
_COSTLIEST_RESULTS = 5
# An image is known by its first bytes, so that what a transcript calls it decides nothing.
_IMAGE_TYPES = {
    b"\x89PNG": "image/png",
    b"\xff\xd8\xff": "image/jpeg",
    b"GIF8": "image/gif",
    b"RIFF": "image/webp",
}


@dataclass(frozen=True)
class Passage:
    """Steps of one session or subagent, with what they cost."""

    session: Session
    steps: list[Step]
    turns: dict[int, Record]
    subagents: dict[str, Record]
    breaks: dict[int, Record]
    carried: dict[tuple[int, str], Record]


@dataclass(frozen=True)
class Overview:
    runs: list[Record]
    sources: list[Record]
    results: list[Record]
    savings: list[Record]


class Picture(NamedTuple):
    media_type: str
    content: bytes


def passage_of(connection: DuckDBPyConnection, session: Session, steps: list[Step]) -> Passage:
    seqs = [step.message.seq for step in steps]
    calls = [part.call for step in steps for part in step.parts if part.call]
    result_seqs = [call.result_seq for call in calls if call.result_seq]
    return Passage(
        session,
        steps,
        turns={row["turn_idx"]: row for row in list_turns(connection, session)},
        subagents={row["session_id"]: row for row in list_subagents(connection, session)},
        breaks={row["seq"]: row for row in session_spend.cache_breaks(connection, session, seqs)},
        carried={
            (row["seq"], row["tool_use_id"]): row
            for row in session_spend.carried_costs(connection, session, result_seqs)
        },
    )


def overview_of(connection: DuckDBPyConnection, session: Session) -> Overview:
    return Overview(
        session_spend.call_runs(connection, session, _CHART_COLUMNS),
        session_spend.context_sources(connection, session),
        session_spend.costliest_results(connection, session, _COSTLIEST_RESULTS),
        session_spend.savings(connection, session),
    )


def picture_of(connection: DuckDBPyConnection, image: Image) -> Picture | None:
    """None unless the transcript holds the image, and it is of a type that can hold no script."""
    try:
        content = base64.b64decode(read_image(connection, *image) or "")
    except binascii.Error, ValueError:
        return None
    return next(
        (Picture(kind, content) for start, kind in _IMAGE_TYPES.items() if content.startswith(start)), None
    )
