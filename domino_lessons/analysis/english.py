"""Open values in the English game: of one deal, and over every hand the opponent may hold."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import TYPE_CHECKING

from .._support.words import counted, signed
from ..block import GO, Deal, Move, View
from ..errors import check_seat
from ..position.games import check_deal, check_view, legal, refuse_house_rules
from ..tile import DOUBLE_SIX, Drawn, TileLike, Tiles
from .options import Ranking

if TYPE_CHECKING:
    from .every_hand import Vector

# For speed, a hand is a whole number with one bit for each tile that it holds.
_ORDER = sorted(DOUBLE_SIX, key=lambda tile: (tile.is_double, tile.pips))
_BIT = {tile: 1 << place for place, tile in enumerate(_ORDER)}
_TILE = {bit: tile for tile, bit in _BIT.items()}
_PIPS = {bit: tile.pips for tile, bit in _BIT.items()}
_SUIT = [sum(bit for tile, bit in _BIT.items() if number in tile) for number in range(7)]
_BEYOND = 999
_Moves = tuple[tuple[int, int], ...]
"""Each move as (tile's bit, end), with no bit for "go"."""


@dataclass(frozen=True)
class Solution(Drawn):
    """The open value for the player to move, and a line of best play that reaches it."""

    value: int
    line: tuple[Move, ...]

    def __str__(self) -> str:
        return f"{self.value:+} after {' '.join(map(str, self.line)) or 'no more moves'}"


def solve(deal: Deal) -> Solution:
    """The score of the player to move, if both see every tile and both play perfectly."""
    check_deal(deal, "solve")
    if result := deal.result:
        return Solution(result.value(deal.turn), ())
    mine, theirs = deal.hands[deal.turn], deal.hands[1 - deal.turn]
    value, line = -_BEYOND, []
    # The search skips most when it tries the best move first, and that is often in a long suit.
    for move in sorted(deal.moves, key=lambda m: -sum(n in t for t in mine for n in m.tile or ())):
        left, right = deal.line.after(move).ends
        rest = mine.without(move.tile)
        reply, moves = _search(
            _bits(theirs), _bits(rest), theirs.pips, rest.pips, left, right, -_BEYOND, -value
        )
        if -reply > value:
            value = -reply
            line = [move, *(Move(_TILE[bit], end) if bit else GO for bit, end in moves)]
    return Solution(value, tuple(line))


def outcomes(deal: Deal, seat: int | None = None) -> Counter[int]:
    """How many lines of play, good or bad, end in each score for a seat (or the one to move)."""
    check_deal(deal, "outcomes")
    side = deal.turn if seat is None else check_seat(seat)
    known: dict[object, Counter[int]] = {}

    def tally(now: Deal) -> Counter[int]:
        position = now.hands, now.turn, frozenset(now.ends)
        if position not in known:
            known[position] = Counter([now.result.value(side)] if now.result else [])
            for move in now.moves:
                known[position].update(tally(now.play(move)))
        return known[position]

    return Counter(dict(sorted(tally(deal).items())))


def _bits(hand: Tiles) -> int:
    return sum(_BIT[tile] for tile in hand)


def _search(
    mine: int, theirs: int, my_pips: int, their_pips: int, left: int, right: int,
    floor: int, ceiling: int,
) -> tuple[int, _Moves]:  # fmt: skip
    """Alpha-beta search: the mover's value and line, exact if between floor and ceiling."""
    if not theirs:
        return -my_pips, ()
    fitting = _SUIT[left] | _SUIT[right]
    if not mine & fitting:
        if not theirs & fitting:
            lighter = (my_pips < their_pips) - (my_pips > their_pips)
            return lighter * (my_pips + their_pips), ()
        value, line = _search(theirs, mine, their_pips, my_pips, left, right, -ceiling, -floor)
        return -value, ((0, 0), *line)
    best = -_BEYOND
    best_line: _Moves = ()
    for end, other in ((left, right), (right, left))[: 1 + (left != right)]:
        choices = mine & _SUIT[end]
        while choices:
            bit = 1 << choices.bit_length() - 1  # Doubles first, then the heaviest.
            choices ^= bit
            pips = _PIPS[bit]
            value, line = _search(
                theirs, mine ^ bit, their_pips, my_pips - pips, pips - end, other, -ceiling, -floor
            )
            if -value > best:
                best, best_line = -value, ((bit, end), *line)
                if best >= ceiling:
                    return best, best_line
                floor = best if best > floor else floor
    return best, best_line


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
    chosen = legal(view, move)
    assert isinstance(chosen, Move)
    hands = (hand for hand in every_hand(view) if chosen != GO or _can_follow(view, hand))
    return dict(zip(hands, vectors(view)[chosen].tolist(), strict=True))


def _pool(view: View) -> Tiles:
    return Tiles(sorted(view.they_may_hold, reverse=True))


@lru_cache(maxsize=8)
def vectors(view: View) -> dict[Move, "Vector"]:
    """Each move's open values, in the order of `every_hand`. For go, only hands that can play."""
    from .every_hand import values_after  # NumPy is slow to load, so it waits until needed.

    refuse_house_rules(view)
    positions = [(view.hand.without(m.tile), view.line.after(m).ends) for m in view.moves]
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
