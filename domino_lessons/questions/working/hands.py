"""The working behind the count of a cribbage hand."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from ..._support.words import capital, listed
from ...cribbage import Combination, Count
from ...cribbage.scoring import SHOW_KINDS
from ...drawing.games import sums
from ...errors import DominoError
from ...tile import Tile, Tiles
from ..claims import claim
from ..miscounts import Miscount, miscounts, overlooking
from ..mistakes import LIKE_AN_OVERSIGHT
from ..question import TileRow
from .tally import Finding, Item, Tally, slipped

Identity: TypeAlias = tuple[str, frozenset[Tile]]


def _identities(counted: Iterable[Combination | Item]) -> set[Identity]:
    """What was counted, whatever it was taken to be worth."""
    return {(each.kind, frozenset(each.tiles)) for each in counted}


def _points(combinations: Iterable[Combination]) -> int:
    return sum(each.points for each in combinations)


class HandTally(Tally):
    """The combinations found in five tiles, with the starter last. `kinds` limits the count."""

    task = "Click the tiles of one combination that you found. Say what it is, then its worth."
    worths = range(1, 17)
    several_tiles = True

    def __init__(self, count: Count, kinds: Sequence[str] = SHOW_KINDS) -> None:
        self.kinds, self._count = kinds, count
        self.rows = [
            TileRow("Hand", Tiles(count.tiles[:4]), totals=True),
            TileRow("Starter", Tiles(count.tiles[4:]), totals=True),
        ]
        self._true = self._wanted(count.combinations)

    def oversights(self) -> set[int]:
        points = [each.points for each in self._true]
        one_twice = {sum(points) + each for each in points}
        one_tile_missed = {_points(self._wanted(found)) for found in overlooking(self._count)}
        return slipped(points) | one_twice | one_tile_missed

    def findings(self, items: Sequence[Item]) -> list[Finding]:
        findings: list[Finding] = []
        found: list[Combination] = []
        extra: list[Item] = []
        for item in items:
            try:
                meant = self._meant(item)
            except DominoError as error:
                findings.append(self._extra(item, str(error)))
                extra.append(item)
                continue
            if again := [each for each in meant if each in found]:
                findings.append(Finding(f"You counted {_named(again[0])} twice.", again[0].tiles))
            elif item.points != _points(meant):
                findings.append(_misvalued(item, meant))
            found += meant
        missed = [each for each in self._true if each not in found]
        cause = self._cause(_identities([*found, *extra])) if missed else None
        for each in missed:
            why = f" {cause.why}" if cause and not extra and each == missed[-1] else ""
            words = f"You missed {_named(each)}.{why}"
            findings.append(Finding(words, each.tiles, cause.mistake if cause else ""))
        return findings

    def _wanted(self, combinations: Iterable[Combination]) -> list[Combination]:
        return [each for each in combinations if each.kind in self.kinds]

    def _meant(self, item: Item) -> list[Combination]:
        """The combinations that an item stands for. Players often count a double run as one."""
        runs = [each for each in self._true if each.kind == "run"]
        in_runs = {tile for run in runs for tile in run.tiles}
        if item.kind != "run" or len(runs) < 2 or set(item.tiles) != in_runs:
            return claim(self._count, item.kind, item.tiles)
        pairs = [each for each in self._true if each.kind == "pair" and set(each.tiles) <= in_runs]
        with_pairs = item.points == _points(runs + pairs)
        return runs + pairs if with_pairs else runs

    def _extra(self, item: Item, why: str) -> Finding:
        causes = {
            each.mistake: each.why
            for each in miscounts(self._count)
            if _identities([item]) <= _identities(each.found)
            and not set(item.tiles).isdisjoint(each.lit)
        }
        mistake, why = causes.popitem() if len(causes) == 1 else ("", why)
        verb = "is" if len(item.tiles) == 1 else "are"
        words = f"{listed(item.tiles)} {verb} not a {item.kind} to count. {why}"
        return Finding(words, item.tiles, mistake)

    def _cause(self, counted: set[Identity]) -> Miscount | None:
        """The one mistake that gives just this list, unless an oversight looks the same."""
        true = _identities(self._true)
        oversights = [true - {one} for one in true]
        oversights += [_identities(self._wanted(found)) for found in overlooking(self._count)]
        causes = {
            each.mistake: each
            for each in miscounts(self._count)
            if _identities(self._wanted(each.found)) == counted
            and not (counted in oversights and each.mistake in LIKE_AN_OVERSIGHT)
        }
        return causes.popitem()[1] if len(causes) == 1 else None


def _named(combination: Combination) -> str:
    if combination.kind == "pair":
        return f"the pair of {combination.tiles[0].pips}s ({combination.tiles})"
    return f"the {combination.kind} {sums(combination)} ({combination.tiles})"


def _misvalued(item: Item, meant: list[Combination]) -> Finding:
    worth = _points(meant)
    if len(meant) == 1:
        rule = " A run scores one for each tile." if item.kind == "run" else ""
        words = f"{capital(_named(meant[0]))} is worth {worth}, not {item.points}.{rule}"
        return Finding(words, item.tiles, "wrong-worth")
    words = (
        f"{listed(item.tiles)} make {len(meant)} different {item.kind}s. "
        f"Together those are worth {worth}, not {item.points}."
    )
    if item.kind == "pair":
        return Finding(words, item.tiles, "royal-as-pair" if item.points < worth else "")
    return Finding(words, item.tiles, "double-run-once" if item.points == meant[0].points else "")


def explain(true: Count, claimed: int) -> tuple[str, Sequence[Tile]]:
    """What to say of a wrong total, and what to light. Nothing, unless only one thing gives it."""
    if claimed in (true.total, *HandTally(true).oversights()):
        return "", ()
    fitting = {
        each.mistake: (each.why, each.lit)
        for each in miscounts(true)
        if claimed == _points(each.found)
    }
    return fitting.popitem()[1] if len(fitting) == 1 else ("", ())
