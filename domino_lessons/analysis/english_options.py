"""What can be said for a move in the English game, which is worth its mean open value."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import comb
from typing import Self

from .._support.words import SUITS, counted, listed, spelled
from ..block import GO, Deal, Move, View
from .english import Advice, every_hand, solve, vectors
from .options import DECISIVE, Difference, Example, Option, share, short_share


class EnglishOption(Option):
    """How things would stand after one of my moves."""

    NEXT_TO_NOTHING = 0.25

    def __init__(self, view: View, advice: Advice) -> None:
        super().__init__(view, advice.move, advice.mean)
        tile, line = advice.move.tile, view.line.after(advice.move)
        self.advice, self.ends = advice, set(line.ends)
        self.rest = view.hand.without(tile)
        self.numbers = {half for held in self.rest for half in held}
        self.followers = sum(bool(line.moves(held)) for held in self.rest)
        """How many of my other tiles fit."""
        self.hands = comb(len(view.they_may_hold), view.their_size)
        self.stuck = comb(sum(not line.moves(t) for t in view.they_may_hold), view.their_size)
        """How many of the opponent's possible hands cannot follow."""
        self.blocks = not self.followers and self.stuck == self.hands

    def describe(self) -> str:
        if self.move == GO:
            return "None of your tiles fits, so you must say go."
        if not self.rest:
            return "This is your last tile, so you play out and score your opponent's pips."
        if not self.blocks:
            return ""
        shut = f"Your opponent can have no {_suits(self.ends)}, and so cannot play."
        if self.ends <= self.view.they_lack:
            shut = _said_go(self.ends).format(it="this")
        return (
            f"{shut} That blocks the game, and with {counted(self.rest.pips, 'pip')} you are "
            f"lighter than {share(self.advice.won, self.advice.hands)}."
        )

    def advantages(self, other: Self) -> Iterator[Difference]:
        yield from _blocking(self, other)
        yield from _shutting_out(self, other)
        yield from _tiles_left(self, other)

    def record(self, other: Self | None) -> str:
        won, hands = self.advice.won, self.advice.hands
        wins = f"With best play on both sides, it wins against {share(won, hands)}"
        if other is None:
            return f"{wins}."
        seldom = short_share(other.advice.won, hands)
        if other.advice.won < won and seldom != short_share(won, hands):
            return f"{wins}, and {other.name} against {seldom}."
        return (
            f"It wins no more often than {other.name}, "
            "but its wins are larger or its losses smaller."
        )

    def example(self, other: Self) -> Example:
        """Of the hands that favour this move, the one nearest to both moves' means."""
        good, poor = vectors(self.view)[self.move], vectors(self.view)[other.move]
        unusual = abs(good - good.mean()) + abs(poor - poor.mean())
        unusual[good <= poor] = float("inf")
        hand = next(islice(every_hand(self.view), int(unusual.argmin()), None))
        deal = Deal((self.view.hand, hand), line=self.view.line)
        (first, won), (second, lost) = _played_out(deal, self.move), _played_out(deal, other.move)
        return Example(hand, (first, second), (won, lost))


def _played_out(deal: Deal, move: Move) -> tuple[str, int]:
    """The best line after my move, in words, and my score at its end."""
    solution = solve(deal.play(move))
    line, value = (move, *solution.line), -solution.value
    turns = (f"{'they' if i % 2 else 'you'} {each}" for i, each in enumerate(line))
    blocked = all(deal.replay(line).hands)
    ending = "the game is blocked" if blocked else f"{'you' if value > 0 else 'they'} play out"
    score = f"you {'win' if value > 0 else 'lose'} {abs(value)}" if value else "nobody scores"
    return f"{', '.join(turns).capitalize()}: {ending}, and {score}.", value


def _blocking(good: EnglishOption, poor: EnglishOption) -> Iterator[Difference]:
    if good.blocks and not poor.blocks and good.advice.total > max(poor.advice.total, 0):
        yield Difference(
            DECISIVE,
            "{it} blocks the game while you are likely to be the lighter, and so to score both "
            "hands.",
            f"It passes up the block by {good.name}, which is likely to win both hands' pips.",
        )
    if poor.blocks and not good.blocks and poor.advice.total < min(good.advice.total, 0):
        yield Difference(
            DECISIVE,
            f"{{it}} keeps the game open, where {poor.name} blocks it with too heavy a hand.",
            f"A lost block costs both hands, and {good.name} keeps the game open.",
        )


def _shutting_out(good: EnglishOption, poor: EnglishOption) -> Iterator[Difference]:
    lack, hands = good.view.they_lack, good.hands
    often, seldom = short_share(good.stuck, hands), short_share(poor.stuck, hands)
    merit = f"{{it}} forces a go from {share(good.stuck, hands)}, and {poor.name} from {seldom}."
    drawback = (
        f"It forces a go from {share(poor.stuck, hands)}, "
        f"where {good.name} forces one from {often}."
    )
    if good.ends <= lack:
        merit = _said_go(good.ends)
    if covered := (good.ends & set(good.view.line.ends) & lack) - poor.ends:
        drawback = f"It covers the {_suits(covered)}, on which your opponent said go."
    if (more := (good.stuck - poor.stuck) / hands) >= 0.05:
        yield Difference(12 * more, merit, drawback)


def _tiles_left(good: EnglishOption, poor: EnglishOption) -> Iterator[Difference]:
    if (more := good.followers - poor.followers) > 0:
        fitted, many = _suits(good.ends & good.numbers), spelled(good.followers)
        few = f"only {spelled(poor.followers)}" if poor.followers else "none"
        yield Difference(
            2.5 * more,
            f"{{it}} leaves {fitted} open, so {many} of your other tiles would fit. "
            f"After {poor.name}, {few} would.",
            f"It leaves {_suits(poor.ends)} open, which {few} of your other tiles would fit. "
            f"After {good.name}, {many} would.",
        )
    if good.move != GO and good.move.tile.is_double and not poor.move.tile.is_double:
        yield Difference(
            3,
            "{it} sheds a double, which fits only one number and so is hard to play later.",
            f"It leaves you holding {good.name}, a double, which is hard to play later.",
        )
    if (more := len(good.numbers) - len(poor.numbers)) > 0:
        lost = _suits(good.numbers - poor.numbers)
        yield Difference(
            2 * more,
            f"{{it}} keeps {lost} in your hand, where {poor.name} gives up the last of them.",
            f"It gives up the last of your {lost}, so you could answer fewer numbers.",
        )
    if (more := poor.rest.pips - good.rest.pips) > 0:
        yield Difference(
            0.4 * more,
            f"{{it}} sheds {counted(more, 'pip')} more than {poor.name} does.",
            f"It leaves {counted(more, 'pip')} more in your hand than {good.name} does.",
        )


def _said_go(ends: set[int]) -> str:
    which = "both ends" if len(ends) == 1 else "the ends"
    return f"Your opponent said go on {_suits(ends)}, and {{it}} makes {which} {_suits(ends)}."


def _suits(numbers: Iterable[int]) -> str:
    return listed(SUITS[number] for number in sorted(numbers))
