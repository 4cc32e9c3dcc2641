"""The Python exercises of lessons 07 to 13."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import (
    accumulate,
    combinations,
    combinations_with_replacement,
    pairwise,
    permutations,
    product,
)
from math import sqrt
from random import Random
from statistics import stdev
from typing import Any

from ...cribbage.scoring import LIMIT, Pattern, is_run, play_patterns, show_patterns
from ...tile import tiles
from .exercise import (
    PAIRS,
    TOTALS,
    Exercise,
    Pair,
    are_real,
    drawn,
    hands,
    of_each_kind,
    same_items,
    same_tiles,
    same_tiles_in_order,
    singly,
    totals,
    within,
)


def _points(
    scorer: Callable[[tuple[int, ...]], tuple[Pattern, ...]], *kinds: str
) -> Callable[[list[int]], int]:
    """The rules' own score for some totals, keeping only the kinds with one of these words."""
    return lambda values: sum(
        points for kind, _, points in scorer(tuple(values)) if any(word in kind for word in kinds)
    )


@cache
def _every_show() -> list[list[int]]:
    """Each choice of one to five totals that real tiles allow, and each in some order."""
    dice = Random(0)
    found = [
        dice.sample(chosen, size)
        for size in range(1, 6)
        for chosen in combinations_with_replacement(range(13), size)
        if are_real(chosen)
    ]
    return dice.sample(found, len(found))


def _shows_for_pairs() -> Iterator[list[int]]:
    """Every two totals, and every way in which equal ones can lie among more."""
    yield from ([], *(list(two) for two in product(range(13), repeat=2) if are_real(two)))
    yield from of_each_kind(_every_show(), lambda show: tuple(map(show.index, show)), 3)
    yield from map(list, sorted({*permutations([6, 6, 6, 6, 3]), *permutations([4, 4, 4, 8, 8])}))


def _shows_for_fifteens() -> Iterator[list[int]]:
    """Each number of fifteens of each size, with and without a blank, a repeat and a heavy tile."""

    def kind(show: list[int]) -> tuple[object, ...]:
        sizes = [n for n in (2, 3, 4, 5) for group in combinations(show, n) if sum(group) == 15]
        return *sizes, len(show), 0 in show, max(show) > 10, len(set(show)) < len(show)

    yield from ([], *(show for show in _every_show() if len(show) <= 2))
    yield from of_each_kind(_every_show(), kind, 2)


def _shows_for_runs() -> Iterator[list[int]]:
    """Each pattern of gaps between the totals, and each run wherever it can start."""

    def gaps(show: list[int]) -> tuple[int, ...]:
        return tuple(min(high - low, 3) for low, high in pairwise(sorted(show)))

    yield from of_each_kind(_every_show(), gaps)
    yield from of_each_kind(
        (s for s in _every_show() if {0, 12} <= {*s} and {1, 11} & {*s}), len, 8
    )
    yield from map(list, (*permutations((3, 4, 5)), *permutations((3, 4, 4, 5))))
    for size, low in product((2, 3, 4, 5), range(12)):
        if low + size <= 13:
            yield from (list(range(low, low + size)), list(range(low, low + size))[::-1])


def _is_one_count(played: list[int]) -> bool:
    return bool(played) and sum(played) <= LIMIT and are_real(played)


def _counts_for_pairs() -> Iterator[list[int]]:
    """Every way in which the last total can have come before, with the other tiles alike or not."""
    fillers = ([5, 5, 5, 1, 0], [1, 2, 3, 0, 2], [7, 0, 1, 2, 2])
    yield from filter(_is_one_count, map(list, product(range(13), repeat=2)))
    yield from filter(_is_one_count, ([total] * n for total in range(13) for n in (1, 3)))
    for last, others, size in product((6, 4), fillers, range(2, 6)):
        for places in product((True, False), repeat=size):
            rest = iter(others)
            if _is_one_count(
                played := [*(last if is_last else next(rest) for is_last in places), last]
            ):
                yield played
    yield from ([2, 0, 1, 2, 3, 4, 4, 4], [3, 4, 5, 6, 2, 1, 0, 3, 3])


