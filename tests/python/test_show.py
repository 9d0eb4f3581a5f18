"""`sessionmart show`, and the parts of a conversation that it has in common with the viewer."""

import json
import shlex
from dataclasses import fields

import pytest

from sessionmart.conversation.edits import diffs_of
from sessionmart.conversation.resume import resume_command
from sessionmart.main import parse
from sessionmart.queries.sessions import Session
from sessionmart_warehouse.errors import UserError
from support.reading import HOSTILE_ID, KEY, LONG_LOG, LONG_PROMPT


@pytest.fixture
def show(readable, capsys):
    def run(*arguments):
        with readable.environment():
            args = parse(["show", *map(str, arguments), "--no-refresh"])
            assert args.run(args) == 0
        return capsys.readouterr().out

    return run


def in_order(printed, *texts):
    rest = printed
    for each in texts:
        _, found, rest = rest.partition(each)
        assert found, f"{each!r} is missing or out of place"


def test_full_has_every_message_with_each_result_under_its_call(show):
    printed = show("wo", "--full")
    in_order(
        printed,
        *("#1", "5 calls", "$0.02", "Fix the **cart** total", "[image]", "Thinking", "Perhaps the rounding"),
        *("→ Bash failed", "$ pytest -x", "line 3000 wombat"),
        *("→ Edit", "cart.py", "\n    a = 1\n  - b = 2\n  + b = 3\n", "│ edited", "$ deploy", "│ deployed"),
        *("subagent a77", "## Fixed", "#2", LONG_PROMPT, "Explained.", "Total: 2 turns, 7 calls"),
    )
    assert printed.count("  │ line ") == 6000
    assert printed.splitlines()[-1] == "Resume with: claude --resume work"


def test_one_turn_leaves_out_the_others(show):
    printed = show("work", "--turn", 2)
    assert "Explained." in printed and "pytest" not in printed


@pytest.mark.parametrize("name", ["a77", "work:subagent:a77", "wo:subagent:a"])
def test_a_subagent_is_shown_by_its_id(show, name):
    printed = show(name)
    in_order(printed, "work:subagent:a77", "Find the callers", "Numbat", "Total: 1 call")
    assert "pytest" not in printed


def test_json_is_never_cut(show):
    assert json.loads(show("work", "--format", "json"))[1]["prompt"] == LONG_PROMPT
    messages = json.loads(show("work", "--full", "--format", "json"))
    assert [message["seq"] for message in messages] == list(range(1, 14))
    assert messages[2]["content_text"] == messages[2]["content_blocks"][0]["content"] == LONG_LOG


def test_no_control_character_reaches_the_terminal_and_unknown_is_not_zero(show):
    printed = show(HOSTILE_ID, "--full")
    assert printed.replace("\n", "").isprintable()
    assert "unpriced" in printed and "$0.00" not in printed
    assert "Resume" not in printed


def test_the_shared_page_is_whole_masked_private_and_without_script(show, tmp_path):
    target = tmp_path / "page.html"
    show("work", "--html", target)
    page = target.read_text()
    in_order(
        page, "data:image/png;base64,", "line 3000 wombat", "[masked]", "Numbat has [masked]", "Explained."
    )
    assert KEY[:12] not in page and "hunter2" not in page
    assert "<script" not in page and '<link rel="stylesheet' not in page and page.count("<img") == 1
    assert target.stat().st_mode & 0o777 == 0o600


def test_a_shared_turn_tells_nothing_of_the_others(show, tmp_path):
    show("work", "--turn", 2, "--html", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    assert "Explained." in page
    assert not [word for word in ("cart", "pytest", "Numbat") if word in page]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["nobody"], "No session id starts with"),
        ([""], "3 session ids start with"),
        (["work", "--turn", 3], "Its turns are 1 to 2"),
        (["work", "--turn", 0], "numbered from 1"),
        (["a77", "--turn", 1], "subagent has no turn 1"),
        (["work", "--html", "page.html", "--format", "json"], "Choose one"),
        (["work", "--html", __file__], "is not an HTML file"),
    ],
)
def test_a_mistake_is_explained(show, arguments, complaint):
    with pytest.raises(UserError, match=complaint):
        show(*arguments)


def session_of(agent, file, session_id="s-1", cwd=None):
    known = {"agent": agent, "root_session_id": session_id, "file_path": str(file), "cwd": cwd and str(cwd)}
    return Session(**{field.name: known.get(field.name) for field in fields(Session)})


@pytest.mark.parametrize(
    ("agent", "command"),
    [
        ("claude_code", "claude --resume s-1"),
        ("codex", "codex resume s-1"),
        ("copilot", "copilot --resume=s-1"),
        ("gemini", "gemini --resume s-1"),
        ("openclaw", "openclaw agent --session-id s-1 --message Continue"),
        ("opencode", "opencode --session s-1"),
        ("qwen", "qwen --resume s-1"),
    ],
)
def test_each_agent_resumes_while_its_transcript_exists(tmp_path, agent, command):
    assert resume_command(session_of(agent, __file__)) == command
    assert resume_command(session_of(agent, tmp_path / "gone.jsonl")) is None


def test_a_resume_command_runs_nothing_from_the_transcript(tmp_path):
    folder = tmp_path / "--it's $(touch x); `y`--"
    folder.mkdir()
    file = folder / "a b.jsonl"
    file.touch()
    command = resume_command(session_of("openclaw", file, cwd=folder))
    assert shlex.split(command) == ["cd", str(folder), "&&", "pi", "--session", str(file)]
    for session_id in ("--dangerously-skip-permissions", "a;b", "a\nb"):
        assert resume_command(session_of("claude_code", file, session_id)) is None


PATCH = "*** Begin Patch\n*** Update File: a.py\n@@\n x\n-y\n+z\n*** Add File: b.py\n+new\n*** End Patch"
UNIFIED = "diff --git a/a.py b/a.py\n--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n--- y\n+z\n"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"oldText": "x\ny", "newText": "x\nz"}, {"f": " x|-y|+z"}),
        ({"oldString": "y", "newString": ""}, {"f": "-y"}),
        ({"old_str": "y\r\n", "new_str": "z\r\n"}, {"f": "-y|+z"}),
        (
            {"edits": [{"old_string": "a", "new_string": "b"}, {"oldText": "c", "newText": "d"}]},
            {"f": "-a|+b|@|-c|+d"},
        ),
        ({"content": "a\n\nb\n"}, {"f": "+a|+|+b"}),
        (PATCH, {"a.py": " x|-y|+z", "b.py": "+new"}),
        ({"patchText": UNIFIED}, {"a.py": "@-1 +1|--- y|+z"}),
        (
            {"changes": {"a": {"type": "delete", "content": "x"}, "b": {"unified_diff": "@@\n+y"}}},
            {"a": "-x", "b": "+y"},
        ),
        ({"old_string": 1, "edits": 2, "content": None}, {}),
        (None, {}),
    ],
)
def test_every_form_of_edit_becomes_a_diff(arguments, expected):
    diffs = diffs_of("edit", "f", arguments)
    assert {diff.path: "|".join(sign + text for sign, text in diff.lines) for diff in diffs} == expected
