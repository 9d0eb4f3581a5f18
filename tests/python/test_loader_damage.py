import json
import random

import pytest

from sessionmart_loader.repair import MAX_NESTING, recover
from sessionmart_loader.source import MAX_LINE_BYTES
from support.archive import Archive, encode, note, notes

A, B, C = (notes(label).rstrip() for label in "abc")
PROGRESS = encode(note("p", type="progress", data={"message": {"type": "assistant", "uuid": "nested"}}))


@pytest.fixture
def archive(tmp_path):
    return Archive(tmp_path)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"\xef\xbb\xbf" + A + b"\r\n\r\n" + B + b"\r\n", "a@1 b@3"),
        (b"\xef\xbb\xbf\r\n" + A + b"\n\xef\xbb\xbf\n\v\f\n\x1a\n" + B, "a@2 b@6"),
        (b'{"a":{}\n{"b":[{}\n' + A + b"\n", "!@1 !@2 a@3"),
        (A + b"\n \t\n\0\0\0\n\0\0" + B + b"\0\0\n" + C, "a@1 b@4 c@5"),
        (A + B + b"\n" + C + b"\n", "a@1 b@1 c@2"),
        (A + b"\r" + B + b"\r", "a@1 b@1"),
        (A[:20] + B + b"\n" + C + b"\n", "!@1 b@1 c@2"),
        (A + B[:-1] + b"\n" + C + b"\n", "a@1 !@1 c@2"),
        (A + b'\n[1]\n12\nnull\n"text"\n<html>\n', "a@1 !@2 !@3 !@4 !@5 !@6"),
        (b"not json\n" + A + b"\n", "!@1 a@2"),
        (A + b"\n" + PROGRESS[:-3] + b"\n", "a@1 !@2"),
        (A + b"\n" + PROGRESS[:-3] + B + b"\n", "a@1 !@2 b@2"),
        (b'{"type":"text","text":"end of a trimmed line"}]}}\n' + A + b"\n", "!@1 a@2"),
        (encode(note("a", text="one\u2028two\u0085three"), note("b")), "a@1 b@2"),
    ],
)
def test_every_whole_record_loads_with_its_line_number(archive, content, expected):
    archive.write("s.jsonl", content)
    result = archive.load()
    assert archive.labels() == expected
    assert result.rejected_lines == expected.count("!")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (rb"cut \ud83d", "cut \ufffd"),
        (rb"\ude00 \uD83D\uDE00 \ud83d\ud83d\ude00", "\ufffd 😀 \ufffd😀"),
        (b"caf\xe9 \\\\ud83d", "caf\ufffd \\ud83d"),
    ],
)
def test_bad_text_becomes_the_replacement_character_and_keeps_its_bytes(archive, written, read):
    line = A[:-1] + b', "text": "' + written + b'"}'
    archive.write("s.jsonl", line + b"\n" + B + b"\n")
    archive.load()
    assert archive.lines("payload ->> 'text', original") == [(read, line), (None, None)]


def test_a_last_line_waits_until_it_parses(archive):
    archive.write("s.jsonl", A + b"\n")
    seen = []
    for part in (B[:15], B[15:], b"\n", C[:9], b"\n" + A + b"\n"):
        archive.append("s.jsonl", part)
        archive.load()
        seen.append(archive.labels())
    assert seen == ["a@1", "a@1 b@2", "a@1 b@2", "a@1 b@2", "a@1 b@2 !@3 a@4"]


def nested(label, levels):
    return notes(label)[:-2] + b', "x": ' + b"[" * (levels - 1) + b"]" * (levels - 1) + b"}\n"


def test_nesting_past_the_limit_is_refused_by_name(archive):
    brackets_in_text = encode(note("d", text="[{" * 5000))
    archive.write(
        "s.jsonl",
        nested("a", MAX_NESTING) + nested("b", MAX_NESTING + 1) + nested("c", 200_000) + brackets_in_text,
    )
    archive.load()
    assert archive.labels() == "a@1 !@2 !@3 d@4"
    assert archive.lines("reject_reason", "payload is null") == [("nested deeper than 500 levels",)] * 2


@pytest.mark.slow
def test_a_40_mb_line_loads_and_one_past_the_limit_is_refused_by_name(archive):
    archive.write("s.jsonl", encode(note("a"), note("b", image="x" * 40_000_000)))
    archive.append("s.jsonl", encode(note("c", image="x" * (MAX_LINE_BYTES + 3_000_000)), note("d")))
    archive.load()
    archive.append("s.jsonl", notes("e"))
    archive.load()
    assert archive.labels() == "a@1 b@2 !@3 d@4 e@5"
    assert archive.lines("length(payload ->> 'image')", "line_no = 2") == [(40_000_000,)]
    assert archive.lines("reject_reason", "line_no = 3") == [("longer than 64 MiB",)]


def test_a_line_of_false_starts_is_rejected_whole():
    line = b'{"a":' * 200_000
    assert [record.original for record in recover(line)] == [line]


def test_a_record_is_found_after_a_cut_patch_full_of_braces():
    cut = encode(note("p", lines=["if (ready) {"] * 1000))[:-9]
    assert [record.payload for record in recover(cut + A)] == [None, A.decode()]


def random_record(rng, label):
    words = ["plain", 'a "quote"', "{", '{"type":"user"}', "\\", "é😀", "\n", "\0", ":", ",", "["]
    blocks = [{"type": "text", "text": "".join(rng.choices(words, k=4))} for _ in range(rng.randrange(3))]
    record = note(label, message={"content": blocks, "usage": {"n": rng.random()}})
    separators = rng.choice([(",", ":"), (", ", ": ")])
    return json.dumps(record, ensure_ascii=rng.random() < 0.5, separators=separators).encode()


def mutate(rng, record, opens_line):
    at = rng.randrange(1, len(record))
    junk = rng.choice([b"\0" * 9, b"\xff\xfe", rb"\ud83d", b'"', b"{", b"\xef\xbb\xbf", rng.randbytes(4)])
    # Only trimming a file takes the head off a record, so that happens only at the start of a line.
    headless = record[at:] if opens_line else junk
    mutated = rng.choice([record[:at], headless, record[:at] + junk + record[at:], junk])
    return mutated.replace(b"\n", b"")


@pytest.mark.parametrize("seed", range(3))
def test_mutated_bytes_never_cost_an_undamaged_record(archive, seed):
    rng = random.Random(seed)
    whole, lines = set(), []
    for line_no in range(1, 3001):
        line = b""
        for part in range(rng.choice([1, 1, 2, 3])):
            record = random_record(rng, f"{line_no}.{part}")
            if rng.random() < 0.4:
                record = mutate(rng, record, opens_line=part == 0)
            else:
                whole.add((line_no, record.decode()))
            line += record
        lines.append(line + rng.choice([b"\n", b"\r\n"]))
    archive.write("s.jsonl", b"".join(lines))
    archive.load()

    rows = archive.lines("line_no, payload, coalesce(original, encode(payload))")
    assert whole - {row[:2] for row in rows} == set()
    kept = dict.fromkeys(range(1, len(lines) + 1), b"")
    for line_no, _, original in rows:
        kept[line_no] += original
    padding = b" \t\r\n\v\f\0\x1a\xef\xbb\xbf"
    assert [line.strip(padding) for line in kept.values()] == [line.strip(padding) for line in lines]
