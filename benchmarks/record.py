"""The record page with 1,000 games behind it, and the puzzle board."""

import os
import tempfile
from statistics import median

from _measure import report, timed

from domino_lessons.practice import puzzles, record
from domino_lessons.questions.kinds import build
from domino_lessons.questions.puzzles import THEMES, bank
from domino_lessons.storage.record import (
    CostlyMove,
    FinishedDeal,
    FinishedGame,
    JudgedDeal,
    PuzzleTry,
)

GAMES, DEALS_IN_A_GAME = 1000, 6


def keep_games() -> None:
    """Six judged deals and two costly moves in each game, and a year of puzzles."""
    every = [puzzle for theme in THEMES.values() for puzzle in bank(theme)]
    for number in range(GAMES):
        game = ("english", "cribbage")[number % 2]
        id = f"{game}/{number}"
        FinishedGame(id=id, game=game, opponent="expert", target=61, mine=61, theirs=50).save()
        for deal in range(1, DEALS_IN_A_GAME + 1):
            FinishedDeal(id=f"{id}/{deal}", game=game, position=every[number].position).save()
            JudgedDeal(id=f"{id}/{deal}", choices=4, cost=float(number % 7)).save()
        for puzzle in every[2 * number : 2 * number + 2]:
            CostlyMove(id=f"own {puzzle.id}", puzzle=puzzle.spec).save()
    for number, puzzle in enumerate(every):
        PuzzleTry(id=puzzle.id, theme=puzzle.theme.name, right=number % 3 > 0).save()


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DOMINO_LESSONS_PROGRESS"] = folder
        first = timed(puzzles)[0]
        # In a folder of its own, or that open board would catch up after each of these saves.
        os.environ["DOMINO_LESSONS_PROGRESS"] = os.path.join(folder, "veteran")
        keep_games()
        opening = median(timed(record)[0] for _ in range(5))
        later = median(timed(puzzles)[0] for _ in range(5))
    report("Opening the record", f"{opening:.2f} s", "under 1 s", opening < 1)
    report("The first puzzle", f"{1000 * first:.0f} ms, and {1000 * later:.0f} ms with that record")
    questions = [build(bank(theme)[0].spec) for theme in THEMES.values()]
    slowest = max(timed(question.check, question.answer)[0] for question in questions)
    report("Judging a puzzle", f"{1000 * slowest:.2f} ms at most")
