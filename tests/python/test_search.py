import json
import sys
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

from sessionmart.search import query as search_query
from sessionmart.search import store as search_store
from sessionmart.search import terms as search_terms
from support.stores import CtxWarehouse

TEXTS = {
    1: "The connection was refused by the Café",
    2: "error: Connection\nrefused",
    3: "written in C++ and a-b tested",
    4: "plain C and a b tested",
    5: "これは日本語のテストです",
    6: 'he said "stop" or NOT, 100% sure',
    7: "snake_case snakeXcase TypeError",
    8: "ÉCOLE-X[1] ПРИВЕТ",
    9: None,
    10: "before\0after::nul",
}

# What is typed, and the entries that it means.
MEANINGS = {
    "connection refused": [1, 2],
    '"connection refused"': [2],
    "ERROR": [2],
    "cafe": [1],
    "C++": [3],
    "c++ tested": [3],
    "a-b": [3],
    '"and a-b"': [3],
    "日本語": [5],
    "語": [5],
    '"stop': [6],
    'sure "': [6],
    '"': [6],
    'stop"': [6],
    "NOT": [6],
    "stop OR refused": [],
    "%": [6],
    "e_c": [7],
    "école-x[1]": [8],
    "привет": [8],
    "àcole-x": [],
    "after": [10],
    "::nul": [10],
    "NEAR(a b)": [],
    "content_text:error": [],
    "conn*": [],
    "\\": [],
    "'; drop table ctx_fts; --": [],
}


@pytest.fixture(scope="module")
def warehouse(sample, tmp_path_factory):
    built = CtxWarehouse(tmp_path_factory.mktemp("search"), sample).put("words", *TEXTS.values())
    built.put("abc", "lamp " + "filler " * 200, "lamp lamp", subagents={"x1": ["lamp here"], "y2": ["lamp"]})
    built.put("abcd", "lamp \x1b[31mred", "x-y x-y", "x-y " + "filler " * 200)
    return built


def hits(warehouse, *args):
    rows = json.loads(warehouse.cli("search", "--format", "json", *args).stdout)
    return [(row["session_id"], row["seq"]) for row in rows]


@pytest.mark.parametrize(("typed", "expected"), MEANINGS.items())
@pytest.mark.parametrize("session", ["words", None])
def test_what_a_person_types_finds_what_they_mean(warehouse, session, typed, expected):
    terms = search_terms.parse(typed)
    found = search_store.ask(warehouse.db, lambda store: search_query.find(store, terms, session, 20))
    assert sorted(hit.seq for hit in found) == expected
    assert all("«" in hit.snippet for hit in found)


def test_the_table_macro_agrees_with_the_command(warehouse):
    for typed, expected in (MEANINGS | {'"': [], "": [], "lamp": []}).items():
        assert [
            seq for (seq,) in warehouse.query("select seq from ctx_search('words', ?)", typed)
        ] == expected


def test_the_table_macro_survives_a_renamed_file(warehouse, tmp_path):
    copy = warehouse.copy(tmp_path)
    with duckdb.connect(copy.db.rename(tmp_path / "renamed.duckdb")) as connection:
        assert connection.sql("select seq from ctx_search('abc', 'lamp')").fetchall() == [(1,), (2,)]


def test_hits_are_ranked_and_limited(warehouse):
    found = hits(warehouse, "lamp", "--session", "abc")
    assert (found[0], found[-1]) == (("abc", 2), ("abc", 1))
    assert hits(warehouse, "x-y", "--all") == [("abcd", 2), ("abcd", 3)]
    assert hits(warehouse, "lamp", "--all", "--limit", "1") == [("abc", 2)]
    assert hits(warehouse, "--substring", "typeerr", "--all") == [("words", 7)]