def _counts_for_runs() -> Iterator[list[int]]:
    """Each run in several orders: whole, after another tile, broken by one, and followed by one."""
    dice = Random(0)
    found = [list(order) for order in product((3, 4, 5, 6), repeat=4)] + [[11, 12, 0], [12, 0, 1]]
    for size, low, _ in product(range(2, 9), range(11), range(3)):
        run = dice.sample(range(low, low + size), size)
        found.append(run)
        for other in (dice.choice(run), dice.choice(TOTALS), low + size + 1):
            place = dice.randrange(size)
            found += ([other, *run], [*run, other], [*run[:place], other, *run[place + 1 :]])
    found += [[3, 1, 7, 5, 0, 2, 6, 4], [2, 3, 1, 7, 5, 0, 2, 6, 4], *totals(1, 3, 4, 5, each=40)]
    return filter(_is_one_count, found)


def _plays() -> Iterator[list[int]]:
    """Whole plays, in which the count comes to each number near 31, the first time and again."""

    def near_the_limit(played: list[int]) -> tuple[int, ...]:
        reached = (
            count + total for count, total in zip(_running(played), played[1:], strict=False)
        )
        return tuple(min(count, 34) for count in reached if count >= 29)[:3]

    yield from ([12, 11, 8, 0], [12, 11, 8, 3], [12, 11, 9], [12, 11, 7, 0, 1], [0, 5], [12, 3])
    yield from totals(1, 2, 3, each=10)
    plays = drawn(lambda dice: dice.sample(TOTALS, dice.choice((4, 5, 6, 8, 8, 14))), 1500)
    yield from of_each_kind(plays, near_the_limit, 2)


def _hands_with_ties() -> Iterator[list[Pair]]:
    close = ([a, b] for a, b in permutations(PAIRS, 2) if 0 <= sum(a) - sum(b) <= 1)
    for a, b in close:
        if a != b[::-1]:
            yield from ([a, b], [b, a]) if sum(a) > sum(b) and max(a) < max(b) else ([a, b],)
    yield from hands(0, 1, 2, 3, 7, 28, each=20)


def _by_total(hand: list[Pair]) -> dict[int, list[Pair]]:
    return {total: [tile for tile in hand if sum(tile) == total] for total in map(sum, hand)}


def _same_piles(actual: dict[int, Any], expected: dict[int, Any]) -> bool:
    return actual.keys() == expected.keys() and all(
        same_tiles(actual[k], expected[k]) for k in actual
    )


def _running(values: list[int]) -> list[int]:
    return list(accumulate(values, lambda n, v: v if n == LIMIT or n + v > LIMIT else n + v))


def _discard_lists() -> Iterator[tuple[list[tuple[str, float, float]], bool]]:
    """Up to fifteen discards, whose values may be close or below 0."""

    def make(dice: Random) -> list[tuple[str, float, float]]:
        names = [f"{a} {b}" for a, b in combinations(tiles("6-6 6-4 5-0 4-1 3-3 4-0"), 2)]
        chosen = dice.sample(names, dice.choice((1, 2, 2, 3, 4, 6, 15)))
        return [(name, dice.randint(30, 160) / 16, dice.randint(30, 110) / 16) for name in chosen]

    for discards, dealer in product(([], *drawn(make, 100)), (True, False)):
        values = {hand + crib if dealer else hand - crib for _, hand, crib in discards}
        if len(values) == len(discards):
            yield discards, dealer


def _ranked(discards: list[tuple[str, float, float]], dealer: bool) -> list[str]:
    return [d[0] for d in sorted(discards, key=lambda d: -d[1] - (d[2] if dealer else -d[2]))]


def _drive_pegs(made: Any, scores: list[int]) -> tuple[int, int]:
    made().peg(1)  # so that pegs shared between all objects show up
    pegs = made()
    for points in scores:
        pegs.peg(points)
    return pegs.back, pegs.front


def _drive_board(made: Any, target: int, scores: list[list[int]]) -> tuple[list[int], object]:
    made(target).peg(0, 1)
    board = made(target)
    for seat, points in scores:
        board.peg(seat, points)
    return list(board.scores), board.winner()


