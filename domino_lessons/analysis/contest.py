"""Tournaments: every player meets every other on the same deals, from both seats."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import combinations
from statistics import fmean
from typing import Any

from .. import block, cribbage
from .._support.words import quoted
from ..errors import DominoError
from ..position.games import Deal, Game, game_named
from . import referee
from .players import Player
from .standings import Match, Standing, Standings, interval

MOST_DEALS = 100_000
MOST_PLAYERS = 100
_BAR = 30


def tournament(
    players: Mapping[str, Player] | Iterable[Player],
    game: str = "english",
    deals: int = 200,
    seed: object = 0,
    progress: bool | Callable[[int, int], object] = True,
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
    report = progress if callable(progress) else _bar if progress else lambda *_: None
    pairs = list(combinations(entrants, 2))
    level = 0.5 if whole_games else 0.0
    matches = []
    records: dict[str, list[list[float]]] = {name: [] for name, _ in entrants}
    report(0, len(pairs) * deals)
    for number, (a, b) in enumerate(pairs):
        results: list[float] = []
        forfeit = None
        while len(results) < deals and not forfeit:
            try:
                lead = lead_from_both_seats(start(f"{seed}/{len(results)}"), a, b)
                results.append(level + lead / 2 if whole_games else lead)
            except referee.Forfeited as stop:
                forfeit = stop.forfeit
            report(number * deals + (deals if forfeit else len(results)), len(pairs) * deals)
        figures = interval(results, whole_games)
        matches.append(Match((a[0], b[0]), *figures, len(results), forfeit, whole_games))
        if not forfeit:
            records[a[0]].append(results)
            records[b[0]].append([2 * level - result for result in results])
    table = [_standing(name, record, matches) for name, record in records.items()]
    table.sort(key=lambda row: (row.forfeit is not None, -row.mean))
    return Standings(game, whole_games, tuple(table), tuple(matches))


def lead_from_both_seats(start: Game | Deal, a: referee.Entrant, b: referee.Entrant) -> float:
    """How far `a` is ahead of `b`, as the mean of both seats: in points, or 1 for a game won."""
    first, second = (_lead(referee.play_out(start, seats)) for seats in ((a, b), (b, a)))
    return (first - second) / 2


def _lead(end: Game | Deal) -> int:
    if isinstance(end, Game):
        return 1 if end.winner == 0 else -1
    return end.points[0] - end.points[1]


def random_deal(game: str, seed: object) -> Deal:
    """A shuffled deal or round, in which seat 0 moves first."""
    return (block.Deal if game_named(game) is block.Game else cribbage.Round).random(seed)


def _starter(
    game: str, whole_games: bool, rules: block.Rules | None, target: int | None
) -> Callable[[str], Game | Deal]:
    """A function from a seed to what is played."""
    kind = game_named(game)
    if rules is not None and kind is not block.Game:
        raise DominoError('House rules change the English game, so they need game="english".')
    if target is not None and not whole_games:
        raise DominoError("A target is the end of a whole game, so it needs whole_games=True.")
    if not whole_games:
        return (
            partial(random_deal, game) if rules is None else partial(block.Deal.random, rules=rules)
        )
    given: dict[str, Any] = {"rules": rules, "target": target}
    return partial(
        kind.start, **{name: value for name, value in given.items() if value is not None}
    )


def _standing(name: str, record: list[list[float]], matches: list[Match]) -> Standing:
    """Every match uses the same deals, so a deal's results are averaged into one observation."""
    by_deal = [fmean(results) for results in zip(*record, strict=True)]
    forfeit = next((m.forfeit for m in matches if m.forfeit and m.forfeit.name == name), None)
    whole_games = matches[0].whole_games
    return Standing(name, *interval(by_deal, whole_games), len(by_deal), forfeit, whole_games)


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


def _bar(done: int, total: int) -> None:
    """Redraw one line. It shows no times, so a notebook's stored output is always the same."""
    percent = 100 * done // total
    if not done or percent != 100 * (done - 1) // total:
        filled = "#" * (_BAR * done // total)
        print(f"\r[{filled:.<{_BAR}}] {percent:3}%", end="\n" if done == total else "", flush=True)
