"""What several kinds are built from. In each builder, `fields` are the rest of the Question."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, SupportsFloat, TypeVar

from ...block import GO, Line, Move
from ...drawing.charts import number
from ...tile import Tiles, tiles
from ..forms import Form, OneMove
from ..question import Question, Verdict, WrongAnswer

T = TypeVar("T")


def highest(worth: Mapping[T, Any]) -> list[T]:
    """The choice of most worth, and any that tie with it."""
    most = max(worth.values(), default=None)
    return [choice for choice in worth if worth[choice] == most]


def pick_every(
    form: Form, right: frozenset[T], why_not: Callable[[T], str], **fields: Any
) -> Question:
    """A question answered by all the tiles, or groups, of a sort. Any other is told `why_not`."""

    def fault(given: frozenset[Any]) -> Verdict:
        if extra := sorted(given - right, key=sorted):
            return Verdict(False, why_not(extra[0]), lit=sorted(tiles(extra[0])))
        there = "Those are right, but there" if given else "There"
        return Verdict(False, f"{there} is more to find.")

    return Question(form=form, answers=[right], fault=fault, **fields)


def pick_best(
    worth: Mapping[Any, Any], told: Callable[[Any], str], better: str, **fields: Any
) -> Question:
    """A question answered by the tile, or tiles, of most worth. Any choice is `told` as itself."""
    choices = {frozenset(tiles(choice)): choice for choice in worth}
    fields.setdefault("reason", lambda given: told(choices[given]))
    return Question(
        answers=[frozenset(tiles(choice)) for choice in highest(worth)],
        fault=lambda given: Verdict(False, f"{told(choices[given])} {better}", lit=sorted(given)),
        **fields,
    )


def make_a_move(
    line: Line,
    hand: Tiles,
    right: Sequence[Move],
    why_not: Callable[[Move], str],
    pitfalls: Sequence[WrongAnswer] = (),
    **fields: Any,
) -> Question:
    """A question answered by a move. Any other that is legal is told `why_not`."""
    form = OneMove(line, hand)

    def fault(move: Move) -> Verdict | None:
        if move.tile is None:
            return None
        if move in form.legal:
            return Verdict(False, why_not(move), lit=[move.tile])
        misfit = f"{move.tile} does not fit there: {line.describe_ends()}."
        return Verdict(False, misfit, lit=[move.tile])

    why = "You may say go only when no tile fits. Try both ends again."
    wrong = [WrongAnswer("false-go", GO, why)]
    for move in form.legal:
        if move not in right and move.tile in [each.tile for each in right]:
            why = f"That is the tile, but laid there {line.after(move).describe_ends()}."
            wrong.append(WrongAnswer("wrong-end", move, why))
    fields.setdefault("scene", [line])
    return Question(form=form, answers=right, pitfalls=[*wrong, *pitfalls], fault=fault, **fields)


def addition(hand: Tiles) -> str:
    """A hand's pips as a sum: "12 + 5 + 7 = 24"."""
    added = " + ".join(str(tile.pips) for tile in hand)
    return f"{added} = {hand.pips}" if len(hand) > 1 else str(hand.pips)


def discard_sum(hand: SupportsFloat, value: SupportsFloat, dealer: bool) -> str:
    """A discard's value from its two averages. The crib's is rounded so that the figures add up."""
    kept, whole = round(float(hand), 2), round(float(value), 2)
    crib, counts = number(abs(whole - kept)), "for" if dealer else "against"
    return (
        f"The hand averages {number(kept)}, and the crib {crib} {counts} you: "
        f"{number(kept)} {'+' if dealer else '−'} {crib} = {number(whole)}."
    )
