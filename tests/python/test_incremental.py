"""Whatever happens between builds, the tables equal a rebuild from the archive."""

import os
import shutil
from decimal import Decimal

import pytest

from support.checkout import copy_checkout
from support.histories import every_history
from support.histories.claude_code import MODEL, History
from support.project import Project
from table_digests import differing_tables

SEEDS = range(int(os.environ.get("PROPERTY_SEEDS", "1")))


def editable(project):
    """Give the project a checkout of its own, so that a test can edit models."""
    checkout = copy_checkout(project.folder / "checkout")
    project.project_dir = checkout
    project.env["PYTHONPATH"] = os.pathsep.join([str(checkout / "cli"), str(checkout / "loaders")])
    project.env["SESSIONMART_CONFIG"] = str(project.folder / "config")
    (project.folder / "config").mkdir()
    return project


class Setup:
    """The changes that are not to transcripts, and what a call should cost after them."""

    def __init__(self, project):
        self.project = project
        self.rates = {"cheap": 1, "dear": 7}
        self.alias = "cheap"
        self.write_prices()

    def write_prices(self):
        config = self.project.folder / "config"
        rows = "".join(f"{model},0,{rate}\n" for model, rate in self.rates.items())
        (config / "prices.csv").write_text(f"model,input,output\n{rows}")
        (config / "aliases.csv").write_text(f"alias,model\n{MODEL},{self.alias}\n")

    def edit(self, name, old, new):
        [path] = (self.project.project_dir / "models").rglob(f"{name}.sql")
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new, 1))

    def change_price(self):
        self.rates = {model: rate + 2 for model, rate in self.rates.items()}
        self.write_prices()

    def change_alias(self):
        self.alias = "dear"
        self.write_prices()

    def change_time_zone(self):
        self.project.env["SESSIONMART_TIMEZONE"] = "Pacific/Auckland"

    def edit_view(self):
        self.edit("int_claude_code__tool_calls", "then 'shell'", "then 'edited'")

    def add_column(self):
        self.edit("stg_claude_code__parsed", "    has_envelope,", "    has_envelope,\n    1 as added,")

    def build_one_model(self):
        self.project.dbt("run", "--select", "+entries", "int_session_facts", "int_turns", "transcripts")

    def full_refresh(self):
        self.project.dbt("run", "--select", "+int_agent_messages", "--full-refresh")


@pytest.mark.parametrize("seed", SEEDS)
def test_refreshes_of_every_agent_equal_a_rebuild_in_parts(tmp_path, seed):
    project = Project(tmp_path)
    histories = every_history(project.sources, seed)
    for history in histories.values():
        history.start()
    for _ in range(8):
        for history in histories.values():
            for change in history.random.choices(history.changes(), k=history.random.randint(0, 6)):
                change()
            history.observe()
        bill = project.build().query(
            "select agent, sum(call_count), sum(output_tokens) from billing_events group by agent"
        )
        assert {row[0]: row[1:] for row in bill} == {name: each.totals() for name, each in histories.items()}

    refreshed = shutil.copy(project.db, tmp_path / "refreshed.duckdb")
    lines = project.value("select last_entry_id from sessionmart_archive.info")
    project.dbt("run", "--full-refresh", "--vars", f"sessionmart_lines_per_part: {lines // 3}")
    assert differing_tables(refreshed, project.db) == []
    for table in ("ctx_session_entries", "ctx_turns", "ctx_tool_calls", "daily_costs", "context_costs"):
        assert project.value(f"select count(*) from {table}"), table
    for table in ("ctx_sessions", "ctx_session_entries", "ctx_tool_calls"):
        assert project.query(f"select distinct agent from {table} order by 1") == [
            (n,) for n in sorted(histories)
        ]


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_random_changes_of_setup_equal_a_rebuild(tmp_path, seed):
    project = editable(Project(tmp_path))
    history, setup = History(project.sources, seed), Setup(project)

    def change_transcripts():
        for change in history.random.sample(history.changes(), 9):
            change()
        history.observe()

    def build_and_count():
        project.cli("build")
        responses, output_tokens = history.totals()
        cost = Decimal(output_tokens * setup.rates[setup.alias]) / 10**6
        bill = "select count(*), sum(output_tokens), sum(cost_usd) from billing_events"
        assert project.query(bill) == [(responses, output_tokens, cost)]
        assert project.value("select sum(output_tokens) from ctx_session_entries") == output_tokens
        assert project.value("select count(*) from ctx_tool_calls") <= responses

    def assert_equals_rebuild():
        kept = shutil.copy(project.db, tmp_path / "kept.duckdb")
        project.cli("build", "--full-refresh")
        assert differing_tables(kept, project.db) == []

    # A changed setup rebuilds tables, which would hide a faulty refresh; so refreshes are compared first.
    history.start()
    for _ in range(2):
        change_transcripts()
        build_and_count()
    change_transcripts()
    setup.build_one_model()
    change_transcripts()
    build_and_count()
    assert_equals_rebuild()

    steps = [
        setup.change_price,
        setup.change_alias,
        setup.change_time_zone,
        setup.edit_view,
        setup.add_column,
    ]
    history.random.shuffle(steps)
    for step in steps:
        step()
        change_transcripts()
        if step == steps[1]:
            setup.full_refresh()
        build_and_count()
    history.vanish()
    build_and_count()
    assert_equals_rebuild()
    assert project.query("select distinct tool_kind from ctx_tool_calls") == [("edited",)]
    assert project.query("select distinct added from sessionmart_internal.stg_claude_code__parsed") == [(1,)]
