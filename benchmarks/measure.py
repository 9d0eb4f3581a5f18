"""Times a command, in an environment from which no one's real transcripts can be reached."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

SESSIONMART = (sys.executable, "-m", "sessionmart")
_KEPT_VARIABLES = ("PATH", "PYTHONPATH", "LANG", "TMPDIR")


class Run(NamedTuple):
    seconds: float
    peak_bytes: int
    output: str


def isolated_environment(home: Path) -> dict[str, str]:
    home.mkdir(parents=True, exist_ok=True)
    kept = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    return kept | {"HOME": str(home), "TZ": "UTC"}


def run(command: Sequence[object], env: dict[str, str], cwd: Path | None = None) -> Run:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), env=env, cwd=cwd, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise SystemExit(f"{command} failed:\n{output.read()[-3000:]}{errors.read()[-3000:]}")
        return Run(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), output.read())


def median_seconds(attempt: Callable[[], Run], times: int = 5) -> float:
    return statistics.median(attempt().seconds for _ in range(times))
