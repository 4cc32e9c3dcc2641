"""The coach: exact values, ranked advice, reviews, computer players and tournaments."""

from . import players, thumb
from .coach import Contrast, Hint, chance_of_holding, compare, hints
from .contest import Match, Standing, Standings, tournament
from .crib import Chance, Discard, Pegging, chance_before_deal, chances, discards, pegging
from .english import Advice, Solution, advise, open_values, outcomes, solve
from .options import Example, Ranking
from .players import LEVELS, opponent
from .referee import Forfeit
from .reviewing import Choice, Decision, review

__all__ = [
    "LEVELS",
    "Advice",
    "Chance",
    "Choice",
    "Contrast",
    "Decision",
    "Discard",
    "Example",
    "Forfeit",
    "Hint",
    "Match",
    "Pegging",
    "Ranking",
    "Solution",
    "Standing",
    "Standings",
    "advise",
    "chance_before_deal",
    "chance_of_holding",
    "chances",
    "compare",
    "discards",
    "hints",
    "open_values",
    "opponent",
    "outcomes",
    "pegging",
    "players",
    "review",
    "solve",
    "thumb",
    "tournament",
]
