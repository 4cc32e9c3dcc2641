"""A game of rounds to 61."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from .._support.words import quoted
from ..errors import DominoError, IllegalMove, check_target
from ..tile import Drawn, Tile, TileLike, TilesLike, draw_lots, seed_or_new
from .round import Round, View

USUAL_TARGET = 61


def first_to_deal(drawn: tuple[Tile, Tile]) -> int | None:
    """The seat that drew the lower total, or None if they must draw again."""
    a, b = drawn
    return None if a.pips == b.pips else 0 if a.pips < b.pips else 1


def check_scores(scores: Sequence[int], target: int) -> tuple[int, int]:
    """The two scores, if a game to this target could stand at them and still go on."""
    try:
        a, b = map(operator.index, scores)
    except (TypeError, ValueError):
        raise DominoError(
            f"Give a whole number for each seat, as in scores=(55, 52), not {quoted(scores)}."
        ) from None
    if not (0 <= a < target and 0 <= b < target):
        raise DominoError(
            f"A game to {target} cannot go on from {a} and {b}: "
            f"each score is from 0 to {target - 1}."
        )
    return a, b


@dataclass(frozen=True)
class Game(Drawn):
    """Rounds played one after another. The game stops the moment someone reaches the target."""

    name: ClassVar[str] = "cribbage"
    title: ClassVar[str] = "Domino Cribbage"
    deal_noun: ClassVar[str] = "round"

    seed: object
    target: int
    draws: tuple[tuple[Tile, Tile], ...]
    """The tiles drawn for the first deal; empty if the dealer was named."""
    deals: tuple[Round, ...]
    """The rounds so far."""
    start_scores: tuple[int, int] = (0, 0)
    """What each seat had before the first of these rounds."""

    @classmethod
    def start(
        cls,
        seed: object = None,
        *,
        target: int = USUAL_TARGET,
        dealer: int | None = None,
        scores: Sequence[int] = (0, 0),
    ) -> Game:
        """Deal the first round. Unless a dealer is named, the lower of two drawn tiles deals.

        Give `scores`, for seats 0 and 1, to take up a game that is already under way.
        """
        start_scores = check_scores(scores, check_target(target))
        seed = seed_or_new(seed)
        draws = draw_lots(seed) if dealer is None else ()
        if dealer is None:
            dealer = first_to_deal(draws[-1]) or 0
        return cls(seed, target, draws, (Round.random(f"{seed}/0", dealer=dealer),), start_scores)

    @classmethod
    def of(cls, deal: Round, seed: object = 0) -> Game:
        """A game that begins with this round."""
        return cls(seed, USUAL_TARGET, (), (deal,))

    @property
    def round(self) -> Round:
        """The round on the table."""
        return self.deals[-1]

    @property
    def deal(self) -> Round:
        """The same, under the name that it has in both games."""
        return self.round

    @cached_property
    def pegs(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """Each seat's (back peg, front peg): its score before and after it last scored."""
        pegs = [(0, start) for start in self.start_scores]
        for score in (score for each in self.deals for score in each.scored if score.points):
            front = pegs[score.seat][1]
            pegs[score.seat] = front, front + score.points
        return pegs[0], pegs[1]

    @property
    def scores(self) -> tuple[int, int]:
        """Each seat's total so far."""
        return self.pegs[0][1], self.pegs[1][1]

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
        """The seat with a move to choose, or None in the show, between rounds and at the end."""
        return None if self.over else self.round.to_move

    def view(self, seat: int) -> View:
        """What one seat can see, with the score of the whole game."""
        phase = self.round.phase if self.winner is None else "over"
        return replace(self.round.view(seat), phase=phase, scores=self.scores, target=self.target)

    def discard(self, two: TilesLike, *, seat: int | None = None) -> Game:
        """Put two tiles in the crib."""
        return self._with(self._unfinished().discard(two, seat=seat))

    def play(self, tile: TileLike, *, seat: int | None = None) -> Game:
        """Lay a tile in the play."""
        return self._with(self._unfinished().play(tile, seat=seat))

    def go(self, *, seat: int | None = None) -> Game:
        """Say go in the play."""
        return self._with(self._unfinished().go(seat=seat))

    def show(self) -> Game:
        """Count the next hand, or the crib."""
        return self._with(self._unfinished().show())

    def move(self, given: object, *, seat: int | None = None) -> Game:
        """Make any of the moves that a view lists, which may also be given as text."""
        return self._with(self._unfinished().move(given, seat=seat))

    def advance(self) -> Game:
        """Take the step that comes when nobody has a move: a show, or the next round."""
        return self.show() if self.round.phase == "show" else self.next_round()

    def next_round(self) -> Game:
        """Shuffle and deal again, with the other player as dealer."""
        self._unfinished()._check_phase("over", "deal again")
        fresh = Round.random(f"{self.seed}/{len(self.deals)}", dealer=1 - self.round.dealer)
        return replace(self, deals=(*self.deals, fresh))

    def next_game(self, seed: object = None) -> Game:
        """A new game, first dealt by whoever did not deal first in this one."""
        return Game.start(seed, target=self.target, dealer=1 - self.deals[0].dealer)

    def _with(self, now: Round) -> Game:
        return replace(self, deals=(*self.deals[:-1], now))

    def _unfinished(self) -> Round:
        if self.winner is not None:
            raise IllegalMove(
                f"The game ended when a player reached {self.target}, "
                "and nothing more is played or counted. Start a new game."
            )
        return self.round

    def __str__(self) -> str:
        a, b = self.scores
        state = f"first to {self.target}" if self.winner is None else f"{'AB'[self.winner]} has won"
        dealt = f"Round {len(self.deals)}, dealt by {'AB'[self.round.dealer]}."
        return f"{self.round}\n{dealt} Score: A {a}, B {b}; {state}."
