"""What happens at a table, in words that give away no hidden tile."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .. import block, cribbage
from .._support.words import listed
from ..position.games import SHOW, Step
from ..tile import Tile


@dataclass(frozen=True)
class Narrator:
    """The names of the two seats, and sentences about them."""

    names: tuple[str, str]

    @classmethod
    def for_seat(cls, seat: int | None) -> Narrator:
        """Speaks to the person in one seat or, with None, of two people."""
        if seat is None:
            return cls(block.NAMES)
        return cls(("You", "Opponent") if seat == 0 else ("Opponent", "You"))

    def does(self, seat: int, verb: str) -> str:
        """A player with a verb that agrees: "You play", "Opponent plays"."""
        name = self.names[seat]
        if name == "You":
            return f"{name} {verb}"
        return f"{name} has" if verb == "have" else f"{name} {verb}s"

    def whose(self, seat: int) -> str:
        """A player as an owner: "Your", "Opponent's"."""
        return "Your" if self.names[seat] == "You" else f"{self.names[seat]}'s"

    def draw(self, draws: Sequence[tuple[Tile, Tile]]) -> str:
        """The draw that settled who starts."""
        each = (listed(f"{self.does(s, 'draw')} {pair[s]}" for s in (0, 1)) for pair in draws)
        return f"{'. The totals are level, so both draw again. '.join(each)}."

    def win(self, game: block.Game | cribbage.Game, winner: int) -> str:
        """The end of a game."""
        return (
            f"{self.does(winner, 'have')} reached {game.target} and won the game. "
            f"{self.does(1 - winner, 'have')} {game.scores[1 - winner]}."
        )

    def english_step(self, step: Step[block.Game]) -> str:
        """A move in the English game."""
        assert step.seat is not None
        deal, seat = step.game.deal, step.seat
        said = self.english_move(seat, deal.log[-1])
        assert deal.previous
        if points := deal.move_points[seat] - deal.previous.move_points[seat]:
            return f"{said} {self.does(seat, 'score')} {points} for {_ends(deal.line)}."
        return said

    def english_move(self, seat: int, move: block.Move) -> str:
        """A move in the English game, by a seat."""
        if move.tile is None:
            return f"{self.does(seat, 'say')} go."
        if move.end is None:
            return f"{self.does(seat, 'pose')} {move.tile}."
        return f"{self.does(seat, 'play')} {move.tile} against the {move.end}."

    def english_result(self, result: block.Result) -> str:
        """How a deal of the English game ended, and why it scores what it does."""
        if result.by_house_rule:
            out = [
                f"{self.does(seat, 'have')} played out."
                for seat in (0, 1)
                if not result.hands[seat]
            ]
            ended = out[0] if out else "Neither can play, so the game is blocked."
            if result.winner is None:
                return f"{ended} By the house rules, nobody scores for that."
            return (
                f"{ended} {self.does(result.winner, 'score')} {result.points}, by the house rules."
            )
        if result.winner is None:
            return str(result)
        scores = self.does(result.winner, "score")
        if result.kind == "out":
            gone = f"{self.does(result.winner, 'have')} played out."
            return f"{gone} {scores} the pips left in the other hand: {result.points}."
        light, heavy = sorted(hand.pips for hand in result.hands)
        return (
            f"Neither can play, so the game is blocked. {self.whose(result.winner)} hand is the "
            f"lighter. {scores} both hands: {light} + {heavy} = {result.points}."
        )

    def cribbage_step(self, step: Step[cribbage.Game]) -> str:
        """A discard, a turn in the play, or a show."""
        now, seat = step.game.round, step.seat
        if step.text == SHOW:
            return self.show(now.shows[-1])
        assert seat is not None
        if not (now.pegging and now.pegging.log):
            starter = f" The starter is {now.starter}." if now.starter else ""
            return f"{self.does(seat, 'put')} two tiles in the crib.{starter}"
        return self.cribbage_turn(now.pegging.log[-1], last=now.pegging.over)

    def cribbage_turn(self, turn: cribbage.Turn, *, last: bool) -> str:
        """A turn in the play, which may be the `last` of it."""
        seat = turn.seat
        if turn.tile is None:
            return f"{self.does(seat, 'say')} go."
        again = " The count starts again." if turn.ends_count and not last else ""
        scored = f": {listed(turn.combinations)}" if turn.combinations else ""
        tile = f"the {turn.tile.pips} ({turn.tile})"
        return f"{self.does(seat, 'play')} {tile}, making {turn.count}{scored}.{again}"

    def show(self, score: cribbage.Score) -> str:
        """What a hand or the crib scores."""
        return f"{self.whose(score.seat)} {score.source} scores {score.points}."


def _ends(line: block.Line) -> str:
    """What a move that scores has left on show. Many games count both halves of a double."""
    first, last = line.tiles[0], line.tiles[-1]
    if first == last:
        return f"posing {first}"
    both = zip((first, last), line.ends, strict=True)
    return f"leaving the ends {listed(f'double {n}' if tile.is_double else n for tile, n in both)}"
