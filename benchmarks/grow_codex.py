"""Grow real Codex rollouts into a benchmark input of a given size, and count what it must add up to.

    python benchmarks/grow_codex.py SOURCE OUT --mb 1000

OUT serves as CODEX_HOME for any tool. Each copy gets its own ids and dates, and a word of its own in every
long text, so no copy repeats another. Line sizes and the mix of types stay real; the vocabulary is smaller
than that of a real history of the same size.
"""

import argparse
import hashlib
import json
import re
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

_UUID_END = re.compile(rb"-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-([0-9a-f]{12})")
_API_ID = re.compile(rb'"(call_|fc_|ctc_|msg_|rs_|ws_)(?=[0-9A-Za-z]{10,}")')
_DAY = re.compile(rb'(?<=")20\d\d-\d\d-\d\d(?=T\d\d:)')
_EPOCH = re.compile(rb'("(?:started_at|completed_at|resets_at)": ?)(\d{10})\b')
_LONG_TEXT = re.compile(rb'("(?:text|message|output|input)": ?"[^"\\ ]{0,40} )(?=[^"]{60})')
_DAYS_SPREAD = 120
_BUCKETS = ("input_tokens", "cached_input_tokens", "output_tokens")


class Totals(NamedTuple):
    calls: int
    input_tokens: int
    cache_read_tokens: int
    output_tokens: int


def grow(source: Path, home: Path, size: int) -> int:
    """Write copies of the threads under `source` until they fill `size` bytes. Returns how many of each."""
    threads: dict[str, bytes] = {}
    for path in sorted(source.rglob("*.jsonl")):
        if "mock+" not in str(path.relative_to(source)):
            for thread, content in _threads_of(path):
                # Some files are earlier copies of others.
                threads[thread] = max(content, threads.get(thread, b""), key=len)
    if not threads:
        raise SystemExit(f"No Codex rollouts under {source}.")

    written = copies = 0
    while written < size:
        for content in threads.values():
            copy = _rewritten(content, copies)
            target = home / _place(json.loads(copy[: copy.index(b"\n")])["payload"])
            target.parent.mkdir(parents=True, exist_ok=True)
            written += target.write_bytes(copy)
        copies += 1
    return copies


def _threads_of(path: Path) -> Iterator[tuple[str, bytes]]:
    """A recording may join several threads. The format without envelopes has no usage, and is left out."""
    threads: dict[str, list[bytes]] = {}
    lines: list[bytes] = []
    forked_from = set()
    for line in path.read_bytes().splitlines(keepends=True):
        record = json.loads(line)
        if record.get("type") == "session_meta":
            if record["payload"]["id"] not in forked_from:
                lines = threads.setdefault(record["payload"]["id"], [])
            forked_from.add(record["payload"].get("forked_from_id"))
        lines.append(line)
    return ((thread, b"".join(lines)) for thread, lines in threads.items())


def _rewritten(content: bytes, copy: int) -> bytes:
    salt = b"%04x" % copy
    shift = timedelta(days=copy % _DAYS_SPREAD)
    # An id begins with its time, by which some tools order threads, so only its end changes.
    content = _UUID_END.sub(
        lambda m: m[0][:-12] + hashlib.md5(m[1] + salt).hexdigest()[:12].encode(), content
    )
    content = _API_ID.sub(rb'"\g<1>' + salt, content)
    content = _DAY.sub(lambda m: str(date.fromisoformat(m[0].decode()) - shift).encode(), content)
    content = _EPOCH.sub(lambda m: b"%b%d" % (m[1], int(m[2]) - shift.total_seconds()), content)
    return _LONG_TEXT.sub(rb"\g<1>w" + salt + b" ", content)


def _place(header: dict[str, str]) -> str:
    day, time = header["timestamp"][:10], header["timestamp"][11:19]
    return f"sessions/{day.replace('-', '/')}/rollout-{day}T{time.replace(':', '-')}-{header['id']}.jsonl"


def count_calls(home: Path) -> Totals:
    """What a grown input must add up to, by a route that shares nothing with the models.

    It knows only what the public rollouts have: counts, their repeats, copies in forks, and interrupts.
    """
    calls: dict[object, list[int]] = {}
    for path in home.rglob("rollout-*.jsonl"):
        calls.update(_calls_of(path))
    total_input, cached, output = (sum(bucket) for bucket in zip(*calls.values(), strict=True))
    return Totals(len(calls), total_input - cached, cached, output)


def _calls_of(path: Path) -> Iterator[tuple[object, list[int]]]:
    turn = interrupted_turn = None
    previous = [0] * len(_BUCKETS)
    seen = set()
    with path.open("rb") as rollout:
        for line in rollout:
            event = json.loads(line)["payload"] if b'"event_msg"' in line[:100] else {}
            if event.get("type") == "task_started":
                turn = event["turn_id"]
            elif event.get("type") == "turn_aborted":
                interrupted_turn = turn
            elif event.get("type") == "token_count" and event["info"]:
                total = [event["info"]["total_token_usage"][bucket] for bucket in _BUCKETS]
                last = [event["info"]["last_token_usage"][bucket] for bucket in _BUCKETS]
                pair = (*total, *last)
                if any(last) and pair not in seen:
                    seen.add(pair)
                    yield (turn, pair), last
                    excess = [
                        now - before - own for now, before, own in zip(total, previous, last, strict=True)
                    ]
                    if interrupted_turn and min(excess) >= 0 and any(excess):
                        yield interrupted_turn, excess
                    previous, interrupted_turn = total, None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("source", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--mb", type=int, default=1000)
    args = parser.parse_args()
    copies = grow(args.source, args.out, args.mb * 10**6)
    print(json.dumps({"copies": copies, **count_calls(args.out)._asdict()}))


if __name__ == "__main__":
    main()
