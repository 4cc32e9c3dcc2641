"""The keys of a question, and what each may hold.

A kind declares its keys as annotated arguments. The aliases here add a check to a plain type, so
that a fault in a teacher's file is named with its key.
"""

import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from types import UnionType
from typing import Annotated, Any, TypeAlias, get_args, get_origin

from .._support.words import counted, listed, quoted
from ..block import NAMES, Line
from ..cribbage.scoring import SHOW_KINDS
from ..errors import DominoError
from ..tile import one_tile, read, tiles

LONGEST_TEXT = 2000
"""The most characters in any one piece of a question, or in an answer."""
LONGEST_LIST = 50
LARGEST_NUMBER = 10**12
Check: TypeAlias = Callable[[Any], object]

_PLAIN = {str: "text in quotes", int: "a whole number", float: "a number", bool: "true or false"}


class BadKey(DominoError):
    """A fault in one key of a question."""

    def __init__(self, key: str, why: object) -> None:
        super().__init__(f"Key {quoted(key)}: {why}")


def between(low: int, high: int) -> Check:
    """A check that a number is in a range, which includes both ends."""

    def check(number: float) -> None:
        if not low <= number <= high:
            raise DominoError(f"It must be from {low:,} to {high:,}, not {number}.")

    return check


def one_of(*options: str) -> Check:
    """A check that text is one of a few words."""

    def check(text: str) -> None:
        if text not in options:
            allowed = listed(map(quoted, options), "or")
            raise DominoError(f"It must be {allowed}, not {quoted(text)}.")

    return check


def sized(fewest: int, most: int, noun: str = "item") -> Check:
    """A check on the length of a list."""

    def check(things: Collection[object]) -> None:
        if not fewest <= len(things) <= most:
            wanted = counted(most, noun) if fewest == most else f"{fewest} to {most} {noun}s"
            raise DominoError(f"It needs {wanted}, but has {len(things)}.")

    return check


def holding(fewest: int, most: int) -> Check:
    """A check that text holds so many tiles."""
    return lambda text: sized(fewest, most, "tile")(tiles(text))


def _not_blank(text: str) -> None:
    if not text.strip():
        raise DominoError("It is empty.")


Words: TypeAlias = Annotated[str, _not_blank]
AnyTiles: TypeAlias = Annotated[str, tiles]
SomeTiles: TypeAlias = Annotated[str, holding(1, 28)]
Hand: TypeAlias = Annotated[str, holding(1, 7)]
Kept: TypeAlias = Annotated[str, holding(1, 4)]
OneTile: TypeAlias = Annotated[str, one_tile]
Four: TypeAlias = Annotated[str, holding(4, 4)]
Five: TypeAlias = Annotated[str, holding(5, 5)]
Six: TypeAlias = Annotated[str, holding(6, 6)]
Laid: TypeAlias = Annotated[str, Line.of]
Begun: TypeAlias = Annotated[str, holding(1, 28), Line.of]
Moves: TypeAlias = Annotated[str, _not_blank, read]
Half: TypeAlias = Annotated[int, between(0, 6)]
Total: TypeAlias = Annotated[int, between(0, 12)]
Points: TypeAlias = Annotated[int, between(0, 1000)]
Positive: TypeAlias = Annotated[int, between(1, 1_000_000)]
Player: TypeAlias = Annotated[str, one_of(*NAMES)]
ShowKind: TypeAlias = Annotated[str, one_of(*SHOW_KINDS)]
NOT_EMPTY = sized(1, LONGEST_LIST)


def check_key(key: str, value: object, wanted: Any) -> None:
    """Raise BadKey unless the value is of the type wanted, and passes its checks."""
    try:
        _check(value, wanted)
    except DominoError as error:
        raise BadKey(key, error) from None


def check_known(given: Collection[str], known: Collection[str]) -> None:
    """Raise BadKey for the first key that has no meaning here."""
    for key in given:
        if key not in known:
            raise BadKey(key, f"There is no such key here. {suggested(key, known)}")


def arguments_of(
    kind: Callable[..., object], given: Mapping[str, Any], also: Collection[str]
) -> dict[str, Any]:
    """The keys that are a kind's arguments, checked. Any other key must be in `also`."""
    parameters = _parameters(kind)
    check_known(given, [*parameters, *(key for key in also if key not in parameters)])
    for key, parameter in parameters.items():
        if key in given:
            check_key(key, given[key], parameter.annotation)
        elif parameter.default is parameter.empty:
            raise BadKey(key, f"It is missing, and a {quoted(kind.__name__)} question needs it.")
    return {key: given[key] for key in parameters if key in given}


def suggested(name: object, known: Collection[str]) -> str:
    """The likeliest thing meant by a name that is not known, or else all that could be."""
    if near := get_close_matches(str(name)[:100].lower(), list(known), 1):
        return f"Did you mean {quoted(near[0])}?"
    return f"Choose from {listed(known, 'or')}."


@cache
def _parameters(kind: Callable[..., object]) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(kind, eval_str=True).parameters


def _check(value: Any, wanted: Any) -> None:
    origin, inner = get_origin(wanted), get_args(wanted)
    if origin is Annotated:
        _check(value, inner[0])
        for check in inner[1:]:
            check(value)
    elif origin in (Sequence, list):
        if not isinstance(value, list | tuple):
            raise DominoError(f"It must be a list in square brackets, not {quoted(value)}.")
        sized(0, LONGEST_LIST)(value)
        for item in value:
            _check(item, inner[0])
    elif origin is UnionType and all(each in _PLAIN for each in inner):
        _check_plain(value, inner)
    elif wanted in _PLAIN:
        _check_plain(value, (wanted,))


def _check_plain(value: Any, allowed: tuple[type, ...]) -> None:
    if type(value) not in allowed and not (type(value) is int and float in allowed):
        wanted = listed((_PLAIN[each] for each in allowed), "or")
        wanted += " without quotes" if isinstance(value, str) else ""
        raise DominoError(f"It must be {wanted}, not {quoted(value)}.")
    if isinstance(value, str):
        if len(value) > LONGEST_TEXT:
            raise DominoError(f"It is too long: the limit is {LONGEST_TEXT:,} characters.")
    elif not abs(value) <= LARGEST_NUMBER:
        raise DominoError(f"It must be a number no larger than {LARGEST_NUMBER:,}.")
