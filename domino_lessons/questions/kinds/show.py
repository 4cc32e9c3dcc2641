"""Questions about counting a hand of cribbage, and choosing one to keep."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from ... import analysis, cribbage
from ..._support.words import capital, counted, listed, spelled
from ...analysis import thumb
from ...analysis.crib import totals
from ...cribbage import Combination
from ...cribbage.scoring import SHOW_KINDS, show_points
from ...drawing.games import sums
from ...tile import DOUBLE_SIX, Tile, Tiles, tiles
from ..forms import CHANCE, Groups, Number, Pick
from ..keys import BadKey, Repeated, Six, SomeTiles, between, one_of, sized
from ..question import Question, TileRow, WrongAnswer, by_total
from ..working import points_of
from ..working.hands import HandTally, royal, why_not
from .shared import discard_sum, pick_best, pick_every

Five = Annotated[Tiles, sized(5, 5, "tile")]
"""A hand, with the starter last."""
ShowKind = Annotated[str, one_of(*SHOW_KINDS)]
Need = Annotated[int, between(1, 24)]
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
    for (name, added), alike in ways.items():
        often = {1: "", 2: " twice,"}.get(len(alike), f" {spelled(len(alike))} times,")
        lines.append(royal(alike) or f"{capital(name)}{often} for {points_of(alike)}: {added}.")
    if len(lines) > 1:
        lines.append(f"That is {points_of(found)} in all.")
    return "\n".join(lines) or "There is nothing to score."


def count(five: Five, only: Annotated[Sequence[ShowKind], sized(1, 3)] = SHOW_KINDS) -> Question:
    only, whole = list(dict.fromkeys(only)), cribbage.count(five)
    tally, kinds = HandTally(whole, only), listed(f"{kind}s" for kind in only)
    does, what = ("does", "this hand") if len(only) == 3 else ("do", f"the {kinds} in this hand")
    are = "is" if len(tally.true) == 1 else "are"
    how_many = f"There {are} {counted(len(tally.true), 'combination')} to find."
    return Question(
        prompt=f"With the starter, what {does} {what} score?",
        scene=tally.rows,
        form=Number("Points"),
        answers=[points_of(tally.true)],
        reason=_worked(tally.true),
        hints=[*(_HINTS[kind] for kind in only), how_many],
        tally=tally,
        pitfalls=[WrongAnswer("", whole.total, f"That is the whole hand. Count only {what}.")],
        next_step=f"Go through the five totals again for {kinds}, one combination at a time.",
    )


def find(five: Five, what: ShowKind) -> Question:
    tally = HandTally(cribbage.count(five), [what])

    def groups(found: Iterable[Combination]) -> frozenset[frozenset[Tile]]:
        return frozenset(frozenset(each.tiles) for each in found)

    return pick_every(
        Groups(five, what),
        groups(tally.true),
        lambda group: why_not(what, group),
        prompt=f"Find every {what}. The last tile is the starter.",
        reason=_worked(tally.true),
        hints=[_HINTS[what], f"The number to find is {len(tally.true)}."],
        pitfalls=[replace(m, answer=groups(m.answer)) for m in tally.miscounts() if m.answer],
        oversights=list(map(groups, tally.overlooking())),
    )


def best_starter(four: Annotated[Tiles, sized(4, 4, "tile")], among: SomeTiles) -> Question:
    counts = {tile: cribbage.count((*four, tile)) for tile in among}

    def told(starter: Tile) -> str:
        made, name = counts[starter], by_total([starter], among)
        return f"With {name} it scores {made.total}.\n{_worked(made.combinations)}"

    return pick_best(
        {starter: made.total for starter, made in counts.items()},
        told,
        "Another starter does better.",
        prompt="Which of these starters would give your hand the highest score?",
        scene=[TileRow("Hand", four, totals=True)],
        form=Pick("Choose a starter", among, totals=True, size=1),
        hints=[
            "Count the hand with each starter in turn.",
            "A starter that repeats part of a run often adds most.",
        ],
    )


def best_keep(six: Six) -> Question:
    kept = {each.tiles: totals(each.kept) for each in analysis.discards(six, dealer=True)}
    points = {two: show_points(four) for two, four in kept.items()}
    return pick_best(
        points,
        lambda two: f"Keeping {listed(kept[two])} holds {counted(points[two], 'point')}.",
        "Another four score more.",
        prompt="Which two would you discard to keep the most points in your four tiles, before "
        "any starter?",
        form=Pick("Choose two to discard", six, totals=True, size=2),
        hints=[
            "Look for fifteens, pairs and runs among all six.",
            "Which two tiles take part in the fewest of them?",
        ],
    )


def best_discard(six: Six, dealer: bool) -> Question:
    ranked = {each.tiles: each for each in analysis.discards(six, dealer)}
    for_hand = max(ranked, key=lambda two: ranked[two].hand)
    other_seat = analysis.discards(six, not dealer)[0].tiles
    role, whose = ("dealer", "yours") if dealer else ("non-dealer", "your opponent's")
    crib = f"but the crib is {whose}, so {'feed' if dealer else 'starve'} it."
    why = f"That keeps the best hand, {crib}"
    wrong = [WrongAnswer("crib-ignored", frozenset(for_hand), why, for_hand)]
    if other_seat != for_hand:
        why = f"That would be best in the other seat, {crib}"
        wrong.append(WrongAnswer("wrong-crib", frozenset(other_seat), why, other_seat))

    def told(two: Tiles) -> str:
        worked = discard_sum(ranked[two].hand, ranked[two].value, dealer)
        return f"You discard {by_total(two, six)}. {worked}"

    return pick_best(
        {two: each.value for two, each in ranked.items()},
        told,
        "Another discard does better.",
        prompt=f"You are the {role}, so the crib is {whose}. Which discard is best on average?",
        form=Pick("Choose two to discard", six, totals=True, size=2),
        hints=[
            "Find the two or three best hands that you could keep.",
            "Pairs, fifteens and neighbouring totals make a crib rich. Do you want that?",
        ],
        pitfalls=wrong,
    )


def discard_value(hand: float, crib: float, dealer: bool) -> Question:
    mine, gained = Fraction(str(hand)), Fraction(str(crib)) * (1 if dealer else -1)
    alone = "That is the hand alone. Somebody scores the crib too."
    whose = "The crib always belongs to the dealer. Is that you?"
    return Question(
        prompt=f"After a discard your hand averages {hand} and the crib averages {crib}. "
        f"You are the {'dealer' if dealer else 'non-dealer'}. What is the discard's value to you?",
        form=Number("Points", fraction=True),
        answers=[mine + gained],
        reason=f"The crib counts {'for' if dealer else 'against'} you: "
        f"{hand} {'+' if dealer else '−'} {crib} = {float(mine + gained):g}.",
        hints=["Who scores the crib? A point for your opponent is a point against you."],
        pitfalls=[
            WrongAnswer("crib-ignored", mine, alone),
            WrongAnswer("wrong-crib", mine - gained, whose),
        ],
    )


def hand_chance(six: Six, discard: Repeated, need: Need) -> Question:
    thrown, kept = tiles(discard), six.without(*tiles(discard))
    if (len(thrown), len(kept)) != (2, 4):
        raise BadKey("discard", "It must be two of the six tiles.")
    good = thumb.starters_making(need, kept, DOUBLE_SIX.without(*six))
    chance, enough = Fraction(len(good), 22), sorted({tile.pips for tile in good})
    reason = f"The totals that will do are {listed(enough)}. "
    reason += f"They are on {len(good)} of the 22 tiles that you have not seen."
    alike = "Some totals are on more tiles."
    return Question(
        prompt=f"You need {need} points. What is the chance that the starter brings this hand to "
        f"{need} or more?",
        scene=[TileRow("You keep", kept, totals=True), TileRow("You discard", thrown, totals=True)],
        form=CHANCE,
        answers=[chance],
        reason=reason if good else "No starter is enough.",
        hints=[
            "Count the hand with a starter of each total in turn.",
            "Count the unseen tiles with the totals that are enough, and divide by 22.",
        ],
        pitfalls=[
            WrongAnswer("totals-alike", Fraction(len(enough), 13), alike),
            WrongAnswer("opposite-chance", 1 - chance, "That is the chance of falling short."),
        ],
    )


def surest_discard(six: Six, need: Need) -> Question:
    ranked, unseen = analysis.discards(six, dealer=False), DOUBLE_SIX.without(*six)
    starters = {each.tiles: len(thumb.starters_making(need, each.kept, unseen)) for each in ranked}

    def told(two: Tiles) -> str:
        thrown = by_total(two, six)
        return f"Throwing {thrown}, you make {need} or more with {starters[two]} of 22 starters."

    usual = ranked[0].tiles
    why = f"That is best for points. {told(usual)}"
    return pick_best(
        starters,
        told,
        "Another hand is surer.",
        prompt=f"You count first, and need {need}. Which discard makes {need} or more with the "
        "most starters?",
        form=Pick("Choose two to discard", six, totals=True, size=2),
        hints=[
            f"Find the hands that are at {need}, or nearly, before the starter. Forget the crib.",
            "For each of them, count the unseen tiles that would bring it up to enough.",
        ],
        pitfalls=[WrongAnswer("mean-for-chance", frozenset(usual), why, usual)],
    )
