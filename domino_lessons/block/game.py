"""A game of deals to 100."""

from __future__ import annotations

import sys
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from ..errors import IllegalMove, check_target
from ..tile import Drawn, Tile, TileLike, draw_lots, seed_or_new
from .deal import Deal, View
from .line import GO, Move
from .rules import NAMES, Result, Rules

NO_TARGET = sys.maxsize
"""The target of a game that is just one deal."""


def first_to_pose(drawn: tuple[Tile, Tile]) -> int | None:
    """The seat that drew the higher total, or None if they must draw again."""
    a, b = drawn
    return None if a.pips == b.pips else 0 if a.pips > b.pips else 1


@dataclass(frozen=True)
class Game(Drawn):
    """Deals played one after another. The game stops the moment someone reaches the target."""

    name: ClassVar[str] = "english"
    title: ClassVar[str] = "the English game"
    deal_noun: ClassVar[str] = "deal"

    seed: object
    target: int
    draws: tuple[tuple[Tile, Tile], ...]
    """The tiles drawn for the first pose, with any equal draws before them."""
    deals: tuple[Deal, ...]

    @classmethod
    def start(cls, seed: object = None, *, target: int = 100, rules: Rules | None = None) -> Game:
        """Draw for the pose, put those tiles back, and deal."""
        seed = seed_or_new(seed)
        draws = draw_lots(seed)
        deal = Deal.random(f"{seed}/0", turn=first_to_pose(draws[-1]) or 0, rules=rules)
        return cls(seed, check_target(target), draws, (deal,))

    @classmethod
    def of(cls, deal: Deal, seed: object = 0) -> Game:
        """A game of just this deal."""
        return cls(seed, NO_TARGET, (), (deal,))

    @property
    def deal(self) -> Deal:
        """The deal on the table."""
        return self.deals[-1]

    @property
    def ending(self) -> Result | None:
        """The result of the deal on the table. It does not count if a move won the game first."""
        return self.deal.result if max(self._before_ending) < self.target else None

    @property
    def _before_ending(self) -> tuple[int, int]:
        points = [*(deal.points for deal in self.deals[:-1]), self.deal.move_points]
        return sum(a for a, _ in points), sum(b for _, b in points)

    @cached_property
    def scores(self) -> tuple[int, int]:
        """Each seat's total so far."""
        return self.ending.added_to(self._before_ending) if self.ending else self._before_ending

    @property
    def winner(self) -> int | None:
        """The seat that has reached the target, if either has."""
        return next((seat for seat, n in enumerate(self.scores) if n >= self.target), None)

    @property
    def over(self) -> bool:
        """Whether someone has won."""
        return self.winner is not None

    @property
    def to_move(self) -> int | None:
        """The seat with a move to choose, or None between deals and at the end."""
        return None if self.over else self.deal.to_move

    def view(self, seat: int) -> View:
        """What one seat can see of the deal on the table."""
        view = self.deal.view(seat)
        return replace(view, over=True) if self.over else view

    def move(self, given: object, *, seat: int | None = None) -> Game:
        """Make one of the deal's `moves`, which may also be given as a tile or as text."""
        return self._with(self._unfinished().move(given, seat=seat))

    def play(
        self, tile: TileLike | Move, end: int | None = None, *, seat: int | None = None
    ) -> Game:
        """Lay a tile in the deal on the table."""
        return self._with(self._unfinished().play(tile, end, seat=seat))

    def go(self, *, seat: int | None = None) -> Game:
        """Say go in the deal on the table."""
        return self.play(GO, seat=seat)

    def next_deal(self) -> Game:
        """Shuffle and deal again. The pose alternates, whoever won."""
        last = self._unfinished()
        if not last.over:
            raise IllegalMove("Finish this deal first: play until someone is out or it is blocked.")
        posed = (*last.history, last)[0].turn
        deal = Deal.random(f"{self.seed}/{len(self.deals)}", turn=1 - posed, rules=last.rules)
        return replace(self, deals=(*self.deals, deal))

    advance = next_deal
    """The step that comes when nobody has a move."""

    def _with(self, deal: Deal) -> Game:
        return replace(self, deals=(*self.deals[:-1], deal))

    def _unfinished(self) -> Deal:
        if self.winner is not None:
            winner = NAMES[self.winner]
            raise IllegalMove(f"The game is over: {winner} reached {self.target}. Start a new one.")
        return self.deal

    def __str__(self) -> str:
        if self.target == NO_TARGET:
            return str(self.deal)
        a, b = self.scores
        won = None if self.winner is None else f"{NAMES[self.winner]} has won"
        table = f"Line: {self.deal.line}" if won and not self.deal.over else self.deal
        state = won or f"first to {self.target}"
        return f"{table}\nDeal {len(self.deals)}. Score: A {a}, B {b}; {state}."
