"""Run a watcher, a status line and reports in a loop beside a growing transcript.

It fails on any error, on a wrong total at the end, and if the watcher's memory or the file keeps growing.

Example:
  python benchmarks/soak.py sample/claude --seconds 600
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from inputs import count_responses, turn
from measure import SESSIONMART, isolated_environment

SESSION = "50a45e55-0000-4000-8000-000000000000"
TOTALS = """
select count(*) as responses, cast(sum(output_tokens) as bigint) as tokens
from billing_events where agent = 'claude_code' and call_type = 'response' and not is_progress_only
"""
# From the second quarter of the run to the last. The first is spent warming up.
MOST_GROWTH = 1.25


class Soak:
    def __init__(self, folder: Path, transcripts: Path) -> None:
        self.sources = Path(shutil.copytree(transcripts, folder / "sources"))
        self.db = folder / "soak.duckdb"
        self.env = isolated_environment(folder / "home") | {"SESSIONMART_DB": str(self.db)}
        self.is_over = threading.Event()
        self.errors: list[str] = []

    def command(self, *args: str, given: str = "") -> str:
        done = subprocess.run(
            [*SESSIONMART, *args], env=self.env, input=given, capture_output=True, text=True
        )
        if done.returncode or done.stderr:
            self.errors.append(f"{' '.join(args)}: exit status {done.returncode}. {done.stderr}")
        return done.stdout

    def repeat(self, *args: str, given: str = "") -> int:
        runs = 0
        while not self.is_over.wait(0.3):
            self.command(*args, given=given)
            runs += 1
        return runs

    def grow(self, seconds: float, watcher: psutil.Process) -> list[tuple[int, int]]:
        """Add a turn every second, in two writes that cut a line. Gives memory and file size after each."""
        sizes: list[tuple[int, int]] = []
        deadline = time.monotonic() + seconds
        with (self.sources / f"{SESSION}.jsonl").open("a") as transcript:
            while time.monotonic() < deadline:
                lines = "".join(turn(SESSION, len(sizes)))
                for part in (lines[:-100], lines[-100:]):
                    print(part, end="", file=transcript, flush=True)
                    time.sleep(0.5)
                sizes.append((watcher.memory_info().rss, self.db.stat().st_size))
        return sizes

    def run(self, seconds: float) -> list[tuple[int, int]]:
        subprocess.run([*SESSIONMART, "build", self.sources], env=self.env, check=True, capture_output=True)
        watch = [*SESSIONMART, "build", str(self.sources), "--watch"]
        with (
            subprocess.Popen(
                watch, env=self.env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
            ) as watcher,
            ThreadPoolExecutor() as pool,
        ):
            loops = {
                "status lines": pool.submit(
                    self.repeat, "statusline", given=json.dumps({"session_id": SESSION})
                ),
                "daily reports": pool.submit(self.repeat, "report", "daily"),
                "block reports": pool.submit(self.repeat, "report", "blocks", "--format", "json"),
            }
            try:
                sizes = self.grow(seconds, psutil.Process(watcher.pid))
            finally:
                self.is_over.set()
                runs = ", ".join(f"{loop.result()} {name}" for name, loop in loops.items())
                watcher.terminate()
            self.errors += watcher.communicate()[1].decode().splitlines()
        print(f"{len(sizes)} turns, {runs}")
        return sizes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("transcripts", type=Path, help="a folder of Claude Code transcripts; it is copied")
    parser.add_argument("--seconds", type=int, default=600)
    args = parser.parse_args()
    if args.seconds < 10:
        parser.error("--seconds must be 10 or more")

    with tempfile.TemporaryDirectory() as scratch:
        soak = Soak(Path(scratch), args.transcripts)
        sizes = soak.run(args.seconds)
        [totals] = json.loads(soak.command("sql", TOTALS, "--format", "json"))
        expected = count_responses(soak.sources)
    print(f"Responses and output tokens: {tuple(totals.values())}, counted apart: {expected}")
    if tuple(totals.values()) != expected:
        soak.errors.append("The totals differ.")

    quarter = len(sizes) // 4
    for name, values in zip(("The watcher's memory", "The warehouse"), zip(*sizes, strict=True), strict=True):
        early, late = statistics.median(values[quarter : 2 * quarter]), statistics.median(values[-quarter:])
        print(f"{name}: {early / 1e6:.1f} MB in the second quarter, {late / 1e6:.1f} MB in the last")
        if late > MOST_GROWTH * early:
            soak.errors.append(f"{name} grew.")
    print(*soak.errors or ["No error."], sep="\n")
    return 1 if soak.errors else 0


if __name__ == "__main__":
    sys.exit(main())
