"""Going through finished deals with the coach. It waits until the learner is not at a table."""

from ..analysis.reviewing import Choice, graded, has_choice
from ..errors import DominoError
from ..position import Position
from ..position.base import MOST_STEPS
from ..questions.puzzles import Puzzle
from ..storage.record import AidedChoice, CostlyMove, FinishedDeal, JudgedDeal

COSTLY = ("mistake", "blunder")
AT_ONE_GO = 5
"""How many deals the coach goes through for one press of a button."""


def unjudged() -> list[FinishedDeal]:
    """The finished deals that the coach has yet to see, oldest first."""
    judged = JudgedDeal.firsts()
    return [deal for id, deal in FinishedDeal.firsts().items() if id not in judged]


def judge(deal: FinishedDeal) -> None:
    """Record what the learner's unaided choices cost, and keep the costliest as a puzzle."""
    try:
        made = unaided(deal)
    except DominoError:  # A damaged line counts as a deal with no choices, and is not tried again.
        made = []
    judged = [
        (graded(step, position.views[step], position.steps[step]), position)
        for position, step in made
        if has_choice(position.views[step])
    ]
    choices = [choice for choice, _ in judged]
    if costly := [pair for pair in judged if pair[0].grade in COSTLY]:
        worst, position = max(costly, key=lambda pair: pair[0].importance)
        puzzle = Puzzle.of(position.at(worst.step))
        if worst.chosen.move not in puzzle.best(worst.view):
            CostlyMove(id=puzzle.id, puzzle=puzzle.spec).save()
    cost = float(round(sum(map(_cost, choices)), 3))
    JudgedDeal(id=deal.id, choices=len(choices), cost=cost).save()


def unaided(deal: FinishedDeal) -> list[tuple[Position, int]]:
    """Each step as it was first made, less those that followed a hint, with a position that has it.

    A move that was taken back counts, and the one made in its place does not. To leave out both
    would reward undoing the bad ones.
    """
    ended, aided = Position.read(deal.position), AidedChoice.firsts()
    made = []
    for step in range(MOST_STEPS):
        aid = aided.get(f"{deal.id}/{step}")
        if not aid:
            made.append((ended, step))
        elif aid.first_try:
            made.append((Position.read(aid.first_try), step))
    return [(position, step) for position, step in made if step < len(position.steps)]


def _cost(choice: Choice) -> float:
    """Points given up in order to win the game are not a cost."""
    return 0 if choice.grade == "best" else float(choice.cost)
