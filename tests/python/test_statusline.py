import fcntl
import io
import json
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from sessionmart.commands import statusline
from sessionmart.main import main
from sessionmart_warehouse import account
from support.lines import START, assistant, user, write
from support.project import Project

# Sonnet 4.6, in dollars a million tokens: input 3, output 15, cache read 0.30, write 3.75, or 6 for an hour.
FIVE_MINUTES = {"input_tokens": 0, "output_tokens": 0, "cache_creation_input_tokens": 100_000}
AN_HOUR = FIVE_MINUTES | {"cache_creation": {"ephemeral_1h_input_tokens": 100_000}}


@pytest.fixture(scope="module")
def now():
    return datetime.now(UTC).replace(microsecond=0)


@pytest.fixture(scope="module")
def project(tmp_path_factory, now):
    project = Project(tmp_path_factory.mktemp("statusline"))
    at = (now.replace(tzinfo=None) - START).total_seconds()
    delegated = {"isSidechain": True, "agentId": "a", "usage": {"input_tokens": 0, "output_tokens": 100_000}}
    write(project.sources / "s.jsonl", [user("s", at, "go"), assistant("s", at, "msg_1", usage=AN_HOUR)])
    write(project.sources / "s/subagents/agent-a.jsonl", [assistant("s", at, "msg_2", **delegated)])
    write(project.sources / "t.jsonl", [user("t", 0, "go"), assistant("t", 0, "msg_3", usage=FIVE_MINUTES)])
    write(project.sources / "u.jsonl", [user("u", 0, "go"), assistant("u", 0, "msg_4", model="mystery")])
    return project.build()


def parts(project, client, when):
    with project.environment():
        return statusline.parts(client, account.read(project.db, "status"), when.timestamp())


def test_a_session_with_its_subagent_today_the_window_and_the_cache(project, now):
    session, today, window, cache = parts(project, {"session_id": "s"}, now)
    # $0.60 to write the cache, and $1.50 for the subagent. Writing again costs $0.57 more than reading.
    assert (session, today, cache) == ("session $2.10", "today $2.10", "cache warm 1h00m, $0.57 if lost")
    minutes_left = 5 * 60 - now.minute - (now.second > 0)
    assert window == f"window $2.10, resets in {minutes_left // 60}h{minutes_left % 60:02}m"


def test_time_passes_without_a_refresh(project, now):
    later = parts(project, {"session_id": "s"}, now + timedelta(days=1))
    assert later == ["session $2.10", "today $0.00", "cache cold, $0.57 to rewrite"]
    then = START.replace(tzinfo=UTC) + timedelta(minutes=3)
    assert parts(project, {"session_id": "t"}, then)[-1].startswith("cache warm 2m, $0.3")


def test_the_client_knows_its_limits_best(project, now):
    limits = {
        "five_hour": {"used_percentage": 23.4, "resets_at": now.timestamp() + 600},
        "seven_day": {"used_percentage": 0},
    }
    assert parts(project, {"rate_limits": limits}, now)[1:] == ["window $2.10, 23%, resets in 10m", "week 0%"]


def test_an_unknown_cost_is_not_zero(project, now):
    assert parts(project, {"session_id": "u"}, now)[0] == "session unpriced"


@pytest.mark.parametrize(
    "given",
    [
        b"",
        b"\xff",
        b"[1]",
        b'{"session_id": {}, "rate_limits": {"five_hour": {"used_percentage": "\\u001b"}}}',
    ],
)
def test_any_input_gets_a_line_and_at_most_one_refresh_runs(project, monkeypatch, capsys, given):
    started = []
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: started.append(command))

    def run():
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given)))
        assert main(["statusline"]) == 0

    with project.environment():
        run()
        with (account.folder(project.db) / "background.lock").open() as running:
            fcntl.flock(running, fcntl.LOCK_EX)
            run()
    lines = capsys.readouterr().out.splitlines()
    assert [line.startswith("today $") and line.isprintable() for line in lines] == [True, True]
    assert len(started) == 1


def test_it_refreshes_in_the_background_without_importing_duckdb(tmp_path):
    project = Project(tmp_path)
    write(project.sources / "s.jsonl", [user("s", 0, "go"), assistant("s", 1, "msg_1")])
    assert "run `sessionmart build` once" in project.cli("statusline", input="{}").stdout
    assert not project.db.exists()

    project.build()
    write(project.sources / "s.jsonl", [assistant("s", 2, "msg_2", usage={"output_tokens": 100_000})], "a")
    command = [sys.executable, "-X", "importtime", "-m", "sessionmart", "statusline"]
    first = project.run(command, input=json.dumps({"session_id": "s"}))
    assert first.stdout.startswith("session <$0.01") and "duckdb" not in first.stderr
    with project.environment(), (account.folder(project.db) / "background.lock").open() as running:
        fcntl.flock(running, fcntl.LOCK_EX)
        assert project.cli("statusline", input='{"session_id": "s"}').stdout.startswith("session $1.51")
