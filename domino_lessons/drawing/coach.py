"""Pictures of what the coach works out, and of a tournament."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from .._support.words import percent
from ..analysis import Advice, Chance, Discard, Hint, Match, Ranking, Solution, Standing, Standings
from ..analysis.thumb import Worth
from ..block import Move
from .charts import heading, number, table
from .figure import Figure, Picture, caption, column, label, row, stack
from .games import draw
from .markup import join, tag
from .palette import BRASS, CORAL, MIST

MOST_PAIRINGS = 28
"""All those of eight players. A larger field shows each player against the next in the table."""
_LONGEST_NAME, _WRAP_AT, _SCALE = 30, 40, 190


@draw.register
def _standings(standings: Standings) -> Picture:
    played = [player for player in standings.players if player.deals and not player.forfeit]
    finished = [match for match in standings.matches if not match.forfeit]
    sections: dict[str, Sequence[Match | Standing]] = {}
    if len(finished) > MOST_PAIRINGS:
        neighbours = [{a.name, b.name} for a, b in pairwise(played)]
        sections["Head to head, each against the next in the table"] = [
            match for pair in neighbours for match in finished if set(match.names) == pair
        ]
    elif finished:
        sections["Head to head"] = finished
    if len(played) > 2:
        sections["On average, against all the others"] = played
    parts = [_intervals(sections, standings)] if sections else []
    for player in standings.players:
        if player not in played:
            parts.append(caption(str(player)))
        if player.forfeit:
            parts.append(draw(player.forfeit.view))
    return stack(*parts)


def _intervals(sections: dict[str, Sequence[Match | Standing]], standings: Standings) -> Picture:
    """A dot for each mean, on a line as long as its interval. All are drawn to one scale."""
    results = [result for section in sections.values() for result in section]
    whole_games = standings.whole_games
    level = 0.5 if whole_games else 0.0
    low = min(level, *(result.low for result in results))
    high = max(level, *(result.high for result in results))

    def place(value: float) -> float:
        return 6 + (_SCALE - 12) * (value - low) / (high - low or 1)

    def figure(value: float) -> str:
        return f"{value:.0%}" if whole_games else f"{value:+z.1f}".replace("-", "−")

    def line(result: Match | Standing) -> Figure:
        if isinstance(result, Match):
            name = " against ".join(name[:_LONGEST_NAME] for name in result.names)
            verdict, colour = _verdict(result, level)
        else:  # An average depends on who else was entered, so it gets no verdict.
            name, verdict, colour = result.name[:_LONGEST_NAME], "", MIST
        reach = f"M{place(result.low):.0f} 14H{place(result.high):.0f}"
        marks = join(
            tag("path", d=f"M{place(level):.0f} 0v28", stroke=MIST),
            tag("path", d=reach, stroke=colour, stroke_width=3),
            tag("circle", cx=place(result.mean), cy=14, r=6, fill=colour),
        )
        figures = f"{figure(result.mean)} ({figure(result.low)} to {figure(result.high)})"
        said = column([label(figures), label(verdict, colour=colour)], 0)
        chart = row([Figure(marks, _SCALE, 28), said], 14, align=0)
        return column([label(name, wrap_at=_WRAP_AT), chart], 2)

    parts = []
    for title, section in sections.items():
        chart = column([heading(title), *map(line, section)], 10)
        parts.append(Picture(chart, "\n".join([title, *map(str, section)])))
    points = f"Points a {standings.matches[0].unit}"
    unit, even = ("Share of games won", "50%") if whole_games else (points, "0")
    key = f"{unit}, with 95% intervals. The upright line is {even}."
    return stack(*parts, caption(key, _WRAP_AT, colour=MIST))


def _verdict(result: Match, level: float) -> tuple[str, str]:
    """What an interval shows of the player named first, and its colour."""
    if result.low > level:
        return "better", BRASS
    if result.high < level:
        return "worse", CORAL
    if result.low == result.high:
        return "no difference", MIST
    return "too close to call", MIST


def _move(move: object) -> object:
    """A pose is drawn as its tile. A later move is written, since its direction matters."""
    return move.tile or "go" if isinstance(move, Move) and move.end is None else move or "go"


@draw.register(Ranking)
def _ranking(ranked: Ranking[Any]) -> Picture:
    first = ranked[0]
    if isinstance(first, Advice):
        rows = [(_move(a.move), number(a.mean, signed=True), a.won, a.tied, a.lost) for a in ranked]
        return table(("Move", "Mean", "Won", "Tied", "Lost"), rows)
    if isinstance(first, Discard):
        values = [(each.tiles, each.hand, each.crib, each.value) for each in ranked]
        return table(("Discard", "Hand", "Crib", "Value"), values)
    if isinstance(first, Chance):
        odds = [(_move(each.move), percent(each.chance)) for each in ranked]
        return table(("Move", "Chance of winning"), odds, totals=True)
    if isinstance(first, Hint):
        return stack(*(caption(str(hint)) for hint in ranked))
    means = [(_move(each.move), number(each.mean, signed=True)) for each in ranked]
    return table(("Tile", "Mean"), means, totals=True)


@draw.register
def _worth(worth: Worth) -> Picture:
    return caption(str(worth).replace(" -", " −"), _WRAP_AT)


@draw.register
def _solution(solution: Solution) -> Picture:
    line = ", ".join(map(str, solution.line)) or "no more moves"
    return caption(f"Open value {number(solution.value, signed=True)}. A best line: {line}.")
