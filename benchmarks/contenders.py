"""sessionmart and its peers, each set up on one folder of transcripts with a home of its own."""

import json
import shutil
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from inputs import LiveCopy
from measure import SESSIONMART, Run, isolated_environment, median_time, run

CHECKOUT = Path(__file__).resolve().parents[1]
# The peers look up prices and updates when they can, so they get a network namespace with no way out.
OFFLINE = ("unshare", "--map-root-user", "--net") if shutil.which("unshare") else ()


def bytes_below(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


class Sessionmart:
    def __init__(self, transcripts: Path, home: Path) -> None:
        self.home = home
        self.env = isolated_environment(home) | {"SESSIONMART_SOURCES": str(transcripts)}

    def __call__(self, *arguments: object) -> Run:
        return run([*SESSIONMART, *arguments], self.env)

    def row(self, query: str) -> list[object]:
        [row] = json.loads(self("sql", query, "--format", "json").output)
        return list(row.values())

    def check_totals(self, expected: tuple[int, int]) -> None:
        found = self.row(
            "select count(*), sum(output_tokens) from billing_events "
            "where call_type in ('response', 'compaction') and call_idx = 0 and not is_progress_only"
        )
        if tuple(found) != expected:
            raise SystemExit(f"{self.home}: responses and output tokens are {found}, not {expected}")

    def page_seconds(self, pages: list[str]) -> dict[str, float]:
        """The median time of each page's response, from a running viewer."""
        command = [*SESSIONMART, "ui", "--no-open"]
        with subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, text=True) as viewer:
            assert viewer.stdout
            try:
                link = viewer.stdout.readline().split()[-1]
                fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
                return {page: median_time(partial(_read, fetch, link + page)) for page in pages}
            finally:
                viewer.terminate()

    def tool_seconds(self, calls: dict[str, dict[str, object]]) -> dict[str, float]:
        """The median time of each MCP tool, through the SDK's client."""
        server = StdioServerParameters(command=SESSIONMART[0], args=[*SESSIONMART[1:], "mcp"], env=self.env)
        with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:

            def call(tool: str) -> None:
                if (result := portal.call(client.call_tool, tool, calls[tool])).is_error:
                    raise SystemExit(f"The tool {tool} failed: {result.content}")

            return {tool: median_time(partial(call, tool)) for tool in calls}

    def watch_delays(self, live: LiveCopy, appends: int) -> list[float]:
        """Seconds from each append until `build --watch` has built it and released the warehouse."""
        delays = []
        command = [*SESSIONMART, "build", "--watch"]
        with subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, text=True) as watcher:
            assert watcher.stdout
            try:
                next(line for line in watcher.stdout if line.startswith("Watching"))
                for _ in range(appends):
                    live.append_turn()
                    started = time.perf_counter()
                    next(line for line in watcher.stdout if line.startswith("Loaded"))
                    delays.append(time.perf_counter() - started)
            finally:
                watcher.terminate()
        return delays


def _read(fetch: Callable[[str], IO[bytes]], url: str) -> None:
    with fetch(url) as response:
        response.read()


class SampleProject:
    """Plain dbt on a copy of the checkout, with nothing set."""

    def __init__(self, home: Path) -> None:
        self.env = isolated_environment(home)
        self.folder = home / "checkout"
        ignored = shutil.ignore_patterns(".git", ".venv", ".*_cache", "target", "logs", "*.duckdb*")
        shutil.copytree(CHECKOUT, self.folder, ignore=ignored)

    def dbt(self, command: str) -> Run:
        (self.folder / "sample.duckdb").unlink(missing_ok=True)
        return run([Path(sys.executable).with_name("dbt"), command], self.env, cwd=self.folder)


class Peers:
    def __init__(self, live: LiveCopy, home: Path, agentsview: str, ccusage: str) -> None:
        self._agentsview, self._ccusage = agentsview, ccusage
        self._agent = "codex" if live.is_codex else "claude"
        folders = (
            ("CODEX_HOME", "CODEX_SESSIONS_DIR")
            if live.is_codex
            else ("CLAUDE_CONFIG_DIR", "CLAUDE_PROJECTS_DIR")
        )
        self.data = home / "agentsview"
        self._env = isolated_environment(home) | {
            "AGENTSVIEW_NO_DAEMON": "1",
            "AGENTSVIEW_TELEMETRY_ENABLED": "0",
            "AGENTSVIEW_DATA_DIR": str(self.data),
            **dict(zip(folders, (str(live.root), str(live.transcripts)), strict=True)),
        }

    def agentsview_sync(self) -> Run:
        return run([*OFFLINE, self._agentsview, "sync"], self._env)

    def ccusage_daily(self) -> Run:
        return run([*OFFLINE, self._ccusage, self._agent, "daily", "--offline"], self._env)
