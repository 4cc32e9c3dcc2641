"""A round (discard, starter, play, show), and what one seat sees of it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Literal, TypeAlias

from .._support.words import counted, listed
from ..errors import IllegalMove, check_seat
from ..tile import DOUBLE_SIX, Drawn, Tile, TileLike, Tiles, TilesLike, deal_out, exactly, tiles
from .play import Play, Turn, playable, read_move
from .scoring import LIMIT, Combination, count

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

    @property
    def they_may_hold(self) -> Tiles:
        """The unseen tiles, less those that the opponent would have had to play by now."""
        stuck_at = [
            turn.count
            for turn in self.log
            if turn.count < LIMIT
            and (turn.ends_count or (turn.seat != self.seat and not turn.tile))
        ]
        return self.unseen.without(*playable(self.unseen, min(stuck_at, default=LIMIT + 1)))

    def fitting(self, among: Tiles) -> Tiles:
        """Those of these tiles that would not take the count past 31, the lowest first."""
        return Tiles(sorted(playable(among, self.count), key=sum))

    def read(self, given: object) -> Move:
        """The move that is meant, legal or not, by tiles, by text or by None."""
        return read_move(given, discarding=self.phase == "discard")

    def __str__(self) -> str:
        role = "dealer" if self.seat == self.dealer else "non-dealer"
        rows = [f"You, the {role}: {self.hand}", f"Opponent: {counted(self.their_size, 'tile')}"]
        if self.starter:
            rows += [f"Starter: {self.starter}", f"Count: {self.count} ({self.pile or 'no tiles'})"]
        return "\n".join(rows)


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
        cut = tiles((*first, *second, starter))[-1]
        return cls((first, second), cut, check_seat(dealer))

    @classmethod
    def random(cls, seed: object = None, *, dealer: int = 1) -> Round:
        """Six tiles each and a starter, from a shuffled set."""
        a, b, rest = deal_out(seed, 6)
        hands = Tiles(sorted(a, key=sum)), Tiles(sorted(b, key=sum))
        return cls(hands, rest[0], check_seat(dealer))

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
    def over(self) -> bool:
        """Whether both hands and the crib have been counted."""
        return self.phase == "over"

    @property
    def to_move(self) -> int | None:
        """The seat with a move to choose, or None once the play is over."""
        return self.turn if self.phase in ("discard", "play") else None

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

    @property
    def last_step(self) -> tuple[int | None, str]:
        """Who made the latest move, and that move as text. Nobody chooses to "show"."""
        if self.shows:
            return None, "show"
        if self.pegging and self.pegging.log:
            return self.pegging.log[-1].seat, str(self.pegging.log[-1].tile or "go")
        assert self.previous
        seat = 0 if self.discards[0] != self.previous.discards[0] else 1
        return seat, str(self.discards[seat])

    def view(self, seat: int) -> View:
        """What one seat can see."""
        now = self.pegging or Play(self.kept)
        return View(
            seat=check_seat(seat),
            turn=self.turn,
            dealer=self.dealer,
            phase=self.phase,
            hand=now.hands[seat],
            discarded=self.discards[seat],
            starter=self.starter,
            pile=now.pile,
            log=now.log,
            their_size=len(now.hands[1 - seat]),
            scores=self.points,
        )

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
        shown = count((*(self.crib if is_crib else self.kept[self.turn]), self.cut))
        score = Score(self.turn, "crib" if is_crib else "hand", shown.tiles, shown.combinations)
        return replace(self, shows=(*self.shows, score), previous=self)

    advance = show
    """The step that comes when nobody has a move."""

    def move(self, given: object, *, seat: int | None = None) -> Round:
        """Make any of the moves that a view lists, which may also be given as text."""
        move = read_move(given, discarding=self.phase == "discard")
        if move is None:
            return self.go(seat=seat)
        if isinstance(move, Tiles):
            return self.discard(move, seat=seat)
        return self.play(move, seat=seat)

    def _in_play(self) -> Play:
        self._check_phase("play", "play")
        assert self.pegging
        return self.pegging

    def _check_phase(self, phase: Phase, action: str) -> None:
        if self.phase != phase:
            raise IllegalMove(f"You cannot {action} now: {_NEXT_STEP[self.phase]}.")

    def __str__(self) -> str:
        rows = [f"Non-dealer: {self.kept[1 - self.dealer]}", f"Dealer: {self.kept[self.dealer]}"]
        if self.pegging:
            played = " ".join(str(turn.tile or "go") for turn in self.pegging.log)
            rows += [f"Crib: {self.crib}", f"Starter: {self.cut}", f"Played: {played or 'nothing'}"]
        points = self.points[1 - self.dealer], self.points[self.dealer]
        return "\n".join([*rows, "Points: non-dealer {}, dealer {}.".format(*points)])
