"""Recipes for reading the table, pegging well and playing to the score."""

from itertools import combinations

from ... import block
from ...analysis import thumb
from ...cribbage.scoring import LIMIT
from ...tile import DOUBLE_SIX, Tiles
from ..generate import Spec, below, played_at_random, some_tiles


def _middle_game(seed: str, level: int) -> tuple[block.View, Spec] | None:
    """A seat's turn, and its keys. At level 3 the opponent has said go, and below it has not."""
    deal = played_at_random(seed, 1 + 2 * level)
    view = deal.view(deal.turn)
    if len(view.moves) < 2 or bool(view.they_lack) != (level == 3):
        return None
    return view, {"line": str(view.line), "hand": str(view.hand), "lacks": sorted(view.they_lack)}


def still_out(seed: str, level: int) -> Spec | None:
    """A suit that is both in the line and in the hand."""
    deal, number = played_at_random(seed, 2 + 2 * level), below(7, f"{seed}/suit")
    hand = deal.hands[deal.turn]
    if deal.result or not all(any(number in t for t in each) for each in (hand, deal.line.tiles)):
        return None
    return {"kind": "still_out", "line": str(deal.line), "hand": str(hand), "number": number}


def count_answers(seed: str, level: int) -> Spec | None:
    """A move that can be answered."""
    if not (found := _middle_game(seed, level)):
        return None
    view, keys = found
    move = view.moves[0]
    if not thumb.answers(view, move):
        return None
    return {"kind": "count_answers", **keys, "tile": str(move.tile), "end": move.end}


def fewest_answers(seed: str, level: int) -> Spec | None:
    """Three moves or more, of which one leaves fewer answers than the rest."""
    if not (found := _middle_game(seed, level)):
        return None
    view, keys = found
    counts = sorted(len(thumb.answers(view, move)) for move in view.moves)
    return {"kind": "fewest_answers", **keys} if counts[2:] and counts[0] < counts[1] else None


def hidden_weight(seed: str, level: int) -> Spec | None:
    """A hand whose mean is a whole number of pips, or at level 3 a half, and not six a tile."""
    deal = played_at_random(seed, 9 - level)
    view = deal.view(deal.turn)
    if deal.result or not view.they_lack or view.their_size < 2:
        return None
    weight = thumb.their_weight(view)
    if weight.denominator != (1, 1, 2)[level - 1] or weight == 6 * view.their_size:
        return None
    keys = {"line": str(view.line), "hand": str(view.hand), "lacks": sorted(view.they_lack)}
    return {"kind": "hidden_weight", **keys, "holds": view.their_size}


def _count(seed: str, laid: int, held: int) -> tuple[Tiles, Tiles, Tiles, Spec]:
    """A count, a hand, the unseen tiles, and their keys. Two discards and a starter are seen."""
    mixed = some_tiles(seed, 3 + held + laid)
    hand, pile = Tiles(sorted(mixed[3 : 3 + held], key=sum)), Tiles(mixed[3 + held :])
    keys = {"played": str(pile), "hand": str(hand), "seen": str(Tiles(mixed[:3]))}
    return pile, hand, DOUBLE_SIX.without(*mixed), keys


def count_outs(seed: str, level: int) -> Spec | None:
    """A count that some unseen tiles can peg on."""
    pile, _, unseen, keys = _count(seed, laid=level, held=4 - (level + 1) // 2)
    return (
        {"kind": "count_outs", **keys} if pile.pips < LIMIT and thumb.outs(pile, unseen) else None
    )


def mean_reply(seed: str, level: int) -> Spec | None:
    """The same counts, for their mean."""
    spec = count_outs(seed, level)
    return spec and {**spec, "kind": "mean_reply"}


def _safest(seed: str, level: int, traps: bool) -> Spec | None:
    pile, hand, unseen, keys = _count(seed, laid=level - 1, held=3 if level == 3 else 4)
    if pile.pips + hand[-1].pips >= LIMIT or thumb.outs(pile, hand):
        return None
    plain = {tile: len(thumb.outs((*pile, tile), unseen)) for tile in hand}
    baited = {t: len(thumb.open_outs((*pile, t), unseen, hand.without(t))) for t in hand}
    counts = baited if traps else plain
    best = [tile for tile in hand if counts[tile] == min(counts.values())]
    if len({tile.pips for tile in best}) > 1 or (traps and plain[best[0]] == min(plain.values())):
        return None
    return {"kind": "fewest_outs", **keys, "traps": traps}


def fewest_outs(seed: str, level: int) -> Spec | None:
    """A turn with nothing to peg, and one safest total."""
    return _safest(seed, level, traps=False)


def trap(seed: str, level: int) -> Spec | None:
    """A turn in which a trap changes the choice."""
    return _safest(seed, level, traps=True)


def _six(seed: str) -> tuple[Tiles, Tiles]:
    six = Tiles(sorted(some_tiles(seed, 6), key=sum))
    return six, DOUBLE_SIX.without(*six)


def hand_chance(seed: str, level: int) -> Spec | None:
    """A hand that some starters bring to enough, but not most."""
    (six, unseen), need = _six(seed), 2 + 2 * level + below(2, f"{seed}/need")
    thrown = Tiles((six[0], six[-1]))
    if not 2 <= len(thumb.starters_making(need, six.without(*thrown), unseen)) <= 16:
        return None
    return {"kind": "hand_chance", "six": str(six), "discard": str(thrown), "need": need}


def surest_discard(seed: str, level: int) -> Spec | None:
    """Six tiles with one surest hand. At level 1, it needs no starter at all."""
    (six, unseen), need = _six(seed), 3 + 2 * level + below(2, f"{seed}/need")
    *_, second, best = sorted(
        len(thumb.starters_making(need, kept, unseen)) for kept in combinations(six, 4)
    )
    if best < second + 3 or (best == len(unseen)) != (level == 1):
        return None
    return {"kind": "surest_discard", "six": str(six), "need": need}


def two_ways(seed: str, level: int) -> Spec | None:
    """Chances in steps of ten. Below level 3, a good starter wins outright."""
    starters = 2 + below(19, f"{seed}/starters")
    good = 100 if level < 3 else 60 + 10 * below(4, f"{seed}/good")
    bad = 10 + (10 if level == 1 else 5) * below(4, f"{seed}/bad")
    return (
        None if starters == 11 else {"kind": "two_ways", "starters": starters, "wins": [good, bad]}
    )
