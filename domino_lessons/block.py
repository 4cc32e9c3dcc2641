"""The English block game. Nothing here changes: every move returns a new deal."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, TypeAlias

from ._support.checks import check_seat, check_target
from ._support.words import SUITS, listed
from .errors import AmbiguousMove, BadTile, IllegalMove
from .tile import (
    DOUBLE_SIX,
    Drawn,
    Tile,
    TileLike,
    Tiles,
    TilesLike,
    draw_lots,
    one_tile,
    read,
    shuffled,
    tiles,
)

__all__ = ["GO", "Deal", "Game", "Line", "Move", "Result", "View"]

NAMES = ("A", "B")
HAND_SIZE = 7
Hands: TypeAlias = tuple[Tiles, Tiles]


@dataclass(frozen=True)
class Move:
    """A tile and the number it is laid against. A pose has no end, and "go" has no tile."""

    tile: Tile | None
    end: int | None = None

    def __str__(self) -> str:
        """The book's notation, with the touching half first."""
        if self.tile is None:
            return "go"
        return str(self.tile) if self.end is None else f"{self.end}-{self.tile.other(self.end)}"


GO = Move(None)


@dataclass(frozen=True)
class Line(Drawn):
    """The tiles on the table from left to right, each as (left half, right half)."""

    laid: tuple[tuple[int, int], ...] = ()

    @classmethod
    def of(cls, text: str) -> Line:
        """Read a line written from left to right, such as "1-5 5-2 2-2"."""
        tiles(text)
        laid = tuple(pair for pair in read(text) if pair)
        for (a, b), (c, d) in pairwise(laid):
            if b != c:
                raise BadTile(f"{c}-{d} cannot follow {a}-{b}: touching halves must match.")
        return cls(laid)

    @property
    def tiles(self) -> Tiles:
        """The tiles, without their directions."""
        return Tiles(Tile(*pair) for pair in self.laid)

    @property
    def ends(self) -> tuple[int, ...]:
        """The two open numbers, or nothing before the pose."""
        return (self.laid[0][0], self.laid[-1][1]) if self.laid else ()

    def moves(self, hand: TilesLike) -> tuple[Move, ...]:
        """Every way to lay a tile from this hand."""
        if not self.laid:
            return tuple(Move(tile) for tile in tiles(hand))
        ends = dict.fromkeys(self.ends)
        return tuple(Move(tile, end) for tile in tiles(hand) for end in ends if end in tile)

    def move(self, halves: tuple[int, int] | None) -> Move:
        """The move that a written tile means: its one way to fit, or else its first half's."""
        if halves is None:
            return GO
        fits = self.moves(Tile(*halves))
        return fits[0] if len(fits) == 1 else Move(Tile(*halves), halves[0])

    def after(self, move: Move) -> Line:
        """The line once a legal move is made."""
        if move.tile is None:
            return self
        if move.end is None:
            return Line(((move.tile[0], move.tile[1]),))
        outer = move.tile.other(move.end)
        if move.end == self.ends[1]:
            return Line((*self.laid, (move.end, outer)))
        return Line(((outer, move.end), *self.laid))

    def describe_ends(self) -> str:
        """The ends in words: "the ends are 2 and 5"."""
        low, high = sorted(self.ends)
        return f"both ends are {low}" if low == high else f"the ends are {low} and {high}"

    def __str__(self) -> str:
        return " ".join(f"{left}-{right}" for left, right in self.laid)


