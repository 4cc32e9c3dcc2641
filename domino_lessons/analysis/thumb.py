"""The rules of thumb that the lessons teach, and what each is worth.

Every rule uses only counting that a person can do at a table. Lessons 5, 11 and 17 to 19 give them
in words, so a change here is a change to a lesson, and to `worth.json`.
"""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from importlib.resources import files
from itertools import combinations

from .. import block, cribbage
from ..cribbage.scoring import LIMIT, show_points
from ..errors import check_name
from ..position.games import Move, View, refuse_house_rules
from ..tile import Drawn, Tile, Tiles, TilesLike, tiles
from .crib import points, points_now, totals

RULES = {
    "pose": "Pose a double",
    "answers": "Leave few answers",
    "weight": "Get rid of heavy tiles",
    "shut": "Weigh before you shut",
    "last tile": "Risk least against the last tile",
    "rating": "Rate each discard",
    "take": "Take the points",
    "outs": "Leave few outs",
    "trap": "Set a trap",
    "peggers": "Keep tiles that peg",
    "sure hand": "Keep the surest hand",
    "safe": "Play safe when your hand is enough",
    "peg out": "Keep a reply to most leads",
}
TAUGHT = frozenset(RULES) - {"last tile", "peggers"}
"""The rules that are measured to help. The other two are left for the reader to measure."""
PIPS_FOR_AN_ANSWER = 6
"""How much heavier a tile must be, to make up for leaving one more answer."""
SURE_HAND_WITHIN = 10
"""The non-dealer keeps the surest hand when this near the target."""
PEG_OUT_WITHIN = 6
"""The dealer keeps tiles for the play when this near the target."""


@dataclass(frozen=True)
class Worth(Drawn):
    """How the lessons' player did with one rule against a copy without, with a 95% interval."""

    rule: str
    unit: str
    mean: float
    low: float
    high: float
    played: int

    def __str__(self) -> str:
        return (
            f"“{RULES[self.rule]}” is worth {self.mean:.2f} {self.unit}. The 95% interval is "
            f"{self.low:z.2f} to {self.high:z.2f}, after {self.played:,} tries from both seats."
        )


def worth(rule: str) -> Worth:
    """What `tools/measure_rules.py` found for one of the RULES."""
    stored = json.loads(files(__package__).joinpath("worth.json").read_text(encoding="utf-8"))
    return Worth(rule, **stored["rules"][check_name(rule, RULES, "rule")])


def choose(view: View, rules: Collection[str] = TAUGHT) -> Move:
    """The move that these rules give. If they leave a choice of tiles, it is the heaviest."""
    refuse_house_rules(view)
    if len(view.moves) == 1:
        return view.moves[0]
    if isinstance(view, block.View):
        merit = _merit_of_move if view.line.ends else _merit_of_pose
        return max(view.moves, key=lambda move: merit(view, move, rules))
    if view.phase == "discard":
        twos = map(Tiles, combinations(view.hand, 2))
        return max(twos, key=lambda two: _merit_of_discard(view, two, rules))
    held = (move for move in view.moves if isinstance(move, Tile))
    return max(held, key=lambda tile: _merit_of_tile(view, tile, rules))


def answers(view: block.View, move: block.Move) -> Tiles:
    """The tiles that the opponent may hold, and could play after this move."""
    refuse_house_rules(view)
    ends = view.line.after(move).ends
    return Tiles(tile for tile in view.they_may_hold if tile[0] in ends or tile[1] in ends)


def their_weight(view: block.View) -> Fraction:
    """The pips in the opponent's hand, on average."""
    return Fraction(view.they_may_hold.pips * view.their_size, len(view.they_may_hold))


def outs(played: TilesLike, unseen: Iterable[Tile]) -> dict[Tile, int]:
    """The unseen tiles that would peg if laid next in this count, each with its points."""
    pile = tuple(tile.pips for tile in tiles(played))
    room = LIMIT - sum(pile)
    scores = {tile: points((*pile, tile.pips)) for tile in unseen if room and tile.pips <= room}
    return {tile: scored for tile, scored in scores.items() if scored}


def open_outs(played: TilesLike, unseen: Iterable[Tile], held: TilesLike) -> Tiles:
    """The outs to which no tile that I still hold could reply with as many points."""
    pile, mine = tiles(played), tiles(held)
    return Tiles(
        out
        for out, scored in outs(pile, unseen).items()
        if max(outs((*pile, out), mine).values(), default=0) < scored
    )


