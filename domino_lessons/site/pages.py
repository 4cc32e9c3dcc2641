"""The site's pages: the front page, the two tables, and one for each notebook and document.

They stand in the same folders as their sources, so the course's relative links hold.
"""

import hashlib
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from .. import block
from .._support.syllabus import CHAPTERS, PARTS
from ..drawing import palette
from ..drawing.line import line_of_play
from ..start import autorun
from ..start.jupyter import EXTENSIONS
from . import render
from .licences import Notice

ASSETS = Path(__file__).with_name("assets")
TABLES = {
    "play/english.html": ("The English game", "EnglishTable"),
    "play/cribbage.html": ("Domino Cribbage", "CribbageTable"),
}


def write_pages(
    site: Path,
    source: Path,
    names: list[str],
    config: dict[str, Any],
    notices: dict[str, list[Notice]],
) -> None:
    """Write a page for each of these files of the course. `config` is JupyterLite's."""
    templates = Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined,
        trim_blocks=True, lstrip_blocks=True,
    )  # fmt: skip
    assets = _write_assets(site, config)
    templates.globals.update(assets=assets, names=names, page_name=render.page_name)
    _fit_lab(site / "lab/index.html", assets)

    def write(name: str, template: str, **values: object) -> None:
        root = "../" * name.count("/") or "./"
        page = templates.get_template(template).render(name=name, root=root, **values)
        path = site / render.page_name(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(page, encoding="utf-8")

    for name in names:
        path = source / name
        if path.suffix not in (".ipynb", ".md"):
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, site / name)
            continue
        cells = _cells(path, name, names)
        code = {at: cell for at, cell in enumerate(cells) if isinstance(cell, render.CodeCell)}
        plans = dict(zip(code, autorun.plans([cell.source for cell in code.values()]), strict=True))
        heading = re.search(r"<h1.*?</h1>", "".join(c for c in cells if isinstance(c, str)))
        title = render.plain_text(heading[0]) if heading else path.stem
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


def _cells(path: Path, name: str, names: list[str]) -> list[render.CodeCell | str]:
    text = path.read_text(encoding="utf-8")
    cells = [render.markdown(text)] if path.suffix == ".md" else []
    stored = json.loads(text)["cells"] if path.suffix == ".ipynb" else []
    stored = [cell for cell in stored if "jupyter-only" not in cell["metadata"].get("tags", ())]
    return [
        render.relink(cell, name, names)
        if isinstance(cell, str)
        else replace(cell, output=render.relink(cell.output, name, names))
        for cell in (*cells, *map(render.cell, stored))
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
    (site / folder).mkdir(parents=True)
    for name, text in files.items():
        (site / folder / name).write_text(text, encoding="utf-8")
    return folder
