"""The benchmark's inputs, and what each must add up to."""

import json
import os
import shutil
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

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


def one_session(folder: Path, size: int = 500_000_000) -> Path:
    session = _session_id(0)
    (folder / "project").mkdir(parents=True)
    with (folder / "project" / f"{session}.jsonl").open("w") as transcript:
        for number in range(size // 10_000):
            transcript.writelines(turn(session, number, result_bytes=8_200))
    return folder


class LiveCopy:
    """A folder of transcripts, linked into `projects/`, in which one session of middling size can grow."""

    def __init__(self, source: Path, root: Path) -> None:
        self.root = root
        self.projects = root / "projects"
        inner = source / "projects"
        shutil.copytree(inner if inner.is_dir() else source, self.projects, copy_function=os.link)
        self.size = sum(path.stat().st_size for path in self.projects.rglob("*.jsonl"))

        sessions = sorted(
            self.projects.glob("*/*-*-*-*-*.jsonl"), key=lambda path: (path.stat().st_size, path)
        )
        self._growing = sessions[len(sessions) * 9 // 10]
        content = self._growing.read_bytes()
        # A file of its own, so that appending leaves the source as it was.
        self._growing.unlink()
        self._growing.write_bytes(content)
        self._turns = 0

    def append_turn(self) -> None:
        self._turns += 1
        with self._growing.open("a") as transcript:
            transcript.write("".join(turn(self._growing.stem, self._turns)))


def count_responses(folder: Path) -> tuple[int, int]:
    """Distinct responses and their output tokens, by a route that shares nothing with the models."""
    best: dict[str, tuple[bool, bool, int]] = {}
    for line in _assistant_lines(folder):
        message = line["message"]
        if message.get("model") != "<synthetic>" and not line.get("isApiErrorMessage"):
            rank = (
                not line.get("isSidechain"),
                bool(message.get("stop_reason")),
                message["usage"]["output_tokens"],
            )
            best[message["id"]] = max(rank, best.get(message["id"], rank))
    return len(best), sum(tokens for _, _, tokens in best.values())


def _assistant_lines(folder: Path) -> Iterator[dict[str, Any]]:
    for path in folder.rglob("*.jsonl"):
        with path.open("rb") as transcript:
            records = (json.loads(line) for line in transcript if b'"output_tokens"' in line)
            yield from (record for record in records if record.get("type") == "assistant")
