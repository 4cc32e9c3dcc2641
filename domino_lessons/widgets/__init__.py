"""Clicks in, state out. Each widget's public interface is its constructor."""

from .counting_board import CountingBoard
from .cribbage_table import CribbageTable
from .english_table import EnglishTable
from .stepper import Stepper

__all__ = ["CountingBoard", "CribbageTable", "EnglishTable", "Stepper"]
