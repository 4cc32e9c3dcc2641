"""Mark a book. An answer is judged by its question, and never by what a hand-in says of it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from ..._support.words import listed, quoted
from ...errors import DominoError
from ...questions.code.trial import Outcome
from ...questions.question import Question, Verdict
from .. import names
from ..book import Book, HandMark, Pupil, Received
from ..pupil.handin import PLAYER, HandIn, Try
from ..sheets.codes import Code
from .notebooks import Notebook
from .register import Person
from .tasks import SetWork, Task

Judged: TypeAlias = tuple[Try, Verdict]
NOT_RUN = "Its Python was not run. That takes the mark command with --run-code."
_BEST_FIRST = ("right", "not marked", "wrong", "not attempted")
_STORED = {"0": Verdict(False, ""), "1": Verdict(True, "")}


@dataclass
class Sitting:
    """One pupil's work on one task, from all their files."""

    task: Task
    counting: str = "last"
    code: Code | None = None
    tries: dict[str, list[Judged]] = field(default_factory=dict)
    questions: Mapping[str, Question] = field(default_factory=dict)
    """What was asked, if the task is one that gets feedback."""
    python: dict[str, Outcome] = field(default_factory=dict)
    by_hand: dict[str, HandMark] = field(default_factory=dict)
    """By the question, or by "" for the whole score."""

    def counted(self, question: str, counting: str = "") -> Judged | None:
        """The try that is marked."""
        tries = self.tries.get(question)
        return tries[0 if (counting or self.counting) == "first" else -1] if tries else None

    def point(self, question: str, counting: str = "") -> float | None:
        """1 for right, 0 for wrong, and None if there is no answer."""
        if question in self.by_hand and not counting:
            return self.by_hand[question].mark
        if question in self.python:
            return {"right": 1, "wrong": 0}.get(self.python[question].status)
        judged = self.counted(question, counting)
        return int(judged[1].right) if judged else None

    @cached_property
    def score(self) -> float | None:
        """None while some of it could not be marked."""
        if "" in self.by_hand:
            return self.by_hand[""].mark
        for id, outcome in self.python.items():
            if outcome.status == "not marked" and id not in self.by_hand:
                return None
        return sum(self.point(question) or 0 for question in self.task.questions)


@dataclass
class MarkedWork:
    """One row's marks for the `tasks` that were set for it. A missing task has no sitting."""

    person: Person
    tasks: list[Task]
    sittings: dict[Task, Sitting]
    has_notebook_to_run: bool = False

    def only(self, tasks: Collection[Task]) -> MarkedWork:
        """The marks for some of the tasks."""
        sittings = {task: each for task, each in self.sittings.items() if task in tasks}
        kept = [task for task in self.tasks if task in tasks]
        return MarkedWork(self.person, kept, sittings, self.has_notebook_to_run)

    @property
    def best(self) -> list[Sitting]:
        """The sittings that count. Of a sheet and its resits, that is the best."""
        found: dict[str, Sitting] = {}
        for task, sitting in self.sittings.items():
            other = found.setdefault(task.subject, sitting)
            if other is not sitting and (sitting.score or 0) > (other.score or 0):
                found[task.subject] = sitting
        return list(found.values())

    @property
    def score(self) -> float | None:
        """None until it can be known."""
        scores = [sitting.score for sitting in self.best]
        return None if not scores or None in scores else sum(filter(None, scores))

    @property
    def out_of(self) -> int:
        """How many questions were set. A resit adds none."""
        return sum({task.subject: len(task.questions) for task in self.tasks}.values())

    @property
    def status(self) -> str:
        """Whether all the work came in, and could be marked."""
        if not self.sittings:
            if self.has_notebook_to_run:
                return "not marked"
            if self.person.unreadable:
                return "unreadable"
            return "missing" if self.tasks or not self.person.files else "not set"
        if self.score is None:
            return "part marked"
        whole = len(self.best) == len({task.subject for task in self.tasks})
        return "handed in" if whole else "part missing"

    @property
    def right_first_time(self) -> int | None:
        """How many game questions were right at the first try, if any were handed in."""
        firsts = [tries[0][1].right for s in self.best for tries in s.tries.values() if tries]
        return sum(firsts) if any(sitting.tries for sitting in self.best) else None


