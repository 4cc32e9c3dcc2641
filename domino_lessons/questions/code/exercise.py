"""What defines a Python exercise: a model function, its cases and its hints."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import call
from typing import Any, Self, TypeVar

from .cases import Dice, size_of
from .comparing import nearly_equal

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)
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
        return replace(self, public=lambda: [*self.examples, *self.private], private=())


EXERCISES: dict[str, Exercise] = {}
"""The course's own, by id."""


def course(
    id: str, title: str, cases: Sequence[Any] | Callable[[Dice], Iterable[Any]], **fields: Any
) -> Callable[[F], F]:
    """Make a model one of the course's exercises. A case is its input, or a tuple of several."""

    def add(model: F) -> F:
        inputs = list(inspect.signature(model).parameters)

        def examples() -> Iterable[Example]:
            for given in cases(Dice(id)) if callable(cases) else cases:
                case = (given,) if len(inputs) == 1 else given
                yield case, model(*deepcopy(case))

        more = fields | vars(model)
        EXERCISES[id] = Exercise(id, title, model.__name__, inputs, examples, model=model, **more)
        return model

    return add


def hint(text: str) -> Callable[[F], F]:
    """Goes under `@course`. Hints are given from the top down."""
    return lambda model: _marked(model, hints=(text, *getattr(model, "hints", ())))


def tried_as(shown: str, run: Function) -> Callable[[F], F]:
    """Goes under `@course`, where a plain call will not do. The model gives what `run` should."""
    return lambda model: _marked(model, shown=shown, run=run)


def _marked(model: F, **fields: object) -> F:
    vars(model).update(fields)
    return model
