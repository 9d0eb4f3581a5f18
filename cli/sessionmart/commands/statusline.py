"""Print one line for Claude Code's status line: this session, today, the five-hour window and the cache.

It reads the client's JSON on standard input, prints from the last refresh, and starts another one in
the background.

Example, in Claude Code's settings.json:
  "statusLine": {"type": "command", "command": "sessionmart statusline"}
"""

import argparse
import fcntl
import json
import math
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from sessionmart.terminal.cells import dollars
from sessionmart_warehouse import account


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none of its own."""


def run(args: argparse.Namespace) -> int:
    try:
        client = {} if sys.stdin.isatty() else json.loads(sys.stdin.buffer.read())
    except ValueError, RecursionError:
        client = {}
    figures = account.read(args.db, "status") if args.db.exists() else None
    if not figures:
        print("sessionmart: run `sessionmart build` once")
        return 0
    failed = ["out of date: the last build failed"] if account.read(args.db, "failure") else []
    print(*parts(client, figures, time.time()), *failed, sep=" | ", flush=True)
    _start_refresh(args.db)
    return 0


def parts(client: Any, figures: dict[str, Any], now: float) -> list[str]:
    """`figures` are those of build/status.sql. Nothing in `client` is taken on trust."""
    session = figures["sessions"].get(str(_field(client, "session_id")))
    today = figures["today"]
    shown = [
        f"session {_cost(session)}" if session else None,
        f"today {_cost(today) if now < today['ends_at'] else dollars(0)}",
        _window(client, figures["window"], now),
        None if (week := _limit(client, "seven_day", "used_percentage")) is None else f"week {week:.0f}%",
        _cache(session, now) if session and session["cache_expires_at"] else None,
    ]
    return [part for part in shown if part]


def _cost(spend: dict[str, Any]) -> str:
    if not spend["unpriced_calls"]:
        return dollars(spend["cost_usd"] or 0)
    return f"{dollars(spend['cost_usd'])} + unpriced" if spend["cost_usd"] else "unpriced"


def _window(client: Any, window: dict[str, Any] | None, now: float) -> str | None:
    window = window if window and now < window["ends_at"] else None
    used = _limit(client, "five_hour", "used_percentage")
    ends_at = _limit(client, "five_hour", "resets_at") or (window["ends_at"] if window else 0)
    facts = [
        _cost(window) if window else None,
        None if used is None else f"{used:.0f}%",
        f"resets in {_span(ends_at - now)}" if ends_at > now else None,
    ]
    return f"window {', '.join(filter(None, facts))}" if any(facts) else None


def _cache(session: dict[str, Any], now: float) -> str:
    left, loss = session["cache_expires_at"] - now, session["rewrite_cost_usd"]
    if left > 0:
        return f"cache warm {_span(left)}" + ("" if loss is None else f", {dollars(loss)} if lost")
    return "cache cold" + ("" if loss is None else f", {dollars(loss)} to rewrite")


def _span(seconds: float) -> str:
    hours, minutes = divmod(int(seconds // 60), 60)
    return f"{hours}h{minutes:02}m" if hours else f"{minutes}m" if minutes else "<1m"


def _limit(client: Any, window: str, name: str) -> float | None:
    value = _field(client, "rate_limits", window, name)
    return value if type(value) in (int, float) and 0 <= value < math.inf else None


def _field(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _start_refresh(db: Path) -> None:
    """The new process inherits the lock, so no second one starts while it lives."""
    with (account.folder(db) / "background.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return
        subprocess.Popen(
            [sys.executable, "-P", "-m", "sessionmart.build.refresh", db],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[lock.fileno()],
            start_new_session=True,
        )
