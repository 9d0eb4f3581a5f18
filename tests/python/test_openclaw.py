"""OpenClaw and pi transcripts, from their files to the ctx tables and the bill."""

import json
from datetime import UTC
from decimal import Decimal

import pytest

from support import lines as claude
from support.lines import START, at, text, write
from support.project import SHARED, Project

TRIMMED = "00000000-0000-4000-8000-000000000001"
SONNET = {"provider": "anthropic", "model": "claude-sonnet-4-6"}
USAGE = {"input": 1000, "output": 100}  # $0.0045 on Sonnet


def header(session, seconds=0, **fields):
    return {"type": "session", "version": 3, "id": session, "timestamp": at(seconds), "cwd": "/bot"} | fields


def entry(kind, seconds, **fields):
    return {"type": kind, "id": f"{seconds:08x}", "timestamp": at(seconds)} | fields


def message(role, seconds, **fields):
    started = int(START.replace(tzinfo=UTC).timestamp() + seconds) * 1000
    return entry("message", seconds, message={"role": role, "timestamp": started} | fields)


def prompt(seconds, words):
    return message("user", seconds, content=words)


def reply(seconds, usage=USAGE, model=SONNET, **fields):
    return message("assistant", seconds, **{"content": [text("Done.")], "usage": usage} | model | fields)


def rewritten(line, seconds):
    return line | {"id": f"{seconds:08x}", "timestamp": at(seconds)}


# usage: (input, output, cache read, cache write)
SPELLINGS = [
    ({"input": 1, "output": 2, "cacheRead": 3, "cacheWrite": 4}, (1, 2, 3, 4)),
    ({"inputTokens": 1, "outputTokens": 2, "cache_read": 3, "cache_write": 4}, (1, 2, 3, 4)),
    (
        {
            "input_tokens": 1,
            "output_tokens": 2,
            "cache_read_input_tokens": 3,
            "cache_creation_input_tokens": 4,
        },
        (1, 2, 3, 4),
    ),
    ({"promptTokens": 10, "completionTokens": 2, "cached_tokens": 3}, (7, 2, 3, 0)),
    (
        {"prompt_tokens": 10, "prompt_tokens_details": {"cached_tokens": 3, "cache_write_tokens": 4}},
        (3, 0, 3, 4),
    ),
    ({"input_tokens": 2, "cached_input_tokens": 3}, (0, 0, 3, 0)),
    ({"timings": {"prompt_n": 1, "predicted_n": 2}}, (1, 2, 0, 0)),
    ({"input": -5, "output": 2}, (0, 2, 0, 0)),
    ({"input": 1, "output": 2, "usageReport": {"state": "unavailable"}}, (0, 0, 0, 0)),
    ({"weird": 1}, (0, 0, 0, 0)),
    (None, (None, None, None, None)),
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("openclaw"))
    history = [prompt(1, "first"), reply(3)]
    renewed = [rewritten(history[0], 50), rewritten(history[1], 51)]
    zeros = {"input": 0, "output": 0, "cost": {"total": 0}}
    local = {"provider": "ollama", "model": "house-model"}
    files = {
        # This fork is read before its parent, and copies the rewritten lines.
        "a-fork.jsonl": [
            header("fork", 60, parentSession="/x.jsonl"),
            *renewed,
            prompt(61, "more"),
            reply(62),
        ],
        "parent.jsonl": [header("parent"), *history, *renewed],
        "twin-1.jsonl": [header("twin-1"), prompt(100, "to all"), reply(101)],
        "twin-2.jsonl": [header("twin-2"), prompt(100, "to all") | {"id": "b"}, reply(102)],
        "two.jsonl": [header("one"), prompt(110, "in one"), header("two"), prompt(111, "in two")],
        f"2026-06-10T09-00-00-000Z_{TRIMMED}-topic-9.jsonl.reset.1781": [prompt(120, "trimmed"), reply(121)],
        "mirror.jsonl": [
            header("mirror"),
            prompt(130, "say it"),
            reply(131),
            reply(140, zeros, {"provider": "openclaw", "model": "delivery-mirror"}),
        ],
        "costs.jsonl": [
            header("costs"),
            reply(200, USAGE | {"cost": {"total": 9}}),
            reply(201, USAGE | {"cacheWrite": 3000, "cacheWrite1h": 1000}),
            entry("compaction", 202, summary="So far.", usage=USAGE),
            reply(203, USAGE | {"cost": {"total": 0.25}}, local),
            reply(204, USAGE | {"cost": {"total": 0}}, local),
            reply(205, zeros, stopReason="error"),
            message("toolResult", 206, toolCallId="c1", usage=USAGE | {"cost": {"total": 0.5}}),
        ],
        "models.jsonl": [
            header("models"),
            reply(300, model={}),
            entry("model_change", 301, provider="openai", modelId="gpt-5"),
            reply(302, model={}),
            entry("custom", 303, customType="model-snapshot", data={"provider": "openai", "modelId": "o3"}),
            reply(304, model={}),
            reply(305, model={"modelId": "gpt-5.2", "model": "GPT"}),
        ],
        "tools.jsonl": [
            header("tools"),
            prompt(400, "run it"),
            reply(401, content=[text("Running."), {"type": "toolCall", "id": "c1", "name": "exec"}]),
            message("toolResult", 403, toolCallId="c1", isError=True, content=[text("no")]),
            message("bashExecution", 404, command="ls", output=""),
            entry("custom_message", 405, content="A reminder."),
        ],
        "usage.jsonl": [header("usage"), *(reply(500 + n, usage) for n, (usage, _) in enumerate(SPELLINGS))],
    }
    folder = project.sources / "agents" / "main" / "sessions"
    for name, lines in files.items():
        write(folder / name, lines)
    write(
        project.sources / "projects" / "-shop" / "s.jsonl",
        [claude.user("s", 0, "hello"), claude.assistant("s", 1, "msg_1")],
    )
    return project.build()


