"""What a position is in either game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from .._support.words import listed
from ..errors import BadTile, DominoError, check_seat
from ..tile import Drawn, Tiles, read
from . import notation
from .games import Deal, Game, as_game, deal_is_over, game_class, game_named, refuse_house_rules

MOST_STEPS = 40
"""More than any deal has, with every go."""


@dataclass(frozen=True)
class Position(Drawn, ABC):
    """One player's tiles, what they know of the other's, and the moves so far.

    A position that could not happen is refused as it is made. Seat 0 is always whoever moved
    first: the player who posed, or the non-dealer.
    """

    mine: Tiles
    """My tiles as they were dealt."""
    seat: int = 0
    theirs: Tiles = Tiles()
    """Tiles that the opponent is known to have started the play with."""
    steps: tuple[str, ...] = ()
    """Both players' moves. In cribbage, the first is my discard."""
    views: tuple[Any, ...] = field(init=False, compare=False, repr=False)
    """What I could see before each step, and after the last."""

    game_class: ClassVar[type[Game]]
    _kinds: ClassVar[dict[str, type[Position]]] = {}

    def __init_subclass__(cls) -> None:
        Position._kinds[cls.game_class.name] = cls

    def __post_init__(self) -> None:
        check_seat(self.seat)
        if len(self.steps) > MOST_STEPS:
            raise DominoError(
                f"No {self.game_class.deal_noun} has as many as {len(self.steps)} moves."
            )
        steps, views = zip(*self._trace(), strict=True)
        object.__setattr__(self, "steps", steps[1:])
        object.__setattr__(self, "views", views)

    @staticmethod
    def read(text: str) -> Position:
        """The position in a line of text, or in a link to the study board."""
        return Position.from_parts(*notation.read(text))

    @staticmethod
    def from_parts(game: str, parts: Mapping[str, str]) -> Position:
        return Position._kinds[game_named(game).name]._from_parts(parts)

    @staticmethod
    def of(state: Game | Deal, seat: int = 0, *, reveal: bool = False) -> Position:
        """The deal on the table from one seat, with the other hand if it is over, or `reveal`."""
        kind = Position._kinds[game_class(state).name]
        if not isinstance(state, Game | Deal):
            raise DominoError("A position is made from a deal, a round or a game, not a view.")
        refuse_house_rules(state)
        game = as_game(state)
        whole = kind._from_game(game, check_seat(seat))
        return whole if reveal or deal_is_over(game) else whole.concealed()

    def __str__(self) -> str:
        return notation.write(self.game_class.name, self.parts())

    @property
    def view(self) -> Any:
        """What I can see now. It owes nothing to `theirs`."""
        return self.views[-1]

    @property
    def known(self) -> Tiles:
        """The opponent's tiles that were given or have been played."""
        return Tiles(dict.fromkeys((*self.theirs, *self._played.without(*self.mine))))

    @property
    def held(self) -> Tiles:
        """The tiles that the opponent is known to hold still."""
        return self.theirs.without(*self._played)

    def then(self, moves: str) -> Self:
        """The position after more moves, such as "2-2 go 2-5"."""
        return replace(self, steps=(*self.steps, *split(moves)))

    def at(self, steps: int) -> Self:
        """An earlier moment, still knowing the tiles that came to light later."""
        return replace(self, theirs=self.known, steps=self.steps[:steps])

    def concealed(self) -> Self:
        """The position with nothing in it that I could not see at the table."""
        bare = self._without_secrets()
        while self._stopped and not bare._stopped:
            bare = bare.then("go")  # Without their tiles, only a go shows that they cannot play.
        return bare

    def turned(self) -> Position | None:
        """The same moment from the other chair, if all the tiles dealt there are known."""
        return Position.of(self.game(), 1 - self.seat, reveal=True) if self._all_known else None

    @property
    def turn(self) -> int | None:
        """The seat whose move is to be entered next, or None."""
        return None if self.over else int(self.view.turn)

    @property
    def _played(self) -> Tiles:
        return Tiles(move.tile for move in self.view.log if move.tile)

    @property
    def _all_known(self) -> bool:
        return self.is_open

    @property
    def _stopped(self) -> bool:
        """Whether play has just stopped, perhaps because nobody could follow."""
        return self.over

    def _without_secrets(self) -> Self:
        return replace(self, theirs=Tiles())

    # What each game supplies.

    @property
    @abstractmethod
    def over(self) -> bool:
        """Whether there is nothing more to enter."""

    @property
    @abstractmethod
    def is_open(self) -> bool:
        """Whether every tile is known that bears on the next move, so that there is hindsight."""

    @abstractmethod
    def game(self, seed: object = 0) -> Any:
        """A game that has come to this position. The seed deals whatever tiles are unknown."""

    @abstractmethod
    def dealt(self, seed: object, player: Callable[[Any], Any]) -> Self:
        """The position with its unknown tiles dealt, and any discard among them by `player`."""

    @classmethod
    @abstractmethod
    def _from_parts(cls, parts: Mapping[str, str]) -> Position:
        """The position that a line's parts describe."""

    @classmethod
    @abstractmethod
    def _from_game(cls, game: Any, seat: int) -> Position:
        """The deal on the table, with every tile known."""

    @abstractmethod
    def parts(self) -> dict[str, object]:
        """The parts of this position's line."""

    @abstractmethod
    def _trace(self) -> Iterator[tuple[str, Any]]:
        """Check the tiles and then each step, giving it in its usual form with the view after it.

        The first is empty, and has the view before any move.
        """


def split(moves: str) -> tuple[str, ...]:
    """Each move in a text, with its halves left in their written order."""
    return tuple("{}-{}".format(*halves) if halves else "go" for halves in read(moves))


def check_apart(places: Mapping[str, Tiles]) -> None:
    """Refuse a tile that is said to be in two places."""
    for tile in (tile for found in places.values() for tile in found):
        where = [place for place, found in places.items() if tile in found]
        if len(where) > 1:
            raise BadTile(f"{tile} cannot be both {listed(where[:2])}: the set has only one.")


@contextmanager
def checking(number: int, step: str) -> Iterator[None]:
    """Have a refusal say which move it is about."""
    try:
        yield
    except DominoError as error:
        raise type(error)(f"Move {number}, {step}, is impossible. {error}") from None
