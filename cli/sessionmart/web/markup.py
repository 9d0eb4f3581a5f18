"""Transcript text as HTML: Markdown and highlighted code. No markup of the text's own gets through."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import pygments
from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_all_lexers, get_lexer_by_alias

# Past these sizes text is shown plain, since parsing it would keep the reader waiting.
_MOST_MARKDOWN_CHARS = 100_000
_MOST_CODE_CHARS = 30_000
_MOST_LINE_CHARS = 1_000

_WEB_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)
_NUMBERED_LINE = re.compile(r" *(\d+)(?:→|\t|: |\| )(.*)")
_FORMATTER = HtmlFormatter(nowrap=True)


def markdown(text: str) -> Markup:
    if len(text) > _MOST_MARKDOWN_CHARS:
        return Markup("<pre>{}</pre>").format(text)
    return Markup(_parser().render(text))


def highlighted(lines: Sequence[str], language: str | None) -> list[Markup]:
    """Each line as HTML. `language` is a name such as `python`, or a file's path."""
    lexer = _lexer(re.split(r"[./\\]", language or "")[-1].lower())
    sizes = [len(line) for line in lines]
    if not lexer or sum(sizes) > _MOST_CODE_CHARS or max(sizes, default=0) > _MOST_LINE_CHARS:
        return [escape(line) for line in lines]
    code = "".join(f"{line}\n" for line in lines).replace("\r", "")
    return [Markup(line) for line in pygments.highlight(code, lexer, _FORMATTER).split("\n")[: len(lines)]]


def code(text: str, language: str | None) -> Markup:
    return Markup("\n").join(highlighted(text.split("\n"), language))


def numbered(text: str, path: str | None) -> list[tuple[str, Markup]]:
    """The lines of a file that a tool read, each with the number that the tool put before it."""
    lines = text.rstrip().split("\n")
    matches = [_NUMBERED_LINE.fullmatch(line) for line in lines]
    if not any(matches[:5]):
        return [("", html) for html in highlighted(lines, path)]
    contents = highlighted([match[2] if match else "" for match in matches], path)
    return [
        (match[1], html) if match else ("", escape(line))
        for line, match, html in zip(lines, matches, contents, strict=True)
    ]


@cache
def _languages() -> dict[str, str]:
    """A lexer's alias, by any of its aliases and file endings."""
    lexers = [(aliases, patterns) for _, aliases, patterns, _ in get_all_lexers(plugins=False) if aliases]
    endings = {
        pattern.removeprefix("*."): aliases[0] for aliases, patterns in lexers[::-1] for pattern in patterns
    }
    return endings | {alias: alias for aliases, _ in lexers for alias in aliases}


@lru_cache(maxsize=256)
def _lexer(name: str) -> Lexer | None:
    alias = _languages().get(name)
    # The `raw` lexer would read the text as a list of tokens.
    return get_lexer_by_alias(alias, stripnl=False) if alias and alias != "raw" else None


@cache
def _parser() -> MarkdownIt:
    def fenced(text: str, language: str, _attributes: str) -> str:
        return str(code(text.removesuffix("\n"), language))

    parser = MarkdownIt("js-default", {"html": False, "breaks": True, "highlight": fenced})
    # `---` under a line of a pasted log is no heading.
    parser.disable("lheading")
    parser.add_render_rule("link_open", _link_open)
    parser.add_render_rule("image", _image)
    return parser


def _link_open(_renderer: RendererHTML, tokens: Sequence[Token], idx: int, *_: Any) -> str:
    return _anchor(str(tokens[idx].attrGet("href")))


def _image(_renderer: RendererHTML, tokens: Sequence[Token], idx: int, *_: Any) -> str:
    """Loading an image would tell its host that the transcript was read, so it is only named."""
    return f"{_anchor(str(tokens[idx].attrGet('src')))}[image: {escapeHtml(tokens[idx].content)}]</a>"


def _anchor(address: str) -> str:
    """Only the web can be linked to. Any other address, such as a file's, is a tooltip."""
    if _WEB_ADDRESS.match(address):
        return f'<a href="{escapeHtml(address)}" target="_blank" rel="noopener noreferrer">'
    return f'<a title="{escapeHtml(address[:300])}">'
