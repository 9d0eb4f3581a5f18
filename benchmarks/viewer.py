"""Time the viewer's pages on a built warehouse, beside `report daily`: python benchmarks/viewer.py DB"""

import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

import duckdb
import psutil

_RUNS = 3
_COMMAND = [sys.executable, "-m", "sessionmart"]


def main(db: Path) -> None:
    with duckdb.connect(db, read_only=True) as connection:
        [(longest, messages)] = connection.execute(
            "select session_id, message_count from ctx_sessions order by message_count desc limit 1"
        ).fetchall()
    pages = {
        "Dashboard": "",
        "Sessions": "sessions",
        f"The middle of {messages:,} messages": f"session?{urlencode({'id': longest, 'at': messages // 2})}",
        "Search for two words": "search?q=timeout+retry",
        "Search for a phrase": "search?q=%22gh+pr+create%22",
    }
    report = [*_COMMAND, "report", "daily", "--db", str(db)]
    run_report = partial(subprocess.check_output, report)
    measure("report daily", run_report, _children_cpu)
    measure("report daily after a write", run_report, _children_cpu, touching=db)
    with subprocess.Popen([*_COMMAND, "ui", "--no-open", "--db", str(db)], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            link = server.stdout.readline().decode().split()[-1]
            process = psutil.Process(server.pid)

            def fetch(page: str) -> None:
                with urlopen(link + page) as response:
                    response.read()

            def server_cpu() -> float:
                return float(sum(process.cpu_times()[:2]))

            for name, page in pages.items():
                measure(name, partial(fetch, page), server_cpu)
            measure("Dashboard after a write", partial(fetch, ""), server_cpu, touching=db)
        finally:
            server.terminate()


def measure(
    name: str, action: Callable[[], object], cpu_clock: Callable[[], float], touching: Path | None = None
) -> None:
    runs = []
    for _ in range(_RUNS):
        if touching:
            touching.touch()
        cpu, wall = cpu_clock(), time.perf_counter()
        action()
        runs.append((cpu_clock() - cpu, time.perf_counter() - wall))
    cpu, wall = map(statistics.median, zip(*runs, strict=True))
    print(f"{name:<32} {cpu:.2f} s of CPU, {wall:.2f} s in all")


def _children_cpu() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
