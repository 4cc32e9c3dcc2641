"""A lecturer's own Python exercises: a model function, its cases and its hints."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import chdir, contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from ..._support.limits import TooLong, call_limited, is_installed, seeded
from ..._support.words import capital, counted, quoted
from ...errors import DominoError
from .comparing import nearly_equal, without_numpy
from .exercise import Example, Exercise, Function
from .trial import STEPS, trial

MOST_CASES = 10_000
STUDENTS_COPY = b'"""The checks for some exercises. Keep this file beside their notebook."""'


def exercise(
    *,
    cases: Iterable[Any],
    private: Iterable[Any] = (),
    hints: Sequence[str] = (),
    title: str = "",
    same: Callable[[Any, Any], bool] = nearly_equal,
    results: Sequence[Any] | None = None,
) -> Callable[[Function], Exercise]:
    """Turn a model function into an exercise that `check` and the mark command can use.

    Each case is the function's input, or a tuple of them if it takes several. The `private` ones
    are tried only in marking. `same` is given the student's result and the model's. The students'
    copy, which the assign command writes, has `results` in place of a model.
    """

    def make(model: Function) -> Exercise:
        if not inspect.isfunction(model):
            raise DominoError("Put @exercise(...) above a def, which is the model answer.")
        name, inputs = model.__name__, list(inspect.signature(model).parameters)
        shown, hidden = (_as_tuples(name, given, len(inputs)) for given in (cases, private))
        if not shown or len(shown) + len(hidden) > MOST_CASES:
            raise DominoError(f"{name} needs from 1 to {MOST_CASES:,} cases.")
        public = _worked(model, shown) if results is None else [*zip(shown, results, strict=True)]
        made = Exercise(
            id=f"{model.__module__}-{name}",
            title=title or capital(name.replace("_", " ")),
            name=name,
            inputs=inputs,
            public=lambda: public,
            private=_worked(model, hidden),
            hints=[hints] if isinstance(hints, str) else list(hints),
            wording=inspect.getdoc(model) or "",
            same=same,
        )
        if results is None and (tried := trial(made.with_private_cases(), model)).status != "right":
            why = "\n".join([tried.message, *tried.details])
            raise DominoError(f"The model {name} fails its own cases. As an answer:\n{why}")
        return made

    return make


def _as_tuples(name: str, cases: Iterable[Any], inputs: int) -> list[tuple[Any, ...]]:
    if not isinstance(cases, Iterable):
        raise DominoError(f"Give the cases of {name} in a list.")
    given = list(islice(cases, MOST_CASES + 1))
    if inputs == 1:
        return [(case,) for case in given]
    for case in given:
        if not isinstance(case, tuple | list) or len(case) != inputs:
            raise DominoError(
                f"{name} takes {counted(inputs, 'input')}, so each case is a tuple of as many. "
                f"{quoted(repr(case), 120)} is not."
            )
    return list(map(tuple, given))


def _worked(model: Function, cases: Sequence[tuple[Any, ...]]) -> list[Example]:
    def result_of(*case: Any) -> Any:
        result = without_numpy(model(*case))
        return list(result) if isinstance(result, Iterator) else deepcopy(result)

    examples = []
    try:
        with seeded("model"):
            for case in cases:
                examples.append((case, call_limited(result_of, *deepcopy(case), steps=STEPS)))
    except (Exception, TooLong) as error:
        why = f"it takes over {STEPS:,} steps" if isinstance(error, TooLong) else repr(error)
        shown = quoted(", ".join(map(repr, case)), 120)
        raise DominoError(f"The model {model.__name__} fails on {shown}: {why}.") from None
    return examples


def exercises_in(module: ModuleType) -> dict[str, Exercise]:
    if not isinstance(module, ModuleType):
        raise DominoError("Give the file of exercises as you imported it, with no quotation marks.")
    found = {each.id: each for each in vars(module).values() if isinstance(each, Exercise)}
    if not found:
        raise DominoError(f"{module.__name__}.py has no function with @exercise(...) above it.")
    return found


@contextmanager
def working_in(folder: Path) -> Iterator[None]:
    """Let code read and import the files in a folder, and then forget what it imported there."""
    known = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        with chdir(folder):
            yield
    finally:
        sys.path[:] = [each for each in sys.path if each != str(folder)]
        for name in sys.modules.keys() - known:
            module = sys.modules[name]
            place = getattr(module, "__file__", None) or "".join(getattr(module, "__path__", ()))
            if place.startswith(str(folder)) and not is_installed(name, place):
                del sys.modules[name]


@dataclass(frozen=True)
class OwnExercises:
    """The lecturer's own copy of a file of exercises."""

    path: Path
    source: bytes
    names: dict[str, Any]
    """All that the file defines."""
    exercises: dict[str, Exercise]

    @property
    def module(self) -> str:
        return self.path.stem

    @classmethod
    def load(cls, path: Path, source: bytes) -> Self:
        """Run the file where it lies, as importing it there would."""
        if path.suffix != ".py" or not path.stem.isidentifier():
            raise DominoError(f"{path.name} cannot be imported. It needs a name like week3.py.")
        if path.stem in sys.stdlib_module_names:
            raise DominoError(f"Python has a module called {path.stem}, so rename {path.name}.")
        if STUDENTS_COPY in source:
            raise DominoError(f"{path} is the students' copy. Give your own, with the models.")
        module = run_as_module(path.resolve(), source)
        return cls(path.resolve(), source, vars(module), exercises_in(module))

    def for_students(self) -> ModuleType:
        """What `import week3` gives a notebook that is being marked: it has no private case."""
        module = ModuleType(self.module)
        for name, each in self.names.items():
            setattr(module, name, replace(each, private=()) if isinstance(each, Exercise) else each)
        return module


def run_as_module(path: Path, source: bytes) -> ModuleType:
    module = ModuleType(path.stem)
    module.__file__ = str(path)
    before = sys.modules.get(path.stem)
    try:
        with working_in(path.parent), seeded(path.stem):
            sys.modules[path.stem] = module  # A dataclass looks for its module there.
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        where = f", at line {lines[-1]}" if lines else ""
        raise DominoError(f"{path.name} could not be run{where}: {error}") from None
    finally:
        if before:
            sys.modules[path.stem] = before
    return module
