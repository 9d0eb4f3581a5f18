"""Rules about the dbt project itself, checked on its manifest."""

import json
import re

import pytest

from support.project import Project

PAYLOAD_READERS = ("models/landing/", "models/agents/")


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("parsed"))
    project.dbt("parse", "--target", "sample")
    return json.loads((project.folder / "target" / "manifest.json").read_text())["nodes"]


@pytest.fixture(scope="module")
def models(nodes):
    return {name: node for name, node in nodes.items() if node["resource_type"] == "model"}


def parents(node, models):
    return [models[name] for name in node["depends_on"]["nodes"] if name in models]


def is_stored(node):
    return node["config"]["materialized"] in ("tracked_table", "table")


def test_only_the_agents_folders_read_payloads(models):
    later = [node for node in models.values() if not node["original_file_path"].startswith(PAYLOAD_READERS)]
    assert len(later) > 30
    assert [node["name"] for node in later if re.search(r"\bpayload\b", node["raw_code"])] == []


def test_only_the_contract_reads_an_agents_models(models):
    readers = {
        node["original_file_path"].rpartition("/")[0]
        for node in models.values()
        for parent in parents(node, models)
        if parent["fqn"][1] == "agents" and node["fqn"][:3] != parent["fqn"][:3]
    }
    assert readers == {"models/core/contract"}


def test_no_stored_model_reads_whole_values(models):
    def puts_values_together(node):
        if node["name"] == "stg_archive__lines" or re.search(r"whole(_values)?\(", node["raw_code"]):
            return True
        return any(puts_values_together(parent) for parent in parents(node, models) if not is_stored(parent))

    assert any(map(puts_values_together, models.values()))
    assert [node["name"] for node in models.values() if is_stored(node) and puts_values_together(node)] == []


def test_every_table_and_public_view_has_a_key(nodes, models):
    keyed = {
        node["attached_node"]
        for node in nodes.values()
        if node.get("test_metadata", {}).get("name") in ("keys", "one_row_per_entry")
    }
    unkeyed = [
        node["name"]
        for name, node in models.items()
        if name not in keyed and node["language"] == "sql" and (is_stored(node) or node["schema"] == "main")
    ]
    assert " ".join(unkeyed) == ""


def test_an_incremental_model_says_so_in_its_own_file(models):
    refreshes = [(node, node["config"]["meta"].get("refresh")) for node in models.values()]
    incremental = [(node, refresh) for node, refresh in refreshes if refresh not in (None, "lookup")]
    assert incremental
    assert [node["name"] for node, refresh in incremental if f"'{refresh}'" not in node["raw_code"]] == []


def test_a_price_does_not_reach_deduplication(models):
    def ancestors(node):
        return {name for parent in parents(node, models) for name in {parent["name"], *ancestors(parent)}}

    assert "int_prices" in ancestors(models["model.sessionmart.int_priced_calls"])
    assert "int_prices" not in ancestors(models["model.sessionmart.int_credited_lines"])
