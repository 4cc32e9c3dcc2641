"""Every question in the course, by id. An id starts with its lesson's number, and never changes."""

import tomllib
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from .._support.syllabus import LESSONS, Lesson
from .._support.words import quoted
from ..errors import DominoError
from .code import EXERCISES
from .kinds import build
from .question import Question


@dataclass(frozen=True)
class Entry:
    """A question's place in the course. Its title is its heading in `solutions/`."""

    id: str
    title: str
    part: Literal["lesson", "game", "python"]
    """Asked in the lesson, or among the exercises as a game question or in Python."""
    spec: dict[str, Any]

    @property
    def lesson(self) -> Lesson:
        return LESSONS[int(self.id[:2])]

    @property
    def worked_answer(self) -> str:
        """A link to the worked answer, from any notebook of the course."""
        return f"../solutions/{self.lesson.link_to(self.title)}"

    def question(self) -> Question:
        if self.part == "python":
            raise DominoError(f'{self.id} is a Python exercise: use check("{self.id}", function).')
        return build(self.spec)


@cache
def entries() -> dict[str, Entry]:
    """All the entries, in the order of the course."""
    found = []
    for file in sorted(files(__package__).joinpath("bank").iterdir(), key=lambda f: f.name):
        if file.name.endswith(".toml"):
            for id, spec in tomllib.loads(file.read_text(encoding="utf-8")).items():
                title, in_lesson = spec.pop("title"), spec.pop("in_lesson", False)
                found.append(Entry(id, title, "lesson" if in_lesson else "game", spec))
    found += [Entry(each.id, each.title, "python", {}) for each in EXERCISES.values()]
    return {each.id: each for each in sorted(found, key=lambda each: each.id[:2])}


def entry(id: str) -> Entry:
    if not isinstance(id, str) or id not in entries():
        near = "".join(f' Did you mean "{n}"?' for n in get_close_matches(str(id), entries(), 1))
        raise DominoError(f"There is no question called {quoted(id)}.{near}")
    return entries()[id]
