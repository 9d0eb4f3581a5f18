"""Other programs that have the warehouse open."""

import subprocess
import sys
from contextlib import contextmanager

_CLIENT = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "True")
print(flush=True)
for sql in sys.stdin:
    print(connection.execute(sql).fetchone()[0], flush=True)
"""


class Client:
    def __init__(self, process):
        self.process, self.pid = process, process.pid

    def ask(self, sql):
        """The first value of the answer, as text."""
        print(sql, file=self.process.stdin, flush=True)
        return self.process.stdout.readline().strip()


@contextmanager
def client_of(db, *, read_only=True):
    """A plain DuckDB client. It is killed at the end, so what it wrote stays in the write-ahead log."""
    command = [sys.executable, "-c", _CLIENT, db, str(read_only)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.stdout.readline()
            yield Client(process)
        finally:
            process.kill()
