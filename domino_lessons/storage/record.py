"""The learner's record: finished games and deals, what their choices cost, and puzzles tried.

Each is a file of lines that is only ever added to. A deal that is taken back and finished again
is written twice under one id, and the first stands.
"""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, fields
from datetime import date, datetime
from functools import partial
from typing import Any, ClassVar, Self

from . import progress

FOLDER = "record"
_TYPES = {"str": str, "int": int, "bool": bool, "float": float, "dict[str, Any]": dict}


def now() -> str:
    """The time on the learner's own clock, since a day's puzzles follow their own days."""
    return datetime.now().astimezone().isoformat(timespec="microseconds")


@dataclass(frozen=True, kw_only=True)
class RecordLine:
    """One line of the record. A subclass names its file."""

    file: ClassVar[str]
    id: str
    at: str = field(default_factory=lambda: now())

    @property
    def day(self) -> date:
        """The day on which it was written."""
        return date.fromisoformat(self.at[:10])

    def save(self) -> None:
        """Add the line to the record."""
        progress.current().append(FOLDER, self.file, asdict(self))

    @classmethod
    def every(cls) -> list[Self]:
        """All such lines, oldest first."""
        shape = {each.name: _TYPES[str(each.type)] for each in fields(cls)}
        return progress.current().lines(FOLDER, cls.file, partial(cls._read, shape))

    @classmethod
    def firsts(cls) -> dict[str, Self]:
        """The first line written under each id, oldest first."""
        found: dict[str, Self] = {}
        for line in cls.every():
            found.setdefault(line.id, line)
        return found

    @classmethod
    def _read(cls, shape: dict[str, type], stored: Any) -> Self:
        if stored["version"] != progress.VERSION:
            raise ValueError("another version")
        if any(type(stored[name]) is not kind for name, kind in shape.items()):
            raise ValueError("a field is of the wrong kind")
        date.fromisoformat(stored["at"][:10])
        return cls(**{name: stored[name] for name in shape})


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
