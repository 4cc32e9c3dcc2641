"""Which columns hold the names and the ids, and whether that is plain."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..._support.words import listed, quoted
from .. import names
from .headings import role, roles
from .rows import Row, letter

_NO_VALUE = re.compile(r"(?i)n/a|null|tb[ac]|-+|\?+|#[A-Z/]+[!?]?")
_LIST_MARK = re.compile(r"^(?:\d{1,4}[.)]|[-*•]) (?=\w)")
_A_CODE = r"^[^\s\d]*\d\S*$"
_KEPT_AS_TEXT = re.compile(r"""^[#']|^="|"$""")
"""What Brightspace and others put round an id, so that a spreadsheet keeps its noughts."""


@dataclass(frozen=True)
class Columns:
    """Where a row's pupil is. Lists side by side share out the columns, from left to right."""

    names: tuple[int, ...] = ()
    """The parts of a name, in the order in which they are joined."""
    ids: tuple[int, ...] = ()
    lists: int = 1
    overlapping: bool = False
    """Whether one part may hold the whole name, as "Name" may beside "Surname"."""

    def entries(self, row: Row) -> list[tuple[str, str]]:
        """The name and the id in each list. Either may be empty."""
        size = len(self.names) // self.lists
        found = []
        for at in range(self.lists):
            name = self._name([row[column] for column in self.names[at * size : (at + 1) * size]])
            id = _KEPT_AS_TEXT.sub("", row[self.ids[at]]) if at < len(self.ids) else ""
            found.append((name, "" if _NO_VALUE.fullmatch(id) else id[: names.LONGEST_NAME]))
        return found

    def pupils(self, row: Row) -> list[tuple[str, str]]:
        """The entries that have a name."""
        return [(name, id) for name, id in self.entries(row) if name]

    def _name(self, parts: list[str]) -> str:
        if self.overlapping:
            short, long = sorted(parts, key=len)
            if set(names.words(short)) < set(names.words(long)):
                parts = [long]
        name = _LIST_MARK.sub("", " ".join(filter(None, parts)))
        return "" if _NO_VALUE.fullmatch(name) else name


def suggest(header: Row | None, body: Sequence[Row]) -> tuple[Columns, str]:
    """The likeliest columns and, unless they are plain, why the teacher must look."""
    if not header:
        return _without_headings(body)
    parts, ids, overlapping = _by_headings(header, body)
    heading = header[parts[0][0]]
    lists = sum(header[column] == heading for column in parts[0])
    if lists > 1 and all(len(part) >= lists for part in parts):
        side_by_side = tuple(part[at] for at in range(lists) for part in parts)
        doubt = f"{lists} columns are headed {quoted(heading)}. Is each one a list?"
        return Columns(side_by_side, tuple(ids) if len(ids) == lists else (), lists), doubt

    chosen = Columns(tuple(part[0] for part in parts), tuple(ids[:1]), overlapping=overlapping)
    column = chosen.names[0]
    if len(parts) == 1 and not _mostly(body, column, " "):
        for beside in (column + 1, column - 1):
            if not role(header[beside]) and _could_be_names(body, beside) and _varied(body, beside):
                doubt = (
                    f"Column {letter(column)} may hold only half of each name. "
                    f"Is the other half in column {letter(beside)}?"
                )
                return Columns(tuple(sorted((column, beside))), chosen.ids), doubt
    return chosen, ""


def _by_headings(header: Row, body: Sequence[Row]) -> tuple[list[list[int]], list[int], bool]:
    """The columns for each part of a name, those for ids, and whether the parts may overlap."""
    found = roles(header)
    first, last, whole = (found.get(each, []) for each in ("first", "last", "whole"))
    if whole:  # "First (12)" may be over the marks for a task.
        first, last = (
            [at for at in part if not _mostly(body, at, r"^\d")] for part in (first, last)
        )
    # "Candidate" may be over names or over numbers.
    numbers = [column for column in whole if _mostly(body, column, _A_CODE)]
    if numbers == whole and not (first or last):
        numbers = []
    whole = [column for column in whole if column not in numbers]
    whole.sort(key=lambda column: not _mostly(body, column, " "))
    ids = found.get("id", numbers)
    if first and last:
        return [first, last], ids, False
    if whole and (first or last):
        return [first or whole, last or whole], ids, True
    return [first or last or whole], ids, False


def _without_headings(body: Sequence[Row]) -> tuple[Columns, str]:
    used = sorted({column for row in body for column in row.cells})
    likely = used if len(used) == 1 else [each for each in used if _could_be_names(body, each)]
    if len(likely) == 1:
        return Columns(tuple(likely)), ""
    spaced = [column for column in likely if _mostly(body, column, " ")]
    if len(likely) == 2 and not spaced and all(_varied(body, column) for column in likely):
        return Columns(tuple(likely)), ""
    chosen = spaced[:1] or likely[:2]
    doubt = "No known heading says which columns hold the names."
    if likely:
        doubt += f" They could be in {listed(map(letter, likely[:8]), 'or')}."
        doubt += f" Are they in {listed(map(letter, chosen))}?"
    return Columns(tuple(chosen)), doubt


def _cells(body: Sequence[Row], column: int) -> list[str]:
    return [row[column] for row in body if row[column]]


def _mostly(body: Sequence[Row], column: int, pattern: str) -> bool:
    cells = _cells(body, column)
    return 2 * sum(bool(re.search(pattern, cell[:200])) for cell in cells) > len(cells)


def _could_be_names(body: Sequence[Row], column: int) -> bool:
    cells = _cells(body, column)
    all_alike = len(cells) > 1 and len(set(cells)) == 1
    return _mostly(body, column, r"^[^\d@]{2,}$") and not all_alike


def _varied(body: Sequence[Row], column: int) -> bool:
    """Names seldom repeat. Houses and tutors do."""
    cells = _cells(body, column)
    return 2 * len(set(cells)) > min(len(cells), 100)
