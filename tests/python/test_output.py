import csv
import io
import json
from datetime import date
from decimal import Decimal

import pytest

from sessionmart.terminal.cells import cell
from sessionmart.terminal.rows import print_rows


@pytest.fixture
def printed(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")

    def capture(columns, rows, output_format):
        print_rows(columns, iter(rows), output_format)
        return capsys.readouterr().out

    return capture


@pytest.mark.parametrize("output_format", ["table", "json", "csv"])
def test_no_control_character_is_printed(printed, output_format):
    hostile = "a\x1b[2J\x07\r\x00\x7f\x9b\u202eb"
    output = printed([hostile, "nested"], [(hostile, [hostile])], output_format)
    assert output.replace("\n", "").isprintable()


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1", "@A1", " =1", "\t1", "\x1b=1", "\r=1", "\uff1d1"])
def test_csv_text_is_never_a_formula_and_numbers_stay_numbers(printed, formula):
    header, row = csv.reader(io.StringIO(printed([formula, "n"], [(formula, -1)], "csv")))
    assert (header[0][0], row[0][0], row[1]) == ("'", "'", "-1")


def test_csv_keeps_lines_and_small_amounts(printed):
    output = printed(["a", "b", "c"], [('x,"y"\nz', Decimal("1E-12"), None)], "csv")
    assert list(csv.reader(io.StringIO(output)))[1] == ['x,"y"\nz', "0.000000000001", ""]


def test_json_is_an_array_of_objects_with_plain_values(printed):
    row = (Decimal("0.004500"), date(2026, 6, 10), float("nan"), {"n": [Decimal(1)]})
    assert json.loads(printed("abcd", [row], "json")) == [
        {"a": 0.0045, "b": "2026-06-10", "c": None, "d": {"n": [1]}}
    ]
    assert json.loads(printed("a", [], "json")) == []


def test_a_table_cuts_text_and_never_numbers(printed):
    assert printed(["words", "n"], [("日本" * 30, 123456789)], "table").splitlines()[2] == (
        "日本" * 7 + "…  123456789"
    )


def test_a_table_too_wide_becomes_a_block_for_each_row(printed):
    lines = printed("abcde", [[10**10] * 5], "table").splitlines()
    assert lines[1:] == [f"{column}  10000000000" for column in "abcde"]


@pytest.mark.parametrize(
    ("column", "value", "shown"),
    [
        ("cost_usd", Decimal("1234.567"), "$1,234.57"),
        ("cost_usd", 0.001, "<$0.01"),
        ("cost_usd", None, "unpriced"),
        ("difference_usd", -2, "-$2.00"),
        ("total_tokens", 999, "999"),
        ("total_tokens", 999_999, "1.0M"),
        ("failure_rate", 0.125, "12.5%"),
        ("idle_ms", 59_900, "1m00s"),
        ("idle_ms", 7_800_000, "2h10m"),
        ("calls", 12345, "12,345"),
    ],
)
def test_a_columns_name_sets_its_look(column, value, shown):
    assert cell(column, value) == shown
