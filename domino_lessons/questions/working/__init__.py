"""What is counted to reach a total: rightly, by each misunderstanding, and by a learner.

A mistake is one function from tiles to the items counted. Its wrong answer is their sum. A bare
total cannot always say what went wrong, but the difference between two lists can.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..._support.words import quoted
from ...cribbage import Combination
from ...errors import DominoError
from ...tile import Tile, Tiles, tiles
from ..question import TileRow, Verdict, WrongAnswer

_ITEM = re.compile(r"\s*(?P<kind>[a-z-]*)\s*(?P<tiles>[\d\s-]*) for (?P<points>\d\d?)\s*")
_MISADDED = "Your list is right, so the slip was in the adding. Add it up once more."


@dataclass(frozen=True)
class Item:
    """One thing that was counted, and what it was made worth."""

    kind: str
    tiles: Tiles
    points: int

    def __str__(self) -> str:
        return f"{self.kind} {self.tiles} for {self.points}".strip()


class Tally(ABC):
    """How one total is reached, and how the working behind it is asked for and judged."""

    task: str
    rows: Sequence[TileRow]
    """The tiles that an item can be about."""
    kinds: Sequence[str] = ()
    """What an item can be counted as. With none, it is just its tile."""
    worths: Sequence[int] = ()
    """What an item can be worth. With none, it is worth its pips."""
    several_tiles = False

    @abstractmethod
    def miscounts(self) -> Iterable[WrongAnswer]:
        """The items that each mistake counts."""

    @abstractmethod
    def oversights(self) -> Iterable[Any]:
        """The wrong answers that carelessness gives, such as missing one combination or tile."""

    @abstractmethod
    def findings(self, items: Sequence[Item]) -> list[Verdict]:
        """Each thing that a list has missed, added or misvalued."""

    def answer(self, items: Sequence[Item]) -> Any:
        """The answer that a list adds up to."""
        return points_of(items)

    def wrong_answers(self) -> Iterator[WrongAnswer]:
        return (replace(each, answer=self.answer(each.answer)) for each in self.miscounts())

    def suits(self, given: Any) -> bool:
        """Whether the working could tell us what is wrong with this answer."""
        return True

    @property
    def tiles(self) -> Tiles:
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
            return Verdict(False, _MISADDED)
        shown = {each.mistake for each in findings}
        return Verdict(
            right=False,
            feedback="\n".join(each.feedback for each in findings),
            mistake=shown.pop() if len(shown) == 1 and self.answer(items) == given else "",
            lit=list(dict.fromkeys(tile for each in findings for tile in each.lit)),
        )

    def read(self, text: str) -> tuple[Item, ...]:
        """The list in some text: "fifteen 4-3 4-4 for 2; pair 4-4 5-3 for 2", or "nothing"."""
        items = []
        for part in [] if text.strip() == "nothing" else text.split(";"):
            if not (found := _ITEM.fullmatch(part)):
                raise DominoError(f"{quoted(part.strip())} cannot be read as something counted.")
            items.append(self.item(found["kind"], tiles(found["tiles"]), int(found["points"])))
        return tuple(items)


def points_of(counted: Iterable[Item | Combination]) -> int:
    return sum(each.points for each in counted)


def only_cause(causes: Iterable[WrongAnswer]) -> WrongAnswer | None:
    """The one mistake among these, unless there are several or none."""
    by_name = {each.mistake: each for each in causes}
    return by_name.popitem()[1] if len(by_name) == 1 else None
