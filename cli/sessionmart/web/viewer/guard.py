"""Keeps everyone but the holder of the link away from the transcripts."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}


class Guard:
    """Admits requests for this host whose path starts with the key.

    The key is in the path because a browser would send a cookie to every other port of 127.0.0.1 too.
    """

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        # A browser leaves out port 80.
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
        self.key = secrets.token_urlsafe(18)
        # Other users can see a browser's command line, so it gets a ticket that leads to the key once.
        self.ticket: str | None = secrets.token_urlsafe(18)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        answer = self._refusal(scope) or self._app
        await answer({**scope, "root_path": f"/{self.key}"}, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Response | None:
        if Headers(scope=scope).get("host") not in self._hosts:
            return PlainTextResponse("This viewer answers only at 127.0.0.1.", 400)
        given, slash, _ = scope["path"].removeprefix("/").partition("/")
        if _is_same(given, self.key):
            return None if slash else RedirectResponse(f"/{self.key}/")
        if self.ticket and _is_same(given, self.ticket):
            self.ticket = None
            return RedirectResponse(f"/{self.key}/")
        return PlainTextResponse(
            "Open the link that `sessionmart ui` printed. It changes at every start.", 403
        )


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
