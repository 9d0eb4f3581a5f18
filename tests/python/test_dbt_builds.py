"""The builds that go through dbt: the first, those with an analyst's models, and those that fail."""

import fcntl
import json
import os
import signal
import socket
import subprocess
import sys
import tarfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import psutil
import pytest

from sessionmart_warehouse import account, writing
from support.checkout import copy_checkout
from support.clients import client_of
from support.lines import assistant, user, write
from support.project import ROOT, Project

pytestmark = pytest.mark.slow

MY_MART = "select count(*) as calls from {{ ref('billing_events') }}\n"


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    add_turn(project, 0)
    return project


def add_turn(project, number):
    turn = [user("s", 10 * number, "go"), assistant("s", 10 * number + 1, f"msg_{number}")]
    write(project.sources / "s.jsonl", turn, "a")


def answer(project, sql):
    done = project.cli("sql", sql, "--format", "csv")
    assert done.stderr == ""
    return done.stdout.split()[1]


def own_file(project, name, text):
    path = project.home / ".config/sessionmart" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def start(project, *args):
    command = [sys.executable, "-m", "sessionmart", *map(str, args)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    # A test run in the background of a shell would pass on that Ctrl-C is to be ignored.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(command, env=project.env, start_new_session=True, preexec_fn=heed_ctrl_c, **pipes)


def test_the_first_reports_build_the_warehouse_from_the_home_folder(project):
    for name in ("SESSIONMART_DB", "SESSIONMART_SOURCES", "DBT_TARGET_PATH"):
        del project.env[name]
    project.env |= {"DBT_PROFILE": "work", "DBT_TARGET": "prod"}
    (project.folder / ".env").write_text("DBT_PROFILE=other\nSESSIONMART_TIMEZONE=Nowhere/Land\n")
    assert "No transcripts found" in project.cli("report", "daily", check=False).stderr
    assert not list(project.home.rglob("*.duckdb"))
    write(project.home / ".claude/projects/p/t.jsonl", [user("t", 0, "go"), assistant("t", 1, "msg")])

    with ThreadPoolExecutor(3) as pool:
        reports = list(pool.map(lambda _: project.cli("report", "daily", "--format", "json"), range(3)))

    assert [json.loads(done.stdout)[0]["cost_usd"] for done in reports] == [0.0045] * 3
    assert sum("for the first time" in done.stderr for done in reports) == 1


def test_own_models_join_the_project_its_tests_and_its_lineage(project, tmp_path):
    model = own_file(project, "models/mine/my_calls.sql", MY_MART)
    checks = [{"accepted_values": {"arguments": {"values": [1, 2]}}}]
    described = {"name": "my_calls", "columns": [{"name": "calls", "data_tests": checks}]}
    own_file(project, "models/mine.yml", json.dumps({"models": [described]}))
    project.cli("build")
    add_turn(project, 1)
    assert answer(project, "from my_calls") == "2"
    with project.environment():
        assert "my_calls" in [step["name"] for step in account.read(project.db, "refresh")["steps"]]
    assert model.read_text() == MY_MART

    project.cli("export", tmp_path / "fleet", "--owner", "me")
    project.cli("fleet", tmp_path / "fleet")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with start(project, "docs", "--port", port, "--no-browser") as docs:
        try:
            assert any(line.startswith("Serving") for line in docs.stdout)
            parents = fetch(f"http://127.0.0.1:{port}/manifest.json")["parent_map"]
            assert parents["model.sessionmart.my_calls"] == ["model.sessionmart.billing_events"]
            assert (
                "model.sessionmart.fleet_daily_costs"
                in fetch(f"http://127.0.0.1:{port}/catalog.json")["nodes"]
            )
            # The site keeps no build out.
            add_turn(project, 2)
            failed = project.cli("build", check=False)
        finally:
            docs.kill()
    assert failed.returncode == 1 and "accepted_values_my_calls" in failed.stderr.splitlines()[-1]
    assert "accepted_values_my_calls" in project.cli("report", "daily", "--format", "json").stderr


def fetch(url):
    for _ in range(100):
        with suppress(OSError), urllib.request.urlopen(url) as response:
            return json.load(response)
        time.sleep(0.1)
    raise AssertionError(f"{url} never answered")


def test_a_clones_work_survives_the_command_even_beside_a_reader(project, tmp_path):
    project.build()
    clone = project.project_dir = copy_checkout(tmp_path / "clone")
    (clone / "models/my_calls.sql").write_text("{{ config(materialized='table') }}\n" + MY_MART)
    with client_of(project.db):
        project.build(by_dbt=True)
    add_turn(project, 1)
    assert answer(project, "from my_calls") == "2"
    add_turn(project, 2)
    project.cli("build")
    assert project.value("from my_calls") == 3

    clone.rename(tmp_path / "moved")
    assert f"is not at {clone}" in project.cli("build", check=False).stderr
    assert f"is not at {clone}" in project.cli("report", "daily").stderr
    project.cli("build", "--project-dir", ROOT)
    add_turn(project, 3)
    assert answer(project, "select count(*) from billing_events") == "4"


def test_a_bad_settings_file_is_told_until_it_is_mended(project):
    project.build()
    discounts = own_file(project, "discounts.csv", "model,discount_percent\n*,ten\n")
    add_turn(project, 1)
    report = project.cli("report", "daily", "--format", "json")
    assert json.loads(report.stdout)[0]["cost_usd"] == 0.0045
    assert "2 lines behind the archive" in report.stderr and "discounts.csv" in report.stderr
    # The lock keeps the status line's own refresh out of this test.
    with writing.locked(project.db):
        assert "out of date" in project.cli("statusline", input="{}").stdout
        with project.environment(), (account.folder(project.db) / "background.lock").open() as running:
            fcntl.flock(running, fcntl.LOCK_EX)

    discounts.write_text("model,discount_percent\n*,50\n")
    assert float(answer(project, "select sum(cost_usd) from billing_events")) == 0.0045


def test_the_watcher_follows_a_growing_file_and_stops_quietly(project):
    project.build()
    with start(project, "build", "--watch") as watcher:
        assert any(line.startswith("Watching") for line in watcher.stdout)
        add_turn(project, 1)
        assert watcher.stdout.readline().startswith("Loaded 2 new lines")
        os.killpg(watcher.pid, signal.SIGINT)
        assert "Traceback" not in watcher.stdout.read()
    assert (watcher.returncode, project.value("select count(*) from billing_events")) == (130, 2)


def test_ctrl_c_while_dbt_starts_is_quiet(project):
    with start(project, "build") as build:
        while not project.db.exists():
            time.sleep(0.05)
        os.killpg(build.pid, signal.SIGINT)
        assert (build.stdout.read(), build.wait()) == ("", 130)


def test_ctrl_c_during_a_query_is_quiet(project):
    project.build()
    with start(project, "sql", "select max(hash(range)) from range(1e13::bigint)") as query:
        while query.poll() is None and sum(psutil.Process(query.pid).cpu_times()[:2]) < 3:
            time.sleep(0.05)
        os.killpg(query.pid, signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            query.wait(60)
        query.kill()
        assert (query.stdout.read(), query.wait()) == ("", 130)


def test_a_report_that_the_first_releases_tables_cannot_answer_upgrades_them(tmp_path):
    with tarfile.open(ROOT / "tests/python/format_1_archive/warehouse.tar.xz") as packed:
        packed.extractall(tmp_path, filter="data")
    project = Project(tmp_path)
    add_turn(project, 0)

    report = project.cli("report", "sessions", "--format", "json")

    # Two calls of $0.0045 are in the archive, and no source is read.
    assert sum(row["cost_usd"] for row in json.loads(report.stdout)) == 0.009
    assert "Upgrading" in report.stderr and "Run `sessionmart build` once" in report.stderr
