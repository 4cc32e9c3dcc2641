"""Choices judged afterwards: on what could be seen and, apart from that, in hindsight."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any

from .. import block, cribbage
from ..errors import DominoError, check_seat
from ..position import Position, games
from ..position.games import Deal, Game, Move, View, as_game, refuse_house_rules, retrace, written
from .coach import NOTICEABLE, Hint, hints, options
from .english import solve

GRADES = ("best", "close", "slip", "mistake", "blunder")
_CHANCES_LOST = (0.02, 0.05, 0.10)
"""The chance of the game given up at which a choice becomes a slip, a mistake and a blunder."""
_POINTS_LOST = {block.View: (1, 3, 8), cribbage.View: (0.5, 1.5, 3.5)}


@dataclass(frozen=True)
class Choice:
    """One choice, judged on what the player could see."""

    step: int
    """Where the choice was made, as an index into the deal's or the round's history."""
    view: View
    chosen: Hint
    best: Hint
    """The best move for points."""
    likeliest: Hint | None = field(default=None, kw_only=True)
    """In cribbage, the move likeliest to win the game."""

    @property
    def cost(self) -> Fraction:
        """The points given up on average, against the best choice on what could be seen."""
        return max(self.best.value - self.chosen.value, Fraction(0))

    @property
    def chance_lost(self) -> float | None:
        """In cribbage, how much of the chance of winning the game was given up."""
        if self.likeliest is None or self.likeliest.chance is None or self.chosen.chance is None:
            return None
        return self.likeliest.chance - self.chosen.chance

    @property
    def grade(self) -> str:
        """One of the GRADES: by the chance lost if that is known, and otherwise by the cost."""
        lost = self.chance_lost
        if self.chosen.for_the_game or (not self.cost and (lost or 0) < NOTICEABLE):
            return "best"
        if lost is None:
            return GRADES[1 + bisect_right(_POINTS_LOST[type(self.view)], self.cost)]
        return GRADES[1 + bisect_right(_CHANCES_LOST, lost)]

    @property
    def band(self) -> str:
        """What a choice with this grade gives up, as a sentence."""
        by_points = self.chance_lost is None
        limits = _POINTS_LOST[type(self.view)] if by_points else [100 * x for x in _CHANCES_LOST]
        a, b, c = (f"{limit:g}" for limit in limits)
        bands = {
            "best": "The best move gives up nothing",
            "close": f"A close call gives up under {a}",
            "slip": f"A slip gives up {a} to {b}",
            "mistake": f"A mistake gives up {b} to {c}",
            "blunder": f"A blunder gives up {c} or more",
        }
        if by_points:
            return f"The grade goes by points. {bands[self.grade]}."
        return f"The grade goes by games won in 100, and not by points. {bands[self.grade]}."

    @property
    def importance(self) -> tuple[int, float, Fraction]:
        """A key that sorts choices by how much they mattered."""
        return GRADES.index(self.grade), self.chance_lost or 0, self.cost

    def __str__(self) -> str:
        if self.chosen == self.best:
            return f"{written(self.chosen.move)} was best."
        against = f"{float(self.cost):.2f} against {written(self.best.move)}"
        return f"{written(self.chosen.move)} cost {against}."


@dataclass(frozen=True)
class Decision(Choice):
    """A choice, and also what it was worth with every tile face up."""

    hindsight_chosen: int
    hindsight_best: int
    hindsight_move: Move

    def __str__(self) -> str:
        return (
            f"{super().__str__()} In hindsight it was worth {self.hindsight_chosen:+}, "
            f"and the best was {self.hindsight_best:+}."
        )


def review(finished: Deal | Game, seat: int) -> tuple[Decision, ...]:
    """Judge each real choice that a seat had in a deal or a round, or in a game's latest one."""
    check_seat(seat)
    if not isinstance(finished, Deal | Game):
        raise DominoError("A review needs a finished deal, or a round of cribbage.")
    refuse_house_rules(finished)
    game = as_game(finished)
    if isinstance(game, block.Game) and not game.deal.over:
        raise DominoError("A review shows the hidden tiles, so finish the deal first.")
    if isinstance(game, cribbage.Game) and not game.round.pegging:
        raise DominoError("A review shows the hidden tiles, so play the round first.")
    found = []
    for number, (before, step) in enumerate(pairwise(retrace(game))):
        view = replace(before.game.view(seat), turn=seat)  # Either seat may discard first.
        if step.seat == seat and has_choice(view):
            values = _face_up(view, before.game.deal, game.deal)
            found.append(_with_hindsight(graded(number, view, step.text), values))
    return tuple(found)


