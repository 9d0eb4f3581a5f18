"""Gemini CLI sessions that are rewritten whole, rewound, migrated and imported, and that turn up late."""

import json
import random

from support.gemini_lines import checkpoint, context, header, message, prompt, reply, tool, write_whole
from support.lines import write


class History:
    def __init__(self, folder, seed):
        self.folder = folder
        self.chats = folder / "tmp/shop/chats"
        self.random = random.Random(seed)
        self.clock = 0
        self.sessions = {}
        self.output_tokens = {}

    def tick(self):
        self.clock += self.random.choice([5, 40, 30_000])
        return self.clock

    def new_id(self):
        return f"{self.random.getrandbits(32):08x}"

    def any_session(self):
        path = self.random.choice(list(self.sessions))
        return path, *self.sessions[path]

    def exchange(self):
        """A prompt, and a reply whose tool has not run yet."""
        now, output = self.tick(), self.random.randint(10, 999)
        call = tool(self.new_id(), now + 1, "read_file", {"file_path": "notes"}, "scheduled")
        return [prompt(self.new_id(), now, "go on"), reply(self.new_id(), now + 1, "", call, output=output)]

    def save(self, path, new_lines):
        opening, messages = self.sessions[path]
        if path.suffix == ".json":
            write_whole(path, opening, messages)
        else:
            write(path, new_lines if path.exists() else [opening, *messages], "a")

    def open_session(self, earlier=(), folder=None, **fields):
        session = self.new_id()
        name = f"{'' if folder else 'session-'}{session}{self.random.choice(['.json', '.jsonl'])}"
        path, opening = (folder or self.chats) / name, header(session, self.tick(), **fields)
        self.sessions[path] = opening, [context(self.clock, "/srv/context"), *earlier, *self.exchange()]
        return path

    def start(self):
        self.save(self.open_session(), [])

    def start_unseen(self):
        """Its file appears with its next change, perhaps after a copy of it or a subagent."""
        self.open_session()

    def grow(self):
        path, _, messages = self.any_session()
        messages += (new := self.exchange())
        self.save(path, [*new, {"$set": {"summary": self.new_id()}}])

    def finish(self):
        path, _, messages = self.any_session()
        for index, old in enumerate(messages):
            calls = [tool(call["id"], self.tick(), "read_file", {}) for call in old.get("toolCalls", [])]
            messages[index] = old | {"toolCalls": calls}
        self.save(path, [checkpoint(*messages)])

    def rewind(self):
        path, _, messages = self.any_session()
        undone = messages[-1]["id"]
        messages[-1] = prompt(self.new_id(), self.tick(), "no, this")
        self.save(path, [{"$rewindTo": undone}, messages[-1]])

    def compress(self):
        path, _, messages = self.any_session()
        now = self.tick()
        messages[:] = [
            prompt(self.new_id(), now, "<state_snapshot>"),
            prompt(self.new_id(), now, "go on"),
            message("gemini", self.new_id(), now, "Done."),
        ]
        self.save(path, [checkpoint(*messages)])

    def migrate(self):
        path, opening, messages = self.any_session()
        copy = path.with_suffix(".jsonl")
        self.sessions.setdefault(copy, (opening, list(messages)))
        self.save(copy, [])

    def import_session(self):
        self.save(self.open_session(self.any_session()[2]), [])

    def delegate(self):
        self.save(self.open_session(folder=self.chats / self.any_session()[0].stem[-8:], kind="subagent"), [])

    def name_project(self):
        (self.chats.parent / ".project_root").write_text("/srv/shop")

    def expire(self):
        self.any_session()[0].unlink(missing_ok=True)

    def changes(self):
        if not self.output_tokens:
            return [self.grow]  # nothing is erased before a build has billed a call
        return [
            *[self.start, self.start_unseen, self.grow, self.grow, self.finish, self.rewind, self.compress],
            *[self.migrate, self.import_session, self.delegate, self.name_project, self.expire],
        ]

    def observe(self):
        def note(value):
            if "tokens" in value:
                self.output_tokens[value["id"]] = value["tokens"]["output"]
            return value

        for path in self.chats.rglob("*.json*"):
            for document in [path.read_text()] if path.suffix == ".json" else path.read_text().splitlines():
                json.loads(document, object_hook=note)

    def totals(self):
        return len(self.output_tokens), sum(self.output_tokens.values())
