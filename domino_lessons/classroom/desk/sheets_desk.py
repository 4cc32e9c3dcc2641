"""The desk at which a class list becomes sheets."""

from __future__ import annotations

from functools import partial

from ..._support import address
from ..._support.words import counted
from ...drawing import Picture
from ...drawing.figure import caption
from ...drawing.markup import Markup, join, tag
from ...errors import DominoError
from ...questions.generate import LEVELS
from ...widgets.controls import Controls, bar, folded, heading
from .. import names
from ..paper import lesson_name
from ..saving import zipped
from ..sheets.classfile import FILE_NAME, ClassFile
from ..sheets.own_sheet import my_sheet_page
from ..sheets.printing import CLASS_FILE, TEACHER, class_link, how_to_share, sheet_files
from ..sheets.question_file import as_toml
from ..sheets.stock import SHEETS, WITHOUT_SHEETS
from .base import Desk
from .class_list import ClassList
from .own_questions import OwnQuestions

_SOURCES = {"lesson": "A lesson's sheet", "own": "My own sheet"}


class SheetsDesk(Desk):
    """From a class list to a zip of sheets."""

    def __init__(self) -> None:
        super().__init__("Make sheets")
        self._list: ClassList | None = None
        self._own = OwnQuestions(self._fields)
        self._source, self._lesson, self._level, self._hints = "lesson", "1", "1", "no"
        self._link = ""
        self._pressed = ""
        """Where a refusal is shown: by the "list", the "file" or the "sheets", or else among
        the teacher's own questions."""
        self._redraw()

    def _take_list(self) -> None:
        self._list, self._receipt, self._pressed = None, "", "list"
        self._list = ClassList(next(iter(self._files.values())))

    def _take_questions(self) -> None:
        self._receipt, self._pressed = "", "file"
        name, data = next(iter(self._files.items()))
        self._own.add_file(data, name)

    def _send_questions(self) -> None:
        self._pressed = "file"
        sheet = self._own.sheet
        self._download(f"{names.slug(sheet.title).lower()}.toml", as_toml(sheet.questions.plain))

    def _make(self) -> None:
        self._receipt, self._pressed = "", "sheets"
        if not self._list:
            raise DominoError("Choose a class list first.")
        own = self._own.sheet if self._source == "own" else None
        group = ClassFile(
            lesson=None if own else int(self._lesson),
            level=int(self._level),
            hints=self._hints == "yes",
            seed=self._fields.get("seed", "").strip(),
            own=own,
        )
        if own and (site := address.link("my_sheet") or self._fields.get("site", "").strip()):
            group.site = my_sheet_page(site)
        self._send_sheets(group, self._list)

    def _add_late(self) -> None:
        self._receipt, self._pressed = "", "sheets"
        if not self._list:
            raise DominoError("First choose the class list, with the late pupil on it.")
        self._send_sheets(ClassFile.parse(next(iter(self._files.values()))), self._list)

    def _send_sheets(self, group: ClassFile, class_list: ClassList) -> None:
        notes = group.enrol(class_list.pupils, self._watch)
        stem = group.name if group.own else f"lesson-{group.lesson:02}"
        if group.seed:
            stem += f"-{names.slug(group.seed).lower()}"
        name = f"{stem}-level-{group.level}-sheets.zip"
        self._download(name, zipped(sheet_files(group, self._watch)))
        made = f"{name} is in your downloads: {counted(len(group.pupils), 'sheet')} for {group}."
        private = f"Keep the folder {TEACHER} to yourself."
        self._receipt = " ".join(filter(None, [made, *notes, how_to_share(group), private]))
        self._link = class_link(group)

    def _render(self, ui: Controls) -> Markup:
        pressed, self._pressed = self._pressed, ""

        def problem(part: str, ui: Controls) -> Markup:
            return self._take_problem(ui) if part == pressed else Markup()

        if self._source == "own":
            own = self._own.render(
                ui, partial(problem, ""), level=int(self._level), hints=self._hints == "yes"
            )
            questions = join(own, self._question_file(ui), problem("file", ui))
        else:
            questions = self._lessons(ui)
        levels = {str(level): str(level) for level in LEVELS}
        hints = {"no": "No hints", "yes": "Hints"}
        late = f"Choose the new class list above, then {CLASS_FILE} from the first download."
        link = tag("a", "The link for your pupils", href=self._link, target="_blank")
        return join(
            heading("Make a sheet for each pupil."),
            bar(ui.upload("Choose a class list", self._take_list)),
            problem("list", ui),
            self._list and self._list.render(ui),
            ui.choice("Questions", _SOURCES, self._source, partial(self._set, "_source")),
            questions,
            ui.choice(
                "Level (1 is the easiest)", levels, self._level, partial(self._set, "_level")
            ),
            ui.choice("Help", hints, self._hints, partial(self._set, "_hints")),
            bar(ui.button("Download the sheets", self._make, primary=True)),
            self._working,
            self._take_problem(ui) or ui.message(self._receipt, tone="right"),
            bool(self._receipt and self._link) and tag("p", link),
            folded(
                "Add a late pupil",
                tag("p", late),
                bar(ui.upload(f"Choose {FILE_NAME}", self._add_late, accept=".json")),
            ),
            folded(
                "Deal the same class other tiles",
                tag("p", "For a resit, choose a list of only those who are to sit it."),
                ui.text("seed", "Any word, such as resit"),
            ),
            self._source == "own"
            and not address.on_site()
            and folded("Give pupils a link", ui.text("site", "The address of the course's site")),
        )

    def _lessons(self, ui: Controls) -> Markup:
        lessons = {str(number): str(number) for number in SHEETS}
        return join(
            ui.choice("Lesson", lessons, self._lesson, partial(self._set, "_lesson")),
            tag("p", lesson_name(int(self._lesson))),
            tag("p", WITHOUT_SHEETS, class_="dl-quiet"),
        )

    def _question_file(self, ui: Controls) -> Markup:
        return bar(
            ui.upload("Choose a file of questions", self._take_questions, accept=".toml,.txt"),
            ui.button("Download the questions", self._send_questions),
        )

    def _picture(self) -> Picture:
        return caption("Choose a class list and a lesson or your own questions, and make sheets.")
