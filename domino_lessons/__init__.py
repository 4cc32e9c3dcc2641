"""The English game of dominoes and Domino Cribbage. Here is a whole game:

    import random
    from domino_lessons import block

    game = block.Game.start()
    while not game.over:
        if game.deal.over:
            game = game.next_deal()
        else:
            game = game.move(random.choice(game.deal.moves))
    print(game)

The rules are `tile`, `block` and `cribbage`, which need only the standard library.
`analysis` is the coach, `drawing` has the pictures, and `widgets` and `practice` are for notebooks.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from . import block, cribbage
from .errors import AmbiguousMove, BadRule, BadTile, DominoError, IllegalMove
from .tile import DOUBLE_SIX, Tile, tiles

if TYPE_CHECKING:
    from . import analysis

__all__ = [
    "DOUBLE_SIX",
    "AmbiguousMove",
    "BadRule",
    "BadTile",
    "DominoError",
    "IllegalMove",
    "Tile",
    "analysis",
    "block",
    "cribbage",
    "tiles",
]


def __getattr__(name: str) -> ModuleType:
    """Load the coach when it is first asked for."""
    if name != "analysis":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(".analysis", __name__)
