"""Pictures of what the coach works out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..analysis import Advice, Discard, Hint, Ranking, Solution, Standing, Standings
from ..block import Move
from .charts import number, table
from .figure import Figure, Picture, caption, column, label, row, stack
from .games import draw
from .markup import join, tag
from .palette import BRASS, MIST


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
        return table(
            ("Discard", "Hand", "Crib", "Value"),
            [(d.tiles, d.hand, d.crib, d.value) for d in ranked],
        )
    if isinstance(first, Hint):
        return stack(*(caption(str(hint)) for hint in ranked))
    return table(("Tile", "Mean"), [(_move(p.move), number(p.mean, signed=True)) for p in ranked])


@draw.register
def _solution(solution: Solution) -> Picture:
    line = ", ".join(map(str, solution.line)) or "no more moves"
    return caption(f"Open value {number(solution.value, signed=True)}. A best line: {line}.")


@draw.register
def _standings(standings: Standings) -> Picture:
    played = [player for player in standings.players if player.deals and not player.forfeit]
    parts = [_intervals(played, standings.whole_games)] if played else []
    for player in standings.players:
        if player not in played:
            parts.append(caption(str(player)))
        if player.forfeit:
            parts.append(draw(player.forfeit.view))
    return stack(*parts)


def _intervals(players: Sequence[Standing], whole_games: bool) -> Picture:
    """A dot for each mean, on a line as long as its interval."""
    level = 0.5 if whole_games else 0.0
    low, high = min(level, *(p.low for p in players)), max(level, *(p.high for p in players))

    def place(value: float) -> float:
        return 6 + 230 * (value - low) / (high - low or 1)

    def figure(value: float) -> str:
        return f"{value:.0%}" if whole_games else f"{value:+z.1f}".replace("-", "−")

    names = [label(player.name[:30]) for player in players]
    room = max(name.width for name in names)
    unit = "Share of games won" if whole_games else "Points a deal"
    lines = [
        label(
            f"{unit}, with 95% intervals. The upright line is {'50%' if whole_games else 0}.",
            colour=MIST,
        )
    ]
    for name, p in zip(names, players, strict=True):
        marks = join(
            tag("path", d=f"M{place(level):.0f} -3v30", stroke=MIST),
            tag(
                "path",
                d=f"M{place(p.low):.0f} 12H{place(p.high):.0f}",
                stroke=BRASS,
                stroke_width=3,
            ),
            tag("circle", cx=place(p.mean), cy=12, r=6, fill=BRASS),
        )
        said = label(f"{figure(p.mean)} ({figure(p.low)} to {figure(p.high)})")
        lines.append(row([name.widened(room), Figure(marks, 242, 24), said], 14))
    return Picture(column(lines, 6), "\n".join(map(str, players)))
