"""Codex rollouts, beyond the folders in tests/cases."""

import csv
import json
from datetime import datetime, timedelta

import pytest

from support.codex import Rollout, id_of
from support.lines import at, write
from support.project import SHARED, Project

EXIT = "Chunk ID: a1\nWall time: 0.1 seconds\nProcess exited with code {}\nOutput:\n{}"
EPOCH = 1_781_082_000  # of the first line
LONG_PATCH = "*** Begin Patch\n*** Add File: long.txt\n" + "+a line of the file\n" * 3000 + "*** End Patch"
BILL = "count(*), sum(input_tokens), sum(cache_read_tokens), sum(cache_write_tokens), sum(output_tokens)"


def tools():
    rollout = Rollout("tools").turn("use every tool").item("reasoning", summary=[{"text": "Plan it."}])
    rollout.say("Starting.").call("fails", cmd="make").call("passes", cmd="cat log")
    rollout.output("fails", EXIT.format(2, "no")).output(
        "passes", EXIT.format(0, "Process exited with code 1")
    )
    rollout.clock += 600
    rollout.count(11)
    rollout.call("old", "shell", command=["bash", "-lc", "ls"])
    rollout.output("old", json.dumps({"output": "", "metadata": {"exit_code": 1, "duration_seconds": 0.25}}))
    rollout.call("refused", cmd="rm x").output("refused", "exec command rejected by user")
    rollout.call("stopped", cmd="sleep 9").output("stopped", "aborted by user after 2s")
    rollout.call("mcp", "search", "mcp__wiki", query="x")
    rollout.event(
        "mcp_tool_call_end", call_id="mcp", duration={"secs": 3, "nanos": 5e8}, result={"Err": "down"}
    )
    rollout.output("mcp", "Wall time: 3.5 seconds\nOutput:\ndown")
    rollout.item("custom_tool_call", call_id="long", name="apply_patch", input=LONG_PATCH)
    rollout.output("long", "Exit code: 0\nOutput:\nSuccess.")
    rollout.call("long in json", "shell", command=["apply_patch", LONG_PATCH]).output("long in json", "Done")
    rollout.item("custom_tool_call", call_id="script", name="exec", input="await tools.apply_patch(p)")
    diff = "--- a\n+++ b\n@@ -1,2 +1,3 @@\n-old\n+new\n+++more\n same\n"
    changes = {"/srv/shop/a.py": {"type": "update", "unified_diff": diff}}
    rollout.event("patch_apply_end", call_id="exec-1", success=True, changes=changes)
    command = {"type": "CommandExecution", "id": "exec-2", "command": ["sh", "-c", "false"], "exit_code": 1}
    rollout.event("item_completed", item=command | {"duration": {"secs": 2, "nanos": 0}})
    return rollout.output("script", [{"type": "input_text", "text": "Script completed\nOutput:\n"}]).count(12)


def prompts():
    rollout = Rollout("prompts", git={"branch": "main"}).inject("<environment_context>").turn()
    rollout.prompt("# Files mentioned\n\n## My request for Codex:\nread this").say("Read.").count(1)
    rollout.prompt("go on").say("On.").count(2).prompt("go on").say("On.").count(3)
    rollout.turn().inject("<goal_context>keep going").say("Kept.").count(4)
    rollout.event("entered_review_mode", turn_id=id_of("review turn"))
    reviewer = Rollout("reviewer", rollout.clock, source={"subagent": "review"}, parent_thread_id=rollout.id)
    reviewer.turn("Review it").say("Fine.").count(5)
    rollout.event("task_started", turn_id=reviewer.turn_id)
    rollout.event("user_message", message="Review it").event("user_message", message="Review it")
    rollout.event("exited_review_mode").say("Fine.")
    rollout.add("session_meta", id=rollout.id, cwd=rollout.cwd, git={"branch": "fix"}).exchange("last", 6)
    rollout.event("thread_name_updated", thread_name="Named by hand")
    error = {
        "message": "Busy",
        "codex_error_info": {"response_too_many_failed_attempts": {"http_status_code": 429}},
    }
    rollout.event("task_complete", error=error).add("hologram")
    rollout.event("task_started", turn_id="external-import-turn-1").prompt("imported").count(7)
    return rollout, reviewer


