import json
import random
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import duckdb
import pytest

from sessionmart.queries.filters import Filters
from sessionmart.search import query as search_query
from sessionmart.search import store as search_store
from sessionmart.search import terms as search_terms
from sessionmart_warehouse import warehouse as warehouses
from sessionmart_warehouse.errors import UserError
from support.lines import assistant, text, tool_result, tool_use, user, write
from support.project import Project
from support.stores import command

TEXTS = {
    1: "The connection was refused by the Café",
    2: "error: Connection\nrefused",
    3: "written in C++ and a-b tested",
    4: "plain C and a b tested",
    5: "これは日本語のテストです Reactを使う",
    6: 'he said "stop" or NOT, 100% sure',
    7: "snake_case snakeXcase TypeError: in UserController.java",
    8: "ÉCOLE-X[1] ПРИВЕТ ΟΔΟΣ nai\u0308ve",
    9: "before\0after::nul",
}

# What is typed, and the entries that it means.
MEANINGS = {
    "connection refused": [1, 2],
    '"connection refused"': [2],
    "ERROR": [2],
    "error:": [2, 7],
    "controller.j": [7],
    "cafe": [1],
    "naïve": [8],
    "ve": [],
    "C++": [3],
    "c++ tested": [3],
    "a-b": [3],
    '"and a-b"': [3],
    "日本語": [5],
    "日本語\u3000テスト": [5],
    "語": [5],
    "語本": [],
    "react": [5],
    '"stop': [6],
    'sure "': [6],
    '"': [6],
    'stop"': [6],
    "NOT": [6],
    "stop OR refused": [],
    "%": [6],
    "e_c": [7],
    "école-x[1]": [8],
    "привет οδος": [8],
    "àcole-x": [],
    "after": [9],
    "::nul": [9],
    "NEAR(a b)": [],
    "content_text:error": [],
    "conn*": [],
    "\\": [],
    "'; drop table words; --": [],
}

PIECES = [
    *'  \n\t-_.:"\\/%+(—→😀\u0301\u00a0²',
    "a",
    "b",
    "ab",
    "B",
    "é",
    "É",
    "ß",
    "ς",
    "Σ",
    "\u0131",
    "İ",
    "µ",
    "7",
]
PIECES += ["日", "本", "が", "한", "ع", "कि", "ж", "Й", "ǅ", "ʰ", "ẞ"]
FILLER = "".join(f"filler {number}\n" for number in range(2000))
HOURS = 3600


def random_text(generator, most):
    return "".join(generator.choices(PIECES, k=generator.randint(1, most)))


def said(session, *texts, **fields):
    return [user(session, seconds, words, **fields) for seconds, words in enumerate(texts)]


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("search"))
    generator = random.Random(7)
    mixed = [
        assistant(
            "mixed",
            n,
            f"m{n}",
            text(random_text(generator, 12)),
            tool_use(f"t{n}", a=random_text(generator, 12)),
        )
        for n in range(60)
    ]
    shipped = [
        user("ship", 0, "open it", cwd="/srv/docks"),
        assistant("ship", 1, "s1", cwd="/srv/docks"),
        user("ship", 48 * HOURS, "now make the lantern", cwd="/srv/docks"),
        assistant(
            "ship",
            48 * HOURS + 1,
            "s2",
            tool_use("g", command="cd x\ngh pr create", n=[4711]),
            cwd="/srv/docks",
        ),
        tool_result("ship", 48 * HOURS + 2, "g", "lantern made", cwd="/srv/docks"),
        {"type": "ai-title", "sessionId": "ship", "aiTitle": "Lantern release"},
    ]
    long = [
        *said("long", f"alpha {FILLER}midway x::y {FILLER}omega", "DB_PASS=opensesame please"),
        assistant("long", 3, "l1", tool_use("w", edits=[{"new": f"edit{n}"} for n in range(9000)])),
    ]
    files = {
        "words": said("words", *TEXTS.values()),
        "abc": said("abc", "lamp " + "filler " * 200, "lamp lamp"),
        "abc/subagents/agent-x1": said("abc", "lamp here", isSidechain=True, agentId="x1"),
        "abc/subagents/agent-y2": said("abc", "lamp here", isSidechain=True, agentId="y2"),
        "abcd": said("abcd", "lamp \x1b[31mred", "x-y x-y", "x-y " + "filler " * 200),
        "ship": shipped,
        "long": long,
        "mixed": mixed,
    }
    for name, lines in files.items():
        write(project.sources / f"{name}.jsonl", lines)
    return project.build()


