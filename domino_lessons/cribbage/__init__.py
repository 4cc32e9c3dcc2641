"""Domino Cribbage. Nothing here changes: every move returns a new state."""

from .game import Game
from .play import Play, Turn
from .round import Round, Score, View
from .scoring import Combination, Count, count, peg

__all__ = ["Combination", "Count", "Game", "Play", "Round", "Score", "Turn", "View", "count", "peg"]
