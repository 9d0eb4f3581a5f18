"""A pruned session stays out when Gemini CLI, Qwen Code or OpenCode spells its records anew."""

import pytest

from support import gemini_lines as gemini
from support import opencode_store as opencode
from support import qwen_lines as qwen
from support.lines import write
from support.project import Project

SECRET = "hunter2-zebra"


@pytest.mark.slow
def test_migrations_bring_nothing_back_and_a_resume_brings_only_what_is_new(tmp_path):
    project = Project(tmp_path)
    chats, store = project.sources / "tmp/shop/chats", project.sources / "opencode"

    call = gemini.tool("c", 2, "read_file", {}, response={"output": SECRET})
    old = [
        gemini.context(0, f"/{SECRET}"),
        gemini.prompt("g1", 1, SECRET),
        gemini.reply("g2", 2, SECRET, call),
    ]
    gemini.write_whole(chats / "session-g.json", gemini.header("g"), old)
    write(chats / "g/child.jsonl", [gemini.header("child", kind="subagent"), gemini.reply("g3", 3, SECRET)])
    (chats.parent / ".project_root").write_text("/srv/shop")

    event = qwen.usage("q", 1, (100, 10), response_text=SECRET)
    write(project.sources / "q.jsonl", [qwen.prompt("q", 0, SECRET), event])
    write(project.sources / "q.title.json", [{"displayName": SECRET}])
    write(
        project.sources / "agent-a.meta.json",
        [{"agentId": "a", "parentSessionId": "q", "description": SECRET}],
    )

    objects = [
        opencode.session("ses_o", title=SECRET),
        *opencode.prompt("ses_o", "msg_1", 1, SECRET),
        opencode.session("ses_child", 2, parentID="ses_o", title=SECRET),
        *opencode.reply(
            "ses_child", "msg_2", 3, opencode.text(SECRET), {"type": "step-start", "note": SECRET}
        ),
        opencode.session("ses_silent", 2, parentID="ses_child", title=SECRET),
    ]
    opencode.write_files(store, objects)

    def holds_secret():
        return project.value("select bool_or(contains(payload, ?)) from sessionmart_archive.lines", SECRET)

    project.build()
    assert holds_secret()
    project.cli("prune", "--before", "2030-01-01", "--yes")
    assert project.query("select file_format from sessionmart_archive.lines") == [("gemini_projects",)]

    resumed = [
        gemini.header("g"),
        gemini.checkpoint(*old),
        gemini.message("user", "g2_response", 50, call["result"]),
        {"$patch": {"updates": [{"id": "g2", "content": [{"text": SECRET}]}]}},
        gemini.reply("g4", 60, input=1),
    ]
    write(chats / "session-g.jsonl", resumed)
    write(
        project.sources / "q.telemetry.json", [event | {"provenance": "system"}, qwen.usage("q", 60, (2, 10))]
    )
    opencode.write_rows(store, objects)
    opencode.write_2x(store, "ses_o", "msg_1", "user", 0, 1, text=SECRET)
    opencode.write_rows(
        store, [opencode.session("ses_o") | {"time": {"created": 0, "updated": opencode.ms(60)}}]
    )
    opencode.write_rows(store, opencode.reply("ses_o", "msg_3", 60, tokens=opencode.tokens(3)))

    project.build()
    assert not holds_secret()
    assert project.query("select session_id, project, input_tokens from billing_events order by 3") == [
        ("g", "/srv/shop", 1),
        ("q", "/srv/shop", 2),
        ("ses_o", "/srv/shop", 3),
    ]
