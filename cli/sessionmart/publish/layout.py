"""What every store holds. The .sql files beside this one declare it in each dialect."""

from pathlib import Path

from sessionmart_warehouse.errors import UserError

FORMAT_VERSION = 1

ENTRIES = "ctx_session_entries"

COLUMNS = {
    ENTRIES: (
        *("session_id", "seq", "entry_type", "role", "created_at"),
        *("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens", "model", "provider"),
        *("trigger_source", "is_automated", "sender_display", "sender_id_raw"),
        *("agent", "parent_session_id", "root_session_id", "turn_idx", "entry_id", "cost_usd"),
        *("content_text", "content_blocks"),
    ),
    "ctx_turns": (
        *("session_id", "turn_idx", "user_seq", "end_seq", "user_text"),
        *("total_input_tokens", "total_output_tokens", "tool_call_count", "latency_ms", "started_at"),
        *("total_cache_read_tokens", "total_cache_write_tokens", "cost_usd", "delegated_cost_usd"),
    ),
    "ctx_tool_calls": (
        *("session_id", "seq", "call_idx", "tool_name", "tool_use_id"),
        *("is_error", "duration_ms", "result_chars", "called_at", "target_path"),
        *("root_session_id", "turn_idx", "project"),
    ),
}

# All that the search store fills in: loading every column would take more than twice as long.
SEARCH_COLUMNS = {ENTRIES: ("session_id", "seq", "role", "created_at", "root_session_id", "content_text")}


class OtherFormatError(UserError):
    """The store was laid out by another version of sessionmart."""


def script(name: str) -> str:
    return Path(__file__).with_name(f"{name}.sql").read_text(encoding="utf-8")


def require_warehouse(db: Path) -> None:
    """Checked first, so that a mistyped path leaves no empty store behind."""
    if not db.is_file():
        raise UserError(f"there is no warehouse at {db}: run `sessionmart build`")


def check_format(version: int) -> None:
    if version != FORMAT_VERSION:
        raise OtherFormatError(
            f"the store has format {version}, and this version of sessionmart writes format {FORMAT_VERSION}"
        )


def delete_statements(root_sessions_sql: str) -> list[str]:
    """Statements that delete the rows of some root sessions. Entries go last: they lead to the rest."""
    return [
        f"delete from {table} where session_id in ("
        f"select session_id from {ENTRIES} where root_session_id in ({root_sessions_sql}))"
        for table in reversed(COLUMNS)
    ]
