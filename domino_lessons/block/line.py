"""The line of play, and the moves that add to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from .._support.words import listed, quoted
from ..errors import AmbiguousMove, BadTile
from ..tile import DOUBLE_SIX, Drawn, Tile, Tiles, TilesLike, is_go, one_tile, read, tiles

_AGAINST = re.compile(r"(?is)(.*?)[\s,]*(?:against|on|at|to|end\s*=?)\s*(?:the\s*)?([0-9])[\s.]*")


@dataclass(frozen=True)
class Move:
    """A tile and the number it is laid against. A pose has no end, and "go" has no tile."""

    tile: Tile | None
    end: int | None = None

    def __post_init__(self) -> None:
        if self.tile is not None and not isinstance(self.tile, Tile):
            object.__setattr__(self, "tile", one_tile(self.tile))

    def __str__(self) -> str:
        """The book's notation, with the touching half first."""
        if self.tile is None:
            return "go"
        return str(self.tile) if self.end is None else f"{self.end}-{self.tile.other(self.end)}"


GO = Move(None)


@dataclass(frozen=True)
class Line(Drawn):
    """The tiles on the table from left to right, each as (left half, right half)."""

    laid: tuple[tuple[int, int], ...] = ()

    @classmethod
    def of(cls, text: str) -> "Line":
        """Read a line written from left to right, such as "1-5 5-2 2-2"."""
        tiles(text)
        laid = tuple(pair for pair in read(text) if pair)
        for (a, b), (c, d) in pairwise(laid):
            if b != c:
                raise BadTile(f"{c}-{d} cannot follow {a}-{b}: touching halves must match.")
        return cls(laid)

    @property
    def tiles(self) -> Tiles:
        """The tiles, without their directions."""
        return Tiles(Tile(*pair) for pair in self.laid)

    @property
    def ends(self) -> tuple[int, ...]:
        """The two open numbers, or nothing before the pose."""
        return (self.laid[0][0], self.laid[-1][1]) if self.laid else ()

    def moves(self, hand: TilesLike) -> tuple[Move, ...]:
        """Every way to lay a tile from this hand."""
        ways = _ways_to_lay(self.ends)
        return tuple([move for tile in tiles(hand) for move in ways[tile]])

    def move(self, halves: tuple[int, int] | None) -> Move:
        """The move that a written tile means: its one way to fit, or else its first half's."""
        if halves is None:
            return GO
        fits = self.moves(Tile(*halves))
        return fits[0] if len(fits) == 1 else Move(Tile(*halves), halves[0])

    def after(self, move: Move) -> "Line":
        """The line once a legal move is made."""
        if move.tile is None:
            return self
        if move.end is None:
            return Line(((move.tile[0], move.tile[1]),))
        outer = move.tile.other(move.end)
        if move.end == self.laid[-1][1]:
            return Line((*self.laid, (move.end, outer)))
        return Line(((outer, move.end), *self.laid))

    def describe_ends(self) -> str:
        """The ends in words: "the ends are 2 and 5"."""
        low, high = sorted(self.ends)
        return f"both ends are {low}" if low == high else f"the ends are {low} and {high}"

    def __str__(self) -> str:
        return " ".join(f"{left}-{right}" for left, right in self.laid)


@cache
def _ways_to_lay(ends: tuple[int, ...]) -> dict[Tile, list[Move]]:
    """Each tile's moves against these ends. With no ends, any tile may be posed."""
    if not ends:
        return {tile: [Move(tile)] for tile in DOUBLE_SIX}
    numbers = dict.fromkeys(ends)
    return {tile: [Move(tile, end) for end in numbers if end in tile] for tile in DOUBLE_SIX}


def read_move(legal: Sequence[Move], given: object, *, touching_first: bool = True) -> Move:
    """The move meant, legal or not: a Move, a tile, or text such as "2-5" or "5-2 against 2".

    Text puts the touching half first, as the book does. Without `touching_first`, the order of
    the halves says nothing, so a tile that fits both ends needs its end named.
    """
    if isinstance(given, Move):
        if given.tile is not None and given.end is not None:
            return given
        given = given.tile
    if is_go(given):
        return GO
    if isinstance(given, str) and (against := _AGAINST.fullmatch(given[:200])):
        return Move(one_tile(against[1]), int(against[2]))
    tile = one_tile(given)
    fits = [move for move in legal if move.tile == tile]
    if len(fits) < 2:
        return fits[0] if fits else Move(tile)
    if touching_first and isinstance(given, str) and (halves := read(given)[0]):
        return Move(tile, halves[0])
    choices = listed((quoted(f"{tile} against {move.end}") for move in fits), "or")
    raise AmbiguousMove(f"{tile} fits both ends. Say which: {choices}.")
