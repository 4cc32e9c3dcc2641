"""The play: tiles laid in turn, with a running count that may not pass 31."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from .._support.words import listed
from ..errors import BadTile, IllegalMove, check_seat
from ..tile import Drawn, Tile, TileLike, Tiles, TilesLike, exactly, is_go, one_tile, read, tiles
from .scoring import LIMIT, Combination, peg


def read_move(given: Any, *, discarding: bool) -> Tiles | Tile | None:
    if is_go(given):
        return None
    if discarding:
        return tiles(given)
    is_several = isinstance(given, tuple | list) and all(isinstance(each, Tile) for each in given)
    if is_several or isinstance(given, str):
        return exactly(1, given, "A turn in the play is one tile")[0]
    return one_tile(given)


def playable(hand: Tiles, count: int) -> Tiles:
    """The tiles that keep the count at or under 31."""
    return Tiles(tile for tile in hand if count + tile.pips <= LIMIT)


@dataclass(frozen=True)
class Turn:
    """One tile played (None for "go"), the count it left, and what it scored."""

    seat: int
    tile: Tile | None
    count: int
    combinations: tuple[Combination, ...] = ()
    ends_count: bool = False

    @property
    def points(self) -> int:
        """What this turn pegged."""
        return sum(combination.points for combination in self.combinations)

    def __str__(self) -> str:
        if self.tile is None:
            return "go"
        scored = f": {listed(self.combinations)}" if self.combinations else ""
        return f"{self.tile} makes {self.count}{scored}"


@dataclass(frozen=True)
class Play(Drawn):
    """The play, at one moment."""

    hands: tuple[Tiles, Tiles]
    turn: int = 0
    pile: Tiles = Tiles()
    """The tiles played since the count was last 0."""
    log: tuple[Turn, ...] = ()
    said_go: int | None = None
    """The seat that has said go in this count, if one has."""

    @classmethod
    def start(cls, non_dealer: TilesLike, dealer: TilesLike) -> Play:
        """Begin from the hands kept. The non-dealer has seat 0, and leads."""
        hands = tiles(non_dealer), tiles(dealer)
        tiles(hands[0] + hands[1])
        if not all(1 <= len(hand) <= 4 for hand in hands):
            sizes = listed(len(hand) for hand in hands)
            raise BadTile(f"Each hand takes one to four tiles into the play, not {sizes}.")
        return cls(hands)

    @property
    def count(self) -> int:
        """The running total."""
        return self.pile.pips

    @property
    def points(self) -> tuple[int, int]:
        """What each seat has pegged."""
        a, b = (sum(turn.points for turn in self.log if turn.seat == seat) for seat in (0, 1))
        return a, b

    @property
    def over(self) -> bool:
        """Whether every tile has been played."""
        return not any(self.hands)

    @property
    def playable(self) -> Tiles:
        """The tiles that the player to move may lay. With none, they say go."""
        return playable(self.hands[self.turn], self.count)

    def play(self, tile: TileLike, *, seat: int | None = None) -> Play:
        """Lay a tile and peg what it scores. The count restarts if nobody can follow it."""
        tile = one_tile(tile)
        self._check_play(tile, seat)
        me, other = self.turn, 1 - self.turn
        hands = self.hands[0].without(tile), self.hands[1].without(tile)
        pile = Tiles((*self.pile, tile))
        scored = peg(pile).combinations
        ends_count = pile.pips == LIMIT or not any(playable(hand, pile.pips) for hand in hands)
        if ends_count and pile.pips != LIMIT:
            scored += (Combination("go" if any(hands) else "last tile", Tiles([tile]), 1),)
        log = (*self.log, Turn(me, tile, pile.pips, scored, ends_count))
        if ends_count:
            return Play(hands, other if hands[other] else me, Tiles(), log)
        follows = other if hands[other] and self.said_go != other else me
        return Play(hands, follows, pile, log, self.said_go)

    def go(self, *, seat: int | None = None) -> Play:
        """Pass, which is allowed only when every tile would take the count past 31."""
        self._check_turn(seat)
        if self.playable:
            raise self._refusal("You may say go only when every tile would pass 31.")
        log = (*self.log, Turn(self.turn, None, self.count))
        return replace(self, turn=1 - self.turn, log=log, said_go=self.turn)

    def replay(self, turns: str) -> Play:
        """Make several moves, such as "4-3 4-4 6-6 go 2-0"."""
        play = self
        for step in read(turns):
            play = play.play(step) if step else play.go()
        return play

    def _check_turn(self, seat: int | None) -> None:
        if self.over:
            raise IllegalMove("The play is over: every tile is down. The show comes next.")
        if seat is not None and check_seat(seat) != self.turn:
            raise IllegalMove("It is the other player's turn. Wait until they play or say go.")

    def _check_play(self, tile: Tile, seat: int | None) -> None:
        self._check_turn(seat)
        if seat is None and tile in self.hands[1 - self.turn]:
            raise self._refusal(f"{tile} is in the other hand, and it is not that player's turn.")
        if tile not in self.hands[self.turn]:
            raise self._refusal(f"You do not hold {tile}, and you may play only your own tiles.")
        if tile not in self.playable:
            total = self.count + tile.pips
            raise self._refusal(f"{tile} would make {total}, and the count may not pass 31.")

    def _refusal(self, reason: str) -> IllegalMove:
        if not self.playable:
            return IllegalMove(f"{reason} None of your tiles can be played, so say go.")
        return IllegalMove(f"{reason} You could play {listed(self.playable, 'or')}.")
