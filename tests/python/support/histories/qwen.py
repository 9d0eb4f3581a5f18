"""Qwen Code sessions whose transcripts, telemetry and subagents reach the disk in any order."""

import json
import random
from collections import defaultdict

from support.lines import write
from support.qwen_lines import call, event, forked, prompt, reply, result, usage


class History:
    def __init__(self, folder, seed):
        self.folder = folder
        self.random = random.Random(seed)
        self.clock = 0
        self.sessions = []
        self.files = defaultdict(list)
        self.output_tokens = {}

    def tick(self):
        self.clock += self.random.choice([5, 40, 30_000])
        return self.clock

    def new_id(self):
        return f"{self.random.getrandbits(32):08x}"

    def tokens(self):
        """The input count tells the calls apart."""
        return self.tick(), self.random.randint(10, 999)

    def exchange(self, session, name, **marks):
        tokens, call_id = self.tokens(), self.new_id()
        now = self.clock
        self.files[name] += [
            prompt(session, now, "go on", **marks),
            reply(session, now + 2, call(call_id, "glob", {}), tokens=tokens, **marks),
            result(session, now + 4, call_id, {"output": "ok"}, **marks),
        ]
        self.files[f"{session}.telemetry.json"] += [
            usage(session, now + 1, tokens, subagent_id=marks.get("agentId")),
            event(session, now + 3, "tool_call", call_id=call_id, duration_ms=7),
        ]

    def save(self, *names):
        for name in names:
            write(self.folder / name, self.files[name])

    def start(self):
        self.sessions.append(session := self.new_id())
        self.exchange(session, f"{session}.jsonl")
        self.save(f"{session}.jsonl")

    def grow(self):
        session = self.random.choice(self.sessions)
        self.exchange(session, f"{session}.jsonl")

    def delegate(self):
        agent = self.new_id()
        self.exchange(self.random.choice(self.sessions), f"agent-{agent}.jsonl", agentId=agent)

    def compress(self):
        session, tokens = self.random.choice(self.sessions), self.tokens()
        self.files[f"{session}.telemetry.json"].append(
            usage(session, self.clock, tokens, prompt_id="compress-1")
        )

    def fork(self):
        source, session = self.random.choice(self.sessions), self.new_id()
        self.sessions.append(session)
        for suffix in (".jsonl", ".telemetry.json"):
            self.files[session + suffix] = forked(self.files[source + suffix], session)
            self.save(session + suffix)

    def flush(self):
        self.save(*self.random.sample(list(self.files), 2))

    def changes(self):
        return [self.start, self.grow, self.delegate, self.compress, self.fork, *[self.flush] * 4]

    def observe(self):
        def note(value):
            if "promptTokenCount" in value:
                self.output_tokens[value["promptTokenCount"]] = value["candidatesTokenCount"]
            elif "input_token_count" in value:
                self.output_tokens[value["input_token_count"]] = value["output_token_count"]
            return value

        for path in self.folder.iterdir():
            for line in path.read_text().splitlines():
                json.loads(line, object_hook=note)

    def totals(self):
        return len(self.output_tokens), sum(self.output_tokens.values())
