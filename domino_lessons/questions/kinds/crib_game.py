"""Questions about a round and a game of cribbage."""

from collections.abc import Sequence
from typing import Annotated

from ...block import NAMES
from ...cribbage.game import Game, first_to_deal
from ...drawing import pegboard
from ...tile import Tile
from ..forms import Number, Numbers, Options
from ..keys import BadKey, Player, Positive, between, one_of, sized
from ..question import Question, Verdict, WrongAnswer
from .shared import draw_to_start

Points = Annotated[int, between(0, 1000)]
_ROLES = ("The non-dealer", "The dealer")
_TILE_COUNTS = {
    "crib": ("Both players have discarded. How many tiles are in the crib?", 4),
    "show": ("How many tiles do you count when you show your hand?", 5),
    "unused": ("How many of the 28 tiles take no part in a round?", 15),
}
_TILES_COUNTED = {
    "crib": "Two from each player make four.",
    "show": "The four that you kept, and the starter.",
    "unused": "Six each and a starter use 13, which leaves 15.",
}


def tile_count(where: Annotated[str, one_of(*_TILE_COUNTS)]) -> Question:
    prompt, right = _TILE_COUNTS[where]
    forgot = {"show": right - 1, "unused": right + 1}.get(where, right)
    starter = "One more tile is turned up after the discard."
    return Question(
        prompt=prompt,
        form=Number("Tiles"),
        answers=[right],
        reason=_TILES_COUNTED[where],
        hints=["Each player is dealt six tiles and discards two. Then one more is turned up."],
        pitfalls=[
            WrongAnswer("starter-forgotten", forgot, starter),
            WrongAnswer("", 2, "That is what one player discards."),
        ],
        next_step="Follow a round from the deal: what is dealt, discarded and turned up?",
    )


def move_peg(
    back: Annotated[int, between(0, 60)], front: Annotated[int, between(1, 60)], points: Positive
) -> Question:
    if back >= front:
        raise BadKey("back", f"The back peg must be behind the front one, at {front}.")
    if front + points > 61:
        raise BadKey("points", f"{front} + {points} is past the end of the board, at 61.")
    from_back = "You moved the right peg, but count its holes from the front peg."
    one_short = "That is one short. Count “one” at the hole after the front peg."
    front_moved = Verdict(False, "That is the right score, but only the back peg moves.")
    return Question(
        prompt=f"You have the round pegs, at holes {back} and {front}, and you score {points}. "
        "At which two holes do your pegs stand then?",
        scene=[pegboard((back, front), (0, 0))],
        form=Numbers("One peg", "The other", ordered=False),
        answers=[(front, front + points)],
        reason=f"The back peg leapfrogs to {points} holes past the front one: "
        f"{front} + {points} = {front + points}. The peg at {front} stays.",
        hints=[
            "The front peg shows your score, and stays where it is.",
            "Lift the back peg, and count on from the front one.",
        ],
        pitfalls=[
            WrongAnswer("from-back-peg", (front, back + points), from_back),
            WrongAnswer("own-hole-counted", (front, front + points - 1), one_short),
        ],
        fault=lambda given: front_moved if front + points in given else None,
        next_step="Leave the front peg where it is, and count the holes on from there.",
    )


def first_deal(a: Tile, b: Tile) -> Question:
    why = "The higher total poses in the English game, but this is cribbage."
    higher = WrongAnswer("higher-deals", NAMES[b.pips > a.pips], why)
    return draw_to_start(
        a,
        b,
        first_to_deal((a, b)),
        "The lower deals",
        prompt="A and B each draw a tile to start a game of cribbage. Who deals?",
        hints=["Compare the totals. Cribbage does not go the same way as the English game."],
        pitfalls=[higher] if a.pips != b.pips else [],
    )


def next_game(first: Player, winner: Player) -> Question:
    dealer = Game.start(0, dealer=NAMES.index(first)).next_game(0).round.dealer
    return Question(
        prompt=f"{first} dealt first in a game, and {winner} won it. They play again. "
        "Who deals first?",
        form=Options(*NAMES, "They draw for it"),
        answers=[NAMES[dealer]],
        reason=f"The first deal alternates between games, and {first} has had it.",
        hints=["Only the very first deal is drawn for, and winning makes no difference."],
        next_step="Think who has not yet had a first deal.",
    )


def race(
    scores: Annotated[Sequence[Points], sized(2, 2)],
    shows: Annotated[Sequence[Points], sized(3, 3)],
    target: Positive = 61,
) -> Question:
    """`scores` has the non-dealer first, and `shows` is in counting order."""
    options = (*_ROLES, "Neither yet")
    if max(scores) >= target:
        raise BadKey("scores", f"Someone has {target} already, so there would be no show.")
    totals, winner, told = list(scores), None, []
    counts = ("The non-dealer's hand", "The dealer's hand", "The crib")
    for seat, points, name in zip((0, 1, 1), shows, counts, strict=True):
        if winner is None:
            totals[seat] += points
            told.append(f"{name} makes {totals[seat]}.")
            winner = seat if totals[seat] >= target else None
    ending = f"The game stops there, at {target} or more."
    told.append(f"Nobody has {target}." if winner is None else ending)
    too_late = "The dealer would get there too, if the dealer's turn to count ever came."
    counted_on = [WrongAnswer("counted-past-61", _ROLES[1], too_late)]
    short = f"The non-dealer stops on {scores[0] + shows[0]}. Now count for the dealer."
    return Question(
        prompt=f"After the play, the non-dealer has {scores[0]} and the dealer {scores[1]}. The "
        f"non-dealer's hand is worth {shows[0]}, the dealer's {shows[1]} and the crib "
        f"{shows[2]}. Who wins?",
        form=Options(*options),
        answers=[options[2 if winner is None else winner]],
        reason="\n".join(told),
        hints=[
            "Who counts first in the show?",
            f"Add one hand at a time, and stop the moment someone has {target}.",
        ],
        pitfalls=counted_on if scores[1] + sum(shows[1:]) >= target else [],
        fault=lambda given: Verdict(False, short) if given == _ROLES[0] else None,
        next_step=f"Add one show at a time, in order, and stop as soon as someone has {target}.",
    )
