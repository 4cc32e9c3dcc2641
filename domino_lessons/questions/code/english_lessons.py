"""The Python exercises of lessons 00 to 06."""

from collections.abc import Callable, Iterator
from itertools import accumulate, combinations_with_replacement, pairwise, product
from math import comb
from random import Random
from statistics import fmean
from typing import Any

from ...block import Line, Result
from ...tile import DOUBLE_SIX, Tile, tiles
from .exercise import (
    PAIRS,
    Exercise,
    Pair,
    Words,
    drawn,
    either_way,
    hands,
    of_each_kind,
    same_items,
    same_tiles,
    singly,
    some_tiles,
    within,
)

_NUMBERS = range(7)


def _can_play(hand: list[Pair], left: int, right: int) -> bool:
    return bool(Line(((left, right),)).moves(hand))


def _hands_and_ends() -> Iterator[tuple[list[Pair], int, int]]:
    """Hands in which no tile fits, or just one does: at each place, by each half, at each end."""

    def make(dice: Random) -> tuple[list[Pair], int, int]:
        left, right, size = dice.randrange(7), dice.randrange(7), dice.randint(2, 7)
        misfits = [tile for tile in DOUBLE_SIX if not {left, right} & {*tile}]
        hand = dice.sample(misfits, size)
        if dice.random() < 0.7:
            hand[dice.randrange(size)] = Tile(dice.choice((left, right)), dice.randrange(7))
        return either_way(dice, hand), left, right

    yield from (([tile], *ends) for tile in PAIRS for ends in ((0, 6), (5, 0), (2, 2), (4, 1)))
    yield from drawn(make, 400)
    yield from ((hand, *ends) for hand in hands(2, 3, 7, each=4) for ends in PAIRS[::3])


def _two_hands(*sizes: tuple[int, int]) -> Iterator[tuple[list[Pair], list[Pair]]]:
    for mine, theirs in sizes:
        yield from ((both[:mine], both[mine:]) for both in hands(mine + theirs, each=12))


def _blocks() -> Iterator[tuple[list[Pair], list[Pair]]]:
    """Hands of every size, with the ties and the wins by a pip or two that are rare by chance."""

    def make(dice: Random) -> tuple[list[Pair], list[Pair]]:
        mine = dice.randint(1, 7)
        both = some_tiles(dice, mine + min(max(mine + dice.randint(-2, 2), 1), 7))
        return both[:mine], both[mine:]

    def kind(both: tuple[list[Pair], list[Pair]]) -> tuple[int, ...]:
        mine, theirs = (sum(map(sum, hand)) for hand in both)
        return *map(len, both), max(-3, min(mine - theirs, 3))

    for other in ([(1, 0)], [(6, 6)], [(0, 1), (2, 0)], [(6, 6), (5, 6), (5, 5), (4, 6)]):
        yield from (([(0, 0)], other), (other, [(0, 0)]))
    yield from (([(1, 1)], [(2, 0)]), ([(3, 0), (1, 0)], [(2, 2)]), ([(0, 0), (2, 1)], [(3, 0)]))
    yield from _two_hands((1, 7), (7, 1))
    yield from of_each_kind(drawn(make, 2000), kind)


def _deal_endings() -> Iterator[tuple[list[Pair], list[Pair]]]:
    for left in ([(0, 0)], [(0, 1)], *hands(1, 2, 4, 7, each=6)):
        yield from (([], left), (left, []))
    yield from _blocks()


def _value(mine: list[Pair], theirs: list[Pair]) -> int:
    return Result.of((tiles(mine), tiles(theirs))).value(0)


def _deals_needed(scores: list[int], target: int) -> int | None:
    mine = accumulate(max(score, 0) for score in scores)
    theirs = accumulate(max(-score, 0) for score in scores)
    leaders = map(max, mine, theirs)
    return next((number for number, best in enumerate(leaders, 1) if best >= target), None)


def _games() -> Iterator[tuple[list[int], int]]:
    """Short games, and long ones whose target is one side's total at some point, or next to it."""

    def make(dice: Random) -> tuple[list[int], int]:
        choices = (-1, 0, 1, *range(-45, 46, 4), -110, 110)
        scores = dice.choices(choices, k=dice.randint(1, 14))
        side, so_far = dice.choice((1, -1)), scores[: dice.randint(1, len(scores))]
        return scores, max(sum(max(side * s, 0) for s in so_far) + dice.randint(-1, 1), 1)

    for size in range(4):
        yield from product(map(list, product((-60, -40, 0, 40, 60), repeat=size)), (100, 50))
    yield from drawn(make, 300)


