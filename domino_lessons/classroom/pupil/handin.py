"""The file that a pupil hands in. It holds answers as they were given, and no verdicts."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from ..._support.records import check_version, part, read_as
from ...errors import DominoError
from .. import names
from ..sheets.codes import Code, check_lesson

FORMAT, VERSION = "domino-lessons-hand-in", 1
MOST_TRIES = 40
PLAYER = "player"
"""The name in `HandIn.python` of a tournament player, and the name that its script gives it."""
T = TypeVar("T")


@dataclass(frozen=True)
class Try:
    """One answer to one question."""

    answer: str
    hints: int = 0
    at: str = ""


def first_and_last(tries: list[T]) -> list[T]:
    """At most MOST_TRIES, leaving out those in the middle."""
    half = MOST_TRIES // 2
    return tries if len(tries) <= MOST_TRIES else tries[:half] + tries[-half:]


@dataclass(frozen=True)
class HandIn:
    """One pupil's answers to a sheet or, with no code, to a lesson's exercises."""

    name: str
    lesson: int | None
    """None for a teacher's own sheet or exercises."""
    answers: Mapping[str, list[Try]]
    """By the question's id or, on a sheet, its number. The oldest try is first."""
    code: Code | None = None
    draws: tuple[int, ...] = ()
    made: str = ""
    python: Mapping[str, Try] = field(default_factory=dict)
    """For each Python exercise, a script that defines the answer and checks it."""

    @property
    def file_name(self) -> str:
        """What the download is called."""
        if self.lesson is None:
            what = f"own-sheet-{self.code.fingerprint}" if self.code else "own-exercises"
        else:
            what = f"lesson-{self.lesson:02}-{'sheet' if self.code else 'exercises'}"
        return f"{what}-{names.slug(self.name)}.json"

    @property
    def moments(self) -> set[tuple[str, str]]:
        """When each question was first answered, which is the same in every download of it."""
        firsts = {id: tries[0] for id, tries in self.answers.items() if tries} | dict(self.python)
        return {(id, first.at) for id, first in firsts.items() if first.at}

    def record(self) -> dict[str, Any]:
        """What `read` makes this hand-in from."""
        whole: dict[str, Any] = {"format": FORMAT, "version": VERSION, "name": self.name}
        if self.lesson is not None:
            whole["lesson"] = self.lesson
        if self.code:
            whole |= {"code": str(self.code), "draws": list(self.draws)}
        whole["made"] = self.made
        whole["answers"] = {
            id: [dict(vars(each)) for each in tries] for id, tries in self.answers.items()
        }
        if self.python or (self.lesson is None and not self.code):
            whole["python"] = {id: dict(vars(script)) for id, script in self.python.items()}
        return whole

    def write(self) -> bytes:
        """The file. It is plain ASCII, which no editor can spoil by its choice of encoding."""
        return json.dumps(self.record(), indent=1).encode()

    @classmethod
    def read(cls, record: Any) -> Self:
        """The hand-in in a parsed file. Fields that it does not know are ignored."""
        check_version(record, VERSION)
        name = names.tidy(part(record, "name", str)[: names.LONGEST_NAME])
        if not name:
            raise DominoError("It has no pupil's name in it.")
        code = Code.read(part(record, "code", str)) if "code" in record else None
        lesson = code.lesson if code else None
        if not code and ("lesson" in record or "python" not in record):
            lesson = check_lesson(part(record, "lesson", int))
        stored = part(record, "answers", dict[str, list[Try]])
        answers = {id: first_and_last(tries) for id, tries in stored.items()}
        python = part(record, "python", dict[str, Try], {})
        return read_as(
            cls, record, name=name, lesson=lesson, code=code, answers=answers, python=python
        )
