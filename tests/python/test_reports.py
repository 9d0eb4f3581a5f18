import json
import sys
from collections import Counter
from datetime import datetime, timedelta

import pytest
from pytest import approx

from support import spending
from support.project import ROOT, Project

CALL = 0.0045
SUMMING_REPORTS = [
    *["daily", "weekly", "monthly", "models", "projects", "sessions", "blocks"],
    *["attribution", "branches", "reconciliation"],
]
ALL_REPORTS = [*SUMMING_REPORTS, "turns", "errors", "tools", "files", "cache", "cost-state", "health"]


@pytest.fixture(scope="module")
def spent(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("spent"))
    project.env["SESSIONMART_TIMEZONE"] = "America/New_York"
    spending.write_sources(project.sources)
    return project.build()


def report(project, name, *options):
    return json.loads(project.cli("report", name, *options, "--format", "json").stdout)


def answer(project, name, folder, *columns):
    """Some columns of a report on one project, with numbers rounded to a millionth."""
    return [
        tuple(round(row[column], 6) if isinstance(row[column], float) else row[column] for column in columns)
        for row in report(project, name, "--project", folder)
    ]


@pytest.mark.parametrize("name", SUMMING_REPORTS)
def test_the_corpus_adds_up_to_its_bill(corpus, name):
    rows = report(corpus, name)
    assert sum(row["cost_usd"] for row in rows) == approx(276.3927, abs=5e-5)
    assert sum(row["calls"] for row in rows) == 3236
    assert sum(row["output_tokens"] for row in rows) == 1_358_486


@pytest.mark.parametrize("name", SUMMING_REPORTS)
def test_filters_cut_through_sessions_weeks_and_blocks(spent, name):
    rows = report(spent, name, "--since", "2026-03-08", "--until", "2026-11-01", "--project", "/srv/clock/")
    assert sum(row["cost_usd"] for row in rows) == approx(10 * CALL)


def test_days_follow_daylight_saving(spent):
    assert answer(spent, "daily", "clock", "local_date", "calls") == [
        *[("2026-03-07", 1), ("2026-03-08", 2), ("2026-03-09", 1), ("2026-05-31", 2)],
        *[("2026-10-31", 1), ("2026-11-01", 4), ("2026-11-02", 1)],
    ]
    assert answer(spent, "weekly", "clock", "week", "calls")[:2] == [("2026-03-02", 3), ("2026-03-09", 1)]
    assert spent.query(
        "select local_hour, calls from hourly_activity where local_date = '2026-11-01' order by all"
    ) == [(0, 1), (1, 2), (23, 1)]


def test_days_and_months_turn_on_the_half_hour_in_kolkata(spent, tmp_path):
    kolkata = spent.copy(tmp_path)
    kolkata.env["SESSIONMART_TIMEZONE"] = "Asia/Kolkata"
    kolkata.build()
    assert answer(kolkata, "daily", "clock", "local_date", "calls")[2:4] == [
        ("2026-05-31", 1),
        ("2026-06-01", 1),
    ]
    for name in ("monthly", "reconciliation"):
        months = answer(kolkata, name, "clock", "month", "calls")
        assert months == [("2026-03", 4), ("2026-05", 1), ("2026-06", 1), ("2026-11", 6)]
    assert "2026-05-31 23:30" in kolkata.cli("report", "blocks", "--project", "clock").stdout


def test_blocks_match_a_walk_over_every_call(spent):
    expected, start = Counter(), datetime.min
    for time in spending.block_times():
        if time - start > timedelta(hours=5):
            start = time.replace(minute=0, second=0, microsecond=0)
        expected[start.isoformat()] += 1
    assert answer(spent, "blocks", "blocks", "block_started_at", "calls") == list(expected.items())


def test_sessions_and_turns_include_subagents(spent):
    assert answer(spent, "sessions", "work", "session_id", "title", "cost_usd", "delegated_cost_usd") == [
        ("work-1", "Tidy a.py", 0.027, CALL),
        ("work-2", None, CALL, 0),
    ]
    assert answer(spent, "turns", "work", "turn_idx", "calls", "delegated_cost_usd") == [
        (1, 3, 0),
        (2, 3, CALL),
    ]


