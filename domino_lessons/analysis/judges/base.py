"""The questions that the coach asks of either game."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

from ...position.games import Deal, Move, View
from ...tile import Tiles

D = TypeVar("D", bound=Deal)
V = TypeVar("V", bound=View)
DECISIVE = 100
"""The weight of a difference that settles the matter by itself."""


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


class Judge(ABC, Generic[D, V]):
    """One game's values, and its words for them."""

    costs: tuple[float, float, float]
    """The points given up at which a choice becomes a slip, a mistake and a blunder."""

    @abstractmethod
    def values(self, view: V) -> dict[Move, Fraction]:
        """Each move's worth in points on average, best first."""

    def chances(self, view: V) -> dict[Move, float]:
        """Each move's chance of winning the game, best first, if the game has such figures."""
        return {}

    def for_the_game(self, view: V, likeliest: Any, richest: Any) -> str:
        """Why the move that wins most often is not the one that scores most."""
        return ""

    @abstractmethod
    def name(self, view: V, move: Any) -> str:
        """A move in a sentence, told apart from the view's other moves."""

    @abstractmethod
    def describe(self, view: V, move: Any) -> str:
        """What a move does, if there is anything to say that holds whatever its rank."""

    @abstractmethod
    def differences(self, view: V, move: Any, other: Any) -> Iterator[Difference]:
        """The simple facts in favour of one move over another."""

    @abstractmethod
    def record(self, view: V, move: Any, other: Any) -> str:
        """What the search found for the best move, for when no simple fact tells why."""

    @abstractmethod
    def example(self, view: V, better: Any, worse: Any) -> Example | None:
        """A likely hand against which the better move does better."""

    @abstractmethod
    def hidden(self, view: V) -> tuple[Tiles, Tiles]:
        """The tiles that the opponent may hold, and any of which they must hold at least one."""

    @abstractmethod
    def check_reviewable(self, deal: D) -> None:
        """Refuse a deal whose review would give away tiles."""

    @abstractmethod
    def choice(self, view: V) -> V | None:
        """The view of a seat that is about to move, or None if its moves all come to the same."""

    @abstractmethod
    def hindsight(self, view: V, then: D, later: D) -> dict[Move, int]:
        """Each move's worth with every tile face up. `later` is the deal after the choice."""


def share(part: int, whole: int) -> str:
    """So many of the hands, never rounded to all or none."""
    if part in (0, whole):
        return "every hand" if part else "none of the hands"
    if whole <= 100:
        return f"{part} of the {whole} hands"
    if not whole <= 100 * part <= 99 * whole:
        return f"{part:,} of the {whole:,} hands"
    return f"{part / whole:.0%} of the hands"


def short_share(part: int, whole: int) -> str:
    """A second share in a sentence whose first has named the hands."""
    return share(part, whole).partition(" of the ")[0]
