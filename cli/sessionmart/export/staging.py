"""Works out the rows of an export, and writes those of the months that changed to a scratch folder."""

import glob
from datetime import UTC, datetime
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from sessionmart.export.layout import FORMAT_VERSION, TABLES, Share, Table
from sessionmart_warehouse.errors import UserError

# For each table and month its new file, or None where the exported one still holds.
type Staged = dict[Table, dict[str, Path | None]]

_UNDATED = "unknown"

# Any other earlier row that the warehouse now lacks was corrected, and goes.
_KEEP_PRUNED = """
insert into current_rows
with pruned as (
    select
        md5(session_id) as session_id,
        max(pruned_at) as pruned_at
    from sessionmart_archive.pruned_sessions
    group by all
)

select earlier.*
from earlier_rows as earlier
left join sessionmart_internal.int_session_facts as held on earlier.session_id = md5(held.root_session_id)
left join pruned on earlier.session_id = pruned.session_id
anti join current_rows as present on {same_key}
where
    held.root_session_id is null
    -- The session was resumed after the prune. The last test covers prunes that were not yet recorded.
    or earlier.exported_at < pruned.pruned_at
    or earlier.{dated_by} < held.started_at
"""


def require_built(connection: DuckDBPyConnection, db: Path) -> None:
    """Refuse a warehouse that lacks a table or a column, as one last built by an earlier release does."""
    connection.execute(_sql("_names"))
    try:
        for table in TABLES:
            connection.execute(f"describe {_sql(table.name)}")
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        raise UserError(f"{db} is not fully built; run `sessionmart build` first") from error


def stage(connection: DuckDBPyConnection, share: Share, scratch: Share, *, keep: bool) -> Staged:
    """With `keep`, rows exported earlier for sessions since pruned are carried over."""
    now = datetime.now(UTC).replace(tzinfo=None)
    connection.execute(_sql("_names"))
    staged = {}
    for table in TABLES:
        connection.execute(
            f"create or replace temp table current_rows as select {FORMAT_VERSION} as format_version, "
            f"$1 as owner, $2 as warehouse_id, $3 as exported_at, * from ({_sql(table.name)})",
            [share.owner, share.warehouse_id, now],
        )
        _read_earlier_rows(connection, share.files(table))
        if keep:
            same_key = " and ".join(
                f"earlier.{part} is not distinct from present.{part}" for part in table.key
            )
            connection.execute(_KEEP_PRUNED.format(same_key=same_key, dated_by=table.dated_by))
        staged[table] = _write_changed_months(connection, table, share, scratch)
    return staged


def _sql(name: str) -> str:
    return Path(__file__).with_name(f"{name}.sql").read_text(encoding="utf-8")


def _read_earlier_rows(connection: DuckDBPyConnection, files: dict[str, Path]) -> None:
    connection.execute("create or replace temp table earlier_rows as from current_rows limit 0")
    rows = "from read_parquet($1, hive_partitioning = false)"
    for file in files.values():
        path = [glob.escape(str(file))]
        try:
            if connection.execute(f"{rows} where format_version > {FORMAT_VERSION} limit 1", path).fetchone():
                raise UserError(f"{file} was written by a newer sessionmart; upgrade this one")
            connection.execute(f"insert into earlier_rows by name {rows}", path)
        except duckdb.Error as error:
            raise UserError(f"cannot read the earlier export {file}; restore or delete it") from error


def _write_changed_months(
    connection: DuckDBPyConnection, table: Table, share: Share, scratch: Share
) -> dict[str, Path | None]:
    month = f"coalesce(strftime({table.dated_by}, '%Y-%m'), '{_UNDATED}')"
    # Applied to kept rows too, which an earlier release exported with their paths.
    hidden = ", ".join(f"without_path({name}) as {name}" for name in table.may_be_paths)
    # In order, so that copying one month skips the others.
    connection.execute(
        f"create or replace temp table final_rows as select * {hidden and f'replace ({hidden})'}, "
        f"{month} as month from current_rows order by {table.dated_by}, {', '.join(table.key)}"
    )
    wanted = _digests(connection, "final_rows")
    exported = _digests(connection, f"(select *, {month} as month from earlier_rows)")
    files: dict[str, Path | None] = {}
    # An empty table still gets a file, since neither engine can read a pattern that matches none.
    for name in sorted(wanted) or [_UNDATED]:
        if wanted.get(name) == exported.get(name) and share.file(table, name).exists():
            files[name] = None
            continue
        files[name] = file = scratch.file(table, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        connection.execute(
            "copy (select * exclude (month) from final_rows where month = $1) "
            "to $2 (format parquet, compression zstd)",
            [name, str(file)],
        )
    return files


def _digests(connection: DuckDBPyConnection, rows: str) -> dict[str, int]:
    """For each month, a number that changes with any of its rows, but not with the time of the export."""
    digests = f"select month, sum(hash(*columns(* exclude (exported_at)))) from {rows} group by month"
    return dict(connection.execute(digests).fetchall())
