"""Builders of Qwen Code's lines. A line's uuid follows from its session, time and type."""

from support.lines import at

MODEL = "qwen3-coder-plus"


def line(kind, session, seconds, **fields):
    envelope = {"uuid": f"{session}-{seconds}-{kind}", "sessionId": session, "timestamp": at(seconds)}
    return envelope | {"type": kind, "cwd": "/srv/shop", "version": "0.35.1"} | fields


def prompt(session, seconds, text, **fields):
    return line("user", session, seconds, message={"role": "user", "parts": [{"text": text}]}, **fields)


def call(call_id, name, args):
    return {"functionCall": {"id": call_id, "name": name, "args": args}}


def reply(session, seconds, *parts, tokens=None, model=MODEL, **fields):
    """`tokens` are input, output, cached and thoughts."""
    if tokens:
        names = ("promptTokenCount", "candidatesTokenCount", "cachedContentTokenCount", "thoughtsTokenCount")
        fields["usageMetadata"] = dict(zip(names, tokens, strict=False), totalTokenCount=sum(tokens[:2]))
    named = {"model": model} if model else {}
    return line("assistant", session, seconds, message={"role": "model", "parts": parts}, **named, **fields)


def result(session, seconds, call_id, response, status="success", **fields):
    message = {"role": "user", "parts": [{"functionResponse": {"id": call_id, "response": response}}]}
    outcome = {"callId": call_id, "status": status}
    return line("tool_result", session, seconds, message=message, toolCallResult=outcome, **fields)


def event(session, seconds, name, **values):
    payload = {"uiEvent": {"event.name": f"qwen-code.{name}"} | values}
    return line("system", session, seconds, subtype="ui_telemetry", systemPayload=payload)


def usage(session, seconds, tokens, **values):
    names = ("input_token_count", "output_token_count", "cached_content_token_count", "thoughts_token_count")
    counts = dict(zip(names, tokens, strict=False), total_token_count=sum(tokens[:2]))
    known = {"model": MODEL, "prompt_id": f"{session}########0"}
    return event(session, seconds, "api_response", **known | counts | values)


def forked(lines, session):
    return [
        copied | {"sessionId": session, "forkedFrom": {"sessionId": copied["sessionId"]}} for copied in lines
    ]
