"""What the record says: which puzzles are due, what decisions cost, and what is yet to judge."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta

from ..analysis.reviewing import graded, has_choice
from ..errors import DominoError
from ..position import Position
from ..position.base import MOST_STEPS
from ..questions.puzzles import THEMES, Puzzle, Theme, bank
from ..storage import progress, record
from ..storage.record import AidedChoice, CostlyMove, FinishedDeal, JudgedDeal, PuzzleTry

COSTLY = ("mistake", "blunder")
WAITS = (timedelta(days=1), timedelta(days=7))
"""A missed theme comes back after the first of these, and if it is then right, after the second."""


def today() -> date:
    """The learner's own date."""
    return date.fromisoformat(record.now()[:10])


def of_the_day(day: date) -> Puzzle:
    """The same puzzle for everyone. It is taken from the far end of a bank."""
    turn, place = divmod(day.toordinal(), len(THEMES))
    puzzles = bank(list(THEMES.values())[place])
    return puzzles[-1 - turn % len(puzzles)]


@dataclass(frozen=True)
class History:
    """The working learner's deals and puzzles. Making one reads them."""

    deals: dict[str, FinishedDeal] = field(default_factory=FinishedDeal.firsts)
    judged: dict[str, JudgedDeal] = field(default_factory=JudgedDeal.firsts)
    costly: dict[str, CostlyMove] = field(default_factory=CostlyMove.firsts)
    tries: list[PuzzleTry] = field(default_factory=PuzzleTry.every)
    read_on: date = field(default_factory=today)
    """This makes it news to a page that has been open since yesterday."""

    @property
    def unjudged(self) -> list[FinishedDeal]:
        """The deals that the coach has yet to see, oldest first."""
        return [deal for id, deal in self.deals.items() if id not in self.judged]

    def costs(self, game: str) -> list[tuple[date, float]]:
        """Each judged deal's day, and the mean cost of its decisions."""
        return [
            (deal.day, judged.cost / judged.choices)
            for id, deal in self.deals.items()
            if deal.game == game and (judged := self.judged.get(id)) and judged.choices
        ]

    @property
    def accuracy(self) -> dict[str, tuple[int, int]]:
        """Each theme that has been tried, with the puzzles right and the puzzles tried."""
        tried = Counter(each.theme for each in self.tries)
        right = Counter(each.theme for each in self.tries if each.right)
        return {name: (right[name], tried[name]) for name in THEMES if tried[name]}

    @property
    def done_today(self) -> list[PuzzleTry]:
        day = today()
        return [each for each in self.tries if each.day == day]

    @property
    def themes_due(self) -> list[Theme]:
        """The missed themes whose day has come, the longest overdue first."""
        now = today()
        due: dict[str, date] = {}
        waits_left: dict[str, list[timedelta]] = {}
        for each in self.tries:
            day = each.day if each.day <= now else date.min  # Its clock was ahead.
            if not each.right:
                waits_left[each.theme] = list(WAITS)
            elif due.get(each.theme, date.max) > day:
                continue
            waits = waits_left[each.theme]
            due[each.theme] = day + waits.pop(0) if waits else date.max
        in_turn = sorted(due, key=due.__getitem__)
        return [THEMES[name] for name in in_turn if name in THEMES and due[name] <= now]

    @property
    def own_due(self) -> list[Puzzle]:
        """The learner's costly moves, latest first, until each is solved. A miss waits a day."""
        settled = {each.id for each in self.tries if each.right}
        settled |= {each.id for each in self.done_today}
        found = []
        for move in reversed(self.costly.values()):
            if move.id not in settled:
                with suppress(*progress.BAD_DATA):
                    found.append(Puzzle.read(move.puzzle))
        return found

    def fresh(self, theme: Theme, level: int, passed: Iterable[str]) -> Puzzle:
        """The first puzzle not yet seen, at this level if any is left, or the longest unseen."""
        order = [*(each.id for each in self.tries), *passed]
        last_seen = {id: place for place, id in enumerate(order)}
        daily = of_the_day(today())
        others = (puzzle for puzzle in bank(theme) if puzzle != daily)
        return min(others, key=lambda each: (last_seen.get(each.id, -1), abs(each.level - level)))


def judge(deal: FinishedDeal) -> None:
    """Record what the learner's unaided choices cost, and keep the costliest as a puzzle."""
    try:
        made = unaided(deal)
    except DominoError:  # A damaged line counts as a deal with no choices, and is not tried again.
        made = {}
    choices = [
        graded(step, position.views[step], position.steps[step])
        for step, position in made.items()
        if has_choice(position.views[step])
    ]
    if costly := [choice for choice in choices if choice.grade in COSTLY]:
        worst = max(costly, key=lambda choice: choice.importance)
        puzzle = Puzzle.of(made[worst.step].at(worst.step))
        if worst.chosen.move not in puzzle.best(worst.view):
            CostlyMove(id=puzzle.id, puzzle=puzzle.spec).save()
    # Points given up in order to win the game are not a cost.
    cost = sum(float(choice.cost) for choice in choices if choice.grade != "best")
    JudgedDeal(id=deal.id, choices=len(choices), cost=float(round(cost, 3))).save()


def unaided(deal: FinishedDeal) -> dict[int, Position]:
    """For each step that followed no hint, a position that has it as it was first made.

    A move that was taken back counts, and the one made in its place does not. To leave out both
    would reward undoing the bad ones.
    """
    ended, aided = Position.read(deal.position), AidedChoice.firsts()
    made = {}
    for step in range(MOST_STEPS):
        if not (aid := aided.get(f"{deal.id}/{step}")):
            made[step] = ended
        elif aid.first_try:
            made[step] = Position.read(aid.first_try)
    return {step: position for step, position in made.items() if step < len(position.steps)}
