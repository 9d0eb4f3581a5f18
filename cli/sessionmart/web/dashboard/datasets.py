"""Runs the dashboard's queries and packs their rows for the page.

Each folder of `queries/` is a section, and each file in it a dataset, except `_names.sql`, which
prepares the others. The page filters rows by `day` and by `scope`: a project, or in the fleet a team.
A `top_*` query gives the cost of each `item` by day and scope, and only the costliest items are kept.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

import duckdb
from duckdb import DuckDBPyConnection

from sessionmart.build.current import LOADED_AT
from sessionmart.masking import mask_text_sql
from sessionmart.queries.macros import LOCAL_TIME_MACRO, define_macros
from sessionmart_warehouse.errors import UserError
from sessionmart_warehouse.warehouse import quote_name

type Columns = dict[str, object]
type Section = dict[str, Columns]


class Audience(Enum):
    """Who may come to read the page."""

    VIEWER = auto()
    FILE = auto()
    NO_PROMPTS = auto()


class Detail(NamedTuple):
    """How much is told apart. What is past a limit is grouped, so totals never change."""

    projects: int
    names: int  # of models, and of tools
    list_items: int


_DETAIL_LEVELS = (
    Detail(projects=2000, names=200, list_items=6000),
    Detail(projects=2000, names=40, list_items=3000),
    Detail(projects=100, names=25, list_items=3000),
    Detail(projects=30, names=20, list_items=2000),
    Detail(projects=12, names=12, list_items=1500),
    Detail(projects=4, names=6, list_items=500),
)

# By way of its digits, a decimal becomes the nearest double, and so rounds to the same cent.
_NUMBER_CASTS = {
    "DECIMAL": "::varchar::double",
    "DOUBLE": "",
    "HUGEINT": "::bigint",
    "BIGINT": "",
    "INTEGER": "",
}

_QUERIES = Path(__file__).with_name("queries")
# A section is on the page if its mart has been built.
_SECTION_MARTS = {"usage": "daily_costs", "fleet": "fleet_chargeback"}


def in_falling_detail(connection: DuckDBPyConnection, audience: Audience) -> Iterator[dict[str, Section]]:
    """The sections that this warehouse has, read again at each level of detail."""
    tables = {name for (name,) in connection.execute("show tables").fetchall()}
    sections = [section for section, mart in _SECTION_MARTS.items() if mart in tables]
    if not sections:
        raise UserError("This warehouse has no marts yet. Run `sessionmart build` first.")
    try:
        define_macros(connection, _disclosure(audience))
        if "usage" in sections:
            define_macros(connection, LOCAL_TIME_MACRO | {"loaded_at()": LOADED_AT})
        for detail in _DETAIL_LEVELS:
            for name, limit in detail._asdict().items():
                connection.execute(f"set variable max_{name} = {limit}")
            yield {section: _read_section(connection, _QUERIES / section) for section in sections}
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        reason = str(error).partition("\n")[0]
        raise UserError(f"The marts are incomplete: run `sessionmart build`. {reason}") from error


def _disclosure(audience: Audience) -> dict[str, str]:
    """The macros through which the queries pass a person's words, a name that can be a path, and a link."""
    words = {Audience.VIEWER: "words", Audience.FILE: mask_text_sql("words"), Audience.NO_PROMPTS: "null"}
    last_part = r"regexp_extract(name, '([^/\\]*)[/\\]*$', 1)"
    return {
        "excerpt(words)": f"nullif(left({words[audience]}, 140), '')",
        "shown(name)": last_part if audience is Audience.NO_PROMPTS else "name",
        "linked(place)": "place" if audience is Audience.VIEWER else "null",
    }


def _read_section(connection: DuckDBPyConnection, folder: Path) -> Section:
    connection.execute(_sql(folder / "_names.sql"))
    datasets = {}
    for path in sorted(folder.glob("[!_]*.sql")):
        if path.stem.startswith("top_"):
            connection.execute(f"create or replace temp table parts as {_sql(path)}")
            connection.execute(_sql(_QUERIES / "rank_items.sql"))
            datasets[path.stem] = _columns(connection, _sql(_QUERIES / "kept_parts.sql"))
            datasets[f"{path.stem}_left_out"] = _columns(connection, _sql(_QUERIES / "left_out.sql"))
        else:
            datasets[path.stem] = _columns(connection, _sql(path))
    return datasets


def _sql(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _columns(connection: DuckDBPyConnection, query: str) -> Columns:
    """Numbers as a list. Text and dates repeat, so each is written once and then named by position."""
    described = connection.execute(f"create or replace temp table dataset as {query}; from dataset limit 0")
    types = {column[0]: str(column[1]).partition("(")[0] for column in described.description}
    # Python takes longer over decimals and dates than DuckDB does over the whole query.
    casts = [quote_name(name) + _NUMBER_CASTS.get(kind, "::varchar") for name, kind in types.items()]
    rows = connection.execute(f"select {', '.join(casts)} from dataset").fetchall()
    columns = zip(*rows, strict=True) if rows else [()] * len(types)
    return {
        name: values if kind in _NUMBER_CASTS else _by_position(values)
        for (name, kind), values in zip(types.items(), columns, strict=True)
    }


def _by_position(texts: Sequence[str | None]) -> object:
    positions = {text: position for position, text in enumerate(dict.fromkeys(texts))}
    return {"distinct": list(positions), "positions": [positions[text] for text in texts]}
