"""A class tournament: each pupil's player meets the course's own and every classmate's."""

import importlib
import re
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, combinations

import cloudpickle

from .._support.limits import call_limited, seeded
from .._support.words import capital, counted, listed, quoted, signed
from ..analysis import Forfeit, Match, Standing, players
from ..analysis.contest import MOST_PLAYERS, standing, tournament
from ..analysis.referee import Forfeited
from ..drawing import draw
from ..drawing.markup import Markup, table, tag
from ..errors import DominoError
from ..position.games import View, game_named
from ..questions.code.own import working_in
from .isolated.processes import PROCESSES, Steps, Stopped, run_all
from .isolated.shell import Shell, folder_with, why_it_failed
from .marking.collecting import Notebook, Work
from .marking.placing import Person, Register
from .marking.reports import files_in_doubt
from .paper import document, heading, sized
from .pupil.handin import PLAYER, HandIn
from .spreadsheet import Cell, spreadsheet
from .watching import Watch

COURSE_PLAYERS = {
    "english": ("long_suit", "heaviest_first", "at_random"),
    "cribbage": ("greedy", "at_random"),
}
STEPS_A_SECOND = 1_000_000
"""Thinking is counted in steps of Python, so that a slow computer costs nobody a forfeit."""
SPARE_SECONDS = 5
"""How far a player may get behind its allowance of thinking, in one match."""
UNDEFINED = "The player could not be defined."
_MAY_NEED_AN_IMPORT = re.compile(f"NameError|ModuleNotFoundError|{UNDEFINED}")
MOST_RESTARTS = 5
"""For each player in the tournament."""
_HOW_TO_READ = (
    "The dot is a player's mean lead, and the line is its 95% interval. The upright line is 0. "
    "Where two lines overlap by much, playing again could change their order. The course's own "
    "players are in italics."
)
_LARGE = Markup(
    ".page { max-width: 1180px; } main table { font-size: 15pt; } td { vertical-align: middle; } "
    "main th, main p.quiet { font-size: 11pt; }"
)


@dataclass(frozen=True)
class Settings:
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

    def __init__(self, name: str, person: Person, settings: Settings) -> None:
        """It comes from the latest hand-in, or else from the last notebook."""
        self._name, self._seconds_a_move = name, settings.seconds_a_move
        works = [file.work for file in reversed(person.files) if file.work]
        work = max(works, key=lambda w: (1, w.made) if isinstance(w, HandIn) else (0, ""))
        if isinstance(work, Notebook):
            self._notebook, self._function = work, settings.function
        else:
            self._notebook, self._function = Notebook((work.python[PLAYER].answer,)), PLAYER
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
        lost = match.forfeit
        if lost and _MAY_NEED_AN_IMPORT.search(lost.reason) and pupils[lost.name].missing:
            cause = f"It imports {listed(pupils[lost.name].missing)}, not installed here."
            match = replace(match, forfeit=replace(lost, reason=f"{lost.reason} {cause}"))
        yield match


def check_has_player(function: str, work: Work) -> None:
    if isinstance(work, Notebook):
        if not work.mentions(function):
            raise DominoError(f"It has no player called {quoted(function)}.")
    elif PLAYER not in work.python:
        raise DominoError(f"It has no player. That takes hand_in(13, player={function}).")


