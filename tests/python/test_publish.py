"""What `publish` does alike for SQLite and Postgres."""

import json
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from sessionmart_warehouse.errors import UserError
from support.stores import CTX_TABLES, CtxWarehouse, command

# The command, killed once it has deleted the old rows and before it commits.
KILLED_PUBLISH = """
import os, signal, sys
from sessionmart.main import main
from sessionmart.publish import postgres_store
from sessionmart.publish import sqlite_store

def die_after(step):
    return lambda *args, **options: (step(*args, **options), os.kill(os.getpid(), signal.SIGKILL))

sqlite_store._synchronize = die_after(sqlite_store._synchronize)
postgres_store._apply = die_after(postgres_store._apply)
main(sys.argv[1:])
"""


def publish(warehouse, store, *options):
    return command(warehouse, "publish", store.url, *options)


def contents(store):
    return [store.query(f"select * from {table} order by 1, 2, 3") for table in CTX_TABLES]


def sessions(store):
    return [[row[0] for row in rows] for rows in contents(store)]


def test_the_sample_arrives_whole(sample, store, tmp_path):
    publish(sample.copy(tmp_path), store, "--no-mask")
    for table in CTX_TABLES:
        columns = sample.query(f"describe {table}")
        counts = f"select {', '.join(f'count({name})' for name, *_ in columns)} from {table}"
        assert store.query(counts) == sample.query(counts)
    rows = "select session_id, seq, role, content_text, output_tokens from ctx_session_entries"
    assert sorted(store.query(rows)) == sorted(sample.query(rows))


def test_only_changes_are_sent(ctx_warehouse, store):
    ctx_warehouse.put("kept", "apple", subagents={"y": ["plum"]}).put("grown", "banana").put(
        "pruned", "cherry", subagents={"x": ["fig"]}
    )
    assert "3 sent, 0 unchanged, 0 removed" in publish(ctx_warehouse, store)
    first = contents(store)
    assert "0 sent, 3 unchanged, 0 removed" in publish(ctx_warehouse, store)
    assert contents(store) == first

    ctx_warehouse.put("grown", "banana", "mango")
    assert "1 sent, 2 unchanged, 0 removed" in publish(ctx_warehouse, store)
    assert store.matching("banana") == store.matching("mango") == [("grown",)]

    ctx_warehouse.prune("pruned")
    assert "0 sent, 2 unchanged, 1 removed" in publish(ctx_warehouse, store)
    kept = ["kept", "kept:subagent:y"]
    assert sessions(store) == [["grown", "grown", *kept], ["grown", "kept"], ["grown", *kept]]
    assert store.matching("cherry") == store.matching("fig") == []
    assert store.matching("apple") == [("kept",)]

    ctx_warehouse.execute(
        "update sessionmart_internal.int_tool_calls set project = 'moved' where root_session_id = 'kept'"
    )
    ctx_warehouse.change_signatures()
    assert "1 sent, 1 unchanged" in publish(ctx_warehouse, store)
    assert store.query("select count(*) from ctx_tool_calls where project = 'moved'") == [(2,)]


def test_tables_that_are_behind_are_named_and_sent_again_when_they_catch_up(ctx_warehouse, sqlite, capsys):
    ctx_warehouse.put("s", "early").execute(
        "update sessionmart_internal.int_sessions set last_entry_id = last_entry_id + 5;"
        "update sessionmart_archive.info set last_entry_id = last_entry_id + 5"
    )
    publish(ctx_warehouse, sqlite)
    assert "5 lines behind the archive" in capsys.readouterr().err
    ctx_warehouse.execute(
        "update sessionmart_internal.int_entries set content_text = 'late';"
        "update sessionmart_internal.build_state set watermark = watermark + 5"
    )
    publish(ctx_warehouse, sqlite)
    assert sqlite.matching("late") == [("s",)]


@pytest.mark.slow
def test_a_killed_publish_leaves_the_previous_state(ctx_warehouse, store):
    publish(ctx_warehouse.put("changed", "apple").put("pruned", "banana"), store)
    before = contents(store)
    # More text than SQLite's cache holds, so that the file itself is half written.
    ctx_warehouse.put("changed", "cherry " * 600_000).prune("pruned")

    killed = ctx_warehouse.run([sys.executable, "-c", KILLED_PUBLISH, "publish", store.url], check=False)

    assert killed.returncode == -signal.SIGKILL
    assert contents(store) == before
    assert store.matching("banana") == [("pruned",)]
    assert "1 sent, 0 unchanged, 1 removed" in publish(ctx_warehouse, store)


