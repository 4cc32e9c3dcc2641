"""Play some of a tournament's matches, in a process that runs the pupils' code."""

import importlib
import re
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace

import cloudpickle

from ..._support.limits import call_limited, seeded
from ..._support.words import listed
from ...analysis import Forfeit, Match, players
from ...analysis.contest import tournament
from ...analysis.referee import Forfeited
from ...position.games import View
from ...questions.code.own import working_in
from ..isolated.processes import Steps, Stopped
from ..isolated.shell import Shell, folder_with, why_it_failed
from ..marking.notebooks import Notebook

COURSE_PLAYERS = {
    "english": ("long_suit", "heaviest_first", "at_random"),
    "cribbage": ("greedy", "at_random"),
}
STEPS_A_SECOND = 1_000_000
"""Thinking is counted in steps of Python, so that a slow computer costs nobody a forfeit."""
SPARE_SECONDS = 5
"""How far a player may get behind its allowance of thinking, in one match."""
UNDEFINED = "The player could not be defined."


@dataclass(frozen=True)
class Settings:
    """What the teacher chooses."""

    game: str
    function: str
    """What a player is called in a notebook."""
    deals: int
    seed: str
    seconds_a_move: float


class _Hang(Forfeit):
    """A forfeit that cost a process. Its player is not run again."""


class PupilsPlayer:
    """A player that comes to each match as its cells left it, and whose thinking is counted."""

    def __init__(self, name: str, notebook: Notebook, function: str, seconds_a_move: float) -> None:
        self._name, self._notebook, self._function = name, notebook, function
        self._seconds_a_move = seconds_a_move
        self._as_defined: bytes | None = None
        self.unfit = ""
        """Why it forfeits every match at its first move, if it does."""
        self.missing: list[str] = []

    def start_match(self, steps: Steps, pair: tuple[str, str]) -> None:
        """Run the cells, unless the player is still as they left it."""
        self._steps, self._pair, self._moves, self._seconds = steps, pair, 0, 0.0
        if self.unfit or (self._as_defined and self._as_defined == self._state()):
            return
        self._folder, shell = folder_with(self._notebook.files), Shell.fresh(steps)
        with steps.doing(f"player {self._name}"), working_in(self._folder), seeded("player"):
            shell.run_from_top(self._notebook.cells)
        self._player = shell.user_ns.get(self._function)
        self._has_files = any(self._folder.iterdir())
        # While the notebook is `__main__`, a pickle would only name some of what it holds.
        shell.restore_sys_module_state()  # type: ignore[no-untyped-call]
        self._as_defined, self.missing = self._state(), sorted(shell.missing)
        if not callable(self._player):
            error = shell.failure_in(re.escape(self._function))
            self.unfit = f"{UNDEFINED} {why_it_failed(error)}" if error else UNDEFINED

    def _state(self) -> bytes | None:
        """The player with all that it refers to, or None if that cannot be seen."""
        try:
            return bytes(cloudpickle.dumps(self._player))
        except Exception:
            return None

    def __call__(self, view: View) -> object:
        if self.unfit:
            raise Forfeited(Forfeit(self._name, view, self.unfit))
        self._moves += 1
        try:
            with (
                self._steps.doing(f"{self._pair} {self._name} {self._moves}"),
                working_in(self._folder) if self._has_files else nullcontext(),
            ):
                move = call_limited(self._player, view, report=self._count)
        except Stopped as stop:
            self.unfit = f"It {stop}."
            raise Forfeited(_Hang(self._name, view, self.unfit)) from None
        if self._seconds > SPARE_SECONDS + self._seconds_a_move * self._moves:
            reason = (
                f"It thinks for {self._seconds / self._moves:.2g} seconds a move, at "
                f"{STEPS_A_SECOND:,} steps to the second, and is allowed {self._seconds_a_move:g}."
            )
            raise Forfeited(Forfeit(self._name, view, reason))
        return move

    def _count(self, steps: int) -> None:
        self._seconds += steps / STEPS_A_SECOND


def play_matches(
    settings: Settings,
    pupils: dict[str, PupilsPlayer],
    pairs: Sequence[tuple[str, str]],
    steps: Steps,
) -> Iterator[Match]:
    """A job that gives the match of each pair. A name that is no pupil's is one of the course's."""
    importlib.import_module("numpy.random")  # So that it is seeded, whoever imports it first.
    for earlier in steps.results:
        if isinstance(earlier.forfeit, _Hang):
            pupils[earlier.forfeit.name].unfit = earlier.forfeit.reason
    for pair in pairs[len(steps.results) :]:
        for name in filter(pupils.get, pair):
            pupils[name].start_match(steps, pair)
        entrants = {name: pupils.get(name) or getattr(players, name) for name in pair}
        # A pupil's name here depends on who else has handed in, so it has no part in the seed.
        who = ["pupil" if name in pupils else name for name in pair]
        with seeded(f"{settings.seed}/{who}"):
            (match,) = tournament(
                entrants, settings.game, settings.deals, settings.seed, lambda *_: steps.beat()
            ).matches
        if match.forfeit and (missing := pupils[match.forfeit.name].missing):
            reason = f"{match.forfeit.reason} It imports {listed(missing)}, not installed here."
            match = replace(match, forfeit=replace(match.forfeit, reason=reason))
        yield match
