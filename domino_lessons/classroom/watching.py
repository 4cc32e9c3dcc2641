"""How a long job tells the desk or the terminal how far it has got."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

Watch: TypeAlias = Callable[[Sequence[Any], str], Iterable[Any]]
"""Goes through some work, showing progress. The text says what is being done."""


def unwatched(items: Sequence[Any], doing: str) -> Iterable[Any]:
    return items
