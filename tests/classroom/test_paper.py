"""What is printed for a class."""

import html
import re

from classroom_samples import sample_class

from domino_lessons.classroom.sheets.own_sheet import read_own_sheet
from domino_lessons.classroom.sheets.printing import files_for
from domino_lessons.classroom.sheets.sheet import Sheet

SITE = "https://example.org/notebooks/my_sheet.html"


def printed(sheet, name):
    book = sample_class(["Ann Lee", "Jon Ray"], **vars(sheet))
    page = files_for(book, book.sheets[0])[name].decode()
    return html.unescape(re.sub(r"<[^>]+>", "", page.partition("<body>")[2]))


def test_each_slip_has_the_address():
    assert printed(Sheet(1, site=SITE), "codes.html").count(SITE) == 2
    assert printed(Sheet(1), "codes.html").count("Open “My sheet”") == 2


def test_only_a_fifteen_is_written_as_a_sum():
    def pages(what):
        file = f'[a]\nkind = "find"\nwhat = "{what}"\nfive = "2-1 2-2 3-1 4-1 6-5"'
        sheet = Sheet(None, own=read_own_sheet(file.encode(), "a.toml"))
        return printed(sheet, "worksheets.html") + printed(sheet, "teacher-only/key.html")

    runs, fifteens = pages("run"), pages("fifteen")
    assert "3, 4, 5;3, 4, 5" in runs and "+" not in runs and "as a sum" not in runs
    assert "11 + 4;11 + 4" in fifteens and "as a sum" in fifteens
