"""The rows that cannot be read as pupils, or not safely. Each becomes a question."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from ..._support.words import abridged, quoted
from ..names import LONGEST_NAME
from .columns import Columns
from .furniture import may_be_a_label
from .rows import Row


@dataclass(frozen=True)
class Doubt:
    """A question for the teacher. With no rows, it is about the columns."""

    words: str
    rows: tuple[int, ...] = ()
    may_keep: bool = False
    """Whether the rows could be pupils as they stand."""


def in_words(rows: Sequence[Row]) -> str:
    """Some rows, at the start of a sentence."""
    if len(rows) == 1:
        return f"Row {rows[0].number}, {quoted(rows[0])},"
    return f"Rows {abridged([str(row.number) for row in rows], 8)}"


def _about(rows: Sequence[Row], words: str, *, may_keep: bool = False) -> Doubt:
    words = f"{in_words(rows)} {words}"
    if len(rows) > 1:
        words += f" They read {abridged([quoted(row) for row in rows], 3)}."
    return Doubt(words, tuple(row.number for row in rows), may_keep)


def faults(rows: Sequence[Row], columns: Columns) -> Iterator[Doubt]:
    """What has to be left out or mended: no name, too long a name, or one id twice."""
    if nameless := [row for row in rows if not columns.pupils(row)]:
        yield _about(nameless, "has no name." if len(nameless) == 1 else "have no name.")
    by_id = defaultdict(list)
    for row in rows:
        for name, id in columns.pupils(row):
            if len(name) > LONGEST_NAME:
                yield _about([row], f"has a name of over {LONGEST_NAME} letters.")
            if id:
                by_id[id].append(row)
    for id, sharing in by_id.items():
        if len(sharing) > 1:
            words = f"{in_words(sharing)} share the id {quoted(id)}, but an id is one pupil's."
            yield Doubt(words, tuple(row.number for row in sharing[1:]))


def oddities(
    rows: Sequence[Row], columns: Columns, *, headed: bool, kept: Collection[int]
) -> Iterator[Doubt]:
    """What may be a heading or a total, unless the teacher has `kept` it."""
    unlike = _of_another_sort(rows, columns, headed=headed)
    unlike += [row for row in lone_words(rows, columns, headed=headed) if len(row.cells) > 1]
    numbers = {row.number for row in unlike}
    for row in rows:
        if any(may_be_a_label(name) and not id for name, id in columns.pupils(row)):
            numbers.add(row.number)
    odd = [row for row in rows if row.number in numbers and row.number not in kept]
    if odd:
        yield _about(odd, "may be a heading or a total, and not a pupil.", may_keep=True)


def overflow(
    rows: Sequence[Row], columns: Columns, header: Row, *, kept: Collection[int]
) -> Iterator[Doubt]:
    """In a text file, an unquoted comma in a name pushes the rest of its row along."""
    width = max(header.width, max(columns.names) + 1)
    if over := [row for row in rows if max(row.cells) >= width and row.number not in kept]:
        words = "may be out of line, with more cells than the header. Is a comma in a name?"
        yield _about(over, words, may_keep=True)


def _of_another_sort(rows: Sequence[Row], columns: Columns, *, headed: bool) -> list[Row]:
    """A first row with a word over a column of numbers, and a last with a number for a name."""
    first, middle, last = rows[0], rows[1:-1], rows[-1]
    if len(middle) < 2:
        return []

    def differs(row: Row, column: int) -> bool:
        alike = (_is_data(other[column]) == _is_data(row[column]) for other in middle)
        return bool(row[column]) and not any(alike)

    found = []
    if not headed and any(differs(first, at) and not _is_data(first[at]) for at in first.cells):
        found.append(first)
    if any(differs(last, at) and _is_data(last[at]) for at in columns.names):
        found.append(last)
    return found


def _is_data(cell: str) -> bool:
    """Whether a cell is a number, a code or an address, and not words."""
    return " " not in cell and bool(re.search(r"[\d@]", cell))


def lone_words(rows: Sequence[Row], columns: Columns, *, headed: bool) -> list[Row]:
    """Rows of one word, with nothing else of a pupil's, above or below a list of full names."""
    full = [row for row in rows if " " in columns.entries(row)[0][0]]
    if len(full) < 2 or columns.lists > 1:
        return []
    start, end = rows.index(full[0]), rows.index(full[-1]) + 1
    # Under a header, only the lack of an address gives away a row of dates or points.
    edges = rows[end:] if headed and "@" not in str(full[0]) else [*rows[:start], *rows[end:]]
    if end - start > len(full) or len(edges) > len(full):
        return []

    def is_like_a_pupils(row: Row, column: int) -> bool:
        """An address, or a class or a house that someone else is in."""
        cell = row[column]
        has_letters = any(map(str.isalpha, cell))
        return "@" in cell or (has_letters and any(other[column] == cell for other in full))

    found = []
    for row in edges:
        name, id = columns.entries(row)[0]
        others = row.cells.keys() - set(columns.names)
        if name and not id and not any(is_like_a_pupils(row, column) for column in others):
            found.append(row)
    return found
