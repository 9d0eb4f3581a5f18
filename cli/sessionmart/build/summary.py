"""The few lines that end a build, and the figures that it leaves for the status line."""

import json
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from sessionmart.terminal.cells import counted
from sessionmart_warehouse.warehouse import fetch_value


def status_figures(connection: DuckDBPyConnection) -> Any:
    return json.loads(fetch_value(connection, Path(__file__).with_name("status.sql").read_text()))


def state_of(connection: DuckDBPyConnection) -> list[str]:
    """What the warehouse adds up to, what needs attention, and what to try next."""
    [figures] = connection.execute(Path(__file__).with_suffix(".sql").read_text()).fetchall()
    sessions, cost, first_day, last_day, unpriced_calls, unpriced_models, rejected, skipped, left_behind = (
        figures
    )

    days = f", {first_day} to {last_day}" if first_day else ""
    lines = [f"Cost so far: ${cost:,.2f} in {counted(sessions, 'session')}{days}."]
    models = unpriced_models or "no model"
    attention = {
        f"{counted(unpriced_calls, 'call')} without a price ({models})": unpriced_calls,
        counted(rejected, "rejected line"): rejected,
        f"{counted(skipped, 'file')} skipped": skipped,
    }
    if listed := "; ".join(text for text, count in attention.items() if count):
        lines.append(f"Attention: {listed}. See `sessionmart report health`.")
    if left_behind:
        lines.append(f"Not kept current, since this project has no such model: {left_behind}.")
    return [
        *lines,
        "Try: `sessionmart report daily`, `sessionmart report sessions`, `sessionmart dashboard`.",
    ]
