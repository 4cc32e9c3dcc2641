"""What was set, which decides the gradebook's columns and what each file counts for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Literal

from ..._support.words import listed, quoted
from ...errors import DominoError
from ...questions.catalogue import entries
from ...questions.code.own import OwnExercises
from ...questions.generate import Spec
from .. import names
from ..paper import lesson_name
from ..pupil.handin import HandIn
from ..sheets.classfile import ClassFile, Pupil
from ..sheets.codes import Code, check_lesson
from ..sheets.dealing import deal_again
from .collecting import Batch, Work
from .notebooks import Notebook

_GIVE_FILE = "For exercises of your own, give their file with --exercises."


@dataclass(frozen=True, eq=False)
class Task:
    """One piece of work: a sheet, or a lesson's game exercises, or some Python."""

    kind: Literal["sheet", "exercises", "python"]
    name: str
    """What it is called in the gradebook."""
    label: str
    """What it is called in a sentence."""
    title: str
    """What is at the head of a page that is about nothing else."""
    questions: Mapping[str, str] = field(default_factory=dict)
    """The title of each, by its name in a hand-in."""
    lesson: int | None = None
    work: Hashable = None
    """If class files set it, their `work`. It is then set only for the pupils in them."""

    @cached_property
    def columns(self) -> list[Column]:
        """Its questions in the gradebook."""
        prefix = f"{self.name}-" if self.kind == "sheet" else ""
        return [Column(self, key, prefix + key, title) for key, title in self.questions.items()]


@dataclass(frozen=True, eq=False)
class Column:
    """One question of the gradebook. `key` is its name in a hand-in."""

    task: Task
    key: str
    heading: str
    title: str


