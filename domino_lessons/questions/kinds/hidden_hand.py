"""Questions about what the other hand may hold, in the English game."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from ..._support.words import SUITS, capital, counted, listed
from ...analysis import thumb
from ...block import Move, View
from ...errors import DominoError
from ...tile import Tiles, one_tile
from ..forms import Number, OneMove
from ..keys import Begun, Half, Hand, OneTile, between
from ..question import Question, TileRow, WrongAnswer
from .matching import move_fault, position, wrong_moves

__all__ = ["count_answers", "fewest_answers", "hidden_weight", "still_out"]

_SEVEN = "Each number is on seven tiles. Take away those in the line, and those in your hand."


def seat_view(line: str, hand: str, lacks: Sequence[int], holds: int = 1) -> View:
    """My turn, against an opponent who `holds` so many tiles and `lacks` some numbers."""
    laid, held = position(line, hand)
    view = View(0, 0, Tiles(held), laid, (), holds, frozenset(lacks))
    if len(view.they_may_hold) < holds:
        raise DominoError(f"There are not {counted(holds, 'tile')} left for the opponent to hold.")
    return view


def _goes(lacks: Sequence[int]) -> str:
    return f"Your opponent has said go on {listed(SUITS[n] for n in lacks)}. " if lacks else ""


def _named(found: Tiles) -> str:
    return f"{counted(len(found), 'tile')}: {listed(found)}" if found else "no tile"


def still_out(line: Begun, hand: Hand, number: Half) -> Question:
    """How many tiles of a suit have not been seen."""
    view = seat_view(line, hand, ())
    laid, held, out = (
        Tiles(tile for tile in among if number in tile)
        for among in (view.line.tiles, view.hand, view.they_may_hold)
    )
    halves = sum(tile.count(number) for tile in (*laid, *held))
    return Question(
        prompt=f"How many {SUITS[number]} have you not seen?",
        scene=[view.line, TileRow("Your tiles", view.hand)],
        form=Number(),
        answers=[len(out)],
        working=f"Of the seven, the line has {len(laid)} and you have {len(held)}. "
        f"That leaves {_named(out)}.",
        hints=[_SEVEN, "Count tiles, not halves: a double is one tile."],
        wrong_answers=[
            WrongAnswer("own-tiles-unseen", 7 - len(laid), "You can see your own tiles too.", held),
            WrongAnswer("", 7 - halves, "A double shows its number twice, but is only one tile."),
        ],
    )


def count_answers(
    line: Begun, hand: Hand, tile: OneTile, end: Half, lacks: Sequence[Half] = ()
) -> Question:
    """How many tiles that the opponent may hold could follow a move."""
    view, move = seat_view(line, hand, lacks), Move(one_tile(tile), end)
    if move not in view.moves:
        raise DominoError(f"You cannot lay {tile} against {end} from this hand.")
    after, found = view.line.after(move), thumb.answers(view, move)
    twice = sum(number in each for each in found for number in set(after.ends))
    without_goes = thumb.answers(seat_view(line, hand, ()), move)
    return Question(
        prompt=f"{_goes(lacks)}Suppose that you lay {move.tile} against the {end}. "
        "How many of the tiles that your opponent may hold would fit?",
        scene=[view.line, TileRow("Your tiles", view.hand)],
        form=Number(),
        answers=[len(found)],
        working=f"{capital(after.describe_ends())}, which can be answered by {_named(found)}.",
        hints=[
            f"Find the two ends after your move. {_SEVEN}",
            "Write down the tiles that are left.",
        ],
        wrong_answers=[
            WrongAnswer("answer-twice", twice, "One tile fits both ends, but is only one answer."),
            WrongAnswer("go-not-used", len(without_goes), "The go has ruled out some of those."),
        ],
    )


def fewest_answers(line: Begun, hand: Hand, lacks: Sequence[Half] = ()) -> Question:
    """The move that the fewest unseen tiles could follow."""
    view = seat_view(line, hand, lacks)
    found = {move: thumb.answers(view, move) for move in view.line.moves(view.hand)}
    right = [move for move in found if len(found[move]) == min(map(len, found.values()))]

    def told(move: Move) -> str:
        ends = view.line.after(move).describe_ends()
        return f"After {move}, {ends}. That can be answered by {_named(found[move])}."

    return Question(
        prompt=f"{_goes(lacks)}Which move leaves your opponent the fewest answers?",
        scene=[view.line],
        form=OneMove("Your tiles", view.hand, line=view.line),
        answers=right,
        working=told(right[0]) if right else "",
        working_for=told,
        hints=["For each move, work out the two ends that it would leave.", _SEVEN],
        wrong_answers=wrong_moves(view.line, view.hand, right),
        fault=move_fault(view.line, lambda move: f"{told(move)} Another move leaves fewer."),
    )


def hidden_weight(
    line: Begun, hand: Hand, holds: Annotated[int, between(1, 7)], lacks: Sequence[Half] = ()
) -> Question:
    """The mean number of pips in the opponent's hand."""
    view = seat_view(line, hand, lacks, holds)
    pool, weight = view.they_may_hold, thumb.their_weight(view)
    each = Fraction(pool.pips, len(pool))
    in_order = Tiles(sorted(pool, key=sum))
    return Question(
        prompt=f"{_goes(lacks)}The other hand has {counted(holds, 'tile')}. "
        "How many pips does it have, on average?",
        scene=[view.line, TileRow("The tiles that may be in it", in_order, totals=True)],
        form=Number("Pips", fraction=True),
        answers=[weight],
        working=f"The {len(pool)} tiles have {pool.pips} pips, and {holds} of them have "
        f"{pool.pips} ÷ {len(pool)} × {holds} = {float(weight):.3g} on average.",
        hints=[
            "Find the mean of the tiles that they may hold.",
            "Multiply that by the number of tiles in their hand.",
        ],
        wrong_answers=[
            WrongAnswer("six-a-tile", 6 * holds, "Six a tile is the mean of the whole set."),
            WrongAnswer("", each, "That is the mean of one tile. How many do they hold?"),
        ],
    )