def merged(histories: Sequence[list[Judged]]) -> tuple[list[Judged], bool]:
    """The tries at one question in several files, in order, and whether the files disagree.

    A file that carries on from another comes after it. Of tries made apart, no clock can be trusted
    to say which was later. So the one that ends right is taken to be, as when progress is restored.
    """
    histories = [tries for tries in histories if tries]
    if len(histories) < 2:
        return histories[0] if histories else [], False
    followed = {given for tries in histories for given, _ in tries[:-1] if given != tries[-1][0]}
    histories.sort(
        key=lambda tries: (
            tries[-1][0] not in followed,
            tries[-1][1].right,
            tries[0][1].right,
            [(given.at, given.answer) for given, _ in tries],
        )
    )
    last = histories[-1][-1]
    once = {given: (given, verdict) for tries in histories for given, verdict in tries}
    endings = {tries[-1][1].right for tries in histories if tries[-1][0] not in followed}
    return [*(each for each in once.values() if each[0] != last[0]), last], len(endings) > 1


def sitting_of(
    person: Person, task: Task, files: Sequence[Received], set_work: SetWork, *, afresh: bool
) -> Sitting:
    """Mark one pupil's files for one task. Unless `afresh`, the book's verdicts will do."""
    if task.kind == "python":
        return _python_sitting(person, task, files)
    by_code: dict[Code | None, list[tuple[Received, HandIn]]] = defaultdict(list)
    for file in files:
        assert isinstance(file.work, HandIn)
        by_code[file.work.code].append((file, file.work))
    sittings = []
    for code, theirs in by_code.items():
        sitting = Sitting(task, set_work.counting(task), code)
        if afresh or any(file.judged_as != task.key for file, _ in theirs):
            sitting.questions = set_work.questions(task, theirs[0][1])
        judged = [_judge(person, sitting, *each) for each in theirs]
        for question in task.questions:
            sitting.tries[question], differ = merged([each[question] for each in judged])
            if differ:
                heading = task.heading(question)
                person.notes.append(f"Two files disagree on {heading}. The right one came last.")
        sittings.append(sitting)
    if len(sittings) == 1:
        return sittings[0]
    person.notes.append(f"Did sheets {listed(by_code)} for {task.name}. The best counts.")
    return max(sittings, key=lambda each: sum(each.point(id) or 0 for id in task.questions))


def _judge(
    person: Person, sitting: Sitting, file: Received, work: HandIn
) -> dict[str, list[Judged]]:
    judged = {}
    for id in sitting.task.questions:
        tries = work.answers.get(id, [])
        if sitting.questions:
            verdicts = [_verdict(sitting.questions[id], given.answer) for given in tries]
            file.judged_as = sitting.task.key
            file.verdicts[id] = "".join("01"[verdict.right] for verdict in verdicts)
        else:
            verdicts = [_STORED.get(each, _STORED["0"]) for each in file.verdicts.get(id, "")]
        judged[id] = list(zip(tries, verdicts, strict=False))
    if unknown := work.answers.keys() - judged.keys():
        some = listed(map(quoted, sorted(unknown)[:3]))
        person.notes.append(f"Has answers to questions that are not known here: {some}.")
    return judged


def _verdict(question: Question, answer: str) -> Verdict:
    try:
        return question.check(answer)
    except DominoError as error:
        return Verdict(False, str(error))


def _python_sitting(person: Person, task: Task, files: Sequence[Received]) -> Sitting:
    """The best answer in any file counts and, among equals, the last."""
    python = {}
    for id in task.questions:
        outcomes = [file.python.get(id) or _not_run(file, id) for file in files[::-1]]
        python[id] = min(outcomes, key=lambda outcome: _BEST_FIRST.index(outcome.status))
    if len(paths := {f.content: f.path for f in files if isinstance(f.work, Notebook)}) > 1:
        person.notes.append(f"More than one notebook counts: {listed(paths.values())}.")
    return Sitting(task, python=python)


def _not_run(file: Received, id: str) -> Outcome:
    if isinstance(file.work, HandIn) and id not in file.work.python:
        return Outcome("not attempted", "It is not in your work.")
    return Outcome("not marked", NOT_RUN)


def python_ids(files: Iterable[Received]) -> set[str]:
    """The exercises for which these files, if they are hand-ins, have Python."""
    return {id for f in files if isinstance(f.work, HandIn) for id in f.work.python} - {PLAYER}


def mark_by_hand(
    book: Book, pupil: Pupil, task: Task, question: str, mark: str, comment: str
) -> None:
    """Give the teacher's mark for one question or, with "", a whole task. No mark takes it back."""
    most, number = 1 if question else len(task.questions), None
    if mark.strip():
        try:
            number = round(float(mark.replace(",", ".")), 2)
        except ValueError:
            number = -1
        if not 0 <= number <= most:
            raise DominoError(f"The mark is a number from 0 to {most}, and {quoted(mark)} is not.")
    key = pupil.key, task.key, question
    revision = book.marks[key].revision + 1 if key in book.marks else 1
    book.marks[key] = HandMark(number, names.tidy(comment), revision)
