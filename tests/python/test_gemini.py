"""Gemini CLI's sessions, from one build of many situations."""

import json

import pytest

from support.gemini_lines import checkpoint, context, header, message, prompt, reply, tool, write_whole
from support.lines import write

SUMMARY = "<state_snapshot>So far.</state_snapshot>"


def write_situations(root):
    chats = root / "tmp/shop/chats"
    first = reply("k2", 2, "Done.")
    write(
        chats / "session-compressed.jsonl",
        [
            header("compressed"),
            checkpoint(context(0, "/srv/elsewhere")),
            prompt("k1", 1, "go on"),
            first,
            checkpoint(
                context(0, "/srv/elsewhere"),
                prompt("k3", 10, SUMMARY),
                message("gemini", "k4", 10, [{"text": "Got it."}]),
                prompt("k5", 10.001, "go on"),
                message("gemini", "k6", 10.001, [{"text": "Done."}]),
            ),
            prompt("k7", 10.002, "go on"),
            checkpoint(reply("k8", 12, "Only here.", input=500, cached=200, tool=7, thoughts=5)),
            {"$set": {"summary": "Going on"}},
        ],
    )
    (root / "tmp/shop/.project_root").write_text("/srv/shop\n")

    denied = {"error": "[Operation Cancelled] Reason: User denied execution."}
    tools = [
        tool("exit", 3, "run_shell_command", {"command": "x"}, response={"output": "Output:\nExit Code: 2"}),
        tool("quote", 3, "read_file", {"file_path": "a.log"}, response={"output": "a\nExit Code: 2\nb"}),
        tool("denied", 3, "write_file", {"file_path": "/etc/a", "content": "a"}, "cancelled", denied),
        tool("stopped", 3, "glob", {}, "cancelled"),
        tool("edit", 4, "replace", {"file_path": "b", "old_string": "a\nb", "new_string": "a\nc\nd"}),
        tool("mcp", 4, "mcp_docs_find", {}, displayName="find (docs MCP Server)"),
        tool("open", 2, "web_fetch", {}, "scheduled"),
    ]
    expanded = [{"text": "see @a"}, {"text": "\n--- Content from referenced files ---"}, {"text": "A"}]
    failure = '[API Error: {"error":{"code":429,"message":"Slow down","status":"RESOURCE_EXHAUSTED"}}]'
    write(
        chats / "session-tools.jsonl",
        [
            header("tools"),
            message("user", "t1", 1, expanded),
            reply("t2", 2, "", *tools) | {"thoughts": [{"subject": "Plan", "description": "Try all."}]},
            prompt("t3", 5, "System: Please continue."),
            prompt("t4", 6, "I ran the following shell command:\nls"),
            prompt("t5", 7, "Review the diff with care.", displayContent=[{"text": "/review"}]),
            reply("t9", 7.5, "Fine."),
            message("error", "t6", 8, failure),
            message("info", "t7", 9, "Request cancelled."),
            message("hologram", "t8", 9, ""),
        ],
    )

    # Before 0.37 a subagent's file had its parent's id.
    write_whole(
        chats / "session-a.json", header("parent"), [prompt("p1", 1, "ask"), reply("p2", 2, "Asked.")]
    )
    child = [prompt("p3", 3, "look"), reply("p4", 4, "Seen.", input=900)]
    write_whole(chats / "session-b.json", header("parent", 3, kind="subagent", summary="Seen."), child)

    read = tool("r", 2, "read_file", {"absolute_path": "/srv/by-tool/src/a.py"})
    for name, opening, tools in [
        ("listed", [], []),
        ("by-tool", [], [read]),
        ("by-context", [context(0, "/srv/by-context")], []),
        ("lost", [], []),
    ]:
        messages = [*opening, reply(name, 1, "", *tools)]
        write_whole(root / f"tmp/0{name}/chats/session-1.json", header(name, 0, f"/srv/{name}"), messages)
    (root / "projects.json").write_text(json.dumps({"projects": {"/srv/listed": "listed"}}))


@pytest.fixture(scope="module")
def built(built_once, tmp_path_factory):
    root = tmp_path_factory.mktemp("gemini")
    write_situations(root)
    return built_once("gemini", root)


def entries(built, session):
    return built.query(
        "select entry_type, content_text from ctx_session_entries where session_id = ? order by seq", session
    )


def test_a_compression_does_not_repeat_the_prompts_that_it_keeps(built):
    assert entries(built, "compressed")[1:] == [
        ("message", "go on"),
        ("message", "Done."),
        ("compact_summary", SUMMARY),
        ("message", "go on"),
        ("message", "Only here."),
    ]


def test_a_reply_that_is_only_in_a_checkpoint_is_billed(built):
    assert built.query(
        """select input_tokens, cache_read_tokens, output_tokens from billing_events
        where session_id = 'compressed' order by 1"""
    ) == [(100, 0, 10), (307, 200, 15)]


def test_only_what_a_person_typed_opens_a_turn(built):
    prompts = built.query("select user_text from ctx_turns where session_id = 'tools' order by started_at")
    assert prompts == [("see @a",), ("/review",)]
    assert [kind for kind, _ in entries(built, "tools")[-6:]] == [
        *("meta", "shell", "message", "message", "synthetic", "interrupt")
    ]


def test_tool_calls(built):
    assert built.query(
        """select tool_use_id, tool_kind, outcome, target_path, duration_ms from ctx_tool_calls
        where session_id = 'tools' order by call_idx"""
    ) == [
        ("exit", "shell", "error", None, 1000),
        ("quote", "read", "ok", "/srv/shop/a.log", 1000),
        ("denied", "write", "declined", "/etc/a", 1000),
        ("stopped", "search", "interrupted", None, 1000),
        ("edit", "edit", "ok", "/srv/shop/b", 2000),
        ("mcp", "mcp", "ok", None, 2000),
        ("open", "web", None, None, None),
    ]
    assert built.query("select lines_added, lines_removed from ctx_tool_calls where tool_kind = 'edit'") == [
        (2, 1)
    ]
    blocks = built.value(
        "select content_blocks from ctx_session_entries where session_id = 'tools' and seq = 2"
    )
    assert json.loads(blocks)[:2] == [
        {"type": "thinking", "thinking": "Plan\nTry all."},
        {"type": "tool_use", "id": "exit", "name": "run_shell_command", "input": {"command": "x"}},
    ]


def test_errors_and_unknown_types_are_listed(built):
    assert built.query("select http_status, error_code from sessionmart_internal.int_agent_errors") == [
        (429, "RESOURCE_EXHAUSTED")
    ]
    assert "hologram" in str(built.query("from schema_drift"))


def test_a_subagent_under_its_parents_id(built):
    assert built.query(
        "select subagent_id, input_tokens from billing_events where session_id = 'parent' order by 2"
    ) == [(None, 100), ("session-b", 900)]


def test_titles(built):
    titles = dict(built.query("select session_id, title from ctx_sessions"))
    assert (titles["compressed"], titles["parent"]) == ("Going on", "ask")


def test_each_way_from_a_hash_to_its_project(built):
    assert dict(built.query("select session_id, project from billing_events")) == {
        "compressed": "/srv/shop",
        "tools": "/srv/shop",
        "parent": "/srv/shop",
        "listed": "/srv/listed",
        "by-tool": "/srv/by-tool",
        "by-context": "/srv/by-context",
        "lost": "unknown",
    }
