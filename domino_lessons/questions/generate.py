"""Fresh questions from a seed, for drills and for pupils' sheets.

A recipe makes a candidate from a seed, or gives None if it is not of the level asked for. Sheet
codes depend on what the recipes give, so a released recipe never changes: add a new one instead.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from itertools import count
from typing import Any, TypeAlias

from .. import block, cribbage
from .._support.words import quoted
from ..errors import DominoError
from ..tile import Tiles, shuffled
from .kinds import build
from .released import shows

Spec: TypeAlias = dict[str, Any]
LEVELS = (1, 2, 3)
_PATIENCE = 2000
"""How many candidates to look through for one that catches a given mistake."""


def below(limit: int, seed: str) -> int:
    return int(random.Random(seed).random() * limit)


def some_tiles(seed: str, size: int) -> Tiles:
    return Tiles(shuffled(seed)[:size])


def played_at_random(seed: str, moves: int = 30) -> block.Deal:
    """A deal after some moves at random."""
    deal = block.Deal.random(seed)
    while deal.moves and len(deal.log) < moves:
        deal = deal.play(deal.moves[below(len(deal.moves), f"{seed}/{len(deal.log)}")])
    return deal


def _pips(seed: str, level: int) -> Spec | None:
    hand = some_tiles(seed, 2 * level + 1)
    doubles = sum(tile.is_double and tile.pips > 0 for tile in hand)
    middling = abs(hand.pips - 6 * len(hand)) <= 4
    return {"kind": "pips", "hand": str(hand)} if doubles == 1 and middling else None


def _suit(seed: str, level: int) -> Spec | None:
    among, number = some_tiles(seed, 4 + 3 * level), below(7, seed)
    fair = sum(number in tile for tile in among) == level + 1
    return {"kind": "suit", "number": number, "among": str(among)} if fair else None


def _total(seed: str, level: int) -> Spec | None:
    among, pips = some_tiles(seed, 4 + 3 * level), 4 + below(5, seed)
    fair = sum(tile.pips == pips for tile in among) == (2, 2, 3)[level - 1]
    return {"kind": "total", "pips": pips, "among": str(among)} if fair else None


def line_and_hand(seed: str, level: int) -> tuple[block.Line, Tiles] | None:
    line = played_at_random(seed, 2 * level).line
    if len(line.laid) != 2 * level or len(set(line.ends)) == 1:
        return None
    return line, Tiles(shuffled(f"{seed}/hand").without(*line.tiles)[: 4 + level])


def _fits(seed: str, level: int) -> Spec | None:
    if not (found := line_and_hand(seed, level)):
        return None
    line, hand = found
    fitting = {move.tile for move in line.moves(hand)}
    fair = len(fitting) == (2, 3, 3)[level - 1] and len({m.end for m in line.moves(hand)}) == 2
    return {"kind": "fits", "line": str(line), "hand": str(hand)} if fair else None


def _any_move(seed: str, level: int) -> Spec | None:
    found = line_and_hand(seed, level)
    if not found or len(found[0].moves(found[1])) > 1:
        return None
    return {"kind": "any_move", "line": str(found[0]), "hand": str(found[1])}


def _both_ends(seed: str, level: int) -> Spec | None:
    found = line_and_hand(seed, level)
    if not found or tuple(sorted(found[0].ends, reverse=True)) not in found[1]:
        return None
    line, hand = found
    return {
        "kind": "both_ends",
        "line": str(line),
        "hand": str(hand),
        "number": line.ends[below(2, seed)],
    }


def _ruled_out(seed: str, level: int) -> Spec | None:
    spec = _fits(seed, level)
    return spec and {"kind": "ruled_out", "line": spec["line"], "among": spec["hand"]}


def _ending(seed: str, kind: str, left: int) -> Spec | None:
    deal = played_at_random(seed)
    assert deal.result
    if deal.result.kind != kind or sum(map(len, deal.hands)) != left:
        return None
    last = {"last": str(deal.log[-1].tile)} if kind == "out" else {}
    return {
        "kind": "score",
        "line": str(deal.line),
        "a": str(deal.hands[0]),
        "b": str(deal.hands[1]),
        **last,
    }


def _shut(seed: str, level: int) -> Spec | None:
    deal = played_at_random(seed)
    before, result = deal.history[-1], deal.result
    assert result
    if (result.kind, result.winner) != ("block", before.turn) or len(before.moves) < min(
        level + 1, 3
    ):
        return None
    mine, theirs = before.hands[before.turn], before.hands[1 - before.turn]
    if len(mine) != level + 2 or all(before.play(move).result for move in before.moves):
        return None
    return {"kind": "shut", "line": str(before.line), "a": str(mine), "b": str(theirs)}


def _pips_left(seed: str, level: int) -> Spec | None:
    deal = played_at_random(seed, 1 + 2 * level)
    if len(deal.log) != 1 + 2 * level or deal.log.count(block.GO) != (level > 1):
        return None
    a, b = map(str, deal.history[0].hands)
    return {"kind": "pips_left", "a": a, "b": b, "moves": " ".join(map(str, deal.log))}


def _suit_held(kind: str) -> Recipe:
    def recipe(seed: str, level: int) -> Spec | None:
        hand, number = some_tiles(seed, 7), below(7, seed)
        if sum(number in tile for tile in hand) not in (1, 2, 3, 4, 5):
            return None
        size = {"size": level} if kind == "chance_of_none" else {}
        return {"kind": kind, "hand": str(hand), "number": number, **size}

    return recipe


def _mean(seed: str, level: int) -> Spec | None:
    scores = sorted({below(25, f"{seed}/{i}") - 8 * (level > 1) for i in range(level + 1)})
    times = [1 + below(6, f"{seed}/times/{i}") for i in range(len(scores))]
    fair = len(scores) == level + 1 and sum(times) == 10 and len(set(times)) > 1
    return {"kind": "mean", "scores": scores, "times": times} if fair else None


def _starter_chance(seed: str, level: int) -> Spec | None:
    six, low = some_tiles(seed, 6), 3 + below(5, seed)
    totals = list(range(low, low + level))
    fair = sum(tile.pips in totals for tile in six) == 1
    return {"kind": "starter_chance", "six": str(six), "totals": totals} if fair else None


def _move_peg(seed: str, level: int) -> Spec | None:
    back = 1 + 13 * (level - 1) + below(12, seed)
    front, points = back + 2 + below(5, f"{seed}/front"), 2 + below(4 * level, f"{seed}/points")
    return {"kind": "move_peg", "back": back, "front": front, "points": points}


def five_tiles(seed: str) -> tuple[str, list[str]]:
    """Five tiles with the hand in order of total, and the kind of each combination in them."""
    *four, starter = some_tiles(seed, 5)
    counted = cribbage.count((*sorted(four, key=sum), starter))
    return str(counted.tiles), [found.kind for found in counted.combinations]


def _fifteens(seed: str, level: int) -> Spec | None:
    five, kinds = five_tiles(seed)
    return (
        {"kind": "find", "five": five, "what": "fifteen"}
        if kinds.count("fifteen") == level + 1
        else None
    )


def _fifteens_and_pairs(seed: str, level: int) -> Spec | None:
    five, kinds = five_tiles(seed)
    fair = {"fifteen", "pair"} <= set(kinds) and len(kinds) in ((2, 3), (3, 4), (5, 6))[level - 1]
    return (
        {"kind": "count", "five": five, "only": ["fifteen", "pair"]}
        if fair and "run" not in kinds
        else None
    )


def _runs(seed: str, level: int) -> Spec | None:
    five, kinds = five_tiles(seed)
    fair = kinds.count("run") in ((1,), (2,), (3, 4))[level - 1]
    return {"kind": "count", "five": five, "only": ["run"]} if fair else None


def _count(seed: str, level: int) -> Spec | None:
    five, kinds = five_tiles(seed)
    fair = len(kinds) in ((2,), (4,), (6, 7))[level - 1] and len(set(kinds)) >= min(level, 2)
    return {"kind": "count", "five": five} if fair else None


def close_pile(seed: str, size: int) -> Tiles | None:
    """Tiles of nearby totals, which make pairs and runs more often than any tiles would."""
    low = below(7, seed)
    pile = Tiles([tile for tile in shuffled(seed) if low <= tile.pips <= low + 4][:size])
    return pile if len(pile) == size and pile.pips <= 31 else None


def _peg(seed: str, level: int) -> Spec | None:
    if not (pile := close_pile(seed, 2 + level)):
        return None
    spec = {"kind": "peg", "played": str(pile)}
    scores = cribbage.peg(pile).total > 0
    return spec if scores or (level > 1 and shows(spec, "run-through-repeat")) else None


def _peg_each(seed: str, level: int) -> Spec | None:
    if not (pile := close_pile(seed, 3 + level)):
        return None
    scoring = sum(cribbage.peg(pile[: i + 1]).total > 0 for i in range(len(pile)))
    return {"kind": "peg_each", "played": str(pile)} if scoring == level else None


def _playable(seed: str, level: int) -> Spec | None:
    mixed = some_tiles(seed, 5 + level)
    pile, hand = Tiles(mixed[3:]), Tiles(mixed[:3])
    fair = (
        any(pile.pips + tile.pips == 31 for tile in hand) and pile.pips + max(map(sum, hand)) > 31
    )
    return {"kind": "playable", "played": str(pile), "hand": str(hand)} if fair else None


def _best_keep(seed: str, level: int) -> Spec | None:
    six = Tiles(sorted(some_tiles(seed, 6), key=sum))
    if len({tile.pips for tile in six}) != 7 - level:
        return None
    spec = {"kind": "best_keep", "six": str(six)}
    return spec if len(build(spec).answers) <= 2 else None


def _interval(seed: str, level: int) -> Spec | None:
    mean, reach = (below(121, seed) - 60) / 10, (10 + below(40, f"{seed}/reach")) / 10
    fair = mean and 0.2 < abs(abs(mean) - reach) < (5, 2, 0.8)[level - 1]
    return {"kind": "interval", "mean": mean, "reach": reach} if fair else None


Recipe: TypeAlias = Callable[[str, int], Spec | None]
RECIPES: dict[str, Recipe] = {
    "pips": _pips,
    "suit": _suit,
    "total": _total,
    "fits": _fits,
    "any_move": _any_move,
    "both_ends": _both_ends,
    "ruled_out": _ruled_out,
    "out": lambda seed, level: _ending(seed, "out", level),
    "block": lambda seed, level: _ending(seed, "block", 2 * level + 1),
    "shut": _shut,
    "pips_left": _pips_left,
    "unseen": _suit_held("unseen"),
    "chance_of_none": _suit_held("chance_of_none"),
    "mean": _mean,
    "starter_chance": _starter_chance,
    "move_peg": _move_peg,
    "fifteens": _fifteens,
    "fifteens_and_pairs": _fifteens_and_pairs,
    "runs": _runs,
    "count": _count,
    "peg": _peg,
    "peg_each": _peg_each,
    "playable": _playable,
    "best_keep": _best_keep,
    "interval": _interval,
}


def check_level(level: int) -> int:
    """The level, if it is one of the three."""
    if level not in LEVELS:
        raise DominoError(f"There is no level {quoted(level)}: choose 1, 2 or 3.")
    return level


def generate(recipe: str, level: int, seed: object, *, catching: str = "") -> Spec:
    """Plain data for `build`: always the same for one recipe, level and seed.

    With `catching`, it prefers a question on which that mistake would show.
    """
    name = f"{recipe}/{check_level(level)}/{seed}"
    return next(
        spec
        for attempt in count()
        if (spec := RECIPES[recipe](f"{name}/{attempt}", level))
        and (not catching or attempt > _PATIENCE or catching in build(spec).catches())
    )
