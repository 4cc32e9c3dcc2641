"""Recipes that take a puzzle from a theme's bank."""

from ..generate import Recipe, Spec, below
from ..puzzles.puzzle import bank
from ..puzzles.themes import Theme


def from_bank(theme: Theme) -> Recipe:
    """A recipe for one theme."""

    def recipe(seed: str, level: int) -> Spec:
        puzzles = [puzzle for puzzle in bank(theme) if puzzle.level == level]
        return puzzles[below(len(puzzles), seed)].spec

    return recipe
