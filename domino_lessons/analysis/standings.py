"""The results of a tournament, and how far they can be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from .. import block, cribbage
from .._support.words import counted
from ..tile import Drawn
from .ranking import signed


@dataclass(frozen=True)
class Forfeit:
    """Who forfeited, what they could see at the time, and why."""

    name: str
    view: block.View | cribbage.View
    reason: str

    def __str__(self) -> str:
        return f"{self.name} forfeits. {self.reason}"


@dataclass(frozen=True, kw_only=True)
class Figures:
    """A mean result with its 95% interval: points a deal or a round, or a share of games won."""

    mean: float
    low: float
    high: float
    deals: int
    """How many were finished from both seats."""
    unit: str
    """What was played: a "deal", a "round" or a "game"."""
    forfeit: Forfeit | None

    def __str__(self) -> str:
        played = f"{counted(self.deals, self.unit)} from both seats"
        if self.unit == "game":
            reach = f"{self.low:.1%} to {self.high:.1%}"
            return f"{self.mean:.1%} of games (95% interval {reach}; {played})"
        reach = f"{signed(self.low)} to {signed(self.high)}"
        return f"{signed(self.mean)} points a {self.unit} (95% interval {reach}; {played})"


@dataclass(frozen=True)
class Match(Figures):
    """How the first of two players did against the second."""

    names: tuple[str, str]
    results: tuple[float, ...] = field(repr=False)
    """The first player's result on each deal."""

    def __str__(self) -> str:
        return f"{self.names[0]} against {self.names[1]}: {self.forfeit or super().__str__()}"


@dataclass(frozen=True)
class Standing(Figures):
    """How one player did over all the matches that were played to the end."""

    name: str

    def __str__(self) -> str:
        if self.forfeit:
            return str(self.forfeit)
        return f"{self.name}: {super().__str__() if self.deals else 'won by forfeit'}"


@dataclass(frozen=True)
class Standings(Drawn):
    """Every player, best first with any who forfeited last, and every match."""

    game: str
    whole_games: bool
    players: tuple[Standing, ...]
    matches: tuple[Match, ...]

    def __str__(self) -> str:
        return "\n".join(map(str, self.players))


def figures(results: Sequence[float], unit: str) -> dict[str, Any]:
    """What `Figures` says of these results."""
    mean, low, high = interval(results, shares=unit == "game")
    return {"mean": mean, "low": low, "high": high, "deals": len(results), "unit": unit}


def interval(results: Sequence[float], shares: bool) -> tuple[float, float, float]:
    """The mean, and the ends of its 95% interval by Student's t. Shares stay between 0 and 1."""
    if len(results) < 2:
        mean = results[0] if results else 0.0
        return mean, mean, mean
    mean = fmean(results)
    reach = _student(len(results) - 1) * stdev(results) / sqrt(len(results))
    if shares:
        return mean, max(mean - reach, 0.0), min(mean + reach, 1.0)
    return mean, mean - reach, mean + reach


def _student(freedom: int) -> float:
    """How many standard errors a 95% interval reaches: from tables, and then by a series."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    series = 1.95996, 2.37227, 2.8225, 2.55585, 1.58953
    return float(sum(term / freedom**power for power, term in enumerate(series)))
