"""Several questions, one at a time, and then a last step. Sheets and finals are made of this."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from .._support.words import counted, listed
from ..drawing.markup import Markup, join, tag
from ..questions.question import Question
from ..storage import progress
from ..widgets.controls import Action, Controls, bar, heading
from .answer_view import AnswerView
from .hints import Hints


class QuestionPages:
    """The answers are saved as they are given, each under its key in `questions`.

    `fields` and `ask` are the board's own record of what is typed, and its way to ask first.
    """

    def __init__(
        self,
        questions: Mapping[str, Question],
        fields: dict[str, str],
        ask: Callable[[str, Mapping[str, Action]], object],
        *,
        hints: bool = False,
        judged: bool = True,
    ) -> None:
        self._ask, self._judged = ask, judged
        self.views = {
            id: AnswerView(
                question,
                Hints(question.hints if hints else ()),
                fields,
                partial(_save, id),
                judged=judged,
            )
            for id, question in questions.items()
        }
        self._pages = list(self.views.values())
        self._place = len(self._pages)
        self.take_in()
        self._turn_to(self.unanswered[0] - 1 if self.unanswered else len(self._pages))

    @property
    def on_show(self) -> AnswerView | None:
        """The question on show, or None at the last step."""
        return self._pages[self._place] if self._place < len(self._pages) else None

    @property
    def unanswered(self) -> list[int]:
        """The numbers of the questions that have no saved answer."""
        return [number for number, page in enumerate(self._pages, 1) if not page.last]

    def take_in(self) -> bool:
        """Take up the answers that are saved, and say whether any was news."""
        news = False
        for id, page in self.views.items():
            if attempts := progress.current().attempts(id):
                news |= page.recall(attempts[-1])
        if news and self.on_show:
            self.on_show.fill_boxes()
        return news

    def steps(self, ui: Controls, last: str) -> Markup:
        """A button for each question, and one called `last` for what comes after them."""

        names = [
            (f"{n} •", f"Question {n}, answered") if page.last else (str(n), f"Question {n}")
            for n, page in enumerate(self._pages, 1)
        ]
        buttons = []
        for place, (label, spoken) in enumerate([*names, (last, last)]):
            looks: dict[str, Any] = {"key": f"step {place}", "aria_label": spoken}
            if place == self._place:
                looks.update(aria_current="step", style="background:var(--ivory);color:var(--ink)")
            buttons.append(ui.button(label, partial(self._go, place), **looks))
        return bar(buttons)

    def question(self, ui: Controls, problem: Callable[[Controls], Markup]) -> Markup:
        """The question on show, with the way on."""
        page = self._pages[self._place]
        label = "Next question" if self._place + 1 < len(self._pages) else "Finish"
        label = label if page.last else "Skip for now"
        return page.render(ui, problem, page.onward(ui, label, partial(self._go, self._place + 1)))

    def summary(self) -> Markup:
        """How much has been answered, for the last step."""
        size, left = len(self._pages), self.unanswered
        unsaved = [number for number, page in enumerate(self._pages, 1) if page.unchecked]
        given = "checked" if self._judged else "saved"
        return join(
            heading(f"You have answered {size - len(left)} of {counted(size, 'question')}."),
            left and tag("p", f"Still to do: {listed(left)}."),
            unsaved and tag("p", f"Entered but not {given}, so not counted: {listed(unsaved)}."),
        )

    def _go(self, place: int) -> None:
        """Go to another step, but first ask about anything entered and not given."""
        if page := self.on_show:
            page.read_boxes()
        if not page or not page.unchecked or place == self._place:
            self._turn_to(place)
            return
        words = f"That answer is not saved until you press {page.button}."
        if page.last:
            words = (
                f"Your change is not saved until you press {page.button}, so your earlier answer "
                "still stands."
            )
        leave = f"Go on without {'checking' if self._judged else 'saving'}"
        self._ask(words, {leave: partial(self._turn_to, place)})

    def _turn_to(self, place: int) -> None:
        self._place = place
        if self.on_show:
            self.on_show.fill_boxes()


def _save(id: str, attempt: progress.Attempt) -> None:
    progress.current().record(id, attempt)
