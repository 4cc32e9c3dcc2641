"""Which columns hold the names and the ids, and which others might."""

import re
from collections import defaultdict
from collections.abc import Iterable

from .. import names
from .table import PUPIL, Row, columns_of, role

_A_CODE = r"^(?!\d+[.,]\d+$|\d+[-/.]\d\d?[-/.](\d\d){1,2}$)([A-Z\d]+ )*[^\s\d@]*\d[^\s@]*$"
"""Such as 0412, AB 17 or 123 456, but no decimal, date or address."""


def most(facts: Iterable[object]) -> bool:
    """Whether more than half are true."""
    truths = list(map(bool, facts))
    return 2 * sum(truths) > len(truths)


def suggest(header: Row, body: list[Row]) -> tuple[list[int], list[int], list[int]]:
    """The likeliest columns of the names, any rivals to those, and the columns headed as ids."""
    if not header.cells:
        used = columns_of(body)
        likely = [at for at in used if _could_be_names(body, at)]
        halves = all(_varied(body, at) and not _mostly(body, at, " ") for at in likely)
        size = 2 if halves and len(likely) == 2 else 1
        return (likely or used)[:size], (likely or used)[size:], []
    under = defaultdict(list)
    for column, heading in header.cells.items():
        under[role(heading)].append(column)
    for part in under.values():  # "Student name" comes before "Name", and then the fuller names.
        part.sort(key=lambda at: (not _says_pupil(header[at]), not _mostly(body, at, " ")))
    # "Candidate" may head the names, or numbers beside them.
    numbers = [at for at in under["whole"] if _mostly(body, at, _A_CODE)]
    whole = [at for at in under["whole"] if at not in numbers][:1]
    first, last = under["first"][:1], under["last"][:1]
    chosen = (first or whole) + (last or whole) if first or last else whole or numbers[:1]
    others = [at for at in columns_of(body) if at not in chosen]
    rivals = [at for at in others if _is_rival(header, body, at, chosen)]
    return chosen, rivals, [at for at in others if at in (under["id"] or numbers)]


def _is_rival(header: Row, body: list[Row], column: int, chosen: list[int]) -> bool:
    """Whether a column may be a second list, the other half of each name, or other people."""
    if header[column] in (header[at] for at in chosen):
        return True
    pairs = [(row[column], " ".join(row[at] for at in chosen)) for row in body if row[column]]
    if not _could_be_names(body, column) or most(names.alike(*pair) for pair in pairs):
        return False
    known, may_be_guardians = role(header[column]), not _says_pupil(header[chosen[0]])
    if known:
        return known == "whole" and may_be_guardians
    if may_be_guardians and most(names.overlap(*pair) for pair in pairs):  # By their surnames.
        return True
    is_beside = chosen in ([column - 1], [column + 1])
    return is_beside and not _mostly(body, chosen[0], " ") and _varied(body, column)


def could_be_ids(header: Row, body: list[Row], column: int, chosen: tuple[int, ...]) -> bool:
    """Whether a column has a different code for each pupil, other than small marks or 1, 2, 3."""
    cells = _cells(body, column)
    people = {tuple(row[at] for at in chosen) for row in body if row[column]}
    like_marks = (
        column > min(chosen)
        and all(re.fullmatch(r"0|[1-9]\d?|100", cell) for cell in cells)
        and not re.search(r"(?i)^$|\b(no|nr|number|id|ref|code)\b|#", header[column])
    )
    return (
        not (like_marks or column in chosen or role(header[column]) == "other")
        and _mostly(body, column, _A_CODE)
        and len(set(cells)) >= 0.9 * len(people)
        and cells != [str(number) for number in range(1, len(cells) + 1)]
    )


def _says_pupil(heading: str) -> bool:
    return bool(re.search(PUPIL, heading.casefold()))


def _cells(body: list[Row], column: int) -> list[str]:
    return [row[column] for row in body if row[column]]


def _mostly(body: list[Row], column: int, pattern: str) -> bool:
    return most(re.search(pattern, cell[:200]) for cell in _cells(body, column))


def _could_be_names(body: list[Row], column: int) -> bool:
    cells = _cells(body, column)
    all_alike = len(cells) > 1 and len(set(cells)) == 1
    return _mostly(body, column, r"^[^\d@]{2,}$") and not all_alike


def _varied(body: list[Row], column: int) -> bool:
    """Names seldom repeat. Houses and tutors do."""
    cells = _cells(body, column)
    return 2 * len(set(cells)) > min(len(cells), 100)