def test_the_last_cost_state_is_compared(spent):
    compared = answer(spent, "cost-state", "work", "cost_usd", "client_cost_usd", "difference_usd")
    assert compared == [(0.027, 0.05, 0.023)]


def test_attribution_counts_a_call_once(spent):
    assert answer(spent, "attribution", "work", "subagent_type", "skill", "mcp_server", "calls") == [
        (None, None, None, 5),
        ("reviewer", None, None, 1),
        (None, "lint", "docs", 1),
    ]


def test_tools_and_files(spent):
    columns = ("tool_name", "calls", "failure_rate", "median_duration_ms", "max_duration_ms", "result_chars")
    assert answer(spent, "tools", "work", *columns) == [
        ("Read", 4, 0.25, 2000, 3000, 457),
        ("Task", 1, 0, 9000, 9000, 4),
    ]
    files = answer(spent, "files", "work", "target_path", "reads", "repeat_reads", "read_chars")
    assert files == [("/srv/work/a.py", 3, 1, 450)]


def test_cache_breaks_have_a_cause_and_a_price(spent):
    assert answer(spent, "cache", "cache", "cause", "missed_tokens", "extra_cost_usd") == [
        ("model switch", 20_000, 0.115),  # Opus 4.6: $6.25 instead of $0.50
        ("idle", 20_000, 0.114),  # $6 instead of $0.30
        ("tools changed", 15_000, 0.05175),  # ten minutes idle, but cached for an hour
        ("compaction", 4_000, 0.023),
    ]


def test_a_pull_request_takes_its_branch_but_not_the_whole_trunk(spent):
    assert answer(spent, "branches", "branches", "git_branch", "pull_requests", "calls") == [
        ("fix", "7", 3),
        ("main", None, 2),
        ("main", "8", 1),
    ]


def test_errors_count_once_and_reach_their_block(spent):
    assert answer(spent, "errors", "errors", "kind", "http_status", "errors", "resets_at") == [
        ("rate limit", 429, 1, None),
        ("network", None, 1, None),
        ("overloaded", 529, 1, None),
        ("rate limit", None, 1, "2026-06-10T14:00:00"),
    ]
    assert answer(spent, "blocks", "errors", "rate_limits", "resets_at") == [(2, "2026-06-10T14:00:00")]


def test_the_bridge_names_every_step(spent):
    [june] = report(spent, "reconciliation", "--project", "bridge")
    early_line = 0.003 + 0.00015
    expected = {
        "naive_cost_usd": early_line + 6 * CALL,
        "repeat_cost_usd": early_line,
        "copy_cost_usd": CALL,
        "progress_only_cost_usd": CALL,
        "side_call_cost_usd": 0.015,
        "web_search_cost_usd": 0.02,
        "cost_usd": 6 * CALL + 0.035,
        "unpriced_tokens": 1100,
        "unpriced_searches": 1,
        "unfinished_responses": 1,
        "rejected_lines": 1,
    }
    assert {column: june[column] for column in expected} == approx(expected)
    assert spent.query("select local_month::text from cost_reconciliation where rejected_lines = 1") == [
        ("2026-06-01",)
    ]


def test_whatever_is_unpriced_is_said(spent):
    findings = answer(spent, "health", "bridge", "finding", "occurrences")
    assert findings == [
        *[("unpriced search", 1), ("unpriced model", 1), ("unfinished response", 1)],
        *[("rejected line", 1), ("new line type", 1)],
    ]
    assert ("mystery-1", None) in answer(spent, "models", "bridge", "model", "cost_usd")
    assert "2 unpriced calls" in spent.cli("report", "daily").stdout
    assert "Nothing is unpriced" in " ".join(spent.cli("report", "daily", "--project", "work").stdout.split())


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ("delete from block_costs where session_id = 'cache'", "block_costs differs"),
        ("update sessionmart_internal.int_cost_bridge set copy_cost_usd = 0", "does not close on 2026-06-10"),
        ("delete from tool_usage where tool_name = 'Task'", "tool_usage differs"),
    ],
)
def test_the_data_test_notices_a_wrong_mart(spent, tmp_path, damage, complaint):
    damaged = spent.copy(tmp_path / "damaged")
    damaged.execute(damage)
    [compiled] = (spent.folder / "target/compiled").rglob("marts_add_up_to_billing_events.sql")
    assert spent.query(compiled.read_text()) == []
    assert any(complaint in problem for (problem,) in damaged.query(compiled.read_text()))


