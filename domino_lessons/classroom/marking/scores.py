"""Mark a batch. Every game answer is judged afresh, by the question itself."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Literal, TypeAlias

from ..._support.words import counted, listed, quoted
from ...errors import DominoError
from ...questions.catalogue import entries
from ...questions.code.own import OwnExercises
from ...questions.code.trial import Outcome
from ...questions.kinds import build
from ...questions.mistakes import MISTAKES
from ...questions.question import Question, Verdict
from ..pupil.handin import PLAYER, HandIn, Try
from ..sheets.classfile import ClassFile
from ..watching import Watch, unwatched
from .collecting import Batch
from .notebooks import Notebook
from .people import Person
from .register import Register
from .tasks import Column, SetWork, Task

Counting: TypeAlias = Literal["last", "first"]
NOT_RUN = "Its Python was not run. That takes the mark command with --run-code."


@dataclass(frozen=True)
class Answered:
    """A game question, with each try at it and the verdict on that try."""

    question: Question
    tries: list[tuple[Try, Verdict]]

    def counted(self, counting: Counting) -> tuple[Try, Verdict]:
        """The try that is marked."""
        return self.tries[0 if counting == "first" else -1]


@dataclass
class Script:
    """One pupil's marked work. A column is absent if that piece of work is missing."""

    person: Person
    counting: Counting
    tasks: list[Task]
    """What was set for this pupil."""
    marks: dict[Column, Answered | Outcome] = field(default_factory=dict)

    def point(self, column: Column, counting: Counting | None = None) -> int | None:
        """1 for right, 0 for wrong, and None if there is no answer."""
        mark = self.marks.get(column)
        if isinstance(mark, Answered):
            return int(mark.counted(counting or self.counting)[1].right) if mark.tries else None
        return {"right": 1, "wrong": 0}.get(mark.status) if mark else None

    def score(self, *tasks: Task) -> int | None:
        """How many are right in these tasks, or in all. None until that can be known."""
        marked = [column for column in self.marks if not tasks or column.task in tasks]
        if not marked or any(map(self._waits, marked)):
            return None
        return sum(self.point(column) or 0 for column in marked)

    def _waits(self, column: Column) -> bool:
        mark = self.marks[column]
        return isinstance(mark, Outcome) and mark.status == "not marked"

    @property
    def out_of(self) -> int:
        """How many questions were set for this pupil."""
        return sum(len(task.columns) for task in self.tasks)

    @property
    def status(self) -> str:
        """Whether all the work came in, and could be marked."""
        if not self.marks:
            if self.person.tasks:
                return "not marked"
            return "unreadable" if self.person.unreadable else "missing"
        if any(map(self._waits, self.marks)):
            return "part marked"
        return "handed in" if len(self.marks) == self.out_of else "part missing"

    @property
    def games(self) -> dict[Column, Answered]:
        """The game questions."""
        return {column: m for column, m in self.marks.items() if isinstance(m, Answered)}

    @property
    def right_first_time(self) -> int | None:
        """How many game questions were right at the first try, if any were handed in."""
        return sum(self.point(c, "first") or 0 for c in self.games) if self.games else None


@dataclass
class Finding:
    """A mistake, everyone who made it at any try, and one example."""

    mistake: str
    question: Question
    answer: str
    verdict: Verdict
    who: list[Person] = field(default_factory=list)
    among: int = 0

    def __str__(self) -> str:
        return f"{len(self.who):,} of {self.among:,} {MISTAKES[self.mistake].did}"


@dataclass
class Results:
    """A marked class."""

    tasks: list[Task]
    scripts: list[Script]
    register: Register
    counting: Counting
    other_lessons: Collection[int]
    """Those whose exercises have come, though they were not set."""
    problems: list[tuple[str, str]]
    """Each file that was not marked, with the cause."""
    packages: list[str] = field(default_factory=list)
    """What has to be installed before every mark can be given."""
    python_not_run: bool = False
    """Whether hand-ins hold Python that was not asked for."""

    @cached_property
    def columns(self) -> list[Column]:
        """Every question that was set."""
        return [column for task in self.tasks for column in task.columns]

    @property
    def summary(self) -> str:
        """The batch in a few sentences."""
        marked = [script.person for script in self.scripts if script.marks]
        if self.register.has_list:  # An unplaced file has a row, but is no further pupil.
            marked = [person for person in marked if not person.doubts]
        said = [f"Marked the work of {counted(len(marked), 'pupil')}."]
        statuses = [script.status for script in self.scripts]
        if missing := statuses.count("missing"):
            # Some of them may have sent one of the files that are listed below.
            in_doubt = self.register.unclaimed or self.register.unplaced
            nothing = "No work is matched to" if in_doubt else "Nothing came from"
            said.append(f"{nothing} {counted(missing, 'pupil')}.")
        if unreadable := statuses.count("unreadable"):
            said.append(f"The work of {counted(unreadable, 'pupil')} could not be read.")
        if self.problems:
            said.append(f"Files not marked: {len(self.problems):,}.")
        if self.register.unplaced:
            said.append(f"Files unplaced: {len(self.register.unplaced):,}.")
        if self.python_not_run:
            said.append("The Python in the hand-ins is marked only with --run-code.")
        if self.packages:
            said.append(
                f"Some marks are left empty, because the code imports {listed(self.packages)}. "
                "Check the spelling, install what is missing, and mark again."
            )
        return " ".join(said)

    def findings(self) -> list[Finding]:
        """The named mistakes, commonest first."""
        found: dict[str, Finding] = {}
        took: dict[Task, set[Person]] = defaultdict(set)
        shown_on: dict[str, set[Task]] = defaultdict(set)
        for script in self.scripts:
            for column, mark in script.games.items():
                took[column.task].add(script.person)
                for given, verdict in mark.tries:
                    if name := verdict.mistake:
                        example = Finding(name, mark.question, given.answer, verdict)
                        who = found.setdefault(name, example).who
                        if not who or who[-1] is not script.person:
                            who.append(script.person)
                        shown_on[name].add(column.task)
        for name, finding in found.items():
            finding.among = len(set().union(*(took[task] for task in shown_on[name])))
        return sorted(found.values(), key=lambda finding: (-len(finding.who), finding.mistake))


