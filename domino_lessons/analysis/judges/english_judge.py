"""The English game: a move is worth its mean open value."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from math import comb

from ..._support.words import SUITS, counted, listed, spelled
from ...block import GO, Deal, Move, View
from ...position.games import Move as AnyMove
from ..advice import Advice, advise, every_hand, vectors
from ..face_up import solve
from .base import DECISIVE, Difference, Example, share, short_share

COSTS = (1.0, 3.0, 8.0)


def values(view: View) -> dict[AnyMove, Fraction]:
    return {advice.move: advice.mean for advice in advise(view)}


def name(view: View, move: Move) -> str:
    if move.tile is None or len(view.line.moves(move.tile)) < 2:
        return str(move.tile or move)
    return f"{move.tile} against the {move.end}"


def describe(view: View, move: Move) -> str:
    after = _Option(view, move, "")
    if move == GO:
        return "None of your tiles fits, so you must say go."
    if not after.rest:
        return "This is your last tile, so you play out and score your opponent's pips."
    if after.blocks:
        lighter = share(after.advice.won, after.advice.hands)
        shut = f"Your opponent can have no {_suits(after.ends)}, and so cannot play."
        if after.ends <= view.they_lack:
            shut = _said_go(after.ends).format(it="this")
        return (
            f"{shut} That blocks the game, and with {counted(after.rest.pips, 'pip')} "
            f"you are lighter than {lighter} your opponent may hold."
        )
    return ""


def differences(view: View, move: Move, other: Move) -> Iterator[Difference]:
    good, poor = (_Option(view, each, name(view, each)) for each in (move, other))
    for compared in (_blocking, _shutting_out, _following, _doubles, _suits_kept, _pips):
        if difference := compared(good, poor):
            yield difference


def record(view: View, move: Move, other: Move | None) -> str:
    mine = _Option(view, move, "").advice
    wins = (
        f"With best play on both sides, it wins against {share(mine.won, mine.hands)} "
        "your opponent may hold"
    )
    if other is None:
        return f"{wins}."
    rival, won = name(view, other), _Option(view, other, "").advice.won
    if short_share(won, mine.hands) != short_share(mine.won, mine.hands) and won < mine.won:
        return f"{wins}, and {rival} against {short_share(won, mine.hands)}."
    return f"It wins no more often than {rival}, but its wins are larger or its losses smaller."


def example(view: View, better: Move, worse: Move) -> Example:
    """Of the hands that favour the better move, the one nearest to both moves' means."""
    good, poor = vectors(view)[better], vectors(view)[worse]
    unusual = abs(good - good.mean()) + abs(poor - poor.mean())
    unusual[good <= poor] = float("inf")
    hand = next(islice(every_hand(view), int(unusual.argmin()), None))
    deal = Deal((view.hand, hand), line=view.line)
    (first, won), (second, lost) = (_played_out(deal, move) for move in (better, worse))
    return Example(hand, (first, second), (won, lost))


def hindsight(view: View, then: Deal, later: Deal) -> dict[AnyMove, int]:
    return {move: -solve(then.play(move)).value for move in then.moves}


def _played_out(deal: Deal, move: Move) -> tuple[str, int]:
    """The best line after my move, in words, and my score at its end."""
    solution = solve(deal.play(move))
    turns = (f"{'they' if i % 2 else 'you'} {m}" for i, m in enumerate((move, *solution.line)))
    result = deal.replay((move, *solution.line)).result
    assert result
    value = result.value(0)
    ending = f"{'you' if value > 0 else 'they'} play out"
    if result.kind != "out":
        ending = "the game is blocked"
    score = f"you {'win' if value > 0 else 'lose'} {abs(value)}" if value else "nobody scores"
    return f"{', '.join(turns).capitalize()}: {ending}, and {score}.", value


