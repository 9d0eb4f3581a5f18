import json
import random
import re

import duckdb
import pytest

from sessionmart.masking import MASK, mask_json, mask_text, mask_text_sql, mask_value
from support.secrets import BEGIN, BODY, END, HARMLESS, PW, SECRETS

EXPECTED = {re.sub("[⟦⟧]", "", form): re.sub("(?s)⟦.*?⟧", MASK, form) for form in (*SECRETS, *HARMLESS)}


def mask_in_sql(texts):
    query = f"select {mask_text_sql('value')} from (select unnest(?) as value)"
    return [masked for (masked,) in duckdb.connect().execute(query, [texts]).fetchall()]


@pytest.mark.parametrize(("text", "expected"), EXPECTED.items())
def test_the_secret_goes_and_the_rest_stays(text, expected):
    assert mask_text(text) == expected
    assert mask_value([{"text": text}]) == [{"text": expected}]
    assert mask_text(expected) == expected


@pytest.mark.parametrize("form", SECRETS)
def test_arguments_that_are_json_in_a_string_are_masked(form):
    masked = mask_value({"arguments": json.dumps({"cmd": re.sub("[⟦⟧]", "", form)})})["arguments"]
    for secret in re.findall("(?s)⟦(.*?)⟧", form):
        assert max(re.findall(r"\w+", secret), key=len) not in masked


def test_sql_and_long_texts_are_masked_alike():
    assert mask_in_sql([*EXPECTED, None]) == [*EXPECTED.values(), None]
    assert mask_value([[text] for text in EXPECTED] * 20) == [[text] for text in EXPECTED.values()] * 20


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({"password": "opensesame", "token": 123456789}, {"password": MASK, "token": 123456789}),
        ({"env": {"DB_PASS": 'a "b"\nc\x1b'}}, {"env": {"DB_PASS": MASK}}),
        ({"name": "DB_PASSWORD", "value": "opensesame"}, {"name": "DB_PASSWORD", "value": MASK}),
        ({"secret": {"value": "opensesame"}}, {"secret": {"value": MASK}}),
        ({"api_keys": [PW, BODY], "n": 1}, {"api_keys": [MASK], "n": 1}),
        ({"Authorization": "Bearer opensesame1"}, {"Authorization": f"Bearer {MASK}"}),
        (["login", "--password", PW, "-v"], ["login", "--password", MASK, "-v"]),
        (["token:", 123456789, "x"], ["token:", 123456789, "x"]),
        ([BEGIN, 1, END], [BEGIN, 1, END]),
    ],
)
def test_json_is_masked_by_its_keys_and_keeps_its_structure(value, expected):
    assert mask_value(value) == expected


def test_any_mix_of_escapes_and_secrets_stays_valid_json_and_both_engines_agree():
    generator = random.Random(4)
    pieces = [
        *"\\\"'`\n\t\b\f\0\x01\x1e :=,@nu/<>é\ufdd1\ufdd4",
        "u0000",
        "token",
        "password",
        "://a:",
        "value",
    ]
    pieces += [
        BEGIN,
        END,
        BODY,
        PW,
        "bearer ",
        "_KEY=",
        "npm_",
        "igd_",
        "eyJ",
        "cookie: a=",
        "mysql -p",
        "\\",
    ]

    def text():
        return "".join(generator.choices(pieces, k=generator.randrange(8)))

    values = [[text(), 12345678, {text(): text()}, [text()]] for _ in range(3000)]
    documents = [json.dumps(value, ensure_ascii=False, separators=(",", ":")) for value in values]
    masked = mask_json(documents)
    assert masked == [mask_json([document])[0] for document in documents]
    assert sum(MASK in document for document in masked) > 100
    for document in masked:
        _, number, mapping, (_,) = json.loads(document)
        assert (number, len(mapping)) == (12345678, 1)


def test_little_of_the_corpus_is_masked(corpus):
    texts = [
        text for (text,) in corpus.query("select distinct content_text from ctx_session_entries") if text
    ]
    changed = [text for text, masked in zip(texts, mask_in_sql(texts), strict=True) if text != masked]
    assert len(changed) < len(texts) / 100
