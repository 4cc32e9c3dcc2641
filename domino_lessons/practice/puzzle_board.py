"""Puzzles, one after another: the day's own, what is due again, and then fresh ones."""

from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Any

from ..drawing import Picture, stack
from ..drawing.figure import caption
from ..drawing.markup import Markup, join, tag
from ..position import Position
from ..questions.generate import LEVELS, check_level
from ..questions.kinds import build
from ..questions.puzzles import THEMES, Puzzle, bank, theme_named
from ..storage.progress import Attempt
from ..storage.record import FinishedDeal, PuzzleTry
from ..widgets.controls import Controls, bar, folded, quiet
from ..widgets.study import study_over
from . import deal_review
from .answer_view import AnswerView
from .hints import Hints
from .question_board import AnswerBoard
from .schedule import Schedule, of_the_day, today

MIXED = "mixed"
DAILY = "The puzzle of the day."


@dataclass
class _Set:
    """The puzzle on the board, why it was chosen, and how far the learner has got with it."""

    puzzle: Puzzle
    occasion: str
    day: date
    tried: bool = False
    shown: bool = False


class PuzzleBoard(AnswerBoard):
    """Only the first answer to each puzzle goes into the record."""

    def __init__(self, theme: str | None, level: int, **widget: Any) -> None:
        self._first_theme = None if theme is None else theme_named(theme)
        self._theme, self._level = self._first_theme, check_level(level)
        super().__init__("Puzzles", **widget)
        self._saved = self._follow(
            lambda: (Schedule.now(), deal_review.unjudged()), start_again=self._begin
        )
        self._begin()
        self._redraw()

    def _begin(self) -> None:
        self._passed: list[str] = []
        """The puzzles set in this sitting. One that was skipped does not come straight back."""
        self._next()

    @property
    def _schedule(self) -> Schedule:
        """Today's, even if the page has been open since yesterday."""
        return replace(self._saved.value[0], day=today())

    @property
    def _waiting(self) -> list[FinishedDeal]:
        return self._saved.value[1]

    def _choose(self) -> tuple[Puzzle, str]:
        schedule = self._schedule
        if self._theme:
            return schedule.fresh(self._theme, self._level, self._passed), ""
        daily = of_the_day(schedule.day)
        if daily.id not in (*self._passed, *(each.id for each in schedule.done_today)):
            return daily, DAILY
        own = [puzzle for puzzle in schedule.own_due if puzzle.id not in self._passed]
        if own and (len(self._passed) % 2 or not schedule.themes_due):
            return own[0], "From one of your own games, where you went wrong."
        if due := schedule.themes_due:
            theme = due[len(self._passed) // 2 % len(due)]
            again = "You missed one like this, so it has come back."
            return schedule.fresh(theme, self._level, self._passed), again
        turn = len(schedule.tries) - len(schedule.done_today) + len(self._passed)
        theme = list(THEMES.values())[turn % len(THEMES)]
        return schedule.fresh(theme, self._level, self._passed), ""

    def _next(self) -> None:
        self._put(*self._choose())

    def _put(self, puzzle: Puzzle, occasion: str) -> None:
        question = build(puzzle.spec)
        self._answering = AnswerView(question, Hints(question.hints), self._fields, self._answered)
        tried = any(each.id == puzzle.id for each in self._schedule.done_today)
        self._set = _Set(puzzle, occasion, today(), tried)
        self._passed.append(puzzle.id)
        self._stamp += 1

    def _answered(self, attempt: Attempt) -> None:
        if not self._set.tried:
            self._set.tried, puzzle = True, self._set.puzzle
            PuzzleTry(id=puzzle.id, theme=puzzle.theme.name, right=attempt.right).save()

    def _set_theme(self, name: str) -> None:
        self._theme = THEMES.get(name)
        self._next()

    def _set_level(self, level: str) -> None:
        self._level = int(level)
        self._next()

    def _look_through(self) -> None:
        for deal in self._waiting[-deal_review.AT_ONE_GO :]:
            deal_review.judge(deal)

    def _study(self) -> None:
        study_over(self, Position.read(self._set.puzzle.position), "Back to the puzzle")

    def _render(self, ui: Controls) -> Markup:
        now, solved = self._set, self._answering.solved
        buttons = [ui.button("Next puzzle", self._next, primary=solved, data_urgent=solved)]
        if now.tried and not (solved or now.shown):
            buttons.append(ui.button("Show the answer", partial(setattr, now, "shown", True)))
        if now.tried:
            buttons.append(ui.button("Study this position", self._study))
        return join(
            quiet(self._status()),
            self._answering.render(ui, self._take_problem, buttons),
            now.shown and not solved and ui.message(self.question.working, tone="hint"),
            self._own_games(ui),
            folded("Theme and level", self._menu(ui)),
        )

    def _status(self) -> str:
        puzzle, done = self._set.puzzle, self._schedule.done_today
        level = f", level {puzzle.level}" if puzzle.level else ""
        tally = f"Right first time today: {sum(each.right for each in done)} of {len(done)}."
        occasion, day = self._set.occasion, self._set.day
        if occasion == DAILY and day != today():
            occasion = f"This was the puzzle for {day.day} {day:%B}. Today has its own."
        return f"{occasion} {puzzle.theme.title}{level}. {tally if done else ''}".strip()

    def _own_games(self, ui: Controls) -> Markup:
        if not self._waiting:
            return Markup()
        return bar(
            ui.button("Look through my latest deals", self._look_through),
            tag("span", "Your costly moves in them become puzzles.", class_="dl-quiet"),
        )

    def _menu(self, ui: Controls) -> Markup:
        themes = {MIXED: "Mixed"} | {name: theme.title for name, theme in THEMES.items()}
        levels = {str(level): str(level) for level in LEVELS}
        return join(
            ui.choice("Theme", themes, self._theme.name if self._theme else MIXED, self._set_theme),
            ui.choice("Level", levels, str(self._level), self._set_level),
            bar(ui.button("The puzzle of the day", lambda: self._put(of_the_day(today()), DAILY))),
        )

    def _picture(self) -> Picture:
        sample = bank(self._first_theme or THEMES["pose"])[0]
        return stack(caption("Puzzles, such as this one."), build(sample.spec).picture())


def puzzles(theme: str | None = None, level: int = 1, **widget: Any) -> PuzzleBoard:
    """Decisions to make, in both games, beginning with the puzzle of the day.

    Or name one theme: "pose", "block", "ending", "discard", "peg" or "race". Levels are 1 to 3.
    """
    return PuzzleBoard(theme, level, **widget)