@pytest.mark.parametrize("name", ALL_REPORTS)
def test_a_table_fits_the_screen_and_has_a_total(spent, name):
    printed = spent.cli("report", name).stdout
    assert "\nTotal " in printed
    assert "(America/New_York)" in printed
    assert all(line.isprintable() for line in printed.split("\n"))
    assert max(len(line) + sum(c > "\u3000" for c in line) for line in printed.split("\n")) <= 80


def test_a_short_table_still_totals_every_row(spent):
    lines = spent.cli("report", "daily", "--project", "clock", "--limit", "2").stdout.splitlines()
    assert [line.split()[:2] for line in lines if line.startswith(("2026", "Total"))] == [
        ["2026-11-01", "4"],
        ["2026-11-02", "1"],
        ["Total", "12"],
    ]


def test_show_prints_each_turn(spent):
    printed = spent.cli("show", "work-1:subagent:a1").stdout
    assert all(line.isprintable() for line in printed.split("\n"))
    for words in (
        "Tidy a.py",
        "2026-06-10 05:00",
        "Read \u00d73 (1 failed)",
        "Now review it",
        "2 turns, 6 calls",
    ):
        assert words in printed
    turns = json.loads(spent.cli("show", "cac", "--format", "json").stdout)
    assert [(turn["session_id"], turn["calls"]) for turn in turns] == [("cache", 7)]


def test_a_file_of_ones_own_is_a_report(spent, tmp_path):
    mine = spent.copy(tmp_path)
    mine.env["SESSIONMART_CONFIG"] = str(tmp_path)
    example = (ROOT / "docs/reports.md").read_text(encoding="utf-8").split("```text\n")[-1].split("```")[0]
    (tmp_path / "reports").mkdir()
    (tmp_path / "reports/hours.sql").write_text(example, encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "reports/bare.sql").write_text("select 1 as one;")
    assert "At what hours" in mine.cli("report").stdout
    assert "costliest hour starts at 5:00" in mine.cli("report", "hours", "--project", "cache").stdout
    assert report(mine, "bare") == [{"one": 1}]
    assert "does not take --project" in mine.cli("report", "bare", "--project", "x", check=False).stderr


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["report", "dialy"], "Choose from: attribution"),
        (["report", "daily", "--since", "March"], "not a date"),
        (["report", "daily", "--since", "2026-02-01", "--until", "2026-01-01"], "is after"),
        (["report", "daily", "--db", "absent.duckdb"], "sessionmart build"),
        (["show", "work"], "work-1, work-2"),
        (["show", "it's"], "No session"),
        (["sql", "select nothing from daily_costs"], "nothing"),
        (["sql", "delete from turn_costs"], "only reads"),
        (["sql", "select 1; select 2"], "one query"),
        (["sql", "copy daily_costs to 'leak.csv'"], "only reads"),
        (["sql", "attach 'leak.duckdb' (read_only false)"], "only reads"),
        (["sql", "explain analyze copy daily_costs to 'leak.csv'"], "disabled"),
        (["sql", "from read_text('sources/work/work-1.jsonl')"], "disabled"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(spent, arguments, complaint):
    done = spent.cli(*arguments, check=False)
    assert done.returncode != 0
    assert complaint in done.stderr
    assert done.stderr.count("\n") == 1
    assert not list(spent.folder.glob("leak*"))


def test_sql_prints_exact_values(spent):
    query = "select model, cost_usd, model from billing_events where session_id = 'work-2';"
    assert spent.cli("sql", "-", "--format", "csv", input=query).stdout.splitlines()[1:] == [
        "claude-sonnet-4-6,0.0045,claude-sonnet-4-6"
    ]


def test_a_report_imports_no_heavy_library(spent):
    traced = spent.run([sys.executable, "-X", "importtime", "-m", "sessionmart", "report", "daily"]).stderr
    imported = {line.split("|")[-1].strip() for line in traced.splitlines()}
    assert "duckdb" in imported
    assert not imported & {"dbt", "pyarrow", "pandas", "numpy", "pytz"}
