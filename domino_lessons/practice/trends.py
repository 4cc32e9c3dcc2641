"""What a decision has cost over time, and whether that has really changed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import hypot

from .._support.words import counted
from ..analysis.standings import interval

DEALS_TO_A_POINT = 10
"""The fewest deals that one point on the chart stands for."""
MOST_POINTS = 8


@dataclass(frozen=True)
class Spell:
    """Some deals in a row: the day of the last, and the mean cost with its 95% interval."""

    day: date
    mean: float
    low: float
    high: float


def spells(costs: Sequence[tuple[date, float]], number: int) -> list[Spell]:
    """Deals, each with the mean cost of its decisions, cut into so many equal spells."""
    found = []
    for place in range(number):
        part = costs[place * len(costs) // number : (place + 1) * len(costs) // number]
        found.append(Spell(part[-1][0], *interval([cost for _, cost in part], shares=False)))
    return found


def charted(costs: Sequence[tuple[date, float]]) -> list[Spell]:
    """The points of a chart, or none if there are too few deals for two."""
    number = min(len(costs) // DEALS_TO_A_POINT, MOST_POINTS)
    return spells(costs, number) if number > 1 else []


def verdict(costs: Sequence[tuple[date, float]], noun: str) -> str:
    """The later half of the deals against the earlier. A change must be beyond chance."""
    if (lacking := 2 * DEALS_TO_A_POINT - len(costs)) > 0:
        (whole,) = spells(costs, 1)
        return (
            f"So far a decision has cost you {whole.mean:.2f} points on average. "
            f"A trend needs {counted(lacking, f'more {noun}')}."
        )
    early, late = spells(costs, 2)
    figures = f"{early.mean:.2f} points in your earlier {noun}s, and {late.mean:.2f} in the later."
    if abs(late.mean - early.mean) <= hypot(early.high - early.mean, late.high - late.mean):
        return f"There is no clear trend yet. A decision cost {figures} That could be chance."
    way = "improving" if late.mean < early.mean else "giving away more than you did"
    return f"You are {way}. A decision cost {figures}"
