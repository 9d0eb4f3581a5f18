"""Transcripts for the marts' tests. Each question has its own project, to keep its answer easy to work out.

A default call costs $0.0045. Sonnet 4.6 costs, per million tokens: $3 input, $15 output, $3.75 to write to
the cache for five minutes, $6 for an hour, $0.30 to read.
"""

import random
from datetime import UTC, datetime, timedelta

from support.lines import assistant, at, envelope, text, tool_result, tool_use, user, write

HOSTILE = "=cmd() \x1b]0;title\x07\x9b31m 日本語のとても長いプロンプト" * 6

CLOCK_TIMES = [
    # New York's 23-hour day, with the last second before it and the first after.
    *["03-08T04:59:59", "03-08T05:00:00", "03-09T03:59:59", "03-09T04:00:00"],
    # Midnight in Kolkata.
    *["05-31T18:29:59", "05-31T18:30:00"],
    # New York's 25-hour day, with 01:30 twice.
    *[
        "11-01T03:59:59",
        "11-01T04:00:00",
        "11-01T05:30:00",
        "11-01T06:30:00",
        "11-02T04:59:59",
        "11-02T05:00:00",
    ],
]


def block_times():
    """Calls that often fall exactly on an hour, or exactly five hours apart, or a moment later."""
    rng = random.Random(5)
    times = [datetime(2026, 7, 1)]
    for _ in range(400):
        step = rng.choice([timedelta(minutes=minutes) for minutes in (30, 30, 60, 90, 240, 300, 330)])
        times.append(times[-1].replace(microsecond=0) + step + timedelta(milliseconds=rng.random() < 0.2))
    return times


def calls_at(session, stamps):
    return [assistant(session, 0, f"msg_{session}{i}", timestamp=stamp) for i, stamp in enumerate(stamps)]


def cached(seconds, read, written, *, hour=False, reason=None, **fields):
    usage = {"input_tokens": 0, "cache_read_input_tokens": read, "cache_creation_input_tokens": written}
    usage["cache_creation"] = {f"ephemeral_{'1h' if hour else '5m'}_input_tokens": written}
    line = assistant("cache", seconds, f"msg_cache{seconds}", usage=usage, **fields)
    line["message"]["diagnostics"] = reason and {"cache_miss_reason": {"type": reason}}
    return line


def cache():
    opus = {"model": "claude-opus-4-6"}
    return [
        user("cache", 0, "Go"),
        cached(1, 0, 10_000),
        cached(2, 10_000, 10_000),
        cached(400, 0, 20_000, hour=True),
        cached(1000, 5_000, 15_000, reason="tools_changed"),
        cached(1001, 19_000, 1_000),
        cached(1002, 0, 20_000, **opus),
        user("cache", 1003, "This session is being continued", isCompactSummary=True),
        cached(1004, 1_000, 4_000, **opus),
    ]


def work():
    def call(seconds, name, path, result, took=1, **outcome):
        use_id = f"toolu_{seconds}"
        return [
            assistant("work-1", seconds, f"msg_work{seconds}", tool_use(use_id, name, file_path=path)),
            tool_result("work-1", seconds + took, use_id, result, **outcome),
        ]

    return [
        user("work-1", 0, HOSTILE),
        *call(10, "Read", "/srv/work/a.py", "x" * 100),
        *call(20, "Read", "/srv/work/a.py", "x" * 300, took=3),
        *call(30, "Read", "/srv/work/gone.py", "missing", took=2, is_error=True),
        user("work-1", 40, "Now review it"),
        *call(50, "Task", None, "fine", took=9, toolUseResult={"agentId": "a1"}),
        assistant("work-1", 60, "msg_work_skill", attributionSkill="lint", attributionMcpServer="docs"),
        {"type": "custom-title", "sessionId": "work-1", "customTitle": "First title"},
        {"type": "custom-title", "sessionId": "work-1", "customTitle": "Tidy a.py"},
        {"type": "cost-state", "sessionId": "work-1", "totalCostUSD": 0.01},
        {"type": "cost-state", "sessionId": "work-1", "totalCostUSD": 0.05},
    ]


