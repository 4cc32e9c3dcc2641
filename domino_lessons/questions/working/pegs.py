"""Pegging in the play, rightly and with a rule wrong."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from ... import cribbage
from ..._support.words import capital, listed, spelled
from ...cribbage import Combination
from ...cribbage.scoring import LIMIT, is_run, play_patterns, show_patterns
from ...tile import Tile, Tiles
from ..question import TileRow, Verdict, WrongAnswer, by_total
from . import Item, Tally, only_cause, points_of
from .hands import DOUBLE_IS_ONE, RUN_OF_THREE
from .pips import capped, misread

REASONS = ("fifteen", "pair", "run", "thirty-one", "go")
"""What a tile can peg for. A pair royal is a pair here, and last tile is a go."""
_GO_OR_31 = "The points for 31 take the place of the point for go. You never get both."
_GO_POINT = (
    "Whoever lays the last tile of a count short of 31 takes a point. "
    "That goes for the very last tile too."
)


@dataclass(frozen=True)
class Pegged:
    """The last tile of `played`, what it scored, and the box of the answer that takes those."""

    played: Tiles
    scored: Sequence[Combination]
    box: int = 0

    @property
    def tile(self) -> Tile:
        return self.played[-1]

    def items(self, scores: Mapping[str, int]) -> list[Item]:
        """A list that gives this tile so many points for each reason."""
        return [Item(reason, Tiles([self.tile]), points) for reason, points in scores.items()]


class PegTally(Tally):
    """What some tiles pegged for. `with_go` says whether points for go are wanted."""

    kinds = REASONS
    worths = range(1, 13)

    def __init__(self, turns: Sequence[Pegged], rows: Sequence[TileRow], *, with_go: bool) -> None:
        self._turns, self.rows, self._with_go = turns, rows, with_go
        self._true = [item for turn in turns for item in turn.items(_by_reason(turn.scored))]
        self.task = "Say what the tile pegged for, then how many. Add each reason by itself."
        if len(turns) > 1:
            self.task = "Click a tile that you gave points to. Say what for, then how many."

    def answer(self, items: Sequence[Item]) -> int | tuple[int, ...]:
        boxes = [0] * (1 + max(turn.box for turn in self._turns))
        for turn in self._turns:
            boxes[turn.box] += points_of(item for item in items if turn.tile in item.tiles)
        return tuple(boxes) if len(boxes) > 1 else boxes[0]

    def miscounts(self) -> Iterator[WrongAnswer]:
        if self._with_go:  # Two totals for a whole play say too little of any one tile.
            yield from self._of_goes()
            return
        for turn in self._turns:
            others = [item for item in self._true if turn.tile not in item.tiles]
            look = f"Look at {self._named(turn)}. " if len(self._turns) > 1 else ""
            for each in _mispegs(turn.played):
                counted = others + turn.items(each.answer)
                yield replace(each, answer=counted, feedback=look + each.feedback)

    def oversights(self) -> Iterator[Any]:
        for missed in self._true:
            yield self.answer([item for item in self._true if item != missed])
        for turn in self._turns:
            if any(abs(turn.played.pips - scoring) == 1 for scoring in (15, LIMIT)):
                count_out_by_one = turn.items({"fifteen": 2})
                yield self.answer(self._true + count_out_by_one)

    def findings(self, items: Sequence[Item]) -> list[Verdict]:
        findings = []
        for turn in self._turns:
            its = [item for item in items if turn.tile in item.tiles]
            claimed = {a.kind: points_of(b for b in its if b.kind == a.kind) for a in its}
            findings += self._of_turn(turn, claimed)
        return findings

    def _of_goes(self) -> Iterator[WrongAnswer]:
        goes = [Item("go", item.tiles, 1) for item in self._true if item.kind == "thirty-one"]
        yield WrongAnswer("go-added-to-31", self._true + goes, _GO_OR_31)
        for forgotten in (["go"], ["last tile"], ["go", "last tile"]):
            counted = []
            for turn in self._turns:
                counted += turn.items(_by_reason(c for c in turn.scored if c.kind not in forgotten))
            yield WrongAnswer("go-forgotten", counted, _GO_POINT)

    def _of_turn(self, turn: Pegged, claimed: Mapping[str, int]) -> list[Verdict]:
        true = _by_reason(turn.scored)
        wrong = [kind for kind in REASONS if claimed.get(kind) != true.get(kind)]
        findings = [self._fault(turn, kind, claimed.get(kind, 0)) for kind in wrong]
        go = {"go": true["go"]} if "go" in true else {}
        cause = only_cause(each for each in _mispegs(turn.played) if each.answer | go == claimed)
        if not (findings and cause):
            return findings
        *others, last = findings
        explained = Verdict(False, f"{last.feedback} {cause.feedback}", lit=cause.lit or last.lit)
        return [replace(each, mistake=cause.mistake) for each in (*others, explained)]

    def _named(self, turn: Pegged) -> str:
        return by_total([turn.tile], self.tiles)

    def _fault(self, turn: Pegged, kind: str, points: int) -> Verdict:
        name = self._named(turn)
        true = next((each for each in turn.scored if _reason(each.kind) == kind), None)
        if not true:
            words = f"{capital(name)} does not peg for {kind}: {self._why_not(turn, kind)}."
            return Verdict(False, words, lit=[turn.tile])
        if points:
            words = f"{capital(name)} pegs {true.points} for {true.name}, not {points}."
            return Verdict(False, words, "" if kind == "run" else "wrong-worth", true.tiles)
        missed = f"You missed that {name} pegs {true}."
        if kind == "go":
            return Verdict(False, f"{missed} {_GO_POINT}", "go-forgotten", true.tiles)
        return Verdict(False, missed, lit=true.tiles)

    def _why_not(self, turn: Pegged, kind: str) -> str:
        totals = [tile.pips for tile in turn.played]
        if kind in ("fifteen", "thirty-one"):
            return f"the count goes from {sum(totals[:-1])} to {sum(totals)}"
        if kind == "go" and sum(totals) == LIMIT:
            return f"it makes {LIMIT}"
        if kind == "go":
            return "someone can still play" if self._with_go else "this question leaves that out"
        if len(totals) == 1:
            return "it is the first tile of its count"
        return f"the last totals are {listed(totals[-2:] if kind == 'pair' else totals[-3:])}"


def _reason(kind: str) -> str:
    if "pair" in kind:
        return "pair"
    return "go" if kind == "last tile" else kind


def _by_reason(scored: Iterable[Combination]) -> dict[str, int]:
    return {_reason(each.kind): each.points for each in scored}


def _mispegs(played: Tiles) -> Iterator[WrongAnswer]:
    """What each misunderstanding gives the last tile for each reason, before any point for go."""
    scored = cribbage.peg(played).combinations
    true = _by_reason(scored)
    yield from _of_the_count(played, true)
    yield from _of_pairs(played, true)
    yield from _of_runs(played, true)
    for each in scored:
        rest = _by_reason(other for other in scored if other != each)
        order = [tile.pips for tile in each.tiles]
        if each.kind == "run" and sorted(order) not in (order, order[::-1]):
            why = "A run need not be played in order. Try sorting the last few totals."
            yield WrongAnswer("run-out-of-order", rest, why, each.tiles)
        elif rest:
            yield WrongAnswer("one-score-only", rest, "A tile can score in two ways at once.")


def _of_the_count(played: Tiles, true: dict[str, int]) -> Iterator[WrongAnswer]:
    if (at_ten := misread(played, "capped-at-ten")).lit:
        found = play_patterns(tuple(map(capped, played)))
        yield replace(at_ten, answer={_reason(kind): points for kind, _, points in found})
    if "thirty-one" in true:
        yield WrongAnswer("go-added-to-31", true | {"go": 1}, _GO_OR_31)
        yield WrongAnswer("go-added-to-31", true | {"thirty-one": 3}, _GO_OR_31)
    if played.pips == 15 and "fifteen" not in true:
        why = "The count was 15 already, so 0-0 did not bring it there."
        yield WrongAnswer("blank-fifteen", true | {"fifteen": 2}, why, played[-1:])
    if played.pips > 15:
        *earlier, last = played
        for some in (each for size in (1, 2, 3) for each in combinations(earlier, size)):
            if Tiles(some).pips + last.pips == 15:
                why = "In the play, only the whole count can make fifteen, not a few of its tiles."
                yield WrongAnswer("fifteen-in-part", true | {"fifteen": 2}, why, (*some, last))


def _of_pairs(played: Tiles, true: dict[str, int]) -> Iterator[WrongAnswer]:
    last = played[-1]
    twins = [tile for tile in played if tile.pips == last.pips]
    if true.get("pair", 0) > 2:
        in_a_row = 3 if true["pair"] == 6 else 4
        why = f"There are {spelled(in_a_row)} equal totals in a row, and every two make a pair."
        for points in (2, in_a_row, 2 * (in_a_row - 1)):
            yield WrongAnswer("royal-as-pair", true | {"pair": points}, why, twins[-in_a_row:])
    if "pair" in true:
        return
    if len(twins) > 1:
        why = "Those totals are equal, but a tile came between. A pair must be played in a row."
        yield WrongAnswer("pair-not-in-a-row", true | {"pair": 2}, why, twins)
    if last.is_double and last.pips:
        yield WrongAnswer("double-as-pair", true | {"pair": 2}, DOUBLE_IS_ONE, [last])


def _of_runs(played: Tiles, true: dict[str, int]) -> Iterator[WrongAnswer]:
    totals = tuple(tile.pips for tile in played)
    if "run" not in true and len(totals) > 1 and abs(totals[-1] - totals[-2]) == 1:
        yield WrongAnswer("run-of-two", true | {"run": 2}, RUN_OF_THREE, played[-2:])
    for size in range(4, len(totals) + 1):
        tail = totals[-size:]
        if len(set(tail)) < size and is_run(tuple(set(tail))):
            twice = [tile for tile in played[-size:] if tail.count(tile.pips) > 1]
            why = (
                f"Counting back from the last tile, the {twice[0].pips} comes twice. "
                "A run in the play stops at a repeat."
            )
            as_in_show = sum(n for kind, _, n in show_patterns(tail) if kind == "run")
            for points in (len(set(tail)), size, as_in_show):
                yield WrongAnswer("run-through-repeat", true | {"run": points}, why, twice)
