"""The process that dbt_run.py starts. Requests and replies are lines of JSON on standard input and output."""

import gc
import json
import os
import queue
import re
import sys
import threading
from typing import Any, TextIO

lazy from dbt.adapters.duckdb.connections import DuckDBConnectionManager
lazy from dbt.cli.main import dbtRunner

from sessionmart.build import recording

_NODE_RESULTS = ("LogModelResult", "LogTestResult", "LogSeedResult")
_MEMORY_LIMIT = "SESSIONMART_MEMORY_LIMIT"
# With dbt itself, the command and what DuckDB does not count, this comes to less than 1 GB.
_LEAN_MEMORY = "480MB"
_OUT_OF_MEMORY = re.compile("Out of Memory|failed to (allocate|pin)")


class Runner:
    def __init__(self, project_dir: str, replies: TextIO) -> None:
        self._options = [
            *("--project-dir", project_dir, "--profiles-dir", project_dir, "--target", "local"),
            *("--log-level", "none", "--log-level-file", "none", "--no-use-colors"),
        ]
        self._replies = replies
        self._manifest: Any = None
        self._refreshes: list[str] = []

    def parse(self) -> None:
        result = self._parse()
        if result.success:
            self._send(result=None)
        else:
            self._send(failure=_cause(result))

    def run(self, args: list[str], file: str, lean: bool) -> None:
        os.environ["SESSIONMART_DB"] = file
        result = self._run_lean(args) if lean and _MEMORY_LIMIT not in os.environ else self._invoke(args)
        if not result.success:
            self._send(failure=_cause(result))
        elif args[0] == "build":
            nodes = [each.node for each in result.result.results]
            self._send(result=recording.record_of(self._manifest, nodes, self._refreshes))
        else:
            self._send(result=None)

    def _run_lean(self, args: list[str]) -> Any:
        """In little memory, and with dbt's own work on one node done while another's SQL runs.

        If that is too tight, the job is finished a node at a time, and at last with the ordinary limit.
        """
        for threads in ("2", "1"):
            os.environ[_MEMORY_LIMIT] = _LEAN_MEMORY
            result = self._invoke([*args, "--threads", threads])
            del os.environ[_MEMORY_LIMIT]
            if result.success or not _OUT_OF_MEMORY.search(_cause(result)):
                return result
            # A manifest that has been compiled cannot be run again.
            self._parse()
        return self._invoke(args)

    def _parse(self) -> Any:
        self._manifest = None
        result = self._invoke(["parse", "--no-write-json"])
        self._manifest = result.result
        return result

    def _invoke(self, args: list[str]) -> Any:
        try:
            return dbtRunner(self._manifest, [self._listen]).invoke([*args, *self._options])
        finally:
            # The adapter would keep the file locked until this process ends.
            DuckDBConnectionManager.close_all_connections()

    def _listen(self, event: Any) -> None:
        info = event.info
        if info.name == "JinjaLogDebug" and event.data.msg.startswith(recording.EVENT_PREFIX):
            self._refreshes.append(event.data.msg.removeprefix(recording.EVENT_PREFIX))
        elif info.level != "debug":
            self._send(log=info.msg)
        if info.name in _NODE_RESULTS:
            self._send(node=[event.data.index, getattr(event.data, "total", 0) or event.data.num_models])

    def _send(self, **reply: object) -> None:
        print(json.dumps(reply), file=self._replies, flush=True)


def _cause(result: Any) -> str:
    """What the first failed node said, since the end of the log is all that many people read."""
    if result.exception:
        return str(result.exception).removeprefix("Runtime Error")
    nodes = getattr(result.result, "results", [])
    failures = (f"{each.node.name}: {each.message}" for each in nodes if each.status in ("error", "fail"))
    return re.sub(r"\w+ Error in .*\n", "", next(failures, ""))


def _read_requests(requests: queue.Queue[str]) -> None:
    for line in sys.stdin:
        requests.put(line)
    # A killed command must not leave dbt behind, writing without the lock.
    os._exit(1)


def main() -> None:
    # dbt makes millions of objects, which the collector would inspect again and again.
    gc.set_threshold(500_000, 50, 100)
    runner = Runner(sys.argv[1], os.fdopen(os.dup(1), "w"))
    os.dup2(2, 1)
    requests: queue.Queue[str] = queue.Queue()
    threading.Thread(target=_read_requests, args=[requests], daemon=True).start()
    runner.parse()
    while True:
        runner.run(**json.loads(requests.get()))


if __name__ == "__main__":
    main()
