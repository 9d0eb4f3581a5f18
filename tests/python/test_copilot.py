"""Copilot CLI's sessions, beyond the folders in tests/cases."""

import json

import pytest

from support.codex import id_of
from support.copilot import Session, request
from support.project import SHARED, Project

CALLS = "input_tokens, output_tokens, call_count, is_aggregate, lacks_input"


def conversation():
    session = Session("conversation").prompt("fix it")
    session.reply(
        1,
        request("old", "bash", command="make"),
        request("new", "bash", command="make"),
        request("no", "create", path="/srv/shop/a"),
        request("edit", "edit", path="/srv/shop/b"),
        request("task", "task", agent_type="explore"),
        recorded=True,
    )
    session.run("old", "boom\n<exited with exit code 2>").run("new", shellExecution={"exitCode": 3})
    session.run("no", success=False, error={"code": "rejected"})
    session.run("edit", toolTelemetry={"metrics": {"linesAdded": 4, "linesRemoved": 1}})
    session.add("subagent.started", "helper", toolCallId="task", agentName="explore")
    session.add("user.message", "helper", content="look", source="agent-1").reply(
        2, recorded=True, agent="helper"
    )
    session.run("task").prompt("skill text", source="skill-tidy").reply(3, recorded=True)
    session.prompt("", isAutopilotContinuation=True).reply(4, recorded=True)
    session.add("tool.user_requested", toolCallId="mine", arguments={"command": "ls"})
    session.add("tool.execution_complete", toolCallId="mine", isUserRequested=True, result={"content": "a"})
    return session.add(
        "session.error", errorType="rate_limit", statusCode=429, message="Slow down"
    ).shut_down()


def crashed():
    session = Session("crashed").prompt("one").reply(10).shut_down().resume().prompt("two").reply(20)
    session.outputs.pop()
    return session.resume().prompt("three").reply(30).shut_down()


def rewound():
    session = Session("rewound").prompt("one").reply(10).add("session.info", infoType="rewind")
    session.outputs.clear()
    return session.prompt("two").reply(20).shut_down()


def upgraded():
    """Two replies have the same output, and the store has a row only for the later."""
    session = Session("upgraded").prompt("one").reply(5).shut_down()
    session.clock += 3600
    session.resume(totals_run_on=False).prompt("two").reply(5, stored=True).prompt("three").reply(
        7, stored=True
    )
    return session.shut_down()


def damaged():
    session = Session("damaged")
    for junk in (None, "", "{", [[]], {"a": {}}, -1, 2**63 - 1, 1e308, "infinity", "5000000-01-01T00:00:00Z"):
        for line in conversation().lines[1:] + crashed().lines[1:]:
            session.add(line["type"], **spoiled(line["data"], junk))
            session.lines.append(line | {"timestamp": junk, "id": junk})
    return session


def spoiled(value, junk):
    if isinstance(value, list):
        return [spoiled(item, junk) for item in value]
    return {key: spoiled(item, junk) for key, item in value.items()} if isinstance(value, dict) else junk


@pytest.fixture(scope="module")
def copilot(built_once, tmp_path_factory):
    home = tmp_path_factory.mktemp("copilot")
    lost = Session("lost").prompt("one").reply(1, recorded=True, stored=True).shut_down()
    lost.save_rows(home)
    fork = lost.fork("fork", 100).prompt("two").reply(2, recorded=True, stored=True).shut_down()
    long_run = Session("long run").prompt("one").reply(1).prompt("two").reply(2).shut_down()
    for session in (crashed(), rewound(), upgraded(), fork, long_run):
        session.save(home)
    workspace = conversation().save(home).with_name("workspace.yaml")
    workspace.write_text(f"id: {id_of('conversation')}\nname: 'Mend: the build'\nuser_named: true\n")
    (home / "config.json").write_text('{"token": "login"}')
    return built_once("copilot", home, {"COPILOT_HOME": str(home)})


def rows(warehouse, columns, table, name, order):
    return warehouse.query(
        f"select {columns} from {table} where session_id = ? order by {order}", id_of(name)
    )


def calls(warehouse, name):
    return rows(warehouse, CALLS, "billing_events", name, "occurred_at")


