import json
import re
import shutil
from datetime import date
from decimal import Decimal

import duckdb
import pytest

from sessionmart_csv.layouts import FLEET_FILES
from sessionmart_csv.relation import duckdb_relation
from support.fleet import NEIL, ZONE, exported_fleet
from support.project import Project

REPLY = Decimal("0.0045")
JUNE, JULY, AUGUST = (date(2026, month, 1) for month in (6, 7, 8))
ZURICH = "R&D; Zürich"
MARTS = ("events", "daily_costs", "chargeback", "budgets", "team_activity", "tool_health")


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    return exported_fleet(tmp_path_factory.mktemp("exports"))


@pytest.fixture(scope="module")
def fleet(exports, tmp_path_factory):
    """Built on a machine that has no transcripts."""
    project = Project(tmp_path_factory.mktemp("finance"))
    project.summary = project.cli("fleet", exports[0], "--timezone", ZONE).stdout
    return project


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
    ]


def test_sessions_turns_and_tool_calls_count_once(fleet):
    assert fleet.query(
        "select team, active_people, sessions, turns from fleet_team_activity where month = ? order by all",
        JUNE,
    ) == [("Payments", 1, 3, 3), ("Search", 2, 2, 2), ("unassigned", 2, 3, 3)]
    assert fleet.query("from fleet_tool_health") == [(JUNE, "Payments", "Bash", 1, 1, 1, 1, 1.0, 2000, 2)]


@pytest.mark.parametrize(
    "name", ["daily", "teams", "projects", "models", "chargeback", "budgets", "activity"]
)
def test_every_cost_report_adds_up(fleet, name):
    rows = json.loads(fleet.cli("report", f"fleet-{name}", "--format", "json").stdout)

    assert sum(row["cost_usd"] or 0 for row in rows) == pytest.approx(0.0405)
    assert "$0.04" in fleet.cli("report", f"fleet-{name}").stdout


def test_a_report_prints_any_name_in_an_ascii_locale(fleet, tmp_path):
    project = fleet.copy(tmp_path)
    project.env |= {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    assert ZURICH in project.cli("report", "fleet-teams", "--format", "csv").stdout


def test_a_monthly_report_keeps_the_months_that_the_period_touches(fleet):
    def tools(*period):
        return json.loads(fleet.cli("report", "fleet-tools", "--format", "json", *period).stdout)

    assert [row["failure_rate"] for row in tools("--since", "2026-06-20", "--until", "2026-06-21")] == [1]
    assert tools("--since", "2026-07-01") == []


def test_a_newer_export_is_refused_and_the_last_tables_stay(exports, fleet, tmp_path):
    project = fleet.copy(tmp_path)
    folder = shutil.copytree(exports[0], tmp_path / "exports")
    newer = folder / "turns/owner=007/month=2026-06/ffff.parquet"
    duckdb.execute(f"copy (select 2 as format_version, 'zed' as owner, 1 as renamed) to '{newer}'")

    done = project.cli("fleet", folder, check=False)

    assert done.returncode == 1
    assert "the export of zed has format version 2" in done.stderr.splitlines()[-1]
    assert project.value("select count(*) from fleet_events") == 10


def test_a_folder_without_exports_or_an_unknown_zone_is_refused(exports, tmp_path):
    project = Project(tmp_path)

    assert "sessionmart export" in project.cli("fleet", tmp_path, check=False).stderr
    assert "Mars/Base" in project.cli("fleet", exports[0], "--timezone", "Mars/Base", check=False).stderr
    assert not project.db.exists()


@pytest.fixture
def teams_with(fleet, tmp_path):
    """Runs the SQL that dbt compiled on other CSV files, which is quicker than a build. Gives 007's teams."""

    def read(**files):
        for name, text in files.items():
            (tmp_path / f"{name}.csv").write_text(text)
        compiled = fleet.folder / "target/compiled/sessionmart/models/fleet"
        with duckdb.connect(shutil.copy(fleet.db, tmp_path)) as connection:
            connection.execute("use sessionmart_internal; delete from stg_fleet__csv_rows")
            duckdb_relation(connection, tmp_path, FLEET_FILES).insert_into("stg_fleet__csv_rows")
            for model in ("int_fleet__csv_rows", "int_fleet__team_spans", "fleet_budgets"):
                sql = (compiled / f"{model}.sql").read_text()
                connection.execute(f"create or replace table {model} as {sql}")
            spans = "select team, first_day from int_fleet__team_spans where person = '007' order by 2"
            return connection.execute(spans).fetchall()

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
    assert [node["status"] for node in results if node["unique_id"].startswith("test")] == ["pass"] * 3
    for mart in MARTS:
        on_spark = f"'{tmp_path}/target/spark/warehouse/sessionmart.db/fleet_{mart}/*.parquet'"
        assert fleet.query(f"from {on_spark} order by all") == fleet.query(f"from fleet_{mart} order by all")
