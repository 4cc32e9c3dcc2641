"""The Python exercises of lessons 14 to 16. Each changes a rule in what its lesson built."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations, pairwise, permutations, product
from random import Random
from statistics import fmean
from typing import Any

from ...block import GO, Deal, Line, Result
from ...cribbage import count
from ...cribbage.scoring import is_run, show_patterns
from ...tile import DOUBLE_SIX, shuffled, tiles
from .exercise import (
    PAIRS,
    Exercise,
    Pair,
    are_real,
    drawn,
    of_each_kind,
    same_tiles_in_order,
    singly,
    totals,
    within,
)

Hand = tuple[Pair, ...]
"""These lessons keep a hand as a tuple of tiles, each with its higher half first."""


def _plain(held: Iterable[Pair]) -> Hand:
    return tuple((first, second) for first, second in held)


@cache
def _moments() -> list[tuple[Hand, Hand, Hand]]:
    """Every moment of some deals: both hands, each in no special order, and the line."""
    dice, found = Random(0), []
    for seed in range(24):
        a, b = Deal.random(seed).hands
        deal = Deal.start(a[seed % 3 :: 1 + seed % 3], b)
        while True:
            first, second = (_plain(dice.sample(held, len(held))) for held in deal.hands)
            found.append((first, second, deal.line.laid))
            if not deal.moves:
                break
            deal = deal.play(dice.choice(deal.moves))
    return found


def _turns() -> Iterator[tuple[Hand, Hand]]:
    return ((held, line) for *both, line in _moments() for held in both if held)


def _poses_and_turns() -> Iterator[tuple[Hand, Hand]]:
    doubles = [(number, number) for number in range(7)]
    poses = [*permutations(doubles, 2), *permutations([(0, 0), (6, 5), (3, 3), (2, 1)])]
    poses += [held for double in doubles for held in ((double,), ((6, 5), double))]
    poses += drawn(lambda dice: _plain(dice.sample(DOUBLE_SIX, dice.randint(1, 7))), 120)
    yield from ((held, ()) for held in poses)
    yield from _turns()


def _last_hands() -> Iterator[tuple[Hand, Hand]]:
    close = [(((3, 0),), ((2, 1),)), (((3, 0), (1, 0)), ((2, 2),)), (((0, 0),), ((1, 0),))]
    out = [((), ((0, 0),)), ((), ((1, 0),))]
    blocked = [(a, b) for a, b, line in _moments() if line and not Line(line).moves(a + b)]
    dealt = drawn(lambda dice: (_plain(dice.sample(DOUBLE_SIX, 14)), dice.randrange(8)), 60)
    for a, b in (*close, *out, *blocked, *((both[:n], both[7 : 8 + n % 5]) for both, n in dealt)):
        yield from ((a, b), (b, a))


def _draws() -> Iterator[tuple[Hand, Hand, Hand]]:
    """Turns with spare tiles, of which the first to fit may be anywhere, or none may."""
    dice = Random(0)
    for hand, line in _turns():
        if line:
            unseen = shuffled(line).without(*tiles(hand), *tiles(line))
            misfits = [tile for tile in unseen if not Line(line).moves(tile)]
            spare = dict.fromkeys([*misfits[: dice.choice((0, 0, 1, 2, 5, 9))], *unseen])
            if not Line(line).moves(hand) or dice.random() < 0.25:
                yield hand, line, _plain(spare)[: dice.choice((0, 1, 2, 3, 6, 14, 14))]


def _lines_for_fives() -> Iterator[Hand]:
    """Every single tile, and lines with each two ends, with and without a double at each."""
    yield from ((tile,) for tile in PAIRS)
    walks = (*product(range(7), repeat=3), *product(range(7), repeat=4))
    lines = (tuple(pairwise(numbers)) for numbers in Random(0).sample(walks, len(walks)))
    real = (line for line in lines if len({frozenset(tile) for tile in line}) == len(line))

    def kind(line: Hand) -> tuple[object, ...]:
        return Line(line).ends, *(a == b for a, b in line)

    yield from of_each_kind(real, kind)
    yield from ((((5, 5), (5, 1), (1, 2), (2, 5)), ((0, 5), (5, 5), (5, 1), (1, 0), (0, 0))))
    yield from of_each_kind((line for *_, line in _moments() if line[3:]), kind)


def _house_moves(hand: Hand, line: Hand) -> list[Pair | str]:
    held = tiles(hand)
    if not line:
        doubles = [tile for tile in held if tile.is_double]
        return list(_plain([max(doubles)] if doubles else held))
    laid = [(move.end, move.tile) for move in Line(line).moves(held)]
    return [(end, tile.other(end)) for end, tile in laid if tile and end is not None] or ["go"]


def _same_moves(actual: Iterable[Any], expected: Iterable[Any]) -> bool:
    def written(moves: Iterable[Any]) -> list[str]:
        return sorted(str(move if isinstance(move, str) else tuple(move)) for move in moves)

    return written(actual) == written(expected)


def _end_points(line: Hand) -> int:
    first, last = line[0], line[-1]
    if len(line) == 1:
        showing = sum(first)
    else:
        showing = first[0] * first.count(first[0]) + last[1] * last.count(last[1])
    return 0 if showing % 5 else showing


def _drawn(hand: Hand, line: Hand, spare: Hand) -> Hand:
    growing = (hand + spare[:taken] for taken in range(len(spare) + 1))
    return next((held for held in growing if Line(line).moves(held)), hand + spare)


def _flushes() -> Iterator[Hand]:
    """Five of each suit, four with a stranger in each place, and shows from the whole set."""
    dice = Random(0)
    for number, place in product(range(7), range(5)):
        suit = [tile for tile in DOUBLE_SIX if number in tile]
        five = dice.sample(suit, 5)
        yield _plain(five)
        five[place] = dice.choice(DOUBLE_SIX.without(*suit))
        yield _plain(five)
    yield from (((6, 6), (6, 5), (5, 5), (5, 4), (6, 4)), ((3, 3), (3, 2), (3, 1), (3, 0), (2, 2)))
    yield from drawn(lambda dice: _plain(dice.sample(DOUBLE_SIX, 5)), 30)


def _heavy_shows() -> Iterator[Hand]:
    """Shows with each choice of heavy tiles, scoring in each way, with and without the cap."""
    pool = [tile for tile in DOUBLE_SIX if not 6 <= tile.pips <= 8]
    shows = drawn(lambda dice: _plain(dice.sample(dice.choice((pool, pool, DOUBLE_SIX)), 5)), 500)
    runs = [tiles(f"{five} 6-6 6-5 6-4") for five in ("5-5 5-4", "5-4 4-4", "5-0 4-1", "5-5 3-2")]
    long_fifteens = map(
        tiles, ("6-6 2-0 1-1 1-0 0-0", "0-0 1-0 3-0 4-0 4-3", "6-5 4-0 1-0 0-0 3-0")
    )

    def kind(hand: Hand) -> tuple[object, ...]:
        shown = count(hand)
        kinds = frozenset(each.kind for each in shown.combinations)
        heavy = tuple(sorted(sum(tile) for tile in hand if sum(tile) >= 10))
        return heavy, kinds, _capped_score(hand) == shown.total

    yield from map(_plain, (*runs, *long_fifteens, tiles("3-0 4-0 2-2 5-0 4-1")))
    yield from of_each_kind(shows, kind)


def _capped_score(hand: Hand) -> int:
    capped = show_patterns(tuple(min(sum(tile), 10) for tile in hand))
    fifteens = sum(points for kind, _, points in capped if kind == "fifteen")
    return fifteens + sum(c.points for c in count(hand).combinations if c.kind != "fifteen")


def _flush_score(hand: Hand) -> int:
    shared = set.intersection(*map(set, hand))
    return count(hand).total + (5 if shared else 0)


def _round_totals() -> Iterator[list[int]]:
    """Each run, wherever it starts, and the same with one total changed."""
    dice = Random(0)
    found = [list(some) for n in (3, 4) for some in combinations((10, 11, 12, 0, 1, 2, 6), n)]
    for size, start in product(range(1, 6), range(13)):
        run = [(start + step) % 13 for step in range(size)]
        found += (run, dice.sample(run, size))
        for place, other in product(range(size), (start - 2, start + size + 1, dice.choice(run))):
            found.append(dice.sample([*run[:place], other % 13, *run[place + 1 :]], size))
    return filter(are_real, [*found, *totals(3, 4, 5, each=30)])


def _is_round_run(found: list[int]) -> bool:
    return any(is_run(tuple((total + turn) % 13 for total in found)) for turn in range(13))


def _small_deals() -> Iterator[tuple[Hand, Hand]]:
    """Hands that mostly use four or five numbers, so that most deals get past the pose."""
    sizes = (1, 1), (2, 1), (1, 3), (2, 2), (2, 3), (3, 2), (3, 3), (4, 2), (7, 1), (1, 7)

    def make(dice: Random) -> tuple[Hand, Hand]:
        numbers = set(dice.sample(range(7), dice.choice((4, 5, 5, 7))))
        mine, theirs = dice.choice(sizes)
        both = _plain(
            dice.sample([tile for tile in DOUBLE_SIX if {*tile} <= numbers], mine + theirs)
        )
        return both[:mine], both[mine:]

    yield from ((((3, 0),), ((2, 1),)), (((2, 1), (3, 0)), ((6, 6), (5, 4))))
    yield ((1, 0), (2, 0), (3, 0), (4, 0), (6, 6)), ((5, 1),)
    yield from drawn(make, 160)


def _positions() -> Iterator[tuple[Hand, Hand, tuple[int, ...], str]]:
    """Deals before the pose, and later ones with either player to move."""
    for number, (a, b) in enumerate(_small_deals()):
        if number % 4 != 3:
            yield a, b, (), "A"
        else:
            yield a[1:], b, a[0][::-1], "B"
            yield a, b[1:], b[0][::-1], "A"


def _score(hands: Sequence[Hand]) -> int:
    return Result.of((tiles(hands[0]), tiles(hands[1]))).value(0)


def _backed_up(
    a: Hand,
    b: Hand,
    ends: tuple[int, ...],
    turn: str,
    b_takes: Callable[[Sequence[float]], float] = min,
    worth: Callable[[Sequence[Hand]], int] = _score,
) -> float:
    """A position's value to A, with the position written as lesson 16 writes it."""
    line = Line(((ends[0], ends[1]),) if ends else ())
    if not a or not b or not line.moves(a + b):
        return worth((a, b))
    values = []
    for move in line.moves(a if turn == "A" else b) or [GO]:
        left_a, left_b = (tuple(tile for tile in held if tile != move.tile) for held in (a, b))
        onward = line.after(move).ends, "B" if turn == "A" else "A"
        values.append(_backed_up(left_a, left_b, *onward, b_takes, worth))
    return max(values) if turn == "A" else b_takes(values)


