"""Questions about pegging well, and about playing to the score."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from ... import analysis
from ..._support.words import counted, listed
from ...analysis import thumb
from ...cribbage.play import playable
from ...cribbage.scoring import LIMIT
from ...errors import DominoError
from ...tile import DOUBLE_SIX, Tile, Tiles, tiles
from ..forms import Chance, Number, Pick
from ..keys import AnyTiles, Kept, Six, SomeTiles, between, holding, sized
from ..question import Question, TileRow, WrongAnswer, best_of, by_total

__all__ = [
    "count_outs",
    "fewest_outs",
    "hand_chance",
    "mean_reply",
    "surest_discard",
    "two_ways",
]

Need = Annotated[int, between(1, 24)]
Percent = Annotated[int, between(0, 100)]
_WHICH = "Which totals would make 15 or 31, a pair, or a run?"
_HOW_MANY = "For each such total, count its tiles in the set, less those that you can see."


def _table(played: str, hand: str, seen: str) -> tuple[Tiles, Tiles, Tiles, list[TileRow]]:
    """The count, my hand, the unseen tiles, and the rows that show the count and what is seen."""
    pile, held, others = tiles(played), tiles(hand), tiles(seen)
    if pile.pips >= LIMIT:
        raise DominoError(f"The count is {pile.pips}, so no tile can follow.")
    rows = [
        TileRow("Played so far, from left to right", pile, totals=True),
        TileRow("Also seen", others, totals=True),
    ]
    unseen = DOUBLE_SIX.without(*tiles(pile + held + others))
    return pile, held, unseen, [row for row in rows if row.tiles]


def _named_outs(found: Sequence[Tile]) -> str:
    """Such as "3 outs: 2-2 and 3-1 (total 4); 6-5 (total 11)"."""
    parts = [
        f"{listed(tile for tile in found if tile.pips == total)} (total {total})"
        for total in sorted({tile.pips for tile in found})
    ]
    return f"{counted(len(found), 'out')}: {'; '.join(parts)}" if found else "no outs"


def count_outs(played: SomeTiles, hand: Kept, seen: AnyTiles = "") -> Question:
    """How many unseen tiles would peg if laid next."""
    pile, held, unseen, rows = _table(played, hand, seen)
    found = Tiles(thumb.outs(pile, unseen))
    in_sight = Tiles(thumb.outs(pile, DOUBLE_SIX.without(*pile, *unseen)))
    return Question(
        prompt="You have just played. How many of the tiles that you have not seen would peg now? "
        "Leave out any point for go.",
        scene=[*rows, TileRow("Your tiles", held, totals=True)],
        form=Number(),
        answers=[len(found)],
        working=f"The count is {pile.pips}, and you have left {_named_outs(found)}.",
        hints=[_WHICH, _HOW_MANY],
        wrong_answers=[
            WrongAnswer(
                "totals-for-outs",
                len({tile.pips for tile in found}),
                "That is the number of totals. Most totals are on more than one tile.",
            ),
            WrongAnswer(
                "seen-outs",
                len(found) + len(in_sight),
                "Your opponent cannot hold a tile that you can see.",
                in_sight,
            ),
        ],
    )


def fewest_outs(
    hand: Kept, played: AnyTiles = "", seen: AnyTiles = "", traps: bool = False
) -> Question:
    """The tile that leaves the fewest outs. With `traps`, an out that can be answered is none."""
    pile, held, unseen, rows = _table(played, hand, seen)
    left = {
        tile: thumb.open_outs((*pile, tile), unseen, held.without(tile) if traps else ())
        for tile in playable(held, pile.pips)
    }
    no_reply = " to which you could not reply with as many points" if traps else ""

    def told(choice: frozenset[Tile]) -> str:
        start = "Traps aside, playing" if traps else "Playing"
        return f"{start} {by_total(choice, held)} leaves {_named_outs(left[min(choice)])}."

    return best_of(
        {frozenset([tile]): -len(found) for tile, found in left.items()},
        told,
        "Another leaves fewer.",
        prompt=f"{'It is your turn' if pile else 'You lead'}. Which tile leaves the fewest outs"
        f"{no_reply}?",
        scene=rows,
        form=Pick("Your tiles", held, totals=True, size=1),
        hints=[f"Imagine each tile laid in turn. {_WHICH}", _HOW_MANY],
        wrong_answers=[
            WrongAnswer("past-31", frozenset([tile]), "That would take the count past 31.", [tile])
            for tile in held.without(*left)
        ],
    )


def mean_reply(played: SomeTiles, hand: Kept, seen: AnyTiles = "") -> Question:
    """What one unseen tile, taken at random, pegs on average if it is laid next."""
    pile, held, unseen, rows = _table(played, hand, seen)
    found = thumb.outs(pile, unseen)
    total = sum(found.values())
    each = listed(f"{tile} pegs {points}" for tile, points in found.items()) or "No tile pegs"
    return Question(
        prompt=f"One of the {len(unseen)} tiles that you have not seen is taken at random, and "
        "laid next if it can be. What does it peg on average? Leave out any point for go.",
        scene=[*rows, TileRow("Your tiles", held, totals=True)],
        form=Number("Fraction or decimal", fraction=True),
        answers=[Fraction(total, len(unseen))],
        working=f"{each}. That is {total} points, shared among {len(unseen)} tiles.",
        hints=[
            "Find each out, and what it would peg.",
            "Add up those points, and divide by the number of unseen tiles.",
        ],
        wrong_answers=[
            WrongAnswer(
                "", Fraction(len(found), len(unseen)), "That is the chance that it pegs at all."
            ),
            WrongAnswer(
                "", Fraction(total, len(found) or 1), "The tiles that peg nothing count too."
            ),
        ],
    )


def hand_chance(six: Six, discard: Annotated[str, holding(2, 2)], need: Need) -> Question:
    """The chance that the starter brings a hand to so many points or more."""
    dealt, thrown = tiles(six), tiles(discard)
    if thrown.without(*dealt):
        raise DominoError("The discard must be two of the six tiles.")
    kept, unseen = dealt.without(*thrown), DOUBLE_SIX.without(*dealt)
    good = thumb.starters_making(need, kept, unseen)
    chance, totals = Fraction(len(good), len(unseen)), sorted({tile.pips for tile in good})
    working = (
        f"The totals that will do are {listed(totals)}. They are on {len(good)} of the "
        f"{len(unseen)} tiles that you have not seen."
    )
    return Question(
        prompt=f"You need {need} points. What is the chance that the starter brings this hand to "
        f"{need} or more?",
        scene=[TileRow("You keep", kept, totals=True), TileRow("You discard", thrown, totals=True)],
        form=Chance(),
        answers=[chance],
        working=working if good else "No starter is enough.",
        hints=[
            "Count the hand with a starter of each total in turn.",
            "Count the unseen tiles with the totals that are enough, and divide by 22.",
        ],
        wrong_answers=[
            WrongAnswer(
                "totals-alike", Fraction(len(totals), 13), "Some totals are on more tiles."
            ),
            WrongAnswer("opposite-chance", 1 - chance, "That is the chance of falling short."),
        ],
    )


def surest_discard(six: Six, need: Need) -> Question:
    """The discard after which the most starters bring the hand to so many points."""
    ranked = analysis.discards(six, dealer=False)
    starters = {
        frozenset(each.tiles): sum(ways for points, ways in each.spread.items() if points >= need)
        for each in ranked
    }

    def told(two: frozenset[Tile]) -> str:
        thrown = by_total(two, tiles(six))
        return f"Throwing {thrown}, you make {need} or more with {starters[two]} of 22 starters."

    usual = frozenset(ranked[0].tiles)
    return best_of(
        starters,
        told,
        "Another hand is surer.",
        prompt=f"You count first, and need {need}. Which discard makes {need} or more with the "
        "most starters?",
        form=Pick("Choose two to discard", tiles(six), totals=True, size=2),
        hints=[
            f"Find the hands that are at {need}, or nearly, before the starter. Forget the crib.",
            "For each of them, count the unseen tiles that would bring it up to enough.",
        ],
        wrong_answers=[
            WrongAnswer(
                "mean-for-chance", usual, f"That is best for points. {told(usual)}", Tiles(usual)
            )
        ],
    )


def two_ways(
    starters: Annotated[int, between(1, 21)], wins: Annotated[Sequence[Percent], sized(2, 2)]
) -> Question:
    """A chance of winning, from the percentages won with a good starter and with any other."""
    good, bad = (Fraction(each, 100) for each in wins)
    share = Fraction(starters, 22)
    chance = share * good + (1 - share) * bad
    return Question(
        prompt=f"Of the 22 starters, {starters} suit your hand. With one of those you win "
        f"{wins[0]}% of games, and with any other you win {wins[1]}%. "
        "What is your chance of winning?",
        form=Chance(),
        answers=[chance],
        working=f"{starters}/22 × {wins[0]}% + {22 - starters}/22 × {wins[1]}% = "
        f"{float(chance):.1%}.",
        hints=[
            "There are two ways to win: with a good starter, and without.",
            "Multiply the chance of each starter by the chance of winning with it. Then add.",
        ],
        wrong_answers=[
            WrongAnswer("one-way-only", share * good, "You can also win without a good starter."),
            WrongAnswer(
                "unweighted-mean", (good + bad) / 2, "The two cases are not equally likely."
            ),
        ],
    )
