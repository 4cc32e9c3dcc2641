"""The learner's record on one page: results, the cost of a decision, puzzles, and what is next."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from math import hypot
from typing import Any, Self

from .._support.syllabus import FINALS, LESSONS, Final
from .._support.words import capital, counted, listed
from ..analysis.standings import interval
from ..drawing import Picture
from ..drawing.charts import trend
from ..drawing.figure import caption
from ..drawing.markup import Markup, join, table, tag
from ..position import Position
from ..position.games import GAMES, Game
from ..questions.puzzles import THEMES
from ..storage import progress
from ..storage.record import FinishedDeal, FinishedGame, JudgedDeal
from ..widgets.board import Board
from ..widgets.controls import Controls, bar, cards, folded, heading, link, quiet, shown
from ..widgets.study import study_over
from . import deal_review
from .backup_panel import BackupPanel
from .finals import Result, results
from .map_board import standing
from .schedule import Schedule

GAMES_LISTED = 10
ENOUGH_TRIES = 5
"""With fewer tries than this, a theme is not called weak."""
SOUND = 0.8
DEALS_TO_A_POINT = 10
"""The fewest deals that one point on the chart stands for."""
MOST_POINTS = 8
_PUZZLES = "../notebooks/puzzles.ipynb"
_OPPONENTS = {"mixed": "More than one", "function": "A player function"}


@dataclass(frozen=True)
class Spell:
    """Some deals in a row: the day of the last, and the mean cost with its 95% interval."""

    day: date
    mean: float
    low: float
    high: float


def spells(costs: Sequence[tuple[date, float]], number: int) -> list[Spell]:
    """Deals, each with the mean cost of its decisions, cut into so many equal spells."""
    found = []
    for place in range(number):
        part = costs[place * len(costs) // number : (place + 1) * len(costs) // number]
        found.append(Spell(part[-1][0], *interval([cost for _, cost in part], shares=False)))
    return found


def charted(costs: Sequence[tuple[date, float]]) -> list[Spell]:
    """The points of a chart, or none if there are too few deals for two."""
    number = min(len(costs) // DEALS_TO_A_POINT, MOST_POINTS)
    return spells(costs, number) if number > 1 else []


def trend_in_words(costs: Sequence[tuple[date, float]], noun: str) -> str:
    """The later half of the deals against the earlier. A change must be beyond chance."""
    if (lacking := 2 * DEALS_TO_A_POINT - len(costs)) > 0:
        (whole,) = spells(costs, 1)
        return (
            f"So far a decision has cost you {whole.mean:.2f} points on average. "
            f"A trend needs {counted(lacking, f'more {noun}')}."
        )
    early, late = spells(costs, 2)
    figures = f"{early.mean:.2f} points in your earlier {noun}s, and {late.mean:.2f} in the later."
    if abs(late.mean - early.mean) <= hypot(early.high - early.mean, late.high - late.mean):
        return f"There is no clear trend yet. A decision cost {figures} That could be chance."
    way = "improving" if late.mean < early.mean else "giving away more than you did"
    return f"You are {way}. A decision cost {figures}"


@dataclass
class Record:
    """Everything that the page shows, as it was read."""

    games: dict[str, FinishedGame]
    deals: dict[str, FinishedDeal]
    judged: dict[str, JudgedDeal]
    schedule: Schedule
    finals: dict[Final, list[Result]]

    @classmethod
    def read(cls) -> Self:
        return cls(
            games=FinishedGame.firsts(),
            deals=FinishedDeal.firsts(),
            judged=JudgedDeal.firsts(),
            schedule=Schedule.now(),
            finals={final: results(progress.current(), final.game) for final in FINALS},
        )

    @property
    def unjudged(self) -> list[FinishedDeal]:
        """The deals that the coach has yet to see, oldest first."""
        return [deal for id, deal in self.deals.items() if id not in self.judged]

    def costs(self, game: str) -> list[tuple[date, float]]:
        """Each judged deal's day, and the mean cost of its decisions."""
        return [
            (deal.day, judged.cost / judged.choices)
            for id, deal in self.deals.items()
            if deal.game == game and (judged := self.judged.get(id)) and judged.choices
        ]

    def accuracy(self) -> dict[str, tuple[int, int]]:
        """Each theme that has been tried, with the puzzles right and the puzzles tried."""
        tried = Counter(each.theme for each in self.schedule.tries)
        right = Counter(each.theme for each in self.schedule.tries if each.right)
        return {name: (right[name], tried[name]) for name in THEMES if tried[name]}


