"""The order of a file's lines, which is the order in which things were done. No clock decides it.

Earlier releases sorted by the time instead, and their restores added old lines after new ones. So
a line says when its place in the file can be trusted.
"""

import heapq
import json
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

Record: TypeAlias = dict[str, Any]
Interleave: TypeAlias = Callable[[list[Record], list[Record]], list[Record]]
PLACED = "in_order"


def in_order(records: Sequence[Record]) -> list[Record]:
    """A file's records, oldest first."""
    old = [each for each in records if not each.get(PLACED)]
    # A right answer at the end stays there, even if it follows one from a clock that was ahead.
    last = [old.pop()] if old and old[-1].get("right") and "answer" in old[-1] else []
    return [*sorted(old, key=_time), *last, *(each for each in records if each.get(PLACED))]


def merged(here: list[Record], there: list[Record], interleave: Interleave) -> list[Record]:
    """Two copies of a file as one, with each copy's lines still in their order.

    `interleave` is given what each has gained since the last line that they share.
    """
    places = {_identity(record): place for place, record in enumerate(here)}
    before: dict[int, list[Record]] = {}
    new: list[Record] = []
    for identity, record in {_identity(each): each for each in there}.items():
        if identity in places:
            before[places[identity]], new = new, []
        else:
            new.append(record)
    shared = max(before, default=-1) + 1
    head = [each for place in range(shared) for each in (*before.get(place, ()), here[place])]
    return head + interleave(here[shared:], new)


def right_answer_last(here: list[Record], there: list[Record]) -> list[Record]:
    """Nobody can know which of two machines had the later try, so the one that got it right did."""
    if here and there and there[-1]["right"] and not here[-1]["right"]:
        return here + there
    return there + here


def by_time(here: list[Record], there: list[Record]) -> list[Record]:
    """Games and puzzles played apart. Their order sets no mark, and the clock is all there is."""
    return list(heapq.merge(here, there, key=_time))


def _time(record: Record) -> str:
    return str(record.get("at", ""))


def _identity(record: Record) -> str:
    return json.dumps({**record, PLACED: True}, sort_keys=True)
