"""Try a learner's code on an exercise, and explain the smallest failure."""

from __future__ import annotations

import ast
import builtins
import dis
import inspect
import io
import linecache
import random
import reprlib
import sys
import textwrap
import traceback
import tracemalloc
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Literal, NoReturn

from ..._support.limits import TooLong, call_limited, is_learners
from ..._support.words import counted
from ...errors import DominoError
from ...tile import DOUBLE_SIX, Tile, Tiles, tiles
from .comparing import conformed, fault, has_named_type
from .exercise import Exercise

STEPS, SECONDS = 500_000, 5
_HANDS = {"hand", "mine", "theirs", "line", "played", "unseen", "tiles"}
_DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE", "POP_TOP"}
_brief = reprlib.Repr()
_brief.maxlist = _brief.maxtuple = _brief.maxset = _brief.maxdict = 28
_brief.maxstring = _brief.maxother = 120


@dataclass(frozen=True)
class Outcome:
    """How a trial went. A failure has its input as tiles, and the call, expected and actual."""

    status: Literal["right", "wrong", "not attempted", "not marked"]
    """Only the marker says "not marked", of code that its computer cannot run."""
    message: str
    tiles: dict[str, Tiles] = field(default_factory=dict)
    details: tuple[str, ...] = ()
    error: BaseException | None = field(default=None, compare=False)
    """What the code raised, if that is how it failed."""


class _AskedForInput(BaseException):
    """The learner's code called `input`, which would wait for typing in every case."""


def _no_input(*_: object) -> NoReturn:
    raise _AskedForInput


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
    with _steady(), _unattended():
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


@contextmanager
def _unattended() -> Iterator[None]:
    """Stop `input` from waiting, and a notebook's own `exit` from shutting down its kernel."""
    stand_ins = {"input": _no_input, "exit": sys.exit, "quit": sys.exit}
    saved = [
        (names, name, names[name])
        for names in (vars(builtins), vars(sys.modules["__main__"]))
        for name in stand_ins
        if callable(names.get(name))
    ]
    for names, name, _ in saved:
        names[name] = stand_ins[name]
    try:
        yield
    finally:
        for names, name, original in saved:
            names[name] = original


def _failure(exercise: Exercise, code: Any, case: tuple[Any, ...]) -> Outcome | None:
    expected, printed = exercise.expected(*deepcopy(case)), _Printed()

    def result(*inputs: Any) -> Any:
        # A generator runs only as it is read, so that too must happen within the limits.
        returned = exercise.run(code, *inputs)
        return conformed(returned, expected) if has_named_type(exercise, returned) else returned

    raised = None
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            actual = call_limited(result, *deepcopy(case), steps=STEPS, seconds=SECONDS)
    except (Exception, SystemExit, TooLong, _AskedForInput) as error:
        message = _raised(error)
        raised = error.with_traceback(None)  # Which would keep a runaway list alive.
        got = type(error).__name__ if isinstance(error, Exception) else "nothing"
    else:
        message = fault(exercise, actual, expected, printed=bool(printed.getvalue()))
        if not message:
            return None
        got = _written(actual)
    named = dict(zip(exercise.inputs, case, strict=True))
    written = {name: _written(value) for name, value in named.items()}
    call = exercise.shown.format(**written) or f"{exercise.name}({', '.join(written.values())})"
    details = [f"Tried:    {call}", f"Expected: {_written(expected)}", f"Got:      {got}"]
    if lines := printed.getvalue().strip().splitlines():
        details.append(f"Printed:  {' / '.join(lines[:5])}{' ...' if lines[5:] else ''}")
    return Outcome("wrong", message, _pictured(named), tuple(details), raised)


def _raised(error: BaseException) -> str:
    match error:
        case TooLong():
            return (
                "Your code was stopped because it did not finish. "
                "Is there a loop whose condition never changes, or a list that keeps growing?"
            )
        case RecursionError():
            return "Your function keeps calling itself and never stops."
        case SystemExit():
            return "Your code called exit, which ends a whole program. Use return instead."
        case _AskedForInput():
            return "Your code called input. Use the names in the function's first line instead."
    lines = [
        linecache.getline(frame.f_code.co_filename, number).strip()
        for frame, number in traceback.walk_tb(error.__traceback__)
        if is_learners(frame)
    ]
    where = f" at “{lines[-1][:200]}”" if lines and lines[-1] else ""
    why = f": {str(error)[:200].rstrip('.')}" if str(error) else ""
    return f"Your code stopped with {type(error).__name__}{where}{why}."


def _is_blank(code: object) -> bool:
    """Whether a function, or every method of a class, is still just `...` or `pass`."""
    if inspect.isclass(code):
        return all(map(_is_blank, filter(inspect.isfunction, vars(code).values())))
    if not inspect.isfunction(code):
        return False
    steps = list(dis.get_instructions(code))[1:]
    if not all(step.opname in _DOES_NOTHING and step.argval in (None, ...) for step in steps):
        return False
    # Python compiles a bare `(6, 6)` to nothing, so only the source shows that attempt.
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(code)))
    except (OSError, SyntaxError):
        return True
    bare = [node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)]
    return all(
        isinstance(each, ast.Constant) and (each.value is ... or isinstance(each.value, str))
        for each in bare
    )


def _size(value: object) -> tuple[int, float]:
    """How many numbers a case has, and how large they are."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, str):
        return 1, len(value)
    if isinstance(value, list | tuple | set):
        parts = [_size(part) for part in value]
        return sum(n for n, _ in parts), sum(weight for _, weight in parts)
    return 1, abs(value) if isinstance(value, int | float) else 0


def _written(value: object) -> str:
    try:
        return value.__name__ if inspect.isbuiltin(value) else _brief.repr(value)
    except ValueError:
        return "a number too long to write out"


def _pictured(inputs: dict[str, Any]) -> dict[str, Tiles]:
    """The tiles that the inputs stand for, by name. A lecturer's may stand for none."""
    try:
        return _as_tiles(inputs)
    except (DominoError, TypeError, ValueError, KeyError, StopIteration):
        return {}


def _as_tiles(inputs: dict[str, Any]) -> dict[str, Tiles]:
    rows: dict[str, Any] = {}
    for name, value in inputs.items():
        if name in _HANDS:
            rows[name] = value
        elif name == "tile":
            rows[name] = [value]
        elif name == "a":
            rows["a and b"] = [(value, inputs["b"])]
        elif name == "hands":
            rows |= {f"hands[{number}]": hand for number, hand in enumerate(value)}
        elif name == "totals":
            rows[name] = _with_totals(value)
    return {name: tiles(row) for name, row in rows.items() if row}


def _with_totals(totals: list[int]) -> list[Tile]:
    chosen: list[Tile] = []
    for total in totals:
        chosen.append(next(t for t in DOUBLE_SIX.without(*chosen) if t.pips == total))
    return chosen
