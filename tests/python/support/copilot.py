"""A builder of Copilot CLI's state folder."""

import sqlite3
from contextlib import closing

from support.codex import id_of
from support.lines import at, write

MODEL = "gpt-5-mini"


class Session:
    """One session's events, each a second after the one before. Every call has 1,000 input tokens."""

    def __init__(self, name, seconds=0, cwd="/srv/shop"):
        self.name, self.id, self.clock = name, id_of(name), seconds
        self.lines, self.rows, self.outputs = [], [], []
        context = {"cwd": cwd, "branch": "main"}
        self.add(
            "session.start", sessionId=self.id, startTime=at(seconds), selectedModel=MODEL, context=context
        )

    def add(self, line_type, /, agent=None, **data):
        line = {"type": line_type, "data": data, "id": id_of(f"{self.name} {self.clock}"), "parentId": None}
        self.lines.append(line | {"timestamp": at(self.clock)} | ({"agentId": agent} if agent else {}))
        self.clock += 1
        return self

    def prompt(self, text, **data):
        return self.add("user.message", content=text, **data)

    def reply(self, output, *requests, text="Done.", recorded=False, stored=False, agent=None):
        self.outputs.append(output)
        if stored:
            self.rows.append((self.id, agent, MODEL, 1000, output, at(self.clock)))
        fields = {"apiCallId": f"call {self.name} {self.clock}"} if recorded else {"outputTokens": output}
        if recorded:
            usage = {"model": MODEL, "inputTokens": 1000, "outputTokens": output} | fields
            self.add(
                "session.usage_record", agent, usage=usage | {"accounting": {"sourceSessionId": self.id}}
            )
        return self.add("assistant.message", agent, content=text, toolRequests=list(requests), **fields)

    def run(self, call_id, text="ok", **result):
        self.add("tool.execution_start", toolCallId=call_id)
        return self.add(
            "tool.execution_complete",
            **{"toolCallId": call_id, "success": True, "result": {"content": text}} | result,
        )

    def shut_down(self):
        usage = {"inputTokens": 1000 * len(self.outputs), "outputTokens": sum(self.outputs)}
        metrics = {MODEL: {"requests": {"count": len(self.outputs)}, "usage": usage}}
        return self.add("session.shutdown", modelMetrics=metrics if self.outputs else {})

    def resume(self, *, totals_run_on=True):
        self.outputs = self.outputs if totals_run_on else []
        return self.add("session.resume")

    def fork(self, name, seconds):
        fork = Session(name, seconds)
        fork.lines = [fork.lines[0] | {"id": self.lines[0]["id"]}, *self.lines[1:]]
        fork.outputs = list(self.outputs)
        return fork.add("session.info", infoType="fork").resume()

    def save(self, home):
        self.save_rows(home)
        return write(home / "session-state" / self.id / "events.jsonl", self.lines)

    def save_rows(self, home):
        home.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(home / "session-store.db")) as store, store:
            store.execute(
                """create table if not exists assistant_usage_events (
                    id integer primary key, session_id, agent_id, model,
                    input_tokens, output_tokens, created_at
                )"""
            )
            store.executemany("insert into assistant_usage_events values (null, ?, ?, ?, ?, ?, ?)", self.rows)
        self.rows = []


def request(call_id, name, **arguments):
    return {"toolCallId": call_id, "name": name, "arguments": arguments}
