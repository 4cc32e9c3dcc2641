"""The results of a tournament, and how far they can be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean, stdev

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


@dataclass(frozen=True)
class Match:
    """How the first of two players did against the second, with a 95% interval."""

    names: tuple[str, str]
    mean: float
    """Points a deal, or the share of games won if whole games were played."""
    low: float
    high: float
    deals: int
    """The deals or games that were finished from both seats."""
    forfeit: Forfeit | None = None
    whole_games: bool = False
    results: tuple[float, ...] = field(default=(), repr=False)
    """The first player's result on each deal."""

    def __str__(self) -> str:
        return f"{self.names[0]} against {self.names[1]}: {self.forfeit or _figures(self)}"


@dataclass(frozen=True)
class Standing:
    """How one player did over all the matches that were played to the end."""

    name: str
    mean: float
    low: float
    high: float
    deals: int
    """0 if none of this player's matches was played to the end."""
    forfeit: Forfeit | None = None
    whole_games: bool = False

    def __str__(self) -> str:
        if self.forfeit:
            return str(self.forfeit)
        return f"{self.name}: {_figures(self) if self.deals else 'won by forfeit'}"


@dataclass(frozen=True)
class Standings(Drawn):
    """Every player, best first with any who forfeited last, and every match."""

    game: str
    whole_games: bool
    players: tuple[Standing, ...]
    matches: tuple[Match, ...]

    def __str__(self) -> str:
        return "\n".join(map(str, self.players))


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


def _figures(result: Match | Standing) -> str:
    if result.whole_games:
        return (
            f"{result.mean:.1%} of games (95% interval {result.low:.1%} to {result.high:.1%}; "
            f"{counted(result.deals, 'game')} from both seats)"
        )
    return (
        f"{signed(result.mean)} points a deal (95% interval {signed(result.low)} to "
        f"{signed(result.high)}; {counted(result.deals, 'deal')} from both seats)"
    )
