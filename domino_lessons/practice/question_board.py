"""Questions in a notebook: asked, or shown with their worked answers."""

from functools import partial
from typing import Any

from ..drawing.figure import Picture, caption, label, stack
from ..drawing.markup import Markup, join
from ..drawing.palette import BRASS
from ..errors import DominoError
from ..questions.catalogue import entry
from ..questions.generate import LEVELS
from ..questions.own import saved_as
from ..questions.question import Question, Verdict
from ..storage import progress
from ..widgets.board import ValueBoard
from ..widgets.controls import Controls, quiet
from .answer_view import AnswerView
from .hints import Hints


class AnswerBoard(ValueBoard):
    """A board that shows one question. Its `value` is the answer on show, as text.

    The value is "" until an answer has been checked, and again as soon as that is changed.
    Setting it gives an answer.
    """

    def _put(self, question: Question, worked_answer: str = "") -> None:
        """Show a question. Each answer that is given to it goes to `_answered`."""
        hints = Hints(question.hints, worked_answer)
        self._answering = AnswerView(question, hints, self._fields, self._answered)
        self._stamp += 1

    def _answered(self, attempt: progress.Attempt) -> None:
        raise NotImplementedError

    @property
    def question(self) -> Question:
        return self._answering.question

    @property
    def verdict(self) -> Verdict | None:
        """The verdict on `value`, or None if there is no answer."""
        return self._answering.verdict

    def _value(self) -> str:
        return self._answering.answer

    def _adopt(self, value: object) -> None:
        self._answering.give("" if value is None else str(value))


class QuestionBoard(AnswerBoard):
    """One question, which saves each attempt under its id and shows the last."""

    def __init__(self, id: str, question: Question, worked_answer: str, **widget: Any) -> None:
        super().__init__("Question", **widget)
        self._id, begin = id, partial(self._put, question, worked_answer)
        begin()
        self._follow(begin, [id])
        self._take_in()
        self._redraw()

    def _answered(self, attempt: progress.Attempt) -> None:
        progress.current().record(self._id, attempt)

    def _take_in(self) -> bool:
        if news := self._answering.recall(self._id):
            self._answering.fill_boxes()
        return news

    def _render(self, ui: Controls) -> Markup:
        status = not self._answering.last and quiet("Not attempted yet.")
        return join(self._answering.render(ui, self._take_problem), status)

    def _picture(self) -> Picture:
        return self.question.picture()


class Series(AnswerBoard):
    """Questions one after another, at a level that the learner can change."""

    _level: int

    def _next(self) -> None:
        raise NotImplementedError

    def _levels(self, ui: Controls) -> Markup:
        def change(level: str) -> None:
            self._level = int(level)
            self._next()

        return ui.choice("Level", {str(n): str(n) for n in LEVELS}, str(self._level), change)


def ask(id: str | Question, **widget: Any) -> QuestionBoard:
    """Ask a game question: one of the course's by its id, or one from `make_question`.

    It also takes what any ipywidget takes, such as `layout`.
    """
    if isinstance(id, Question):
        return QuestionBoard(saved_as(id), id, "", **widget)
    found = entry(id)
    return QuestionBoard(id, found.question(), found.worked_answer, **widget)


def worked(id: str | Question, answer: str) -> Picture:
    """Show a question with a model answer, which must be right. This is for `solutions/`."""
    question = id if isinstance(id, Question) else entry(id).question()
    verdict = question.check(answer)
    if not verdict.right:
        name = "this question" if isinstance(id, Question) else id
        raise DominoError(f"The model answer to {name} is wrong. {verdict.feedback}")
    said = Picture(label(f"Answer: {answer}", 17, colour=BRASS, bold=True), f"Answer: {answer}")
    return stack(question.picture(), said, caption(verdict.feedback))
