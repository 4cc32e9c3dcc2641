"""Everything that goes with a set of sheets: paper, notebooks, codes and the key."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence

from ...drawing.markup import Markup, join, tag, unbroken
from ...questions import forms
from ...questions.kinds import build
from ...questions.question import Question
from .. import names
from ..paper import document, heading, right_answers, scene, table
from ..spreadsheet import spreadsheet
from ..watching import Watch, unwatched
from .classfile import FILE_NAME, ClassFile, Pupil
from .question_file import as_toml

TEACHER = "teacher-only"
CLASS_FILE = f"{TEACHER}/{FILE_NAME}"
LINK = "link.txt"
_ACROSS = 6
_OWN_ON_A_PAGE = 4
"""The course's sheets each fit a page. So many of a teacher's own questions usually do."""


def sheet_files(group: ClassFile, watch: Watch = unwatched) -> dict[str, bytes]:
    """The files by name. No answer can be read outside the teacher's folder."""
    title = group.full_title
    pages, keys, answers = [], [], []
    files = {CLASS_FILE: group.write()}
    packed = group.own.pack() if group.own else ""
    for pupil in watch(group.pupils, "Drawing"):
        questions = list(map(build, pupil.specs))
        pages.append(_sheet(title, pupil, questions))
        keys.append(_key(pupil, questions))
        answers.append(list(map(right_answers, questions)))
        files[f"notebooks/{names.slug(pupil.name)}-{pupil.code}.ipynb"] = _notebook(pupil, packed)
    level = ("Level", tag("b", group.level))
    key = (
        tag("div", heading(title, "Answers", *level), _tables(group, answers), class_="page"),
        tag("div", heading(title, "Worked key", *level), keys, class_="page key"),
    )
    if group.own:
        files[pupils_file(group)] = group.own.for_pupils()
        files[f"{TEACHER}/{group.name}.toml"] = as_toml(group.own.questions.plain)
    if link := class_link(group):
        files[LINK] = f"{link}\n".encode()
    return files | {
        "worksheets.html": document(f"Worksheets. {title}", pages),
        "codes.html": document(f"Sheet codes. {title}", _slips(group)),
        "codes.csv": _codes(group),
        f"{TEACHER}/key.html": document(f"Key. {title}", *key),
    }


def _codes(group: ClassFile) -> bytes:
    rows = [[pupil.name, pupil.id, str(pupil.code)] for pupil in group.pupils]
    if link := class_link(group):
        linked = ([name, id, code, f"{link}&code={code}"] for name, id, code in rows)
        return spreadsheet([["Name", "Id", "Code", "Link"], *linked])
    return spreadsheet([["Name", "Id", "Code"], *rows])


def pupils_file(group: ClassFile) -> str:
    """The name of the file in which a teacher's own questions go to pupils."""
    return f"{group.name}-for-pupils.json"


def class_link(group: ClassFile) -> str:
    """The link that opens a teacher's own questions on the site, if the site is known."""
    return f"{group.site}#questions={group.own.pack()}" if group.own and group.site else ""


def how_to_share(group: ClassFile) -> str:
    """What pupils need on screen besides their code."""
    if not group.own:
        return ""
    link = f"the link in {LINK}, or " if group.site else ""
    return f"To work on screen, pupils need their code and {link}the file {pupils_file(group)}."


def _tables(group: ClassFile, answers: Sequence[Sequence[Markup]]) -> Iterator[Markup]:
    """The whole class's answers, as many questions at a time as fit across a page."""
    for first in range(0, group.size, _ACROSS):
        places = range(first, min(first + _ACROSS, group.size))
        rows = (
            [tag("bdi", pupil.label), *(given[place] for place in places)]
            for pupil, given in zip(group.pupils, answers, strict=True)
        )
        yield table(["Name", *(str(place + 1) for place in places)], rows)


