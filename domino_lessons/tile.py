"""The double-six set, and tiles as people type them."""

import operator
import random
import re
import unicodedata
from collections.abc import Iterable
from typing import Any, Self, TypeAlias

from ._support.words import counted, quoted
from .errors import BadTile

LONGEST_TEXT = 10_000


class Drawn:
    """Something that draws itself when it is the result of a notebook cell."""

    __slots__ = ()

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from .drawing import draw

        return draw(self)._repr_mimebundle_()


class Tile(Drawn, tuple[int, int]):
    """A domino: a pair of numbers with no direction, kept with the higher one first."""

    __slots__ = ()

    def __new__(cls, a: int, b: int) -> Self:
        try:
            a, b = operator.index(a), operator.index(b)
        except TypeError:
            raise BadTile("A tile is made of two whole numbers, as in Tile(6, 4).") from None
        if not (0 <= a <= 6 and 0 <= b <= 6):
            raise BadTile(f"{a}-{b} is not in the double-six set: each half has 0 to 6 pips.")
        return super().__new__(cls, (max(a, b), min(a, b)))

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    @property
    def pips(self) -> int:
        """The total of both halves."""
        return self[0] + self[1]

    @property
    def is_double(self) -> bool:
        """Whether both halves are the same."""
        return self[0] == self[1]

    def other(self, half: int) -> int:
        """The number across the tile from this half."""
        if half not in self:
            raise BadTile(f"{self} has no {half} on it.")
        return self.pips - half

    def __str__(self) -> str:
        return f"{self[0]}-{self[1]}"

    def __repr__(self) -> str:
        return f"Tile({self[0]}, {self[1]})"


class Tiles(Drawn, tuple[Tile, ...]):
    """A tuple of different tiles, such as a hand."""

    __slots__ = ()

    @property
    def pips(self) -> int:
        """All the pips on all the tiles."""
        return sum(map(sum, self))

    def without(self, *gone: Tile | None) -> "Tiles":
        """These tiles, less the ones named."""
        return Tiles([tile for tile in self if tile not in gone])

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"tiles({str(self)!r})"


TileLike: TypeAlias = str | tuple[int, int]
TilesLike: TypeAlias = str | Tile | Iterable[TileLike]

DOUBLE_SIX = Tiles(Tile(high, low) for high in range(7) for low in range(high + 1))

_GAP = r"[\s,;.:\[\](){}\"'“”‘’`\ufeff\u200b\ufe0e\ufe0f–—]"
_WORD = re.compile(
    rf"""(?P<a>\d{{1,4}}) [ \t]* [-|:/‐‑‒–—−] [ \t]* (?P<b>\d{{1,4}}) (?![\w|/-])
      | [(\[] (?P<c>\d) \s*,\s* (?P<d>\d) [)\]]
      | (?P<glyph>[\U0001F031-\U0001F061\U0001F063-\U0001F093])
      | (?P<go>go\b!?)
      | and\b | {_GAP}
      | (?P<junk>[^\s,;]+)""",
    re.VERBOSE | re.IGNORECASE,
)


def read(text: str) -> list[tuple[int, int] | None]:
    """The pairs of halves in a text, each in its written order, with None for "go"."""
    if len(text) > LONGEST_TEXT:
        raise BadTile(
            f"That is too long for a list of tiles: the limit is {LONGEST_TEXT:,} characters."
        )
    found: list[tuple[int, int] | None] = []
    for word in _WORD.finditer(unicodedata.normalize("NFKC", text)):
        if word["junk"]:
            raise BadTile(f"{quoted(word['junk'])} is not a tile. Write both halves, as in 6-4.")
        if word["glyph"]:
            # Unicode lists the 49 lying tiles, then a tile's back, then the 49 standing ones.
            found.append(divmod((ord(word["glyph"]) - 0x1F031) % 50, 7))
        elif word["go"]:
            found.append(None)
        elif word["a"] or word["c"]:
            found.append((int(word["a"] or word["c"]), int(word["b"] or word["d"])))
    return found


def tiles(source: TilesLike) -> Tiles:
    """Read tiles from text such as "6-6, 5-2", or gather them from a list."""
    if isinstance(source, Tiles):
        return source
    if isinstance(source, Tile):
        return Tiles([source])
    if not isinstance(source, Iterable):
        raise BadTile(f'{quoted(source)} is not a tile. Put tiles in quotes, as in "6-4".')
    items = read(source) if isinstance(source, str) else source
    found = Tiles([item if isinstance(item, Tile) else one_tile(item) for item in items])
    if len(set(found)) < len(found):
        twice = next(tile for tile in found if found.count(tile) > 1)
        raise BadTile(f"{twice} appears twice, but the set has only one of each tile.")
    return found


def one_tile(source: object) -> Tile:
    """Read exactly one tile."""
    if isinstance(source, Tile):
        return source
    if isinstance(source, str):
        return exactly(1, source, "Name one tile")[0]
    if isinstance(source, tuple | list) and len(source) == 2:
        return Tile(*source)
    shown = quoted("go" if source is None else source)
    raise BadTile(f'{shown} is not a tile. Write both halves in quotes, as in "6-4".')


def exactly(number: int, source: TilesLike, rule: str) -> Tiles:
    """Read tiles, and quote the rule if they are too many or too few."""
    found = tiles(source)
    if len(found) != number:
        raise BadTile(f"{rule}, but this is {counted(len(found), 'tile')}.")
    return found


def is_go(given: object) -> bool:
    """Whether this is None, or any of the ways to write "go"."""
    if isinstance(given, str):
        return given.lower().strip(" .!\t\n\"'") in ("go", "say go", "pass")
    return given is None


def seed_or_new(seed: object = None) -> object:
    """The seed, or one that nobody can foresee if there is none."""
    return random.SystemRandom().randrange(10**9) if seed is None else seed


def shuffled(seed: object) -> Tiles:
    """The set, mixed the same way for the same seed on every machine."""
    # Python promises a stable sequence from random(), but not from shuffle().
    chance = random.Random(str(seed))
    return Tiles(sorted(DOUBLE_SIX, key=lambda _: chance.random()))


def deal_out(seed: object, size: int) -> tuple[Tiles, Tiles, Tiles]:
    """Two hands from a shuffled set, and the tiles left over. No seed means a fresh shuffle."""
    mixed = shuffled(seed_or_new(seed))
    return Tiles(mixed[:size]), Tiles(mixed[size : 2 * size]), Tiles(mixed[2 * size :])


def draw_lots(seed: object) -> tuple[tuple[Tile, Tile], ...]:
    """Each seat draws a tile, and both draw again until the totals differ."""
    draws: list[tuple[Tile, Tile]] = []
    while not draws or draws[-1][0].pips == draws[-1][1].pips:
        a, b = shuffled(f"{seed}/draw/{len(draws)}")[:2]
        draws.append((a, b))
    return tuple(draws)
