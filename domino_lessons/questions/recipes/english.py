"""Recipes for the set and the English game."""

from ... import analysis, block
from ...analysis import thumb
from ...tile import Tiles, shuffled
from ..generate import Spec, as_spec, below, require, some_tiles


def played_at_random(seed: str, moves: int = 30, start: block.Deal | None = None) -> block.Deal:
    deal = start or block.Deal.random(seed)
    while deal.moves and len(deal.log) < moves:
        deal = deal.play(deal.moves[below(len(deal.moves), f"{seed}/{len(deal.log)}")])
    return deal


def written_deal(kind: str, deal: block.Deal) -> Spec:
    """A question on the hands as they were dealt, and the moves since."""
    a, b = deal.history[0].hands
    return as_spec(kind, a=a, b=b, moves=" ".join(map(str, deal.log)))


def line_and_hand(seed: str, level: int) -> tuple[block.Line, Tiles]:
    """A line with two different ends, and a hand from the other tiles."""
    line = played_at_random(seed, 2 * level).line
    require(len(line.laid) == 2 * level and len(set(line.ends)) == 2)
    return line, Tiles(shuffled(f"{seed}/hand").without(*line.tiles)[: 4 + level])


def pips(seed: str, level: int) -> Spec:
    """A hand of middling weight, with one double."""
    hand = some_tiles(seed, 2 * level + 1)
    doubles = sum(tile.is_double and tile.pips > 0 for tile in hand)
    require(doubles == 1 and abs(hand.pips - 6 * len(hand)) <= 4)
    return as_spec("pips", hand=hand)


def suit(seed: str, level: int) -> Spec:
    among, number = some_tiles(seed, 4 + 3 * level), below(7, seed)
    require(sum(number in tile for tile in among) == level + 1)
    return as_spec("suit", number=number, among=among)


def total(seed: str, level: int) -> Spec:
    among, pips = some_tiles(seed, 4 + 3 * level), 4 + below(5, seed)
    require(sum(tile.pips == pips for tile in among) == (2, 2, 3)[level - 1])
    return as_spec("total", pips=pips, among=among)


def set_size(seed: str, level: int) -> Spec:
    tops = ((2, 3, 4, 5, 7, 8), range(7, 13), range(11, 19))[level - 1]
    return as_spec("set_size", top=tops[below(len(tops), seed)])


def fits(seed: str, level: int) -> Spec:
    """A hand that can play at both ends."""
    line, hand = line_and_hand(seed, level)
    require(len({move.tile for move in line.moves(hand)}) == (2, 3, 3)[level - 1])
    require(len({move.end for move in line.moves(hand)}) == 2)
    return as_spec("fits", line=line, hand=hand)


def ruled_out(seed: str, level: int) -> Spec:
    spec = fits(seed, level)
    return as_spec("ruled_out", line=spec["line"], among=spec["hand"])


def any_move(seed: str, level: int) -> Spec:
    line, hand = line_and_hand(seed, level)
    require(len(line.moves(hand)) <= 1)
    return as_spec("any_move", line=line, hand=hand)


def ends_after(seed: str, level: int) -> Spec:
    """A move that changes an end."""
    line, hand = line_and_hand(seed, level)
    moves = line.moves(tile for tile in hand if not tile.is_double)
    require(moves)
    return as_spec("ends_after", line=line, tile=moves[0].tile, end=moves[0].end)


def both_ends(seed: str, level: int) -> Spec:
    """A hand with the tile that joins the two ends' numbers."""
    line, hand = line_and_hand(seed, level)
    require((max(line.ends), min(line.ends)) in hand)
    return as_spec("both_ends", line=line, hand=hand, number=line.ends[below(2, seed)])


def out(seed: str, level: int) -> Spec:
    deal = played_at_random(seed)
    a, b = deal.hands
    require(not (a and b) and len(a + b) == level)
    return as_spec("score", line=deal.line, a=a, b=b, last=deal.log[-1].tile)


def blocked(seed: str, level: int) -> Spec:
    deal = played_at_random(seed)
    a, b = deal.hands
    require(a and b and a.pips != b.pips and len(a + b) == 2 * level + 1)
    return as_spec("score", line=deal.line, a=a, b=b)


def still_needed(seed: str, level: int) -> Spec:
    """A score sheet on which both players have scored, and neither has won."""
    deals = [
        ("AB"[below(2, f"{seed}/winner/{i}")], 3 + below(10 * level + 10, f"{seed}/points/{i}"))
        for i in range(level + 2)
    ]
    require(all(0 < sum(n for winner, n in deals if winner == name) < 100 for name in "AB"))
    return as_spec("still_needed", deals=[f"{winner} {points}" for winner, points in deals])


