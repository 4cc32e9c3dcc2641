"""What was set, which decides the gradebook's columns and what each file counts for."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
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
from ..book import Book, Received, key_of, subject_of
from ..paper import lesson_name
from ..pupil.handin import HandIn
from ..sheets.codes import Code, check_lesson
from ..sheets.sheet import Copy, Sheet
from ..sheets.stock import deal_again
from .notebooks import Notebook

_GIVE_FILE = "For exercises of your own, give their file with --exercises."


@dataclass(frozen=True, eq=False)
class Task:
    """One piece of work: a sheet, or a lesson's game exercises, or some Python."""

    kind: Literal["sheet", "exercises", "python"]
    key: str
    """What the book knows it by."""
    name: str
    """What it is called in the gradebook."""
    label: str
    """What it is called in a sentence."""
    title: str
    """What is at the head of a page that is about nothing else."""
    questions: Mapping[str, str]
    """The title of each, by its name in a hand-in."""
    subject: str
    """The same for a sheet and its resits."""
    on_platform: str
    """Its column in Canvas or Moodle, which no other work has, even in another book."""
    lesson: int | None = None
    test: bool = False

    def heading(self, question: str) -> str:
        """The gradebook's column for one question or, with "", for the whole task."""
        if not question:
            return f"{self.name} score"
        return f"{self.name}-{question}" if self.kind == "sheet" else question

    @property
    def has_tries(self) -> bool:
        """Whether the teacher may choose which try earns the mark."""
        return not self.test and self.kind != "python"

    @property
    def columns(self) -> dict[str, str]:
        """What `heading` takes, by what it gives."""
        return {self.heading(question): question for question in ("", *self.questions)}


@cache
def lesson_task(lesson: int, kind: Literal["exercises", "python"]) -> Task:
    """A lesson's game exercises, or its Python."""
    part, words = ("game", "exercises") if kind == "exercises" else ("python", "Python exercises")
    name, label = f"{check_lesson(lesson):02}-{kind}", f"Lesson {lesson} {words}"
    mine = (e for e in entries().values() if (e.lesson.number, e.part) == (lesson, part))
    questions = {each.id: each.title for each in mine}
    return Task(kind, name, name, label, lesson_name(lesson), questions, name, label, lesson)


@cache
def _exercise(id: str) -> Question:
    return entries()[id].question()


