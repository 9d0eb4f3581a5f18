"""OpenCode's sessions, from one build of many situations."""

import pytest

from support.opencode_store import (
    message,
    ms,
    prompt,
    reply,
    session,
    text,
    tokens,
    tool,
    write_2x,
    write_files,
    write_rows,
)


def write_situations(root):
    # Parallel subagents can start in the same millisecond, with the same prompt and counts.
    family = [session("ses_top"), *prompt("ses_top", "msg_t1", 1, '"say \\"hi\\" twice"\n')]
    family += reply("ses_top", "msg_t2", 1.5, text("I will ask."))
    for name, parent in [("ses_one", "ses_top"), ("ses_two", "ses_top"), ("ses_deep", "ses_two")]:
        family += [session(name, 2, parentID=parent), *prompt(name, f"msg_{name}1", 3, "hi")]
        family += reply(name, f"msg_{name}2", 4, text("Hi."))
    loop = [session("ses_loop", parentID="ses_loop"), *reply("ses_loop", "msg_l", 5)]
    write_rows(root, family + loop)

    rejected = "The user rejected permission to use this specific tool call."
    parts = [
        {"type": "reasoning", "text": "Think."},
        tool("exit", "bash", {"command": "make"}, 12, 15, output="no", metadata={"exit": 2}),
        tool("denied", "write", {"filePath": "a"}, 12, 13, "error", error=rejected),
        tool("stopped", "grep", {"path": "/etc"}, 12, 14, "error", error="Tool execution aborted"),
        text("Tried."),
    ]
    failure = {"name": "APIError", "data": {"message": "Overloaded", "statusCode": 529}}
    tools = [
        {"id": "p2", "worktree": "/srv/depot"},
        session("ses_tools", projectID="p2", directory="/srv/trees/calm-otter", title="Try tools"),
        *prompt("ses_tools", "msg_a", 10, "try"),
        *reply("ses_tools", "msg_b", 11, *parts, modelID="house-model", cost=0.25),
        *message("user", "ses_tools", "msg_c", 20, [{"type": "compaction"}]),
        *reply("ses_tools", "msg_d", 21, text("So far."), summary=True),
        *message("user", "ses_tools", "msg_e", 22, [text("Continue.", synthetic=True)]),
        *reply("ses_tools", "msg_f", 23, tokens=tokens(0, 0), error=failure),
    ]
    # A partial migration, whose rows land in reverse.
    write_files(root, tools[:7])
    write_rows(root, reversed(tools[7:]))

    twin = {"model": {"id": "house-model"}, "tokens": tokens()}
    write_2x(root, "ses_tools", "msg_twin", "assistant", 1, 11, **twin)

    write_rows(root, [session("ses_new", 30, version="2.2.5")])
    model = {"model": {"id": "gpt-5", "providerID": "openai"}}
    launch = {"status": "completed", "input": {"agent": "general"}, "content": [text("Three.")]}
    launch["metadata"] = {"sessionID": "ses_child"}
    call = {"type": "tool", "id": "c", "name": "subagent", "state": launch}
    call["time"] = {"created": ms(33), "completed": ms(35)}
    write_2x(root, "ses_new", "msg_n1", "user", 4, 31, text="count")
    write_2x(
        root, "ses_new", "msg_n2", "assistant", 9, 32, content=[call], tokens=tokens(100, 10, 5), **model
    )
    write_2x(root, "ses_new", "msg_n3", "compaction", 12, 40, summary="Counted.", tokens=tokens(700), **model)
    write_2x(root, "ses_new", "msg_n4", "idle", 13, 41)


@pytest.fixture(scope="module")
def built(built_once, tmp_path_factory):
    root = tmp_path_factory.mktemp("opencode")
    write_situations(root)
    return built_once("opencode", root)


def test_subagents_at_any_depth_are_billed_to_the_top_even_if_they_look_like_copies(built):
    assert built.query("select subagent_id from billing_events where session_id = 'ses_top' order by 1") == [
        *(("ses_deep",), ("ses_one",), ("ses_two",), (None,))
    ]
    assert built.value("select count(*) from billing_events where session_id = 'ses_loop'") == 1


def test_only_what_a_person_typed_opens_a_turn(built):
    prompts = built.query("select user_text from ctx_turns order by started_at")
    assert prompts == [('say "hi" twice',), ("try",), ("count",)]


def test_parts_from_two_stores_make_one_message_in_their_own_order(built):
    assert built.query(
        """select role, entry_type, content_blocks ->> '$[*].type' from ctx_session_entries
        where session_id = 'ses_tools' order by seq"""
    ) == [
        ("user", "message", ["text"]),
        ("assistant", "message", ["thinking", "tool_use", "tool_use", "tool_use", "text"]),
        *[("toolResult", "message", ["tool_result"])] * 3,
        ("user", "meta", []),
        ("assistant", "compact_summary", ["text"]),
        ("user", "meta", ["text"]),
        ("assistant", "message", []),
    ]


def test_tool_calls(built):
    assert built.query(
        """select tool_use_id, outcome, duration_ms, target_path, spawned_subagent_id from ctx_tool_calls
        order by called_at, call_idx"""
    ) == [
        ("exit", "error", 3000, None, None),
        ("denied", "declined", 1000, "/srv/trees/calm-otter/a", None),
        ("stopped", "interrupted", 2000, "/etc", None),
        ("c", "ok", 2000, None, "ses_child"),
    ]


def test_compactions_are_billed_and_failures_are_not(built):
    assert built.query(
        """select session_id, call_type, input_tokens, output_tokens from billing_events
        where session_id in ('ses_tools', 'ses_new') order by all"""
    ) == [
        ("ses_new", "compaction", 700, 10),
        ("ses_new", "response", 100, 15),
        ("ses_tools", "compaction", 100, 10),
        ("ses_tools", "response", 100, 10),
    ]
    errors = built.query("select http_status, message from sessionmart_internal.int_agent_errors")
    assert errors == [(529, "Overloaded")]


def test_the_clients_cost_stands_in_for_a_missing_price(built):
    assert built.value("select cost_usd from billing_events where model = 'house-model'") == 0.25


def test_a_worktree_belongs_to_its_project(built):
    found = built.query("select title, project from ctx_sessions where session_id = 'ses_tools'")
    assert found == [("Try tools", "/srv/depot")]
