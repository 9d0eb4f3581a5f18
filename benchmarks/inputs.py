"""The benchmark's inputs, and what each must add up to."""

import json
import os
import shutil
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from grow_codex import count_calls

_START = datetime(2026, 6, 1, tzinfo=UTC)


def turn(session: str, number: int, result_bytes: int = 400) -> Iterator[str]:
    """The five lines of an invented turn: a prompt, a tool call in two parts, its result and a reply."""
    tag = f"{session[:8]}{session[-12:]}_{number}"
    usage = {"input_tokens": 10, "output_tokens": 100, "cache_read_input_tokens": 20_000}
    call = {"type": "tool_use", "id": f"toolu_{tag}", "name": "Bash", "input": {"command": "make test"}}
    output = " ".join(f"check{(number * 7919 + i * i) % 50_021}" for i in range(result_bytes // 11))
    result = {"type": "tool_result", "tool_use_id": f"toolu_{tag}", "content": output}
    parts: list[tuple[str, str | None, object]] = [
        ("user", None, f"Run the tests for change {number}"),
        ("assistant", f"msg_{tag}_call", [{"type": "text", "text": "Running them."}]),
        ("assistant", f"msg_{tag}_call", [call]),
        ("user", None, [result]),
        ("assistant", f"msg_{tag}_reply", [{"type": "text", "text": "They pass."}]),
    ]
    for position, (role, message_id, content) in enumerate(parts):
        message = {"role": role, "content": content}
        if message_id:
            message |= {
                "id": message_id,
                "model": "claude-sonnet-4-6",
                "stop_reason": "end_turn",
                "usage": usage,
            }
        moment = _START + timedelta(minutes=number, seconds=position)
        line = {
            "type": role,
            "uuid": str(uuid.uuid5(uuid.NAMESPACE_OID, f"{tag}/{position}")),
            "sessionId": session,
            "timestamp": moment.isoformat().replace("+00:00", ".000Z"),
            "cwd": "/srv/shop",
            "message": message,
        }
        yield json.dumps(line) + "\n"


def _session_id(number: int) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, str(number)))


def tiny_files(folder: Path, count: int = 50_000) -> Path:
    for number in range(count):
        session = _session_id(number)
        project = folder / f"project-{number % 100}"
        project.mkdir(parents=True, exist_ok=True)
        (project / f"{session}.jsonl").write_text("".join(turn(session, number)))
    return folder


def one_session(folder: Path, calls: int = 50_000) -> Path:
    session = _session_id(0)
    (folder / "project").mkdir(parents=True)
    with (folder / "project" / f"{session}.jsonl").open("w") as transcript:
        for number in range(calls // 2):
            transcript.writelines(turn(session, number, result_bytes=8_200))
    return folder


def forks(folder: Path, count: int = 5_000) -> Path:
    """One history of 20 turns, and forks of it that each add a turn."""
    original = _session_id(0)
    history = "".join(line for number in range(20) for line in turn(original, number))
    (folder / "project").mkdir(parents=True)
    for number in range(count + 1):
        session = _session_id(number)
        lines = history.replace(original, session) + "".join(turn(session, 20 + number))
        (folder / "project" / f"{session}.jsonl").write_text(lines)
    return folder


def codex_turn(number: int) -> Iterator[str]:
    """The lines of an invented turn of Codex: a prompt, a reply and its count."""
    turn_id = _session_id(number)
    usage = {"input_tokens": 20_010, "cached_input_tokens": 20_000, "output_tokens": 100}
    total = {bucket: count * number for bucket, count in usage.items()}
    reply = [{"type": "output_text", "text": "They pass."}]
    payloads: list[tuple[str, object]] = [
        ("event_msg", {"type": "task_started", "turn_id": turn_id}),
        ("event_msg", {"type": "user_message", "message": f"Run the tests for change {number}"}),
        ("response_item", {"type": "message", "role": "assistant", "content": reply}),
        (
            "event_msg",
            {"type": "token_count", "info": {"total_token_usage": total, "last_token_usage": usage}},
        ),
    ]
    moment = (_START + timedelta(days=90, minutes=number)).isoformat().replace("+00:00", ".000Z")
    for kind, payload in payloads:
        yield json.dumps({"timestamp": moment, "type": kind, "payload": payload}) + "\n"


class LiveCopy:
    """A client's folder, linked into `root`, in which one session of middling size can grow."""

    def __init__(self, source: Path, root: Path) -> None:
        self.root = root
        self.is_codex = (source / "sessions").is_dir()
        self.transcripts = root / ("sessions" if self.is_codex else "projects")
        inner = source / self.transcripts.name
        shutil.copytree(inner if inner.is_dir() else source, self.transcripts, copy_function=os.link)

        named = self.transcripts.glob("**/rollout-*.jsonl" if self.is_codex else "*/*-*-*-*-*.jsonl")
        sessions = sorted(named, key=lambda path: (path.stat().st_size, path))
        self._growing = sessions[len(sessions) * 9 // 10]
        content = self._growing.read_bytes()
        # A file of its own, so that appending leaves the source as it was.
        self._growing.unlink()
        self._growing.write_bytes(content)
        self._turns = 0

    def append_turn(self) -> None:
        self._turns += 1
        lines = codex_turn(self._turns) if self.is_codex else turn(self._growing.stem, self._turns)
        with self._growing.open("a") as transcript:
            transcript.write("".join(lines))

    def expected_totals(self) -> tuple[int, int]:
        """Responses and their output tokens."""
        if self.is_codex:
            totals = count_calls(self.root)
            return totals.calls, totals.output_tokens
        return count_responses(self.transcripts)


def count_responses(folder: Path) -> tuple[int, int]:
    """Distinct responses and their output tokens, by a route that shares nothing with the models."""
    best: dict[tuple[str, str | None], tuple[bool, bool, int]] = {}
    first_times: dict[tuple[str, str], str] = {}
    for line in _assistant_lines(folder):
        message = line["message"]
        if message.get("model") != "<synthetic>" and not line.get("isApiErrorMessage"):
            rank = (
                not line.get("isSidechain"),
                bool(message.get("stop_reason")),
                message["usage"]["output_tokens"],
            )
            # Without a request id, a stand-in server can give one id to several sessions.
            # Only the time then tells another response from a copy.
            first_time = first_times.setdefault((message["id"], line["sessionId"]), line["timestamp"])
            key = message["id"], None if line.get("requestId") else first_time
            best[key] = max(rank, best.get(key, rank))
    return len(best), sum(tokens for _, _, tokens in best.values())


def _assistant_lines(folder: Path) -> Iterator[dict[str, Any]]:
    for path in folder.rglob("*.jsonl"):
        with path.open("rb") as transcript:
            records = (json.loads(line) for line in transcript if b'"output_tokens"' in line)
            yield from (record for record in records if record.get("type") == "assistant")
