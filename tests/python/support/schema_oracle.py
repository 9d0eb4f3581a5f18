"""Plain Python that says what the transcript tables should hold, and makes lines that fill every column."""

import json
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from support.lines import at


@dataclass
class Source:
    column: str
    type: str
    path: str
    kinds: list[str]


@dataclass
class Table:
    name: str
    line_type: str | None = None
    array: str | None = None
    only_kind: str | None = None
    columns: dict[str, str] = field(default_factory=dict)
    sources: list[Source] = field(default_factory=list)


def read_tables():
    tables = []
    for text in Path(__file__).with_name("transcript_schema.txt").read_text().splitlines():
        if text.startswith(" "):
            column, sql_type, *source = text.split()
            tables[-1].columns[column] = sql_type
            if source:
                tables[-1].sources.append(Source(column, sql_type, source[0], source[1:]))
        elif text and not text.startswith("#"):
            tables.append(Table(*text.split()))
    return {table.name: table for table in tables}


TABLES = read_tables()


def get(record, path):
    for key in path.split("."):
        record = record.get(key) if isinstance(record, dict) else None
    return record


def put(record, path, value):
    *parents, last = path.split(".")
    for key in parents:
        if not isinstance(record.get(key), dict):
            record[key] = {}
        record = record[key]
    record[last] = value


def kind_path(table):
    return "attachment.type" if table.name == "attachment_entries" else "type"


def as_column(value, sql_type):
    if value is None or sql_type == "json":
        return value
    if sql_type == "varchar":
        return (
            value if isinstance(value, str) else json.dumps(value, separators=(",", ":"), ensure_ascii=False)
        )
    if sql_type == "timestamp":
        try:
            return datetime.fromisoformat(value).astimezone(UTC).replace(tzinfo=None)
        except ValueError:
            return None
    return value if isinstance(value, int | float) else None


def server_tool_count(value, line):
    return None if get(line, "message.usage.server_tool_use") is None else as_column(value, "bigint") or 0


def hook_text(value, line):
    is_joined = line["attachment"]["type"] == "hook_additional_context" and isinstance(value, list)
    return "\n".join(value) if is_joined else value


def prompt_text(value, _line):
    if not isinstance(value, list):
        return value
    return "\n".join(block["text"] if block["type"] == "text" else f"[{block['type']}]" for block in value)


RULES = {
    "user_entries.message_content_text": lambda value, _line: value if isinstance(value, str) else None,
    "assistant_entries.model": lambda value, _line: value or "",
    "assistant_entries.web_search_requests": server_tool_count,
    "assistant_entries.web_fetch_requests": server_tool_count,
    "attachment_entries.hook_content": hook_text,
    "attachment_entries.queued_command_prompt": prompt_text,
}


def records_of(table, line):
    """The line, or the elements of its array, that give the table a row, each with its position."""
    if table.line_type not in ("*", line["type"]):
        return []
    if not table.array:
        return [(None, line)]
    elements = get(line, table.array)
    return [
        (position, element)
        for position, element in enumerate(elements if isinstance(elements, list) else [])
        if table.only_kind in (None, get(line.get("attachment", element), "type"))
    ]


def expected_row(table, record):
    row = {source.column: None for source in table.sources}
    for source in table.sources:
        if not source.kinds or get(record, kind_path(table)) in source.kinds:
            value = get(record, source.path)
            if rule := RULES.get(f"{table.name}.{source.column}"):
                value = rule(value, record)
            row[source.column] = as_column(value, source.type)
    return row


def valid_value(sql_type, random):
    number = random.randrange(1, 30_000)
    return {
        "varchar": f'"text" é {number}',
        "json": {"value": [number, None]},
        "double": number + 0.25,
        "boolean": number % 2 == 0,
        "timestamp": at(number).replace("Z", random.choice(["Z", "+02:00"])),
    }.get(sql_type, number)


def saturated_lines(table, make_value):
    """A line for each kind, and one of an unknown kind, that sets every key which the table reads.

    Each kind also has the keys of all others, so a column that fails to check the kind shows a value.
    """
    kinds = sorted({kind for source in table.sources for kind in source.kinds})
    for kind in [*kinds, "unheard-of"]:
        record = {}
        # Where two kinds give one key different shapes, this kind's is set last.
        for source in sorted(table.sources, key=lambda source: kind in source.kinds):
            put(record, source.path, make_value(source.type))
        if kinds:
            put(record, kind_path(table), kind)
        if table.array:
            line = {}
            put(line, table.array, [record, record | {"type": table.only_kind or "other"}])
            if table.line_type == "attachment":
                yield {"type": "attachment", "attachment": line["attachment"] | {"type": table.only_kind}}
                put(line, "attachment.type", "instructions")
            record = line
        yield record if table.line_type == "*" else record | {"type": table.line_type}
