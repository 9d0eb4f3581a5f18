"""The user's prices.csv, discounts.csv and aliases.csv, and the cloud region setting."""

import re
from decimal import Decimal

import duckdb
import pytest

from sessionmart_csv.layouts import CONFIG_FILES
from sessionmart_csv.relation import duckdb_relation
from support.lines import assistant, write
from support.project import Project

FILES = {
    "prices.csv": "model,input,output,effective_date\nclaude-opus-4.6,4,10,2026-06-01\nhouse-model,1,2,\n",
    "discounts.csv": "model,discount_percent,effective_date\nclaude-*,10%,2026-05-01\nclaude-haiku-4-5,0,\n",
    "aliases.csv": "alias,model\nProd Deployment,claude-opus-4-6\n",
    "projects.csv": "pattern,project\n/srv/a_b/*,Inner\n/srv/*-shop,Shop\nc:/Work/,Work\n/srv/*,Rest\n",
}
PROJECTS = {
    "/srv/a_b/web": "Inner",
    "/srv/a-b/web": "Rest",
    "/srv/old-shop": "Shop",
    "/srv/new-shop/src": "Shop",
    "C:\\work\\api": "Work",
    "C:\\workshop": "C:\\workshop",
}
# Each call has 1,000 input, 100 output and 10,000 cache read tokens.
CALLS = [
    ("claude-opus-4-6", "2026-04-30", "0.0125", "list"),
    ("claude-opus-4-6", "2026-05-01", "0.01125", "contract"),
    ("claude-opus-4-6", "2026-06-01", "0.009", "contract"),
    ("Prod Deployment", "2026-06-01", "0.009", "contract"),
    ("claude-haiku-4-5", "2026-06-01", "0.0025", "list"),
    ("us.anthropic.claude-haiku-4-5", "2026-06-01", "0.00275", "list"),
    ("global.anthropic.claude-haiku-4-5", "2026-06-01", "0.0025", "list"),
    ("gpt-5", "2026-06-01", "0.0035", "list"),
    ("house-model", "2026-06-01", None, None),
]
COSTS = "select cost_usd, price_source from billing_events where session_id = 's' order by entry_id"
BUILD = ("build", "--select", "+billing_events", "--exclude-resource-type", "test", "unit_test")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("own-prices"))
    config = project.folder / "Zoë's prices [2026]"
    config.mkdir()
    project.env["SESSIONMART_CONFIG"] = str(config)
    for name, content in FILES.items():
        (config / name).write_text(content)
    usage = {"cache_read_input_tokens": 10_000}
    lines = [
        assistant("s", 0, f"msg_{n}", model=model, usage=usage, timestamp=f"{day}T12:00:00Z")
        for n, (model, day, _, _) in enumerate(CALLS)
    ]
    write(project.sources / "projects" / "-shop" / "s.jsonl", lines)
    elsewhere = [assistant(f"p{n}", 0, f"msg_p{n}", cwd=cwd) for n, cwd in enumerate(PROJECTS)]
    write(project.sources / "projects" / "-shop" / "elsewhere.jsonl", elsewhere)
    project.dbt(*BUILD)
    return project, config


@pytest.fixture
def read_with(built, tmp_path):
    """Runs the compiled lookup model over one other file, which spares a dbt run for each case."""
    project, _ = built

    def read(name, content):
        (tmp_path / name).write_text(content)
        model = "int_model_aliases" if name == "aliases.csv" else "int_prices"
        [compiled] = (project.folder / "target" / "compiled").rglob(f"{model}.sql")
        with duckdb.connect(project.db, read_only=True) as connection:
            connection.register("other_files", duckdb_relation(connection, tmp_path, CONFIG_FILES))
            sql = re.sub(r'\S+"stg_user_files"', "other_files", compiled.read_text())
            return connection.execute(sql).fetchall()

    return read


def test_contracts_discounts_and_aliases_apply_from_their_dates(built):
    assert built[0].query(COSTS) == [(cost and Decimal(cost), source) for _, _, cost, source in CALLS]


def test_the_first_matching_pattern_names_a_project(built):
    named = built[0].query(
        "select project from billing_events where session_id like 'p%' order by session_id"
    )
    assert [project for (project,) in named] == list(PROJECTS.values())


@pytest.mark.slow
def test_new_settings_reprice_calls_already_built(built, tmp_path):
    project = built[0].copy(tmp_path)
    project.env["SESSIONMART_CONFIG"] = str(tmp_path)
    project.env["SESSIONMART_CLOUD_REGION"] = "regional"
    project.dbt(*BUILD)
    expected = ["0.01375"] * 3 + [None, "0.00275", "0.00275", "0.0025", "0.0035", None]
    assert [cost for cost, _ in project.query(COSTS)] == [cost and Decimal(cost) for cost in expected]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("prices.csv", "model,input,output\nm,0.000003,0.000015", "row 2: 1.5e-05 is not in dollars per"),
        ("prices.csv", "model,input,output\nclaude-*,1,2", "row 2: claude-* is a pattern"),
        ("prices.csv", "model,input,output\nclaude-opus-5-fast,1,2", "give that model a fast_multiplier"),
        ("prices.csv", "model,input,output\nclaude-opus-4-0,1,2\nclaude-4-opus,1,3", "that date in row 2"),
        ("discounts.csv", "model,discount_percent\nopus,10", "row 2: opus matches no model"),
        ("discounts.csv", "model,discount_percent\n*,10\n*,20", "row 3: * already has a discount"),
        ("aliases.csv", "alias,model\nprod,claude-opus-9", "aliases.csv, row 2: claude-opus-9 has no price"),
        ("aliases.csv", "alias,model\nprod,gpt-5\nProd,o3", 'row 3: "prod" is already an alias of gpt-5'),
    ],
)
def test_a_row_that_makes_no_sense_is_named(read_with, name, content, message):
    with pytest.raises(duckdb.InvalidInputException, match=re.escape(message)):
        read_with(name, content)


@pytest.mark.slow
def test_an_unreadable_file_stops_the_build_in_one_line(built, tmp_path):
    project = built[0].copy(tmp_path)
    project.env["SESSIONMART_CONFIG"] = str(tmp_path)
    (tmp_path / "prices.csv").write_text("model,input,output\nm,n/a,2")

    done = project.cli("build", check=False)

    assert done.returncode == 1
    assert 'prices.csv, row 2: input is "n/a"' in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr
