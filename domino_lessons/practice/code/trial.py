"""Try a learner's code on an exercise, and explain the smallest failure."""

from __future__ import annotations

import dis
import inspect
import io
import random
import reprlib
import traceback
import tracemalloc
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from numbers import Number
from typing import Any, Literal

from ..._limits import TooLong, call_limited, is_ours
from ..._words import counted
from ...tile import DOUBLE_SIX, Tile, Tiles, tiles
from .exercise import Exercise

STEPS, SECONDS = 1_000_000, 5
_DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE", "POP_TOP"}
_brief = reprlib.Repr()
_brief.maxlist = _brief.maxtuple = _brief.maxset = _brief.maxdict = 28
_brief.maxstring = _brief.maxother = 120


@dataclass(frozen=True)
class Outcome:
    """How a trial went. A failure has its input as tiles, and the call, expected and actual."""

    status: Literal["right", "wrong", "not attempted"]
    message: str
    tiles: dict[str, Tiles] = field(default_factory=dict)
    details: tuple[str, ...] = ()


class _Printed(io.StringIO):
    """Keeps the start of what is printed, so that an endless loop cannot flood the page."""

    def write(self, text: str) -> int:
        super().write(text[: max(300 - self.tell(), 0)])
        return len(text)


def trial(exercise: Exercise, code: object) -> Outcome:
    """Try the cases, smallest first, and stop at the first that fails."""
    if not callable(code):
        return Outcome(
            "wrong",
            f"Give check the function itself: write {exercise.name} with no brackets after it.",
        )
    if _is_blank(code):
        return Outcome("not attempted", "Not attempted yet. Replace the ... with your own code.")
    cases = sorted(exercise.cases(), key=_size)
    with _steady():
        for case in cases:
            if failure := _failure(exercise, code, case):
                return failure
    return Outcome("right", f"Right. {exercise.name} passed {counted(len(cases), 'check')}.")


@contextmanager
def _steady() -> Iterator[None]:
    """Watch memory, and make `random` give the same verdict each time."""
    state, watching = random.getstate(), tracemalloc.is_tracing()
    random.seed(0)
    if not watching:
        tracemalloc.start()
    try:
        yield
    finally:
        random.setstate(state)
        if not watching:
            tracemalloc.stop()


def _failure(exercise: Exercise, code: Any, case: tuple[Any, ...]) -> Outcome | None:
    expected, printed = exercise.expected(*deepcopy(case)), _Printed()
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            actual = call_limited(exercise.run, code, *deepcopy(case), steps=STEPS, seconds=SECONDS)
    except TooLong:
        message, got = (
            "Your code was stopped because it did not finish. "
            "Is there a loop whose condition never changes?",
            "nothing",
        )
    except (Exception, SystemExit) as error:
        message, got = _raised(error), type(error).__name__
    else:
        message, got = (
            _compared(exercise, actual, expected, printed.getvalue()),
            _brief.repr(actual),
        )
        if not message:
            return None
    named = dict(zip(exercise.inputs, case, strict=True))
    written = {name: _written(value) for name, value in named.items()}
    call = exercise.shown.format(**written) or f"{exercise.name}({', '.join(written.values())})"
    details = [f"Tried:    {call}", f"Expected: {_brief.repr(expected)}", f"Got:      {got}"]
    details += [f"Printed:  {printed.getvalue().strip()}"] if printed.getvalue().strip() else []
    pictured = {name: found for name, value in named.items() if (found := _as_tiles(name, value))}
    return Outcome("wrong", message, pictured, tuple(details))


def _compared(exercise: Exercise, actual: object, expected: object, printed: str) -> str:
    """What is wrong with a result, or "" if nothing is."""
    if actual is None and expected is not None:
        if printed:
            return "Your code printed something but returned nothing. Use return, not print."
        return "Your code returned None. Is a return missing, perhaps on one branch?"
    if expected is not None and _sort_of(actual) != _sort_of(expected):
        return f"Your code returned {_sort_of(actual)}, but it should return {_sort_of(expected)}."
    try:
        same = exercise.same(actual, expected)
    except (TypeError, ValueError, AttributeError):
        return "The things inside your result are not of the type expected. Compare them below."
    return "" if same else "Not yet. This is the smallest input on which your code went wrong."


def _sort_of(value: object) -> str:
    sorts: list[tuple[Any, str]] = [
        (bool, "True or False"),
        (Number, "a number"),
        (str, "a string"),
        (list | tuple, "a list or a tuple"),
        (set | frozenset, "a set"),
        (dict, "a dictionary"),
    ]
    return next((name for t, name in sorts if isinstance(value, t)), f"a {type(value).__name__}")


def _raised(error: BaseException) -> str:
    if isinstance(error, RecursionError):
        return "Your function keeps calling itself and never stops."
    frames = [f for f in traceback.extract_tb(error.__traceback__) if not is_ours(f.filename)]
    where = f" at “{frames[-1].line}”" if frames and frames[-1].line else ""
    why = f": {str(error)[:200].rstrip('.')}" if str(error) else ""
    return f"Your code stopped with {type(error).__name__}{where}{why}."


def _is_blank(code: object) -> bool:
    """Whether a function, or every method of a class, is still just `...` or `pass`."""
    if inspect.isclass(code):
        return all(map(_is_blank, filter(inspect.isfunction, vars(code).values())))
    if not inspect.isfunction(code):
        return False
    steps = list(dis.get_instructions(code))
    return all(step.opname in _DOES_NOTHING and step.argval in (None, ...) for step in steps[1:])


def _size(value: object) -> tuple[int, float]:
    """How many numbers a case has, and how large they are."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple | set):
        parts = [_size(part) for part in value]
        return sum(n for n, _ in parts), sum(weight for _, weight in parts)
    return 1, abs(value) if isinstance(value, int | float) else 0


def _written(value: object) -> str:
    return value.__name__ if inspect.isroutine(value) else _brief.repr(value)


def _as_tiles(name: str, value: Any) -> Tiles | None:
    """The tiles that an input stands for, if it stands for any."""
    if name == "totals":
        chosen: list[Tile] = []
        for total in value:
            chosen.append(next(t for t in DOUBLE_SIX.without(*chosen) if t.pips == total))
        return Tiles(chosen)
    with suppress(ValueError):
        return tiles([value] if name == "tile" else value)
    return None
