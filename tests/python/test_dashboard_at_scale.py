"""The dashboard of a fleet, and of far more history than fits in the page."""

import pytest

from support.browser import PHONE, Dashboard, dollars, within, written
from support.large_marts import editable, generated
from support.project import Project

pytestmark = pytest.mark.slow

TEAM = "R&D <b>Zürich</b>"
BUSIEST = "/home/dev/work/service-0"


@pytest.fixture(scope="module")
def fleet(sample, tmp_path_factory):
    """A warehouse with nothing but the fleet of one person, who joins a team on 10 December."""
    exports = tmp_path_factory.mktemp("exports")
    sample.copy(tmp_path_factory.mktemp("laptop")).cli("export", exports, "--owner", "ada")
    (exports / "teams.csv").write_text(f"owner,team,valid_from\nada,{TEAM},2026-12-10\n")
    (exports / "budgets.csv").write_text(
        f"team,month,budget_usd\n{TEAM},2026-12,4\n{TEAM},2027-01,900\nIdle,2026-12,6\n"
    )
    project = Project(tmp_path_factory.mktemp("finance"))
    project.cli("fleet", exports)
    return project


@pytest.fixture(scope="module")
def large(sample, fleet, tmp_path_factory):
    return generated(sample, fleet, tmp_path_factory.mktemp("large"))


@pytest.fixture(scope="module")
def opened(browser, large):
    dashboard = Dashboard(browser, written(large))
    yield dashboard
    assert dashboard.faults == []


def test_a_fleet_alone_shows_only_its_section(browser, sample, fleet):
    dashboard = Dashboard(browser, written(fleet))
    [(total, in_team)] = sample.query(
        "select sum(cost_usd), sum(cost_usd) filter (where local_date >= '2026-12-10') from billing_events"
    )
    assert not dashboard.page.is_visible("#usage")
    assert dashboard.figure("Fleet cost") == dollars(total)
    assert dashboard.figure("Active people") == "1"
    assert dashboard.figure("Over budget") == "1"
    assert dashboard.legend("#fleet-spend") == {
        TEAM: dollars(in_team),
        "unassigned": dollars(total - in_team),
    }
    teams = {row[0]: row[1:] for row in dashboard.rows("#fleet-teams")}
    assert teams[TEAM] == [f"{in_team / 4:.1%}", dollars(in_team)]
    assert teams["Idle"] == ["0.0%", "$0.00"]

    dashboard.page.select_option("#team", TEAM)
    assert [(row[0], row[-1]) for row in dashboard.rows("#fleet-people")] == [("ada", dollars(in_team))]
    assert dashboard.faults == []


def test_a_phone_names_the_team_and_the_month_that_are_over_budget(browser, fleet, tmp_path):
    project = editable(fleet, tmp_path, marts=["fleet_budgets"], keep_rows=False)
    project.execute(
        """insert into fleet_budgets (team, month, budget_usd, cost_usd, is_over_budget) values
        ('Spiky', '2026-05-01', 100, 30, false), ('Spiky', '2026-06-01', 100, 120, true),
        ('Late', '2026-05-01', null, 500, null), ('Late', '2026-06-01', 100, 90, false),
        ('Local', '2026-06-01', 100, null, null)"""
    )
    dashboard = Dashboard(browser, written(project), PHONE)
    assert "Spiky, Jun 2026" in dashboard.page.inner_text("#fleet-headline")
    marked = dashboard.page.locator("#fleet-teams span.bad:visible").all_inner_texts()
    assert marked == ["Jun 2026 · over its budget of $100.00", "120.0%"]
    rows = dashboard.rows("#fleet-teams")
    assert rows[0] == ["Spiky", "120.0%", "$120.00"]
    assert [rows[2][0], rows[2][-1]] == ["Local", "unpriced"]


def test_ten_gigabytes_and_a_fleet_fit_in_ten_megabytes(large, opened):
    sizes = "select sum(calls), count(distinct session_id), count(distinct project) from session_daily_costs"
    assert large.query(sizes) == [(750_000, 45_000, 400)]
    assert opened.path.stat().st_size < 10_000_000
    assert "groups the" in opened.text("#projects .note")


@pytest.mark.parametrize(
    "choice",
    [{}, {"first": "2025-02-11", "last": "2025-05-03"}, {"first": "2026-01-01", "project": BUSIEST}],
    ids=["all", "quarter", "project"],
)
def test_grouping_changes_no_total_and_no_top_ten(large, opened, choice):
    opened.choose(**choice)
    where = within(**choice)
    assert opened.figure("Total cost") == dollars(
        large.value(f"select sum(cost_usd) from daily_costs where {where}")
    )
    [tool_counts] = large.query(f"select sum(calls), sum(failed_calls) from tool_usage where {where}")
    assert opened.rows("#tools", "tfoot")[0][1:3] == [f"{count:,}" for count in tool_counts]
    assert opened.rows("#sessions") == costliest_sessions(large, where)
    assert opened.text("#sessions .note") == ""


def test_a_list_that_may_lack_rows_says_so(large, opened):
    choice = {"first": "2025-06-02", "last": "2025-06-04", "project": BUSIEST}
    opened.choose(**choice)
    assert opened.rows("#sessions") != costliest_sessions(large, within(**choice))
    assert opened.text("#sessions .note").startswith("Partial list")


def test_the_fleet_follows_dates_by_whole_months_and_says_so(large, opened):
    opened.choose("2026-01-20", "2026-03-05", BUSIEST)
    quarter = f"from fleet_daily_costs where {within('2026-01-01', '2026-03-31', day='usage_date')}"
    assert opened.figure("Fleet cost") == dollars(large.value(f"select sum(cost_usd) {quarter}"))
    people = large.value(f"select count(distinct owner) {quarter} and month(usage_date) = 3")
    assert opened.figure("Active people") == f"{people:,}"
    assert opened.text("#fleet-period").startswith("Jan 2026 – Mar 2026, in whole months.")  # noqa: RUF001
    assert "project filter does not apply" in opened.text("#fleet-period")


def costliest_sessions(project, where):
    rows = project.query(
        f"""select left(title, 140), sum(days.cost_usd)
        from (from session_daily_costs where {where}) as days inner join session_costs using (session_id)
        group by all order by 2 desc limit 10"""
    )
    return [[title, dollars(cost)] for title, cost in rows]