def delegation():
    parent = Rollout("parent").turn("delegate").call("launch", "spawn_agent", message="look")
    child = parent.fork("child", 100, **parent.as_parent())
    parent.output("launch", json.dumps({"agent_id": child.id})).record(1).count(1).exchange("meanwhile", 2)
    child.turn().item("agent_message", content=[{"text": "Message Type: NEW_TASK"}]).say("Seen.").count(3)
    return parent, child, Rollout("grandchild", 200, **child.as_parent()).exchange("look closer", 4)


def limits(percent, resets_in):
    return {
        "limit_id": "codex",
        "plan_type": "plus",
        "primary": {"used_percent": percent, "window_minutes": 300, "resets_at": EPOCH + resets_in},
        "secondary": {"used_percent": percent / 10, "window_minutes": 10_080, "resets_at": EPOCH + 500_000},
    }


def limited():
    rollout = Rollout("limited").turn("work").count(1, rate_limits=limits(10, 9000))
    rollout.count(2, rate_limits=limits(40, 9002))
    fork = rollout.fork("limited fork", 20_000)
    return rollout, fork.turn("work more").count(3, rate_limits=limits(5, 38_000))


def orphans():
    lost = Rollout("lost").exchange("before the forks", 1)
    return lost.fork("first fork", 100).exchange("one way", 2), lost.fork("second fork", 200).exchange(
        "other", 3
    )


def without_turn_ids():
    """Early releases write a response's count before its items."""
    rollout = Rollout("early")
    for output in (1, 2):
        rollout.prompt("again").add("turn_context", model="gpt-5-codex").repeat_count().count(output).say(
            "Yes."
        )
    return rollout


def damaged():
    """Every field that the models read, with values of the wrong type or size."""
    rollout = Rollout("damaged", forked_from_id=id_of("damaged"), parent_thread_id=id_of("damaged"))
    originals = [*tools().lines, *prompts()[0].lines, *limited()[0].lines][1:]
    for junk in (None, "", "{", [[]], {"a": {}}, -1, 2**63 - 1, 1e308, "infinity", "5000000-01-01T00:00:00Z"):
        rollout.lines += [line | {"payload": spoiled(line["payload"], junk)} for line in originals]
        rollout.lines += [line | {"timestamp": junk} for line in originals[:20]]
    return rollout


def spoiled(value, junk):
    if isinstance(value, dict):
        return {key: item if key in ("type", "role") else spoiled(item, junk) for key, item in value.items()}
    return junk


@pytest.fixture(scope="module")
def codex(built_once, tmp_path_factory):
    home = tmp_path_factory.mktemp("codex")
    for rollout in (tools(), *prompts(), *delegation(), *limited(), *orphans(), without_turn_ids()):
        rollout.save(home / "sessions")
    limited()[0].migrate().save(home / "archived_sessions")
    write(
        home / "sessions" / "rollout-bare.jsonl",
        [
            {"id": id_of("bare"), "timestamp": at(0), "instructions": None},
            {"record_type": "state"},
            {
                "type": "message",
                "role": "user",
                "content": [{"text": "<environment_context><cwd>/old</cwd>"}],
            },
            {"type": "message", "role": "user", "content": [{"text": "hello"}]},
            {"type": "message", "role": "assistant", "content": [{"text": "Hello."}]},
        ],
    )
    write(home / "auth.json", [{"type": "session_meta", "payload": {"id": "login"}}])
    return built_once("codex", home, {"CODEX_HOME": str(home)})


def rows(warehouse, columns, table, name, order):
    return warehouse.query(
        f"select {columns} from {table} where session_id = ? order by {order}", id_of(name)
    )


def test_only_the_folders_of_sessions_are_read(codex):
    assert (
        codex.value("select count(*) from sessionmart_archive.files where file_path not like '%rollout-%'")
        == 0
    )


