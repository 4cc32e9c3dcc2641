"""From a file to rows and columns, and the row of headings. Nothing here decides who is a pupil."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from ..._support.text import decode
from ..._support.words import listed, quoted
from ...errors import DominoError
from .. import names

LARGEST, MOST_ROWS, MOST_COLUMNS, ROWS_SEARCHED = 5_000_000, 20_000, 200, 30
LIMIT = f"{LARGEST // 10**6} MB, {MOST_ROWS:,} rows or {MOST_COLUMNS} columns"
_TOO_LARGE = f"It has over {LIMIT}. Copy the names to a new file."
_OTHER_FILES = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8")
_SAVE_AS = "Save it as “CSV UTF-8” or as an Excel workbook (.xlsx), and try again."

PUPIL = "student|pupil|learner|child|candidate|participant"
_NAME_ROLES = {"first", "last", "whole"}
_WHOSE = f"(({PUPIL})s?)?(legal|preferred)?"
# Each is matched against a whole heading, without its spaces, accents and punctuation. So
# "First name (guardian)" is no known heading, and its column is never taken unasked.
_HEADINGS = {
    "first": f"{_WHOSE}(first|(first|given|fore|christian|f)names?)|prenom|vorname|voornaam|imie",
    "last": f"{_WHOSE}(last|(last|family|sur|second|l)names?)|nomdefamille|nachname|familienname"
    "|achternaam|apellidos?|cognome|sobrenome|nazwisko|фамилия",
    "whole": f"{_WHOSE}(full|display)?names?|(names?of)?({PUPIL})s?|(parent|guardian)of"
    "|nom(complet)?|nombre(completo)?|nome|naam|eleve|schuler|alumno|имя|фио|ονομα|姓名|氏名|名前",
    "id": f"(({PUPIL})s?|sis|user|sisuser|orgdefined)?id(number)?"
    f"|({PUPIL}|adm|admission|roll)(number|no)|sid|adno|upn",
    "other": "class|form|group|year|set|house|tutor|teacher|section|reggroup|gender|sex|dob"
    "|parent|guardian|carer|mother|father|mobile"
    "|dateofbirth|level|notes?|comments?|email(address)?|phone|username|role",
}
_ASIDE = rf"(?i)\((required|optional|legal|preferred|(sur|last |first )name.*|{PUPIL})\)"


@dataclass(frozen=True)
class Row:
    """A row of a table, numbered from 1. Its cells are those that are not empty, from column 0."""

    number: int
    cells: dict[int, str]
    width: int = 0
    """In a text file, how many cells it has, with the empty ones."""
    hidden: bool = False

    def __getitem__(self, column: int) -> str:
        return self.cells.get(column, "")

    def __str__(self) -> str:
        return " ".join(self.cells.values())


@dataclass(frozen=True)
class Table:
    """What a file holds. It has an `encoding` only if it is text that is not Unicode."""

    rows: list[Row]
    encoding: str = ""
    worksheet: str = ""
    worksheets: tuple[str, ...] = ()


def columns_of(rows: Iterable[Row]) -> list[int]:
    return sorted({column for row in rows for column in row.cells})


def letter(column: int) -> str:
    """What a spreadsheet calls a column: A for 0, and AA for 26."""
    rest, last = divmod(column, 26)
    return (letter(rest - 1) if rest else "") + chr(ord("A") + last)


def is_pupil(cell: str) -> bool:
    return cell.casefold() in PUPIL.split("|")


def role(heading: str) -> str:
    """What the column under a heading holds: a key of `_HEADINGS`, or "" if it is unknown."""

    def known(words: list[str]) -> str:
        word = "".join(words)
        return next((role for role, each in _HEADINGS.items() if re.fullmatch(each, word)), "")

    words = names.words(re.sub(_ASIDE, "", heading[:60]))
    half = len(words) // 2
    both_names = len({known(words[:half]), known(words[half:])} & _NAME_ROLES) == 2
    return known(words) or ("whole" if both_names else "")  # As in "Surname Forename".


def find_header(rows: list[Row]) -> Row | None:
    """The row near the top that has the most known headings, if one of them is of names."""
    top = rows[:ROWS_SEARCHED]

    def merit(row: Row) -> int:
        # "Student" may be a cell in a column of roles, and "Last" may be a surname.
        others = {cell for each in top if each.cells != row.cells for cell in each.cells.items()}
        repeated = {text for at, text in others if row[at] == text and is_pupil(text)}
        known = [text for text in row.cells.values() if role(text) and text not in repeated]
        is_wide_above = any(len(each.cells) > 2 for each in top[: top.index(row)])
        alone = " ".join(known).casefold()
        if alone in ("child", "first", "last") or (is_wide_above and is_pupil(alone)):
            return 0
        roles = set(map(role, known))
        return len(roles) if roles & _NAME_ROLES else 0

    merits = list(map(merit, top))
    if not any(merits):
        return None
    at = merits.index(max(merits))
    under_a_title = merits[at + 1 : at + 2] == [merits[at]]  # Such as "Pupils" above "Name".
    return top[at + 1] if under_a_title else top[at]


@lru_cache(maxsize=1)  # The desk reads a list again after each choice.
def read_table(data: bytes, encoding: str, worksheet: str) -> Table:
    """The table in a CSV, TSV or xlsx file. A plain list is a table of one column."""
    try:
        if len(data) > LARGEST:
            raise DominoError(_TOO_LARGE)
        if data.startswith(_OTHER_FILES):
            raise DominoError(f"It is an old Excel file, a document or a picture. {_SAVE_AS}")
        is_zip = data.startswith(b"PK\3\4")
        table = _from_workbook(data, worksheet) if is_zip else _from_text(data, encoding)
        if not table.rows:
            raise DominoError("There are no names in it.")
        if len(table.rows) > MOST_ROWS or columns_of(table.rows)[-1] >= MOST_COLUMNS:
            raise DominoError(_TOO_LARGE)
    except DominoError as error:
        raise type(error)(f"The class list could not be read. {error}") from None
    return table


def _tidied(cells: Iterable[str]) -> dict[int, str]:
    return {at: tidied for at, text in enumerate(cells) if text and (tidied := names.tidy(text))}


def _filled(rows: Iterable[Row]) -> list[Row]:
    """The rows that are not empty, or enough of them to show that there are too many."""
    return list(islice((row for row in rows if row.cells), MOST_ROWS + 1))


def _from_text(data: bytes, encoding: str) -> Table:
    text, encoding = decode(data, encoding)
    text = re.sub(r'(?i)\A"?sep=."?', "", text.lstrip("\ufeff"))
    if re.search("[\0-\x08]", text) or re.match(r'\s*(\{\s*"|\[\s*[{"]|<[!?]|<html|<table)', text):
        raise DominoError(f"It is not a table or a list of names. {_SAVE_AS}")
    lines = re.split(r"\r{0,2}\n|\r", text)
    is_unicode = encoding.lower().startswith(("utf", "ascii"))
    return Table(_filled(_split(lines, _separator(lines))), "" if is_unicode else encoding)


def _split(lines: list[str], sign: str) -> Iterator[Row]:
    # The last line is there to be swallowed by a quotation that never ends.
    source = io.StringIO("\n".join((*lines, "\0")))
    rows = csv.reader(source, delimiter=sign, skipinitialspace=True)
    try:
        for number, cells in enumerate(rows, 1):
            if cells and cells[-1].endswith("\n\0"):
                raise DominoError(f"Row {number} opens a quotation and never ends it.")
            yield Row(number, _tidied(cells), len(cells))
    except csv.Error:
        raise DominoError(f"One of its cells is far too long. {_SAVE_AS}") from None


def _separator(lines: list[str]) -> str:
    """The sign between cells. A tab stands for none, in a list that has no tabs."""
    top = [line[:10_000] for line in lines if line.strip()][:ROWS_SEARCHED]

    def header(sign: str) -> Row | None:
        cells = (next(csv.reader([line], delimiter=sign)) for line in top)
        return find_header([Row(0, _tidied(each)) for each in cells])

    def merit(sign: str) -> tuple[int, bool]:
        found, usual = header(sign), 2 * sum(sign in line for line in top) > len(top)
        return len(set(map(role, found.cells.values())) - {""}) if found else 0, usual

    # Moodle may use colons. They are common in titles too, so they need a header and most lines.
    headings, usual = merit(":")
    sign = max("\t;,|:" if headings > 1 and usual else "\t;,|", key=merit)
    # "Sample, Ann" is one name, under a lone heading or with the space that a program leaves out.
    if found := header(sign):
        alone = any(line.strip(' "') == str(found) for line in top)
    else:
        alone = not any(re.search(r',[^ ]|"|,.*,|,$', line) for line in top)
    return "\t" if sign == "," and alone else sign


def _from_workbook(data: bytes, title: str) -> Table:
    """The worksheet that is named or, of those with a header, the one that was left open."""
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > 10 * LARGEST:
            raise DominoError(_TOO_LARGE)
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {
                sheet.title: rows
                for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
                if sheet.sheet_state == "visible" and (rows := _filled(_worksheet_rows(sheet)))
            }
    except DominoError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        raise DominoError(f"It is not an Excel workbook, or it is damaged. {_SAVE_AS}") from None
    if title and title not in sheets:
        known = listed(map(quoted, sheets))
        raise DominoError(f"It has no worksheet called {quoted(title)}, only {known}.")
    title = title or max(sheets, key=lambda each: bool(find_header(sheets[each])), default="")
    return Table(sheets.get(title, []), worksheet=title, worksheets=tuple(sheets))


def _worksheet_rows(sheet: Any) -> Iterator[Row]:
    # Only a full load tells which rows are hidden, but it makes every cell of a merged range.
    elements = (element for _, element in iterparse(sheet._get_source()))
    hidden = {each.get("r") for each in elements if each.get("hidden") in ("1", "true")}
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.rows, 1):
        yield Row(number, _tidied(map(_text, cells)), hidden=str(number) in hidden)


def _text(cell: Any) -> str:
    """A cell as Excel shows it."""
    from openpyxl.utils.escape import unescape

    if (value := cell.value) is None:
        return ""
    if type(value) not in (int, float) or value % 1:
        return str(unescape(str(value)))
    if padded := re.fullmatch(r'(?:"(.*)")?(0+)', cell.number_format):
        return (padded[1] or "") + str(int(value)).zfill(len(padded[2]))
    return str(int(value))
