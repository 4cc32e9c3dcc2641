"""Hints before a move, in either game: the moves in order, and why they come in that order."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import comb

from .. import block, cribbage
from .._support.words import capital, percent, signed
from ..errors import DominoError
from ..position.games import Move, View, check_view, legal, must_go, refuse_house_rules, written
from ..tile import Tile, Tiles
from .crib import chances, discards, pegging, within_tables
from .crib_options import DiscardOption, TileOption, for_the_game
from .english import advise
from .english_options import EnglishOption
from .options import DECISIVE, Example, Option, Ranking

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
    return _hints(_choosing(view, "hints"))


def compare(view: View, move: object, other: object) -> Contrast:
    """Which of two moves is worth more points, and what differs between them."""
    view = _choosing(view, "compare")
    ranked = options(view)
    better, worse = sorted((legal(view, move), legal(view, other)), key=list(ranked).index)
    case = _Case(ranked[better], ranked[worse])
    reason = case.merits(case.better.name) or case.verdict
    return Contrast(better, worse, case.gap, reason, case.example())


def chance_of_holding(view: View, any_of: Collection[Tile], known: Tiles = Tiles()) -> Fraction:
    """The share of the opponent's possible hands that have at least one of these tiles.

    `known` are tiles that they are known to hold now.
    """
    check_view(view, "chance_of_holding", to_move=False)
    refuse_house_rules(view)
    if not set(known).isdisjoint(any_of):
        return Fraction(1)
    pool, size = view.they_may_hold.without(*known), view.their_size - len(known)
    # If I must say go, they hold a tile that fits, or play would have stopped.
    needed = view.fitting(pool) if must_go(view) and not view.fitting(known) else Tiles()

    def hands_without(*tiles: Tile) -> int:
        ruled_out = comb(len(pool.without(*tiles, *needed)), size) if needed else 0
        return comb(len(pool.without(*tiles)), size) - ruled_out

    if size < 0 or not hands_without():
        raise DominoError("No hand that your opponent could hold has all the known tiles.")
    return 1 - Fraction(hands_without(*any_of), hands_without())


def _choosing(view: View, asker: str) -> View:
    """The view, if it has a choice to make. Either seat may discard first."""
    if isinstance(view, cribbage.View) and view.phase == "discard" and not view.discarded:
        return replace(view, turn=view.seat)
    check_view(view, asker)
    return view


@lru_cache(maxsize=64)
def options(view: View) -> dict[Move, Option]:
    """Each of the view's moves, with the best for points first."""
    if isinstance(view, block.View):
        return {each.move: EnglishOption(view, each) for each in advise(view)}
    if view.phase == "play":
        return {each.move: TileOption(view, each) for each in pegging(view)}
    ranked = discards(view.hand, dealer=view.seat == view.dealer)
    return {each.tiles: DiscardOption(view, each) for each in ranked}


@lru_cache(maxsize=64)
def _hints(view: View) -> Ranking[Hint]:
    ranked = options(view)
    best, *others = ranked.values()
    found = [_hint_for_best(best, others), *(_hint_against(best, other) for other in others)]
    if isinstance(view, block.View) or not within_tables(view):
        return Ranking(found)
    odds: dict[Move, float] = {each.move: each.chance for each in chances(view)}
    likeliest, remarks = ranked[next(iter(odds))], {}
    if odds[likeliest.move] - odds[best.move] >= NOTICEABLE:
        remarks[likeliest.move] = (
            f"Points and the game disagree: {best.name} comes first on points, but "
            f"{likeliest.name} wins more often, {percent(odds[likeliest.move])} against "
            f"{percent(odds[best.move])}. {for_the_game(view, likeliest, best)}"
        )
    return Ranking(
        replace(hint, chance=odds[hint.move], for_the_game=remarks.get(hint.move, ""))
        for hint in found
    )


def _hint_for_best(best: Option, others: list[Option]) -> Hint:
    """It is set against the first of the others that is not close to it."""
    said, cases = best.describe(), (_Case(best, other) for other in others)
    against = next((case for case in cases if not case.is_close), None)
    if not against:
        why = "" if said else best.record(None)
    elif against.suffices:
        why = "" if said and against.facts[0].weight == DECISIVE else against.merits("it")
    else:
        why = best.record(against.worse)
    return Hint(best.move, best.value, f"{said} {why}".strip())


def _hint_against(best: Option, other: Option) -> Hint:
    case = _Case(best, other)
    verdict = case.verdict if case.gap else "It ties for best."
    why = " ".join(fact.drawback for fact in case.facts) or verdict
    return Hint(other.move, other.value, f"{other.describe()} {why}".strip(), case.example())


class _Case:
    """What can be said for the better of two moves."""

    def __init__(self, better: Option, worse: Option) -> None:
        self.better, self.worse, self.gap = better, worse, better.value - worse.value
        found = sorted(better.advantages(worse), key=lambda fact: -fact.weight)
        against = worse.advantages(better)
        lead = sum(fact.weight for fact in found) - sum(fact.weight for fact in against)
        self.is_close = abs(self.gap) < better.NEXT_TO_NOTHING and lead < DECISIVE / 2
        self.suffices = not self.is_close and lead > max(float(self.gap) / 4, 0)
        """Whether the simple facts outweigh those for the other move, and are not too slight."""
        self.facts = [] if self.is_close else found[: _MOST_FACTS if self.suffices else 1]

    @property
    def verdict(self) -> str:
        """What there is to say when there are no facts."""
        name, rival = self.better.name, self.worse.name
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
        return None if self.is_close or self.suffices else self.better.example(self.worse)
