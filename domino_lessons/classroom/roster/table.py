"""From a file to rows and columns. Nothing here decides who is a pupil."""

from __future__ import annotations

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ..._support.text import decode
from ..._support.words import listed, quoted
from ...errors import DominoError
from .. import names
from .headings import PUPIL, roles

LARGEST_ROSTER, MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 5_000_000, 20_000, 200, 500_000
ROWS_SEARCHED = 30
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
    "utf_16_le": "Unicode (UTF-16)",
}
"""Those that a teacher is offered."""
_OTHER_FILES = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8")
_SAVE_AS = "Save it as “CSV UTF-8” or as an Excel workbook (.xlsx), and try again."
_COPY_OUT = "Copy the names to a file of their own."


@dataclass(frozen=True)
class Row:
    """A row of a table, numbered from 1. Its cells are those that are not empty, from column 0."""

    number: int
    cells: dict[int, str]
    width: int
    hidden: bool = False

    @classmethod
    def of(cls, number: int, cells: Mapping[int, str], *, hidden: bool = False) -> Row:
        """A row from its cells as the file has them."""
        filled = {at: tidied for at, text in cells.items() if (tidied := names.tidy(text))}
        return cls(number, filled, len(cells), hidden)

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

    @property
    def columns(self) -> list[int]:
        """Those that have something in them."""
        return sorted({column for row in self.rows for column in row.cells})


def letter(column: int) -> str:
    """What a spreadsheet calls a column: A for 0, and AA for 26."""
    rest, last = divmod(column, 26)
    return (letter(rest - 1) if rest else "") + chr(ord("A") + last)


def find_header(rows: Sequence[Row]) -> Row | None:
    """The row near the top that has the most known headings."""
    top = rows[:ROWS_SEARCHED]

    def merit(row: Row) -> int:
        found = roles(row.cells)
        if len(found) == 1 and len(row.cells) > 1:  # "Student" may be a cell in a column of roles.
            ((column, *_),) = found.values()
            others = [other for other in top if other.cells != row.cells]
            repeated = any(other[column] == row[column] for other in others)
            above = any(other.number < row.number and len(other.cells) > 2 for other in others)
            if repeated or (above and re.fullmatch(PUPIL, row[column].casefold())):
                return 0
        return len(found)

    merits = list(map(merit, top))
    if not any(merits):
        return None
    at = merits.index(max(merits))
    under_a_title = merits[at + 1 : at + 2] == [merits[at]]  # Such as "Pupils" above "Name".
    return top[at + 1] if under_a_title else top[at]


def read_table(data: bytes, *, encoding: str | None = None, worksheet: str | None = None) -> Table:
    """The table in a CSV, TSV or xlsx file. A plain list is a table of one column."""
    try:
        if len(data) > LARGEST_ROSTER:
            raise DominoError(f"It is over {LARGEST_ROSTER // 10**6} MB. {_COPY_OUT}")
        if data.startswith(_OTHER_FILES):
            raise DominoError(f"It is an old Excel file, a document or a picture. {_SAVE_AS}")
        is_zip = data.startswith(b"PK\3\4")
        table = _from_workbook(data, worksheet) if is_zip else _from_text(data, encoding)
        if not table.rows:
            raise DominoError("There are no names in it.")
        if table.columns[-1] >= MOST_COLUMNS:
            raise DominoError(f"It has over {MOST_COLUMNS} columns. {_COPY_OUT}")
    except DominoError as error:
        raise type(error)(f"The class list could not be read. {error}") from None
    return table


def _filled(rows: Iterable[Row]) -> list[Row]:
    """The rows that are not empty. Too many are refused before the rest are read."""
    found = list(islice((row for row in rows if row.cells), MOST_ROWS + 1))
    if len(found) > MOST_ROWS:
        raise DominoError(f"It has over {MOST_ROWS:,} rows.")
    return found


def _from_text(data: bytes, encoding: str | None) -> Table:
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
            if any(cells):
                yield Row.of(number, dict(enumerate(cells)))
    except csv.Error:
        raise DominoError(f"One of its cells is far too long. {_SAVE_AS}") from None


