import json
import sys
from collections import Counter
from datetime import datetime, timedelta

import pytest
from pytest import approx

from sessionmart.queries.filters import Filters
from sessionmart.queries.reports import run_report
from sessionmart_warehouse.errors import UserError
from sessionmart_warehouse.warehouse import connect
from support import spending
from support.project import ROOT, Project
from support.reports import answer, failures, picked, printed, report

CALL = 0.0045
SUMMING_REPORTS = [
    *["daily", "weekly", "monthly", "models", "projects", "sessions", "blocks"],
    *["attribution", "branches", "reconciliation"],
]
TOTALLED_REPORTS = [
    *SUMMING_REPORTS,
    "turns",
    "errors",
    "tools",
    "files",
    "cache",
    "cost-state",
    "health",
    "change",
]


@pytest.fixture(scope="module")
def spent(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("spent"))
    project.env |= {"COLUMNS": "80"}
    spending.write_sources(project.sources)
    return project.build()


@pytest.mark.parametrize("name", SUMMING_REPORTS)
def test_the_corpus_adds_up_to_its_bill(corpus, name):
    rows = report(corpus, name)
    assert sum(row["cost_usd"] for row in rows) == approx(276.392829, abs=1e-6)
    assert sum(row["calls"] for row in rows) == 3237
    assert sum(row["output_tokens"] for row in rows) == 1_358_489


@pytest.mark.parametrize("name", SUMMING_REPORTS)
def test_filters_cut_through_sessions_weeks_and_blocks(spent, name):
    rows = report(spent, name, "--since", "2026-03-08", "--until", "2026-11-01", "--project", "/srv/clock/")
    assert sum(row["cost_usd"] for row in rows) == approx(10 * CALL)


@pytest.mark.slow
def test_days_follow_daylight_saving(spent, tmp_path):
    new_york = spent.copy(tmp_path)
    new_york.env["SESSIONMART_TIMEZONE"] = "America/New_York"
    new_york.build()
    assert answer(new_york, "daily", "clock", "local_date", "calls") == [
        *[("2026-03-07", 1), ("2026-03-08", 2), ("2026-03-09", 1), ("2026-05-31", 2)],
        *[("2026-10-31", 1), ("2026-11-01", 4), ("2026-11-02", 1)],
    ]
    assert answer(new_york, "weekly", "clock", "week", "calls")[:2] == [("2026-03-02", 3), ("2026-03-09", 1)]
    assert new_york.query(
        "select local_hour, calls from hourly_activity where local_date = '2026-11-01' order by all"
    ) == [(0, 1), (1, 2), (23, 1)]
    assert "(America/New_York)" in printed(new_york, "daily")
    assert "2026-06-10 05:00" in new_york.cli("show", "work-1").stdout


@pytest.mark.slow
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
    assert "2026-05-31 23:30" in printed(kolkata, "blocks", "--project", "clock")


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
        ("main", None, 3),  # a session that only looked at 7 among them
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
    assert "3 unpriced calls" in printed(spent, "daily")
    assert "Nothing is unpriced" in " ".join(printed(spent, "daily", "--project", "work").split())
    assert "unpriced call" not in printed(spent, "daily", "--agent", "codex")


def test_an_unknown_cost_is_never_zero(spent):
    for name in SUMMING_REPORTS:
        [row] = report(spent, name, "--project", "unpriced")
        assert {value for column, value in row.items() if column.endswith("_usd")} == {None}, name
        assert "$0.00" not in printed(spent, name, "--project", "unpriced")
    for mart in ("session_costs", "session_daily_costs", "turn_costs"):
        query = (
            f"select cost_usd, delegated_cost_usd, unpriced_calls from {mart} where session_id = 'unpriced'"
        )
        assert spent.query(query) == [(None, None, 1)]


def test_a_cause_is_inferred_from_what_came_before(spent):
    assert spent.query("select cause from cache_breaks where session_id = 'breaks' order by seq") == [
        *[("tools loaded",), ("skill loaded",), ("interrupt",), ("notification",), ("new preamble",)],
        *[("history rewritten",), ("history trimmed",), ("write missed",), ("unknown",)],
    ]
    assert spent.value("select cause from cache_breaks where session_id = 'lossy'") == "provider miss"
    assert spent.value("select count(distinct explanation) = count(distinct cause) from cache_breaks")


