"""Compare a result with the one expected. Its type matters only where the wording names one."""

import cmath
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from itertools import chain, islice, repeat
from numbers import Number
from typing import Any

MOST_ITEMS = 100_000
"""How much is read of an iterator, which may be endless."""


class Words(str):
    """An input or a result that is a description, and so is shown without quotes."""

    __repr__ = str.__str__


def conformed(actual: Any, expected: Any) -> Any:
    """The same items as `actual`, at every depth, in the kinds of collection that are expected."""
    actual = without_numpy(actual)
    if isinstance(actual, Decimal):
        return float(actual)
    if isinstance(actual, Mapping) and isinstance(expected, dict):
        return {key: conformed(value, expected.get(key)) for key, value in actual.items()}
    if not isinstance(actual, Iterable) or isinstance(actual, str | Mapping):
        return actual
    # A set has no order to compare, and is left for the exercise to accept or not.
    if not isinstance(expected, list | tuple | set) or isinstance(actual, set | frozenset):
        return actual
    models = chain(expected, repeat(next(iter(expected), None)))
    items = list(map(conformed, islice(actual, MOST_ITEMS), models))
    if isinstance(expected, set):
        with suppress(TypeError):
            return set(items) if len(set(items)) == len(items) else items
    return tuple(items) if isinstance(expected, tuple) else items


def nearly_equal(actual: Any, expected: Any) -> bool:
    """Equal at every depth, but for the rounding in a float's last digits. NaN equals NaN."""
    actual, expected = without_numpy(actual), without_numpy(expected)
    if isinstance(expected, dict) and isinstance(actual, dict):
        return actual.keys() == expected.keys() and all(
            nearly_equal(actual[key], expected[key]) for key in expected
        )
    if isinstance(expected, list | tuple) and isinstance(actual, list | tuple):
        return len(actual) == len(expected) and all(map(nearly_equal, actual, expected))
    numbers = isinstance(actual, Number) and isinstance(expected, Number)
    if numbers and any(isinstance(each, float | complex) for each in (actual, expected)):
        both_nan = cmath.isnan(actual) and cmath.isnan(expected)
        return both_nan or cmath.isclose(actual, expected, abs_tol=1e-9)
    return bool(actual == expected)


def without_numpy(value: Any) -> Any:
    """A NumPy array or number as plain Python, and anything else as it is."""
    is_numpy = type(value).__module__ == "numpy" and hasattr(value, "tolist")
    return value.tolist() if is_numpy else value


def same_tiles_in_order(actual: Iterable[Any], expected: Iterable[Any]) -> bool:
    """Each may be either way round."""
    return _one_way(actual) == _one_way(expected)


def same_tiles(actual: Iterable[Any], expected: Iterable[Any]) -> bool:
    """In any order, and either way round."""
    return sorted(_one_way(actual)) == sorted(_one_way(expected))


def _one_way(tiles: Iterable[Any]) -> list[tuple[int, int]]:
    return [(max(a, b), min(a, b)) for a, b in tiles]


def within(margin: float) -> Callable[[float, float], bool]:
    """A comparison for numbers that need only be close."""
    return lambda actual, expected: abs(actual - expected) <= margin
