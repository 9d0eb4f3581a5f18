import json
import os
import re
import shutil
from datetime import date
from decimal import Decimal

import duckdb
import pytest

from sessionmart_csv.layouts import FLEET_FILES
from sessionmart_csv.relation import duckdb_relation
from support.fleet import FORMAT_1, NEIL, ZONE, adopt, exported_fleet, upgraded_warehouse
from support.project import Project

REPLY = Decimal("0.0045")
JUNE, JULY, AUGUST = (date(2026, month, 1) for month in (6, 7, 8))
ZURICH = "R&D; Zürich"
MODELS = (
    "int_fleet__csv_rows",
    "int_fleet__team_spans",
    "int_fleet__replaced_events",
    "fleet_events",
    "fleet_daily_costs",
    "fleet_chargeback",
    "fleet_budgets",
    "fleet_projections",
    "fleet_team_activity",
    "fleet_tool_health",
    "fleet_health",
)


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    return exported_fleet(tmp_path_factory.mktemp("exports"))


@pytest.fixture(scope="module")
def fleet(exports, tmp_path_factory):
    """Built on a machine that has no transcripts."""
    project = Project(tmp_path_factory.mktemp("finance"))
    project.summary = project.cli("fleet", exports[0], "--timezone", ZONE).stdout
    return project


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    return upgraded_warehouse(tmp_path_factory.mktemp("upgraded"))


def test_the_total_is_that_of_the_warehouses_distinct_events(exports, fleet):
    copies = [
        row
        for project in exports[1]
        for row in project.query("select event_id, cost_usd from billing_events")
    ]
    dearest = dict(sorted(copies, key=lambda row: row[1] or 0))

    assert (len(copies), len(dearest)) == (12, 10)
    assert dict(fleet.query("select event_id, cost_usd from fleet_events")) == dearest
    assert fleet.value("select sum(cost_usd) from fleet_daily_costs") == 9 * REPLY
    assert "3 owners, 10 calls, $0.04" in fleet.summary


def test_calls_are_charged_to_the_team_of_their_day(fleet):
    assert fleet.query(
        "select month, team, owner, calls, unpriced_calls, cost_usd from fleet_chargeback order by all"
    ) == [
        (JUNE, "Payments", "Ada", 3, 0, 3 * REPLY),
        (JUNE, "Search", "007", 1, 0, REPLY),
        (JUNE, "Search", "Ada", 1, 0, REPLY),
        (JUNE, "unassigned", "007", 2, 1, REPLY),
        (JUNE, "unassigned", NEIL, 1, 0, REPLY),
        (JULY, ZURICH, "Ada", 1, 0, REPLY),
        (None, "unassigned", NEIL, 1, 0, REPLY),
    ]


def test_budgets_meet_actuals_even_when_one_is_missing(fleet):
    assert fleet.query("from fleet_budgets where month is not null order by all") == [
        (JUNE, "Payments", Decimal("0.01"), 3 * REPLY, Decimal("-0.0035"), True),
        (JUNE, "Search", 1500, 2 * REPLY, Decimal("1499.991"), False),
        (JUNE, "unassigned", None, 2 * REPLY, None, None),
        (JULY, ZURICH, None, REPLY, None, None),
        (AUGUST, "Search", 20, 0, 20, False),
        (AUGUST, "Serach", 5, 0, 5, False),
    ]


def test_sessions_turns_and_tool_calls_count_once(fleet):
    assert fleet.query(
        "select team, active_people, sessions, turns from fleet_team_activity where month = ? order by all",
        JUNE,
    ) == [("Payments", 1, 3, 3), ("Search", 2, 2, 2), ("unassigned", 2, 3, 3)]
    assert fleet.query("from fleet_tool_health") == [(JUNE, "Payments", "Bash", 1, 1, 1, 1, 1.0, 2000, 2, 0)]


@pytest.mark.parametrize(
    "name", ["daily", "teams", "projects", "models", "chargeback", "budgets", "activity"]
)
def test_every_cost_report_adds_up(fleet, name):
    rows = json.loads(fleet.cli("report", f"fleet-{name}", "--format", "json").stdout)

    assert sum(row["cost_usd"] or 0 for row in rows) == pytest.approx(0.0405)
    assert "$0.04" in fleet.cli("report", f"fleet-{name}").stdout


