"""Mark pupils' Python, in processes where each call of `check` is the mark."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ... import practice
from ..._support.limits import seeded
from ..._support.words import listed
from ...practice import exercise_board
from ...questions.code import EXERCISES
from ...questions.code.exercise import Exercise
from ...questions.code.own import OwnExercise, OwnExercises, working_in
from ...questions.code.trial import Outcome, trial
from ..isolated.child import Steps, Stopped
from ..isolated.parent import run_all
from ..isolated.shell import Shell, folder_with, missing_package
from ..pupil.handin import HandIn
from ..watching import Watch, unwatched
from .notebooks import Notebook

MOST_RESTARTS = 12
MOST_CHECKS = 50
"""Of one exercise in one notebook. Each renews the time allowed, so a loop of them must end."""
_BEST_FIRST = ("right", "not marked", "wrong", "not attempted")
_GIVEN_UP = Outcome("not marked", "The code hung or crashed too often to be run to its end.")
_FAILS_IN_PRIVATE = Outcome(
    "wrong",
    "Your code passed the cases that you were given, but not the further ones used in marking. "
    "Read the wording again, and think what other inputs it allows.",
)


@dataclass(frozen=True)
class Marked:
    """The outcome of each exercise, and the packages that were asked for in vain."""

    outcomes: dict[str, Outcome]
    missing: list[str]


def run_python(
    wanted: Sequence[tuple[HandIn | Notebook, tuple[str, ...]]],
    own: Sequence[OwnExercises] = (),
    watch: Watch = unwatched,
) -> list[Marked]:
    """Mark the exercises with these ids in each piece of work."""
    files = tuple((each.path, each.source) for each in own)
    asked = [_Checks(tuple(_programs(work, ids)), ids, files) for work, ids in wanted]
    jobs = list(dict.fromkeys(asked))
    with closing(run_all(jobs, restarts=MOST_RESTARTS)) as arriving:
        watched = zip(watch(jobs, "Running code"), arriving, strict=False)
        done = {jobs[number]: marked for _, (number, marked) in watched}
    return [done.get(job) or Marked(dict.fromkeys(job.ids, _GIVEN_UP), []) for job in asked]


def _best(outcomes: Sequence[Outcome]) -> Outcome:
    """Among equals, the last."""
    return min(reversed(outcomes), key=lambda outcome: _BEST_FIRST.index(outcome.status))


@dataclass(frozen=True)
class _Program:
    """A notebook, or one script from a hand-in, and the exercises that it may answer."""

    cells: tuple[str, ...]
    files: tuple[tuple[str, str], ...]
    ids: tuple[str, ...]


def _programs(work: HandIn | Notebook, ids: tuple[str, ...]) -> list[_Program]:
    if isinstance(work, Notebook):
        return [_Program(work.cells, work.files, ids)]
    return [_Program((work.python[id].answer,), (), (id,)) for id in ids if id in work.python]


@dataclass(frozen=True)
class _Checks:
    """A job that gives one `Marked`."""

    programs: tuple[_Program, ...]
    ids: tuple[str, ...]
    own_files: tuple[tuple[Path, bytes], ...]

    def __call__(self, steps: Steps) -> None:
        own = [OwnExercises.load(path, source) for path, source in self.own_files]
        known: dict[str, Exercise] = dict(EXERCISES)
        for each in own:
            known |= each.exercises
        outcomes = {id: _absent(known[id]) for id in self.ids}
        missing: set[str] = set()

        def run(number: int, exercises: Mapping[str, Exercise], stage: str) -> dict[str, Outcome]:
            reading = _Reading(steps, exercises, stage)
            with steps.doing(f"program {number}"):
                found = reading.run(self.programs[number], own)
            missing.update(reading.missing)
            return found

        for number, program in enumerate(self.programs):
            outcomes |= run(number, {id: known[id] for id in program.ids}, "public")
        # All the feedback is settled by now, so nothing of a private case can get into it.
        for number, program in enumerate(self.programs):
            harder = {
                id: exercise.with_private_cases()
                for id in program.ids
                if isinstance(exercise := known[id], OwnExercise)
                and exercise.private
                and outcomes[id].status == "right"
            }
            for id, outcome in (run(number, harder, "private") if harder else {}).items():
                outcomes[id] = _FAILS_IN_PRIVATE if outcome.status == "wrong" else outcome
        steps.tell(Marked(outcomes, sorted(missing)))


def _absent(exercise: Exercise) -> Outcome:
    return Outcome("not attempted", f"There is no {exercise.name} in your work.")


def _shared_data(own: Sequence[OwnExercises], code: str) -> Iterator[tuple[str, str]]:
    """The files beside a lecturer's exercises that both they and this code name."""
    for each in own:
        for path in each.path.parent.iterdir():
            named = path.name in code and path.name.encode() in each.source
            if named and path.is_file() and path != each.path:
                yield path.name, path.read_text(encoding="utf-8", errors="replace")


