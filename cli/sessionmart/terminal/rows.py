"""Prints rows as a table, JSON or CSV, so that transcript text always stays text."""

import argparse
import math
import re
import sys
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
lazy import csv
lazy import json

from sessionmart.terminal.text import plain, print_table

__all__ = ["Row", "add_format_option", "as_text", "plain", "print_rows"]

type Row = Sequence[object]

# Spreadsheets also take the full-width forms of these signs.
_FORMULA_START = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|\t")


def add_format_option(parser: argparse.ArgumentParser) -> None:
    """Add `--format`, which arrives as `args.format`."""
    parser.add_argument(
        "--format",
        choices=("table", "json", "csv"),
        default="table",
        help="table (the default) is for reading; json and csv are complete and unrounded",
    )


def print_rows(columns: Sequence[str], rows: Iterable[Row], output_format: str) -> None:
    """Print `rows` to standard output. JSON and CSV are written as the rows arrive."""
    if output_format == "json":
        _print_json(columns, rows)
    elif output_format == "csv":
        _print_csv(columns, rows)
    else:
        held = list(rows)
        numeric = {i for row in held for i, value in enumerate(row) if _is_number(value)}
        print_table(columns, [[as_text(value) for value in row] for row in held], numeric=numeric)


def as_text(value: object) -> str:
    """A value in full, as a table or CSV cell."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Decimal):
        digits = f"{value:f}"
        return digits.rstrip("0").rstrip(".") if "." in digits else digits
    if isinstance(value, list | tuple | dict):
        return json.dumps(_as_json(value), ensure_ascii=False)
    return str(value)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _as_json(value: object) -> object:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float | Decimal):
        # JSON has no spelling for NaN or infinity.
        return float(value) if math.isfinite(value) else None
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _as_json(item) for key, item in value.items()}
    return str(value)


def _print_json(columns: Sequence[str], rows: Iterable[Row]) -> None:
    sys.stdout.write("[")
    separator = "\n"
    for row in rows:
        # ASCII output escapes every control character, the 8-bit ones included.
        record = json.dumps(dict(zip(columns, map(_as_json, row), strict=True)))
        sys.stdout.write(f"{separator}  {record}")
        separator = ",\n"
    sys.stdout.write("\n]\n")


def _print_csv(columns: Sequence[str], rows: Iterable[Row]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(_csv_cell, columns))
    writer.writerows(map(_csv_cell, row) for row in rows)


def _csv_cell(value: object) -> str:
    text = plain(as_text(value))
    return f"'{text}" if not _is_number(value) and _FORMULA_START.match(text) else text
