"""Choices in order of merit, and how their figures are written."""

from fractions import Fraction
from typing import TypeVar

from ..tile import Drawn

Choice = TypeVar("Choice", covariant=True)


class Ranking(Drawn, tuple[Choice, ...]):
    """A tuple of choices, with the best first."""

    __slots__ = ()

    def __str__(self) -> str:
        return "\n".join(map(str, self))


def signed(number: Fraction | float) -> str:
    """A figure with its sign, to two places: "+11.12"."""
    return f"{float(number):+z.2f}"


def percent(chance: float) -> str:
    """A chance to one decimal place, never rounded to a certainty."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.001), 0.999):.1%}"
