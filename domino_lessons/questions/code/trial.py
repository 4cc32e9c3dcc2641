"""Try a learner's code on an exercise, and explain the smallest failure."""

import ast
import builtins
import dis
import inspect
import io
import sys
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, Literal, NoReturn

from ..._support.limits import TooLong, call_limited, replaced, seeded
from ..._support.words import counted
from ...errors import DominoError
from ...tile import DOUBLE_SIX, Tile, Tiles, tiles
from . import explaining
from .comparing import conformed, fault, has_named_type
from .exercise import Example, Exercise
from .explaining import Waits, written

STEPS = 500_000
"""How many of the learner's lines one case may take."""
_TRIED_AGAIN = 3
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


@dataclass
class _Run:
    """What the code did with one case."""

    example: Example
    inputs: tuple[Any, ...]
    """As the code left them."""
    returned: Any = None
    comparable: Any = None
    """The same, in the kinds of collection that are expected."""
    printed: str = ""
    error: BaseException | None = None
    fault: str = ""


class _Printed(io.StringIO):
    """Keeps the start of what is printed, so that an endless loop cannot flood the page."""

    def write(self, text: str) -> int:
        super().write(text[: max(300 - self.tell(), 0)])
        return len(text)


def trial(
    exercise: Exercise, code: object, before_each: Callable[[], object] = lambda: None
) -> Outcome:
    """Try the cases, smallest first, and stop at the first that fails."""
    if not callable(code):
        return Outcome("wrong", explaining.not_a_function(exercise.name, code))
    if _is_blank(code):
        return Outcome("not attempted", "Not attempted yet. Replace the ... with your own code.")
    examples = exercise.examples
    kept_at_first = explaining.kept_values(code)
    changed_input = ""

    def run(example: Example) -> _Run:
        before_each()
        return _run(exercise, code, example)

    with seeded("trial"), _unattended():
        # Code that keeps its earlier results can be right for as long as the cases only grow.
        again = examples[:_TRIED_AGAIN] if examples[1:] else []
        for number, example in enumerate([*examples, *again]):
            done = run(example)
            if isinstance(done.error, NotImplementedError) and not number:
                return Outcome("not attempted", "Not attempted yet. Replace the line with raise.")
            change = explaining.changed_input(exercise.inputs, example.case, done.inputs)
            if done.fault:
                details = _details(exercise, done)
                message = done.fault
                if not done.error and _varies(exercise, run, done, examples[:number]):
                    message = explaining.kept_a_value(code, kept_at_first) or message
                notes = (*explaining.likely_causes(code), change)
                pictured = _pictured(dict(zip(exercise.inputs, example.case, strict=True)))
                said = " ".join([message, *(note for note in notes if note not in message)])
                return Outcome("wrong", said, pictured, details, done.error)
            changed_input = changed_input or change
    passed = f"Right. {exercise.name} passed {counted(len(examples), 'check')}."
    return Outcome("right", f"{passed} {changed_input}".strip())


def _run(exercise: Exercise, code: Any, example: Example) -> _Run:
    done, printed = _Run(example, deepcopy(example.case)), _Printed()

    def call() -> None:
        done.returned = done.comparable = exercise.run(code, *done.inputs)
        # A generator runs only as it is read, so that too must happen within the limits.
        if has_named_type(exercise, done.returned):
            done.comparable = conformed(done.returned, example.result)

    try:
        with redirect_stdout(printed), redirect_stderr(printed), _watching_memory():
            call_limited(call, steps=STEPS)
    except (Exception, SystemExit, TooLong, Waits) as error:
        done.fault = explaining.raised(error, STEPS)
        done.error = error.with_traceback(None)  # Which would keep a runaway list alive.
    else:
        done.fault = fault(exercise, done.comparable, example.result, printed=bool(printed.tell()))
    done.printed = printed.getvalue()
    return done


def _varies(
    exercise: Exercise, run: Callable[[Example], _Run], failed: _Run, passed: Sequence[Example]
) -> bool:
    """Whether one input gives different results, according to what was called before it."""
    first = written(failed.comparable, whole=True)
    if run(exercise.examples[-1]).error:
        return False
    if written(run(failed.example).comparable, whole=True) != first:
        return True
    return any(run(example).fault for example in passed[:_TRIED_AGAIN])


def _details(exercise: Exercise, done: _Run) -> tuple[str, ...]:
    inputs = dict(zip(exercise.inputs, map(written, done.example.case), strict=True))
    call = exercise.shown.format(**inputs) or f"{exercise.name}({', '.join(inputs.values())})"
    if done.error:
        got = type(done.error).__name__ if isinstance(done.error, Exception) else "nothing"
    else:
        got = written(done.comparable if isinstance(done.returned, Iterator) else done.returned)
    details = [f"Tried:    {call}", f"Expected: {written(done.example.result)}", f"Got:      {got}"]
    if lines := done.printed.strip().splitlines():
        details.append(f"Printed:  {' / '.join(lines[:5])}{' ...' if lines[5:] else ''}")
    return tuple(details)


@contextmanager
def _watching_memory() -> Iterator[None]:
    already = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        yield
    finally:
        if not already:
            tracemalloc.stop()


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
    if not all(step in _blank_instructions() for step in _instructions(code)):
        return False
    # Python compiles a bare `(6, 6)` to nothing, so only the source shows that attempt.
    bare = [node.value for node in explaining.syntax_of(code) if isinstance(node, ast.Expr)]
    return all(
        isinstance(each, ast.Constant) and (each.value is ... or isinstance(each.value, str))
        for each in bare
    )


def _instructions(function: Callable[..., Any]) -> list[tuple[str, object]]:
    return [(step.opname, step.argval) for step in dis.get_instructions(function)]


@cache
def _blank_instructions() -> list[tuple[str, object]]:
    """What this version of Python makes of a function that does nothing."""

    def dots() -> None: ...

    def described() -> None:
        """The same, with a docstring."""
        ...
        pass

    return _instructions(dots) + _instructions(described)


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
