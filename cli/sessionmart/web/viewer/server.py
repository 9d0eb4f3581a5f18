"""Routes requests to the pages, and gives each the warehouse for as long as it takes to answer."""

import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import duckdb
import uvicorn
from duckdb import DuckDBPyConnection
from starlette.applications import Starlette
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from sessionmart.build.current import open_current
from sessionmart.search import store as index
from sessionmart.web import markup, templating
from sessionmart.web.dashboard import page as dashboard
from sessionmart.web.viewer import pages, reader
from sessionmart.web.viewer.guard import Guard
from sessionmart_warehouse.errors import UserError

type Page = Callable[[DuckDBPyConnection, QueryParams], Response]

_HOST = "127.0.0.1"
_COMMON_LANGUAGES = ("bash", "go", "js", "json", "md", "py", "rs", "sql", "ts", "yaml")


def serve(db: Path, port: int, *, refresh: bool, opens_browser: bool) -> None:
    """Print the link, and answer requests until interrupted."""
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        raise UserError(f"Cannot listen on port {port}: {error.strerror}. Choose another --port.") from error
    with listener:
        port = listener.getsockname()[1]
        guard = Guard(application(db, refresh=refresh), port)
        _take_in(db, refresh=refresh)
        _warm_up()
        print(f"The viewer is at http://{_HOST}:{port}/{guard.key}/\nPress Ctrl-C to stop it.", flush=True)
        if opens_browser:
            # A browser that runs in the terminal would otherwise wait for a server that waits for it.
            threading.Thread(
                target=webbrowser.open, args=[f"http://{_HOST}:{port}/{guard.ticket}"], daemon=True
            ).start()
        config = uvicorn.Config(guard, log_level="error", lifespan="off", ws="none", proxy_headers=False)
        uvicorn.Server(config).run([listener])


def application(db: Path, *, refresh: bool) -> Starlette:
    def route(path: str, page: Page, *, refreshes: bool = False) -> Route:
        def endpoint(request: Request) -> Response:
            try:
                with open_current(db, refresh and refreshes) as connection:
                    return page(connection, request.query_params)
            except pages.NotFoundError as error:
                return _problem(str(error), 404)
            except duckdb.CatalogException:
                return _problem("This warehouse has no tables of sessions. Run `sessionmart build`.", 503)
            except (UserError, OSError, duckdb.Error) as error:
                return _problem(str(error).partition("\n")[0], 503)

        return Route(path, endpoint)

    routes = [
        route("/", pages.front, refreshes=True),
        route("/sessions", pages.sessions, refreshes=True),
        route("/search", pages.search, refreshes=True),
        route("/session", reader.session, refreshes=True),
        route("/version", reader.version, refreshes=True),
        route("/steps", reader.steps),
        route("/part", reader.part),
        route("/image", reader.image),
        Route("/plotly.js", lambda _: _script(dashboard.library())),
        Route("/dashboard.js", lambda _: _script(dashboard.script())),
        Mount("/static", StaticFiles(directory=templating.STATIC)),
    ]
    return Starlette(
        routes=routes, exception_handlers={404: lambda *_: _problem("There is no such page.", 404)}
    )


def _problem(reason: str, status: int) -> Response:
    return HTMLResponse(templating.render("problem.html", reason=reason, notice=None), status)


def _script(text: str) -> Response:
    # The key in its address is new at every start, so a browser never keeps an older release's script.
    return Response(text, media_type="text/javascript", headers={"Cache-Control": "private, max-age=86400"})


def _take_in(db: Path, *, refresh: bool) -> None:
    """Do what is slow the first time here, where a missing warehouse is reported too."""
    with open_current(db, refresh) as connection:
        if sys.stderr.isatty() and not index.path_for(db).exists():
            print("Indexing the sessions for search, once...", file=sys.stderr)
        # A page says why it fails when it is asked for, and the others may work.
        with suppress(UserError, OSError, duckdb.Error):
            dashboard.as_front_page(connection)
            index.ranked_keys(connection, db, ['"sessionmart"'])


def _warm_up() -> None:
    """Compile templates and lexers now, so that the first page is as quick as the next."""
    environment = templating.environment()
    for name in environment.list_templates():
        environment.get_template(name)
    markup.markdown("".join(f"```{language}\n.\n```\n" for language in _COMMON_LANGUAGES))