@pytest.fixture(scope="module")
def find(warehouse):
    with warehouses.connect(warehouse.db) as connection:

        def places(query, limit=100, offset=0, filters=None, **options):
            found = search_query.find(
                connection, warehouse.db, query, filters or Filters(), limit, offset, **options
            )
            assert all("«" in hit.snippet for hit in found)
            return [(hit.session_id, hit.seq) for hit in found]

        yield places


def in_sql(warehouse, session, queries):
    with warehouses.connect(warehouse.db) as connection:
        search = "select list(seq order by seq) from ctx_search(?, ?)"
        return {query: connection.execute(search, [session, query]).fetchone()[0] or [] for query in queries}


def hits(warehouse, *args):
    rows = json.loads(command(warehouse, "search", "--format", "json", *args))
    return [(row["session_id"], row["seq"]) for row in rows]


def test_what_a_person_types_finds_what_they_mean(find, warehouse):
    assert {typed: sorted(seq for _, seq in find(typed, session="words")) for typed in MEANINGS} == MEANINGS
    assert in_sql(warehouse, "words", [*MEANINGS, "", "lamp"]) == MEANINGS | {"": [], "lamp": []}


@pytest.mark.parametrize("queries", [25, pytest.param(400, marks=pytest.mark.slow)])
def test_the_command_and_the_table_macro_agree_on_any_term(find, warehouse, queries):
    generator = random.Random(queries)
    typed = [random_text(generator, 3) for _ in range(queries)]
    typed = [f'"{query}"' if generator.random() < 0.3 else query for query in typed if query.strip()]
    expected = in_sql(warehouse, "mixed", typed)
    assert sum(map(bool, expected.values())) > len(typed) / 4
    assert {query: sorted(seq for _, seq in find(query, session="mixed")) for query in typed} == expected


def test_tool_arguments_and_titles_are_found_but_not_the_names_of_arguments(find, warehouse):
    expected = {'"gh pr create"': [4], "4711": [4], "command": []}
    assert {query: [seq for _, seq in find(query)] for query in expected} == expected
    assert in_sql(warehouse, "ship", expected) == expected
    assert find("lantern") == [("ship", 1), ("ship", 5), ("ship", 3)]


def test_the_middle_of_a_long_value_is_found(find, warehouse):
    expected = {"alpha midway omega": [1], "x::y": [1], "::y": [1], "x::": [1], "x::z": [], "edit4500": [3]}
    assert {query: [seq for _, seq in find(query, session="long")] for query in expected} == expected
    assert in_sql(warehouse, "long", expected) == expected


def test_a_text_indexed_in_parts_is_searched_as_one(warehouse, tmp_path, monkeypatch):
    monkeypatch.setattr(search_store, "_PART_CHARS", 503)
    monkeypatch.setattr(search_store, "_OVERLAP_CHARS", 30)
    copy = warehouse.copy(tmp_path)
    assert hits(copy, "alpha", "omega") == [("long", 1)]
    assert hits(copy, *(f'"{n} filler {n + 1}"' for n in range(40, 65))) == [("long", 1)]
    assert hits(copy, "alpha", "edit4500") == hits(copy, "iller") == []


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--role", "user"], [3]),
        (["--role", "tool"], [5]),
        (["--role", "title"], [1]),
        (["--all", "--until", "2026-06-11"], [1]),
        (["--since", "2026-06-12", "--project", "docks", "--agent", "claude"], [1, 5, 3]),
        (["--since", "2026-06-13"], []),
        (["--project", "shop"], []),
        (["--agent", "codex"], []),
    ],
)
def test_filters(warehouse, options, expected):
    assert [seq for _, seq in hits(warehouse, "lantern", *options)] == expected


def test_hits_are_ranked_and_paged(find, monkeypatch):
    found = find("lamp")
    assert (len(found), found[0], found[-1]) == (5, ("abc", 2), ("abc", 1))
    assert find("x-y") == [("abcd", 2), ("abcd", 3)]
    assert find("typeerr", substrings=True) == [("words", 7)]
    monkeypatch.setattr(search_query, "_BEST_TEXTS", 1)
    assert [hit for offset in (0, 2, 4) for hit in find("lamp", 2, offset)] == found
    assert find("lamp [31m") == [("abcd", 1)]


def test_a_masked_search_cannot_guess_a_secret(find):
    assert find("=opens") == find("opensesame") == find("please", masked=True) == [("long", 2)]
    assert find("=opens", masked=True) == find("opensesame", masked=True) == []


