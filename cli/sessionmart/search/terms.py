"""The terms of a search, as macros/ctx_search.sql reads them, and where they stand in a text."""

import re
import unicodedata
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from sessionmart.queries.sql_files import fetch
from sessionmart_warehouse.errors import UserError

MAX_QUERY_CHARS = 500
MARK_START, MARK_END = "«", "»"

_SNIPPET_CHARS, _LEAD_CHARS = 150, 40
_ACCENT = "\u0300"


class _Folding(dict[int, str]):
    """Folds text as the index does, but one character for one, so that positions stay true."""

    def __missing__(self, code: int) -> str:
        category = unicodedata.category(chr(code))
        if category[0] == "M":
            self[code] = _ACCENT
        elif category in {"Lu", "Ll", "Lt"} or category[0] == "N":
            self[code] = unicodedata.normalize("NFD", chr(code))[0]
        else:
            self[code] = " "
        return self[code]


_FOLDING = _Folding()


class Term(NamedTuple):
    term: str
    # Words match whole, and come from the index. Any other term matches anywhere, and is checked in the text.
    is_words: bool
    spaced_term: str
    pattern: str

    def index_phrase(self) -> str | None:
        """What FTS5 finds in every text that holds the term, if anything."""
        if self.is_words:
            return f'"{self.spaced_term}"'
        # The first word may be the end of a longer one, and the last the start of one.
        rest = self.spaced_term.partition(" ")[2]
        if not rest:
            return None
        return f'"{rest}"' if rest.endswith(" ") else f'"{rest}"*'

    def find(self, text: str) -> re.Match[str] | None:
        return self.matcher().search(self.view(text))

    def matcher(self) -> re.Pattern[str]:
        """For the term in the `view` of a text."""
        if not self.is_words:
            return re.compile(re.escape(self.term), re.IGNORECASE)
        words = ("".join(f"{letter}{_ACCENT}*" for letter in word) for word in self.spaced_term.split())
        return re.compile(f"(?<![^ ]){_ACCENT}*{f' [ {_ACCENT}]*'.join(words)}(?![^ ])", re.IGNORECASE)

    def view(self, text: str) -> str:
        return text.translate(_FOLDING) if self.is_words else text


def parse(connection: DuckDBPyConnection, query: str, *, substrings: bool = False) -> list[Term]:
    """The terms of `query`, longest first. With `substrings`, words too match inside longer ones."""
    if len(query) > MAX_QUERY_CHARS:
        raise UserError(f"A search takes at most {MAX_QUERY_CHARS} characters, and this has {len(query)}.")
    terms = [Term(**row) for row in fetch(connection, "search_terms", words=query)]
    if not terms:
        raise UserError("Give at least one word to search for.")
    return [term._replace(is_words=False) for term in terms] if substrings else terms


def snippet(text: str, terms: list[Term]) -> str:
    """One line of `text` around the first match of the longest term, with each match marked."""
    first = terms[0].find(text)
    start = max(0, first.start() - _LEAD_CHARS) if first else 0
    end = start + _SNIPPET_CHARS
    # A character before the start shows whether a word begins there.
    origin = max(0, start - 1)
    window = text[origin : end + 2 * MAX_QUERY_CHARS]
    spans = [
        (origin + match.start(), origin + match.end())
        for term in terms
        for match in term.matcher().finditer(term.view(window), start - origin)
    ]
    pieces, position = ["…" if start else ""], start
    for begin, finish in sorted(spans, key=lambda span: (span[0], -span[1])):
        if position <= begin < end:
            pieces += [text[position:begin], MARK_START, text[begin:finish], MARK_END]
            position = finish
    pieces += [text[position:end], "…" if max(end, position) < len(text) else ""]
    return " ".join("".join(pieces).split())
