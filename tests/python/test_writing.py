"""Writers take turns, readers block nothing, and no row is lost when a copy replaces the warehouse."""

import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pytest

from sessionmart_warehouse import warehouse, writing
from sessionmart_warehouse.errors import InUseError, UserError
from support.clients import client_of


@pytest.fixture
def db(tmp_path):
    db = tmp_path / "warehouse.duckdb"
    with warehouse.connect(db, read_only=False) as connection:
        connection.execute("create table numbers as select 1 as n")
    return db


def numbers(db):
    with warehouse.connect(db) as connection:
        return warehouse.fetch_value(connection, "select list(n order by n) from numbers")


def insert(db, number):
    with writing.connect_to_write(db) as connection:
        connection.execute("insert into numbers values (?)", [number])


def leave_in_log(db, number):
    with client_of(db, read_only=False) as killed:
        killed.ask(f"insert into numbers values ({number})")
    assert Path(f"{db}.wal").exists()


def files_beside(db):
    return sorted(path.name.removeprefix(db.name) for path in db.parent.iterdir())


def test_without_a_reader_a_short_change_is_made_in_place(db):
    inode = db.stat().st_ino
    insert(db, 2)
    assert (numbers(db), db.stat().st_ino) == ([1, 2], inode)


def test_a_reader_keeps_its_snapshot_and_the_copy_takes_in_the_log(db):
    db.chmod(0o640)
    leave_in_log(db, 2)
    with client_of(db) as reader:
        insert(db, 3)
        assert files_beside(db) == ["", ".lock"]
        insert(db, 4)
        assert reader.ask("select sum(n) from numbers") == "3"
    assert numbers(db) == [1, 2, 3, 4]
    assert stat.S_IMODE(db.stat().st_mode) == 0o640


def test_a_long_change_lets_readers_in_and_keeps_writers_out(db):
    with writing.writable(db, is_long=True) as copy, warehouse.connect(copy, read_only=False) as connection:
        connection.execute("insert into numbers values (2)")
        with client_of(db) as reader:
            assert reader.ask("select sum(n) from numbers") == "1"
        with client_of(db, read_only=False) as writer:
            assert writer.process.wait() == 1
    assert numbers(db) == [1, 2]


def test_a_failed_change_keeps_what_it_committed_but_a_failed_replacement_does_not(db):
    with (
        pytest.raises(duckdb.CatalogException),
        writing.writable(db, is_long=True) as copy,
        warehouse.connect(copy, read_only=False) as connection,
    ):
        connection.execute("insert into numbers values (2)").execute("from missing")
    with (
        pytest.raises(duckdb.CatalogException),
        writing.replacement(db) as draft,
        warehouse.connect(draft, read_only=False) as connection,
    ):
        connection.execute("create table numbers as select 9 as n").execute("from missing")
    assert (numbers(db), files_beside(db)) == ([1, 2], ["", ".lock"])


def test_a_kill_between_dropping_the_log_and_the_rename_loses_nothing(db, monkeypatch):
    def drop_the_log_and_die(db):
        Path(f"{db}.wal").unlink()
        raise SystemExit

    leave_in_log(db, 2)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(writing, "_put_in_place", drop_the_log_and_die)
        with writing.writable(db, is_long=True):
            pass
    insert(db, 3)
    assert (numbers(db), files_beside(db)) == ([1, 2, 3], ["", ".lock"])


def test_a_read_write_client_is_named(db, monkeypatch):
    monkeypatch.setattr(warehouse, "LOCK_WAIT_SECONDS", 0)
    with (
        client_of(db, read_only=False) as writer,
        pytest.raises(InUseError, match=rf"locked by .*PID {writer.pid}.*connect read-only"),
    ):
        insert(db, 2)
    assert (numbers(db), files_beside(db)) == ([1], ["", ".lock"])


def test_writers_take_turns(db):
    with ThreadPoolExecutor(4) as pool:
        with writing.locked(db), pytest.raises(InUseError, match="Another build"):
            pool.submit(writing.locked(db, wait=0).__enter__).result()
        list(pool.map(insert, [db] * 4, range(2, 6)))
    assert numbers(db) == [1, 2, 3, 4, 5]


def test_the_log_of_a_later_version_is_named_and_kept(db, tmp_path):
    backup = shutil.copy(db, tmp_path / "backup")
    for number in (2, 3, 4):
        insert(db, number)
    leave_in_log(db, 5)
    shutil.copy(backup, db)
    for attempt in (lambda: numbers(db), lambda: insert(db, 6)):
        with pytest.raises(UserError, match=r"\.wal belongs to another version"):
            attempt()
    Path(f"{db}.wal").unlink()
    assert numbers(db) == [1]


def test_the_rewrite_by_a_plain_client_is_undone(db):
    with writing.connect_to_write(db) as connection:
        connection.execute(
            """create schema sessionmart_archive;
            create table sessionmart_archive.records (payload varchar using compression zstd);
            insert into sessionmart_archive.records select repeat(md5(range::text), 30) from range(50000)"""
        )
    size = db.stat().st_size
    with duckdb.connect(db) as plain:
        plain.execute("create view mine as select count(*) from sessionmart_archive.records")
    assert db.stat().st_size > 1.5 * size

    writing.restore_row_groups(db)

    assert db.stat().st_size < 1.1 * size
    with warehouse.connect(db) as connection:
        assert warehouse.fetch_value(connection, "from mine") == 50000
