"""What defines a Python exercise, and inputs to try it on."""

import operator
import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from ...tile import DOUBLE_SIX, shuffled

T = TypeVar("T")
Pair = tuple[int, int]
PAIRS: list[Pair] = [(a, b) for a in range(7) for b in range(7)]
"""Every tile, both ways round. Learners get plain tuples, so each exercise stands alone."""
TOTALS = [tile.pips for tile in DOUBLE_SIX]


class Words(str):
    """A result that is a description, and so is shown without quotes."""

    __repr__ = str.__str__


class Example(NamedTuple):
    """Some inputs, and the result that they should give."""

    case: tuple[Any, ...]
    result: Any


def _call(function: Callable[..., Any], *inputs: Any) -> Any:
    return function(*inputs)


@dataclass(frozen=True)
class Exercise:
    """A function or class to write, and how to tell that it is right."""

    id: str
    title: str
    signature: str
    """Its name, and the names of the inputs in each case: "fits(tile, left, right)"."""
    expected: Callable[..., Any]
    cases: Callable[[], Iterable[tuple[Any, ...]]]
    hints: Sequence[str]
    same: Callable[[Any, Any], bool] = operator.eq
    """Compares the actual result with the expected one."""
    run: Callable[..., Any] = _call
    """Gets a result from the learner's code and one case, where a plain call will not do."""
    shown: str = ""
    """How to write out such a run, with each input's name in braces."""
    returns: type = object
    """The collection that the wording asks for by name. Otherwise any with the right items will do.

    A tuple passes for a list.
    """

    @property
    def name(self) -> str:
        """What the learner's function or class is called."""
        return self.signature.partition("(")[0]

    @property
    def inputs(self) -> list[str]:
        """The names of the inputs."""
        return self.signature.partition("(")[2].strip(")").replace(",", " ").split()

    @cached_property
    def examples(self) -> list[Example]:
        """Every case with its result, smallest first."""
        cases = sorted(self.cases(), key=size_of)
        return [Example(case, self.expected(*deepcopy(case))) for case in cases]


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


def drawn(make: Callable[[random.Random], T], times: int) -> list[T]:
    """So many random inputs, and the same on every run."""
    dice = random.Random(times)
    return [make(dice) for _ in range(times)]


def of_each_kind(found: Iterable[T], kind: Callable[[T], Hashable], most: int = 1) -> Iterator[T]:
    """The first few inputs of each kind, so that a rare kind has its place beside a common one."""
    seen = Counter[Hashable]()
    for each in found:
        seen[key := kind(each)] += 1
        if seen[key] <= most:
            yield each


def either_way(dice: random.Random, found: Iterable[Pair]) -> list[Pair]:
    """These tiles, with about half of them turned round."""
    return [(a, b) if dice.random() < 0.5 else (b, a) for a, b in found]


def some_tiles(dice: random.Random, size: int) -> list[Pair]:
    """Different tiles, in any order and either way round."""
    return either_way(dice, dice.sample(DOUBLE_SIX, size))


def hands(*sizes: int, each: int = 40) -> Iterator[list[Pair]]:
    """Lists of different tiles, either way round, and the same on every run."""
    for size in sizes:
        for number in range(each if size else 1):
            yield either_way(random.Random(number), shuffled(f"{size}/{number}")[:size])


def totals(*sizes: int, each: int = 120) -> Iterator[list[int]]:
    """Lists of totals that real tiles can have, in any order, most bunched so that they score."""
    dice = random.Random(each)
    for size in sizes:
        for _ in range(each):
            low = dice.randrange(11)
            high = low + dice.choice((1, 2, 3, 4, 6))
            near = [total for total in TOTALS if low <= total <= high]
            yield dice.sample(near if len(near) >= size and dice.random() < 0.7 else TOTALS, size)


def are_real(found: Sequence[int]) -> bool:
    """Whether one set has tiles enough for these totals."""
    return all(found.count(total) <= TOTALS.count(total) for total in found)


def singly(inputs: Callable[[], Iterable[Any]]) -> Callable[[], Iterator[tuple[Any]]]:
    """Cases for a function of one input."""
    return lambda: ((each,) for each in inputs())


def _one_way(found: Iterable[Pair]) -> list[Pair]:
    return [(max(a, b), min(a, b)) for a, b in found]


def same_tiles(actual: Iterable[Pair], expected: Iterable[Pair]) -> bool:
    """Whether these are the same tiles, in any order and either way round."""
    return sorted(_one_way(actual)) == sorted(_one_way(expected))


def same_tiles_in_order(actual: Iterable[Pair], expected: Iterable[Pair]) -> bool:
    """Whether these are the same tiles in the same order, either way round."""
    return _one_way(actual) == _one_way(expected)


def same_items(actual: Iterable[Any], expected: Iterable[Any]) -> bool:
    """Whether a list or a tuple has these items in this order."""
    return list(actual) == list(expected)


def within(margin: float) -> Callable[[float, float], bool]:
    """A comparison for numbers that need only be close."""
    return lambda actual, expected: abs(actual - expected) <= margin
