"""A position in the English game."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from .. import block
from .._support.words import counted, listed
from ..errors import BadTile, IllegalMove
from ..tile import Tiles, read, shuffled, tiles
from . import notation
from .base import Position, check_apart, checking, split


@dataclass(frozen=True)
class EnglishPosition(Position):
    """A deal of the English game. With a `table`, it is taken up part of the way through."""

    their_count: int = block.HAND_SIZE
    """How many tiles the opponent started with."""
    table: block.Line = field(default_factory=block.Line)
    """The tiles that were down before the first of the steps."""

    game_class = block.Game

    @property
    def over(self) -> bool:
        """Whether someone is out, or the game is known to be blocked."""
        return bool(self.view.over)

    @property
    def is_open(self) -> bool:
        """Whether the whole of the opponent's hand is known."""
        return len(self.known) == self.their_count

    def game(self, seed: object = 0) -> block.Game:
        """A game of this one deal, with the opponent's unknown tiles dealt by the seed."""
        view = self.view
        pool = [tile for tile in shuffled(seed) if tile in view.they_may_hold.without(*self.held)]
        if view.log[-1:] == (block.GO,) and self.turn == 1 - self.seat:
            # I said go and the deal went on, so they can play.
            fitting = [tile for tile in pool if view.line.moves(tile)]
            if not view.line.moves(self.held):
                pool = list(dict.fromkeys((*fitting[:1], *pool)))
        theirs = (*self.known, *pool[: self.their_count - len(self.known)])
        hands = [self.mine, Tiles(sorted(theirs, reverse=True))]
        deal = block.Deal((hands[self.seat], hands[1 - self.seat]), line=self.table)
        for move in view.log:
            if not deal.result:  # A blocked deal needs no goes.
                deal = deal.play(move)
        return block.Game.of(deal, seed)

    def dealt(self, seed: object, player: Callable[[Any], Any]) -> Self:
        held = self.game(seed).deal.hands[1 - self.seat]
        return replace(self, theirs=Tiles(dict.fromkeys((*self.known, *held))))

    @classmethod
    def _from_parts(cls, parts: Mapping[str, str]) -> Position:
        optional = ("theirs", "their-count", "table", "moves")
        notation.check_names(parts, needed=("mine", "first"), optional=optional)
        mine = tiles(parts["mine"])
        if len(mine) < block.HAND_SIZE and "their-count" not in parts:
            raise BadTile(
                f"A hand is dealt seven tiles, and yours has {len(mine)}. Give it as it was dealt "
                "or, to begin with fewer, say how many your opponent has (“their-count”)."
            )
        return cls(
            mine=mine,
            seat=0 if notation.is_me(parts, "first") else 1,
            theirs=tiles(parts.get("theirs", "")),
            steps=split(parts.get("moves", "")),
            their_count=notation.numbers(parts, "their-count", block.HAND_SIZE)[0],
            table=block.Line.of(parts.get("table", "")),
        )

    @classmethod
    def _from_game(cls, game: block.Game, seat: int) -> Position:
        first = (*game.deal.history, game.deal)[0]
        return cls(
            mine=first.hands[seat],
            seat=0 if first.turn == seat else 1,
            theirs=first.hands[1 - seat],
            steps=tuple(map(str, game.deal.log)),
            their_count=len(first.hands[1 - seat]),
            table=first.line,
        )

    def parts(self) -> dict[str, object]:
        usual = len(self.mine) == self.their_count == block.HAND_SIZE
        return {
            "mine": self.mine,
            "theirs": self.theirs,
            "their-count": None if usual else self.their_count,
            "table": str(self.table),
            "first": "them" if self.seat else "me",
            "moves": " ".join(self.steps),
        }

    def _check_tiles(self) -> None:
        for whose, size in (("Your", len(self.mine)), ("Your opponent's", self.their_count)):
            if not 1 <= size <= block.HAND_SIZE:
                raise BadTile(f"{whose} hand must start with one to seven tiles, not {size}.")
        if len(self.theirs) > self.their_count:
            has = counted(self.their_count, "tile")
            raise BadTile(f"Your opponent started with {has}, but {len(self.theirs)} are given.")
        check_apart(
            {"yours": self.mine, "your opponent's": self.theirs, "on the table": self.table.tiles}
        )

    def _trace(self) -> Iterator[tuple[str, block.View]]:
        self._check_tiles()
        view = block.View(self.seat, 0, self.mine, self.table, (), self.their_count, frozenset())
        if len(view.they_may_hold) < self.their_count:
            raise BadTile("So many tiles are on the table that too few are left for two hands.")
        view = self._settled(view)
        yield "", view
        for number, step in enumerate(self.steps, 1):
            with checking(number, step):
                move = view.line.move(read(step)[0])
                after = view.after(move)
                self._check_known(after)
            view = self._settled(after)
            yield str(move), view

    def _check_known(self, view: block.View) -> None:
        """Refuse what the tiles that were given for the opponent do not allow."""
        held = self.theirs.without(*view.line.tiles)
        if fitting := held.without(*view.they_may_hold):
            raise IllegalMove(f"Your opponent holds {listed(fitting)}, and so cannot say go.")
        if len(held) > view.their_size:
            raise IllegalMove(f"All that your opponent has left is {listed(held)}.")

    def _settled(self, view: block.View) -> block.View:
        """The view, marked as over if what is known shows that neither can play."""
        held = self.theirs.without(*view.line.tiles)
        theirs = held if len(held) == view.their_size else view.they_may_hold
        return replace(view, over=view.over or not view.line.moves(view.hand + theirs))
