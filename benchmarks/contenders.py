"""sessionmart and its peers, each set up on one folder of transcripts with a home of its own."""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

from inputs import LiveCopy, count_responses
from measure import SESSIONMART, Run, isolated_environment, run

CHECKOUT = Path(__file__).resolve().parents[1]
# The peers look up prices and updates when they can, so they get a network namespace with no way out.
OFFLINE = ("unshare", "--map-root-user", "--net") if shutil.which("unshare") else ()


class Sessionmart:
    def __init__(self, transcripts: Path, home: Path) -> None:
        self.transcripts = transcripts
        self.db = home / "sessionmart.duckdb"
        self.env = isolated_environment(home) | {
            "SESSIONMART_DB": str(self.db),
            "SESSIONMART_SOURCES": str(transcripts),
        }

    def __call__(self, *arguments: str) -> Run:
        return run([*SESSIONMART, *arguments], self.env)

    def row(self, query: str) -> list[object]:
        [row] = json.loads(self("sql", query, "--format", "json").output)
        return list(row.values())

    def check_totals(self) -> None:
        expected = list(count_responses(self.transcripts))
        found = self.row(
            "select count(*), sum(output_tokens) from billing_events "
            "where agent = 'claude_code' and call_type = 'response' and not is_progress_only"
        )
        if found != expected:
            raise SystemExit(f"{self.transcripts}: responses and output tokens are {found}, not {expected}")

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
        self._env = isolated_environment(home) | {
            "AGENTSVIEW_NO_DAEMON": "1",
            "AGENTSVIEW_TELEMETRY_ENABLED": "0",
            "AGENTSVIEW_DATA_DIR": str(home / "agentsview"),
            "CLAUDE_PROJECTS_DIR": str(live.projects),
            "CLAUDE_CONFIG_DIR": str(live.root),
        }

    def agentsview_sync(self) -> Run:
        return run([*OFFLINE, self._agentsview, "sync"], self._env)

    def ccusage_daily(self) -> Run:
        return run([*OFFLINE, self._ccusage, "claude", "daily", "--offline"], self._env)
