"""Which columns hold the names and the ids, and whether that is plain."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..._support.words import listed, quoted
from .. import names
from .headings import PUPIL, role, roles
from .table import Row, letter

_NO_VALUE = re.compile(r"(?i)n/a|null|tb[ac]|-+|\?+|#[A-Z/]+[!?]?")
_LIST_MARK = re.compile(r"^(?:\d{1,4}[.)]|[-*•]) (?=\w)")
_KEPT_AS_TEXT = re.compile(r"""^[#']|^="|"$""")
"""What Brightspace and others put round an id, so that a spreadsheet keeps its noughts."""
_A_CODE = r"^(?!\d+[.,]\d+$|\d+[-/.]\d\d?[-/.](\d\d){1,2}$)([A-Z\d]+ )*[^\s\d@]*\d[^\s@]*$"
"""Such as 0412, AB 17 or 123 456, but no decimal, date or address."""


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
        size, found = len(self.names) // self.lists, []
        for at in range(self.lists):
            name = self._joined([row[column] for column in self.names[at * size : (at + 1) * size]])
            id = _KEPT_AS_TEXT.sub("", row[self.ids[at]]) if at < len(self.ids) else ""
            found.append((name, "" if _NO_VALUE.fullmatch(id) else id[: names.LONGEST_NAME]))
        return found

    def pupils(self, row: Row) -> list[tuple[str, str]]:
        """The entries that have a name."""
        return [(name, id) for name, id in self.entries(row) if name]

    def _joined(self, parts: list[str]) -> str:
        if self.overlapping:
            short, long = sorted(parts, key=len)
            if set(names.words(short)) < set(names.words(long)):
                parts = [long]
        name = _LIST_MARK.sub("", " ".join(filter(None, parts)))
        return "" if _NO_VALUE.fullmatch(name) else name


def most(facts: Iterable[object]) -> bool:
    """Whether more than half are true."""
    truths = list(map(bool, facts))
    return 2 * sum(truths) > len(truths)


def suggest(header: Row | None, body: Sequence[Row]) -> tuple[Columns, str]:
    """The likeliest columns and, unless they are plain, what the teacher is asked."""
    if not header:
        return _without_headings(body)
    found = roles(header.cells)
    first, last, whole = (found.get(each, []) for each in ("first", "last", "whole"))
    numbers = [column for column in whole if _mostly(body, column, _A_CODE)]  # Under "Candidate".
    if numbers == whole and not (first or last):
        numbers = []
    whole = [column for column in whole if column not in numbers]
    whole.sort(key=lambda column: not _mostly(body, column, " "))
    for part in (first, last, whole):  # "Student first name" comes before "First name".
        part.sort(key=lambda column: not re.search(PUPIL, header[column].casefold()))
    ids = [column for column in found.get("id", numbers) if _cells(body, column) or not body]
    parts = [first or whole, last or whole] if first or last else [whole]
    parts = list(filter(None, parts))

    heading = header[parts[0][0]]
    lists = sum(header[column] == heading for column in parts[0])
    if lists > 1 and all(len(part) >= lists for part in parts):
        side_by_side = tuple(part[at] for at in range(lists) for part in parts)
        question = f"{lists} columns are headed {quoted(heading)}. Is each one a list of pupils?"
        return Columns(side_by_side, tuple(ids) if len(ids) == lists else (), lists), question

    overlapping = len(parts) == 2 and not (first and last)
    chosen = Columns(tuple(part[0] for part in parts), tuple(ids[:1]), overlapping=overlapping)
    is_explicit = re.search(PUPIL, heading.casefold())
    unknown = [each for each, cell in header.cells.items() if not role(cell)]
    for other in (*whole, *(each for each in unknown if _are_relatives(body, each, chosen))):
        if other not in chosen.names and not is_explicit and _disagrees(body, other, chosen):
            return Columns((other,), chosen.ids), (
                f"Columns {letter(chosen.names[0])} and {letter(other)} name different people. "
                f"Are the pupils in {letter(other)}, under {quoted(header[other])}?"
            )
    column = chosen.names[0]
    if len(parts) == 1 and not _mostly(body, column, " "):
        for beside in (column + 1, column - 1):
            if not role(header[beside]) and _could_be_names(body, beside) and _varied(body, beside):
                return Columns(tuple(sorted((column, beside))), chosen.ids), (
                    f"Column {letter(column)} may hold only half of each name. "
                    f"Is the other half in column {letter(beside)}?"
                )
    return chosen, ""


def _disagrees(body: Sequence[Row], column: int, chosen: Columns) -> bool:
    """Whether a second column of names is of other people, as it is if one has the guardians."""
    pairs = [(row[column], chosen.entries(row)[0][0]) for row in body if row[column]]
    return most(not (names.fits(one, other) or names.fits(other, one)) for one, other in pairs)


def _are_relatives(body: Sequence[Row], column: int, chosen: Columns) -> bool:
    """Whether a column's names mostly share a word, such as a surname, with those chosen."""
    pairs = [(row[column], chosen.entries(row)[0][0]) for row in body if row[column]]
    share = (set(names.words(one)) & set(names.words(other)) for one, other in pairs)
    return _could_be_names(body, column) and most(share)


def _without_headings(body: Sequence[Row]) -> tuple[Columns, str]:
    used = sorted({column for row in body for column in row.cells})
    likely = used if len(used) == 1 else [each for each in used if _could_be_names(body, each)]
    spaced = [column for column in likely if _mostly(body, column, " ")]
    halves = len(likely) == 2 and not spaced and all(_varied(body, each) for each in likely)
    if len(likely) == 1 or halves:
        return Columns(tuple(likely)), ""
    chosen = spaced[:1] or likely[:2]
    question = "No known heading says which columns hold the names."
    if likely:
        question += f" They could be in {listed(map(letter, likely[:8]), 'or')}."
        question += f" Are they in {listed(map(letter, chosen))}?"
    return Columns(tuple(chosen)), question


def possible_ids(header: Row | None, pupils: Sequence[Row], chosen: Columns) -> list[int]:
    """The columns with a different code for each pupil, unless those are small marks or 1, 2, 3."""
    found = []
    for column in sorted({column for row in pupils for column in row.cells} - set(chosen.names)):
        cells = _cells(pupils, column)
        people = {chosen.entries(row)[0][0] for row in pupils if row[column]}
        heading = header[column] if header else ""
        like_marks = (
            column > min(chosen.names)
            and all(re.fullmatch(r"0|[1-9]\d?|100", cell) for cell in cells)
            and not re.search(r"(?i)^$|\b(no|nr|number|id|ref|code)\b|#", heading)
        )
        if (
            _mostly(pupils, column, _A_CODE)
            and len(set(cells)) >= 0.9 * len(people)
            and cells != [str(number) for number in range(1, len(cells) + 1)]
            and role(heading) != "other"
            and not like_marks
        ):
            found.append(column)
    return found


def _cells(body: Sequence[Row], column: int) -> list[str]:
    return [row[column] for row in body if row[column]]


def _mostly(body: Sequence[Row], column: int, pattern: str) -> bool:
    return most(re.search(pattern, cell[:200]) for cell in _cells(body, column))


def _could_be_names(body: Sequence[Row], column: int) -> bool:
    cells = _cells(body, column)
    all_alike = len(cells) > 1 and len(set(cells)) == 1
    return _mostly(body, column, r"^[^\d@]{2,}$") and not all_alike


def _varied(body: Sequence[Row], column: int) -> bool:
    """Names seldom repeat. Houses and tutors do."""
    cells = _cells(body, column)
    return 2 * len(set(cells)) > min(len(cells), 100)
