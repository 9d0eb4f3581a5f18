"""A warehouse whose ctx rows a test sets directly, the stores it is published to, and a Postgres server."""

import io
import itertools
import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path

import duckdb
import pytest

from sessionmart.main import parse
from support.lines import START
from support.project import Project

CTX_TABLES = ("ctx_session_entries", "ctx_turns", "ctx_tool_calls")
_ROOT_COLUMNS = dict.fromkeys(("int_entries", "int_tool_calls", "int_sessions"), "root_session_id") | {
    "int_turns": "session_id"
}
_database_numbers = itertools.count(1)


def command(project, *args):
    """What the command prints, run in this process."""
    with project.environment(), redirect_stdout(io.StringIO()) as printed:
        parsed = parse([str(arg) for arg in args])
        assert parsed.run(parsed) == 0
    return printed.getvalue()


class CtxWarehouse(Project):
    """The sample's tables, emptied. Setting rows takes milliseconds, where a build takes a second."""

    def __init__(self, folder, sample):
        super().__init__(folder)
        shutil.copy(sample.db, self.db)
        self.execute("; ".join(f"delete from sessionmart_internal.{table}" for table in _ROOT_COLUMNS))

    def put(self, root, *texts, subagents=None, blocks=None):
        """Replace a session, as a build would: one entry for each text, one turn and one tool call."""
        sessions = {root: texts} | {f"{root}:subagent:{name}": own for name, own in (subagents or {}).items()}
        with duckdb.connect(self.db) as connection:
            _delete(connection, root)
            connection.execute("update sessionmart_archive.info set last_entry_id = last_entry_id + 1")
            connection.execute("use sessionmart_internal; update build_state set watermark = watermark + 1")
            [(line,)] = connection.execute("select max(watermark) from build_state").fetchall()
            for session, own_texts in sessions.items():
                keys = {"session_id": session, "root_session_id": root}
                for seq, text in enumerate(own_texts, 1):
                    insert(
                        connection,
                        "int_entries",
                        **keys,
                        seq=seq,
                        role="user",
                        created_at=START,
                        entry_id=line,
                        content_text=text,
                        content_blocks=blocks or json.dumps([{"type": "text", "text": text}]),
                        content_chars=len(text),
                        has_long_values=False,
                    )
                insert(connection, "int_tool_calls", **keys, seq=1, call_idx=0, tool_name="Bash")
            insert(connection, "int_turns", session_id=root, turn_idx=1, user_seq=1, user_text=texts[0])
            insert(connection, "int_sessions", root_session_id=root, last_entry_id=line, message_count=1)
        return self

    def prune(self, root):
        with duckdb.connect(self.db) as connection:
            _delete(connection, root)
            connection.execute("insert into sessionmart_archive.pruned_sessions values (?, ?)", [root, START])
        self.change_signatures()
        return self

    def change_signatures(self):
        """What a prune, a new price or an edited model does."""
        self.execute("update sessionmart_internal.build_state set signature = md5(signature)")


def _delete(connection, root):
    for table, column in _ROOT_COLUMNS.items():
        connection.execute(f"delete from sessionmart_internal.{table} where {column} = ?", [root])


def insert(connection, table, **row):
    marks = ", ".join("?" * len(row))
    connection.execute(f"insert into {table} ({', '.join(row)}) values ({marks})", list(row.values()))


class SqliteStore:
    def __init__(self, path):
        self.path = path
        self.url = f"sqlite:///{path}"

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as connection:
            return connection.execute(sql, parameters).fetchall()

    def matching(self, word):
        return sorted(self.query("select session_id from ctx_fts where ctx_fts match ?", word))


class PostgresStore:
    """A new database on the server."""

    def __init__(self, socket_folder):
        name = f"store_{next(_database_numbers)}"
        self.url = f"postgresql://postgres@/postgres?host={socket_folder}"
        self.query(f"create database {name}")
        self.url = f"postgresql://postgres@/{name}?host={socket_folder}"

    def connect(self, **options):
        import psycopg

        # A raw cursor takes Postgres's own $1 for a parameter.
        return psycopg.connect(self.url, cursor_factory=psycopg.RawCursor, **options)

    def query(self, sql, *parameters):
        with self.connect(autocommit=True) as connection:
            cursor = connection.execute(sql, parameters)
            return cursor.fetchall() if cursor.description else []

    def matching(self, word):
        query = (
            "select session_id from ctx_session_entries where content_text_tsv @@ to_tsquery('english', $1)"
        )
        return sorted(self.query(query, word))


@contextmanager
def postgres_server():
    """Debian's Postgres on a private socket, without TCP. Yields the socket's folder."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not os.environ.get("CI"):
        pytest.importorskip("psycopg")
        if not programs:
            pytest.skip("Postgres is not installed")
    assert programs, "CI must install Postgres"
    # Postgres refuses to run as root, and pytest's own folders are closed to other users.
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="pg") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *args):
            command = [programs.with_name(program), "-D", f"{folder}/data", *args]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C")
        # A zone far from UTC shows up any time that is sent without one.
        options = f"-k {folder} -c listen_addresses= -c fsync=off -c timezone=Asia/Tokyo"
        run("pg_ctl", "start", "--wait", "--log", f"{folder}/log", "-o", options)
        try:
            yield folder
        finally:
            run("pg_ctl", "stop", "--mode=immediate")
