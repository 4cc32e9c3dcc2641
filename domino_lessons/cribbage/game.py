"""A round (discard, starter, play, show), and a game of rounds to 61."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Literal, TypeAlias

from .._support.checks import check_seat, check_target
from .._support.words import listed, quoted
from ..errors import DominoError, IllegalMove
from ..tile import (
    DOUBLE_SIX,
    Drawn,
    Tile,
    TileLike,
    Tiles,
    TilesLike,
    draw_lots,
    exactly,
    one_tile,
    shuffled,
    tiles,
)
from .play import Play, Turn, playable
from .scoring import Combination, count

Phase: TypeAlias = Literal["discard", "play", "show", "over"]
Move: TypeAlias = Tiles | Tile | None
"""Two tiles to discard, one to play, or None for "go"."""

_NEXT_STEP: dict[Phase, str] = {
    "discard": "each player must first discard two tiles to the crib",
    "play": "the play is under way, so play a tile or say go",
    "show": "every tile is down, so count the next hand in the show",
    "over": "the round is over, so deal the next one",
}


@dataclass(frozen=True)
class Score:
    """Points pegged at one go: for a tile in the play, for a hand, or for the crib."""

    seat: int
    source: Literal["play", "hand", "crib"]
    tiles: Tiles
    combinations: tuple[Combination, ...]

    @property
    def points(self) -> int:
        """How far the peg moves."""
        return sum(combination.points for combination in self.combinations)


@dataclass(frozen=True)
class View(Drawn):
    """All that one seat has seen of a round, and nothing more."""

    seat: int
    turn: int
    dealer: int
    phase: Phase
    hand: Tiles
    discarded: Tiles
    starter: Tile | None
    pile: Tiles
    log: tuple[Turn, ...]
    their_size: int
    scores: tuple[int, int] = (0, 0)
    target: int = 61

    @property
    def count(self) -> int:
        """The running total in the play."""
        return self.pile.pips

    @property
    def moves(self) -> tuple[Move, ...]:
        """This seat's choices: the fifteen discards, or tiles to play, or just None for "go"."""
        if self.turn != self.seat or self.phase not in ("discard", "play"):
            return ()
        if self.phase == "discard":
            return tuple(Tiles(pair) for pair in combinations(self.hand, 2))
        return tuple(playable(self.hand, self.count)) or (None,)

    @property
    def unseen(self) -> Tiles:
        """The tiles whose faces this seat has not seen."""
        face_up = [tile for tile in (self.starter, *(turn.tile for turn in self.log)) if tile]
        return DOUBLE_SIX.without(*self.hand, *self.discarded, *face_up)