def test_what_is_missing_is_named(fleet):
    assert fleet.query("from fleet_health order by all") == [
        ("budget for unknown team", "Serach", "Serach", 1),
        ("never exported", "grace", "Search", 1),
        ("unpriced model", "mystery-1", "unassigned", 1),
    ]
    for said in (fleet.summary, fleet.cli("report", "fleet-teams").stdout):
        assert all(name in said for name in ("Serach", "grace", "mystery-1"))


@pytest.mark.parametrize(
    ("options", "status"),
    [((), 1), (("--team", "search"), 0), (("--since", "2026-07", "--format", "csv"), 0)],
)
def test_the_check_fails_if_a_team_in_the_report_is_over_budget(fleet, options, status):
    done = fleet.cli("report", "fleet-budgets", "--check", *options, check=False)

    assert (done.returncode, "Payments" in done.stderr) == (status, bool(status))


def test_a_report_prints_any_name_in_an_ascii_locale(fleet, tmp_path):
    project = fleet.copy(tmp_path)
    project.env |= {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    assert ZURICH in project.cli("report", "fleet-teams", "--format", "csv").stdout


def test_a_monthly_report_keeps_the_months_that_the_period_touches(fleet):
    def tools(*period):
        return json.loads(fleet.cli("report", "fleet-tools", "--format", "json", *period).stdout)

    assert [row["failure_rate"] for row in tools("--since", "2026-06-20", "--until", "2026-06-21")] == [1]
    assert tools("--since", "2026-07-01") == []


@pytest.mark.slow
def test_a_newer_export_is_refused_and_the_last_tables_stay(exports, fleet, tmp_path):
    project = fleet.copy(tmp_path)
    folder = shutil.copytree(exports[0], tmp_path / "exports")
    newer = folder / "turns/owner=007/month=2026-06/ffff.parquet"
    duckdb.execute(f"copy (select 3 as format_version, 'zed' as owner, 1 as renamed) to '{newer}'")

    done = project.cli("fleet", folder, check=False)

    assert done.returncode == 1
    assert "the export of zed has format version 3" in done.stderr.splitlines()[-1]
    assert project.value("select count(*) from fleet_events") == 10


def test_a_folder_without_exports_or_an_unknown_zone_is_refused(exports, tmp_path):
    project = Project(tmp_path)

    assert "sessionmart export" in project.cli("fleet", tmp_path, check=False).stderr
    assert "Mars/Base" in project.cli("fleet", exports[0], "--timezone", "Mars/Base", check=False).stderr
    assert not project.db.exists()


@pytest.fixture
def rebuilt(fleet, tmp_path):
    """Runs the SQL that dbt compiled on another folder and day, which is quicker than a build."""

    def rebuild(folder, today="2026-06-12"):
        project = fleet.copy(tmp_path / "finance")
        compiled = fleet.folder / "target/compiled/sessionmart/models/fleet"
        with duckdb.connect(project.db) as connection:
            rows = "sessionmart_internal.stg_fleet__csv_rows"
            connection.execute(f"delete from {rows}")
            duckdb_relation(connection, folder, FLEET_FILES).insert_into(rows)
            for model in MODELS:
                sql = re.sub(r"'/.*/(?=\w+/\*/)", f"'{folder}/", (compiled / f"{model}.sql").read_text())
                sql = re.sub(r"'[\d-]{10} [\d:]{8}'", f"'{today}'", sql)
                schema = "main" if model.startswith("fleet") else "sessionmart_internal"
                connection.execute(f"create or replace table {schema}.{model} as {sql}")
        return project

    return rebuild


@pytest.fixture
def folder(exports, tmp_path):
    return shutil.copytree(exports[0], tmp_path / "exports")


def test_the_month_is_projected_at_its_pace_so_far(rebuilt, folder):
    (folder / "budgets.csv").write_text("team,month,budget\nSearch,2026-06,0.02\nPayments,2026-06,1")

    project = rebuilt(folder, today="2026-06-12")

    # Two replies in 12 days are five in 30.
    assert project.query(
        "select team, projected_usd, is_projected_over from fleet_projections order by 1"
    ) == [
        ("Payments", Decimal("7.5") * REPLY, False),
        ("Search", 5 * REPLY, True),
        ("unassigned", 5 * REPLY, None),
    ]
    assert "On course to overspend: Search." in project.cli("report", "fleet-budgets").stdout


def test_a_later_discount_applies_but_a_later_unpriced_copy_does_not(exports, rebuilt, folder, tmp_path):
    for name, cost in (("discounted", "0.004"), ("unpriced", "null")):
        machine = exports[1][2].copy(tmp_path / name)
        machine.execute(f"update billing_events set cost_usd = {cost} where session_id = 'in'")
        machine.cli("export", folder, "--owner", "007")
    for file in folder.rglob("*.parquet"):
        os.utime(file, (0, 0))

    costs = rebuilt(folder).query("select cost_usd from fleet_events where session_id = md5('in')")

    assert costs == [(Decimal("0.004"),)]


def test_format_1_is_read_alone(rebuilt):
    files = FORMAT_1 / "billing_events/*/*/*.parquet"
    written = duckdb.sql(f"select count(*), sum(cost_usd) from '{files}'").fetchall()

    assert rebuilt(FORMAT_1).query("select sum(calls), sum(cost_usd) from fleet_chargeback") == written


@pytest.mark.parametrize(("owner", "is_same_warehouse"), [("ada", False), ("ada", True), ("grace", False)])
def test_a_call_exported_in_both_formats_counts_once(upgraded, rebuilt, tmp_path, owner, is_same_warehouse):
    folder = shutil.copytree(FORMAT_1, tmp_path / "exports")
    if is_same_warehouse:
        adopt(folder, upgraded)
    upgraded.cli("export", folder, "--owner", owner)

    ours = dict(upgraded.query("select event_id, cost_usd from billing_events"))
    fleet = dict(rebuilt(folder).query("select event_id, cost_usd from fleet_events"))

    assert fleet.items() >= ours.items()
    # The calls of the two sessions that were pruned before the upgrade.
    assert {cost for event, cost in fleet.items() if event not in ours} == {REPLY, None}
    assert len(fleet) == len(ours) + 2


@pytest.fixture
def teams_with(rebuilt, folder):
    def read(**files):
        for name in ("teams", "budgets"):
            (folder / f"{name}.csv").unlink()
        for name, text in files.items():
            (folder / f"{name}.csv").write_text(text)
        spans = "sessionmart_internal.int_fleet__team_spans"
        return rebuilt(folder).query(f"select team, first_day from {spans} where person = '007' order by 2")

    return read


def test_without_csv_files_everyone_is_unassigned(teams_with):
    assert teams_with() == [("unassigned", date(1900, 1, 1))]


def test_a_repeated_membership_and_a_total_row_are_passed_over(teams_with):
    teams = "owner,team,valid_from\n007,A,2026-03-04\n007,a,2026-03-04"
    budgets = "team,month,budget\nA,2026-06,5\nTotal,,5"

    assert teams_with(teams=teams, budgets=budgets)[1:] == [("A", date(2026, 3, 4))]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("teams", "owner,team,valid_from\n\n007,A,3/4/2026", 'teams.csv, row 3: valid_from is "3/4/2026"'),
        ("teams", "owner,team,from,to\n007,A,2026-03-04,2026-03-01", "row 2: valid_to is before"),
        ("teams", "owner,team\n007,A\n007,B", "rows 2 and 3 put 007 in two teams"),
        ("budgets", "team,month,budget\nA,,5", "row 2: a budget needs a team and a month"),
        ("budgets", "team,month,budget\nA,2026-06,5\na,2026-06-01,6", "rows 2 and 3 both give A"),
    ],
)
def test_an_ambiguous_file_is_refused_with_the_cause(teams_with, name, text, message):
    with pytest.raises(duckdb.Error, match=re.escape(message)):
        teams_with(**{name: text})


@pytest.mark.spark
def test_spark_builds_the_same_marts_and_nothing_else(exports, fleet, tmp_path):
    project = Project(tmp_path)
    project.env |= {
        "SESSIONMART_FLEET": str(exports[0]),
        "SESSIONMART_TIMEZONE": ZONE,
        "SPARK_LOCAL_IP": "127.0.0.1",
    }
    # The JVM's own zone must not move any day.
    project.env["TZ"] = "America/Los_Angeles"

    project.dbt("build", "--target", "spark")

    results = json.loads((tmp_path / "target/run_results.json").read_text())["results"]
    assert all(
        "fleet" in node["unique_id"] for node in results if not node["unique_id"].startswith("operation")
    )
    assert [node["status"] for node in results if node["unique_id"].startswith("test")] == ["pass"] * 12
    for mart in (model for model in MODELS if model.startswith("fleet")):
        on_spark = f"'{tmp_path}/target/spark/warehouse/sessionmart.db/{mart}/*.parquet'"
        assert fleet.query(f"from {on_spark} order by all") == fleet.query(f"from {mart} order by all")
