"""From transcripts to `report context`, `savings` and `change`. The dbt unit tests pin each model's rules."""

from collections import Counter
from datetime import date, datetime, timedelta
from decimal import Decimal

import pytest
from pytest import approx

from support.conversations import conversation
from support.lines import START, assistant, envelope, tool_result, tool_use, user, write
from support.project import Project
from support.reports import answer, failures, picked, printed, report

SEEDS = range(6)
OPUS = "claude-opus-4-6"


def sized(session, seconds, *blocks, uncached=0, read=0, written=0, output=100, **fields):
    usage = {"input_tokens": uncached, "cache_read_input_tokens": read, "output_tokens": output}
    usage["cache_creation_input_tokens"] = written
    return assistant(session, seconds, f"msg_{session}{seconds}", *blocks, usage=usage, **fields)


def example():
    """The manual's example; and a list of skills that arrives beside a result of the same length."""
    listing = {"type": "skill_listing", "content": "s" * 963}
    return [
        user("example", 0, "Go"),
        sized("example", 1, tool_use("t1", "Read", file_path="/srv/a.py"), uncached=1_000),
        tool_result("example", 2, "t1", "x" * 40_000),
        sized("example", 3, tool_use("t2", command="cd /srv && git diff HEAD"), uncached=11_100),
        tool_result("example", 4, "t2", "x" * 2_000),
        sized("example", 5, tool_use("t3", "mcp__docs__find"), uncached=11_700),
    ], [
        user("listed", 0, "Go"),
        sized("listed", 1, tool_use("t4", "mcp__docs__find"), uncached=1_000),
        tool_result("listed", 2, "t4", "x" * 1_000),
        envelope("attachment", "listed", 3, attachment=listing),
        sized("listed", 4, uncached=1_700),
    ]


def pauses(session, seconds):
    return [user(session, 0, "Go"), *(sized(session, 1 + i * seconds, written=20_000) for i in range(3))]


def one_pause_in_much_work():
    calls = [sized("busy", 1 + i, read=20_000 * i, written=20_000) for i in range(2)]
    return [user("busy", 0, "Go"), *calls, sized("busy", 900, read=30_000, written=30_000)]


def two_months():
    """June has twice May's calls, context and output, half of them on Opus. In October a rate halves."""

    def on(day):
        return int((datetime(*day, 12) - START).total_seconds())

    may = [sized("change", on((2026, 5, day)), uncached=1_000) for day in (1, 31)]
    june = [
        sized("change", on((2026, 6, day)), uncached=1_000, read=1_000, output=200, model=model)
        for day, model in [(1, OPUS), (2, OPUS), (3, "claude-sonnet-4-6"), (30, "claude-sonnet-4-6")]
    ]
    cheaper = [
        sized("prices", on((2026, 10, day)), read=1_000_000, output=0, model="claude-sonnet-5-5")
        for day in (6, 8)
    ]
    return [*may, *june], cheaper


@pytest.fixture(scope="module")
def advised(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("advised"))
    files = {f"random/{seed}": conversation(seed).lines for seed in SEEDS}
    files["example/a"], files["listed/a"] = example()
    files["change/a"], files["prices/a"] = two_months()
    files["pauses/a"] = pauses("pauses", 600)
    files["busy/a"] = one_pause_in_much_work()
    for name, lines in files.items():
        write(
            project.sources / f"{name}.jsonl",
            [line | {"cwd": "/srv/" + name.split("/")[0]} for line in lines],
        )
    return project.build()


def test_context_costs_equal_pairing_every_call_with_every_item(advised):
    expected = Counter()
    for seed in SEEDS:
        expected.update(conversation(seed).costs)
    rows = advised.query(
        "select session_id, seq, source, local_date, cost_usd::double from context_costs"
        " where project = '/srv/random'"
    )
    assert len(rows) == len(expected)
    assert {row[:4]: row[4] for row in rows} == approx(dict(expected), abs=2e-9)


