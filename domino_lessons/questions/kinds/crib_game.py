"""Questions about a round and a game of cribbage."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from ... import analysis, cribbage
from ..._support.words import counted, listed
from ...cribbage.game import first_to_deal
from ...cribbage.scoring import show_points
from ...drawing import pegboard
from ...drawing.charts import number
from ...tile import Tile, tiles
from ..forms import Number, Numbers, Options, Pick
from ..keys import BadKey, OneTile, Player, Points, Positive, Six, between, one_of, sized
from ..question import Question, Verdict, WrongAnswer, best_of, by_total
from .scoring import DRAW_OPTIONS, drawn_tiles

__all__ = [
    "best_discard",
    "best_keep",
    "discard_value",
    "first_deal",
    "move_peg",
    "next_game",
    "race",
    "tile_count",
]

_ROLES = ("The non-dealer", "The dealer")
_TILE_COUNTS = {
    "crib": (
        "Both players have discarded. How many tiles are in the crib?",
        4,
        "Two from each player make four.",
    ),
    "show": (
        "How many tiles do you count when you show your hand?",
        5,
        "The four that you kept, and the starter.",
    ),
    "unused": (
        "How many of the 28 tiles take no part in a round?",
        15,
        "Six each and a starter use 13, which leaves 15.",
    ),
}


def tile_count(where: Annotated[str, one_of(*_TILE_COUNTS)]) -> Question:
    """How many tiles are in the "crib", in a "show", or "unused" in a round."""
    prompt, right, working = _TILE_COUNTS[where]
    forgot = {"show": right - 1, "unused": right + 1}.get(where, right)
    starter = "One more tile is turned up after the discard."
    return Question(
        prompt=prompt,
        form=Number("Tiles"),
        answers=[right],
        working=working,
        hints=["Each player is dealt six tiles and discards two. Then one more is turned up."],
        wrong_answers=[
            WrongAnswer("starter-forgotten", forgot, starter),
            WrongAnswer("", 2, "That is what one player discards."),
        ],
        next_step="Follow a round from the deal: what is dealt, discarded and turned up?",
    )


def move_peg(
    back: Annotated[int, between(0, 60)], front: Annotated[int, between(1, 60)], points: Positive
) -> Question:
    """Where the two pegs stand after a score."""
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
        form=Numbers(("One peg", "The other"), ordered=False),
        answers=[(front, front + points)],
        working=f"The back peg leapfrogs to {points} holes past the front one: "
        f"{front} + {points} = {front + points}. The peg at {front} stays.",
        hints=[
            "The front peg shows your score, and stays where it is.",
            "Lift the back peg, and count on from the front one.",
        ],
        wrong_answers=[
            WrongAnswer("from-back-peg", (front, back + points), from_back),
            WrongAnswer("own-hole-counted", (front, front + points - 1), one_short),
        ],
        fault=lambda given: front_moved if front + points in given else None,
        next_step="Leave the front peg where it is, and count the holes on from there.",
    )


def first_deal(a: OneTile, b: OneTile) -> Question:
    """Who deals first, given the tiles drawn."""
    drawn, rows = drawn_tiles(a, b)
    dealer, higher = first_to_deal(drawn), DRAW_OPTIONS[drawn[1].pips > drawn[0].pips]
    why = "The higher total poses in the English game, but this is cribbage."
    return Question(
        prompt="A and B each draw a tile to start a game of cribbage. Who deals?",
        scene=rows,
        form=Options(DRAW_OPTIONS),
        answers=[DRAW_OPTIONS[2 if dealer is None else dealer]],
        working=f"The totals are {drawn[0].pips} and {drawn[1].pips}. "
        "The lower deals; equal totals draw again.",
        hints=["Compare the totals. Cribbage does not go the same way as the English game."],
        wrong_answers=[] if dealer is None else [WrongAnswer("higher-deals", higher, why)],
    )


def next_game(first: Player, winner: Player) -> Question:
    """Who deals first in the next game."""
    dealer = cribbage.Game.start(0, dealer="AB".index(first)).next_game(0).round.dealer
    return Question(
        prompt=f"{first} dealt first in a game, and {winner} won it. They play again. "
        "Who deals first?",
        form=Options(("A", "B", "They draw for it")),
        answers=["AB"[dealer]],
        working=f"The first deal alternates between games, and {first} has had it.",
        hints=["Only the very first deal is drawn for, and winning makes no difference."],
        next_step="Think who has not yet had a first deal.",
    )


def race(
    scores: Annotated[Sequence[Points], sized(2, 2)],
    shows: Annotated[Sequence[Points], sized(3, 3)],
    target: Positive = 61,
) -> Question:
    """Who wins in the show. `scores` has the non-dealer first; `shows` is in counting order."""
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
        form=Options(options),
        answers=[options[2 if winner is None else winner]],
        working="\n".join(told),
        hints=[
            "Who counts first in the show?",
            f"Add one hand at a time, and stop the moment someone has {target}.",
        ],
        wrong_answers=counted_on if scores[1] + sum(shows[1:]) >= target else [],
        fault=lambda given: Verdict(False, short) if given == _ROLES[0] else None,
        next_step=f"Add one show at a time, in order, and stop as soon as someone has {target}.",
    )


def best_keep(six: Six) -> Question:
    """The discard that leaves the most points in hand before the starter."""
    held = tiles(six)
    pairs = [frozenset(each.tiles) for each in analysis.discards(held, dealer=True)]
    kept = {two: tuple(sorted(map(sum, held.without(*two)))) for two in pairs}
    return best_of(
        {two: show_points(kept[two]) for two in pairs},
        lambda two: (
            f"Keeping {listed(kept[two])} holds {counted(show_points(kept[two]), 'point')}."
        ),
        "Another four score more.",
        prompt="Which two would you discard to keep the most points in your four tiles, before "
        "any starter?",
        form=Pick("Choose two to discard", held, totals=True, size=2),
        hints=[
            "Look for fifteens, pairs and runs among all six.",
            "Which two tiles take part in the fewest of them?",
        ],
    )


def discard_sum(hand: Fraction | float, value: Fraction | float, dealer: bool) -> str:
    """A discard's value from its two averages. The crib's is rounded so that the figures add up."""
    kept, whole = round(float(hand), 2), round(float(value), 2)
    crib, counts = number(abs(whole - kept)), "for" if dealer else "against"
    return (
        f"The hand averages {number(kept)}, and the crib {crib} {counts} you: "
        f"{number(kept)} {'+' if dealer else '−'} {crib} = {number(whole)}."
    )


def best_discard(six: Six, dealer: bool) -> Question:
    """The discard with the best value, counting the crib."""
    held = tiles(six)
    ranked = {frozenset(each.tiles): each for each in analysis.discards(held, dealer)}
    for_hand = max(ranked, key=lambda two: ranked[two].hand)
    other_seat = frozenset(analysis.discards(held, not dealer)[0].tiles)
    role, whose = ("dealer", "yours") if dealer else ("non-dealer", "your opponent's")

    def told(two: frozenset[Tile]) -> str:
        worked = discard_sum(ranked[two].hand, ranked[two].value, dealer)
        return f"You discard {by_total(two, held)}. {worked}"

    crib = f"but the crib is {whose}, so {'feed' if dealer else 'starve'} it."
    wrong = [
        WrongAnswer("crib-ignored", for_hand, f"That keeps the best hand, {crib}", [*for_hand])
    ]
    if other_seat != for_hand:
        why = f"That would be best in the other seat, {crib}"
        wrong.append(WrongAnswer("wrong-crib", other_seat, why, [*other_seat]))
    return best_of(
        {two: each.value for two, each in ranked.items()},
        told,
        "Another discard does better.",
        prompt=f"You are the {role}, so the crib is {whose}. Which discard is best on average?",
        form=Pick("Choose two to discard", held, totals=True, size=2),
        hints=[
            "Find the two or three best hands that you could keep.",
            "Pairs, fifteens and neighbouring totals make a crib rich. Do you want that?",
        ],
        wrong_answers=wrong,
    )


def discard_value(hand: float, crib: float, dealer: bool) -> Question:
    """What a discard is worth, given the averages of the hand and the crib."""
    mine, given = Fraction(str(hand)), Fraction(str(crib))
    sign = 1 if dealer else -1
    alone = "That is the hand alone. Somebody scores the crib too."
    whose = "The crib always belongs to the dealer. Is that you?"
    return Question(
        prompt=f"After a discard your hand averages {hand} and the crib averages {crib}. "
        f"You are the {'dealer' if dealer else 'non-dealer'}. What is the discard's value to you?",
        form=Number("Points", fraction=True),
        answers=[mine + sign * given],
        working=f"The crib counts {'for' if dealer else 'against'} you: "
        f"{hand} {'+' if dealer else '−'} {crib} = {float(mine + sign * given):g}.",
        hints=["Who scores the crib? A point for your opponent is a point against you."],
        wrong_answers=[
            WrongAnswer("crib-ignored", mine, alone),
            WrongAnswer("wrong-crib", mine - sign * given, whose),
        ],
    )
