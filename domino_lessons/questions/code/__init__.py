"""The Python exercises, and how a learner's code is tried against them."""

from . import building_lessons, cribbage_lessons, english_lessons, strategy_lessons
from .exercise import exercises_in

EXERCISES = {
    id: exercise
    for module in (english_lessons, cribbage_lessons, building_lessons, strategy_lessons)
    for id, exercise in exercises_in(module).items()
}