class SetWork:
    """The tasks. Class files and `lessons` say what they are; with neither, whatever has come."""

    def __init__(
        self,
        batch: Batch,
        classes: Sequence[ClassFile] = (),
        lessons: Collection[int] = (),
        own: Sequence[OwnExercises] = (),
    ) -> None:
        self._told = bool(classes or lessons)
        self._sheets: dict[Hashable, Task] = {}
        self._holders: dict[Code, list[tuple[Task, Pupil]]] = defaultdict(list)
        chosen = set(map(check_lesson, lessons))
        arrived = _lessons_in(batch)
        any_sheet = any(isinstance(work, HandIn) and work.code for work in batch.works.values())
        if not self._told:
            chosen = arrived
        elif classes and not any_sheet and (arrived or chosen or own):
            # No sheet has come, so the class files are here only to say who is in the class.
            chosen = chosen or arrived & {group.lesson for group in classes} or arrived
            classes = ()
        for group in sorted(classes, key=lambda group: bool(group.seed)):
            self._add_class(group)
        self._games = {n: _lesson_task(n, "exercises") for n in sorted(chosen)}
        self._python = {n: _lesson_task(n, "python") for n in sorted(chosen)}
        self._own = {each.module: _own_task(each) for each in own}
        self._named_by_teacher = set(lessons)
        self.other_lessons = arrived - chosen
        """The lessons whose exercises have come, though they were not set."""

    def _add_class(self, group: ClassFile) -> None:
        if group.work not in self._sheets:
            taken = {task.name for task in self._sheets.values()}
            apart = next(each for each in _suffixes(group) if group.name + each not in taken)
            label = group.title if group.lesson is None else f"Lesson {group.lesson} sheet"
            self._sheets[group.work] = Task(
                "sheet",
                group.name + apart,
                label=f"{label} {apart}".strip(),
                title=group.title,
                questions={str(n): title for n, title in enumerate(group.headings, 1)},
                lesson=group.lesson,
                work=group.work,
            )
        for pupil in group.pupils:
            self._holders[pupil.code].append((self._sheets[group.work], pupil))

    def tasks(self, attempted: Collection[Task]) -> list[Task]:
        """The tasks in order. Those that the teacher did not name count only once attempted."""
        sheets = list(self._sheets.values())
        of_lessons = [
            task
            for task in (*self._games.values(), *self._python.values())
            if task.questions and (task in attempted or task.lesson in self._named_by_teacher)
        ]
        tasks = [*sheets, *of_lessons, *self._own.values()]
        return sorted(tasks, key=lambda task: (task.lesson is None, task.lesson, task.kind))

    def parts(self, work: Work) -> list[Task]:
        """The tasks that a file answers. If there are none, DominoError says why."""
        if isinstance(work, Notebook):
            return self._in_notebook(work)
        if work.code:
            return [self._sheet(work, work.code)]
        python = (*self._python.values(), *self._own.values())
        found = [task for task in python if not work.python.keys().isdisjoint(task.questions)]
        if work.lesson in self._games:
            found.insert(0, self._games[work.lesson])
        if found:
            return found
        if work.lesson is not None:
            raise _not_set([work.lesson])
        if not work.python:
            raise DominoError("It has no answers: no exercise had been checked.")
        raise DominoError(f"It has none of the course's exercises. {_GIVE_FILE}")

    def specs(self, work: HandIn, code: Code) -> list[Spec]:
        """The questions on a sheet: the teacher's own copy, if there is a class file."""
        holder = self._holder(work, code)
        return holder[1].specs if holder else deal_again(code, work.draws)

    def _holder(self, work: HandIn, code: Code) -> tuple[Task, Pupil] | None:
        """Two sets of sheets may have a code in common by chance. The name then decides."""
        holders = self._holders.get(code, [])
        if len(holders) > 1:
            holders = sorted(holders, key=lambda each: not names.fits(work.name, each[1].name))
        return holders[0] if holders else None

    def _sheet(self, work: HandIn, code: Code) -> Task:
        if holder := self._holder(work, code):
            return holder[0]
        if self._told or code.lesson is None:
            raise DominoError(
                f"It was not set: sheet {code} ({code.title}), from {quoted(work.name)}, is in "
                "no class file that was given. To mark it, give its class file."
            )
        if code.lesson not in self._sheets:
            numbers = range(1, len(self.specs(work, code)) + 1)
            self._sheets[code.lesson] = Task(
                "sheet",
                code.name,
                label=f"Lesson {code.lesson} sheet",
                title=code.title,
                questions={str(n): f"Question {n}" for n in numbers},
                lesson=code.lesson,
            )
        return self._sheets[code.lesson]

    def _in_notebook(self, notebook: Notebook) -> list[Task]:
        found = [self._python[n] for n in notebook.lessons if n in self._python]
        found += [task for module, task in self._own.items() if notebook.mentions(module)]
        if found:
            return found
        if notebook.lessons:
            raise _not_set(notebook.lessons)
        raise DominoError(
            f"It is a notebook, but it has none of the course's Python exercises. {_GIVE_FILE}"
        )


def _suffixes(group: ClassFile) -> Iterator[str]:
    """Ways to tell a sheet from an earlier one with its name, such as "(resit)"."""
    yield ""
    if group.seed:
        yield f"({names.slug(group.seed)})"
    yield from (f"({number})" for number in count(2))


def _lessons_in(batch: Batch) -> set[int]:
    """The lessons whose exercises have come."""
    found: set[int] = set()
    for work in batch.works.values():
        if isinstance(work, Notebook):
            found.update(work.lessons)
        elif work.lesson is not None and not work.code:
            found.add(work.lesson)
    return found


def _not_set(lessons: Sequence[int]) -> DominoError:
    return DominoError(
        f"It was not set: it has the exercises of lesson {listed(lessons)}. To mark those too, "
        f"choose them in the desk, or add --lesson {lessons[0]}."
    )


def _lesson_task(lesson: int, kind: Literal["exercises", "python"]) -> Task:
    part, words = ("game", "exercises") if kind == "exercises" else ("python", "Python exercises")
    mine = (e for e in entries().values() if (e.lesson.number, e.part) == (lesson, part))
    return Task(
        kind,
        f"{lesson:02}-{kind}",
        label=f"Lesson {lesson} {words}",
        title=lesson_name(lesson),
        questions={each.id: each.title for each in mine},
        lesson=lesson,
    )


def _own_task(own: OwnExercises) -> Task:
    label = f"Python exercises in {own.module}"
    questions = {id: each.title for id, each in own.exercises.items()}
    return Task("python", own.module, label=label, title=label, questions=questions)
