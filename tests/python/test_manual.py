"""The examples in the README and the docs work as written."""

import os
import re
import sys
from pathlib import Path

import pytest

from support.checkout import copy_checkout
from support.project import ROOT, Project

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
THROUGH_DBT = ("commands.md", "fleet.md")


def blocks(page, *languages):
    return re.findall(rf"^```({'|'.join(languages)})\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.name, marks=[pytest.mark.slow] if page.name in THROUGH_DBT else [])
        for page in PAGES
        if blocks(page, "sh", "sql")
    ],
)
def test_examples_run(sample, tmp_path, page):
    project = sample.copy(tmp_path)
    project.env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = 'sessionmart() { python -m sessionmart "$@"; }\n'
    for language, example in blocks(page, "sh", "sql"):
        if language == "sh":
            assert project.run(["bash", "-euo", "pipefail", "-c", command + example]).returncode == 0
        else:
            assert project.query(example), f"no rows on the sample: {example}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def apply(diff, checkout):
    """Insert the added lines after the context lines, each of which is searched for from the one before."""
    header, *lines = diff.splitlines()
    path = checkout / header[4:]
    text = path.read_text().splitlines() if header.startswith("---") else []
    position = 0
    for line in lines:
        if line.startswith("+"):
            text.insert(position, line[1:])
        position = text.index(line[1:], position) + 1
    path.write_text("\n".join(text) + "\n")


@pytest.mark.slow
def test_adding_a_field_and_a_mart_to_a_built_warehouse(sample, tmp_path):
    project = Project(tmp_path, sample.sources)
    project.db.write_bytes(sample.db.read_bytes())
    project.project_dir = copy_checkout(tmp_path / "checkout")
    for _, diff in blocks(ROOT / "docs" / "extending.md", "diff"):
        apply(diff, project.project_dir)

    project.dbt("build")
    project.dbt("docs", "generate")

    comment = "select comment from duckdb_columns() where table_name = ? and column_name = ?"
    assert project.value(comment, "queue_operation_entries", "reason") == "Why the client changed the queue."
    assert project.value("select count(*) from skill_costs") > 0
    site = (tmp_path / "target" / "manifest.json").read_text()
    assert '"model.sessionmart.skill_costs": ["model.sessionmart.billing_events"]' in site
    assert "skill_costs" in (tmp_path / "target" / "catalog.json").read_text()
