"""A store may be the last copy of a session: what leaves it, over real builds."""

import gzip
import shutil
from pathlib import Path

import pytest

from sessionmart.publish import snapshot
from sessionmart_warehouse.errors import UserError
from support.lines import assistant, tool_result, tool_use, user, write
from support.project import Project
from support.stores import CTX_TABLES, command

# What the first release wrote for tests/cases/forked-session, as the publisher `me`.
FORMAT_1 = Path(__file__).with_name("format_1_store")


def turn(session, seconds, prompt):
    return [user(session, seconds, prompt), assistant(session, seconds + 1, f"msg_{prompt}")]


def built(folder, **files):
    project = Project(folder)
    for name, lines in files.items():
        write(project.sources / f"{name}.jsonl", lines)
    return project.build()


def publish(project, store, *options):
    return command(project, "publish", store.url, "--publisher", "me", *options)


def prompts(store):
    rows = store.query("select session_id, content_text from ctx_session_entries where role = 'user'")
    return sorted(" ".join(row) for row in rows)


@pytest.fixture(scope="module")
def recreated(tmp_path_factory):
    """A warehouse, and one made anew after files were lost, cut short, grown and found."""
    start, end, copied = turn("cut", 0, "start"), turn("cut", 10, "end"), turn("original", 20, "copied")
    grown = turn("grown", 0, "old")
    fork = [line | {"sessionId": "fork", "forkedFrom": {"sessionId": "original"}} for line in copied]
    first = built(
        tmp_path_factory.mktemp("first"),
        lost=turn("lost", 0, "only"),
        cut=start + end,
        grown=grown,
        fork=fork,
    )
    second = built(
        tmp_path_factory.mktemp("second"),
        # As many messages as before, but not the same ones.
        cut=end + turn("cut", 30, "later"),
        grown=grown + turn("grown", 10, "new"),
        fork=fork,
        original=turn("original", 0, "before") + copied,
    )
    return first, second


def test_a_recreated_warehouse_takes_nothing_away_unless_told_to(recreated, store):
    first, second = recreated
    publish(first, store)
    assert prompts(store) == ["cut end", "cut start", "fork copied", "grown old", "lost only"]

    report = publish(second, store)

    others = ["original before", "original copied"]
    assert prompts(store) == ["cut end", "cut start", "grown new", "grown old", "lost only", *others]
    assert "2 sent, 0 unchanged, 1 removed" in report
    assert "lacks them: lost" in report
    assert "has less of them: cut" in report

    with pytest.raises(UserError, match="no session cu from me"):
        publish(second, store, "--mirror-session", "cu")
    publish(second, store, "--mirror-session", "cut")
    assert prompts(store) == ["cut end", "cut later", "grown new", "grown old", "lost only", *others]
    assert "Kept" not in publish(second, store, "--mirror")
    assert prompts(store) == ["cut end", "cut later", "grown new", "grown old", *others]


def test_tables_that_a_build_has_not_filled_replace_nothing(recreated, sqlite, tmp_path):
    first, second = recreated
    publish(first, sqlite)
    unfinished = second.copy(tmp_path / "unfinished")
    unfinished.execute(
        "use sessionmart_internal; delete from int_turns;"
        "update build_state set watermark = 0 where model = 'int_turns'"
    )
    publish(unfinished, sqlite)
    assert sqlite.query("select count(*) from ctx_turns") == [(5,)]


def test_a_prune_covers_only_what_was_there_at_the_time(ctx_warehouse, sqlite):
    publish(ctx_warehouse.put("s", "pruned", "pruned too"), sqlite)
    ctx_warehouse.prune("s").put("s", "resumed", "and on", "and on")
    ctx_warehouse.execute("update sessionmart_internal.int_entries set created_at = '2026-06-11'")
    assert "1 sent" in publish(ctx_warehouse, sqlite)

    assert "has less of them: s" in publish(ctx_warehouse.put("s", "less"), sqlite)
    assert prompts(sqlite) == ["s and on", "s and on", "s resumed"]


@pytest.mark.parametrize("batch_chars", [1000, 700_000])
def test_long_values_arrive_whole_across_batches(sqlite, tmp_path, monkeypatch, batch_chars):
    long = "".join(f"line {number} é\n" for number in range(20_000)) + "DB_PASS=opensesame\n" + "end " * 2000
    lines = [user("s", 0, long), assistant("s", 1, "m1", tool_use("t", "Write", content=long))]
    lines += [tool_result("s", 2, "t", long), *turn("s", 3, "short"), *turn("other", 0, "hello")]
    project = built(tmp_path / "long", s=lines)
    monkeypatch.setattr(snapshot, "_BATCH_CHARS", batch_chars)

    publish(project, sqlite, "--mask")

    masked = long.replace("opensesame", "[masked]")
    assert sqlite.query(
        "select coalesce(content_text, json_extract(content_blocks, '$[0].input.content')) "
        "from ctx_session_entries where session_id = 's' order by seq"
    ) == [(masked.strip(),), (masked,), (masked,), ("short",), ("Done.",)]
    assert (masked.strip(),) in sqlite.query("select user_text from ctx_turns")
    assert [sqlite.query(f"select count(*) from {table}") for table in CTX_TABLES] == [[(7,)], [(3,)], [(1,)]]


def test_a_store_of_the_first_release_opens_whole_and_takes_the_new_columns(cases, ctx_warehouse, store):
    if store.url.startswith("sqlite"):
        with gzip.open(FORMAT_1 / "ctx.sqlite.gz") as packed, store.path.open("wb") as file:
            shutil.copyfileobj(packed, file)
    else:
        with store.connect() as connection:
            connection.execute((FORMAT_1 / "postgres.dump").read_text())
    messages = "select session_id, seq, role, content_text from ctx_session_entries order by 1, 2"
    before = store.query(messages)
    assert len(before) == 6

    assert "lacks them" in publish(ctx_warehouse, store)
    assert store.query(messages) == before

    assert "2 sent, 0 unchanged, 0 removed" in publish(cases("forked-session"), store)
    assert store.query(messages) == before
    assert store.query("select agent, tool_name from ctx_tool_calls") == [("claude_code", "Bash")]