def _sheet(title: str, pupil: Pupil, questions: Sequence[Question]) -> Markup:
    code = pupil.code
    top = heading(title, pupil.label, "Sheet code", tag("b", code))
    parts = (
        tag(
            "section",
            tag("div", number, class_="number"),
            tag(
                "div",
                tag("p", unbroken(question.prompt), class_="prompt"),
                tag("div", scene(question, room=34), _reply(question.form), class_="work"),
                code.hints
                and (tag("p", f"Hint: {hint}", class_="quiet hint") for hint in question.hints[:1]),
            ),
            class_="question",
        )
        for number, question in enumerate(questions, 1)
    )
    if code.lesson is None and len(questions) > _OWN_ON_A_PAGE:
        return tag("article", tag("div", top, class_="again"), parts, class_="page long")
    return tag("article", top, parts, class_="page sheet")


def _reply(form: forms.Form) -> Markup:
    """Where to write the answer."""

    def blanks(*labels: str) -> Markup:
        return join(tag("div", label, class_="blank") for label in labels)

    def options(*labels: str) -> Markup:
        brief = len(labels) > 3 and max(map(len, labels)) < 10
        style = "option brief" if brief else "option"
        return join(tag("div", label, class_=style) for label in labels)

    roomy = False
    match form:
        case forms.Number():
            inside = blanks(form.label)
        case forms.Numbers():
            inside, roomy = blanks(*form.labels), len(form.labels) > 2
        case forms.Options():
            inside, roomy = options(*form.options), True
        case forms.WhoScores():
            inside = blanks("Who?", "Points")
        case forms.Groups():
            inside, roomy = tag("div", "Write each one as a sum", class_="lines"), True
        case forms.OneMove():
            inside = blanks("Tile, or “go”", "Against")
        case forms.Pick(size=1):
            inside = tag("div", "Draw a ring round one tile.")
        case _:
            inside = tag("div", "Draw a ring round each tile that you choose.")
    return tag("div", inside, class_="reply roomy" if roomy else "reply")


def _key(pupil: Pupil, questions: Sequence[Question]) -> Markup:
    rows = (
        (
            number,
            [tag("div", unbroken(line)) for line in question.picture().text.split("\n")],
            tag("b", right_answers(question)),
            unbroken(question.working),
        )
        for number, question in enumerate(questions, 1)
    )
    top = tag("h2", tag("bdi", pupil.label), tag("span", pupil.code, class_="nowrap"))
    return tag(
        "section", top, table(("No.", "Question", "Answer", "Working"), rows), class_="whole"
    )


def _slips(group: ClassFile) -> Markup:
    slips = (
        tag(
            "p",
            tag("b", tag("bdi", pupil.label)),
            tag("span", pupil.code, class_="code"),
            tag("span", "Type this in “My sheet”.", class_="quiet"),
        )
        for pupil in group.pupils
    )
    top = heading("Sheet codes, to show or to cut out", group.full_title)
    link = class_link(group)
    way_in = None
    if link:
        way_in = tag("p", tag("a", "Open this sheet", href=link), " and type your code.")
    elif group.own:
        way_in = tag("p", f"Open “My sheet”, type your code, and choose {pupils_file(group)}.")
    return tag("div", top, way_in, tag("div", slips, class_="slips"), class_="page")


def _notebook(pupil: Pupil, packed: str) -> bytes:
    # A name or a teacher's title goes only in a Python string, where it is not Markdown or HTML.
    title = "My sheet" if packed else pupil.code.title
    questions = f', questions="{packed}"' if packed else ""
    words = (
        f"# {title}\n\nThis is your own sheet. To open it, choose "
        "**Run All Cells** from the **Run** menu. The last step makes a file to hand in."
    )
    source = (
        "from domino_lessons.classroom import my_sheet\n\n"
        f'my_sheet("{pupil.code}", name={pupil.name!r}{questions})'
    )
    code: dict[str, object] = {
        "cell_type": "code",
        "execution_count": None,
        "outputs": [],
        "source": source,
    }
    cells: dict[str, dict[str, object]] = {
        "words": {"cell_type": "markdown", "source": words},
        "sheet": code,
    }
    notebook = {
        "cells": [{"id": id, "metadata": {}, **cell} for id, cell in cells.items()],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode(errors="replace")
