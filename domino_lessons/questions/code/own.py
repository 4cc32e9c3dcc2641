"""A lecturer's own Python exercises: a model function, its cases and its hints."""

from __future__ import annotations

import inspect
import math
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

from ..._support.words import capital, counted, quoted
from ...errors import DominoError
from .comparing import without_numpy
from .exercise import Exercise

MOST_CASES = 10_000


def _equal(actual: Any, expected: Any) -> bool:
    """Equal, but for the rounding in a float's last digits."""
    if isinstance(actual, float) or isinstance(expected, float):
        return math.isclose(actual, expected, abs_tol=1e-9)
    return bool(actual == expected)


def exercise(
    *,
    cases: Iterable[Any],
    hints: Sequence[str] = (),
    title: str = "",
    same: Callable[[Any, Any], bool] = _equal,
) -> Callable[[Callable[..., Any]], Exercise]:
    """Turn a model function into an exercise that `check` and the mark command can use.

    Each case is the function's input, or a tuple of them if it takes several. `same` is given
    the student's result and the model's.
    """

    def make(model: Callable[..., Any]) -> Exercise:
        if not inspect.isfunction(model):
            raise DominoError("Put @exercise(...) above a def, which is the model answer.")
        name, inputs = model.__name__, list(inspect.signature(model).parameters)

        def expected(*case: Any) -> Any:
            result = without_numpy(model(*case))
            return list(result) if isinstance(result, Iterator) else result

        tuples = _as_tuples(name, cases, len(inputs))
        for case in tuples:
            try:
                expected(*deepcopy(case))
            except Exception as error:
                shown = quoted(", ".join(map(repr, case)), 120)
                raise DominoError(f"The model {name} fails on {shown}: {error!r}.") from error
        return Exercise(
            id=f"{model.__module__}-{name}",
            title=title or capital(name.replace("_", " ")),
            signature=f"{name}({', '.join(inputs)})",
            expected=expected,
            cases=lambda: tuples,
            hints=[hints] if isinstance(hints, str) else list(hints),
            same=same,
        )

    return make


def _as_tuples(name: str, cases: Iterable[Any], inputs: int) -> list[tuple[Any, ...]]:
    given = list(islice(cases, MOST_CASES + 1))
    if not 1 <= len(given) <= MOST_CASES:
        raise DominoError(f"{name} needs from 1 to {MOST_CASES:,} cases.")
    if inputs == 1:
        return [(case,) for case in given]
    for case in given:
        if not isinstance(case, tuple | list) or len(case) != inputs:
            raise DominoError(
                f"{name} takes {counted(inputs, 'input')}, so each case is a tuple of as many. "
                f"{quoted(repr(case), 120)} is not."
            )
    return list(map(tuple, given))


def exercises_in(module: ModuleType) -> dict[str, Exercise]:
    """The exercises in a lecturer's file, by id."""
    if not isinstance(module, ModuleType):
        raise DominoError("Give the file of exercises as you imported it, with no quotation marks.")
    found = {each.id: each for each in vars(module).values() if isinstance(each, Exercise)}
    if not found:
        raise DominoError(f"{module.__name__}.py has no function with @exercise(...) above it.")
    return found


@dataclass(frozen=True)
class OwnExercises:
    """The marker's copy of a lecturer's file."""

    module: str
    source: bytes
    exercises: dict[str, Exercise]

    @classmethod
    def load(cls, path: Path, source: bytes) -> OwnExercises:
        """Run the file, as importing it would."""
        if path.suffix != ".py" or not path.stem.isidentifier():
            raise DominoError(f"{path.name} cannot be imported. It needs a name like week3.py.")
        module = ModuleType(path.stem)
        try:
            exec(compile(source, path.name, "exec", dont_inherit=True), vars(module))
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == path.name]
            where = f", at line {lines[-1]}" if lines else ""
            raise DominoError(f"{path.name} could not be run{where}: {error}") from None
        return cls(path.stem, source, exercises_in(module))
