"""The Python exercises of lessons 14 to 16. Each changes a rule in what its lesson built."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product
from statistics import fmean
from typing import Any

from ...block import GO, Line
from ...block.rules import ENGLISH
from ...cribbage.scoring import Pattern, is_run, show_patterns, show_points
from ...tile import tiles
from . import cases
from .cases import NUMBERS, SET, TOTALS, Dice, Hand, Pair, are_real, of_each_kind
from .comparing import same_tiles_in_order, within
from .exercise import Function, course, hint
from .strategy_lessons import showing


@course("14-py-difference", "Score the difference", cases.endings)
@hint("Work out what A should get in each case: lighter, heavier, level, and played out.")
@hint("One subtraction gives all four.")
def house_score(hands: tuple[Hand, Hand]) -> int:
    return tiles(hands[1]).pips - tiles(hands[0]).pips


def _same_moves(got: Iterable[Any], wanted: Iterable[Any]) -> bool:
    a, b = (sorted(str(m if m == "go" else tuple(m)) for m in moves) for moves in (got, wanted))
    return a == b


@course("14-py-pose", "The highest double poses", cases.turns, same=_same_moves)
@hint("Only the pose is different. Leave every other case to legal_moves.")
@hint("Make a list of the doubles. If it is not empty, max gives the highest.")
def house_moves(hand: Hand, line: Hand) -> list[Any]:
    if not line:
        return sorted((a, b) for a, b in hand if a == b)[-1:] or list(hand)
    laid = [(move.end, move.tile) for move in Line(line).moves(hand)]
    return [(end, tile.other(end)) for end, tile in laid if tile and end is not None] or ["go"]


def _draws(dice: Dice) -> Iterator[tuple[Hand, Hand, Hand]]:
    """Turns with spare tiles, of which the first to fit may be anywhere, or none may."""
    for hand, line in dice.moments(140):
        if line and (not Line(line).moves(hand) or dice.random() < 0.25):
            unseen = [tile for tile in dice.mixed(SET) if tile not in hand + tiles(line)]
            misfits = [tile for tile in unseen if not Line(line).moves([tile])]
            spare = dict.fromkeys(misfits[: dice.choice((0, 0, 1, 2, 5, 9))] + unseen)
            yield hand, line, tuple(spare)[: dice.choice((0, 1, 2, 3, 6, 14, 14))]


@course("14-py-draw", "Drawing tiles", _draws, same=same_tiles_in_order)
@hint("Go through the spare tiles in order. Before you take each, ask legal_moves.")
@hint("(*hand, tile) is a new hand with one more tile.")
def hand_after_drawing(hand: Hand, line: Hand, spare: Hand) -> Hand:
    growing = (hand + spare[:taken] for taken in range(len(spare)))
    return next((held for held in growing if Line(line).moves(held)), hand + spare)


@course("14-py-fives", "All Fives", cases.lines)
@hint("Deal with a line of one tile first. It shows all its pips, just once.")
@hint("A number is a multiple of five when number % 5 is 0.")
def end_points(line: Hand) -> int:
    return 0 if showing(line) % 5 else showing(line)


def _flushes(dice: Dice) -> Iterator[Hand]:
    """Five of each suit, four with a stranger in each place, and shows from the whole set."""
    for number, place in product(NUMBERS, range(5)):
        yield (five := dice.held(5, [tile for tile in SET if number in tile]))
        stranger = dice.choice([tile for tile in SET if number not in tile])
        yield *five[:place], stranger, *five[place + 1 :]
    yield from map(dice.held, [5] * 30)


@course("15-py-flush", "A flush", _flushes)
@hint("Try each number from 0 to 6. Is it on all five tiles?")
@hint("all(number in tile for tile in hand) answers that for one number.")
def flush_score(hand: Hand) -> int:
    return show_points(tuple(map(sum, hand))) + (5 if set.intersection(*map(set, hand)) else 0)


def _capped_patterns(hand: Hand) -> list[Pattern]:
    true, capped = (show_patterns(tuple(min(sum(tile), cap) for tile in hand)) for cap in (12, 10))
    return [p for p in capped if p[0] == "fifteen"] + [p for p in true if p[0] != "fifteen"]


def _heavy_shows(dice: Dice) -> Iterator[Hand]:
    """Shows with each choice of heavy tiles, that score in each way and with each size of group."""

    def kind(hand: Hand) -> tuple[object, ...]:
        ways = frozenset((name, len(places)) for name, places, _ in _capped_patterns(hand))
        return ways, *sorted(sum(tile) for tile in hand if sum(tile) >= 10)

    pools = [[tile for tile in SET if not 4 < sum(tile) < least] for least in (0, 9, 10)]
    pools.append([tile for tile in SET if sum(tile) >= 8])
    return of_each_kind((dice.held(5, pool) for pool in pools * 200), kind)


@course("15-py-capped", "Nothing above ten", _heavy_shows)
@hint("Only the sieve for fifteens changes. Keep pairs and runs as they are.")
@hint("min(total, 10) is what one tile adds to a fifteen.")
def capped_score(hand: Hand) -> int:
    return sum(points for _, _, points in _capped_patterns(hand))


def _round_totals(dice: Dice) -> Iterator[list[int]]:
    """Each run, wherever it starts, and the same with one total changed."""
    found = [list(some) for n in (3, 4) for some in combinations((10, 11, 12, 0, 1, 2, 6), n)]
    for size, start in product(range(1, 6), range(13)):
        run = [(start + step) % 13 for step in range(size)]
        found += (run, dice.mixed(run), dice.sample(TOTALS, size))
        for place, other in product(range(size), (start - 2, start + size + 1, dice.choice(run))):
            found.append(dice.mixed([*run[:place], other % 13, *run[place + 1 :]]))
    return filter(are_real, found)


@course("15-py-round", "Round the corner", _round_totals)
@hint("The run may start at any of the totals, so try each in turn.")
@hint("(start + step) % 13 counts on from 12 to 0.")
def is_round_run(totals: list[int]) -> bool:
    return any(is_run(tuple((total + turn) % 13 for total in totals)) for turn in range(13))


def _small_deals(dice: Dice) -> Iterator[tuple[Hand, Hand]]:
    """Hands that mostly use four or five numbers, so that most deals get past the pose."""
    sizes = (1, 1), (2, 1), (1, 3), (2, 2), (2, 3), (3, 2), (3, 3), (4, 2), (7, 1), (1, 7)
    yield from ((((3, 0),), ((2, 1),)), (((2, 1), (3, 0)), ((6, 6), (5, 4))))
    yield ((1, 0), (2, 0), (3, 0), (4, 0), (6, 6)), ((5, 1),)
    for (mine, theirs), width in product(sizes, (4, 5, 5, 7) * 4):
        numbers = set(dice.sample(NUMBERS, width))
        both = dice.held(mine + theirs, [tile for tile in SET if {*tile} <= numbers])
        yield both[:mine], both[mine:]


def _positions(dice: Dice) -> Iterator[tuple[Hand, Hand, tuple[int, ...], str]]:
    """Deals before the pose, and later ones with either player to move."""
    for a, b in _small_deals(dice):
        later = (a[1:], b, a[0][::-1], "B"), (a, b[1:], b[0][::-1], "A")
        yield from later if dice.random() < 0.25 else [(a, b, (), "A")]


def _backed_up(position: tuple[Any, ...], b_takes: Function, worth: Function) -> Any:
    """A position's value to A, with the position written as lesson 16 writes it."""
    a, b, ends, turn = position
    line = Line((ends,) if ends else ())
    if not a or not b or not line.moves(a + b):
        return worth((tiles(a), tiles(b)))
    values = []
    for move in line.moves(a if turn == "A" else b) or [GO]:
        left = (tuple(tile for tile in held if tile != move.tile) for held in (a, b))
        onward = *left, line.after(move).ends, "B" if turn == "A" else "A"
        values.append(_backed_up(onward, b_takes, worth))
    return max(values) if turn == "A" else b_takes(values)


@course("16-py-pose", "The best pose", _small_deals, same=lambda a, b: sorted(a) == sorted(b))
@hint("Before the pose, children gives one position for each of A's tiles, in order.")
@hint("Make a list of their values. Its index method finds where the highest first comes.")
def best_pose(mine: Hand, theirs: Hand) -> Pair:
    after = {tile: (tuple(t for t in mine if t != tile), theirs, tile, "B") for tile in mine}
    return max(mine, key=lambda tile: _backed_up(after[tile], min, ENGLISH.score))


@course("16-py-difference", "Solving a house rule", _positions)
@hint("Copy minimax, and change what it returns when there are no children.")
@hint("Make sure that your copy calls itself, and not minimax.")
def house_value(position: tuple[Any, ...]) -> Any:
    return _backed_up(position, min, lambda hands: hands[1].pips - hands[0].pips)


@course("16-py-random", "A careless opponent", _positions, same=within(1e-6))
@hint("A still takes the highest value. Only B's turn is different.")
@hint("Each of B's children is as likely as the next, so take the mean of their values.")
def against_chance(position: tuple[Any, ...]) -> Any:
    return _backed_up(position, fmean, ENGLISH.score)
