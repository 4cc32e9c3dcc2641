"""Moves as learners write them."""

from __future__ import annotations

from .._words import listed
from ..block import GO, Move, View
from ..errors import AmbiguousMove
from ..tile import one_tile, read


def is_go(given: object) -> bool:
    """Whether this is any of the ways to say go."""
    if isinstance(given, Move):
        return given.tile is None
    return given is None or (isinstance(given, str) and read(given) == [None])


def english_move(view: View, given: object) -> Move:
    """The move meant, legal or not. In text, the touching half comes first if it matters."""
    if is_go(given):
        return GO
    if isinstance(given, Move) and given.end is not None:
        return Move(one_tile(given.tile), given.end)
    tile = one_tile(given.tile if isinstance(given, Move) else given)
    fits = [move for move in view.moves if move.tile == tile]
    if len(fits) < 2:
        return fits[0] if fits else Move(tile)
    if isinstance(given, str) and (halves := read(given)[0]):
        return Move(tile, halves[0])
    choices = listed((f'"{move}"' for move in fits), "or")
    raise AmbiguousMove(
        f"{tile} fits both ends, so give one of view.moves, "
        f"or write the touching half first: {choices}."
    )
