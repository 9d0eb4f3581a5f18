"""What is particular to SQLite or to Postgres."""

from datetime import UTC

import pytest

from sessionmart.publish import sqlite_store
from sessionmart_warehouse.errors import UserError
from support.lines import START
from support.stores import command

NAMED_INDEXES = {
    "idx_ctx_session_entries_trigger_source",
    "ctx_session_entries_economics_idx",
    "ctx_tool_calls_tool_name_idx",
}
PRIMARY_KEYS = {
    "ctx_session_entries": "session_id, seq",
    "ctx_turns": "session_id, turn_idx",
    "ctx_tool_calls": "session_id, seq, call_idx",
}


def test_sqlite_layout(ctx_warehouse, sqlite):
    command(ctx_warehouse.put("s", "apple"), "publish", sqlite.url)
    assert {name for (name,) in sqlite.query("select name from sqlite_master")} > NAMED_INDEXES
    for table, key in PRIMARY_KEYS.items():
        columns = sqlite.query("select name from pragma_table_info(?) where pk order by pk", table)
        assert ", ".join(name for (name,) in columns) == key
    around = (
        "select created_at >= datetime(?1), created_at >= datetime(?1, '+1 second') from ctx_session_entries"
    )
    assert sqlite.query(around, START.isoformat()) == [(1, 0)]
    assert sqlite.path.stat().st_mode & 0o777 == 0o600

    before = sqlite.path.read_bytes()
    command(ctx_warehouse, "publish", sqlite.url)
    assert sqlite.path.read_bytes() == before


def test_postgres_layout(ctx_warehouse, postgres):
    command(ctx_warehouse.put("s", "apple"), "publish", postgres.url)
    indexes = dict(postgres.query("select indexname, indexdef from pg_indexes"))
    assert indexes.keys() > NAMED_INDEXES
    assert "USING gin (content_text_tsv)" in indexes["content_text_tsv_gin_idx"]
    assert "USING gin (content_blocks" in indexes["content_blocks_gin_idx"]
    for table, key in PRIMARY_KEYS.items():
        assert indexes[f"{table}_pkey"].endswith(f"({key})")
    found = """select created_at from ctx_session_entries where content_blocks @> '[{"text": "apple"}]'"""
    assert postgres.query(found) == [(START.replace(tzinfo=UTC),)]

    row_versions = "select xmin from ctx_session_entries union all select xmin from ctx_published_sessions"
    before = postgres.query(row_versions)
    command(ctx_warehouse, "publish", postgres.url)
    assert postgres.query(row_versions) == before


@pytest.mark.parametrize("is_resumed", [False, True])
def test_pruned_text_leaves_the_sqlite_file_and_its_index(ctx_warehouse, sqlite, is_resumed):
    ctx_warehouse.put("pruned", "zqxjkvbw " * 5000, "zqxjkvbw").put("kept", "apple")
    command(ctx_warehouse, "publish", sqlite.url)
    command(ctx_warehouse.put("pruned", "zqxjkvbw", "grown"), "publish", sqlite.url)
    assert b"qxjkvbw" in sqlite.path.read_bytes()

    ctx_warehouse.prune("pruned")
    if is_resumed:
        ctx_warehouse.put("pruned", "new lines only")
    command(ctx_warehouse, "publish", sqlite.url)

    assert b"qxjkvbw" not in sqlite.path.read_bytes()
    sqlite.query("insert into ctx_fts (ctx_fts, rank) values ('integrity-check', 1)")
    assert sqlite.matching("apple") == [("kept",)]


def test_without_fts5_publish_works_and_says_so(ctx_warehouse, sqlite, monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr(sqlite_store, "has_fts5", lambda: False)
        assert "1 sent" in command(ctx_warehouse.put("s", "apple"), "publish", sqlite.url)
        assert sqlite.query("select name from sqlite_master where name like 'ctx_fts%'") == []
        assert "lacks FTS5" in capsys.readouterr().err
    command(ctx_warehouse, "publish", sqlite.url)
    assert sqlite.matching("apple") == [("s",)]


def test_a_publisher_who_may_not_add_columns_sends_the_others(ctx_warehouse, postgres, capsys):
    command(ctx_warehouse, "publish", postgres.url, "--publisher", "owner")
    postgres.query("alter table ctx_tool_calls drop column outcome")
    postgres.query("create role guest login")
    postgres.query("grant select, insert, update, delete on all tables in schema public to guest")
    as_guest = postgres.url.replace("postgres@", "guest@")

    assert "1 sent" in command(ctx_warehouse.put("s", "apple"), "publish", as_guest)
    assert "ctx_tool_calls goes without outcome" in capsys.readouterr().err
    assert "0 sent" in command(ctx_warehouse, "publish", as_guest)

    command(ctx_warehouse, "publish", postgres.url, "--publisher", "owner")
    assert "1 sent" in command(ctx_warehouse, "publish", as_guest)


def test_a_wrong_sqlite_path_is_named_and_not_harmed(ctx_warehouse):
    before = ctx_warehouse.db.read_bytes()
    for path, message in [(ctx_warehouse.db, "not a database"), ("no/such/folder.db", "four slashes")]:
        with pytest.raises(UserError, match=message):
            command(ctx_warehouse, "publish", f"sqlite:///{path}")
    assert ctx_warehouse.db.read_bytes() == before


@pytest.mark.slow
def test_no_password_is_printed(ctx_warehouse, postgres, postgres_socket):
    host = f"?host={postgres_socket}"
    expected = {
        postgres.url.replace("postgres@", "postgres:hunter2@"): "0 sent",
        f"postgresql://postgres:hunter2@/absent{host}": "does not exist",
        f"postgresql://hunter2@/postgres{host}&password=hunter2": "does not exist",
        f"postgresql://postgres:hunter2%zz@/postgres{host}": "percent-encoded",
        f"postgresql://postgres:a@hunter2@/postgres{host}": "percent-encoded",
        f"postgresql://postgres:hunter2/a@/postgres{host}": "percent-encoded",
        "mysql://me:hunter2@/db": "must start with",
    }
    for url, message in expected.items():
        done = ctx_warehouse.cli("publish", url, check=False)
        [line] = (done.stdout + done.stderr).splitlines()
        assert message in line
        assert "hunter2" not in line
