"""Tournaments: every player meets every other on the same deals, from both seats."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import combinations
from statistics import fmean

from .._support.words import quoted
from ..errors import DominoError
from ..game import named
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
) -> Standings:
    """Play a round robin, and report points a deal, or with `whole_games` the share of games won.

    `progress` prints a bar, or is a function to call with (deals done, deals in all).
    """
    entrants = _entrants(players)
    play = partial(referee.whole_game if whole_games else referee.one_deal, named(game))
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
            deal = f"{seed}/{len(results)}"
            try:
                lead = (play((a, b), deal) - play((b, a), deal)) / 2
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
