"""Domino Cribbage. Nothing here changes: every move returns a new state."""

from .game import Game, Round, Score, View
from .play import Play, Turn
from .scoring import Combination, Count, count, peg

__all__ = ["Combination", "Count", "Game", "Play", "Round", "Score", "Turn", "View", "count", "peg"]