class RecordBoard(Board):
    """The page. It opens at once, and then goes through any new deals one at a time."""

    def __init__(self, **widget: Any) -> None:
        super().__init__("My record", **widget)
        self._backup = BackupPanel(self)
        self._resting = False
        self._saved = self._follow(Record.read)
        self._redraw()

    @property
    def _record(self) -> Record:
        return self._saved.value

    def _render(self, ui: Controls) -> Markup:
        return join(
            heading("What to practise next"),
            tag("ul", [tag("li", tag("span", step)) for step in self._advice()], class_="dl-list"),
            self._judging(ui),
            self._finals(),
            [self._game(kind) for kind in GAMES.values()],
            self._puzzles(),
            bool(self._record.games) and folded("Your latest games", self._latest(ui)),
            heading("Keep it safe"),
            quiet("One file holds your answers, games and record."),
            self._backup.render(ui),
        )

    def _judging(self, ui: Controls) -> Markup:
        if not (waiting := self._record.unjudged):
            return Markup()
        left = f"The coach has {counted(len(waiting), 'deal')} of yours still to go through."
        if not (self._resting or self._warning or self._problem):  # A redraw would clear those.
            ui.soon(partial(self._judge, waiting[-1]), 50, light=True)
        label = "Go on" if self._resting else "Stop for now"
        rest = partial(setattr, self, "_resting", not self._resting)
        return bar(tag("span", left, class_="dl-grow"), ui.button(label, rest, key="rest"))

    def _judge(self, deal: FinishedDeal) -> None:
        self._resting = True  # until it is done, so that a fault is not met again and again
        deal_review.judge(deal)
        self._resting = False

    def _advice(self) -> list[Markup]:
        schedule, accuracy = self._record.schedule, self._record.accuracy()
        steps = []
        if own := schedule.own_due:
            moves = link(f"{counted(len(own), 'costly move')} of your own", _PUZZLES)
            steps.append(join("Put right ", moves, "."))
        if due := schedule.themes_due:
            titles = listed(theme.title.lower() for theme in due)
            steps.append(join("Go back to what you missed: ", link(titles, _PUZZLES), "."))
        shares = {name: right / n for name, (right, n) in accuracy.items() if n >= ENOUGH_TRIES}
        if shares and min(shares.values()) < SOUND:
            theme = THEMES[min(shares, key=shares.__getitem__)]
            lesson = LESSONS[theme.lesson]
            see = link(f"Lesson {lesson.number}: {lesson.title}", f"../notebooks/{lesson.file}")
            steps.append(join(f"{theme.title} is your weakest theme. See ", see, "."))
        if not self._record.games:
            english = link("the English game", f"../notebooks/{LESSONS[3].file}")
            crib = link("cribbage", f"../notebooks/{LESSONS[12].file}")
            steps.append(join("Play a whole game of ", english, " or of ", crib, "."))
        if not schedule.done_today:
            steps.append(join("Try ", link("the puzzle of the day", _PUZZLES), "."))
        return steps or [join("Nothing is waiting. Play a game, or ", link("go on", _PUZZLES), ".")]

    def _finals(self) -> Markup:
        rows = [
            (link(final.title, f"../notebooks/{final.file}"), standing(sittings))
            for final, sittings in self._record.finals.items()
        ]
        return join(heading("The finals"), table(("Final", "Result"), rows))

    def _game(self, kind: type[Game]) -> Markup:
        games = [game for game in self._record.games.values() if game.game == kind.name]
        costs = self._record.costs(kind.name)
        if not (games or costs):
            return Markup()
        played = Counter(game.opponent for game in games)
        won = Counter(game.opponent for game in games if game.mine > game.theirs)
        rows = [(_opponent(name), won[name], played[name] - won[name]) for name in played]
        points = [(_day(s.day), s.mean, s.low, s.high) for s in charted(costs)]
        return join(
            heading(capital(kind.title)),
            bool(rows) and table(("Against", "Won", "Lost"), rows),
            bool(points) and shown(trend(points, "Points lost in a decision")),
            bool(costs) and tag("p", trend_in_words(costs, kind.deal_noun)),
        )

    def _puzzles(self) -> Markup:
        rows = [
            (THEMES[name].title, f"{right} of {tried}", f"{right / tried:.0%}")
            for name, (right, tried) in self._record.accuracy().items()
        ]
        columns = ("Theme", "Right first time", "Share")
        return join(heading("Puzzles"), table(columns, rows)) if rows else Markup()

    def _latest(self, ui: Controls) -> Markup:
        items = []
        for game in reversed(list(self._record.games.values())[-GAMES_LISTED:]):
            kind = GAMES.get(game.game)
            noun = capital(kind.deal_noun) if kind else "Deal"
            buttons: list[Markup] = []
            while deal := self._record.deals.get(f"{game.id}/{len(buttons) + 1}"):
                label = f"{noun} {len(buttons) + 1}"
                buttons.append(ui.button(label, partial(self._study, deal), key=deal.id))
            result = "won" if game.mine > game.theirs else "lost"
            words = (
                f"{_day(game.day)}, {kind.title if kind else game.game}: you {result}, "
                f"{game.mine} to {game.theirs}. Opponent: {_opponent(game.opponent).lower()}."
            )
            items.append(tag("li", tag("div", words), bar(buttons)))
        return cards(items)

    def _study(self, deal: FinishedDeal) -> None:
        study_over(self, Position.read(deal.position), "Back to my record")

    def _picture(self) -> Picture:
        return caption(
            "Your record: results against each opponent, what a decision costs you, your puzzles "
            "by theme, and what to practise next. Download and Restore are here too."
        )


def _opponent(name: str) -> str:
    return _OPPONENTS.get(name, capital(name))


def _day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def record(**widget: Any) -> Board:
    """Show your results, your trend and what to practise next, with Download and Restore."""
    return RecordBoard(**widget)
