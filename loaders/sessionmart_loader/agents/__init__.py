"""The agents whose files are read. A new one is a module here, and a line in `AGENTS`."""

from sessionmart_loader.agent import Agent
from sessionmart_loader.agents.claude_code import ClaudeCode
from sessionmart_loader.agents.codex import Codex
from sessionmart_loader.agents.copilot import Copilot
from sessionmart_loader.agents.gemini import Gemini
from sessionmart_loader.agents.openclaw import OpenClaw
from sessionmart_loader.agents.opencode import OpenCode
from sessionmart_loader.agents.qwen import Qwen

# They are asked in this order. Claude Code is last, since others imitate its lines and file names.
AGENTS: tuple[Agent, ...] = (
    Codex(),
    Copilot(),
    OpenClaw(),
    Gemini(),
    Qwen(),
    OpenCode(),
    ClaudeCode(),
)

FORMATS = {file_format.name: file_format for agent in AGENTS for file_format in agent.formats}
