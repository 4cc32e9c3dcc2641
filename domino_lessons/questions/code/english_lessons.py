"""The Python exercises of lessons 00 to 06."""

from collections.abc import Iterator
from itertools import accumulate, combinations_with_replacement, pairwise, product
from math import comb
from statistics import fmean

from ...block import Line, Result
from ...tile import Tile, tiles
from .cases import NUMBERS, PAIRS, SET, Dice, Pair, are_different, endings, hands, short_lists
from .comparing import Words, same_tiles, within
from .exercise import Function, course, hint, tried_as


@course("00-py-heaviest", "The heaviest tile", [()], returns=tuple)
@hint("Each half has at most six pips.")
@hint("The line you need starts with return, and ends with two numbers in round brackets.")
def heaviest_tile() -> Pair:
    return max(SET, key=sum)


@course("00-py-pips", "Adding the halves", PAIRS)
@hint("The names a and b stand for the two numbers.")
@hint("Python adds with +.")
def pips(a: int, b: int) -> int:
    return Tile(a, b).pips


@course("01-py-turned", "Turning a tile", PAIRS)
@hint("a, b = tile gives each half a name.")
@hint("Return a new tuple with the names the other way round.")
def turned(tile: Pair) -> Pair:
    return tile[::-1]


@course("01-py-weight", "Weighing a hand", hands)
@hint("Start a total at 0, before the loop.")
@hint("Add both halves inside the loop, and return after it.")
def weight(hand: list[Pair]) -> int:
    return tiles(hand).pips


@course("01-py-set", "Making a set", [*range(13), 15, 18], same=same_tiles, returns=list)
@hint("Use one loop inside another. range(n) stops just before n.")
@hint("Let the second half run only as far as the first.")
def whole_set(top: int) -> list[Pair]:
    return [(a, b) for a in range(top + 1) for b in range(a + 1)]


@course("02-py-fits", "Does it fit", list(product(PAIRS, NUMBERS, NUMBERS)))
@hint("Either half can match either end: four cases.")
@hint("left in tile is True when either half equals left.")
def fits(tile: Pair, left: int, right: int) -> bool:
    return bool(Line(((left, right),)).moves([tile]))


@course("02-py-new-end", "The new end", list(product(PAIRS, NUMBERS)))
@hint("There are three cases: the first half matches, the second does, or neither.")
@hint("Use if, elif and else.")
def new_end(tile: Pair, end: int) -> int | None:
    return Tile(*tile).other(end) if end in tile else None


def _hands_and_ends(dice: Dice) -> Iterator[tuple[list[Pair], int, int]]:
    """Hands in which none, one or a few fit: at each place, by each half, at each end."""
    yield from (([tile], *ends) for tile in PAIRS for ends in ((0, 6), (5, 0), (2, 2), (4, 1)))
    for ends, fitting in product(PAIRS, (0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 2, 3)):
        misfits = [tile for tile in SET if not {*ends} & {*tile}]
        hand = dice.hand(fitting, [tile for tile in SET if tile not in misfits])
        yield dice.mixed(hand + dice.hand(dice.randint(2, 7 - fitting), misfits)), *ends


@course("02-py-go", "Must I say go", _hands_and_ends)
@hint("One tile that fits settles it.")
@hint("You can answer True only after the loop has seen every tile.")
def must_go(hand: list[Pair], left: int, right: int) -> bool:
    return not any(fits(tile, left, right) for tile in hand)


def _endings(dice: Dice) -> Iterator[tuple[list[Pair], list[Pair]]]:
    return ((dice.turned(mine), dice.turned(theirs)) for mine, theirs in endings(dice))


@course("03-py-block", "Scoring a block", lambda dice: filter(all, _endings(dice)))
@hint("Write a small function that weighs one hand, and call it twice.")
@hint("There are three cases: lighter, heavier and level.")
def block_score(mine: list[Pair], theirs: list[Pair]) -> int:
    return deal_score(mine, theirs)


@course("03-py-deal", "Scoring any deal", _endings)
@hint("A player who plays out scores the pips in the other hand.")
@hint("What does an empty hand weigh? See what the rule for a block makes of that.")
def deal_score(mine: list[Pair], theirs: list[Pair]) -> int:
    return Result.of((tiles(mine), tiles(theirs))).value(0)


