"""The Python exercises of lessons 17 to 19."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import comb
from random import Random

from ...tile import DOUBLE_SIX
from .exercise import TOTALS, Exercise, Pair, are_real, drawn, hands, some_tiles, totals, within

Table = dict[str, dict[int, int]]


def _may_hold(seen: list[Pair], lacks: set[int]) -> set[Pair]:
    gone = {(max(tile), min(tile)) for tile in seen}
    return {(a, b) for a, b in DOUBLE_SIX if (a, b) not in gone and lacks.isdisjoint((a, b))}


def _seen_and_lacked() -> Iterator[tuple[list[Pair], set[int]]]:
    def make(dice: Random) -> tuple[list[Pair], set[int]]:
        seen = some_tiles(dice, dice.choice((0, 1, 2, 7, 14, 21, 28)))
        return seen, set(dice.sample(range(7), dice.choice((0, 1, 2, 2, 3, 4, 7))))

    yield from (([], set()), *(([], {number}) for number in range(7)))
    yield from drawn(make, 150)


def _tiles_and_ends() -> Iterator[tuple[set[Pair], int, int]]:
    for held in (DOUBLE_SIX, *hands(0, 1, 2, 8, each=3)):
        for left, right in product(range(7), repeat=2):
            yield {(max(tile), min(tile)) for tile in held}, left, right


def _leads() -> Iterator[tuple[int, list[int]]]:
    for unseen in ([], *([total] for total in range(13)), *totals(2, 8, 21, each=8)):
        yield from ((lead, unseen) for lead in range(13) if are_real([lead, *unseen]))
    for place, lead in enumerate(TOTALS):
        yield lead, TOTALS[:place] + TOTALS[place + 1 :]


def _spread(dice: Random) -> dict[int, int]:
    """Some scores in any order, with the 22 starters shared among them."""
    scores = dice.sample(range(15), dice.randint(1, 5))
    cuts = [0, *sorted(dice.sample(range(1, 22), len(scores) - 1)), 22]
    return {score: high - low for score, (low, high) in zip(scores, pairwise(cuts), strict=True)}


def _enough(spread: dict[int, int], need: int) -> int:
    return sum(starters for score, starters in spread.items() if score >= need)


def _clear_choices() -> Iterator[tuple[Table, int]]:
    def make(dice: Random) -> tuple[Table, int]:
        names = dice.sample("ABCDE", dice.randint(1, 5))
        return {name: _spread(dice) for name in names}, dice.randint(1, 14)

    yield from (({"A": {4: 9, 12: 13}, "B": {6: 22}}, 6), ({"A": {2: 22}, "B": {0: 21, 3: 1}}, 3))
    for table, need in drawn(make, 300):
        *_, second, best = sorted([0, *(_enough(spread, need) for spread in table.values())])
        if best > second:
            yield table, need


def _look_aheads() -> Iterator[tuple[dict[int, int], int, dict[int, float]]]:
    """Tables that have every shortfall, and tables that have only those which can happen."""

    def make(dice: Random) -> tuple[dict[int, int], int, dict[int, float]]:
        spread, need = _spread(dice), dice.randint(1, 16)
        short = dice.choice(
            (range(1, need + 1), [need - score for score in spread if score < need])
        )
        return spread, need, {points: dice.randint(0, 100) / 100 for points in short}

    yield from (({2: 1, 6: 3}, 6, {4: 0.2}), ({0: 1, 1: 2}, 2, {1: 0.5, 2: 0.25}), ({4: 5}, 3, {}))
    yield from drawn(make, 80)


EXERCISES = [
    Exercise(
        "17-py-may-hold",
        "What they may hold",
        "may_hold(seen, lacks)",
        _may_hold,
        _seen_and_lacked,
        [
            "Make a set of all 28 tiles and a set of those seen, each with the larger half first.",
            "Take one set from the other with -, and keep the tiles with neither half in lacks.",
        ],
        returns=set,
    ),
    Exercise(
        "17-py-answers",
        "Answers as a union",
        "count_answers(possible, left, right)",
        lambda possible, left, right: sum(left in tile or right in tile for tile in possible),
        _tiles_and_ends,
        [
            "Make one set of the tiles that fit the left end, and one for the right.",
            "a | b is everything in either set, with nothing twice.",
        ],
    ),
    Exercise(
        "18-py-outs",
        "The outs of a lead",
        "lead_outs(lead, unseen)",
        lambda lead, unseen: sum(total in (lead, 15 - lead) for total in unseen),
        _leads,
        [
            "A reply to a lead can peg in only two ways: a pair, or fifteen.",
            "Count tiles, so a total that is in the list twice counts twice.",
        ],
    ),
    Exercise(
        "18-py-simulate",
        "Do they hold one",
        "chance_of_out(outs, unseen, held)",
        lambda outs, unseen, held: 1 - comb(unseen - outs, held) / comb(unseen, held),
        lambda: [(0, 3, 1), (1, 2, 2), (1, 2, 1), (2, 6, 4), (3, 4, 1), (3, 21, 4), (4, 18, 2)],
        [
            "Number the unseen tiles from 0, and let the first few be the outs.",
            "random.sample(range(unseen), held) deals one hand. Count the hands with an out.",
        ],
        same=within(0.05),
    ),
    Exercise(
        "19-py-surest",
        "The surest row",
        "surest(table, need)",
        lambda table, need: max(table, key=lambda name: _enough(table[name], need)),
        _clear_choices,
        [
            "For one row, add up the starters of every score that is at least need.",
            "max(table, key=...) gives the name of the best row.",
        ],
    ),
    Exercise(
        "19-py-lookup",
        "Looking ahead in a table",
        "chance_of_winning(spread, need, later)",
        lambda spread, need, later: (
            sum(n * (1 if score >= need else later[need - score]) for score, n in spread.items())
            / sum(spread.values())
        ),
        _look_aheads,
        [
            "A score that reaches need wins for certain. For any other, look up what is left.",
            "Weight each chance by its starters, and divide by all the starters.",
        ],
        same=within(1e-9),
    ),
]
