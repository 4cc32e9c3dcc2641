"""Solve a position against every hand that the opponent may hold, all at once.

A position, as I see it, is my tiles, the two ends, whose turn it is and how many tiles they hold.
Its value is a vector, with one entry for each hand of that size. On my turn I take the greatest
of my moves' vectors, entry by entry. On theirs, each tile that fits lowers the entries of the
hands that hold it. Which tiles they played earlier is no part of a position, so all their hands
share the same few thousand positions.

Each tile they play leaves them one fewer. So the work starts from their empty hand and goes up
one size at a time, keeping only the size before.

Most positions come only after a go, which few large hands can say. So the hands that lack most
numbers are put first, and each position is worked out only as far along as it needs.
"""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..tile import DOUBLE_SIX, Tile, Tiles

Vector: TypeAlias = NDArray[np.int8]
"""Fourteen tiles have 118 pips at most, so every score fits in a byte."""
Numbers: TypeAlias = NDArray[np.intp]

NO_REPLY = 127
"""Above every score, so that any reply at all is lower."""
UNWANTED, NARROW, WIDE = 0, 1, 2
"""A position's reach: no hands, those that lack two numbers or more, or all of them."""
_ENDS = {ends: number for number, ends in enumerate(DOUBLE_SIX)}
"""Any two numbers may be the ends."""
_MOST_MOVES = 8
"""Seven tiles, one of which fits both ends."""


