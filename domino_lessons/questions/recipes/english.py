"""Recipes for the set and the English game."""

from __future__ import annotations

from collections import Counter

from ... import analysis, block
from ..generate import Spec, below, line_and_hand, played_at_random, some_tiles


def set_size(seed: str, level: int) -> Spec | None:
    """A set of another size than ours."""
    tops = ((2, 3, 4, 5, 7, 8), range(7, 13), range(11, 19))[level - 1]
    return {"kind": "set_size", "top": tops[below(len(tops), seed)]}


def ends_after(seed: str, level: int) -> Spec | None:
    """A move that changes an end."""
    if not (found := line_and_hand(seed, level)):
        return None
    line, hand = found
    moves = [move for move in line.moves(hand) if move.tile and not move.tile.is_double]
    if not moves:
        return None
    return {
        "kind": "ends_after",
        "line": str(line),
        "tile": str(moves[0].tile),
        "end": moves[0].end,
    }


def still_needed(seed: str, level: int) -> Spec | None:
    """A score sheet on which both players have scored, and neither has won."""
    winners = ["AB"[below(2, f"{seed}/winner/{i}")] for i in range(level + 2)]
    points = [3 + below(10 * level + 10, f"{seed}/points/{i}") for i in range(level + 2)]
    totals = Counter[str]()
    for winner, scored in zip(winners, points, strict=True):
        totals[winner] += scored
    if len(totals) < 2 or max(totals.values()) >= 100:
        return None
    deals = [f"{winner} {scored}" for winner, scored in zip(winners, points, strict=True)]
    return {"kind": "still_needed", "deals": deals}


def line_score(seed: str, level: int) -> Spec | None:
    """A whole deal from short hands, written down as the book writes it."""
    size = 2 + level
    mixed = some_tiles(seed, 2 * size)
    deal = start = block.Deal.start(mixed[:size], mixed[size:])
    while deal.moves:
        deal = deal.play(deal.moves[below(len(deal.moves), f"{seed}/{len(deal.log)}")])
    assert deal.result
    if len(deal.line.laid) <= size or deal.result.winner is None:
        return None
    a, b = map(str, start.hands)
    return {"kind": "line_score", "a": a, "b": b, "moves": " ".join(map(str, deal.log))}


def longest_suit(seed: str, level: int) -> Spec | None:
    """A hand with one longest suit, which is closer to the next at a higher level."""
    hand = some_tiles(seed, 7)
    *_, second, first = sorted(sum(number in tile for tile in hand) for number in range(7))
    fair = (first, second) == ((4, 2), (4, 3), (3, 2))[level - 1]
    return {"kind": "longest_suit", "hand": str(hand)} if fair else None


def best_face_up(seed: str, level: int) -> Spec | None:
    """An ending in which just one move is best, and the choice matters."""
    history = played_at_random(seed).history
    deal = next((each for each in history if sum(map(len, each.hands)) == 3 + level), None)
    if not deal or len({move.tile for move in deal.moves}) < 2:
        return None
    *_, second, best = sorted(-analysis.solve(deal.play(move)).value for move in deal.moves)
    if best - second < 3:
        return None
    mine, theirs = deal.hands[deal.turn], deal.hands[1 - deal.turn]
    return {"kind": "best_face_up", "line": str(deal.line), "a": str(mine), "b": str(theirs)}
