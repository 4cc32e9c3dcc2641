"""The pupils in a file. What is not plain becomes a doubt, which the teacher's choices settle."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ..._support.text import UnknownEncoding
from ..._support.words import abridged, listed, quoted
from .. import names
from ..book import Pupil
from .table import PUPIL, Row, Table, columns_of, find_header, is_pupil, letter, read_table, role

ENCODINGS = {
    "cp1252": "Western European (Windows)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1255": "Hebrew (Windows)",
    "cp1256": "Arabic (Windows)",
    "cp1257": "Baltic (Windows)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp932": "Japanese (Windows)",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean (Windows)",
    "utf_8": "Unicode (UTF-8)",
    "utf_16_le": "Unicode (UTF-16)",
}
"""Those that a teacher is offered."""
_MOST_NAMED = 20
_LABEL = re.compile(
    r"^((grand )?total|average|number of|end of|page \d+|manual posting|generated|printed"
    r"|exported)\b.*|^(mean|median|count|date|points( possible)?|muted|notes?|(set|grade) \d\w*)\b"
    r"|\b(totals?|average|overall|highest|lowest|maximum|minimum|scores?|boys|girls|team|group"
    r"|class|year|names?|list|register|roster|form|period|maths?|school|term|pupils|students)\b"
)
"""Words of a title or a total, in lower case and without punctuation. Few names have any."""
_NO_VALUE = re.compile(r"(?i)n/a|null|tb[ac]|-+|\?+|#[A-Z/]+[!?]?")
_LIST_MARK = re.compile(r"^(?:\d{1,4}[.)]|[-*•]) (?=\w)")
_KEPT_AS_TEXT = re.compile(r"""^[#']|^="|"$""")
"""What Brightspace and others put round an id, so that a spreadsheet keeps its noughts."""
_STAFF = re.compile("(?i)teacher|instructor|ta|reader|admin|observer|designer|parent|guardian")
MATCHED_BY = {
    "canvas": ("Student", "ID", "SIS User ID", "SIS Login ID", "Section"),
    "moodle": ("ID number", "Email address", "Username"),
}
_A_CODE = r"^(?!\d+[.,]\d+$|\d+[-/.]\d\d?[-/.](\d\d){1,2}$)([A-Z\d]+ )*[^\s\d@]*\d[^\s@]*$"
"""Such as 0412, AB 17 or 123 456, but no decimal, date or address."""


@dataclass(frozen=True)
class Choices:
    """What the teacher has decided. Whatever is left unsaid is worked out, or asked."""

    encoding: str = ""
    worksheet: str = ""
    names: tuple[int, ...] | None = None
    """The parts of a name, in the order in which they are joined."""
    lists: int = 1
    """Lists side by side share out the columns, from left to right."""
    ids: tuple[int, ...] | None = None
    skip: tuple[int, ...] = ()
    keep: tuple[int, ...] = ()

    def with_rows(self, rows: Iterable[int], *, wanted: bool) -> Self:
        these, skip, keep = set(rows), set(self.skip), set(self.keep)
        skip, keep = (skip - these, keep | these) if wanted else (skip | these, keep - these)
        return replace(self, skip=tuple(sorted(skip)), keep=tuple(sorted(keep)))


class Roster:
    """The likeliest reading of a file, given some choices. No sheet is made while it has doubts."""

    def __init__(self, data: bytes, choices: Choices) -> None:
        self.choices, self.table, self.header = choices, Table([]), Row(0, {})
        self.names: tuple[int, ...] = ()
        self.ids: tuple[int, ...] = ()
        self.taken: list[Row] = []
        self.pupils: list[Pupil] = []
        self.doubts: dict[str, dict[str, Choices]] = {}
        """Each question for the teacher, and what their choices become with each answer."""
        try:
            self.table = read_table(data, choices.encoding, choices.worksheet)
        except UnknownEncoding as error:
            answers = {title: replace(choices, encoding=name) for name, title in ENCODINGS.items()}
            self.doubts[f"{error} Choose its encoding."] = answers
            return
        rows, skip, keep = self.table.rows, set(choices.skip), set(choices.keep)
        self.header = find_header([row for row in rows if row.number not in keep]) or self.header
        self._columns = {text: at for at, text in reversed(self.header.cells.items())}
        self._platform = _platform(self.header)
        body = [row for row in rows if row.number > self.header.number and not row.hidden]
        body = [row for row in body if row.number not in skip]

        likely, rivals, ids = _suggest(self.header, self._people(body) or body)
        self.names = tuple(likely) if choices.names is None else choices.names
        self.ids = tuple(ids[: choices.lists]) if choices.ids is None else choices.ids
        keep.update(row.number for row in self._people(body))
        self.taken = [row for row in rows if row.number in keep]
        self.pupils = [pupil for row in self.taken for pupil in self._pupils_in(row)]
        if not self.pupils:
            self.doubts["There are no names in the rows and columns that were read."] = {}
        elif rivals and choices.names is None:
            self._ask_about_names(rivals)
        else:
            self._ask_about_ids(self._ask_about_rows())

    def notes(self) -> Iterator[str]:
        """Whatever was decided without the teacher."""
        table, header = self.table, self.header
        if len(table.worksheets) > 1:
            yield f"Only the worksheet {quoted(table.worksheet)} was read."
        if table.encoding:
            called = ", ".join(filter(None, [ENCODINGS.get(table.encoding), table.encoding]))
            who = names.roll([each.name for each in self.pupils if not each.name.isascii()], 20)
            yield f"The file was read as {called}."
            yield f"Check the names that depend on that: {who or 'there are none'}."
        is_plain = [role(header[at]) for at in self.names] in (["whole"], ["first", "last"])
        if not (is_plain or self.doubts) and len(columns_of(table.rows)) > 1:
            yield f"The names were taken from column {self.describe(*self.names)}."
        settled = {header.number, *(row.number for row in self.taken), *self.choices.skip}
        left = [row for row in table.rows if row.number not in settled]
        for hidden, why in ((True, "Hidden, and so left out"), (False, "Not taken for a pupil")):
            if rows := [row for row in left if row.hidden == hidden]:
                yield f"{why}: {_in_words(rows)}."

    def describe(self, *columns: int) -> str:
        """Each column by its letter, and its heading or else its first cell."""
        rows = [self.header, *self.taken, *self.table.rows]
        firsts = {at: next((row[at] for row in rows if row[at]), "") for at in columns}
        return listed(f"{letter(at)} {quoted(first, 24)}" for at, first in firsts.items())

    def _pupils_in(self, row: Row) -> Iterator[Pupil]:
        """One from each list that has a name in this row, with what their platform needs."""
        at, size = self._columns, len(self.names) // self.choices.lists
        cells = {each: row[at[each]] for each in MATCHED_BY.get(self._platform, ()) if each in at}
        if self._platform == "canvas" and "Student" not in cells:
            cells = {"Student": f"{row[at['LastName']]}, {row[at['FirstName']]}"} | cells
        for place in range(self.choices.lists):
            name = self._name(row, self.names[place * size : (place + 1) * size])
            id = _KEPT_AS_TEXT.sub("", row[self.ids[place]]) if place < len(self.ids) else ""
            if name and not _NO_VALUE.fullmatch(name):
                id = "" if _NO_VALUE.fullmatch(id) else id[: names.LONGEST_NAME]
                yield Pupil(name, id, platform=self._platform, cells=cells)

    def _name(self, row: Row, columns: Sequence[int]) -> str:
        parts = [row[at] for at in columns if row[at]]
        if len(parts) == 2 and any(role(self.header[at]) == "whole" for at in columns):
            short, long = sorted(parts, key=len)  # "Name" beside "Surname" may hold both.
            parts = [long] if set(names.words(short)) < set(names.words(long)) else parts
        return _LIST_MARK.sub("", " ".join(parts))

    def _people(self, rows: list[Row]) -> list[Row]:
        """The rows without the staff, a repeated header, and any titles above or totals below."""
        roles = [at for text, at in self._columns.items() if text.casefold() in ("role", "roles")]
        rows = [row for row in rows if not any(_STAFF.fullmatch(row[at]) for at in roles)]
        rows = [row for row in rows if row.cells != self.header.cells]
        if self._platform == "canvas":
            # Its test student comes last, with a hash for a login whatever the language.
            if [row for row in rows if re.search(r"\b[0-9a-f]{40}\b", str(row))] == rows[-1:]:
                rows = rows[:-1]
            rows = [row for row in rows if names.key(self._name(row, self.names)) != "student test"]
        while rows and self._is_label(rows[-1]):
            rows.pop()
        titled = rows and not (self.header.cells or _is_title(rows[-1]))  # Or all are "Pupil 1".
        while rows and (self._is_label(rows[0]) or (titled and _is_title(rows[0]))):
            rows.pop(0)
        return rows

    def _is_label(self, row: Row) -> bool:
        """Whether a row is plainly a label, a total, a comment or a ruled line."""
        name = self._name(row, self.names)
        text = name if any(map(str.isalpha, name)) else row[min(row.cells)]
        rest, labels = _LABEL.subn("", _plain(text))
        only_labels = labels and not any(map(str.isalpha, rest.split()))
        return bool(only_labels or re.search(r":( |$)|^# |^\W{3,}$", text))

    def _ask_about_names(self, rivals: list[int]) -> None:
        choices, likely = self.choices, self.names
        every = tuple(sorted((*likely, *rivals)))
        options = [likely, *((at,) for at in rivals[:4]), tuple(sorted((*likely, rivals[0])))]
        answers = {
            f"In {' + '.join(map(letter, at))}": replace(choices, names=at) for at in options
        }
        if len(every) % len(likely) == 0:
            lists = len(every) // len(likely)
            answers[f"In {lists} lists, side by side"] = replace(choices, names=every, lists=lists)
        which = self.describe(*every[:8])
        self.doubts[f"Columns {which} may hold names. Where are the pupils' names?"] = answers

    def _ask_about_rows(self) -> list[Row]:
        """Ask once for each thing that is the matter with any rows, and give those that are not."""
        found, kept = defaultdict(list), set(self.choices.keep)
        for row, fault in self._faults():
            if not (fault.startswith("may") and row.number in kept):
                found[fault].append(row)
        for fault, rows in found.items():
            numbers = [row.number for row in rows]
            which = f"row {numbers[0]}" + f" and {len(rows) - 1:,} more" * (len(rows) > 1)
            answers = {f"Leave out {which}": self.choices.with_rows(numbers, wanted=False)}
            if fault.startswith("may"):
                answers[f"Keep {which}"] = self.choices.with_rows(numbers, wanted=True)
            self.doubts[f"What is in {_in_words(rows)} {fault}."] = answers
        doubtful = {row.number for rows in found.values() for row in rows}
        return [row for row in self.taken if row.number not in doubtful]

    def _faults(self) -> Iterator[tuple[Row, str]]:
        """Each row that is unlike a pupil's, and how. An id or an address excuses a name."""
        rows, header, holders = self.taken, self.header, dict[str, int]()
        width = max(header.width, max(self.names) + 1)
        roles = {at for row in rows for at in row.cells if is_pupil(row[at])} - {*self.names}
        vouched = {
            row.number
            for row in rows
            if "@" in str(row) or any(_is_data(row[at]) for at in self.ids)
        }
        usual = [self._name(r, self.names) for r in rows if r.number in vouched or not vouched]
        full, numbered = most(" " in each for each in usual), most(map(_is_numbered, usual))
        for row in rows:
            pupils, name = list(self._pupils_in(row)), self._name(row, self.names)
            is_first = not header.cells and row is rows[0]
            is_odd = (
                _LABEL.search(_plain(name))
                or (_is_numbered(name) and not numbered)
                or (full and " " not in name and (vouched or is_first or len(row.cells) > 1))
                or (is_first and _may_be_headings(row, rows[1:]))
            )
            if not pupils or any(len(each.name) > names.LONGEST_NAME for each in pupils):
                yield row, f"has no name, or one of over {names.LONGEST_NAME} characters"
            elif twice := [each.id for each in pupils if each.id in holders]:
                yield row, f"has the id {quoted(twice[0])}, as row {holders[twice[0]]} has"
            elif header.width and max(row.cells) >= width:
                yield row, "may have a comma in a name, as it has more cells than the header"
            elif any(row[at] and not is_pupil(row[at]) for at in roles):
                yield row, "may be someone who is not a pupil"
            elif is_odd and row.number not in vouched:
                yield row, "may be a heading or a total, and not a pupil"
            holders |= {each.id: row.number for each in pupils if each.id}

    def _ask_about_ids(self, rows: list[Row]) -> None:
        """A column that may be ids is never dropped unasked. Google Classroom's are all marks."""
        header, choices = self.header, self.choices
        is_google = str(header).startswith("Last Name First Name Email Address")
        if choices.ids is not None or self.ids or is_google:
            return
        likely = [at for at in columns_of(rows) if _could_be_ids(header, rows, at, self.names)]
        if ids := tuple(likely[: choices.lists]):
            self.doubts[f"Does column {self.describe(*ids)} hold the pupils' ids?"] = {
                "Yes, these are ids": replace(choices, ids=ids),
                "No, there are no ids": replace(choices, ids=()),
            }


def _platform(header: Row) -> str:
    has = set(header.cells.values())
    named = "Student" in has or {"LastName", "FirstName"} <= has
    if named and "ID" in has and has & {"SIS Login ID", "Section"}:
        return "canvas"
    return "moodle" if "Email address" in has and has & {"ID number", "Username", "Groups"} else ""


def _in_words(rows: list[Row]) -> str:
    return abridged([f"row {row.number} {quoted(row)}" for row in rows], _MOST_NAMED)


def _is_data(cell: str) -> bool:
    return " " not in cell and bool(re.search(r"[\d@]", cell))


def _is_numbered(name: str) -> bool:
    return bool(re.match(r"[\d#]", name))


def _plain(text: str) -> str:
    return " ".join(names.words(text[:200]))


def _is_title(row: Row) -> bool:
    """Whether a row is one cell such as "9B" or "Maths with Ms Sample"."""
    words = _plain(str(row))
    dated = re.search(r"\d", words) and re.search(r"[^\W\d]", words) and not words[:2].endswith(" ")
    return len(row.cells) == 1 and bool(dated or _LABEL.search(words))


def _may_be_headings(first: Row, rest: list[Row]) -> bool:
    """Whether a first row has a known heading, or a word over a column of numbers or addresses."""
    return any(
        role(cell) == "other"
        or (len(first.cells) > 1 and not _is_data(cell) and most(_is_data(row[at]) for row in rest))
        for at, cell in first.cells.items()
    )


def most(facts: Iterable[object]) -> bool:
    """Whether more than half are true."""
    truths = list(map(bool, facts))
    return 2 * sum(truths) > len(truths)


def _suggest(header: Row, body: list[Row]) -> tuple[list[int], list[int], list[int]]:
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


def _could_be_ids(header: Row, body: list[Row], column: int, chosen: tuple[int, ...]) -> bool:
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
