"""The English game with both hands face up, so that nothing is left to chance."""

from collections import Counter
from dataclasses import dataclass

from ..block import GO, Deal, Move
from ..errors import DominoError, check_seat
from ..position.games import refuse_house_rules
from ..tile import DOUBLE_SIX, Drawn, Tiles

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
    if result := _checked(deal, "solve").result:
        return Solution(result.value(deal.turn), ())
    mine, theirs = deal.hands[deal.turn], deal.hands[1 - deal.turn]
    value, line = -_BEYOND, []
    # The search skips most when it tries the best move first, and that is often in a long suit.
    for move in sorted(deal.moves, key=lambda m: -sum(n in t for t in mine for n in m.tile or ())):
        left, right = deal.line.after(move).ends
        rest = mine.without(move.tile) if move.tile else mine
        reply, moves = _search(
            _bits(theirs), _bits(rest), theirs.pips, rest.pips, left, right, -_BEYOND, -value
        )
        if -reply > value:
            value = -reply
            line = [move, *(Move(_TILE[bit], end) if bit else GO for bit, end in moves)]
    return Solution(value, tuple(line))


def outcomes(deal: Deal, seat: int | None = None) -> Counter[int]:
    """How many lines of play, good or bad, end in each score for a seat (or the one to move)."""
    _checked(deal, "outcomes")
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


def _checked(deal: Deal, function: str) -> Deal:
    if not isinstance(deal, Deal):
        raise DominoError(f"{function} needs both hands, so give it a deal of the English game.")
    refuse_house_rules(deal)
    return deal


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
