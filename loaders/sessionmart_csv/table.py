"""Finds the table in a file, and reads its rows."""

import csv
import difflib
import io
import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from sessionmart_csv.cells import DATE, MODEL_ID, MONTH, TEXT, Habits
from sessionmart_csv.layouts import Column

Row = dict[str, object]

_SEPARATORS = ",;\t|"
_LAST_ROW = "\ufdd0"


class DoubtfulFile(Exception):
    """The file is invalid, or can be read in two ways."""


@dataclass(frozen=True)
class _Table:
    separator: str
    header: list[str]
    columns: dict[int, Column]
    rows: dict[int, list[str]]


def read(path: str, content: bytes, layout: tuple[Column, ...]) -> list[Row]:
    """The file's rows, each with its `row_no` and its `place`, which begins a message about it."""
    try:
        text = unicodedata.normalize("NFC", content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        row_no = content.count(b"\n", 0, error.start) + 1
        raise DoubtfulFile(f"{path}, row {row_no}: this is not UTF-8; save the file as CSV UTF-8") from None
    if not re.search(r"\w", text):
        return []
    table = _find_table(path, text, layout)
    _check_headings(path, table, layout)
    cells = [(column.kind, cell) for row in table.rows.values() for column, cell in _named(table, row)]
    habits = Habits.of(
        numbers=(cell for kind, cell in cells if kind not in (TEXT, MODEL_ID, DATE, MONTH)),
        dates={cell for kind, cell in cells if kind in (DATE, MONTH)},
        separator=table.separator,
    )
    return [
        _values(f"{path}, row {n}: ", table, row, habits) | {"row_no": n} for n, row in table.rows.items()
    ]


def _find_table(path: str, text: str, layout: tuple[Column, ...]) -> _Table:
    """The header is the first row that names the required columns, with whichever separator it takes."""
    required = [column for column in layout if column.is_required]
    for separator in _SEPARATORS:
        # The parser lets an open quote swallow the rest of a file. The extra row shows when it has.
        lines = io.StringIO(f"{text}\n{_LAST_ROW}", newline=None)
        try:
            parsed = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        except csv.Error:
            continue
        rows = [[cell.replace("\xa0", " ").strip() for cell in row] for row in parsed]
        for header_no, header in enumerate(rows, 1):
            columns = {
                n: column for n, cell in enumerate(header) for column in layout if _names(cell, column)
            }
            if all(column in columns.values() for column in required):
                if rows[-1] != [_LAST_ROW]:
                    raise DoubtfulFile(f"{path}, row {len(rows)}: a quote is never closed")
                below = enumerate(rows[header_no:-1], header_no + 1)
                return _Table(separator, header, columns, {n: row for n, row in below if any(row)})
    raise DoubtfulFile(f"{path}: no row names the columns {', '.join(column.name for column in required)}")


def _letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.lower())


def _names(heading: str, column: Column) -> bool:
    letters = _letters(heading)
    return letters == _letters(column.name) or bool(column.also and re.fullmatch(column.also, letters))


def _check_headings(path: str, table: _Table, layout: tuple[Column, ...]) -> None:
    """Other columns are ignored, but not one that seems meant for ours: a start date would go with it."""
    found = list(table.columns.values())
    strays = {n: heading for n, heading in enumerate(table.header) if heading and n not in table.columns}
    for column in layout:
        if found.count(column) > 1:
            raise DoubtfulFile(f"{path}: the column {column.name} appears twice")
        for n, heading in strays.items() if column not in found else ():
            if _seems_meant_for(column, heading, [row[n] for row in table.rows.values() if n < len(row)]):
                raise DoubtfulFile(
                    f"{path}: the column {_shown(heading)} is not known; did you mean {column.name}?"
                )


def _seems_meant_for(column: Column, heading: str, cells: list[str]) -> bool:
    name, letters = _letters(column.name), _letters(heading)
    if letters.startswith(name) or difflib.get_close_matches(letters, [name], cutoff=0.85):
        return True
    if column.name == "effective_date":
        return bool(
            {"date", "from", "since", "start", "effective"} & set(re.split("[^a-z]", heading.lower()))
        )
    return column.name == "valid_from" and any(re.fullmatch(r"\d+([-/.]\d+){2}", cell) for cell in cells)


def _named(table: _Table, row: list[str]) -> Iterator[tuple[Column, str]]:
    return ((column, row[n] if n < len(row) else "") for n, column in table.columns.items())


def _values(place: str, table: _Table, row: list[str], habits: Habits) -> Row:
    for n, cell in enumerate(row):
        if cell and (n >= len(table.header) or (n > 0 and not table.header[n] and cell[0].isdigit())):
            raise DoubtfulFile(
                f"{place}{_shown(cell)} is under no column name; "
                "put quotes around a value that holds the separator"
            )
    values: Row = {"place": place}
    for column, cell in _named(table, row):
        if cell:
            values[column.name] = column.kind.parse(cell, habits)
            if values[column.name] is None:
                raise DoubtfulFile(f"{place}{column.name} is {_shown(cell)}; {column.kind.advice}")
        elif column.is_required and not column.may_be_empty:
            raise DoubtfulFile(f"{place}{column.name} is empty")
    return values


def _shown(cell: str) -> str:
    return json.dumps(cell[:80], ensure_ascii=not cell.isprintable())
