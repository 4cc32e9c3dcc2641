"""The kinds of decision, and which kind a position holds."""

from __future__ import annotations

from dataclasses import dataclass

from ... import block, cribbage
from ..._support.words import listed, quoted
from ...errors import DominoError
from ...position.games import View

NEAR_THE_END = 16
"""A player who needs no more than this will usually get there in the round being played."""


@dataclass(frozen=True)
class Theme:
    """One kind of decision. Its name is stored in records and on sheets, so it stays."""

    name: str
    title: str
    lesson: int
    hint: str
    as_good: float
    """A move within this of the best is accepted."""
    by_chance: bool = False
    """Whether moves are worth a percentage of games won, and not points."""


THEMES = {
    theme.name: theme
    for theme in (
        Theme(
            "pose",
            "The pose",
            lesson=5,
            hint="Look for ends that you can follow and your opponent probably cannot.",
            as_good=0.25,
        ),
        Theme(
            "block",
            "The block",
            lesson=5,
            hint="One move may shut the game. If it does, whose hand is likely to be the lighter?",
            as_good=0.25,
        ),
        Theme(
            "ending",
            "The hidden hand",
            lesson=17,
            hint="For each end that you could leave, count the unseen tiles that fit it.",
            as_good=0.25,
        ),
        Theme(
            "discard",
            "The discard",
            lesson=11,
            hint="Weigh the four that you keep, with a starter to come, and then the crib.",
            as_good=0.1,
        ),
        Theme(
            "peg",
            "The peg",
            lesson=18,
            hint="For each tile, ask what it scores now and what your opponent could score on it.",
            as_good=0.1,
        ),
        Theme(
            "race",
            "The race to 61",
            lesson=19,
            hint="Work out what each player still needs, and who counts first.",
            as_good=0.5,
            by_chance=True,
        ),
    )
}


def theme_named(name: str) -> Theme:
    """The theme with this name."""
    if not isinstance(name, str) or name not in THEMES:
        names = listed((f'"{each}"' for each in THEMES), "or")
        raise DominoError(f"There is no theme called {quoted(name)}. Choose {names}.")
    return THEMES[name]


def theme_of(view: View) -> Theme:
    """The kind of decision that a seat faces."""
    if isinstance(view, cribbage.View):
        if view.target - max(view.scores) <= NEAR_THE_END:
            return THEMES["race"]
        return THEMES["discard" if view.phase == "discard" else "peg"]
    if not view.line.ends:
        return THEMES["pose"]
    return THEMES["block" if any(may_shut(view, move) for move in view.moves) else "ending"]


def may_shut(view: block.View, move: block.Move) -> bool:
    """Whether a move leaves ends that none of my tiles fits, and at most one that they may hold."""
    after = view.line.after(move)
    kept = view.hand.without(*after.tiles)
    theirs = {fit.tile for fit in after.moves(view.they_may_hold)}
    return bool(kept) and not after.moves(kept) and len(theirs) <= 1
