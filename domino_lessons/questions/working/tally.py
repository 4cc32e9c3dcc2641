"""What every sort of working shares: a list of the things counted, and what is made of it."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..._support.words import quoted
from ...errors import DominoError
from ...tile import Tile, Tiles, tiles
from ..question import TileRow, Verdict

MOST_ITEMS = 20
NOTHING = "nothing"
_ITEM = re.compile(r"\s*(?P<kind>[a-z-]*)\s*(?P<tiles>[\d\s-]*) for (?P<points>\d\d?)\s*")


@dataclass(frozen=True)
class Item:
    """One thing that a learner counted, and what they made it worth."""

    kind: str
    tiles: Tiles
    points: int

    def __str__(self) -> str:
        return f"{self.kind} {self.tiles} for {self.points}".strip()


@dataclass(frozen=True)
class Finding:
    """One thing that was missed, extra or misvalued, and the mistake that it shows, if any."""

    words: str
    tiles: Sequence[Tile]
    mistake: str = ""


class Tally(ABC):
    """How the working behind one total is asked for and judged."""

    task: str
    rows: Sequence[TileRow]
    """The tiles that an item can be about."""
    kinds: Sequence[str] = ()
    """What an item can be counted as. With none, it is just its tile."""
    worths: Sequence[int] = ()
    """What an item can be worth. With none, it is worth its pips."""
    several_tiles = False
    all_right = "Your list is right, so the slip was in the adding. Add it up once more."

    @abstractmethod
    def findings(self, items: Sequence[Item]) -> list[Finding]:
        """Everything that is wrong with a list."""

    @abstractmethod
    def oversights(self) -> Iterable[Any]:
        """The wrong answers that a plain slip gives, such as missing one combination or tile."""

    def suits(self, given: Any) -> bool:
        """Whether the working could tell us what is wrong with this answer."""
        return True

    def adds_up(self, items: Sequence[Item], given: Any) -> bool:
        """Whether a list is the working of this answer."""
        return bool(sum(item.points for item in items) == given)

    @property
    def tiles(self) -> Tiles:
        """Every tile on show."""
        return Tiles(tile for row in self.rows for tile in row.tiles)

    def item(self, kind: str, chosen: Collection[Tile], points: int) -> Item:
        """An item for the list, or an error that says what it lacks."""
        if strangers := set(chosen) - set(self.tiles):
            raise DominoError(f"{min(strangers)} is not one of the tiles in the question.")
        if not chosen or (len(chosen) > 1 and not self.several_tiles):
            raise DominoError(f"Click {'its tiles' if self.several_tiles else 'one tile'} first.")
        if kind not in (self.kinds or [""]):
            raise DominoError("Say what you counted it as, and then what it was worth.")
        return Item(kind, Tiles(tile for tile in self.tiles if tile in chosen), points)

    def judge(self, items: Sequence[Item], given: Any) -> Verdict:
        """What the working of a wrong answer shows.

        It names a mistake only if that explains every fault, and the list adds up to the answer.
        """
        findings = self.findings(items)
        if not findings:
            return Verdict(False, self.all_right)
        shown = {each.mistake for each in findings}
        return Verdict(
            right=False,
            feedback=" ".join(each.words for each in findings),
            mistake=shown.pop() if len(shown) == 1 and self.adds_up(items, given) else "",
            lit=list(dict.fromkeys(tile for each in findings for tile in each.tiles)),
        )

    def write(self, items: Sequence[Item]) -> str:
        """A list as text: "fifteen 4-3 4-4 for 2; pair 4-4 5-3 for 2"."""
        return "; ".join(map(str, items)) or NOTHING

    def read(self, text: str) -> tuple[Item, ...]:
        """The list in some text."""
        items = []
        for part in [] if text.strip() == NOTHING else text.split(";"):
            if not (found := _ITEM.fullmatch(part)):
                raise DominoError(f"{quoted(part.strip())} cannot be read as something counted.")
            items.append(self.item(found["kind"], tiles(found["tiles"]), int(found["points"])))
        return tuple(items)


def slipped(parts: Sequence[int]) -> set[int]:
    """What a plain slip makes of a sum: one part missed, or the adding out by one."""
    total = sum(parts)
    misadded = {total - 1, total + 1} if len(parts) > 1 else set()
    return {total - part for part in parts} | misadded