class League:
    """A tournament, played as it is made. A player that forfeits counts for nobody else."""

    def __init__(self, register: Register, settings: Settings, watch: Watch) -> None:
        self._register, self._settings, self._watch = register, settings, watch
        self._game, course = game_named(settings.game), COURSE_PLAYERS[settings.game]
        self._people = {str(n): person for n, person in enumerate(register.people) if person.files}
        """By the name that a pupil's player has in matches."""
        if (entered := len(self._people)) > MOST_PLAYERS:
            raise DominoError(f"A tournament takes up to {MOST_PLAYERS} players, not {entered:,}.")
        self.labels = {name: name for name in course}
        self.labels |= {name: person.label for name, person in self._people.items()}

        # No classmate's code is in the process that gives a pupil's mark against the course.
        first = self._play([[(ours, n) for ours in course] for n in self._people], "The course")
        standings = (standing(name, first) for name in self._people)
        self._against_course = {each.name: each.mean for each in standings if not each.forfeit}
        pairs = [*combinations(course, 2), *combinations(self._against_course, 2)]
        second = self._play([pairs[n::PROCESSES] for n in range(PROCESSES)], "The class")
        # Whichever process played it, a player's forfeit is that of its earliest match.
        matches = first + sorted(second, key=lambda match: pairs.index(match.names))
        self._lost = {match.forfeit.name: match for match in matches[::-1] if match.forfeit}
        self.forfeits = [each for name in self._people if (each := standing(name, matches).forfeit)]
        counting = [match for match in matches if self._lost.keys().isdisjoint(match.names)]
        finished = (standing(name, counting) for name in self.labels if name not in self._lost)
        self.ranked = sorted(finished, key=lambda each: -round(each.mean, 9))
        self.summary = (
            f"{counted(entered, 'pupil')} entered. Each player met every other on the same "
            f"{counted(settings.deals, self._game.deal_noun)}, from both seats."
        )
        if self.forfeits:
            self.summary += f" Forfeits: {len(self.forfeits)}."

    def _play(self, shares: Sequence[Sequence[tuple[str, str]]], doing: str) -> list[Match]:
        """Each share of the pairs has a process to itself."""
        jobs = []
        for pairs in filter(None, shares):
            names = self._people.keys() & chain(*pairs)
            pupils = {n: PupilsPlayer(n, self._people[n], self._settings) for n in names}
            jobs.append(partial(play_matches, self._settings, pupils, pairs))
        every, restarts = list(chain(*shares)), MOST_RESTARTS * len(self.labels)
        played = list(chain(*run_all(jobs, self._watch(every, doing), restarts=restarts)))
        if len(played) < len(every):
            raise DominoError("The players' code brought Python to a stop too often to finish.")
        return played

    def place(self, player: Standing) -> int | None:
        """Among the pupils whose players finished. The course's players have none."""
        ahead = (each.name for each in self.ranked if round(each.mean - player.mean, 9) > 0)
        return 1 + len(self._people.keys() & ahead) if player.name in self._people else None

    def files(self) -> dict[str, bytes]:
        points = f"Points a {self._game.deal_noun}"
        headings = ("Place", "Player", points, "Mean and interval", "95% interval")
        standings = table(headings, map(self._table_row, self.ranked), "wraps")
        key = tag("p", _HOW_TO_READ, class_="quiet")
        forfeits = list(map(self._forfeit, self.forfeits)) or tag("p", "Nobody forfeited.")
        left_out = files_in_doubt(self._register, "Files not entered")
        return {
            "league.html": self._page("Class tournament", tag("style", _LARGE), standings, key),
            "league.csv": self._gradebook(),
            "forfeits.html": self._page("Forfeits", forfeits, left_out),
        }

    def _page(self, title: str, *body: object) -> bytes:
        top = heading(capital(self._game.title), title), tag("p", self.summary, class_="quiet")
        return document(title, tag("div", *top, *body, class_="page"))

    def _table_row(self, player: Standing) -> Sequence[object]:
        least = min(0.0, *(each.low for each in self.ranked))
        most = max(0.0, *(each.high for each in self.ranked))
        zero, mean, low, high = (
            f"{10 + 340 * (value - least) / (most - least or 1):.1f}"
            for value in (0, player.mean, player.low, player.high)
        )
        marks = (
            tag("path", d=f"M{zero} -5v34", stroke="var(--rule)", stroke_width=2),
            tag("path", d=f"M{low} 12H{high}", stroke="var(--accent)", stroke_width=4),
            tag("circle", cx=mean, cy=12, r=7, fill="var(--accent)"),
        )
        return (
            self.place(player),
            tag("b" if player.name in self._people else "i", tag("bdi", self.labels[player.name])),
            signed(player.mean),
            tag("svg", *marks, viewBox="0 0 360 24", width=360, aria_hidden="true"),
            tag("span", f"{signed(player.low)} to {signed(player.high)}", class_="nowrap"),
        )

    def _forfeit(self, forfeit: Forfeit) -> Markup:
        (opponent,) = set(self._lost[forfeit.name].names) - {forfeit.name}
        began = not forfeit.reason.startswith(UNDEFINED)
        against = began and f", against {self.labels[opponent]}"
        title = tag("h2", tag("bdi", self.labels[forfeit.name]), against)
        position = began and sized(draw(forfeit.view), 0.7)
        return tag("section", title, tag("p", forfeit.reason), position, class_="whole")

    def _gradebook(self) -> bytes:
        """Its rows are in the order of the gradebook's, when both have the same class files."""
        finished = {each.name: each for each in self.ranked}
        reasons = {each.name: [each.reason] for each in self.forfeits}
        figures = ("Place", "Points a deal", "Low", "High", "Against the course")
        rows: list[Sequence[Cell]] = [("Name", "Id", "Status", *figures, "Notes")]
        for number, person in enumerate(self._register.people):
            name = str(number)
            status = "forfeit" if person.files else "unreadable" if person.unreadable else "missing"
            marks: list[Cell] = [None] * 4
            if player := finished.get(name):
                status, marks = "played", [self.place(player), player.mean, player.low, player.high]
            marks.append(self._against_course.get(name))
            notes = " ".join(reasons.get(name, []) + person.remarks)
            rows.append((person.pupil.name, person.pupil.id, status, *marks, notes))
        return spreadsheet(rows)
