"""Questions about counting a hand of cribbage."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from ... import cribbage
from ..._support.words import capital, counted, listed, spelled
from ...cribbage import Combination
from ...cribbage.scoring import SHOW_KINDS
from ...drawing.games import sums
from ...errors import DominoError
from ...tile import Tile, tiles
from ..forms import Groups, Number, Pick
from ..keys import Five, Four, ShowKind, SomeTiles, sized
from ..question import (
    Later,
    Question,
    TileRow,
    Verdict,
    WrongAnswer,
    best_of,
    by_total,
    more_to_find,
)
from ..working.hands import HandTally, claim, royal
from ..working.tally import points_of

__all__ = ["best_starter", "count", "find"]

_HINTS = {
    "fifteen": "For fifteens, start from the highest tile and ask what it needs. "
    "Then set it aside.",
    "pair": "For pairs, compare totals, not faces. Every two tiles of one total are a pair.",
    "run": "For runs, put the totals in order. A repeated total makes the run again.",
}


def _worked(found: Sequence[Combination]) -> str:
    """A line for each way of scoring, with how often it is there."""
    ways: dict[tuple[str, str], list[Combination]] = {}
    for each in found:
        ways.setdefault((each.name, sums(each)), []).append(each)
    lines = []
    for (name, totals), alike in ways.items():
        often = {1: "", 2: " twice,"}.get(len(alike), f" {spelled(len(alike))} times,")
        lines.append(royal(alike) or f"{capital(name)}{often} for {points_of(alike)}: {totals}.")
    if len(lines) > 1:
        lines.append(f"That is {points_of(found)} in all.")
    return "\n".join(lines) or "There is nothing to score."


def count(five: Five, only: Annotated[Sequence[ShowKind], sized(1, 3)] = SHOW_KINDS) -> Question:
    """What a hand scores, with the starter named last. `only` limits the kinds counted."""
    only = list(dict.fromkeys(only))
    whole = cribbage.count(five)
    tally, kinds = HandTally(whole, only), listed(f"{kind}s" for kind in only)
    does, what = ("does", "this hand") if len(only) == 3 else ("do", f"the {kinds} in this hand")
    everything = WrongAnswer("", whole.total, f"That is the whole hand. Count only {what}.")
    are = "is" if len(tally.true) == 1 else "are"
    return Question(
        prompt=f"With the starter, what {does} {what} score?",
        scene=tally.rows,
        form=Number("Points"),
        answers=[points_of(tally.true)],
        working=_worked(tally.true),
        hints=[
            *(_HINTS[kind] for kind in only),
            f"There {are} {counted(len(tally.true), 'combination')} to find.",
        ],
        wrong_answers=Later(lambda: [*tally.wrong_answers(), everything]),
        next_step=f"Go through the five totals again for {kinds}, one combination at a time.",
        tally=tally,
    )


def find(five: Five, what: ShowKind) -> Question:
    """Every fifteen, every pair or every run."""
    whole = cribbage.count(five)
    tally = HandTally(whole, [what])

    def groups(found: Iterable[Combination]) -> frozenset[frozenset[Tile]]:
        return frozenset(frozenset(each.tiles) for each in found)

    def fault(given: frozenset[frozenset[Tile]]) -> Verdict:
        for group in sorted(map(sorted, given)):
            try:
                claim(whole, what, group)
            except DominoError as error:
                return Verdict(False, str(error), lit=group)
        return more_to_find(given)

    def wrong_answers() -> Iterator[WrongAnswer]:
        return (replace(m, answer=groups(m.answer)) for m in tally.miscounts() if m.answer)

    return Question(
        prompt=f"Find every {what}. The last tile is the starter.",
        form=Groups("Hand and starter", whole.tiles, totals=True, kind=what),
        answers=[groups(tally.true)],
        working=_worked(tally.true),
        hints=[_HINTS[what], f"The number to find is {len(tally.true)}."],
        wrong_answers=Later(wrong_answers),
        fault=fault,
        oversights=list(map(groups, tally.overlooking())),
    )


def best_starter(four: Four, among: SomeTiles) -> Question:
    """Which starter would suit a hand best."""
    held, options = tiles(four), tiles(among)
    counts = {frozenset([tile]): cribbage.count((*held, tile)) for tile in options}

    def told(starter: frozenset[Tile]) -> str:
        made, name = counts[starter], by_total(starter, options)
        return f"With {name} it scores {made.total}.\n{_worked(made.combinations)}"

    return best_of(
        {starter: made.total for starter, made in counts.items()},
        told,
        "Another starter does better.",
        prompt="Which of these starters would give your hand the highest score?",
        scene=[TileRow("Hand", held, totals=True)],
        form=Pick("Choose a starter", options, totals=True, size=1),
        hints=[
            "Count the hand with each starter in turn.",
            "A starter that repeats part of a run often adds most.",
        ],
    )