def _games(dice: Dice) -> Iterator[tuple[list[int], int]]:
    """Short games, and long ones whose target is one side's total at some point, or next to it."""
    yield from product(short_lists((-60, -40, 0, 40, 60)), (100, 50))
    for size, side, off in [*product(range(1, 15), (1, -1), (-1, 0, 1))] * 4:
        scores = dice.choices((-1, 0, 1, *range(-45, 46, 4), -110, 110), k=size)
        so_far = sum(max(side * score, 0) for score in scores[: dice.randint(1, size)])
        yield scores, max(so_far + off, 1)


@course("03-py-game", "When the game ends", _games)
@hint("Keep two totals. A lost deal adds to theirs, and takes nothing from yours.")
@hint("After each deal, see whether either total has reached the target.")
def deals_needed(scores: list[int], target: int) -> int | None:
    mine = accumulate(max(score, 0) for score in scores)
    theirs = accumulate(max(-score, 0) for score in scores)
    return next((n for n, best in enumerate(map(max, mine, theirs), 1) if best >= target), None)


_SOUND, _UNSOUND = Words("no error"), Words("an AssertionError")


def _asserting(function: Function, *inputs: object) -> Words:
    try:
        function(*inputs)
    except AssertionError:
        return _UNSOUND
    return _SOUND


def _lines(dice: Dice) -> Iterator[list[Pair]]:
    """Lines that match all the way, and the same with one tile turned, swapped or left out."""
    for line in (list(line) for _, line in dice.moments(14) if line):
        yield from (line, line[::-1], [(b, a) for a, b in line])
        for place, (a, b) in enumerate(line):
            for others in ([(b, a)], [((a + 1) % 7, b)], [(a, (b + 1) % 7)], []):
                if are_different(changed := line[:place] + others + line[place + 1 :]) and changed:
                    yield changed


@course("04-py-line", "Checking a line", _lines)
@tried_as("check_line({line})", _asserting)
@hint("Compare the second half of each tile with the first half of the next.")
@hint("assert does nothing when its condition is true.")
def check_line(line: list[Pair]) -> Words:
    return _SOUND if all(a[1] == b[0] for a, b in pairwise(line)) else _UNSOUND


def _claims(dice: Dice) -> Iterator[tuple[list[Pair], list[Pair], int]]:
    """Any part of a hand played, with the true count, its neighbours and the likely miscounts."""
    for hand in ([(0, 0)], *map(dice.hand, (1, 2, 3, 4, 7) * 18)):
        played = dice.hand(dice.randint(0, len(hand)), hand)
        dealt, gone = weight(hand), weight(played)
        for claimed in {dealt - gone, dealt - gone + 1, abs(dealt - gone - 1), dealt, gone, 0}:
            yield hand, played, claimed


@course("04-py-claim", "Checking a count", _claims)
@tried_as("check_count({hand}, {played}, {claimed})", _asserting)
@hint("A played tile may be written the other way round.")
@hint("The pips left are the pips dealt less the pips played.")
def check_count(hand: list[Pair], played: list[Pair], claimed: int) -> Words:
    return _SOUND if weight(hand) - weight(played) == claimed else _UNSOUND


def _hands_and_lines(dice: Dice) -> Iterator[tuple[list[Pair], list[Pair]]]:
    for held, laid in [(0, 0), *[(1, 0), (0, 1), (1, 1), (7, 0), (5, 4), (1, 13), (7, 21)] * 12]:
        both = dice.hand(held + laid)
        yield both[:held], both[held:]


@course("05-py-unseen", "The unseen tiles", _hands_and_lines, same=same_tiles, returns=set)
@hint("Build the set of all 28, each with its higher half first.")
@hint("Turn the seen tiles the same way, then subtract one set from the other.")
def unseen(hand: list[Pair], line: list[Pair]) -> set[Pair]:
    return set(SET).difference(tiles(hand + line))


def _pools_and_ends(dice: Dice) -> Iterator[tuple[set[Pair], set[int]]]:
    pools = [SET, *map(dice.hand, (0, *(1, 2, 9, 21) * 3))]
    return product(map(set, pools), map(set, combinations_with_replacement(NUMBERS, 2)))


@course("05-py-may-hold", "After a go", _pools_and_ends, same=same_tiles, returns=set)
@hint("set(tile) is the set of its numbers.")
@hint("a & b is what two sets share. You want the tiles that share nothing.")
def may_hold(tiles: set[Pair], ends: set[int]) -> set[Pair]:
    return {tile for tile in tiles if ends.isdisjoint(tile)}


