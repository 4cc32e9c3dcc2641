"""The pupils in a table. What is not plain becomes a doubt, which the teacher's choices settle."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ..._support.words import abridged, counted, listed, quoted
from .. import names
from ..names import MOST_PUPILS, roll
from .columns import Columns, most, possible_ids, suggest
from .headings import PUPIL, role
from .table import ENCODINGS, Row, Table, find_header, letter

_MOST_NAMED = 20
_NO_NAME_HAS = re.compile(
    r"\b(totals?|average|overall|highest|lowest|maximum|minimum|boys|girls|team|group|class|year"
    r"|names?|list|register|roster|form|period|maths?|school|term|pupils|students)\b"
)
_LABEL = re.compile(
    rf"(({_NO_NAME_HAS.pattern}|grand|mean|median|count|number|of|date|points|possible|manual"
    r"|posting|muted|page|end|report|notes?|source|set|grade|\d\w*)( |$))+"
    r"|(generated|printed|exported)\b.*"
)
"""The whole of a title or a total, in lower case and without punctuation."""
_PUPILS = PUPIL.split("|")
_NOT_PUPILS = "teacher|instructor|ta|reader|admin|observer|designer|parent|guardian"
_GOOGLE_CLASSROOM = ["Last Name", "First Name", "Email Address"]
_MATCHED_BY = {
    "canvas": ("Student", "ID", "SIS User ID", "SIS Login ID", "Section"),
    "moodle": ("ID number", "Email address", "Username"),
}


@dataclass(frozen=True)
class Entry:
    """One pupil on a list. If it came from a `platform`, `cells` are what its import needs."""

    name: str
    id: str = ""
    platform: str = ""
    cells: dict[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Choices:
    """What the teacher has decided. Whatever is left unsaid is worked out, or asked."""

    names: tuple[int, ...] | None = None
    ids: tuple[int, ...] | None = None
    lists: int = 1
    skip: frozenset[int] = frozenset()
    keep: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Doubt:
    """A question for the teacher: about some rows, or a column of `ids`, or else the names."""

    words: str
    rows: tuple[int, ...] = ()
    may_keep: bool = False
    """Whether the rows could be pupils as they stand."""
    ids: tuple[int, ...] = ()


@dataclass
class Roster:
    """One reading of a table. No sheet is made from it while it has a doubt."""

    table: Table
    header: Row | None
    columns: Columns
    taken: list[Row]
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def pupils(self) -> list[tuple[str, str]]:
        """Each one's name, and their id if the list gives one."""
        return [pupil for row in self.taken for pupil in self.columns.pupils(row)]

    @property
    def entries(self) -> list[Entry]:
        """The pupils, with whatever Canvas or Moodle knows them by."""
        platform, at = _platform(self.header), _columns_by_heading(self.header)
        found = []
        for row in self.taken:
            cells = {each: row[at[each]] for each in _MATCHED_BY.get(platform, ()) if each in at}
            if platform == "canvas" and "Student" not in cells:
                cells = {"Student": f"{row[at['LastName']]}, {row[at['FirstName']]}"} | cells
            found += [Entry(name, id, platform, cells) for name, id in self.columns.pupils(row)]
        return found

    def describe(self, column: int) -> str:
        """A column by its letter, and its heading or else its first cell."""
        rows = [*filter(None, [self.header]), *self.taken, *self.table.rows]
        first = next((row[column] for row in rows if row[column]), "")
        return f"{letter(column)} {quoted(first, 24)}"


def read(table: Table, choices: Choices) -> Roster:
    """The likeliest reading of a table that agrees with the teacher's choices."""
    header = find_header([row for row in table.rows if row.number not in choices.keep])
    top = header.number if header else 0
    body = [row for row in table.rows if row.number > top and not row.hidden]
    body = [row for row in body if row.number not in choices.skip]

    columns, question = suggest(header, _people(header, body, Columns()))
    if choices.names is not None:
        question = ""
        if (choices.names, choices.lists) != (columns.names, columns.lists):
            columns = Columns(choices.names, columns.ids[: choices.lists], choices.lists)
    if choices.ids is not None:
        columns = replace(columns, ids=choices.ids)

    wanted = {row.number for row in _people(header, body, columns)} | choices.keep
    roster = Roster(table, header, columns, [row for row in table.rows if row.number in wanted])
    roster.doubts = [Doubt(question)] if question else list(_doubts(roster, choices))
    roster.notes = list(_notes(roster, choices))
    return roster


def _columns_by_heading(header: Row | None) -> dict[str, int]:
    return {heading: at for at, heading in reversed(header.cells.items())} if header else {}


