"""Replace the warehouse by a new file without `doomed_lines`. Deleted rows would linger in the old one."""

import shutil
from pathlib import Path

from duckdb import DuckDBPyConnection

from sessionmart.build import dbt_run, project, update
from sessionmart.search import store as search_store
from sessionmart_loader.agents import FORMATS
from sessionmart_loader.archive import NOW
from sessionmart_loader.digests import LINE_DIGEST, identity_digests
from sessionmart_loader.spool import SPOOL, write_spool
from sessionmart_warehouse import account, warehouse, writing
from sessionmart_warehouse.warehouse import quote_name

# No warehouse has a dot in its name, so this cannot clash with the old one.
_NEW_NAME = "pruned.new"
_NEW = quote_name(_NEW_NAME)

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

_IS_DOOMED = "entry_id in (select entry_id from temp.doomed_lines)"

# The markers are read as the view `lines` reads them, so whatever it needs is kept.
_FIND_KEPT = f"""
    create temp table kept_values as
    select distinct split_part(unnest(parts[2:-1:2]), ':', 1) as value_id
    from (
        select sessionmart_archive.split_at_markers(concat(decode(original), payload)) as parts
        from sessionmart_archive.records
        where has_long_values and not {_IS_DOOMED}
    );

    create temp table emptied_files as
    select file_path from temp.doomed_lines
    except
    select file_path from sessionmart_archive.records where not {_IS_DOOMED}
"""

_KEPT_ROWS = {
    "records": f"not {_IS_DOOMED}",
    "long_values": "value_id in (from temp.kept_values)",
    "files": "file_path not in (from temp.emptied_files)",
}

_RECORD_PRUNING = f"""
    insert into {_NEW}.sessionmart_archive.pruned_lines
    select {LINE_DIGEST} from sessionmart_archive.records where {_IS_DOOMED}
    union
    from temp.identities;

    insert into {_NEW}.sessionmart_archive.pruned_sessions select session_id, {NOW} from temp.doomed_sessions;

    update {_NEW}.sessionmart_archive.files set checksum = null
    where file_path in (select file_path from temp.doomed_lines);

    update {_NEW}.sessionmart_archive.info set generation = replace(cast(uuid() as varchar), '-', '')
"""


def replace_warehouse(connection: DuckDBPyConnection, db: Path, origin: account.Origin) -> None:
    """Closes `connection`, which holds the selection. Until the last step, the old file is as it was."""
    db = db.resolve()
    with writing.replacement(db) as draft:
        with connection, warehouse.explain_write_errors():
            copy_kept_rows(connection, draft)
        # A new connection keeps writers out without holding the memory of the copy.
        with (
            warehouse.connect(db),
            dbt_run.showing_log(),
            dbt_run.started(origin, db, project.work_dir(db)) as dbt,
        ):
            update.build_tables(dbt, draft, db, project.setup_fingerprint(origin))
        _remove_derived_files(db)


def copy_kept_rows(connection: DuckDBPyConnection, draft: Path) -> None:
    old = quote_name(warehouse.fetch_value(connection, "select current_database()"))
    warehouse.attach(connection, draft, _NEW_NAME, read_only=False)
    connection.execute(f"copy from database {old} to {_NEW} (schema); {_FIND_KEPT}")
    for schema, table, columns in connection.execute(_TABLES_TO_COPY).fetchall():
        name = f"{quote_name(schema)}.{quote_name(table)}"
        listed = ", ".join(map(quote_name, columns))
        kept = _KEPT_ROWS.get(table, "true") if schema == "sessionmart_archive" else "true"
        connection.execute(f"insert into {_NEW}.{name} ({listed}) select {listed} from {name} where {kept}")
    _find_identities(connection, draft.with_name(f"{draft.name}.identities"))
    connection.execute(f"{_RECORD_PRUNING}; checkpoint {_NEW}; detach {_NEW}")


def _find_identities(connection: DuckDBPyConnection, spool: Path) -> None:
    connection.execute(
        f"""select file_format, file_path, payload from sessionmart_archive.records
        where list_contains(?, file_format) and payload is not null and {_IS_DOOMED}""",
        [[name for name, file_format in FORMATS.items() if file_format.identities]],
    )
    rows = (
        f'{{"digest":"{digest}"}}'.encode()
        for file_format, file_path, payload in iter(connection.fetchone, None)
        for digest in identity_digests(FORMATS[file_format], file_path, payload)
    )
    connection.execute(
        f"create temp table identities as from read_json({SPOOL}, columns = {{digest: 'uuid'}})",
        write_spool(spool, rows),
    )


def _remove_derived_files(db: Path) -> None:
    search_store.discard(db)
    account.forget(db, "status")
    # A killed build can leave transcript text in either.
    for folder in (warehouse.spool_folder(db), Path(f"{db}.tmp")):
        shutil.rmtree(folder, ignore_errors=True)
