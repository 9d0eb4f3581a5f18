"""`sessionmart mcp`, driven over standard input and output by the SDK's own client."""

import json
import sys
from contextlib import contextmanager

import duckdb
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from sessionmart.mcp import sandbox
from support.lines import assistant, text, tool_result, tool_use, user, write
from support.project import Project
from support.secrets import BODY

KEY = f"sk-ant-api03-{BODY}"
# In every place where a transcript's own words can stand, and of no shape that masking knows.
CANARY = "zqcanary"
LOG = "".join(f"line {number}\n" for number in range(3000)) + f"{KEY}\n" + "and so on\n" * 3000


class Refused(Exception):
    pass


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("mcp"))
    lines = [
        user("first", 0, f"deploy {CANARY} with {KEY}", gitBranch=KEY),
        assistant(
            "first",
            1,
            "m1",
            text(f"Running {CANARY}."),
            tool_use("t1", command=f"run {CANARY}", env={"DB_PASS": "opensesame"}),
            tool_use("t2", "Read", file_path=f"/srv/{CANARY}.txt"),
            gitBranch=KEY,
        ),
        tool_result("first", 2, "t1", LOG),
        tool_result("first", 3, "t2", CANARY, is_error=True),
        user("first", 4, "thanks"),
        assistant(
            "first", 5, "m2", text(f"API Error: {CANARY}"), model="<synthetic>", isApiErrorMessage=True
        ),
        {"type": "ai-title", "sessionId": "first", "aiTitle": f"Deploy {CANARY} {KEY}"},
    ]
    write(project.sources / "first.jsonl", lines)
    write(project.sources / "many.jsonl", [user("many", n, f"note {n} " + "word " * 90) for n in range(120)])
    return project.build()


@contextmanager
def connected(project, *options):
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "sessionmart", "mcp", *options], env=project.env
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:

        def call(tool, **arguments):
            result = portal.call(client.call_tool, tool, arguments)
            [content] = result.content
            assert BODY[:12] not in content.text
            assert "opensesame" not in content.text
            assert len(content.text) < 30_000
            if result.is_error:
                raise Refused(content.text)
            return json.loads(content.text)

        call.tools = portal.call(client.list_tools).tools
        yield call


@pytest.fixture(scope="module")
def call(warehouse):
    with connected(warehouse) as connection:
        yield connection


def records(answer):
    return [dict(zip(answer["columns"], row, strict=True)) for row in answer["rows"]]


def test_the_tools_say_that_they_only_read(call):
    assert [tool.name for tool in call.tools] == [
        "search",
        "read_session",
        "report",
        "sql",
        "describe_tables",
    ]
    assert all(tool.annotations.read_only_hint and tool.description for tool in call.tools)


def test_search(call):
    title, prompt = records(call("search", query="deploy"))
    assert title["snippet"] == f"«Deploy» {CANARY} [masked]"
    assert (prompt["session_id"], prompt["seq"], prompt["turn_idx"]) == ("first", 1, 1)
    assert call("search", query=KEY[:15])["rows"] == []

    seqs, offset = [], 0
    while offset is not None:
        page = call("search", query="note", limit=1000, offset=offset)
        seqs, offset = seqs + [hit["seq"] for hit in records(page)], page["next_offset"]
    assert sorted(seqs) == list(range(1, 121))


def test_read_session(call):
    page = call("read_session", session="fir", turn=1)
    prompt, reply, log, _ = page["messages"]
    assert prompt["text"] == f"deploy {CANARY} with [masked]"
    assert (
        reply["text"].splitlines()[1] == f'[Bash] {{"command":"run {CANARY}","env":{{"DB_PASS":"[masked]"}}}}'
    )
    whole = log["text"]
    while "next_text_offset" in log:
        [log] = call("read_session", session="first", start=3, text_offset=log["next_text_offset"])[
            "messages"
        ]
        whole += log["text"]
    assert whole == LOG.replace(KEY, "[masked]")

    seqs, start = [], 1
    while start:
        page = call("read_session", session="many", start=start)
        seqs, start = seqs + [message["seq"] for message in page["messages"]], page["next_start"]
    assert seqs == list(range(1, 121))