def _open_values() -> Iterator[list[int]]:
    for size in range(4):
        yield from map(list, product((-2, -1, 0, 1, 2), repeat=size))
    yield from drawn(
        lambda dice: dice.choices((0, *range(-120, 121, 15)), k=dice.randint(4, 30)), 40
    )


def _complains(function: Callable[..., Any], *inputs: Any) -> Words:
    try:
        function(*inputs)
    except AssertionError:
        return _verdict(False)
    return _verdict(True)


def _verdict(sound: bool) -> Words:
    return Words("no error" if sound else "an AssertionError")


def _lines() -> Iterator[list[Pair]]:
    """Lines that match all the way, and the same with one tile turned, swapped or left out."""

    def sound(dice: Random) -> list[Pair]:
        line, size = some_tiles(dice, 1), dice.choice((1, 2, 2, 3, 3, 4, 5, 8, 14))
        for _ in range(size - 1):
            following = [(line[-1][1], number) for number in _NUMBERS]
            unused = [tile for tile in following if tile not in line and tile[::-1] not in line]
            line += dice.sample(unused, min(len(unused), 1))
        return line

    for line in ([(2, 2), (2, 5)], [(1, 0), (0, 2), (2, 1)], *drawn(sound, 45)):
        yield from (line, line[::-1], [(b, a) for a, b in line])
        for place, (a, b) in enumerate(line):
            for others in ([(b, a)], [((a + 1) % 7, b)], [(a, (b + 1) % 7)], []):
                changed = [*line[:place], *others, *line[place + 1 :]]
                if changed and len({frozenset(tile) for tile in changed}) == len(changed):
                    yield changed


def _claims() -> Iterator[tuple[list[Pair], list[Pair], int]]:
    """Any part of a hand played, with the true count, its neighbours and the likely miscounts."""

    def make(dice: Random) -> tuple[list[Pair], list[Pair]]:
        hand = some_tiles(dice, dice.choice((1, 2, 3, 4, 7)))
        return hand, either_way(dice, dice.sample(hand, dice.randint(0, len(hand))))

    for hand, played in (([(0, 0)], []), ([(1, 2), (3, 0)], [(0, 3)]), *drawn(make, 90)):
        dealt, gone = tiles(hand).pips, tiles(played).pips
        left = dealt - gone
        for claimed in sorted({left, left + 1, abs(left - 1), dealt, gone, 0}):
            yield hand, played, claimed


def _plain(found: Any) -> set[Pair]:
    return {(a, b) for a, b in tiles(found)}


def _pools_and_ends() -> Iterator[tuple[set[Pair], set[int]]]:
    pools = [set(PAIRS[::8]), _plain(DOUBLE_SIX), *map(set, hands(0, 1, 2, 9, 21, each=3))]
    return product(pools, map(set, combinations_with_replacement(_NUMBERS, 2)))


def _go_cases() -> Iterator[tuple[list[Pair], int, int, int]]:
    """A certain result needs few trials. With 2,000, the margin is four standard errors."""
    yield from (([(2, 1), (4, 3)], number, 2, 10) for number in (1, 2, 3, 4))
    yield from (([(6, 5), (4, 3)], 2, 1, trials) for trials in (1, 2, 10))
    yield from (([(0, 0)], 0, 1, 3), ([(6, 0), (5, 1), (0, 4)], 0, 2, 50))
    yield [(1, 2), (4, 3), (6, 5)], 2, 1, 2000
    yield [(4, 3), (6, 5), (0, 1), (3, 3)], 3, 1, 2000
    yield [(4, 3), (6, 5), (2, 1), (1, 0)], 0, 3, 2500
    yield [(2, 1), (4, 3), (6, 5), (5, 0)], 5, 2, 1200
    yield sorted(_plain(DOUBLE_SIX.without(*tiles("6-6 5-2 5-0 4-3 4-0 2-2 2-1")))), 2, 7, 1200


def _chance_of_go(unseen: list[Pair], number: int, size: int, trials: int) -> float:
    return round(comb(sum(number not in t for t in unseen), size) / comb(len(unseen), size), 3)