def _best_pose(mine: Hand, theirs: Hand) -> Pair:
    return max(mine, key=lambda t: _backed_up(tuple(x for x in mine if x != t), theirs, t, "B"))


def _difference(hands: Sequence[Iterable[Pair]]) -> int:
    a, b = map(tiles, hands)
    return b.pips - a.pips


def _as_one_position(solver: Callable[..., Any], *position: Any) -> Any:
    return solver(position)


EXERCISES = (
    Exercise(
        "14-py-difference",
        "Score the difference",
        "house_score(hands)",
        _difference,
        singly(_last_hands),
        [
            "Work out what A should get in each case: lighter, heavier, level, and played out.",
            "One subtraction gives all four.",
        ],
    ),
    Exercise(
        "14-py-pose",
        "The highest double poses",
        "house_moves(hand, line)",
        _house_moves,
        _poses_and_turns,
        [
            "Only the pose is different. Leave every other case to legal_moves.",
            "Make a list of the doubles. If it is not empty, max gives the highest.",
        ],
        same=_same_moves,
    ),
    Exercise(
        "14-py-draw",
        "Drawing tiles",
        "hand_after_drawing(hand, line, spare)",
        _drawn,
        _draws,
        [
            "Go through the spare tiles in order. Before you take each, ask legal_moves.",
            "(*hand, tile) is a new hand with one more tile.",
        ],
        same=same_tiles_in_order,
    ),
    Exercise(
        "14-py-fives",
        "All Fives",
        "end_points(line)",
        _end_points,
        singly(_lines_for_fives),
        [
            "Deal with a line of one tile first. It shows all its pips, just once.",
            "A number is a multiple of five when number % 5 is 0.",
        ],
    ),
    Exercise(
        "15-py-flush",
        "A flush",
        "flush_score(hand)",
        _flush_score,
        singly(_flushes),
        [
            "Try each number from 0 to 6. Is it on all five tiles?",
            "all(number in tile for tile in hand) answers that for one number.",
        ],
    ),
    Exercise(
        "15-py-capped",
        "Nothing above ten",
        "capped_score(hand)",
        _capped_score,
        singly(_heavy_shows),
        [
            "Only the sieve for fifteens changes. Keep pairs and runs as they are.",
            "min(total, 10) is what one tile adds to a fifteen.",
        ],
    ),
    Exercise(
        "15-py-round",
        "Round the corner",
        "is_round_run(totals)",
        _is_round_run,
        singly(_round_totals),
        [
            "The run may start at any of the totals, so try each in turn.",
            "(start + step) % 13 counts on from 12 to 0.",
        ],
    ),
    Exercise(
        "16-py-pose",
        "The best pose",
        "best_pose(mine, theirs)",
        _best_pose,
        _small_deals,
        [
            "Before the pose, children gives one position for each of A's tiles, in order.",
            "Make a list of their values. Its index method finds where the highest first comes.",
        ],
        same=lambda actual, expected: same_tiles_in_order([actual], [expected]),
    ),
    Exercise(
        "16-py-difference",
        "Solving a house rule",
        "house_value(mine, theirs, ends, turn)",
        partial(_backed_up, worth=_difference),
        _positions,
        [
            "Copy minimax, and change what it returns when there are no children.",
            "Make sure that your copy calls itself, and not minimax.",
        ],
        run=_as_one_position,
        shown="house_value(({mine}, {theirs}, {ends}, {turn}))",
    ),
    Exercise(
        "16-py-random",
        "A careless opponent",
        "against_chance(mine, theirs, ends, turn)",
        partial(_backed_up, b_takes=fmean),
        _positions,
        [
            "A still takes the highest value. Only B's turn is different.",
            "Each of B's children is as likely as the next, so take the mean of their values.",
        ],
        same=within(1e-6),
        run=_as_one_position,
        shown="against_chance(({mine}, {theirs}, {ends}, {turn}))",
    ),
)
