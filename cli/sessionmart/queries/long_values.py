"""Puts long values back into JSON texts. The views do too, but need twenty times a value's size in memory."""

from collections import defaultdict
from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from sessionmart_warehouse.warehouse import quote_text


def whole_texts(connection: DuckDBPyConnection, split_texts: Sequence[Sequence[str]]) -> list[str]:
    """Each text, as `sessionmart_archive.split_at_markers` returns it: every second part is a marker."""
    value_ids = {_value_id(marker) for parts in split_texts for marker in parts[1::2]}
    pieces = defaultdict(list)
    if value_ids:
        query = (
            "select value_id, piece_no, piece from sessionmart_archive.long_values "
            f"where value_id in ({', '.join(map(quote_text, value_ids))})"
        )
        for value_id, _, piece in sorted(connection.execute(query).fetchall()):
            pieces[value_id].append(piece)
    return [
        "".join(
            piece
            for place, part in enumerate(parts)
            for piece in (pieces[_value_id(part)] if place % 2 else [part])
        )
        for parts in split_texts
    ]


def _value_id(marker: str) -> str:
    return marker.partition(":")[0]
