"""Who opens a turn, and what it cost. Every reply costs $0.0045 unless it says otherwise."""

import json

import pytest

from support.lines import assistant, at, envelope, text, tool_result, tool_use, user, write
from support.project import Project

BASE64 = "QUJD" * 60


def image(data):
    return {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": data}}


def image_with_data_first(data):
    return {"source": {"data": data, "media_type": "image/png", "type": "base64"}, "type": "image"}


def thinking(signature):
    return {"type": "thinking", "thinking": 'A "quoted" thought', "signature": signature}


def command(session, seconds, name, arguments=""):
    return user(
        session, seconds, f"<command-name>{name}</command-name><command-args>{arguments}</command-args>"
    )


def queued(session, seconds, prompt, mode):
    attachment = {"type": "queued_command", "prompt": prompt, "commandMode": mode}
    return envelope("attachment", session, seconds, attachment=attachment)


def subagent(agent_id, seconds, message_id):
    marks = {"isSidechain": True, "agentId": agent_id}
    return [user("boss", seconds, "look", **marks), assistant("boss", seconds + 1, message_id, **marks)]


def renamed_copy(lines, session):
    return [
        line
        | {
            "sessionId": session,
            "uuid": f"{session}-{line['uuid']}",
            "forkedFrom": {"sessionId": line["sessionId"], "messageUuid": line["uuid"]},
        }
        for line in lines
    ]


def transcripts():
    original = [user("origin", 0, "first"), assistant("origin", 1, "msg_origin")]
    fork = renamed_copy(original, "fork")
    replayed = [user("replay", 0, "once"), assistant("replay", 1, "msg_replay", tool_use("t_replay"))]
    nested = {"type": "agent_progress", "agentId": "gone", "message": assistant("nested", 2, "msg_nested")}
    search = {"toolUseResult": {"searchCount": 3}}
    counted = {"server_tool_use": {"web_search_requests": 1}}
    worktree = {"originalCwd": "/srv/shop", "worktreePath": "/tmp/trees/fix"}
    return {
        "commands": [
            command("commands", 0, "/model", "opus"),
            user("commands", 1, "<local-command-stdout>Set model</local-command-stdout>"),
            command("commands", 2, "/review", "cart.py"),
            user("commands", 3, "Review the file.", isMeta=True),
            assistant("commands", 4, "msg_c1"),
            user("commands", 5, "<bash-input>ls</bash-input>"),
            command("commands", 6, "/exit"),
            assistant("commands", 7, "9f0c", model="<synthetic>"),
            user("commands", 8, "Implement the following plan: x", planContent="x"),
            assistant("commands", 9, "msg_c2"),
        ],
        "queue": [
            user("queue", 0, "start"),
            assistant("queue", 1, "msg_q1"),
            queued("queue", 2, "<task-notification>done</task-notification>", "task-notification"),
            assistant("queue", 3, "msg_q2"),
            queued("queue", 4, [text("also this")], "prompt"),
            assistant("queue", 5, "msg_q3"),
            user("queue", 6, "check the build", turnOrigin="scheduled"),
            assistant("queue", 7, "msg_q4"),
            user("queue", 8, "<tick>09:00</tick>"),
            assistant("queue", 9, "msg_q5"),
        ],
        "inline": [
            user("inline", 0, "delegate"),
            assistant("inline", 1, "msg_i1"),
            user("inline", 2, "inner task", isSidechain=True),
            assistant("inline", 3, "msg_i2", isSidechain=True),
            assistant("inline", 4, "msg_i3"),
        ],
        "boss": [
            user("boss", 0, "launch two"),
            assistant("boss", 1, "msg_b1", tool_use("t_a", "Agent"), tool_use("t_b", "Agent")),
            tool_result("boss", 2, "t_a", toolUseResult={"agentId": "named"}),
            tool_result("boss", 2, "t_b"),
            user("boss", 10, "meanwhile"),
            assistant("boss", 11, "msg_b2"),
        ],
        "boss/subagents/agent-named": subagent("named", 20, "msg_s1"),
        "boss/subagents/agent-described": subagent("described", 20, "msg_s2"),
        "boss/subagents/agent-unlinked": subagent("unlinked", 20, "msg_s3"),
        "origin": original,
        "fork": fork,
        "fork-of-fork": [
            *renamed_copy(fork, "fork2"),
            user("fork2", 5, "new"),
            assistant("fork2", 6, "msg_f"),
        ],
        "replay": [*replayed, *[line | {"cwd": "/elsewhere"} for line in replayed]],
        "nested": [
            user("nested", 0, "go"),
            assistant("nested", 1, "msg_n1"),
            envelope("progress", "nested", 2, data=nested),
            envelope("progress", "nested", 3, data=nested),
        ],
        "tools": [
            user("tools", 0, "go"),
            assistant("tools", 1, "msg_t", tool_use("t1", "Read", file_path="/srv/shop/a.py"), stop=None),
            tool_result("tools", 3, "t1", [text("héllo")]),
            assistant("tools", 4, "msg_t", tool_use("t2"), tool_use("t3"), tool_use("t4")),
            user(
                "tools",
                9,
                [
                    {"type": "tool_result", "tool_use_id": "t2", "content": "no", "is_error": True},
                    {"type": "tool_result", "tool_use_id": "t3", "content": "yes"},
                ],
            ),
        ],
        "search": [
            user("search", 0, "go"),
            assistant("search", 1, "msg_w1", tool_use("w1", "WebSearch")),
            tool_result("search", 2, "w1", **search),
            tool_result("search", 2, "w1", **search),
            assistant("search", 3, "msg_w2", tool_use("w2", "WebSearch"), usage=counted),
            tool_result("search", 4, "w2", **search),
        ],
        "places": [
            assistant("places", 0, "msg_p1", cwd="/srv/shop/.claude/worktrees/fix"),
            assistant("places", 1, "msg_p2", cwd="/srv/shop/web"),
            {"type": "worktree-state", "sessionId": "places", "worktreeSession": worktree},
            assistant("places", 2, "msg_p3", cwd="/tmp/trees/fix/web"),
            assistant("places", 3, "msg_p4", cwd="/srv/shopfront"),
        ],
        "binary": [
            user("binary", 0, [image(BASE64), image_with_data_first(BASE64), text("upload it")]),
            assistant("binary", 1, "msg_u", thinking(BASE64), tool_use("u1", data=BASE64, signature=BASE64)),
        ],
        "offset": [user("offset", 0, "go") | {"timestamp": "2026-06-10T11:00:00+02:00"}],
    }


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("turns"))
    for name, lines in transcripts().items():
        write(project.sources / f"{name}.jsonl", lines)
    metadata = {"agentType": "Explore", "toolUseId": "t_b"}
    (project.sources / "boss/subagents/agent-described.meta.json").write_text(json.dumps(metadata))
    return project.build()


