"""The files that users may keep, and their columns."""

from dataclasses import dataclass

from sessionmart_csv.cells import AMOUNT, DATE, INTEGER, MODEL_ID, MONTH, PERCENT, RATE, TEXT, Kind


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    is_required: bool = False
    may_be_empty: bool = False
    # Other headings for it: a pattern over their letters and digits, in lower case.
    also: str | None = None


Layouts = dict[str, tuple[Column, ...]]

_MODEL = Column("model", MODEL_ID, is_required=True)
_EFFECTIVE_DATE = Column("effective_date", DATE)
_TEAM = Column("team", TEXT, is_required=True, may_be_empty=True)

CONFIG_FILES: Layouts = {
    "prices.csv": (
        _MODEL,
        Column("input", RATE, is_required=True),
        Column("output", RATE, is_required=True),
        Column("cache_write_5m", RATE),
        Column("cache_write_1h", RATE),
        Column("cache_read", RATE),
        Column("long_context_threshold", INTEGER),
        Column("long_context_input", RATE),
        Column("long_context_output", RATE),
        Column("fast_multiplier", RATE),
        _EFFECTIVE_DATE,
    ),
    "discounts.csv": (_MODEL, Column("discount_percent", PERCENT, is_required=True), _EFFECTIVE_DATE),
    "aliases.csv": (Column("alias", TEXT, is_required=True), _MODEL),
    "projects.csv": (
        Column("pattern", TEXT, is_required=True, also="path(pattern)?|folder"),
        Column("project", TEXT, is_required=True, also="(project)?name"),
    ),
}

FLEET_FILES: Layouts = {
    "teams.csv": (
        Column("owner", TEXT, is_required=True, may_be_empty=True),
        _TEAM,
        Column("valid_from", DATE, also="(valid|effective)?(from|since|start|joined)(date)?"),
        Column("valid_to", DATE, also="(valid|effective)?(to|until|through|end|left)(date)?"),
    ),
    "budgets.csv": (
        _TEAM,
        Column("month", MONTH, is_required=True, may_be_empty=True),
        Column("budget_usd", AMOUNT, is_required=True, may_be_empty=True, also="budget"),
    ),
}


def relation_columns(layouts: Layouts) -> dict[str, str]:
    """The names and SQL types of a relation that holds the rows of all these files."""
    own = {column.name: column.kind.sql_type for columns in layouts.values() for column in columns}
    return {"file_name": "varchar", "place": "varchar", "row_no": "bigint", "problem": "varchar"} | own
