"""Puzzles, one after another: the day's own, what is due again, and then fresh ones."""

from functools import cached_property, partial
from typing import Any

from ..drawing import Picture, caption, stack
from ..drawing.markup import Markup, join, tag
from ..questions.generate import check_level
from ..questions.kinds import build
from ..questions.puzzles import THEMES, Puzzle, bank, theme_named
from ..storage.progress import Attempt
from ..storage.record import PuzzleTry
from ..widgets.controls import Controls, bar, folded, quiet
from ..widgets.study import study_over
from .history import History, judge, of_the_day, today
from .question_board import Series

MIXED = "mixed"
DAILY = "The puzzle of the day."
_LOOK = "Look through my latest deals"
AT_ONE_GO = 5
"""How many deals the coach goes through for one press of a button."""


class PuzzleBoard(Series):
    """Only the first answer to each puzzle goes into the record."""

    def __init__(self, theme: str | None, level: int, **widget: Any) -> None:
        self._first_theme = None if theme is None else theme_named(theme)
        self._theme, self._level = self._first_theme, check_level(level)
        super().__init__("Puzzles", **widget)
        self._follow(self._begin)
        self._begin()
        self._redraw()

    @cached_property
    def _saved(self) -> History:
        return History()

    def _begin(self) -> None:
        self._passed: list[str] = []
        """The puzzles set in this sitting. One that was skipped does not come straight back."""
        self._next()

    def _next(self) -> None:
        history, passed, daily = self._saved, self._passed, of_the_day(today())
        fresh = partial(history.fresh, level=self._level, passed=passed)
        own, due = [each for each in history.own_due if each.id not in passed], history.themes_due
        if self._theme:
            self._set(fresh(self._theme))
        elif daily.id not in (*passed, *(each.id for each in history.done_today)):
            self._set(daily, DAILY)
        elif own and (len(passed) % 2 or not due):
            self._set(own[0], "From one of your own games, where you went wrong.")
        elif due:
            theme = due[len(passed) // 2 % len(due)]
            self._set(fresh(theme), "You missed one like this, so it has come back.")
        else:
            turn = len(history.tries) - len(history.done_today) + len(passed)
            self._set(fresh(list(THEMES.values())[turn % len(THEMES)]))

    def _set(self, puzzle: Puzzle, occasion: str = "") -> None:
        self._put(build(puzzle.spec))
        self._puzzle, self._occasion, self._day, self._shown = puzzle, occasion, today(), False
        self._tried = any(each.id == puzzle.id for each in self._saved.done_today)
        self._passed.append(puzzle.id)

    def _answered(self, attempt: Attempt) -> None:
        if not self._tried:
            self._tried = True
            PuzzleTry(id=self._puzzle.id, theme=self._puzzle.theme.name, right=attempt.right).save()

    def _set_theme(self, name: str) -> None:
        self._theme = THEMES.get(name)
        self._next()

    def _look_through(self) -> None:
        for deal in self._saved.unjudged[-AT_ONE_GO:]:
            judge(deal)

    def _render(self, ui: Controls) -> Markup:
        solved = self._answering.solved
        buttons = [self._answering.onward(ui, "Next puzzle", self._next)]
        if self._tried and not (solved or self._shown):
            buttons.append(ui.button("Show the answer", partial(setattr, self, "_shown", True)))
        if self._tried:
            study = partial(study_over, self, self._puzzle.position, "Back to the puzzle")
            buttons.append(ui.button("Study this position", study))
        why = tag("span", "Your costly moves in them become puzzles.", class_="dl-quiet")
        return join(
            quiet(self._status()),
            self._answering.render(ui, self._take_problem, buttons),
            self._shown and not solved and ui.message(self.question.working, tone="hint"),
            self._saved.unjudged and bar(ui.button(_LOOK, self._look_through), why),
            folded("Theme and level", self._menu(ui)),
        )

    def _status(self) -> str:
        puzzle, occasion, done = self._puzzle, self._occasion, self._saved.done_today
        level = f", level {puzzle.level}" if puzzle.level else ""
        tally = f"Right first time today: {sum(each.right for each in done)} of {len(done)}."
        if occasion == DAILY and self._day != today():
            occasion = f"This was the puzzle for {self._day.day} {self._day:%B}. Today has its own."
        return f"{occasion} {puzzle.theme.title}{level}. {tally if done else ''}".strip()

    def _menu(self, ui: Controls) -> Markup:
        themes = {MIXED: "Mixed"} | {name: theme.title for name, theme in THEMES.items()}
        return join(
            ui.choice("Theme", themes, self._theme.name if self._theme else MIXED, self._set_theme),
            self._levels(ui),
            bar(ui.button("The puzzle of the day", lambda: self._set(of_the_day(today()), DAILY))),
        )

    def _picture(self) -> Picture:
        sample = bank(self._first_theme or THEMES["pose"])[0]
        return stack(caption("Puzzles, such as this one."), build(sample.spec).picture())


def puzzles(theme: str | None = None, level: int = 1, **widget: Any) -> PuzzleBoard:
    """Decisions to make, in both games, beginning with the puzzle of the day.

    Or name one theme: "pose", "block", "ending", "discard", "peg" or "race". Levels are 1 to 3.
    """
    return PuzzleBoard(theme, level, **widget)
