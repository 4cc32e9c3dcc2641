"""A marked class. The gradebook has every task, and the report has those that are on show."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..._support.words import counted, listed, quoted
from ...questions.code.own import OwnExercises
from ...questions.mistakes import MISTAKES
from ...questions.question import Question, Verdict
from ..book import Book, HandMark, Received
from ..names import roll
from ..watching import Watch, unwatched
from .notebooks import Notebook
from .register import Person, Register
from .scores import NOT_RUN, MarkedWork, Sitting, python_ids, sitting_of
from .tasks import SetWork, Task

MOST_NAMED = 40


@dataclass
class Finding:
    """A mistake, everyone who made it at any try, and one example."""

    mistake: str
    question: Question
    answer: str
    verdict: Verdict
    who: dict[Person, None] = field(default_factory=dict)
    among: int = 0

    def __str__(self) -> str:
        return f"{len(self.who):,} of {self.among:,} {MISTAKES[self.mistake].did}"


class Results:
    """Marks a book, and keeps in it each file's pupil and the verdict on each try."""

    def __init__(
        self,
        book: Book,
        *,
        show: Collection[str] | None = None,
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
        self.register = Register(book, self.set_work.parts)
        self._parts = {
            file: self.set_work.parts(file)
            for person in self.register.people
            for file in person.files
        }
        self.packages: set[str] = set()
        """What has to be installed before every mark can be given."""
        if run_code:
            self._run_python(own, watch)
        self.tasks = self.set_work.tasks(
            {
                task
                for file, tasks in self._parts.items()
                for task in tasks
                if task.kind != "python" or not file.python.keys().isdisjoint(task.questions)
            }
        )
        self.shown = self._tasks_on_show(show)
        # A file that is no use is listed until other work has come after its own.
        batches = {file.batch for file in self._parts}
        first = min((file.batch for file in self._parts if self.is_on_show(file)), default=0)
        self.register.note_lost_work(after=max((n for n in batches if n < first), default=0))
        self._counted_as_before = self._count(counting, only_new=show is None) if counting else []
        self._by_hand: dict[tuple[str, str], dict[str, HandMark]] = defaultdict(dict)
        for (pupil, task, question), mark in book.marks.items():
            if mark.mark is not None:
                self._by_hand[pupil, task][question] = mark
        self.pupils = [self._mark(person) for person in watch(self.register.people, "Marking")]
        self._ran_code = run_code

    def _tasks_on_show(self, show: Collection[str] | None) -> list[Task]:
        if show is None:
            last = max((file.batch for file in self._parts), default=0)
            show = {
                t.key for file, tasks in self._parts.items() for t in tasks if file.batch == last
            }
        subjects = {task.subject for task in self.tasks if task.key in show}
        return [task for task in self.tasks if task.subject in subjects] or self.tasks

    def _count(self, counting: str, *, only_new: bool) -> list[Task]:
        """A late file among this week's must not change last week's marks. Give the tasks left."""
        subjects = {task.subject for task in self.shown}
        if only_new and len(subjects) > 1:
            last = self.book.last_batch
            earlier = (tasks for file, tasks in self._parts.items() if file.batch < last)
            subjects -= {task.subject for tasks in earlier for task in tasks}
        self.book.counting |= dict.fromkeys(subjects, counting)
        return [t for t in self.shown if t.has_tries and self.set_work.counting(t) != counting]

    def _run_python(self, own: Sequence[OwnExercises], watch: Watch) -> None:
        """Run what has just come, what answers `own`, and what was set and still has no mark."""
        from .checks import run_python

        given, last = {each.module for each in own}, self.book.last_batch
        jobs: list[tuple[Person, Received, Task]] = []
        for person in self.register.people:
            for file in person.files:
                for task in self._parts[file]:
                    if task.kind != "python" or (task.lesson is None and task.key not in given):
                        continue
                    outcomes = [file.python.get(id) for id in task.questions]
                    waits = any(not each or each.status == "not marked" for each in outcomes)
                    is_set = task.key in self.book.exercises
                    if task.questions and (
                        file.batch == last or task.key in given or (waits and is_set)
                    ):
                        jobs.append((person, file, task))
            known = {id for file in person.files for t in self._parts[file] for id in t.questions}
            if unknown := sorted(python_ids(person.files) - known):
                some = listed(map(quoted, unknown[:3]))
                person.notes.append(
                    f"Has Python for {some}. To mark it, give its file with --exercises."
                )
        done = run_python([(f.work, tuple(task.questions)) for _, f, task in jobs], own, watch)
        for (person, file, _), marked in zip(jobs, done, strict=True):
            file.python |= marked.outcomes
            if marked.missing:
                person.note_missing(marked.missing)
                if any(each.status == "not marked" for each in marked.outcomes.values()):
                    self.packages.update(marked.missing)

    def _mark(self, person: Person) -> MarkedWork:
        files = defaultdict(list)
        for file in person.files:
            for task in self._parts[file]:
                files[task].append(file)
        marked = MarkedWork(person, [], {}, any(map(self._waits_to_run, person.files)))
        for task in self.tasks:
            if task in files:
                afresh = task in self.shown
                sitting = sitting_of(person, task, files[task], self.set_work, afresh=afresh)
                marked.sittings[task] = sitting
            if by_hand := self._by_hand.get((person.pupil.key, task.key)):
                marked.sittings.setdefault(task, Sitting(task)).by_hand = by_hand
                for question, mark in by_hand.items():
                    note = f"You gave {mark.mark:g} for {task.heading(question)}. {mark.comment}"
                    person.notes.append(note.strip())
            holders = self.set_work.holders.get(task)
            if task in marked.sittings or holders is None or person.pupil.key in holders:
                marked.tasks.append(task)
        return marked

    def _waits_to_run(self, file: Received) -> bool:
        return isinstance(file.work, Notebook) and not file.python

    @cached_property
    def on_show(self) -> list[MarkedWork]:
        """The marks for the tasks on show, of those for whom any of them is set."""
        found = (marked.only(set(self.shown)) for marked in self.pupils)
        return [marked for marked in found if marked.tasks or not self.shown]

    def is_on_show(self, file: Received) -> bool:
        """Whether a file answers one of the tasks on show."""
        return any(task in self.shown for task in self._parts.get(file, ()))

    @property
    def not_run(self) -> dict[Received, str]:
        """The notebooks that have yet to be run, each with that as its cause."""
        return {file: NOT_RUN for file in self._parts if self._waits_to_run(file)}

    @property
    def problems(self) -> list[tuple[str, str]]:
        """Each file that was not marked, with the cause."""
        return self.register.problems + [(file.path, why) for file, why in self.not_run.items()]

    @property
    def summary(self) -> str:
        """The work on show, in a few sentences."""
        marked = [each.person for each in self.on_show if each.sittings]
        if self.book.has_list:  # An unplaced file has a row, but is no further pupil.
            marked = [person for person in marked if not person.doubt]
        said = [f"Marked the work of {counted(len(marked), 'pupil')}."]
        for status, words in {"missing": "Missing", "unreadable": "Could not be read"}.items():
            if who := [each.person.label for each in self.on_show if each.status == status]:
                said.append(f"{words}: {roll(who, MOST_NAMED)}.")
        if self.problems:
            said.append(f"Files not marked: {len(self.problems):,}.")
        if doubts := self.register.placing.doubts:
            said.append(f"Files unplaced: {len(doubts):,}.")
        if not self._ran_code and python_ids(file for file in self._parts if not file.python):
            said.append("The Python in the hand-ins is marked only with --run-code.")
        for task in self._counted_as_before:
            said.append(
                f"{task.label} was marked before, and keeps its {self.set_work.counting(task)} "
                "try. To change that, mark it alone."
            )
        if self.packages:
            said.append(
                "Some marks are left empty, because the code imports "
                f"{listed(sorted(self.packages))}. Check the spelling, install what is missing, "
                "and mark again."
            )
        return " ".join(said)

    @cached_property
    def findings(self) -> list[Finding]:
        """The named mistakes in the work on show, commonest first."""
        found: dict[str, Finding] = {}
        took: dict[Task, set[Person]] = defaultdict(set)
        made_in: dict[str, set[Task]] = defaultdict(set)
        for marked in self.on_show:
            for task, sitting in marked.sittings.items():
                for id, tries in sitting.tries.items():
                    took[task].add(marked.person)
                    for given, verdict in tries:
                        if name := verdict.mistake:
                            example = Finding(name, sitting.questions[id], given.answer, verdict)
                            found.setdefault(name, example).who[marked.person] = None
                            made_in[name].add(task)
        for name, finding in found.items():
            finding.among = len(set().union(*(took[task] for task in made_in[name])))
        return sorted(found.values(), key=lambda finding: (-len(finding.who), finding.mistake))
