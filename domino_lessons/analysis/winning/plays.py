"""Thousands of plays to 31 at once, a row to each, and how a player tends to choose in them.

This repeats the rules of `cribbage.play` on arrays, and a test holds the two together. A step is
always one tile: a player who would say go is passed over.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from ...cribbage.scoring import LIMIT
from .hands import DIFFERENT, HELD, LESS, LOWEST, TOTALS, Numbers, Shares

_BIT = np.array([0, *(1 << total for total in range(TOTALS))], np.intp)
"""By a total as a pile stores it: its bit in a set of totals."""
_RUN = np.zeros(1 << TOTALS, np.int8)
"""By set of totals: its length, if it is a run."""
for _length in range(3, 9):
    _RUN[((1 << _length) - 1) << np.arange(TOTALS + 1 - _length)] = _length

_FEATURE_SIZES = (LIMIT + 1, 3 * TOTALS, 7, 5, 6, 2)
FEATURES = sum(_FEATURE_SIZES)


@dataclass(frozen=True)
class Moves:
    """Tiles that may be laid: in which row, the total, and what it scores before any go."""

    rows: Numbers
    totals: Numbers
    points: Numbers

    def only(self, wanted: Numbers) -> Moves:
        return Moves(self.rows[wanted], self.totals[wanted], self.points[wanted])


@dataclass(frozen=True)
class Plays:
    """`role`, `hand` and `need` are those of the player who lays the next tile."""

    role: Numbers
    hand: Numbers
    other_hand: Numbers
    need: Numbers
    other_need: Numbers
    count: Numbers
    pile: Numbers
    """Four bits to a tile, holding its total plus one, with the latest tile lowest."""

    @classmethod
    def start(cls, hands: Numbers, dealer_hands: Numbers, needs: tuple[int, int]) -> Plays:
        """Each play before its lead."""
        zeros = np.zeros_like(hands)
        return cls(zeros, hands, dealer_hands, zeros + needs[0], zeros + needs[1], zeros, zeros)

    def only(self, rows: Numbers) -> Plays:
        return Plays(*(column[rows] for column in vars(self).values()))

    @property
    def needs(self) -> tuple[Numbers, Numbers]:
        """What the non-dealer and the dealer need."""
        need = np.where(self.role, self.other_need, self.need)
        return need, self.need + self.other_need - need

    def moves(self) -> Moves:
        """Each different total that can be laid in each row."""
        held = DIFFERENT.take(self.hand, axis=0)
        places = np.flatnonzero(held <= (LIMIT - self.count)[:, None])
        rows, totals = places // 4, held.take(places)
        count = self.count[rows] + totals
        points = 2 * ((count == LIMIT) | ((count == 15) & (totals > 0)))
        return Moves(rows, totals, points + _pairs_and_runs(self.pile[rows], totals))

    def after(self, moves: Moves) -> Plays:
        """A row for each move, once it is made."""
        now = self.only(moves.rows)
        hand, count = LESS[now.hand, moves.totals], now.count + moves.totals
        other_fits = count + LOWEST[now.other_hand] <= LIMIT
        stuck = ~other_fits & (count + LOWEST[hand] > LIMIT)
        ends = stuck | (count == LIMIT)
        need = now.need - moves.points - (stuck & (count != LIMIT))
        passes = other_fits | (ends & (now.other_hand != 0))
        return Plays(
            role=now.role ^ passes,
            hand=np.where(passes, now.other_hand, hand),
            other_hand=np.where(passes, hand, now.other_hand),
            need=np.where(passes, now.other_need, need),
            other_need=np.where(passes, need, now.other_need),
            count=np.where(ends, 0, count),
            pile=np.where(ends, 0, now.pile << 4 | moves.totals + 1),
        )

    def features(self, moves: Moves) -> list[Numbers]:
        """What a player goes by in choosing each move, as places in `Tables.habits`."""
        rows, totals = moves.rows, moves.totals
        count, last = self.count[rows] + totals, (self.pile[rows] & 15) - 1
        # A lead; a tile that leaves room for it to be paired; or one that leaves none.
        stage = np.where(last < 0, 0, 1 + (count + totals > LIMIT))
        kinds: tuple[Numbers, ...] = (
            count,
            stage * TOTALS + totals,
            np.minimum(moves.points, 6),
            np.where(last < 0, 4, np.minimum(abs(totals - last), 3)),
            stage * 2 + (HELD[self.hand[rows], totals] > 1),
            (moves.points >= self.need[rows]).astype(np.intp),
        )
        starts = accumulate(_FEATURE_SIZES[:-1], initial=0)
        return [start + kind for start, kind in zip(starts, kinds, strict=True)]

    def likelihoods(self, moves: Moves, habits: Shares) -> Shares:
        """How often each move is the one chosen in its row."""
        appeal = np.ones(len(moves.rows))
        for feature in self.features(moves):
            appeal *= habits[feature]
        return shares_of_row(appeal, moves.rows)


def shares_of_row(weights: Shares, rows: Numbers) -> Shares:
    """The weights, scaled so that those of each row add up to 1."""
    return weights / np.bincount(rows, weights)[rows]


def _pairs_and_runs(piles: Numbers, totals: Numbers) -> Numbers:
    """Look back through the piles a tile at a time, dropping each when it has no more to give."""
    points = np.zeros_like(totals)
    rows = np.flatnonzero(piles)
    piles, seen = piles[rows], _BIT[totals[rows] + 1]
    length = 1
    while len(rows):
        length += 1
        earlier = _BIT[piles & 15]
        alike, fresh = seen == earlier, seen & earlier == 0
        seen = seen | earlier
        points[rows[alike]] = length * (length - 1)
        points[rows[_RUN[seen] == length]] = length
        piles = piles >> 4
        more = np.flatnonzero((alike | fresh) & (piles != 0))
        rows, piles, seen = rows[more], piles[more], seen[more]
    return points
