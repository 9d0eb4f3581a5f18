"""Copilot CLI sessions that are resumed, crash and fork, in releases that log calls in different ways."""

import random

from support.copilot import Session, request


class History:
    def __init__(self, folder, seed):
        self.folder = folder
        self.random = random.Random(seed)
        self.clock = 0
        self.releases = {}
        self.running = []
        self.outputs = []

    def tick(self):
        self.clock = max([self.clock, *(session.clock for session in self.releases)])
        self.clock += self.random.choice([1, 40, 30_000])
        return self.clock

    def new_name(self):
        return f"{self.random.getrandbits(32):08x}"

    def work(self, session):
        session.clock = self.tick()
        logging = self.releases[session]
        first, second = self.random.randint(10, 12), self.random.randint(10, 999)
        self.outputs += [first, second]
        session.prompt("go on").reply(first, request("call", "bash", command="make"), **logging).run("call")
        session.reply(second, agent=self.random.choice([None, "helper"]), **logging)
        # Of a session that is running, the store may be behind.
        cut = self.random.randint(0, len(session.rows))
        session.rows, late_rows = session.rows[:cut], session.rows[cut:]
        session.save(self.folder)
        session.rows = late_rows

    def begin(self, session, logging):
        self.releases[session] = logging
        self.running.append(session)
        self.work(session)

    def start(self):
        logging = self.random.choice([{}, {"stored": True}, {"stored": True, "recorded": True}])
        self.begin(Session(self.new_name(), self.tick()), logging)

    def grow(self):
        session = self.random.choice(list(self.releases))
        if session not in self.running:
            self.running.append(session.resume(totals_run_on=bool(self.releases[session])))
        self.work(session)

    def shut_down(self):
        if self.running:
            self.running.pop(self.random.randrange(len(self.running))).shut_down().save(self.folder)

    def crash(self):
        """The first releases start their totals anew, so those of the run are lost."""
        for session in [session for session in self.running if not self.releases[session]][:1]:
            self.running.remove(session)

    def fork(self):
        parent = self.random.choice(list(self.releases))
        if self.releases[parent]:
            parent.save(self.folder)
            self.begin(parent.fork(self.new_name(), self.tick()), self.releases[parent])

    def changes(self):
        return [self.start, self.grow, self.grow, self.shut_down, self.shut_down, self.crash, self.fork]

    def observe(self):
        """Every change is on disk at once, and none takes a call away."""

    def totals(self):
        return len(self.outputs), sum(self.outputs)
