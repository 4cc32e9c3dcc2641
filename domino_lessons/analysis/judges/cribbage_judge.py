"""Cribbage: a discard is judged by the hand and the crib, and a tile by the rest of its count."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from ..._support.words import capital, counted, listed
from ...cribbage import Play, Round, View, count, peg
from ...cribbage.play import playable
from ...cribbage.scoring import LIMIT, Totals, show_points
from ...errors import DominoError
from ...position.games import Move
from ...tile import Tile, Tiles
from ..crib import Discard, discards, draws, totals
from ..lookahead import face_up, pegging, points, wins_game
from .base import DECISIVE, Difference, Example, share, short_share

_WORTH_SAYING = 0.05
"""A smaller difference would vanish when written to one decimal place."""
_HANDS_TRIED = 40
NO_SIMPLE_FACT = (
    "The chance allows for that, for what an opponent tends to keep, and for the whole play."
)


COSTS = (0.5, 1.5, 3.5)


def values(view: View) -> dict[Move, Fraction]:
    if view.phase == "play":
        return {each.move: each.mean for each in pegging(view)}
    if view.phase != "discard" or view.discarded:
        raise DominoError("There is nothing to choose now: hints are for the discard and the play.")
    return {two: each.value for two, each in _discards(view).items()}


def for_the_game(view: View, likeliest: Move, richest: Move) -> str:
    """Why the move that wins most often is not the one that scores most."""
    need, theirs = (view.target - view.scores[seat] for seat in (view.seat, 1 - view.seat))
    needs = f"You need {need} and your opponent {theirs}"
    if isinstance(likeliest, Tiles) and isinstance(richest, Tiles):
        spreads = (_discards(view)[two].spread for two in (likeliest, richest))
        often, seldom = (sum(n for got, n in each.items() if got >= need) for each in spreads)
        if often > seldom:
            return (
                f"{needs}. The hand that it keeps makes {need} with {often} of the 22 "
                f"starters, and the other with {seldom}."
            )
    if facts := list(differences(view, likeliest, richest)):
        merit = max(facts, key=lambda fact: fact.weight).merit
        return f"{needs}. {capital(merit.format(it=name(view, likeliest)))}"
    return f"{needs}. {NO_SIMPLE_FACT}"


def name(view: View, move: Move) -> str:
    return f"discarding {listed(move)}" if isinstance(move, Tiles) else str(move or "go")


def describe(view: View, move: Tiles | Tile | None) -> str:
    if move is None:
        return "Every tile you hold would pass 31, so you must say go."
    if isinstance(move, Tiles):
        return _describe_discard(view, _discards(view)[move])
    pile = Tiles((*view.pile, move))
    scored = peg(pile).combinations
    makes = f"It makes {pile.pips}" + (f" and scores {listed(scored)}." if scored else ".")
    if wins_game(view, move):
        return f"{makes} That takes you to {view.target}, and wins the game."
    return makes


def differences(view: View, move: Move, other: Move) -> Iterator[Difference]:
    if isinstance(move, Tiles) and isinstance(other, Tiles):
        yield from _between_discards(view, _discards(view)[move], _discards(view)[other])
    elif isinstance(move, Tile) and isinstance(other, Tile):
        yield from _between_tiles(_Lay(view, move), _Lay(view, other))


def record(view: View, move: Move, other: Move) -> str:
    if other is None or view.phase != "play":
        return ""
    return "It does best over the rest of this count."


def example(view: View, better: Move, worse: Move) -> Example | None:
    """The likeliest totals against which the better tile pegs more."""
    if not (isinstance(better, Tile) and isinstance(worse, Tile)):
        return None
    pool = view.they_may_hold
    for held, _ in draws(pool, view.their_size).most_common(_HANDS_TRIED):
        hand = _with_totals(pool, held)
        (first, won), (second, lost) = (_pegged_out(view, hand, t) for t in (better, worse))
        if won > lost:
            return Example(hand, (first, second), (won, lost))
    return None


def hindsight(view: View, then: Round, later: Round) -> dict[Move, int]:
    seat, play = view.seat, then.pegging
    if play is None:
        return {two: _shows(later, seat, two) for two in _discards(view)}
    lead = play.points[seat] - play.points[1 - seat]
    afters: dict[Move, Play] = {tile: play.play(tile) for tile in play.playable}
    return {t: face_up(after, seat) - lead for t, after in (afters or {None: play.go()}).items()}


# The discard.


@lru_cache(maxsize=8)
def _discards(view: View) -> dict[Tiles, Discard]:
    return {each.tiles: each for each in discards(view.hand, view.seat == view.dealer)}


def _whose_crib(view: View) -> str:
    return "your crib" if view.seat == view.dealer else "your opponent's crib"


def _describe_discard(view: View, discard: Discard) -> str:
    sure = show_points(totals(discard.kept))
    low, high = totals(discard.tiles)
    gift = "these two"
    if low == high or low + high == 15:
        gift = "this pair" if low == high else "this fifteen"
    elif high - low == 1:
        gift = "these two, which may start a run"
    return (
        f"It keeps {counted(sure, 'point') if sure else 'no points'} before the starter, "
        f"and your hand averages {float(discard.hand):.1f} with it. "
        f"{_whose_crib(view).capitalize()} averages {float(discard.crib):.1f} with {gift}."
    )


def _between_discards(view: View, good: Discard, poor: Discard) -> Iterator[Difference]:
    named, rival = (f"discarding {listed(each.tiles)}" for each in (good, poor))
    hand = float(good.hand - poor.hand)
    if hand >= _WORTH_SAYING:
        yield Difference(
            hand,
            f"{{it}} keeps a hand worth {hand:.1f} more than {rival} does.",
            f"Your hand could average {float(good.hand):.1f}, by {named}.",
        )
    crib = float(good.value - poor.value) - hand
    if crib >= _WORTH_SAYING:
        more, less = ("more", "less") if view.seat == view.dealer else ("less", "more")
        whose = _whose_crib(view)
        yield Difference(
            crib,
            f"{{it}} gives {whose} {crib:.1f} {more} than {rival} does.",
            f"It gives {whose} {crib:.1f} {less} than {named} does.",
        )


def _shows(end: Round, seat: int, two: Tiles) -> int:
    """The hand, plus or minus the crib, with the real starter and the other's real discard."""
    hand = count((*end.dealt[seat].without(*two), end.cut)).total
    crib = count((*two, *end.discards[1 - seat], end.cut)).total
    return hand + crib if seat == end.dealer else hand - crib