def test_report(call):
    [day] = records(call("report", name="daily", since="2026-06"))
    assert day["cost_usd"] == 0.0045
    assert "[masked]" in str(call("report", name="sessions"))


def test_sql(call):
    assert call("sql", query="select count(*), sum(cost_usd) from Billing_Events;")["rows"] == [[1, 0.0045]]
    assert call("sql", query="select reverse(git_branch) from billing_events")["rows"] == [["]deksam["]]
    page = call("sql", query="select range, repeat('x', 9999) from range(1000) order by 1 desc", offset=10)
    assert (page["rows"][0], page["next_offset"]) == ([989, "x" * 1000 + "…"], 10 + len(page["rows"]))


def test_sql_has_every_column_that_is_described_and_no_transcript_text(call):
    tables = [name for name, _ in call("describe_tables")["rows"]]
    assert tables == list(sandbox.TABLES)
    for table in tables:
        rows = call("sql", query=f"from {table}")
        assert CANARY not in str(rows)
        assert rows["columns"] == [name for name, *_ in call("describe_tables", table=table)["rows"]]


@pytest.mark.parametrize(
    "query",
    [
        "from ctx_session_entries",
        "select prompt from turn_costs",
        "select title from warehouse.main.session_costs",
        "from sessionmart_archive.records",
        "from query_table('ctx_' || 'turns')",
        "from query('from sessionmart_internal.int_entries')",
        "from ctx_search('first', 'deploy')",
        "from pragma_storage_info('sessionmart_internal.int_entries')",
        "from read_blob('{db}')",
        "from read_duckdb('{db}', table_name = 'int_entries')",
        "from '{sources}/first.jsonl'",
        "from glob('{sources}/*')",
        "attach '{db}' as again (read_only)",
        "copy (select 1) to '{sources}/out.csv'",
        "select 1; set enable_external_access = true",
    ],
)
def test_sql_reaches_nothing_else(call, warehouse, query):
    with pytest.raises(Refused, match=r"describe_tables|disabled|one SELECT"):
        call("sql", query=query.format(db=warehouse.db, sources=warehouse.sources))


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("search", {"query": " "}, "at least one word"),
        ("search", {"query": "a", "since": "soon"}, "soon"),
        ("read_session", {"session": "absent"}, "No session id starts with"),
        ("read_session", {"session": "first", "start": 7}, "The last message is 6"),
        ("report", {"name": "../x"}, "Choose from"),
        ("sql", {"query": "selec"}, "syntax error"),
        ("describe_tables", {"table": "entries"}, "Choose from"),
    ],
)
def test_mistakes_are_explained(call, tool, arguments, message):
    with pytest.raises(Refused, match=message):
        call(tool, **arguments)


def test_no_connection_is_held_between_calls(call, warehouse):
    call("sql", query="select 1")
    call("search", query="thanks")
    with duckdb.connect(warehouse.db) as writer:
        assert writer.sql("select count(*) from ctx_sessions").fetchall() == [(2,)]


def test_other_commands_do_not_load_the_sdk(warehouse):
    imports = warehouse.run(
        [sys.executable, "-X", "importtime", "-m", "sessionmart", "search", "thanks"]
    ).stderr
    assert "sessionmart.search.query" in imports
    assert not any(name in imports for name in (" mcp", "pydantic", " pyarrow"))


@pytest.mark.slow
def test_a_slow_query_is_stopped_and_the_next_call_works(warehouse):
    with connected(warehouse, "--timeout", "8") as call:
        with pytest.raises(Refused, match="Stopped after 8 seconds"):
            call("sql", query="select levenshtein(repeat('a', 3000000), repeat('b', 3000000))")
        assert call("sql", query="select 1")["rows"] == [[1]]
