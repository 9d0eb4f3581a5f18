"""The page of one session, and the pieces that it fetches as the reader goes on."""

from duckdb import DuckDBPyConnection
from starlette.datastructures import QueryParams
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from sessionmart.build.current import staleness
from sessionmart.conversation.resume import resume_command
from sessionmart.conversation.steps import Image, read_steps
from sessionmart.queries.conversation import read_tool_calls, seqs_of
from sessionmart.queries.sessions import Session, read_session, read_version
from sessionmart.web.passage import overview_of, passage_of, picture_of
from sessionmart.web.templating import link, render
from sessionmart.web.viewer.pages import NotFoundError, number
from sessionmart_warehouse.errors import UserError

# However long a session is, a response holds this many of its messages.
_PAGE_MESSAGES = 80
_MESSAGES_BEFORE_TARGET = 12


class LiveView:
    """How the templates point to what the page fetches on demand."""

    is_live = True

    def __init__(self, session: Session) -> None:
        self._session_id = session.session_id

    def place(self, seq: int) -> str:
        return link("session", id=self._session_id, at=seq)

    def image(self, image: Image) -> str:
        return link("image", id=image.session_id, seq=image.seq, idx=image.image_idx)


def session(connection: DuckDBPyConnection, query: QueryParams) -> Response:
    """Opens `at` a message, at a `turn`, or with the message `first`."""
    shown = _session(connection, query)
    target = _target(connection, shown, query)
    first = number(query, "first") or 1
    if target:
        # A result is drawn with its call, which can be well before it.
        start = min([target, *(call.seq for call in read_tool_calls(connection, shown, [target]))])
        first = max(1, start - _MESSAGES_BEFORE_TARGET)
    seqs = _window(shown, first, first + _PAGE_MESSAGES)
    page = render(
        "session.html",
        view=LiveView(shown),
        passage=passage_of(connection, shown, read_steps(connection, shown, seqs)),
        overview=overview_of(connection, shown),
        seqs=seqs,
        target=target,
        resume=resume_command(shown),
        version=_version(connection, shown.root_session_id),
        notice=staleness(connection),
    )
    return HTMLResponse(page)


def steps(connection: DuckDBPyConnection, query: QueryParams) -> Response:
    """The steps from `first` on, or those `before` a message."""
    shown = _session(connection, query)
    before, first = number(query, "before"), number(query, "first") or 1
    seqs = (
        _window(shown, before - _PAGE_MESSAGES, before)
        if before
        else _window(shown, first, first + _PAGE_MESSAGES)
    )
    page = render(
        "steps.html",
        view=LiveView(shown),
        is_nested="nested" in query,
        passage=passage_of(connection, shown, read_steps(connection, shown, seqs)),
        seqs=seqs,
        is_earlier=bool(before),
    )
    return HTMLResponse(page)


def part(connection: DuckDBPyConnection, query: QueryParams) -> Response:
    """The whole of something folded: a tool call with its result, a thought or a long text."""
    shown = _session(connection, query)
    found = read_steps(connection, shown, [number(query, "seq") or 0], whole=True)
    parts = [each for step in found for each in step.parts if each.idx == (number(query, "idx") or 0)]
    if not parts:
        raise NotFoundError("This session has no such message.")
    passage = passage_of(connection, shown, found)
    return HTMLResponse(
        render("part.html", view=LiveView(shown), passage=passage, step=found[0], part=parts[0])
    )


def image(connection: DuckDBPyConnection, query: QueryParams) -> Response:
    picture = picture_of(
        connection, Image(query.get("id", ""), number(query, "seq") or 0, number(query, "idx") or 0)
    )
    if not picture:
        raise NotFoundError("The transcript does not hold this image.")
    return Response(picture.content, media_type=picture.media_type)


def version(connection: DuckDBPyConnection, query: QueryParams) -> Response:
    """Changes whenever the page of the session `id` would."""
    return PlainTextResponse(_version(connection, query.get("id", "")))


def _version(connection: DuckDBPyConnection, root_session_id: str) -> str:
    return f"{read_version(connection, root_session_id)} {staleness(connection) is None}"


def _session(connection: DuckDBPyConnection, query: QueryParams) -> Session:
    try:
        return read_session(connection, query.get("id", ""))
    except UserError as error:
        raise NotFoundError(str(error)) from error


def _target(connection: DuckDBPyConnection, shown: Session, query: QueryParams) -> int | None:
    if turn := number(query, "turn"):
        try:
            return seqs_of(connection, shown, turn).start
        except UserError as error:
            raise NotFoundError(str(error)) from error
    return min(number(query, "at") or 0, shown.last_seq) or None


def _window(shown: Session, first: int, stop: int) -> range:
    return range(max(first, 1), min(stop, shown.last_seq + 1))
