"""One session as a page that stands alone: no script, no request, and no credentials."""

import base64
import re
from dataclasses import is_dataclass, replace
from functools import lru_cache
from typing import Any

from duckdb import DuckDBPyConnection

from sessionmart.conversation.labels import gist
from sessionmart.conversation.steps import Image, Step, all_steps
from sessionmart.masking import mask_text, mask_value
from sessionmart.queries.conversation import seqs_of
from sessionmart.queries.sessions import Session, read_session
from sessionmart.web.passage import Passage, overview_of, passage_of, picture_of
from sessionmart.web.templating import render

# Short texts, such as the names of tools and models, come again in every step.
_NAME_CHARS = 100
_mask_name = lru_cache(maxsize=1024)(mask_text)


class SharedView:
    """How the templates reach what the viewer would fetch on demand: it is all put into the page."""

    is_live = False

    def __init__(self, connection: DuckDBPyConnection, session: Session) -> None:
        self._connection = connection
        self.shown = {session.session_id}

    def place(self, seq: int) -> str:
        return f"#m{seq}"

    def image(self, image: Image) -> str | None:
        picture = picture_of(self._connection, image)
        return picture and f"data:{picture.media_type};base64,{base64.b64encode(picture.content).decode()}"

    def subagent(self, session_id: str) -> Passage | None:
        """A subagent's work, the first time that it is asked for."""
        if session_id in self.shown:
            return None
        self.shown.add(session_id)
        return _masked_passage(self._connection, read_session(self._connection, session_id), None)


def shared_page(
    connection: DuckDBPyConnection, session: Session, turn: int | None, notice: str | None
) -> bytes:
    """The whole session, or one turn and nothing of the others."""
    shown = session if turn is None else replace(session, title=f"Turn {turn}")
    return render(
        "shared.html",
        view=SharedView(connection, session),
        passage=_masked_passage(connection, shown, turn),
        overview=_masked(overview_of(connection, session)) if turn is None else None,
        notice=notice,
    )


def _masked_passage(connection: DuckDBPyConnection, session: Session, turn: int | None) -> Passage:
    steps = [
        _masked_step(step) for step in all_steps(connection, session, seqs_of(connection, session, turn))
    ]
    passage = passage_of(connection, session, steps)
    # A title or an excerpt can end in the middle of a credential, which then looks like none.
    title = session.title
    if title and len(title) > _NAME_CHARS:
        title = re.sub(r"\S*$", "…", title, count=1)
    prompts = {step.message.seq: gist(step.parts[0].text) for step in steps if step.is_prompt and step.parts}
    return replace(
        passage,
        session=_masked(replace(session, title=title)),
        turns={number: row | {"prompt": prompts.get(row["seq"])} for number, row in passage.turns.items()},
        subagents=_masked(passage.subagents),
        breaks=_masked(passage.breaks),
    )


def _masked_step(step: Step) -> Step:
    message = replace(step.message, content_text=None, content_blocks=[])
    parts = [
        replace(_masked(replace(part, arguments=None)), arguments=mask_value(part.arguments))
        for part in step.parts
    ]
    return Step(_masked(message), parts)


def _masked(value: Any) -> Any:
    """A copy of a record or a collection, with every text in it masked."""
    if isinstance(value, str):
        return _mask_name(value) if len(value) < _NAME_CHARS else mask_text(value)
    if isinstance(value, list):
        return [_masked(item) for item in value]
    if isinstance(value, dict):
        return {key: _masked(item) for key, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **_masked(vars(value)))
    return value
