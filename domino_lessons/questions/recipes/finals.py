"""Recipes that only the finals use. No code deals them, so they are free to change."""

from collections.abc import Iterable

from ... import cribbage
from ...tile import Tiles, shuffled
from ..generate import Spec, below, line_and_hand, played_at_random, some_tiles


def first_pose(seed: str, level: int) -> Spec | None:
    """Two tiles drawn."""
    a, b = some_tiles(seed, 2)
    return {"kind": "first_pose", "a": str(a), "b": str(b)}


def move_beside_a_double(seed: str, level: int) -> Spec | None:
    """One legal move, in a line that has a double in its middle, where nothing may be laid."""
    if not (found := line_and_hand(seed, level)):
        return None
    line, hand = found
    covered = {tile[0] for tile in line.tiles if tile.is_double} - set(line.ends)
    fair = len(line.moves(hand)) == 1 and any(covered & set(tile) for tile in hand)
    return {"kind": "any_move", "line": str(line), "hand": str(hand)} if fair else None


def tied_block(seed: str, level: int) -> Spec | None:
    """A block in which the hands weigh the same."""
    deal = played_at_random(seed)
    a, b = deal.hands
    tied = a and b and a.pips == b.pips
    return {"kind": "score", "line": str(deal.line), "a": str(a), "b": str(b)} if tied else None


def next_pose(seed: str, level: int) -> Spec | None:
    """Who posed first, and who won two or three deals."""
    first, *winners = ("AB"[below(2, f"{seed}/{deal}")] for deal in range(3 + below(2, seed)))
    return {"kind": "next_pose", "first": first, "winners": winners}


def whole_deal(seed: str, level: int) -> Spec | None:
    """A deal of seven tiles each, with a go in it, that ends in playing out."""
    deal = played_at_random(seed)
    if all(deal.hands) or all(move.tile for move in deal.log) or sum(map(len, deal.hands)) < 2:
        return None
    a, b = map(str, deal.history[0].hands)
    return {"kind": "line_score", "a": a, "b": b, "moves": " ".join(map(str, deal.log))}


def _with_totals(seed: str, totals: Iterable[int]) -> Tiles | None:
    """A tile of each total, in order, if the set has enough."""
    left, found = list(shuffled(seed)), []
    for total in totals:
        if not (tile := next((each for each in left if each.pips == total), None)):
            return None
        left.remove(tile)
        found.append(tile)
    return Tiles(found)


def _hand(seed: str, totals: Iterable[int], **keys: object) -> Spec | None:
    """Five tiles to count, with any one of them for the starter."""
    if not (five := _with_totals(seed, totals)):
        return None
    starter = five[below(5, f"{seed}/starter")]
    in_order = Tiles((*sorted(five.without(starter), key=sum), starter))
    return {"kind": "count", "five": str(in_order), **keys}


def long_fifteen(seed: str, level: int) -> Spec | None:
    """Fifteens to find, with one of four tiles, and a total of more than ten in the hand."""
    small = [1 + below(6, f"{seed}/{place}") for place in range(3)]
    return _hand(seed, [*small, 15 - sum(small), 11 + below(2, seed)], kind="find", what="fifteen")


def three_of_a_kind(seed: str, level: int) -> Spec | None:
    """Fifteens and pairs to count, with three equal totals."""
    total, others = 4 + below(5, seed), (tile.pips for tile in some_tiles(f"{seed}/others", 2))
    return _hand(seed, [total] * 3 + list(others), only=["fifteen", "pair"])


def run_from_the_blank(seed: str, level: int) -> Spec | None:
    """A hand with 0-0 in a run."""
    return _hand(seed, [0, 1, 2, *(tile.pips for tile in some_tiles(f"{seed}/others", 2))])


def double_run_of_four(seed: str, level: int) -> Spec | None:
    """A hand of four totals in a row, with one of them twice."""
    low = 1 + below(8, seed)
    return _hand(seed, [*range(low, low + 4), low + below(4, f"{seed}/twice")])


def blank_at_fifteen(seed: str, level: int) -> Spec | None:
    """A count that reaches fifteen, stays there with 0-0, and goes on."""
    first, second = (1 + below(8, f"{seed}/{place}") for place in range(2))
    pile = _with_totals(seed, [first, second, 15 - first - second, 0, 1 + below(12, seed)])
    return {"kind": "peg_each", "played": str(pile)} if pile else None


def pair_at_31(seed: str, level: int) -> Spec | None:
    """A last tile that makes a pair or a pair royal, and 31 as well."""
    total, times = 2 + below(7, seed), 2 + below(2, f"{seed}/times")
    first = below(13, f"{seed}/first")
    pile = _with_totals(seed, [first, 31 - first - total * times, *[total] * times])
    return {"kind": "peg", "played": str(pile)} if pile else None


def _plays(seed: str) -> tuple[Tiles, list[cribbage.Play]]:
    """Thirteen tiles, and each stage of a play in which the first eight are the two hands."""
    mixed = some_tiles(seed, 13)
    plays = [cribbage.Play.start(mixed[:4], mixed[4:8])]
    while not (play := plays[-1]).over:
        plays.append(play.play(play.playable[0]) if play.playable else play.go())
    return mixed, plays


def _written(mixed: Tiles, play: cribbage.Play) -> Spec:
    return {
        "non_dealer": str(Tiles(sorted(mixed[:4], key=sum))),
        "dealer": str(Tiles(sorted(mixed[4:8], key=sum))),
        "turns": " ".join(str(turn.tile or "go") for turn in play.log),
    }


def next_lead(seed: str, level: int) -> Spec | None:
    """A play that has just ended its first count short of 31."""
    mixed, plays = _plays(seed)
    play = next(each for each in plays[1:] if not each.pile or each.over)
    last = next(turn for turn in reversed(play.log) if turn.tile)
    fair = last.count < 31 and all(play.hands)
    return {"kind": "next_to_play", **_written(mixed, play)} if fair else None


def whole_round(seed: str, level: int) -> Spec | None:
    """A round with something to score in each part, and not too much."""
    mixed, (*_, play) = _plays(seed)
    shows = (cribbage.count((*mixed[at : at + 4], mixed[12])).total for at in (0, 4, 8))
    if min(play.points) == 0 or not all(2 <= points <= 8 for points in shows):
        return None
    crib = Tiles(sorted(mixed[8:12], key=sum))
    return {
        "kind": "whole_round",
        **_written(mixed, play),
        "crib": str(crib),
        "starter": str(mixed[12]),
    }
