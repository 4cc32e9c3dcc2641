"""Write tables that a spreadsheet or a platform reads as they were meant, and zips of files."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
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
        return int(rounded) if (rounded := round(cell, 2)).is_integer() else rounded
    return f"'{cell}" if isinstance(cell, str) and unsafe.match(cell) else cell


def workbook(worksheets: Mapping[str, Sequence[Sequence[Cell]]]) -> bytes:
    """An Excel file of tables, each with a row of headings. Text is stored as text."""
    from xlsxwriter import Workbook

    with Workbook(saved := io.BytesIO(), {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # The same marks, the same file.
        as_text = book.add_format({"num_format": "@"})
        for title, rows in worksheets.items():
            sheet = book.add_worksheet(title)
            for down, row in enumerate(rows):
                for across, cell in enumerate(row):
                    if isinstance(cell, str):  # XlsxWriter takes "<r>…</r>" for its own markup.
                        text = tidy(cell).replace("</r>", "</r> ")
                        sheet.write_string(down, across, text, as_text)
                    elif cell is not None:
                        sheet.write_number(down, across, cell)
            sheet.freeze_panes(1, 1)
            sheet.autofit(400)
    return saved.getvalue()


def zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return saved.getvalue()
