"""The command that takes a session up again in its agent."""

import os
import re
import shlex

from sessionmart.queries.sessions import Session

_COMMANDS = {
    "claude_code": "claude --resume {id}",
    "codex": "codex resume {id}",
    "copilot": "copilot --resume={id}",
    "gemini": "gemini --resume {id}",
    "openclaw": "openclaw agent --session-id {id} --message Continue",
    "opencode": "opencode --session {id}",
    "pi": "pi --session {file}",
    "qwen": "qwen --resume {id}",
}
# Quoting would not stop an agent from taking any other id for an option.
_PLAIN_ID = re.compile(r"\w[\w.:-]*", re.ASCII)
# pi writes the same lines as OpenClaw, and is known by the folder that it names after the project.
_PI_FOLDER = re.compile(r"[/\\]--[^/\\]*--[/\\]")


def resume_command(session: Session) -> str | None:
    """A line for a POSIX shell; None if the transcript is gone. A subagent resumes with its parent."""
    file, folder = session.file_path, session.cwd
    if not file or not os.access(file, os.F_OK) or not file.isprintable():
        return None
    agent = "pi" if session.agent == "openclaw" and _PI_FOLDER.search(file) else session.agent
    if agent not in _COMMANDS or not _PLAIN_ID.fullmatch(session.root_session_id):
        return None
    command = _COMMANDS[agent].format(id=session.root_session_id, file=shlex.quote(file))
    # Most agents look for a session under the folder in which it began.
    can_enter = folder and folder.isprintable() and folder.startswith("/") and os.access(folder, os.X_OK)
    return f"cd {shlex.quote(folder)} && {command}" if folder and can_enter else command
