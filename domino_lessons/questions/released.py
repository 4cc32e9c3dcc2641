"""Which tiles show up each mistake, as sheet codes have it. Nothing here may change.

Every code, of eight digits or of ten, deals candidates until one passes `shows`, and so do the
recipes for pegging. Any change would put other questions on sheets that teachers have handed out.
So this is kept apart from the mistakes in `working` and the kinds, which are free to improve.

Each function gives the right answer, and the answers that each mistake was taken to give.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import Any, TypeAlias

from ..block import Line, Result
from ..cribbage.scoring import SHOW_KINDS, Pattern, is_run, play_patterns, show_patterns
from ..tile import tiles

Answers: TypeAlias = tuple[object, Mapping[str, Sequence[object]]]


def shows(spec: Mapping[str, Any], mistake: str) -> bool:
    """Whether the mistake gives a wrong answer to this question that no other mistake gives."""
    arguments = dict(spec)
    right, wrong = _KINDS[arguments.pop("kind")](**arguments)
    others = [answer for name, given in wrong.items() if name != mistake for answer in given]
    return any(answer not in (right, *others) for answer in wrong.get(mistake, ()))


def _pips(hand: str) -> Answers:
    held = tiles(hand)
    return held.pips, {
        "double-once": [held.pips - sum(tile[0] for tile in held if tile.is_double)],
        "half-for-total": [sum(tile[0] for tile in held)],
        "capped-at-ten": [sum(min(tile.pips, 10) for tile in held)],
    }


def _suit(number: int, among: str) -> Answers:
    right = {tile for tile in tiles(among) if number in tile}
    return right, {
        "double-not-in-suit": [{tile for tile in right if not tile.is_double}],
        "suit-one-half": [{tile for tile in right if tile[half] == number} for half in (0, 1)],
    }


def _total(pips: int, among: str) -> Answers:
    by_half = {tile for tile in tiles(among) if pips in tile}
    right = {tile for tile in tiles(among) if tile.pips == pips}
    return right, {"half-for-total": [by_half] if by_half else []}


def _fits(line: str, hand: str) -> Answers:
    laid, held = Line.of(line), tiles(hand)
    left, right = ({tile for tile in held if end in tile} for end in laid.ends)
    fitting = left | right
    covered = {number for tile in laid.tiles for number in tile} - set(laid.ends)
    larger = {tile for tile in fitting if tile[0] in laid.ends}
    return fitting, {
        "one-end": [left, right],
        "covered-number": [fitting | {tile for tile in held if n in tile} for n in covered],
        "suit-one-half": [larger] if larger else [],
    }


def _ruled_out(line: str, among: str) -> Answers:
    right, wrong = _fits(line, among)
    return right, {"go-one-end": wrong["one-end"]}


def _any_move(line: str, hand: str) -> Answers:
    return "play" if Line.of(line).moves(tiles(hand)) else "go", {"false-go": ["go"]}


def _score(line: str, a: str, b: str, last: str = "") -> Answers:
    result = Result.of((tiles(a), tiles(b)))
    if result.winner is None:
        return None, {}
    own, theirs = result.hands[result.winner], result.hands[1 - result.winner]
    if result.kind == "out":
        return result.points, {"own-pips-on-out": [theirs.pips + tiles(last).pips]}
    return result.points, {
        "own-pips-left-out": [theirs.pips],
        "difference": [theirs.pips - own.pips],
        "fewer-tiles-wins": ["the other player"] if len(theirs) < len(own) else [],
    }


def _chance_of_none(hand: str, number: int, size: int) -> Answers:
    safe = 14 + sum(number in tile for tile in tiles(hand))
    right = Fraction(comb(safe, size), comb(21, size))
    return right, {
        "opposite-chance": [1 - right],
        "own-tiles-unseen": [Fraction(comb(21, size), comb(28, size))],
        "tiles-put-back": [Fraction(safe, 21) ** size],
    }


def _mean(scores: Sequence[int], times: Sequence[int]) -> Answers:
    total = sum(score * often for score, often in zip(scores, times, strict=True))
    return Fraction(total, sum(times)), {"unweighted-mean": [Fraction(sum(scores), len(scores))]}


def _interval(mean: float, reach: float) -> Answers:
    return "clear" if abs(mean) > reach else "too close", {"mean-alone": ["clear"]}


def _shows(five: str) -> tuple[Sequence[Pattern], Mapping[str, Sequence[Sequence[Pattern]]]]:
    """The combinations in a hand, and those that each mistake finds."""
    totals = tuple(tile.pips for tile in tiles(five))
    true = show_patterns(totals)
    fifteens, pairs, runs = ([each for each in true if each[0] == kind] for kind in SHOW_KINDS)
    capped = show_patterns(tuple(min(total, 10) for total in totals))
    wrong: dict[str, list[Sequence[Pattern]]] = {
        "starter-forgotten": [show_patterns(totals[:4])],
        "capped-at-ten": [capped, [each for each in capped if each[0] == "fifteen"] + pairs + runs],
        "royal-as-pair": [],
    }

    def without(gone: Sequence[Pattern]) -> list[Pattern]:
        return [each for each in true if each not in gone]

    if 0 in totals:
        for mistake, among in (("blank-not-in-fifteens", fifteens), ("blank-not-in-runs", runs)):
            wrong[mistake] = [without([each for each in among if totals.index(0) in each[1]])]
    else:
        wrong["long-fifteen"] = [
            without([each for each in fifteens if len(each[1]) > most]) for most in (2, 3)
        ]
    if len(pairs) == 1:
        wrong["pair-missed"] = [without(pairs)]
    for total in set(totals):
        if totals.count(total) >= 3:
            royal = [each for each in pairs if totals[each[1][0]] == total]
            wrong["royal-as-pair"] = [without(royal[1:]), without(royal[2:])]
    if len(runs) > 1:
        wrong["double-run-once"] = [[*without(runs), run] for run in runs]
    if runs and (length := len(runs[0][1])) > 3:
        places = sorted({place for run in runs for place in run[1]})
        inside: list[Pattern] = [
            ("run", group, size)
            for size in range(3, length)
            for group in combinations(places, size)
            if is_run(tuple(totals[place] for place in group))
        ]
        wrong["sub-runs"] = [[*true, *inside], [*without(runs), *inside]]
    return true, wrong


def _count(five: str, only: Sequence[str] = SHOW_KINDS) -> Answers:
    def total(found: Sequence[Pattern]) -> int:
        return sum(points for kind, _, points in found if kind in only)

    true, wrong = _shows(five)
    return total(true), {mistake: list(map(total, ways)) for mistake, ways in wrong.items()}


def _find(five: str, what: str) -> Answers:
    def groups(found: Sequence[Pattern]) -> set[tuple[int, ...]]:
        return {places for kind, places, _ in found if kind == what}

    true, wrong = _shows(five)
    return groups(true), {
        mistake: [groups(found) for found in ways if groups(found)]
        for mistake, ways in wrong.items()
    }


def _peg(played: str) -> Answers:
    totals = tuple(tile.pips for tile in tiles(played))
    true = play_patterns(totals)
    scores = {kind: points for kind, _, points in true}
    right = sum(scores.values())
    wrong: dict[str, list[int]] = {"one-score-only": [], "run-through-repeat": []}
    if max(totals) > 10:
        capped = play_patterns(tuple(min(total, 10) for total in totals))
        wrong["capped-at-ten"] = [sum(points for _, _, points in capped)]
    if "thirty-one" in scores:
        wrong["go-added-to-31"] = [right + 1]
    if sum(totals) == 15 and "fifteen" not in scores:
        wrong["blank-fifteen"] = [right + 2]
    if totals[-1] in totals[:-2] and totals[-1] != totals[-2]:
        wrong["pair-not-in-a-row"] = [right + 2]
    for kind, places, points in true:
        order = [totals[place] for place in places]
        if "royal" in kind:
            wrong["royal-as-pair"] = [right - points + 2]
        if kind == "run" and sorted(order) not in (order, order[::-1]):
            wrong["run-out-of-order"] = [right - points]
        elif right > points:
            wrong["one-score-only"].append(right - points)
    for size in range(4, len(totals) + 1):
        tail = totals[-size:]
        if len(set(tail)) < size and is_run(tuple(set(tail))):
            as_in_show = sum(points for kind, _, points in show_patterns(tail) if kind == "run")
            for points in (len(set(tail)), size, as_in_show):
                wrong["run-through-repeat"].append(right - scores.get("run", 0) + points)
    return right, wrong


_KINDS: dict[str, Callable[..., Answers]] = {
    "pips": _pips,
    "suit": _suit,
    "total": _total,
    "fits": _fits,
    "ruled_out": _ruled_out,
    "any_move": _any_move,
    "score": _score,
    "chance_of_none": _chance_of_none,
    "mean": _mean,
    "interval": _interval,
    "count": _count,
    "find": _find,
    "peg": _peg,
}
