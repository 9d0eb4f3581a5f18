"""A warehouse in a temporary folder, driven as a user drives it: through dbt and the command."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb

ROOT = Path(__file__).resolve().parents[3]
SHARED = ROOT.parent / "shared"
# Variables through which a test could reach the real transcripts or settings of whoever runs it.
PRIVATE_PREFIXES = ("CLAUDE", "OPENCLAW", "CLAWDBOT", "CODEX", "PI_", "XDG_", "SESSIONMART", "DBT_")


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
        return self.run([Path(sys.executable).with_name("dbt"), *args], cwd=self.project_dir, **options)

    def cli(self, *args, **options):
        return self.run([sys.executable, "-m", "sessionmart", *args], **options)

    def build(self):
        """A full dbt build, with data tests and without unit tests."""
        self.dbt("build", "--exclude-resource-type", "unit_test")
        return self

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
        if (self.folder / "target").exists():
            shutil.copytree(self.folder / "target", other.folder / "target")
        return other