def values_after(
    starts: Sequence[tuple[Tiles, tuple[int, int]]], pool: Tiles, size: int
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
    reach = np.zeros(len(solver.held), np.intp)
    reach[positions] = WIDE
    values = solver.their_turn(reach, hands)
    return [values.table[row].take(hands.columns) for row in values.rows[positions]]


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
        # In the order of `combinations`: each hand's tiles and numbers as bits, and its pips.
        self.bits: NDArray[np.int32] = np.zeros(1, np.int32)
        self.numbers: NDArray[np.uint8] = np.zeros(1, np.uint8)
        self.listed_pips: Vector = np.zeros(1, np.int8)
        if size:
            self.smaller = _Hands(pool, size - 1)
            self._add_a_tile(pool)
        narrow = np.bitwise_count(self.numbers) <= 5
        order = np.argsort(~narrow, kind="stable")
        self.columns = np.empty_like(order)
        self.columns[order] = np.arange(len(order))
        self.pips = self.listed_pips[order]
        self.width = {NARROW: int(narrow.sum()), WIDE: len(order)}
        self.worth_narrowing = 0 < self.width[NARROW] < 0.6 * len(order) and len(order) > 3000

    def _add_a_tile(self, pool: Tiles) -> None:
        """A hand is its first tile, followed by a smaller hand of later tiles."""
        bits, numbers, pips = [], [], []
        for tile, flag in zip(pool, self.flags, strict=True):
            later = slice(np.count_nonzero(self.smaller.bits >= flag), None)
            bits.append(self.smaller.bits[later] | flag)
            numbers.append(self.smaller.numbers[later] | 1 << tile[0] | 1 << tile[1])
            pips.append(self.smaller.listed_pips[later] + tile.pips)
        self.bits, self.numbers = np.concatenate(bits), np.concatenate(numbers)
        self.listed_pips = np.concatenate(pips)

    def plays(self) -> dict[int, list[tuple[Numbers, Numbers]]]:
        """By reach and tile: the columns of the hands that hold it, and of what is left of each."""
        found: dict[int, list[tuple[Numbers, Numbers]]] = {NARROW: [], WIDE: []}
        for flag in self.flags:
            holding = self.columns[np.flatnonzero(self.bits & flag != 0)]
            left = self.smaller.columns[np.flatnonzero(self.smaller.bits & flag == 0)]
            narrow = np.flatnonzero(holding < self.width[NARROW])
            found[WIDE].append((holding, left))
            found[NARROW].append((holding[narrow], left[narrow]))
        return found


class _Values:
    """A table with a row for each wanted position, and a column for each of their hands."""

    def __init__(self, reach: Numbers, hands: _Hands) -> None:
        self.rows = np.cumsum(reach != UNWANTED) - 1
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
        self.reach_of_go = np.repeat(
            [WIDE if e.is_double else NARROW for e in _ENDS], self.my_hands
        )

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

    def my_turn(self, reach: Numbers, hands: _Hands) -> _Values:
        """I take my best move against each hand, or say go."""
        values, wanted = _Values(reach, hands), np.flatnonzero(reach)
        if not hands.size:  # They have played out.
            values.table[:, 0] = -self.my_pips[wanted]
            return values
        onward = np.zeros_like(reach)
        np.maximum.at(onward, self.moves[wanted], reach[wanted, None])
        after = self.their_turn(onward, hands)
        for _, how_far, group in self._groups(reach):
            positions = group[np.argsort(-self.choices[group])]
            moves, choices = after.rows[self.moves[positions]], self.choices[positions]
            table = after.table[:, : hands.width[how_far]]
            best = table[moves[:, 0]]
            for choice in range(1, choices[0]):
                some = slice(np.count_nonzero(choices > choice))
                np.maximum(best[some], table[moves[some, choice]], out=best[some])
            values.table[values.rows[positions], : hands.width[how_far]] = best
        return values

    def their_turn(self, reach: Numbers, hands: _Hands) -> _Values:
        """Each hand makes the reply that is worst for me, or says go."""
        reach = self._with_goes(reach)
        if not hands.worth_narrowing:
            reach = np.where(reach, WIDE, UNWANTED)
        in_play = np.where(self.held, reach, UNWANTED)
        next_values = self.my_turn(self._replied(in_play), hands.smaller)

        values, plays = _Values(reach, hands), hands.plays()
        values.table[values.rows[reach != in_play]] = hands.pips  # I have played out.
        goes = []
        for ends, how_far, positions in self._groups(in_play):
            best = np.full((hands.width[how_far], len(positions)), NO_REPLY, np.int8)
            table = next_values.table[:, : hands.smaller.width[how_far]]
            for place, after in self.their_plays[ends]:
                rows = next_values.rows[positions + (after - ends) * self.my_hands]
                _lower(best, table[rows].T, *plays[how_far][place])
            values.table[values.rows[positions], : len(best)] = best.T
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

    def _groups(self, reach: Numbers) -> Iterator[tuple[int, int, Numbers]]:
        """The wanted positions, by their ends and their reach."""
        wanted = np.flatnonzero(reach)
        kinds = wanted // self.my_hands * 3 + reach[wanted]
        for kind in set(kinds.tolist()):
            yield kind // 3, kind % 3, wanted[kinds == kind]

    def _with_goes(self, reach: Numbers) -> Numbers:
        """These positions, and all that follow if they say go and I play, again and again."""
        reach = reach.copy()
        for size in range(self.my_size.max(), 0, -1):
            at = np.flatnonzero((self.my_size == size) & (reach != UNWANTED))
            np.maximum.at(reach, self.moves[at], np.minimum(reach, self.reach_of_go)[at, None])
        return reach

    def _replied(self, reach: Numbers) -> Numbers:
        """The positions that follow from these when they play a tile."""
        by_ends = reach.reshape(len(_ENDS), -1)
        replied = np.zeros_like(by_ends)
        for ends in np.flatnonzero(by_ends.any(axis=1)):
            afters = [after for _, after in self.their_plays[ends]]
            replied[afters] = np.maximum(replied[afters], by_ends[ends])
        return replied.ravel()


def _lower(best: Vector, after: Vector, holding: Numbers, left: Numbers) -> None:
    """Let the hands that hold a tile play it, if it is their best yet. Here a hand is a row."""
    reply = after.take(left, axis=0)
    np.minimum(reply, best.take(holding, axis=0), out=reply)
    row = f"V{best.shape[1]}"  # NumPy copies a row much faster if it takes it for one item.
    best.view(row).put(holding, reply.view(row))
