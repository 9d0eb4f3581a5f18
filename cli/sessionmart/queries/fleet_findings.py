"""What needs attention in a fleet: incomplete figures, and teams over budget."""

from duckdb import DuckDBPyConnection

from sessionmart_warehouse.errors import UserError

_NAMES_SHOWN = 5
_LEADS = {
    "unpriced model": "Models with calls that have no price",
    "never exported": "In teams.csv but never exported",
    "budget for unknown team": "In budgets.csv but not in teams.csv",
}
_FINDINGS = """
select finding, list(subject order by occurrences desc, subject)
from (select finding, subject, sum(occurrences) as occurrences from fleet_health where {scope} group by all)
group by finding
order by finding desc
"""


def fleet_findings(connection: DuckDBPyConnection, scope: str = "true") -> list[str]:
    """`scope` is a condition on the rows of fleet_health, which an earlier release did not build."""
    if not connection.execute("from duckdb_tables() where table_name = 'fleet_health'").fetchall():
        return []
    sentences = []
    for finding, subjects in connection.execute(_FINDINGS.format(scope=scope)).fetchall():
        more = len(subjects) - _NAMES_SHOWN
        rest = f" and {more:,} more; see `sessionmart report fleet-health`" if more > 0 else ""
        sentences.append(f"{_LEADS[finding]}: {', '.join(subjects[:_NAMES_SHOWN])}{rest}.")
    return sentences


def require_within_budget(connection: DuckDBPyConnection) -> None:
    """Fail if a row of the staged fleet-budgets report is over."""
    over = "select team || ' in ' || month from report where is_over_budget order by month desc, team"
    if teams := [team for (team,) in connection.execute(over).fetchall()]:
        raise UserError(f"Over budget: {', '.join(teams)}.")