def test_tool_calls_have_outcome_and_duration(codex):
    assert rows(
        codex, "tool_use_id, outcome, duration_ms, command", "ctx_tool_calls", "tools", "called_at"
    ) == [
        ("fails", "error", 2000, "make"),
        ("passes", "ok", 2000, "cat log"),
        ("old", "error", 250, "ls"),
        ("refused", "declined", 1000, "rm x"),
        ("stopped", "interrupted", 1000, "sleep 9"),
        ("mcp", "error", 3500, None),
        ("long", "ok", 1000, None),
        ("long in json", "ok", 1000, None),
        ("script", "ok", 3000, None),
        ("exec-1", "ok", 0, None),
        ("exec-2", "error", 2000, "false"),
    ]
    assert codex.query("select tool_kind, mcp_server from ctx_tool_calls where tool_use_id = 'mcp'") == [
        ("mcp", "wiki")
    ]


def test_patches_give_paths_and_lines_however_long(codex):
    assert codex.query(
        """select target_path, lines_added, lines_removed from ctx_tool_calls
        where tool_kind = 'edit' order by called_at"""
    ) == [("/srv/shop/long.txt", 3000, 0), ("/srv/shop/long.txt", 3000, 0), ("/srv/shop/a.py", 2, 1)]


def test_a_response_is_one_message_with_its_usage_and_whole_content(codex):
    first, second = codex.query(
        """select content_blocks, output_tokens from ctx_session_entries
        where session_id = ? and role = 'assistant' order by seq""",
        id_of("tools"),
    )
    assert [block["type"] for block in json.loads(first[0])] == ["thinking", "text", "tool_use", "tool_use"]
    assert (first[1], second[1]) == (11, 12)
    inputs = {block["id"]: block["input"] for block in json.loads(second[0])}
    assert inputs["long"] == {"input": LONG_PATCH}
    assert json.loads(inputs["long in json"]["arguments"]) == {"command": ["apply_patch", LONG_PATCH]}


def test_a_call_is_not_dated_by_its_late_count(codex):
    [(occurred_at,), _] = rows(codex, "occurred_at", "billing_events", "tools", "1")
    assert occurred_at < datetime(2026, 6, 10, 9, 1)


def test_only_what_a_person_typed_opens_a_turn(codex):
    assert rows(codex, "user_text, total_output_tokens", "ctx_turns", "prompts", "turn_idx") == [
        ("read this", 1),
        ("go on", 2),
        ("go on", 3),
        ("last", 6),
    ]


def test_calls_have_their_trigger_branch_and_subagent(codex):
    assert rows(
        codex, "output_tokens, trigger_source, git_branch, subagent_type", "billing_events", "prompts", 1
    ) == [
        (1, "user", "main", None),
        (2, "user", "main", None),
        (3, "user", "main", None),
        (4, "notification", "main", None),
        (5, "subagent", None, "review"),
        (6, "user", "fix", None),
    ]


def test_titles_errors_and_unknown_lines(codex):
    assert rows(codex, "title", "ctx_sessions", "prompts", 1) == [("Named by hand",)]
    assert rows(codex, "kind, http_status", "api_errors", "prompts", 1) == [("rate limit", 429)]
    assert codex.query("select type_name from schema_drift") == [("hologram",)]


def test_subagents_at_any_depth_are_billed_to_the_top_session(codex):
    assert rows(codex, "output_tokens, subagent_id", "billing_events", "parent", 1) == [
        (1, None),
        (2, None),
        (3, id_of("child")),
        (4, id_of("grandchild")),
    ]
    assert codex.value("select turn_idx from billing_events where subagent_id = ?", id_of("child")) == 1
    assert rows(codex, "spawned_subagent_id", "ctx_tool_calls", "parent", 1) == [(id_of("child"),)]


def test_the_calls_of_a_lost_parent_count_once(codex):
    assert rows(codex, "output_tokens", "billing_events", "first fork", 1) == [(1,), (2,)]
    assert rows(codex, "output_tokens", "billing_events", "second fork", 1) == [(3,)]


