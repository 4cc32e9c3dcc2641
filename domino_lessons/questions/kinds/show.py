"""Questions about counting a hand of cribbage."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from ... import cribbage
from ..._support.words import capital, counted, listed
from ...cribbage import Combination, Count
from ...cribbage.scoring import SHOW_KINDS
from ...drawing.games import sums
from ...errors import DominoError
from ...tile import Tile, Tiles, tiles
from ..claims import claim
from ..forms import Groups, Number, Pick
from ..keys import Five, Four, ShowKind, SomeTiles, sized
from ..miscounts import miscounts, overlooking
from ..question import Later, Question, TileRow, Verdict, WrongAnswer, more_to_find
from ..working import HandTally

__all__ = ["best_starter", "count", "find"]

_HINTS = {
    "fifteen": "For fifteens, start from the highest tile and ask what it needs. "
    "Then set it aside.",
    "pair": "For pairs, compare totals, not faces. Every two tiles of one total are a pair.",
    "run": "For runs, put the totals in order. A repeated total makes the run again.",
}


def _only(found: Iterable[Combination], kinds: Sequence[str]) -> tuple[Combination, ...]:
    return tuple(combination for combination in found if combination.kind in kinds)


def _worked(part: Count) -> str:
    if not part.combinations:
        return "There is nothing to score."
    each = listed(f"{found} ({sums(found)})" for found in part.combinations)
    in_all = f": {part.total} in all" if len(part.combinations) > 1 else ""
    return f"{capital(each)}{in_all}."


def count(five: Five, only: Annotated[Sequence[ShowKind], sized(1, 3)] = SHOW_KINDS) -> Question:
    """What a hand scores, with the starter named last. `only` limits the kinds counted."""
    only = list(dict.fromkeys(only))
    whole = cribbage.count(five)
    part = Count(whole.tiles, _only(whole.combinations, only))
    what = (
        "this hand" if len(only) == 3 else f"the {listed(f'{kind}s' for kind in only)} in this hand"
    )

    def slips() -> Iterator[WrongAnswer]:
        for mistake, found, why, lit in miscounts(whole):
            yield WrongAnswer(mistake, sum(each.points for each in _only(found, only)), why, lit)
        yield WrongAnswer("", whole.total, f"That is the whole hand. Count only {what}.")

    return Question(
        prompt=f"With the starter, what {'does' if len(only) == 3 else 'do'} {what} score?",
        scene=[
            TileRow("Hand", Tiles(whole.tiles[:4]), totals=True),
            TileRow("Starter", Tiles(whole.tiles[4:]), totals=True),
        ],
        form=Number("Points"),
        answers=[part.total],
        working=_worked(part),
        hints=[
            *(_HINTS[kind] for kind in only),
            f"There {'is' if len(part.combinations) == 1 else 'are'} "
            f"{counted(len(part.combinations), 'combination')} to find.",
        ],
        wrong_answers=Later(slips),
        next_step=f"Go through the five totals again for {listed(f'{k}s' for k in only)}, "
        "one combination at a time.",
        tally=HandTally(whole, only),
    )


def find(five: Five, what: ShowKind) -> Question:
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
        return more_to_find(given)

    def slips() -> Iterator[WrongAnswer]:
        for mistake, found, why, lit in miscounts(whole):
            if listed_groups := groups(found):
                yield WrongAnswer(mistake, listed_groups, why, lit)

    right = groups(whole.combinations)
    return Question(
        prompt=f"Find every {what}. The last tile is the starter.",
        form=Groups("Hand and starter", whole.tiles, totals=True, kind=what),
        answers=[right],
        working=_worked(Count(whole.tiles, _only(whole.combinations, [what]))),
        hints=[_HINTS[what], f"The number to find is {len(right)}."],
        wrong_answers=Later(slips),
        fault=fault,
        oversights=[groups(found) for found in overlooking(whole)],
    )


def best_starter(four: Four, among: SomeTiles) -> Question:
    """Which starter would suit a hand best."""
    held, options = tiles(four), tiles(among)
    counts = {tile: cribbage.count((*held, tile)) for tile in options}
    most = max(each.total for each in counts.values())
    best = [tile for tile in options if counts[tile].total == most]
    return Question(
        prompt="Which of these starters would give your hand the highest score?",
        scene=[TileRow("Hand", held, totals=True)],
        form=Pick("Choose a starter", options, totals=True, size=1),
        answers=[frozenset([tile]) for tile in best],
        working=f"With {best[0]} it scores {most}. {_worked(counts[best[0]])}",
        hints=[
            "Count the hand with each starter in turn.",
            "A starter that repeats part of a run often adds most.",
        ],
        fault=lambda given: Verdict(
            False, f"That makes {counts[min(given)].total}. Another does better.", lit=list(given)
        ),
    )
