"""Which project, prompt and outcome the core gives to work, on the files that people really have."""

import pytest

from support.lines import assistant, text, tool_result, tool_use, user, write
from support.project import Project


def notification(session, seconds, tags):
    return user(session, seconds, f"<task-notification>{tags}</task-notification>")


def relayed(seconds, size, stop="end_turn", session="relay"):
    line = assistant(session, seconds, "chatcmpl-0", stop=stop, usage={"input_tokens": size})
    del line["requestId"]
    return line


SESSIONS = {
    "tasks": [
        user("tasks", 0, "run the suite in the background"),
        assistant("tasks", 1, "msg_t1", tool_use("start", command="make test")),
        tool_result("tasks", 2, "start", toolUseResult={"backgroundTaskId": "b1"}),
        user("tasks", 10, "meanwhile, say hello"),
        assistant("tasks", 11, "msg_t2"),
        notification("tasks", 20, "<task-id>b1</task-id>"),
        assistant("tasks", 21, "msg_t3", tool_use("again", command="make test")),
        tool_result("tasks", 22, "again"),
        notification("tasks", 30, "<task-id>b2</task-id><tool-use-id>again</tool-use-id>"),
        assistant("tasks", 31, "msg_t4"),
        notification("tasks", 40, "<task-id>never-started</task-id>"),
        assistant("tasks", 41, "msg_t5"),
    ],
    "tools": [
        user("tools", 0, [text("<system-reminder>be brief</system-reminder>"), text("tidy up")]),
        assistant("tools", 1, "msg_o1", *[tool_use(name) for name in ("stopped", "denied", "failed")]),
        tool_result("tools", 2, "stopped", "[Request interrupted by user for tool use]", is_error=True),
        tool_result("tools", 3, "denied", "The user doesn't want to proceed with this.", is_error=True),
        tool_result("tools", 4, "failed", "Exit code 1", is_error=True),
        assistant("tools", 5, "msg_o2", tool_use("mcp", "mcp__issue_tracker__list")),
        assistant("tools", 6, "msg_o3", tool_use("edit", "Edit", old_string="a\nb", new_string="a\nc\nd")),
        assistant("tools", 7, "msg_o4", tool_use("write", "Write", content="a line of text\n" * 2000)),
        assistant("tools", 8, "msg_o5", tool_use("launch", "Agent")),
        tool_result("tools", 9, "launch", toolUseResult={"agentId": "gone"}),
    ],
    "relay": [
        user("relay", 0, "one"),
        relayed(1, 7, stop=None),
        relayed(2, 1000),
        tool_result("relay", 3, "t"),
        relayed(4, 1200, stop=None),
        user("relay", 10, "two"),
        relayed(11, 1200),
    ],
    "other-relay": [user("other-relay", 100, "one"), relayed(101, 1000, session="other-relay")],
    "beside": [assistant("beside", 0, "msg_w1", cwd="/srv/till-worktrees/fix-7")],
    "windows": [assistant("windows", 0, "msg_w2", cwd="c:/src/till")],
    "z-old": [
        assistant("z-old", 0, "msg_c1"),
        {"type": "continued-in", "sessionId": "z-old", "continuedInSessionId": "a-new"},
    ],
    "a-new": [assistant("a-new", 0, "msg_c1")],
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("attribution"))
    for session, lines in SESSIONS.items():
        write(project.sources / f"{session}.jsonl", lines)
    return project.build()


def events(project, columns, *sessions):
    return project.query(
        f"select {columns} from billing_events where session_id in ? order by occurred_at, session_id",
        list(sessions),
    )


def test_work_after_a_notification_leads_to_the_prompt_that_started_the_task(project):
    turns = [(1, None), (2, None), (None, 1), (None, 1), (None, None)]
    assert events(project, "turn_idx, origin_turn_idx", "tasks") == turns


def test_only_an_error_is_a_failure(project):
    calls = """select outcome, is_error from ctx_tool_calls
        where session_id = 'tools' and seq = 2 order by call_idx"""
    assert project.query(calls) == [("interrupted", False), ("declined", False), ("error", True)]


def test_a_reminder_in_front_of_a_prompt_is_not_its_text(project):
    assert project.value("select user_text from ctx_turns where session_id = 'tools'") == "tidy up"


def test_the_mcp_server_is_named_by_its_tool(project):
    assert events(project, "mcp_server", "tools")[:2] == [(None,), ("issue_tracker",)]


def test_changed_lines_are_counted_also_in_a_long_file(project):
    edits = "select lines_added, lines_removed from ctx_tool_calls where lines_added > 0 order by seq"
    assert project.query(edits) == [(2, 1), (2000, None)]


def test_a_launched_subagent_without_a_transcript_is_a_finding(project):
    missing = "select subject from warehouse_health where finding = 'missing subagent'"
    assert project.value(missing) == "tools:subagent:gone"


def test_a_constant_id_counts_once_for_each_response(project):
    assert events(project, "input_tokens", "relay", "other-relay") == [(1000,), (1200,), (1200,), (1000,)]


def test_a_project_has_one_name(project):
    assert events(project, "project", "beside", "windows") == [("/srv/till",), ("C:\\src\\till",)]


def test_a_continued_session_keeps_its_history(project):
    assert events(project, "session_id", "z-old", "a-new") == [("z-old",)]
