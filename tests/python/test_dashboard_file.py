"""What the dashboard's file holds, and where it may be written."""

import re

import pytest

from support.browser import written
from support.large_marts import editable
from support.project import Project


def test_a_page_to_pass_on_holds_no_path_and_says_when_it_is_behind(sample, tmp_path):
    project = editable(sample, tmp_path)
    project.execute(
        r"""update daily_costs set model = '/Users/ada/acme-merger/q4.gguf', price_key = null
        where agent = 'openclaw';
        update tool_usage set tool_name = 'C:\Users\ada\tool.exe', project = '/home/dev/old/kiln-cli'
        where tool_name = 'Bash';
        update sessionmart_internal.build_state set watermark = watermark - 1"""
    )
    page = written(project, "--no-prompts", "--no-refresh").read_text()
    [figures] = re.findall(r'type="application/json">(.*)</script>', page)
    assert all(f'"{name}"' in figures for name in ("q4.gguf", "tool.exe", "kiln-cli", "kiln-cli (2)"))
    assert not re.search(r"home|Users|\bada\b|acme", figures)
    assert "the tables were behind" in page


def test_prompts_lose_their_credentials_and_can_be_left_out(sample, tmp_path):
    project = editable(sample, tmp_path)
    key = "sk-ant-" + "a1" * 20
    project.execute(
        f"update turn_costs set prompt = 'Quokka {key}'; update session_costs set title = 'Numbat'"
    )
    page = written(project).read_text()
    assert "Quokka [masked]" in page and "Numbat" in page and key not in page

    page = written(project, "--no-prompts").read_text()
    assert "Quokka" not in page and "Numbat" not in page


def test_the_file_is_private_even_where_a_public_one_was(sample, tmp_path):
    target = tmp_path / "spend.html"
    target.write_text("last week's")
    target.chmod(0o644)
    sample.cli("dashboard", "--out", target)
    assert target.stat().st_mode & 0o777 == 0o600
    assert target.read_text().startswith("<!doctype html>")
    assert list(tmp_path.iterdir()) == [target]


@pytest.mark.parametrize(
    "out, complaint",
    [
        ("warehouse.duckdb", "is not an HTML file"),
        ("home", "is a folder"),
        ("warehouse.duckdb/a.html", "Cannot write"),
    ],
)
def test_a_wrong_target_is_refused_and_unharmed(sample, tmp_path, out, complaint):
    project = sample.copy(tmp_path)
    done = project.cli("dashboard", "--out", out, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert complaint in done.stderr
    assert project.db.read_bytes() == sample.db.read_bytes()


def test_missing_marts_get_one_line(sample, tmp_path):
    bare, partial = Project(tmp_path / "bare"), editable(sample, tmp_path / "partial")
    bare.execute("create table notes (n integer)")
    partial.execute("drop table turn_costs")
    for project in (bare, partial):
        done = project.cli("dashboard", check=False)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert "`sessionmart build`" in done.stderr
        assert not list(project.folder.glob("*.html"))
