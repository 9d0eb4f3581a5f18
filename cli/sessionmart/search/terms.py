"""Turns what a person types into search terms. macros/ctx_search.sql applies the same rules in DuckDB."""

import re
import unicodedata
from typing import NamedTuple

from sessionmart_warehouse.errors import UserError

MAX_QUERY_CHARS = 500

_PHRASE_OR_WORD = re.compile(r'"([^"]+)"(?!\S)|(\S+)')
_SNIPPET_CHARS, _LEAD_CHARS = 150, 40
MARK_START, MARK_END = "«", "»"

# The index ignores accents on Latin letters. One character for one, so that positions stay true.
_UNACCENTED = {
    code: unicodedata.normalize("NFD", chr(code))[0] for code in (*range(0xC0, 0x250), *range(0x1E00, 0x1F00))
}


class Term(NamedTuple):
    text: str
    # The index drops punctuation and cannot split scripts written without spaces: such terms are scanned for.
    is_substring: bool

    def pattern(self) -> str:
        """A regular expression for the term in unaccented text."""
        text = self.text.translate(_UNACCENTED)
        if self.is_substring:
            return re.escape(text)
        return r"(?<![^\W_])" + r"[\W_]+".join(text.split()) + r"(?![^\W_])"


def parse(query: str, *, substrings: bool = False) -> list[Term]:
    """The quoted phrases and the other words of `query`. A quote that pairs with nothing is dropped."""
    if len(query) > MAX_QUERY_CHARS:
        raise UserError(f"a search takes at most {MAX_QUERY_CHARS} characters, and this has {len(query)}")
    query = query.encode(errors="replace").decode()
    texts = [phrase.strip() or word.strip('"') for phrase, word in _PHRASE_OR_WORD.findall(query)]
    terms = [Term(text, substrings or not _is_words(text)) for text in dict.fromkeys(texts) if text]
    if not query.strip():
        raise UserError("give at least one word to search for")
    return terms or [Term(query.strip(), is_substring=True)]


def snippet(text: str, terms: list[Term]) -> str:
    """One line of `text` around the first match, with each match marked."""
    longest_first = sorted(terms, key=lambda term: -len(term.text))
    matcher = re.compile("|".join(term.pattern() for term in longest_first), re.IGNORECASE)
    unaccented = text if text.isascii() else text.translate(_UNACCENTED)
    first = matcher.search(unaccented)
    start = position = max(0, first.start() - _LEAD_CHARS) if first else 0
    end = start + _SNIPPET_CHARS
    pieces = ["…" if start else ""]
    match = first
    while match and match.start() < end:
        pieces += [text[position : match.start()], MARK_START, text[match.start() : match.end()], MARK_END]
        position = match.end()
        match = matcher.search(unaccented, position, end + MAX_QUERY_CHARS)
    pieces += [text[position:end], "…" if max(end, position) < len(text) else ""]
    return " ".join("".join(pieces).split())


def _is_words(text: str) -> bool:
    return all(c == " " or unicodedata.category(c) in {"Lu", "Ll", "Nd"} for c in text)
