"""Play some of a tournament's matches, in the process that runs the pupils' code."""

from __future__ import annotations

import random
import re
import time
from dataclasses import dataclass

from ...analysis import players, referee
from ...analysis.contest import lead_from_both_seats, random_deal
from ...analysis.standings import Forfeit
from ...position.games import View
from ..isolated.child import Steps, Stopped
from ..isolated.shell import Shell

COURSE_PLAYERS: dict[str, tuple[players.Player, ...]] = {
    "english": (players.long_suit, players.heaviest_first, players.at_random),
    "cribbage": (players.greedy, players.at_random),
}
SPARE_SECONDS = 5
"""How far a player may get behind its allowance of thinking time, in one match."""


@dataclass(frozen=True)
class Program:
    """The cells that define a pupil's player, and what they call it."""

    cells: tuple[str, ...]
    function: str


@dataclass(frozen=True)
class Played:
    """The first player's lead on each deal, as the mean of both seats. Empty if one is out."""

    pair: tuple[int, int]
    leads: list[float]


@dataclass(frozen=True)
class Out:
    """A player that takes no more part. It has a position and a match if it got as far as one."""

    player: int
    reason: str
    view: View | None = None
    pair: tuple[int, ...] = ()


@dataclass(frozen=True)
class Lacking:
    """A player whose code imports packages that are not installed."""

    player: int
    packages: list[str]


@dataclass(frozen=True)
class Matches:
    """A job that gives a `Played` for each pair, and any `Out` or `Lacking`.

    Players are numbered from 0, with the course's first and then the pupils'.
    """

    game: str
    programs: tuple[Program, ...]
    pairs: tuple[tuple[int, int], ...]
    deals: int
    seed: str
    seconds_a_move: float

    def __call__(self, steps: Steps) -> None:
        earlier = steps.earlier.results
        out = {each.player for each in earlier if isinstance(each, Out)}
        playing = dict(enumerate(COURSE_PLAYERS[self.game]))
        for number, program in enumerate(self.programs, len(playing)):
            if number not in out and (player := _loaded(steps, number, program)):
                playing[number] = player
        for pair in self.pairs[sum(isinstance(each, Played) for each in earlier) :]:
            leads = []
            try:
                if playing.keys() >= set(pair):
                    leads = self._leads(steps, pair, playing)
            except referee.Forfeited as stop:
                loser = int(stop.forfeit.name)
                del playing[loser]
                steps.tell(Out(loser, stop.forfeit.reason, stop.forfeit.view, pair))
            steps.tell(Played(pair, leads))

    def _leads(
        self, steps: Steps, pair: tuple[int, int], playing: dict[int, players.Player]
    ) -> list[float]:
        def entrant(number: int) -> referee.Entrant:
            player = playing[number]
            if number >= len(COURSE_PLAYERS[self.game]):
                player = _Watched(player, number, pair, steps, self.seconds_a_move)
            return str(number), player

        random.seed(f"{self.seed}/{pair}")
        (one, other), leads = map(entrant, pair), []
        for number in range(self.deals):
            deal = random_deal(self.game, f"{self.seed}/{number}")
            leads.append(lead_from_both_seats(deal, one, other))
            steps.beat()
        return leads


def _loaded(steps: Steps, number: int, program: Program) -> players.Player | None:
    random.seed(0)
    shell = Shell.fresh(steps)
    with steps.doing(f"player {number}"):
        shell.run_from_top(program.cells)
    player: players.Player | None = shell.user_ns.get(program.function)
    if shell.missing:
        steps.tell(Lacking(number, shell.missing))
    if callable(player):
        return player
    failure = shell.failure_in(re.escape(program.function))
    steps.tell(Out(number, f"The player could not be defined. {failure or ''}".strip()))
    return None


class _Watched:
    """A pupil's player in one match. Each move is a step, and its thinking is timed."""

    def __init__(
        self, player: players.Player, number: int, pair: object, steps: Steps, allowance: float
    ) -> None:
        self._player, self._steps, self._allowance = player, steps, allowance
        self._name, self._step = str(number), f"{pair} {number}"
        self._moves, self._thought = 0, 0.0

    def __call__(self, view: View) -> object:
        self._moves += 1
        began = time.process_time()
        try:
            with self._steps.doing(f"{self._step} {self._moves}"):
                move = self._player(view)
        except Stopped as stop:
            raise referee.Forfeited(Forfeit(self._name, view, f"It {stop}.")) from None
        self._thought += time.process_time() - began
        if self._thought > SPARE_SECONDS + self._allowance * self._moves:
            reason = (
                f"It thinks for {self._thought / self._moves:.2g} seconds a move, "
                f"and is allowed {self._allowance:g}."
            )
            raise referee.Forfeited(Forfeit(self._name, view, reason))
        return move