@pytest.mark.parametrize(
    ("session", "expected"),
    [
        ("abc", {"abc", "abc:subagent:x1", "abc:subagent:y2"}),
        ("abcd", {"abcd"}),
        ("abc:subagent:x", {"abc:subagent:x1"}),
        ("w", set()),
    ],
)
def test_a_session_is_named_by_prefix_and_brings_its_subagents(find, session, expected):
    assert {found for found, _ in find("lamp", session=session)} == expected


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["lamp", "--session", ""], "needs a session id"),
        (["lamp", "--session", "ab"], "abc, abcd"),
        (["lamp", "--session", "%"], "No session id starts with"),
        (["lamp", "--limit", "0"], "1 or more"),
        (["lamp", "--role", "system"], "Choose from: user"),
        ([" "], "at least one word"),
        (["a" * 501], "at most 500"),
        (["lamp", "--db", "absent.duckdb"], "no warehouse"),
    ],
)
def test_mistakes_are_explained(warehouse, args, message):
    with pytest.raises(UserError, match=message):
        command(warehouse, "search", *args)


def test_the_listing(warehouse):
    assert command(warehouse, "search", "create") == (
        "Lantern release\ndocks · 2026-06-12 09:00 · turn 2 · assistant · ship\n  cd x gh pr «create» 4711\n"
    )
    assert command(warehouse, "search", "lamp", "--session", "abcd").endswith("\n  «lamp» [31mred\n")
    assert command(warehouse, "search", "absent") == "No hits.\n"


def test_a_snippet_is_cut_around_the_first_match():
    words = "a" * 100 + " Café,\n cafeteria cafe " + "z" * 500
    expected = "…" + "a" * 39 + " «Café», cafeteria «cafe» " + "z" * 88 + "…"
    assert search_terms.snippet(words, [search_terms.Term("cafe", True, "cafe", "(?i)cafe")]) == expected


def test_the_table_macro_survives_a_renamed_file(warehouse, tmp_path):
    copy = warehouse.copy(tmp_path)
    with duckdb.connect(copy.db.rename(tmp_path / "renamed.duckdb")) as connection:
        assert connection.sql("select seq from ctx_search('abc', 'lamp')").fetchall() == [(1,), (2,)]


def test_the_index_is_private_holds_no_text_and_takes_only_what_is_new(tmp_path):
    project = Project(tmp_path)
    file = write(
        project.sources / "s.jsonl", [*said("s", "apple, zqxjkvbw!"), assistant("s", 1, "m", text("pear"))]
    )
    index = search_store.path_for(project.build().db)

    def indexed_texts():
        with closing(sqlite3.connect(index)) as connection:
            return connection.execute("select count(*) from words_docsize").fetchone()[0]

    assert hits(project, "apple") == [("s", 1)]
    assert (index.stat().st_mode & 0o777, indexed_texts()) == (0o600, 2)
    assert b"apple, z" not in index.read_bytes()

    write(file, [assistant("s", 2, "m", text("plum")), user("s", 3, "apple, zqxjkvbw!")], "a")
    assert hits(project, "apple") == [("s", 3), ("s", 1)]
    assert hits(project, "pear", "plum") == hits(project, "pear") == [("s", 2)]
    assert indexed_texts() == 3

    assert b"qxjkvbw" in index.read_bytes()
    project.execute(
        "use sessionmart_internal; delete from int_entries where role = 'user';"
        "update build_state set signature = md5(signature)"
    )
    assert hits(project, "zqxjkvbw", "--no-refresh") == []
    assert b"qxjkvbw" not in index.read_bytes()

    index.write_bytes(b"damaged" * 1000)
    assert hits(project, "plum", "--no-refresh") == [("s", 2)]


@pytest.mark.slow
def test_killed_and_simultaneous_first_searches_leave_a_whole_index(warehouse, tmp_path):
    copy = warehouse.copy(tmp_path)
    killed = (
        "import os; from sessionmart.main import main; from sessionmart.search import store;"
        "store._CHARS_PER_COMMIT = 0; store._PART_CHARS = 5000; store._parts = lambda text: os._exit(9);"
        "main(['search', 'lamp'])"
    )
    assert copy.run([sys.executable, "-c", killed], check=False).returncode == 9
    with ThreadPoolExecutor() as pool:
        listings = list(pool.map(lambda _: copy.cli("search", "filler").stdout, range(3)))
    assert [listing.count("·") for listing in listings] == [12] * 3
