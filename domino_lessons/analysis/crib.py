"""Choices in cribbage, ranked: discards and tiles by points, and either by the chance to win."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

from .._support.words import percent, signed
from ..cribbage.game import check_scores
from ..cribbage.round import Move, View
from ..cribbage.scoring import LIMIT, Totals, play_patterns, show_points
from ..errors import DominoError, check_target
from ..position.games import check_view, written
from ..tile import DOUBLE_SIX, Tile, Tiles, TilesLike, exactly
from .options import Ranking

MOST_NEEDED = 121
"""The tables reach this far from the end of a game."""
_PLACES = 9
"""Machines add in different orders, and so may differ in about the fifteenth place."""
Hands: TypeAlias = list[tuple[Totals, int]]
"""The totals that the opponent may hold, each with the number of hands that have them."""


def totals(tiles: Iterable[Tile]) -> Totals:
    """The tiles' totals, lowest first."""
    return tuple(sorted(map(sum, tiles)))


def draws(pool: Tiles, size: int) -> Counter[Totals]:
    """The totals that a draw of this size can have, each with the number of ways to draw it."""
    return Counter(combinations(totals(pool), size))


@lru_cache(maxsize=1 << 15)
def points(pile: Totals) -> int:
    """What the last of these totals scores, before any point for go."""
    return sum(scored for _, _, scored in play_patterns(pile))


def points_now(view: View, move: Move) -> int:
    """What a tile pegs at once, or what a discard keeps before the starter."""
    if isinstance(move, Tile):
        return points((*map(sum, view.pile), move.pips))
    return show_points(totals(view.hand.without(*move))) if move else 0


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


def _spread(tiles: Iterable[Tile], others: Counter[Totals]) -> dict[int, int]:
    known = totals(tiles)
    spread = dict[int, int]()
    for drawn, ways in others.items():
        points = show_points(tuple(sorted(known + drawn)))
        spread[points] = spread.get(points, 0) + ways
    return dict(sorted(spread.items()))


def _mean(spread: dict[int, int]) -> Fraction:
    return Fraction(sum(points * ways for points, ways in spread.items()), sum(spread.values()))


@dataclass(frozen=True)
class Pegging:
    """A tile to play (None for "go"), and my points less theirs until the count ends."""

    move: Tile | None
    mean: Fraction

    def __str__(self) -> str:
        return f"{written(self.move)}: {signed(self.mean)}"


def pegging(view: View) -> Ranking[Pegging]:
    """Rank the tiles that can be played. One that wins the game at once comes first.

    The opponent is imagined with every hand that they may hold, always taking the most points on
    offer and otherwise their heaviest tile. My later choices use only what I would have seen.
    """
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


def wins_game(view: View, tile: Tile | None) -> bool:
    """Whether this tile reaches the target, even without a point for go."""
    return view.scores[view.seat] + points_now(view, tile) >= view.target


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


@dataclass(frozen=True)
class Chance:
    """A discard or a tile (None for "go"), and the estimated chance of then winning the game."""

    move: Move
    chance: float

    def __str__(self) -> str:
        return f"{written(self.move)}: {percent(self.chance)}"


def chances(view: View) -> Ranking[Chance]:
    """Rank the discards, or the tiles that can be played, by the chance of winning the game.

    Of two moves with the same chance, the one with more points in hand or on offer is first.
    """
    check_view(view, "chances", View)
    if max(view.scores) >= view.target:
        raise DominoError("The game is over, so there is nothing to choose now.")
    needs = _needs(view.scores[1 - view.dealer], view.scores[view.dealer], view.target)

    # NumPy is slow to load, so it waits until needed.
    from .winning.search import discard_chances, tile_chances
    from .winning.tables import shipped

    found: dict[Move, float]
    if view.phase == "discard":
        role = int(view.seat == view.dealer)
        by_totals = discard_chances(totals(view.hand), role, needs, shipped())
        found = {two: by_totals[totals(two)] for two in view.moves if isinstance(two, Tiles)}
    else:
        found = tile_chances(view, shipped())
    ranked = [Chance(move, abs(round(chance, _PLACES))) for move, chance in found.items()]
    return Ranking(sorted(ranked, key=lambda each: (-each.chance, -points_now(view, each.move))))


def chance_before_deal(mine: int, theirs: int, *, dealer: bool, target: int = 61) -> float:
    """My estimated chance of winning from these scores, between rounds. `dealer`: I deal next."""
    from .winning.tables import shipped

    mine, theirs = check_scores((mine, theirs), check_target(target))
    if dealer:
        return 1 - float(shipped().wins[_needs(theirs, mine, target)])
    return float(shipped().wins[_needs(mine, theirs, target)])


def within_tables(view: View) -> bool:
    """Whether the end of the game is near enough for `chances` to answer."""
    return view.target - min(view.scores) <= MOST_NEEDED


def _needs(score: int, dealer_score: int, target: int) -> tuple[int, int]:
    needs = target - score, target - dealer_score
    if max(needs) > MOST_NEEDED:
        raise DominoError(
            f"The chances are known once both players are within {MOST_NEEDED} of the target, "
            f"and one still needs {max(needs)}. Until then, play for points."
        )
    return needs