class _Passed:
    """What `check` gives a notebook that is being marked, so that the notebook goes on."""

    passed = True


class _Reading:
    """One program, run from the top. If an exercise is checked more than once, the best counts."""

    def __init__(self, steps: Steps, wanted: Mapping[str, Exercise], stage: str) -> None:
        self._steps, self._wanted, self._stage = steps, wanted, stage
        self._tried: dict[str, list[Outcome]] = {id: [] for id in wanted}
        self.missing: set[str] = set()

    def run(self, program: _Program, own: Sequence[OwnExercises]) -> dict[str, Outcome]:
        self._shell = Shell.fresh(self._steps)
        for names in (vars(practice), vars(exercise_board), self._shell.user_ns):
            names["check"] = self._check
        sys.modules.update({each.module: each.for_students() for each in own})
        files = [*_shared_data(own, "\n".join(program.cells)), *program.files]
        with working_in(folder_with(files)), seeded("marking"):
            self._shell.run_from_top(program.cells)
            self.missing.update(self._shell.missing)
            return {id: self._outcome(each) for id, each in self._wanted.items()}

    def _check(self, id: str | Exercise, function: object) -> _Passed:
        """What the notebook gets for `check`. The teacher's copy of the exercise is used."""
        id = id.id if isinstance(id, Exercise) else id
        if id in self._wanted and len(self._tried[id]) < MOST_CHECKS:
            self._try(self._wanted[id], function, slot=len(self._tried[id]))
        return _Passed()

    def _try(self, exercise: Exercise, function: object, *, slot: int) -> None:
        try:
            with self._steps.doing(f"{exercise.id} {self._stage} {slot}"):
                outcome = trial(exercise, function, self._steps.beat)
        except Stopped as stop:
            outcome = Outcome("wrong", f"Your code {stop}.")
        self._tried[exercise.id][slot : slot + 1] = [outcome]
        if isinstance(outcome.error, NameError):
            self._shell.too_early.append(partial(self._try, exercise, function, slot=slot))
        if package := missing_package(outcome.error):
            self.missing.add(package)

    def _outcome(self, exercise: Exercise) -> Outcome:
        tried = self._tried[exercise.id]
        unchecked = self._shell.user_ns.get(exercise.name)
        if callable(unchecked) and all(each.status == "not attempted" for each in tried):
            self._try(exercise, unchecked, slot=len(tried))
        if not tried:
            tried.append(self._undefined(exercise))
        return _best([self._excused(outcome) for outcome in tried])

    def _undefined(self, exercise: Exercise) -> Outcome:
        about = rf"{re.escape(exercise.id)}|\b(def|class)\s+{exercise.name}\b"
        if failure := self._shell.failure_in(about):
            return Outcome("wrong", str(failure), error=failure.error)
        return _absent(exercise)

    def _excused(self, outcome: Outcome) -> Outcome:
        """The outcome as the parent gets it. A package that this computer lacks is no fault."""
        if self.missing and isinstance(outcome.error, NameError | ModuleNotFoundError):
            needs = listed(sorted(self.missing))
            return Outcome("not marked", f"It needs {needs}, which the marker's computer lacks.")
        return Outcome(outcome.status, outcome.message, details=outcome.details)
