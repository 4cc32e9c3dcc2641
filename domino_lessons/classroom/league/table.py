"""From hand-ins to a league: a table for the projector, its forfeits, and a gradebook's column."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, combinations, starmap

from ..._support.words import capital, counted, quoted
from ...analysis import Forfeit, Match, Standing
from ...analysis.contest import MOST_PLAYERS, standing
from ...analysis.ranking import signed
from ...drawing import draw
from ...drawing.markup import Markup, table, tag
from ...errors import DominoError
from ...position.games import game_named
from ..isolated.processes import PROCESSES, run_all
from ..marking.collecting import Work
from ..marking.notebooks import Notebook
from ..marking.placing import Person, Register
from ..marking.reports import files_in_doubt
from ..paper import document, heading, sized
from ..pupil.handin import PLAYER, HandIn
from ..spreadsheet import spreadsheet
from ..watching import Watch
from .matches import COURSE_PLAYERS, UNDEFINED, PupilsPlayer, Settings, play_matches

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


def check_has_player(function: str, work: Work) -> None:
    """Refuse a file that cannot be entered."""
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
        self._people = {str(n): person for n, person in enumerate(register.people) if person.works}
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

    def _play(self, shares: Sequence[Sequence[tuple[str, str]]], doing: str) -> list[Match]:
        """Each share of the pairs has a process to itself."""
        jobs = []
        for pairs in filter(None, shares):
            pupils = {name: self._player(name) for name in self._people.keys() & chain(*pairs)}
            jobs.append(partial(play_matches, self._settings, pupils, pairs))
        every, restarts = list(chain(*shares)), MOST_RESTARTS * len(self.labels)
        played = list(chain(*run_all(jobs, self._watch(every, doing), restarts=restarts)))
        if len(played) < len(every):
            raise DominoError("The players' code brought Python to a stop too often to finish.")
        return played

    def _player(self, name: str) -> PupilsPlayer:
        """From the latest hand-in, or else from the last notebook."""
        works, settings = self._people[name].works, self._settings
        work = max(works[::-1], key=lambda w: (1, w.made) if isinstance(w, HandIn) else (0, ""))
        if isinstance(work, Notebook):
            return PupilsPlayer(name, work, settings.function, settings.seconds_a_move)
        script = Notebook((work.python[PLAYER].answer,))
        return PupilsPlayer(name, script, PLAYER, settings.seconds_a_move)

    def place(self, player: Standing) -> int | None:
        """Among the pupils whose players finished. The course's players have none."""
        ahead = (each.name for each in self.ranked if round(each.mean - player.mean, 9) > 0)
        return 1 + len(self._people.keys() & ahead) if player.name in self._people else None

    @property
    def summary(self) -> str:
        said = (
            f"{counted(len(self._people), 'pupil')} entered. Each player met every other on the "
            f"same {counted(self._settings.deals, self._game.deal_noun)}, from both seats."
        )
        return f"{said} Forfeits: {len(self.forfeits)}." if self.forfeits else said

    def files(self) -> dict[str, bytes]:
        points = f"Points a {self._game.deal_noun}"
        headings = ("Place", "Player", points, "Mean and interval", "95% interval")
        return {
            "league.html": self._page(
                "Class tournament",
                tag("style", _LARGE),
                table(headings, map(self._table_row, self.ranked), "wraps"),
                tag("p", _HOW_TO_READ, class_="quiet"),
            ),
            "league.csv": self._gradebook(),
            "forfeits.html": self._page(
                "Forfeits",
                list(map(self._forfeit, self.forfeits)) or tag("p", "Nobody forfeited."),
                files_in_doubt(self._register, "Files not entered"),
            ),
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

        def row(number: int, person: Person) -> Sequence[str | float | None]:
            name, player = str(number), finished.get(str(number))
            if person.works:
                status = "played" if player else "forfeit"
            else:
                status = "unreadable" if person.unreadable else "missing"
            figures: list[float | None] = [None] * 4
            if player:
                figures = [self.place(player), player.mean, player.low, player.high]
            figures.append(self._against_course.get(name))
            # Adding nought turns -0.0 into 0.0.
            rounded = (None if figure is None else round(figure, 2) + 0 for figure in figures)
            notes = " ".join(reasons.get(name, []) + person.remarks)
            return person.pupil.name, person.pupil.id, status, *rounded, notes

        headings = (
            "Name", "Id", "Status", "Place", "Points a deal", "Low", "High", "Against the course",
            "Notes",
        )  # fmt: skip
        return spreadsheet([headings, *starmap(row, enumerate(self._register.people))])
