"""Play between computer players, with every move checked by the rules."""

from __future__ import annotations

import linecache
import traceback
from collections.abc import Sequence
from typing import TypeAlias

from .._support.limits import TooLong, call_limited, is_learners
from .._support.words import quoted
from ..errors import AmbiguousMove, DominoError
from ..game import GAMES, AnyRules, Deal, Game, Move, State, View, is_go
from . import players
from .players import Player
from .standings import Forfeit

Entrant: TypeAlias = tuple[str, Player]


class Forfeited(Exception):
    """Play has stopped, because a player could not give a legal move."""

    def __init__(self, forfeit: Forfeit) -> None:
        self.forfeit = forfeit


def one_deal(rules: AnyRules, seats: Sequence[Entrant], seed: str) -> int:
    """Seat 0's points less the other's, in a deal in which it moves first."""
    deal: Deal = rules.deal_type.random(seed)
    while not rules.is_over(deal):
        deal = _advanced(rules, deal, seats)
    return rules.lead(deal, 0)


def whole_game(rules: AnyRules, seats: Sequence[Entrant], seed: str) -> int:
    """1 if seat 0 wins a game to the usual target, and -1 if it loses."""
    game: Game = rules.start(seed, rules.target)
    while game.winner is None:
        game = _advanced(rules, game, seats)
    return 1 if game.winner == 0 else -1


def _advanced(rules: AnyRules, state: State, seats: Sequence[Entrant]) -> State:
    seat = rules.turn(state)
    if seat is None:
        return rules.onward(state)
    return take_turn(rules, state, seat, seats[seat])[1]


def take_turn(rules: AnyRules, state: State, seat: int, entrant: Entrant) -> tuple[Move, State]:
    """A player's move and the state after it, or Forfeited. A forced go is made for the player."""
    name, player = entrant
    view: View = rules.view(state, seat)
    try:
        given = None if is_go(view.moves[0]) else _choice(player, view)
    except Forfeited:  # From a wrapper that has limits of its own.
        raise
    except TooLong as error:
        reason = f"It took too long to choose. Look for a loop that never ends.{_place(error)}"
        raise Forfeited(Forfeit(name, view, reason)) from None
    except (Exception, SystemExit) as error:
        raise Forfeited(Forfeit(name, view, _raised(rules, error))) from None
    try:
        move = rules.read(view, given)
        return move, rules.play(state, move, seat)
    except Exception as error:
        raise Forfeited(Forfeit(name, view, _refused(given, error))) from None


def _choice(player: Player, view: View) -> object:
    if getattr(player, "__module__", None) == players.__name__:
        return player(view)
    return call_limited(player, view)


def _raised(rules: AnyRules, error: BaseException) -> str:
    if meant := _game_meant(rules, error):
        cause = f"It is a player for {meant.title}, but this is {rules.title}."
        return f'{cause} A tournament needs game="{meant.name}" for it.{_place(error)}'
    return f"It raised {type(error).__name__}: {_shown(error)}.{_place(error)}"


def _game_meant(rules: AnyRules, error: BaseException) -> AnyRules | None:
    """The other game, if the player failed for want of that game's view."""
    (other,) = (each for each in GAMES.values() if each is not rules)
    if isinstance(error, players.WrongGame):
        return other
    if isinstance(error, AttributeError) and isinstance(error.obj, rules.view_type):
        offered = {*dir(other.view_type), *other.view_type.__annotations__}
        return other if error.name in offered else None
    return None


def _place(error: BaseException) -> str:
    """The last of the learner's own lines that was running, as a further sentence."""
    own = [step for step in traceback.walk_tb(error.__traceback__) if is_learners(step[0])]
    if not own:
        return ""
    frame, number = own[-1]
    line = linecache.getline(frame.f_code.co_filename, number).strip()
    return f" It stopped at line {number}{f': {quoted(line, 120)}' if line else ''}."


def _refused(given: object, error: Exception) -> str:
    shown = "None, which means go" if given is None else _shown(given)
    if isinstance(error, AmbiguousMove):
        return f"It returned {shown}. {error} Or return one of view.moves."
    if isinstance(error, DominoError):
        return f"It returned {shown}. {error}"
    return f"It returned {shown}. That is not one of view.moves."


def _shown(thing: object) -> str:
    """Something that a player made, which may not even print."""
    try:
        return quoted(thing, 120)
    except Exception:
        return f"a broken {type(thing).__name__}"
