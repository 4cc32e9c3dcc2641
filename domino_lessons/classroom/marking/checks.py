"""Mark one pupil's Python, in the process that runs it: each call of `check` is the mark."""

from __future__ import annotations

import importlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ... import practice
from ..._support.words import listed
from ...practice import exercise_board
from ...questions.code import EXERCISES
from ...questions.code.exercise import Exercise
from ...questions.code.own import exercises_in
from ...questions.code.trial import Outcome, trial
from ..isolated.shell import Shell, missing_package
from ..isolated.steps import Steps, Stopped
from .people import Person
from .tasks import Task

MOST_RESTARTS = 12
MOST_CHECKS = 50
"""Of one exercise in one notebook. Each renews the time allowed, so a loop of them must end."""
_BEST_FIRST = ("right", "not marked", "wrong", "not attempted")


@dataclass(frozen=True)
class Marked:
    """The outcome of each exercise, and the packages that were asked for in vain."""

    outcomes: dict[str, Outcome]
    missing: list[str]


@dataclass(frozen=True)
class Checks:
    """A job that gives one `Marked`. If an exercise was checked more than once, the best counts."""

    programs: tuple[tuple[str, ...], ...]
    """The cells of each notebook, and each script from a hand-in."""
    ids: tuple[str, ...]
    own_modules: tuple[str, ...]

    @classmethod
    def of(cls, person: Person, task: Task, own_modules: tuple[str, ...]) -> Checks:
        """The job for what one pupil has handed in for one task."""
        programs = [notebook.cells for notebook in person.notebooks.get(task, ())]
        if work := person.hand_ins.get(task):
            programs += [(work.python[id].answer,) for id in task.questions if id in work.python]
        return cls(tuple(programs), tuple(task.questions), own_modules)

    def given_up(self) -> Marked:
        """What stands for the result, if the job never got to its end."""
        outcome = Outcome("not marked", "The code hung or crashed too often to be run to its end.")
        return Marked(dict.fromkeys(self.ids, outcome), [])

    def __call__(self, steps: Steps) -> None:
        known = dict(EXERCISES)
        for name in self.own_modules:
            known |= exercises_in(importlib.import_module(name))
        wanted = {id: known[id] for id in self.ids}
        readings = [_Reading(steps, wanted) for _ in self.programs]
        for number, (reading, cells) in enumerate(zip(readings, self.programs, strict=True)):
            with steps.doing(f"program {number}"):
                reading.run(cells)
        outcomes = {id: _best([each.outcomes[id] for each in readings]) for id in wanted}
        missing = sorted({name for each in readings for name in each.missing})
        steps.tell(Marked(outcomes, missing))


def _best(outcomes: Sequence[Outcome]) -> Outcome:
    """Among equals, the last."""
    return min(reversed(outcomes), key=lambda outcome: _BEST_FIRST.index(outcome.status))


class _Reading:
    """One notebook, run from the top."""

    def __init__(self, steps: Steps, wanted: dict[str, Exercise]) -> None:
        self._steps, self._wanted = steps, wanted
        self._tried: dict[str, list[Outcome]] = {id: [] for id in wanted}
        self.outcomes: dict[str, Outcome] = {}
        self.missing: set[str] = set()

    def run(self, cells: Sequence[str]) -> None:
        self._shell = Shell.fresh(self._steps)
        for names in (vars(practice), vars(exercise_board), self._shell.user_ns):
            names["check"] = self._check
        self._shell.run_from_top(cells)
        self.missing.update(self._shell.missing)
        self.outcomes = {id: self._outcome(each) for id, each in self._wanted.items()}

    def _check(self, id: str | Exercise, function: object) -> None:
        """What the notebook gets for `check`. The teacher's copy of the exercise is used."""
        id = id.id if isinstance(id, Exercise) else id
        if id in self._wanted and len(self._tried[id]) < MOST_CHECKS:
            self._try(self._wanted[id], function, slot=len(self._tried[id]))

    def _try(self, exercise: Exercise, function: object, *, slot: int) -> None:
        def run(*arguments: Any) -> Any:
            self._steps.beat()
            return exercise.run(*arguments)

        try:
            with self._steps.doing(f"{exercise.id} {slot}"):
                outcome = trial(replace(exercise, run=run), function)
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
        return Outcome("not attempted", f"There is no {exercise.name} in your work.")

    def _excused(self, outcome: Outcome) -> Outcome:
        """The outcome as the parent gets it. A package that this computer lacks is no fault."""
        if self.missing and isinstance(outcome.error, NameError | ModuleNotFoundError):
            needs = listed(sorted(self.missing))
            return Outcome("not marked", f"It needs {needs}, which the marker's computer lacks.")
        return Outcome(outcome.status, outcome.message, details=outcome.details)
