"""A warehouse whose ctx rows a test sets directly, the stores it is published to, and a Postgres server."""

import itertools
import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb
import pytest

from support.lines import START
from support.project import Project

CTX_TABLES = ("ctx_session_entries", "ctx_turns", "ctx_tool_calls")
_database_numbers = itertools.count(1)


class CtxWarehouse(Project):
    """The sample's tables, emptied. Setting rows takes milliseconds, where a build takes seconds."""

    def __init__(self, folder, sample):
        super().__init__(folder)
        shutil.copy(sample.db, self.db)
        tables = (*CTX_TABLES, "sessionmart_internal.int_sessions")
        self.execute("; ".join(f"delete from {table}" for table in tables))

    def put(self, root, *texts, subagents=None, blocks=None):
        """Replace a session, as a build would: one entry for each text, one turn and one tool call."""
        self.remove(root)
        sessions = {root: texts} | {f"{root}:subagent:{name}": own for name, own in (subagents or {}).items()}
        with duckdb.connect(self.db) as connection:
            for session, own_texts in sessions.items():
                for seq, text in enumerate(own_texts, 1):
                    insert(
                        connection,
                        "ctx_session_entries",
                        session_id=session,
                        root_session_id=root,
                        seq=seq,
                        role="user",
                        created_at=START,
                        content_text=text,
                        content_blocks=blocks or json.dumps([{"type": "text", "text": text}]),
                    )
                keys = {"session_id": session, "root_session_id": root, "seq": 1, "call_idx": 0}
                insert(connection, "ctx_tool_calls", **keys, tool_name="Bash")
            insert(connection, "ctx_turns", session_id=root, turn_idx=1, user_text=texts[0])
            connection.execute("update sessionmart_internal.build_state set watermark = watermark + 1")
            connection.execute(
                "insert into sessionmart_internal.int_sessions (root_session_id, last_entry_id) "
                "select ?, watermark from sessionmart_internal.build_state where model = 'ctx_turns'",
                [root],
            )
        return self

    def remove(self, root):
        with duckdb.connect(self.db) as connection:
            connection.execute("delete from ctx_turns where session_id = ?", [root])
            for table in ("ctx_session_entries", "ctx_tool_calls", "sessionmart_internal.int_sessions"):
                connection.execute(f"delete from {table} where root_session_id = ?", [root])

    def change_signatures(self):
        """What a prune, a new price or an edited model does."""
        self.execute("update sessionmart_internal.build_state set signature = md5(signature)")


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
