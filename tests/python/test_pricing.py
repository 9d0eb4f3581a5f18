"""From a Claude Code line to its price, with the shipped list. Every amount is worked by hand."""

from decimal import Decimal

import pytest

from support.lines import assistant, envelope, text, tool_result, write
from support.project import Project

SONNET = "claude-sonnet-4-6"  # $3 and $15 per million: $0.0045 for the default 1,000 and 100 tokens
FABLE = "claude-fable-5"  # $10 and $50


def reply(model=SONNET, day="2026-07-01", message=None, **usage):
    line = assistant("s", 0, "msg_1", model=model, usage=usage, timestamp=f"{day}T12:00:00Z")
    line["message"] |= message or {}
    return line


def step(kind, input_tokens, output_tokens, **fields):
    return {"type": kind, "input_tokens": input_tokens, "output_tokens": output_tokens} | fields


def refusal(day, category, output_tokens=0):
    stop = {"stop_reason": "refusal", "stop_details": {"category": category}}
    return reply(FABLE, day, stop, output_tokens=output_tokens)


def fallback(message_id, declined_output, block):
    iterations = [
        step("message", 1000, declined_output, model=FABLE),
        step("fallback_message", 1000, 100, model=SONNET),
    ]
    return reply(day="2026-10-01", message={"id": message_id, "content": [block]}, iterations=iterations)


def fallback_block(category):
    return {"type": "fallback", "from": {"model": FABLE}, "trigger": {"category": category}}


