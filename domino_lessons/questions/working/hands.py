"""Counting a hand of cribbage, rightly and with a rule wrong."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from statistics import mode
from typing import TypeAlias

from ..._support.words import capital, listed, spelled
from ...cribbage import Combination, Count
from ...cribbage.scoring import SHOW_KINDS, is_run, show_patterns
from ...drawing.games import sums
from ...errors import DominoError
from ...tile import Tile, Tiles
from ..mistakes import OMISSIONS
from ..question import TileRow, Verdict, WrongAnswer, by_total
from . import Item, Tally, only_cause, points_of
from .pips import BLANK, capped, misread

DOUBLE_IS_ONE = "A double is one tile with one total. A pair takes two tiles."
RUN_OF_THREE = "A run needs at least three tiles."
Found: TypeAlias = set[Combination]
Identity: TypeAlias = tuple[str, frozenset[Tile]]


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
        self.true = self._wanted(count.combinations)

    def miscounts(self) -> Iterator[WrongAnswer]:
        return (replace(each, answer=self._wanted(each.answer)) for each in _miscounts(self._count))

    def overlooking(self) -> Iterator[list[Combination]]:
        """The count with each tile in turn overlooked. Missing the starter or 0-0 is a mistake."""
        for missed in self.rows[0].tiles.without(BLANK):
            yield self._wanted(_combinations(self._count.tiles.without(missed)))

    def oversights(self) -> set[int]:
        slips = [each.points for each in self.true] + ([1] if len(self.true) > 1 else [])
        more_or_less = {points_of(self.true) + sign * slip for slip in slips for sign in (1, -1)}
        return more_or_less | set(map(points_of, self.overlooking()))

    def findings(self, items: Sequence[Item]) -> list[Verdict]:
        findings: list[Verdict] = []
        found: list[Combination] = []
        extra: list[Item] = []
        for item in items:
            try:
                meant = self._meant(item)
            except DominoError as error:
                findings.append(self._extra(item, str(error)))
                extra.append(item)
                continue
            if again := next((each for each in meant if each in found), None):
                words = f"You counted {self._named(again)} twice."
                findings.append(Verdict(False, words, lit=again.tiles))
            elif item.points != points_of(meant):
                findings.append(self._misvalued(item, meant))
            found += meant
        missed = [each for each in self.true if each not in found]
        cause = self._cause(_identities([*found, *extra])) if missed else None
        for each in missed:
            why = f" {cause.feedback}" if cause and not extra and each == missed[-1] else ""
            words = f"You missed {self._named(each)}.{why}"
            findings.append(Verdict(False, words, cause.mistake if cause else "", each.tiles))
        return findings

    def _wanted(self, found: Iterable[Combination]) -> list[Combination]:
        return [each for each in found if each.kind in self.kinds]

    def _meant(self, item: Item) -> list[Combination]:
        """The combinations that an item stands for. Players often count a double run as one."""
        runs = [each for each in self.true if each.kind == "run"]
        in_runs = {tile for run in runs for tile in run.tiles}
        if item.kind != "run" or len(runs) < 2 or set(item.tiles) != in_runs:
            return claim(self._count, item.kind, item.tiles)
        pairs = [each for each in self.true if each.kind == "pair" and set(each.tiles) <= in_runs]
        with_pairs = item.points == points_of(runs + pairs)
        return runs + pairs if with_pairs else runs

    def _extra(self, item: Item, why: str) -> Verdict:
        cause = only_cause(
            each
            for each in self.miscounts()
            if _identities([item]) <= _identities(each.answer) and set(item.tiles) & set(each.lit)
        )
        mistake, why = (cause.mistake, cause.feedback) if cause else ("", why)
        named = capital(by_total(item.tiles, self.tiles))
        words = f"{named} {'is' if len(item.tiles) == 1 else 'are'} not a {item.kind} to count."
        return Verdict(False, f"{words} {why}", mistake, item.tiles)

    def _misvalued(self, item: Item, meant: list[Combination]) -> Verdict:
        worth = f"worth {points_of(meant)}, not {item.points}."
        if len(meant) == 1:
            rule = " A run scores one for each tile." if item.kind == "run" else ""
            words = f"{capital(self._named(meant[0]))} is {worth}{rule}"
            return Verdict(False, words, "wrong-worth", item.tiles)
        if item.kind == "pair":
            mistake = "royal-as-pair" if item.points < points_of(meant) else ""
        else:
            mistake = "double-run-once" if item.points == meant[0].points else ""
        totals = listed(sorted(map(sum, item.tiles)))
        words = f"{totals} make {spelled(len(meant))} different {item.kind}s, together {worth}"
        return Verdict(False, words, mistake, item.tiles)

    def _cause(self, counted: set[Identity]) -> WrongAnswer | None:
        """The one mistake that gives just this list, unless an oversight looks the same."""
        true = _identities(self.true)
        oversights = [true - {one} for one in true] + list(map(_identities, self.overlooking()))
        return only_cause(
            each
            for each in self.miscounts()
            if _identities(each.answer) == counted
            and not (counted in oversights and each.mistake in OMISSIONS)
        )

    def _named(self, found: Combination) -> str:
        """A combination by its totals. Faces only tell it from another with the same totals."""
        name = f"the {found.kind} {sums(found)}"
        if found.kind == "pair":
            name = f"the pair of {found.tiles[0].pips}s"
        other_totals = {tile.pips for tile in self.tiles.without(*found.tiles)}
        twins = [tile for tile in found.tiles if tile.pips in other_totals]
        return f"{name} that uses {listed(twins)}" if twins else name


def _identities(counted: Iterable[Combination | Item]) -> set[Identity]:
    """What was counted, whatever it was taken to be worth."""
    return {(each.kind, frozenset(each.tiles)) for each in counted}


def royal(alike: Sequence[Combination]) -> str:
    """What players call all the pairs of one total, if there are several."""
    if len(alike) < 2 or alike[0].kind != "pair":
        return ""
    size, name = ("Three", "pair royal") if len(alike) == 3 else ("Four", "double pair royal")
    pairs = f"{spelled(len(alike))} pairs, for {points_of(alike)}"
    return f"{size} {alike[0].tiles[0].pips}s are a {name}: {pairs}."


def claim(count: Count, kind: str, chosen: Collection[Tile]) -> list[Combination]:
    """The combinations that these tiles make: several, for three or four of a kind.

    If they make none of this kind, the error says why.
    """
    of_kind = [found for found in count.combinations if found.kind == kind]
    if kind == "pair" and len(set(map(sum, chosen))) == 1 < len(chosen):
        return [found for found in of_kind if set(found.tiles) <= set(chosen)]
    if made := [found for found in of_kind if set(found.tiles) == set(chosen)]:
        return made
    raise DominoError(why_not(kind, chosen))


def why_not(kind: str, chosen: Collection[Tile]) -> str:
    totals = sorted(tile.pips for tile in chosen)
    if len(totals) < 2:
        return f"Choose the tiles of the {kind} first. One tile is never enough."
    if kind == "fifteen":
        return f"{' + '.join(map(str, totals))} makes {sum(totals)}, not 15."
    if kind == "pair":
        return f"A pair is two equal totals, and these are {listed(totals)}."
    if len(totals) < 3:
        return RUN_OF_THREE
    if is_run(tuple(totals)):
        return f"{listed(totals)} are part of a longer run, and only the whole run counts."
    if twice := [total for total in totals if totals.count(total) > 1]:
        return f"A run takes each total once, and this has more than one {twice[0]}."
    gap = next(n for n in range(totals[0], totals[-1]) if n not in totals)
    return f"{listed(totals)} are not a run: there is no {gap} between them."


# The mistakes. Each gives the combinations that someone who makes it finds.


def _combinations(some: Sequence[Tile], worth: Callable[[Tile], int] = sum) -> Found:
    patterns = show_patterns(tuple(map(worth, some)))
    return {Combination(kind, Tiles(some[i] for i in at), n) for kind, at, n in patterns}


def _miscounts(count: Count) -> Iterator[WrongAnswer]:
    five, true = count.tiles, set(count.combinations)
    fifteens, pairs, runs = ([c for c in count.combinations if c.kind == k] for k in SHOW_KINDS)
    why = "That is right for four tiles, but the starter counts as a fifth."
    yield WrongAnswer("starter-forgotten", _combinations(five[:4]), why, five[4:])
    if (at_ten := misread(five, "capped-at-ten")).lit:
        found = _combinations(five, capped)
        yield replace(at_ten, answer=found)
        yield replace(at_ten, answer={*(c for c in found if c.kind == "fifteen"), *pairs, *runs})
    yield from _of_fifteens(count, fifteens, {*pairs, *runs})
    yield from _of_pairs(five, pairs, {*fifteens, *runs})
    yield from _of_runs(five, runs, {*fifteens, *pairs})
    why = "A fifteen is worth 2, a pair 2, and a run 1 for each of its tiles."
    for some, worth in ((fifteens, 15), (pairs, 1), (runs, 3)):
        misvalued = {replace(each, points=worth) for each in some}
        yield WrongAnswer("wrong-worth", true - set(some) | misvalued, why)


def _of_fifteens(count: Count, fifteens: list[Combination], rest: Found) -> Iterator[WrongAnswer]:
    why = "Two tiles of one total make two different fifteens, one with each."
    for order in (fifteens, fifteens[::-1]):
        yield WrongAnswer("same-sum-once", rest.union({sums(c): c for c in order}.values()), why)
    if BLANK in count.tiles:
        found = {each for each in fifteens if BLANK not in each.tiles}
        why = "0-0 is a tile too. Add it to a fifteen and you have a different fifteen."
        yield WrongAnswer("blank-not-in-fifteens", rest | found, why, [BLANK])
        return
    for most in (2, 3):
        if found := {each for each in fifteens if len(each.tiles) <= most}:
            why = f"A fifteen can take more than {spelled(most)} tiles."
            yield WrongAnswer("long-fifteen", rest | found, why)
    # Each tile in only one combination of any kind, or in only one fifteen.
    apart: Found = set()
    for each in count.combinations:
        if all(_apart(each, other) for other in apart):
            apart.add(each)
    in_one = [{first, *rest, *(c for c in fifteens if _apart(c, first))} for first in fifteens]
    for found in (apart, *in_one):
        kept = [len(each.tiles) for each in fifteens if each in found]
        lost = [len(each.tiles) for each in fifteens if each not in found]
        # Losing only the longer fifteens is a mistake of its own, and the one that is taught.
        if not lost or min(lost) <= max(kept):
            why = "A tile is not used up. It can be in as many combinations as you can find."
            yield WrongAnswer("tile-used-once", found, why)


def _apart(one: Combination, other: Combination) -> bool:
    return set(one.tiles).isdisjoint(other.tiles)


def _of_pairs(five: Tiles, pairs: list[Combination], rest: Found) -> Iterator[WrongAnswer]:
    if len(pairs) == 1:
        why = f"The two {pairs[0].tiles[0].pips}s look different, but a pair goes by totals."
        yield WrongAnswer("pair-missed", rest, why, pairs[0].tiles)
    total = mode(map(sum, five))
    if len(same := [tile for tile in five if tile.pips == total]) >= 3:
        alike = [pair for pair in pairs if pair.tiles[0] in same]
        why = f"There are {spelled(len(same))} {total}s, and every two of them make a pair."
        for kept in (1, 2):
            yield WrongAnswer("royal-as-pair", {*rest, *pairs} - set(alike[kept:]), why, same)
    if matching := [Tiles((a, b)) for a, b in combinations(five, 2) if {*a} & {*b}]:
        by_half = {Combination("pair", two, 2) for two in matching}
        why = "A pair is two tiles with the same total. A matching half does not make one."
        lit = [tile for tile in five if any(tile in two for two in matching)]
        yield WrongAnswer("pair-by-half", rest | by_half, why, lit)
    if doubles := [tile for tile in five if tile.is_double]:
        alone = [Combination("pair", Tiles([tile]), 2) for tile in doubles]
        yield WrongAnswer("double-as-pair", {*rest, *pairs, *alone}, DOUBLE_IS_ONE, doubles)


def _of_runs(five: Tiles, runs: list[Combination], rest: Found) -> Iterator[WrongAnswer]:
    involved = sorted({tile for run in runs for tile in run.tiles}, key=sum)
    spare = combinations(sorted(five.without(*involved), key=sum), 2)
    if twos := [Combination("run", Tiles((a, b)), 2) for a, b in spare if b.pips == a.pips + 1]:
        lit = [tile for two in twos for tile in two.tiles]
        yield WrongAnswer("run-of-two", {*rest, *runs, *twos}, RUN_OF_THREE, lit)
    if BLANK in involved:
        why = "0-0 has a total of 0, and a run can start there."
        shorter = {each for each in _combinations(five.without(BLANK)) if each.kind == "run"}
        for found in (rest, rest | shorter):
            yield WrongAnswer("blank-not-in-runs", found, why, [BLANK])
    totals = [tile.pips for tile in involved]
    if repeats := [tile for tile in involved if totals.count(tile.pips) > 1]:
        extra = listed(f"{spelled(totals.count(n))} {n}s" for n in sorted(set(map(sum, repeats))))
        times = "twice" if len(runs) == 2 else f"{spelled(len(runs))} times"
        why = f"There are {extra}, so the run {sums(runs[0])} counts {times}."
        for run in runs:
            yield WrongAnswer("double-run-once", {*rest, run}, why, repeats)
    parts = (part for size in range(3, len(set(totals))) for part in combinations(involved, size))
    inside = {Combination("run", Tiles(p), len(p)) for p in parts if is_run(tuple(map(sum, p)))}
    if inside:
        why = f"The shorter runs inside {sums(runs[0])} do not count. Only the whole run does."
        yield WrongAnswer("sub-runs", {*rest, *runs, *inside}, why, involved)
        yield WrongAnswer("sub-runs", rest | inside, why, involved)
