"""One deal or game between two players, with every move checked by the rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

from .. import block, cribbage
from .._limits import TooLong, call_limited
from .._words import quoted
from ..errors import DominoError
from ..tile import Tile, exactly, one_tile, tiles
from . import players
from .players import Player
from .reading import english_move, is_go
from .standings import Forfeit

Entrant: TypeAlias = tuple[str, Player]
State = TypeVar("State", block.Deal, block.Game, cribbage.Round, cribbage.Game)
_OURS: list[Callable[..., object]] = [getattr(players, name) for name in players.__all__]


class Forfeited(Exception):
    """Play has stopped, because a player could not give a legal move."""

    def __init__(self, forfeit: Forfeit) -> None:
        self.forfeit = forfeit


def english_deal(seats: Sequence[Entrant], seed: str) -> int:
    """Seat 0's score in one deal, which it poses."""
    deal = block.Deal.random(seed)
    while not (result := deal.result):
        deal = _turn(deal, deal.turn, seats)
    return result.value(0)


def english_game(seats: Sequence[Entrant], seed: str) -> int:
    """1 if seat 0 wins a game to 100, and -1 if it loses."""
    game = block.Game.start(seed)
    while game.winner is None:
        game = game.next_deal() if game.deal.result else _turn(game, game.deal.turn, seats)
    return 1 if game.winner == 0 else -1


def cribbage_round(seats: Sequence[Entrant], seed: str) -> int:
    """Seat 0's points less the dealer's in one round."""
    now = cribbage.Round.random(seed)
    while now.phase != "over":
        now = now.show() if now.phase == "show" else _turn(now, now.turn, seats)
    return now.points[0] - now.points[1]


def cribbage_game(seats: Sequence[Entrant], seed: str) -> int:
    """1 if seat 0 wins a game to 61, and -1 if it loses."""
    game = cribbage.Game.start(seed)
    while game.winner is None:
        if game.round.phase in ("discard", "play"):
            game = _turn(game, game.round.turn, seats)
        else:
            game = game.show() if game.round.phase == "show" else game.next_round()
    return 1 if game.winner == 0 else -1


def _turn(state: State, seat: int, seats: Sequence[Entrant]) -> State:
    view = state.deal.view(seat) if isinstance(state, block.Game) else state.view(seat)
    if is_go(view.moves[0]):
        return state.go()
    name, player = seats[seat]
    try:
        given = player(view) if player in _OURS else call_limited(player, view)
    except TooLong:
        reason = "It took too long to choose. Look for a loop that never ends."
        raise Forfeited(Forfeit(name, view, reason)) from None
    except (Exception, SystemExit) as error:
        reason = f"It raised {type(error).__name__}: {_shown(error)}."
        raise Forfeited(Forfeit(name, view, reason)) from None
    try:
        return _moved(state, view, given)
    except Exception as error:
        rule = error if isinstance(error, DominoError) else "That is not one of view.moves."
        shown = "None, which means go" if given is None else _shown(given)
        raise Forfeited(Forfeit(name, view, f"It returned {shown}. {rule}")) from None


def _moved(state: State, view: block.View | cribbage.View, given: object) -> State:
    if isinstance(state, block.Deal | block.Game):
        assert isinstance(view, block.View)
        return state.play(english_move(view, given), seat=view.seat)
    assert isinstance(view, cribbage.View)
    if is_go(given):
        return state.go(seat=view.seat)
    if view.phase == "discard":
        return state.discard(tiles(given), seat=view.seat)  # type: ignore[arg-type]
    if isinstance(given, tuple | list) and all(isinstance(each, Tile) for each in given):
        given = exactly(1, given, "A turn in the play is one tile")[0]
    return state.play(one_tile(given), seat=view.seat)


def _shown(thing: object) -> str:
    """Something that a player made, which may not even print."""
    try:
        return quoted(thing, 120)
    except Exception:
        return f"a broken {type(thing).__name__}"
