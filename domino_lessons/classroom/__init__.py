"""A sheet for each pupil, handing in, and marking. `docs/teaching.md` is the guide.

Every exercise notebook imports this, so each function loads what it needs only when called.
"""

from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..widgets.board import Board
    from .pupil.exercises_board import ExercisesBoard

__all__ = ["hand_in", "make_sheets", "mark_work", "my_sheet"]


def hand_in(
    lesson: int | None = None, *, exercises: ModuleType | None = None, player: object = None
) -> "ExercisesBoard":
    """Download your answers to a lesson's exercises, as one file for your teacher.

    It can also hold a tournament `player`, and your answers to a lecturer's file of `exercises`,
    which needs no lesson.
    """
    from .pupil.exercises_board import ExercisesBoard

    return ExercisesBoard(lesson, exercises, player)


def my_sheet(code: str = "", *, name: str = "", questions: str = "") -> "Board":
    """Open your own sheet of questions. With no code, it asks for one.

    `questions` is a teacher's own sheet, as the notebooks and the link that go with it hold it.
    """
    from .pupil.sheet_board import SheetBoard

    return SheetBoard(code, name, questions)


def make_sheets() -> "Board":
    """Turn a class list into a different sheet for each pupil, with a key."""
    from .desk.sheets_desk import SheetsDesk

    return SheetsDesk()


def mark_work() -> "Board":
    """Mark what a class has handed in, and see what to teach again."""
    from .desk.marking_desk import MarkingDesk

    return MarkingDesk()