def test_only_calls_that_succeeded_bought_anything(spent):
    bought = ("lines_added", "lines_removed", "commits")
    assert answer(spent, "sessions", "changes", *bought) == [(5, 1, 3)]
    assert spent.query(f"select {', '.join(bought)} from session_costs where session_id = 'changes'") == [
        (5, 1, 3)
    ]
    assert answer(spent, "branches", "changes", "git_branch", *bought) == [
        ("fix", 3, 1, 3),
        ("main", 2, 0, 0),
    ]
    tools = answer(spent, "tools", "changes", "tool_name", "calls", "failed_calls", "declined_calls")
    assert ("Edit", 3, 1, 1) in tools
    assert answer(spent, "files", "changes", "target_path", "edits") == [("/srv/a.py", 1), ("/srv/b.py", 1)]


def test_work_after_a_notification_is_charged_to_the_prompt_that_started_the_task(spent):
    expected = [(1, 0.012, 0.0075), (2, CALL, 0)]
    assert answer(spent, "turns", "late", "turn_idx", "cost_usd", "background_cost_usd") == expected
    assert expected == spent.query(
        "select turn_idx, cost_usd::double, background_cost_usd::double from turn_costs"
        " where session_id = 'late' order by turn_idx"
    )


def test_the_active_block_has_a_pace_and_a_projection(spent):
    [block] = report(spent, "blocks", "--active")
    assert picked([block], "agent", "calls", "cost_usd") == [("claude_code", 2, 2 * CALL)]
    # The calls began an hour ago, in a block that began up to an hour before that.
    assert block["hourly_burn_usd"] == approx(2 * CALL, rel=0.2)
    assert 2.8 < (hours_left := block["remaining_ms"] / 3.6e6) <= 4
    assert block["projected_usd"] == approx(2 * CALL + block["hourly_burn_usd"] * hours_left)
    assert "By the reset" in printed(spent, "blocks", "--active")


def test_only_agents_with_five_hour_windows_have_blocks(sample):
    assert report(sample, "daily", "--agent", "openclaw")
    assert report(sample, "blocks", "--agent", "openclaw") == []
    assert {row["agent"] for row in report(sample, "blocks", "--agent", "Claude-Code")} == {"claude_code"}


@pytest.mark.parametrize(
    "name", ["daily", "weekly", "monthly", "projects", "models", "sessions", "attribution"]
)
def test_a_report_is_split_or_narrowed_by_model_whatever_its_spelling(spent, name):
    rows = report(spent, name, "--project", "late", "--by", "model")
    assert picked(rows, "model", "calls") == [("claude-sonnet-4-6", 2), ("claude-opus-4-6", 1)]
    for model, calls in [
        ("OPUS", 1),
        ("claude-sonnet-4-6", 2),
        ("claude-sonnet-4-6-20260217", 2),
        ("it's", 0),
    ]:
        assert (
            sum(row["calls"] for row in report(spent, name, "--project", "late", "--model", model)) == calls
        )
    assert {row["agent"] for row in report(spent, name, "--by", "agent")} == {"claude_code"}


def test_codexs_blocks_have_its_own_readings(sample):
    [block] = report(sample, "blocks", "--agent", "codex", "--since", "2026-12-15", "--until", "2026-12-15")
    readings = picked(report(sample, "limits"), "window_minutes", "used_percent", "resets_at")
    assert (300, block["used_percent"], "2026-12-15T19:05:00") in readings
    assert block["resets_at"] == "2026-12-15T19:05:00"
    assert f"{block['weekly_used_percent']:.0f}% of the weekly limit" in " ".join(
        printed(sample, "blocks").split()
    )


def test_recent_days_and_newest_first(spent):
    assert sum(row["calls"] for row in report(spent, "daily", "--since", "7d", "--project", "now")) == 3
    assert (
        sum(row["calls"] for row in report(spent, "daily", "--until", "yesterday", "--project", "now")) >= 2
    )
    times = [row["last_call_at"] for row in report(spent, "sessions", "--newest") if row["last_call_at"]]
    assert times == sorted(times, reverse=True)


