"""Random conversations whose items are known, and their costs by pairing every call with every item."""

import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta

from support.lines import START, assistant, tool_result, tool_use, user

# Sonnet 4.6, in dollars a token.
READ, WRITE, INPUT = 0.3e-6, 3.75e-6, 3e-6
FIRST_CONTEXT = 5_000


@dataclass
class Conversation:
    session: str
    rng: random.Random
    lines: list = field(default_factory=list)
    # (seq, source, tokens), oldest first.
    context: list = field(default_factory=list)
    costs: Counter = field(default_factory=Counter)
    seconds: int = 0

    def add(self, line, source, tokens):
        self.lines.append(line)
        self.context.append((len(self.lines), source, tokens))

    def call(self):
        """A response that calls two tools, and pays for the context with any part of it cached."""
        self.seconds += self.rng.choice([5, 5, 5, 400, 50_000])
        size = round(sum(tokens for _, _, tokens in self.context))
        read, cached = sorted(self.rng.choice([0, size, self.rng.randint(0, size)]) for _ in range(2))
        day, start = (START + timedelta(seconds=self.seconds)).date(), 0
        for seq, source, tokens in self.context:
            for first, last, rate in [(0, read, READ), (read, cached, WRITE), (cached, size, INPUT)]:
                self.costs[self.session, seq, source, day] += rate * max(
                    min(start + tokens, last) - max(start, first), 0
                )
            start += tokens
        name, output = f"{self.session}-{len(self.lines)}", self.rng.randint(1, 900)
        usage = {
            "cache_read_input_tokens": read,
            "cache_creation_input_tokens": cached - read,
            "input_tokens": size - cached,
            "output_tokens": output,
        }
        uses = [tool_use(f"{name}-{i}") for i in range(2)]
        self.add(assistant(self.session, self.seconds, f"msg_{name}", *uses, usage=usage), "reply", output)
        return [use["id"] for use in uses]

    def answer(self, use_ids):
        for use_id in use_ids:
            chars = self.rng.randint(1, 500)
            self.add(
                tool_result(self.session, self.seconds + 1, use_id, "x" * chars), "tool_result", 3 * chars
            )

    def compact(self):
        self.context = [(len(self.lines) + 2, "startup", FIRST_CONTEXT)]
        self.add(user(self.session, self.seconds + 2, "So far", isCompactSummary=True), "summary", 700)

    def shrink(self):
        self.context.pop()
        size = sum(tokens for _, _, tokens in self.context)
        share = round(size * self.rng.uniform(0.6, 0.99)) / size
        self.context = [(seq, source, tokens * share) for seq, source, tokens in self.context]


def conversation(seed):
    made = Conversation(f"random-{seed}", random.Random(seed))
    made.lines.append(user(made.session, 0, "Go"))
    made.context.append((2, "startup", FIRST_CONTEXT))
    for _ in range(60):
        use_ids, chance = made.call(), made.rng.random()
        if chance < 0.1:
            made.shrink()
            continue
        made.answer(use_ids)
        if chance > 0.93:
            made.compact()
    return made
