"""What defines a Python exercise: a model function, its cases and its hints."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import call
from types import ModuleType
from typing import Any, Self

from ...errors import DominoError
from .cases import Dice, size_of
from .comparing import nearly_equal

Function = Callable[..., Any]
Example = tuple[tuple[Any, ...], Any]
"""A case, which is some inputs, and the result that it should give."""


@dataclass(frozen=True)
class Exercise:
    """A function or class to write, and how to tell that it is right."""

    id: str
    title: str
    name: str
    inputs: list[str]
    """The names of the parts of a case."""
    public: Callable[[], Iterable[Example]]
    """A function, so that only the exercises that are checked have their results worked out."""
    private: Sequence[Example] = field(default=(), repr=False)
    model: Function | None = None
    """A lecturer's exercise keeps none, or an answer could call it."""
    hints: Sequence[str] = ()
    wording: str = ""
    same: Callable[[Any, Any], bool] = nearly_equal
    """Compares the actual result with the expected one."""
    returns: type = object
    """The collection that the wording names, if it does. Otherwise any with the items will do."""
    run: Function = call
    """Gets a result from the learner's code and the inputs of one case."""
    shown: str = ""
    """How to write out a run that is not a plain call, with each input's name in braces."""

    @cached_property
    def examples(self) -> list[Example]:
        """The public cases with their results, smallest first."""
        return sorted(self.public(), key=lambda example: size_of(example[0]))

    def with_private_cases(self) -> Self:
        """The exercise as it is marked."""
        return replace(self, public=lambda: [*self.examples, *self.private], private=())


def exercises_in(module: ModuleType) -> dict[str, Exercise]:
    """The exercises in a file, by id."""
    if not isinstance(module, ModuleType):
        raise DominoError("Give the file of exercises as you imported it, with no quotation marks.")
    found = {each.id: each for each in vars(module).values() if isinstance(each, Exercise)}
    if not found:
        raise DominoError(f"{module.__name__}.py has no function with @exercise(...) above it.")
    return found


def course(
    id: str, title: str, cases: Sequence[Any] | Callable[[Dice], Iterable[Any]], **fields: Any
) -> Callable[[Function], Exercise]:
    """Make a model one of the course's exercises. A case is its input, or a tuple of several."""

    def make(model: Function) -> Exercise:
        inputs = list(inspect.signature(model).parameters)

        def examples() -> Iterable[Example]:
            for given in cases(Dice(id)) if callable(cases) else cases:
                case = (given,) if len(inputs) == 1 else given
                yield case, model(*deepcopy(case))

        more = fields | vars(model)
        return Exercise(id, title, model.__name__, inputs, examples, model=model, **more)

    return make


def hint(text: str) -> Callable[[Function], Function]:
    """Goes under `@course`. Hints are given from the top down."""
    return lambda model: _marked(model, hints=(text, *getattr(model, "hints", ())))


def tried_as(shown: str, run: Function) -> Callable[[Function], Function]:
    """Goes under `@course`, where a plain call will not do. The model gives what `run` should."""
    return lambda model: _marked(model, shown=shown, run=run)


def _marked(model: Function, **fields: object) -> Function:
    vars(model).update(fields)
    return model