def test_a_project_is_told_from_a_namesake_that_is_not_shown(spent):
    assert " one/twin " in printed(spent, "sessions", "--project", "one/twin")


def test_a_report_runs_by_name_a_page_at_a_time(spent):
    with connect(spent.db) as connection:
        page = run_report(connection, "turns", Filters(project="late"), limit=1, offset=1)
        assert (page.rows[0][page.columns.index("prompt")], page.row_count) == ("Meanwhile", 2)
        assert run_report(connection, "daily", Filters(project="unpriced")).unpriced_calls == 1
        assert run_report(connection, "daily", Filters(project="a\0'\udc80")).rows == []


@pytest.mark.parametrize(
    ("damage", "data_test", "complaint"),
    [
        (
            "delete from hourly_costs where session_id = 'cache'",
            "marts_add_up_to_billing_events",
            "block_costs differs",
        ),
        (
            "update sessionmart_internal.int_cost_bridge set copy_cost_usd = 0",
            "marts_add_up_to_billing_events",
            "does not close on 2026-06-10",
        ),
        ("delete from turn_costs where session_id = 'late'", "stored_marts_add_up", "turn_costs differs"),
        ("delete from tool_usage where tool_name = 'Task'", "stored_marts_add_up", "tool_usage differs"),
    ],
)
def test_a_data_test_notices_a_wrong_mart(spent, tmp_path, damage, data_test, complaint):
    damaged = spent.copy(tmp_path / "damaged")
    damaged.execute(damage)
    assert failures(spent, data_test) == []
    assert any(complaint in problem for (problem,) in failures(damaged, data_test))


@pytest.mark.parametrize("name", [*TOTALLED_REPORTS, "context", "savings", "blocks-active"])
def test_a_table_fits_the_screen_and_has_a_total(spent, name):
    table = printed(spent, name)
    assert ("\nTotal " in table) == (name in TOTALLED_REPORTS)
    assert "(UTC)" in table
    assert all(line.isprintable() for line in table.split("\n"))
    assert max(len(line) + sum(c > "\u3000" for c in line) for line in table.split("\n")) <= 80


def test_a_short_table_still_totals_every_row(spent):
    lines = printed(spent, "daily", "--project", "clock", "--limit", "2").splitlines()
    assert [line.split()[:2] for line in lines if line.startswith(("2026", "Total"))] == [
        ["2026-11-01", "4"],
        ["2026-11-02", "2"],
        ["Total", "12"],
    ]


def test_show_prints_each_turn(spent):
    shown = spent.cli("show", "work-1").stdout
    assert all(line.isprintable() for line in shown.split("\n"))
    for words in (
        "Tidy a.py",
        "2026-06-10 09:00",
        "Read \u00d73 (1 failed)",
        "Now review it",
        "2 turns, 6 calls",
    ):
        assert words in shown
    turns = json.loads(spent.cli("show", "cac", "--format", "json").stdout)
    assert [(turn["session_id"], turn["calls"]) for turn in turns] == [("cache", 7)]


def test_a_file_of_ones_own_is_a_report(spent, tmp_path):
    mine = spent.copy(tmp_path)
    mine.env["SESSIONMART_CONFIG"] = str(tmp_path)
    example = (ROOT / "docs/reports.md").read_text(encoding="utf-8").split("```text\n")[-1].split("```")[0]
    (tmp_path / "reports").mkdir()
    (tmp_path / "reports/hours.sql").write_text(example, encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "reports/bare.sql").write_text("select 1 as one;")
    assert "At what hours" in printed(mine)
    assert "costliest hour starts at 9:00" in printed(mine, "hours", "--project", "cache")
    assert report(mine, "bare") == [{"one": 1}]
    with pytest.raises(UserError, match="does not take --project"):
        report(mine, "bare", "--project", "x")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["report", "dialy"], "Choose from: attribution"),
        (["report", "daily", "--since", "March"], "not a date"),
        (["report", "daily", "--since", "2026-02-01", "--until", "2026-01-01"], "is after"),
        (["report", "daily", "--team", "core"], "does not take --team"),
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