def _hands_and_counts() -> Iterator[tuple[list[list[Pair]], list[int]]]:
    def with_so_many(dice: Random, sixes: int) -> list[Pair]:
        held = dice.sample([tile for tile in DOUBLE_SIX if 6 in tile], sixes)
        held += dice.sample([tile for tile in DOUBLE_SIX if 6 not in tile], 7 - sixes)
        return either_way(dice, dice.sample(held, 7))

    def make(dice: Random) -> tuple[list[list[Pair]], list[int]]:
        held = [with_so_many(dice, dice.randrange(8)) for _ in range(dice.randint(1, 5))]
        return held + held[: dice.randrange(2)], dice.sample(range(8), dice.randint(0, 5))

    small = [[], *([[tile]] for tile in ((6, 6), (1, 6), (6, 0), (3, 3), (5, 0)))]
    small += [[[(6, 1), (6, 2), (6, 3)], [(6, 4), (6, 5)]], [[(6, 6), (2, 6)], [(1, 0), (6, 3)]]]
    yield from product(small, ([0], [1], [2, 3], [3, 1]))
    yield from drawn(make, 120)


def _value_tables() -> Iterator[dict[str, list[int]]]:
    """Lists of any length, whose means may be close, all below 0, or 0 at best."""

    def make(dice: Random) -> dict[str, list[int]]:
        middle, reach = dice.choice((-110, -6, 0, 0, 20)), dice.choice((1, 3, 10))
        moves = dice.sample(("2-2", "6-6", "5-2", "5-0", "4-3", "4-0", "2-1"), dice.randint(1, 7))
        values = range(middle - reach, middle + reach + 1)
        return {move: dice.choices(values, k=dice.randint(1, 7)) for move in moves}

    lists = ([3], [-4], [0], [1, 1, 1, 1], [20, -30], [-2, -3], [0, 0, 12], [3, 4])
    small = ({"2-2": first, "6-6": second} for first, second in product(lists, repeat=2))
    for table in (*small, *drawn(make, 400)):
        means = list(map(fmean, table.values()))
        if means.count(max(means)) == 1:
            yield table