@dataclass(frozen=True)
class Result(Drawn):
    """How a deal ended, who scored, and the tiles whose pips were scored."""

    kind: Literal["out", "block", "tie"]
    winner: int | None
    tiles: Tiles
    hands: Hands

    @classmethod
    def of(cls, hands: Hands) -> Result:
        """Score a finished deal from what is left in the hands."""
        for seat in (0, 1):
            if not hands[seat]:
                return cls("out", seat, hands[1 - seat], hands)
        if hands[0].pips == hands[1].pips:
            return cls("tie", None, Tiles(), hands)
        lighter = 0 if hands[0].pips < hands[1].pips else 1
        return cls("block", lighter, Tiles(hands[0] + hands[1]), hands)

    @property
    def points(self) -> int:
        """What the winner scores."""
        return self.tiles.pips

    def value(self, seat: int) -> int:
        """The score from one seat's side: above 0 for a win, below for a loss."""
        return self.points if seat == self.winner else -self.points

    def __str__(self) -> str:
        a, b = (hand.pips for hand in self.hands)
        if self.winner is None:
            return f"Neither can play, and the hands are level at {a} pips. Nobody scores."
        winner, loser = NAMES[self.winner], NAMES[1 - self.winner]
        if self.kind == "out":
            return f"{winner} has played out, and scores the pips in {loser}'s hand: {self.points}."
        return (
            f"Neither can play. A has {a} and B has {b}, so {winner} has the lighter hand "
            f"and scores both: {a} + {b} = {self.points}."
        )


@dataclass(frozen=True)
class View(Drawn):
    """All that one seat has seen of a deal, and nothing more."""

    seat: int
    turn: int
    hand: Tiles
    line: Line
    log: tuple[Move, ...]
    their_size: int
    they_lack: frozenset[int]
    """The numbers on which the opponent has said go."""
    over: bool = False

    @classmethod
    def of(cls, hand: TilesLike, moves: str = "", *, posed: bool = True) -> View:
        """My hand as dealt and everyone's moves, touching half first. Whoever posed is seat 0."""
        mine = tiles(hand)
        if not 1 <= len(mine) <= HAND_SIZE:
            raise BadTile(f"A hand starts with one to seven tiles, but this has {len(mine)}.")
        view = cls(0 if posed else 1, 0, mine, Line(), (), len(mine), frozenset())
        for halves in read(moves):
            view = view.after(view.line.move(halves))
        return view

    @property
    def moves(self) -> tuple[Move, ...]:
        """This seat's legal moves: just GO if no tile fits, and none out of turn."""
        if self.over or self.turn != self.seat:
            return ()
        return self.line.moves(self.hand) or (GO,)

    @property
    def they_may_hold(self) -> Tiles:
        """The unseen tiles that no go has ruled out."""
        unseen = DOUBLE_SIX.without(*self.hand, *self.line.tiles)
        return Tiles(tile for tile in unseen if self.they_lack.isdisjoint(tile))

    def after(self, move: Move) -> View:
        """What I see after a move by either player. It is refused if no hidden hand allows it."""
        if self.over and move == GO:  # At a real table, both say go to a blocked game.
            return self
        self._check(move)
        seen = replace(self, turn=1 - self.turn, line=self.line.after(move), log=(*self.log, move))
        if move.tile and self.turn == self.seat:
            seen = replace(seen, hand=self.hand.without(move.tile))
        elif move.tile:
            seen = replace(seen, their_size=self.their_size - 1)
        elif self.turn != self.seat:
            seen = replace(seen, they_lack=self.they_lack | set(self.line.ends))
        if len(seen.they_may_hold) < seen.their_size:
            raise IllegalMove("Too few tiles are left that do not fit: your opponent can play.")
        blocked = not seen.line.moves(seen.hand + seen.they_may_hold)
        return replace(seen, over=blocked or not seen.hand or not seen.their_size)

    def _check(self, move: Move) -> None:
        tile = move.tile
        if self.over:
            raise IllegalMove("The deal is already over.")
        if tile in self.line.tiles:
            raise IllegalMove(f"{tile} has been played already, and the set has only one.")
        if self.turn == self.seat:
            Deal((self.hand, self.they_may_hold), line=self.line).play(move, seat=0)
        elif tile is None:
            if not self.line.ends:
                raise IllegalMove("Any tile may be posed, so nobody says go before the pose.")
        elif tile in self.hand:
            raise IllegalMove(f"{tile} is your tile, and it is your opponent's turn.")
        elif lacked := self.they_lack.intersection(tile):
            raise IllegalMove(f"Your opponent said go on {SUITS[min(lacked)]}, so has no {tile}.")
        elif move not in self.line.moves(tile):
            raise IllegalMove(f"{move} does not fit: {self.line.describe_ends()}.")


