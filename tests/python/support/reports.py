"""Runs `sessionmart report`, and the marts' data tests, in this process."""

import io
import json
from contextlib import redirect_stdout

import jinja2

from sessionmart.main import parse
from support.project import ROOT


def printed(project, *arguments):
    with project.environment(), redirect_stdout(io.StringIO()) as output:
        args = parse(["report", *arguments, "--no-refresh"])
        args.run(args)
    return output.getvalue()


def report(project, name, *options):
    return json.loads(printed(project, name, *options, "--format", "json"))


def picked(rows, *columns):
    """Some columns, with numbers rounded to a millionth."""
    return [
        tuple(round(row[column], 6) if isinstance(row[column], float) else row[column] for column in columns)
        for row in rows
    ]


def answer(project, name, folder, *columns):
    """Some columns of a report on one project."""
    return picked(report(project, name, "--project", folder), *columns)


def failures(project, data_test):
    """The rows that a data test on public relations finds."""
    template = jinja2.Template((ROOT / "tests/data" / f"{data_test}.sql").read_text())
    return project.query(
        template.render(ref=str, config=lambda **_: "", in_changed_sessions=lambda *_: "true")
    )
