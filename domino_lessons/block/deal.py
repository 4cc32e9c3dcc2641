"""A deal, and what one seat sees of it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial

from .._support.words import SUITS, counted, listed
from ..errors import AmbiguousMove, BadTile, IllegalMove, check_seat
from ..tile import DOUBLE_SIX, Drawn, TileLike, Tiles, TilesLike, deal_out, one_tile, read, tiles
from . import rules as rulebook
from .line import GO, Line, Move, read_move
from .rules import ENGLISH, NAMES, Hands, Result, Rules, check_rules, legal_moves, result_of

HAND_SIZE = 7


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
    """The numbers on which the opponent has said go, if the rules make anyone play who can."""
    over: bool = False
    rules: Rules = field(default=ENGLISH, hash=False)
    points: tuple[int, int] = (0, 0)
    """What each seat's moves have scored in this deal, which is nothing in the English game."""

    @classmethod
    def of(
        cls, hand: TilesLike, moves: str = "", *, posed: bool = True, rules: Rules | None = None
    ) -> View:
        """My hand as dealt and everyone's moves, touching half first. Whoever posed is seat 0."""
        mine = tiles(hand)
        if not 1 <= len(mine) <= HAND_SIZE:
            raise BadTile(f"A hand starts with one to seven tiles, but this has {len(mine)}.")
        view = cls(0 if posed else 1, 0, mine, Line(), (), len(mine), frozenset())
        view = replace(view, rules=check_rules(rules))
        for halves in read(moves):
            view = view.after(view.line.move(halves))
        return view

    @property
    def moves(self) -> tuple[Move, ...]:
        """This seat's legal moves: just GO if no tile can be played, and none out of turn."""
        if self.over or self.turn != self.seat:
            return ()
        return legal_moves(self.rules, self.hand, self.line) or (GO,)

    @property
    def they_may_hold(self) -> Tiles:
        """The unseen tiles that no go has ruled out."""
        unseen = DOUBLE_SIX.without(*self.hand, *self.line.tiles)
        return Tiles(tile for tile in unseen if self.they_lack.isdisjoint(tile))

    def fitting(self, among: Tiles) -> Tiles:
        """Those of these tiles that match an end."""
        return Tiles(filter(self.line.moves, among))

    def read(self, given: object) -> Move:
        """The move that is meant, legal or not, by a tile or by text such as "5-2 against 2"."""
        return read_move(self.moves, given)

    def after(self, move: Move) -> View:
        """What I see after a move by either player. It is refused if no hidden hand allows it."""
        if self.over and move == GO:  # At a real table, both say go to a blocked game.
            return self
        self._check(move)
        line = self.line.after(move)
        points = rulebook.scored(self.rules, self.points, self.turn, move, line)
        seen = replace(self, turn=1 - self.turn, line=line, log=(*self.log, move), points=points)
        if move.tile and self.turn == self.seat:
            seen = replace(seen, hand=self.hand.without(move.tile))
        elif move.tile:
            seen = replace(seen, their_size=self.their_size - 1)
        elif self.turn != self.seat and _go_shows_a_lack(self.rules):
            seen = replace(seen, they_lack=self.they_lack | set(self.line.ends))
        if len(seen.they_may_hold) < seen.their_size:
            raise IllegalMove("Too few tiles are left that do not fit: your opponent can play.")
        both_said_go = seen.log[-2:] == (GO, GO)
        blocked = both_said_go or not seen.line.moves(seen.hand + seen.they_may_hold)
        return replace(seen, over=blocked or not seen.hand or not seen.their_size)

    def _check(self, move: Move) -> None:
        tile = move.tile
        if self.over:
            raise IllegalMove("The deal is already over.")
        if tile in self.line.tiles:
            raise IllegalMove(f"{tile} has been played already, and the set has only one.")
        if self.turn == self.seat:
            _check_move(move, self.hand, self.line, self.moves)
        elif tile is None:
            if not self.line.ends and _go_shows_a_lack(self.rules):
                raise IllegalMove("Any tile may be posed, so nobody says go before the pose.")
        elif tile in self.hand:
            raise IllegalMove(f"{tile} is your tile, and it is your opponent's turn.")
        elif lacked := self.they_lack.intersection(tile):
            raise IllegalMove(f"Your opponent said go on {SUITS[min(lacked)]}, so has no {tile}.")
        elif move not in self.line.moves(tile):
            raise IllegalMove(f"{move} does not fit: {self.line.describe_ends()}.")

    def __str__(self) -> str:
        theirs = f"Opponent: {counted(self.their_size, 'tile')}"
        return f"You: {self.hand}\n{theirs}\nLine: {str(self.line) or 'empty'}"


