"""The digests by which a record is known again: as one that its file held before, or as a pruned one."""

import hashlib
import json
from pathlib import PurePath

from sessionmart_loader.agent import Format
from sessionmart_loader.agents import FORMATS

_NAMED_BY_FILE = [name for name, file_format in FORMATS.items() if file_format.is_named_by_file]

# The SQL twin of `line_digest`, over a row of the archive's records. A wide row stores its own.
LINE_DIGEST = f"""
coalesce(digest, cast(case
    when payload is null then md5(original)
    when file_format in {_NAMED_BY_FILE} then md5(parse_filename(file_path) || payload)
    else md5(payload)
end as uuid))"""


def line_digest(
    file_format: Format, file_path: str, payload: bytes | None, original: bytes | None = None
) -> str:
    if payload is None:
        return _md5(original or b"")
    return _md5(PurePath(file_path).name.encode() + payload if file_format.is_named_by_file else payload)


def identity_digests(file_format: Format, file_path: str, stored_payload: str | bytes) -> list[str]:
    """A record of an unexpected shape has no identities, and is still known by its bytes."""
    try:
        identities = file_format.identities(json.loads(stored_payload)) if file_format.identities else ()
        scope = file_format.identity_scope(file_path)
        return [_md5(f"{scope}{identity}".encode()) for identity in identities]
    except LookupError, TypeError, ValueError, AttributeError:
        return []


def _md5(content: bytes) -> str:
    return hashlib.md5(content, usedforsecurity=False).hexdigest()
