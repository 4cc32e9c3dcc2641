"""What every recipe is made from: levels, and tiles drawn from a seed.

Sheet codes and seeded drills depend on what these give, so they never change.
"""

import random
from collections.abc import Callable
from typing import Any, TypeAlias

from .. import block, cribbage
from .._support.words import quoted
from ..errors import DominoError
from ..tile import Tile, Tiles, shuffled

Spec: TypeAlias = dict[str, Any]
"""Plain data for `build`."""
Recipe: TypeAlias = Callable[[str, int], Spec | None]
LEVELS = (1, 2, 3)


def as_spec(kind: str, **keys: object) -> Spec:
    """Plain data for `build`, with any tiles and lines written as text."""
    return {"kind": kind} | {
        key: str(value) if isinstance(value, Tile | Tiles | block.Line) else value
        for key, value in keys.items()
    }


def check_level(level: int) -> int:
    """The level, if it is one of the three."""
    if level not in LEVELS:
        raise DominoError(f"There is no level {quoted(level)}: choose 1, 2 or 3.")
    return level


def below(limit: int, seed: str) -> int:
    """A whole number from 0, short of the limit."""
    return int(random.Random(seed).random() * limit)


def some_tiles(seed: str, size: int) -> Tiles:
    """So many tiles from the set."""
    return Tiles(shuffled(seed)[:size])


def played_at_random(seed: str, moves: int = 30) -> block.Deal:
    """A deal after some moves at random."""
    deal = block.Deal.random(seed)
    while deal.moves and len(deal.log) < moves:
        deal = deal.play(deal.moves[below(len(deal.moves), f"{seed}/{len(deal.log)}")])
    return deal


def line_and_hand(seed: str, level: int) -> tuple[block.Line, Tiles] | None:
    """A line with two different ends, and a hand from the other tiles."""
    line = played_at_random(seed, 2 * level).line
    if len(line.laid) != 2 * level or len(set(line.ends)) == 1:
        return None
    return line, Tiles(shuffled(f"{seed}/hand").without(*line.tiles)[: 4 + level])


def five_tiles(seed: str) -> tuple[str, list[str]]:
    """Five tiles with the hand in order of total, and the kind of each combination in them."""
    *four, starter = some_tiles(seed, 5)
    counted = cribbage.count((*sorted(four, key=sum), starter))
    return str(counted.tiles), [found.kind for found in counted.combinations]


def close_pile(seed: str, size: int) -> Tiles | None:
    """Tiles of nearby totals, which make pairs and runs more often than any tiles would."""
    low = below(7, seed)
    pile = Tiles([tile for tile in shuffled(seed) if low <= tile.pips <= low + 4][:size])
    return pile if len(pile) == size and pile.pips <= 31 else None
