"""Try a learner's code on an exercise, and explain the smallest failure."""

import ast
import builtins
import dis
import inspect
import io
import sys
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, NoReturn

from ..._support.limits import TooLong, call_limited, replaced, seeded, watching_memory
from ..._support.words import counted
from ...errors import DominoError
from ...tile import DOUBLE_SIX, Tiles, tiles
from . import explaining
from .comparing import conformed, without_numpy
from .exercise import Example, Exercise
from .explaining import Waits, written

STEPS = 500_000
"""How many of the learner's lines one case may take."""
_TRIED_AGAIN = 3
_WILL_DO: dict[type, Any] = {list: list | tuple, set: Set}
_HANDS = {"hand", "mine", "theirs", "line", "played", "unseen", "tiles"}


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


def best(outcomes: Sequence[Outcome]) -> Outcome:
    """Among equals, the last."""
    order = ("right", "not marked", "wrong", "not attempted")
    return min(reversed(outcomes), key=lambda outcome: order.index(outcome.status))


class _Printed(io.StringIO):
    """Keeps the start of what is printed, so that an endless loop cannot flood the page."""

    def write(self, text: str) -> int:
        super().write(text[: max(300 - self.tell(), 0)])
        return len(text)


class _Run:
    """Tries the code on one case, and holds what it did."""

    returned: Any = None
    comparable: Any = None
    """The same, in the kinds of collection that are expected."""
    error: BaseException | None = None

    def __init__(self, exercise: Exercise, code: object, example: Example) -> None:
        self._exercise, (self._case, self._expected) = exercise, example
        self._printed, inputs = _Printed(), deepcopy(self._case)
        try:
            with redirect_stdout(self._printed), redirect_stderr(self._printed), watching_memory():
                call_limited(self._call, code, inputs, steps=STEPS)
        except (Exception, SystemExit, TooLong, Waits) as error:
            self.fault = explaining.raised(error, STEPS)
            self.error = error.with_traceback(None)  # Which would keep a runaway list alive.
        else:
            self.fault = self._fault()
        self.change = explaining.changed_input(exercise.inputs, self._case, inputs)

    def _call(self, code: object, inputs: tuple[Any, ...]) -> None:
        self.returned = self.comparable = self._exercise.run(code, *inputs)
        # A generator runs only as it is read, so that too must happen within the limits.
        if self._has_named_type():
            self.comparable = conformed(self.returned, self._expected)

    def _has_named_type(self) -> bool:
        wanted = self._exercise.returns
        return isinstance(without_numpy(self.returned), _WILL_DO.get(wanted, wanted))

    def _fault(self) -> str:
        """What is wrong with the result, or "" if nothing is."""
        actual, expected, mismatch = self.comparable, self._expected, ""
        if actual is None and expected is not None:
            if self._printed.tell():
                return "Your code printed something but returned nothing. Use return, not print."
            return "Your code returned None. Is a return missing, or not reached for this input?"
        got, wanted = map(explaining.sort_of, (actual, expected))
        if expected is not None and got != wanted:
            mismatch = f"Your code returned {got}, but it should return {wanted}."
            collections = all(isinstance(each, list | tuple | Set) for each in (actual, expected))
            if not collections or not self._has_named_type():
                return mismatch
        try:
            with suppress(OverflowError):
                if self._exercise.same(actual, expected):
                    return ""
        except (TypeError, ValueError, AttributeError, LookupError):
            return "The things inside your result are not of the type expected. Compare them below."
        return mismatch or "Not yet. This is the smallest input on which your code went wrong."

    def failure(self) -> Outcome:
        exercise, inputs = self._exercise, dict(zip(self._exercise.inputs, self._case, strict=True))
        call = exercise.shown.format(**{name: written(value) for name, value in inputs.items()})
        call = call or f"{exercise.name}({', '.join(map(written, self._case))})"
        got = written(self.comparable if isinstance(self.returned, Iterator) else self.returned)
        if self.error:
            got = type(self.error).__name__ if isinstance(self.error, Exception) else "nothing"
        details = [f"Tried:    {call}", f"Expected: {written(self._expected)}", f"Got:      {got}"]
        if lines := self._printed.getvalue().strip().splitlines():
            details.append(f"Printed:  {' / '.join(lines[:5])}{' ...' if lines[5:] else ''}")
        return Outcome("wrong", self.fault, _pictured(inputs), tuple(details), self.error)