# name: (line, the cost of each of its calls in order; None is unpriced)
LINES = {
    "writes the split does not explain are 5-minute": (
        reply(cache_creation_input_tokens=3000, cache_creation={"ephemeral_1h_input_tokens": 1000}),
        ["0.018"],
    ),
    "a split without a total": (reply(cache_creation={"ephemeral_1h_input_tokens": 1000}), ["0.0105"]),
    "long context while it cost more": (reply(day="2026-03-12", input_tokens=300_000), ["1.80225"]),
    "long context once it was flat": (reply(day="2026-03-13", input_tokens=300_000), ["0.9015"]),
    "two short requests are not one long one": (
        reply("claude-haiku-5-5", input_tokens=120_000, iterations=[step("message", 60_000, 50)] * 2),
        ["0.01205"],
    ),
    "only the long request costs more": (
        reply(
            "claude-haiku-5-5",
            input_tokens=200_000,
            iterations=[step("message", 50_000, 60), step("message", 150_000, 40)],
        ),
        ["0.08013"],
    ),
    "US-only from 4.6": (reply(inference_geo="us"), ["0.00495"]),
    "US-only before 4.6": (reply("claude-sonnet-4-5", inference_geo="us"), ["0.0045"]),
    "regional endpoint from 4.5": (reply("us.anthropic.claude-haiku-4-5-20251001-v1:0"), ["0.00165"]),
    "regional endpoint before 4.5": (reply("us.anthropic.claude-sonnet-4-20250514-v1:0"), ["0.0045"]),
    "GovCloud, also before 4.5": (reply("us-gov.anthropic.claude-3-7-sonnet-20250219-v1:0"), ["0.0054"]),
    "flex is half": (reply("gpt-5.4", service_tier="flex"), ["0.002"]),
    "flex without a published rate": (reply("gpt-5.3-codex", service_tier="flex"), [None]),
    "ultrafast": (reply("gpt-6.2-sol", service_tier="ultrafast"), ["0.009"]),
    "fast and long from GPT-5.6 on": (reply("gpt-6-sol", speed="fast", input_tokens=300_000), ["2.403"]),
    "fast and long before": (reply("gpt-5.5", speed="fast", input_tokens=300_000), [None]),
    "a model of the catalog": (reply("x-ai/grok-4"), ["0.0045"]),
    "the catalog's dates": (reply("deepseek-chat", "2025-10-01"), ["0.000322"]),
    "only exact ids of the catalog": (reply("grok-4-house"), [None]),
    "batch is never fast": (reply("claude-opus-5", speed="fast", service_tier="batch"), ["0.00375"]),
    "priority has no premium": (reply(service_tier="priority"), ["0.0045"]),
    "fast without a known multiplier": (reply(speed="fast"), [None]),
    "a missing rate that is not needed": (reply("claude-3-sonnet"), ["0.0045"]),
    "a missing rate that is needed": (reply("claude-3-sonnet", cache_read_input_tokens=1), [None]),
    "an advisor is not fast, compaction is": (
        reply(
            "claude-opus-5",
            speed="fast",
            iterations=[
                step("compaction", 2000, 0),
                step("advisor_message", 2000, 0, model="claude-opus-5"),
                step("message", 1000, 100),
            ],
        ),
        ["0.015", "0.02", "0.01"],
    ),
    "refusal before they were free": (refusal("2026-06-01", "cyber"), ["0.01"]),
    "refusal while all were free": (refusal("2026-09-23", "bio"), ["0"]),
    "refusal in a billed category": (refusal("2026-09-24", "bio"), ["0.01"]),
    "refusal without a category": (refusal("2026-09-24", None), ["0"]),
    "refusal after some output": (refusal("2026-09-24", "cyber", 100), ["0.015"]),
    "declined for free": (fallback("msg_free", 0, fallback_block("cyber")), ["0.0045"]),
    "declined after some output": (fallback("msg_late", 20, text("Done.")), ["0.0045", "0.011"]),
    "declined in a billed category": (fallback("msg_bio", 0, fallback_block("bio")), ["0.0045", "0.01"]),
    "the category is on an earlier line": (fallback("msg_bio", 0, text("Done.")), ["0.0045", "0.01"]),
    "nested in a progress line": (
        envelope("progress", "s", 0, data={"type": "agent_progress", "message": reply()}),
        ["0.0045"],
    ),
    "searches counted in a result": (tool_result("s", 0, "t1", toolUseResult={"searchCount": 3}), ["0.03"]),
    "a subagent's file searches": (
        tool_result("s", 0, "t2", toolUseResult={"toolStats": {"searchCount": 3}}),
        [],
    ),
    "a notice from the client": (reply("<synthetic>"), []),
    "an API error": (reply() | {"isApiErrorMessage": True}, []),
    "no usage": (reply(message={"usage": None}), [None]),
    "a negative count": (reply(input_tokens=-5), ["0.0015"]),
    "absurd counts": (
        reply("claude-opus-4-6", speed="fast", input_tokens=2**63 - 1, cache_read_input_tokens=2**63 - 1),
        [None],
    ),
    "an absurd number of searches": (reply(server_tool_use={"web_search_requests": 2**63 - 1}), [None]),
    "odd types": (reply(iterations="none", cache_creation=[], server_tool_use=7), ["0.0045"]),
    "no time": (reply("claude-sonnet-5-5", cache_read_input_tokens=10**6) | {"timestamp": None}, ["0.103"]),
    "the UTC day decides": (
        reply("claude-sonnet-5-5", cache_read_input_tokens=10**6)
        | {"timestamp": "2026-10-07T01:00:00+02:00"},
        ["0.203"],
    ),
}

