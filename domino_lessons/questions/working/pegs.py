"""The working behind what was pegged in the play."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..._support.words import listed
from ...cribbage import Combination
from ...cribbage.scoring import LIMIT
from ...tile import Tile, Tiles
from ..mispegs import GO_POINT, REASONS, by_reason, mispegs, reason
from ..question import TileRow
from .tally import Finding, Item, Tally


@dataclass(frozen=True)
class Pegged:
    """The last tile of `played`, what it scored, and the box of the answer that takes those."""

    played: Tiles
    scored: Sequence[Combination]
    box: int = 0

    @property
    def tile(self) -> Tile:
        """The tile that scored."""
        return self.played[-1]


class PegTally(Tally):
    """What some tiles pegged for. `with_go` says whether points for go are wanted."""

    kinds = REASONS
    worths = range(1, 13)

    def __init__(self, turns: Sequence[Pegged], rows: Sequence[TileRow], *, with_go: bool) -> None:
        self._turns, self.rows, self._with_go = turns, rows, with_go
        self.task = "Say what the tile pegged for, then how many. Add each reason by itself."
        if len(turns) > 1:
            self.task = "Click a tile that you gave points to. Say what for, then how many."

    def oversights(self) -> Iterator[Any]:
        true = [
            Item(reason(each.kind), Tiles([turn.tile]), each.points)
            for turn in self._turns
            for each in turn.scored
        ]
        for missed in true:
            yield self._answer([item for item in true if item != missed])
        for turn in self._turns:
            if any(abs(turn.played.pips - scoring) == 1 for scoring in (15, LIMIT)):
                count_out_by_one = Item("fifteen", Tiles([turn.tile]), 2)
                yield self._answer([*true, count_out_by_one])

    def adds_up(self, items: Sequence[Item], given: Any) -> bool:
        return bool(self._answer(items) == given)

    def findings(self, items: Sequence[Item]) -> list[Finding]:
        findings = []
        for turn in self._turns:
            claimed: dict[str, int] = {}
            for item in items:
                if turn.tile in item.tiles:
                    claimed[item.kind] = claimed.get(item.kind, 0) + item.points
            findings += self._of_turn(turn, claimed)
        return findings

    def _answer(self, items: Sequence[Item]) -> int | tuple[int, ...]:
        boxes = [0] * (1 + max(turn.box for turn in self._turns))
        for turn in self._turns:
            boxes[turn.box] += sum(item.points for item in items if turn.tile in item.tiles)
        return tuple(boxes) if len(boxes) > 1 else boxes[0]

    def _of_turn(self, turn: Pegged, claimed: Mapping[str, int]) -> list[Finding]:
        true = by_reason(turn.scored)
        wrong = [kind for kind in REASONS if claimed.get(kind) != true.get(kind)]
        findings = [self._fault(turn, kind, claimed.get(kind, 0)) for kind in wrong]
        go = {"go": true["go"]} if "go" in true else {}
        causes = {
            each.mistake: each for each in mispegs(turn.played) if {**each.scores, **go} == claimed
        }
        if findings and len(causes) == 1:
            cause, (*others, last) = causes.popitem()[1], findings
            explained = Finding(f"{last.words} {cause.why}", cause.lit or last.tiles)
            return [replace(each, mistake=cause.mistake) for each in (*others, explained)]
        return findings

    def _fault(self, turn: Pegged, kind: str, points: int) -> Finding:
        true = next((each for each in turn.scored if reason(each.kind) == kind), None)
        if not true:
            words = f"{turn.tile} does not peg for {kind}: {self._why_not(turn, kind)}."
            return Finding(words, [turn.tile])
        if points:
            words = f"{turn.tile} pegs {true.points} for {true.name}, not {points}."
            return Finding(words, true.tiles, "" if kind == "run" else "wrong-worth")
        missed = Finding(f"You missed that {turn.tile} pegs {true}.", true.tiles)
        if kind == "go":
            return replace(missed, words=f"{missed.words} {GO_POINT}", mistake="go-forgotten")
        return missed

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
