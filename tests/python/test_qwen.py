"""Qwen Code's sessions, from one build of many situations."""

import json

import pytest

from support.lines import write
from support.qwen_lines import MODEL, call, event, forked, line, prompt, reply, result, usage


def write_situations(root):
    chats = root / "projects/-srv-shop/chats"
    # Two replies have the same counts, and only one has its event.
    write(
        chats / "twins.jsonl",
        [
            prompt("twins", 0, "hello"),
            reply("twins", 2, {"text": "Hi."}, tokens=(100, 10)),
            reply("twins", 4, {"text": "Hi."}, tokens=(100, 10)),
            prompt("twins", 5, "<task-notification>", subtype="notification"),
        ],
    )
    write(
        chats / "twins.telemetry.json",
        [
            usage("twins", 1, (100, 10)),
            usage("twins", 4.5, (200, 20, 50, 5), total_token_count=225, prompt_id="compress-1"),
            event(
                "twins", 7, "api_error", status_code=429, error_type="RateLimitError", error_message="Slow"
            ),
        ],
    )
    (chats / "twins.title.json").write_text(json.dumps({"displayName": "Twins", "source": "manual"}))

    # The original has lost the reply that its fork still has.
    kept = [prompt("source", 0, "first"), usage("source", 1, (300, 30))]
    write(chats / "source.jsonl", kept)
    write(
        chats / "fork.jsonl", forked([*kept, reply("source", 2, {"text": "Yes."}, tokens=(300, 30))], "fork")
    )

    launch = call("launch", "tool_call", {"name": "agent", "arguments": {"subagent_type": "explore"}})
    check = {"command": "make"}
    write(
        chats / "tools.jsonl",
        [
            prompt("tools", 0, "delegate"),
            reply("tools", 1, launch, call("check", "run_shell_command", check), tokens=(400, 40)),
            result("tools", 8, "launch", {"output": "Two."}),
            event(
                "tools",
                9,
                "tool_call",
                function_name="run_shell_command",
                function_args=check,
                duration_ms=70,
            ),
            result("tools", 10, "check", {"output": "Output: no\nExit Code: 2\nSignal: (none)"}),
            line("system", "tools", 11, message={"role": "user", "parts": [{"text": "Injected."}]}),
        ],
    )
    child = {"agentId": "explore-1", "isSidechain": True, "model": None}
    subagents = root / "projects/-srv-shop/subagents/tools"
    write(
        subagents / "agent-explore-1.jsonl",
        [
            prompt("tools", 2, "look", **child),
            reply("tools", 3, {"text": "Looking."}, tokens=(500, 50), **child),
            reply("tools", 4, call("read", "read_file", {"file_path": "/srv/shop/a"}), **child),
            result("tools", 5, "read", {"error": "Not found"}, None, **child),
            reply("tools", 6, {"text": "Two."}, tokens=(600, 60), **child),
        ],
    )
    write(
        chats / "tools.telemetry.json", [usage("tools", 3, (500, 50), model="small", subagent_id="explore-1")]
    )
    meta = {"agentId": "explore-1", "agentType": "explore", "parentSessionId": "tools", "toolUseId": "launch"}
    (subagents / "agent-explore-1.meta.json").write_text(
        json.dumps(meta | {"persistedCliFlags": {"model": MODEL}})
    )


@pytest.fixture(scope="module")
def built(built_once, tmp_path_factory):
    root = tmp_path_factory.mktemp("qwen")
    write_situations(root)
    return built_once("qwen", root)


def test_each_event_matches_one_reply_and_the_total_places_the_thinking(built):
    assert built.query(
        """select call_type, input_tokens, output_tokens, turn_idx from billing_events
        where session_id = 'twins' order by input_tokens"""
    ) == [("response", 100, 10, 1), ("response", 100, 10, 1), ("compaction", 150, 25, 1)]


def test_a_call_counts_once_when_only_a_fork_has_its_reply(built):
    assert built.value("select count(*) from billing_events where input_tokens = 300") == 1


def test_a_subagents_split_reply_is_one_message_with_a_model(built):
    assert built.query(
        """select model, output_tokens, content_blocks ->> '$[*].type' from ctx_session_entries
        where parent_session_id = 'tools' and role = 'assistant' order by seq"""
    ) == [("small", 50, ["text", "tool_use"]), (MODEL, 60, ["text"])]


def test_tool_calls(built):
    assert built.query(
        "select tool_name, tool_kind, outcome, duration_ms from ctx_tool_calls order by called_at, call_idx"
    ) == [
        ("agent", "subagent", "ok", 7000),
        ("run_shell_command", "shell", "error", 70),
        ("read_file", "read", "error", 1000),
    ]


def test_only_a_persons_prompt_opens_a_turn(built):
    prompts = built.query("select user_text from ctx_turns where session_id in ('twins', 'tools') order by 1")
    assert prompts == [("delegate",), ("hello",)]


def test_titles_and_errors(built):
    assert built.value("select title from ctx_sessions where session_id = 'twins'") == "Twins"
    assert built.query("select http_status, message from sessionmart_internal.int_agent_errors") == [
        (429, "Slow")
    ]
