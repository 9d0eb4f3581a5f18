"""A builder of Codex rollouts."""

import json
import uuid

from support.lines import at, write

MODEL = "gpt-5.5"
_BUCKETS = ("input_tokens", "cached_input_tokens", "output_tokens")


def id_of(name):
    return str(uuid.uuid5(uuid.NAMESPACE_OID, name))


class Rollout:
    """One thread's file. Each line is written a second after the one before."""

    def __init__(self, name, seconds=0, cwd="/srv/shop", **header):
        self.name, self.id, self.clock, self.cwd = name, id_of(name), seconds, cwd
        self.lines, self.totals, self.turn_id, self.last_count = [], [0, 0, 0], None, None
        self.add(
            "session_meta",
            **{"id": self.id, "timestamp": at(seconds), "cwd": cwd, "model_provider": "openai"} | header,
        )

    def add(self, line_type, /, **payload):
        self.lines.append({"timestamp": at(self.clock), "type": line_type, "payload": payload})
        self.clock += 1
        return self

    def event(self, event_type, /, **fields):
        return self.add("event_msg", type=event_type, **fields)

    def item(self, item_type, /, **fields):
        return self.add("response_item", type=item_type, **fields)

    def turn(self, prompt=None, model=MODEL):
        self.turn_id = id_of(f"{self.name} {self.clock}")
        self.event("task_started", turn_id=self.turn_id)
        self.add("turn_context", turn_id=self.turn_id, cwd=self.cwd, model=model)
        return self.prompt(prompt) if prompt else self

    def prompt(self, text):
        return self.inject(text).event("user_message", message=text)

    def inject(self, text):
        return self.item("message", role="user", content=[{"type": "input_text", "text": text}])

    def say(self, text):
        self.event("agent_message", message=text)
        return self.item("message", role="assistant", content=[{"type": "output_text", "text": text}])

    def call(self, call_id, name="exec_command", namespace=None, **arguments):
        fields = {"namespace": namespace} if namespace else {}
        return self.item(
            "function_call", call_id=call_id, name=name, arguments=json.dumps(arguments), **fields
        )

    def output(self, call_id, text):
        return self.item("function_call_output", call_id=call_id, output=text)

    def count(self, output, cached=0, uncached=1000, **fields):
        """By default $0.005 and the output, at $30 a million."""
        last = [uncached + cached, cached, output]
        self.totals = [total + own for total, own in zip(self.totals, last, strict=True)]
        self.last_count = {
            "total_token_usage": dict(zip(_BUCKETS, self.totals, strict=True)),
            "last_token_usage": dict(zip(_BUCKETS, last, strict=True)),
            "model_context_window": 258_400,
        }
        return self.repeat_count(**fields)

    def repeat_count(self, **fields):
        return self.event("token_count", info=self.last_count, **fields)

    def record(self, output):
        usage = {"input_tokens": 1000, "output_tokens": output}
        ids = {"thread_id": self.id, "turn_id": self.turn_id, "response_id": f"resp_{self.clock}"}
        return self.add("token_usage_record", usage=usage, **ids)

    def exchange(self, prompt, output):
        return self.turn(prompt).say(f"Done: {prompt}").count(output)

    def fork(self, name, seconds, *, copies=True, **header):
        """A fork repeats the lines with new times, or else links to them. Either way it has their totals."""
        link = {} if copies else {"history_base": {"thread_id": self.id}}
        fork = Rollout(name, seconds, self.cwd, forked_from_id=self.id, **link, **header)
        fork.totals, fork.last_count = self.totals, self.last_count
        for line in self.lines if copies else []:
            fork.add(line["type"], **line["payload"])
        return fork

    def as_parent(self):
        """The header fields of this thread's subagent."""
        return {
            "source": {"subagent": {"thread_spawn": {"parent_thread_id": self.id, "agent_role": "explorer"}}}
        }

    def migrate(self):
        """What `codex migrate-rollouts` does to the lines."""
        lines = self.lines[:1] + [line for line in self.lines if line["type"] != "session_meta"]
        self.lines = [
            line | {"ordinal": n, "payload": _converted(line["payload"])} for n, line in enumerate(lines)
        ]
        return self

    def save(self, folder):
        return write(folder / f"rollout-{self.id}.jsonl", self.lines)


def _converted(payload):
    item_type = {"user_message": "UserMessage", "agent_message": "AgentMessage"}.get(payload.get("type"))
    if item_type and "message" in payload:
        content = [{"type": "text", "text": payload["message"]}]
        return {"type": "item_completed", "item": {"type": item_type, "content": content}}
    if payload.get("info"):
        usages = ("total_token_usage", "last_token_usage")
        spelt_out = {name: payload["info"][name] | {"cache_write_input_tokens": 0} for name in usages}
        return payload | {"info": payload["info"] | spelt_out}
    return payload
