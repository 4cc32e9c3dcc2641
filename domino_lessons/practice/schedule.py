"""Which puzzle comes next: the day's own, those that are due again, and then fresh ones."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self

from ..questions.puzzles import THEMES, Puzzle, Theme, bank
from ..storage import record
from ..storage.progress import BAD_DATA
from ..storage.record import CostlyMove, PuzzleTry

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


def comes_back(tries: Iterable[PuzzleTry], today: date) -> dict[str, date]:
    """The day on which each missed theme is due. A miss from a clock that was ahead is due now."""
    waiting: dict[str, tuple[date, int]] = {}
    for each in tries:
        day = each.day if each.day <= today else date.min
        if not each.right:
            waiting[each.theme] = day + WAITS[0], 0
        elif each.theme in waiting and waiting[each.theme][0] <= day:
            stage = waiting.pop(each.theme)[1] + 1
            if stage < len(WAITS):
                waiting[each.theme] = day + WAITS[stage], stage
    return {theme: day for theme, (day, _) in waiting.items() if theme in THEMES}


@dataclass(frozen=True)
class Schedule:
    """What the record says on one day."""

    day: date
    tries: Sequence[PuzzleTry]
    costly: Sequence[CostlyMove]

    @classmethod
    def now(cls) -> Self:
        """Today's, from the saved record."""
        return cls(today(), PuzzleTry.every(), list(CostlyMove.firsts().values()))

    @property
    def done_today(self) -> list[PuzzleTry]:
        """Today's tries."""
        return [each for each in self.tries if each.day == self.day]

    @property
    def themes_due(self) -> list[Theme]:
        """The missed themes whose day has come, the longest overdue first."""
        days = comes_back(self.tries, self.day)
        return [
            THEMES[name] for name in sorted(days, key=days.__getitem__) if days[name] <= self.day
        ]

    @property
    def own_due(self) -> list[Puzzle]:
        """The learner's costly moves, latest first, until each is solved. A miss waits a day."""
        settled = {each.id for each in self.tries if each.right or each.day == self.day}
        found = []
        for move in reversed(self.costly):
            if move.id not in settled:
                with suppress(*BAD_DATA):
                    found.append(Puzzle.read(move.puzzle))
        return found

    def fresh(self, theme: Theme, level: int, passed: Iterable[str] = ()) -> Puzzle:
        """The first puzzle not yet seen, at this level if any is left, or the longest unseen."""
        order = [*(each.id for each in self.tries), *passed]
        last_seen = {id: place for place, id in enumerate(order)}
        daily = of_the_day(self.day)
        others = (puzzle for puzzle in bank(theme) if puzzle != daily)
        return min(others, key=lambda each: (last_seen.get(each.id, -1), abs(each.level - level)))
