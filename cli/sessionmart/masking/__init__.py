"""Replaces credentials with `[masked]`, in Python values and in DuckDB expressions alike.

Mask a text before cutting or escaping it: a secret is known by what stands around it.
"""

import json
import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import duckdb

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
# DuckDB's patterns take longer to set up than Python's, but run ten times as fast and never backtrack.
_LONG_TEXT_CHARS = 50_000


def mask_text(text: str) -> str:
    text = re.sub(_UNUSABLE, "\ufffd", text).replace("\\", BACKSLASH)
    return _mask(text).replace(BACKSLASH, "\\")


def mask_value(value: Any) -> Any:
    """Mask each string in whatever `json.loads` can return, by what it holds and by its key."""
    [masked] = mask_json([json.dumps(value, ensure_ascii=False, separators=(",", ":"))])
    return json.loads(masked)


def mask_json(documents: Sequence[str]) -> list[str]:
    """`mask_value` for JSON texts that have no white space between values. Many at once are quicker."""
    text = re.sub(_UNUSABLE, "\ufffd", "\0".join(documents))
    for written, meant in _JSON_ESCAPES:
        text = text.replace(written, meant)
    parts = text.split('"')
    parts[1::2] = [f"{STRING_START}{string}{STRING_END}" for string in parts[1::2]]
    text = "".join(parts).replace(_QUOTE, '"')
    del parts
    text = _mask(text).replace('"', _QUOTE).replace(STRING_START, '"').replace(STRING_END, '"')
    for written, meant in reversed(_JSON_ESCAPES):
        text = text.replace(meant, written)
    return text.split("\0") if documents else []


def mask_text_sql(expression: str) -> str:
    """`mask_text` of a DuckDB expression. It holds a copy of the text for each rule, so keep that short."""
    text = f"replace(regexp_replace({expression}, '[{_RESERVED}]', '\ufffd', 'g'), '\\', '{BACKSLASH}')"
    for rule in RULES:
        text = _rule_sql(rule, text)
    return f"replace({text}, '{BACKSLASH}', '\\')"


def _mask(text: str) -> str:
    if len(text) < _LONG_TEXT_CHARS:
        for rule in RULES:
            text = re.sub(rule.pattern, partial(_masked_match, rule), text, flags=re.ASCII)
        return text
    with duckdb.connect(config={"threads": 1}) as engine:
        for rule in RULES:
            query = (
                f"select {_rule_sql(rule, 'text')} from unnest([$1]) as given (text) "
                f"where regexp_matches(text, {quote_text(rule.pattern)})"
            )
            for (masked,) in engine.execute(query, [text]).fetchall():
                text = masked
    return text


def _masked_match(rule: Rule, match: re.Match[str]) -> str:
    before, value, after = match.groups()
    quote = value[0] if value[0] in OPENING_QUOTES else ""
    is_harmless = re.fullmatch(rule.unless, value.removeprefix(quote), flags=re.ASCII)
    return match[0] if is_harmless else f"{before}{quote}{MASK}{after}"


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