def reviewer():
    lines = [
        user("work-1", 51, "Review a.py"),
        assistant("work-1", 52, "msg_review", tool_use("toolu_r", "Read", file_path="/srv/work/a.py")),
        tool_result("work-1", 54, "toolu_r", "x" * 50),
    ]
    return [line | {"isSidechain": True, "agentId": "a1", "attributionAgent": "reviewer"} for line in lines]


def branch_work(session, branches, pull_request=None):
    link = {"type": "pr-link", "sessionId": session, "prNumber": pull_request}
    return [
        *(assistant(session, 10 * i, f"msg_{session}{i}", gitBranch=name) for i, name in enumerate(branches)),
        # The link is made after the first call, and repeated at the end.
        *([link | {"timestamp": at(5)}, link | {"timestamp": at(500)}] if pull_request else []),
    ]


def inferred_breaks():
    """After the first call each one loses most of its cache, for another reason."""

    def call(seconds, read, size, *blocks):
        usage = {
            "input_tokens": 0,
            "cache_read_input_tokens": read,
            "cache_creation_input_tokens": size - read,
        }
        return assistant("breaks", seconds, f"msg_breaks{seconds}", *blocks, usage=usage)

    return [
        *[user("breaks", 0, "Go"), call(1, 0, 20_000, tool_use("toolu_b1", "ToolSearch"))],
        *[tool_result("breaks", 2, "toolu_b1"), call(3, 1_000, 21_000, tool_use("toolu_b2", "Skill"))],
        *[tool_result("breaks", 4, "toolu_b2"), call(5, 2_000, 22_000)],
        *[
            user("breaks", 6, "[Request interrupted by user]"),
            user("breaks", 7, "No"),
            call(8, 3_000, 23_000),
        ],
        *[user("breaks", 9, "<task-notification>done</task-notification>"), call(10, 4_000, 24_000)],
        *[user("breaks", 11, "Again"), call(12, 0, 25_000)],
        *[user("breaks", 13, "More"), call(14, 5_000, 26_000)],
        *[call(15, 6_000, 24_000), call(16, 6_000, 25_000), call(17, 7_000, 26_000)],
    ]


def automatic_cache():
    usages = [{"cache_read_input_tokens": 20_000}, {"input_tokens": 22_000}]
    return [assistant("lossy", i, f"msg_lossy{i}", usage=usage) for i, usage in enumerate(usages)]


def changes():
    """3 lines added, 1 removed and 3 commits on `fix`, then 2 lines on main, among calls that did nothing."""
    edit = {"file_path": "/srv/a.py", "old_string": "a", "new_string": "b\nc\nd"}
    declined = {"content": "The user doesn't want to proceed with this tool use.", "is_error": True}
    calls = [
        ("Edit", edit, {}),
        ("Edit", edit, {"is_error": True}),
        ("Edit", edit, declined),
        (
            "Bash",
            {"command": "git add -A && git commit -m \"$(cat <<'EOF'\nFix\ngit commit later\nEOF\n)\""},
            {},
        ),
        ("Bash", {"command": "git -C 'my repo' commit -qm one; A=1 git -c x=y commit"}, {}),
        ("Bash", {"command": "git commit -m rejected"}, {"is_error": True}),
        (
            "Bash",
            {"command": "git commit --amend; echo 'a; git commit'; git log --grep commit"},
            {},
        ),
        ("Write", {"file_path": "/srv/b.py", "content": "one\ntwo\n"}, {}),
    ]
    lines = [user("changes", 0, "Go")]
    for i, (name, arguments, result) in enumerate(calls, 1):
        use, branch = tool_use(f"toolu_c{i}", name, **arguments), "main" if name == "Write" else "fix"
        lines.append(assistant("changes", 10 * i, f"msg_changes{i}", use, gitBranch=branch))
        lines.append(tool_result("changes", 10 * i + 1, use["id"], **result))
    return lines


def background():
    """The first prompt starts a task that ends after the second."""
    ended = "<task-notification><task-id>b1</task-id><tool-use-id>toolu_bg</tool-use-id></task-notification>"
    return [
        user("late", 0, "Start it"),
        assistant("late", 1, "msg_late1", tool_use("toolu_bg", command="make", run_in_background=True)),
        tool_result("late", 2, "toolu_bg", toolUseResult={"backgroundTaskId": "b1"}),
        user("late", 10, "Meanwhile"),
        assistant("late", 11, "msg_late2", model="claude-sonnet-4-6-20260217"),
        user("late", 20, ended),
        assistant("late", 21, "msg_late3", model="claude-opus-4-6"),
    ]