def _platform(header: Row | None) -> str:
    has = _columns_by_heading(header).keys()
    named = "Student" in has or {"LastName", "FirstName"} <= has
    if named and "ID" in has and has & {"SIS Login ID", "Section"}:
        return "canvas"
    return "moodle" if "Email address" in has and has & {"ID number", "Username", "Groups"} else ""


def _people(header: Row | None, body: Sequence[Row], columns: Columns) -> list[Row]:
    """The rows without the staff, the comments, and any titles above or totals below."""
    roles = _role_column(header, body)

    def is_something_else(row: Row) -> bool:
        name, id = columns.entries(row)[0]
        is_comment = not id and re.match(r"#(?![A-Z/]+[!?]?( |$))", name or str(row))
        is_staff = re.fullmatch(_NOT_PUPILS, row[roles].casefold())
        return bool(is_comment or is_staff or (header and row.cells == header.cells))

    rows = [row for row in body if not is_something_else(row)]
    if rows and _platform(header) == "canvas":
        # Its test student comes last, with a hash for a login whatever the language.
        if [row for row in rows if re.search(r"\b[0-9a-f]{40}\b", str(row))] == rows[-1:]:
            rows.pop()
        rows = [row for row in rows if names.key(columns.entries(row)[0][0]) != "student test"]
    while rows and _is_label(rows[-1], columns):
        rows.pop()
    titled = bool(rows) and not header and not _is_title(rows[-1])
    while rows and (_is_label(rows[0], columns) or (titled and _is_title(rows[0]))):
        rows.pop(0)
    return rows


def _role_column(header: Row | None, body: Sequence[Row]) -> int:
    """The column that is headed "Role" or, whatever its heading, calls many rows pupils."""
    for heading, column in _columns_by_heading(header).items():
        if heading.casefold() in ("role", "roles"):
            return column
    cells = (cell for row in body for cell in row.cells.items())
    pupils = Counter(column for column, text in cells if text.casefold() in _PUPILS)
    return next((at for at, times in pupils.items() if times > 1 and 4 * times >= len(body)), -1)


def _is_label(row: Row, columns: Columns) -> bool:
    """Whether a row is plainly a label, a total or a ruled line."""
    name, _ = columns.entries(row)[0]
    text = (name if any(map(str.isalpha, name)) else row[min(row.cells)].split(" (")[0])[:200]
    words = " ".join(names.words(text))
    if not words:
        return len(text) > 2
    has_a_word = any(map(str.isalpha, words.split()))
    return bool(re.search(r":( |$)", text) or (has_a_word and _LABEL.fullmatch(words)))


def _is_title(row: Row) -> bool:
    """Whether a row is one cell such as "9B" or "Maths with Ms Sample"."""
    words = " ".join(names.words(str(row)[:200]))
    dated = re.search(r"\d", words) and re.search(r"[^\W\d]", words) and not words[:2].endswith(" ")
    return len(row.cells) == 1 and bool(dated or _NO_NAME_HAS.search(words))


def _doubts(roster: Roster, choices: Choices) -> Iterator[Doubt]:
    rows, columns, header = roster.taken, roster.columns, roster.header
    if not columns.names:
        yield Doubt("No column of names is chosen.")
    elif not roster.pupils:
        yield Doubt("There are no names in the rows and columns that were read.")
    elif len(roster.pupils) > MOST_PUPILS:
        yield Doubt(f"It has over {MOST_PUPILS:,} pupils. Make sheets a class at a time.")
    else:
        yield from _faults(rows, columns)
        if odd := [row for row in _odd_rows(roster) if row.number not in choices.keep]:
            yield _about(odd, "may be a heading or a total, and not a pupil.", may_keep=True)
        if header and not roster.table.worksheets:
            width = max(header.width, max(columns.names) + 1)
            if over := [r for r in rows if max(r.cells) >= width and r.number not in choices.keep]:
                words = "may be out of line, with more cells than the header. Is a comma in a name?"
                yield _about(over, words, may_keep=True)
        has_only_marks = header and list(header.cells.values())[:3] == _GOOGLE_CLASSROOM
        if choices.ids is None and not columns.ids and not has_only_marks:
            doubtful = {row.number for row in odd}
            pupils = [row for row in rows if row.number not in doubtful]
            if ids := possible_ids(header, pupils, columns)[: columns.lists]:
                where = listed(map(roster.describe, ids))
                yield Doubt(f"Does column {where} hold the pupils' ids?", ids=tuple(ids))