def has_choice(view: View) -> bool:
    """Whether a seat has moves that differ. A last tile plays out at either end."""
    return len(view.moves) > 1 and len(view.hand) > 1


def review_position(position: Position) -> tuple[Choice, ...]:
    """Judge each real choice in a position's steps. Where the tiles are known, it is a Decision."""
    choices = (review_step(position, number) for number in range(len(position.steps)))
    return tuple(filter(None, choices))


def review_step(position: Position, number: int) -> Choice | None:
    """Judge one of a position's steps, if it was mine and I had a choice."""
    view, step = position.views[number], position.steps[number]
    if step == "go" or not has_choice(view):
        return None
    choice, values = graded(number, view, step), hindsight(position.at(number))
    return _with_hindsight(choice, values) if values else choice


@lru_cache(maxsize=32)
def hindsight(position: Position) -> dict[Move, int]:
    """Each of my moves' worth with every tile face up, or nothing if a tile is unknown."""
    view = position.view
    if not (position.is_open and view.moves):
        return {}
    after = position.then(written(view.moves[0]))
    return _face_up(view, position.game().deal, after.game().deal)


def graded(step: int, view: View, given: object) -> Choice:
    """One move, set beside the best."""
    ranked, move = hints(view), games.legal(view, given)
    chosen = next(hint for hint in ranked if hint.move == move)
    best = chosen if chosen.value == ranked[0].value else ranked[0]
    likeliest = None if chosen.chance is None else max(ranked, key=lambda hint: hint.chance or 0)
    return Choice(step, view, chosen, best, likeliest=likeliest)


def _with_hindsight(choice: Choice, values: dict[Move, int]) -> Decision:
    move = choice.chosen.move
    wisest = max((move, *values), key=values.__getitem__)
    return Decision(
        **vars(choice),
        hindsight_chosen=values[move],
        hindsight_best=values[wisest],
        hindsight_move=wisest,
    )


def _face_up(view: View, then: Any, later: Any) -> dict[Move, int]:
    """Each move's worth in the deal as it was `then`. The crib is whole in the `later` one."""
    seat = view.seat
    if isinstance(view, block.View):
        return {move: -solve(then.play(move)).value for move in view.moves}
    if view.phase == "discard":
        return {two: _shows(later, seat, two) for two in options(view)}
    lead = then.points[seat] - then.points[1 - seat]
    return {move: _pegged(then.move(move).pegging, seat) - lead for move in view.moves}


def _shows(end: cribbage.Round, seat: int, two: Any) -> int:
    """The hand, plus or minus the crib, with the real starter and the other's real discard."""
    hand = cribbage.count((*end.dealt[seat].without(*two), end.cut)).total
    crib = cribbage.count((*two, *end.discards[1 - seat], end.cut)).total
    return hand + crib if seat == end.dealer else hand - crib


def _pegged(play: cribbage.Play, seat: int) -> int:
    """A seat's points less the other's over the whole play, if both now see all and play best."""
    if play.over:
        return play.points[seat] - play.points[1 - seat]
    different = {tile.pips: tile for tile in play.playable}.values()
    values = [_pegged(after, seat) for after in [*map(play.play, different)] or [play.go()]]
    return max(values) if play.turn == seat else min(values)
