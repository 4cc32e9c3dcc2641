"""What there is to say for and against a move, in the game's words.

Each remark is a fact that the player could check from their own seat. The ranking comes from the
search, not from these remarks.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import comb

from .. import block, cribbage
from .._words import SUITS, counted, listed
from ..cribbage.scoring import LIMIT, show_points
from ..tile import Tile, Tiles
from .advice import Advice
from .crib import Discard, totals
from .lookahead import they_may_hold, wins_game


def for_move(view: block.View, advice: Advice, best: Advice) -> str:
    """Why a move in the English game is good or poor."""
    tile = advice.move.tile
    if tile is None:
        return "None of your tiles fits, so you must say go."
    rest, line = view.hand.without(tile), view.line.after(advice.move)
    if not rest:
        return "This is your last tile, so you play out and score your opponent's pips."
    wins = f"{_share(advice.won, advice.hands)} your opponent may hold"
    merits = list(_merits(view, tile, line))
    if not line.moves(rest) and not line.moves(view.they_may_hold):
        left = counted(rest.pips, "pip")
        return f"{merits[0]} That blocks the game, and with {left} you are lighter than {wins}."
    drawbacks = list(_drawbacks(view, tile, line, best.move))
    record = f"With best play on both sides, it wins against {wins}."
    if advice.total == best.total:
        remarks = [*merits, *drawbacks[:1], record] if merits else [record, *drawbacks]
    else:
        remarks = [*merits[:1], *drawbacks, record]
    return " ".join(remarks[:2])


def _merits(view: block.View, tile: Tile, line: block.Line) -> Iterator[str]:
    rest, ends = view.hand.without(tile), set(line.ends)
    lacked = _suits(ends & view.they_lack)
    if ends <= view.they_lack:
        makes = "both ends" if len(ends) == 1 else "the ends"
        yield f"Your opponent said go on {lacked}, and this makes {makes} {lacked}."
    elif not line.moves(view.they_may_hold):
        yield f"Your opponent can have no {_suits(ends, 'or')}, and so cannot play."
    elif lacked:
        yield f"Your opponent said go on {lacked}, and this leaves {lacked} at one end."
    for end in sorted(ends, key=lambda end: -_held(rest, end))[:1]:
        if _held(rest, end) >= 2 and end in view.they_lack:
            yield f"You hold {_held(rest, end)} more {SUITS[end]} to follow with."
        elif _held(rest, end) >= 2:
            where = "both ends" if len(ends) == 1 else "one end"
            yield f"It leaves {SUITS[end]} at {where}, and you hold {_held(rest, end)} more."
    stuck, hands = _must_go(view, line)
    if hands <= 7 * stuck < 7 * hands:
        yield f"It forces a go from {_share(stuck, hands)} your opponent may hold."
    if all(tile.pips > other.pips for other in rest):
        yield f"It sheds your heaviest tile, with {counted(tile.pips, 'pip')}."
    if tile.is_double:
        yield "It sheds a double, which fits only one number."
    if len(ends) == 2 and all(_held(rest, end) for end in ends):
        yield f"You can still play at either end, on {_suits(ends, 'or')}."


def _drawbacks(view: block.View, tile: Tile, line: block.Line, best: block.Move) -> Iterator[str]:
    rest, ends, best_line = view.hand.without(tile), set(line.ends), view.line.after(best)
    if covered := (set(view.line.ends) - ends) & view.they_lack:
        yield f"It covers the {_suits(covered)}, on which your opponent said go."
    if _must_go(view, best_line)[0] == _must_go(view, line)[1] > _must_go(view, line)[0]:
        yield f"It may let your opponent play, where {best} would not."
    if bare := {end for end in ends if not _held(rest, end)}:
        if bare == ends:
            yield f"You would have no {_suits(bare, 'or')} left, and may have to say go."
        else:
            yield f"It leaves {_suits(bare)} at one end, and you would have none to play there."
    if best.tile and best.tile.pips > tile.pips:
        more = counted(best.tile.pips - tile.pips, "pip")
        yield f"It leaves {more} more in your hand than {best} does."
    for double in rest:
        if double.is_double and double[0] in tile and double[0] not in ends:
            yield f"It leaves you holding {double}, with no {SUITS[double[0]]} open for it."


def _must_go(view: block.View, line: block.Line) -> tuple[int, int]:
    """How many of the opponent's possible hands cannot follow, and how many there are in all."""
    pool = view.they_may_hold
    useless = sum(not line.moves(tile) for tile in pool)
    return comb(useless, view.their_size), comb(len(pool), view.their_size)


def for_discard(discard: Discard, dealer: bool, best: Discard) -> str:
    """What a discard keeps, and what it gives to the crib."""
    sure = show_points(totals(discard.kept))
    keeps = (
        f"It keeps {counted(sure, 'point') if sure else 'no points'} before the starter, "
        f"and your hand averages {float(discard.hand):.1f} with it"
    )
    if best.hand - discard.hand >= 0.5:
        keeps += f", where it could average {float(best.hand):.1f}"
    low, high = totals(discard.tiles)
    gift = "these two"
    if low == high or low + high == 15:
        gift = "this pair" if low == high else "this fifteen"
    elif high - low == 1:
        gift = "these two, which may start a run"
    whose = "Your crib" if dealer else "Your opponent's crib"
    return f"{keeps}. {whose} averages {float(discard.crib):.1f} with {gift}."


def for_tile(view: cribbage.View, tile: Tile | None) -> str:
    """What a tile scores in the play, and what it offers the opponent."""
    if tile is None:
        return "Every tile you hold would pass 31, so you must say go."
    pile = Tiles((*view.pile, tile))
    scored = cribbage.peg(pile).combinations
    makes = f"It makes {pile.pips}" + (f" and scores {listed(scored)}." if scored else ".")
    if wins_game(view, tile):
        return f"{makes} That takes you to {view.target}, and wins the game."
    if pile.pips == LIMIT:
        return f"{makes} The count starts again from 0."
    if not view.their_size:
        return f"{makes} Your opponent has no tiles left to reply with."
    pool = they_may_hold(view)
    replies = [cribbage.peg((*pile, reply)) for reply in pool if pile.pips + reply.pips <= LIMIT]
    if not replies:
        return f"{makes} Your opponent cannot play on it, so the last tile of this count is yours."
    threats = [reply for reply in replies if reply.total]
    if not threats:
        return (
            f"{makes} No tile that your opponent may hold makes a fifteen, pair, run or 31 on it."
        )
    kinds = listed(sorted({c.name for reply in threats for c in reply.combinations}), "or")
    return (
        f"{makes} Of the {counted(len(pool), 'tile')} that your opponent may hold, "
        f"{len(threats)} would then score {kinds}."
    )


def _held(hand: Tiles, number: int) -> int:
    return sum(number in tile for tile in hand)


def _suits(numbers: set[int], last: str = "and") -> str:
    return listed((SUITS[number] for number in sorted(numbers)), last)


def _share(part: int, whole: int) -> str:
    """So many of the hands, never rounded to all or none."""
    if part in (0, whole):
        return "every hand" if part else "none of the hands"
    if whole <= 100:
        return f"{part} of the {whole} hands"
    if not whole <= 100 * part <= 99 * whole:
        return f"{part:,} of the {whole:,} hands"
    return f"{part / whole:.0%} of the hands"
