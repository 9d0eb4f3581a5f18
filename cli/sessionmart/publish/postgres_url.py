"""Connects to Postgres by URL without ever repeating the password."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from psycopg.conninfo import conninfo_to_dict

from sessionmart_warehouse.errors import UserError

_UNREADABLE = (
    "cannot read the Postgres URL. Its form is postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
    "with characters such as @ / ? % percent-encoded"
)


@contextmanager
def connect(url: str) -> Iterator[psycopg.Connection]:
    """One transaction, committed on a clean exit."""
    settings = _parse(url)
    try:
        with psycopg.connect(url, client_encoding="utf8") as connection:
            yield connection
    except psycopg.Error as error:
        # The lines after the first quote the rows that were being sent.
        message = error.diag.message_primary or str(error).partition("\n")[0]
        for name in ("password", "sslpassword"):
            if settings.get(name):
                message = message.replace(settings[name], "***")
        raise UserError(f"Postgres: {message}") from None


def _parse(url: str) -> dict[str, str]:
    try:
        settings = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    except psycopg.Error, UnicodeError:
        # libpq's own message quotes the part that it could not read.
        raise UserError(_UNREADABLE) from None
    # A bare @ or / in a password makes the rest of it a host, port or database, which messages name.
    address = url.partition("://")[2].partition("?")[0]
    has_stray_at = address.count("@") > 1 or "@" in address.partition("/")[2]
    if has_stray_at or "?" in settings.get("user", "") or settings.get("port", "").strip("0123456789,"):
        raise UserError(_UNREADABLE)
    return settings