def _goes(dice: Dice) -> Iterator[tuple[list[Pair], int, int, int]]:
    """A certain result needs few trials. With 2,000, the margin is four standard errors."""
    yield from (([(2, 1), (4, 3)], number, 2, 10) for number in (1, 2, 3, 4))
    yield from (([(6, 5), (4, 3)], 2, 1, trials) for trials in (1, 2, 10))
    yield from (([(0, 0)], 0, 1, 3), ([(6, 0), (5, 1), (0, 4)], 0, 2, 50))
    yield [(1, 2), (4, 3), (6, 5)], 2, 1, 2000
    yield [(4, 3), (6, 5), (0, 1), (3, 3)], 3, 1, 2000
    yield [(4, 3), (6, 5), (2, 1), (1, 0)], 0, 3, 2500
    yield [(2, 1), (4, 3), (6, 5), (5, 0)], 5, 2, 1200
    yield sorted(set(SET).difference(tiles("6-6 5-2 5-0 4-3 4-0 2-2 2-1"))), 2, 7, 1200


@course("05-py-simulate", "Simulating a go", _goes, same=within(0.045))
@hint("random.sample(unseen, size) deals one hand.")
@hint("Count the hands with no such number, and divide by trials.")
def chance_of_go(unseen: list[Pair], number: int, size: int, trials: int) -> float:
    return round(comb(sum(number not in t for t in unseen), size) / comb(len(unseen), size), 3)


def _open_values(dice: Dice) -> Iterator[list[int]]:
    yield from short_lists(range(-2, 3))
    yield from (dice.choices((0, *range(-120, 121, 15)), k=size) for size in range(4, 44))


@course("06-py-tally", "Won tied and lost", _open_values)
@hint("[v for v in values if v > 0] is the list of wins.")
@hint("You need the length of three such lists.")
def tally(values: list[int]) -> tuple[int, int, int]:
    return sum(v > 0 for v in values), values.count(0), sum(v < 0 for v in values)


def _hands_and_counts(dice: Dice) -> Iterator[tuple[list[list[Pair]], list[int]]]:
    """Hands with any number of sixes, and now and then the same hand twice."""
    sixes, others = [tile for tile in SET if 6 in tile], [tile for tile in SET if 6 not in tile]
    small = [[], *([[tile]] for tile in ((6, 6), (1, 6), (6, 0), (3, 3), (5, 0)))]
    yield from product([*small, [sixes[1:4], sixes[4:6]]], ([0], [1], [2, 3], [3, 1]))
    for size, wanted in [*product(range(1, 6), range(6))] * 4:
        numbers = dice.choices(range(8), k=size)
        held = [dice.mixed(dice.hand(n, sixes) + dice.hand(7 - n, others)) for n in numbers]
        yield held + held[: dice.randrange(2)], dice.sample(range(8), wanted)


@course("06-py-sixes", "Two or three sixes", _hands_and_counts, returns=list)
@hint("sum(6 in tile for tile in hand) counts the tiles with a six.")
@hint("Put that in the condition of a comprehension over hands.")
def with_sixes(hands: list[list[Pair]], counts: list[int]) -> list[list[Pair]]:
    return [hand for hand in hands if sum(6 in tile for tile in hand) in counts]


def _value_tables(dice: Dice) -> Iterator[dict[str, list[int]]]:
    """Lists of any length, whose means may be close, all below 0, or 0 at best, but never tie."""
    for size, middle, reach in [*product(range(1, 8), (-110, -6, 0, 0, 20), (1, 3, 10))] * 5:
        moves = dice.sample(("2-2", "6-6", "5-2", "5-0", "4-3", "4-0", "2-1"), size)
        values = range(middle - reach, middle + reach + 1)
        table = {move: dice.choices(values, k=dice.randint(1, 7)) for move in moves}
        means = [fmean(each) for each in table.values()]
        if means.count(max(means)) == 1:
            yield table


@course("06-py-best", "The best mean", _value_tables)
@hint("for move in values goes through the moves, and values[move] is that move's list.")
@hint("Make a list of (mean, move) tuples. max compares tuples by their first items.")
def best_move(values: dict[str, list[int]]) -> str:
    return max(values, key=lambda move: fmean(values[move]))
