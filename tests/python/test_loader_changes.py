import os
import random
from collections import Counter

import pytest

from sessionmart_loader import landing, load, reading
from sessionmart_loader.discovery import scan
from support.archive import Archive, encode, note, notes


@pytest.fixture
def archive(tmp_path):
    return Archive(tmp_path)


@pytest.mark.parametrize(
    ("versions", "expected"),
    [
        (["ab", "ab", "abc"], "a@1 b@2 c@3"),
        (["aa", "aaa"], "a@1 a@2 a@3"),
        (["abc", "bc", "bcd"], "a@1 b@2 c@3 d@3"),
        (["aab", "baaa"], "a@1 a@2 b@3 a@4"),
        (["abc", "a", "abc", "abcc"], "a@1 b@2 c@3 c@4"),
        (["ab", "", "ab"], "a@1 b@2"),
        (["ab", "xab", "xabb"], "a@1 b@2 x@1 b@4"),
    ],
)
def test_a_path_lands_only_the_lines_that_it_did_not_hold(archive, versions, expected):
    for labels in versions:
        archive.write("s.jsonl", notes(labels))
        archive.load()
    assert archive.labels() == expected


def test_a_rewrite_that_keeps_size_and_modification_time_is_noticed(archive):
    path = archive.write("s.jsonl", notes("abc"))
    before = path.stat()
    archive.load()
    archive.write("s.jsonl", notes("axc"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    archive.load()
    assert archive.labels() == "a@1 b@2 c@3 x@2"


def test_mending_a_damaged_file_lands_nothing_again(archive):
    a, b, c = (notes(label).rstrip() for label in "abc")
    archive.write("s.jsonl", b"\xef\xbb\xbf" + a + b + b"\r\njunk\r\n\0" + c + b"\r\n")
    archive.load()
    archive.write("s.jsonl", notes("ab") + b"junk\n" + notes("cd"))
    archive.load()
    assert archive.labels() == "a@1 b@1 !@2 c@3 d@5"


def test_a_moved_file_is_a_new_transcript_and_the_old_one_stays(archive):
    path = archive.write("old.jsonl", notes("a"))
    archive.load()
    path.rename(path.with_name("new.jsonl"))
    archive.load()
    assert archive.lines("entry_id, parse_filename(file_path)") == [(1, "old.jsonl"), (2, "new.jsonl")]


def test_the_digest_changes_only_with_the_candidates(archive):
    digests = []
    for name in ("s.jsonl", "notes.txt", "s.jsonl", "openclaw-agent.sqlite", "openclaw-agent.sqlite-wal"):
        archive.append(name, b"x")
        digests.append(scan([archive.sources]).digest)
    assert digests[0] == digests[1]
    assert len(set(digests)) == 4


@pytest.mark.parametrize("seed", range(2))
def test_loads_cut_short_at_any_batch_end_with_each_line_once(archive, monkeypatch, seed):
    rng = random.Random(seed)
    write_states = landing.write_states

    def sometimes_fail(*args):
        if rng.random() < 0.25:
            raise InterruptedError
        write_states(*args)

    monkeypatch.setattr(load, "BATCH_LINES", 4)
    monkeypatch.setattr(landing, "write_states", sometimes_fail)
    on_disk, expected = [], Counter()
    for _ in range(10):
        start, end = sorted(rng.choices(range(len(on_disk) + 1), k=2))
        on_disk = rng.choice([on_disk, on_disk[:start] + on_disk[end:]]) + rng.choices("abcdefgh", k=3)
        expected |= Counter(on_disk)
        archive.write("s.jsonl", notes(on_disk))
        while True:
            try:
                archive.load()
                break
            except InterruptedError:
                pass
        assert Counter(label for (label,) in archive.lines("payload ->> 'uuid'")) == expected


def test_a_large_file_that_grew_is_checked_only_at_its_end_and_a_trim_is_still_noticed(archive, monkeypatch):
    padded = {label: encode(note(label, text="x" * (reading.LARGE_FILE_BYTES // 3))) for label in "abcdef"}
    archive.write("s.jsonl", b"".join(padded[label] for label in "abcd"))
    archive.load()
    checked, checksum = [], reading._checksum
    monkeypatch.setattr(reading, "_checksum", lambda file, size: checked.append(size) or checksum(file, size))
    archive.append("s.jsonl", notes("x"))
    archive.load()
    assert sum(checked) < reading.LARGE_FILE_BYTES / 4
    archive.write("s.jsonl", b"".join(padded[label] for label in "bcdef"))
    archive.load()
    assert archive.labels() == "a@1 b@2 c@3 d@4 x@5 e@4 f@5"
