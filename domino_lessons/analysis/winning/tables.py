"""What self-play has found. `tools/learn_tables.py` makes the file."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from .hands import Numbers, Shares

FILE = Path(__file__).with_name("tables.npz")
MOST_PEGS = 15
"""A player who pegs more than this in one play is counted as pegging this."""
MOST_SHOWN = 24
_CERTAIN = 65535


@dataclass(frozen=True)
class Tables:
    """A role is 0 for the non-dealer and 1 for the dealer."""

    shows: Numbers
    """By hand of four and starter: its score. This table alone is exact."""
    chosen: Shares
    """By role and hand: how often four totals are kept, or two thrown, when they are dealt."""
    habits: Shares
    """By feature of a move in the play: how much likelier it makes that move."""
    pegs: Shares
    """By role, hand kept, role that pegs, and points: how often the play brings that many."""
    race: Shares
    """By the two needs: how often the non-dealer is first, when both peg out in one play."""
    wins: Shares
    """By the two needs before a deal: how often the non-dealer wins the game."""

    def after_show(self, need: Numbers, dealer_need: Numbers) -> Shares:
        """The non-dealer's chance once all is counted. That hand was first, and now they deal."""
        goes_on = 1 - self.wins[np.maximum(dealer_need, 0), np.maximum(need, 0)]
        return np.where(need <= 0, 1.0, np.where(dealer_need <= 0, 0.0, goes_on))

    def save(self, file: Path) -> None:
        """Write the tables as small whole numbers, which read the same on every machine."""
        np.savez_compressed(
            file,
            shows=self.shows.astype(np.uint8),
            chosen=np.ceil(self.chosen * 2000).astype(np.uint16),
            habits=np.ceil(self.habits * 1000).astype(np.uint32),
            pegs=np.rint(self.pegs * 255).astype(np.uint8),
            race=np.rint(self.race * 255).astype(np.uint8),
            wins=np.rint(self.wins * _CERTAIN).clip(1, _CERTAIN - 1).astype(np.uint16),
        )

    @classmethod
    def read(cls, file: Path) -> Self:
        with np.load(file) as stored:
            pegs = stored["pegs"]
            return cls(
                shows=stored["shows"].astype(np.intp),
                chosen=stored["chosen"] / 2000,
                habits=stored["habits"] / 1000,
                pegs=pegs / np.maximum(pegs.sum(axis=-1, keepdims=True), 1),
                race=stored["race"] / 255,
                wins=stored["wins"] / _CERTAIN,
            )


@cache
def shipped() -> Tables:
    return Tables.read(FILE)
