"""What the coach needs to know about each game."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Protocol

from ...position.games import Move, game_class
from . import cribbage_judge, english_judge
from .base import Difference, Example


class Judge(Protocol):
    """What each game's module has."""

    COSTS: tuple[float, float, float]
    """The points given up at which a choice becomes a slip, a mistake and a blunder."""

    def values(self, view: Any) -> dict[Move, Fraction]:
        """Each move's worth in points on average, best first."""

    def name(self, view: Any, move: Any) -> str:
        """A move in a sentence, told apart from the view's other moves."""

    def describe(self, view: Any, move: Any) -> str:
        """What a move does, if there is anything to say that holds whatever its rank."""

    def differences(self, view: Any, move: Any, other: Any) -> Iterator[Difference]:
        """The simple facts in favour of one move over another."""

    def record(self, view: Any, move: Any, other: Any) -> str:
        """What the search found for the best move, for when no simple fact tells why."""

    def example(self, view: Any, better: Any, worse: Any) -> Example | None:
        """A likely hand against which the better move does better."""

    def hindsight(self, view: Any, then: Any, later: Any) -> dict[Move, int]:
        """Each move's worth with every tile face up. `later` is the deal after the choice."""


def judge_of(thing: object) -> Judge:
    """The judge for a game, a deal, a round or a view."""
    return english_judge if game_class(thing).name == "english" else cribbage_judge
