"""Tell which agent wrote a file, by asking each of them."""

from collections.abc import Iterable

from sessionmart_loader.agents import AGENTS
from sessionmart_loader.source import Json, NotATranscriptError, Source, Stream

LINES_TO_TELL_FORMAT = 1000


def streams_of(source: Source) -> Iterable[Stream]:
    """What no agent claims is read as JSON lines."""
    for agent in AGENTS:
        if (streams := agent.streams(source)) is not None:
            return streams
    if source.database:
        raise NotATranscriptError("SQLite database without transcripts")
    return [source.as_written()]


def format_of_lines(file_name: str, records: Iterable[Json]) -> str | None:
    """The first record that an agent recognises decides. Failing that, the first weaker sign does."""
    guess = None
    for record in records:
        for agent in AGENTS:
            if agent.recognises(record):
                return agent.formats[0].name
            if not guess and agent.may_have_written(file_name, record):
                guess = agent.formats[0].name
    return guess


def is_whole_record(record: Json) -> bool:
    return any(agent.is_whole_record(record) for agent in AGENTS)
