"""Recipes for the set and the English game."""

from collections import Counter

from ... import analysis, block
from ..generate import Spec, as_spec, below, line_and_hand, played_at_random, some_tiles


def pips(seed: str, level: int) -> Spec | None:
    """A hand of middling weight, with one double."""
    hand = some_tiles(seed, 2 * level + 1)
    doubles = sum(tile.is_double and tile.pips > 0 for tile in hand)
    middling = abs(hand.pips - 6 * len(hand)) <= 4
    return as_spec("pips", hand=hand) if doubles == 1 and middling else None


def suit(seed: str, level: int) -> Spec | None:
    """Some tiles, of which a few are in one suit."""
    among, number = some_tiles(seed, 4 + 3 * level), below(7, seed)
    fair = sum(number in tile for tile in among) == level + 1
    return as_spec("suit", number=number, among=among) if fair else None


def total(seed: str, level: int) -> Spec | None:
    """Some tiles, of which two or three have one total."""
    among, pips = some_tiles(seed, 4 + 3 * level), 4 + below(5, seed)
    fair = sum(tile.pips == pips for tile in among) == (2, 2, 3)[level - 1]
    return as_spec("total", pips=pips, among=among) if fair else None


def fits(seed: str, level: int) -> Spec | None:
    """A hand that can play at both ends."""
    if not (found := line_and_hand(seed, level)):
        return None
    line, hand = found
    fitting = {move.tile for move in line.moves(hand)}
    fair = len(fitting) == (2, 3, 3)[level - 1] and len({m.end for m in line.moves(hand)}) == 2
    return as_spec("fits", line=line, hand=hand) if fair else None


def any_move(seed: str, level: int) -> Spec | None:
    """A hand with one legal move, or none."""
    found = line_and_hand(seed, level)
    if not found or len(found[0].moves(found[1])) > 1:
        return None
    return as_spec("any_move", line=found[0], hand=found[1])


def both_ends(seed: str, level: int) -> Spec | None:
    """A hand with the tile that joins the two ends' numbers."""
    found = line_and_hand(seed, level)
    if not found or tuple(sorted(found[0].ends, reverse=True)) not in found[1]:
        return None
    line, hand = found
    return as_spec("both_ends", line=line, hand=hand, number=line.ends[below(2, seed)])


def ruled_out(seed: str, level: int) -> Spec | None:
    """Unseen tiles, of which some fit each end."""
    spec = fits(seed, level)
    return spec and as_spec("ruled_out", line=spec["line"], among=spec["hand"])


def shut(seed: str, level: int) -> Spec | None:
    """A block that the mover wins, when another move would play on."""
    deal = played_at_random(seed)
    before, result = deal.history[-1], deal.result
    assert result
    won_block = (result.kind, result.winner) == ("block", before.turn)
    if not won_block or len(before.moves) < min(level + 1, 3):
        return None
    mine, theirs = before.hands[before.turn], before.hands[1 - before.turn]
    if len(mine) != level + 2 or all(before.play(move).result for move in before.moves):
        return None
    return as_spec("shut", line=before.line, a=mine, b=theirs)


def pips_left(seed: str, level: int) -> Spec | None:
    """The first few moves of a deal. Above level 1, one is a go."""
    deal = played_at_random(seed, 1 + 2 * level)
    if len(deal.log) != 1 + 2 * level or deal.log.count(block.GO) != (level > 1):
        return None
    a, b = deal.history[0].hands
    return as_spec("pips_left", a=a, b=b, moves=" ".join(map(str, deal.log)))


def _ending(seed: str, kind: str, left: int) -> Spec | None:
    deal = played_at_random(seed)
    assert deal.result
    if deal.result.kind != kind or sum(map(len, deal.hands)) != left:
        return None
    last = {"last": str(deal.log[-1].tile)} if kind == "out" else {}
    return as_spec("score", line=deal.line, a=deal.hands[0], b=deal.hands[1], **last)


def out(seed: str, level: int) -> Spec | None:
    """A deal that ends in playing out."""
    return _ending(seed, "out", level)


def blocked(seed: str, level: int) -> Spec | None:
    """A deal that ends in a block."""
    return _ending(seed, "block", 2 * level + 1)


def set_size(seed: str, level: int) -> Spec | None:
    """A set of another size than ours."""
    tops = ((2, 3, 4, 5, 7, 8), range(7, 13), range(11, 19))[level - 1]
    return as_spec("set_size", top=tops[below(len(tops), seed)])


def ends_after(seed: str, level: int) -> Spec | None:
    """A move that changes an end."""
    if not (found := line_and_hand(seed, level)):
        return None
    line, hand = found
    moves = [move for move in line.moves(hand) if move.tile and not move.tile.is_double]
    if not moves:
        return None
    return as_spec("ends_after", line=line, tile=moves[0].tile, end=moves[0].end)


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
    return as_spec("still_needed", deals=deals)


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
    a, b = start.hands
    return as_spec("line_score", a=a, b=b, moves=" ".join(map(str, deal.log)))


def longest_suit(seed: str, level: int) -> Spec | None:
    """A hand with one longest suit, which is closer to the next at a higher level."""
    hand = some_tiles(seed, 7)
    *_, second, first = sorted(sum(number in tile for tile in hand) for number in range(7))
    fair = (first, second) == ((4, 2), (4, 3), (3, 2))[level - 1]
    return as_spec("longest_suit", hand=hand) if fair else None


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
    return as_spec("best_face_up", line=deal.line, a=mine, b=theirs)
