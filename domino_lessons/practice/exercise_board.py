"""A Python exercise in a notebook."""

from __future__ import annotations

from ..drawing import Picture, hands, stack
from ..drawing.figure import caption
from ..drawing.markup import Markup, join, tag
from ..errors import DominoError
from ..questions.catalogue import entry
from ..questions.code import EXERCISES
from ..questions.code.exercise import Exercise
from ..questions.code.trial import Outcome, trial
from ..storage import progress
from ..widgets.board import Board
from ..widgets.controls import Controls, apart, bar, folded, laid_out
from .checked_code import checked_code
from .hints import Hints


class CheckBoard(Board):
    """What happened when a function was tried, and the learner's earlier code if it is of use."""

    def __init__(self, id: str, outcome: Outcome, hints: Hints) -> None:
        super().__init__("Check")
        self._id, self._outcome, self._hints = id, outcome, hints
        self._saved = progress.current()
        self._earlier = self._best_earlier()
        self._saved.watch(self._hear)
        self._redraw()

    def _best_earlier(self) -> progress.Attempt | None:
        """The last code that passed. With nothing written, the last of any kind will do."""
        if self._outcome.status == "right":
            return None
        kept = [each for each in self._saved.attempts(self._id) if each.answer]
        passed = [each for each in kept if each.right]
        if self._outcome.status == "not attempted":
            passed = passed or kept
        return passed[-1] if passed else None

    def _hear(self, changed: frozenset[str]) -> None:
        if self._id in changed and self._revisit():
            self._redraw()

    def _revisit(self) -> bool:
        before, self._earlier = self._earlier, self._best_earlier()
        return self._earlier != before

    def _render(self, ui: Controls) -> Markup:
        outcome = self._outcome
        tone = {"right": "right", "wrong": "wrong", "not attempted": "hint"}[outcome.status]
        rows = [laid_out(name, row, totals=name == "totals") for name, row in outcome.tiles.items()]
        return join(
            ui.message(outcome.message, tone=tone),
            bool(rows) and apart(rows),
            bool(outcome.details) and tag("pre", "\n".join(outcome.details)),
            outcome.status != "right" and [bar(self._hints.button(ui)), self._hints.shown(ui)],
            self._earlier and _code_to_copy(self._earlier),
        )

    def _picture(self) -> Picture:
        outcome = self._outcome
        tiles = [hands(outcome.tiles)] if outcome.tiles else []
        return stack(caption(outcome.message), *tiles, *map(caption, outcome.details))


def _code_to_copy(attempt: progress.Attempt) -> Markup:
    return folded(
        "Your earlier code, which passed" if attempt.right else "The code that you last checked",
        tag("pre", attempt.answer),
        bar(tag("button", "Copy", type="button", class_="dl-button", data_copy=True)),
    )


def _record(id: str, attempt: progress.Attempt) -> None:
    """Save an attempt, unless it is only the last one run again."""
    saved = progress.current()
    last = [(each.answer, each.right) for each in saved.attempts(id)[-1:]]
    if last != [(attempt.answer, attempt.right)]:
        saved.record(id, attempt)


def check(id: str | Exercise, function: object) -> Board:
    """Try your function, or class, on many inputs, and show the smallest on which it fails.

    `id` names one of the course's exercises, or is one that a lecturer made with `exercise`.
    """
    if isinstance(id, Exercise):
        exercise, id, worked_answer = id, id.id, ""
    else:
        found = entry(id)
        if found.part != "python":
            raise DominoError(f'{id} is a game question: use ask("{id}").')
        exercise, worked_answer = EXERCISES[id], found.worked_answer
    outcome = trial(exercise, function)
    # Running a model answer in solutions/ is not the learner's own work.
    if outcome.status != "not attempted" and not progress.in_solutions():
        _record(id, progress.Attempt(checked_code(id, function), outcome.status == "right"))
    return CheckBoard(id, outcome, Hints(exercise.hints, worked_answer))
