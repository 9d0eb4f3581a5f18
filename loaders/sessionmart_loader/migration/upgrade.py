"""Copy the lines into the new tables, then switch to those in one transaction.

Until that commits, the warehouse is whole and of format 1, and a new attempt starts over. The users' own
tables and views are never touched.
"""

import json
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from itertools import groupby
from operator import itemgetter
from pathlib import Path, PurePath

from duckdb import DuckDBPyConnection

from sessionmart_loader import recognition
from sessionmart_loader.agents import FORMATS, claude_code, openclaw
from sessionmart_loader.archive import run_script, stage, transaction
from sessionmart_loader.long_values import LongValues
from sessionmart_loader.migration.old_lines import old_lines
from sessionmart_loader.source import NotATranscriptError, Source
from sessionmart_loader.spool import spool_folder
from sessionmart_loader.stored import STORED_COLUMNS, line_type_sql, stored_record
from sessionmart_warehouse.errors import UserError
from sessionmart_warehouse.warehouse import ROW_GROUP_ROWS, fetch_value, quote_name

_BATCH_BYTES = 24 * 2**20
_LINES_TO_RETELL_FORMAT = 50
_OLD_TRANSCRIPTS = (claude_code.TRANSCRIPT.name, openclaw.TRANSCRIPT.name)
_PLACE_COLUMNS = {
    "entry_id": "bigint",
    "batch_id": "integer",
    "file_path": "varchar",
    "file_format": "varchar",
    "line_no": "integer",
    "line_type": "varchar",
}


def upgrade(connection: DuckDBPyConnection, report: Callable[[str], None]) -> None:
    connection.execute(
        """drop table if exists sessionmart_archive.records;
        drop table if exists sessionmart_archive.long_values;
        checkpoint"""
    )
    run_script(connection, "tables")
    # Session keys are read again, for the fields that format 1 left out.
    connection.execute(
        "update sessionmart_archive.files set signature = null where file_format = ?",
        [openclaw.SESSION_KEYS.name],
    )
    with spool_folder(connection) as folder:
        _copy_lines(connection, folder, report)
        real_formats = [*_retold_transcripts(connection), *_retold_metadata(connection, folder)]
    with transaction(connection):
        _give_to_real_agents(connection, real_formats)
        _drop_old_models(connection)
        connection.execute("drop table sessionmart_archive.lines")
        run_script(connection, "lines")
        connection.execute(
            "update sessionmart_archive.info set format_version = 2, generation = ?", [uuid.uuid4().hex]
        )
    connection.execute("checkpoint")


def _drop_old_models(connection: DuckDBPyConnection) -> None:
    """They are built again from the archive."""
    if not fetch_value(connection, "select count(*) from duckdb_tables() where table_name = 'build_state'"):
        return
    models = connection.execute(
        """select replace(table_type, 'BASE ', ''), table_schema, table_name from information_schema.tables
        where
            table_catalog = current_database()
            and table_schema in ('main', 'sessionmart', 'sessionmart_internal')
            and table_name in (select model from sessionmart_internal.build_state)"""
    ).fetchall()
    for kind, schema, name in models:
        connection.execute(f"drop {kind} {quote_name(schema)}.{quote_name(name)}")
    connection.execute("delete from sessionmart_internal.build_state")


def _copy_lines(connection: DuckDBPyConnection, folder: Path, report: Callable[[str], None]) -> None:
    total = fetch_value(connection, "select count(*) from sessionmart_archive.lines")
    rows: list[list[object]] = []
    long_values, size = LongValues(), 0
    for done, (place, record) in enumerate(old_lines(connection, folder / "old"), 1):
        _, _, file_path, file_format, *_ = place
        rows.append([*place, *stored_record(record, file_path, FORMATS[file_format], long_values)])
        size += len(record.payload or "") + len(record.original or b"")
        if len(rows) == ROW_GROUP_ROWS or size > _BATCH_BYTES or done == total:
            long_values.insert(connection, folder / "new")
            stage(connection, "old_rows", _PLACE_COLUMNS | STORED_COLUMNS, rows)
            connection.execute(
                """insert into sessionmart_archive.records by name
                select * replace (unhex(original) as original), digest is not null as has_long_values
                from temp.old_rows"""
            )
            rows, long_values, size = [], LongValues(), 0
            report(f"Upgrading the archive: {done:,} of {total:,} lines")
    copied = fetch_value(connection, "select count(distinct entry_id) from sessionmart_archive.records")
    if copied != total:
        raise UserError(
            f"Only {copied:,} of the archive's {total:,} lines could be upgraded. It is unchanged."
        )


def _retold_transcripts(connection: DuckDBPyConnection) -> Iterator[tuple[str, str]]:
    """Format 1 took some files of other agents for those of the two that it knew."""
    connection.execute(
        f"""select file_path, payload from sessionmart_archive.records
        where file_format in {_OLD_TRANSCRIPTS}
            and line_no <= {_LINES_TO_RETELL_FORMAT} and payload is not null
        order by file_path, entry_id"""
    )
    for file_path, rows in groupby(iter(connection.fetchone, None), itemgetter(0)):
        records = (json.loads(payload, parse_int=float) for _, payload in rows)
        try:
            file_format = recognition.format_of_lines(PurePath(file_path).name, records)
        except ValueError:
            continue  # DuckDB takes a trailing comma, which no agent writes
        if file_format and file_format not in _OLD_TRANSCRIPTS:
            yield file_path, file_format


def _retold_metadata(connection: DuckDBPyConnection, folder: Path) -> Iterator[tuple[str, str]]:
    """Agents are shown each document as a file, since the real one may be gone by now."""
    documents = connection.execute(
        f"""select file_path, any_value(payload) from sessionmart_archive.records
        where file_format = '{claude_code.AGENT_META.name}' and payload is not null group by file_path"""
    ).fetchall()
    for file_path, payload in documents:
        copy = folder / "agent-0.meta.json"
        copy.write_text(payload, encoding="utf-8")
        with ExitStack() as cleanup, suppress(NotATranscriptError):
            for stream in recognition.streams_of(Source(str(copy), "", cleanup)):
                if stream.file_format and stream.file_format != claude_code.AGENT_META.name:
                    yield file_path, stream.file_format


def _give_to_real_agents(connection: DuckDBPyConnection, real_formats: list[tuple[str, str]]) -> None:
    stage(connection, "retold", {"path": "varchar", "real_format": "varchar"}, real_formats)
    if real_formats:
        line_type = line_type_sql({name for _, name in real_formats})
        connection.execute(
            f"""update sessionmart_archive.records set file_format = real_format
            from temp.retold where file_path = path;
            update sessionmart_archive.records set line_type = {line_type}
            where file_path in (select path from temp.retold)"""
        )
    connection.execute(
        """alter table sessionmart_archive.files add column tail_checksum bigint;
        update sessionmart_archive.files set file_format = real_format, signature = null
        from temp.retold where file_path = path"""
    )
