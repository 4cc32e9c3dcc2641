"""The English block game. Nothing here changes: every move returns a new deal."""

from .deal import HAND_SIZE, Deal, View
from .game import Game, first_to_pose
from .line import GO, Line, Move
from .rules import NAMES, Hands, Result, Rules

__all__ = [
    "GO",
    "HAND_SIZE",
    "NAMES",
    "Deal",
    "Game",
    "Hands",
    "Line",
    "Move",
    "Result",
    "Rules",
    "View",
    "first_to_pose",
]
