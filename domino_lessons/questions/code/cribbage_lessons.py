"""The Python exercises of lessons 07 to 13."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, combinations, pairwise, permutations, product
from itertools import combinations_with_replacement as choices_of
from math import sqrt
from statistics import stdev
from typing import Any

from ...cribbage import scoring
from ...cribbage.scoring import LIMIT, play_patterns, show_patterns
from .cases import PAIRS, TOTALS, Dice, Pair, are_real, hands, of_each_kind, short_lists
from .comparing import Words, same_tiles, same_tiles_in_order, within
from .exercise import Function, course, hint, tried_as


@course("07-py-tally", "Counting the totals", hands)
@hint("Start with an empty dictionary.")
@hint("counts.get(total, 0) is the count so far, even for a new total.")
def how_many(hand: list[Pair]) -> dict[int, int]:
    return dict(Counter(map(sum, hand)))


def _same_piles(got: dict[int, Any], wanted: dict[int, Any]) -> bool:
    return got.keys() == wanted.keys() and all(same_tiles(got[n], wanted[n]) for n in got)


@course("07-py-piles", "Sorting into piles", hands, same=_same_piles)
@hint("Each value is a list.")
@hint("Make an empty list the first time that you meet a total, then append to it.")
def by_total(hand: list[Pair]) -> dict[int, list[Pair]]:
    return {total: [tile for tile in hand if sum(tile) == total] for total in map(sum, hand)}


def _points(patterns: Iterable[scoring.Pattern], word: str) -> int:
    return sum(points for kind, _, points in patterns if word in kind)


def _shows(dice: Dice) -> Iterator[list[int]]:
    """No totals, every two, and each way in which pairs, fifteens and runs can lie in a show."""

    def pairs(show: list[int]) -> tuple[int, ...]:
        return tuple(map(show.index, show))

    def fifteens(show: list[int]) -> tuple[object, ...]:
        sizes = [n for n in (2, 3, 4, 5) for group in combinations(show, n) if sum(group) == 15]
        return *sizes, len(show), 0 in show, max(show) > 10, len(set(show)) < len(show)

    def gaps(show: list[int]) -> tuple[int, ...]:
        return {0, 12} <= {*show}, *(min(high - low, 3) for low, high in pairwise(sorted(show)))

    every = (chosen for size in range(1, 6) for chosen in choices_of(range(13), size))
    shows = dice.mixed([dice.mixed(chosen) for chosen in every if are_real(chosen)])
    yield from filter(are_real, map(list, [(), *product(range(13), repeat=2)]))
    for kind, most in ((pairs, 3), (fifteens, 2), (gaps, 1)):
        yield from of_each_kind(shows, kind, most)
    for show in ([6, 6, 6, 6, 3], [4, 4, 4, 8, 8], [3, 4, 5], [3, 4, 4, 5]):
        yield from map(list, sorted(set(permutations(show))))
    for size, step in product((3, 4, 5), (1, -1)):
        yield from (list(range(low, low + size))[::step] for low in range(14 - size))


@course("08-py-pairs", "Points for pairs", _shows)
@hint("combinations(totals, 2) gives every two tiles once.")
@hint("Three of a kind then needs no special case.")
def pair_points(totals: list[int]) -> int:
    return _points(show_patterns(tuple(totals)), "pair")


@course("08-py-fifteens", "Points for fifteens", _shows)
@hint("Loop over the sizes, and for each size over the combinations.")
@hint("A fifteen can use all the tiles, so mind where range stops.")
def fifteen_points(totals: list[int]) -> int:
    return _points(show_patterns(tuple(totals)), "fifteen")


@course("09-py-is-run", "Is it a run", lambda dice: filter(None, _shows(dice)))
@hint("Sort the totals first.")
@hint("Then each must be exactly one more than the last, and there must be three or more.")
def is_run(totals: list[int]) -> bool:
    return scoring.is_run(tuple(totals))


@course("09-py-runs", "Points for runs", lambda dice: filter(None, _shows(dice)))
@hint("Try the longest size first, with itertools.combinations.")
@hint("Once a size has any runs, score them all and stop.")
def run_points(totals: list[int]) -> int:
    return _points(show_patterns(tuple(totals)), "run")


def _plays(dice: Dice) -> Iterator[list[int]]:
    """Whole plays, in which the count comes to each number near 31, the first time and again."""

    def kind(played: list[int]) -> tuple[int, ...]:
        reached = map(sum, zip(counts(played), played[1:], strict=False))
        return tuple(min(count, 34) for count in reached if count >= 29)[:3]

    yield from ([12, 11, 8, 0], [12, 11, 8, 3], [12, 11, 9], [12, 11, 7, 0, 1], [0, 5], [12, 3])
    yield from (dice.sample(TOTALS, size) for size in (1, 2, 3) * 10)
    yield from of_each_kind((dice.sample(TOTALS, n) for n in (4, 5, 6, 8, 8, 14) * 250), kind, 2)


@course("10-py-counts", "Calling the count", _plays, returns=list)
@hint("Keep the count in a variable that lasts from one tile to the next.")
@hint("Reset it before a tile that would pass 31, and after reaching exactly 31.")
def counts(totals: list[int]) -> list[int]:
    return list(accumulate(totals, lambda n, v: v if n == LIMIT or n + v > LIMIT else n + v))


def _counts(dice: Dice) -> list[list[int]]:
    """Single counts, that end in a pair or a run or only seem to."""
    found: list[Sequence[int]] = [dice.sample(TOTALS, size) for size in (1, 3, 4, 5) * 30]
    found += [*product(range(13), repeat=2), *((total,) * n for total in range(13) for n in (1, 3))]
    found += [*product((3, 4, 5, 6), repeat=4), [11, 12, 0], [12, 0, 1]]
    found += [[2, 0, 1, 2, 3, 4, 4, 4], [3, 4, 5, 6, 2, 1, 0, 3, 3]]
    for last, size in product((6, 4), range(2, 6)):
        found += ((*before, last) for before in product((last, 2, 3), repeat=size))
    for size, low, _ in product(range(2, 9), range(11), range(3)):
        found.append(run := dice.mixed(range(low, low + size)))
        for other in (dice.choice(run), dice.choice(TOTALS), low + size + 1):
            place = dice.randrange(size)
            found += ([other, *run], [*run, other], [*run[:place], other, *run[place + 1 :]])
    return [list(played) for played in found if sum(played) <= LIMIT and are_real(played)]


@course("10-py-pairs", "Pairs as they fall", _counts)
@hint("Walk backwards from the last tile while the totals are equal.")
@hint("With n in a row there are n × (n − 1) points.")
def pair_in_play(totals: list[int]) -> int:
    return _points(play_patterns(tuple(totals)), "pair")


@course("10-py-runs", "Runs as they fall", _counts)
@hint("totals[-n:] is the last n tiles.")
@hint("Try the longest first. A longer stretch can be a run when a shorter one is not.")
def run_in_play(totals: list[int]) -> int:
    return _points(play_patterns(tuple(totals)), "run")


def _hands_with_ties(dice: Dice) -> list[list[Pair]]:
    close = [[a, b] for a, b in permutations(PAIRS, 2) if abs(sum(a) - sum(b)) <= 1]
    return [[a, b] for a, b in close if a != b[::-1]] + hands(dice)


@course("11-py-heaviest", "Heaviest first", _hands_with_ties, same=same_tiles_in_order)
@hint("sorted takes a key: a function that says what to sort by.")
@hint("A key that returns a tuple sorts by its first item, then by its second.")
def heaviest_first(hand: list[Pair]) -> list[Pair]:
    return sorted(hand, key=lambda tile: (sum(tile), max(tile)), reverse=True)


def _discards(dice: Dice) -> Iterator[tuple[list[tuple[str, float, float]], bool]]:
    """Up to fifteen discards, whose values may be close or below 0, but never tie."""
    names = list(map(" ".join, combinations(("6-6", "6-4", "5-0", "4-1", "3-3", "4-0"), 2)))
    for size, side in product((0, *(1, 2, 2, 3, 4, 6, 15) * 15), (1, -1)):
        chosen = dice.sample(names, size)
        found = [(name, dice.randint(30, 160) / 16, dice.randint(30, 110) / 16) for name in chosen]
        if len({hand + side * crib for _, hand, crib in found}) == size:
            yield found, side == 1


@course("11-py-rank", "Ranking discards", _discards, returns=list)
@hint("Write the value of one discard as a small function, and use it as the key.")
@hint("Sort with reverse=True, then keep only the names.")
def ranked(discards: list[tuple[str, float, float]], dealer: bool) -> list[str]:
    values = {name: hand + crib if dealer else hand - crib for name, hand, crib in discards}
    return sorted(values, key=lambda name: -values[name])


def _drive_pegs(made: Function, scores: list[int]) -> tuple[int, int]:
    made().peg(1)  # so that pegs shared between all objects show up
    pegs = made()
    for points in scores:
        pegs.peg(points)
    return pegs.back, pegs.front


@course("12-py-pegs", "Two pegs", [*short_lists([0, 1, 2, 5]), [24, 12, 0, 20, 9], [29, 24, 0] * 3])
@tried_as("a new Pegs(), then peg with each of {scores}, then (back, front)", _drive_pegs)
@hint("Set self.back and self.front in __init__.")
@hint("Move back up to front before you add to front, unless there is nothing to peg.")
def Pegs(scores: list[int]) -> tuple[int, ...]:
    return (0, 0, *accumulate(filter(None, scores)))[-2:]


def _drive_board(made: Function, target: int, scores: list[list[int]]) -> tuple[list[int], object]:
    made(target).peg(0, 1)
    board = made(target)
    for seat, points in scores:
        board.peg(seat, points)
    return list(board.scores), board.winner()


def _boards(dice: Dice) -> Iterator[tuple[int, list[list[int]]]]:
    yield from product((10, 61), short_lists([[0, 7], [1, 10], [0, 54], [1, 55]]))
    for target, size in [*product((1, 5, 31, 61, 121), range(1, 10))] * 4:
        amounts = (0, 1, 2, target // 3, target // 2, target - 1, target)
        yield target, [[dice.randrange(2), dice.choice(amounts)] for _ in range(size)]


@course("12-py-board", "A board that stops", _boards)
@tried_as("Board({target}), then peg with each of {scores}, then (scores, winner())", _drive_board)
@hint("Keep the target and a list of two scores on self.")
@hint("peg can ask self.winner() first. Seat 0 is a winner too, so compare with None.")
def Board(target: int, scores: list[list[int]]) -> tuple[list[int], int | None]:
    both = [0, 0]
    for seat, points in scores:
        both[seat] += points if max(both) < target else 0
    return both, both.index(max(both)) if max(both) >= target else None


_MERITS: dict[str, Function] = {
    "sum": sum,
    "min": min,
    "max": max,
    "lambda tile: -sum(tile) - 1": lambda tile: -sum(tile) - 1,
    "lambda tile: tile[0] == tile[1]": lambda tile: tile[0] == tile[1],
    "lambda tile: tile[0] / 10": lambda tile: tile[0] / 10,
}


def _merits_and_hands(dice: Dice) -> Iterator[tuple[Words, list[Pair]]]:
    return product(map(Words, _MERITS), [[(0, 0)], *map(dice.hand, (1, 2, 3, 7) * 15)])


def _drive_chooser(make: Function, merit: str, hand: list[Pair]) -> object:
    player = make(_MERITS[merit])
    make(len)  # so that a merit shared between all players shows up
    if player is None:
        return None
    player([(6, 6), (0, 0)])  # and a best tile that is kept from one hand to the next
    return player(hand)


@course("13-py-chooser", "A function that makes players", _merits_and_hands)
@tried_as("chooser({merit})({hand})", _drive_chooser)
@hint("Define a second function inside chooser, and return it without calling it.")
@hint("max(hand, key=merit) already gives the first of equals.")
def chooser(merit: str, hand: list[Pair]) -> Pair:
    return max(hand, key=_MERITS[merit])


def _samples(dice: Dice) -> Iterator[Sequence[float]]:
    yield from ([0, 2], [5, 5], [-3, 0, 9], [-4, -1], [1, 1, 1, 7], [0.5, -2.5, 1.0], [0, 0, 0, 90])
    yield from (dice.choices(range(-60, 61), k=size) for size in (2, 3, 5, 10, 31, 60, 200))


@course("13-py-margin", "The margin of error", _samples, same=within(0.006))
@hint("statistics.stdev gives the sample standard deviation.")
@hint("Divide it by the square root of the number of results.")
def margin(results: list[float]) -> float:
    return round(1.96 * stdev(results) / sqrt(len(results)), 3)
