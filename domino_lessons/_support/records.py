"""Read a stored record, which anyone may have edited, into the types that the code expects."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from functools import cache, partial
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from ..errors import DominoError
from .words import quoted

T = TypeVar("T")


def part(record: Any, name: str, kind: type[T], default: T | None = None) -> T:
    """One field, which must be of this type, such as `int` or `dict[str, list[Try]]`."""
    try:
        value: T = _reader(kind)(record.get(name, default))  # type: ignore[arg-type]
    except (TypeError, AttributeError):
        raise DominoError(
            f"It is damaged: {quoted(name)} is missing or of the wrong kind."
        ) from None
    return value


def read_as(kind: type[T], record: Any, /, **given: object) -> T:
    """A dataclass from its fields, less those `given`. One with a plain default may be missing."""
    for name, wanted, needed in _fields(kind):  # type: ignore[arg-type]
        if name not in given and (needed or not isinstance(record, dict) or name in record):
            given[name] = part(record, name, wanted)
    return kind(**given)


def check_version(record: Any, *known: int) -> int:
    """The record's version, unless a later release wrote it."""
    version = part(record, "version", int)
    if version not in known:
        raise DominoError("It comes from a newer version of the course. Update yours to read it.")
    return version


@cache
def _fields(kind: Any) -> list[tuple[str, Any, bool]]:
    hints = get_type_hints(kind)
    return [(each.name, hints[each.name], each.default is MISSING) for each in fields(kind)]


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    """A function from parsed JSON to this type, which raises TypeError for anything else."""
    origin, inner = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda value: value
    if isinstance(kind, type) and is_dataclass(kind):  # It may know its own stored form.
        return getattr(kind, "read", partial(read_as, kind))
    if origin is UnionType:  # Only ever "something | None".
        return lambda value: None if value is None else _reader(inner[0])(value)
    if origin in (dict, Mapping):
        item = _reader(inner[1])
        return lambda value: {key: item(each) for key, each in value.items()}
    if origin in (list, tuple, set, frozenset, Sequence):
        collect = list if origin is Sequence else origin
        return lambda value: collect(map(_reader(inner[0]), _reader(list)(value)))

    def checked(value: Any) -> Any:
        whole_for_float = kind is float and type(value) is int
        if not (value in inner if origin is Literal else type(value) is kind or whole_for_float):
            raise TypeError
        return value

    return checked