@dataclass(frozen=True)
class Deal(Drawn):
    """One deal, at one moment."""

    hands: Hands
    turn: int = 0
    line: Line = Line()
    log: tuple[Move, ...] = ()
    previous: Deal | None = field(default=None, compare=False, repr=False)

    @classmethod
    def start(cls, a: TilesLike, b: TilesLike, *, turn: int = 0, line: str = "") -> Deal:
        """Begin from two hands. Give a `line` to begin with tiles already on the table."""
        hands, laid = (tiles(a), tiles(b)), Line.of(line)
        tiles(hands[0] + hands[1] + laid.tiles)
        if not all(1 <= len(hand) <= HAND_SIZE for hand in hands):
            sizes = listed(len(hand) for hand in hands)
            raise BadTile(f"Each hand starts with one to seven tiles, but these have {sizes}.")
        return cls(hands, check_seat(turn), laid)

    @classmethod
    def random(cls, seed: object, *, turn: int = 0) -> Deal:
        """Seven tiles each from a shuffled set."""
        mixed = shuffled(seed)
        a, b = mixed[:HAND_SIZE], mixed[HAND_SIZE : 2 * HAND_SIZE]
        return cls.start(sorted(a, reverse=True), sorted(b, reverse=True), turn=turn)

    @property
    def ends(self) -> tuple[int, ...]:
        """The two open numbers, or nothing before the pose."""
        return self.line.ends

    @property
    def result(self) -> Result | None:
        """The score once someone is out or neither can play, and None until then."""
        if all(self.hands) and any(self.line.moves(hand) for hand in self.hands):
            return None
        return Result.of(self.hands)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The legal moves: just GO if no tile fits, and none once the deal is over."""
        return () if self.result else self.line.moves(self.hands[self.turn]) or (GO,)

    @property
    def history(self) -> tuple[Deal, ...]:
        """The deal as it stood before each move in the log."""
        return (*self.previous.history, self.previous) if self.previous else ()

    def view(self, seat: int) -> View:
        """What one seat can see."""
        other = 1 - check_seat(seat)
        turns = zip(self.history, self.log, strict=True)
        lack = {n for then, move in turns if move == GO and then.turn == other for n in then.ends}
        hand, theirs, over = self.hands[seat], len(self.hands[other]), self.result is not None
        return View(seat, self.turn, hand, self.line, self.log, theirs, frozenset(lack), over)

    def play(
        self, tile: TileLike | Move, end: int | None = None, *, seat: int | None = None
    ) -> Deal:
        """Lay a tile against the number `end`, which is needed only if it fits both ends."""
        if isinstance(tile, Move):
            return self.play(tile.tile, tile.end, seat=seat) if tile.tile else self.go(seat=seat)
        tile = one_tile(tile)
        self._check_turn(seat)
        if tile not in self.hands[self.turn]:
            if seat is None and tile in self.hands[1 - self.turn]:
                raise self._refusal(f"{tile} is in the other hand, and {self._whose_turn()}.")
            raise self._refusal(f"You do not hold {tile}, and you may play only your own tiles.")
        fits = self.line.moves(tile)
        if not fits:
            raise self._refusal(f"{tile} does not fit: {self.line.describe_ends()}.")
        if end is not None and Move(tile, end) not in fits:
            if not self.ends:
                raise IllegalMove(f"There is no end to match yet. Pose {tile} by itself.")
            allowed = listed((f"the {move.end}" for move in fits), "or")
            raise IllegalMove(
                f"{tile} cannot go against {end!r}: it must match an open end, and "
                f"{self.line.describe_ends()}. You could lay it against {allowed}."
            )
        if end is None and len(fits) > 1:
            choices = listed((f"end={move.end}" for move in fits), "or")
            raise AmbiguousMove(f"{tile} fits both ends, so say which it goes against: {choices}.")
        return self._after(fits[0] if end is None else Move(tile, end))

    def go(self, *, seat: int | None = None) -> Deal:
        """Pass, which is allowed only when no tile fits."""
        self._check_turn(seat)
        if self.moves != (GO,):
            raise self._refusal("You may say go only when no tile fits.")
        return self._after(GO)

    def replay(self, line: str | Iterable[Move]) -> Deal:
        """Make several moves, written as in the book with each touching half first."""
        deal = self
        for step in read(line) if isinstance(line, str) else line:
            if isinstance(step, Move):
                deal = deal.play(step)
            elif step is None:
                deal = deal.go()
            else:
                deal = deal.play(step, step[0] if deal.ends else None)
        return deal

    def _after(self, move: Move) -> Deal:
        a, b = (hand.without(move.tile) if move.tile else hand for hand in self.hands)
        return Deal((a, b), 1 - self.turn, self.line.after(move), (*self.log, move), self)

    def _check_turn(self, seat: int | None) -> None:
        if self.result:
            raise IllegalMove(f"The deal is over, so start a new one to play on. {self.result}")
        if seat is not None and check_seat(seat) != self.turn:
            raise IllegalMove(f"Players take turns, and {self._whose_turn()} to play or say go.")

    def _whose_turn(self) -> str:
        return f"it is {NAMES[self.turn]}'s turn"

    def _refusal(self, reason: str) -> IllegalMove:
        playable = dict.fromkeys(move.tile for move in self.moves if move.tile)
        if not playable:
            return IllegalMove(f"{reason} None of your tiles fits, so say go.")
        return IllegalMove(f"{reason} You could play {listed(playable, 'or')}.")


def first_to_pose(drawn: tuple[Tile, Tile]) -> int | None:
    """The seat that drew the higher total, or None if they must draw again."""
    a, b = drawn
    return None if a.pips == b.pips else 0 if a.pips > b.pips else 1


@dataclass(frozen=True)
class Game(Drawn):
    """Deals played one after another until someone reaches the target."""

    seed: object
    target: int
    draws: tuple[tuple[Tile, Tile], ...]
    """The tiles drawn for the first pose, with any equal draws before them."""
    deals: tuple[Deal, ...] = ()

    @classmethod
    def start(cls, seed: object, *, target: int = 100) -> Game:
        """Draw for the pose, put those tiles back, and deal."""
        return cls(seed, check_target(target), draw_lots(seed))._dealt()

    @property
    def deal(self) -> Deal:
        """The deal on the table."""
        return self.deals[-1]

    @property
    def scores(self) -> tuple[int, int]:
        """Each seat's total so far."""
        results = [result for deal in self.deals if (result := deal.result)]
        a, b = (sum(r.points for r in results if r.winner == seat) for seat in (0, 1))
        return a, b

    @property
    def winner(self) -> int | None:
        """The seat that has reached the target, if either has."""
        return next((seat for seat, n in enumerate(self.scores) if n >= self.target), None)

    def play(
        self, tile: TileLike | Move, end: int | None = None, *, seat: int | None = None
    ) -> Game:
        """Make a move in the deal on the table."""
        self._check_unfinished()
        return replace(self, deals=(*self.deals[:-1], self.deal.play(tile, end, seat=seat)))

    def go(self, *, seat: int | None = None) -> Game:
        """Say go in the deal on the table."""
        return self.play(GO, seat=seat)

    def next_deal(self) -> Game:
        """Shuffle and deal again. The pose alternates, whoever won."""
        self._check_unfinished()
        if not self.deal.result:
            raise IllegalMove("Finish this deal first: play until someone is out or it is blocked.")
        return self._dealt()

    def _dealt(self) -> Game:
        first, number = first_to_pose(self.draws[-1]) or 0, len(self.deals)
        deal = Deal.random(f"{self.seed}/{number}", turn=(first + number) % 2)
        return replace(self, deals=(*self.deals, deal))

    def _check_unfinished(self) -> None:
        if self.winner is not None:
            winner = NAMES[self.winner]
            raise IllegalMove(f"The game is over: {winner} reached {self.target}. Start a new one.")
