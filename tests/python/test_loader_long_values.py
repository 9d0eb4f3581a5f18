import json
import random

import duckdb
import pytest

from support.archive import Archive, encode, note

MARK = "\ufdd0"
ALPHABETS = [
    ["word ", "line\n", '"', "\\", "\\n", "{", "],", "é", "😀", "\t", "\0", MARK, "\\ufdd0"],
    ["A", "b", "+", "/"],
    ["😀"],
    ["中"],
    ["\\"],
]


@pytest.fixture
def archive(tmp_path):
    return Archive(tmp_path)


def stored(archive, columns, where="true"):
    return archive.query(f"select {columns} from sessionmart_archive.records where {where} order by entry_id")


def random_value(rng, size):
    if size < 30:
        return rng.choice([1, 2.5, None, [], {}, MARK, "x"])
    count = min(rng.choice([1, 1, 2, 5, 40, 700]), size // 10)
    if count == 1:
        return "".join(rng.choices(rng.choice(ALPHABETS), k=size // 3))
    values = [random_value(rng, size // count) for _ in range(count)]
    return values if rng.random() < 0.5 else {f'k"{n}': value for n, value in enumerate(values)}


def test_any_line_comes_back_exactly_from_a_bounded_row(archive):
    rng = random.Random(1)
    lines = [
        json.dumps(
            note("a", message={"content": random_value(rng, size)}, other=random_value(rng, size)),
            ensure_ascii=rng.random() < 0.5,
            separators=rng.choice([(",", ":"), (" ,\t", " : ")]),
        )
        for size in rng.choices([20, 300, 9_000, 40_000, 200_000], k=50)
    ]
    lines.append(f'{{"forged":"{MARK}{"0" * 32}:1:0{MARK} \\uFDD0 \\\\ufdd0","n":{"1" * 200_000}}}')
    archive.write("s.jsonl", "\n".join(lines).encode())
    archive.load()

    assert archive.lines("payload, original") == [(line, None) for line in lines]
    assert stored(archive, "sessionmart_archive.whole(payload)") == [(line,) for line in lines]
    # Models hold parts of a payload as DuckDB writes them.
    parts = stored(archive, "sessionmart_archive.whole(payload -> 'message')")[:-1]
    assert [json.loads(part) for (part,) in parts] == [json.loads(line)["message"] for line in lines[:-1]]
    assert stored(archive, "payload ->> 'uuid'", "json_valid(payload)")[:-1] == [("a",)] * 50
    assert archive.query("select max(strlen(piece)) from sessionmart_archive.long_values") == [(8192,)]


def test_a_string_keeps_its_ends_and_is_stored_once(archive):
    text = "".join(f"line {n} é\n" for n in range(5000))
    archive.write("s.jsonl", encode(note("a", one=text, two=text)))
    archive.load()
    archive.write("t.jsonl", encode(note("b", one=text)))
    archive.load()

    [(first,), (copy,)] = stored(archive, "payload ->> 'one'")
    head, marker, tail = first.split(MARK)
    assert first == copy
    assert text == head + text[len(head) :][: int(marker.split(":")[1])] + tail
    assert len(head) > 3500 and len(tail) > 1500
    pieces = archive.query("select piece from sessionmart_archive.long_values order by piece_no")
    assert head + "".join(json.loads(f'"{piece}"') for (piece,) in pieces) + tail == text
    assert all(piece.endswith("\\n") for (piece,) in pieces)


def test_wide_lines_of_any_shape_keep_what_models_read(archive):
    blocks = [{"type": "text", "text": f"{n} " + "word " * 300} for n in range(100)]
    patch = [{"oldStart": n, "lines": [f"+line {n}"] * 40} for n in range(500)]
    history = [{"type": "user", "message": {"content": f"step {n}"}} for n in range(5000)]
    backups = {f"/srv/file{n}": {"version": n} for n in range(5000)}
    lines = [
        note("a", message={"content": blocks, "usage": {"output_tokens": 7}}),
        note("b", toolUseResult={"structuredPatch": patch, "filePath": "/srv/a.py"}),
        note("c", data={"normalizedMessages": history, "agentId": "a1"}),
        note("d", snapshot={"trackedFileBackups": backups, "timestamp": "noon"}),
        note("e", message={"content": blocks * 50, "usage": {"output_tokens": 8}}),
    ]
    archive.write("s.jsonl", encode(*lines))
    archive.load()

    payloads = [payload for (payload,) in stored(archive, "payload")]
    a, b, c, d, e = map(json.loads, payloads)
    assert [block["text"].split()[0] for block in a["message"]["content"]] == [str(n) for n in range(100)]
    assert (a["message"]["usage"], e["message"]["usage"]) == ({"output_tokens": 7}, {"output_tokens": 8})
    assert (b["toolUseResult"]["filePath"], c["data"]["agentId"]) == ("/srv/a.py", "a1")
    assert d["snapshot"]["timestamp"] == "noon"
    assert max(map(len, payloads[1:4])) < 16_000 and max(map(len, payloads)) < 64_000
    assert [json.loads(payload) for (payload,) in archive.lines("payload")] == lines


@pytest.mark.parametrize("in_array", [False, True])
def test_damage_in_a_part_that_is_set_apart_is_still_found(archive, in_array):
    filler = b'","'.join([b"x" * 20] * 3000) if in_array else b"x" * 60_000
    lines = [
        b'{"type":"user","uuid":"%b","v":["%b%b%b"]}' % (label, filler, damage, filler)
        for label, damage in [
            (b"a", b"\xff"),
            (b"b", rb"\ud83d"),
            (b"c", rb"\q"),
            (b"d", b"\x01"),
            (b"e", b'"'),
        ]
    ]
    archive.write("s.jsonl", b"\n".join([*lines, b""]))
    archive.load()
    assert archive.labels() == "a@1 b@2 !@3 !@4 !@5"
    assert archive.lines("original") == [(line,) for line in lines]
    assert archive.lines("contains(payload ->> 'v', '\ufffd')", "line_no < 3") == [(True,), (True,)]
    assert max(size for (size,) in stored(archive, "octet_length(original)")) < 100

    archive.write("s.jsonl", b"\n".join([*reversed(lines), b""]))
    assert archive.load().files == 0


def test_a_query_reads_only_the_pieces_of_its_lines_also_in_an_attached_file(archive):
    rng = random.Random(2)
    archive.write("wide.jsonl", encode(*(note("a", data=rng.randbytes(50_000).hex()) for _ in range(30))))
    archive.write("narrow.jsonl", encode(*(note(str(n), type="system") for n in range(5000))))
    archive.load()

    def steps(node):
        yield node
        for child in node.get("children", node.get("operator", [])):
            yield from steps(child)

    with duckdb.connect() as connection:
        connection.execute(f"attach '{archive.db}' as other (read_only)")
        query = "select max(length(payload)) from other.sessionmart_archive.lines where entry_id = 5010"
        assert connection.execute(query).fetchall() == [(100_059,)]
        [(_, plan)] = connection.execute(f"explain (analyze, format json) {query}").fetchall()
    scans = [step for step in steps(json.loads(plan)) if "Table" in step.get("extra_info", {})]
    # One line, and the 12 pieces of its 93 KB.
    assert sum(scan["intermediate_rows"] for scan in scans) == 1 + 12