def pips_left(seed: str, level: int) -> Spec:
    """The first few moves of a deal. Above level 1, one is a go."""
    deal = played_at_random(seed, 1 + 2 * level)
    require(len(deal.log) == 1 + 2 * level and deal.log.count(block.GO) == (level > 1))
    return written_deal("pips_left", deal)


def line_score(seed: str, level: int) -> Spec:
    """A whole deal from short hands, which somebody wins."""
    size = 2 + level
    mixed = some_tiles(seed, 2 * size)
    deal = played_at_random(seed, start=block.Deal.start(mixed[:size], mixed[size:]))
    require(len(deal.line.laid) > size and deal.result and deal.result.winner is not None)
    return written_deal("line_score", deal)


def longest_suit(seed: str, level: int) -> Spec:
    """A hand with one longest suit, which is closer to the next at a higher level."""
    hand = some_tiles(seed, 7)
    *_, second, first = sorted(sum(number in tile for tile in hand) for number in range(7))
    require((first, second) == ((4, 2), (4, 3), (3, 2))[level - 1])
    return as_spec("longest_suit", hand=hand)


def shut(seed: str, level: int) -> Spec:
    """A block that the mover wins, when another move would play on."""
    deal = played_at_random(seed)
    before, result = deal.history[-1], deal.result
    mine, theirs = before.hands[before.turn], before.hands[1 - before.turn]
    require(result and (result.kind, result.winner) == ("block", before.turn))
    require(len(mine) == level + 2 and len(before.moves) >= min(level + 1, 3))
    require(not all(before.play(move).result for move in before.moves))
    return as_spec("shut", line=before.line, a=mine, b=theirs)


def best_face_up(seed: str, level: int) -> Spec:
    """An ending in which just one move is best, and the choice matters."""
    endings = [d for d in played_at_random(seed).history if sum(map(len, d.hands)) == 3 + level]
    require(endings and len({move.tile for move in endings[0].moves}) >= 2)
    deal = endings[0]
    *_, second, best = sorted(-analysis.solve(deal.play(move)).value for move in deal.moves)
    require(best - second >= 3)
    mine, theirs = deal.hands[deal.turn], deal.hands[1 - deal.turn]
    return as_spec("best_face_up", line=deal.line, a=mine, b=theirs)


def still_out(seed: str, level: int) -> Spec:
    """A suit that is both in the line and in the hand."""
    deal, number = played_at_random(seed, 2 + 2 * level), below(7, f"{seed}/suit")
    hand = deal.hands[deal.turn]
    require(deal.moves and all(any(number in t for t in each) for each in (hand, deal.line.tiles)))
    return as_spec("still_out", line=deal.line, hand=hand, number=number)


def _seen(kind: str, view: block.View, **keys: object) -> Spec:
    return as_spec(kind, line=view.line, hand=view.hand, lacks=sorted(view.they_lack), **keys)


def _middle_game(seed: str, level: int) -> block.View:
    """A turn with a choice. At level 3 the opponent has said go, and below it has not."""
    deal = played_at_random(seed, 1 + 2 * level)
    view = deal.view(deal.turn)
    require(len(view.moves) >= 2 and bool(view.they_lack) == (level == 3))
    return view


def count_answers(seed: str, level: int) -> Spec:
    view = _middle_game(seed, level)
    require(thumb.answers(view, view.moves[0]))
    return _seen("count_answers", view, tile=view.moves[0].tile, end=view.moves[0].end)


def fewest_answers(seed: str, level: int) -> Spec:
    """Three moves or more, of which one leaves fewer answers than the rest."""
    view = _middle_game(seed, level)
    fewest, second, *others = sorted(len(thumb.answers(view, move)) for move in view.moves)
    require(others and fewest < second)
    return _seen("fewest_answers", view)


def hidden_weight(seed: str, level: int) -> Spec:
    """A hand whose mean is a whole number of pips, or at level 3 a half, and not six a tile."""
    deal = played_at_random(seed, 9 - level)
    view = deal.view(deal.turn)
    require(deal.moves and view.they_lack and view.their_size >= 2)
    weight = thumb.their_weight(view)
    require(weight.denominator == (1, 1, 2)[level - 1] and weight != 6 * view.their_size)
    return _seen("hidden_weight", view, holds=view.their_size)