def starters_making(need: int, kept: Iterable[Tile], unseen: Iterable[Tile]) -> Tiles:
    """The starters with which four tiles score so many or more."""
    four = totals(kept)
    return Tiles(tile for tile in unseen if show_points(tuple(sorted((*four, tile.pips)))) >= need)


def leads_answered(kept: TilesLike, unseen: Iterable[Tile]) -> Tiles:
    """The unseen tiles that, if they were led, one of the kept tiles would pair or make fifteen."""
    four = totals(tiles(kept))
    return Tiles(lead for lead in unseen if any(points((lead.pips, mine)) for mine in four))


def rate_hand(kept: TilesLike) -> int:
    """The points in some tiles with no starter, and 1 for each two that are neighbours."""
    held = totals(tiles(kept))
    return show_points(held) + sum(high - low == 1 for low, high in combinations(held, 2))


def rate_crib(thrown: TilesLike) -> int:
    """Two discards rated as a hand is, and 1 more for each total from 4 to 8."""
    return rate_hand(thrown) + sum(4 <= tile.pips <= 8 for tile in tiles(thrown))


# A merit is a tuple, so each of its parts only breaks a tie in the parts before it.


def _merit_of_pose(view: block.View, move: block.Move, rules: Collection[str]) -> tuple[int, ...]:
    assert move.tile
    if "pose" not in rules:
        return (move.tile.pips,)
    high, low = move.tile
    followers = sum(high in tile or low in tile for tile in view.hand.without(move.tile))
    return high == low, followers, move.tile.pips


def _merit_of_move(view: block.View, move: block.Move, rules: Collection[str]) -> tuple[int, ...]:
    assert move.tile
    left, replies = view.hand.without(move.tile), len(answers(view, move))
    blocks = left and not replies and not view.line.after(move).moves(left)
    shut = risk = merit = 0
    if "shut" in rules and blocks:
        shut = 1 if left.pips < their_weight(view) else -1
    if "last tile" in rules and view.their_size == 1:
        risk = replies * left.pips
    if "answers" in rules:
        merit -= PIPS_FOR_AN_ANSWER * replies
    if "weight" in rules:
        merit += move.tile.pips
    return shut, -risk, merit, move.tile.pips


def _merit_of_discard(view: cribbage.View, two: Tiles, rules: Collection[str]) -> tuple[int, ...]:
    kept, dealer = view.hand.without(*two), view.seat == view.dealer
    need = view.target - view.scores[view.seat]
    ways_home = crib = peggers = 0
    if "sure hand" in rules and not dealer and need <= SURE_HAND_WITHIN:
        ways_home = len(starters_making(need, kept, view.unseen))
    if "peg out" in rules and dealer and need <= PEG_OUT_WITHIN:
        ways_home = len(leads_answered(kept, view.unseen))
    if "rating" in rules:
        hand = rate_hand(kept)
        crib = rate_crib(two) if dealer else -rate_crib(two)
    else:
        hand = show_points(totals(kept))
    if "peggers" in rules:
        peggers = sum(tile.pips >= 9 if dealer else tile.pips <= 3 for tile in kept)
    return ways_home, hand + crib, peggers, crib


def _merit_of_tile(view: cribbage.View, tile: Tile, rules: Collection[str]) -> tuple[int, ...]:
    pile, need = Tiles((*view.pile, tile)), view.target - view.scores[view.seat]
    scored = points_now(view, tile)
    unseen = view.they_may_hold if view.their_size else Tiles()
    offered = risks = 0
    if "safe" in rules and view.seat != view.dealer and _my_show(view) >= need:
        offered = sum(outs(pile, unseen).values())
    if "outs" in rules:
        backed_by = view.hand.without(tile) if "trap" in rules else Tiles()
        risks = len(open_outs(pile, unseen, backed_by))
    taken = scored if "take" in rules else 0
    return scored >= need, -offered, taken, -risks, tile.pips


def _my_show(view: cribbage.View) -> int:
    assert view.starter
    played = (turn.tile for turn in view.log if turn.tile and turn.seat == view.seat)
    return show_points(totals((*view.hand, *played, view.starter)))
