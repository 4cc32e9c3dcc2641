"""Recipes for counting, averages and sampling."""

from __future__ import annotations

from ..generate import RECIPES, Spec, below, some_tiles


def choose(seed: str, level: int) -> Spec | None:
    """Two, three or four tiles from a few more."""
    return {"kind": "choose", "among": 3 + level + below(7, seed), "size": level + 1}


def mean_of_deals(seed: str, level: int) -> Spec | None:
    """A player's results over ten deals."""
    spec = RECIPES["mean"](seed, level)
    return spec and spec | {"of": "Deals"}


def more_deals(seed: str, level: int) -> Spec | None:
    """An interval to be halved or, at a higher level, narrowed further."""
    shrinks = ((2,), (3, 4), (5, 6, 10))[level - 1]
    shrink = shrinks[below(len(shrinks), f"{seed}/shrink")]
    return {"kind": "more_deals", "deals": 50 * (1 + below(12, seed)), "shrink": shrink}


def starter_chance(seed: str, level: int) -> Spec | None:
    """One total or a few in a row, of which the hand holds at least one tile."""
    six, low = some_tiles(seed, 6), below(14 - level, f"{seed}/low")
    totals = list(range(low, low + level))
    fair = any(tile.pips in totals for tile in six)
    return {"kind": "starter_chance", "six": str(six), "totals": totals} if fair else None
