"""A line cannot be taken out of the archive, so no value in one may fail a build or a query."""

import copy
import json
import os
import random
import shutil

import pytest

from support.lines import assistant, user, write
from support.project import ROOT, Project
from table_digests import differing_tables

SEEDS = range(int(os.environ.get("PROPERTY_SEEDS", "1")))
NUMBERS = [0, -1, 0.5, 2**31, 2**53, 2**63 - 1, -(2**63), 2**64, 9223372036854774, 1e308, -1e308]
TEXTS = [
    "",
    " ",
    "\0",
    "'\"\\",
    "<<since>>",
    "a:subagent:b",
    "\ufdd0ab:1\ufdd0",
    "NaN",
    "infinity",
    "long " * 4000,
]
TIMES = ["0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z", "2026-02-30T00:00:00Z", "2026-06-10T09:00:00+99:99"]
SHAPES = [None, True, [], {}, [None], [[]], [1, "a"], {"type": None}, [{"type": "tool_use"}]]
ODD_VALUES = [*NUMBERS, *TEXTS, *TIMES, *SHAPES]


def places(value):
    """Every container below `value` with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []
    for key in keys:
        yield value, key
        yield from places(value[key])


def mutated(record, chance):
    record = copy.deepcopy(record)
    for container, key in chance.sample(found := list(places(record)), min(len(found), chance.randint(0, 3))):
        alike = NUMBERS if isinstance(container[key], int | float) and chance.random() < 0.7 else ODD_VALUES
        container[key] = chance.choice(alike)
    return record


def write_mutated_sample(folder, chance):
    """Some files are missing, as when a client has yet to write them, and some are named by an empty id."""
    paths = sorted((ROOT / "sample").rglob("*.json*"))
    for path in chance.sample(paths, len(paths) * 4 // 5):
        text = path.read_text()
        lines = [text] if text.startswith("{\n") else text.splitlines()
        records = [json.loads(line) for line in lines if line.rstrip().endswith("}")]
        target = folder / path.relative_to(ROOT / "sample")
        if path.suffix == ".jsonl" and chance.random() < 0.1:
            target = target.with_name(".jsonl")
        write(target, [mutated(record, chance) for record in records])


def assert_every_relation_answers(project):
    names = project.query("select table_name from information_schema.tables where table_schema = 'main'")
    rows = project.query(
        " union all ".join(f"select count(t::varchar) from {name} as t" for (name,) in names)
    )
    assert sum(count for (count,) in rows) > len(names)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_mutated_values_pass_through_the_whole_build(tmp_path, seed):
    project, chance = Project(tmp_path), random.Random(seed)
    for round_no in range(3):
        for copy_no in range(4):
            write_mutated_sample(project.sources / f"{round_no}-{copy_no}", chance)
        project.build()
    # A refresh sees only the rows of changed sessions, and so none that belong to no session.
    refreshed = shutil.copy(project.db, tmp_path / "refreshed.duckdb")
    project.dbt("build", "--full-refresh", "--exclude-resource-type", "unit_test")
    assert differing_tables(refreshed, project.db) == []
    assert_every_relation_answers(project)
    reports = [row["report"] for row in json.loads(project.cli("report", "--format", "json").stdout)]
    for report in [name for name in reports if not name.startswith("fleet")]:
        project.cli("report", report)


def test_extreme_times_counts_and_ids_are_bounded(tmp_path):
    project = Project(tmp_path)
    most = dict.fromkeys(("input_tokens", "output_tokens", "cache_read_input_tokens"), 2**63 - 1)
    write(
        project.sources / "counts.jsonl",
        [assistant("counts", 1, f"msg_{n}", usage=most) for n in range(3200)],
    )
    reply = {"role": "assistant", "timestamp": 9223372036854774, "usage": {"input": 1, "output": 2}}
    header = {"type": "session", "id": "late", "cwd": "/srv/bot"}
    write(project.sources / "late.jsonl", [header, {"type": "message", "id": "1", "message": reply}])
    write(project.sources / "P/subagents/agent-a.jsonl", [user("P", 1, "look", isSidechain=True)])
    project.build()
    write(project.sources / "lookalike.jsonl", [user("P:subagent:a", 2, "hello")])
    project.build()

    assert project.query("select max(input_tokens), count(cost_usd) from billing_events") == [(10**12, 0)]
    assert project.query("select occurred_at from billing_events where session_id = 'late'") == [(None,)]
    assert project.query(
        "select session_id, seq from ctx_session_entries where role = 'user' order by 1"
    ) == [
        ("P-subagent:a", 1),
        ("P:subagent:a", 1),
    ]
    assert_every_relation_answers(project)
