"""Play some of a tournament's matches, in a process that runs the pupils' code."""

from __future__ import annotations

import importlib
import re
from contextlib import nullcontext
from dataclasses import dataclass

import cloudpickle

from ..._support.limits import call_limited, seeded
from ...analysis import players, referee
from ...analysis.contest import tournament
from ...analysis.standings import Forfeit, Match
from ...position.games import View
from ...questions.code.own import working_in
from ..isolated.child import Steps, Stopped
from ..isolated.shell import Shell, folder_with

COURSE_PLAYERS: dict[str, tuple[players.Player, ...]] = {
    "english": (players.long_suit, players.heaviest_first, players.at_random),
    "cribbage": (players.greedy, players.at_random),
}
STEPS_A_SECOND = 1_000_000
"""Thinking is counted in steps of Python, so that a slow computer costs nobody a forfeit."""
SPARE_SECONDS = 5
"""How far a player may get behind its allowance of thinking, in one match."""


@dataclass(frozen=True)
class Program:
    """The cells that define a pupil's player, what they call it, and the files beside them."""

    cells: tuple[str, ...]
    function: str
    files: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Played:
    """A pair's match, in which the players are named by their numbers. None if one is out."""

    pair: tuple[int, int]
    match: Match | None


@dataclass(frozen=True)
class Out:
    """A player that has forfeited. It has a position and a match if it got as far as one."""

    player: int
    reason: str
    view: View | None = None
    pair: tuple[int, ...] = ()
    can_play_on: bool = False
    """Whether its other matches are still played, as they would be by another process."""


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
    programs: dict[int, Program]
    pairs: tuple[tuple[int, int], ...]
    deals: int
    seed: str
    seconds_a_move: float

    def __call__(self, steps: Steps) -> None:
        importlib.import_module("numpy.random")  # So that it is seeded, whoever imports it first.
        earlier = steps.earlier.results
        gone = {each.player for each in earlier if isinstance(each, Out) and not each.can_play_on}
        pupils = {number: _Pupil(number, each, steps) for number, each in self.programs.items()}
        for pair in self.pairs[sum(isinstance(each, Played) for each in earlier) :]:
            for number in pair:
                if number in pupils.keys() - gone and not pupils[number].start_afresh():
                    gone.add(number)
            match = self._match(pair, pupils, steps) if gone.isdisjoint(pair) else None
            if match and (forfeit := match.forfeit):
                loser = int(forfeit.name)
                gone |= {loser} if pupils[loser].hung else set()
                steps.tell(Out(loser, forfeit.reason, forfeit.view, pair, loser not in gone))
            steps.tell(Played(pair, match))

    def _match(self, pair: tuple[int, int], pupils: dict[int, _Pupil], steps: Steps) -> Match:
        course = COURSE_PLAYERS[self.game]
        entrants = {
            str(n): _Watched(pupils[n], pair, self.seconds_a_move) if n in pupils else course[n]
            for n in pair
        }
        # A pupil's number depends on who else has handed in, so it has no part in the seed.
        who = ["pupil" if n in pupils else course[n].__name__ for n in pair]
        with seeded(f"{self.seed}/{who}"):
            played = tournament(entrants, self.game, self.deals, self.seed, lambda *_: steps.beat())
        return played.matches[0]


class _Pupil:
    """One pupil's player, which comes to each match as its cells left it."""

    player: players.Player

    def __init__(self, number: int, program: Program, steps: Steps) -> None:
        self.number, self.program, self.steps = number, program, steps
        self.hung = False
        self._as_defined: bytes | None = None

    def start_afresh(self) -> bool:
        """Run the cells, unless the player is still as they left it. False if they give none."""
        if self._as_defined and self._as_defined == self._state():
            return True
        self.folder, shell = folder_with(self.program.files), Shell.fresh(self.steps)
        with self.steps.doing(f"player {self.number}"), working_in(self.folder), seeded("player"):
            shell.run_from_top(self.program.cells)
        player = shell.user_ns.get(self.program.function)
        # While the notebook is `__main__`, a pickle would only name some of what it holds.
        shell.restore_sys_module_state()  # type: ignore[no-untyped-call]
        if shell.missing:
            self.steps.tell(Lacking(self.number, shell.missing))
        if not callable(player):
            failure = shell.failure_in(re.escape(self.program.function)) or ""
            self.steps.tell(Out(self.number, f"The player could not be defined. {failure}".strip()))
            return False
        self.player = player
        self._as_defined = self._state()
        return True

    def _state(self) -> bytes | None:
        """The player with all that it refers to, or None if that cannot be seen."""
        try:
            return bytes(cloudpickle.dumps(self.player))
        except Exception:
            return None


class _Watched:
    """A pupil's player in one match. Each move is a step, and its thinking is counted."""

    def __init__(self, pupil: _Pupil, pair: tuple[int, int], seconds_a_move: float) -> None:
        self._pupil, self._pair, self._seconds_a_move = pupil, pair, seconds_a_move
        self._moves, self._seconds = 0, 0.0

    def __call__(self, view: View) -> object:
        pupil = self._pupil
        self._moves += 1
        try:
            with (
                pupil.steps.doing(f"{self._pair} {pupil.number} {self._moves}"),
                working_in(pupil.folder) if pupil.program.files else nullcontext(),
            ):
                move = call_limited(pupil.player, view, report=self._count)
        except Stopped as stop:
            pupil.hung = True
            raise referee.Forfeited(Forfeit(str(pupil.number), view, f"It {stop}.")) from None
        if self._seconds > SPARE_SECONDS + self._seconds_a_move * self._moves:
            reason = (
                f"It thinks for {self._seconds / self._moves:.2g} seconds a move, at "
                f"{STEPS_A_SECOND:,} steps to the second, and is allowed {self._seconds_a_move:g}."
            )
            raise referee.Forfeited(Forfeit(str(pupil.number), view, reason))
        return move

    def _count(self, steps: int) -> None:
        self._seconds += steps / STEPS_A_SECOND
