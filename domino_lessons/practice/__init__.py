"""Questions that check themselves and name the mistake, Python exercises, drills and the map."""

from ..questions.code.own import exercise
from ..questions.own import make_question
from .drills import drill
from .exercise_board import check
from .finals import final
from .map_board import course_map
from .puzzle_board import puzzles
from .question_board import ask, worked
from .record_board import record

__all__ = [
    "ask",
    "check",
    "course_map",
    "drill",
    "exercise",
    "final",
    "make_question",
    "puzzles",
    "record",
    "worked",
]
