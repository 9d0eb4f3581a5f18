"""Every column of the transcript schema has the right name, type and value."""

import json
import os
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random

import pytest

from support import lines
from support.project import Project
from support.schema_oracle import TABLES, expected_row, records_of, saturated_lines, valid_value

MAPPED_TABLES = [table for table in TABLES.values() if table.sources]
MODIFIED_AT = datetime(2026, 6, 11, 12, 30)
SUBAGENT_META = {
    "agentType": "Explore",
    "description": "Find the till",
    "toolUseId": "call-1",
    "spawnDepth": 2,
    "parentAgentId": "a0",
    "name": "scout",
    "model": "haiku",
    "isFork": True,
    "worktreePath": "/srv/shop/tree",
    "worktreeBranch": "scouting",
    "workflowPhase": "survey",
}


def attachment(uuid, kind, **fields):
    return lines.envelope("attachment", "stated", 9, uuid=uuid, attachment={"type": kind} | fields)


def stated_lines():
    """Lines whose derived columns are worked out by hand in the tests below."""
    calls = [
        lines.tool_use("t1", file_path="/a/report.tar.gz", notebook_path="/b.ipynb", path="/c"),
        lines.tool_use("t2", notebook_path="/b.ipynb", path="/c"),
        lines.tool_use("t3", path="/a/.git/config"),
        lines.tool_use("t4", path="/a/Makefile"),
        lines.tool_use("t5", command="ls"),
    ]
    return [
        {"type": "summary", "summary": "No session id here"},
        lines.user("stated", 5, "[not an array]", uuid="string"),
        lines.user("stated", 2, [], uuid="empty"),
        lines.assistant("stated", 30, "msg_calls", lines.text("On it."), *calls, uuid="calls"),
        lines.assistant("stated", 6, "msg_search", usage={"server_tool_use": {"web_search_requests": 2}}),
        lines.assistant("stated", 7, "msg_unpriced", model="no-such-model"),
        attachment("context", "hook_additional_context", content=["one", "two"]),
        attachment("queued", "queued_command", prompt=[lines.text("see"), {"type": "image"}]),
        attachment("skills", "invoked_skills", skills=[{"name": "a", "path": "/a", "content": "Do a."}]),
        {"type": "cost-state", "sessionId": "stated", "startTime": 1_781_082_000_500},
        {"type": "pr-link", "sessionId": "another", "timestamp": lines.at(999)},
    ]


def generated_lines():
    # Several rounds of random values, so that two swapped boolean columns differ in some row.
    value_makers = [partial(valid_value, random=Random(seed)) for seed in range(8)]
    value_makers += [lambda _type: None, lambda _type: "no number, flag or time"]
    yield lines.user("generated", 0, "Hello")
    for table in MAPPED_TABLES:
        for make_value in value_makers:
            yield from saturated_lines(table, make_value)


@pytest.fixture(scope="module")
def every_column(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("every_column"))
    folder = project.sources / "projects" / "-shop"
    lines.write(folder / "generated.jsonl", generated_lines())
    stated = lines.write(folder / "named-otherwise.jsonl", stated_lines())
    os.utime(stated, (MODIFIED_AT.replace(tzinfo=UTC).timestamp(),) * 2)
    lines.write(folder / "agent-beside.jsonl", [lines.user("stated", 3, "Warmup", isSidechain=True)])
    subagents = folder / "from-folder" / "subagents" / "workflows" / "wf_1"
    lines.write(subagents / "agent-a1.jsonl", [lines.user(None, 4, "Look around", isSidechain=True)])
    lines.write(subagents / "agent-a1.meta.json", [SUBAGENT_META])
    return project.build()


def read_lines(project):
    """Each entry's line, read again from its file."""
    files = {
        path: Path(path).read_bytes().split(b"\n")
        for (path,) in project.query("select file_path from transcripts")
    }
    entries = project.query("select entry_id, file_path, line_no from entries")
    return {entry_id: json.loads(files[path][line_no - 1]) for entry_id, path, line_no in entries}


def stored_rows(project, table):
    rows = {}
    for values in project.query(f"select * from {table.name}"):
        row = dict(zip(table.columns, values, strict=True))
        rows[row["entry_id"], row.get("position")] = {
            source.column: json.loads(value) if source.type == "json" and value is not None else value
            for source in table.sources
            for value in [row[source.column]]
        }
    return rows


@pytest.mark.parametrize(
    "warehouse", ["every_column", "sample", pytest.param("corpus", marks=pytest.mark.slow)]
)
def test_columns_hold_what_their_json_paths_hold(warehouse, request):
    project = request.getfixturevalue(warehouse)
    source_lines = read_lines(project)
    for table in MAPPED_TABLES:
        expected = {
            (entry_id, position): expected_row(table, record)
            for entry_id, line in source_lines.items()
            for position, record in records_of(table, line)
        }
        stored = stored_rows(project, table)
        assert stored.keys() == expected.keys(), table.name
        for key, row in expected.items():
            assert stored[key] == row, (table.name, key)


