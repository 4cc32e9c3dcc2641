"""A marked class. The gradebook has every task, and the report has those that are on show.

An answer is judged by its question, never by what a hand-in says of it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self, TypeAlias

from ..._support.words import counted, listed, quoted
from ...errors import DominoError
from ...questions.code.own import OwnExercises
from ...questions.code.trial import Outcome, best
from ...questions.mistakes import MISTAKES
from ...questions.question import Question, Verdict
from .. import names
from ..book import Book, HandMark
from ..pupil.handin import PLAYER, HandIn, Try
from ..sheets.codes import Code
from ..watching import Watch, unwatched
from .collecting import Notebook, Received
from .placing import Person, Register, sift
from .tasks import GIVE_FILE, SetWork, Task

Judged: TypeAlias = tuple[Try, Verdict]
_NOT_RUN = "Its Python was not run. That takes the mark command with --run-code."
_RIGHT, _WRONG = Verdict(True, ""), Verdict(False, "")
MOST_NAMED = 40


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
        if self.sittings:
            whole = len(self.best) == len({task.subject for task in self.tasks})
            return "part marked" if self.score is None else "handed in" if whole else "part missing"
        if any(map(_waits_to_run, self.person.files)):
            return "not marked"
        if self.person.unreadable:
            return "unreadable"
        return "missing" if self.tasks or not self.person.files else "not set"

    @property
    def right_first_time(self) -> int | None:
        """How many game questions were right at the first try, if any were handed in."""
        firsts = [tries[0][1].right for s in self.best for tries in s.tries.values() if tries]
        return sum(firsts) if any(sitting.tries for sitting in self.best) else None


def _waits_to_run(file: Received) -> bool:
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

    def lateness(tries: list[Judged]) -> tuple[bool, bool, bool, list[tuple[str, str]]]:
        times = [(given.at, given.answer) for given, _ in tries]
        return tries[-1][0] not in followed, tries[-1][1].right, tries[0][1].right, times

    histories.sort(key=lateness)
    last = histories[-1][-1]
    once = {given: (given, verdict) for tries in histories for given, verdict in tries}
    endings = {tries[-1][1].right for tries in histories if tries[-1][0] not in followed}
    return [*(each for each in once.values() if each[0] != last[0]), last], len(endings) > 1


def _game_sitting(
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


def _python_sitting(person: Person, task: Task, files: Sequence[Received]) -> Sitting:
    """The best answer in any file counts and, among equals, the last."""

    def outcome(file: Received, id: str) -> Outcome:
        if isinstance(file.work, HandIn) and id not in file.work.python:
            return Outcome("not attempted", "It is not in your work.")
        return file.python.get(id) or Outcome("not marked", _NOT_RUN)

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


@dataclass
class Finding:
    """A mistake, everyone who made it at any try, and one example."""

    question: Question
    answer: str
    verdict: Verdict
    who: dict[Person, None] = field(default_factory=dict)
    among: set[Person] = field(default_factory=set)

    def __str__(self) -> str:
        return f"{len(self.who):,} of {len(self.among):,} {MISTAKES[self.verdict.mistake].did}"


class Results:
    """Marks a book, and keeps in it each file's pupil and the verdict on each try."""

    def __init__(
        self,
        book: Book,
        show: Collection[str] | None = None,
        *,
        counting: str = "",
        run_code: bool = False,
        own: Sequence[OwnExercises] = (),
        watch: Watch = unwatched,
    ) -> None:
        """`show` has keys of tasks, or is empty for all. By default it is the last batch's tasks.

        `counting` says from now on which try counts in those. Code runs only with `run_code`.
        """
        for each in own:
            book.own_exercises[each.module] = {id: e.title for id, e in each.exercises.items()}
        self.book, self.set_work = book, SetWork(book)
        self.parts, problems = sift(book.files.values(), self.set_work.parts)
        """The tasks that each file answers."""
        self._last = max((file.batch for file in self.parts), default=0)
        latest = {task.key for file, task in self._answered() if file.batch == self._last}
        keys = latest if show is None else show
        self.register = Register(book, self.parts, self._recent(problems, keys))
        self._remarks: list[str] = []
        if run_code:
            self._run_python(own, watch)
        elif any(_python_ids(file) and not file.python for file in self.parts):
            self._remarks.append("The Python in the hand-ins is marked only with --run-code.")
        self.register.problems |= {f: _NOT_RUN for f, _ in self._answered() if _waits_to_run(f)}
        self.tasks = self.set_work.tasks(  # Python that nobody set has no column until it is run.
            {t for f, t in self._answered() if t.kind != "python" or f.python.keys() & t.questions}
        )
        self.first_sittings = {task.subject: task for task in reversed(self.tasks)}
        subjects = {task.subject for task in self.tasks if task.key in keys}
        self.shown = [task for task in self.tasks if task.subject in subjects] or self.tasks
        if counting:
            self._count(counting, only_new=show is None and len(subjects) > 1)
        self._by_hand: dict[tuple[str, str], dict[str, HandMark]] = defaultdict(dict)
        for (pupil, key, question), mark in book.latest_marks().items():
            if mark.mark is not None:
                self._by_hand[pupil, key][question] = mark
        self.pupils = [self._mark(person) for person in watch(self.register.people, "Marking")]
        shown = (marked.only(self.shown) for marked in self.pupils)
        self.on_show = [marked for marked in shown if marked.tasks or not self.shown]
        """The marks for the tasks on show, of those for whom any of them is set."""
        self.marked = [each for each in self.on_show if each.sittings]

    def _answered(self) -> Iterator[tuple[Received, Task]]:
        return ((f, task) for f, tasks in self.parts.items() if not f.removed for task in tasks)

    def _recent(self, problems: dict[Received, str], keys: Collection[str]) -> dict[Received, str]:
        """A file that is no use is listed until other work has come after its own."""
        first = min((file.batch for file, task in self._answered() if task.key in keys), default=0)
        after = max((file.batch for file in self.parts if file.batch < first), default=0)
        # Work that was marked, and whose sheet was then withdrawn, is not lost.
        gone = {copy.code for entry in self.book.sheets if entry.withdrawn for copy in entry.copies}
        lost = (file for file in problems if not (file.verdicts and file.code in gone))
        return {file: problems[file] for file in lost if file.batch > after}

    def _run_python(self, own: Sequence[OwnExercises], watch: Watch) -> None:
        """Run what has just come, what answers `own`, and what was set and still has no mark."""
        from .checks import run_python

        given, jobs = {each.module for each in own}, []
        for file, task in self._answered():
            outcomes = (file.python.get(id) for id in task.questions)
            waits = any(not each or each.status == "not marked" for each in outcomes)
            is_due = file.batch == self._last or (waits and task.key in self.book.exercises)
            is_ours = task.kind == "python" and task.lesson is not None and task.questions
            if file.work and (task.key in given or (is_ours and is_due)):
                jobs.append((file, (file.work, tuple(task.questions))))
        done = run_python([job for _, job in jobs], own, watch)
        for (file, _), marked in zip(jobs, done, strict=True):
            file.python |= marked

    def _count(self, counting: str, *, only_new: bool) -> None:
        """A late file among this week's must not change last week's marks."""
        earlier = {task.subject for file, task in self._answered() if file.batch < self._last}
        for task in self.shown:
            if not (only_new and task.subject in earlier):
                self.book.counting[task.subject] = counting
            elif task.has_tries and (before := self.set_work.counting(task)) != counting:
                self._remarks.append(
                    f"{task.label} was marked before, and keeps its {before} try. To change that, "
                    "mark it alone."
                )

    def _mark(self, person: Person) -> MarkedWork:
        marked, files = MarkedWork(person, [], {}), defaultdict(list)
        for file in person.files:
            unknown = _python_ids(file)
            for task in self.parts[file]:
                files[task].append(file)
                unknown.difference_update(task.questions)
            if unknown:
                person.notes.append(f"Has Python for {quoted(min(unknown))}. {GIVE_FILE}")
        for task in self.tasks:
            if task in files and task.kind == "python":
                marked.sittings[task] = _python_sitting(person, task, files[task])
            elif task in files:
                afresh = task in self.shown
                sitting = _game_sitting(person, task, files[task], self.set_work, afresh=afresh)
                marked.sittings[task] = sitting
            for question, mark in self._by_hand.get((person.pupil.key, task.key), {}).items():
                marked.sittings.setdefault(task, Sitting(task)).by_hand[question] = mark
                note = f"You gave {mark.mark:g} for {task.heading(question)}. {mark.comment}"
                person.notes.append(note.strip())
            holders = self.set_work.holders.get(task)
            if task in marked.sittings or holders is None or person.pupil.key in holders:
                marked.tasks.append(task)
        return marked

    def withdraw(self, task: Task) -> None:
        """Take a task out of the gradebook. Its work stays in the book."""
        book = self.book
        for entry in book.sheets:
            entry.withdrawn |= entry.sheet.key == task.key
        book.exercises = [key for key in book.exercises if key != task.key]
        book.own_exercises.pop(task.key, None)
        for file, tasks in self.parts.items():
            file.unasked &= task not in tasks

    def sittings(self, task: Task) -> dict[Person, Sitting]:
        found = ((each.person, each.sittings.get(task)) for each in self.on_show)
        return {person: each for person, each in found if each and (each.tries or each.python)}

    @property
    def summary(self) -> str:
        # An unplaced file has a row, but in a class with a list it is no further pupil.
        strays = sum(bool(each.person.doubt) for each in self.marked) if self.book.has_list else 0
        said = [f"Marked the work of {counted(len(self.marked) - strays, 'pupil')}."]
        for status, words in {"missing": "Missing", "unreadable": "Could not be read"}.items():
            if who := [each.person.label for each in self.on_show if each.status == status]:
                said.append(f"{words}: {names.roll(who, MOST_NAMED)}.")
        counts = {"not marked": len(self.register.problems), "unplaced": len(self.register.doubts)}
        said += [f"Files {what}: {count:,}." for what, count in counts.items() if count]
        if any(each.status == "part marked" for each in self.on_show):
            said.append("Some Python has no mark yet. The notes say what it needs.")
        return " ".join(said + self._remarks)

    @cached_property
    def findings(self) -> list[Finding]:
        """The named mistakes in the work on show, commonest first."""
        found: dict[str, Finding] = {}
        for task in self.shown:
            sittings, made = self.sittings(task), set()
            for person, sitting in sittings.items():
                for id, tries in sitting.tries.items():
                    for given, verdict in (each for each in tries if each[1].mistake):
                        example = Finding(sitting.questions[id], given.answer, verdict)
                        found.setdefault(verdict.mistake, example).who[person] = None
                        made.add(verdict.mistake)
            for name in made:
                found[name].among.update(sittings)
        return sorted(found.values(), key=lambda each: (-len(each.who), each.verdict.mistake))


def _python_ids(file: Received) -> set[str]:
    return file.work.python.keys() - {PLAYER} if isinstance(file.work, HandIn) else set()