def trial(
    exercise: Exercise, code: object, before_each: Callable[[], object] = lambda: None
) -> Outcome:
    """Try the cases, smallest first, and stop at the first that fails."""
    if not callable(code):
        return Outcome(
            "wrong",
            f"Give check the function itself: write {exercise.name} with no brackets after it. It "
            f"was given {written(code)}. If a cell has used its name for that, run the def again.",
        )
    if _is_blank(code):
        return Outcome("not attempted", "Not attempted yet. Replace the ... with your own code.")
    examples, kept_at_first, change = exercise.examples, explaining.kept_values(code), ""

    def run(example: Example) -> _Run:
        before_each()
        return _Run(exercise, code, example)

    with seeded("trial"), _unattended():
        # Code that keeps its earlier results can be right for as long as the cases only grow.
        again = examples[:_TRIED_AGAIN] if examples[1:] else []
        for number, example in enumerate([*examples, *again]):
            done = run(example)
            if isinstance(done.error, NotImplementedError) and not number:
                return Outcome("not attempted", "Not attempted yet. Replace the line with raise.")
            if message := done.fault:
                failure, first = done.failure(), written(done.comparable, whole=True)
                # Does one input give different results, according to what was called before it?
                if not done.error and not run(examples[-1]).error:
                    varies = written(run(example).comparable, whole=True) != first
                    if varies or any(run(passed).fault for passed in again[:number]):
                        message = explaining.kept_a_value(code, kept_at_first) or message
                notes = (explaining.likely_cause(code), done.change)
                said = " ".join([message, *(note for note in notes if note not in message)])
                return replace(failure, message=said)
            change = change or done.change
    passed = f"Right. {exercise.name} passed {counted(len(examples), 'check')}."
    return Outcome("right", f"{passed} {change}".strip())


@contextmanager
def _unattended() -> Iterator[None]:
    """Let nothing wait for typing, shut down a notebook's kernel or flood its page."""

    def wait(name: str, *args: object, **options: object) -> NoReturn:
        raise Waits(name)

    stand_ins: dict[str, object] = {
        **{name: partial(wait, name) for name in ("input", "breakpoint", "set_trace")},
        "exit": sys.exit,
        "quit": sys.exit,
        "display": lambda *things, **options: print(*things),
    }
    modules = [builtins, *map(sys.modules.get, ("__main__", "pdb", "IPython.display"))]
    with replaced(
        (module, name, stand_in)
        for module in modules
        for name, stand_in in stand_ins.items()
        if explaining.is_ready_made(getattr(module, name, None))
    ):
        yield


def _is_blank(code: object) -> bool:
    """Whether a function, or every method of a class, is still just `...` or `pass`."""
    if inspect.isclass(code):
        return all(map(_is_blank, filter(inspect.isfunction, vars(code).values())))
    if not inspect.isfunction(code):
        return False
    nothing = [*_instructions(lambda: None), ("NOP", None)]
    if not all(step in nothing for step in _instructions(code)):
        return False
    # Python compiles a bare `(6, 6)` to nothing, so only the source shows that attempt.
    bare = [node.value for node in explaining.syntax_of(code) if isinstance(node, ast.Expr)]
    return all(
        isinstance(each, ast.Constant) and (each.value is ... or isinstance(each.value, str))
        for each in bare
    )


def _instructions(function: Callable[..., Any]) -> list[tuple[str, object]]:
    return [(step.opname, step.argval) for step in dis.get_instructions(function)]


def _pictured(inputs: dict[str, Any]) -> dict[str, Tiles]:
    """The tiles that the inputs stand for, by name. A lecturer's may stand for none."""
    rows: dict[str, Any] = {}
    with suppress(DominoError, TypeError, ValueError, KeyError, IndexError):
        for name, value in inputs.items():
            if name in _HANDS:
                rows[name] = value
            elif name == "tile":
                rows[name] = [value]
            elif name == "a":
                rows["a and b"] = [(value, inputs["b"])]
            elif name == "hands":
                rows |= {f"hands[{number}]": hand for number, hand in enumerate(value)}
            elif name == "position":
                rows |= {"mine": value[0], "theirs": value[1]}
            elif name == "totals":
                piles = {total: [t for t in DOUBLE_SIX if t.pips == total] for total in value}
                rows[name] = [piles[total].pop(0) for total in value]
        return {name: tiles(row) for name, row in rows.items() if row}
    return {}