def _faults(rows: Sequence[Row], columns: Columns) -> Iterator[Doubt]:
    """What has to be left out or mended: no name, too long a name, or one id twice."""
    if nameless := [row for row in rows if not columns.pupils(row)]:
        yield _about(nameless, "has no name." if len(nameless) == 1 else "have no name.")
    by_id = defaultdict(list)
    for row in rows:
        for name, id in columns.pupils(row):
            if len(name) > names.LONGEST_NAME:
                yield _about([row], f"has a name of over {names.LONGEST_NAME} characters.")
            by_id[id].append(row)
    for id, sharing in by_id.items():
        if id and len(sharing) > 1:
            words = f"{_in_words(sharing)} share the id {quoted(id)}, but an id is one pupil's."
            yield Doubt(words, tuple(row.number for row in sharing[1:]))


def _odd_rows(roster: Roster) -> Iterator[Row]:
    """The rows that are unlike the rest, and have no id or address to show that they are pupils."""
    named = [(row, *pupil) for row in roster.taken for pupil in roster.columns.pupils(row)[:1]]
    vouched = {row.number for row, _, id in named if _is_data(id) or "@" in str(row)}
    full_names = most(" " in name for row, name, _ in named if row.number in vouched or not vouched)
    plain_names = most(not name[0].isdigit() for _, name, _ in named)
    roles = _role_column(roster.header, roster.taken)
    as_pupils = {row.number for row in roster.taken if row[roles].casefold() in _PUPILS}
    for row, name, _ in named:
        is_first = not roster.header and row is roster.taken[0]
        unlike = (
            _NO_NAME_HAS.search(" ".join(names.words(name[:200])))
            or (plain_names and name[0].isdigit())
            or (full_names and " " not in name and (vouched or is_first or len(row.cells) > 1))
            or (is_first and _may_be_headings(row, roster.taken[1:]))
        )
        has_another_role = as_pupils and row[roles] and row.number not in as_pupils
        if has_another_role or (unlike and row.number not in vouched):
            yield row


def _may_be_headings(first: Row, rest: Sequence[Row]) -> bool:
    """Whether a first row has a known heading, or a word over a column of numbers or addresses."""
    return any(
        role(cell) == "other"
        or (len(first.cells) > 1 and not _is_data(cell) and most(_is_data(row[at]) for row in rest))
        for at, cell in first.cells.items()
    )


def _is_data(cell: str) -> bool:
    return " " not in cell and bool(re.search(r"[\d@]", cell))


def _in_words(rows: Sequence[Row]) -> str:
    """Some rows, at the start of a sentence."""
    if len(rows) == 1:
        return f"Row {rows[0].number}, {quoted(rows[0])},"
    return f"Rows {abridged([str(row.number) for row in rows], 8)}"


def _about(rows: Sequence[Row], words: str, *, may_keep: bool = False) -> Doubt:
    words = f"{_in_words(rows)} {words}"
    if len(rows) > 1:
        words += f" They read {abridged([quoted(row) for row in rows], 3)}."
    return Doubt(words, tuple(row.number for row in rows), may_keep)


def _notes(roster: Roster, choices: Choices) -> Iterator[str]:
    """Whatever was decided without the teacher."""
    table, header, columns = roster.table, roster.header, roster.columns
    if len(table.worksheets) > 1:
        yield f"Only the worksheet {quoted(table.worksheet)} was read."
    if table.encoding:
        called = ", ".join(filter(None, [ENCODINGS.get(table.encoding), table.encoding]))
        affected = [name for name, _ in roster.pupils if not name.isascii()]
        check = f"Check the names that depend on that: {roll(affected, _MOST_NAMED)}."
        yield f"The file was read as {called}. {check if affected else 'No name depends on that.'}"
    if choices.names is None and not roster.doubts:
        chosen = listed(map(roster.describe, columns.names))
        if not header and len(table.columns) > 1:
            yield f"There is no known heading. The names were taken from column {chosen}."
        elif header and len(columns.names) == 1 and role(header[columns.names[0]]) != "whole":
            yield f"The only column of names is {chosen}."
    settled = {row.number for row in roster.taken} | choices.skip
    left = [row for row in table.rows if row.number not in settled and row is not header]
    if hidden := [row for row in left if row.hidden]:
        was = "was" if len(hidden) == 1 else "were"
        yield f"{_in_words(hidden)} {was} hidden in the workbook, and so left out."
    passed = [row for row in left if not row.hidden]
    for row in passed[:_MOST_NAMED]:
        yield f"{_in_words([row])} was not taken for a pupil."
    if more := len(passed[_MOST_NAMED:]):
        yield f"The same goes for {counted(more, 'more row')}."
