"""The English game of dominoes and Domino Cribbage: rules, pictures, tables and a coach."""

from . import analysis, block, cribbage
from .errors import AmbiguousMove, BadTile, DominoError, IllegalMove
from .tile import DOUBLE_SIX, Tile, tiles

__all__ = [
    "DOUBLE_SIX",
    "AmbiguousMove",
    "BadTile",
    "DominoError",
    "IllegalMove",
    "Tile",
    "analysis",
    "block",
    "cribbage",
    "tiles",
]
