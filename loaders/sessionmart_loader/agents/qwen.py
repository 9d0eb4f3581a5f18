"""Qwen Code: Claude Code's envelope around Gemini's parts, with usage in a file beside the transcript."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from sessionmart_loader.agent import Agent, Format, path_from
from sessionmart_loader.source import Json, Source, Stream

TRANSCRIPT = Format(
    "qwen",
    kept_paths=("message.parts",),
    identities=lambda record: [f"{record['sessionId']}:{record['uuid']}"] if record["uuid"] else [],
)
AGENT_META = Format("qwen_agent_meta", "'agent-meta'", is_transcript=False)
TITLE = Format("qwen_title", "'title'", is_named_by_file=True, is_transcript=False)

_AGENT_META_NAME = r"agent-[^/]*\.meta\.json"
_TITLE_NAME = r"[^/]+\.title\.json"


class Qwen(Agent):
    formats = (TRANSCRIPT, AGENT_META, TITLE)
    files = (r"[^/]+\.telemetry\.json", _AGENT_META_NAME, _TITLE_NAME)
    variables = ("QWEN_RUNTIME_DIR", "QWEN_HOME")

    def folders(self) -> Iterator[Path]:
        yield (path_from("QWEN_RUNTIME_DIR") or path_from("QWEN_HOME") or Path.home() / ".qwen") / "projects"

    def recognises(self, record: Json) -> bool:
        message = record.get("message")
        has_parts = isinstance(message, dict) and "parts" in message
        return {"uuid", "sessionId"} <= record.keys() and (has_parts or "systemPayload" in record)

    def streams(self, source: Source) -> Iterable[Stream] | None:
        # Claude Code gives its subagents' metadata the same name.
        side_files = ((_AGENT_META_NAME, "parentSessionId", AGENT_META), (_TITLE_NAME, "displayName", TITLE))
        for name, key, file_format in side_files:
            if re.fullmatch(name, source.name) and key in (document := source.document or {}):
                return [source.stream(file_format.name, lambda: [document])]
        return None
