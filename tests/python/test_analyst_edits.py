"""An edit to the project either gives right rows after every refresh, or fails the sample's build by name."""

import json

import pytest

from support.checkout import copy_checkout
from support.lines import assistant, user, write
from support.project import Project

BY_SESSION = "{{ config(meta={'refresh': 'changed_sessions', 'session_column': 'session_id'}) }}"
BY_LINE = "{{ config(meta={'refresh': 'new_lines'}) }}"
EVENTS = "from {{ ref('billing_events') }}"
CHANGED = "where {{ in_changed_sessions('session_id') }}"

# Each model, and what dbt must say about it.
FAULTY = {
    "share_of_spend": (
        f"{BY_SESSION} select session_id, cost_usd / sum(cost_usd) over () as share {EVENTS} {CHANGED}",
        "A refresh of share_of_spend gives other rows",
    ),
    "unmarked_input": (f"{BY_SESSION} select session_id {EVENTS}", "must mark its inputs"),
    "undeclared_refresh": (f"select session_id {EVENTS} {CHANGED}", "needs `refresh: changed_sessions`"),
    "no_session_column": (f"{BY_SESSION} select cost_usd {EVENTS} {CHANGED}", "must name one of its columns"),
    "no_entry_id": (f"{BY_LINE} select cost_usd {EVENTS}", "needs a column entry_id"),
    "misspelt_refresh": ("{{ config(meta={'refresh': 'new'}) }} select 1 as one", "unknown refresh `new`"),
}
SOUND = {
    "ctx/ctx_prompt_counts": """
        select root_session_id, count(*) as prompts from {{ ref('ctx_session_entries') }}
        where role = 'user' and entry_type = 'message' group by root_session_id
    """,
    "agents/claude_code/transcript/metadata/latest_titles": """
        select session_id, ai_title from {{ ref('ai_title_entries') }}
        qualify row_number() over (partition by session_id order by entry_id desc) = 1
    """,
    "agents/claude_code/contract/title_counts": "select count(*) as n from {{ ref('ai_title_entries') }}",
}

pytestmark = pytest.mark.slow


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    project.project_dir = copy_checkout(tmp_path / "checkout")
    return project


def results(project):
    found = json.loads((project.folder / "target" / "run_results.json").read_text())["results"]
    return {result["unique_id"].split(".")[2]: result for result in found}


def test_the_sample_builds_cleanly_but_for_the_faulty_models(project):
    for name, (sql, _) in FAULTY.items():
        (project.project_dir / "models" / "marts" / f"{name}.sql").write_text(sql)
    project.dbt("build", "--target", "sample", check=False)

    troubled = {
        name: each for name, each in results(project).items() if each["status"] in ("error", "fail", "warn")
    }
    assert troubled.keys() == FAULTY.keys()
    for name, (_, message) in FAULTY.items():
        assert message in troubled[name]["message"]


def test_a_misspelt_contract_column_fails(project):
    [model] = project.project_dir.rglob("int_openclaw__errors.sql")
    model.write_text(model.read_text().replace("as message", "as mesage"))
    log = project.dbt("run", "--target", "sample", "--select", "+int_agent_errors", check=False).stdout
    assert "int_openclaw__errors has the column mesage, which the contract lacks" in log


def test_a_new_model_in_any_folder_stays_right(project):
    for name, sql in SOUND.items():
        (project.project_dir / "models" / f"{name}.sql").write_text(sql)
    for number in (1, 2):
        title = {"type": "ai-title", "aiTitle": f"title {number}", "sessionId": "s"}
        lines = [user("s", number * 10, "go"), assistant("s", number * 10 + 1, f"msg_{number}"), title]
        write(project.sources / "s.jsonl", lines, "a")
        project.build()
        assert project.query("from ctx_prompt_counts") == [("s", number)]
        assert project.query("from latest_titles") == [("s", f"title {number}")]
        assert project.value("from title_counts") == number
