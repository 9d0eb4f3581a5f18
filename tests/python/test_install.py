"""The command, installed into a new environment and run away from any checkout."""

import json
import subprocess
import sys
import venv

import pytest

from support.checkout import committed_copy
from support.project import ROOT, Project

pytestmark = pytest.mark.slow


def install(folder, requirement):
    """A new environment that borrows this one's dependencies, so that the test needs no network."""
    venv.create(folder)
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(
        "\n".join(path for path in sys.path if path.endswith("site-packages"))
    )
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    pip = [folder / "bin" / "python", "-m", "pip", "install", *options, requirement]
    subprocess.run(pip, check=True, capture_output=True)
    return packages


def files_in(packages):
    folders = [folder for folder in packages.glob("sessionmart*") if folder.suffix != ".dist-info"]
    paths = (path for folder in folders for path in folder.rglob("*"))
    return {
        path.relative_to(packages): path.read_bytes()
        for path in paths
        if path.is_file() and path.suffix != ".pyc"
    }


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return committed_copy(tmp_path_factory.mktemp("install") / "repository")


@pytest.fixture(scope="module")
def from_wheel(repository):
    folder = repository.parent
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, repository]
    subprocess.run(build, check=True, capture_output=True)
    return install(folder / "environment", *folder.glob("*.whl"))


@pytest.fixture
def command(from_wheel, tmp_path):
    project = Project(tmp_path)
    for name in ("PYTHONPATH", "SESSIONMART_DB", "SESSIONMART_SOURCES", "DBT_TARGET_PATH", "DBT_LOG_PATH"):
        del project.env[name]
    program = from_wheel.parents[2] / "bin" / "sessionmart"
    return lambda *args, **options: project.run([program, *args], **options)


def test_a_git_url_installs_the_same_files_as_a_wheel(repository, from_wheel, tmp_path):
    assert files_in(install(tmp_path, f"git+{repository.as_uri()}")) == files_in(from_wheel)


def test_commands_work_and_leave_the_install_folder_alone(command, from_wheel, tmp_path):
    installed = files_in(from_wheel)
    assert "Loaded" in command("build", ROOT / "sample").stdout
    assert command("build", ROOT / "sample").stdout.startswith("Nothing new.")
    db = tmp_path / "home/.local/share/sessionmart/sessionmart.duckdb"
    assert db.stat().st_mode & 0o077 == 0

    session = json.loads(command("report", "sessions", "--format", "json").stdout)[0]["session_id"]
    assert session[:8] in command("show", session[:8]).stdout
    assert json.loads(command("search", "the", "--all", "--format", "json").stdout)
    command("dashboard", "--out", "page.html")
    command("publish", "sqlite:///ctx.sqlite")
    command("export", "exports", "--owner", "someone")
    assert all((tmp_path / name).exists() for name in ("page.html", "ctx.sqlite", "exports/billing_events"))
    command("fleet", "exports")
    command("prune", "--session", session, "--yes")
    assert (
        session
        not in command("sql", "select distinct session_id from billing_events", "--format", "csv").stdout
    )
    assert files_in(from_wheel) == installed
