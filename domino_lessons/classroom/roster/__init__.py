"""Class lists: from a file to pupils."""

from .reading import MOST_PUPILS, Entry, Roster, roll

__all__ = ["MOST_PUPILS", "Entry", "Roster", "roll"]
