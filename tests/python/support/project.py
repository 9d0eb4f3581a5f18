"""A warehouse in a temporary folder, driven as a user drives it: through dbt and the command."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import duckdb

from sessionmart.build import dbt_run, origins, project, stamp, update
from sessionmart_warehouse import account, writing
from support import template

ROOT = Path(__file__).resolve().parents[3]
SHARED = ROOT.parent / "shared"
# Variables through which a test could reach the real transcripts or settings of whoever runs it.
PRIVATE_PREFIXES = (
    *("CLAUDE", "OPENCLAW", "CLAWDBOT", "CODEX", "COPILOT", "GEMINI", "QWEN", "OPENCODE", "PI_"),
    *("XDG_", "SESSIONMART", "DBT_"),
)


def clean_environment(home):
    kept = {name: value for name, value in os.environ.items() if not name.startswith(PRIVATE_PREFIXES)}
    return kept | {"HOME": str(home), "USERPROFILE": str(home)}


class Project:
    def __init__(self, folder, sources=None):
        self.folder = Path(folder)
        self.sources = Path(sources or self.folder / "sources")
        self.sources.mkdir(parents=True, exist_ok=True)
        self.db = self.folder / "warehouse.duckdb"
        self.home = self.folder / "home"
        self.home.mkdir(parents=True, exist_ok=True)
        self.project_dir = ROOT
        self.env = clean_environment(self.home) | {
            "SESSIONMART_DB": str(self.db),
            "SESSIONMART_SOURCES": str(self.sources),
            "SESSIONMART_TIMEZONE": "UTC",
            "DBT_TARGET_PATH": str(self.folder / "target"),
            "DBT_LOG_PATH": str(self.folder / "logs"),
            "PYTHONPATH": os.pathsep.join([str(ROOT / "cli"), str(ROOT / "loaders")]),
        }

    def run(self, command, *, cwd=None, check=True, **options):
        done = subprocess.run(
            [str(part) for part in command],
            cwd=cwd or self.folder,
            env=self.env,
            capture_output=True,
            text=True,
            **options,
        )
        assert not check or done.returncode == 0, done.stdout[-6000:] + done.stderr[-3000:]
        return done

    def dbt(self, *args, **options):
        """Plain dbt."""
        if self.project_dir == ROOT and "SESSIONMART_DB" in self.env and "--target" not in args:
            # The default here, but only a dbt that is told so can use the template's parse.
            args = [*args, "--target", "local"]
        self._lend_parse()
        return self.run([Path(sys.executable).with_name("dbt"), *args], cwd=self.project_dir, **options)

    def cli(self, *args, **options):
        self._lend_parse()
        return self.run([sys.executable, "-m", "sessionmart", *args], **options)

    def build(self, *, by_dbt=False):
        """What `sessionmart build` does, data tests included, in this process.

        With the default settings a new warehouse starts as a copy of the template, so that dbt is not needed.
        `by_dbt` asks for a plain `dbt build` without unit tests instead.
        """
        if by_dbt:
            self.dbt("build", "--exclude-resource-type", "unit_test")
            return self
        with self.environment(), writing.locked(self.db), dbt_run.showing_log():
            origin, asked = origins.with_sources(origins.from_shell(self.db, self.project_dir), [])
            if not self.db.exists() and self.db.name == template.DB.name and template.fits(origin):
                template.copy_to(self.db, origin)
            self._lend_parse()
            update.update(self.db, origin, project.setup_fingerprint(origin), origins.scan(origin, asked))
        return self

    def environment(self):
        """A context in which this process has the project's variables, for calling the product directly."""
        return mock.patch.dict(os.environ, self.env, clear=True)

    def query(self, sql, *parameters):
        with duckdb.connect(self.db, read_only=True) as connection:
            return connection.execute(sql, parameters).fetchall()

    def value(self, sql, *parameters):
        [(value,)] = self.query(sql, *parameters)
        return value

    def execute(self, sql):
        with duckdb.connect(self.db) as connection:
            connection.execute(sql)

    def copy(self, folder):
        """The same warehouse and sources, for a test that changes the warehouse."""
        other = Project(folder, self.sources)
        shutil.copy(self.db, other.db)
        with self.environment():
            origin, last = account.read_origin(self.db), stamp.read(self.db)
            record, status = account.read(self.db, "refresh"), account.read(self.db, "status")
        if origin and last and record:
            with other.environment():
                # The copy reads its own settings folder, unless this one has files in its own.
                settings = origins.from_shell(other.db).settings if template.fits(origin) else origin.settings
                origin = origin._replace(settings=settings)
                setup = project.setup_fingerprint(origin)
                account.write_origin(other.db, origin)
                account.write(other.db, "refresh", record | {"setup": setup})
                account.write(other.db, "status", status)
                stamp.write(other.db, last._replace(setup=setup))
        return other

    def _lend_parse(self):
        if self.project_dir == ROOT and "DBT_TARGET_PATH" in self.env:
            template.lend_parse(Path(self.env["DBT_TARGET_PATH"]))
