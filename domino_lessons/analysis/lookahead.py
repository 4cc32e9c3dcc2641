"""Which tile to play in cribbage, looking ahead to the end of the count.

The opponent is imagined with every hand that they may hold, always taking the most points on
offer and otherwise playing their heaviest tile. My later choices use only what I would have seen.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from ..cribbage import Play, View
from ..cribbage.scoring import LIMIT, Totals, play_patterns
from ..errors import DominoError
from ..position.games import check_view, written
from ..tile import Tile
from .crib import draws, totals
from .ranking import Ranking, signed

Hands: TypeAlias = list[tuple[Totals, int]]
"""The totals that the opponent may hold, each with the number of hands that have them."""


@dataclass(frozen=True)
class Pegging:
    """A tile to play (None for "go"), and my points less theirs until the count ends."""

    move: Tile | None
    mean: Fraction

    def __str__(self) -> str:
        return f"{written(self.move)}: {signed(self.mean)}"


def pegging(view: View) -> Ranking[Pegging]:
    """Rank the tiles that can be played. One that wins the game at once comes first."""
    check_view(view, "pegging", View)
    if view.phase != "play":
        raise DominoError("Pegging advice is for cribbage during the play.")
    pile, mine = tuple(map(sum, view.pile)), totals(view.hand)
    hands = list(draws(view.they_may_hold, view.their_size).items())
    tiles = [move for move in view.moves if isinstance(move, Tile)]
    if not tiles:  # The count has not ended, so they can play.
        hands = [(hand, ways) for hand, ways in hands if view.count + hand[0] <= LIMIT]
        return Ranking([Pegging(None, Fraction(_their_turn(pile, mine, hands, 0), _ways(hands)))])
    sums = {total: _lay(total, pile, mine, hands) for total in {tile.pips for tile in tiles}}
    tiles.sort(key=lambda tile: (not wins_game(view, tile), -sums[tile.pips], -tile.pips))
    return Ranking(Pegging(tile, Fraction(sums[tile.pips], _ways(hands))) for tile in tiles)


def wins_game(view: View, tile: Tile) -> bool:
    """Whether this tile reaches the target, even without a point for go."""
    return view.scores[view.seat] + points((*map(sum, view.pile), tile.pips)) >= view.target


@lru_cache(maxsize=1 << 15)
def points(pile: Totals) -> int:
    """What the last of these totals scores, before any point for go."""
    return sum(scored for _, _, scored in play_patterns(pile))


def face_up(play: Play, seat: int) -> int:
    """A seat's points less the other's over the whole play, if both now see all and play best."""
    if play.over:
        return play.points[seat] - play.points[1 - seat]
    different = {tile.pips: tile for tile in play.playable}.values()
    values = [face_up(after, seat) for after in [*map(play.play, different)] or [play.go()]]
    return max(values) if play.turn == seat else min(values)


def _ways(hands: Hands) -> int:
    return sum([ways for _, ways in hands])


def _without(hand: Totals, total: int) -> Totals:
    place = hand.index(total)
    return hand[:place] + hand[place + 1 :]


def _lay(total: int, pile: Totals, mine: Totals, hands: Hands) -> int:
    """My points less theirs, summed over their hands, if I play this total."""
    pile = (*pile, total)
    return points(pile) * _ways(hands) + _their_turn(pile, _without(mine, total), hands, 1)


def _my_turn(pile: Totals, mine: Totals, hands: Hands) -> int:
    room = LIMIT - sum(pile)
    options = [_lay(total, pile, mine, hands) for total in set(mine) if room and total <= room]
    return max(options) if options else _their_turn(pile, mine, hands, -1)


def _their_turn(pile: Totals, mine: Totals, hands: Hands, go_point: int) -> int:
    """`go_point` is 1 if I played last, and -1 if they did."""
    room = LIMIT - sum(pile)
    if not room:
        return 0
    held = {total for hand, _ in hands for total in hand if total <= room}
    appeal = {total: (points((*pile, total)), total) for total in held}
    replies: dict[int, Hands] = {}
    stuck: Hands = []
    for hand, ways in hands:
        if hand and hand[0] <= room:
            _, reply = max([appeal[total] for total in hand if total <= room])
            replies.setdefault(reply, []).append((_without(hand, reply), ways))
        else:
            stuck.append((hand, ways))
    value = 0
    for reply, left in replies.items():
        value += _my_turn((*pile, reply), mine, left) - appeal[reply][0] * _ways(left)
    if stuck:
        i_can_play = mine and mine[0] <= room
        value += _my_turn(pile, mine, stuck) if i_can_play else go_point * _ways(stuck)
    return value
