"""The user's prices.csv, discounts.csv and aliases.csv, and the cloud region setting."""

from decimal import Decimal

import duckdb
import pytest

from support.lines import assistant, write
from support.project import Project

FILES = {
    "prices.csv": "model,input,output,effective_date\nclaude-opus-4.6,4,10,2026-06-01\nhouse-model,1,2,\n",
    "discounts.csv": "model,discount_percent,effective_date\nclaude-*,10%,2026-05-01\nclaude-haiku-4-5,0,\n",
    "aliases.csv": "alias,model\nProd Deployment,claude-opus-4-6\n",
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
COSTS = "select cost_usd, price_source from sessionmart_internal.int_priced_calls order by entry_id"
BUILD = ("run", "--select", "+int_priced_calls")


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
    project.dbt("seed")
    project.dbt(*BUILD)
    return project, config


@pytest.fixture
def read_with(built):
    """Runs the compiled lookup model over other content of one file, which spares a dbt run for each case."""
    project, config = built

    def read(name, content, select="count(*)", where="true"):
        (config / name).write_bytes(content.encode())
        model = "int_model_aliases" if name == "aliases.csv" else "int_prices"
        [compiled] = (project.folder / "target" / "compiled").rglob(f"{model}.sql")
        return project.query(f"select {select} from ({compiled.read_text()}\n) where {where}")

    yield read
    for name, content in FILES.items():
        (config / name).write_text(content)


def test_contracts_discounts_and_aliases_apply_from_their_dates(built):
    assert built[0].query(COSTS) == [(cost and Decimal(cost), source) for _, _, cost, source in CALLS]


def test_new_settings_reprice_calls_already_built(built, tmp_path):
    project = built[0].copy(tmp_path)
    project.env["SESSIONMART_CLOUD_REGION"] = "regional"
    project.dbt(*BUILD)
    expected = ["0.01375"] * 3 + [None, "0.00275", "0.00275", "0.0025", "0.0035", None]
    assert [cost for cost, _ in project.query(COSTS)] == [cost and Decimal(cost) for cost in expected]


@pytest.mark.parametrize(
    "content",
    [
        "model,input,output,effective_date\nm,3.125,1250,2026-03-14",
        "\ufeffModel ,Output,Input,Effective Date,Notes\r\n m ,1250,3.125,2026/03/14,ok\r\n,,,,\r\n",
        'Rates for 2026\n\nmodel,input,output,effective_date,\nm,$3.125,"$1,250.00",3/14/2026,\n',
        "sep=;\nmodel;input;output;effective_date\nm;3,125;1.250,00;14.03.2026\n",
        "model;input;output;cache_read;effective_date\nm;3,125;1.250;0,3;14/03/2026\n",
        "model\tinput\toutput\teffective_date\nm\t3.1250\t1.25E+03\t14 Mar 2026\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read_with, content):
    rows = read_with("prices.csv", content, "input, output, valid_from::text", "price_key = 'm'")
    assert rows == [(Decimal("3.125"), 1250, "2026-03-14")]


@pytest.mark.parametrize("content", ["", "model,input,output\n"])
def test_a_file_without_rows_changes_nothing(read_with, content):
    assert read_with("prices.csv", content, "distinct input", "price_key = 'gpt-5'") == [(Decimal("1.25"),)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("prices.csv", "model,input,output\nm,1,2\nn,n/a,2", 'prices.csv, row 3: input is "n/a"'),
        ("prices.csv", "model,input,output\n\nm,-1,2", 'row 3: input is "-1"'),
        ("prices.csv", "model,input,output\nm,€3,2", 'row 2: input is "€3"'),
        ("prices.csv", "model,input,output\nm,,2", "row 2: input is empty"),
        ("prices.csv", "model;input;output\nm;1,250;2", 'row 2: input is "1,250"'),
        ("prices.csv", "model,input,output\nm,4,5,22", 'row 2: "22" is under no column name'),
        (
            "prices.csv",
            "model,input,output\nm,0.000003,0.000015",
            "row 2: 1.5e-05 is not in dollars per million",
        ),
        ("prices.csv", "model,input,output\nOpus 4.6,1,2", 'row 2: model is "Opus 4.6"'),
        ("prices.csv", "model,input,output\nclaude-*,1,2", "row 2: claude-* is a pattern"),
        ("prices.csv", "model,input,output\nclaude-opus-5-fast,1,2", "give that model a fast_multiplier"),
        ("prices.csv", "model,input,output\nclaude-opus-4-0,1,2\nclaude-4-opus,1,3", "that date in row 2"),
        (
            "prices.csv",
            "model,input,output,effective_date\nm,1,2,03/04/2026",
            'effective_date is "03/04/2026"',
        ),
        ("prices.csv", "model,input,output,start date\nm,1,2,2026-03-04", "did you mean effective_date?"),
        ("prices.csv", "model,input,input,output\nm,1,2,3", "the column input appears twice"),
        ("prices.csv", "m,1,2", "prices.csv: no row names the columns model, input, output"),
        (
            "discounts.csv",
            "model,discount_percent\n*,0.15",
            'discounts.csv, row 2: discount_percent is "0.15"',
        ),
        ("discounts.csv", "model,discount_percent\n*,120", 'row 2: discount_percent is "120"'),
        ("discounts.csv", "model,discount_percent\nopus,10", "row 2: opus matches no model"),
        ("discounts.csv", "model,discount_percent\n*,10\n*,20", "row 3: * already has a discount"),
        ("aliases.csv", "alias,model\nprod,claude-opus-9", "aliases.csv, row 2: claude-opus-9 has no price"),
        ("aliases.csv", "alias,model\nprod,gpt-5\nProd,o3", 'row 3: "prod" is already an alias of gpt-5'),
    ],
)
def test_a_doubtful_value_stops_the_build_and_is_named(read_with, name, content, message):
    with pytest.raises(duckdb.InvalidInputException) as raised:
        read_with(name, content)
    assert message in str(raised.value)
