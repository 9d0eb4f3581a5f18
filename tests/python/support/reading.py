"""Sessions with everything that a reader must be shown, and a running viewer."""

import base64
import http.client
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

from support.lines import assistant, text, tool_result, tool_use, user, write

HOSTILE = '</pre></script><img src=x onerror="hit=1"><script>hit=1</script>{{7*7}}\x1b]0;title\x07'
HOSTILE_ID = "odd\"><i>&id=1#'"
MARKDOWN_TRAPS = (
    "![pixel](http://127.0.0.1:9/pixel.png) [run](javascript:hit=1) [file](../../sessions) "
    '[web](https://example.com/"onmouseover="hit=1)\n\n```"><img src=x onerror=hit=1>\ncode\n```'
)
KEY = "sk-ant-" + "a1" * 20
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
) + bytes(40_000)
LONG_PROMPT = "Explain " + "this and that, " * 200 + "finally."
LONG_LOG = "".join(f"line {n} {'wombat' if n == 3000 else 'is fine'}\n" for n in range(6000))
LONG_TURNS = 150


def image(content):
    return {
        "type": "image",
        "source": {"type": "base64", "media_type": "image/png", "data": base64.b64encode(content).decode()},
    }


def work():
    """Turn 1 has four calls of its own and one of a subagent, and turn 2 has two. A call costs $0.0045."""
    thinking = {"type": "thinking", "thinking": "Perhaps the rounding is wrong.", "signature": "s"}
    edit = {"file_path": "/srv/shop/cart.py", "old_string": "a = 1\nb = 2\n", "new_string": "a = 1\nb = 3\n"}
    return [
        user("work", 0, [text("Fix the **cart** total"), image(PNG)]),
        assistant("work", 1, "w1", thinking, text("Running the tests."), tool_use("t1", command="pytest -x")),
        tool_result("work", 2, "t1", LONG_LOG, is_error=True),
        assistant(
            "work", 3, "w2", tool_use("t2", "Edit", **edit), tool_use("t3", command=f"deploy --key {KEY}")
        ),
        tool_result("work", 4, "t3", "deployed"),
        tool_result("work", 5, "t2", "edited"),
        assistant(
            "work", 6, "w3", tool_use("t4", "Agent", description="Look around", prompt="Find the callers")
        ),
        tool_result("work", 9, "t4", "Two callers.", toolUseResult={"agentId": "a77"}),
        assistant("work", 10, "w4", text("## Fixed\n\n```python\nreturn total\n```")),
        user("work", 20, LONG_PROMPT),
        assistant("work", 21, "w5", tool_use("t5", "mcp__vault__login", password="hunter2hunter2")),
        tool_result("work", 22, "t5", [text("Signed in"), image(b"<svg onload='hit=1'/>")]),
        assistant("work", 23, "w6", text("Explained.")),
    ]


def hostile():
    place = {"cwd": f"/srv/{HOSTILE.replace('/', '')}"}
    edit = {"file_path": f"{HOSTILE}.html", "old_string": HOSTILE, "new_string": f"x{HOSTILE}"}
    thinking = {"type": "thinking", "thinking": HOSTILE}
    calls = [
        tool_use("h1", HOSTILE, **{HOSTILE: HOSTILE}),
        tool_use("h2", "Edit", **edit),
        tool_use("h3", command=HOSTILE),
    ]
    return [
        user(HOSTILE_ID, 100, f"quoll {HOSTILE}", **place),
        assistant(
            HOSTILE_ID,
            101,
            "h",
            thinking,
            text(f"{HOSTILE}\n\n{MARKDOWN_TRAPS}"),
            *calls,
            model=HOSTILE,
            **place,
        ),
        *(tool_result(HOSTILE_ID, 102, call["id"], HOSTILE, **place) for call in calls),
    ]


def long():
    """Two messages a turn. The context grows by 1,000 tokens a turn, and the cache is lost in turn 100."""
    for turn in range(1, LONG_TURNS + 1):
        cached = 0 if turn == 100 else 1000 * (turn - 1)
        usage = {
            "input_tokens": 0,
            "cache_read_input_tokens": cached,
            "cache_creation_input_tokens": 1000 * turn - cached,
        }
        seconds = 86_400 + 10 * turn + (7200 if turn >= 100 else 0)
        yield user("long", seconds, f"Question {turn}", cwd="/home/ada/shop")
        yield assistant(
            "long", seconds + 1, f"l{turn}", text(f"Answer {turn}"), usage=usage, cwd="/home/ada/shop"
        )


def write_conversations(folder):
    child = {"isSidechain": True, "agentId": "a77"}
    write(folder / "work.jsonl", work())
    write(
        folder / "work/subagents/agent-a77.jsonl",
        [
            user("work", 7, "Find the callers", **child),
            assistant("work", 8, "s1", text(f"Numbat has {KEY}"), **child),
        ],
    )
    write(folder / "hostile.jsonl", hostile())
    write(folder / "long.jsonl", long())
    return folder


class Viewer:
    def __init__(self, link):
        self.link = link
        self.address = urlsplit(link)

    def request(self, path, **headers):
        """The response to a path from the server's root, with its `body` read."""
        connection = http.client.HTTPConnection(self.address.netloc, timeout=120)
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def get(self, page):
        return self.request(self.address.path + page)

    def text(self, page):
        response = self.get(page)
        assert response.status == 200, response.body
        return response.body.decode()


@contextmanager
def running_viewer(project, *options):
    command = [sys.executable, "-m", "sessionmart", "ui", "--no-open", *options]
    with subprocess.Popen(command, env=project.env, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield Viewer(server.stdout.readline().split()[-1])
        finally:
            server.terminate()
