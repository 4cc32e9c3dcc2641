"""Several questions, one at a time, and then a last step. Sheets and finals are made of this."""

from collections.abc import Mapping
from functools import partial

from .._support.words import counted, listed
from ..drawing.markup import Markup, join, tag
from ..questions.question import Question
from ..storage import progress
from ..widgets.board import Board
from ..widgets.controls import Controls, bar, heading
from .answer_view import AnswerView
from .hints import Hints


class QuestionPages:
    """The answers are saved as they are given, each under its key in `questions`."""

    def __init__(
        self, board: Board, questions: Mapping[str, Question], *, hints: bool = False, judged: bool
    ) -> None:
        self._board, self._judged = board, judged
        self.views: dict[str, AnswerView] = {}
        for id, question in questions.items():
            offered, save = Hints(question.hints if hints else ()), partial(_save, id)
            self.views[id] = AnswerView(question, offered, board._fields, save, judged=judged)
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
        news = [id for id, page in self.views.items() if page.recall(id)]
        if news and self.on_show:
            self.on_show.fill_boxes()
        return bool(news)

    def steps(self, ui: Controls, last: str) -> Markup:
        """A button for each question, and one called `last` for what comes after them."""
        names = [
            (f"{n} •", f"Question {n}, answered") if page.last else (str(n), f"Question {n}")
            for n, page in enumerate(self._pages, 1)
        ]
        buttons = []
        for place, (label, spoken) in enumerate([*names, (last, last)]):
            go, key = partial(self._go, place), f"step {place}"
            here = place == self._place and "step"
            buttons.append(ui.button(label, go, key=key, aria_label=spoken, aria_current=here))
        return bar(buttons)

    def question(self, ui: Controls) -> Markup:
        """The question on show, with the way on."""
        page = self._pages[self._place]
        label = "Next question" if self._place + 1 < len(self._pages) else "Finish"
        label = label if page.last else "Skip for now"
        onward = page.onward(ui, label, partial(self._go, self._place + 1))
        return page.render(ui, self._board._take_problem, onward)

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
        unsaved = f"is not saved until you press {page.button}"
        words = f"That answer {unsaved}."
        if page.last:
            words = f"Your change {unsaved}, so your earlier answer still stands."
        leave = f"Go on without {'checking' if self._judged else 'saving'}"
        self._board._ask(words, {leave: partial(self._turn_to, place)})

    def _turn_to(self, place: int) -> None:
        self._place = place
        if self.on_show:
            self.on_show.fill_boxes()


def _save(id: str, attempt: progress.Attempt) -> None:
    progress.current().record(id, attempt)
