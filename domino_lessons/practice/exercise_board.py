"""A Python exercise in a notebook, a script or a test."""

import sys
from functools import cached_property
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from ..drawing import Picture, caption, hands, stack
from ..drawing.markup import Markup, join, tag
from ..errors import DominoError
from ..questions.catalogue import entry
from ..questions.code import EXERCISES
from ..questions.code.exercise import Exercise
from ..questions.code.trial import Outcome, trial
from ..storage import progress
from ..widgets.board import Board
from ..widgets.controls import Controls, apart, bar, folded, laid_out, link, quiet
from .checked_code import checked_code, watch_cells
from .hints import Hints

_TONES = {"right": "right", "wrong": "wrong", "not attempted": "hint"}
_NOT_YET_RUN = Outcome("not attempted", "Run the cell to check your answer.")


class CheckBoard(Board):
    """What happened when a function was tried. It is true only if the function was right."""

    def __init__(self, id: str, outcome: Outcome, hints: Hints, warning: str) -> None:
        super().__init__("Check")
        self._id, self._outcome, self._hints, self._not_kept = id, outcome, hints, warning
        self._displayed = False
        self._follow(self._forget, [id])
        self._redraw()

    @property
    def passed(self) -> bool:
        return self._outcome.status == "right"

    def __bool__(self) -> bool:
        # In a notebook, a failed `assert check(...)` would otherwise give no reason.
        if not self.passed and not self._displayed and get_ipython():
            display(self)
        return self.passed

    def __repr__(self) -> str:
        lines = self._outcome.message, *self._outcome.details, self._not_kept
        return "\n".join(filter(None, lines))

    def _forget(self) -> None:
        self._outcome, self._not_kept, self._hints.taken = _NOT_YET_RUN, "", 0

    @cached_property
    def _saved(self) -> progress.Attempt | None:
        """The last code that passed. With nothing written, the last of any kind will do."""
        if self.passed:
            return None
        kept = [each for each in progress.current().attempts(self._id) if each.answer]
        passed = [each for each in kept if each.right]
        if self._outcome.status == "not attempted":
            passed = passed or kept
        return passed[-1] if passed else None

    def _render(self, ui: Controls) -> Markup:
        outcome, hints = self._outcome, self._hints
        rows = [laid_out(name, row, totals=name == "totals") for name, row in outcome.tiles.items()]
        model = self.passed and not progress.in_solutions() and hints.worked_answer
        return join(
            ui.message(outcome.message, tone=_TONES[outcome.status]),
            bool(rows) and apart(rows),
            bool(outcome.details) and tag("pre", "\n".join(outcome.details)),
            ui.message(self._not_kept, tone="hint"),
            not self.passed and [bar(hints.button(ui)), hints.shown(ui)],
            bool(model) and tag("p", link("Compare it with the model answer", hints.worked_answer)),
            self._saved and _code_to_copy(self._saved),
        )

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        self._displayed = True
        return super()._repr_mimebundle_(**options)

    def _picture(self) -> Picture:
        outcome = self._outcome
        if outcome.status == "not attempted":
            return caption("Write your answer above, and run the cell to check it.")
        tiles = [hands(outcome.tiles)] if outcome.tiles else []
        verdict = caption(f"{'✓' if self.passed else '✗'} {outcome.message}")
        return stack(verdict, *tiles, *map(caption, outcome.details))


def _code_to_copy(attempt: progress.Attempt) -> Markup:
    return folded(
        "Your earlier code, which passed" if attempt.right else "The code that you last checked",
        quiet("It is all that you had run. Your answer is near the end."),
        tag("pre", attempt.answer),
        bar(tag("button", "Copy", type="button", class_="dl-button", data_copy=True)),
    )


def check(id: str | Exercise, function: object) -> CheckBoard:
    """Try your function, or class, on many inputs, and show the smallest on which it fails.

    `id` names one of the course's exercises, or is one that a lecturer made with `exercise`.
    The result is true only if the function is right, and its text is the feedback.
    """
    if isinstance(id, Exercise):
        exercise, id, worked_answer = id, id.id, ""
    else:
        found = entry(id)
        if found.part != "python":
            raise DominoError(f'{id} is a game question: use ask("{id}").')
        exercise, worked_answer = EXERCISES[id], found.worked_answer
    watch_cells()
    outcome, warning = trial(exercise, function), ""
    # Running a model answer in solutions/ is not the learner's own work.
    if outcome.status != "not attempted" and not progress.in_solutions():
        kept, right = checked_code(id, function), outcome.status == "right"
        last = [(each.answer, each.right) for each in progress.current().attempts(id)[-1:]]
        if last != [(kept.script, right)]:
            progress.current().record(id, progress.Attempt(kept.script, right))
        warning = kept.warning if right else ""
    board = CheckBoard(id, outcome, Hints(exercise.hints, worked_answer), warning)
    if not get_ipython():
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        print(repr(board).encode(encoding, "replace").decode(encoding))
    return board