@pytest.mark.parametrize("name", [*TABLES, "assistant_entries_deduped"])
def test_table_has_the_expected_columns_and_fills_each(every_column, name):
    expected = TABLES[name.removesuffix("_deduped")].columns
    described = every_column.query(f"select column_name, lower(column_type) from (describe {name})")
    assert described == list(expected.items())
    [counts] = every_column.query(f"select count(columns(*)) from {name}")
    assert [column for column, count in zip(expected, counts, strict=True) if count == 0] == []


def test_json_null_is_stored_as_sql_null(every_column):
    for table in MAPPED_TABLES:
        for column in [column for column, sql_type in table.columns.items() if sql_type == "json"]:
            assert (
                every_column.value(f"select count(*) from {table.name} where {column}::varchar = 'null'") == 0
            )


def test_deduplicated_rows_are_assistant_entries(every_column):
    assert every_column.query("from assistant_entries_deduped except from assistant_entries") == []


def test_transcripts_tell_subagents_and_their_parents(every_column):
    assert every_column.query("""
        select parse_filename(file_path), session_id, is_subagent, agent_id, parent_session_id, entry_count
        from transcripts where session_id is distinct from 'generated' order by all
    """) == [
        ("agent-a1.jsonl", None, True, "a1", "from-folder", 1),
        ("agent-beside.jsonl", "stated", True, "beside", "stated", 1),
        ("named-otherwise.jsonl", "stated", False, None, None, 11),
    ]


def test_transcript_times_span_envelope_lines_in_any_order(every_column):
    [(first, last, mtime, ingested_at)] = every_column.query("""
        select first_timestamp, last_timestamp, mtime, ingested_at
        from transcripts where file_path like '%named-otherwise.jsonl'
    """)
    assert (first, last, mtime) == (
        datetime(2026, 6, 10, 9, 0, 2),
        datetime(2026, 6, 10, 9, 0, 30),
        MODIFIED_AT,
    )
    written_at = (every_column.sources / "projects" / "-shop" / "generated.jsonl").stat().st_mtime
    assert written_at <= ingested_at.replace(tzinfo=UTC).timestamp() <= datetime.now(UTC).timestamp()


def test_user_content_is_text_or_blocks(every_column):
    assert every_column.query("""
        select message_content_text, message_has_blocks
        from user_entries join entries using (entry_id) where uuid in ('string', 'empty') order by entry_id
    """) == [("[not an array]", False), (None, True)]


def test_assistant_lines_count_their_calls_and_cost(every_column):
    assert every_column.query("""
        select message_id, tool_use_count, cost_usd, cost_per_tool_use, columns('^web_')
        from assistant_entries where message_id like 'msg_%' order by entry_id
    """) == [
        ("msg_calls", 5, pytest.approx(0.0045), pytest.approx(0.0009), None, None),
        ("msg_search", 0, pytest.approx(0.0245), None, 2, 0),
        ("msg_unpriced", 0, None, None, None, None),
    ]


def test_model_pricing_holds_the_current_rates(every_column):
    [rates] = every_column.query(
        "select * exclude (model) from model_pricing where model = 'claude-sonnet-4-6'"
    )
    assert rates == (3, 15, 3.75, 6, 0.3, datetime(2026, 3, 13).date())


def test_tool_uses_pick_one_path_and_its_extension(every_column):
    assert every_column.query("""
        select position, effective_path, file_ext
        from tool_uses join entries using (entry_id) where uuid = 'calls' order by position
    """) == [
        (1, "/a/report.tar.gz", "gz"),
        (2, "/b.ipynb", "ipynb"),
        (3, "/a/.git/config", "git/config"),
        (4, "/a/Makefile", ""),
        (5, None, None),
    ]


@pytest.mark.parametrize(
    ("table", "column", "uuid", "expected"),
    [
        ("attachment_entries", "hook_content", "context", "one\ntwo"),
        ("attachment_entries", "queued_command_prompt", "queued", "see\n[image]"),
        ("attachment_invoked_skills", "invocation_metadata", "skills", '{"path":"/a","content":"Do a."}'),
    ],
)
def test_attachment_parts_are_put_together(every_column, table, column, uuid, expected):
    query = f"select {column} from {table} join entries using (entry_id) where uuid = ?"
    assert every_column.value(query, uuid) == expected


def test_cost_state_starts_at_its_unix_milliseconds(every_column):
    started_at = every_column.value("select started_at from cost_state_entries where session_id = 'stated'")
    assert started_at == datetime(2026, 6, 10, 9, 0, 0, 500_000)


def test_subagent_metadata_holds_every_known_key(every_column):
    rows = every_column.query("select * exclude (entry_id, file_path) from subagent_metadata")
    assert rows == [("a1", *SUBAGENT_META.values())]


def test_schema_drift_lists_just_the_types_without_columns(every_column):
    assert every_column.query("""
        select kind, type_name from schema_drift where type_name not like '"text"%' order by all
    """) == [
        ("assistant_block", "(none)"),
        ("assistant_block", "other"),
        ("assistant_block", "unheard-of"),
        ("attachment", "(none)"),
        ("attachment", "instructions"),
        ("attachment", "unheard-of"),
        ("line", "unheard-of"),
        ("user_block", "other"),
        ("user_block", "unheard-of"),
    ]
