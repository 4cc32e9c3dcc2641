"""Solve a position against every hand that the opponent may hold, all at once.

A position, as I see it, is my tiles, the two ends, whose turn it is and how many tiles they hold.
Its value is a vector, with one entry for each hand of that size. On my turn I take the greatest
of my moves' vectors, entry by entry. On theirs, each tile that fits lowers the entries of the
hands that hold it. Which tiles they played earlier is no part of a position, so all their hands
share the same few thousand positions.

Each tile they play leaves them one fewer. So the work starts from their empty hand and goes up
one size at a time, keeping only the size before.
"""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..tile import DOUBLE_SIX, Tile, Tiles

Vector: TypeAlias = NDArray[np.int8]
"""Fourteen tiles have 118 pips at most, so every score fits in a byte."""
Numbers: TypeAlias = NDArray[np.intp]
Wanted: TypeAlias = NDArray[np.bool_]
"""By position: whether its value is needed."""

NO_REPLY = 127
"""Above every score, so that any reply at all is lower."""
_ENDS = {ends: number for number, ends in enumerate(DOUBLE_SIX)}
"""Any two numbers may be the ends."""
_MOST_MOVES = 8
"""Seven tiles, one of which fits both ends."""


def values_after(
    starts: Sequence[tuple[Tiles, tuple[int, ...]]], pool: Tiles, size: int
) -> list[Vector]:
    """My open value in each (my tiles, ends), with the opponent to move.

    A vector has an entry for each hand in `itertools.combinations(pool, size)`, in that order.
    """
    mine = list(dict.fromkeys(tile for hand, _ in starts for tile in hand))
    solver, hands = _Solver(mine, pool), _Hands(pool, size)
    positions = [
        _ENDS[Tile(*ends)] * solver.my_hands + sum(1 << mine.index(tile) for tile in hand)
        for hand, ends in starts
    ]
    wanted = np.zeros(len(solver.held), np.bool_)
    wanted[positions] = True
    values = solver.their_turn(wanted, hands)
    return list(values.table[values.rows[positions]])


def _plays(tiles: Sequence[Tile], ends: Tile) -> list[tuple[int, int]]:
    """Each way to lay one of these tiles: its place in the list, and the ends that it leaves."""
    return [
        (place, _ENDS[Tile(tile.other(end), other)])
        for end, other in {ends, (ends[1], ends[0])}
        for place, tile in enumerate(tiles)
        if end in tile
    ]


class _Hands:
    """Every hand of one size from the pool, built from the hands that are one tile smaller."""

    def __init__(self, pool: Tiles, size: int) -> None:
        self.size = size
        self.flags = [1 << place for place in reversed(range(len(pool)))]
        # In the order of `combinations`: each hand's tiles as bits, and its pips.
        self.bits: NDArray[np.int32] = np.zeros(1, np.int32)
        self.pips: Vector = np.zeros(1, np.int8)
        if size:
            self.smaller = _Hands(pool, size - 1)
            bits, pips = [], []
            # A hand is its first tile, followed by a smaller hand of later tiles.
            for tile, flag in zip(pool, self.flags, strict=True):
                later = slice(np.count_nonzero(self.smaller.bits >= flag), None)
                bits.append(self.smaller.bits[later] | flag)
                pips.append(self.smaller.pips[later] + tile.pips)
            self.bits, self.pips = np.concatenate(bits), np.concatenate(pips)

    def plays(self) -> list[tuple[Numbers, Numbers]]:
        """By tile: the hands that hold it, and what is left of each without it."""
        return [
            (np.flatnonzero(self.bits & flag != 0), np.flatnonzero(self.smaller.bits & flag == 0))
            for flag in self.flags
        ]


class _Values:
    """A table with a row for each wanted position, and a column for each of their hands."""

    def __init__(self, wanted: Wanted, hands: _Hands) -> None:
        self.rows = np.cumsum(wanted) - 1
        self.table: Vector = np.empty((self.rows[-1] + 1, len(hands.pips)), np.int8)