@dataclass(frozen=True)
class Deal(Drawn):
    """One deal, at one moment."""

    hands: Hands
    turn: int = 0
    line: Line = field(default_factory=Line)
    log: tuple[Move, ...] = ()
    previous: Deal | None = field(default=None, compare=False, repr=False)
    rules: Rules = field(default=ENGLISH, hash=False)
    move_points: tuple[int, int] = (0, 0)
    """What each seat's moves have scored, which is nothing in the English game."""
    moves: tuple[Move, ...] = field(init=False, compare=False, repr=False)
    """The legal moves: just GO if no tile can be played, and none once the deal is over."""
    result: Result | None = field(init=False, compare=False, repr=False)
    """How the deal ended, or None until it has."""

    def __post_init__(self) -> None:
        mine, theirs = self.hands[self.turn], self.hands[1 - self.turn]
        moves = legal_moves(self.rules, mine, self.line) if mine and theirs else ()
        if mine and theirs and not moves and legal_moves(self.rules, theirs, self.line):
            moves = (GO,)
        object.__setattr__(self, "moves", moves)
        object.__setattr__(self, "result", None if moves else result_of(self.rules, self.hands))

    @classmethod
    def start(
        cls,
        a: TilesLike,
        b: TilesLike,
        *,
        turn: int = 0,
        line: str = "",
        rules: Rules | None = None,
    ) -> Deal:
        """Begin from two hands. Give a `line` to begin with tiles already on the table."""
        hands, laid = (tiles(a), tiles(b)), Line.of(line)
        tiles(hands[0] + hands[1] + laid.tiles)
        if not all(1 <= len(hand) <= HAND_SIZE for hand in hands):
            sizes = listed(len(hand) for hand in hands)
            raise BadTile(f"Each hand starts with one to seven tiles, but these have {sizes}.")
        return cls(hands, check_seat(turn), laid, rules=check_rules(rules))

    @classmethod
    def random(cls, seed: object = None, *, turn: int = 0, rules: Rules | None = None) -> Deal:
        """Seven tiles each from a shuffled set. The same seed always gives the same deal."""
        a, b, _ = deal_out(seed, HAND_SIZE)
        hands = Tiles(sorted(a, reverse=True)), Tiles(sorted(b, reverse=True))
        return cls(hands, check_seat(turn), rules=check_rules(rules))

    @property
    def ends(self) -> tuple[int, ...]:
        """The two open numbers, or nothing before the pose."""
        return self.line.ends

    @property
    def over(self) -> bool:
        """Whether someone is out, or neither can play."""
        return not self.moves

    @property
    def to_move(self) -> int | None:
        """The seat with a move to choose, or None once the deal is over."""
        return None if self.over else self.turn

    @property
    def points(self) -> tuple[int, int]:
        """Each seat's points in this deal, its ending included."""
        return self.result.added_to(self.move_points) if self.result else self.move_points

    @property
    def history(self) -> tuple[Deal, ...]:
        """The deal as it stood before each move in the log."""
        return (*self.previous.history, self.previous) if self.previous else ()

    @property
    def last_step(self) -> tuple[int | None, str]:
        """Who made the latest move, and that move as text."""
        return 1 - self.turn, str(self.log[-1])

    def view(self, seat: int) -> View:
        """What one seat can see."""
        other = 1 - check_seat(seat)
        lack: set[int] = set()
        if _go_shows_a_lack(self.rules):
            for then, move in zip(self.history, self.log, strict=True):
                if move.tile is None and then.turn == other:
                    lack.update(then.ends)
        return View(
            seat=seat,
            turn=self.turn,
            hand=self.hands[seat],
            line=self.line,
            log=self.log,
            their_size=len(self.hands[other]),
            they_lack=frozenset(lack),
            over=self.over,
            rules=self.rules,
            points=self.move_points,
        )

    def move(self, given: object, *, seat: int | None = None) -> Deal:
        """Make one of `moves`, which may also be given as a tile or as text."""
        self._check_turn(seat)
        return self.play(read_move(self.moves, given), seat=seat)

    def play(
        self, tile: TileLike | Move, end: int | None = None, *, seat: int | None = None
    ) -> Deal:
        """Lay a tile against the number `end`, which is needed only if it fits both ends."""
        move = tile if isinstance(tile, Move) else Move(one_tile(tile), end)
        if seat is not None or move not in self.moves:
            move = self._checked(move, seat)
        a, b = self.hands
        if move.tile:
            a, b = (a.without(move.tile), b) if self.turn == 0 else (a, b.without(move.tile))
        line = self.line.after(move)
        points = rulebook.scored(self.rules, self.move_points, self.turn, move, line)
        return type(self)((a, b), 1 - self.turn, line, (*self.log, move), self, self.rules, points)

    def go(self, *, seat: int | None = None) -> Deal:
        """Pass, which is allowed only when no tile can be played."""
        return self.play(GO, seat=seat)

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

    def _checked(self, move: Move, seat: int | None) -> Move:
        self._check_turn(seat)
        hand = self.hands[self.turn]
        if seat is None and move.tile in self.hands[1 - self.turn]:
            reason = f"{move.tile} is in the other hand, and {self._whose_turn()}."
            raise _refusal(reason, self.moves, some_fit=bool(self.line.moves(hand)))
        return _check_move(move, hand, self.line, self.moves)

    def _check_turn(self, seat: int | None) -> None:
        if self.over:
            raise IllegalMove(f"The deal is over, so start a new one to play on. {self.result}")
        if seat is not None and check_seat(seat) != self.turn:
            raise IllegalMove(f"Players take turns, and {self._whose_turn()} to play or say go.")

    def _whose_turn(self) -> str:
        return f"it is {NAMES[self.turn]}'s turn"

    def __str__(self) -> str:
        rows = [f"{NAMES[seat]}: {self.hands[seat] or 'no tiles'}" for seat in (0, 1)]
        rows.append(f"Line: {str(self.line) or 'empty'}")
        if any(self.move_points):
            rows.append("Scored in play: A {}, B {}.".format(*self.move_points))
        turn = f"{NAMES[self.turn]} to {'play' if self.ends else 'pose'}."
        return "\n".join([*rows, str(self.result or turn)])


