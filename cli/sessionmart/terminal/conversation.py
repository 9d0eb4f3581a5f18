"""Prints a session for a reader. A transcript's text is always indented, so it cannot pass for a heading."""

from collections.abc import Callable
from decimal import Decimal

from duckdb import DuckDBPyConnection

from sessionmart.conversation import labels
from sessionmart.conversation.edits import diffs_of
from sessionmart.conversation.resume import resume_command
from sessionmart.conversation.steps import Part, Step, all_steps
from sessionmart.queries.sessions import Session, list_subagents, list_turns, summarise_turns
from sessionmart.queries.sql_files import Record, records
from sessionmart.terminal.cells import cell, counted, duration
from sessionmart.terminal.results import print_load_time, print_note, print_unpriced
from sessionmart.terminal.text import (
    bold,
    dim,
    green,
    one_line,
    plain,
    red,
    screen_width,
    shorten,
    width_of,
    wrap,
)

type Style = Callable[[str], str]

_INDENT = "     "
_PROMPT_CHARS = 200
_SUBAGENTS_LISTED = 10
_TURN_SHARES = {"delegated_cost_usd": "subagents", "background_cost_usd": "after background tasks"}
_DIFF_STYLES: dict[str, Style] = {"+": green, "-": red, " ": str, "@": dim}


def print_heading(session: Session) -> None:
    print(bold(shorten(one_line(session.title or "Untitled session"), screen_width())))
    for fact in filter(None, (session.session_id, session.project)):
        print(dim(shorten(one_line(fact), screen_width(), keep_end=True)))


def print_turns(connection: DuckDBPyConnection, session: Session) -> None:
    """Each turn in a few lines."""
    for turn in records(summarise_turns(connection, session, in_local_time=True)):
        print()
        number = "" if turn["turn_idx"] is None else f"#{turn['turn_idx']}"
        tokens = turn["total_tokens"] and f"{cell('total_tokens', turn['total_tokens'])} tokens"
        _print_turn_heading(number, turn["started_at"], turn, tokens)
        prompt = (turn["prompt"] or "(no text)") if number else "(automated work, outside any turn)"
        _print_wrapped(shorten(one_line(prompt[: 8 * _PROMPT_CHARS]), _PROMPT_CHARS), str)
        _print_wrapped(one_line(turn["tools"] or ""), dim)


def print_conversation(connection: DuckDBPyConnection, session: Session, seqs: range) -> None:
    """Every message at `seqs`, with nothing cut or wrapped."""
    turns = {turn["seq"]: turn for turn in list_turns(connection, session)}
    for step in all_steps(connection, session, seqs):
        if turn := turns.get(step.message.seq):
            print()
            _print_turn_heading(f"#{turn['turn_idx']}", step.message.created_at, turn)
        for part in step.parts:
            print()
            if part.call:
                _print_call(part, session.cwd)
            else:
                _print_text(step, part)
            for _ in part.images:
                print(dim("    [image]"))


def print_ending(connection: DuckDBPyConnection, session: Session) -> None:
    """The total, the subagents, and how to go on with the session."""
    counts = [counted(session.calls, "call")]
    if not session.is_subagent:
        counts.insert(0, counted(session.turns, "turn"))
    print(f"\n{bold(_spread('Total: ' + ', '.join(counts), session.cost_usd))}\n")
    subagents = [] if session.is_subagent else list_subagents(connection, session)
    for row in subagents[:_SUBAGENTS_LISTED]:
        name = f"Subagent {row['session_id'].rpartition(':subagent:')[2]} {row['subagent_type'] or ''}"
        print(_spread(one_line(name), row["cost_usd"]))
    if subagents:
        more = f", of {len(subagents):,} in all" if len(subagents) > _SUBAGENTS_LISTED else ""
        print_note(f"`sessionmart show ID` prints a subagent{more}.")
    print_unpriced(session.unpriced_calls)
    print_load_time(connection)
    if command := resume_command(session):
        print(f"{dim('Resume with:')} {command}")


def _print_turn_heading(number: str, time: object, turn: Record, tokens: str | None = None) -> None:
    shares = [
        f"{name} {cell('cost_usd', turn[column])}" for column, name in _TURN_SHARES.items() if turn[column]
    ]
    facts = filter(None, [cell("started_at", time), counted(turn["calls"], "call"), tokens, *shares])
    print(bold(_spread(f"{number.ljust(len(_INDENT) - 1)} {' · '.join(facts)}", turn["cost_usd"])))


def _print_text(step: Step, part: Part) -> None:
    speaker = step.message.sender_display or ("Prompt" if step.is_prompt else "Reply")
    aside = labels.aside_name(step, part)
    print(dim(one_line(aside)) if aside else bold(one_line(speaker)))
    _print_lines(part.text, "  ", dim if aside else str)


def _print_call(part: Part, folder: str | None) -> None:
    call = part.call
    assert call
    diffs = diffs_of(call.tool_kind, call.target_path, part.arguments)
    facts = [labels.outcome_name(call.outcome), duration(call.duration_ms) if call.duration_ms else None]
    if call.subagent_session_id:
        facts.append(f"subagent {call.subagent_session_id.rpartition(':subagent:')[2]}")
    style = red if call.outcome == "error" else dim
    print(bold(f"→ {one_line(call.tool_name or 'Tool')}"), style(one_line(" · ".join(filter(None, facts)))))
    for diff in diffs:
        _print_lines(labels.within(diff.path or "", folder), "  ", str)
        for sign, text in diff.lines:
            print(f"  {_DIFF_STYLES[sign](plain(f'{sign} {text}').rstrip())}")
    for name, value in [] if diffs else labels.named_arguments(part.arguments):
        label = "$" if name in {"command", "cmd"} else f"{one_line(name)}:"
        _print_lines(f"{label} {value}", "  ", str)
    _print_lines(part.text, "  │ ", dim)


def _print_lines(text: str, margin: str, style: Style) -> None:
    for line in plain(text).strip("\n").rstrip().splitlines():
        print(style(f"{margin}{line}".rstrip()))


def _print_wrapped(text: str, style: Style) -> None:
    for line in wrap(text, screen_width() - len(_INDENT)):
        print(_INDENT + style(line))


def _spread(left: str, cost: Decimal | None) -> str:
    right = cell("cost_usd", cost)
    room = screen_width() - width_of(right) - 1
    left = shorten(left, room)
    return f"{left}{' ' * (room - width_of(left))} {right}"