def unpriced():
    lines = [user("unpriced", 0, "Go"), assistant("unpriced", 1, "msg_unpriced", model="mystery-2")]
    return [line | {"isSidechain": True, "agentId": "a3"} for line in lines]


def minutes_ago(*minutes):
    now = datetime.now(UTC).replace(tzinfo=None)
    return [(now - timedelta(minutes=ago)).isoformat(timespec="milliseconds") + "Z" for ago in minutes]


def bridge():
    advice = {
        "type": "advisor_message",
        "model": "claude-opus-4-6",
        "input_tokens": 2000,
        "output_tokens": 200,
    }
    nested = {"type": "agent_progress", "agentId": "a2", "message": assistant("bridge", 3, "msg_nested")}

    def search(seconds, **result):
        return [
            assistant("bridge", seconds, f"msg_search{seconds}", tool_use(f"toolu_s{seconds}", "WebSearch")),
            tool_result("bridge", seconds + 1, f"toolu_s{seconds}", toolUseResult=result),
        ]

    return [
        assistant("bridge", 1, "msg_streamed", text("a"), stop=None, usage={"output_tokens": 10}),
        assistant("bridge", 2, "msg_streamed", text("b")),
        envelope("progress", "bridge", 3, data=nested),
        assistant("bridge", 4, "msg_advised", usage={"iterations": [advice]}),
        assistant("bridge", 5, "msg_unknown", model="mystery-1", stop=None),
        *search(10, searchCount=2),
        *search(20, searchCount=0),
        *search(30),
        {"type": "hologram", "sessionId": "bridge"},
    ]


def errors():
    def gave_up(seconds, words):
        fields = {"model": "<synthetic>", "isApiErrorMessage": True}
        return assistant("errors", seconds, f"notice-{seconds}", text(words), **fields)

    return [
        assistant("errors", 0, "msg_before_errors"),
        envelope("system", "errors", 1, subtype="api_error", error={"status": 429}),
        envelope("system", "errors", 2, subtype="api_error", error={"message": "Connection error."}),
        gave_up(3, 'API Error: 529 {"type":"error"}'),
        gave_up(4, "Claude AI usage limit reached|1781100000"),
    ]


def write_sources(folder):
    stamps = [time.isoformat(timespec="milliseconds") + "Z" for time in block_times()]
    files = {
        "clock/clock": calls_at("clock", [f"2026-{time}.000Z" for time in CLOCK_TIMES]),
        "blocks/odd": calls_at("odd", stamps[1::2]),
        "blocks/even": calls_at("even", stamps[::2]),
        "cache/cache": cache(),
        "work/work-1": work(),
        "work/work-1/subagents/agent-a1": reviewer(),
        "work/work-2": calls_at("work-2", [None]),
        "branches/b1": branch_work("b1", ["fix", "main"], pull_request=7),
        "branches/b2": branch_work("b2", ["fix", "fix", "main"]),
        "branches/b3": branch_work("b3", ["main"], pull_request=8),
        "branches/b4": branch_work("b4", ["main"], pull_request=7),
        "breaks/breaks": inferred_breaks(),
        "breaks/lossy": automatic_cache(),
        "changes/changes": changes(),
        "late/late": background(),
        "unpriced/unpriced/subagents/agent-a3": unpriced(),
        "now/now": calls_at("now", minutes_ago(10 * 24 * 60, 3 * 24 * 60, 60, 30)),
        "one/twin/one": calls_at("one", [at(0)]),
        "two/twin/two": calls_at("two", [at(0)]),
        "bridge/bridge": bridge(),
        "errors/errors": errors(),
    }
    files["bridge/fork"] = [files["bridge/bridge"][1] | {"sessionId": "fork"}]
    files["errors/backup"] = files["errors/errors"]
    for name, lines in files.items():
        project = name.rpartition("/")[0] if "twin" in name else name.partition("/")[0]
        write(folder / f"{name}.jsonl", [line | {"cwd": f"/srv/{project}"} for line in lines])
    with (folder / "bridge/bridge.jsonl").open("a") as transcript:
        transcript.write('{"type": "user", "cut off\n')