@cache
def _exercise(id: str) -> Question:
    return entries()[id].question()


def _judged(question: Question, tries: Sequence[Try]) -> Answered:
    def verdict(answer: str) -> Verdict:
        try:
            return question.check(answer)
        except DominoError as error:
            return Verdict(False, str(error))

    return Answered(question, [(given, verdict(given.answer)) for given in tries])


def _mark_answers(script: Script, task: Task, work: HandIn, set_work: SetWork) -> None:
    if work.code:
        questions = list(map(build, set_work.specs(work, work.code)))
    else:
        questions = [_exercise(column.key) for column in task.columns]
    for column, question in zip(task.columns, questions, strict=False):
        script.marks[column] = _judged(question, work.answers.get(column.key, ()))
    if unknown := sorted(work.answers.keys() - task.questions.keys()):
        some = listed(map(quoted, unknown[:3]))
        script.person.notes.append(f"Has answers to questions that are not known here: {some}.")


def _python_ids(person: Person) -> set[str]:
    return {id for work in person.hand_ins.values() for id in work.python} - {PLAYER}


def _note_unknown_python(person: Person, tasks: Sequence[Task]) -> None:
    if unknown := sorted(_python_ids(person).difference(*(task.questions for task in tasks))):
        some = listed(map(quoted, unknown[:3]))
        person.notes.append(f"Has Python for {some}. To mark it, give its file with --exercises.")


def _mark_python(results: Results, own: Sequence[OwnExercises], watch: Watch) -> None:
    from .checks import best, run_python

    places = [
        (script, task, work)
        for script in results.scripts
        for task in script.person.tasks
        if task.kind == "python" and task.questions
        for work in (*script.person.notebooks.get(task, ()), script.person.hand_ins.get(task))
        if work
    ]
    done = run_python([(work, tuple(task.questions)) for _, task, work in places], own, watch)
    packages: set[str] = set()
    for (script, task, _), marked in zip(places, done, strict=True):
        for column in task.columns:
            earlier, outcome = script.marks.get(column), marked.outcomes[column.key]
            script.marks[column] = (
                best([earlier, outcome]) if isinstance(earlier, Outcome) else outcome
            )
        if marked.missing:
            script.person.note_missing(marked.missing)
            if script.score(task) is None:
                packages.update(marked.missing)
    results.packages = sorted(packages)


def mark(
    batch: Batch,
    classes: Sequence[ClassFile] = (),
    *,
    lessons: Collection[int] = (),
    own: Sequence[OwnExercises] = (),
    placed: Mapping[str, str] | None = None,
    counting: Counting = "last",
    run_code: bool = False,
    watch: Watch = unwatched,
) -> Results:
    """Mark what was set: the classes' sheets, and the exercises of `lessons` and of `own`.

    `placed` is what the teacher has said of whose a file is. Code runs only with `run_code`.
    """
    set_work = SetWork(batch, classes, lessons, own)
    register = Register(batch, classes, set_work.parts, placed or {})
    attempted = {task for person in register.people for task in person.tasks}
    tasks = [task for task in set_work.tasks(attempted) if run_code or task.kind != "python"]
    scripts = []
    for person in watch(register.people, "Marking"):
        theirs = [task for task in tasks if person.was_set(task) or task in person.hand_ins]
        scripts.append(script := Script(person, counting, theirs))
        for task in theirs:
            if task.kind != "python" and task in person.hand_ins:
                _mark_answers(script, task, person.hand_ins[task], set_work)
        if run_code:
            _note_unknown_python(person, tasks)
    results = Results(
        tasks,
        scripts,
        register,
        counting,
        other_lessons=set_work.other_lessons,
        problems=list(register.problems),
    )
    if run_code:
        _mark_python(results, own, watch)
    else:
        notebooks = (path for path in register.holders if isinstance(batch.works[path], Notebook))
        results.problems += [(path, NOT_RUN) for path in notebooks]
        results.python_not_run = any(map(_python_ids, register.people))
    return results
