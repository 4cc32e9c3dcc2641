"""Advice in the English game: each move's open value, over every hand the opponent may hold."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import TYPE_CHECKING

from .._support.words import counted, listed, quoted
from ..block import GO, Move, View
from ..errors import IllegalMove
from ..position.games import check_view, refuse_house_rules
from ..tile import TileLike, Tiles
from .ranking import Ranking, signed

if TYPE_CHECKING:
    from .every_hand import Vector


@dataclass(frozen=True)
class Advice:
    """How one move fares against all the hands that the opponent may hold."""

    move: Move
    total: int
    """The sum of its open values."""
    won: int
    tied: int
    lost: int

    @property
    def hands(self) -> int:
        """How many hands the opponent may hold."""
        return self.won + self.tied + self.lost

    @property
    def mean(self) -> Fraction:
        """The average open value."""
        return Fraction(self.total, self.hands)

    def __str__(self) -> str:
        return (
            f"{self.move}: {signed(self.mean)} over {counted(self.hands, 'hand')} "
            f"(won {self.won:,}, tied {self.tied:,}, lost {self.lost:,})"
        )


def advise(view: View) -> Ranking[Advice]:
    """Rank the legal moves by their mean open value. Of two equal moves, the heavier is first."""
    check_view(view, "advise", View)
    found = [
        Advice(move, int(v.sum(dtype="int64")), *(int(n.sum()) for n in (v > 0, v == 0, v < 0)))
        for move, v in vectors(view).items()
    ]
    return Ranking(sorted(found, key=lambda a: (-a.total, -sum(a.move.tile or ()))))


def open_values(view: View, move: Move | TileLike) -> dict[Tiles, int]:
    """Each hand that the opponent may hold, with your open value if you make this move."""
    check_view(view, "open_values", View)
    chosen = view.read(move)
    if chosen not in view.moves:
        raise IllegalMove(
            f"{quoted(move)} is not one of your moves. Choose {listed(view.moves, 'or')}."
        )
    hands = (hand for hand in every_hand(view) if chosen != GO or _can_follow(view, hand))
    return dict(zip(hands, vectors(view)[chosen].tolist(), strict=True))


def _pool(view: View) -> Tiles:
    return Tiles(sorted(view.they_may_hold, reverse=True))


@lru_cache(maxsize=8)
def vectors(view: View) -> dict[Move, Vector]:
    """Each move's open values, in the order of `every_hand`. For go, only hands that can play."""
    from .every_hand import values_after  # NumPy is slow to load, so it waits until needed.

    refuse_house_rules(view)
    positions = []
    for move in view.moves:
        left, right = view.line.after(move).ends
        positions.append((view.hand.without(move.tile) if move.tile else view.hand, (left, right)))
    found = values_after(positions, _pool(view), view.their_size)
    if view.moves == (GO,):
        return {GO: found[0][[_can_follow(view, hand) for hand in every_hand(view)]]}
    return dict(zip(view.moves, found, strict=True))


def every_hand(view: View) -> Iterator[Tiles]:
    """Every hand of the opponent's size, from the tiles that they may hold."""
    return map(Tiles, combinations(_pool(view), view.their_size))


def _can_follow(view: View, hand: Tiles) -> bool:
    """Whether a hand fits an end. If I must say go, theirs does, or the deal would be over."""
    return any(end in tile for tile in hand for end in view.line.ends)
