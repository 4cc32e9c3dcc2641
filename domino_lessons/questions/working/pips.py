"""Adding up pips."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..._support.words import listed
from ...tile import Tile, Tiles
from ..question import TileRow, Verdict, WrongAnswer
from . import Item, Tally, points_of

BLANK = Tile(0, 0)


def capped(tile: Tile) -> int:
    """A tile's worth to someone who stops at ten, as in the card game."""
    return min(tile.pips, 10)


MISREADINGS: dict[str, tuple[Callable[[Tile], int], str]] = {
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
    worth, why = MISREADINGS[mistake]
    wrong = [tile for tile in some if worth(tile) != tile.pips]
    few = mistake in ("double-once", "capped-at-ten")
    return WrongAnswer(mistake, weighed(some, worth), why, wrong if few else ())


@dataclass
class PipTally(Tally):
    """Whose pips were added: a number for each row or, with a `winner`, that seat and one total."""

    rows: Sequence[TileRow]
    wanted: Tiles
    mistaken: Sequence[WrongAnswer]
    rule: str = ""
    """Why those tiles are wanted, if some are not."""
    winner: int | None = None
    task: str = "Click every tile whose pips you added."
    worths: Sequence[int] = ()

    def miscounts(self) -> Sequence[WrongAnswer]:
        return self.mistaken

    def answer(self, items: Sequence[Item]) -> int | tuple[int, ...]:
        if self.winner is not None:
            return self.winner, points_of(items)
        totals = [points_of(i for i in items if i.tiles[0] in row.tiles) for row in self.rows]
        return tuple(totals) if len(totals) > 1 else totals[0]

    def oversights(self) -> Iterator[Any]:
        out_by_one = (-1, 1) if len(self.wanted) > 1 else ()
        for tile in self.wanted:
            halves = () if tile.is_double else tile  # Missing half of a double is a mistake.
            for lost in (tile.pips, *halves, *out_by_one):
                yield self.answer([*weighed(self.wanted), Item("", Tiles([tile]), -lost)])

    def suits(self, given: Any) -> bool:
        return self.winner is None or self.winner == given[0]

    def findings(self, items: Sequence[Item]) -> list[Verdict]:
        added = [item.tiles[0] for item in items]
        extra = Tiles(added).without(*self.wanted, BLANK)
        missed = self.wanted.without(*added, BLANK)
        causes = (each for each in self.mistaken if _adding(each.answer) == _adding(items))
        mistake = "" if len(missed) == 1 and not extra else next((c.mistake for c in causes), "")
        findings = []
        for tile, item in zip(added, items, strict=True):
            if item.points != tile.pips:
                words = f"{tile} has {tile[0]} + {tile[1]} = {tile.pips} pips, not {item.points}."
                findings.append(Verdict(False, words, mistake, [tile]))
        if twice := [tile for tile in self.tiles if added.count(tile) > 1]:
            findings.append(Verdict(False, f"You added {listed(twice)} more than once.", lit=twice))
        if extra:
            words = f"{listed(extra)} should not be added. {'' if missed else self.rule}"
            findings.append(Verdict(False, words.strip(), mistake, extra))
        if missed:
            words = f"You left out {listed(missed)}. {self.rule}"
            findings.append(Verdict(False, words.strip(), mistake, missed))
        return findings


def _adding(items: Iterable[Item]) -> set[Item]:
    """It makes no difference whether 0-0 was added, so long as it was worth nothing."""
    return {item for item in items if item.points}
