"""Recipes for counting, chance, averages and sampling."""

from ..generate import Spec, as_spec, below, require, some_tiles


def mean(seed: str, level: int, **keys: str) -> Spec:
    """A few scores that occur ten times in all."""
    scores = sorted({below(25, f"{seed}/{i}") - 8 * (level > 1) for i in range(level + 1)})
    times = [1 + below(6, f"{seed}/times/{i}") for i in range(len(scores))]
    require(len(scores) == level + 1 and sum(times) == 10 and len(set(times)) > 1)
    return as_spec("mean", scores=scores, times=times, **keys)


def interval(seed: str, level: int) -> Spec:
    """An interval that comes nearer to 0 at a higher level."""
    mean, reach = (below(121, seed) - 60) / 10, (10 + below(40, f"{seed}/reach")) / 10
    require(mean and 0.2 < abs(abs(mean) - reach) < (5, 2, 0.8)[level - 1])
    return as_spec("interval", mean=mean, reach=reach)


def unseen(seed: str, level: int) -> Spec:
    hand, number = some_tiles(seed, 7), below(7, seed)
    require(1 <= sum(number in tile for tile in hand) <= 5)
    return as_spec("unseen", hand=hand, number=number)


def chance_of_none(seed: str, level: int) -> Spec:
    return unseen(seed, level) | {"kind": "chance_of_none", "size": level}


def choose(seed: str, level: int) -> Spec:
    return as_spec("choose", among=3 + level + below(7, seed), size=level + 1)


def more_deals(seed: str, level: int) -> Spec:
    shrinks = ((2,), (3, 4), (5, 6, 10))[level - 1]
    shrink = shrinks[below(len(shrinks), f"{seed}/shrink")]
    return as_spec("more_deals", deals=50 * (1 + below(12, seed)), shrink=shrink)


def starter_chance(seed: str, level: int, *, first_edition: bool = False) -> Spec:
    """One total or a few in a row. The hand holds some such tiles: at first, it held just one."""
    low = 3 + below(5, seed) if first_edition else below(14 - level, f"{seed}/low")
    six, totals = some_tiles(seed, 6), list(range(low, low + level))
    held = sum(tile.pips in totals for tile in six)
    require(held == 1 if first_edition else held > 0)
    return as_spec("starter_chance", six=six, totals=totals)


def two_ways(seed: str, level: int) -> Spec:
    """Chances in round numbers. Below level 3, a good starter wins outright."""
    starters = 2 + below(19, f"{seed}/starters")
    good = 100 if level < 3 else 60 + 10 * below(4, f"{seed}/good")
    bad = 10 + (10 if level == 1 else 5) * below(4, f"{seed}/bad")
    require(starters != 11)
    return as_spec("two_ways", starters=starters, wins=[good, bad])
