"""Solve a position against every hand that the opponent may hold, all at once.

A position, as I see it, is my tiles, the two ends, whose turn it is and how many tiles they hold.
Its value is a vector, with one entry for each hand of that size. On my turn I take the greatest
of my moves' vectors, entry by entry. On theirs, each tile lowers the entries of the hands that
hold it. Their earlier tiles are no part of a position, so all their hands share the work.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..tile import Tile, Tiles

Vector: TypeAlias = NDArray[np.int8]
"""Fourteen tiles have 118 pips at most, so every score fits in a byte."""
Ends: TypeAlias = tuple[int, int]
BEYOND = 127


def values_after(
    positions: Sequence[tuple[Tiles, Ends]], pool: Tiles, size: int
) -> tuple[Vector, ...]:
    """My open value in each (my tiles, ends), with the opponent to move.

    A vector has an entry for each hand in `itertools.combinations(pool, size)`, in that order.
    """
    mine = list(dict.fromkeys(tile for hand, _ in positions for tile in hand))
    solver = _Solver(mine, pool, size)
    return tuple(
        solver.their_turn(sum(1 << mine.index(tile) for tile in hand), (min(ends), max(ends)), size)
        for hand, ends in positions
    )


def _plays(tiles: Sequence[Tile], ends: Ends) -> list[tuple[int, Ends]]:
    """Each way to lay one of these tiles: its place in the list, and the ends it leaves."""
    found = []
    for end, other in {ends, ends[::-1]}:
        for place, tile in enumerate(tiles):
            if end in tile:
                outer = tile.other(end)
                found.append((place, (min(outer, other), max(outer, other))))
    return found


class _Hands:
    """Every hand of one size from the pool."""

    def __init__(self, pool: Tiles, smaller: _Hands | None) -> None:
        self.holding: list[NDArray[np.intp]] = []
        """For each tile, where the hands that hold it are."""
        self.left_with: list[NDArray[np.intp]] = []
        """For each tile, where those hands are among the smaller ones once it is played."""
        if smaller is None:
            self.bits, self.pips = np.zeros(1, np.int32), np.zeros(1, np.int8)
            return
        flags = [1 << place for place in reversed(range(len(pool)))]
        tails = [smaller.bits < flag for flag in flags]
        self.bits = np.concatenate([smaller.bits[t] | f for t, f in zip(tails, flags, strict=True)])
        self.pips = np.concatenate(
            [smaller.pips[t] + tile.pips for t, tile in zip(tails, pool, strict=True)]
        )
        self.holding = [np.flatnonzero(self.bits & flag) for flag in flags]
        self.left_with = [np.flatnonzero(smaller.bits & flag == 0) for flag in flags]


class _Solver:
    def __init__(self, mine: Sequence[Tile], pool: Tiles, size: int) -> None:
        self.hands = [_Hands(pool, None)]
        for _ in range(size):
            self.hands.append(_Hands(pool, self.hands[-1]))
        every_ends = [(low, high) for high in range(7) for low in range(high + 1)]
        self.my_plays = {ends: _plays(mine, ends) for ends in every_ends}
        self.their_plays = {ends: _plays(pool, ends) for ends in every_ends}
        self.my_pips = [0]
        for tile in mine:
            self.my_pips += [pips + tile.pips for pips in self.my_pips]
        self.mine, self.theirs, self.can, self.blocks = {}, {}, {}, {}

    def my_turn(self, mine, ends, size):
        key = mine, ends, size
        if (v := self.mine.get(key)) is not None:
            return v
        if not size:
            v = np.full(1, -self.my_pips[mine], np.int8)
        else:
            options = [
                self.their_turn(mine ^ 1 << p, after, size)
                for p, after in self.my_plays[ends]
                if mine >> p & 1
            ]
            v = reduce(np.maximum, options) if options else self.their_turn(mine, ends, size)
        self.mine[key] = v
        return v

    def their_turn(self, mine, ends, size):
        hands = self.hands[size]
        if not mine:
            return hands.pips
        key = mine, ends, size
        if (v := self.theirs.get(key)) is not None:
            return v
        if any(mine >> p & 1 for p, _ in self.my_plays[ends]):
            stuck = self.my_turn(mine, ends, size)
        else:
            pips = self.my_pips[mine]
            if (pips, size) not in self.blocks:
                self.blocks[pips, size] = np.sign(hands.pips - pips) * (hands.pips + pips)
            stuck = self.blocks[pips, size]
        if (ends, size) not in self.can:
            c = self.can[ends, size] = np.full(len(hands.pips), -BEYOND, np.int8)
            for p, _ in self.their_plays[ends]:
                c[hands.holding[p]] = BEYOND
        v = np.maximum(stuck, self.can[ends, size])
        for p, after in self.their_plays[ends]:
            at = hands.holding[p]
            v[at] = np.minimum(
                v.take(at), self.my_turn(mine, after, size - 1).take(hands.left_with[p])
            )
        self.theirs[key] = v
        return v
