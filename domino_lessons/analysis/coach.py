"""Hints before a move, and a review of the choices afterwards, in either game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from .. import block, cribbage
from .._checks import check_seat
from ..errors import DominoError
from ..tile import Tile, Tiles
from . import reasons
from .advice import advise
from .crib import discards
from .face_up import solve
from .lookahead import face_up, pegging
from .ranking import Ranking, signed, written

View: TypeAlias = block.View | cribbage.View
Move: TypeAlias = block.Move | Tiles | Tile | None


@dataclass(frozen=True)
class Hint:
    """A move, what it is worth in points on average, and something to say about it."""

    move: Move
    value: Fraction
    reason: str

    def __str__(self) -> str:
        return f"{written(self.move)}: {signed(self.value)}. {self.reason}"


@dataclass(frozen=True)
class Decision:
    """One choice, judged on what the player could see and, apart from that, in hindsight."""

    step: int
    """Where the choice was made, as an index into the deal's or the round's history."""
    view: View
    chosen: Hint
    best: Hint
    hindsight_chosen: int
    hindsight_best: int
    hindsight_move: Move

    @property
    def cost(self) -> Fraction:
        """The points given up on average, against the best choice on what could be seen."""
        return max(self.best.value - self.chosen.value, Fraction(0))

    def __str__(self) -> str:
        verdict = "was best"
        if self.chosen != self.best:
            verdict = f"cost {float(self.cost):.2f} against {written(self.best.move)}"
        return (
            f"{written(self.chosen.move)} {verdict}. In hindsight it was worth "
            f"{self.hindsight_chosen:+}, and the best was {self.hindsight_best:+}."
        )


def hints(view: View) -> Ranking[Hint]:
    """Rank the moves in either game, each with a reason."""
    if not isinstance(view, View):
        raise DominoError("Hints rest on what one seat can see, so give a view: deal.view(0).")
    return _hints(view)


@lru_cache(maxsize=64)
def _hints(view: View) -> Ranking[Hint]:
    if isinstance(view, block.View):
        moves = advise(view)
        return Ranking(Hint(a.move, a.mean, reasons.for_move(view, a, moves[0])) for a in moves)
    if view.phase == "play":
        return Ranking(Hint(p.move, p.mean, reasons.for_tile(view, p.move)) for p in pegging(view))
    if view.phase != "discard" or view.discarded:
        raise DominoError("There is nothing to choose now: hints are for the discard and the play.")
    dealer = view.seat == view.dealer
    ranked = discards(view.hand, dealer)
    return Ranking(
        Hint(d.tiles, d.value, reasons.for_discard(d, dealer, ranked[0])) for d in ranked
    )


def review(
    finished: block.Deal | block.Game | cribbage.Round | cribbage.Game, seat: int
) -> tuple[Decision, ...]:
    """Judge each real choice that a seat had in a deal or a round, or in a game's latest one."""
    check_seat(seat)
    if isinstance(finished, block.Game):
        finished = finished.deal
    if isinstance(finished, block.Deal):
        if not finished.result:
            raise DominoError("A review shows the hidden tiles, so finish the deal first.")
        return tuple(_review_deal(finished, seat))
    if not isinstance(finished, cribbage.Round | cribbage.Game):
        raise DominoError("A review needs a finished deal, or a round of cribbage.")
    return tuple(_review_round(finished, seat))


def _review_deal(deal: block.Deal, seat: int) -> Iterator[Decision]:
    for step, (then, move) in enumerate(zip(deal.history, deal.log, strict=True)):
        if then.turn == seat and len(then.moves) > 1 and len(then.hands[seat]) > 1:
            hindsight: dict[Move, int] = {m: -solve(then.play(m)).value for m in then.moves}
            yield _decision(step, then.view(seat), move, hindsight)


def _review_round(finished: cribbage.Round | cribbage.Game, seat: int) -> Iterator[Decision]:
    end = finished.round if isinstance(finished, cribbage.Game) else finished
    if not end.pegging:
        raise DominoError("A review shows the hidden tiles, so play the round first.")
    for step, (then, after) in enumerate(pairwise((*end.history, end))):
        view = then.view(seat)
        if isinstance(finished, cribbage.Game):  # It knows the score, and so which tile wins.
            view = replace(finished, rounds=(*finished.rounds[:-1], then)).view(seat)
        hindsight: dict[Move, int]
        if after.discards[seat] != then.discards[seat]:
            view = replace(view, turn=seat)
            hindsight = {
                two: _shows(end, seat, two) for two in view.moves if isinstance(two, Tiles)
            }
            two = Tiles(tile for tile in view.hand if tile in after.discards[seat])
            yield _decision(step, view, two, hindsight)
        elif (play := then.pegging) and after.pegging and len(view.moves) > 1:
            lead = play.points[seat] - play.points[1 - seat]
            hindsight = {tile: face_up(play.play(tile), seat) - lead for tile in play.playable}
            yield _decision(step, view, after.pegging.log[-1].tile, hindsight)


def _shows(end: cribbage.Round, seat: int, two: Tiles) -> int:
    """The hand, plus or minus the crib, with the real starter and the other's real discard."""
    hand = cribbage.count((*end.dealt[seat].without(*two), end.cut)).total
    crib = cribbage.count((*two, *end.discards[1 - seat], end.cut)).total
    return hand + crib if seat == end.dealer else hand - crib


def _decision(step: int, view: View, move: Move, hindsight: Mapping[Move, int]) -> Decision:
    ranked = hints(view)
    chosen = next(hint for hint in ranked if hint.move == move)
    best = chosen if chosen.value == ranked[0].value else ranked[0]
    wisest = max((move, *hindsight), key=hindsight.__getitem__)
    return Decision(step, view, chosen, best, hindsight[move], hindsight[wisest], wisest)
