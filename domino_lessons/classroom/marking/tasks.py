"""What was set, which decides the gradebook's columns and what each file counts for."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, count
from typing import Literal

from ..._support.words import listed, quoted
from ...errors import DominoError
from ...questions.catalogue import entries
from ...questions.kinds import build
from ...questions.question import Question
from .. import names
from ..book import Book
from ..pupil.handin import HandIn
from ..sheets.codes import Code, check_lesson
from ..sheets.sheet import Copy, Sheet
from ..sheets.stock import SHEETS, deal_again
from .collecting import Notebook, Work

GIVE_FILE = "For exercises of your own, give their file with --exercises."


@dataclass(eq=False)
class Task:
    """One piece of work: a sheet, or a lesson's game exercises, or some Python."""

    kind: Literal["sheet", "exercises", "python"]
    name: str
    """What it is called in the gradebook."""
    label: str
    """What it is called in a sentence."""
    questions: Mapping[str, str]
    """The title of each, by its name in a hand-in."""
    lesson: int | None = None
    sheet: Sheet | None = None

    def __post_init__(self) -> None:
        self.key = self.sheet.key if self.sheet else self.name
        self.subject = self.sheet.subject if self.sheet else self.name
        self.has_tries = not self.sheet.test if self.sheet else self.kind == "exercises"
        """Whether the teacher may choose which try earns the mark."""
        self.columns = {self.heading(question): question for question in ("", *self.questions)}

    def heading(self, question: str) -> str:
        """The gradebook's column for one question or, with "", for the whole task."""
        if not question:
            return f"{self.name} score"
        return f"{self.name}-{question}" if self.sheet else question


@cache
def lesson_task(lesson: int, kind: Literal["exercises", "python"]) -> Task:
    part, words = ("game", "exercises") if kind == "exercises" else ("python", "Python exercises")
    name = f"{check_lesson(lesson):02}-{kind}"
    mine = (e for e in entries().values() if (e.lesson.number, e.part) == (lesson, part))
    return Task(kind, name, f"Lesson {lesson} {words}", {e.id: e.title for e in mine}, lesson)


@cache
def _exercise(id: str) -> Question:
    return entries()[id].question()


class SetWork:
    """The tasks of a book. While nothing is set, whatever comes is taken to have been."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._sheets: dict[str, Task] = {}
        self._copies: dict[Code, list[tuple[Task, Copy | None]]] = defaultdict(list)
        self.holders: dict[Task, set[str]] = defaultdict(set)
        """The keys of those for whom a sheet is set. Any task that is not here is set for all."""
        for entry in (entry for entry in book.sheets if not entry.withdrawn):
            task = self._sheet_task(entry.sheet)
            for copy in entry.copies:
                self._copies[copy.code].append((task, copy))
                self.holders[task].add(copy.pupil)
        self._own = [
            Task("python", module, f"Python exercises in {module}", questions)
            for module, questions in book.own_exercises.items()
        ]
        self._games = {int(name[:2]) for name in book.exercises if name.endswith("exercises")}
        for file in (file for file in book.files.values() if file.unasked and not file.removed):
            self._games.update(self.lessons_of(file.work))
            if (code := file.code) and code.lesson in SHEETS and code not in self._copies:
                self._copies[code] = [(self._sheet_task(Sheet(code.lesson, test=code.test)), None)]
        self._python = self._games | {int(name[:2]) for name in book.exercises}

    def _sheet_task(self, sheet: Sheet) -> Task:
        if sheet.key not in self._sheets:
            taken = {task.name for task in self._sheets.values()}
            aside = names.slug(f"test {sheet.seed}" if sheet.test else sheet.seed or "2")
            suffixes = chain(["", f"({aside})"], (f"({number})" for number in count(2)))
            apart = next(each for each in suffixes if sheet.name + each not in taken)
            titles = {str(n): f"Question {n}" for n in range(1, sheet.size + 1)}
            if sheet.own:
                titles = {str(n): f"{n}. {q.title}" for n, q in enumerate(sheet.own.questions, 1)}
            name, label = sheet.name + apart, f"{sheet.label} {apart}".strip()
            self._sheets[sheet.key] = Task("sheet", name, label, titles, sheet.lesson, sheet)
        return self._sheets[sheet.key]

    def tasks(self, attempted: set[Task]) -> list[Task]:
        named = {lesson_task(int(name[:2]), name[3:]) for name in self._book.exercises}
        tasks = list(dict.fromkeys([*self._sheets.values(), *self._own, *named, *attempted]))
        tasks.sort(key=lambda task: (task.lesson is None, task.lesson, task.kind))
        return [task for task in tasks if task.questions]

    def counting(self, task: Task) -> str:
        """Which try earns the mark. In a test, a pupil may change an answer until the end."""
        return self._book.counting.get(task.subject, "last") if task.has_tries else "last"

    def lessons_of(self, work: Work | None) -> Sequence[int]:
        if not isinstance(work, Notebook):
            return [work.lesson] if work and not work.code and work.lesson is not None else []
        if not any(work.mentions(task.name) for task in self._own):
            return work.lessons
        # In a lecturer's exercises, a function that has the name of one of ours is only a helper.
        ids = {lesson: lesson_task(lesson, "python").questions for lesson in work.lessons}
        return [lesson for lesson in ids if any(map(work.mentions, ids[lesson]))]

    def parts(self, work: Work) -> list[Task]:
        """The tasks that a file answers. If there are none, DominoError says why."""
        if isinstance(work, HandIn) and work.code:
            return [self._sheet_of(work, work.code)[0]]
        lessons = self.lessons_of(work)
        python = [lesson_task(n, "python") for n in lessons if n in self._python]
        if isinstance(work, Notebook):
            found = python + [task for task in self._own if work.mentions(task.name)]
        else:
            found = [lesson_task(n, "exercises") for n in lessons if n in self._games]
            every = [*(lesson_task(n, "python") for n in self._python), *self._own]
            found += [task for task in every if work.python.keys() & task.questions.keys()]
        if found or python:
            return found or python
        if lessons:
            raise DominoError(
                f"It was not set: it has the exercises of lesson {listed(lessons)}. To mark those "
                f"too, choose them in the desk, or add --lesson {lessons[0]}."
            )
        if isinstance(work, HandIn) and not work.python:
            raise DominoError("It has no answers: no exercise had been checked.")
        raise DominoError(f"It has none of the course's Python exercises. {GIVE_FILE}")

    def questions(self, task: Task, work: HandIn) -> dict[str, Question]:
        """What a pupil was asked. A sheet is the teacher's own copy, if the book has it."""
        if not work.code:
            return {id: _exercise(id) for id in task.questions}
        if copy := self._sheet_of(work, work.code)[1]:
            asked = copy.questions(len(task.questions))
        else:
            asked = list(map(build, deal_again(work.code, work.draws)))
        return dict(zip(task.questions, asked, strict=True))

    def _sheet_of(self, work: HandIn, code: Code) -> tuple[Task, Copy | None]:
        if copies := self._copies.get(code):
            # Two sets of sheets may have a code in common by chance. The name then decides.
            fitting = (each for each in copies if each[1] and names.fits(work.name, each[1].name))
            return next(fitting, copies[0]) if len(copies) > 1 else copies[0]
        for entry in self._book.sheets:
            if any(copy.code == code for copy in entry.copies):
                raise DominoError(f"It is for {entry.sheet}, which you have withdrawn.")
        raise DominoError(
            f"It was not set: sheet {code} ({code.title}), from {quoted(work.name)}, is in no "
            "class file that was given. To mark it, give its class file."
        )