EXERCISES: tuple[Exercise, ...] = (
    Exercise(
        "00-py-heaviest",
        "The heaviest tile",
        "heaviest_tile()",
        lambda: tuple(max(DOUBLE_SIX, key=sum)),
        lambda: [()],
        [
            "Each half has at most six pips.",
            "The line you need starts with return, and ends with two numbers in round brackets.",
        ],
        returns=tuple,
    ),
    Exercise(
        "00-py-pips",
        "Adding the halves",
        "pips(a, b)",
        lambda a, b: Tile(a, b).pips,
        lambda: PAIRS,
        ["The names a and b stand for the two numbers.", "Python adds with +."],
    ),
    Exercise(
        "01-py-turned",
        "Turning a tile",
        "turned(tile)",
        lambda tile: tile[::-1],
        singly(lambda: PAIRS),
        [
            "a, b = tile gives each half a name.",
            "Return a new tuple with the names the other way round.",
        ],
    ),
    Exercise(
        "01-py-weight",
        "Weighing a hand",
        "weight(hand)",
        lambda hand: tiles(hand).pips,
        singly(lambda: [*([tile] for tile in PAIRS), *hands(0, 2, 3, 7, 14, 28, each=15)]),
        [
            "Start a total at 0, before the loop.",
            "Add both halves inside the loop, and return after it.",
        ],
    ),
    Exercise(
        "01-py-set",
        "Making a set",
        "whole_set(top)",
        lambda top: [(a, b) for a in range(top + 1) for b in range(a + 1)],
        singly(lambda: [*range(13), 15, 18]),
        [
            "Use one loop inside another. range(n) stops just before n.",
            "Let the second half run only as far as the first.",
        ],
        same=same_tiles,
        returns=list,
    ),
    Exercise(
        "02-py-fits",
        "Does it fit",
        "fits(tile, left, right)",
        lambda tile, left, right: _can_play([tile], left, right),
        lambda: product(PAIRS, _NUMBERS, _NUMBERS),
        [
            "Either half can match either end: four cases.",
            "left in tile is True when either half equals left.",
        ],
    ),
    Exercise(
        "02-py-new-end",
        "The new end",
        "new_end(tile, end)",
        lambda tile, end: Tile(*tile).other(end) if end in tile else None,
        lambda: product(PAIRS, _NUMBERS),
        [
            "There are three cases: the first half matches, the second does, or neither.",
            "Use if, elif and else.",
        ],
    ),
    Exercise(
        "02-py-go",
        "Must I say go",
        "must_go(hand, left, right)",
        lambda hand, left, right: not _can_play(hand, left, right),
        _hands_and_ends,
        [
            "One tile that fits settles it.",
            "You can answer True only after the loop has seen every tile.",
        ],
    ),
    Exercise(
        "03-py-block",
        "Scoring a block",
        "block_score(mine, theirs)",
        _value,
        _blocks,
        [
            "Write a small function that weighs one hand, and call it twice.",
            "There are three cases: lighter, heavier and level.",
        ],
    ),
    Exercise(
        "03-py-deal",
        "Scoring any deal",
        "deal_score(mine, theirs)",
        _value,
        _deal_endings,
        [
            "A player who plays out scores the pips in the other hand.",
            "What does an empty hand weigh? See what the rule for a block makes of that.",
        ],
    ),
    Exercise(
        "03-py-game",
        "When the game ends",
        "deals_needed(scores, target)",
        _deals_needed,
        _games,
        [
            "Keep two totals. A lost deal adds to theirs, and takes nothing from yours.",
            "After each deal, see whether either total has reached the target.",
        ],
    ),
    Exercise(
        "04-py-line",
        "Checking a line",
        "check_line(line)",
        lambda line: _verdict(all(a[1] == b[0] for a, b in pairwise(line))),
        singly(_lines),
        [
            "Compare the second half of each tile with the first half of the next.",
            "assert does nothing when its condition is true.",
        ],
        run=_complains,
    ),
    Exercise(
        "04-py-claim",
        "Checking a count",
        "check_count(hand, played, claimed)",
        lambda hand, played, claimed: _verdict(tiles(hand).without(*tiles(played)).pips == claimed),
        _claims,
        [
            "A played tile may be written the other way round.",
            "The pips left are the pips dealt less the pips played.",
        ],
        run=_complains,
    ),
    Exercise(
        "05-py-unseen",
        "The unseen tiles",
        "unseen(hand, line)",
        lambda hand, line: _plain(DOUBLE_SIX.without(*tiles(hand + line))),
        lambda: _two_hands((0, 0), (1, 0), (0, 1), (1, 1), (7, 0), (5, 4), (1, 13), (7, 21)),
        [
            "Build the set of all 28, each with its higher half first.",
            "Turn the seen tiles the same way, then subtract one set from the other.",
        ],
        same=same_tiles,
        returns=set,
    ),
    Exercise(
        "05-py-may-hold",
        "After a go",
        "may_hold(tiles, ends)",
        lambda pool, ends: {tile for tile in pool if ends.isdisjoint(tile)},
        _pools_and_ends,
        [
            "set(tile) is the set of its numbers.",
            "a & b is what two sets share. You want the tiles that share nothing.",
        ],
        same=same_tiles,
        returns=set,
    ),
    Exercise(
        "05-py-simulate",
        "Simulating a go",
        "chance_of_go(unseen, number, size, trials)",
        _chance_of_go,
        _go_cases,
        [
            "random.sample(unseen, size) deals one hand.",
            "Count the hands with no such number, and divide by trials.",
        ],
        same=within(0.045),
    ),
    Exercise(
        "06-py-tally",
        "Won tied and lost",
        "tally(values)",
        lambda values: (sum(v > 0 for v in values), values.count(0), sum(v < 0 for v in values)),
        singly(_open_values),
        [
            "[v for v in values if v > 0] is the list of wins.",
            "You need the length of three such lists.",
        ],
        same=same_items,
    ),
    Exercise(
        "06-py-sixes",
        "Two or three sixes",
        "with_sixes(hands, counts)",
        lambda held, counts: [hand for hand in held if sum(6 in tile for tile in hand) in counts],
        _hands_and_counts,
        [
            "sum(6 in tile for tile in hand) counts the tiles with a six.",
            "Put that in the condition of a comprehension over hands.",
        ],
        returns=list,
    ),
    Exercise(
        "06-py-best",
        "The best mean",
        "best_move(values)",
        lambda values: max(values, key=lambda move: sum(values[move]) / len(values[move])),
        singly(_value_tables),
        [
            "for move in values goes through the moves, and values[move] is that move's list.",
            "Make a list of (mean, move) tuples. max compares tuples by their first items.",
        ],
    ),
)
