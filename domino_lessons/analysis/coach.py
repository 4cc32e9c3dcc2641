"""Hints before a move, in either game: the moves in order, and why they come in that order."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import comb

from .. import block
from .._support.words import capital, listed, quoted
from ..cribbage.play import playable
from ..errors import IllegalMove
from ..position.games import Move, View, check_view, refuse_house_rules, written
from ..tile import Tile, Tiles
from .judges import cribbage_judge, judge_of
from .judges.base import DECISIVE, Difference, Example
from .ranking import Ranking, percent, signed
from .win_chance import chances, within_tables

NOTICEABLE = 0.01
"""Chances are estimates, so two that are nearer than this do not count as different."""
_MOST_FACTS = 2


@dataclass(frozen=True)
class Hint:
    """A move, what it is worth in points on average, and why it ranks where it does."""

    move: Move
    value: Fraction
    reason: str
    example: Example | None = None
    """Where no simple fact shows why the best move beats this one, a hand that does."""
    chance: float | None = None
    """In cribbage, the estimated chance of then winning the game."""
    for_the_game: str = ""
    """If this move wins most often though another scores more, a remark that says so."""

    def __str__(self) -> str:
        chance = "" if self.chance is None else f", wins {percent(self.chance)}"
        said = f"{written(self.move)}: {signed(self.value)}{chance}. {self.reason}"
        return " ".join(str(part) for part in (said, self.example, self.for_the_game) if part)


@dataclass(frozen=True)
class Contrast:
    """Two moves, and what makes one of them better."""

    better: Move
    worse: Move
    gap: Fraction
    """The points between them on average."""
    reason: str
    example: Example | None = None

    def __str__(self) -> str:
        return f"{self.reason} {self.example or ''}".strip()


def hints(view: View) -> Ranking[Hint]:
    """Rank the moves in either game by points, each with a reason."""
    check_view(view, "hints", to_move=False)
    return _hints(view)


def compare(view: View, move: object, other: object) -> Contrast:
    """Which of two moves is worth more points, and what differs between them."""
    check_view(view, "compare", to_move=False)
    judge, values = judge_of(view), _values(view)
    better, worse = sorted((legal(view, move), legal(view, other)), key=list(values).index)
    case = _Case(view, better, worse)
    reason = case.merits(judge.name(view, better)) or case.verdict
    return Contrast(better, worse, case.gap, reason, case.example())


def legal(view: View, given: object) -> Move:
    """The one of a view's moves that is meant."""
    # Either seat may discard first, so a view with no moves of its own may still have a choice.
    moves, meant = view.moves or tuple(_values(view)), view.read(given)
    for move in moves:
        if move == meant or (isinstance(meant, Tiles) and move == meant[::-1]):
            return move
    choices = listed(map(written, moves), "or")
    raise IllegalMove(f"{quoted(given)} is not one of your moves. Choose {choices}.")


def chance_of_holding(view: View, any_of: Collection[Tile], known: Tiles = Tiles()) -> Fraction:
    """The share of the opponent's possible hands that have at least one of these tiles.

    `known` are tiles that they are known to hold now.
    """
    check_view(view, "chance_of_holding", to_move=False)
    refuse_house_rules(view)
    pool, needed = view.they_may_hold, Tiles()
    if view.moves in (
        (block.GO,),
        (None,),
    ):  # They hold a tile that fits, or play would have stopped.
        needed = _fitting(view, pool)
    if not set(known).isdisjoint(any_of):
        return Fraction(1)
    pool, size = pool.without(*known), view.their_size - len(known)

    def hands_without(*tiles: Tile) -> int:
        ruled_out = 0
        if needed and set(known).isdisjoint(needed):
            ruled_out = comb(len(pool.without(*tiles, *needed)), size)
        return comb(len(pool.without(*tiles)), size) - ruled_out

    return 1 - Fraction(hands_without(*any_of), hands_without())


def _fitting(view: View, among: Tiles) -> Tiles:
    if isinstance(view, block.View):
        return Tiles(filter(view.line.moves, among))
    return playable(among, view.count)


@lru_cache(maxsize=64)
def _values(view: View) -> dict[Move, Fraction]:
    return judge_of(view).values(view)


@lru_cache(maxsize=64)
def _hints(view: View) -> Ranking[Hint]:
    found = {move: _hint(view, move) for move in _values(view)}
    if isinstance(view, block.View) or not within_tables(view):
        return Ranking(found.values())
    odds: dict[Move, float]
    odds = {each.move: each.chance for each in chances(replace(view, turn=view.seat))}
    found = {move: replace(hint, chance=odds.get(move)) for move, hint in found.items()}
    richest, likeliest = next(iter(found)), next(iter(odds))
    if odds[likeliest] - odds[richest] >= NOTICEABLE:
        remark = (
            f"Points and the game disagree: {cribbage_judge.name(view, richest)} comes first on "
            f"points, but {cribbage_judge.name(view, likeliest)} wins more often, "
            f"{percent(odds[likeliest])} against {percent(odds[richest])}. "
            f"{cribbage_judge.for_the_game(view, likeliest, richest)}"
        )
        found[likeliest] = replace(found[likeliest], for_the_game=remark)
    return Ranking(found.values())


def _hint(view: View, move: Move) -> Hint:
    """The best move is set against the next best, and every other against the best."""
    judge, values = judge_of(view), _values(view)
    best, said = next(iter(values)), judge.describe(view, move)
    if move != best:
        case = _Case(view, best, move)
        why = " ".join(fact.drawback for fact in case.facts) or case.verdict
        return Hint(move, values[move], f"{said} {why}".strip(), case.example())
    cases = (_Case(view, best, other) for other in values)
    against = next((case for case in cases if not case.is_close), None)
    if against and against.suffices:
        why = "" if said and against.facts[0].weight == DECISIVE else against.merits("it")
    else:
        why = "" if said and not against else judge.record(view, best, against and against.worse)
    return Hint(move, values[move], f"{said} {why}".strip())


class _Case:
    """What can be said for the better of two moves."""

    def __init__(self, view: View, better: Move, worse: Move) -> None:
        self.view, self.better, self.worse = view, better, worse
        self.judge = judge = judge_of(view)
        self.gap = _values(view)[better] - _values(view)[worse]
        found = sorted(judge.differences(view, better, worse), key=lambda fact: -fact.weight)
        against = judge.differences(view, worse, better)
        lead = sum(fact.weight for fact in found) - sum(fact.weight for fact in against)
        self.is_close = abs(self.gap) < judge.COSTS[0] / 4 and lead < DECISIVE / 2
        self.suffices = not self.is_close and lead > max(float(self.gap) / 4, 0)
        """Whether the simple facts outweigh those for the other move, and are not too slight."""
        self.facts: list[Difference] = []
        if not self.is_close:
            self.facts = found[: _MOST_FACTS if self.suffices else 1]

    @property
    def verdict(self) -> str:
        """What there is to say when there are no facts."""
        name, rival = (self.judge.name(self.view, move) for move in (self.better, self.worse))
        if not self.gap:
            return f"{capital(rival)} is worth exactly as much as {name}."
        if self.is_close:
            return f"There is next to nothing between {rival} and {name}."
        return f"No simple fact puts {name} ahead of {rival}: it lies in how the play goes on."

    def merits(self, name: str) -> str:
        """The facts, as said of the better move under this name."""
        return " ".join(capital(fact.merit.format(it=name)) for fact in self.facts)

    def example(self) -> Example | None:
        """A hand that shows the difference, if the facts do not."""
        if self.is_close or self.suffices:
            return None
        return self.judge.example(self.view, self.better, self.worse)