def turns(project, *sessions):
    sql = "select session_id, user_text, total_output_tokens, latency_ms from ctx_turns"
    return project.query(f"{sql} where list_contains(?, session_id) order by all", list(sessions))


def entries(project, session, columns):
    return project.query(
        f"select {columns} from ctx_session_entries where session_id = ? order by seq", session
    )


def test_forked_and_rewritten_copies_stay_with_the_original(built):
    assert turns(built, "parent", "fork") == [("fork", "more", 100, 1000), ("parent", "first", 100, 2000)]
    assert built.value("select count(*) from billing_events where session_id in ('parent', 'fork')") == 2


def test_the_same_prompt_at_the_same_time_counts_in_each_session(built):
    assert turns(built, "twin-1", "twin-2") == [
        ("twin-1", "to all", 100, 1000),
        ("twin-2", "to all", 100, 2000),
    ]


def test_a_line_belongs_to_the_header_above_it_or_else_to_the_file_name(built):
    assert entries(built, "one", "content_text") == [("in one",)]
    assert entries(built, "two", "content_text") == [("in two",)]
    assert turns(built, TRIMMED) == [(TRIMMED, "trimmed", 100, 1000)]


def test_a_mirror_line_is_not_a_reply(built):
    assert turns(built, "mirror") == [("mirror", "say it", 100, 1000)]
    assert entries(built, "mirror", "entry_type, model, input_tokens")[-1] == ("synthetic", None, None)


def test_calls_cost_the_list_price_or_else_what_was_recorded(built):
    sql = (
        "select call_type, cost_usd, price_source from billing_events where session_id = 'costs' order by seq"
    )
    assert built.query(sql) == [
        ("response", Decimal("0.0045"), "list"),
        ("response", Decimal("0.018"), "list"),
        ("summary", Decimal("0.0045"), "list"),
        ("response", Decimal("0.25"), "recorded"),
        ("response", None, None),
        ("summary", Decimal("0.5"), "recorded"),
    ]


def test_a_reply_that_names_no_model_takes_the_last_one_chosen(built):
    assert entries(built, "models", "model") == [("",), ("gpt-5",), ("o3",), ("gpt-5.2",)]


def test_only_prompts_and_replies_are_messages_of_a_turn(built):
    assert entries(built, "tools", "role, entry_type, content_text") == [
        ("user", "message", "run it"),
        ("assistant", "message", "Running."),
        ("toolResult", "message", "no"),
        ("user", "shell", "ls"),
        ("user", "meta", "A reminder."),
    ]
    sql = "select call_idx, tool_name, is_error, duration_ms from ctx_tool_calls where session_id = 'tools'"
    assert built.query(sql) == [(1, "exec", True, 2000)]


def test_every_spelling_of_usage(built):
    counts = entries(built, "usage", "input_tokens, output_tokens, cache_read_tokens, cache_write_tokens")
    assert counts == [expected for _, expected in SPELLINGS]


def test_both_agents_share_the_bill_but_not_the_transcript_tables(built):
    assert built.query("select distinct agent from billing_events order by 1") == [
        ("claude_code",),
        ("openclaw",),
    ]
    assert built.value("select count(*) from entries") == 2


def test_a_key_seen_later_changes_the_trigger_of_a_built_session(built, tmp_path):
    assert entries(built, "twin-2", "trigger_source") == [(None,), (None,)]
    project = built.copy(tmp_path)
    folder = tmp_path / "later" / "agents" / "main" / "sessions"
    write(folder / "new.jsonl", [header("new")])
    (folder / "sessions.json").write_text(json.dumps({"agent:main:cron:j1": {"sessionId": "twin-2"}}))
    project.env["SESSIONMART_SOURCES"] = str(tmp_path / "later")
    project.dbt("run", "--select", "+ctx_turns", "+ctx_session_entries")
    assert entries(project, "twin-2", "trigger_source") == [("cron",), ("cron",)]
    assert turns(project, "twin-2") == []


@pytest.mark.skipif(not (SHARED / "corpus").is_dir(), reason="the corpus of public transcripts is not here")
def test_real_transcripts_count_their_copied_replies_once(built_once):
    project = built_once("corpus-openclaw", SHARED / "corpus" / "openclaw")
    assert project.value("select sum(output_tokens) from ctx_session_entries") == 356_920
    assert project.value("select sum(output_tokens) from billing_events") == 356_920
    assert project.value("select sum(output_tokens) from sessionmart_internal.int_priced_calls") == 357_645
