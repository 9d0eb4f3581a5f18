"""Hand JSON lines to DuckDB's read_json through a file."""

import glob
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from duckdb import DuckDBPyConnection

from sessionmart_warehouse import warehouse

# The arguments of read_json.
SPOOL = (
    "?, maximum_object_size = ?, "
    "format = 'newline_delimited', compression = 'uncompressed', hive_partitioning = false"
)
_LEAST_OBJECT_SIZE = 2**20


@contextmanager
def spool_folder(connection: DuckDBPyConnection) -> Iterator[Path]:
    """Spool beside the warehouse under a fixed name, so the next load clears up after a killed one."""
    database = warehouse.path_of(connection)
    folder = warehouse.spool_folder(database) if database else Path(tempfile.mkdtemp())
    folder.mkdir(mode=0o700, exist_ok=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def write_spool(path: Path, lines: Iterable[bytes]) -> list[object]:
    """Return the parameters of `SPOOL`."""
    with path.open("wb", buffering=2**20) as file:
        longest = max((file.write(line) + file.write(b"\n") for line in lines), default=0)
    return [glob.escape(str(path)), _LEAST_OBJECT_SIZE + longest]
