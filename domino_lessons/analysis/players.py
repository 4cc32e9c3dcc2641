"""Computer players. Each is a function from a view to a move, and so cannot see hidden tiles.

The same view always gets the same move, so a game that is undone or reloaded plays as it did.
"""

import random
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from .. import block, cribbage
from ..errors import check_name
from ..position.games import Move, View, check_view, game_named, refuse_house_rules
from . import thumb
from .crib import chances, discards, pegging, points_now, within_tables
from .english import advise

Player: TypeAlias = Callable[[Any], Any]
LEVELS = ("gentle", "steady", "expert")


def at_random(view: View) -> Move:
    """Any legal move, in either game."""
    check_view(view, "at_random")
    return _any_of(view.moves, view)


def heaviest_first(view: block.View) -> block.Move:
    """The English game: the tile with the most pips."""
    check_view(view, "heaviest_first", block.View)
    return max(view.moves, key=lambda move: sum(move.tile or ()))


def long_suit(view: block.View) -> block.Move:
    """The English game by the book: leave ends that I hold many of, or that they lack."""
    check_view(view, "long_suit", block.View)

    def merit(move: block.Move) -> tuple[int, int]:
        ends = view.line.after(move).ends
        held = sum(end in tile for tile in view.hand if tile != move.tile for end in ends)
        return held + sum(end in view.they_lack for end in ends), sum(move.tile or ())

    return max(view.moves, key=merit)


def greedy(view: cribbage.View) -> Move:
    """Cribbage: keep the four tiles that score most, and peg the most that is on offer now."""
    check_view(view, "greedy", cribbage.View)
    scores = {move: points_now(view, move) for move in view.moves}
    most = max(scores.values())
    return _any_of([move for move in scores if scores[move] == most], view)


def expert(view: View) -> Move:
    """The coach's first choice, in either game."""
    check_view(view, "expert")
    refuse_house_rules(view)
    if len(view.moves) == 1:
        return view.moves[0]
    if isinstance(view, block.View):
        return advise(view)[0].move
    if view.phase == "discard":
        return discards(view.hand, dealer=view.seat == view.dealer)[0].tiles
    return pegging(view)[0].move


def master(view: cribbage.View) -> Move:
    """Cribbage: the move likeliest to win the game. Far from a long game's end, it is `expert`."""
    check_view(view, "master", cribbage.View)
    if len(view.moves) == 1 or not within_tables(view):
        return expert(view)
    return chances(view)[0].move


def by_the_lessons(view: View) -> Move:
    """Either game, by the lessons' rules of thumb and nothing else."""
    check_view(view, "by_the_lessons")
    return thumb.choose(view)


_OPPONENTS: dict[str, dict[str, Player]] = {
    "english": {"gentle": at_random, "steady": long_suit, "expert": expert},
    "cribbage": {"gentle": at_random, "steady": greedy, "expert": expert, "master": master},
}


def levels(game: str) -> tuple[str, ...]:
    """The opponents in a game, weakest first: the LEVELS, and in cribbage "master" too."""
    return tuple(_OPPONENTS[game_named(game).name])


def opponent(game: str, level: str) -> Player:
    """The player for a game ("english" or "cribbage") at one of its `levels`."""
    known = levels(game)
    return _OPPONENTS[game][check_name(level, known, "level")]


def _any_of(moves: Sequence[Move], view: View) -> Move:
    """One of the moves, by a throw of the dice that depends on the view alone."""
    table = view.line if isinstance(view, block.View) else f"{view.starter} {view.pile}"
    chance = random.Random(f"{view.hand}/{table}/{len(view.log)}")
    return moves[int(chance.random() * len(moves))]
