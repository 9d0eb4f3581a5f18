import json
import random

import duckdb
import pytest

from sessionmart.masking import storable_json, storable_text

# Made up, and put together here so that secret scanners pass over this file.
BODY = "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"
BEGIN, END = (f"-----{edge} RSA PRIVATE KEY-----" for edge in ("BEGIN", "END"))

MASKED = [
    (f"key sk-ant-api03-{BODY}-_AA.", "key [masked]."),
    (f"sk-proj-{BODY} sk-{BODY}", "[masked] [masked]"),
    (f"a\nghp_{BODY}\tgithub_pat_{BODY}", "a\n[masked]\t[masked]"),
    (f"written out\\nghp_{BODY}", "written out\\n[masked]"),
    (f"C:\\npm_{BODY}", "C:\\[masked]"),
    (f"\x1b[32mhf_{BODY}\x1b[0m", "\x1b[32m[masked]\x1b[0m"),
    ("id=AKIA" + "Q7" * 8, "id=[masked]"),
    (f"AIza{BODY[:35]} xoxb-1234-{BODY} sk_live_{BODY}", "[masked] [masked] [masked]"),
    (f"eyJ{BODY}.eyJ{BODY}.{BODY}", "[masked]"),
    (f"/bot123456789:AA{BODY}/send", "/bot123456789:[masked]/send"),
    (f'-H "Authorization: Bearer {BODY}"', '-H "Authorization: Bearer [masked]"'),
    (f"Authorization: Basic {BODY}==", "Authorization: Basic [masked]"),
    (f"a {BEGIN}\n{BODY}\nzz==\n{END} b", "a [masked] b"),
    (f'"{BEGIN}\\n" +\n"{BODY}\\n{END}"', '"[masked]"'),
    (f"cut: {BEGIN}\n     2→{BODY}\n     3→{BODY}\n(more)", "cut: [masked]\n(more)"),
    ("postgres://app:s3c@ret@db.test/app", "postgres://app:[masked]@db.test/app"),
    ("DB_PASSWORD=opensesame\nPORT=1", "DB_PASSWORD=[masked]\nPORT=1"),
    ("password = 'opensesame'", "password = '[masked]'"),
    ('{"apiKey": "opensesame"}', '{"apiKey": "[masked]"}'),
    ('{\\"token\\":\\"opensesame\\"}', '{\\"token\\":\\"[masked]\\"}'),
    ("/feed?access_token=opensesame", "/feed?access_token=[masked]"),
    (f"aws_secret_access_key = {BODY}/+", "aws_secret_access_key = [masked]"),
]
KEPT = [
    "task-0123456789abcdefghijklmnop",
    "max_tokens: 100000000",
    "token = request.headers.get(name)",
    "password: string;",
    "API_KEY=$FROM_THE_VAULT",
    "http://localhost:3000/@vite/client",
    f"a key file starts with {BEGIN} and more",
    "commit 0123456789abcdef0123456789abcdef01234567",
]


def evaluate(storable, values):
    query = f"select {storable('value', masked=True)} from (select unnest(?) as value)"
    return [result for (result,) in duckdb.connect().execute(query, [values]).fetchall()]


def test_text_and_the_strings_of_json_are_masked_alike():
    texts, expected = (list(side) for side in zip(*MASKED, *((text, text) for text in KEPT), strict=True))
    assert evaluate(storable_text, texts) == expected
    blocks = evaluate(storable_json, [json.dumps([{"text": text}], indent=1) for text in texts])
    assert [json.loads(block)[0]["text"] for block in blocks] == expected


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({"password": "opensesame", "token": 123456789}, {"password": "[masked]", "token": 123456789}),
        (["token:", 123456789, "x"], ["token:", 123456789, "x"]),
        ([BEGIN, 1, END], [BEGIN, 1, END]),
    ],
)
def test_json_keeps_its_structure(value, expected):
    [masked] = evaluate(storable_json, [json.dumps(value)])
    assert json.loads(masked) == expected


def test_any_mix_of_escapes_and_secrets_stays_valid_json():
    generator = random.Random(4)
    pieces = [*'\\"\n\t\b\f\0\x01\x1e :=,@nu/', "u0000", "token", "password", "://a:", "bearer ", "KEY="]
    pieces += [BEGIN, END, BODY, "pm_", "npm_", "eyJ", "00000001", "AA", "\\"]

    def text():
        return "".join(generator.choices(pieces, k=generator.randrange(8)))

    values = [[text(), 12345678, {text(): text()}, [text()]] for _ in range(20_000)]
    for masked in evaluate(storable_json, [json.dumps(value) for value in values]):
        first, number, mapping, (last,) = json.loads(masked)
        assert (number, len(mapping)) == (12345678, 1)
        assert "\0" not in first + last
