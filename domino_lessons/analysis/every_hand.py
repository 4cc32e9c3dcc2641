"""Solve a position against every hand that the opponent may hold, all at once.

A position, as I see it, is my tiles, the two ends, whose turn it is and how many tiles they hold.
Its value is a vector, with one entry for each hand of that size. On my turn I take the greatest
of my moves' vectors, entry by entry. On theirs, each tile that fits lowers the entries of the
hands that hold it. Which tiles they played earlier is no part of a position, so all their hands
share the same few thousand positions.

Each tile they play leaves them one fewer. So the work starts from their empty hand and goes up
one size at a time, keeping only the size before.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..tile import DOUBLE_SIX, Tile, Tiles

Vector: TypeAlias = NDArray[np.int8]
"""Fourteen tiles have 118 pips at most, so every score fits in a byte."""
Ends: TypeAlias = tuple[int, int]
"""The higher end first."""
Position: TypeAlias = tuple[int, Ends]
"""My tiles, as a whole number with one bit for each, and the ends."""
Values: TypeAlias = dict[Position, Vector]

NO_REPLY = 127
"""Above every score, so that any reply at all is lower."""


def values_after(starts: Sequence[tuple[Tiles, Ends]], pool: Tiles, size: int) -> list[Vector]:
    """My open value in each (my tiles, ends), with the opponent to move.

    A vector has an entry for each hand in `itertools.combinations(pool, size)`, in that order.
    """
    mine = list(dict.fromkeys(tile for hand, _ in starts for tile in hand))
    wanted = [(sum(1 << mine.index(t) for t in hand), Tile(*ends)) for hand, ends in starts]
    values, _ = _Solver(mine, pool).their_turn(wanted, size)
    return [values[position] for position in wanted]


def _plays(tiles: Sequence[Tile], ends: Ends) -> list[tuple[int, Ends]]:
    """Each way to lay one of these tiles: its place in the list, and the ends that it leaves."""
    return [
        (place, Tile(tile.other(end), other))
        for end, other in {ends, (ends[1], ends[0])}
        for place, tile in enumerate(tiles)
        if end in tile
    ]


class _Hands:
    """Every hand of one size from the pool, built from the hands that are one tile smaller."""

    def __init__(self, pool: Tiles, smaller: _Hands | None = None) -> None:
        self.bits: NDArray[np.int32] = np.zeros(1, np.int32)
        self.pips: Vector = np.zeros(1, np.int8)
        if smaller is None:
            return
        flags = [1 << place for place in reversed(range(len(pool)))]
        # A hand is its first tile, followed by a smaller hand of later tiles.
        parts = [(tile, flag, smaller.bits < flag) for tile, flag in zip(pool, flags, strict=True)]
        self.bits = np.concatenate([smaller.bits[later] | flag for _, flag, later in parts])
        self.pips = np.concatenate([smaller.pips[later] + tile.pips for tile, _, later in parts])
        # The hands that hold a tile, and what is left of each once it is played, are in step.
        self.holding = [np.flatnonzero(self.bits & flag) for flag in flags]
        self.left_with = [np.flatnonzero(smaller.bits & flag == 0) for flag in flags]


class _Solver:
    """What each side can play, and the working from one size of hand to the next."""

    def __init__(self, mine: Sequence[Tile], pool: Tiles) -> None:
        self.pool = pool
        self.my_pips = [0]
        for tile in mine:
            self.my_pips += [pips + tile.pips for pips in self.my_pips]
        self.their_plays: dict[Ends, list[tuple[int, Ends]]] = {}
        self.my_moves: dict[Position, list[Position]] = {}
        for ends in DOUBLE_SIX:  # Any two numbers may be the ends.
            self.their_plays[ends] = _plays(pool, ends)
            plays = _plays(mine, ends)
            for held in range(len(self.my_pips)):
                self.my_moves[held, ends] = [
                    (held ^ 1 << place, after) for place, after in plays if held >> place & 1
                ]

    def my_turn(self, wanted: set[Position], size: int) -> tuple[Values, _Hands]:
        """I take my best move against each hand, or say go."""
        if not size:  # They have played out.
            return {p: np.array([-self.my_pips[p[0]]], np.int8) for p in wanted}, _Hands(self.pool)
        choices = {position: self.my_moves[position] or [position] for position in wanted}
        after, hands = self.their_turn({p for moves in choices.values() for p in moves}, size)
        best = {p: reduce(np.maximum, [after[m] for m in moves]) for p, moves in choices.items()}
        return best, hands

    def their_turn(self, wanted: Iterable[Position], size: int) -> tuple[Values, _Hands]:
        """Each hand makes the reply that is worst for me, or says go."""
        positions = self._with_goes(wanted)
        by_ends: dict[Ends, list[int]] = defaultdict(list)
        for held, ends in positions:
            if held:
                by_ends[ends].append(held)
        replied = {
            (held, after)
            for ends, my_hands in by_ends.items()
            for _, after in self.their_plays[ends]
            for held in my_hands
        }
        next_values, smaller = self.my_turn(replied, size - 1)
        hands = _Hands(self.pool, smaller)

        values: Values = {}
        stuck = {}
        for ends, my_hands in by_ends.items():
            replies = self._best_replies(ends, my_hands, hands, next_values)
            stuck[ends] = np.flatnonzero(replies[:, 0] == NO_REPLY)
            for held, column in zip(my_hands, replies.T, strict=True):
                values[held, ends] = column.copy()

        for position in sorted(positions):  # My smaller hands come first.
            held, ends = position
            if not held:  # I have played out.
                values[position] = hands.pips
            elif moves := self.my_moves[position]:  # The stuck hands say go, and I play on.
                options = [values[move].take(stuck[ends]) for move in moves]
                values[position][stuck[ends]] = reduce(np.maximum, options)
            else:  # Against the stuck hands, the game is blocked.
                theirs, pips = hands.pips.take(stuck[ends]), self.my_pips[held]
                values[position][stuck[ends]] = np.sign(theirs - pips) * (theirs + pips)
        return values, hands

    def _best_replies(
        self, ends: Ends, my_hands: list[int], hands: _Hands, next_values: Values
    ) -> Vector:
        """A table with a row for each of their hands, and a column for each of mine."""
        best = np.full((len(hands.pips), len(my_hands)), NO_REPLY, np.int8)
        row = f"V{len(my_hands)}"  # NumPy copies a row much faster if it takes it for one item.
        for place, after in self.their_plays[ends]:
            table = np.array([next_values[held, after] for held in my_hands]).T
            reply = table.take(hands.left_with[place], axis=0)
            np.minimum(reply, best.take(hands.holding[place], axis=0), out=reply)
            best.view(row).put(hands.holding[place], reply.view(row))
        return best

    def _with_goes(self, wanted: Iterable[Position]) -> set[Position]:
        """These positions, and all that follow if they say go and I play, again and again."""
        found, fresh = set[Position](), set(wanted)
        while fresh:
            found |= fresh
            fresh = {after for position in fresh for after in self.my_moves[position]} - found
        return found
