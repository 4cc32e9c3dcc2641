"""Write tables that a spreadsheet or a platform reads as they were meant, and zips of files."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from .names import tidy

Cell: TypeAlias = str | float | None
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_NOT_TEXT = re.compile(_FORMULA.pattern + r"|0\d+$|\d{12,}$|\d{1,2}[-/]\d{1,2}$|\d+[eE]\d+$")
"""What a spreadsheet would run as a formula, or turn into a date or a different number."""


def spreadsheet(rows: Iterable[Iterable[Cell]]) -> bytes:
    """CSV in which text stays text, behind an apostrophe if need be. None is an empty cell."""
    text = io.StringIO()
    # Quoting all text keeps it in one cell where the spreadsheet also splits at semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_plain(cell, _NOT_TEXT) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def for_import(rows: Iterable[Iterable[Cell]]) -> bytes:
    """CSV for a program to read, in which an id such as 007 has no apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows([_plain(cell, _FORMULA) for cell in row] for row in rows)
    return text.getvalue().encode(errors="replace")


def _plain(cell: Cell, unsafe: re.Pattern[str]) -> Cell:
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() else round(cell, 2)
    return f"'{cell}" if isinstance(cell, str) and unsafe.match(cell) else cell


def workbook(worksheets: Mapping[str, Sequence[Sequence[Cell]]]) -> bytes:
    """An Excel file of tables, each with a row of headings. Text is stored as text."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    for title, rows in worksheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for number, column in enumerate(zip(*rows, strict=True), 1):
            longest = max(len(cell) for cell in column if isinstance(cell, str))
            sheet.column_dimensions[get_column_letter(number)].width = min(longest + 2, 50)
        for row in rows:
            cells: list[object] = list(row)
            for place, value in enumerate(row):
                if isinstance(value, str):
                    cells[place] = text = WriteOnlyCell(
                        sheet, re.sub("[\ufffe\uffff]", "", tidy(value))
                    )
                    text.data_type, text.number_format = "s", "@"
            sheet.append(cells)
    book.save(saved := io.BytesIO())
    # Without the time of writing, the same marks give the same file.
    with zipfile.ZipFile(saved) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts["docProps/core.xml"] = re.sub(
        rb"<dcterms:.*</dcterms:\w+>", b"", parts["docProps/core.xml"]
    )
    return zipped(parts, dated=False)


def zipped(files: Mapping[str, bytes], *, dated: bool = True) -> bytes:
    """The files as one download."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(name if dated else zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
