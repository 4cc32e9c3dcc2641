"""The keys of a question, and what each may hold.

A kind declares its keys as annotated arguments. One that takes tiles or a line is written as text,
and arrives already read. The aliases here add checks, so that a fault is named with its key.
"""

from collections.abc import Callable, Collection, Sequence
from difflib import get_close_matches
from typing import Annotated, Any, TypeAlias, get_args, get_origin

from .._support.words import counted, listed, quoted
from ..block import NAMES, Line
from ..errors import DominoError
from ..position import Position
from ..tile import Tile, Tiles, one_tile, read, tiles

LONGEST_TEXT = 2000
"""The most characters in any one piece of a question, or in an answer."""
LONGEST_LIST = 50
LARGEST_NUMBER = 10**12
Check: TypeAlias = Callable[[Any], object]

_PLAIN = {str: "text in quotes", int: "a whole number", float: "a number", bool: "true or false"}
_READERS: dict[type, Check] = {Tile: one_tile, Tiles: tiles, Line: Line.of, Position: Position.read}


class BadKey(DominoError):
    """A fault in one key of a question."""

    def __init__(self, key: str, why: object) -> None:
        super().__init__(f"Key {quoted(key)}: {why}")


def between(low: int, high: int) -> Check:
    def check(number: float) -> None:
        if not low <= number <= high:
            raise DominoError(f"It must be from {low:,} to {high:,}, not {number}.")

    return check


def one_of(*options: str) -> Check:
    def check(text: str) -> None:
        if text not in options:
            allowed = listed(map(quoted, options), "or")
            raise DominoError(f"It must be {allowed}, not {quoted(text)}.")

    return check


def sized(fewest: int, most: int = LONGEST_LIST, noun: str = "item") -> Check:
    def check(things: Collection[object]) -> None:
        if not fewest <= len(things) <= most:
            wanted = counted(most, noun) if fewest == most else f"{fewest} to {most} {noun}s"
            raise DominoError(f"It needs {wanted}, but has {len(things)}.")

    return check


def _not_blank(text: str) -> None:
    if not text.strip():
        raise DominoError("It is empty.")


Words: TypeAlias = Annotated[str, _not_blank]
SomeTiles: TypeAlias = Annotated[Tiles, sized(1, 28, "tile")]
Hand: TypeAlias = Annotated[Tiles, sized(1, 7, "tile")]
Kept: TypeAlias = Annotated[Tiles, sized(1, 4, "tile")]
Six: TypeAlias = Annotated[Tiles, sized(6, 6, "tile")]
Begun: TypeAlias = Annotated[Line, lambda line: sized(1, 28, "tile")(line.tiles)]
Repeated: TypeAlias = Annotated[str, tiles]
"""Tiles that another key holds. They stay as text, since those that are read must all differ."""
Moves: TypeAlias = Annotated[str, _not_blank, read]
Half: TypeAlias = Annotated[int, between(0, 6)]
Total: TypeAlias = Annotated[int, between(0, 12)]
Positive: TypeAlias = Annotated[int, between(1, 1_000_000)]
Player: TypeAlias = Annotated[str, one_of(*NAMES)]


def read_key(key: str, value: object, wanted: Any) -> Any:
    """A key's value as the type wanted. Raises BadKey if it is not one, or fails a check."""
    try:
        return _read(value, wanted)
    except DominoError as error:
        raise BadKey(key, error) from None


def check_known(given: Collection[str], known: Collection[str]) -> None:
    for key in given:
        if key not in known:
            raise BadKey(key, f"There is no such key here. {suggested(key, known)}")


def suggested(name: object, known: Collection[str]) -> str:
    """The likeliest thing meant by a name that is not known, or else all that could be."""
    if near := get_close_matches(str(name)[:100].lower(), list(known), 1):
        return f"Did you mean {quoted(near[0])}?"
    return f"Choose from {listed(known, 'or')}."


def _read(value: Any, wanted: Any) -> Any:
    origin, inner = get_origin(wanted), get_args(wanted)
    if origin is Annotated:
        value = _read(value, inner[0])
        for check in inner[1:]:
            check(value)
        return value
    if origin is Sequence:
        if not isinstance(value, list | tuple):
            raise DominoError(f"It must be a list in square brackets, not {quoted(value)}.")
        sized(0)(value)
        return [_read(item, inner[0]) for item in value]
    if wanted in _READERS:
        return _READERS[wanted](_plain(value, str))
    return _plain(value, *(inner or [wanted]))


def _plain(value: Any, *allowed: type) -> Any:
    if type(value) not in allowed and not (type(value) is int and float in allowed):
        wanted = listed((_PLAIN[each] for each in allowed), "or")
        wanted += " without quotes" if isinstance(value, str) else ""
        raise DominoError(f"It must be {wanted}, not {quoted(value)}.")
    if isinstance(value, str):
        if len(value) > LONGEST_TEXT:
            raise DominoError(f"It is too long: the limit is {LONGEST_TEXT:,} characters.")
    elif not abs(value) <= LARGEST_NUMBER:
        raise DominoError(f"It must be a number no larger than {LARGEST_NUMBER:,}.")
    return value
