"""Questions about a round and a game of cribbage."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from ... import analysis, cribbage
from ..._support.words import listed
from ...cribbage.game import first_to_deal
from ...cribbage.scoring import show_points
from ...drawing import pegboard
from ...drawing.charts import number
from ...tile import Tile, Tiles, one_tile, tiles
from ..forms import Number, Numbers, Options, Pick
from ..keys import BadKey, OneTile, Player, Points, Positive, Six, between, one_of, sized
from ..question import Question, TileRow, Verdict, WrongAnswer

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


def tile_count(where: Annotated[str, one_of("crib", "show", "unused")]) -> Question:
    """How many tiles are in the "crib", in a "show", or "unused" in a round."""
    dealt = cribbage.Round.random(0)
    now = dealt.discard(dealt.dealt[0][:2]).discard(dealt.dealt[1][:2])
    used = sum(map(len, dealt.dealt)) + 1
    prompt, right, working = {
        "crib": (
            "Both players have discarded. How many tiles are in the crib?",
            len(now.crib),
            "Two from each player make four.",
        ),
        "show": (
            "How many tiles do you count when you show your hand?",
            len(now.kept[0]) + 1,
            "The four that you kept, and the starter.",
        ),
        "unused": (
            "How many of the 28 tiles take no part in a round?",
            28 - used,
            f"Six each and a starter use {used}, which leaves {28 - used}.",
        ),
    }[where]
    forgot = {"show": right - 1, "unused": right + 1}.get(where, right)
    return Question(
        prompt=prompt,
        form=Number("Tiles"),
        answers=[right],
        working=working,
        hints=["Each player is dealt six tiles and discards two. Then one more is turned up."],
        wrong_answers=[
            WrongAnswer(
                "starter-forgotten", forgot, "One more tile is turned up after the discard."
            ),
            WrongAnswer("", len(now.discards[0]), "That is what one player discards."),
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
            WrongAnswer(
                "from-back-peg",
                (front, back + points),
                "You moved the right peg, but count its holes from the front peg.",
            ),
            WrongAnswer(
                "own-hole-counted",
                (front, front + points - 1),
                "That is one short. Count “one” at the hole after the front peg.",
            ),
        ],
        fault=lambda given: (
            Verdict(False, "That is the right score, but only the back peg moves.")
            if front + points in given
            else None
        ),
        next_step="Leave the front peg where it is, and count the holes on from there.",
    )


def first_deal(a: OneTile, b: OneTile) -> Question:
    """Who deals first, given the tiles drawn."""
    drawn = one_tile(a), one_tile(b)
    tiles(drawn)
    dealer, options = first_to_deal(drawn), ("A", "B", "They draw again")
    return Question(
        prompt="A and B each draw a tile to start a game of cribbage. Who deals?",
        scene=[
            TileRow(f"{name} draws", tiles(tile)) for name, tile in zip("AB", drawn, strict=True)
        ],
        form=Options(options),
        answers=[options[2 if dealer is None else dealer]],
        working=f"The totals are {drawn[0].pips} and {drawn[1].pips}. "
        "The lower deals; equal totals draw again.",
        hints=["Compare the totals. Cribbage does not go the same way as the English game."],
        wrong_answers=[]
        if dealer is None
        else [
            WrongAnswer(
                "higher-deals",
                options[1 - dealer],
                "The higher total poses in the English game, but this is cribbage.",
            )
        ],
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
    too_late = "The dealer would get there too, if the dealer's turn to count ever came."
    finals = scores[0] + shows[0], scores[1] + sum(shows[1:])
    return Question(
        prompt=f"After the play, the non-dealer has {scores[0]} and the dealer {scores[1]}. The "
        f"non-dealer's hand is worth {shows[0]}, the dealer's {shows[1]} and the crib "
        f"{shows[2]}. Who wins?",
        form=Options(options),
        answers=[options[2 if winner is None else winner]],
        working=f"{' '.join(told)} "
        f"{'Nobody has' if winner is None else 'The game stops there, at'} "
        f"{target}{'' if winner is None else ' or more'}.",
        hints=[
            "Who counts first in the show?",
            f"Add one hand at a time, and stop the moment someone has {target}.",
        ],
        wrong_answers=[WrongAnswer("counted-past-61", _ROLES[1], too_late)]
        if finals[1] >= target
        else [],
        fault=lambda given: (
            Verdict(False, f"The non-dealer stops on {finals[0]}. Now count for the dealer.")
            if given == _ROLES[0]
            else None
        ),
        next_step=f"Add one show at a time, in order, and stop as soon as someone has {target}.",
    )


def best_keep(six: Six) -> Question:
    """The discard that leaves the most points in hand before the starter."""
    held = tiles(six)
    pairs = [frozenset(d.tiles) for d in analysis.discards(held, True)]
    points = {two: show_points(tuple(sorted(map(sum, held.without(*two))))) for two in pairs}
    best = [two for two in pairs if points[two] == max(points.values())]
    return Question(
        prompt="Which two would you discard to keep the most points in your four tiles, before "
        "any starter?",
        form=Pick("Choose two to discard", held, totals=True, size=2),
        answers=best,
        working=f"Keeping {listed(sorted(map(sum, held.without(*best[0]))))} holds "
        f"{points[best[0]]} points, and no other four hold more.",
        hints=[
            "Look for fifteens, pairs and runs among all six.",
            "Which two tiles take part in the fewest of them?",
        ],
        fault=lambda two: Verdict(
            False,
            f"The four that you keep score {points[two]}. Another four score more.",
            lit=list(two),
        ),
    )


def best_discard(six: Six, dealer: bool) -> Question:
    """The discard with the best value, counting the crib."""
    ranked = analysis.discards(six, dealer)
    by_tiles = {frozenset(d.tiles): d for d in ranked}
    best, other = ranked[0], analysis.discards(six, not dealer)[0]
    for_hand = max(ranked, key=lambda discard: discard.hand)
    whose = "yours" if dealer else "your opponent's"

    def weighed(two: frozenset[Tile]) -> str:
        d = by_tiles[two]
        return (
            f"Discarding {listed(d.tiles)}, the hand averages {number(d.hand)} and the crib "
            f"{number(d.crib)}, for a value of about {float(d.value):.1f}."
        )

    crib = f"but the crib is {whose}, so {'feed' if dealer else 'starve'} it."
    slips = [
        WrongAnswer(
            "crib-ignored",
            frozenset(for_hand.tiles),
            f"That keeps the best hand, {crib}",
            for_hand.tiles,
        )
    ]
    if other.tiles != for_hand.tiles:
        slips.append(
            WrongAnswer(
                "wrong-crib",
                frozenset(other.tiles),
                f"That would be best in the other seat, {crib}",
                other.tiles,
            )
        )
    return Question(
        prompt=f"You are the {'dealer' if dealer else 'non-dealer'}, so the crib is {whose}. "
        "Which discard is best on average?",
        form=Pick("Choose two to discard", tiles(six), totals=True, size=2),
        answers=[two for two, discard in by_tiles.items() if discard.value == best.value],
        working=weighed(frozenset(best.tiles)),
        hints=[
            "Find the two or three best hands that you could keep.",
            "Pairs, fifteens and neighbouring totals make a crib rich. Do you want that?",
        ],
        wrong_answers=slips,
        fault=lambda two: Verdict(
            False, f"{weighed(two)} Another discard does better.", lit=Tiles(two)
        ),
    )


def discard_value(hand: float, crib: float, dealer: bool) -> Question:
    """What a discard is worth, given the averages of the hand and the crib."""
    mine, given = Fraction(str(hand)), Fraction(str(crib))
    sign = 1 if dealer else -1
    return Question(
        prompt=f"After a discard your hand averages {hand} and the crib averages {crib}. "
        f"You are the {'dealer' if dealer else 'non-dealer'}. What is the discard's value to you?",
        form=Number("Points", fraction=True),
        answers=[mine + sign * given],
        working=f"The crib counts {'for' if dealer else 'against'} you: "
        f"{hand} {'+' if dealer else '−'} {crib} = {float(mine + sign * given):g}.",
        hints=["Who scores the crib? A point for your opponent is a point against you."],
        wrong_answers=[
            WrongAnswer(
                "crib-ignored", mine, "That is the hand alone. Somebody scores the crib too."
            ),
            WrongAnswer(
                "wrong-crib",
                mine - sign * given,
                "The crib always belongs to the dealer. Is that you?",
            ),
        ],
    )