ARN = "arn:aws:bedrock:us-east-1:000000000000:"
SPELLINGS = {
    "claude-sonnet-4-5-20250929": "claude-sonnet-4-5",
    "claude-3-5-haiku-latest": "claude-3-5-haiku",
    "claude-opus-4-0": "claude-opus-4",
    "claude-opus-4-20250514": "claude-opus-4",
    "Claude-Opus-4-6[1m]": "claude-opus-4-6",
    "anthropic.claude-opus-4-6-v1": "claude-opus-4-6",
    "us-gov.anthropic.claude-3-7-sonnet-20250219-v1:0": "claude-3-7-sonnet",
    "bedrock/global.anthropic.claude-opus-5-6[1m]": "claude-opus-5-6",
    ARN + "inference-profile/us.anthropic.claude-opus-4-6-v1": "claude-opus-4-6",
    ARN + "application-inference-profile/o3": ARN + "application-inference-profile/o3",
    "vertex_ai/claude-3-5-sonnet-v2@20241022": "claude-3-5-sonnet",
    "openrouter/anthropic/claude-3.7-sonnet": "claude-3-7-sonnet",
    "anthropic/claude-opus-4.8-fast": "claude-opus-4-8",
    "anthropic/claude-4.5-sonnet-20250929": "claude-sonnet-4-5",
    "openai/gpt-5.2-2025-12-11": "gpt-5.2",
    "claude-opus-4-6-thinking": "claude-opus-4-6",
    "claude-sonnet-4-5-20250929-thinking[1m]": "claude-sonnet-4-5",
    "claude-opus-4.6-1m": "claude-opus-4-6",
    "claude-haiku-4.5": "claude-haiku-4-5",
    "anthropic--claude-4.5-sonnet": "claude-sonnet-4-5",
    "moonshotai/Kimi-K2-Thinking": "kimi-k2-thinking",
    "MiniMax-M2.5": "minimax-m2.5",
    "x-ai/grok-4-fast": "grok-4-fast",
    "deepseek-v3": "deepseek-v3",
    "claude-opus-4-9": "claude-opus-4-9",
}


@pytest.fixture(scope="module")
def priced(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("priced"))
    lines = [line for line, _ in LINES.values()] + [reply(model) for model in SPELLINGS]
    lines.append(reply(day="2099-01-01", message={"id": "msg_late_call"}) | {"requestId": "req_late"})
    write(project.sources / "projects" / "-shop" / "s.jsonl", lines)
    return project.build()


def calls_of(project, name, column):
    rows = project.query(
        f"""
        select {column}
        from sessionmart_internal.int_priced_calls join sessionmart_archive.lines using (entry_id)
        where line_no = ? order by call_idx
        """,
        list(LINES).index(name) + 1,
    )
    return [value for (value,) in rows]


@pytest.mark.parametrize("name", LINES)
def test_cost(priced, name):
    assert calls_of(priced, name, "cost_usd") == [cost and Decimal(cost) for cost in LINES[name][1]]


def test_extra_calls_have_their_own_type_and_model(priced):
    column = "call_type || ' ' || model"
    assert calls_of(priced, "declined after some output", column) == [
        f"response {SONNET}",
        f"declined {FABLE}",
    ]
    assert calls_of(priced, "an advisor is not fast, compaction is", "call_type") == [
        "response",
        "compaction",
        "advisor",
    ]


def test_context_is_the_prompt_of_the_last_request(priced):
    assert calls_of(priced, "only the long request costs more", "context_tokens") == [150_000]


def test_every_spelling_finds_its_price_key(priced):
    found = dict(priced.query("select distinct model, price_key from sessionmart_internal.int_priced_calls"))
    assert {model: found[model] for model in SPELLINGS} == SPELLINGS


def test_the_provider_is_the_vendor_of_the_model_if_known(priced):
    found = dict(priced.query("select distinct model, provider from sessionmart_internal.int_priced_calls"))
    models = ("claude-opus-4-9", "gpt-5.4", "x-ai/grok-4", "grok-4-house")
    assert [found[model] for model in models] == ["anthropic", "openai", "xai", None]


def test_health_counts_the_calls_after_the_date_of_the_prices(priced):
    late = "select local_date::text, occurrences from warehouse_health where finding = 'old price list'"
    assert priced.query(late) == [("2099-01-01", 1)]


def test_model_pricing_joins_on_the_spelling_in_the_transcript(priced):
    rates = dict(priced.query("select model, input_per_mtok from model_pricing"))
    assert rates["claude-opus-4-20250514"] == rates["claude-opus-4"] == 15
    assert "claude-opus-4-9" not in rates


def test_model_pricing_holds_the_latest_rates(priced):
    sql = "select cache_read_per_mtok, effective_date::text from model_pricing where model = ?"
    assert priced.query(sql, "claude-sonnet-5-5") == [(0.1, "2026-10-07")]
