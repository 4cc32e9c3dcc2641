"""A pupil's sheet on screen: a code, its questions, and handing in."""

from dataclasses import dataclass
from functools import partial

from ..._support import address
from ..._support.words import counted
from ...drawing import Picture, caption, face_down, stack
from ...drawing.markup import Markup, join, tag
from ...errors import DominoError
from ...practice.question_pages import QuestionPages
from ...questions.kinds import build
from ...storage import learners, progress
from ...widgets.controls import Controls, bar, heading, quiet
from ...widgets.learner import as_owner, chooser
from .. import names
from ..sheets.codes import Code
from ..sheets.own_sheet import OwnSheet
from ..sheets.stock import deal
from .exercises_board import DOWNLOAD, HandingBoard, gathered

OPEN, CHOOSE = "Open my sheet", "Choose the file of questions"
ASK = "Type the code that your teacher gave you."
NEEDS_QUESTIONS = (
    "That code is for questions that your teacher chose. Open the link that came with it, or "
    "choose the file of questions."
)
PRACTICE = "You may try again. Your teacher sees your first answer as well as your last."
TEST = "This is a test, so you are not told what is right. Your last saved answer counts."
_REMEMBERED = "sheet"


@dataclass(frozen=True)
class _Opened:
    """One pupil's sheet."""

    code: Code
    title: str
    draws: tuple[int, ...]
    pages: QuestionPages


class SheetBoard(HandingBoard):
    """Answers are saved under the code. With no code given, it opens the learner's last sheet."""

    def __init__(self, code: str, name: str, questions: str = "") -> None:
        super().__init__("My sheet")
        self._given, self._name = str(code), name
        self._sheet: _Opened | None = None
        self._own = OwnSheet.unpack(questions) if questions else None
        self._wants_file = False
        self._follow(self._begin)
        if code:
            self._fields |= {"code": self._given, "name": name or _working()}
            self._open_typed()
        else:
            self._attempt(self._follow_link)
        self._redraw()

    def _follow_link(self) -> None:
        """A link is for new work, so it comes before the sheet that is remembered."""
        if packed := address.given("questions") or "":
            self._own = OwnSheet.unpack(packed)
        if code := address.given("code"):
            name = self._name or address.given("name") or _working()
            self._fields |= {"code": code[:100], "name": name[: names.LONGEST_NAME]}
            self._open_typed()
        else:
            self._begin(packed)

    def _begin(self, linked: str = "") -> None:
        """Show the working learner's sheet, unless other questions have been `linked` to."""
        self._sheet, self._receipt = None, ""
        self._fields["name"] = self._name or _working()
        code, _, packed = (progress.current().recall(_REMEMBERED) or "").partition(" ")
        if self._given:
            self._open(self._given)
        elif code and linked in ("", packed):
            self._attempt(partial(self._open, code, packed))

    def _take_questions(self) -> None:
        self._own = OwnSheet.from_pupils_file(next(iter(self._files.values())))
        self._open_typed()

    def _open_typed(self) -> None:
        """Open the sheet. If another learner has sat down, ask before any work is mixed up."""
        typed, name = self._fields.get("code", ""), names.tidy(self._fields.get("name", ""))
        self._questions_for(Code.read(typed))
        open_it = partial(self._open, typed)
        if name:
            as_owner(self, name, open_it, afresh=open_it)
        else:
            open_it()

    def _questions_for(self, code: Code) -> OwnSheet | None:
        """The teacher's own, if the code needs any. It is refused if they are not here."""
        self._wants_file = code.lesson is None
        if code.lesson is not None:
            return None
        if not self._own:
            raise DominoError(NEEDS_QUESTIONS)
        self._own.check_code(code)
        return self._own

    def _open(self, typed: str, packed: str = "") -> None:
        self._own = OwnSheet.unpack(packed) if packed else self._own
        own = self._questions_for(code := Code.read(typed))
        specs, draws = (own.deal(code), []) if own else deal(code)
        questions = {f"sheet-{code}-{n}": build(spec) for n, spec in enumerate(specs, 1)}
        pages = QuestionPages(self, questions, hints=code.hints, judged=not code.test)
        self._sheet = _Opened(code, own.title if own else code.title, tuple(draws), pages)
        self._stamp += 1
        if not self._given:
            packed = own.pack(test=code.test) if own else ""
            progress.current().remember(_REMEMBERED, f"{code} {packed}")

    def _close(self) -> None:
        self._sheet, self._receipt, self._wants_file = None, "", False
        self._fields.clear()
        self._fields["name"] = _working()
        address.replace()

    def _take_in(self) -> bool:
        return bool(self._sheet and self._sheet.pages.take_in())

    def _render(self, ui: Controls) -> Markup:
        if not (sheet := self._sheet):
            return self._opening(ui)
        if sheet.pages.on_show:
            self._receipt = ""
            about = quiet(TEST if sheet.code.test else PRACTICE)
            step = join(sheet.pages.question(ui), about)
        else:
            step = self._last_step(ui, sheet)
        name = self._name or _working()
        whose = bool(name) and tag("b", tag("bdi", name), ". ")
        top = tag("p", whose, f"Sheet {sheet.code}. {sheet.title}", class_="dl-quiet dl-grow")
        return join(
            bar(top, not self._given and ui.button("Open another sheet", self._close)),
            sheet.pages.steps(ui, "Hand in"),
            step,
            chooser(ui),
        )

    def _opening(self, ui: Controls) -> Markup:
        return join(
            self._own and quiet(self._own.title),
            heading(ASK),
            bar(
                ui.text("code", "Sheet code", enter=OPEN),
                ui.text("name", "Your full name", enter=OPEN),
            ),
            bar(
                ui.button(OPEN, self._open_typed, primary=True),
                self._wants_file and ui.upload(CHOOSE, self._take_questions, accept=".json"),
            ),
            self._take_problem(ui),
        )

    def _last_step(self, ui: Controls, sheet: _Opened) -> Markup:
        saved_as = {str(number): id for number, id in enumerate(sheet.pages.views, 1)}
        gather = partial(gathered, sheet.code.lesson, saved_as, code=sheet.code, draws=sheet.draws)
        send = partial(self._hand_in, gather)
        return join(
            sheet.pages.summary(),
            bar(ui.text("name", "Your full name", enter=DOWNLOAD)),
            bar(ui.button(DOWNLOAD, send, primary=True)),
            self._take_problem(ui) or ui.message(self._receipt, tone="right"),
        )

    def _picture(self) -> Picture:
        words, size = ASK, 6
        if self._given and self._sheet:
            size = len(self._sheet.pages.views)
            words = f"Sheet {self._sheet.code}: {counted(size, 'question')}."
        return stack(caption(words), face_down(min(size, 6)))


def _working() -> str:
    return learners.here().working().name
