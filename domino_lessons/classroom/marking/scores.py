"""One pupil's marks. An answer is judged by its question, never by what a hand-in says of it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self, TypeAlias

from ..._support.words import listed, quoted
from ...errors import DominoError
from ...questions.code.trial import Outcome, best
from ...questions.question import Question, Verdict
from .. import names
from ..book import Book, HandMark
from ..pupil.handin import HandIn, Try
from ..sheets.codes import Code
from .collecting import Received
from .notebooks import Notebook
from .placing import Person
from .tasks import SetWork, Task

Judged: TypeAlias = tuple[Try, Verdict]
NOT_RUN = "Its Python was not run. That takes the mark command with --run-code."
_RIGHT, _WRONG = Verdict(True, ""), Verdict(False, "")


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

    def point(self, question: str, counting: str = "") -> float | None:
        """1 for right, 0 for wrong, and None if there is no answer."""
        if question in self.by_hand and not counting:
            return self.by_hand[question].mark
        if tries := self.tries.get(question):
            return int(tries[0 if (counting or self.counting) == "first" else -1][1].right)
        outcome = self.python.get(question)
        return {"right": 1, "wrong": 0}.get(outcome.status) if outcome else None

    def mark(self, question: str) -> float | None:
        """The gradebook's cell for a question or, with "", for the whole task."""
        return self.point(question) if question else self.score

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

    def only(self, tasks: Collection[Task]) -> Self:
        """The marks for some of the tasks."""
        sittings = {task: each for task, each in self.sittings.items() if task in tasks}
        return type(self)(self.person, [task for task in self.tasks if task in tasks], sittings)

    @cached_property
    def best(self) -> list[Sitting]:
        """The sittings that count. Of a sheet and its resits, that is the best."""
        by_subject = defaultdict(list)
        for task, sitting in self.sittings.items():
            by_subject[task.subject].append(sitting)
        return [max(each, key=lambda s: s.score or 0) for each in by_subject.values()]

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
        if self.sittings:
            whole = len(self.best) == len({task.subject for task in self.tasks})
            return "part marked" if self.score is None else "handed in" if whole else "part missing"
        if any(map(waits_to_run, self.person.files)):
            return "not marked"
        if self.person.unreadable:
            return "unreadable"
        return "missing" if self.tasks or not self.person.files else "not set"

    @property
    def right_first_time(self) -> int | None:
        """How many game questions were right at the first try, if any were handed in."""
        firsts = [tries[0][1].right for s in self.best for tries in s.tries.values() if tries]
        return sum(firsts) if any(sitting.tries for sitting in self.best) else None


def waits_to_run(file: Received) -> bool:
    """Whether it is a notebook that has no marks yet."""
    return isinstance(file.work, Notebook) and not file.python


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


def game_sitting(
    person: Person, task: Task, files: Sequence[Received], set_work: SetWork, *, afresh: bool
) -> Sitting:
    """Mark a pupil's files for a sheet or exercises. Unless `afresh`, the book's verdicts do."""
    by_code = defaultdict(list)
    for file in files:
        assert isinstance(file.work, HandIn)
        by_code[file.code].append((file, file.work))
        if unknown := sorted(file.work.answers.keys() - task.questions.keys()):
            some = listed(map(quoted, unknown[:3]))
            person.notes.append(f"Has answers to questions that are not known here: {some}.")
    sittings = []
    for code, theirs in by_code.items():
        sittings.append(sitting := Sitting(task, set_work.counting(task), code))
        if afresh or not all(file.verdicts for file, _ in theirs):
            sitting.questions = set_work.questions(task, theirs[0][1])
        for id in task.questions:
            question = sitting.questions.get(id)
            judged = [
                _judged(file, id, work.answers.get(id, []), question) for file, work in theirs
            ]
            sitting.tries[id], differ = merged(judged)
            if differ:
                note = f"Two files disagree on {task.heading(id)}. The right one came last."
                person.notes.append(note)
    if len(sittings) == 1:
        return sittings[0]
    person.notes.append(f"Did sheets {listed(by_code)} for {task.name}. The best counts.")
    return max(sittings, key=lambda each: sum(each.point(id) or 0 for id in task.questions))


def _judged(file: Received, id: str, tries: list[Try], question: Question | None) -> list[Judged]:
    if question:
        verdicts = [_verdict(question, given.answer) for given in tries]
        file.verdicts[id] = "".join("01"[verdict.right] for verdict in verdicts)
    else:
        verdicts = [_RIGHT if each == "1" else _WRONG for each in file.verdicts.get(id, "")]
    return list(zip(tries, verdicts, strict=False))


def _verdict(question: Question, answer: str) -> Verdict:
    try:
        return question.check(answer)
    except DominoError as error:
        return Verdict(False, str(error))


def python_sitting(person: Person, task: Task, files: Sequence[Received]) -> Sitting:
    """The best answer in any file counts and, among equals, the last."""

    def outcome(file: Received, id: str) -> Outcome:
        if isinstance(file.work, HandIn) and id not in file.work.python:
            return Outcome("not attempted", "It is not in your work.")
        return file.python.get(id) or Outcome("not marked", NOT_RUN)

    python = {}
    for id in task.questions:
        python[id] = best([outcome(file, id) for file in files])
        if python[id].status == "not marked":
            person.notes.append(f"{task.label}: {python[id].message}")
    if len(paths := {f.content: f.path for f in files if isinstance(f.work, Notebook)}) > 1:
        person.notes.append(f"More than one notebook counts: {listed(paths.values())}.")
    return Sitting(task, python=python)


def mark_by_hand(
    book: Book, pupil: str, task: Task, question: str, mark: str, comment: str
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
    earlier = book.latest_marks().get((pupil, task.key, question))
    revision = earlier.revision + 1 if earlier else 1
    book.marks.append(HandMark(pupil, task.key, question, number, names.tidy(comment), revision))
