"""From a file to rows and columns. Nothing here decides who is a pupil."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..._support.words import listed, quoted
from ...errors import DominoError
from .headings import ROWS_SEARCHED, find_header, roles
from .rows import SAVE_AS, Row, filled
from .text import decode
from .workbook import worksheets

LARGEST_ROSTER = 5_000_000
_OTHER_FILES = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8")


@dataclass(frozen=True)
class Table:
    """What a file holds."""

    rows: list[Row]
    encoding: str = ""
    """The one that was taken for a text file that is not Unicode."""
    worksheet: str = ""
    worksheets: tuple[str, ...] = ()

    @property
    def columns(self) -> list[int]:
        """Those that have something in them."""
        return sorted({column for row in self.rows for column in row.cells})


def read_table(data: bytes, *, encoding: str | None = None, worksheet: str | None = None) -> Table:
    """The table in a CSV, TSV or xlsx file. A plain list is a table of one column."""
    try:
        if len(data) > LARGEST_ROSTER:
            raise DominoError("It is over 5 MB. Copy the names to a file of their own.")
        if data.startswith(_OTHER_FILES):
            raise DominoError(f"It is an old Excel file, a document or a picture. {SAVE_AS}")
        if data.startswith(b"PK\3\4"):
            table = _from_workbook(data, worksheet)
        else:
            decoded = decode(data, encoding)
            table = Table(_from_text(decoded.text), decoded.encoding)
        if not table.rows:
            raise DominoError("There are no names in it.")
    except DominoError as error:
        raise type(error)(f"The class list could not be read. {error}") from None
    return table


def _from_workbook(data: bytes, title: str | None) -> Table:
    sheets = worksheets(data)
    if title is None:
        title = max(sheets, key=lambda each: bool(find_header(sheets[each])), default="")
    elif title not in sheets:
        known = listed(map(quoted, sheets))
        raise DominoError(f"It has no worksheet called {quoted(title)}, only {known}.")
    return Table(sheets.get(title, []), worksheet=title, worksheets=tuple(sheets))


def _from_text(text: str) -> list[Row]:
    text = re.sub(r'(?i)\A"?sep=."?', "", text.lstrip("\ufeff"))
    if re.search("[\0-\x08]", text) or re.match(r'\s*(\{\s*"|\[\s*[{"]|<[!?]|<html|<table)', text):
        raise DominoError(f"It is not a table or a list of names. {SAVE_AS}")
    lines = re.split(r"\r{0,2}\n|\r", text)
    return filled(_split(lines, _separator(lines)))


def _split(lines: list[str], sign: str) -> Iterator[Row]:
    # The last line is there to be swallowed by a quotation that never ends.
    source = io.StringIO("\n".join((*lines, "\0")))
    try:
        for number, cells in enumerate(
            csv.reader(source, delimiter=sign, skipinitialspace=True), 1
        ):
            if cells and cells[-1].endswith("\n\0"):
                raise DominoError(f"Row {number} opens a quotation and never ends it.")
            if any(cells):
                yield Row.of(number, dict(enumerate(cells)))
    except csv.Error:
        raise DominoError(f"One of its cells is far too long. {SAVE_AS}") from None


def _separator(lines: list[str]) -> str:
    """The sign between cells. A tab stands for none, in a list that has no tabs."""
    top = [line[:10_000] for line in lines if line.strip()][: 2 * ROWS_SEARCHED]

    def header(sign: str) -> Row | None:
        cells = (next(csv.reader([line], delimiter=sign)) for line in top)
        return find_header([Row.of(0, dict(enumerate(each))) for each in cells])

    def merit(sign: str) -> tuple[int, bool]:
        found, usual = header(sign), 2 * sum(sign in line for line in top) > len(top)
        return len(roles(found)) if found else 0, usual

    # Colons are common in titles and notes, so they need both a header and most of the lines.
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