def test_publishers_leave_each_other_alone(ctx_warehouse, store, sample, tmp_path):
    first = ctx_warehouse.put("only-first", "apple").put("both", "from the first")
    second = (
        CtxWarehouse(tmp_path / "second", sample).put("only-second", "fig").put("both", "from the second")
    )
    publish(first, store, "--publisher", "laptop")

    report = publish(second, store)

    assert "1 sent, 0 unchanged, 0 removed, 1 skipped" in report
    assert "laptop holds them: both" in report
    second_name = (second.folder / "warehouse.duckdb.publisher").read_text().strip()
    for table in CTX_TABLES:
        assert store.query(f"select session_id, publisher from {table} order by 1") == [
            ("both", "laptop"),
            ("only-first", "laptop"),
            ("only-second", second_name),
        ]

    first.prune("both")
    publish(first, store, "--publisher", "laptop")
    assert "1 sent, 1 unchanged, 0 removed, 0 skipped" in publish(second, store)
    assert store.query("select user_text from ctx_turns where session_id = 'both'") == [("from the second",)]


@pytest.mark.slow
def test_first_publishers_at_once_share_out_the_sessions(store, sample, tmp_path):
    one, two = (CtxWarehouse(tmp_path / name, sample).put(name, "own").put("both", "x") for name in "ab")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda warehouse: warehouse.cli("publish", store.url), [one, two, one]))
    assert sessions(store) == [["a", "b", "both"]] * 3
    assert store.query("select count(distinct publisher) from ctx_turns") == [(2,)]


def test_odd_text_does_not_fail_it(ctx_warehouse, store):
    many_words = " ".join(f"word{number}x" for number in range(150_000))
    ctx_warehouse.put("nul\0", "before\0after \\u0000").put("long", many_words)
    ctx_warehouse.put("nan", "x", blocks='[{"input": NaN}]')
    ctx_warehouse.execute(
        "update sessionmart_internal.int_tool_calls set called_at = '0001-01-01 (BC)', "
        "tool_name = (select string_agg(md5(range::varchar)) from range(500))"
    )
    publish(ctx_warehouse, store)

    [(text, blocks)] = store.query(
        "select content_text, cast(content_blocks as text) from ctx_session_entries "
        "where session_id like 'nul_'"
    )
    assert text == json.loads(blocks)[0]["text"] == "before\ufffdafter \\u0000"
    assert store.matching("word1000x") == [("long",)]
    assert store.query("select content_text from ctx_session_entries where session_id = 'long'") == [
        (many_words,)
    ]
    assert "0 sent, 3 unchanged" in publish(ctx_warehouse, store)


def test_masking_is_the_default_for_postgres_only_and_can_be_switched(ctx_warehouse, store):
    key = "sk-ant-api03-" + "Zz9" * 10
    ctx_warehouse.put("s", f"use {key} please")
    masks_by_default = store.url.startswith("postgres")

    def copies_of_the_key():
        return str(contents(store)).count(f"use {key} please")

    publish(ctx_warehouse, store)
    assert copies_of_the_key() == (0 if masks_by_default else 3)
    publish(ctx_warehouse, store, "--no-mask")
    assert copies_of_the_key() == 3
    publish(ctx_warehouse, store, "--mask")
    assert "zz9" not in str(contents(store)).lower()
    assert str(contents(store)).count("use [masked] please") == 3


def test_another_programs_tables_are_left_alone(ctx_warehouse, store):
    store.query("create table ctx_turns as select 7 as theirs")
    with pytest.raises(UserError, match="already exists"):
        publish(ctx_warehouse, store)
    assert store.query("select * from ctx_turns") == [(7,)]


def test_a_store_of_another_format_is_refused(ctx_warehouse, store):
    publish(ctx_warehouse, store)
    store.query("update ctx_store set format_version = 99")
    with pytest.raises(UserError, match="has format 99"):
        publish(ctx_warehouse, store)


def test_a_column_added_to_a_model_is_published_and_masked(ctx_warehouse, store):
    publish(ctx_warehouse.put("s", "apple"), store, "--mask")
    ctx_warehouse.execute(
        "create or replace view ctx_turns as select *, 'DB_PASS=opensesame' as \"My note\", [1, 2] as sizes, "
        "date '2026-06-10' as day from sessionmart_internal.int_turns"
    )
    assert "1 sent" in publish(ctx_warehouse, store, "--mask")
    [(note, sizes, day)] = store.query(
        'select "My note", cast(sizes as text), cast(day as text) from ctx_turns'
    )
    assert (note, json.loads(sizes), day) == ("DB_PASS=[masked]", [1, 2], "2026-06-10")
