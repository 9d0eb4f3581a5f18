"""Runs dbt in a process of its own, which has the warehouse's settings and gives all its memory back."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sessionmart.build import origins, progress, project
from sessionmart.terminal.text import plain
from sessionmart_warehouse import settings, writing
from sessionmart_warehouse.account import Origin
from sessionmart_warehouse.errors import UserError


class DbtError(UserError):
    """dbt failed. The message has the first cause, and `log` all that dbt would have printed."""

    def __init__(self, cause: str, log: list[str]) -> None:
        super().__init__(f"The build failed. {cause}")
        self.log = log


class Dbt:
    """A dbt that parses the project as soon as it starts, while the caller gets on with loading."""

    def __init__(self, process: subprocess.Popen[str], verbose: bool) -> None:
        assert process.stdin and process.stdout
        self._requests, self._replies = process.stdin, process.stdout
        self._verbose = verbose
        self._is_ready = False

    def wait_until_ready(self) -> None:
        if not self._is_ready:
            progress.show("Reading the dbt project")
            self._reply()
            self._is_ready = True

    def run(self, args: list[str], file: Path, *, lean: bool = False) -> Any:
        """Run one command on `file`. A build returns its record, if it can be run again without dbt."""
        self.wait_until_ready()
        print(json.dumps({"args": args, "file": str(file), "lean": lean}), file=self._requests, flush=True)
        return self._reply()

    def _reply(self) -> Any:
        log: list[str] = []
        for line in self._replies:
            match json.loads(line):
                case {"log": text} if self._verbose:
                    print(plain(text), flush=True)
                case {"log": text}:
                    log.append(text)
                case {"node": [done, total]} if not self._verbose:
                    progress.show(f"Building and testing: {done} of {total}")
                case {"failure": cause}:
                    raise DbtError(cause, log)
                case {"result": result}:
                    return result
        raise UserError("dbt was killed. Nothing is lost; run the command again.")


@contextmanager
def started(origin: Origin, db: Path, work_dir: Path, *, verbose: bool = False) -> Iterator[Dbt]:
    folder = project.assemble(origin, work_dir)
    _forget_parse_of_another(folder, work_dir)
    # The shell's DBT_ variables are meant for some other project.
    kept = {k: v for k, v in os.environ.items() if not (k.startswith("DBT_") or settings.is_for_models(k))}
    ours = {
        settings.RUN_BY_COMMAND: "true",
        "SESSIONMART_DB": str(db.resolve()),
        "DBT_TARGET_PATH": str(work_dir),
        "DBT_LOG_PATH": str(work_dir),
        # dbt would take settings from a .env file in or above the current folder.
        "PYTHON_DOTENV_DISABLED": "1",
    }
    process = subprocess.Popen(
        # No warnings: being killed when its work is done would draw one about semaphores.
        [sys.executable, "-P", "-W", "ignore", "-m", "sessionmart.build.dbt_process", str(folder)],
        env=kept | origin.settings | ours,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        # Out of Ctrl-C's reach, which it would answer with a traceback.
        start_new_session=True,
    )
    with process:
        try:
            yield Dbt(process, verbose)
        finally:
            process.kill()
            progress.show("")


def _forget_parse_of_another(folder: Path, work_dir: Path) -> None:
    """dbt would reuse the parse of a project that has moved, and look for its seeds in the old place."""
    note = work_dir / "parsed_from"
    if note.exists() and note.read_bytes() != os.fsencode(folder):
        (work_dir / "partial_parse.msgpack").unlink(missing_ok=True)
    work_dir.mkdir(parents=True, exist_ok=True)
    note.write_bytes(os.fsencode(folder))


def invoke(args: list[str], db: Path, *, verbose: bool = False, env: dict[str, str] | None = None) -> None:
    """Run one dbt command on the warehouse, with the project that built it and with `env` as settings."""
    with writing.locked(db, on_wait=progress.report_wait), showing_log():
        origin = origins.remembered(db) or origins.from_shell(db)
        origin = origin._replace(settings=origin.settings | (env or {}))
        with started(origin, db, project.work_dir(db), verbose=verbose) as dbt:
            dbt.wait_until_ready()
            with writing.writable(db, is_long=True) as file:
                dbt.run(args, file)


@contextmanager
def showing_log() -> Iterator[None]:
    """Print dbt's log when it fails."""
    try:
        yield
    except DbtError as error:
        if not error.log:
            raise
        print(plain("\n".join(error.log)), file=sys.stderr)
        raise UserError(f"{error} (dbt's log is above; the archive is intact.)") from error
