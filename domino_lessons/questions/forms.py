"""The shapes that an answer can take. Every answer is text, so it can be saved and marked as data.

A form's `read` turns any ordinary spelling into a value that can be compared. It raises
DominoError for text that is no answer at all, which does not count as an attempt.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from typing import Any

from .._support.numbers import Typed, read_number, read_whole
from .._support.words import counted, listed
from ..block import NAMES, Line, Move
from ..block.line import read_move
from ..errors import DominoError
from ..tile import Tile, Tiles, tiles

NONE = "none"
NOBODY = "Nobody"


@dataclass(frozen=True)
class Draft:
    """What has been typed and clicked. Each form uses only some of these."""

    typed: tuple[str, ...] = ()
    """The text in each box, or nothing if all are empty."""
    option: str = ""
    chosen: frozenset[Tile] = frozenset()
    groups: tuple[frozenset[Tile], ...] = ()
    end: int | None = None


class Form:
    """How an answer is entered, read and written. An attribute that is left empty is not drawn."""

    label = ""
    """The heading of the options or the tiles."""
    options: Sequence[str] = ()
    among = Tiles()
    """Tiles to click. With `totals`, they are labelled by their totals."""
    totals = False
    line: Line | None = None
    """The line that a tile is laid on. One that fits both ends must be given an end."""
    listing = False
    """Whether the tiles go on a list, a group at a time."""
    boxes: Sequence[str] = ()
    """A label for each number to type. `keys` is what the keypad needs besides digits."""
    keys = ""
    none = ""
    """The button for an answer with no tiles."""
    one_tap = False
    blanks: Sequence[str] = ()
    """On paper, a label for each thing to write. Failing those and options, an `instruction`."""
    instruction = ""

    def read(self, text: str) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> str:
        """A right or wrong answer as text that `read` accepts."""
        return str(value)

    def on_paper(self, value: Any) -> str:
        """An answer as a teacher's key gives it."""
        return self.write(value)

    def quote(self, text: str) -> str:
        """Someone's answer as feedback gives it back. A list goes by totals, as its tiles do."""
        with suppress(DominoError):
            return self.on_paper(self.read(text)) if self.listing else text
        return text

    def draft(self, text: str) -> Draft:
        """What to enter to give this answer."""
        return Draft(option=self.read(text)) if self.options else Draft(typed=(text,))

    def entered(self, draft: Draft) -> str:
        """The text of what has been entered. `read` says what it lacks."""
        return ", ".join(draft.typed) or self._in_order(draft.chosen) or draft.option

    def same(self, given: Any, value: Any) -> bool:
        """Whether what was read is this value."""
        return bool(given == value)

    def near_miss(self, given: Any, right: Any) -> str:
        """Why to ask again, with no attempt counted, if only the way of writing is at fault."""
        return ""

    def fault(self, given: Any, right: Any) -> str:
        """What is plainly wrong with a wrong answer, whatever the question."""
        return ""

    def _in_order(self, chosen: frozenset[Tile]) -> str:
        return " ".join(str(tile) for tile in self.among if tile in chosen)

    def _on_show(self, text: str) -> frozenset[Tile]:
        found = tiles(text)
        if strangers := found.without(*self.among):
            raise DominoError(f"{strangers[0]} is not one of the tiles in the question.")
        return frozenset(found)


class Number(Form):
    """A whole number or, with `fraction`, any. With `decimal`, a key gives it as a decimal."""

    def __init__(self, label: str, *, fraction: bool = False, decimal: bool = False) -> None:
        self.boxes = self.blanks = [label]
        self.keys = "/.%−" if fraction else ""
        self._fraction, self._decimal = fraction, decimal

    def read(self, text: str) -> Typed:
        return read_number(text)

    def write(self, value: Fraction | int) -> str:
        if self._decimal and value.denominator > 1:
            return f"{Decimal(value.numerator) / value.denominator:f}"
        return str(value)

    def on_paper(self, value: Fraction | int) -> str:
        written = self.write(value)
        return f"{written} ({round(float(value), 3)})" if "/" in written else written

    def same(self, given: Typed, value: Fraction | int) -> bool:
        return given.means(value)

    def near_miss(self, given: Typed, right: Fraction | int) -> str:
        if given.percent and Typed(given.value * 100, given.slack * 100).means(right):
            return "Give the number alone, with no % sign."
        if given.or_thousandths and Typed(given.value / 1000, Fraction(1, 2000)).means(right):
            return "If that is a decimal, write it with a point. Its comma could mark thousands."
        if given.rounds(right):
            return "That is close, but too rough. Give another figure, or a fraction."
        if given.cuts_short(right):
            return "That looks cut short. Round it instead, or give a fraction."
        return ""

    def fault(self, given: Typed, right: Fraction | int) -> str:
        return "" if self._fraction else f"That is too {'many' if given.value > right else 'few'}."


