"""The learner's record on one page: results, the cost of a decision, puzzles, and what is next."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import cached_property, partial
from itertools import pairwise
from math import hypot
from statistics import fmean
from typing import Any

from .._support.syllabus import LESSONS, Final
from .._support.words import capital, counted, listed
from ..analysis.contest import interval
from ..drawing import Picture, caption
from ..drawing.charts import trend
from ..drawing.markup import Markup, join, table, tag
from ..position.games import GAMES, Game
from ..questions.puzzles import THEMES
from ..storage.record import FinishedDeal, FinishedGame
from ..widgets.board import Board
from ..widgets.controls import Controls, bar, cards, folded, heading, link, quiet, shown
from ..widgets.study import study_over
from .backup_panel import BackupPanel
from .finals import Sitting, results, standing
from .history import History, judge

GAMES_LISTED = 10
ENOUGH_TRIES = 5
"""With fewer tries than this, a theme is not called weak."""
SOUND = 0.8
DEALS_TO_A_POINT = 10
"""The fewest deals that one point on the chart stands for."""
MOST_POINTS = 8
_PUZZLES = "../notebooks/puzzles.ipynb"
_OPPONENTS = {"mixed": "More than one", "function": "A player function"}


def spells(costs: Sequence[tuple[date, float]], most: int) -> list[tuple[str, float, float, float]]:
    """Deals cut into equal spells. Each has its last day, and its mean cost with a 95% interval."""
    number = min(len(costs) // DEALS_TO_A_POINT, most)
    cuts = [place * len(costs) // number for place in range(number + 1)]
    parts = (costs[start:end] for start, end in pairwise(cuts))
    return [(_day(p[-1][0]), *interval([cost for _, cost in p], shares=False)) for p in parts]


def _trend(costs: Sequence[tuple[date, float]], noun: str) -> Markup:
    """A chart, and the later half of the deals against the earlier. A change must beat chance."""
    if (lacking := 2 * DEALS_TO_A_POINT - len(costs)) > 0:
        so_far = f"So far a decision has cost you {fmean(cost for _, cost in costs):.2f} points"
        return tag("p", f"{so_far} on average. A trend needs {counted(lacking, f'more {noun}')}.")
    (_, early, _, early_high), (_, late, _, late_high) = spells(costs, 2)
    figures = f"{early:.2f} points in your earlier {noun}s, and {late:.2f} in the later."
    words = f"There is no clear trend yet. A decision cost {figures} That could be chance."
    if abs(late - early) > hypot(early_high - early, late_high - late):
        way = "improving" if late < early else "giving away more than you did"
        words = f"You are {way}. A decision cost {figures}"
    chart = trend(spells(costs, MOST_POINTS), "Points lost in a decision")
    return join(shown(chart), tag("p", words))


class RecordBoard(Board):
    """The page. It opens at once, and then goes through any new deals one at a time."""

    def __init__(self, **widget: Any) -> None:
        super().__init__("My record", **widget)
        self._backup = BackupPanel(self)
        self._resting = False
        self._follow(lambda: None)
        self._redraw()

    @cached_property
    def _saved(self) -> tuple[History, list[FinishedGame], dict[Final, list[Sitting]]]:
        return History(), list(FinishedGame.firsts().values()), results()

    def _render(self, ui: Controls) -> Markup:
        history, games, marks = self._saved
        steps = [tag("li", tag("span", step)) for step in _advice(history, games)]
        finals = [
            (link(final.title, f"../notebooks/{final.file}"), standing(sittings))
            for final, sittings in marks.items()
        ]
        themes = [
            (THEMES[name].title, f"{right} of {tried}", f"{right / tried:.0%}")
            for name, (right, tried) in history.accuracy.items()
        ]
        return join(
            heading("What to practise next"),
            tag("ul", steps, class_="dl-list"),
            history.unjudged and self._judging(ui, history.unjudged),
            heading("The finals"),
            table(("Final", "Result"), finals),
            [_play(kind, games, history.costs(kind.name)) for kind in GAMES.values()],
            themes and [heading("Puzzles"), table(("Theme", "Right first time", "Share"), themes)],
            games and folded("Your latest games", self._latest(ui, games, history)),
            heading("Keep it safe"),
            quiet("One file holds your answers, games and record."),
            self._backup.render(ui),
        )

    def _judging(self, ui: Controls, waiting: list[FinishedDeal]) -> Markup:
        left = f"The coach has {counted(len(waiting), 'deal')} of yours still to go through."
        if not (self._resting or self._warning or self._problem):  # A redraw would clear those.
            ui.soon(partial(self._judge, waiting[-1]), 50, light=True)
        label = "Go on" if self._resting else "Stop for now"
        rest = partial(setattr, self, "_resting", not self._resting)
        return bar(tag("span", left, class_="dl-grow"), ui.button(label, rest, key="rest"))

    def _judge(self, deal: FinishedDeal) -> None:
        self._resting = True  # until it is done, so that a fault is not met again and again
        judge(deal)
        self._resting = False

    def _latest(self, ui: Controls, games: list[FinishedGame], history: History) -> Markup:
        items = []
        for game in reversed(games[-GAMES_LISTED:]):
            kind = GAMES.get(game.game)
            noun = capital(kind.deal_noun) if kind else "Deal"
            buttons: list[Markup] = []
            while deal := history.deals.get(f"{game.id}/{len(buttons) + 1}"):
                study = partial(study_over, self, deal.position, "Back to my record")
                buttons.append(ui.button(f"{noun} {len(buttons) + 1}", study, key=deal.id))
            result = "won" if game.mine > game.theirs else "lost"
            words = (
                f"{_day(game.day)}, {kind.title if kind else game.game}: you {result}, "
                f"{game.mine} to {game.theirs}. Opponent: {_opponent(game.opponent).lower()}."
            )
            items.append(tag("li", tag("div", words), bar(buttons)))
        return cards(items)

    def _picture(self) -> Picture:
        return caption(
            "Your record: results against each opponent, what a decision costs you, your puzzles "
            "by theme, and what to practise next. Download and Restore are here too."
        )


def _advice(history: History, games: list[FinishedGame]) -> list[Markup]:
    steps = []
    if own := history.own_due:
        moves = link(f"{counted(len(own), 'costly move')} of your own", _PUZZLES)
        steps.append(join("Put right ", moves, "."))
    if due := history.themes_due:
        titles = listed(theme.title.lower() for theme in due)
        steps.append(join("Go back to what you missed: ", link(titles, _PUZZLES), "."))
    shares = {name: right / n for name, (right, n) in history.accuracy.items() if n >= ENOUGH_TRIES}
    if shares and min(shares.values()) < SOUND:
        theme = THEMES[min(shares, key=shares.__getitem__)]
        lesson = LESSONS[theme.lesson]
        see = link(f"Lesson {lesson.number}: {lesson.title}", f"../notebooks/{lesson.file}")
        steps.append(join(f"{theme.title} is your weakest theme. See ", see, "."))
    if not games:
        english = link("the English game", f"../notebooks/{LESSONS[3].file}")
        crib = link("cribbage", f"../notebooks/{LESSONS[12].file}")
        steps.append(join("Play a whole game of ", english, " or of ", crib, "."))
    if not history.done_today:
        steps.append(join("Try ", link("the puzzle of the day", _PUZZLES), "."))
    return steps or [join("Nothing is waiting. Play a game, or ", link("go on", _PUZZLES), ".")]


def _play(kind: type[Game], games: list[FinishedGame], costs: list[tuple[date, float]]) -> Markup:
    """For one of the two games, the results against each opponent and what a decision costs."""
    games = [game for game in games if game.game == kind.name]
    played = Counter(game.opponent for game in games)
    won = Counter(game.opponent for game in games if game.mine > game.theirs)
    rows = [(_opponent(name), won[name], played[name] - won[name]) for name in played]
    return join(
        (rows or costs) and heading(capital(kind.title)),
        rows and table(("Against", "Won", "Lost"), rows),
        costs and _trend(costs, kind.deal_noun),
    )


def _opponent(name: str) -> str:
    return _OPPONENTS.get(name, capital(name))


def _day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def record(**widget: Any) -> Board:
    """Show your results, your trend and what to practise next, with Download and Restore."""
    return RecordBoard(**widget)
