"""The Python exercises, and how a learner's code is tried against them."""

from . import building_lessons, cribbage_lessons, english_lessons, strategy_lessons  # noqa: F401
from .exercise import EXERCISES as EXERCISES
