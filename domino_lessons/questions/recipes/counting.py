"""Recipes for counting, averages and sampling."""

from __future__ import annotations

from ..generate import Spec, below, some_tiles


def mean(seed: str, level: int) -> Spec | None:
    """A few scores that occur ten times in all."""
    scores = sorted({below(25, f"{seed}/{i}") - 8 * (level > 1) for i in range(level + 1)})
    times = [1 + below(6, f"{seed}/times/{i}") for i in range(len(scores))]
    fair = len(scores) == level + 1 and sum(times) == 10 and len(set(times)) > 1
    return {"kind": "mean", "scores": scores, "times": times} if fair else None


def interval(seed: str, level: int) -> Spec | None:
    """An interval that comes nearer to 0 at a higher level."""
    mean, reach = (below(121, seed) - 60) / 10, (10 + below(40, f"{seed}/reach")) / 10
    fair = mean and 0.2 < abs(abs(mean) - reach) < (5, 2, 0.8)[level - 1]
    return {"kind": "interval", "mean": mean, "reach": reach} if fair else None


def unseen(seed: str, level: int) -> Spec | None:
    """A hand with some of a suit, but not nearly all."""
    hand, number = some_tiles(seed, 7), below(7, seed)
    fair = 1 <= sum(number in tile for tile in hand) <= 5
    return {"kind": "unseen", "hand": str(hand), "number": number} if fair else None


def chance_of_none(seed: str, level: int) -> Spec | None:
    """The same, against one, two or three tiles."""
    spec = unseen(seed, level)
    return spec and spec | {"kind": "chance_of_none", "size": level}


def choose(seed: str, level: int) -> Spec | None:
    """Two, three or four tiles from a few more."""
    return {"kind": "choose", "among": 3 + level + below(7, seed), "size": level + 1}


def mean_of_deals(seed: str, level: int) -> Spec | None:
    """A player's results over ten deals."""
    spec = mean(seed, level)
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


def first_starter_chance(seed: str, level: int) -> Spec | None:
    """As the first sheets had it: the hand holds just one such tile."""
    six, low = some_tiles(seed, 6), 3 + below(5, seed)
    totals = list(range(low, low + level))
    fair = sum(tile.pips in totals for tile in six) == 1
    return {"kind": "starter_chance", "six": str(six), "totals": totals} if fair else None
