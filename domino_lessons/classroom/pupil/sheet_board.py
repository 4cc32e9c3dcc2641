"""A pupil's sheet on screen: a code, its questions, and handing in."""

from dataclasses import dataclass
from functools import partial

from ..._support import address
from ..._support.words import counted
from ...drawing import Picture, stack
from ...drawing.figure import caption
from ...drawing.markup import Markup, join, tag
from ...drawing.pieces import face_down
from ...errors import DominoError
from ...practice.question_pages import QuestionPages
from ...questions.kinds import build
from ...storage import learners, progress
from ...widgets.controls import Controls, bar, heading
from ...widgets.learner import as_owner, chooser
from .. import names
from ..sheets.codes import Code
from ..sheets.own_sheet import OwnSheet
from ..sheets.stock import deal
from .exercises_board import DOWNLOAD, HandingBoard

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
        self._own: OwnSheet | None = None
        self._wants_file = False
        self._follow(lambda: None, take_in=self._take_in, start_again=self._begin)
        if code:
            self._own = OwnSheet.unpack(questions) if questions else None
            self._begin()
        else:
            self._attempt(partial(self._follow_link, questions))
        self._redraw()

    def _follow_link(self, packed: str) -> None:
        """A link is for new work, so it comes before the sheet that is remembered."""
        code, packed = address.given("code") or "", packed or address.given("questions") or ""
        if not (code or packed):
            self._begin()
            return
        name = self._name or address.given("name") or _working()
        self._fields |= {"code": code[:100], "name": name[: names.LONGEST_NAME]}
        if packed:
            self._own = OwnSheet.unpack(packed)
        if code:
            self._open_typed()
        else:
            last, _, last_packed = (progress.current().recall(_REMEMBERED) or "").partition(" ")
            if last_packed == packed:
                self._open(last)

    def _begin(self) -> None:
        """Show the working learner's sheet."""
        self._sheet, self._receipt = None, ""
        self._fields["name"] = self._name or _working()
        if self._given:
            self._open(self._given)
        elif remembered := progress.current().recall(_REMEMBERED):
            self._attempt(partial(self._reopen, remembered))

    def _reopen(self, remembered: str) -> None:
        code, _, packed = remembered.partition(" ")
        if packed:
            self._own = OwnSheet.unpack(packed)
        self._open(code)

    def _take_questions(self) -> None:
        self._own = OwnSheet.from_pupils_file(next(iter(self._files.values())))
        self._open_typed()

    def _open_typed(self) -> None:
        """Open the sheet. If another learner has sat down, ask before any work is mixed up."""
        typed, name = self._fields.get("code", ""), names.tidy(self._fields.get("name", ""))
        self._check(Code.read(typed))
        people = learners.here()
        if not name or progress.claim(name):
            return self._open(typed)
        if not (people.working().name or people.called(name)):
            open_it = partial(self._open, typed)
            return as_owner(self, name, open_it, afresh=open_it)

        def switch() -> None:
            people.switch(name)
            self._open(typed)

        def stay() -> None:
            self._fields["name"] = _working()
            self._open(typed)

        owner = people.working().label
        self._ask(
            f"{owner} was working here. Each learner's answers are kept apart.",
            {
                f"Go on as {name}": switch,
                f"I am {owner}": stay,
            },
        )

    def _check(self, code: Code) -> None:
        """Refuse a code whose questions are not here."""
        self._wants_file = code.lesson is None
        if code.lesson is None:
            if not self._own:
                raise DominoError(NEEDS_QUESTIONS)
            self._own.check_code(code)
        self._wants_file = False

    def _open(self, typed: str) -> None:
        self._check(code := Code.read(typed))
        own = self._own if code.lesson is None else None
        specs, draws = (own.deal(code), []) if own else deal(code)
        questions = {f"sheet-{code}-{n}": build(spec) for n, spec in enumerate(specs, 1)}
        pages = QuestionPages(
            questions, self._fields, self._ask, hints=code.hints, judged=not code.test
        )
        self._sheet = _Opened(code, own.title if own else code.title, tuple(draws), pages)
        self._stamp += 1
        if not self._given:
            packed = own.pack(test=code.test) if own else ""
            progress.current().remember(_REMEMBERED, f"{code} {packed}")

    def _close(self) -> None:
        self._sheet, self._receipt = None, ""
        self._fields.clear()
        self._fields["name"] = _working()
        address.replace()

    def _take_in(self, _: None) -> bool:
        return bool(self._sheet and self._sheet.pages.take_in())

    def _render(self, ui: Controls) -> Markup:
        if not (sheet := self._sheet):
            return self._opening(ui)
        if sheet.pages.on_show:
            self._receipt = ""
            about = tag("p", TEST if sheet.code.test else PRACTICE, class_="dl-quiet")
            step = join(sheet.pages.question(ui, self._take_problem), about)
        else:
            step = self._last_step(ui, sheet)
        whose = self._name or _working()
        return join(
            bar(
                tag(
                    "p",
                    bool(whose) and tag("b", tag("bdi", whose), ". "),
                    f"Sheet {sheet.code}. {sheet.title}",
                    class_="dl-quiet dl-grow",
                ),
                not self._given and ui.button("Open another sheet", self._close),
            ),
            sheet.pages.steps(ui, "Hand in"),
            step,
            chooser(ui),
        )

    def _opening(self, ui: Controls) -> Markup:
        return join(
            self._own and tag("p", self._own.title, class_="dl-quiet"),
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
        send = partial(self._hand_in, sheet.code.lesson, saved_as, sheet.code, sheet.draws)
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
