"""The working behind a sum of pips."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from ..._support.words import listed
from ...tile import Tile, Tiles
from ..question import TileRow
from .tally import Finding, Item, Tally, slipped


def _misadded(some: Tiles) -> set[int]:
    """What a plain slip makes of some tiles' pips. Missing half of a double is a mistake."""
    halves = [half for tile in some if not tile.is_double for half in tile]
    return slipped([tile.pips for tile in some]) | {some.pips - half for half in halves}


class WeighedTally(Tally):
    """What each tile of a hand was taken to be worth."""

    task = "Click each tile that you added, then what you made it worth."
    worths = range(13)

    def __init__(self, held: Tiles) -> None:
        self.rows = [TileRow("The tiles", held)]

    def oversights(self) -> set[int]:
        return _misadded(self.tiles)

    def findings(self, items: Sequence[Item]) -> list[Finding]:
        added = [item.tiles[0] for item in items]
        wrong = [item for item in items if item.points != item.tiles.pips]
        mistake = _misreading(items)
        findings = [
            Finding(f"{_sum_of_halves(item.tiles[0])}, not {item.points}.", item.tiles, mistake)
            for item in wrong
        ]
        if twice := [tile for tile in self.tiles if added.count(tile) > 1]:
            findings.append(Finding(f"You added {listed(twice)} more than once.", twice))
        if missed := self.tiles.without(*added, Tile(0, 0)):
            findings.append(Finding(f"You left out {listed(missed)}.", missed))
        return findings


def _sum_of_halves(tile: Tile) -> str:
    return f"{tile} has {tile[0]} + {tile[1]} = {tile.pips} pips"


def _misreading(items: Sequence[Item]) -> str:
    """The mistake that gives every one of these worths, if there is one."""
    ways: dict[str, Callable[[Tile], int]] = {
        "double-once": lambda tile: tile[0] if tile.is_double else tile.pips,
        "capped-at-ten": lambda tile: min(tile.pips, 10),
        "half-for-total": lambda tile: tile[0],
        "tiles-for-pips": lambda tile: 1,
    }
    for mistake, worth in ways.items():
        if all(item.points == worth(item.tiles[0]) for item in items):
            return mistake
    return ""


class AddedTally(Tally):
    """Whose pips were added, in the English game.

    `boxes` holds the tiles that belong in each number of the answer, and `rule` says why. `causes`
    gives the tiles that each mistake adds.
    """

    task = "Click every tile whose pips you added."
    all_right = "Those are the right tiles. Add up all their pips again, one tile at a time."

    def __init__(
        self,
        rows: Sequence[TileRow],
        boxes: Sequence[Tiles],
        rule: str,
        causes: Mapping[str, Collection[Tile]],
    ) -> None:
        self.rows, self._boxes, self._rule, self._causes = rows, boxes, rule, causes

    def oversights(self) -> Iterable[Any]:
        right = [box.pips for box in self._boxes]
        for place, box in enumerate(self._boxes):
            for total in _misadded(box):
                yield (*right[:place], total, *right[place + 1 :])

    def adds_up(self, items: Sequence[Item], given: Any) -> bool:
        return super().adds_up(items, sum(given))

    def findings(self, items: Sequence[Item]) -> list[Finding]:
        added = Tiles(item.tiles[0] for item in items)
        wanted = Tiles(tile for box in self._boxes for tile in box)
        faults = []
        if extra := added.without(*wanted, Tile(0, 0)):
            faults.append((f"{listed(extra)} should not be added.", extra))
        if missed := wanted.without(*added, Tile(0, 0)):
            faults.append((f"You left out {listed(missed)}.", missed))
        if not faults:
            return []
        causes = (name for name, some in self._causes.items() if _same_pips(some, added))
        one_overlooked = len(missed) == 1 and not extra
        mistake = "" if one_overlooked else next(causes, "")
        *others, (words, last) = faults
        explained = Finding(f"{words} {self._rule}", last, mistake)
        return [*(Finding(*fault, mistake) for fault in others), explained]


class ScoreTally(AddedTally):
    """The same, for an answer that also says who scores."""

    def __init__(
        self,
        winner: int,
        rows: Sequence[TileRow],
        scored: Tiles,
        rule: str,
        causes: Mapping[str, Collection[Tile]],
    ) -> None:
        super().__init__(rows, [scored], rule, causes)
        self._winner = winner

    def oversights(self) -> Iterable[Any]:
        return [(self._winner, total) for (total,) in super().oversights()]

    def suits(self, given: Any) -> bool:
        return bool(given[0] == self._winner)

    def adds_up(self, items: Sequence[Item], given: Any) -> bool:
        return super().adds_up(items, given[1:])


def _same_pips(some: Iterable[Tile], others: Iterable[Tile]) -> bool:
    """Whether these are the same tiles, with or without 0-0."""
    return set(some) ^ set(others) <= {Tile(0, 0)}