class SetWork:
    """The tasks of a book. While nothing is set, whatever comes is taken to have been."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._sheets: dict[str, Task] = {}
        self._copies: dict[Code, list[tuple[Task, Copy]]] = defaultdict(list)
        self.holders: dict[Task, set[str]] = defaultdict(set)
        """The keys of those for whom a sheet is set. Any task that is not here is set for all."""
        for entry in (entry for entry in book.sheets if not entry.withdrawn):
            task = self._sheet_task(entry.sheet)
            for copy in entry.copies:
                self._copies[copy.code].append((task, copy))
                self.holders[task].add(copy.pupil)
        self._own = {}
        for module, questions in book.own_exercises.items():
            label = f"Python exercises in {module}"
            self._own[module] = Task(
                "python", module, module, label, label, questions, module, label
            )
        self._undealt: dict[tuple[int | None, bool], Task] = {}
        """The sheets that came unasked, with codes that the book did not give."""
        self.lessons = {int(name[:2]) for name in book.exercises if name.endswith("exercises")}
        """Those whose game exercises the teacher has set."""
        self._games, self._python = set(self.lessons), {int(name[:2]) for name in book.exercises}
        for file in book.files:
            if file.unasked and not file.removed:
                self._take_as_set(file.work)
        came = {n for file in book.files if not file.removed for n in self.lessons_of(file.work)}
        self.other_lessons = came - self._python
        """The lessons whose exercises have come, though they were not set."""

    def _take_as_set(self, work: HandIn | Notebook) -> None:
        self._games.update(self.lessons_of(work))
        self._python.update(self.lessons_of(work))
        code = work.code if isinstance(work, HandIn) else None
        if code and code.lesson is not None and code not in self._copies:
            sheet = Sheet(code.lesson, test=code.test)
            self._undealt[code.lesson, code.test] = self._sheet_task(sheet)

    def _sheet_task(self, sheet: Sheet) -> Task:
        if (key := key_of(sheet)) not in self._sheets:
            taken = {task.name for task in self._sheets.values()}
            asides = ["test" * sheet.test, sheet.seed and names.slug(sheet.seed)]
            aside = "-".join(filter(None, asides))
            suffixes = chain(["", f"({aside or 2})"], (f"({number})" for number in count(2)))
            apart = next(each for each in suffixes if sheet.name + each not in taken)
            label = sheet.title if sheet.own else f"Lesson {sheet.lesson} sheet"
            subject = subject_of(sheet)
            # Two of a teacher's own sheets may have one title. Their subjects are digests.
            details = [label, aside, subject[:4] if sheet.own else ""]
            self._sheets[key] = Task(
                "sheet",
                key=key,
                name=sheet.name + apart,
                label=f"{label} {apart}".strip(),
                title=sheet.title,
                questions={str(n): title for n, title in enumerate(sheet.headings, 1)},
                subject=subject,
                on_platform=" - ".join(filter(None, details)),
                lesson=sheet.lesson,
                test=sheet.test,
            )
        return self._sheets[key]

    def tasks(self, attempted: set[Task]) -> list[Task]:
        """Those that are set, and those that are `attempted`, in order."""
        named = {lesson_task(int(name[:2]), name[3:]) for name in self._book.exercises}
        named |= {task for task in attempted if task.kind != "sheet" and task.lesson is not None}
        tasks = [*self._sheets.values(), *named, *self._own.values()]
        tasks.sort(key=lambda task: (task.lesson is None, task.lesson, task.kind))
        return [task for task in tasks if task.questions]

    def withdraw(self, task: Task) -> None:
        """Take a task out of the gradebook. Its work stays in the book."""
        book = self._book
        for entry in book.sheets:
            entry.withdrawn |= key_of(entry.sheet) == task.key
        book.exercises = [key for key in book.exercises if key != task.key]
        book.own_exercises.pop(task.key, None)
        for file in book.files:
            if file.unasked and not file.removed:
                with suppress(DominoError):
                    file.unasked = task not in self.parts(file)

    def counting(self, task: Task) -> str:
        """Which try earns the mark. In a test, a pupil may change an answer until the end."""
        return "last" if task.test else self._book.counting.get(task.subject, "last")

    def lessons_of(self, work: HandIn | Notebook) -> Sequence[int]:
        """The lessons whose exercises a file has."""
        if isinstance(work, HandIn):
            return [] if work.code or work.lesson is None else [work.lesson]
        if not any(map(work.mentions, self._own)):
            return work.lessons
        # In a lecturer's exercises, a function that has the name of one of ours is only a helper.
        python = (lesson_task(lesson, "python") for lesson in work.lessons)
        return [t.lesson or 0 for t in python if any(map(work.mentions, t.questions))]

    def parts(self, file: Received) -> list[Task]:
        """The tasks that a file answers. If there are none, DominoError says why."""
        work = file.work
        if isinstance(work, HandIn) and work.code:
            return [self._sheet_of(work, work.code)[0]]
        lessons = self.lessons_of(work)
        if isinstance(work, Notebook):
            found = [lesson_task(n, "python") for n in lessons if n in self._python]
            found += [task for module, task in self._own.items() if work.mentions(module)]
        else:
            found = [lesson_task(n, "exercises") for n in lessons if n in self._games]
            python = [*(lesson_task(n, "python") for n in self._python), *self._own.values()]
            found += [t for t in python if not work.python.keys().isdisjoint(t.questions)]
            found = found or [lesson_task(n, "python") for n in lessons if n in self._python]
        if found:
            return found
        if lessons:
            raise DominoError(
                f"It was not set: it has the exercises of lesson {listed(lessons)}. To mark those "
                f"too, choose them in the desk, or add --lesson {lessons[0]}."
            )
        if isinstance(work, HandIn) and not work.python:
            raise DominoError("It has no answers: no exercise had been checked.")
        raise DominoError(f"It has none of the course's Python exercises. {_GIVE_FILE}")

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
            fitting = (each for each in copies if names.fits(work.name, each[1].name))
            return next(fitting, copies[0]) if len(copies) > 1 else copies[0]
        if task := self._undealt.get((code.lesson, code.test)):
            return task, None
        for entry in self._book.sheets:
            if any(copy.code == code for copy in entry.copies):
                raise DominoError(f"It is for {entry.sheet}, which you have withdrawn.")
        raise DominoError(
            f"It was not set: sheet {code} ({code.title}), from {quoted(work.name)}, is in no "
            "class file that was given. To mark it, give its class file."
        )