@dataclass(frozen=True)
class Round(Drawn):
    """One round, at one moment."""

    dealt: tuple[Tiles, Tiles]
    cut: Tile
    """The tile that will be turned as the starter."""
    dealer: int
    discards: tuple[Tiles, Tiles] = (Tiles(), Tiles())
    pegging: Play | None = None
    shows: tuple[Score, ...] = ()
    previous: Round | None = field(default=None, compare=False, repr=False)

    @classmethod
    def start(cls, a: TilesLike, b: TilesLike, starter: TileLike, *, dealer: int = 1) -> Round:
        """Begin from the six tiles of seats 0 and 1, and the starter to come."""
        first, second = (exactly(6, hand, "Each player is dealt six tiles") for hand in (a, b))
        cut = tiles((*first, *second, one_tile(starter)))[-1]
        return cls((first, second), cut, check_seat(dealer))

    @classmethod
    def random(cls, seed: object, *, dealer: int = 1) -> Round:
        """Six tiles each and a starter, from a shuffled set."""
        mixed = shuffled(seed)
        a, b = sorted(mixed[:6], key=sum), sorted(mixed[6:12], key=sum)
        return cls.start(a, b, mixed[12], dealer=dealer)

    @property
    def phase(self) -> Phase:
        """The part of the round that comes next."""
        if self.pegging is None:
            return "discard"
        if not self.pegging.over:
            return "play"
        return "show" if len(self.shows) < 3 else "over"

    @property
    def turn(self) -> int:
        """The seat to discard, play or show next. The non-dealer goes first at each."""
        if self.pegging and not self.pegging.over:
            return self.pegging.turn
        started = self.shows if self.pegging else self.discards[1 - self.dealer]
        return self.dealer if started else 1 - self.dealer

    @property
    def starter(self) -> Tile | None:
        """The starter, once both players have discarded."""
        return self.cut if self.pegging else None

    @property
    def crib(self) -> Tiles:
        """The tiles discarded so far."""
        return Tiles(self.discards[0] + self.discards[1])

    @property
    def kept(self) -> tuple[Tiles, Tiles]:
        """Each seat's tiles, less its discards."""
        return self.dealt[0].without(*self.crib), self.dealt[1].without(*self.crib)

    @property
    def scored(self) -> tuple[Score, ...]:
        """Every score so far, in the order in which it was pegged."""
        pegged = (
            Score(turn.seat, "play", Tiles([turn.tile]), turn.combinations)
            for turn in (self.pegging.log if self.pegging else ())
            if turn.tile and turn.combinations
        )
        return (*pegged, *self.shows)

    @property
    def points(self) -> tuple[int, int]:
        """What each seat has scored in this round."""
        a, b = (sum(s.points for s in self.scored if s.seat == seat) for seat in (0, 1))
        return a, b

    @property
    def history(self) -> tuple[Round, ...]:
        """The round as it stood before each discard, turn and show."""
        return (*self.previous.history, self.previous) if self.previous else ()

    def view(self, seat: int) -> View:
        """What one seat can see."""
        now = self.pegging or Play(self.kept)
        hand, theirs = now.hands[check_seat(seat)], len(now.hands[1 - seat])
        return View(
            seat, self.turn, self.dealer, self.phase, hand, self.discards[seat], self.starter,
            now.pile, now.log, theirs, self.points,
        )  # fmt: skip

    def discard(self, two: TilesLike, *, seat: int | None = None) -> Round:
        """Put two tiles in the crib. Either seat may go first; then the starter is turned."""
        self._check_phase("discard", "discard")
        seat = self.turn if seat is None else check_seat(seat)
        if self.discards[seat]:
            raise IllegalMove("You have discarded your two tiles. Wait for the other player's.")
        two = exactly(2, two, "Each player discards two tiles")
        if missing := two.without(*self.dealt[seat]):
            raise IllegalMove(
                f"You do not hold {listed(missing, 'or')}. "
                f"Discard two of your own tiles: {listed(self.dealt[seat])}."
            )
        discards = (two, self.discards[1]) if seat == 0 else (self.discards[0], two)
        after = replace(self, discards=discards, previous=self)
        return replace(after, pegging=Play(after.kept, 1 - self.dealer)) if all(discards) else after

    def play(self, tile: TileLike, *, seat: int | None = None) -> Round:
        """Lay a tile in the play."""
        return replace(self, pegging=self._in_play().play(tile, seat=seat), previous=self)

    def go(self, *, seat: int | None = None) -> Round:
        """Say go in the play."""
        return replace(self, pegging=self._in_play().go(seat=seat), previous=self)

    def show(self) -> Round:
        """Count the next of the non-dealer's hand, the dealer's hand and the crib."""
        self._check_phase("show", "count a hand")
        is_crib = len(self.shows) == 2
        counted = count((*(self.crib if is_crib else self.kept[self.turn]), self.cut))
        score = Score(self.turn, "crib" if is_crib else "hand", counted.tiles, counted.combinations)
        return replace(self, shows=(*self.shows, score), previous=self)

    def move(self, move: TilesLike | None) -> Round:
        """Make any of the moves that a view lists."""
        if move is None:
            return self.go()
        if self.phase == "discard":
            return self.discard(move)
        return self.play(exactly(1, move, "A turn is one tile")[0])

    def _in_play(self) -> Play:
        self._check_phase("play", "play")
        assert self.pegging
        return self.pegging

    def _check_phase(self, phase: Phase, action: str) -> None:
        if self.phase != phase:
            raise IllegalMove(f"You cannot {action} now: {_NEXT_STEP[self.phase]}.")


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

    seed: object
    target: int
    draws: tuple[tuple[Tile, Tile], ...]
    """The tiles drawn for the first deal; empty if the dealer was named."""
    rounds: tuple[Round, ...]
    start_scores: tuple[int, int] = (0, 0)
    """What each seat had before the first of these rounds."""

    @classmethod
    def start(
        cls,
        seed: object,
        *,
        target: int = 61,
        dealer: int | None = None,
        scores: Sequence[int] = (0, 0),
    ) -> Game:
        """Deal the first round. Unless a dealer is named, the lower of two drawn tiles deals.

        Give `scores`, for seats 0 and 1, to take up a game that is already under way.
        """
        start_scores = check_scores(scores, check_target(target))
        draws = draw_lots(seed) if dealer is None else ()
        if dealer is None:
            dealer = first_to_deal(draws[-1]) or 0
        return cls(seed, target, draws, (Round.random(f"{seed}/0", dealer=dealer),), start_scores)

    @property
    def round(self) -> Round:
        """The round on the table."""
        return self.rounds[-1]

    @cached_property
    def pegs(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """Each seat's (back peg, front peg): its score before and after it last scored."""
        pegs = [(0, start) for start in self.start_scores]
        for score in (score for each in self.rounds for score in each.scored if score.points):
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

    def move(self, move: TilesLike | None) -> Game:
        """Make any of the moves that a view lists."""
        return self._with(self._unfinished().move(move))

    def next_round(self) -> Game:
        """Shuffle and deal again, with the other player as dealer."""
        self._unfinished()._check_phase("over", "deal again")
        fresh = Round.random(f"{self.seed}/{len(self.rounds)}", dealer=1 - self.round.dealer)
        return replace(self, rounds=(*self.rounds, fresh))

    def next_game(self, seed: object) -> Game:
        """A new game, first dealt by whoever did not deal first in this one."""
        return Game.start(seed, target=self.target, dealer=1 - self.rounds[0].dealer)

    def _with(self, now: Round) -> Game:
        return replace(self, rounds=(*self.rounds[:-1], now))

    def _unfinished(self) -> Round:
        if self.winner is not None:
            raise IllegalMove(
                f"The game ended when a player reached {self.target}, "
                "and nothing more is played or counted. Start a new game."
            )
        return self.round
