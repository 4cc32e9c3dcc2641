"""Read the fields of a stored record, which anyone may have edited."""

from typing import Any, TypeVar

from .._support.words import quoted
from ..errors import DominoError

T = TypeVar("T")


def part(record: Any, name: str, kind: type[T], default: T | None = None) -> T:
    """One field, which must be of this type."""
    value = record.get(name, default) if isinstance(record, dict) else None
    if type(value) is not kind:
        raise DominoError(f"It is damaged: {quoted(name)} is missing or of the wrong kind.")
    return value


def check_version(record: Any, *known: int) -> int:
    """The record's version, unless a later release wrote it."""
    version = part(record, "version", int)
    if version not in known:
        raise DominoError("It comes from a newer version of the course. Update yours to read it.")
    return version
