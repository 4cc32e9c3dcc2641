"""Decisions to make, by theme, with the coach's figures worked out so as to be judged at once.

`docs/puzzles.md` says how those in the banks were chosen.
"""

import hashlib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Self

from ... import analysis, block, cribbage
from ...errors import DominoError, check_name
from ...position import Position
from ...position.games import Move, View
from ..generate import Spec, as_spec

NEAR_THE_END = 16
"""A player who needs no more than this will usually get there in the round being played."""


@dataclass(frozen=True)
class Theme:
    """One kind of decision. Its name is stored in records and on sheets, so it stays."""

    name: str
    title: str
    lesson: int
    as_good: float
    """A move within this of the best is accepted."""
    by_chance: bool = False
    """Whether moves are worth a percentage of games won, and not points."""


THEMES = {
    theme.name: theme
    for theme in (
        Theme("pose", "The pose", lesson=5, as_good=0.25),
        Theme("block", "The block", lesson=5, as_good=0.25),
        Theme("ending", "The hidden hand", lesson=17, as_good=0.25),
        Theme("discard", "The discard", lesson=11, as_good=0.1),
        Theme("peg", "The peg", lesson=18, as_good=0.1),
        Theme("race", "The race to 61", lesson=19, as_good=0.5, by_chance=True),
    )
}


def theme_named(name: str) -> Theme:
    return THEMES[check_name(name, THEMES, "theme")]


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


@dataclass(frozen=True)
class Puzzle:
    """One decision."""

    theme: Theme
    position: str
    """The position's line of text."""
    worth: tuple[float, ...]
    """What each move is worth, in the order in which the view lists them."""
    why: str
    """What makes the best move best."""
    level: int = 0
    """From 1 to 3 in the bank, and 0 for any other position."""

    @classmethod
    def of(cls, position: Position) -> Self:
        """Ask the coach about a position. A pose takes a moment."""
        position = position.concealed()
        view = position.view
        if len(view.moves) < 2:
            raise DominoError("In this position you have no choice to make.")
        theme = theme_of(view)
        hints = {hint.move: hint for hint in analysis.hints(view)}
        if theme.by_chance and any(hint.chance is None for hint in hints.values()):
            theme = THEMES["discard" if view.phase == "discard" else "peg"]
        worth = {
            move: 100 * (hints[move].chance or 0) if theme.by_chance else float(hints[move].value)
            for move in view.moves
        }
        best = hints[max(hints, key=worth.__getitem__)]
        figures = tuple(round(figure, 2) for figure in worth.values())
        why = best.for_the_game if theme.by_chance else ""
        return cls(theme, str(position), figures, why or best.reason)

    @classmethod
    def read(cls, spec: Any) -> Self:
        worth = tuple(map(float, spec["worth"]))
        return cls(THEMES[spec["theme"]], str(spec["position"]), worth, str(spec["why"]))

    @property
    def spec(self) -> Spec:
        theme, worth = self.theme.name, list(self.worth)
        return as_spec("best_move", position=self.position, theme=theme, worth=worth, why=self.why)

    @property
    def id(self) -> str:
        """A short name that depends on the position alone."""
        return hashlib.sha256(self.position.encode()).hexdigest()[:12]

    @property
    def row(self) -> str:
        """The puzzle as a line of its theme's bank."""
        figures = " ".join(f"{figure:g}" for figure in self.worth)
        return "\t".join((str(self.level), self.position, figures, self.why))

    def best(self, view: View) -> list[Move]:
        """The best move, and any as good."""
        enough = max(self.worth) - self.theme.as_good
        moves: tuple[Move, ...] = view.moves
        pairs = sorted(zip(self.worth, moves, strict=True), key=lambda pair: -pair[0])
        return [move for figure, move in pairs if figure >= enough]


@cache
def bank(theme: Theme) -> tuple[Puzzle, ...]:
    """The course's puzzles on a theme. Sheets deal from these, so a released bank never changes."""
    text = files(__package__).joinpath(f"{theme.name}.tsv").read_text(encoding="utf-8")
    rows = (row.split("\t") for row in text.splitlines())
    return tuple(
        Puzzle(theme, position, tuple(map(float, worth.split())), why, int(level))
        for level, position, worth, why in rows
    )
