"""Claude Code transcripts that change at random, and a count of what a build should have seen in them."""

import gzip
import json
import random
import shutil

from support.lines import assistant, text, tool_result, tool_use, user, write

MODEL = "house-model"


class History:
    def __init__(self, folder, seed):
        self.folder = folder
        self.random = random.Random(seed)
        self.clock = 0
        self.output_tokens = {}

    def tick(self):
        self.clock += self.random.choice([1, 40, 4000, 30_000])
        return self.clock

    def files(self):
        return sorted(self.folder.rglob("*.jsonl"))

    def any_file(self):
        if not self.files():
            self.start()
        return self.random.choice(self.files())

    def read(self, path):
        return [json.loads(line) for line in path.read_text().splitlines()]

    def exchange(self, session, **marks):
        """A prompt and a reply whose last line is still to come."""
        n = self.tick()
        prompt = self.random.choice([f"prompt {n}", f"prompt {n}", "<task-notification>done"])
        reply = {"model": MODEL, "stop": None, "usage": {"output_tokens": 3}, **marks}
        return [
            user(session, n, prompt, **marks),
            assistant(session, n + 1, f"msg_{n}", tool_use(f"tool_{n}"), **reply),
            tool_result(session, n + 2, f"tool_{n}", **marks),
        ]

    def new_name(self):
        # Random, so that the order of names says nothing about the order of events.
        return f"{self.random.getrandbits(32):08x}"

    def start(self):
        session = self.new_name()
        write(self.folder / "shop" / f"{session}.jsonl", self.exchange(session))

    def grow(self):
        path = self.any_file()
        session = self.read(path)[-1]["sessionId"]
        title = {"type": "ai-title", "aiTitle": f"title {self.clock}", "sessionId": session}
        write(path, self.exchange(session) + [title] * self.random.randint(0, 1), "a")

    def finish(self):
        path = self.any_file()
        for line in self.read(path):
            if line["type"] == "assistant" and not line["message"]["stop_reason"]:
                usage = {"output_tokens": self.random.randint(10, 999)}
                message_id = line["message"]["id"]
                last = assistant(
                    line["sessionId"], self.tick(), message_id, text("end"), model=MODEL, usage=usage
                )
                write(path, [last | {"isSidechain": line["isSidechain"]}], "a")
                return

    def fork(self):
        session, marked = self.new_name(), self.random.random() < 0.5
        lines = [line for line in self.read(self.any_file()) if "uuid" in line]
        for line in lines:
            if marked:
                line["forkedFrom"] = {"sessionId": line["sessionId"], "messageUuid": line["uuid"]}
            line["sessionId"] = session
        write(self.folder / "shop" / f"{session}.jsonl", lines + self.exchange(session))

    def backdate(self):
        """An older file of a session turns up, which can change who is credited with a copy."""
        session = self.read(self.any_file())[-1]["sessionId"]
        write(self.folder / "old" / f"{self.new_name()}.jsonl", [user(session, -self.tick(), "long ago")])

    def delegate(self):
        session, agent = self.read(self.any_file())[-1]["sessionId"], self.new_name()
        lines = self.exchange(session, isSidechain=True, agentId=agent)
        write(self.folder / "shop" / session / "subagents" / f"agent-{agent}.jsonl", lines)

    def describe(self):
        for path in self.folder.rglob("agent-*.jsonl"):
            path.with_suffix(".meta.json").write_text(json.dumps({"agentType": self.new_name()}))

    def move(self):
        path = self.any_file()
        (self.folder / "moved").mkdir(exist_ok=True)
        path.rename(self.folder / "moved" / f"{self.new_name()}.jsonl")

    def copy(self):
        path = self.any_file()
        (self.folder / f"{self.new_name()}.jsonl.gz").write_bytes(gzip.compress(path.read_bytes()))
        self.observe(path)

    def trim(self):
        path = self.any_file()
        lines = self.read(path)
        write(path, lines[len(lines) // 2 :])

    def rewrite(self):
        path = self.any_file()
        lines = self.read(path)
        write(path, self.exchange(lines[-1]["sessionId"]) + lines[::2])

    def delete(self):
        self.any_file().unlink()

    def vanish(self):
        shutil.rmtree(self.folder)

    def changes(self):
        return [
            *[self.start, self.grow, self.finish, self.fork] * 2,
            *[self.backdate, self.delegate, self.describe],
            *[self.move, self.copy, self.trim, self.rewrite, self.delete],
        ]

    def observe(self, *paths):
        """Note each response's output as it is on disk now. Main chains outrank sidechains, then size."""
        for path in paths or self.files():
            for line in self.read(path):
                if line["type"] == "assistant":
                    message = line["message"]
                    seen = (not line["isSidechain"], message["usage"]["output_tokens"])
                    self.output_tokens[message["id"]] = max(seen, self.output_tokens.get(message["id"], seen))

    def totals(self):
        return len(self.output_tokens), sum(tokens for _, tokens in self.output_tokens.values())
