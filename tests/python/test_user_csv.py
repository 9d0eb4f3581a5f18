"""The one reader of users' CSV files."""

from datetime import date
from decimal import Decimal

import pytest

from sessionmart_csv.layouts import CONFIG_FILES, FLEET_FILES
from sessionmart_csv.relation import rows_in, rows_of


def read(name, text):
    return rows_of(name, text if isinstance(text, bytes) else text.encode(), CONFIG_FILES | FLEET_FILES)


@pytest.mark.parametrize(
    "text",
    [
        "model,input,output,effective_date\nm,3.125,1250,2026-03-14",
        "\ufeffModel ,Output,Input,Effective Date,Notes\r\n M ,1250,3.125,2026/03/14,ok\r\n,,,,\r\n",
        'Rates for 2026\n\nmodel,input,output,effective_date,\nm,$3.125,"$1,250.00",3/14/2026,\n',
        "sep=;\nmodel;input;output;effective_date\nm;3,125;1.250,00;14.03.2026\n",
        "model;input;output;cache_read;effective_date\nm;3,125;1.250;0,3;14/03/2026\n",
        "model\tinput\toutput\teffective_date\nm\t3.1250\t1.25E+03\t14 Mar 2026\n",
        ',model,input,output,effective_date,checked\n0,m,3.125,1\u202f250,"March 14th, 2026",2026-01-02\n',
    ],
)
def test_rates_read_the_same_however_they_were_saved(text):
    [row] = read("prices.csv", text)
    assert [row[name] for name in ("model", "input", "output", "effective_date")] == [
        "m",
        Decimal("3.125"),
        1250,
        date(2026, 3, 14),
    ]


@pytest.mark.parametrize("cell", ["200000", '"200,000"', "200.000", "200 000", "200000.0", "2E+05"])
def test_a_whole_number(cell):
    [row] = read("prices.csv", f"model,input,output,long_context_threshold\nm,1,2,{cell}")
    assert row["long_context_threshold"] == 200_000


@pytest.mark.parametrize(
    "text",
    [
        "owner\tteam\tstart date\r007\tA\t2026/3/4\r",
        "owner,team,valid_from\n007,A,2026-03-04 00:00:00",
        'owner,team,valid_from\n007,A,"Mar 4, 2026"',
        "owner,team,valid_from\n007,A,04-Mar-26",
        "owner,team,valid_from\n007,A,4.3.2026",
        "owner,team,valid_from\nbo,B,3/31/2026\n007,A,3/4/2026",
        "owner,team,valid_from\nbo,B,31/3/26\n007,A,4/3/26",
        'note,owner,team,valid_from\n5" disk,bo,B,\n,,,\nsay "hi",007,A,2026-03-04',
    ],
)
def test_a_membership_is_read_however_it_was_saved(text):
    row = read("teams.csv", text)[-1]
    assert (row["owner"], row["team"], row["valid_from"]) == ("007", "A", date(2026, 3, 4))


@pytest.mark.parametrize(
    "row",
    [
        "A;01.06.2026;1.234,50",
        "A;June 2026;1 234,5 USD",
        "A;06/2026;1.2345E+03\nTotal;;1234.5",
        "A;Jun-26;$1,234.50",
        "A;6/1/2026;1'234.50",
        "A;2026-06-30;1234.5",
    ],
)
def test_a_budget_is_read_however_it_was_saved(row):
    budget = read("budgets.csv", f"Team;Month;Budget (USD)\n{row}")[0]
    assert (budget["month"], budget["budget_usd"]) == (date(2026, 6, 1), Decimal("1234.5"))


@pytest.mark.parametrize("text", ["", "\ufeff,,\n", "model,input,output\n"])
def test_a_file_may_have_no_rows(text):
    assert read("prices.csv", text) == []


def test_files_are_found_whatever_their_case(tmp_path):
    (tmp_path / "Projects.CSV").write_text("Path,Name\nC:\\src\\*,Shop\n")
    (tmp_path / "notes.csv").write_text("anything")

    [row] = rows_in(tmp_path, CONFIG_FILES)

    assert (row["file_name"], row["row_no"], row["pattern"]) == ("projects.csv", 2, "C:\\src\\*")
    assert rows_in(tmp_path / "absent", CONFIG_FILES) == []


PRICES = "model,input,output"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("prices", f"{PRICES}\nm,1,2\nn,n/a,2", 'prices.csv, row 3: input is "n/a"'),
        ("prices", f"{PRICES}\n\nm,-1,2", 'row 3: input is "-1"'),
        ("prices", f"{PRICES}\nm,€3,2", 'row 2: input is "€3"'),
        ("prices", f"{PRICES}\nm,1e30,2", 'row 2: input is "1e30"'),
        ("prices", f"{PRICES}\nm,,2", "row 2: input is empty"),
        ("prices", "model;input;output\nm;1,250;2", 'row 2: input is "1,250"'),
        ("prices", f"{PRICES}\nm,4,5,22", 'row 2: "22" is under no column name'),
        ("prices", f"{PRICES}\nOpus 4.6,1,2", 'row 2: model is "Opus 4.6"'),
        ("prices", f"{PRICES},effective_date\nm,1,2,03/04/2026", 'effective_date is "03/04/2026"'),
        ("prices", f"{PRICES},start date\nm,1,2,2026-03-04", "did you mean effective_date?"),
        ("prices", f"{PRICES},cache write\nm,1,2,3", "did you mean cache_write_5m?"),
        ("prices", "model,input,input,output\nm,1,2,3", "the column input appears twice"),
        ("prices", "m,1,2", "prices.csv: no row names the columns model, input, output"),
        ("prices", f'{PRICES},note\nm,1,2,"5 inch\nn,1,2,', "row 2: a quote is never closed"),
        ("discounts", "model,discount_percent\n*,0.15", 'discounts.csv, row 2: discount_percent is "0.15"'),
        ("discounts", "model,discount_percent\n*,120", 'row 2: discount_percent is "120"'),
        ("projects", "pattern,project\n/a,x\x1b[2J", 'row 2: project is "x\\u001b[2J"'),
        ("teams", "owner,team\n007,Zürich".encode("cp1252"), "row 2: this is not UTF-8"),
        ("teams", "owner,team,valid_from\n\n007,A,3/4/2026", 'teams.csv, row 3: valid_from is "3/4/2026"'),
        ("teams", "owner,team,valid_from\n007,A,2026-02-30", '"2026-02-30"'),
        ("teams", "owner,team,moved\n007,A,2026-03-04", '"moved" is not known; did you mean valid_from?'),
        ("teams", "person,group\n007,A", "no row names the columns owner, team"),
        ("budgets", "team;month;budget\nA;2026-06;1.500", 'row 2: budget_usd is "1.500"'),
        ("budgets", "team,month,budget,\nA,2026-06,1,500", '"500" is under no column name'),
    ],
)
def test_a_doubtful_file_is_refused_with_the_cause(name, text, message):
    [row] = read(f"{name}.csv", text)
    assert message in row["problem"]
