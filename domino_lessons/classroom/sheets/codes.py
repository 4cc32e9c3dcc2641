"""Sheet codes: digits, which are easy to read aloud and cannot spell anything.

The first digits give the sheet, whether it is a test, the level and whether there are hints. Four
choose the tiles. The last two are a check, as in a bank account number: it catches any one wrong
digit and any two swapped. The first edition of the sheets has eight digits. All others have ten, so
that a digit left out never makes another code.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import Self

from ..._support.syllabus import LESSONS
from ..._support.words import quoted
from ...errors import DominoError
from ..paper import lesson_name

SERIALS = 10_000
_FIRST_EDITION_LESSONS = 14
_SHEETS = {
    ("lesson", False): range(100),
    ("lesson", True): range(100, 200),
    ("own", True): range(200, 500),
    ("own", False): range(500, 1500),
}
"""The 1,500 sheets that ten digits have room for, by whose they are and whether they are tests."""


def fingerprint(digest: str, *, test: bool) -> int:
    """What a code holds of a teacher's questions, so that it does not open others."""
    return int(digest, 16) % len(_SHEETS["own", test])


def check_lesson(lesson: object) -> int:
    if type(lesson) is not int or not 0 <= lesson < len(LESSONS):
        last = len(LESSONS) - 1
        raise DominoError(f"There is no lesson {quoted(lesson)}: choose from 0 to {last}.")
    return lesson


@dataclass(frozen=True)
class Code:
    """All that decides what is on a sheet, apart from a teacher's own questions."""

    lesson: int | None
    """None for a teacher's own sheet."""
    level: int
    hints: bool
    serial: int
    edition: int = 1
    fingerprint: int = 0
    """For a teacher's own sheet, a number that comes from its questions."""
    test: bool = False
    """Whether the pupil is told nothing about their answers."""

    @property
    def title(self) -> str:
        """What the sheet is called in a sentence, as far as the code can tell."""
        return "A teacher's own sheet" if self.lesson is None else lesson_name(self.lesson)

    def __str__(self) -> str:
        sheets = _SHEETS["own" if self.lesson is None else "lesson", self.test]
        sheet = sheets[self.fingerprint if self.lesson is None else self.lesson]
        start = 10 if self.edition == 1 else 1000
        setting = start + 6 * sheet + 2 * (self.level - 1) + int(self.hints)
        body = setting * SERIALS + self.serial
        digits = f"{body}{98 - body * 100 % 97:02}"
        if self.edition == 1:
            return f"{digits[:4]}-{digits[4:]}"
        return f"{digits[:4]}-{digits[4:7]}-{digits[7:]}"

    @classmethod
    def read(cls, text: str) -> Self:
        """The code as someone has typed it, with any spaces or dashes."""
        plain = unicodedata.normalize("NFKC", text[:100]).upper()
        digits = re.sub(r"[\W_]", "", plain).translate(str.maketrans("OIL", "011"))
        if len(digits) not in (8, 10) or not digits.isdecimal():
            given = f", and {quoted(text)} does not" if text.strip() else ""
            raise DominoError(f"A sheet code has ten digits or eight digits{given}.")
        edition, start = (1, 10) if len(digits) == 8 else (2, 1000)
        setting, serial = divmod(int(digits[:-2]), SERIALS)
        sheet, rest = divmod(setting - start, 6)
        level, hints = rest // 2 + 1, bool(rest % 2)
        checked = int(digits) % 97 == 1 and 2 <= int(digits[-2:]) <= 98
        if not checked or sheet < 0 or (edition == 1 and sheet >= _FIRST_EDITION_LESSONS):
            raise DominoError(f"{quoted(text)} is not a sheet code. Check each digit.")
        whose, test = next(sort for sort, sheets in _SHEETS.items() if sheet in sheets)
        number = _SHEETS[whose, test].index(sheet)
        if whose == "own":
            return cls(None, level, hints, serial, edition, fingerprint=number, test=test)
        if number >= len(LESSONS):
            raise DominoError(f"{quoted(text)} is for a lesson that this copy of the course lacks.")
        return cls(number, level, hints, serial, edition, test=test)
