"""The learner's record: finished games and deals, what their choices cost, and puzzles tried.

Each is a file of lines that is only ever added to. A deal that is taken back and finished again
is written twice under one id, and the first stands.
"""

from dataclasses import asdict, dataclass, field
from datetime import date, datetime
from functools import partial
from typing import Any, ClassVar, Self

from .._support.records import read_as
from . import progress


def now() -> str:
    """The time on the learner's own clock, since a day's puzzles follow their own days."""
    return datetime.now().astimezone().isoformat(timespec="microseconds")


@dataclass(frozen=True, kw_only=True)
class RecordLine:
    """One line of the record. A subclass names its file."""

    file: ClassVar[str]
    id: str
    at: str = field(default_factory=lambda: now())

    def __post_init__(self) -> None:
        date.fromisoformat(self.at[:10])  # A line with no day is damaged.

    @property
    def day(self) -> date:
        return date.fromisoformat(self.at[:10])

    def save(self) -> None:
        progress.current().append("record", self.file, asdict(self))

    @classmethod
    def every(cls) -> list[Self]:
        """All such lines, oldest first."""
        return progress.current().lines("record", cls.file, partial(read_as, cls))

    @classmethod
    def firsts(cls) -> dict[str, Self]:
        """The first line written under each id, oldest first."""
        found: dict[str, Self] = {}
        for line in cls.every():
            found.setdefault(line.id, line)
        return found


@dataclass(frozen=True, kw_only=True)
class FinishedGame(RecordLine):
    """A whole game against the computer. Its deals' ids are its own, a slash and a number."""

    file = "games"
    game: str
    opponent: str
    target: int
    mine: int
    theirs: int


@dataclass(frozen=True, kw_only=True)
class FinishedDeal(RecordLine):
    """A deal or a round, as a position's line from the learner's seat."""

    file = "deals"
    game: str
    position: str


@dataclass(frozen=True, kw_only=True)
class AidedChoice(RecordLine):
    """A choice made after a hint, or made again. Its id is its deal's, a slash and a step's number.

    Only the first line counts, so a move that was hinted and then undone stays hinted.
    """

    file = "aided"
    first_try: str = ""
    """The position just after the move that was taken back. It is empty for a hint."""


@dataclass(frozen=True, kw_only=True)
class JudgedDeal(RecordLine):
    """How many unaided choices the learner made in a finished deal, and what they cost."""

    file = "judged"
    choices: int
    cost: float


@dataclass(frozen=True, kw_only=True)
class CostlyMove(RecordLine):
    """A position in which the learner went badly wrong, as a puzzle's plain data."""

    file = "costly"
    puzzle: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class PuzzleTry(RecordLine):
    """The first answer to a puzzle, each time that it was set."""

    file = "puzzles"
    theme: str
    right: bool
