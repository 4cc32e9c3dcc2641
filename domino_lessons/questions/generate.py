"""What every recipe is made from: levels, and tiles drawn from a seed.

A recipe makes a candidate from a seed, and `require`s it to be of the level asked for. Sheet codes
depend on what it gives, so neither it nor anything here changes once it is released. It may ask the
rules, but never a question's feedback or hints, which are free to improve.
"""

import random
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from .. import block
from .._support.words import quoted
from ..errors import DominoError
from ..tile import Tile, Tiles, shuffled

Spec: TypeAlias = dict[str, Any]
"""Plain data for `build`."""
Recipe: TypeAlias = Callable[[str, int], Spec]
LEVELS = (1, 2, 3)


class _Unsuitable(Exception):
    pass


def require(condition: object) -> None:
    """Give up on this candidate unless the condition holds."""
    if not condition:
        raise _Unsuitable


def candidate(recipe: Recipe, seed: str, level: int) -> Spec | None:
    """What a recipe makes of a seed, or None if it gives up."""
    try:
        return recipe(seed, level)
    except _Unsuitable:
        return None


def as_spec(kind: str, **keys: object) -> Spec:
    """Plain data for `build`, with any tiles and lines written as text."""
    return {"kind": kind} | {
        key: str(value) if isinstance(value, Tile | Tiles | block.Line) else value
        for key, value in keys.items()
    }


def check_level(level: int) -> int:
    if level not in LEVELS:
        raise DominoError(f"There is no level {quoted(level)}: choose 1, 2 or 3.")
    return level


def below(limit: int, seed: str) -> int:
    """A whole number from 0, short of the limit."""
    return int(random.Random(seed).random() * limit)


def some_tiles(seed: str, size: int) -> Tiles:
    return Tiles(shuffled(seed)[:size])


def lowest_first(some: Iterable[Tile]) -> Tiles:
    return Tiles(sorted(some, key=sum))
