"""Gemini CLI, Qwen Code and OpenCode in the corpus: its totals, and what the mock servers served."""

import json
import os

import pytest

from support.project import SHARED, Project

CORPUS = SHARED / "corpus"

pytestmark = pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus is not beside the checkout")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("agents"))
    sources = (str(CORPUS / agent) for agent in ("gemini", "qwen", "opencode"))
    project.env["SESSIONMART_SOURCES"] = os.pathsep.join(sources)
    return project.build()


def served(name, is_logged):
    calls = map(json.loads, (CORPUS / f"{name}.served.txt").read_text().splitlines())
    return [
        (
            call["model"],
            call["input"],
            call["cache_read"],
            call["cache_write"],
            call["text"] + call["thinking"],
        )
        for call in calls
        if is_logged(call)
    ]


def billed(built, folder):
    return built.query(
        """select model, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens
        from billing_events where project = ? order by input_tokens""",
        f"/home/dev/works/{folder}/shop",
    )


def is_no_title(call):
    return call["kind"] != "side"


def test_totals(built):
    assert built.query(
        """select agent, count(*), sum(input_tokens), sum(cache_read_tokens), sum(cache_write_tokens),
            sum(output_tokens)
        from billing_events group by agent order by agent"""
    ) == [
        ("gemini", 138, 1_030_008, 378_437, 0, 31_008),
        ("opencode", 26, 26_526, 105_200, 9_390, 1_343),
        ("qwen", 21, 21_146, 29_200, 0, 859),
    ]
    assert built.query("from schema_drift") == []


@pytest.mark.parametrize(
    ("name", "folder", "is_logged"),
    [
        ("gemini/mock+0.38.2-to-0.72.0", "gemini2", bool),
        ("qwen/mock+0.15.10", "qwen-old", bool),
        # These four are background queries.
        ("qwen/mock+0.35.1", "qwen", lambda call: call["n"] not in (3, 6, 10, 16)),
        ("opencode/mock+1.1.65-to-2.2.5", "opencode", is_no_title),
    ],
)
def test_each_served_call_is_billed_once(built, name, folder, is_logged):
    assert billed(built, folder) == served(name, is_logged)


@pytest.mark.slow
def test_a_store_whose_rows_are_only_in_its_log(built_once):
    name = "opencode/mock+1.1.65-to-1.2.27"
    assert billed(built_once("opencode-log", CORPUS / name), "opencode") == served(name, is_no_title)
