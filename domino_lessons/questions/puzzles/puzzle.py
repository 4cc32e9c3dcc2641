"""A position with the coach's figures already worked out, so that it can be judged at once."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from ... import analysis
from ...errors import DominoError
from ...position import Position
from ...position.games import Move, View
from .themes import THEMES, Theme, theme_of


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
    def of(cls, position: Position) -> Puzzle:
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
    def read(cls, spec: Any) -> Puzzle:
        """The puzzle that `spec` wrote."""
        worth = tuple(map(float, spec["worth"]))
        return cls(THEMES[spec["theme"]], str(spec["position"]), worth, str(spec["why"]))

    @property
    def spec(self) -> dict[str, Any]:
        """The puzzle as a question's plain data."""
        return {
            "kind": "best_move",
            "position": self.position,
            "theme": self.theme.name,
            "worth": list(self.worth),
            "why": self.why,
        }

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
