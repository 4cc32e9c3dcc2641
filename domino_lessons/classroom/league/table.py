"""From hand-ins to a league table."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations
from statistics import fmean

from ..._support.words import counted, quoted
from ...analysis.contest import MOST_DEALS, MOST_PLAYERS
from ...analysis.standings import interval
from ...errors import DominoError
from ...position.games import game_named
from ..isolated.parent import PROCESSES, run_all
from ..marking.collecting import Batch, Work
from ..marking.notebooks import Notebook
from ..marking.people import Person
from ..marking.register import Register
from ..marking.tasks import Task
from ..pupil.handin import PLAYER
from ..sheets.classfile import ClassFile
from ..watching import Watch, unwatched
from .matches import COURSE_PLAYERS, Lacking, Matches, Out, Played, Program

_TASK = Task("python", "tournament", label="Tournament", title="Tournament")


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
class Row:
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
    rows: list[Row] = field(default_factory=list)

    @property
    def ranked(self) -> list[Row]:
        """Those that finished, best first."""
        return sorted((row for row in self.rows if row.figures), key=_mean, reverse=True)

    @property
    def forfeits(self) -> list[Row]:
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


def _mean(row: Row) -> float:
    return round(row.figures[0], 9) if row.figures else 0.0


def enter(
    batch: Batch, classes: Sequence[ClassFile], placed: Mapping[str, str], settings: Settings
) -> Register:
    """Find whose each player is. The class files only say who is in the class."""
    return Register(batch, classes, partial(_as_entry, settings.function), placed)


def _as_entry(function: str, work: Work) -> list[Task]:
    if isinstance(work, Notebook):
        if not work.mentions(function):
            raise DominoError(f"It has no player called {quoted(function)}.")
    elif PLAYER not in work.python:
        raise DominoError(f"It has no player. That takes hand_in(13, player={function}).")
    return [_TASK]


def _program(person: Person, function: str) -> Program:
    if work := person.hand_ins.get(_TASK):
        return Program((work.python[PLAYER].answer,), PLAYER)
    return Program(person.notebooks[_TASK][0].cells, function)


def play(register: Register, settings: Settings, watch: Watch = unwatched) -> League:
    """Run the players' code. One that forfeits is out, and its matches count for nobody."""
    people = [person for person in register.people if person.tasks]
    if len(people) > MOST_PLAYERS:
        raise DominoError(f"A tournament takes up to {MOST_PLAYERS} players, not {len(people):,}.")
    course = [Row(player.__name__) for player in COURSE_PLAYERS[settings.game]]
    rows = course + [Row(person.label, person) for person in people]
    programs = tuple(_program(person, settings.function) for person in people)
    pairs = tuple(combinations(range(len(rows)), 2))
    jobs = [
        Matches(
            settings.game,
            programs,
            pairs=pairs[share::PROCESSES],
            deals=settings.deals,
            seed=settings.seed,
            seconds_a_move=settings.seconds_a_move,
        )
        for share in range(PROCESSES)
    ]
    with closing(run_all(jobs, restarts=5 * len(rows))) as arriving:
        matches = _matches(rows, (result for _, result in arriving))
        played = [match for _, match in zip(watch(pairs, "Playing"), matches, strict=False)]
    if len(played) < len(pairs):
        raise DominoError("The players' code brought Python to a stop too often to finish.")
    _add_figures(rows, played)
    return League(settings, register, rows)


def _matches(rows: Sequence[Row], results: Iterable[Played | Out | Lacking]) -> Iterator[Played]:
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


def _add_figures(rows: Sequence[Row], played: Iterable[Played]) -> None:
    leads: dict[int, dict[int, list[float]]] = defaultdict(dict)
    for match in played:
        one, other = match.pair
        if not (rows[one].out or rows[other].out):
            leads[one][other] = match.leads
            leads[other][one] = [-lead for lead in match.leads]
    for number, against in leads.items():
        # Every match has the same deals, so a deal's results are averaged into one observation.
        by_deal = [fmean(results) for results in zip(*against.values(), strict=True)]
        rows[number].figures = interval(by_deal, shares=False)
        rows[number].against_course = fmean(
            fmean(results) for other, results in against.items() if not rows[other].person
        )
    pupils = [row for row in rows if row.person and row.figures]
    for row in pupils:
        row.place = 1 + sum(_mean(other) > _mean(row) for other in pupils)