# The play.


class _Lay:
    """What one of my tiles would score, and what it would offer the opponent."""

    def __init__(self, view: View, tile: Tile) -> None:
        pile = Tiles((*view.pile, tile))
        self.tile, self.points, self.wins = tile, peg(pile).total, wins_game(view, tile)
        pool = view.they_may_hold
        fitting = playable(pool, pile.pips) if pile.pips < LIMIT and view.their_size else Tiles()
        replies = [peg((*pile, reply)) for reply in fitting]
        self.threats = listed(sorted({c.name for r in replies for c in r.combinations}), "or")
        offers = {reply.pips: scored.total for reply, scored in zip(fitting, replies, strict=True)}
        hands = draws(pool, view.their_size)
        self.hands = hands.total()
        taken = (n * max((offers.get(t, 0) for t in held), default=0) for held, n in hands.items())
        self.reply = sum(taken) / self.hands
        """The most that the opponent can score with the next tile, on average."""
        self.stuck = sum(n for held, n in hands.items() if offers.keys().isdisjoint(held))
        """How many of their possible hands cannot follow, and so give me the go."""
        if pile.pips == LIMIT:
            self.stuck = 0


def _between_tiles(good: _Lay, poor: _Lay) -> Iterator[Difference]:
    if good.wins and not poor.wins:
        yield Difference(DECISIVE, "{it} ends the game now.", f"{good.tile} would win the game.")
    if (more := good.points - poor.points) > 0:
        yield Difference(
            more,
            f"{{it}} pegs {more} more at once than {poor.tile} does.",
            f"{good.tile} would peg {more} more at once.",
        )
    if (safer := poor.reply - good.reply) >= 2 * _WORTH_SAYING:
        little = f"{good.reply:.1f}" if good.reply else "nothing"
        yield Difference(
            safer,
            f"Your opponent's reply to {{it}} averages {little}, "
            f"where {poor.tile} offers {poor.threats} and gives away {poor.reply:.1f}.",
            f"It offers {poor.threats}, so your opponent's reply averages {poor.reply:.1f}. "
            f"After {good.tile} it averages {little}.",
        )
    if (goes := (good.stuck - poor.stuck) / good.hands) >= 2 * _WORTH_SAYING:
        often, seldom = (short_share(each.stuck, good.hands) for each in (good, poor))
        yield Difference(
            2 * goes,
            f"{{it}} wins the go against {share(good.stuck, good.hands)} your opponent may hold, "
            f"and {poor.tile} against {seldom}.",
            f"It shuts out {share(poor.stuck, good.hands)} your opponent may hold, "
            f"where {good.tile} shuts out {often} and so wins the go more often.",
        )


def _with_totals(pool: Tiles, wanted: Totals) -> Tiles:
    hand: list[Tile] = []
    for total in wanted:
        hand.append(next(tile for tile in pool.without(*hand) if tile.pips == total))
    return Tiles(hand)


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
