"""Mark pupils' Python, in processes where each call of `check` is the mark."""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from ... import practice
from ..._support.limits import seeded
from ..._support.words import listed
from ...practice import exercise_board
from ...questions.code import EXERCISES
from ...questions.code.exercise import Exercise
from ...questions.code.own import OwnExercises, working_in
from ...questions.code.trial import Outcome, best, trial
from ..isolated.processes import Steps, Stopped, run_all
from ..isolated.shell import Shell, folder_with, why_it_failed
from ..pupil.handin import HandIn
from ..watching import Watch, unwatched
from .collecting import Notebook

_Program = tuple[Notebook, tuple[str, ...]]
"""A notebook, or one script from a hand-in, and the exercises that it may answer."""
MOST_RESTARTS = 12
MOST_CHECKS = 50
"""Of one exercise in one notebook. Each renews the time allowed, so a loop of them must end."""
_GIVEN_UP = Outcome("not marked", "The code hung or crashed too often to be run to its end.")
_FAILS_IN_PRIVATE = Outcome(
    "wrong",
    "Your code passed the cases that you were given, but not the further ones used in marking. "
    "Read the wording again, and think what other inputs it allows.",
)


def run_python(
    wanted: Sequence[tuple[HandIn | Notebook, tuple[str, ...]]],
    own: Sequence[OwnExercises] = (),
    watch: Watch = unwatched,
) -> list[dict[str, Outcome]]:
    files = [(each.path, each.source) for each in own]
    asked = [(_programs(work, ids), ids) for work, ids in wanted]
    different = list(dict.fromkeys(asked))
    jobs = [partial(_mark, programs, ids, files) for programs, ids in different]
    results = run_all(jobs, watch(jobs, "Running code"), restarts=MOST_RESTARTS)
    done = {job: found[0] for job, found in zip(different, results, strict=True) if found}
    return [done.get(job) or dict.fromkeys(job[1], _GIVEN_UP) for job in asked]


def _programs(work: HandIn | Notebook, ids: tuple[str, ...]) -> tuple[_Program, ...]:
    if isinstance(work, Notebook):
        return ((work, ids),)
    return tuple((Notebook((work.python[id].answer,)), (id,)) for id in ids if id in work.python)


def _mark(
    programs: Sequence[_Program],
    ids: Sequence[str],
    own_files: Sequence[tuple[Path, bytes]],
    steps: Steps,
) -> Iterator[dict[str, Outcome]]:
    own = [OwnExercises.load(path, source) for path, source in own_files]
    known = EXERCISES | {id: each for file in own for id, each in file.exercises.items()}
    outcomes = {id: _absent(known[id]) for id in ids}

    def run(number: int, exercises: list[Exercise], stage: str) -> dict[str, Outcome]:
        with steps.doing(f"program {number}"):
            return _Reading(steps, exercises, stage).run(programs[number][0], own)

    for number, (_, answered) in enumerate(programs):
        outcomes |= run(number, [known[id] for id in answered], "public")
    # All the feedback is settled by now, so nothing of a private case can get into it.
    for number, (_, answered) in enumerate(programs):
        passed = (known[id] for id in answered if outcomes[id].status == "right")
        if harder := [each.with_private_cases() for each in passed if each.private]:
            for id, outcome in run(number, harder, "private").items():
                outcomes[id] = _FAILS_IN_PRIVATE if outcome.status == "wrong" else outcome
    yield outcomes


def _absent(exercise: Exercise) -> Outcome:
    return Outcome("not attempted", f"There is no {exercise.name} in your work.")


def _shared_data(own: Sequence[OwnExercises], code: str) -> Iterator[tuple[str, str]]:
    """The files beside a lecturer's exercises that both they and this code name."""
    for each in own:
        for path in each.path.parent.iterdir():
            named = path.name in code and path.name.encode() in each.source
            if named and path.is_file() and path != each.path:
                yield path.name, path.read_text(encoding="utf-8", errors="replace")


class _Reading:
    """One program, run from the top. If an exercise is checked more than once, the best counts."""

    def __init__(self, steps: Steps, wanted: Sequence[Exercise], stage: str) -> None:
        self._shell = Shell.fresh(steps)
        self._steps, self._stage, self._wanted = steps, stage, {each.id: each for each in wanted}
        self._tried: dict[str, list[Outcome]] = {id: [] for id in self._wanted}

    def run(self, notebook: Notebook, own: Sequence[OwnExercises]) -> dict[str, Outcome]:
        for names in (vars(practice), vars(exercise_board), self._shell.user_ns):
            names["check"] = self._check
        sys.modules.update({each.module: each.for_students() for each in own})
        files = [*_shared_data(own, "\n".join(notebook.cells)), *notebook.files]
        with working_in(folder_with(files)), seeded("marking"):
            self._shell.run_from_top(notebook.cells)
            return {id: self._outcome(each) for id, each in self._wanted.items()}

    def _check(self, id: str | Exercise, function: object) -> object:
        """The notebook's `check`. It uses the teacher's exercise, and lets any assert go on."""
        id = id.id if isinstance(id, Exercise) else id
        if id in self._wanted and len(self._tried[id]) < MOST_CHECKS:
            self._try(self._wanted[id], function, slot=len(self._tried[id]))
        return SimpleNamespace(passed=True)

    def _try(self, exercise: Exercise, function: object, *, slot: int) -> None:
        try:
            with self._steps.doing(f"{exercise.id} {self._stage} {slot}"):
                outcome = trial(exercise, function, self._steps.beat)
        except Stopped as stop:
            outcome = Outcome("wrong", f"Your code {stop}.")
        self._tried[exercise.id][slot : slot + 1] = [outcome]
        self._shell.note(outcome.error, again=partial(self._try, exercise, function, slot=slot))

    def _outcome(self, exercise: Exercise) -> Outcome:
        tried = self._tried[exercise.id]
        unchecked = self._shell.user_ns.get(exercise.name)
        if callable(unchecked) and all(each.status == "not attempted" for each in tried):
            self._try(exercise, unchecked, slot=len(tried))
        return best([self._excused(each) for each in tried or [self._undefined(exercise)]])

    def _undefined(self, exercise: Exercise) -> Outcome:
        about = rf"{re.escape(exercise.id)}|\b(def|class)\s+{exercise.name}\b"
        error = self._shell.failure_in(about)
        return Outcome("wrong", why_it_failed(error), error=error) if error else _absent(exercise)

    def _excused(self, outcome: Outcome) -> Outcome:
        """The outcome as the parent gets it. What this computer lacks is no fault of theirs."""
        if self._shell.missing and isinstance(outcome.error, NameError | ModuleNotFoundError):
            needs = listed(sorted(self._shell.missing))
            return Outcome("not marked", f"It needs {needs}, which the marker's computer lacks.")
        if self._shell.lacks_a_file and isinstance(outcome.error, NameError | FileNotFoundError):
            return Outcome("not marked", "It reads a file that was not handed in with it.")
        return Outcome(outcome.status, outcome.message, details=outcome.details)