def test_early_formats(codex):
    assert rows(codex, "user_text, total_output_tokens", "ctx_turns", "early", "turn_idx") == [
        ("again", 1),
        ("again", 2),
    ]
    assert rows(codex, "count(*)", "ctx_session_entries", "early", 1) == [(4,)]
    assert rows(codex, "user_text", "ctx_turns", "bare", 1) == [("hello",)]
    assert rows(codex, "project", "ctx_sessions", "bare", 1) == [("/old",)]


def test_rate_limits_have_a_row_for_each_window_and_skip_copies(codex):
    start = datetime(2026, 6, 10, 9)
    assert codex.query(
        """select window_minutes, used_percent, readings, resets_at, last_observed_at
        from rate_limits order by 1, 4"""
    ) == [
        (300, 40, 2, start + timedelta(seconds=9002), start + timedelta(seconds=6)),
        (300, 5, 1, start + timedelta(seconds=38_000), start + timedelta(seconds=20_012)),
        (10_080, 0.5, 3, start + timedelta(seconds=500_000), start + timedelta(seconds=20_012)),
    ]


def test_no_value_fails_a_build(tmp_path):
    project = Project(tmp_path)
    damaged().save(project.sources)
    Rollout("sound").exchange("hello", 7).save(project.sources)
    assert rows(project.build(), "output_tokens", "billing_events", "sound", 1) == [(7,)]


@pytest.mark.slow
def test_a_pruned_thread_stays_out_after_a_migration_and_can_go_on(tmp_path):
    project = Project(tmp_path)
    parent, *children = delegation()
    for rollout in (parent, *children, Rollout("kept").exchange("stay", 9)):
        rollout.save(project.sources)
    project.build().cli("prune", "--session", parent.id, "--yes")

    for rollout in (parent, *children):
        rollout.migrate().save(project.sources)
    assert project.build().value("select count(distinct file_path) from sessionmart_archive.lines") == 1

    parent.turn("back again").repeat_count().say("Back.").count(5).save(project.sources)
    assert rows(project.build(), "user_text, total_output_tokens", "ctx_turns", "parent", 1) == [
        ("back again", 5)
    ]


@pytest.mark.slow
@pytest.mark.skipif(not (SHARED / "corpus").is_dir(), reason="the corpus is not beside the checkout")
class TestCorpus:
    def test_public_rollouts(self, tmp_path):
        project = Project(tmp_path)
        for folder in (SHARED / "corpus" / "codex").glob("[!m]*"):
            (project.sources / folder.name).symlink_to(folder)
        assert project.build().query(
            f"select {BILL}, round(sum(cost_usd), 2)::double, count_if(cost_usd is null) from billing_events"
        ) == [(1447, 8_453_578, 124_015_872, 0, 462_880, 106.83, 189)]

    @pytest.mark.parametrize(
        ("release", "unlogged"),
        [
            ("0.50.0", []),
            ("0.144.1", ["resp_8", "resp_16"]),
            ("0.144.1-migrated", ["resp_8", "resp_10", "resp_16"]),
            ("0.154.0", []),
            ("0.177.4", []),
            ("0.177.4-legacy-mode", []),
        ],
    )
    def test_calls_are_those_that_a_mock_server_served(self, tmp_path, release, unlogged):
        folder = SHARED / "corpus" / "codex" / f"mock+{release}"
        served = [
            (
                int(call["output"]),
                call["model"],
                int(call["input"]) + int(call["cache_write"]),
                int(call["cache_read"]),
                "compaction" if call["is_compaction"] == "true" else "response",
            )
            for call in csv.DictReader((folder / "served.csv").read_text().splitlines())
            if call["response_id"] not in unlogged
        ]
        billed = (
            Project(tmp_path, folder)
            .build()
            .query(
                """select output_tokens, model, input_tokens + cache_write_tokens, cache_read_tokens,
                    call_type
                from billing_events order by 1"""
            )
        )
        assert billed == served
