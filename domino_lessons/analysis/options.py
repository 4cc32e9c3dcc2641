"""A move as the coach weighs it, and the facts that tell two moves apart."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, Self, TypeVar

from .. import block
from .._support.words import listed
from ..position.games import Move, written
from ..tile import Drawn, Tiles

DECISIVE = 100
"""The weight of a difference that settles the matter by itself."""
T = TypeVar("T", covariant=True)


class Ranking(Drawn, tuple[T, ...]):
    """A tuple of choices, with the best first."""

    __slots__ = ()

    def __str__(self) -> str:
        return "\n".join(map(str, self))


@dataclass(frozen=True)
class Difference:
    """A fact in favour of one move over another, which the player can check from their seat."""

    weight: float
    """Roughly what such a difference is worth, in points."""
    merit: str
    """The fact as said of the move that it favours, which is written `{it}`."""
    drawback: str
    """The same fact as said of the other move."""


@dataclass(frozen=True)
class Example:
    """A hand that the opponent may hold, and how the play goes after each of two moves."""

    hand: Tiles
    lines: tuple[str, str]
    """The better move's line, then the other's. Each is a sentence that ends with its result."""
    values: tuple[int, int]

    def __str__(self) -> str:
        return " ".join([f"Suppose that your opponent holds {self.hand}.", *self.lines])


class Option:
    """One of a seat's moves, with its worth in points on average."""

    NEXT_TO_NOTHING: ClassVar[float] = 0.125
    """A smaller gap between two moves needs no explaining."""

    def __init__(self, view: Any, move: Any, value: Fraction) -> None:
        self.view, self.move, self.value, self.name = view, move, value, move_name(view, move)

    def describe(self) -> str:
        """What it does, if there is anything to say that holds whatever its rank."""
        raise NotImplementedError

    def advantages(self, other: Self) -> Iterable[Difference]:
        """The simple facts in its favour."""
        raise NotImplementedError

    def record(self, other: Self | None) -> str:
        """What the search found for the best move, for when no simple fact tells why."""
        return ""

    def example(self, other: Self) -> Example | None:
        """A likely hand against which it does better."""
        return None


def move_name(view: Any, move: Move) -> str:
    """A move in a sentence, told apart from the view's other moves."""
    if isinstance(move, block.Move) and move.tile:
        both_ends = len(view.line.moves(move.tile)) > 1
        return f"{move.tile} against the {move.end}" if both_ends else str(move.tile)
    return f"discarding {listed(move)}" if isinstance(move, Tiles) else written(move)


def share(part: int, whole: int) -> str:
    """So many of the opponent's possible hands."""
    if part == whole:
        return "every hand your opponent may hold"
    said = short_share(part, whole)
    among = f"{whole:,} hands" if said[-1].isdigit() else "hands"
    return f"{said} of the {among} your opponent may hold"


def short_share(part: int, whole: int) -> str:
    """The same, where a sentence has named the hands. It is never rounded to all or none."""
    if part in (0, whole):
        return "every hand" if part else "none"
    if whole > 100 and whole <= 100 * part <= 99 * whole:
        return f"{part / whole:.0%}"
    return f"{part:,}"
