"""From hand-ins to a league table."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, combinations

from ..._support.words import counted, quoted
from ...analysis.contest import MOST_DEALS, MOST_PLAYERS, standing
from ...analysis.standings import Standing
from ...errors import DominoError
from ...position.games import game_named
from ..book import Work
from ..isolated.parent import PROCESSES, run_all
from ..marking.notebooks import Notebook
from ..marking.register import Person, Register
from ..pupil.handin import PLAYER, HandIn
from ..watching import Watch, unwatched
from .matches import COURSE_PLAYERS, Lacking, Matches, Out, Played, Program

MOST_RESTARTS = 5
"""For each player in the tournament."""


@dataclass(frozen=True)
class Settings:
    """What the teacher chooses."""

    game: str
    function: str
    """What a player is called in a notebook."""
    deals: int
    seed: str
    seconds_a_move: float

    def __post_init__(self) -> None:
        game_named(self.game)
        if not 2 <= self.deals <= MOST_DEALS:
            raise DominoError(f"Choose from 2 to {MOST_DEALS:,} deals, not {self.deals}.")
        if not self.seconds_a_move > 0:
            raise DominoError("A player has to be allowed some time for a move.")


@dataclass
class LeagueRow:
    """One player. With no person, it is one of the course's."""

    name: str
    person: Person | None = None
    place: int | None = None
    """Among the pupils whose players finished."""
    figures: tuple[float, float, float] | None = None
    """Points a deal against all the others, with the ends of the 95% interval."""
    against_course: float | None = None
    """The same mean against the course's players alone, which no classmate can change."""
    out: Out | None = None
    opponent: str = ""
    """Who it was playing when it forfeited."""


@dataclass
class League:
    """A finished tournament."""

    settings: Settings
    register: Register
    rows: list[LeagueRow] = field(default_factory=list)

    @property
    def ranked(self) -> list[LeagueRow]:
        """Those that finished, best first."""
        return sorted((row for row in self.rows if row.figures), key=_mean, reverse=True)

    @property
    def forfeits(self) -> list[LeagueRow]:
        """Those that did not."""
        return [row for row in self.rows if row.out]

    @property
    def summary(self) -> str:
        """The tournament in a sentence or two."""
        entered = sum(bool(row.person) for row in self.rows)
        said = (
            f"{counted(entered, 'pupil')} entered. Each player met every other on the same "
            f"{self.settings.deals:,} deals, from both seats."
        )
        return f"{said} Forfeits: {len(self.forfeits)}." if self.forfeits else said


def _mean(row: LeagueRow) -> float:
    return round(row.figures[0], 9) if row.figures else 0.0


def check_has_player(function: str, work: Work) -> None:
    """Refuse a file that cannot be entered."""
    if isinstance(work, Notebook):
        if not work.mentions(function):
            raise DominoError(f"It has no player called {quoted(function)}.")
    elif PLAYER not in work.python:
        raise DominoError(f"It has no player. That takes hand_in(13, player={function}).")


def _program(person: Person, function: str) -> Program:
    if hand_ins := [work for work in person.works if isinstance(work, HandIn)]:
        work = max(hand_ins, key=lambda each: each.made)
        return Program((work.python[PLAYER].answer,), PLAYER)
    notebook = person.works[-1]
    assert isinstance(notebook, Notebook)
    return Program(notebook.cells, function, notebook.files)


def play(register: Register, settings: Settings, watch: Watch = unwatched) -> League:
    """Run the players' code. One that forfeits is out, and its matches count for nobody else."""
    people = [person for person in register.people if person.works]
    if len(people) > MOST_PLAYERS:
        raise DominoError(f"A tournament takes up to {MOST_PLAYERS} players, not {len(people):,}.")
    course = [LeagueRow(player.__name__) for player in COURSE_PLAYERS[settings.game]]
    rows = course + [LeagueRow(person.label, person) for person in people]
    programs = {
        n: _program(person, settings.function) for n, person in enumerate(people, len(course))
    }

    def play_in_shares(shares: Sequence[Sequence[tuple[int, int]]], doing: str) -> list[Played]:
        """Each share has a process to itself."""
        jobs = [
            Matches(
                settings.game,
                programs={n: programs[n] for n in chain(*pairs) if n in programs},
                pairs=tuple(pairs),
                deals=settings.deals,
                seed=settings.seed,
                seconds_a_move=settings.seconds_a_move,
            )
            for pairs in shares
            if pairs
        ]
        every = list(chain(*shares))
        with closing(run_all(jobs, restarts=MOST_RESTARTS * len(rows))) as arriving:
            matches = _matches(rows, (result for _, result in arriving))
            played = [match for _, match in zip(watch(every, doing), matches, strict=False)]
        if len(played) < len(every):
            raise DominoError("The players' code brought Python to a stop too often to finish.")
        return played

    # No classmate's code is in the process that gives a pupil's mark against the course.
    ours = range(len(course))
    first = play_in_shares([[(n, pupil) for n in ours] for pupil in programs], "The course")
    still_in = [pupil for pupil in programs if not rows[pupil].out]
    for pupil in still_in:
        rows[pupil].against_course = _standing(pupil, first).mean
    pairs = [*combinations(ours, 2), *combinations(still_in, 2)]
    second = play_in_shares([pairs[n::PROCESSES] for n in range(PROCESSES)], "The class")
    _add_figures(rows, first + second)
    return League(settings, register, rows)


def _matches(
    rows: Sequence[LeagueRow], results: Iterable[Played | Out | Lacking]
) -> Iterator[Played]:
    """The matches among the results. The others go into their players' rows."""
    for result in results:
        if isinstance(result, Played):
            yield result
            continue
        row = rows[result.player]
        if isinstance(result, Lacking):
            assert row.person
            row.person.note_missing(result.packages)
        # Each process finds a forfeit for itself. The one from the earliest match is kept.
        elif row.out is None or result.pair < row.out.pair:
            row.out = result
            opponents = [rows[number].name for number in result.pair if number != result.player]
            row.opponent = opponents[0] if opponents else ""


def _standing(number: int, played: Iterable[Played]) -> Standing:
    return standing(str(number), [each.match for each in played if each.match])


def _add_figures(rows: Sequence[LeagueRow], played: Iterable[Played]) -> None:
    counting = [each for each in played if not any(rows[number].out for number in each.pair)]
    for number, row in enumerate(rows):
        if not row.out:
            found = _standing(number, counting)
            row.figures = found.mean, found.low, found.high
    pupils = [row for row in rows if row.person and row.figures]
    for row in pupils:
        row.place = 1 + sum(_mean(other) > _mean(row) for other in pupils)
