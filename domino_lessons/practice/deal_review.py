"""Going through finished deals with the coach. It waits until the learner is not at a table."""

from __future__ import annotations

from ..analysis.judges import judge_of
from ..analysis.reviewing import Choice, graded
from ..errors import DominoError
from ..position import Position
from ..questions.puzzles.puzzle import Puzzle
from ..storage.record import CostlyMove, FinishedDeal, JudgedDeal

COSTLY = ("mistake", "blunder")
AT_ONE_GO = 5
"""How many deals the coach goes through for one press of a button."""


def unjudged() -> list[FinishedDeal]:
    """The finished deals that the coach has yet to see, oldest first."""
    judged = JudgedDeal.firsts()
    return [deal for id, deal in FinishedDeal.firsts().items() if id not in judged]


def judge(deal: FinishedDeal) -> None:
    """Record what the learner's choices cost, and keep the costliest as a puzzle."""
    try:
        position = Position.read(deal.position)
    except DominoError:  # A damaged line counts as a deal with no choices, and is not tried again.
        return JudgedDeal(id=deal.id, choices=0, cost=0.0).save()
    choices = [
        graded(number, view, step)
        for number, (view, step) in enumerate(zip(position.views, position.steps, strict=False))
        if len(view.moves) > 1 and judge_of(view).choice(view)
    ]
    if costly := [choice for choice in choices if choice.grade in COSTLY]:
        worst = max(costly, key=lambda choice: choice.importance)
        puzzle = Puzzle.of(position.at(worst.step))
        if worst.chosen.move not in puzzle.best(worst.view):
            CostlyMove(id=puzzle.id, puzzle=puzzle.spec).save()
    cost = float(round(sum(map(_cost, choices)), 3))
    JudgedDeal(id=deal.id, choices=len(choices), cost=cost).save()


def _cost(choice: Choice) -> float:
    """Points given up in order to win the game are not a cost."""
    return 0 if choice.grade == "best" else float(choice.cost)
