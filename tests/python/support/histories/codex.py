"""Codex threads that grow, fork, delegate, are interrupted, migrated and archived, and turn up late."""

import random

from support.codex import Rollout


class History:
    def __init__(self, folder, seed):
        self.folder = folder
        self.random = random.Random(seed)
        self.clock = 0
        self.places = {}
        self.withheld = []
        # Each call has an output count of its own. A thread's are those that its file shows.
        self.outputs = {}
        self.last_output = 0
        self.seen = set()

    def new_name(self):
        return f"{self.random.getrandbits(32):08x}"

    def tick(self):
        self.clock = max([self.clock, *(rollout.clock for rollout in self.outputs)])
        self.clock += self.random.choice([1, 40, 30_000])
        return self.clock

    def any_thread(self):
        return self.random.choice(list(self.places))

    def new_output(self, rollout):
        self.last_output += 1
        self.outputs.setdefault(rollout, set()).add(self.last_output)
        return self.last_output

    def work(self, rollout):
        """A turn of two calls, in a release with or without usage records."""
        rollout.clock = self.tick()
        rollout.turn(self.random.choice(["go on", "fix it"]))
        has_records = self.random.random() < 0.5
        if rollout.last_count and self.random.random() < 0.5:
            rollout.repeat_count()
        for is_last in (False, True):
            output = self.new_output(rollout)
            if is_last:
                rollout.say("Done.")
            else:
                rollout.call(f"call_{output}", cmd="make")
            if has_records:
                rollout.record(output)
            if not is_last:
                rollout.output(f"call_{output}", "Exit code: 0\nOutput:\n")
            limits = {"primary": {"used_percent": output, "window_minutes": 300, "resets_in_seconds": 60}}
            rollout.count(output, rate_limits=limits)
        return rollout

    def save(self, rollout):
        rollout.save(self.folder / self.places.setdefault(rollout, "sessions"))

    def branch(self, parent, *, copies=True, **header):
        child = parent.fork(self.new_name(), self.tick(), copies=copies, **header)
        self.outputs[child] = set(self.outputs[parent]) if copies else set()
        if header:
            child.lines = [line for line in child.lines if line["type"] != "token_usage_record"]
        self.save(self.work(child))

    def start(self):
        self.save(self.work(Rollout(self.new_name(), self.tick())))

    def grow(self):
        self.save(self.work(self.any_thread()))

    def interrupt(self):
        """The call's count is never written, and shows only in the next total."""
        rollout = self.any_thread()
        rollout.clock = self.tick()
        output = self.new_output(rollout)
        rollout.turn("wait").call(f"call_{output}", cmd="sleep 99").count(output).lines.pop()
        rollout.last_count = None
        self.save(self.work(rollout.event("turn_aborted")))

    def fork(self):
        self.branch(self.any_thread(), copies=self.random.random() < 0.6)

    def delegate(self):
        parent = self.any_thread()
        self.branch(parent, **parent.as_parent())

    def withhold_a_parent(self):
        parent = self.work(Rollout(self.new_name(), self.tick()))
        self.withheld.append(parent)
        self.branch(parent, **self.random.choice([{}, parent.as_parent()]))

    def deliver_a_parent(self):
        if self.withheld:
            self.save(self.withheld.pop(0))

    def migrate(self):
        self.save(self.any_thread().migrate())

    def archive(self):
        rollout = self.any_thread()
        rollout.save(self.folder / self.places[rollout]).unlink()
        self.places[rollout] = "archived_sessions"
        self.save(rollout)

    def changes(self):
        return [
            *[self.start, self.grow, self.interrupt, self.fork, self.fork, self.delegate],
            *[self.withhold_a_parent, self.deliver_a_parent, self.migrate, self.archive],
        ]

    def observe(self):
        self.seen.update(*(self.outputs[rollout] for rollout in self.places))

    def totals(self):
        return len(self.seen), sum(self.seen)
