"""Replaces credentials with `[masked]`, in Python values and in DuckDB expressions alike.

Mask a text before cutting or escaping it: a secret is known by what stands around it.
"""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Any

lazy import re2

from sessionmart.masking.rules import BACKSLASH, OPENING_QUOTES, RULES, STRING_END, STRING_START, Rule
from sessionmart_warehouse.warehouse import quote_text

MASK = "[masked]"
# Text further than this from a secret has no say in masking it. The longest is a private key.
MASKING_REACH = 4_000

# More noncharacters: on both sides of a value that may be a secret, and for a quote inside a JSON string.
_FENCE, _QUOTE = "\ufdd4", "\ufdd5"
_RESERVED = "\ufdd1-\ufdd5"
_UNUSABLE = f"[{_RESERVED}\ud800-\udfff]"
# In this order, since an escaped backslash hides what follows it.
_JSON_ESCAPES = (("\\\\", BACKSLASH), ('\\"', _QUOTE), ("\\n", "\n"), ("\\r", "\r"), ("\\t", "\t"))


def mask_text(text: str) -> str:
    marked = _replaced(_encoded(text), [("\\", BACKSLASH)])
    return _replaced(_mask(marked), [(BACKSLASH, "\\")]).decode()


def mask_value(value: Any) -> Any:
    """Mask each string in whatever `json.loads` can return, by what it holds and by its key."""
    [masked] = mask_json([json.dumps(value, ensure_ascii=False, separators=(",", ":"))])
    return json.loads(masked)


def mask_json(documents: Sequence[str]) -> list[str]:
    """`mask_value` for JSON texts that have no white space between values. Many at once are quicker."""
    text = _mask(_with_marked_strings(_replaced(b"\0".join(map(_encoded, documents)), _JSON_ESCAPES)))
    text = _replaced(text, [('"', _QUOTE), (STRING_START, '"'), (STRING_END, '"')])
    text = _replaced(text, [(meant, written) for written, meant in reversed(_JSON_ESCAPES)])
    return [document.decode() for document in text.split(b"\0")] if documents else []


def mask_text_sql(expression: str) -> str:
    """`mask_text` of a DuckDB expression. It holds a copy of the text for each rule, so keep that short."""
    text = f"replace(regexp_replace({expression}, '[{_RESERVED}]', '\ufffd', 'g'), '\\', '{BACKSLASH}')"
    for rule in RULES:
        text = _rule_sql(rule, text)
    return f"replace({text}, '{BACKSLASH}', '\\')"


def _encoded(text: str) -> bytes:
    """The work is done on UTF-8: a single emoji makes all of a `str` four times as large."""
    return re.sub(_UNUSABLE, "\ufffd", text).encode()


def _replaced(text: bytes, pairs: Iterable[tuple[str, str]]) -> bytes:
    for old, new in pairs:
        text = text.replace(old.encode(), new.encode())
    return text


def _with_marked_strings(text: bytes) -> bytes:
    parts = text.split(b'"')
    form = f"{STRING_START}%b{STRING_END}".encode()
    parts[1::2] = [form % _replaced(string, [(_QUOTE, '"')]) for string in parts[1::2]]
    return b"".join(parts)


def _mask(text: bytes) -> bytes:
    """RE2 is many times as fast as `re` on these patterns, and never backtracks."""
    for pattern, unless in _compiled_rules():
        text = pattern.sub(partial(_masked_match, unless), text)
    return text


@cache
def _compiled_rules() -> list[tuple[re.Pattern[bytes], re.Pattern[str]]]:
    return [(re2.compile(rule.pattern.encode()), re2.compile(rule.unless)) for rule in RULES]


def _masked_match(unless: re.Pattern[str], match: re.Match[bytes]) -> bytes:
    before, value, after = map(bytes.decode, match.groups())
    quote = value[0] if value[0] in OPENING_QUOTES else ""
    is_harmless = unless.fullmatch(value.removeprefix(quote))
    return match[0] if is_harmless else f"{before}{quote}{MASK}{after}".encode()


def _rule_sql(rule: Rule, text: str) -> str:
    """SQL has no callback, so the values are fenced in, which makes them every second part of the text."""
    quote = quote_text(f"^[{OPENING_QUOTES}]")
    fenced = rf"regexp_replace({text}, {quote_text(rule.pattern)}, '\1{_FENCE}\2{_FENCE}\3', 'g')"
    part = f"""case
        when place % 2 = 1 then part
        when regexp_full_match(regexp_replace(part, {quote}, ''), {quote_text(rule.unless)}) then part
        else regexp_extract(part, {quote}) || '{MASK}'
    end"""
    parts = f"list_transform(string_split({fenced}, '{_FENCE}'), lambda part, place: {part})"
    return f"list_aggregate({parts}, 'string_agg', '')"
