import fcntl
import json
import os

import pytest

from support.browser import chromium
from support.project import PRIVATE_PREFIXES, ROOT, SHARED, Project
from support.reading import write_conversations
from support.stores import CtxWarehouse, PostgresStore, SqliteStore, postgres_server


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "corpus" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def temporary_home(tmp_path_factory):
    """No test, in this process or a child, sees the transcripts of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(PRIVATE_PREFIXES)]:
            patch.delenv(name)
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    """Builds a folder of transcripts once for all of pytest's workers."""
    base = tmp_path_factory.getbasetemp()
    common = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def build(name, sources, variables=None):
        """With `variables`, the build is given no path, and has to find the sources by them."""
        with (common / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            project = Project(common / name, sources)
            if variables:
                del project.env["SESSIONMART_SOURCES"]
                # HOME may be among them, and nothing is to be written there.
                project.env |= variables | {"XDG_STATE_HOME": str(project.home / "state")}
            if not (project.folder / "built").exists():
                project.build()
                (project.folder / "built").touch()
            return project

    return build


@pytest.fixture(scope="session")
def sample(built_once):
    return built_once("sample", ROOT / "sample")


@pytest.fixture(scope="session")
def corpus(built_once):
    if not (SHARED / "corpus").is_dir():
        pytest.skip("the corpus of public transcripts is not beside the checkout")
    return built_once("corpus", SHARED / "corpus" / "claude-code")


@pytest.fixture(scope="session")
def cases(built_once):
    """The built warehouse of one folder of tests/cases, by name."""

    def build(name):
        folder = ROOT / "tests" / "cases" / name
        given = json.loads((folder / "env.json").read_text()) if (folder / "env.json").exists() else {}
        variables = {key: value.replace("{input}", str(folder / "input")) for key, value in given.items()}
        return built_once(f"case-{name}", folder / "input", variables)

    return build


@pytest.fixture
def ctx_warehouse(sample, tmp_path):
    return CtxWarehouse(tmp_path / "ctx", sample)


@pytest.fixture(scope="session")
def postgres_socket():
    with postgres_server() as folder:
        yield folder


@pytest.fixture
def postgres(postgres_socket):
    return PostgresStore(postgres_socket)


@pytest.fixture
def sqlite(tmp_path):
    return SqliteStore(tmp_path / "ctx.sqlite")


@pytest.fixture(params=["sqlite", "postgres"])
def store(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def readable(built_once, tmp_path_factory):
    project = built_once("readable", write_conversations(tmp_path_factory.mktemp("readable")))
    # Another worker may have built it, from its own copy of the files.
    del project.env["SESSIONMART_SOURCES"]
    return project
