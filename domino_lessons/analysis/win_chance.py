"""Cribbage for the win: moves ranked by the chance of reaching the target first."""

from dataclasses import dataclass

from ..cribbage import View
from ..cribbage.game import check_scores
from ..cribbage.round import Move
from ..cribbage.scoring import show_points
from ..errors import DominoError, check_target
from ..position.games import check_view, written
from ..tile import Tile, Tiles
from .crib import totals
from .lookahead import points
from .ranking import Ranking, percent

MOST_NEEDED = 121
"""The tables reach this far from the end of a game."""
_PLACES = 9
"""Machines add in different orders, and so may differ in about the fifteenth place."""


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
    from .winning.discard import discard_chances
    from .winning.search import tile_chances
    from .winning.tables import shipped

    found: dict[Move, float]
    if view.phase == "discard":
        role = int(view.seat == view.dealer)
        by_totals = discard_chances(totals(view.hand), role, needs, shipped())
        found = {two: by_totals[totals(two)] for two in view.moves if isinstance(two, Tiles)}
    else:
        found = tile_chances(view, shipped())
    ranked = [Chance(move, abs(round(chance, _PLACES))) for move, chance in found.items()]
    return Ranking(sorted(ranked, key=lambda each: (-each.chance, -_points_now(view, each.move))))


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


def _points_now(view: View, move: Move) -> int:
    if isinstance(move, Tile):
        return points((*map(sum, view.pile), move.pips))
    return show_points(totals(view.hand.without(*move))) if move else 0