@pytest.mark.parametrize(
    ("session", "expected"),
    [
        ("abc", {"abc", "abc:subagent:x1", "abc:subagent:y2"}),
        ("abcd", {"abcd"}),
        ("abc:subagent:x", {"abc:subagent:x1"}),
        ("w", set()),
    ],
)
def test_a_session_is_named_by_prefix_and_brings_its_subagents(warehouse, session, expected):
    assert {found for found, _ in hits(warehouse, "lamp", "--session", session)} == expected


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["lamp"], "--session --all is required"),
        (["lamp", "--session", ""], "needs a session id"),
        (["lamp", "--session", "ab"], "several sessions start with ab: abc, abcd"),
        (["lamp", "--session", "%"], "no session starts with %"),
        (["lamp", "--all", "--limit", "0"], "1 or more"),
        ([" ", "--all"], "at least one word"),
        (["a" * 501, "--all"], "at most 500"),
        (["lamp", "--all", "--db", "absent.duckdb"], "no warehouse"),
    ],
)
def test_mistakes_get_one_line(warehouse, args, message):
    done = warehouse.cli("search", *args, check=False)
    [line] = done.stderr.splitlines()
    assert done.returncode != 0
    assert message in line


def test_the_listing(warehouse):
    listing = warehouse.cli("search", "lamp", "--session", "abcd").stdout
    assert listing == "abcd  #1  2026-06-10 09:00 UTC  user\n  «lamp» [31mred\n"
    assert warehouse.cli("search", "absent", "--all").stdout == "No hits.\n"


def test_a_snippet_is_cut_around_the_first_match():
    text = "a" * 100 + " Café,\n cafeteria cafe " + "z" * 500
    expected = "…" + "a" * 39 + " «Café», cafeteria «cafe» " + "z" * 88 + "…"
    assert search_terms.snippet(text, search_terms.parse("cafe")) == expected


def test_a_current_store_is_private_and_searched_without_duckdb(warehouse):
    hits(warehouse, "lamp", "--all")
    imports = warehouse.run([sys.executable, "-X", "importtime", "-m", "sessionmart", "search", "a", "--all"])
    assert "sqlite3" in imports.stderr
    assert "duckdb" not in imports.stderr
    assert search_store.path_for(warehouse.db).stat().st_mode & 0o777 == 0o600


def test_the_store_follows_the_warehouse(ctx_warehouse):
    ctx_warehouse.put("grown", "apple").put("pruned", "apple zqxjkvbw")
    with ThreadPoolExecutor() as pool:
        at_once = list(pool.map(lambda _: sorted(hits(ctx_warehouse, "apple", "--all")), range(3)))
    assert at_once == [[("grown", 1), ("pruned", 1)]] * 3

    ctx_warehouse.put("grown", "apple", "apple again")
    assert sorted(hits(ctx_warehouse, "apple", "--session", "grown")) == [("grown", 1), ("grown", 2)]

    ctx_warehouse.remove("pruned")
    with duckdb.connect(ctx_warehouse.db):
        locked = ctx_warehouse.cli("search", "zqxjkvbw", "--all", check=False)
    assert (locked.returncode, locked.stdout) == (1, "")
    assert hits(ctx_warehouse, "zqxjkvbw", "--all") == []
    assert b"qxjkvbw" not in search_store.path_for(ctx_warehouse.db).read_bytes()


def test_a_killed_or_damaged_store_is_built_again(ctx_warehouse):
    ctx_warehouse.put("s", "apple", "filler " * 600_000)
    killed = (
        "import os; from sessionmart.main import main; from sessionmart.publish import sqlite_store;"
        "sqlite_store.commit = lambda *args: os._exit(9); main(['search', 'apple', '--all'])"
    )
    assert ctx_warehouse.run([sys.executable, "-c", killed], check=False).returncode == 9
    store = search_store.path_for(ctx_warehouse.db)
    assert store.stat().st_size > 0
    assert hits(ctx_warehouse, "apple", "--all") == [("s", 1)]

    store.write_bytes(store.read_bytes()[:40_000])
    assert hits(ctx_warehouse, "apple", "--all") == [("s", 1)]
