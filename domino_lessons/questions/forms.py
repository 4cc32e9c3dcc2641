"""The shapes that an answer can take. Every answer is text, so it can be saved and marked as data.

A form's `read` turns any ordinary spelling into a value that can be compared. It raises
DominoError for text that is no answer at all, which does not count as an attempt.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

from .._support.numbers import Typed, read_number, read_whole
from .._support.words import counted, listed
from ..block import NAMES, Line, Move
from ..block.line import read_move
from ..errors import DominoError
from ..tile import Tile, Tiles, tiles

NONE = "none"


class Form:
    """How an answer is read and written."""

    def read(self, text: str) -> Any:
        """The value in an answer."""
        raise NotImplementedError

    def write(self, value: Any) -> str:
        """A right or wrong answer as text that `read` accepts."""
        return str(value)

    def same(self, given: Any, value: Any) -> bool:
        """Whether what was read is this value."""
        return bool(given == value)

    def fault(self, given: Any, right: Any) -> str:
        """What is plainly wrong with a wrong answer, whatever the question."""
        return ""


@dataclass(frozen=True)
class Number(Form):
    """A whole number or, with `fraction`, also a fraction, a decimal or a percentage."""

    label: str = "Your answer"
    fraction: bool = False
    decimal: bool = False
    """Whether a fraction is written as a decimal, in a teacher's key."""

    def read(self, text: str) -> Typed:
        return read_number(text)

    def write(self, value: Fraction | int) -> str:
        if self.decimal and value.denominator > 1:
            return f"{Decimal(value.numerator) / value.denominator:f}"
        return str(value)

    def same(self, given: Typed, value: Fraction | int) -> bool:
        return given.means(value)

    def fault(self, given: Typed, right: Fraction | int) -> str:
        if self.fraction:
            return ""
        return f"That is too {'many' if given.value > right else 'few'}."


@dataclass(frozen=True)
class Chance(Number):
    """A probability."""

    label: str = "Fraction, decimal or percentage"
    fraction: bool = True

    def fault(self, given: Typed, right: Fraction | int) -> str:
        if 0 <= given.value <= 1:
            return ""
        return "A chance lies between 0 and 1, or between 0% and 100%."


@dataclass(frozen=True)
class Numbers(Form):
    """Several whole numbers."""

    labels: tuple[str, ...]
    ordered: bool = True

    def read(self, text: str) -> tuple[int, ...]:
        parts = [part for part in re.split(r"[,;]|\band\b", text.strip(" .")) if part.strip()]
        if len(parts) != len(self.labels):
            parts = " ".join(parts).split()
        if len(parts) != len(self.labels):
            raise DominoError(f"This needs {counted(len(self.labels), 'number')}, one in each box.")
        return tuple(map(read_whole, parts))

    def write(self, value: tuple[int, ...]) -> str:
        return ", ".join(map(str, value))

    def same(self, given: tuple[int, ...], value: tuple[int, ...]) -> bool:
        return given == value if self.ordered else sorted(given) == sorted(value)


@dataclass(frozen=True)
class Options(Form):
    """One of a few options."""

    options: tuple[str, ...]

    def read(self, text: str) -> str:
        def plain(words: str) -> str:
            return " ".join(words.casefold().strip(" .").split()).removeprefix("the ")

        if text in self.options:
            return text
        for option in self.options:
            if plain(option) == plain(text):
                return option
        raise DominoError(f"Choose one of these: {listed(self.options, 'or')}.")


@dataclass(frozen=True)
class WhoScores(Form):
    """Who scores in the English game and how many, as (seat, points) or (None, 0)."""

    def read(self, text: str) -> tuple[int | None, int]:
        if re.fullmatch(
            r"(nobody|no[ -]?one|neither|none|tied?|0)( scores)?( 0)?", text.lower().strip(" .")
        ):
            return None, 0
        names = re.findall(r"(?<![A-Z])[AB](?![A-Z])", text.upper())
        if len(names) != 1:
            raise DominoError("Say who scores, A or B or nobody, and then how many.")
        points = re.sub(
            r"(?i)\b(player|scores|wins|gets|to|for|by)\b|(?<![A-Z])[AB](?![A-Z])|[:,=]", " ", text
        )
        return NAMES.index(names[0]), read_whole(points)

    def write(self, value: tuple[int | None, int]) -> str:
        return "nobody" if value[0] is None else f"{NAMES[value[0]]} {value[1]}"


@dataclass(frozen=True)
class TileForm(Form):
    """An answer made by clicking some of the tiles on show."""

    label: str
    among: Tiles
    totals: bool = False

    def _on_show(self, text: str) -> frozenset[Tile]:
        found = tiles(text)
        if strangers := found.without(*self.among):
            raise DominoError(f"{strangers[0]} is not one of the tiles in the question.")
        return frozenset(found)

    def _in_order(self, chosen: frozenset[Tile]) -> str:
        return " ".join(str(tile) for tile in self.among if tile in chosen)

    def _is_none(self, text: str) -> bool:
        if not text.strip():
            raise DominoError("Choose some tiles first.")
        return text.lower().strip(" .") in (NONE, "nothing", "no tiles", "go")


@dataclass(frozen=True)
class Pick(TileForm):
    """Any number of tiles or, with `size`, exactly so many."""

    size: int | None = None

    def read(self, text: str) -> frozenset[Tile]:
        chosen = frozenset() if self._is_none(text) else self._on_show(text)
        if self.size not in (None, len(chosen)):
            raise DominoError(f"Choose exactly {counted(self.size or 0, 'tile')}.")
        return chosen

    def write(self, value: frozenset[Tile]) -> str:
        return self._in_order(value) or NONE


@dataclass(frozen=True)
class Groups(TileForm):
    """Groups of tiles, with a semicolon or a new line between groups."""

    def read(self, text: str) -> frozenset[frozenset[Tile]]:
        parts = [] if self._is_none(text) else re.split(r"[;\n]", text.replace("+", " "))
        return frozenset(filter(None, map(self._on_show, parts)))

    def write(self, value: frozenset[frozenset[Tile]]) -> str:
        return "; ".join(sorted(map(self._in_order, value))) or NONE


@dataclass(frozen=True)
class OneMove(TileForm):
    """A move in the English game: "go", "5-2", or "5-2 against 2" where the end matters."""

    line: Line = field(kw_only=True)

    def read(self, text: str) -> Move:
        if not text.strip():
            raise DominoError("Choose a tile first, or say go.")
        move = read_move(self.line.moves(self.among), text, touching_first=False)
        if move.tile:
            self._on_show(str(move.tile))
        return move

    def write(self, value: Move) -> str:
        against = "" if value.end is None else f" against {value.end}"
        return f"{value.tile}{against}" if value.tile else "go"
