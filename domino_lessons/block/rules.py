"""What may be played and what it scores: the English rules, and house rules that change them."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, Self, TypeAlias, TypeVar

from .._support.words import listed, quoted
from ..errors import BadRule, DominoError
from ..tile import Drawn, Tiles
from .line import Line, Move

NAMES = ("A", "B")
Hands: TypeAlias = tuple[Tiles, Tiles]
Points: TypeAlias = tuple[int, int]
Ending: TypeAlias = Literal["out", "block", "tie"]
T = TypeVar("T")
_MORE_MOVES_THAN_ANY_HAND = 100


class Rules:
    """The English game. For house rules, make a subclass and override only what differs."""

    def moves(self, hand: Tiles, line: Line) -> Iterable[Move]:
        """The legal ways to lay a tile: any of `line.moves(hand)`. With none, a player says go."""
        return line.moves(hand)

    def points(self, line: Line) -> int:
        """What the move that made this line scores at once."""
        return 0

    def score(self, hands: Hands) -> int:
        """What the end of the deal is worth to seat 0, below 0 for a loss."""
        return Result.of(hands).value(0)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


ENGLISH = Rules()


@dataclass(frozen=True)
class Result(Drawn):
    """How a deal ended, and who scored what for that ending."""

    kind: Ending
    winner: int | None
    points: int
    tiles: Tiles
    """The tiles whose pips were scored."""
    hands: Hands
    by_house_rule: bool = False

    @classmethod
    def of(cls, hands: Hands) -> Self:
        """Score a finished deal of the English game from what is left in the hands."""
        for seat in (0, 1):
            if not hands[seat]:
                return cls("out", seat, hands[1 - seat].pips, hands[1 - seat], hands)
        if hands[0].pips == hands[1].pips:
            return cls("tie", None, 0, Tiles(), hands)
        lighter = 0 if hands[0].pips < hands[1].pips else 1
        both = Tiles(hands[0] + hands[1])
        return cls("block", lighter, both.pips, both, hands)

    def value(self, seat: int) -> int:
        """The score from one seat's side: above 0 for a win, below for a loss."""
        return self.points if seat == self.winner else -self.points

    def added_to(self, points: Points) -> Points:
        """Each seat's points, once this ending is scored."""
        return points if self.winner is None else _added(points, self.winner, self.points)

    def __str__(self) -> str:
        if self.by_house_rule:
            out = [f"{NAMES[seat]} has played out" for seat in (0, 1) if not self.hands[seat]]
            ending = out[0] if out else "Neither can play"
            if self.winner is None:
                return f"{ending}. By the house rules, nobody scores for that."
            return f"{ending}. By the house rules, {NAMES[self.winner]} scores {self.points}."
        a, b = (hand.pips for hand in self.hands)
        if self.winner is None:
            return f"Neither can play, and the hands are level at {a} pips. Nobody scores."
        winner, loser = NAMES[self.winner], NAMES[1 - self.winner]
        if self.kind == "out":
            return f"{winner} has played out, and scores the pips in {loser}'s hand: {self.points}."
        return (
            f"Neither can play. A has {a} and B has {b}, so {winner} has the lighter hand "
            f"and scores both: {a} + {b} = {self.points}."
        )


# The games ask the rules through these, so that a faulty house rule gets a clear message.


def check_rules(rules: Rules | None) -> Rules:
    """The rules to play by. Any that change nothing are the English game's."""
    if rules is None:
        return ENGLISH
    if not isinstance(rules, Rules):
        name = rules.__name__ if isinstance(rules, type) and issubclass(rules, Rules) else "House"
        raise DominoError(
            f"{quoted(getattr(rules, '__name__', rules))} is not a set of rules. Make a subclass "
            f"of block.Rules, and give it with brackets, as in rules={name}()."
        )
    changed = any(overrides(rules, method) for method in ("moves", "points", "score"))
    return rules if changed else ENGLISH


def is_english(rules: Rules) -> bool:
    """Whether rules that have been through `check_rules` are the English game's."""
    return type(rules) is Rules


def overrides(rules: Rules, method: str) -> bool:
    """Whether these rules have a method of their own in place of the English game's."""
    return getattr(type(rules), method) is not getattr(Rules, method)


def legal_moves(rules: Rules, hand: Tiles, line: Line) -> tuple[Move, ...]:
    """What `rules.moves` allows."""
    fits = line.moves(hand)
    if is_english(rules):
        return fits

    def checked(moves: Any) -> tuple[Move, ...]:
        if isinstance(moves, str):
            raise TypeError
        return tuple(dict.fromkeys(fits[fits.index(move)] for move in moves))

    return _ask(rules, "moves", (hand, line), checked, "a list of moves from line.moves(hand)")


def scored(rules: Rules, points: Points, seat: int, move: Move, line: Line) -> Points:
    """Each seat's points, once a seat's move has made this line."""
    if is_english(rules) or move.tile is None:
        return points
    return _added(points, seat, _ask(rules, "points", (line,), _whole, "a whole number"))


def result_of(rules: Rules, hands: Hands) -> Result:
    """The end of a deal, as `rules.score` has it."""
    if not overrides(rules, "score"):
        return Result.of(hands)
    value: int = _ask(rules, "score", (hands,), _whole, "a whole number")
    winner = None if value == 0 else 0 if value > 0 else 1
    kind: Ending = "out" if not all(hands) else "block" if value else "tie"
    return Result(kind, winner, abs(value), Tiles(), hands, by_house_rule=True)


def _added(points: Points, seat: int, more: int) -> Points:
    a, b = points
    return (a + more, b) if seat == 0 else (a, b + more)


def _ask(
    rules: Rules, method: str, arguments: tuple[Any, ...], checked: Callable[[Any], T], wanted: str
) -> T:
    """Call a house rule, and check its answer."""

    def fault(what: str) -> BadRule:
        position = listed(map(_described, arguments))
        return BadRule(f"{type(rules).__name__}.{method} was given {position}. {what}")

    try:
        answer = getattr(rules, method)(*arguments)
        if isinstance(answer, Iterator):
            answer = list(islice(answer, _MORE_MOVES_THAN_ANY_HAND))
    except Exception as error:
        raise fault(f"It raised {type(error).__name__}: {error}.") from error
    try:
        return checked(answer)
    except (TypeError, ValueError):
        raise fault(f"It returned {quoted(repr(answer), 120)}, and must return {wanted}.") from None


def _whole(number: Any) -> int:
    if isinstance(number, bool):
        raise TypeError
    return operator.index(number)


def _described(argument: Line | Tiles | Hands) -> str:
    if isinstance(argument, Line):
        return f"the line {argument}" if argument.laid else "an empty line"
    if isinstance(argument, Tiles):
        return f"the hand {argument}"
    return f"the hands {listed(f'({hand})' for hand in argument)}"
