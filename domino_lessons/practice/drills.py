"""Endless fresh questions that come back to whatever went wrong."""

import random
from collections.abc import Iterable
from typing import Any

from ..drawing import Picture, caption, face_down, stack
from ..drawing.markup import Markup, join
from ..errors import check_name
from ..questions.generate import check_level
from ..questions.kinds import build
from ..questions.question import COUNTING
from ..questions.topics import generate
from ..storage import progress
from ..widgets.controls import Controls, folded, quiet
from .question_board import Series

TOPICS = {
    "counting": ("Counting a hand", ("count",)),
    "pegging": ("Pegging", ("peg", "peg_each", "playable")),
    "moves": ("Legal moves", ("fits", "any_move", "both_ends")),
    "scoring": ("Scoring a deal", ("out", "block")),
}
REMEMBERED = 5
"""How many of the latest first tries at each recipe are searched for unfinished business."""


def _owed(history: Iterable[progress.Attempt]) -> list[str]:
    """The mistakes not yet put right, oldest first. "" is one that has no name."""
    owed: list[str] = []
    for attempt in history:
        if attempt.right:
            owed = owed[1:]
        elif COUNTING in attempt.answer:  # The working of the try before, which names its mistake.
            owed = [*owed[:-1], attempt.mistake]
        else:
            owed = [*owed, attempt.mistake]
    return owed


class Drill(Series):
    """A drill. It saves the first try at each question, under "drill-" and the recipe's name."""

    def __init__(self, topic: str, level: int, seed: int | str | None, **widget: Any) -> None:
        self._level = check_level(level)
        self._title, self._recipes = TOPICS[check_name(topic, TOPICS, "drill")]
        super().__init__(f"Drill: {self._title}", **widget)
        self._seed = random.SystemRandom().random() if seed is None else seed
        # A seeded drill ignores earlier days, so the same answers always bring the same questions.
        self._remembered = self._recipes if seed is None else ()
        self._follow(self._begin, [f"drill-{recipe}" for recipe in self._remembered])
        self._begin()
        self._opening = None if seed is None else self.question
        self._redraw()

    def _begin(self) -> None:
        self._owed: list[tuple[str, str]] = []
        self._known: set[progress.Attempt] = set()
        self._asked = self._tried = self._right = 0
        self._returning = False
        self._take_in()
        self._next()

    def _take_in(self) -> bool:
        """Owe what was missed elsewhere: on another day, in another tab, or in a restored file."""
        for recipe in self._remembered:
            attempts = progress.current().attempts(f"drill-{recipe}")[-REMEMBERED:]
            news = [attempt for attempt in attempts if attempt not in self._known]
            self._owed += [(recipe, mistake) for mistake in _owed(news)]
            self._known.update(news)
        return False  # The question on show stays.

    def _next(self) -> None:
        self._returning = bool(self._owed) and not self._returning
        in_turn = self._recipes[self._asked % len(self._recipes)], ""
        self._recipe, self._catching = self._owed.pop(0) if self._returning else in_turn
        self._first: progress.Attempt | None = None
        seed = f"{self._seed}/{self._asked}"
        self._put(build(generate(self._recipe, self._level, seed, catching=self._catching)))
        self._asked += 1

    def _answered(self, attempt: progress.Attempt) -> None:
        if not self._first:
            self._first, self._debt = attempt, len(self._owed)
            self._tried += 1
            self._right += attempt.right
            if not attempt.right:
                self._owed.append((self._recipe, attempt.mistake or self._catching))
        elif attempt.mistake and attempt.answer.startswith(self._first.answer + COUNTING):
            self._owed[self._debt] = (self._recipe, attempt.mistake)
        else:
            return
        self._known.add(attempt)
        progress.current().record(f"drill-{self._recipe}", attempt)

    def _render(self, ui: Controls) -> Markup:
        onward = self._answering.onward(ui, "Next question", self._next)
        status = f"{self._title}, level {self._level}."
        status += f" Right first time: {self._right} of {self._tried}." if self._tried else ""
        status += " This one is like one that you missed." if self._returning else ""
        return join(
            quiet(status),
            self._answering.render(ui, self._take_problem, onward),
            folded("Change the level", self._levels(ui)),
        )

    def _picture(self) -> Picture:
        first = self._opening.picture() if self._opening else face_down(5)
        return stack(caption(f"{self._title}: a drill with fresh tiles every time."), first)


def drill(topic: str, level: int = 1, *, seed: int | str | None = None, **widget: Any) -> Drill:
    """Practise "counting", "pegging", "moves" or "scoring", at level 1, 2 or 3.

    It also takes what any ipywidget takes, such as `layout`.
    """
    return Drill(topic, level, seed, **widget)
