"""The Python exercises of lessons 17 to 20, with the five steps of lesson 20's project."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from math import comb
from typing import Any

from ...block import Line, Move, Rules, View
from ...block.rules import Hands, check_rules
from ...tile import tiles
from . import cases
from .cases import NUMBERS, PAIRS, SET, TOTALS, Dice, Hand, Pair, endings, lines
from .comparing import within
from .exercise import Function, course, hint, tried_as

Spread = dict[int, int]
"""How many starters give each score."""


def _seen_and_lacked(dice: Dice) -> Iterator[tuple[list[Pair], set[int]]]:
    yield from (([], {number}) for number in NUMBERS)
    for seen, lacked in [*product((0, 1, 2, 7, 14, 21, 28), (0, 1, 2, 2, 3, 4, 7))] * 3:
        yield dice.hand(seen), set(dice.sample(NUMBERS, lacked))


@course("17-py-may-hold", "What they may hold", _seen_and_lacked, returns=set)
@hint("Make a set of all 28 tiles and a set of those seen, each with the larger half first.")
@hint("Take one set from the other with -, and keep the tiles with neither half in lacks.")
def may_hold(seen: list[Pair], lacks: set[int]) -> set[Pair]:
    return set(filter(lacks.isdisjoint, SET)).difference(tiles(seen))


def _tiles_and_ends(dice: Dice) -> list[tuple[set[Pair], int, int]]:
    return [(set(dice.held(size)), *ends) for size in (0, 28, *(1, 2, 8) * 3) for ends in PAIRS]


@course("17-py-answers", "Answers as a union", _tiles_and_ends)
@hint("Make one set of the tiles that fit the left end, and one for the right.")
@hint("a | b is everything in either set, with nothing twice.")
def count_answers(possible: set[Pair], left: int, right: int) -> int:
    return sum(left in tile or right in tile for tile in possible)


def _leads(dice: Dice) -> list[tuple[int, list[int]]]:
    deals = [dice.sample(TOTALS, size) for size in (1, 3, 9, 22, 28) * 50]
    deals += filter(cases.are_real, map(list, product(range(13), repeat=2)))
    return [(lead, unseen) for lead, *unseen in deals]


@course("18-py-outs", "The outs of a lead", _leads)
@hint("A reply to a lead can peg in only two ways: a pair, or fifteen.")
@hint("Count tiles, so a total that is in the list twice counts twice.")
def lead_outs(lead: int, unseen: list[int]) -> int:
    return sum(total in (lead, 15 - lead) for total in unseen)


_OUTS = [(0, 3, 1), (1, 2, 2), (1, 2, 1), (2, 6, 4), (3, 4, 1), (3, 21, 4), (4, 18, 2)]


@course("18-py-simulate", "Do they hold one", _OUTS, same=within(0.05))
@hint("Number the unseen tiles from 0, and let the first few be the outs.")
@hint("random.sample(range(unseen), held) deals one hand. Count the hands with an out.")
def chance_of_out(outs: int, unseen: int, held: int) -> float:
    return 1 - comb(unseen - outs, held) / comb(unseen, held)


def _spread(dice: Dice, starters: int = 22) -> Spread:
    scores = dice.sample(range(15), dice.randint(1, 5))
    cuts = [0, *sorted(dice.sample(range(1, starters), len(scores) - 1)), starters]
    return {score: high - low for score, (low, high) in zip(scores, pairwise(cuts), strict=True)}


def _enough(spread: Spread, need: int) -> int:
    return sum(starters for score, starters in spread.items() if score >= need)


def _clear_choices(dice: Dice) -> Iterator[tuple[dict[str, Spread], int]]:
    for rows, need in [*product(range(1, 6), range(1, 15))] * 5:
        table = {name: _spread(dice) for name in dice.sample("ABCDE", rows)}
        *_, second, best = sorted([0, *(_enough(spread, need) for spread in table.values())])
        if best > second:
            yield table, need


@course("19-py-surest", "The surest row", _clear_choices)
@hint("For one row, add up the starters of every score that is at least need.")
@hint("max(table, key=...) gives the name of the best row.")
def surest(table: dict[str, Spread], need: int) -> str:
    return max(table, key=lambda name: _enough(table[name], need))


def _look_aheads(dice: Dice) -> Iterator[tuple[Spread, int, dict[int, float]]]:
    """Tables that have every shortfall, and tables that have only those which can happen."""
    for need, starters in product(range(1, 17), (5, 22, 22)):
        spread = _spread(dice, starters)
        for short in (range(1, need + 1), [need - score for score in spread if score < need]):
            yield spread, need, {points: dice.randint(0, 20) / 20 for points in short}


@course("19-py-lookup", "Looking ahead in a table", _look_aheads)
@hint("A score that reaches need wins for certain. For any other, look up what is left.")
@hint("Weight each chance by its starters, and divide by all the starters.")
def chance_of_winning(spread: Spread, need: int, later: dict[int, float]) -> float:
    won = sum(n * (1 if score >= need else later[need - score]) for score, n in spread.items())
    return won / sum(spread.values())


@course("20-py-showing", "The sum of the ends", lines)
@tried_as("showing(block.Line({line}))", lambda showing, line: showing(Line(line)))
@hint("Deal with a line of one tile first. It shows all its pips, just once.")
@hint("Otherwise line.laid[0] and line.laid[-1] each give the outer half, or both if a double.")
def showing(line: Hand) -> int:
    if len(line) == 1:
        return sum(line[0])
    first, last = line[0], line[-1]
    return first[0] * first.count(first[0]) + last[1] * last.count(last[1])


def _same_whole(got: object, wanted: object) -> bool:
    """A table refuses 1.0 or True as a score, so they must not pass for 1 here."""
    return repr(got) == repr(wanted)


@course("20-py-points", "What a sum scores", [*range(19), 20, 22], same=_same_whole)
@hint("Three goes into a total exactly when total % 3 is 0, and then total // 3 times.")
@hint("15 scores for threes and for fives, so the second test must not be an elif.")
def points_for(total: int) -> int:
    return sum(total // size for size in (3, 5) if total % size == 0)


class _FivesAndThrees(Rules):
    def points(self, line: Line) -> int:
        return points_for(showing(line.laid))

    def score(self, hands: Hands) -> int:
        return 1 if not hands[0] else -1 if not hands[1] else 0


def _score(rules: Function, hands: tuple[Hand, Hand]) -> int:
    return check_rules(rules()).score((tiles(hands[0]), tiles(hands[1])))


def _points_and_score(rules: Function, line: Hand, hands: tuple[Hand, Hand]) -> tuple[int, int]:
    return check_rules(rules()).points(Line(line)), _score(rules, hands)


def _finished_deals(dice: Dice) -> Iterator[tuple[Hand, tuple[Hand, Hand]]]:
    every = dice.mixed(list(lines(dice)))
    for a, b in endings(dice):
        line = next(line for line in every if cases.are_different(line + a + b))
        every.remove(line)
        yield line, (a, b)


@course("20-py-rules", "The rules", _finished_deals, same=_same_whole)
@tried_as("FivesAndThrees(), then points(block.Line({line})) and score({hands})", _points_and_score)
@hint("points needs one line: hand the answer of showing to points_for.")
@hint("An empty hand counts as false, so “if not hands[0]” asks whether seat 0 has played out.")
def FivesAndThrees(line: Hand, hands: tuple[Hand, Hand]) -> tuple[int, int]:
    return _points_and_score(_FivesAndThrees, line, hands)


def _lines_and_unseen(dice: Dice) -> Iterator[tuple[Hand, Hand]]:
    for line in list(lines(dice))[::3]:
        rest = [tile for tile in dice.mixed(SET) if tile not in tiles(line)]
        yield line, tuple(rest[: dice.choice((1, 2, 3, 8, 21))])


@course("20-py-risk", "The risk of a reply", _lines_and_unseen, same=within(1e-6))
@tried_as("risk(block.Line({line}), {unseen})", lambda risk, a, b: risk(Line(a), tiles(b)))
@hint("Go through line.moves(unseen). Each reply leaves the line line.after(reply).")
@hint("Divide by the number of unseen tiles, and not by the number of replies.")
def risk(line: Hand, unseen: Hand) -> float:
    left = (Line(line).after(reply) for reply in Line(line).moves(unseen))
    return sum(map(_FivesAndThrees().points, left)) / len(unseen)


def _ask(player: Function, hand: Hand, line: Hand) -> Any:
    rules = _FivesAndThrees()
    return player(View(0, 0, tiles(hand), Line(line), (), len(hand), frozenset(), rules=rules))


def _best_moves(view: View) -> list[Move]:
    left = {move: view.line.after(move) for move in view.moves}
    merits = {m: view.rules.points(left[m]) - risk(left[m].laid, view.they_may_hold) for m in left}
    return [move for move, merit in merits.items() if merit > max(merits.values()) - 1e-6]


def _clear_turns(dice: Dice) -> list[tuple[Hand, Hand]]:
    return [turn for turn in dice.moments(56) if len(_ask(_best_moves, *turn)) == 1]


@course("20-py-player", "A careful player", _clear_turns)
@tried_as("careful(view), with the hand {hand} and the line {line}", _ask)
@hint("Copy greedy. Only its merit has to change.")
@hint("The risk is that of the line after your move: risk(line, view.they_may_hold).")
def careful(hand: Hand, line: Hand) -> Any:
    return _ask(_best_moves, hand, line)[0]


def _races(dice: Dice) -> Iterator[tuple[list[Pair], int]]:
    for target, moves in [*product(range(1, 13), range(11))] * 2 + [(61, 60)] * 30:
        points = dice.choices((0, 1, 1, 2, 2, 3, 4, 6, 8), k=moves)
        yield [(dice.randrange(2), each) for each in points], target


@course("20-py-exact", "Exactly 61", _races)
@hint("Keep a list of the two totals, and add a score only if it fits.")
@hint("Return as soon as a total is the target. Seat 0 is a winner too, and is not None.")
def exact_winner(scores: list[Pair], target: int) -> int | None:
    needed = [target, target]
    for seat, points in scores:
        if points == needed[seat]:
            return seat
        needed[seat] -= points if points < needed[seat] else 0
    return None


@course("20-py-rounded", "To the nearest five", endings, same=_same_whole)
@tried_as("Rounded().score({hands})", _score)
@hint("super().score(hands) gives the English score, which is below 0 for a loss.")
@hint("Divide by 5, use round, and multiply by 5 again.")
def Rounded(hands: tuple[Hand, Hand]) -> int:
    return (_score(Rules, hands) + 2) // 5 * 5


def _moves(rules: Function, hand: Hand, line: Hand) -> Iterable[Move]:
    return check_rules(rules()).moves(tiles(hand), Line(line))


@course("20-py-heaviest", "The heaviest tile poses", cases.turns, same=lambda a, b: {*a} == {*b})
@tried_as("HeaviestPoses().moves({hand}, block.Line({line}))", _moves)
@hint("Start from line.moves(hand). If the line has any tiles, that is the answer.")
@hint("Find the most pips on any tile, and keep each move whose move.tile.pips is that.")
def HeaviestPoses(hand: Hand, line: Hand) -> list[Move]:
    most = max(map(sum, hand))
    return [move for move in Line(line).moves(hand) if line or sum(move.tile or ()) == most]
