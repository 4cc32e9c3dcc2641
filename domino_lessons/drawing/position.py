"""A position as a picture, with the opponent's known tiles face up and the rest face down."""

from ..position import CribbagePosition, EnglishPosition, Position
from .figure import Picture, beside, caption, row, stack
from .games import draw, opponent, pile
from .line import line_of_play
from .pieces import face_down, hand, hands


def _their_tiles(position: Position, *, totals: bool = False) -> Picture:
    hidden = position.view.their_size - len(position.held)
    parts = [hand(position.held, totals=totals)] if position.held or not hidden else []
    parts += [face_down(hidden)] if hidden else []
    figure = row((part.figure for part in parts), align=0)
    return Picture(figure, ", and ".join(part.text for part in parts))


def _whose_turn(position: Position) -> list[Picture]:
    if position.turn is None:
        return []
    return [caption("Your move." if position.turn == position.seat else "Your opponent's move.")]


@draw.register
def _english(position: EnglishPosition) -> Picture:
    view = position.view
    return stack(
        hands({opponent(view): _their_tiles(position)}),
        line_of_play(view.line),
        hands({"You": view.hand}),
        *_whose_turn(position),
    )


@draw.register
def _cribbage(position: CribbagePosition) -> Picture:
    view = position.view
    mine, theirs = position.totals[view.seat], position.totals[1 - view.seat]
    parts = [
        caption(f"You {mine}, opponent {theirs}. First to {view.target}."),
        hands({"Opponent": _their_tiles(position, totals=True)}),
    ]
    if view.starter:
        starter = hands({"Starter": view.starter}, totals=True)
        parts.append(beside(starter, hands({"Played": pile(view.pile)})))
    role = "dealer" if view.seat == view.dealer else "non-dealer"
    parts.append(hands({f"You, the {role}": view.hand}, totals=True))
    return stack(*parts, *_whose_turn(position))
