"""OpenClaw sessions that grow, fork, are rewritten and get keys."""

import json
import random

from support.lines import START, at, write


class History:
    def __init__(self, folder, seed):
        self.folder = folder
        self.random = random.Random(seed)
        self.clock = 0
        self.output_tokens = {}

    def tick(self):
        self.clock += self.random.choice([1, 40, 30_000])
        return self.clock

    def new_id(self):
        return f"{self.random.getrandbits(32):08x}"

    def any_file(self):
        return self.random.choice(sorted(self.folder.glob("*.jsonl")))

    def read(self, path):
        return [json.loads(line) for line in path.read_text().splitlines()]

    def message(self, role, **fields):
        now = self.tick()
        message = {"role": role, "timestamp": int((START.timestamp() + now) * 1000)} | fields
        return {"type": "message", "id": self.new_id(), "timestamp": at(now), "message": message}

    def exchange(self):
        call = {"type": "toolCall", "id": self.new_id(), "name": "read", "arguments": {"path": "notes.md"}}
        usage = {"input": 1000, "output": self.random.randint(10, 999)}
        model = {"provider": "anthropic", "model": "claude-sonnet-4-6", "stopReason": "toolUse"}
        return [
            self.message("user", content=self.random.choice(["hello", "[OpenClaw heartbeat poll]"])),
            self.message("assistant", content=[call], usage=usage, **model),
            self.message("toolResult", toolCallId=call["id"], content=[{"type": "text", "text": "ok"}]),
        ]

    def open_session(self, lines, **fields):
        session = self.new_id()
        header = {
            "type": "session",
            "version": 3,
            "id": session,
            "timestamp": at(self.tick()),
            "cwd": "/srv/bot",
        }
        write(self.folder / f"{session}.jsonl", [header | fields, *lines, *self.exchange()])

    def start(self):
        self.open_session([])

    def grow(self):
        write(self.any_file(), self.exchange(), "a")

    def fork(self):
        parent = self.any_file()
        self.open_session(self.read(parent)[1:], parentSession=parent.name)

    def restore(self):
        """A session whose messages are older than its header."""
        self.open_session(self.exchange())

    def rewrite(self):
        path = self.any_file()
        lines = [line | {"id": self.new_id(), "timestamp": at(self.tick())} for line in self.read(path)[1:4]]
        write(path, lines, "a")

    def give_key(self):
        key = self.random.choice(["agent:main:main", "agent:main:cron:digest"])
        (self.folder / "sessions.json").write_text(json.dumps({key: {"sessionId": self.any_file().stem}}))

    def changes(self):
        return [self.start, self.grow, self.grow, self.fork, self.restore, self.rewrite, self.give_key]

    def observe(self):
        for path in self.folder.glob("*.jsonl"):
            for line in self.read(path):
                if usage := line.get("message", {}).get("usage"):
                    self.output_tokens[line["message"]["timestamp"]] = usage["output"]

    def totals(self):
        return len(self.output_tokens), sum(self.output_tokens.values())
