"""How a hand of cribbage is counted by someone who has a rule wrong."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from .._support.words import listed, spelled
from ..cribbage import Combination, Count
from ..cribbage.scoring import is_run, show_patterns
from ..drawing.games import sums
from ..tile import Tile, Tiles

_BLANK = Tile(0, 0)
DOUBLE_IS_ONE = "A double is one tile with one total. A pair takes two tiles."
RUN_OF_THREE = "A run needs at least three tiles."


class Miscount(NamedTuple):
    """A mistake, the combinations that someone who makes it finds, and what to say and light."""

    mistake: str
    found: Sequence[Combination]
    why: str
    lit: Sequence[Tile] = ()


def miscounts(true: Count) -> Iterator[Miscount]:
    """How each misunderstanding would count this hand."""
    for sort in (_of_tiles, _of_fifteens, _of_using_up, _of_pairs, _of_runs, _of_worth):
        yield from sort(true)


def overlooking(true: Count) -> Iterator[list[Combination]]:
    """The count with each tile in turn overlooked. Missing the starter or 0-0 is a mistake."""
    for missed in Tiles(true.tiles[:4]).without(_BLANK):
        rest = true.tiles.without(missed)
        yield _with_totals(rest, map(sum, rest))


def _of_kind(true: Count, kind: str) -> list[Combination]:
    return [each for each in true.combinations if each.kind == kind]


def _without(true: Count, gone: Iterable[Combination]) -> list[Combination]:
    left_out = list(gone)
    return [each for each in true.combinations if each not in left_out]


def _with_totals(five: Sequence[Tile], totals: Iterable[int]) -> list[Combination]:
    patterns = show_patterns(tuple(totals))
    return [Combination(kind, Tiles(five[i] for i in at), n) for kind, at, n in patterns]


def _of_tiles(true: Count) -> Iterator[Miscount]:
    five = true.tiles
    why = "That is right for four tiles, but the starter counts as a fifth."
    yield Miscount("starter-forgotten", _with_totals(five[:4], map(sum, five[:4])), why, five[4:])
    if big := [tile for tile in five if tile.pips > 10]:
        capped = _with_totals(five, (min(tile.pips, 10) for tile in five))
        fifteens = [each for each in capped if each.kind == "fifteen"]
        why = f"A total can be more than ten: {listed(f'{t} is {t.pips}' for t in big)}."
        yield Miscount("capped-at-ten", capped, why, big)
        others = _without(true, _of_kind(true, "fifteen"))
        yield Miscount("capped-at-ten", fifteens + others, why, big)


def _of_fifteens(true: Count) -> Iterator[Miscount]:
    fifteens = _of_kind(true, "fifteen")
    for order in (fifteens, fifteens[::-1]):
        one_of_each = {sums(each): each for each in order}.values()
        found = _without(true, (each for each in fifteens if each not in one_of_each))
        why = "Two tiles of one total make two different fifteens, one with each."
        yield Miscount("same-sum-once", found, why)
    if _BLANK in true.tiles:
        found = _without(true, (each for each in fifteens if _BLANK in each.tiles))
        why = "0-0 is a tile too. Add it to a fifteen and you have a different fifteen."
        yield Miscount("blank-not-in-fifteens", found, why, [_BLANK])
        return
    for most in (2, 3):
        found = _without(true, (each for each in fifteens if len(each.tiles) > most))
        why = f"A fifteen can take more than {spelled(most)} tiles."
        if any(each.kind == "fifteen" for each in found):
            yield Miscount("long-fifteen", found, why)


def _of_using_up(true: Count) -> Iterator[Miscount]:
    """Each tile in only one fifteen, or in only one combination of any kind."""
    if _BLANK in true.tiles:
        return
    fifteens = _of_kind(true, "fifteen")
    apart: list[Combination] = []
    for each in true.combinations:
        if all(set(each.tiles).isdisjoint(other.tiles) for other in apart):
            apart.append(each)
    ways = [apart]
    for first in fifteens:
        sharing = [each for each in fifteens if each != first and {*each.tiles} & {*first.tiles}]
        ways.append(_without(true, sharing))
    for found in ways:
        kept = [len(each.tiles) for each in fifteens if each in found]
        lost = [len(each.tiles) for each in fifteens if each not in found]
        # Losing only the longer fifteens is a mistake of its own, and the one that is taught.
        if not lost or min(lost) <= max(kept):
            why = "A tile is not used up. It can be in as many combinations as you can find."
            yield Miscount("tile-used-once", found, why)


def _of_pairs(true: Count) -> Iterator[Miscount]:
    pairs = _of_kind(true, "pair")
    if len(pairs) == 1:
        why = f"{listed(pairs[0].tiles)} look different, but compare their totals."
        yield Miscount("pair-missed", _without(true, pairs), why, pairs[0].tiles)
    for total in {tile.pips for tile in true.tiles}:
        if len(same := [tile for tile in true.tiles if tile.pips == total]) >= 3:
            royal = [pair for pair in pairs if pair.tiles[0] in same]
            why = f"There are {spelled(len(same))} {total}s, and every two of them make a pair."
            for kept in (1, 2):
                yield Miscount("royal-as-pair", _without(true, royal[kept:]), why, same)
    if alike := [(a, b) for a, b in combinations(true.tiles, 2) if {*a} & {*b}]:
        by_half = [Combination("pair", Tiles(two), 2) for two in alike]
        why = "A pair is two tiles with the same total. A matching half does not make one."
        lit = [tile for tile in true.tiles if any(tile in two for two in alike)]
        yield Miscount("pair-by-half", _without(true, pairs) + by_half, why, lit)
    if doubles := [tile for tile in true.tiles if tile.is_double]:
        alone = [Combination("pair", Tiles([tile]), 2) for tile in doubles]
        yield Miscount("double-as-pair", [*true.combinations, *alone], DOUBLE_IS_ONE, doubles)


def _of_runs(true: Count) -> Iterator[Miscount]:
    runs = _of_kind(true, "run")
    involved = sorted({tile for run in runs for tile in run.tiles}, key=sum)
    spare = combinations(sorted(true.tiles.without(*involved), key=sum), 2)
    twos = [Combination("run", Tiles((a, b)), 2) for a, b in spare if b.pips == a.pips + 1]
    if twos:
        lit = [tile for two in twos for tile in two.tiles]
        yield Miscount("run-of-two", [*true.combinations, *twos], RUN_OF_THREE, lit)
    if not runs:
        return
    if _BLANK in involved:
        why = "0-0 has a total of 0, and a run can start there."
        shorter = _with_totals(rest := true.tiles.without(_BLANK), map(sum, rest))
        for left in ([], [each for each in shorter if each.kind == "run"]):
            yield Miscount("blank-not-in-runs", _without(true, runs) + left, why, [_BLANK])
    totals = [tile.pips for tile in involved]
    if repeats := [tile for tile in involved if totals.count(tile.pips) > 1]:
        extra = listed(f"{spelled(totals.count(n))} {n}s" for n in sorted(set(map(sum, repeats))))
        times = "twice" if len(runs) == 2 else f"{spelled(len(runs))} times"
        why = f"There are {extra}, so the run {sums(runs[0])} counts {times}."
        for run in runs:
            yield Miscount("double-run-once", [*_without(true, runs), run], why, repeats)
    inside = [
        Combination("run", Tiles(group), size)
        for size in range(3, len(runs[0].tiles))
        for group in combinations(involved, size)
        if is_run(tuple(map(sum, group)))
    ]
    if inside:
        why = f"The shorter runs inside {sums(runs[0])} do not count. Only the whole run does."
        yield Miscount("sub-runs", [*true.combinations, *inside], why, involved)
        yield Miscount("sub-runs", _without(true, runs) + inside, why, involved)


def _of_worth(true: Count) -> Iterator[Miscount]:
    why = "A fifteen is worth 2, a pair 2, and a run 1 for each of its tiles."
    for kind, worth in (("fifteen", 15), ("pair", 1), ("run", 3)):
        misvalued = [replace(each, points=worth) for each in _of_kind(true, kind)]
        yield Miscount("wrong-worth", _without(true, _of_kind(true, kind)) + misvalued, why)
