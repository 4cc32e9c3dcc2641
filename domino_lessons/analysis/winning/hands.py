"""Every hand of up to four totals has a number, so that arrays can stand for many hands."""

from collections.abc import Iterable
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...cribbage.scoring import Totals
from ...tile import DOUBLE_SIX

Numbers: TypeAlias = NDArray[np.intp]
"""The size that NumPy indexes with, which is 32 bits in a browser."""
Shares: TypeAlias = NDArray[np.float64]

TOTALS = 13
NO_TILE = 99
"""Too heavy to be played at any count."""


def tally(totals: Iterable[int]) -> Numbers:
    return np.bincount(np.fromiter(totals, np.intp), minlength=TOTALS)


IN_SET = tally(tile.pips for tile in DOUBLE_SIX)


def every_hand(most: int) -> list[Totals]:
    """The different hands of up to so many totals, the smallest first."""
    in_set = IN_SET.tolist()
    hands: list[Totals] = [()]
    for hand in hands:  # The list grows as it is read.
        if len(hand) < most:
            later = range(hand[-1] if hand else 0, TOTALS)
            hands += [(*hand, total) for total in later if hand.count(total) < in_set[total]]
    return hands


HANDS = every_hand(4)
NUMBER = {hand: number for number, hand in enumerate(HANDS)}
_TILES = np.array([(*hand, *[NO_TILE] * (4 - len(hand))) for hand in HANDS], np.intp)
SIZES = (_TILES != NO_TILE).sum(axis=1)
TWOS, FOURS = np.flatnonzero(SIZES == 2), np.flatnonzero(SIZES == 4)
LOWEST = _TILES[:, 0].copy()
HELD: Numbers = (_TILES[:, :, None] == np.arange(TOTALS)).sum(axis=1)
"""By hand and total: how many tiles of that total it has."""
_REPEATS = np.zeros_like(_TILES)
for _earlier, _later in combinations(range(4), 2):
    _REPEATS[:, _later] += _TILES[:, _earlier] == _TILES[:, _later]
DIFFERENT = np.where(_REPEATS, NO_TILE, _TILES)
"""By hand: each of its totals once, made up to four with NO_TILE."""


def _neighbours() -> tuple[Numbers, Numbers]:
    steps = [
        (number, total, NUMBER[hand[:place] + hand[place + 1 :]])
        for number, hand in enumerate(HANDS)
        for place, total in enumerate(hand)
    ]
    larger, total, smaller = np.array(steps, np.intp).T
    less, more = np.zeros((2, len(HANDS), TOTALS), np.intp)
    less[larger, total] = smaller
    more[smaller, total] = larger
    return less, more


LESS, MORE = _neighbours()
"""By hand and total: the hand without it or with it. Where there is none, the empty hand."""


def joined(hands: Numbers, twos: Numbers) -> Numbers:
    """Hands of two, each with two more totals."""
    fours: Numbers = MORE[MORE[hands, _TILES[twos, 0]], _TILES[twos, 1]]
    return fours


def ways(hands: Numbers, pool: Numbers) -> Shares:
    """In how many ways each hand can be drawn from a tally of tiles."""
    tiles, repeats = _TILES[hands], _REPEATS[hands]
    left = np.maximum(pool.take(tiles, mode="clip") - repeats, 0)
    found: Shares = np.where(tiles == NO_TILE, 1, left / (repeats + 1)).prod(axis=-1)
    return found