def _separator(lines: list[str]) -> str:
    """The sign between cells. A tab stands for none, in a list that has no tabs."""
    top = [line[:10_000] for line in lines if line.strip()][: 2 * ROWS_SEARCHED]

    def header(sign: str) -> Row | None:
        cells = (next(csv.reader([line], delimiter=sign)) for line in top)
        return find_header([Row.of(0, dict(enumerate(each))) for each in cells])

    def merit(sign: str) -> tuple[int, bool]:
        found, usual = header(sign), 2 * sum(sign in line for line in top) > len(top)
        return len(roles(found.cells)) if found else 0, usual

    # Moodle may use colons. They are common in titles too, so they need a header and most lines.
    headings, usual = merit(":")
    sign = max("\t;,|:" if headings > 1 and usual else "\t;,|", key=merit)
    if sign != ",":
        return sign
    # "Sample, Ann" is one name, under a lone heading or with the space that a program leaves out.
    if found := header(sign):
        alone = any(line.strip(' "') == str(found) for line in top)
    else:
        alone = not any(re.search(r',[^ ]|"|,.*,|,$', line) for line in top)
    return "\t" if alone else sign


def _from_workbook(data: bytes, title: str | None) -> Table:
    """The worksheet that is named or, of those with a header, the one that was left open."""
    from openpyxl import load_workbook

    try:
        _check_unpacked_size(data)
        with warnings.catch_warnings(action="ignore"):
            shown = load_workbook(io.BytesIO(data), data_only=True)
            typed = load_workbook(io.BytesIO(data), read_only=True)
            sheets = {
                sheet.title: rows
                for sheet in sorted(shown.worksheets, key=lambda sheet: sheet is not shown.active)
                if sheet.sheet_state == "visible"
                and (rows := _filled(_worksheet_rows(sheet, typed[sheet.title])))
            }
    except DominoError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        raise DominoError(f"It is not an Excel workbook, or it is damaged. {_SAVE_AS}") from None
    if title is None:
        title = max(sheets, key=lambda each: bool(find_header(sheets[each])), default="")
    elif title not in sheets:
        known = listed(map(quoted, sheets))
        raise DominoError(f"It has no worksheet called {quoted(title)}, only {known}.")
    return Table(sheets.get(title, []), worksheet=title, worksheets=tuple(sheets))


def _check_unpacked_size(data: bytes) -> None:
    """A small file can unpack to millions of cells, or merge them, and each takes time to load."""
    from openpyxl.worksheet.cell_range import CellRange

    archive = zipfile.ZipFile(io.BytesIO(data))
    cells = sum(part.file_size for part in archive.infolist()) // 100
    if cells <= MOST_CELLS:
        xml = b"".join(map(archive.read, archive.infolist()))
        cells = (xml.count(b"<") - xml.count(b"</")) // 2  # Each has an element for its value.
        for span in re.findall(rb"(?:mergeCell|hyperlink)\s[^<>]*?ref=.(\w+:\w+)", xml):
            size = CellRange(span.decode()).size
            cells += size["rows"] * size["columns"]
    if cells > MOST_CELLS:
        raise DominoError(f"It has too many cells. {_COPY_OUT}")


def _worksheet_rows(shown: Any, typed: Any) -> Iterator[Row]:
    """`typed` has the formulas, and gives only cells that exist. `shown` has all the rest."""
    typed.reset_dimensions()
    for number, row in enumerate(typed.rows, 1):
        if filled := [cell for cell in row if cell.value is not None]:
            texts = {c.column - 1: _text(shown.cell(number, c.column), c.value) for c in filled}
            yield Row.of(number, texts, hidden=shown.row_dimensions[number].hidden)


def _text(cell: Any, typed: object) -> str:
    """A cell as Excel shows it."""
    from openpyxl.utils.escape import unescape

    value = cell.value
    if value is None:
        # A formula that was never worked out, and refers to no cell, is someone's text.
        return typed if isinstance(typed, str) and not re.search(r"[A-Z]\$?\d", typed) else ""
    if type(value) not in (int, float) or value % 1:
        return str(unescape(str(value)))
    if padded := re.fullmatch(r'(?:"(.*)")?(0+)', cell.number_format):
        return (padded[1] or "") + str(int(value)).zfill(len(padded[2]))
    return str(int(value))
