"""What both games share: whose turn it is, what a seat sees, and reading and writing a move.

`ENGLISH` and `CRIBBAGE` answer the same questions. Each takes a whole game, or just the deal or
round on the table, which is called its deal here.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Generic, TypeAlias, TypeVar

from . import block, cribbage
from ._support.words import listed, quoted
from .errors import AmbiguousMove, DominoError, IllegalMove
from .tile import Tile, Tiles, exactly, one_tile, read, tiles

Game: TypeAlias = block.Game | cribbage.Game
Deal: TypeAlias = block.Deal | cribbage.Round
View: TypeAlias = block.View | cribbage.View
Move: TypeAlias = block.Move | Tiles | Tile | None
G = TypeVar("G", bound=Game)
D = TypeVar("D", bound=Deal)
V = TypeVar("V", bound=View)
State = TypeVar("State", bound=Game | Deal)

SHOW, NEXT = "show", "next"
"""The steps that are nobody's choice: counting a hand in cribbage, and dealing again."""

_AGAINST = re.compile(r"(?is)(.*?)[\s,]*(?:against|on|at|to|end\s*=?)\s*(?:the\s*)?([0-9])[\s.]*")


@dataclass(frozen=True)
class Step(Generic[G]):
    """One thing done, as text; the seat that chose it, if one did; and the game afterwards."""

    text: str
    seat: int | None
    game: G


def is_go(given: object) -> bool:
    """Whether this is any of the ways to say go."""
    if isinstance(given, block.Move):
        return given.tile is None
    if isinstance(given, str):
        return given.lower().strip(" .!\t\n\"'") in ("go", "say go", "pass")
    return given is None


def english_move(
    legal: Sequence[block.Move], given: object, *, touching_first: bool = True
) -> block.Move:
    """The move meant, legal or not: a Move, a tile, or text such as "2-5" or "5-2 against 2".

    Text puts the touching half first, as the book does. Without `touching_first`, the order of
    the halves says nothing, so a tile that fits both ends needs its end named.
    """
    if is_go(given):
        return block.GO
    if isinstance(given, block.Move) and given.end is not None:
        return block.Move(one_tile(given.tile), given.end)
    if isinstance(given, str) and (against := _AGAINST.fullmatch(given[:200])):
        return block.Move(one_tile(against[1]), int(against[2]))
    tile = one_tile(given.tile if isinstance(given, block.Move) else given)
    fits = [move for move in legal if move.tile == tile]
    if len(fits) < 2:
        return fits[0] if fits else block.Move(tile)
    if touching_first and isinstance(given, str) and (halves := read(given)[0]):
        return block.Move(tile, halves[0])
    choices = listed((quoted(f"{tile} against {move.end}") for move in fits), "or")
    raise AmbiguousMove(f"{tile} fits both ends. Say which: {choices}.")


