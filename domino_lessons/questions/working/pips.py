"""Adding up pips."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..._support.words import listed
from ...tile import Tile, Tiles
from ..question import TileRow, Verdict, WrongAnswer
from .tally import Item, Tally, misadded, points_of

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
    """An item for each tile."""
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


class AddedTally(Tally):
    """Whose pips were added, in the English game. The answer has a number for each row.

    `wanted` is the tiles that belong in it, and `rule` says why.
    """

    task = "Click every tile whose pips you added."
    all_right = "Those are the right tiles. Add up all their pips again, one tile at a time."

    def __init__(
        self, rows: Sequence[TileRow], wanted: Tiles, rule: str, miscounts: Sequence[WrongAnswer]
    ) -> None:
        self.rows, self._wanted, self._rule, self._miscounts = rows, wanted, rule, miscounts

    def miscounts(self) -> Sequence[WrongAnswer]:
        return self._miscounts

    def answer(self, items: Sequence[Item]) -> tuple[int, ...]:
        return tuple(points_of(i for i in items if i.tiles[0] in row.tiles) for row in self.rows)

    def oversights(self) -> Iterable[Any]:
        right = self.answer(weighed(self._wanted))
        for box, row in enumerate(self.rows):
            for total in _misadded(Tiles(tile for tile in row.tiles if tile in self._wanted)):
                yield (*right[:box], total, *right[box + 1 :])

    def findings(self, items: Sequence[Item]) -> list[Verdict]:
        added, findings = Tiles(item.tiles[0] for item in items), []
        extra = added.without(*self._wanted, BLANK)
        missed = self._wanted.without(*added, BLANK)
        one_overlooked = len(missed) == 1 and not extra
        mistake = "" if one_overlooked else self._cause(added)
        if extra:
            findings.append(Verdict(False, f"{listed(extra)} should not be added.", mistake, extra))
        if missed:
            findings.append(Verdict(False, f"You left out {listed(missed)}.", mistake, missed))
        if findings:
            findings[-1] = replace(findings[-1], feedback=f"{findings[-1].feedback} {self._rule}")
        return findings

    def _cause(self, added: Tiles) -> str:
        """The mistake that adds just these tiles, with or without 0-0."""
        for each in self._miscounts:
            if {item.tiles[0] for item in each.answer} ^ set(added) <= {BLANK}:
                return each.mistake
        return ""


class ScoreTally(AddedTally):
    """The same, for an answer that is the `winner` and one total."""

    def __init__(self, winner: int, *added: Any) -> None:
        super().__init__(*added)
        self._winner = winner

    def answer(self, items: Sequence[Item]) -> tuple[int, ...]:
        return self._winner, points_of(items)

    def oversights(self) -> Iterable[Any]:
        return [(self._winner, total) for total in _misadded(self._wanted)]

    def suits(self, given: Any) -> bool:
        return bool(given[0] == self._winner)
