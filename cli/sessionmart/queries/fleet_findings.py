"""What makes a fleet's figures incomplete, in a sentence for each kind."""

from duckdb import DuckDBPyConnection

_NAMES_SHOWN = 5
_LEADS = {
    "unpriced model": "Calls without a price are left out of the cost",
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
    """`scope` is a condition on the rows of fleet_health, which a fleet built by release 0.1 lacks."""
    if not connection.execute("from duckdb_tables() where table_name = 'fleet_health'").fetchall():
        return []
    sentences = []
    for finding, subjects in connection.execute(_FINDINGS.format(scope=scope)).fetchall():
        more = len(subjects) - _NAMES_SHOWN
        rest = f" and {more:,} more; see `sessionmart report fleet-health`" if more > 0 else ""
        sentences.append(f"{_LEADS[finding]}: {', '.join(subjects[:_NAMES_SHOWN])}{rest}.")
    return sentences
