"""OpenCode sessions whose objects change in place, are forked, migrated and undone, and turn up late."""

import json
import random
from contextlib import closing

from support.opencode_store import connect, prompt, reply, session, tokens, tool, write_files, write_rows


class History:
    def __init__(self, folder, seed):
        self.folder = folder
        self.random = random.Random(seed)
        self.clock = 0
        self.sessions = {}
        self.output_tokens = {}

    def tick(self):
        self.clock += self.random.choice([5, 40, 30_000])
        return self.clock

    def new_id(self, prefix):
        return f"{prefix}_{self.random.getrandbits(32):08x}"

    def any_session(self):
        return self.random.choice(list(self.sessions))

    def save(self, objects):
        if self.random.random() < 0.3:
            write_files(self.folder, objects)
        else:
            write_rows(self.folder, objects, self.tick())

    def exchange(self, session_id):
        now, counts = self.tick(), tokens(output=self.random.randint(10, 999))
        call = tool(self.new_id("call"), "read", {"filePath": "notes"}, now + 2, now + 3, output="ok")
        objects = prompt(session_id, self.new_id("msg"), now, "go on")
        objects += reply(session_id, self.new_id("msg"), now + 1, call, tokens=counts)
        self.sessions[session_id] += objects
        return objects

    def open_session(self, **fields):
        session_id = self.new_id("ses")
        self.sessions[session_id] = [session(session_id, self.tick(), **fields)]
        return session_id

    def start(self):
        self.exchange(session_id := self.open_session())
        self.save(self.sessions[session_id])

    def grow(self):
        self.save(self.exchange(self.any_session()))

    def begin_reply(self):
        """The counts come when the session is next saved whole."""
        objects = self.exchange(self.any_session())
        self.save([item | {"tokens": tokens(0, 0)} if "tokens" in item else item for item in objects])

    def save_whole(self):
        self.save(self.sessions[self.any_session()])

    def delegate(self):
        """Until the subagent's own record turns up, nothing says whose it is."""
        self.save(self.exchange(self.open_session(parentID=self.any_session())))

    def fork(self):
        source, session_id = self.sessions[self.any_session()], self.open_session()
        suffix = self.new_id("")
        for item in source[1:]:
            ids = {key: item[key] + suffix for key in ("id", "messageID") if key in item}
            self.sessions[session_id].append(item | ids | {"sessionID": session_id})
        self.save(self.sessions[session_id])

    def undo(self):
        with closing(connect(self.folder)) as store:
            store.execute("delete from message where session_id = ?", [self.any_session()])

    def move_project(self):
        self.save([{"id": "p1", "worktree": self.new_id("/srv/depot")}])

    def changes(self):
        if not self.output_tokens:
            return [self.grow]  # nothing is erased before a build has billed a call
        return [
            *[self.start, self.grow, self.begin_reply, self.save_whole, self.save_whole],
            *[self.delegate, self.fork, self.undo, self.move_project],
        ]

    def observe(self):
        with closing(connect(self.folder)) as store:
            rows = [data for (data,) in store.execute("select data from message")]
        for message in map(
            json.loads, [*rows, *(path.read_text() for path in self.folder.rglob("msg_*.json"))]
        ):
            if output := message.get("tokens", {}).get("output"):
                self.output_tokens[message["time"]["created"]] = output

    def totals(self):
        return len(self.output_tokens), sum(self.output_tokens.values())
