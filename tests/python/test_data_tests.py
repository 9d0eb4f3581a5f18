"""The data tests pass on the sample, and notice each kind of damage."""

import json

import pytest


def spoil(view, query):
    """Replace a view by `query` over its present rows, which are called `rows`."""
    return f"create table old_{view} as from {view}; create or replace view {view} as " + query.replace(
        "rows", f"old_{view}"
    )


# The data test, the damage that it must notice, and its status afterwards. No two touch the same test's rows.
DAMAGE = {
    "missing row": ("one_row_per_entry_tag_entries", spoil("tag_entries", "from rows limit 0"), "fail"),
    "repeated row": (
        "one_row_per_entry_mode_entries",
        spoil("mode_entries", "from rows union all from rows"),
        "fail",
    ),
    "row without an entry": (
        "one_row_per_entry_pr_link_entries",
        spoil("pr_link_entries", "from rows union all by name select -1 as entry_id"),
        "fail",
    ),
    "row without a key": (
        "one_row_per_entry_ai_title_entries",
        spoil("ai_title_entries", "from rows union all by name select null as entry_id"),
        "fail",
    ),
    "row for an entry of another type": (
        "one_row_per_entry_agent_name_entries",
        spoil(
            "agent_name_entries", "from rows union all by name (select entry_id from user_entries limit 1)"
        ),
        "fail",
    ),
    "repeated block": (
        "keys_assistant_usage_iterations",
        spoil("assistant_usage_iterations", "from rows union all from rows"),
        "fail",
    ),
    "block without an entry": (
        "keys_user_content_blocks",
        spoil("user_content_blocks", "select * replace (-1 as entry_id) from rows"),
        "fail",
    ),
    "entry without a transcript": (
        "keys_entries",
        spoil("transcripts", "from rows where not is_subagent"),
        "fail",
    ),
    "lost line": (
        "every_line_is_accounted_for",
        "delete from sessionmart_internal.stg_claude_code__parsed where entry_type = 'tools-used'",
        "fail",
    ),
    "response counted twice": (
        "one_row_per_response",
        spoil("assistant_entries_deduped", "from assistant_entries"),
        "fail",
    ),
    "billed message that the ctx layer lacks": (
        "ctx_tokens_equal_the_bill",
        "delete from sessionmart_internal.int_entries where role = 'assistant' and seq = 2",
        "fail",
    ),
    "model without a price": (
        "models_have_prices",
        "insert into sessionmart_internal.int_session_findings (finding) values ('unpriced model')",
        "warn",
    ),
    "leaf without a line": (
        "leaves_are_entries",
        spoil("last_prompt_entries", "select * replace ('gone' as leaf_uuid) from rows"),
        "warn",
    ),
}


def data_test_statuses(project):
    results = json.loads((project.folder / "target" / "run_results.json").read_text())["results"]
    return {
        result["unique_id"].split(".")[2]: result["status"]
        for result in results
        if result["unique_id"].startswith("test.")
    }


@pytest.fixture(scope="module")
def statuses_after_damage(sample, tmp_path_factory):
    project = sample.copy(tmp_path_factory.mktemp("damaged"))
    project.execute(";".join(damage for _, damage, _ in DAMAGE.values()))
    project.dbt("test", "--select", *[f"{test}*" for test, _, _ in DAMAGE.values()], check=False)
    return data_test_statuses(project)


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_noticed(statuses_after_damage, damage):
    test, _, expected = DAMAGE[damage]
    assert [status for name, status in statuses_after_damage.items() if name.startswith(test)] == [expected]
