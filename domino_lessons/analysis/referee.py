"""Play between computer players, with every move checked by the rules."""

import linecache
import traceback
from dataclasses import dataclass
from typing import TypeAlias, TypeVar, cast

from .. import block, cribbage
from .._support.limits import TooLong, call_limited, is_learners
from .._support.words import quoted
from ..errors import AmbiguousMove, BadRule, DominoError
from ..position.games import GAMES, Deal, Game, Move, View, WrongGame, game_class, must_go
from . import players
from .players import Player

Entrant: TypeAlias = tuple[str, Player]
State = TypeVar("State", bound=Game | Deal)


@dataclass(frozen=True)
class Forfeit:
    """Who forfeited, what they could see at the time, and why."""

    name: str
    view: View
    reason: str

    def __str__(self) -> str:
        return f"{self.name} forfeits. {self.reason}"


class Forfeited(Exception):
    """Play has stopped, because a player could not give a legal move."""

    def __init__(self, forfeit: Forfeit) -> None:
        self.forfeit = forfeit


def take_turn(state: State, seat: int, entrant: Entrant) -> tuple[Move, State]:
    """A player's move and the state after it, or Forfeited. A forced go is made for the player."""
    name, player = entrant
    view = state.view(seat)
    is_ours = getattr(player, "__module__", None) == players.__name__
    try:
        given = None if must_go(view) else player(view) if is_ours else call_limited(player, view)
    except (Forfeited, BadRule):  # From a wrapper with its own limits, or not the player's fault.
        raise
    except TooLong as error:
        reason = f"It took too long to choose. Look for a loop that never ends.{_place(error)}"
        raise Forfeited(Forfeit(name, view, reason)) from None
    except (Exception, SystemExit) as error:
        raise Forfeited(Forfeit(name, view, _raised(view, error))) from None
    try:
        move = view.read(given)
        return move, cast(State, state.move(move, seat=seat))
    except BadRule:
        raise
    except Exception as error:
        raise Forfeited(Forfeit(name, view, _refused(given, error))) from None


def _raised(view: View, error: BaseException) -> str:
    if _is_for_the_other_game(view, error):
        this = game_class(view)
        (meant,) = (game for game in GAMES.values() if game is not this)
        cause = f"It is a player for {meant.title}, but this is {this.title}."
        return f'{cause} A tournament needs game="{meant.name}" for it.{_place(error)}'
    return f"It raised {type(error).__name__}: {_shown(error)}.{_place(error)}"


def _is_for_the_other_game(view: View, error: BaseException) -> bool:
    if isinstance(error, AttributeError) and isinstance(error.obj, type(view)):
        other = cribbage.View if isinstance(view, block.View) else block.View
        return error.name in {*dir(other), *other.__annotations__}
    return isinstance(error, WrongGame)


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
    why = error if isinstance(error, DominoError) else "That is not one of view.moves."
    way_out = " Or return one of view.moves." if isinstance(error, AmbiguousMove) else ""
    return f"It returned {shown}. {why}{way_out}"


def _shown(thing: object) -> str:
    """Something that a player made, which may not even print."""
    try:
        return quoted(thing, 120)
    except Exception:
        return f"a broken {type(thing).__name__}"