@pytest.mark.parametrize(
    ("session", "expected"),
    [
        ("commands", [(1, "/review cart.py", 1, 0), (2, "Implement the following plan: x", 1, 0)]),
        ("queue", [(1, "start", 2, 0), (2, "also this", 1, 0)]),
        ("inline", [(1, "delegate", 2, 1)]),
        ("boss", [(1, "launch two", 1, 2), (2, "meanwhile", 1, 1)]),
        ("origin", [(1, "first", 1, 0)]),
        ("fork", []),
        ("fork2", [(1, "new", 1, 0)]),
        ("replay", [(1, "once", 1, 0)]),
        ("nested", [(1, "go", 1, 1)]),
    ],
)
def test_turns_with_their_own_and_delegated_replies(warehouse, session, expected):
    turns = """
        select turn_idx, user_text, round(cost_usd / 0.0045, 9), round(delegated_cost_usd / 0.0045, 9)
        from ctx_turns where session_id = ? order by turn_idx
    """
    assert warehouse.query(turns, session) == expected


def test_a_machine_made_prompt_opens_an_automated_stretch(warehouse):
    triggers = "select list(trigger_source order by seq) from ctx_session_entries where session_id = 'queue'"
    assert warehouse.value(triggers) == ["user"] * 6 + ["cron"] * 2 + ["heartbeat"] * 2


def test_a_subagent_is_a_session_of_its_own(warehouse):
    assert warehouse.query(
        """
        select distinct session_id, parent_session_id, trigger_source, is_automated
        from ctx_session_entries where session_id like '%described'
        """
    ) == [("boss:subagent:described", "boss", "subagent", True)]
    assert (
        warehouse.value("select subagent_type from billing_events where subagent_id = 'described'")
        == "Explore"
    )


def test_replayed_lines_add_no_message_and_no_block(warehouse):
    blocks = (
        "select list(json_array_length(content_blocks)) from ctx_session_entries where session_id = 'replay'"
    )
    assert warehouse.value(blocks) == [1, 1]


def test_images_and_signatures_lose_their_base64_but_tool_arguments_do_not(warehouse):
    blocks = "select list(content_blocks order by seq) from ctx_session_entries where session_id = 'binary'"
    assert list(map(json.loads, warehouse.value(blocks))) == [
        [image(None), image_with_data_first(None), text("upload it")],
        [thinking(None), tool_use("u1", data=BASE64, signature=BASE64)],
    ]


def test_tool_calls_meet_their_results(warehouse):
    assert warehouse.query(
        """
        select call_idx, tool_use_id, is_error, duration_ms, result_chars, target_path
        from ctx_tool_calls where session_id = 'tools' order by call_idx
        """
    ) == [
        (0, "t1", False, 2000, 5, "/srv/shop/a.py"),
        (1, "t2", True, 5000, 2, None),
        (2, "t3", False, 5000, 3, None),
        (3, "t4", None, None, None, None),
    ]


def test_a_search_is_billed_once_and_not_on_top_of_the_usage_counter(warehouse):
    fees = "select sum(web_search_cost_usd)::double from billing_events where session_id = 'search'"
    assert warehouse.value(fees) == pytest.approx(0.03 + 0.01)


def test_worktrees_and_subfolders_belong_to_their_project(warehouse):
    projects = "select list(project order by seq) from billing_events where session_id = 'places'"
    assert warehouse.value(projects) == ["/srv/shop"] * 3 + ["/srv/shopfront"]


def test_an_offset_is_applied(warehouse):
    created = warehouse.value("select created_at from ctx_session_entries where session_id = 'offset'")
    assert created.isoformat(timespec="milliseconds") + "Z" == at(0)
