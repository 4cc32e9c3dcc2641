"""A pupil's sheet on screen: a code, its questions, and handing in."""

from __future__ import annotations

from functools import partial

from ..._support.words import counted, listed
from ...drawing import Picture, stack
from ...drawing.figure import caption
from ...drawing.markup import Markup, join, tag
from ...drawing.pieces import face_down
from ...practice.answer_view import CHECK, AnswerView
from ...practice.hints import Hints
from ...questions.kinds import build
from ...storage import progress
from ...widgets.controls import Controls, bar, heading
from ..sheets.codes import Code
from .exercises_board import DOWNLOAD, HandingBoard
from .opening import ASK, Opened, Opening

UNCHECKED = f"That answer is not saved until you press {CHECK}."
CHANGED = f"Your change is not saved until you press {CHECK}, so your earlier answer still stands."
LEAVE = "Go on without checking"
FIRST_TRY = "You may try again. Your teacher sees your first answer as well as your last."


class SheetBoard(HandingBoard):
    """One question at a time. Answers are saved under the code, so a sheet can be reopened."""

    def __init__(self, code: str, name: str, questions: str = "") -> None:
        super().__init__("My sheet")
        self._saved = progress.current()
        self._code: Code | None = None
        self._ids: list[str] = []
        self._pages: list[AnswerView] = []
        self._place = 0
        self._fields["name"] = name
        self._given = bool(code)
        self._opening = Opening(self._fields, self._open)
        if code:
            self._opening.begin(str(code), questions)
        else:
            self._attempt(lambda: self._opening.begin("", questions))
        self._saved.watch(self._hear)
        self._redraw()

    def _take_questions(self) -> None:
        self._opening.take_file(next(iter(self._files.values())))

    def _open(self, sheet: Opened) -> None:
        code, specs = sheet.code, sheet.specs
        self._code, self._title, self._draws = code, sheet.title, sheet.draws
        self._ids = [f"sheet-{code}-{number}" for number in range(1, len(specs) + 1)]
        self._pages = []
        for id, question in zip(self._ids, map(build, specs), strict=True):
            hints = Hints(question.hints if code.hints else ())
            save = partial(self._saved.record, id)
            self._pages.append(AnswerView(question, hints, self._fields, save))
        self._place = len(self._pages)
        self._revisit()
        blank = (place for place, page in enumerate(self._pages) if not page.last)
        self._turn_to(next(blank, len(self._pages)))

    def _close(self) -> None:
        self._code, self._ids, self._pages = None, [], []
        self._fields.clear()

    @property
    def _page(self) -> AnswerView | None:
        """The question on show. After the last comes handing in."""
        return self._pages[self._place] if self._place < len(self._pages) else None

    def _hear(self, changed: frozenset[str]) -> None:
        if not changed.isdisjoint(self._ids) and self._revisit():
            self._redraw()

    def _revisit(self) -> bool:
        news = False
        for id, page in zip(self._ids, self._pages, strict=True):
            if attempts := self._saved.attempts(id):
                news |= page.recall(attempts[-1])
        if news and self._page:
            self._page.fill_boxes()
        return news

    def _go(self, place: int) -> None:
        """Go to another step, but first ask about anything entered and not checked."""
        if page := self._page:
            page.read_boxes()
        if page and page.reply.unchecked and place != self._place:
            words = CHANGED if page.last else UNCHECKED
            self._asking_first(words, LEAVE, partial(self._turn_to, place))()
        else:
            self._turn_to(place)

    def _turn_to(self, place: int) -> None:
        self._stamp += 1
        self._place, self._receipt = place, ""
        if self._page:
            self._page.fill_boxes()

    def _render(self, ui: Controls) -> Markup:
        if not self._code:
            return self._opening.render(ui, self._take_questions)
        title = f"Sheet {self._code}. {self._title}"
        return join(
            tag("p", title, class_="dl-quiet"),
            self._steps(ui),
            self._question(ui, self._page) if self._page else self._last_step(ui),
        )

    def _steps(self, ui: Controls) -> Markup:
        def step(place: int, label: str, spoken: str) -> Markup:
            here = place == self._place
            return ui.button(
                label, partial(self._go, place), key=f"step {place}", aria_label=spoken,
                aria_current="step" if here else None,
                style="background:var(--ivory);color:var(--ink)" if here else None,
            )  # fmt: skip

        steps = []
        for place, page in enumerate(self._pages):
            dot, answered = (" •", ", answered") if page.last else ("", "")
            steps.append(step(place, f"{place + 1}{dot}", f"Question {place + 1}{answered}"))
        return bar(steps, step(len(self._pages), "Hand in", "Hand in"))

    def _question(self, ui: Controls, answering: AnswerView) -> Markup:
        answering.read_boxes()
        solved = answering.solved
        label = "Next question" if self._place + 1 < len(self._pages) else "Finish"
        label = label if answering.last else "Skip for now"
        go_on = partial(self._go, self._place + 1)
        onward = ui.button(label, go_on, primary=solved, data_urgent=solved)
        return join(
            answering.render(ui, self._take_problem, onward), tag("p", FIRST_TRY, class_="dl-quiet")
        )

    def _last_step(self, ui: Controls) -> Markup:
        assert self._code
        saved_as = {str(number): id for number, id in enumerate(self._ids, 1)}
        send = partial(self._hand_in, self._code.lesson, saved_as, self._code, self._draws)
        numbered = list(enumerate(self._pages, 1))
        left = [number for number, page in numbered if not page.last]
        unchecked = [number for number, page in numbered if page.reply.unchecked]
        done = f"{len(numbered) - len(left)} of {counted(len(numbered), 'question')}"
        return join(
            heading(f"You have answered {done}."),
            bool(left) and tag("p", f"Still to do: {listed(left)}."),
            bool(unchecked)
            and tag("p", f"Entered but not checked, so not in your file: {listed(unchecked)}."),
            bar(ui.text("name", "Your full name", enter=DOWNLOAD)),
            bar(
                ui.button(DOWNLOAD, send, primary=True),
                not self._given and ui.button("Open another sheet", self._close),
            ),
            ui.message(self._receipt, tone="right"),
        )

    def _picture(self) -> Picture:
        words, size = ASK, 6
        if self._given:
            size = len(self._pages)
            words = f"Sheet {self._code}: {counted(size, 'question')}."
        return stack(caption(words), face_down(min(size, 6)))
