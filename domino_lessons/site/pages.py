"""The site's pages: the front page, the two tables, and one for each notebook and document.

They stand in the same folders as their sources, so the course's relative links hold.
"""

import hashlib
import html
import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .. import block
from .._support.syllabus import CHAPTERS, PARTS
from ..drawing import line_of_play, palette
from ..drawing.markup import unbroken
from ..start import autorun
from ..start.jupyter import EXTENSIONS
from ..storage.files import write_whole
from .licences import Notices

ASSETS = Path(__file__).with_name("assets")
TABLES = {
    "play/english.html": ("The English game", "EnglishTable"),
    "play/cribbage.html": ("Domino Cribbage", "CribbageTable"),
}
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
        return highlight(self.source, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip("\n")

    @property
    def key(self) -> str:
        """What a reader's edit is kept under. An answer's name outlasts rewording and moving."""
        if self.answer and (name := re.search(r"^(?:def|class) (\w+)", self.source, re.MULTILINE)):
            return name[1]
        return hashlib.sha256(self.source.encode()).hexdigest()[:12]


def write_pages(
    site: Path, source: Path, names: list[str], config: dict[str, Any], notices: Notices
) -> None:
    """Write a page for each of these files of the course. `config` is JupyterLite's."""
    templates = Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined,
        trim_blocks=True, lstrip_blocks=True,
    )  # fmt: skip
    assets = _write_assets(site, config)
    templates.globals.update(assets=assets, names=names, page_name=page_name)
    _fit_lab(site / "lab/index.html", assets)

    def write(name: str, template: str, **values: object) -> None:
        root = "../" * name.count("/") or "./"
        page = templates.get_template(template).render(name=name, root=root, **values)
        write_whole(site / page_name(name), page.encode())

    for name in names:
        path = source / name
        if path.suffix not in (".ipynb", ".md"):
            write_whole(site / name, path.read_bytes())
            continue
        cells = _cells(path, name, names)
        code = {at: cell for at, cell in enumerate(cells) if isinstance(cell, CodeCell)}
        plans = dict(zip(code, autorun.plans([cell.source for cell in code.values()]), strict=True))
        heading = re.search(r"<h1.*?</h1>", "".join(c for c in cells if isinstance(c, str)))
        title = plain_text(heading[0]) if heading else path.stem
        live = any(cell.shown or plans[at].live for at, cell in code.items())
        turns = _neighbours(name, names)
        write(name, "notebook.html", title=title, cells=cells, plans=plans, live=live, **turns)
    for name, (title, table) in TABLES.items():
        start = f"from domino_lessons.widgets import {table}\n{table}()"
        write(name, "table.html", title=title, source=start, live=True)
    write("index.html", "front.html", title="", live=False, picture=_picture(), parts=PARTS)
    write(
        "notices.html", "notices.html", title="Software and licences", live=False, notices=notices
    )


def _cells(path: Path, name: str, names: list[str]) -> list[CodeCell | str]:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".md":
        return [relink(markdown(text), name, names)]
    stored = json.loads(text)["cells"]
    stored = [cell for cell in stored if "jupyter-only" not in cell["metadata"].get("tags", ())]
    return [
        relink(cell, name, names)
        if isinstance(cell, str)
        else replace(cell, output=relink(cell.output, name, names))
        for cell in map(read_cell, stored)
    ]


def _neighbours(name: str, names: list[str]) -> dict[str, object]:
    """The chapters before and after a notebook, among those that its folder has."""
    folder, _, file = name.rpartition("/")
    chapters = [chapter for chapter in CHAPTERS if f"{folder}/{chapter.file}" in names]
    for place, chapter in enumerate(chapters):
        if chapter.file == file:
            padded = [None, *chapters, None]
            return {"before": padded[place], "after": padded[place + 2]}
    return {"before": None, "after": None}


def _fit_lab(page: Path, assets: str) -> None:
    """Have the whole JupyterLab run our script first, and be part of our app."""
    text = page.read_text(encoding="utf-8")
    text = text.replace("await import(", f"await import('../{assets}/lab.js'); await import(", 1)
    page.write_text(text.replace("manifest.webmanifest", "manifest.json"), encoding="utf-8")


def _picture() -> str:
    deal = block.Deal.start("6-6 5-2 5-0 4-3 4-0 2-2 2-1", "6-4 6-3 6-1 5-4 5-1 3-0 1-1")
    return line_of_play(deal.replay("6-6 6-4 4-3 3-0 0-5 6-1").line, room=8).svg


def _found(site: Path, pattern: str) -> list[str]:
    return [path.relative_to(site).as_posix() for path in site.glob(pattern)]


def _write_assets(site: Path, config: dict[str, Any]) -> str:
    """Write the style and scripts, and give their folder, whose name changes when they do."""
    paths = [*sorted(ASSETS.iterdir()), EXTENSIONS / "domino-lessons/static/learner_menu.js"]
    files = {path.name: path.read_text(encoding="utf-8") for path in paths}
    colours = (f"--{name.lower()}: {value};" for name, value in vars(palette).items()
               if name.isupper())  # fmt: skip
    files["site.css"] = f":root {{ {' '.join(colours)} }}\n{files['site.css']}"
    settings = {
        "jupyter": config,
        "kernelWorker": "".join(_found(site, "extensions/**/comlink.worker.*.js")),
        "fetchLater": _found(site, "python/numpy.*"),
    }
    files["settings.js"] = f"export const settings = {json.dumps(settings)};\n"
    folder = f"assets/{hashlib.sha256(json.dumps(files).encode()).hexdigest()[:12]}"
    for name, text in files.items():
        write_whole(site / folder / name, text.encode())
    return folder


# Markdown, code and stored outputs as HTML.


def read_cell(stored: dict[str, Any]) -> CodeCell | str:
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