def _check_move(move: Move, hand: Tiles, line: Line, legal: tuple[Move, ...]) -> Move:
    """The legal move that is meant, with its end filled in. Any other is refused, with why."""
    if move in legal:
        return move
    refusal = partial(_refusal, legal=legal, some_fit=bool(line.moves(hand)))
    if move.tile is None:
        raise refusal("You may say go only when no tile fits.")
    tile, end = move.tile, move.end
    if tile not in hand:
        raise refusal(f"You do not hold {tile}, and you may play only your own tiles.")
    fits = line.moves(tile)
    if not fits:
        raise refusal(f"{tile} does not fit: {line.describe_ends()}.")
    ways = [each for each in legal if each.tile == tile]
    if not ways:
        raise refusal(f"The house rules do not let you play {tile} now.")
    if end is None and len(ways) > 1:
        choices = listed((f"end={each.end}" for each in ways), "or")
        raise AmbiguousMove(f"{tile} fits both ends, so say which it goes against: {choices}.")
    if meant := [each for each in ways if end in (None, each.end)]:
        return meant[0]
    if not line.ends:
        raise IllegalMove(f"There is no end to match yet. Pose {tile} by itself.")
    why = f"it must match an open end, and {line.describe_ends()}"
    if Move(tile, end) in fits:
        why = "the house rules do not allow it"
    ends = listed((f"the {each.end}" for each in ways), "or")
    raise IllegalMove(f"{tile} cannot go against {end!r}: {why}. You could lay it against {ends}.")


def _refusal(reason: str, legal: tuple[Move, ...], some_fit: bool) -> IllegalMove:
    playable = dict.fromkeys(move.tile for move in legal if move.tile)
    if not playable:
        why = "The house rules let you play no tile" if some_fit else "None of your tiles fits"
        return IllegalMove(f"{reason} {why}, so say go.")
    return IllegalMove(f"{reason} You could play {listed(playable, 'or')}.")


def _go_shows_a_lack(rules: Rules) -> bool:
    """Whether a go proves that no tile fits. A house rule may forbid one that does."""
    return not rulebook.overrides(rules, "moves")
