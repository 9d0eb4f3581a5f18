"""dbt selectors for the nodes that a refresh can leave out. dbt's cost per node is most of a small one."""

from duckdb import DuckDBPyConnection

# The command has run the loader itself, and unit tests check the project, not the data.
NEVER_NEEDED = ["landed_batches", "resource_type:unit_test"]

_FIXED_BY_SETUP = ["resource_type:seed", "config.meta.refresh:lookup"]

# A table that reads only line types of which none arrived is as current as the archive.
_ADVANCE_QUIET_MODELS = """
    update sessionmart_internal.build_state as state
    set watermark = (select last_entry_id from sessionmart_archive.info)
    where not list_has_any(state.line_types, (
        select coalesce(list(distinct line_type), []) from sessionmart_archive.lines
        where entry_id > (
            select min(watermark) from sessionmart_internal.build_state where line_types is not null
        )
    ))
    returning model
"""


def unaffected_by_new_lines(connection: DuckDBPyConnection) -> list[str]:
    """For a warehouse whose last build was complete and had the same setup."""
    quiet = [model for (model,) in connection.execute(_ADVANCE_QUIET_MODELS).fetchall()]
    own_tests = [f"{node}+1,test_type:generic" for node in [*quiet, *_FIXED_BY_SETUP]]
    return [*quiet, *_FIXED_BY_SETUP, *own_tests, "config.materialized:tracked_view"]