def _board(target: int, scores: list[list[int]]) -> tuple[list[int], object]:
    both = [0, 0]
    for seat, points in scores:
        both[seat] += points if max(both) < target else 0
    return both, next((seat for seat in (0, 1) if both[seat] >= target), None)


def _boards() -> Iterator[tuple[int, list[list[int]]]]:
    def make(dice: Random) -> tuple[int, list[list[int]]]:
        target = dice.choice((1, 5, 31, 61, 121))
        amounts = (0, 1, 2, target // 3, target // 2, target - 1, target)
        return target, [
            [dice.randrange(2), dice.choice(amounts)] for _ in range(dice.randint(1, 9))
        ]

    yield from product((10, 61), _sequences([[0, 7], [1, 10], [0, 54], [1, 55]]))
    yield from drawn(make, 200)


@dataclass(frozen=True, repr=False)
class _Merit:
    """A way to mark a tile, which is shown as the learner would write it."""

    mark: Callable[[Pair], float]
    text: str

    def __call__(self, tile: Pair) -> float:
        return self.mark(tile)

    def __repr__(self) -> str:
        return f"lambda tile: {self.text}"


_MERITS = (
    *(sum, min, max),
    _Merit(lambda tile: -sum(tile) - 1, "-sum(tile) - 1"),
    _Merit(lambda tile: tile[0] == tile[1], "tile[0] == tile[1]"),
    _Merit(lambda tile: tile[0] / 10, "tile[0] / 10"),
)


def _drive_chooser(make: Any, merit: Callable[[Pair], int], hand: list[Pair]) -> object:
    player = make(merit)
    make(len)  # so that a merit shared between all players shows up
    if player is None:
        return None
    player([(6, 6), (0, 0)])  # and a best tile that is kept from one hand to the next
    return player(hand)


def _sequences(items: list[Any]) -> Iterator[list[Any]]:
    for size in range(4):
        yield from map(list, product(items, repeat=size))


def _samples() -> Iterator[Sequence[float]]:
    yield from ([0, 2], [5, 5], [-3, 0, 9], [-4, -1], [1, 1, 1, 7], [0.5, -2.5, 1.0], [0, 0, 0, 90])
    for size in (2, 3, 5, 10, 31, 60, 200):
        yield [Random(f"{size}/{number}").randint(-60, 60) for number in range(size)]


def _reach(results: list[int]) -> float:
    return round(1.96 * stdev(results) / sqrt(len(results)), 3)


EXERCISES: tuple[Exercise, ...] = (
    Exercise(
        "07-py-tally",
        "Counting the totals",
        "how_many(hand)",
        lambda hand: dict(Counter(map(sum, tiles(hand)))),
        singly(lambda: hands(0, 1, 2, 3, 6, 14, 28, each=25)),
        [
            "Start with an empty dictionary.",
            "counts.get(total, 0) is the count so far, even for a new total.",
        ],
    ),
    Exercise(
        "07-py-piles",
        "Sorting into piles",
        "by_total(hand)",
        _by_total,
        singly(lambda: hands(0, 1, 2, 3, 6, 14, 28, each=25)),
        [
            "Each value is a list.",
            "Make an empty list the first time that you meet a total, then append to it.",
        ],
        same=_same_piles,
    ),
    Exercise(
        "08-py-pairs",
        "Points for pairs",
        "pair_points(totals)",
        _points(show_patterns, "pair"),
        singly(_shows_for_pairs),
        [
            "combinations(totals, 2) gives every two tiles once.",
            "Three of a kind then needs no special case.",
        ],
    ),
    Exercise(
        "08-py-fifteens",
        "Points for fifteens",
        "fifteen_points(totals)",
        _points(show_patterns, "fifteen"),
        singly(_shows_for_fifteens),
        [
            "Loop over the sizes, and for each size over the combinations.",
            "A fifteen can use all the tiles, so mind where range stops.",
        ],
    ),
    Exercise(
        "09-py-is-run",
        "Is it a run",
        "is_run(totals)",
        lambda values: is_run(tuple(values)),
        singly(_shows_for_runs),
        [
            "Sort the totals first.",
            "Then each must be exactly one more than the last, and there must be three or more.",
        ],
    ),
    Exercise(
        "09-py-runs",
        "Points for runs",
        "run_points(totals)",
        _points(show_patterns, "run"),
        singly(_shows_for_runs),
        [
            "Try the longest size first, with itertools.combinations.",
            "Once a size has any runs, score them all and stop.",
        ],
    ),
    Exercise(
        "10-py-counts",
        "Calling the count",
        "counts(totals)",
        _running,
        singly(_plays),
        [
            "Keep the count in a variable that lasts from one tile to the next.",
            "Reset it before a tile that would pass 31, and after reaching exactly 31.",
        ],
        same=same_items,
        returns=list,
    ),
    Exercise(
        "10-py-pairs",
        "Pairs as they fall",
        "pair_in_play(totals)",
        _points(play_patterns, "pair"),
        singly(_counts_for_pairs),
        [
            "Walk backwards from the last tile while the totals are equal.",
            "With n in a row there are n × (n − 1) points.",
        ],
    ),
    Exercise(
        "10-py-runs",
        "Runs as they fall",
        "run_in_play(totals)",
        _points(play_patterns, "run"),
        singly(_counts_for_runs),
        [
            "totals[-n:] is the last n tiles.",
            "Try the longest first. A longer stretch can be a run when a shorter one is not.",
        ],
    ),
    Exercise(
        "11-py-heaviest",
        "Heaviest first",
        "heaviest_first(hand)",
        lambda hand: sorted(hand, key=lambda tile: (sum(tile), max(tile)), reverse=True),
        singly(_hands_with_ties),
        [
            "sorted takes a key: a function that says what to sort by.",
            "A key that returns a tuple sorts by its first item, then by its second.",
        ],
        same=same_tiles_in_order,
    ),
    Exercise(
        "11-py-rank",
        "Ranking discards",
        "ranked(discards, dealer)",
        _ranked,
        _discard_lists,
        [
            "Write the value of one discard as a small function, and use it as the key.",
            "Sort with reverse=True, then keep only the names.",
        ],
        same=same_items,
        returns=list,
    ),
    Exercise(
        "12-py-pegs",
        "Two pegs",
        "Pegs(scores)",
        lambda scores: (0, 0, *accumulate(filter(None, scores)))[-2:],
        singly(lambda: [*_sequences([0, 1, 2, 5]), [24, 12, 0, 20, 9], [29, 24] * 3 + [0, 0]]),
        [
            "Set self.back and self.front in __init__.",
            "Move back up to front before you add to front, unless there is nothing to peg.",
        ],
        run=_drive_pegs,
        shown="a new Pegs(), then peg with each of {scores}, then (back, front)",
    ),
    Exercise(
        "12-py-board",
        "A board that stops",
        "Board(target, scores)",
        _board,
        _boards,
        [
            "Keep the target and a list of two scores on self.",
            "peg can ask self.winner() first. Seat 0 is a winner too, so compare with None.",
        ],
        run=_drive_board,
        shown="Board({target}), then peg with each of {scores}, then (scores, winner())",
    ),
    Exercise(
        "13-py-chooser",
        "A function that makes players",
        "chooser(merit, hand)",
        lambda merit, hand: max(hand, key=merit),
        lambda: product(_MERITS, [[(0, 0)], *hands(1, 2, 3, 7, each=15)]),
        [
            "Define a second function inside chooser, and return it without calling it.",
            "max(hand, key=merit) already gives the first of equals.",
        ],
        same=same_items,
        run=_drive_chooser,
        shown="chooser({merit})({hand})",
    ),
    Exercise(
        "13-py-margin",
        "The margin of error",
        "margin(results)",
        _reach,
        singly(_samples),
        [
            "statistics.stdev gives the sample standard deviation.",
            "Divide it by the square root of the number of results.",
        ],
        same=within(0.006),
    ),
)
