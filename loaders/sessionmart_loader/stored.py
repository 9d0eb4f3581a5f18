"""What the archive's `records` holds for a record."""

from collections.abc import Iterable

from sessionmart_loader.agent import Format
from sessionmart_loader.agents import FORMATS
from sessionmart_loader.cuts import needs_cuts
from sessionmart_loader.digests import line_digest
from sessionmart_loader.long_values import PIECE_BYTES, LongValues
from sessionmart_loader.repair import Record

# What `stored_record` returns, with `original` in hexadecimal.
STORED_COLUMNS = {"payload": "varchar", "original": "varchar", "reject_reason": "varchar", "digest": "uuid"}


def stored_record(
    record: Record, file_path: str, file_format: Format, long_values: LongValues
) -> tuple[str | None, str | None, str | None, str | None]:
    whole = record.payload.encode() if record.payload else None
    payload, original, digest = whole, record.original, None
    if whole and needs_cuts(whole):
        payload = long_values.shorten(whole, file_format.kept_paths, is_valid=True)
    if payload is not whole or len(original or b"") > PIECE_BYTES:
        digest = line_digest(file_format, file_path, whole, original)
        original = original and long_values.set_apart(original)
    return (
        payload.decode() if payload else None,
        original.hex() if original else None,
        record.reject_reason,
        digest,
    )


def line_type_sql(format_names: Iterable[str]) -> str:
    """SQL over `file_format` and `payload`."""
    cases = " ".join(f"when '{name}' then ({FORMATS[name].line_type})" for name in format_names)
    return f"case file_format {cases} end"
