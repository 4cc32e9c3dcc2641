"""Which two tiles to give the crib."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations

from ..cribbage.scoring import Totals, show_points
from ..errors import DominoError
from ..tile import DOUBLE_SIX, Tile, Tiles, TilesLike, exactly
from .ranking import Ranking, signed


@dataclass(frozen=True)
class Discard:
    """Two tiles for the crib, and what the hand and the crib then score on average."""

    tiles: Tiles
    kept: Tiles
    hand: Fraction
    crib: Fraction
    value: Fraction
    """The hand plus the crib for the dealer, and the hand less the crib for the non-dealer."""
    spread: dict[int, int] = field(hash=False)
    """Each score that the hand can make, with the number of starters that give it."""

    def __str__(self) -> str:
        return (
            f"{self.tiles}: {signed(self.value)} "
            f"(hand {float(self.hand):.2f}, crib {float(self.crib):.2f})"
        )


def discards(six: TilesLike, dealer: bool) -> Ranking[Discard]:
    """Rank the fifteen discards, taking all 22 unseen tiles as equally likely anywhere."""
    six = exactly(6, six, "A discard is chosen from six tiles")
    if dealer not in (True, False):
        raise DominoError("Say whose crib it is: dealer=True if it is yours, or dealer=False.")
    unseen = DOUBLE_SIX.without(*six)
    starters, rest_of_crib = draws(unseen, 1), draws(unseen, 3)
    found = []
    for two in combinations(six, 2):
        kept = six.without(*two)
        spread = _spread(kept, starters)
        hand, crib = _mean(spread), _mean(_spread(two, rest_of_crib))
        value = hand + crib if dealer else hand - crib
        found.append(Discard(Tiles(two), kept, hand, crib, value, spread))
    return Ranking(sorted(found, key=lambda discard: (-discard.value, -discard.hand)))


def totals(tiles: Iterable[Tile]) -> Totals:
    """The tiles' totals, lowest first."""
    return tuple(sorted(map(sum, tiles)))


def draws(pool: Tiles, size: int) -> Counter[Totals]:
    """The totals that a draw of this size can have, each with the number of ways to draw it."""
    return Counter(combinations(totals(pool), size))


def _spread(tiles: Iterable[Tile], others: Counter[Totals]) -> dict[int, int]:
    known = totals(tiles)
    spread = dict[int, int]()
    for drawn, ways in others.items():
        points = show_points(tuple(sorted(known + drawn)))
        spread[points] = spread.get(points, 0) + ways
    return dict(sorted(spread.items()))


def _mean(spread: dict[int, int]) -> Fraction:
    return Fraction(sum(points * ways for points, ways in spread.items()), sum(spread.values()))
