"""Times a command, in an environment from which no one's real transcripts can be reached."""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import timeit
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import psutil

SESSIONMART = (sys.executable, "-m", "sessionmart")
_KEPT_VARIABLES = ("PATH", "PYTHONPATH", "LANG", "TMPDIR", "JAVA_HOME")
_SECONDS_BETWEEN_SAMPLES = 0.25


class Run(NamedTuple):
    seconds: float
    peak_bytes: int
    output: str


def isolated_environment(home: Path) -> dict[str, str]:
    home.mkdir(parents=True, exist_ok=True)
    kept = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    return kept | {"HOME": str(home), "TZ": "UTC"}


def run(command: Sequence[object], env: dict[str, str], cwd: Path | None = None) -> Run:
    """The peak is that of the largest process, or of all of them together at a sampled moment."""
    with (
        tempfile.TemporaryFile("w+") as output,
        tempfile.TemporaryFile("w+") as errors,
        ThreadPoolExecutor(1) as sampler,
    ):
        started, ended = time.perf_counter(), threading.Event()
        process = subprocess.Popen(list(map(str, command)), env=env, cwd=cwd, stdout=output, stderr=errors)
        together = sampler.submit(_peak_of_family, process.pid, ended)
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            ended.set()
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise SystemExit(f"{command} failed:\n{output.read()[-3000:]}{errors.read()[-3000:]}")
        largest = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Run(seconds, max(largest, together.result()), output.read())


def _peak_of_family(pid: int, ended: threading.Event) -> int:
    peak = 0
    while not ended.wait(_SECONDS_BETWEEN_SAMPLES):
        with contextlib.suppress(psutil.NoSuchProcess):
            parent = psutil.Process(pid)
            family = [parent, *parent.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
    return peak


def median_seconds(attempt: Callable[[], Run], times: int = 5) -> float:
    return statistics.median(attempt().seconds for _ in range(times))


def median_time(work: Callable[[], object], times: int = 5) -> float:
    """For work that is not a process."""
    return statistics.median(timeit.repeat(work, number=1, repeat=times))
