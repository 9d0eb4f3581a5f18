"""Runs the record of a refresh (see recording.py). It knows no model, and its own SQL is only bookkeeping."""

import re
from contextlib import suppress
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from sessionmart.build.recording import ARCHIVE
from sessionmart_warehouse.warehouse import fetch_value

# dbt works through more than these a part at a time, which bounds its memory.
MOST_LINES = 50_000

_PLACEHOLDER = re.compile(r"<<(\w+)>>")
_MARKER = re.compile(r"true /\* in a refresh: (.*?) \*/")


class ReplayError(Exception):
    """The record does not fit the warehouse, or a statement or a test failed. Nothing was changed."""


def replay(connection: DuckDBPyConnection, record: dict[str, Any], tested_through: int) -> None:
    """Bring every table up to the archive's last line, in one transaction."""
    connection.execute("begin")
    try:
        _Refresh(connection, record).run(tested_through)
        connection.execute("commit")
    except (ReplayError, duckdb.Error) as error:
        with suppress(duckdb.Error):
            connection.execute("rollback")
        raise ReplayError(str(error)) from error


def signatures(connection: DuckDBPyConnection) -> str:
    """Changes when any table is built from other SQL, other prices or a pruned archive."""
    return str(
        fetch_value(
            connection,
            """select (select generation from sessionmart_archive.info)
                || md5(string_agg(model || signature order by model))
            from sessionmart_internal.build_state""",
        )
    )


class _Refresh:
    def __init__(self, connection: DuckDBPyConnection, record: dict[str, Any]) -> None:
        self._connection, self._record = connection, record
        [(self._since, furthest, self._through)] = connection.execute(
            """select min(watermark), max(watermark), (select last_entry_id from sessionmart_archive.info)
            from sessionmart_internal.build_state"""
        ).fetchall()
        if self._since != furthest or signatures(connection) != record["signatures"]:
            raise ReplayError("Another build has changed the tables.")
        if self._through - self._since > MOST_LINES:
            raise ReplayError("There are too many new lines.")
        self._values = {"since": str(self._since), "through": str(self._through)}

    def run(self, tested_through: int) -> None:
        changed = {ARCHIVE, *self._filters_with_new_lines()}
        for step in self._record["steps"]:
            if not changed.isdisjoint(step["inputs"]) and sum(map(self._answer, step["statements"])):
                changed.add(step["name"])
        # Lines that plain dbt took in may have failed its tests.
        is_tested = tested_through == self._since
        for test in self._record["tests"]:
            [query] = test["statements"]
            if is_tested and changed.isdisjoint(test["inputs"]):
                continue
            if self._answer(_MARKER.sub(r"\1", query) if is_tested else _MARKER.sub("true", query)):
                raise ReplayError(f"The test {test['name']} failed.")
        self._connection.execute(
            "update sessionmart_internal.build_state set watermark = ? where watermark is not null",
            [self._through],
        )

    def _filters_with_new_lines(self) -> list[str]:
        queries = [
            f"select {number} where exists (from {relation} where entry_id > {self._since})"
            for number, relation in enumerate(self._record["filters"].values())
        ]
        rows = self._connection.execute(" union all ".join(queries)).fetchall() if queries else []
        return [list(self._record["filters"])[number] for (number,) in rows]

    def _answer(self, sql: str) -> Any:
        """A query's one value, or the number of rows that a statement changed."""
        return fetch_value(self._connection, _PLACEHOLDER.sub(self._value, sql))

    def _value(self, placeholder: re.Match[str]) -> str:
        name = placeholder[1]
        if name not in self._values and name in self._record["parameters"]:
            self._values[name] = self._answer(self._record["parameters"][name])
        return self._values.get(name, placeholder[0])
