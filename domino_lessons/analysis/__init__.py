"""The coach: exact values, ranked advice, reviews, computer players and tournaments."""

from . import players, thumb
from .advice import Advice, advise, open_values
from .coach import Contrast, Hint, chance_of_holding, compare, hints
from .contest import tournament
from .crib import Discard, discards
from .face_up import Solution, outcomes, solve
from .judges.base import Example
from .lookahead import Pegging, pegging
from .players import LEVELS, opponent
from .ranking import Ranking
from .reviewing import Choice, Decision, review
from .standings import Forfeit, Match, Standing, Standings
from .win_chance import Chance, chance_before_deal, chances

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