class Rules(ABC, Generic[G, D, V]):
    """One of the two games."""

    name: str
    title: str
    deal_noun: str
    targets: tuple[int, ...]
    """The scores that people play to. The usual one is `target`."""
    target: int
    game_type: type[G]
    deal_type: type[D]
    view_type: type[V]

    @abstractmethod
    def start(self, seed: object, target: int, first: int | None = None) -> G:
        """A whole game. `first` is what `first_after` said of the game before it."""

    @abstractmethod
    def single(self, seed: object, seat: int, first: int | None = None) -> G:
        """A game of one shuffled deal, as practice for the person in `seat`."""

    @abstractmethod
    def first_after(self, game: G) -> int | None:
        """The seat that deals first in the next game, or None if the players draw for it."""

    @abstractmethod
    def alone(self, deal: D, seed: object = 0) -> G:
        """A game of just this deal."""

    @abstractmethod
    def deals(self, game: G) -> tuple[D, ...]:
        """A game's deals so far."""

    @abstractmethod
    def with_deals(self, game: G, deals: Sequence[D]) -> G:
        """The same game with other deals, such as its own at an earlier moment."""

    @abstractmethod
    def turn(self, state: G | D) -> int | None:
        """The seat with a move to choose, or None."""

    @abstractmethod
    def is_over(self, state: G | D) -> bool:
        """Whether nothing more happens in the deal on the table."""

    @abstractmethod
    def lead(self, state: G | D, seat: int) -> int:
        """A seat's points in the deal on the table, less the other's."""

    @abstractmethod
    def view(self, state: G | D, seat: int) -> V:
        """What one seat can see."""

    @abstractmethod
    def read(self, view: V, given: object) -> Move:
        """The move that a person or a program means, legal or not."""

    @abstractmethod
    def play(self, state: State, move: Any, seat: int | None = None) -> State:
        """Make a move that `read` gave, or that a view lists."""

    @abstractmethod
    def onward(self, state: State) -> State:
        """Take the step that comes when nobody has a move: a show, or the next deal."""

    @abstractmethod
    def _between(self, before: D, after: D) -> tuple[str, int | None]:
        """The one step that leads from a moment of a deal to the next, and who chose it."""

    def write(self, move: Move) -> str:
        """A move as text that `read` reads back."""
        return "go" if move is None else str(move)

    def deal(self, state: G | D) -> D:
        """The deal on the table."""
        if isinstance(state, self.game_type):
            return self.deals(state)[-1]
        assert isinstance(state, self.deal_type)
        return state

    def due(self, game: G) -> str | None:
        """SHOW or NEXT, if that is what the game waits for."""
        if game.winner is not None or self.turn(game) is not None:
            return None
        return NEXT if self.is_over(game) else SHOW

    def step(self, game: G, given: object) -> Step[G]:
        """Take the next step: a move in any form that `read` takes, or SHOW or NEXT."""
        seat, due = self.turn(game), self.due(game)
        if seat is not None:
            move = self.read(self.view(game, seat), given)
            return Step(self.write(move), seat, self.play(game, move, seat))
        if due is None:
            raise IllegalMove("The game is over. Start a new one.")
        if given != due:
            raise IllegalMove(f"Nobody has a move to make now. The next step is {quoted(due)}.")
        return Step(due, None, self.onward(game))

    def retrace(self, game: G) -> list[Step[G]]:
        """The deal on the table from its start. The first step is empty, and holds it as dealt."""
        *earlier, last = self.deals(game)
        moments: list[Any] = [*last.history, last]
        steps = [Step("", None, self.with_deals(game, (*earlier, moments[0])))]
        for before, after in pairwise(moments):
            text, seat = self._between(before, after)
            steps.append(Step(text, seat, self.with_deals(game, (*earlier, after))))
        return steps


class _English(Rules[block.Game, block.Deal, block.View]):
    name, title, deal_noun = "english", "the English game", "deal"
    targets, target = (50, 100, 150, 200), 100
    game_type, deal_type, view_type = block.Game, block.Deal, block.View

    def start(self, seed: object, target: int, first: int | None = None) -> block.Game:
        return block.Game.start(seed, target=target)

    def single(self, seed: object, seat: int, first: int | None = None) -> block.Game:
        return self.alone(block.Deal.random(seed, turn=seat), seed)

    def first_after(self, game: block.Game) -> None:
        return None

    def alone(self, deal: block.Deal, seed: object = 0) -> block.Game:
        return block.Game(seed, self.target, (), (deal,))

    def deals(self, game: block.Game) -> tuple[block.Deal, ...]:
        return game.deals

    def with_deals(self, game: block.Game, deals: Sequence[block.Deal]) -> block.Game:
        return replace(game, deals=tuple(deals))

    def turn(self, state: block.Game | block.Deal) -> int | None:
        deal = self.deal(state)
        return None if deal.result else deal.turn

    def is_over(self, state: block.Game | block.Deal) -> bool:
        return self.deal(state).result is not None

    def lead(self, state: block.Game | block.Deal, seat: int) -> int:
        result = self.deal(state).result
        return result.value(seat) if result else 0

    def view(self, state: block.Game | block.Deal, seat: int) -> block.View:
        return self.deal(state).view(seat)

    def read(self, view: block.View, given: object) -> block.Move:
        return english_move(view.moves, given)

    def play(self, state: Any, move: block.Move, seat: int | None = None) -> Any:
        return state.play(move, seat=seat)

    def onward(self, state: Any) -> Any:
        return state.next_deal()

    def _between(self, before: block.Deal, after: block.Deal) -> tuple[str, int | None]:
        return self.write(after.log[-1]), before.turn