class Chance(Number):
    def near_miss(self, given: Typed, right: Fraction | int) -> str:
        if not given.percent and given.as_percentage.means(right):
            return "If you mean a percentage, add the % sign."
        return super().near_miss(given, right)

    def fault(self, given: Typed, right: Fraction | int) -> str:
        possible = 0 <= given.value <= 1
        return "" if possible else "A chance lies between 0 and 1, or between 0% and 100%."


CHANCE = Chance("Fraction, decimal or percentage", fraction=True)


class Numbers(Form):
    """Several whole numbers."""

    def __init__(self, *labels: str, ordered: bool = True) -> None:
        self.boxes = self.blanks = labels
        self._ordered = ordered

    def read(self, text: str) -> tuple[int, ...]:
        parts = [part for part in re.split(r"[,;]|\band\b", text.strip(" .")) if part.strip()]
        if len(parts) != len(self.boxes):
            parts = " ".join(parts).split()
        if len(parts) != len(self.boxes):
            raise DominoError(f"This needs {counted(len(self.boxes), 'number')}, one in each box.")
        return tuple(map(read_whole, parts))

    def write(self, value: tuple[int, ...]) -> str:
        return ", ".join(map(str, value))

    def draft(self, text: str) -> Draft:
        return Draft(typed=tuple(map(str, self.read(text))))

    def same(self, given: tuple[int, ...], value: tuple[int, ...]) -> bool:
        return given == value if self._ordered else sorted(given) == sorted(value)


class Options(Form):
    label = "Choose one"
    one_tap = True

    def __init__(self, *options: str) -> None:
        self.options = options

    def read(self, text: str) -> str:
        def plain(words: str) -> str:
            return " ".join(words.casefold().strip(" .").split()).removeprefix("the ")

        alike = [option for option in self.options if plain(option) == plain(text)]
        if not alike:
            raise DominoError(f"Choose one of these: {listed(self.options, 'or')}.")
        return text if text in alike else alike[0]


class WhoScores(Form):
    """Who scores in the English game and how many, as (seat, points) or (None, 0)."""

    label = "Who scores?"
    options = (*NAMES, NOBODY)
    boxes = ("How many?",)
    blanks = ("Who?", "Points")

    def read(self, text: str) -> tuple[int | None, int]:
        nobody = r"(nobody|no[ -]?one|neither|none|tied?|0)( scores)?( 0)?"
        if re.fullmatch(nobody, text.lower().strip(" .")):
            return None, 0
        name = r"(?<![A-Z])[AB](?![A-Z])"
        names = re.findall(name, text.upper())
        if len(names) != 1:
            raise DominoError("Say who scores, A or B or nobody, and then how many.")
        points = re.sub(rf"(?i)\b(player|scores|wins|gets|to|for|by)\b|{name}|[:,=]", " ", text)
        return NAMES.index(names[0]), read_whole(points)

    def write(self, value: tuple[int | None, int]) -> str:
        return "nobody" if value[0] is None else f"{NAMES[value[0]]} {value[1]}"

    def fault(self, given: tuple[int | None, int], right: tuple[int | None, int]) -> str:
        if given[0] == right[0]:
            return "You have the right player, but not the right number."
        return "Look again at who has won."

    def draft(self, text: str) -> Draft:
        seat, points = self.read(text)
        return Draft(option=NOBODY) if seat is None else Draft((str(points),), NAMES[seat])

    def entered(self, draft: Draft) -> str:
        return NOBODY if draft.option == NOBODY else " ".join([draft.option, *draft.typed])


