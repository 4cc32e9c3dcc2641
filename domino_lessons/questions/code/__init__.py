"""The Python exercises, and how a learner's code is tried against them."""

from . import (
    building_lessons,
    cribbage_lessons,
    english_lessons,
    fives_and_threes,
    strategy_lessons,
)

EXERCISES = {
    each.id: each
    for module in (
        english_lessons,
        cribbage_lessons,
        building_lessons,
        strategy_lessons,
        fives_and_threes,
    )
    for each in module.EXERCISES
}
