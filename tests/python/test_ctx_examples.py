"""From transcripts to both stores: the ctx specification's example queries, and their forms in analyses/."""

import re
from datetime import UTC, datetime

import pytest

from support import lines
from support.project import SHARED, Project
from support.stores import PostgresStore, SqliteStore

SPEC = SHARED / "spec" / "ctx-analytics.txt"
MODEL = "claude-sonnet-4-6"
DAY = 86_400
NOW = int((datetime.now(UTC).replace(tzinfo=None) - lines.START).total_seconds())

# Each reply has 1,000 input and 100 output tokens. "recent" has a turn of seven replies, of which six call
# a tool. "edge" has one reply just inside the past week and one just before it, "old" one from 40 days ago.
# The heartbeat session has a prompt and a reply of 5 and 1 tokens.
TOKENS = [(MODEL, "anthropic", 8000, 800, 0), ("pulse-1", "local", 5, 1, 0)]
EXPECTED = {
    "heartbeats_by_session": [("pulse", 2)],
    "tokens_by_model": TOKENS,
    "tokens_per_turn": [((7700 + 1100 + 1100) / 3,)],
    "tool_heavy_turns": [("recent", 1, 6, 7000)],
    "bash_calls": [(4,)],
    "most_used_tools": [("bash", 5), ("Read", 2)],
}


def write_transcripts(folder):
    start = NOW - DAY
    recent = [lines.user("recent", start, "the connection gives an error")]
    for i, tool in enumerate(["bash"] * 4 + ["Read"] * 2, 1):
        call = lines.tool_use(f"call{i}", tool)
        recent.append(lines.assistant("recent", start + i, f"msg_r{i}", call, stop="tool_use"))
        recent.append(lines.tool_result("recent", start + i, f"call{i}"))
    recent.append(lines.assistant("recent", start + 9, "msg_r9", lines.text("That error is fixed.")))
    edge = []
    for i, seconds in enumerate([NOW - 7 * DAY - 60, NOW - 7 * DAY + 3 * 3600]):
        edge += [
            lines.user("edge", seconds, "connection error"),
            lines.assistant("edge", seconds, f"msg_e{i}"),
        ]
    old = [
        lines.user("old", NOW - 40 * DAY, "go"),
        lines.assistant("old", NOW - 40 * DAY, "msg_o", lines.tool_use("call_o", "bash")),
    ]
    for name, session in {"recent": recent, "edge": edge, "old": old}.items():
        lines.write(folder / "projects" / "shop" / f"{name}.jsonl", session)

    time = {"timestamp": lines.at(start)}
    reply = {"role": "assistant", "model": "pulse-1", "provider": "local", "stopReason": "stop"}
    reply |= {"content": [lines.text("Nothing to do.")], "usage": {"input": 5, "output": 1, "cacheWrite": 0}}
    pulse = [
        {"type": "session", "version": 3, "id": "pulse", "cwd": "/srv/shop"} | time,
        {"type": "message", "id": "m1", "message": {"role": "user", "content": "Check."}} | time,
        {"type": "message", "id": "m2", "parentId": "m1", "message": reply} | time,
    ]
    sessions = folder / "agents" / "main" / "sessions"
    lines.write(sessions / "pulse.jsonl", pulse)
    lines.write(sessions / "sessions.json", [{"agent:main:main:heartbeat": {"sessionId": "pulse"}}])


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("examples"))
    write_transcripts(project.sources)
    return project.build()


def spec_queries():
    """The first word of each example's heading comment, and the query under it."""
    if not SPEC.is_file():
        pytest.skip("the specification is not beside the checkout")
    return re.findall(r"^-- (\w+):.*\n((?:.+\n)*?.*?;)", SPEC.read_text(), re.MULTILINE)


def test_the_examples_run_unchanged_on_sqlite(project):
    store = SqliteStore(project.folder / "ctx.sqlite")
    queries = [query for heading, query in spec_queries() if heading != "Postgres"]
    heartbeats, tokens, per_turn, bash, scoped_search, unscoped_search = queries
    project.cli("publish", store.url)

    assert store.query(heartbeats) == EXPECTED["heartbeats_by_session"]
    assert store.query(tokens) == EXPECTED["tokens_by_model"]
    assert store.query(per_turn) == EXPECTED["tokens_per_turn"]
    assert store.query(bash) == EXPECTED["bash_calls"]
    assert [row[:2] for row in store.query(scoped_search, "recent")] == [("recent", 14), ("recent", 1)]
    assert sorted(session for _, session in store.query(unscoped_search)) == ["edge"] * 2 + ["recent"] * 2


def test_the_examples_run_unchanged_on_postgres(project, postgres_socket):
    store = PostgresStore(postgres_socket)
    tokens, heavy_turns, tools, search = (query for heading, query in spec_queries() if heading == "Postgres")
    project.cli("publish", store.url)

    assert store.query(tokens) == EXPECTED["tokens_by_model"]
    assert store.query(heavy_turns) == EXPECTED["tool_heavy_turns"]
    assert store.query(tools) == EXPECTED["most_used_tools"]
    assert [row[:2] for row in store.query(search, "recent")] == [("recent", 1)]


def test_the_analyses_give_the_same_rows_on_duckdb(project):
    project.dbt("compile", "-s", "resource_type:analysis", "--vars", "{session_id: recent}")
    compiled = project.folder / "target" / "compiled" / "sessionmart" / "analyses"

    def rows(name):
        return project.query((compiled / f"{name}.sql").read_text())

    assert {name: rows(name) for name in EXPECTED} == EXPECTED
    assert [row[:2] for row in rows("search_session")] == [("recent", 14), ("recent", 1)]


@pytest.mark.slow
def test_after_a_real_refresh_only_the_grown_session_is_sent(project, sqlite, tmp_path):
    grown = project.copy(tmp_path / "grown")
    grown.cli("publish", sqlite.url)
    assert grown.cli("search", "giraffe", "--all").stdout == "No hits.\n"
    more = lines.write(tmp_path / "more" / "old.jsonl", [lines.user("old", NOW, "a giraffe")])
    grown.env["SESSIONMART_SOURCES"] = str(more.parent)
    grown.dbt("run", "-s", "+ctx_session_entries", "+ctx_turns")

    assert "1 sent, 3 unchanged, 0 removed" in grown.cli("publish", sqlite.url).stdout
    assert sqlite.matching("giraffe") == [("old",)]
    assert "a «giraffe»" in grown.cli("search", "giraffe", "--session", "old").stdout