def test_a_run_without_a_shutdown_is_billed_by_its_output(copilot):
    assert calls(copilot, "crashed") == [
        (1000, 10, 1, True, False),
        (0, 20, 1, False, True),
        (1000, 30, 1, True, False),
    ]
    assert calls(copilot, "rewound") == [(0, 10, 1, False, True), (1000, 20, 1, True, False)]


def test_a_sum_over_several_turns_belongs_to_none(copilot):
    assert calls(copilot, "long run") == [(2000, 3, 2, True, False)]
    assert rows(copilot, "turn_idx", "billing_events", "long run", 1) == [(None,)]


def test_stored_rows_join_the_replies_of_their_time(copilot):
    assert rows(
        copilot, "output_tokens, is_aggregate, turn_idx", "billing_events", "upgraded", "occurred_at"
    ) == [
        (5, True, 1),
        (5, False, 2),
        (7, False, 3),
    ]


def test_the_store_does_not_repeat_what_a_fork_holds_of_a_lost_session(copilot):
    assert calls(copilot, "lost") == []
    assert calls(copilot, "fork") == [(1000, 1, 1, False, False), (1000, 2, 1, False, False)]


def test_tool_calls(copilot):
    columns = "tool_kind, outcome, duration_ms, coalesce(target_path, command), lines_added"
    assert rows(copilot, columns, "ctx_tool_calls", "conversation", "call_idx") == [
        ("shell", "error", 1000, "make", None),
        ("shell", "error", 1000, "make", None),
        ("write", "declined", 1000, "/srv/shop/a", None),
        ("edit", "ok", 1000, "/srv/shop/b", 4),
        ("subagent", "ok", 1000, None, None),
    ]


def test_turns_subagents_titles_and_errors(copilot):
    assert rows(copilot, "user_text, total_output_tokens", "ctx_turns", "conversation", 1) == [("fix it", 4)]
    assert rows(
        copilot, "output_tokens, trigger_source, subagent_type, turn_idx", "billing_events", "conversation", 1
    ) == [
        (1, "user", None, 1),
        (2, "subagent", "explore", 1),
        (3, "user", None, 1),
        (4, "notification", None, None),
    ]
    assert rows(copilot, "title, project", "ctx_sessions", "conversation", 1) == [
        ("Mend: the build", "/srv/shop")
    ]
    assert rows(copilot, "kind", "api_errors", "conversation", 1) == [("rate limit",)]
    assert rows(copilot, "entry_type, content_text", "ctx_session_entries", "conversation", "seq")[-2:] == [
        ("shell", "ls"),
        ("command_output", "a"),
    ]


def test_no_value_fails_a_build(tmp_path):
    project = Project(tmp_path)
    damaged().save(project.sources)
    rewound().save(project.sources)
    assert len(calls(project.build(), "rewound")) == 2


@pytest.mark.slow
def test_a_pruned_session_that_goes_on_is_billed_only_for_what_is_new(tmp_path):
    project = Project(tmp_path)
    session = Session("pruned").prompt("one").reply(10, stored=True).reply(20).shut_down()
    session.save(project.sources)
    Session("kept").prompt("stay").save(project.sources)
    project.build().cli("prune", "--session", session.id, "--yes")
    assert project.value("select count(distinct file_path) from sessionmart_archive.lines") == 1

    session.resume().prompt("two").reply(30, stored=True).reply(40).shut_down().save(project.sources)
    assert calls(project.build(), "pruned") == [(1000, 30, 1, False, False), (1000, 40, 1, True, False)]


@pytest.mark.slow
@pytest.mark.skipif(not (SHARED / "corpus").is_dir(), reason="the corpus is not beside the checkout")
def test_corpus(built_once):
    folder = SHARED / "corpus" / "copilot"
    corpus = built_once("copilot-corpus", folder)
    sums = """select sum(input_tokens), sum(cache_read_tokens), sum(cache_write_tokens), sum(output_tokens)
        from billing_events inner join ctx_sessions using (session_id) where contains(file_path, ?)"""
    assert corpus.query(sums, "") == [(423_586, 582_551, 26_905, 28_974)]
    for release in ("mock+1.0.40", "mock+1.0.102"):
        served = [json.loads(line) for line in (folder / f"{release}.served.txt").read_text().splitlines()]
        buckets = (["input"], ["cache_read"], ["cache_write"], ["text", "thinking"])
        totals = tuple(sum(call[key] for call in served for key in keys) for keys in buckets)
        assert corpus.query(sums, release) == [totals]
