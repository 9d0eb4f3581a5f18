"""What every command has in common: help, the version, and one line for a mistake."""

import re
from contextlib import chdir

import pytest

from sessionmart.main import COMMANDS, main
from support.project import ROOT, Project


@pytest.fixture
def command(tmp_path, capsys):
    project = Project(tmp_path)

    def run(*args):
        with project.environment(), chdir(tmp_path):
            try:
                status = main(list(args))
            except SystemExit as stop:
                status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_and_the_manual_lists_the_command(command, name):
    assert f"sessionmart {name}" in command(name, "--help")[1].partition("Example")[2]
    assert f"`{name}" in (ROOT / "docs/commands.md").read_text()


def test_version(command):
    status, printed, _ = command("--version")
    assert status == 0 and re.fullmatch(r"sessionmart \d+\.\d+\.\d+\n", printed)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["biuld"], "invalid choice"),
        (["build", "nowhere"], "does not exist"),
        (["build", "sources"], "No transcripts"),
        (["build", "sources", "--db", "sources"], "Cannot open"),
        (["build", "sources", "--project-dir", "sources"], "is not at"),
        (["report", "daily"], "No transcripts"),
        (["report", "daily", "--no-refresh"], "no warehouse"),
        (["report", "daily", "--since", "soon"], "not a date"),
        (["docs"], "no warehouse"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_no_warehouse(command, tmp_path, arguments, cause):
    status, _, message = command(*arguments)
    assert status != 0 and cause in message.splitlines()[-1]
    assert len([line for line in message.splitlines() if "for the first time" not in line]) == 1
    assert not list(tmp_path.glob("*.duckdb"))