class Pick(Form):
    """Any number of tiles or, with `size`, exactly so many."""

    def __init__(self, label: str, among: Tiles, *, totals: bool = False, size: int = 0) -> None:
        self.label, self.among, self.totals, self.size = label, among, totals, size
        self.one_tap, self.none = size == 1, "" if size else "None of them"
        ringed = "one tile" if size == 1 else "each tile that you choose"
        self.instruction = f"Draw a ring round {ringed}."

    def read(self, text: str) -> frozenset[Tile]:
        chosen = frozenset() if _is_none(text) else self._on_show(text)
        if self.size and len(chosen) != self.size:
            raise DominoError(f"Choose exactly {counted(self.size, 'tile')}.")
        return chosen

    def write(self, value: frozenset[Tile]) -> str:
        return self._in_order(value) or NONE

    def on_paper(self, value: frozenset[Tile]) -> str:
        return listed(self.write(value).split())

    def draft(self, text: str) -> Draft:
        chosen = self.read(text)
        return Draft(chosen=chosen) if chosen else Draft(option=NONE)


class Groups(Form):
    """Fifteens, pairs or runs, with a semicolon or a new line between them."""

    label = "Hand and starter"
    totals = listing = True
    none = "There are none"

    def __init__(self, five: Tiles, kind: str) -> None:
        self.among, self._kind, self._added = five, kind, kind == "fifteen"
        self.instruction = "Write each one as a sum" if self._added else "Write the totals of each"

    def read(self, text: str) -> frozenset[frozenset[Tile]]:
        parts = [] if _is_none(text) else re.split(r"[;\n]", text.replace("+", " "))
        groups: set[frozenset[Tile]] = set()
        for group in filter(None, map(self._on_show, parts)):
            royal = self._kind == "pair" and len(group) > 2 and len(set(map(sum, group))) == 1
            groups.update(map(frozenset, combinations(group, 2)) if royal else [group])
        return frozenset(groups)

    def write(self, value: frozenset[frozenset[Tile]]) -> str:
        return "; ".join(sorted(map(self._in_order, value))) or NONE

    def on_paper(self, value: frozenset[frozenset[Tile]]) -> str:
        added, joiner = self._added, " + " if self._added else ", "
        totals = sorted((sorted(map(sum, group), reverse=added) for group in value), reverse=added)
        return "; ".join(joiner.join(map(str, each)) for each in totals) or NONE

    def draft(self, text: str) -> Draft:
        groups = tuple(sorted(self.read(text), key=sorted))
        return Draft(groups=groups) if groups else Draft(option=NONE)

    def entered(self, draft: Draft) -> str:
        groups = frozenset(filter(None, (*draft.groups, draft.chosen)))
        return self.write(groups) if groups else draft.option


class OneMove(Form):
    """A move in the English game: "go", "5-2", or "5-2 against 2" where the end matters."""

    label = "Your tiles"
    one_tap = True
    none = "Say go"
    blanks = ("Tile, or “go”", "Against")

    def __init__(self, line: Line, hand: Tiles) -> None:
        self.line, self.among, self.legal = line, hand, line.moves(hand)

    def read(self, text: str) -> Move:
        if not text.strip():
            raise DominoError("Choose a tile first, or say go.")
        move = read_move(self.legal, text, touching_first=False)
        self._on_show(str(move.tile or ""))
        return move

    def write(self, value: Move) -> str:
        against = "" if value.end is None else f" against {value.end}"
        return f"{value.tile}{against}" if value.tile else "go"

    def draft(self, text: str) -> Draft:
        move = self.read(text)
        chosen = frozenset(tiles(move.tile or ()))
        return Draft(chosen=chosen, end=move.end) if chosen else Draft(option=NONE)

    def entered(self, draft: Draft) -> str:
        if not draft.chosen:
            return "go" if draft.option else ""
        ways = [move for move in self.legal if move.tile in draft.chosen]
        return self.write(ways[0] if len(ways) == 1 else Move(min(draft.chosen), draft.end))


def _is_none(text: str) -> bool:
    if not text.strip():
        raise DominoError("Choose some tiles first.")
    return text.lower().strip(" .") in (NONE, "nothing", "no tiles", "go")
