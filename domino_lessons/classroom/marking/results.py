"""A marked class. The gradebook has every task, and the report has those that are on show."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..._support.words import counted, quoted
from ...questions.code.own import OwnExercises
from ...questions.mistakes import MISTAKES
from ...questions.question import Question, Verdict
from ..book import Book, HandMark, key_of
from ..names import roll
from ..pupil.handin import PLAYER, HandIn
from ..watching import Watch, unwatched
from .collecting import Received
from .placing import Person, Register, sift
from .scores import NOT_RUN, MarkedWork, Sitting, game_sitting, python_sitting, waits_to_run
from .tasks import GIVE_FILE, SetWork, Task

MOST_NAMED = 40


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
        self.register.problems |= {f: NOT_RUN for f, _ in self._answered() if waits_to_run(f)}
        self.tasks = self.set_work.tasks({t for f, t in self._answered() if _has_marks(f, t)})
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
        return {file: cause for file, cause in problems.items() if file.batch > after}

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
                marked.sittings[task] = python_sitting(person, task, files[task])
            elif task in files:
                afresh = task in self.shown
                sitting = game_sitting(person, task, files[task], self.set_work, afresh=afresh)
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
            entry.withdrawn |= key_of(entry.sheet) == task.key
        book.exercises = [key for key in book.exercises if key != task.key]
        book.own_exercises.pop(task.key, None)
        for file, tasks in self.parts.items():
            file.unasked &= task not in tasks

    def sittings(self, task: Task) -> dict[Person, Sitting]:
        """The work that was handed in for a task on show."""
        found = ((each.person, each.sittings.get(task)) for each in self.on_show)
        return {person: each for person, each in found if each and (each.tries or each.python)}

    @property
    def summary(self) -> str:
        """The work on show, in a few sentences."""
        # An unplaced file has a row, but in a class with a list it is no further pupil.
        strays = sum(bool(each.person.doubt) for each in self.marked) if self.book.has_list else 0
        said = [f"Marked the work of {counted(len(self.marked) - strays, 'pupil')}."]
        for status, words in {"missing": "Missing", "unreadable": "Could not be read"}.items():
            if who := [each.person.label for each in self.on_show if each.status == status]:
                said.append(f"{words}: {roll(who, MOST_NAMED)}.")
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


def _has_marks(file: Received, task: Task) -> bool:
    """Python that nobody set has no column until it has been run."""
    return task.kind != "python" or not file.python.keys().isdisjoint(task.questions)
