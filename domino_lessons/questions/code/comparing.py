"""Compare a result with the one expected. Its type matters only where the wording names one."""

import cmath
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from decimal import Decimal
from itertools import chain, islice, repeat
from numbers import Number
from typing import Any

from .exercise import Exercise

MOST_ITEMS = 100_000
"""How much is read of an iterator, which may be endless."""
_SORTS: tuple[tuple[Any, str], ...] = (
    (bool, "True or False"),
    (Number, "a number"),
    (str, "a string"),
    (list, "a list"),
    (tuple, "a tuple"),
    (set | frozenset, "a set"),
    (dict, "a dictionary"),
)


def has_named_type(exercise: Exercise, actual: object) -> bool:
    """Whether a result is the kind of collection that the exercise asks for, if it asks for one."""
    actual = without_numpy(actual)
    if exercise.returns is list:
        return isinstance(actual, list | tuple)
    return isinstance(actual, Set if exercise.returns is set else exercise.returns)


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


def fault(exercise: Exercise, actual: Any, expected: Any, *, printed: bool) -> str:
    """What is wrong with a result, or "" if nothing is."""
    if actual is None and expected is not None:
        if printed:
            return "Your code printed something but returned nothing. Use return, not print."
        return "Your code returned None. Is a return missing, or not reached for this input?"
    mismatch = ""
    if expected is not None and _sort_of(actual) != _sort_of(expected):
        mismatch = (
            f"Your code returned {_sort_of(actual)}, but it should return {_sort_of(expected)}."
        )
        collections = all(isinstance(x, list | tuple | Set) for x in (actual, expected))
        if not collections or not has_named_type(exercise, actual):
            return mismatch
    try:
        if exercise.same(actual, expected):
            return ""
    except (TypeError, ValueError, AttributeError, LookupError):
        return "The things inside your result are not of the type expected. Compare them below."
    except OverflowError:
        pass
    return mismatch or "Not yet. This is the smallest input on which your code went wrong."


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


def _sort_of(value: object) -> str:
    other = f"something of type {type(value).__name__}"
    return next((name for kind, name in _SORTS if isinstance(value, kind)), other)
