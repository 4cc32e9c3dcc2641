"""What can be said for a discard, by its hand and crib, or for a tile, by the rest of its count."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from .._support.words import capital, counted, listed
from ..cribbage import Play, View, peg
from ..cribbage.play import playable
from ..cribbage.scoring import LIMIT
from ..tile import Tile, Tiles
from .crib import Discard, Pegging, draws, pegging, points, points_now, totals, wins_game
from .options import DECISIVE, Difference, Example, Option, share, short_share

_WORTH_SAYING = 0.05
"""A smaller difference would vanish when written to one decimal place."""
_HANDS_TRIED = 40
NO_SIMPLE_FACT = (
    "The chance allows for that, for what an opponent tends to keep, and for the whole play."
)


class DiscardOption(Option):
    """Two tiles for the crib. The hand and the crib always account for a gap."""

    def __init__(self, view: View, discard: Discard) -> None:
        super().__init__(view, discard.tiles, discard.value)
        self.discard, self.dealer = discard, view.seat == view.dealer
        self.whose = "your crib" if self.dealer else "your opponent's crib"

    def describe(self) -> str:
        sure = points_now(self.view, self.move)
        low, high = totals(self.move)
        gift = "these two"
        if low == high or low + high == 15:
            gift = "this pair" if low == high else "this fifteen"
        elif high - low == 1:
            gift = "these two, which may start a run"
        return (
            f"It keeps {counted(sure, 'point') if sure else 'no points'} before the starter, "
            f"and your hand averages {float(self.discard.hand):.1f} with it. "
            f"{capital(self.whose)} averages {float(self.discard.crib):.1f} with {gift}."
        )

    def advantages(self, other: Self) -> Iterator[Difference]:
        if (hand := float(self.discard.hand - other.discard.hand)) >= _WORTH_SAYING:
            yield Difference(
                hand,
                f"{{it}} keeps a hand worth {hand:.1f} more than {other.name} does.",
                f"Your hand could average {float(self.discard.hand):.1f}, by {self.name}.",
            )
        if (crib := float(self.value - other.value) - hand) >= _WORTH_SAYING:
            more, less = ("more", "less") if self.dealer else ("less", "more")
            yield Difference(
                crib,
                f"{{it}} gives {self.whose} {crib:.1f} {more} than {other.name} does.",
                f"It gives {self.whose} {crib:.1f} {less} than {self.name} does.",
            )


class TileOption(Option):
    """What one of my tiles, or go, would score, and what it would offer the opponent."""

    def __init__(self, view: View, found: Pegging) -> None:
        super().__init__(view, found.move, found.mean)
        pile = Tiles((*view.pile, found.move)) if found.move else view.pile
        self.scored, self.wins = peg(pile), wins_game(view, found.move)
        pool, goes_on = view.they_may_hold, pile.pips < LIMIT
        fitting = playable(pool, pile.pips) if goes_on and view.their_size else Tiles()
        replies = {reply.pips: peg((*pile, reply)) for reply in fitting}
        threats = {found.name for reply in replies.values() for found in reply.combinations}
        self.threats = listed(sorted(threats), "or")
        offers = {total: reply.total for total, reply in replies.items()}
        hands = draws(pool, view.their_size)
        self.hands = hands.total()
        taken = (n * max((offers.get(t, 0) for t in held), default=0) for held, n in hands.items())
        self.reply = sum(taken) / self.hands
        """The most that the opponent can score with the next tile, on average."""
        self.stuck = sum(n for held, n in hands.items() if goes_on and not offers.keys() & held)
        """How many of their possible hands cannot follow, and so give me the go."""

    def describe(self) -> str:
        if self.move is None:
            return "Every tile you hold would pass 31, so you must say go."
        scores = f" and scores {listed(self.scored.combinations)}" if self.scored.total else ""
        wins = f" That takes you to {self.view.target}, and wins the game." if self.wins else ""
        return f"It makes {self.scored.tiles.pips}{scores}.{wins}"

    def advantages(self, other: Self) -> Iterator[Difference]:
        if self.wins and not other.wins:
            yield Difference(
                DECISIVE, "{it} ends the game now.", f"{self.name} would win the game."
            )
        if (more := self.scored.total - other.scored.total) > 0:
            yield Difference(
                more,
                f"{{it}} pegs {more} more at once than {other.name} does.",
                f"{self.name} would peg {more} more at once.",
            )
        if (safer := other.reply - self.reply) >= 2 * _WORTH_SAYING:
            little = f"{self.reply:.1f}" if self.reply else "nothing"
            yield Difference(
                safer,
                f"Your opponent's reply to {{it}} averages {little}, "
                f"where {other.name} offers {other.threats} and gives away {other.reply:.1f}.",
                f"It offers {other.threats}, so your opponent's reply averages {other.reply:.1f}. "
                f"After {self.name} it averages {little}.",
            )
        if (goes := (self.stuck - other.stuck) / self.hands) >= 2 * _WORTH_SAYING:
            yield Difference(
                2 * goes,
                f"{{it}} wins the go against {share(self.stuck, self.hands)}, "
                f"and {other.name} against {short_share(other.stuck, self.hands)}.",
                f"It shuts out {share(other.stuck, self.hands)}, where {self.name} shuts out "
                f"{short_share(self.stuck, self.hands)} and so wins the go more often.",
            )

    def record(self, other: Self | None) -> str:
        return "It does best over the rest of this count." if other else ""

    def example(self, other: Self) -> Example | None:
        """The likeliest totals against which this tile pegs more."""
        view, pool = self.view, self.view.they_may_hold
        for held, _ in draws(pool, view.their_size).most_common(_HANDS_TRIED):
            hand = Tiles()
            for total in held:
                hand = Tiles((*hand, next(t for t in pool.without(*hand) if t.pips == total)))
            (first, won), (second, lost) = (_pegged_out(view, hand, o.move) for o in (self, other))
            if won > lost:
                return Example(hand, (first, second), (won, lost))
        return None


def for_the_game(view: View, likeliest: Option, richest: Option) -> str:
    """Why the move that wins most often is not the one that scores most."""
    need, theirs = (view.target - view.scores[seat] for seat in (view.seat, 1 - view.seat))
    needs = f"You need {need} and your opponent {theirs}"
    if isinstance(likeliest, DiscardOption) and isinstance(richest, DiscardOption):
        spreads = likeliest.discard.spread, richest.discard.spread
        often, seldom = (sum(n for got, n in each.items() if got >= need) for each in spreads)
        if often > seldom:
            return (
                f"{needs}. The hand that it keeps makes {need} with {often} of the 22 "
                f"starters, and the other with {seldom}."
            )
    fact = max(likeliest.advantages(richest), key=lambda fact: fact.weight, default=None)
    return f"{needs}. {capital(fact.merit.format(it=likeliest.name)) if fact else NO_SIMPLE_FACT}"


def _pegged_out(view: View, theirs: Tiles, tile: Tile) -> tuple[str, int]:
    """The rest of the count as `pegging` imagines it, in words, and my points less theirs."""
    me = view.seat
    hands = (view.hand, theirs) if me == 0 else (theirs, view.hand)
    play = Play(hands, me, view.pile, view.log).play(tile)
    while play.pile:
        pile = tuple(map(sum, play.pile))
        if not play.playable:
            play = play.go()
        elif play.turn != me:
            play = play.play(max(play.playable, key=lambda t: (points((*pile, t.pips)), t.pips)))
        else:
            left = len(play.hands[1 - me])
            seen = replace(view, hand=play.hands[me], pile=play.pile, log=play.log, their_size=left)
            best = pegging(seen)[0].move
            assert best
            play = play.play(best)
    turns = [turn for turn in play.log[len(view.log) :] if turn.tile]
    said = (
        f"{'you' if turn.seat == me else 'they'} {turn.tile}"
        + (f" ({listed(turn.combinations)})" if turn.combinations else "")
        for turn in turns
    )
    mine, others = (sum(t.points for t in turns if t.seat == seat) for seat in (me, 1 - me))
    return f"{', '.join(said).capitalize()}: you peg {mine} and they peg {others}.", mine - others