def test_context_is_ranked_in_every_way(advised):
    names = ("source", "tool_name", "target_path", "program", "item")
    ranked = [
        (row["ranked_by"], *filter(None, map(row.get, names)), row["cost_usd"])
        for row in report(advised, "context", "--project", "example")
    ]
    assert ranked == [
        *[("source", "tool_result", 0.0615), ("source", "startup", 0.009), ("source", "reply", 0.0009)],
        *[("tool", "Read", 0.06), ("tool", "Bash", 0.0015)],
        *[("file", "/srv/a.py", 0.06), ("command", "git diff", 0.0015)],
        *[("item", "Read a.py", 0.06), ("item", "startup", 0.009)],
        *[
            ("item", "Bash cd /srv && git diff HEAD", 0.0015),
            ("item", "reply", 0.0006),
            ("item", "reply", 0.0003),
        ],
    ]
    table = printed(advised, "context", "--project", "example", "--limit", "1")
    assert [line.split()[0] for line in table.splitlines() if "$" in line][:3] == [
        "tool_result",
        "Read",
        "/srv/a.py",
    ]
    assert "Total" not in table


def test_what_the_client_adds_is_not_charged_to_a_tool(advised):
    rows = answer(advised, "context", "listed", "ranked_by", "source", "mcp_server", "tokens")
    assert ("source", "other", None, 300) in rows
    assert ("mcp_server", None, "docs", 300) in rows


def test_the_data_test_notices_a_lost_item(advised, tmp_path):
    damaged = advised.copy(tmp_path)
    damaged.execute("delete from context_costs where tool_use_id = 't2'")
    assert failures(advised, "context_costs_add_up") == []
    assert failures(damaged, "context_costs_add_up") == [
        ("example", date(2026, 6, 10), Decimal("0.0714"), Decimal("0.0699"))
    ]


def test_a_longer_lifetime_is_advised_only_where_it_pays(advised):
    # Two rewrites of 20,000 tokens at $3.75 become reads at $0.30, and the first write costs $2.25 more.
    [saving] = report(advised, "savings", "--project", "pauses")
    assert picked([saving], "advice", "saving_usd", "occurrences") == [("cache_lifetime", 0.093, 2)]
    assert "ENABLE_PROMPT_CACHING_1H" in saving["action"]
    assert report(advised, "savings", "--project", "busy") == []


def test_an_upper_bound_says_so_and_savings_have_no_total(advised):
    text = " ".join(printed(advised, "savings", "--project", "example").split())
    assert "Keep tool results small (claude_code): at most $0.03" in text
    assert "session example: Read /srv/a.py" in text
    assert "Total" not in text


def test_a_change_is_explained_step_by_step(advised):
    rows = report(advised, "change", "--since", "2026-06", "--until", "2026-06", "--project", "change")
    assert picked(rows, "step", "change_usd") == [
        ("calls", 0.009),  # two more calls at $0.0045
        ("context per call", 0.012),  # 4,000 more tokens at $3
        ("cache hits", -0.0104),  # those read instead, at a mean of $0.40
        ("output per call", 0.006),  # 400 more tokens at $15
        ("model mix", 0.008),  # Opus: 2,000 tokens at $2 more, and 400 at $10 more
        ("prices", 0),
    ]
    assert picked(rows, "previous_first_date", "previous_cost_usd", "period_cost_usd")[0] == (
        "2026-05-01",
        0.009,
        0.0336,
    )


def test_a_price_cut_is_the_whole_change_when_nothing_else_moved(advised):
    rows = report(advised, "change", "--since", "2026-10-08", "--until", "2026-10-09", "--project", "prices")
    assert [step for step in picked(rows, "step", "change_usd") if step[1]] == [("prices", -0.1)]


@pytest.mark.parametrize("days", range(-2, 16, 2))
def test_the_steps_add_up_whether_or_not_a_period_has_calls(advised, days):
    first = START.date() + timedelta(days=days)
    rows = report(advised, "change", "--since", str(first), "--until", str(first + timedelta(days=2)))
    difference = advised.value(
        "select sum(case when local_date >= $1 then cost_usd else -cost_usd end)::double from billing_events"
        " where local_date between $1 - 3 and $1 + 2",
        first,
    )
    assert sum(row["change_usd"] for row in rows) == approx(difference or 0, abs=1e-12)
