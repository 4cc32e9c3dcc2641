"""Either game, for code that serves both. Their classes have the same few methods."""

from dataclasses import dataclass, replace
from typing import Any, Generic, TypeAlias, TypeVar

from .. import block, cribbage
from .._support.words import listed, quoted
from ..block.rules import is_english
from ..errors import DominoError, IllegalMove, check_name
from ..tile import Tile, Tiles

Game: TypeAlias = block.Game | cribbage.Game
Deal: TypeAlias = block.Deal | cribbage.Round
View: TypeAlias = block.View | cribbage.View
Move: TypeAlias = block.Move | Tiles | Tile | None
G = TypeVar("G", bound=Game)

GAMES: dict[str, type[Game]] = {"english": block.Game, "cribbage": cribbage.Game}
SHOW, NEXT = "show", "next"
"""The steps that are nobody's choice: counting a hand in cribbage, and dealing again."""
ONLY_ENGLISH = "The coach knows only the English game, so it has no advice under house rules."


class WrongGame(DominoError):
    """A view of one game was given to a function of the other."""


@dataclass(frozen=True)
class Step(Generic[G]):
    """One thing done, as text; the seat that chose it, if one did; and the game afterwards."""

    text: str
    seat: int | None
    game: G


def game_named(name: str) -> type[Game]:
    return GAMES[check_name(name, GAMES, "game")]


def game_class(thing: object) -> type[Game]:
    if isinstance(thing, block.Game | block.Deal | block.View):
        return block.Game
    if isinstance(thing, cribbage.Game | cribbage.Round | cribbage.View):
        return cribbage.Game
    raise DominoError(f"{quoted(thing)} is not a game, a deal, a round or a view.")


def as_game(state: Game | Deal) -> Game:
    if isinstance(state, block.Deal):
        return block.Game.of(state)
    return cribbage.Game.of(state) if isinstance(state, cribbage.Round) else state


def has_house_rules(thing: object) -> bool:
    """Whether a game, a deal or a view is played by other rules than the course's own."""
    deal = thing.deal if isinstance(thing, block.Game) else thing
    return isinstance(deal, block.Deal | block.View) and not is_english(deal.rules)


def refuse_house_rules(thing: object) -> None:
    """Keep the coach from judging a game by rules that are not its own."""
    if has_house_rules(thing):
        raise DominoError(ONLY_ENGLISH)


def check_view(view: object, asker: str, kind: Any = View, *, to_move: bool = True) -> None:
    """Refuse what is no view of the right game or, with `to_move`, has no move to make."""
    if not isinstance(view, View):
        raise DominoError(f"{asker} needs one seat's view, so give a view such as game.view(0).")
    if not isinstance(view, kind):
        (other,) = (game for game in GAMES.values() if game is not game_class(view))
        raise WrongGame(f"{asker} works only in {other.title}.")
    if to_move and not view.moves:
        why = f"It is not seat {view.seat}'s turn"
        if isinstance(view, block.View) and view.over:
            why = "The deal is over"
        elif isinstance(view, cribbage.View) and view.phase in ("show", "over"):
            why = "The play is over"
        raise DominoError(f"{why}, so there is nothing to choose now.")


def check_deal(deal: object, asker: str) -> None:
    if not isinstance(deal, block.Deal):
        raise DominoError(f"{asker} needs both hands, so give it a deal of the English game.")
    refuse_house_rules(deal)


def legal(view: View, given: object) -> Move:
    """The one of a view's moves that is meant."""
    meant = view.read(given)
    for move in view.moves:
        if move == meant or (isinstance(meant, Tiles) and move == meant[::-1]):
            return move
    choices = listed(map(written, view.moves), "or")
    raise IllegalMove(f"{quoted(given)} is not one of your moves. Choose {choices}.")


def must_go(view: View) -> bool:
    """Whether it is this seat's turn, and it has no tile to play."""
    return view.moves in ((block.GO,), (None,))


def deal_is_over(game: Game) -> bool:
    """Whether nothing more happens in the deal on the table. A game can be won in mid-deal."""
    return game.over or game.deal.over


def written(move: object) -> str:
    """A move as text that `view.read` reads back. None is cribbage's "go"."""
    return "go" if move is None else str(move)


def retrace(game: Any) -> list[Step[Any]]:
    """A game's latest deal from its start. The first step is empty, and holds it as dealt."""
    *earlier, last = game.deals
    steps: list[Step[Any]] = []
    for moment in (*last.history, last):
        seat, text = moment.last_step if steps else (None, "")
        steps.append(Step(text, seat, replace(game, deals=(*earlier, moment))))
    return steps
