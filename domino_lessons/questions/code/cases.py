"""Inputs that several exercises are tried on. Learners get plain tuples, and not `Tile`s."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import pairwise, permutations, product
from random import Random
from typing import TypeVar

from ...block import Deal
from ...tile import DOUBLE_SIX

T = TypeVar("T")
Pair = tuple[int, int]
Hand = tuple[Pair, ...]
NUMBERS = range(7)
PAIRS: list[Pair] = [(a, b) for a in NUMBERS for b in NUMBERS]
"""Every tile, both ways round."""
SET: list[Pair] = [(high, low) for high, low in DOUBLE_SIX]
TOTALS = [tile.pips for tile in DOUBLE_SIX]


class Dice(Random):
    """Draws inputs, and the same ones on every run."""

    def mixed(self, things: Sequence[T]) -> list[T]:
        return self.sample(things, len(things))

    def turned(self, tiles: Iterable[Pair]) -> list[Pair]:
        """About half of them are turned round."""
        return [self.choice((tile, tile[::-1])) for tile in tiles]

    def hand(self, size: int, among: Sequence[Pair] = SET) -> list[Pair]:
        """Different tiles, in any order and either way round."""
        return self.turned(self.sample(among, size))

    def held(self, size: int, among: Sequence[Pair] = SET) -> Hand:
        """A hand as lessons 14 to 16 keep one: a tuple, with each higher half first."""
        return tuple(self.sample(among, size))

    def moments(self, deals: int) -> Iterator[tuple[Hand, Hand]]:
        """The hand that is to move and the line, all through some deals of one to seven tiles."""
        for number in range(deals):
            both, size = self.held(14), 1 + number % 7
            deal = Deal.start(both[:size], both[-size:])
            while deal.moves:
                yield tuple(self.mixed([(a, b) for a, b in deal.hands[deal.turn]])), deal.line.laid
                deal = deal.play(self.choice(deal.moves))


def size_of(value: object) -> tuple[int, float]:
    """How many numbers a case has, and how large they are."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, str):
        return 1, len(value)
    if isinstance(value, list | tuple | set):
        parts = [size_of(part) for part in value]
        return sum(n for n, _ in parts), sum(weight for _, weight in parts)
    return 1, abs(value) if isinstance(value, int | float) else 0


def of_each_kind(found: Iterable[T], kind: Callable[[T], Hashable], most: int = 1) -> Iterator[T]:
    """The first few inputs of each kind, so that a rare kind has its place beside a common one."""
    seen = Counter[Hashable]()
    for each in found:
        seen[key := kind(each)] += 1
        if seen[key] <= most:
            yield each


def short_lists(items: Sequence[T]) -> list[list[T]]:
    """Every list of up to three of these."""
    return [list(some) for size in range(4) for some in product(items, repeat=size)]


def are_real(totals: Sequence[int]) -> bool:
    """Whether one set has tiles enough for these totals."""
    return all(totals.count(total) <= TOTALS.count(total) for total in totals)


def are_different(tiles: Sequence[Pair]) -> bool:
    return len(set(map(frozenset, tiles))) == len(tiles)


def hands(dice: Dice) -> list[list[Pair]]:
    return [[], *([tile] for tile in PAIRS), *map(dice.hand, (2, 3, 7, 14, 28) * 25)]


def endings(dice: Dice) -> Iterator[tuple[Hand, Hand]]:
    """Last hands from both seats, with the ties and the wins by a pip or two that are rare."""

    def kind(both: tuple[Hand, Hand]) -> tuple[int, ...]:
        mine, theirs = (sum(map(sum, hand)) for hand in both)
        return *map(len, both), max(-3, min(mine - theirs, 3))

    sizes = [(a, b) for a in range(1, 8) for b in range(a, 8)] * 50
    dealt = [(both[:a], both[a:]) for a, b in sizes for both in [dice.held(a + b)]]
    others = [((1, 0),), *(dice.held(size, SET[1:]) for size in (1, 2, 4, 7) * 4)]
    # A hand of just 0-0 has no pips, but has not played out.
    rare = [((), ((0, 0),)), (((1, 1),), ((2, 0),)), *product([(), ((0, 0),)], others)]
    for a, b in (*rare, *of_each_kind(dealt, kind)):
        yield from ((a, b), (b, a))


def lines(dice: Dice) -> Iterator[Hand]:
    """Short lines and longer ones, with each two ends, and with and without a double at each."""

    def kind(line: Hand) -> tuple[object, ...]:
        (left, second), (last_but_one, right) = line[0], line[-1]
        return min(len(line), 3), left, right, left == second, right == last_but_one

    walks = [tuple(pairwise(walk)) for n in (2, 3, 4, 5) for walk in product(NUMBERS, repeat=n)]
    yield from of_each_kind(filter(are_different, dice.mixed(walks)), kind)
    yield from of_each_kind((line for _, line in dice.moments(40) if line[4:]), kind)


def turns(dice: Dice) -> list[tuple[Hand, Hand]]:
    """Poses, with doubles in each order and with the heaviest tiles level, and later turns."""
    poses = [*permutations([*zip(NUMBERS, NUMBERS, strict=True), (6, 5)], 2), ((0, 0),)]
    poses += [*permutations([(0, 0), (6, 5), (3, 3), (2, 1)]), *map(dice.held, [1, 4, 5, 7] * 25)]
    poses += [tuple(t for t in dice.mixed(SET) if most - 1 <= sum(t) <= most) for most in TOTALS]
    return [(hand, ()) for hand in poses] + list(dice.moments(60))
