"""Turns a complete dbt build into the record of a refresh, which replay.py runs.

The record has `steps` in dbt's order and then `tests`. Each names the `inputs` whose change calls for it:
earlier steps, ARCHIVE for anything that the loader writes, or one of the `filters`, the views that say that
they change only by gaining new lines.
"""

import json
from typing import Any

# What macros/materializations/tracked_table.sql logs before each table's statements.
EVENT_PREFIX = "sessionmart refresh: "
ARCHIVE = "archive"

_WITHOUT_ROWS = ("tracked_view", "view", "ephemeral")


class NotReplayableError(Exception):
    """The project has something that only dbt can keep current."""


def record_of(manifest: Any, nodes: list[Any], events: list[str]) -> dict[str, Any] | None:
    """`nodes` are those that dbt ran, in order. None if every refresh has to go through dbt."""
    refreshes = {refresh["model"]: refresh for refresh in map(json.loads, events)}
    parameters = {name: sql for each in refreshes.values() for name, sql in each["parameters"].items()}
    graph = _Graph(manifest, nodes, set(refreshes), "\n".join(parameters.values()))
    try:
        for node in nodes:
            _check_replayable(node)
        steps = [
            graph.step(node, refreshes[node.unique_id]["statements"])
            for node in nodes
            if node.unique_id in refreshes
        ]
        tests = [graph.step(node, [_failure_query(node)]) for node in nodes if _can_fail_a_refresh(node)]
    except NotReplayableError:
        return None
    return (
        {"steps": steps, "tests": tests, "parameters": parameters, "filters": graph.filters}
        if steps
        else None
    )


def _check_replayable(node: Any) -> None:
    if node.resource_type in ("model", "snapshot") and node.config.meta.get("refresh") != "lookup":
        has_hooks = node.config.pre_hook or node.config.post_hook
        is_recorded = node.config.materialized == "tracked_table" and not has_hooks
        if not (is_recorded or node.config.materialized in _WITHOUT_ROWS):
            raise NotReplayableError
    elif node.resource_type == "test" and node.config.store_failures:
        raise NotReplayableError


def _can_fail_a_refresh(node: Any) -> bool:
    is_error = node.resource_type == "test" and node.config.severity.lower() == "error"
    return is_error and "whole_build" not in node.tags


def _failure_query(test: Any) -> str:
    """As dbt's `test` materialization has it: true if the test fails."""
    limit = "" if test.config.limit is None else f"limit {test.config.limit}"
    return f"select {test.config.fail_calc} {test.config.error_if} from (\n{test.compiled_code}\n{limit})"


class _Graph:
    def __init__(self, manifest: Any, nodes: list[Any], steps: set[str], parameter_queries: str) -> None:
        self._nodes = manifest.nodes | {node.unique_id: node for node in nodes}
        self._ran = {node.unique_id for node in nodes}
        self._sources = manifest.sources
        self._steps = steps
        self._parameter_queries = parameter_queries
        self.filters: dict[str, str] = {}

    def step(self, node: Any, statements: list[str]) -> dict[str, Any]:
        return {"name": node.name, "inputs": sorted(self._inputs(node)), "statements": statements}

    def _inputs(self, node: Any) -> set[str]:
        return {name for parent in node.depends_on.nodes for name in self._seen_through(parent)}

    def _seen_through(self, unique_id: str) -> set[str]:
        if self._is_loaded(unique_id):
            return {ARCHIVE}
        if unique_id in self._sources:
            raise NotReplayableError
        node = self._nodes[unique_id]
        if unique_id in self._steps:
            return {node.name}
        if node.config.materialized not in _WITHOUT_ROWS:
            return set()
        # A view that lists the sessions to refresh says where to work, not that there is work.
        if node.relation_name and node.relation_name in self._parameter_queries:
            return set()
        if node.relation_name and node.config.meta.get("refresh") == "new_lines":
            self.filters[node.name] = node.relation_name
            return {node.name}
        return self._inputs(node)

    def _is_loaded(self, unique_id: str) -> bool:
        """The archive's tables, and the model that runs the loader, which the command leaves out."""
        if unique_id in self._sources:
            return bool(self._sources[unique_id].schema == "sessionmart_archive")
        return unique_id not in self._ran and self._nodes[unique_id].config.materialized == "table"
