"""Tournaments: every player meets every other on the same deals, from both seats."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import combinations
from statistics import fmean
from threading import RLock
from typing import Any, TypeAlias

from .. import block, cribbage
from .._support.words import quoted
from ..errors import DominoError
from ..position.games import Deal, Game, game_named
from . import referee
from .players import Player
from .standings import Match, Standing, Standings, figures

MOST_DEALS = 100_000
MOST_PLAYERS = 100
Report: TypeAlias = Callable[[int, int], object]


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
                    lead = _lead_from_both_seats(start(f"{seed}/{len(results)}"), a, b)
                    results.append((1 + lead) / 2 if whole_games else lead)
                except referee.Forfeited as stop:
                    forfeit = stop.forfeit
                report(number * deals + (deals if forfeit else len(results)))
            matches.append(
                Match((a[0], b[0]), tuple(results), forfeit=forfeit, **figures(results, unit))
            )
    table = [standing(name, matches) for name, _ in entrants]
    table.sort(key=lambda row: (row.forfeit is not None, -row.mean))
    return Standings(game, whole_games, tuple(table), tuple(matches))


def _lead_from_both_seats(start: Game | Deal, a: referee.Entrant, b: referee.Entrant) -> float:
    """How far `a` is ahead of `b`, as the mean of both seats: in points, or 1 for a game won."""
    first, second = (_lead(referee.play_out(start, seats)) for seats in ((a, b), (b, a)))
    return (first - second) / 2


def _lead(end: Game | Deal) -> int:
    if isinstance(end, Game):
        return 1 if end.winner == 0 else -1
    return end.points[0] - end.points[1]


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
    return Standing(name, forfeit=forfeit, **figures(by_deal, unit))


def _entrants(players: Mapping[str, Player] | Iterable[Player]) -> list[referee.Entrant]:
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
