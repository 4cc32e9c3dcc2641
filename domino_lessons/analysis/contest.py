"""Tournaments: every player meets every other on the same deals, from both seats."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations
from math import sqrt
from statistics import fmean, stdev
from threading import RLock
from typing import Any, Self, TypeAlias

from .. import block, cribbage
from .._support.words import counted, quoted, signed
from ..errors import DominoError
from ..position.games import Deal, Game, game_named
from ..tile import Drawn
from .players import Player
from .referee import Entrant, Forfeit, Forfeited, take_turn

MOST_DEALS = 100_000
MOST_PLAYERS = 100
Report: TypeAlias = Callable[[int, int], object]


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

    @classmethod
    def of(cls, results: Sequence[float], unit: str, /, **others: Any) -> Self:
        mean, low, high = interval(results, shares=unit == "game")
        return cls(mean=mean, low=low, high=high, deals=len(results), unit=unit, **others)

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


def tournament(
    players: Mapping[str, Player] | Iterable[Player],
    game: str = "english",
    deals: int = 200,
    seed: object = 0,
    progress: bool | Report = True,
    *,
    whole_games: bool = False,
    rules: block.Rules | None = None,
    target: int | None = None,
) -> Standings:
    """Play a round robin, and report points a deal, or with `whole_games` the share of games won.

    `progress` prints a bar, or is a function to call with (deals done, deals in all).
    `rules` are house rules for the English game, and `target` is the score that wins a whole game.
    """
    entrants = _entrants(players)
    start = _starter(game, whole_games, rules, target)
    if not isinstance(deals, int) or not 2 <= deals <= MOST_DEALS:
        raise DominoError(f"Choose from 2 to {MOST_DEALS:,} deals, not {quoted(deals)}.")
    unit = "game" if whole_games else game_named(game).deal_noun
    pairs, matches = list(combinations(entrants, 2)), []
    with _reporting(progress, len(pairs) * deals) as report:
        report(0)
        for number, (a, b) in enumerate(pairs):
            results: list[float] = []
            forfeit = None
            while len(results) < deals and not forfeit:
                try:
                    dealt = start(f"{seed}/{len(results)}")
                    lead = (_lead(dealt, (a, b)) - _lead(dealt, (b, a))) / 2
                    results.append((1 + lead) / 2 if whole_games else lead)
                except Forfeited as stop:
                    forfeit = stop.forfeit
                report(number * deals + (deals if forfeit else len(results)))
            names, played = (a[0], b[0]), tuple(results)
            matches.append(Match.of(played, unit, names=names, results=played, forfeit=forfeit))
    table = [standing(name, matches) for name, _ in entrants]
    table.sort(key=lambda row: (row.forfeit is not None, -row.mean))
    return Standings(game, whole_games, tuple(table), tuple(matches))


def _lead(now: Any, seats: tuple[Entrant, Entrant]) -> int:
    """How far seat 0 is ahead once a deal is played out, in points, or 1 for a game won."""
    while not now.over:
        seat = now.to_move
        now = now.advance() if seat is None else take_turn(now, seat, seats[seat])[1]
    if isinstance(now, Game):
        return 1 if now.winner == 0 else -1
    return int(now.points[0] - now.points[1])


def _starter(
    game: str, whole_games: bool, rules: block.Rules | None, target: int | None
) -> Callable[[str], Game | Deal]:
    """A function from a seed to what is played."""
    kind = game_named(game)
    if rules is not None and kind is not block.Game:
        raise DominoError('House rules change the English game, so they need game="english".')
    if target is not None and not whole_games:
        raise DominoError("A target is the end of a whole game, so it needs whole_games=True.")
    options: dict[str, Any] = {"rules": rules, "target": target}
    given = {name: value for name, value in options.items() if value is not None}
    if whole_games:
        return partial(kind.start, **given)
    return partial(block.Deal.random if kind is block.Game else cribbage.Round.random, **given)


def standing(name: str, matches: Sequence[Match]) -> Standing:
    """One player's record. Every match has the same deals, so each deal is one observation."""
    unit = matches[0].unit
    both = 1 if unit == "game" else 0  # What two players' results add up to.
    record = [
        match.results if match.names[0] == name else [both - result for result in match.results]
        for match in matches
        if name in match.names and not match.forfeit
    ]
    by_deal = [fmean(results) for results in zip(*record, strict=True)]
    forfeit = next((m.forfeit for m in matches if m.forfeit and m.forfeit.name == name), None)
    return Standing.of(by_deal, unit, name=name, forfeit=forfeit)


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


def _entrants(players: Mapping[str, Player] | Iterable[Player]) -> list[Entrant]:
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise DominoError("Give the players in a list, as in [my_player, players.long_suit].")
    if isinstance(players, Mapping):
        given = [(str(name), player) for name, player in players.items()]
    else:
        given = [(getattr(player, "__name__", "player"), player) for player in players]
    if not 2 <= len(given) <= MOST_PLAYERS:
        raise DominoError(f"A tournament takes 2 to {MOST_PLAYERS} players, not {len(given)}.")
    by_name: dict[str, Player] = {}
    for name, player in given:
        if not callable(player):
            raise DominoError(
                f"{quoted(player)} is not a function. Give its name with no quotes or brackets."
            )
        names = (name, *(f"{name} ({n})" for n in range(2, len(given) + 1)))
        by_name[next(each for each in names if each not in by_name)] = player
    return list(by_name.items())


@contextmanager
def _reporting(progress: bool | Report, total: int) -> Iterator[Callable[[int], object]]:
    """A function to call with the number of deals that are done."""
    if callable(progress):
        yield lambda done: progress(done, total)
    elif progress:
        from tqdm import tqdm

        class Bar(tqdm):  # type: ignore[type-arg]
            monitor_interval = 0  # A browser's Python has no second thread or process.

        Bar.set_lock(RLock())
        shape = "[{bar:30}] {percentage:3.0f}%"  # With no times, a stored output never changes.
        with Bar(total=total, bar_format=shape, ascii=".#", file=sys.stdout) as bar:
            yield lambda done: bar.update(done - bar.n)
    else:
        yield lambda done: None
