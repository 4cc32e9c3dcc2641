"""Clicks in, state out. Each widget's public interface is its constructor and its `value`."""

from .counting_board import CountingBoard
from .cribbage_table import CribbageTable
from .english_table import EnglishTable
from .game_tree import GameTree
from .stepper import Stepper
from .study import StudyBoard
from .tile_picker import TilePicker

__all__ = [
    "CountingBoard",
    "CribbageTable",
    "EnglishTable",
    "GameTree",
    "Stepper",
    "StudyBoard",
    "TilePicker",
]
