"""Adding up pips."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..._support.words import listed
from ...tile import Tile, Tiles
from ..question import TileRow, Verdict, WrongAnswer
from . import Item, Tally, misadded, points_of

BLANK = Tile(0, 0)


def capped(tile: Tile) -> int:
    """A tile's worth to someone who stops at ten, as in the card game."""
    return min(tile.pips, 10)


_MISREADINGS: dict[str, tuple[Callable[[Tile], int], str]] = {
    "double-once": (
        lambda tile: tile[0] if tile.is_double else tile.pips,
        "A double has two halves like any other tile, and both count.",
    ),
    "capped-at-ten": (capped, "A tile is worth all its pips, even when that is more than ten."),
    "half-for-total": (max, "That counts only the larger half. Both halves count."),
    "tiles-for-pips": (lambda tile: 1, "That counts tiles. Count their pips: a pip is one spot."),
}
"""What each mistake makes a tile worth, and what to say to it."""


def weighed(some: Iterable[Tile], worth: Callable[[Tile], int] = sum) -> list[Item]:
    return [Item("", Tiles([tile]), worth(tile)) for tile in some]


def misread(some: Sequence[Tile], mistake: str) -> WrongAnswer:
    """Some tiles as one mistake reads them. If it reads only a few wrongly, those are lit."""
    worth, why = _MISREADINGS[mistake]
    wrong = [tile for tile in some if worth(tile) != tile.pips]
    few = mistake in ("double-once", "capped-at-ten")
    return WrongAnswer(mistake, weighed(some, worth), why, wrong if few else ())


def _misadded(some: Tiles) -> set[int]:
    """What carelessness makes of some tiles' pips. Missing half of a double is a mistake."""
    halves = [half for tile in some if not tile.is_double for half in tile]
    return misadded([tile.pips for tile in some]) | {some.pips - half for half in halves}


class WeighedTally(Tally):
    """What each tile of a hand was taken to be worth."""

    task = "Click each tile that you added, then what you made it worth."
    worths = range(13)

    def __init__(self, held: Tiles) -> None:
        self.rows = [TileRow("The tiles", held)]

    def miscounts(self) -> Iterator[WrongAnswer]:
        only_doubles = all(tile.is_double for tile in self.tiles)
        for mistake in _MISREADINGS:
            if not (only_doubles and mistake == "half-for-total"):  # That is "double-once".
                yield misread(self.tiles, mistake)

    def oversights(self) -> set[int]:
        return _misadded(self.tiles)

    def findings(self, items: Sequence[Item]) -> list[Verdict]:
        added = [item.tiles[0] for item in items]
        causes = (each.mistake for each in self.miscounts() if set(items) <= set(each.answer))
        mistake, findings = next(causes, ""), []
        for tile, item in zip(added, items, strict=True):
            if item.points != tile.pips:
                words = f"{tile} has {tile[0]} + {tile[1]} = {tile.pips} pips, not {item.points}."
                findings.append(Verdict(False, words, mistake, [tile]))
        if twice := [tile for tile in self.tiles if added.count(tile) > 1]:
            findings.append(Verdict(False, f"You added {listed(twice)} more than once.", lit=twice))
        if missed := self.tiles.without(*added, BLANK):
            findings.append(Verdict(False, f"You left out {listed(missed)}.", lit=missed))
        return findings


@dataclass
class AddedTally(Tally):
    """Whose pips were added: a number for each row or, with a `winner`, that seat and one total."""

    rows: Sequence[TileRow]
    wanted: Tiles
    rule: str
    """Why those tiles are wanted."""
    mistaken: Sequence[WrongAnswer]
    winner: int | None = None
    task = "Click every tile whose pips you added."
    all_right = "Those are the right tiles. Add up all their pips again, one tile at a time."

    def miscounts(self) -> Sequence[WrongAnswer]:
        return self.mistaken

    def answer(self, items: Sequence[Item]) -> tuple[int, ...]:
        if self.winner is not None:
            return self.winner, points_of(items)
        return tuple(points_of(i for i in items if i.tiles[0] in row.tiles) for row in self.rows)

    def oversights(self) -> list[tuple[int, int]]:
        if self.winner is not None:
            return [(self.winner, total) for total in _misadded(self.wanted)]
        a, b = (Tiles(tile for tile in row.tiles if tile in self.wanted) for row in self.rows)
        return [*((n, b.pips) for n in _misadded(a)), *((a.pips, n) for n in _misadded(b))]

    def suits(self, given: Any) -> bool:
        return self.winner in (None, given[0])

    def findings(self, items: Sequence[Item]) -> list[Verdict]:
        added = _tiles_of(items)
        extra, missed = added.without(*self.wanted), self.wanted.without(*added, BLANK)
        causes = (each.mistake for each in self.mistaken if {*_tiles_of(each.answer)} == {*added})
        mistake = "" if len(missed) == 1 and not extra else next(causes, "")
        findings = []
        if extra:
            words = f"{listed(extra)} should not be added.{'' if missed else f' {self.rule}'}"
            findings.append(Verdict(False, words, mistake, extra))
        if missed:
            words = f"You left out {listed(missed)}. {self.rule}"
            findings.append(Verdict(False, words, mistake, missed))
        return findings


def _tiles_of(items: Iterable[Item]) -> Tiles:
    """The tiles added. It makes no difference whether 0-0 was."""
    return Tiles(item.tiles[0] for item in items).without(BLANK)