class _Solver:
    """What each side can play, and the working from one size of hand to the next.

    A position is a number: that of the ends, and then one bit for each of my tiles.
    """

    def __init__(self, mine: Sequence[Tile], pool: Tiles) -> None:
        self.my_hands = 1 << len(mine)
        self.their_plays = [_plays(pool, ends) for ends in _ENDS]
        positions = np.arange(len(_ENDS) * self.my_hands)
        self.held = positions % self.my_hands
        holds = self.held[:, None] >> np.arange(len(mine)) & 1
        self.my_size = holds.sum(axis=1)
        self.my_pips = holds @ np.array([tile.pips for tile in mine], np.intp)

        # Where each of my moves leads. With no move I say go, and the position stays.
        moves = np.repeat(positions[:, None], _MOST_MOVES, axis=1)
        self.choices = np.zeros_like(positions)
        with_tile = [np.flatnonzero(column) for column in holds[: self.my_hands].T]
        for ends, number in _ENDS.items():
            for place, after in _plays(mine, ends):
                held = with_tile[place]
                at = number * self.my_hands + held
                moves[at, self.choices[at]] = after * self.my_hands + held - (1 << place)
                self.choices[at] += 1
        # The spare places repeat the first move, which changes no maximum.
        self.moves = np.where(np.arange(_MOST_MOVES) < self.choices[:, None], moves, moves[:, :1])

    def my_turn(self, wanted: Wanted, hands: _Hands) -> _Values:
        """I take my best move against each hand, or say go."""
        values = _Values(wanted, hands)
        if not hands.size:  # They have played out.
            values.table[:, 0] = -self.my_pips[wanted]
            return values
        onward = np.zeros_like(wanted)
        onward[self.moves[wanted]] = True
        after = self.their_turn(onward, hands)
        for _, group in self._by_ends(wanted):
            positions = group[np.argsort(-self.choices[group])]
            moves, choices = after.rows[self.moves[positions]], self.choices[positions]
            best = after.table[moves[:, 0]]
            for choice in range(1, choices[0]):
                some = slice(np.count_nonzero(choices > choice))
                np.maximum(best[some], after.table[moves[some, choice]], out=best[some])
            values.table[values.rows[positions]] = best
        return values

    def their_turn(self, asked: Wanted, hands: _Hands) -> _Values:
        """Each hand makes the reply that is worst for me, or says go."""
        wanted = asked.copy()
        for size in range(self.my_size.max(), 0, -1):  # They may say go, again and again.
            wanted[self.moves[wanted & (self.my_size == size)]] = True
        in_play, replied = wanted & (self.held > 0), np.zeros_like(wanted)
        for ends, positions in self._by_ends(in_play):
            for _, after in self.their_plays[ends]:
                replied[positions + (after - ends) * self.my_hands] = True
        next_values = self.my_turn(replied, hands.smaller)

        values, plays = _Values(wanted, hands), hands.plays()
        values.table[values.rows[wanted & ~in_play]] = hands.pips  # I have played out.
        goes = []
        for ends, positions in self._by_ends(in_play):
            best = np.full((len(hands.pips), len(positions)), NO_REPLY, np.int8)
            for place, after in self.their_plays[ends]:
                rows = next_values.rows[positions + (after - ends) * self.my_hands]
                _lower(best, next_values.table[rows].T, *plays[place])
            values.table[values.rows[positions]] = best.T
            goes.append((positions, np.flatnonzero(best[:, 0] == NO_REPLY)))
        self._after_goes(values, goes, hands)
        return values

    def _after_goes(
        self, values: _Values, goes: list[tuple[Numbers, Numbers]], hands: _Hands
    ) -> None:
        """Fill in each of these groups of positions against the hands that are stuck there."""
        playing_on = []
        for positions, stuck in goes:
            can_play = self.choices[positions] > 0
            blocked = positions[~can_play, None]
            theirs, pips = hands.pips[stuck], self.my_pips[blocked].astype(np.int8)
            values.table[values.rows[blocked], stuck] = np.sign(theirs - pips) * (theirs + pips)
            positions = positions[can_play]
            sizes = self.my_size[positions]
            playing_on += [(size, positions[sizes == size], stuck) for size in set(sizes.tolist())]
        playing_on.sort(key=lambda group: group[0])  # My smaller hands come first.
        for _, positions, stuck in playing_on:
            moves = values.rows[self.moves[positions, : self.choices[positions].max(), None]]
            values.table[values.rows[positions, None], stuck] = values.table[moves, stuck].max(1)

    def _by_ends(self, wanted: Wanted) -> Iterator[tuple[int, Numbers]]:
        for ends, row in enumerate(wanted.reshape(len(_ENDS), -1)):
            if row.any():
                yield ends, ends * self.my_hands + np.flatnonzero(row)


def _lower(best: Vector, after: Vector, holding: Numbers, left: Numbers) -> None:
    """Let the hands that hold a tile play it, if it is their best yet. Here a hand is a row."""
    reply = after.take(left, axis=0)
    np.minimum(reply, best.take(holding, axis=0), out=reply)
    row = f"V{best.shape[1]}"  # NumPy copies a row much faster if it takes it for one item.
    best.view(row).put(holding, reply.view(row))
