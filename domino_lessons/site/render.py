"""Markdown, code and stored outputs as HTML."""

import hashlib
import html
import posixpath
import re
from base64 import b64encode
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..drawing.markup import unbroken

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKDOWN.add_render_rule("text", lambda _, tokens, at, *__: unbroken(tokens[at].content))


@dataclass(frozen=True)
class CodeCell:
    """A code cell, as a page shows it."""

    source: str
    output: str
    shown: bool
    answer: bool

    @property
    def coloured(self) -> str:
        """The source, highlighted."""
        return highlight(self.source, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip("\n")

    @property
    def key(self) -> str:
        """What a reader's edit is kept under. An answer's name outlasts rewording and moving."""
        if self.answer and (name := re.search(r"^(?:def|class) (\w+)", self.source, re.MULTILINE)):
            return name[1]
        return hashlib.sha256(self.source.encode()).hexdigest()[:12]


def cell(stored: dict[str, Any]) -> CodeCell | str:
    """A notebook's cell: code, or else finished HTML."""
    source = "".join(stored["source"])
    if stored["cell_type"] != "code":
        return markdown(source)
    tags = stored["metadata"].get("tags", [])
    shown = "answer" in tags or "show-code" in tags
    return CodeCell(source, "".join(map(_output, stored["outputs"])), shown, "answer" in tags)


def markdown(text: str) -> str:
    """HTML whose headings answer to both Jupyter's anchors and GitHub's."""

    def anchored(heading: re.Match[str]) -> str:
        jupyter = plain_text(heading[2]).replace(" ", "-")
        github = re.sub(r"[^\w-]", "", jupyter.lower())
        also = f'<span id="{github}"></span>' if github != jupyter else ""
        return f'<{heading[1]} id="{html.escape(jupyter)}">{also}{heading[2]}</{heading[1]}>'

    page = re.sub(r"<(h[1-6])>(.*?)</\1>", anchored, MARKDOWN.render(text))
    # What scrolls sideways on a narrow screen must be within reach of the keyboard.
    return page.replace("<pre>", '<pre tabindex="0">').replace("<table>", '<table tabindex="0">')


def plain_text(markup: str) -> str:
    """The words of some HTML."""
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def page_name(name: str) -> str:
    """Where a file of the course is found on the site."""
    return re.sub(r"\.(ipynb|md)$", ".html", name)


def relink(markup: str, name: str, published: Collection[str]) -> str:
    """Point the links of the file `name` at pages, and undo those that would lead nowhere."""

    def link(match: re.Match[str]) -> str:
        url = urlsplit(html.unescape(match["url"]))
        if url.scheme or url.netloc or not url.path:
            return match[0]
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(url.path)))
        if target not in published:
            left_out = target.split("/")[0] == "solutions"
            return match["text"] + (" (not on this site)" if left_out else "")
        address = page_name(url.path) + (f"#{url.fragment}" if url.fragment else "")
        return f'{match["start"]}"{html.escape(address)}"{match["end"]}{match["text"]}</a>'

    pattern = r'(?P<start><a\b[^>]*?href=)"(?P<url>[^"]*)"(?P<end>[^>]*>)(?P<text>.*?)</a>'
    return re.sub(pattern, link, markup, flags=re.DOTALL)


def _output(output: dict[str, Any]) -> str:
    data = {kind: "".join(content) for kind, content in output.get("data", {}).items()}
    text = data.get("text/plain") or "".join(output.get("text") or output.get("evalue", ""))
    if "text/html" in data:
        return data["text/html"]
    if "text/markdown" in data:
        return markdown(data["text/markdown"])
    if "image/svg+xml" in data:
        picture = b64encode(data["image/svg+xml"].encode()).decode()
        return f'<img src="data:image/svg+xml;base64,{picture}" alt="{html.escape(text)}">'
    return f"<pre>{html.escape(text)}</pre>"