class _Cribbage(Rules[cribbage.Game, cribbage.Round, cribbage.View]):
    name, title, deal_noun = "cribbage", "Domino Cribbage", "round"
    targets, target = (61, 121), 61
    game_type, deal_type, view_type = cribbage.Game, cribbage.Round, cribbage.View

    def start(self, seed: object, target: int, first: int | None = None) -> cribbage.Game:
        return cribbage.Game.start(seed, target=target, dealer=first)

    def single(self, seed: object, seat: int, first: int | None = None) -> cribbage.Game:
        return self.start(seed, self.target, first)

    def first_after(self, game: cribbage.Game) -> int:
        return game.next_game(0).round.dealer

    def alone(self, deal: cribbage.Round, seed: object = 0) -> cribbage.Game:
        return cribbage.Game(seed, self.target, (), (deal,))

    def deals(self, game: cribbage.Game) -> tuple[cribbage.Round, ...]:
        return game.rounds

    def with_deals(self, game: cribbage.Game, deals: Sequence[cribbage.Round]) -> cribbage.Game:
        return replace(game, rounds=tuple(deals))

    def turn(self, state: cribbage.Game | cribbage.Round) -> int | None:
        now = self.deal(state)
        return None if now.phase == "show" or self.is_over(state) else now.turn

    def is_over(self, state: cribbage.Game | cribbage.Round) -> bool:
        won = isinstance(state, cribbage.Game) and state.winner is not None
        return won or self.deal(state).phase == "over"

    def lead(self, state: cribbage.Game | cribbage.Round, seat: int) -> int:
        points = self.deal(state).points
        return points[seat] - points[1 - seat]

    def view(self, state: cribbage.Game | cribbage.Round, seat: int) -> cribbage.View:
        return state.view(seat)

    def read(self, view: cribbage.View, given: Any) -> Tiles | Tile | None:
        if is_go(given):
            return None
        if view.phase == "discard":
            return tiles(given)
        if isinstance(given, tuple | list) and all(isinstance(each, Tile) for each in given):
            return exactly(1, given, "A turn in the play is one tile")[0]
        return one_tile(given)

    def play(self, state: Any, move: Tiles | Tile | None, seat: int | None = None) -> Any:
        if move is None:
            return state.go(seat=seat)
        if isinstance(move, Tiles):
            return state.discard(move, seat=seat)
        return state.play(move, seat=seat)

    def onward(self, state: Any) -> Any:
        return state.show() if self.deal(state).phase == "show" else state.next_round()

    def _between(self, before: cribbage.Round, after: cribbage.Round) -> tuple[str, int | None]:
        for seat in (0, 1):
            if before.discards[seat] != after.discards[seat]:
                return self.write(after.discards[seat]), seat
        if before.phase == "show":
            return SHOW, None
        assert after.pegging
        return self.write(after.pegging.log[-1].tile), before.turn


ENGLISH, CRIBBAGE = _English(), _Cribbage()
AnyRules: TypeAlias = Rules[Any, Any, Any]
GAMES: dict[str, AnyRules] = {ENGLISH.name: ENGLISH, CRIBBAGE.name: CRIBBAGE}


def named(name: str) -> AnyRules:
    """The rules of "english" or "cribbage"."""
    if not isinstance(name, str) or name not in GAMES:
        raise DominoError(f'There is no game {quoted(name)}: choose "english" or "cribbage".')
    return GAMES[name]


def rules_of(thing: object) -> AnyRules:
    """The rules that a game, a deal, a round or a view belongs to."""
    for rules in GAMES.values():
        if isinstance(thing, rules.game_type | rules.deal_type | rules.view_type):
            return rules
    raise DominoError(f"{quoted(thing)} is not a game, a deal, a round or a view.")
