"""Who on a new class list was on the old one. An id is the pupil, whatever name is beside it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import TypeAlias

from ..._support.words import quoted
from ...errors import DominoError
from .. import names

Entry: TypeAlias = tuple[str, str]
"""A name, and an id that may be empty."""


def recognise(old: Sequence[Entry], new: Sequence[Entry]) -> dict[int, int]:
    """For each place on the new list that holds someone from the old one, their old place."""
    found: dict[int, int] = {}

    def match(key: Callable[[str, str], Hashable], *, one_lacks_an_id: bool = False) -> None:
        waiting, claimed = defaultdict(list), set(found.values())
        for place, entry in enumerate(old):
            if place not in claimed and key(*entry):
                waiting[key(*entry)].append(place)
        for row, (name, id) in enumerate(new):
            alike = waiting[key(name, id)] if row not in found else []
            fitting = (place for place in alike if not (one_lacks_an_id and id and old[place][1]))
            if (first := next(fitting, None)) is not None:
                found[row] = first
                alike.remove(first)

    match(lambda name, id: (names.key(name), id))
    match(lambda name, id: id)
    match(lambda name, id: id.lstrip("0").removesuffix(".0"))  # As spreadsheets rewrite numbers.
    match(lambda name, id: names.key(name), one_lacks_an_id=True)
    _check_not_renumbered(old, new, found)
    return found


def _check_not_renumbered(
    old: Sequence[Entry], new: Sequence[Entry], found: dict[int, int]
) -> None:
    """Numbers that only count the rows would pass each sheet on to the next pupil."""
    listed_now = {names.key(name) for name, _ in new}
    for row, place in found.items():
        (was, id), (now, _) = old[place], new[row]
        if names.key(was) in listed_now and _unlike(was, now):
            raise DominoError(
                f"The id {quoted(id)} was {was}'s, but this list gives it to {now}. If the ids "
                "only number the rows, choose no id column (--id-column none)."
            )


def _unlike(one: str, other: str) -> bool:
    return one != other and not set(names.words(one)) & set(names.words(other))
