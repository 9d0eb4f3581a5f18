"""Replace the warehouse by a new file without `doomed_lines`. Deleted rows would linger in the old one."""

import shutil
from pathlib import Path

from duckdb import DuckDBPyConnection

from sessionmart.build import dbt_run
from sessionmart.search import store as search_store
from sessionmart_loader.digests import LINE_DIGEST
from sessionmart_warehouse import warehouse
from sessionmart_warehouse.warehouse import quote_name

# Tables in the order of their creation, which suits users' foreign keys. Those of our models stay empty.
_TABLES_TO_COPY = """
    select schema_name, table_name, list(column_name order by column_index)
    from duckdb_columns()
    semi join duckdb_tables() using (database_name, table_oid)
    where
        database_name = current_database()
        and not is_generated
        and (schema_name, table_name) <> ('sessionmart_internal', 'build_state')
        and not (
            schema_name in ('main', 'sessionmart', 'sessionmart_internal')
            and table_name in (select model from sessionmart_internal.build_state)
        )
    group by schema_name, table_name, table_oid
    order by table_oid
"""

_KEPT_ROWS = {
    "records": "anti join temp.doomed_lines using (entry_id)",
    "files": """where file_path in (select file_path from "pruned.new".sessionmart_archive.lines)
        or file_path not in (select file_path from temp.doomed_files)""",
}

_RECORD_PRUNING = f"""
    insert into "pruned.new".sessionmart_archive.pruned_lines
    select distinct cast({LINE_DIGEST} as uuid)
    from sessionmart_archive.records semi join temp.doomed_lines using (entry_id);

    update "pruned.new".sessionmart_archive.files set checksum = null
    where file_path in (select file_path from temp.doomed_files);

    update "pruned.new".sessionmart_archive.info set generation = replace(cast(uuid() as varchar), '-', '');
"""


def replace_warehouse(connection: DuckDBPyConnection, db: Path) -> None:
    """`connection` holds the old file's lock throughout. Until the last step, that file is as it was."""
    real_db = db.resolve()
    folder = Path(f"{real_db}.prune")
    new_db = folder / db.name
    shutil.rmtree(folder, ignore_errors=True)
    try:
        with warehouse.explain_write_errors():
            _copy_kept_rows(connection, new_db)
        dbt_run.invoke(
            ["build", "--no-write-json", "--exclude", "landed_batches", "resource_type:unit_test"],
            new_db,
        )
        with warehouse.connect(new_db, read_only=False) as rebuilt:
            rebuilt.execute("checkpoint")
        # A log left beside the old file would be replayed into the new one.
        connection.execute("checkpoint")
        _remove_derived_files(real_db)
        new_db.replace(real_db)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _copy_kept_rows(connection: DuckDBPyConnection, new_db: Path) -> None:
    [(old,)] = connection.execute("select current_database()").fetchall()
    # No warehouse has a dot in its name, so this cannot clash with the old one.
    warehouse.attach(connection, new_db, "pruned.new", read_only=False)
    connection.execute(
        f"""copy from database {quote_name(old)} to "pruned.new" (schema);
        create temp table doomed_files as
        select distinct file_path from temp.line_sessions semi join temp.doomed_lines using (entry_id)"""
    )
    tables = connection.execute(_TABLES_TO_COPY).fetchall()
    # Which files are kept depends on the lines that are.
    for schema, table, columns in sorted(tables, key=lambda row: row[:2] != ("sessionmart_archive", "records")):
        name = f"{quote_name(schema)}.{quote_name(table)}"
        listed = ", ".join(map(quote_name, columns))
        kept = _KEPT_ROWS.get(table, "") if schema == "sessionmart_archive" else ""
        connection.execute(f'insert into "pruned.new".{name} ({listed}) select {listed} from {name} {kept}')
    connection.execute(f'{_RECORD_PRUNING}; checkpoint "pruned.new"; detach "pruned.new"')


def _remove_derived_files(db: Path) -> None:
    store = search_store.path_for(db)
    for path in db.parent.iterdir():
        if path.name.startswith(store.name):
            path.unlink()
    # A killed build can leave transcript text in either.
    for folder in (warehouse.spool_folder(db), Path(f"{db}.tmp")):
        shutil.rmtree(folder, ignore_errors=True)
