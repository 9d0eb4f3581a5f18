"""The data tests of the transcript schema pass on the sample, and notice each kind of damage."""

import json

import pytest

# The data test, the damage that it must notice, and its status afterwards. No two touch the same test's rows.
DAMAGE = {
    "missing row": ("one_row_per_entry_tag_entries", "delete from tag_entries", "fail"),
    "repeated row": ("one_row_per_entry_mode_entries", "insert into mode_entries from mode_entries", "fail"),
    "row without an entry": (
        "one_row_per_entry_pr_link_entries",
        "insert into pr_link_entries (entry_id) values (-1)",
        "fail",
    ),
    "row without a key": (
        "one_row_per_entry_ai_title_entries",
        "insert into ai_title_entries (entry_id) values (null)",
        "fail",
    ),
    "row for an entry of another type": (
        "one_row_per_entry_agent_name_entries",
        "insert into agent_name_entries (entry_id) select min(entry_id) from user_entries",
        "fail",
    ),
    "repeated block": (
        "keys_system_hook_infos",
        "insert into system_hook_infos from system_hook_infos",
        "fail",
    ),
    "block without an entry": (
        "keys_attachment_invoked_skills",
        "update attachment_invoked_skills set entry_id = -1",
        "fail",
    ),
    "entry without a transcript": ("keys_entries", "delete from transcripts where is_subagent", "fail"),
    "lost line": ("every_line_is_accounted_for", "delete from entries where type = 'tools-used'", "fail"),
    "model without a price": (
        "models_have_prices",
        "delete from model_pricing where model = 'claude-opus-5-5'",
        "warn",
    ),
    "leaf without a line": (
        "leaves_are_entries",
        "update last_prompt_entries set leaf_uuid = 'gone'",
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


def test_the_sample_gives_no_warning(sample):
    assert set(data_test_statuses(sample).values()) == {"pass"}