class _Option:
    """How things would stand after one of my moves."""

    def __init__(self, view: View, move: Move, name: str) -> None:
        self.view, self.move, self.name = view, move, name
        self.rest = view.hand.without(move.tile) if move.tile else view.hand
        line = view.line.after(move)
        self.ends = set(line.ends)
        self.followers = sum(bool(line.moves(tile)) for tile in self.rest)
        """How many of my other tiles fit."""
        useless = sum(not line.moves(tile) for tile in view.they_may_hold)
        self.stuck = comb(useless, view.their_size)
        """How many of the opponent's possible hands cannot follow."""
        self.hands = comb(len(view.they_may_hold), view.their_size)
        self.blocks = not self.followers and self.stuck == self.hands
        self.numbers = {half for tile in self.rest for half in tile}
        self.is_double = bool(move.tile and move.tile.is_double)

    @property
    def advice(self) -> Advice:
        return next(advice for advice in advise(self.view) if advice.move == self.move)


def _blocking(good: _Option, poor: _Option) -> Difference | None:
    if good.blocks and not poor.blocks and good.advice.total > max(poor.advice.total, 0):
        return Difference(
            DECISIVE,
            "{it} blocks the game while you are likely to be the lighter, and so to score both "
            "hands.",
            f"It passes up the block by {good.name}, which is likely to win both hands' pips.",
        )
    if poor.blocks and not good.blocks and poor.advice.total < min(good.advice.total, 0):
        return Difference(
            DECISIVE,
            f"{{it}} keeps the game open, where {poor.name} blocks it with too heavy a hand.",
            f"A lost block costs both hands, and {good.name} keeps the game open.",
        )
    return None


def _shutting_out(good: _Option, poor: _Option) -> Difference | None:
    lack = good.view.they_lack
    more = (good.stuck - poor.stuck) / good.hands
    if more < 0.05:
        return None
    often, seldom = (short_share(each.stuck, good.hands) for each in (good, poor))
    merit = (
        f"{{it}} forces a go from {share(good.stuck, good.hands)} your opponent may hold, "
        f"and {poor.name} from {seldom}."
    )
    drawback = (
        f"It forces a go from {share(poor.stuck, good.hands)} your opponent may hold, "
        f"where {good.name} forces one from {often}."
    )
    if good.ends <= lack:
        merit = _said_go(good.ends)
    if covered := (good.ends & set(good.view.line.ends) & lack) - poor.ends:
        drawback = f"It covers the {_suits(covered)}, on which your opponent said go."
    return Difference(12 * more, merit, drawback)


def _said_go(ends: set[int]) -> str:
    which = "both ends" if len(ends) == 1 else "the ends"
    return f"Your opponent said go on {_suits(ends)}, and {{it}} makes {which} {_suits(ends)}."


def _following(good: _Option, poor: _Option) -> Difference | None:
    if good.followers <= poor.followers:
        return None
    fitted, many = _suits(good.ends & good.numbers), spelled(good.followers)
    few = f"only {spelled(poor.followers)}" if poor.followers else "none"
    return Difference(
        2.5 * (good.followers - poor.followers),
        f"{{it}} leaves {fitted} open, so {many} of your other tiles would fit. "
        f"After {poor.name}, {few} would.",
        f"It leaves {_suits(poor.ends)} open, which {few} of your other tiles would fit. "
        f"After {good.name}, {many} would.",
    )


def _doubles(good: _Option, poor: _Option) -> Difference | None:
    if not good.is_double or poor.is_double:
        return None
    return Difference(
        3,
        "{it} sheds a double, which fits only one number and so is hard to play later.",
        f"It leaves you holding {good.name}, a double, which is hard to play later.",
    )


def _suits_kept(good: _Option, poor: _Option) -> Difference | None:
    if len(good.numbers) <= len(poor.numbers):
        return None
    lost = good.numbers - poor.numbers
    return Difference(
        2 * (len(good.numbers) - len(poor.numbers)),
        f"{{it}} keeps {_suits(lost)} in your hand, where {poor.name} gives up the last of them.",
        f"It gives up the last of your {_suits(lost)}, so you could answer fewer numbers.",
    )


def _pips(good: _Option, poor: _Option) -> Difference | None:
    lighter = poor.rest.pips - good.rest.pips
    if lighter <= 0:
        return None
    pips = counted(lighter, "pip")
    return Difference(
        0.4 * lighter,
        f"{{it}} sheds {pips} more than {poor.name} does.",
        f"It leaves {pips} more in your hand than {good.name} does.",
    )


def _suits(numbers: Iterable[int]) -> str:
    return listed(SUITS[number] for number in sorted(numbers))
