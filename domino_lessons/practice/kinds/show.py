"""Questions about counting a hand of cribbage."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from ... import cribbage
from ..._words import counted, listed, spelled
from ...cribbage import Combination, Count
from ...cribbage.scoring import is_run, show_patterns
from ...drawing.games import sums
from ...errors import DominoError
from ...tile import Tile, Tiles, tiles
from ...widgets.claims import claim
from ..forms import Groups, Number, Pick
from ..question import Question, Row, Slip, Verdict

__all__ = ["best_starter", "count", "find"]

_ALL = ("fifteen", "pair", "run")
_BLANK = Tile(0, 0)
_HINTS = {
    "fifteen": "For fifteens, start from the highest tile and ask what it needs. "
    "Then set it aside.",
    "pair": "For pairs, compare totals, not faces. Every two tiles of one total are a pair.",
    "run": "For runs, put the totals in order. A repeated total makes the run again.",
}
Belief = tuple[str, list[Combination], str, Sequence[Tile]]
"""A mistake, the combinations that someone who makes it finds, what to say, and what to light."""


def _with_totals(five: Sequence[Tile], totals: Iterable[int]) -> list[Combination]:
    patterns = show_patterns(tuple(totals))
    return [Combination(kind, Tiles(five[i] for i in at), n) for kind, at, n in patterns]


def _beliefs(counted_up: Count) -> Iterator[Belief]:
    """How each misunderstanding would count this hand."""
    five, true = counted_up.tiles, list(counted_up.combinations)
    fifteens, pairs, runs = ([c for c in true if c.kind == kind] for kind in _ALL)
    yield (
        "starter-forgotten", _with_totals(five[:4], map(sum, five[:4])),
        "That is right for four tiles, but the starter counts as a fifth.", five[4:],
    )  # fmt: skip
    capped = _with_totals(five, (min(tile.pips, 10) for tile in five))
    big = [tile for tile in five if tile.pips > 10]
    for found in (capped, [c for c in capped if c.kind == "fifteen"] + pairs + runs):
        yield (
            "capped-at-ten",
            found,
            f"A total can be more than ten: {listed(f'{t} is {t.pips}' for t in big)}.",
            big,
        )
    for mistake, among, why in (
        (
            "blank-not-in-fifteens",
            fifteens,
            "0-0 is a tile too. Add it to a fifteen and you have a different fifteen.",
        ),
        ("blank-not-in-runs", runs, "0-0 has a total of 0, and a run can start there."),
    ):
        yield mistake, [c for c in true if not (c in among and _BLANK in c.tiles)], why, [_BLANK]
    if _BLANK not in five:
        for most in (2, 3):
            short = [c for c in true if c.kind != "fifteen" or len(c.tiles) <= most]
            yield (
                "long-fifteen",
                short,
                f"A fifteen can take more than {spelled(most)} tiles. Look for a longer one.",
                (),
            )
    if len(pairs) == 1:
        why = f"{listed(pairs[0].tiles)} look different, but compare their totals."
        yield "pair-missed", fifteens + runs, why, pairs[0].tiles
    for total in {tile.pips for tile in five}:
        if len(same := [tile for tile in five if tile.pips == total]) >= 3:
            among = [pair for pair in pairs if pair.tiles[0] in same]
            why = f"There are {spelled(len(same))} {total}s, and every two of them make a pair."
            for kept in range(1, 3):
                yield "royal-as-pair", [c for c in true if c not in among[kept:]], why, same
    if runs:
        yield from _run_beliefs(true, runs)


def _run_beliefs(true: list[Combination], runs: list[Combination]) -> Iterator[Belief]:
    involved = sorted({tile for run in runs for tile in run.tiles}, key=sum)
    totals = [tile.pips for tile in involved]
    repeats = [tile for tile in involved if totals.count(tile.pips) > 1]
    if len(runs) > 1:
        extra = listed(f"{spelled(totals.count(n))} {n}s" for n in sorted(set(map(sum, repeats))))
        times = "twice" if len(runs) == 2 else f"{spelled(len(runs))} times"
        why = f"You have the run {sums(runs[0])} once, but there are {extra}, so it counts {times}."
        for run in runs:
            yield "double-run-once", [c for c in true if c not in runs or c == run], why, repeats
    inside = [
        Combination("run", Tiles(group), size)
        for size in range(3, len(runs[0].tiles))
        for group in combinations(involved, size)
        if is_run(tuple(map(sum, group)))
    ]
    why = f"The shorter runs inside {sums(runs[0])} do not count. Only the whole run does."
    if inside:
        yield "sub-runs", true + inside, why, involved
        yield "sub-runs", [c for c in true if c not in runs] + inside, why, involved


def _only(found: Iterable[Combination], kinds: Sequence[str]) -> tuple[Combination, ...]:
    return tuple(combination for combination in found if combination.kind in kinds)


def _worked(part: Count) -> str:
    lines = (f"{call} ({sums(c)})" for c, call in zip(part.combinations, part.calls, strict=True))
    return f"Counted aloud: {listed(lines)}." if part.combinations else "There is nothing to score."


def count(five: str, only: Sequence[str] = _ALL) -> Question:
    """What a hand scores, with the starter named last. `only` limits the kinds counted."""
    whole = cribbage.count(five)
    part = Count(whole.tiles, _only(whole.combinations, only))
    what = (
        "this hand" if len(only) == 3 else f"the {listed(f'{kind}s' for kind in only)} in this hand"
    )
    return Question(
        f"With the starter, what {'does' if len(only) == 3 else 'do'} {what} score?",
        [Row("Hand", Tiles(whole.tiles[:4]), True), Row("Starter", Tiles(whole.tiles[4:]), True)],
        Number("Points"),
        [part.total],
        _worked(part),
        [
            *(_HINTS[kind] for kind in only),
            f"There {'is' if len(part.combinations) == 1 else 'are'} "
            f"{counted(len(part.combinations), 'combination')} to find.",
        ],
        [
            *(
                Slip(mistake, Count(whole.tiles, _only(found, only)).total, why, lit)
                for mistake, found, why, lit in _beliefs(whole)
            ),
            Slip("", whole.total, f"That is the whole hand. Count only {what}."),
        ],
    )


def find(five: str, what: str) -> Question:
    """Every fifteen, every pair or every run."""
    whole = cribbage.count(five)

    def groups(found: Iterable[Combination]) -> frozenset[frozenset[Tile]]:
        return frozenset(frozenset(c.tiles) for c in _only(found, [what]))

    def fault(given: frozenset[frozenset[Tile]]) -> Verdict:
        for group in sorted(map(sorted, given - right)):
            try:
                claim(whole, what, group)
            except DominoError as error:
                return Verdict(False, str(error), lit=group)
            return Verdict(False, "List each pair by itself, two tiles at a time.", lit=group)
        return Verdict(
            False, f"{'Those are right, but there' if given else 'There'} is more to find."
        )

    right = groups(whole.combinations)
    return Question(
        f"Find every {what}. The last tile is the starter.",
        [],
        Groups("Hand and starter", whole.tiles, totals=True),
        [right],
        _worked(Count(whole.tiles, _only(whole.combinations, [what]))),
        [_HINTS[what], f"The number to find is {len(right)}."],
        [
            Slip(m, groups(found), why, lit)
            for m, found, why, lit in _beliefs(whole)
            if groups(found)
        ],
        fault,
    )


def best_starter(four: str, among: str) -> Question:
    """Which starter would suit a hand best."""
    held, options = tiles(four), tiles(among)
    counts = {tile: cribbage.count((*held, tile)) for tile in options}
    most = max(each.total for each in counts.values())
    best = [tile for tile in options if counts[tile].total == most]
    return Question(
        "Which of these starters would give your hand the highest score?",
        [Row("Hand", held, True)],
        Pick("Choose a starter", options, totals=True, size=1),
        [frozenset([tile]) for tile in best],
        f"With {best[0]} it scores {most}. {_worked(counts[best[0]])}",
        [
            "Count the hand with each starter in turn.",
            "A starter that repeats part of a run often adds most.",
        ],
        fault=lambda given: Verdict(
            False, f"That makes {counts[min(given)].total}. Another does better.", lit=list(given)
        ),
    )
