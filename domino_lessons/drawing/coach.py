"""Pictures of what the coach works out."""

from typing import Any

from ..analysis import Advice, Chance, Discard, Hint, Ranking, Solution
from ..analysis.ranking import percent
from ..analysis.thumb import Worth
from ..block import Move
from .charts import number, table
from .figure import Picture, caption, label, stack
from .games import draw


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
    if isinstance(first, Chance):
        odds = [(_move(each.move), percent(each.chance)) for each in ranked]
        return table(("Move", "Chance of winning"), odds, totals=True)
    if isinstance(first, Hint):
        return stack(*(caption(str(hint)) for hint in ranked))
    means = [(_move(each.move), number(each.mean, signed=True)) for each in ranked]
    return table(("Tile", "Mean"), means, totals=True)


@draw.register
def _worth(worth: Worth) -> Picture:
    text = str(worth).replace(" -", " −")
    return Picture(label(text, wrap_at=40), text)


@draw.register
def _solution(solution: Solution) -> Picture:
    line = ", ".join(map(str, solution.line)) or "no more moves"
    return caption(f"Open value {number(solution.value, signed=True)}. A best line: {line}.")
