"""Which tiles show up each mistake, as sheet codes have it. No answer here may change.

Every code, of eight digits or of ten, deals candidates until one passes `shows`, and so do the
recipes for pegging. Any change would put other questions on sheets that teachers have handed out.
So this is kept apart from the mistakes in `working` and the kinds, which are free to improve.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import TypeAlias

from ..block import Line
from ..cribbage.scoring import SHOW_KINDS, Pattern, is_run, play_patterns, show_patterns
from ..tile import tiles
from .generate import Spec

Answers: TypeAlias = tuple[object, Mapping[str, Sequence[object]]]
"""The right answer, and the answers that each mistake was taken to give."""


def shows(spec: Spec, mistake: str) -> bool:
    """Whether the mistake gives a wrong answer to this question that no other mistake gives."""
    match mistake:
        case "double-once" | "capped-at-ten":
            hand = tiles(spec["hand"])
            halved = sum(tile[0] for tile in hand if tile.is_double)
            over_ten = sum(max(tile.pips - 10, 0) for tile in hand)
            lost = halved if mistake == "double-once" else over_ten
            return halved != over_ten and lost not in (0, sum(map(min, hand)))
        case "double-not-in-suit":
            return (spec["number"], spec["number"]) in tiles(spec["among"])
        case "suit-one-half":
            return any(tile.count(spec["number"]) == 1 for tile in tiles(spec["among"]))
        case "one-end":
            ends, hand = Line.of(spec["line"]).ends, tiles(spec["hand"])
            left, right = ({tile for tile in hand if end in tile} for end in ends)
            by_larger_half = {tile for tile in hand if tile[0] in ends}
            return any(side not in (left | right, by_larger_half) for side in (left, right))
        case "covered-number":
            line, hand = Line.of(spec["line"]), tiles(spec["hand"])
            numbers = {number for tile in line.tiles for number in tile}
            return any(numbers & set(tile) for tile in hand if not line.moves(tile))
        case "half-for-total":
            by_half = [tile for tile in tiles(spec["among"]) if spec["pips"] in tile]
            return by_half not in ([], [t for t in tiles(spec["among"]) if t.pips == spec["pips"]])
        case "go-one-end":
            ends, among = Line.of(spec["line"]).ends, tiles(spec["among"])
            return any((ends[0] in tile) != (ends[1] in tile) for tile in among)
        case "false-go":
            return bool(Line.of(spec["line"]).moves(spec["hand"]))
        case "own-pips-on-out":
            return tiles(spec["last"]).pips > 0
        case "own-pips-left-out":
            return min(tiles(spec["a"]).pips, tiles(spec["b"]).pips) > 0
        case "fewer-tiles-wins":
            lighter, heavier = sorted((tiles(spec["a"]), tiles(spec["b"])), key=lambda h: h.pips)
            return len(heavier) < len(lighter)
        case "tiles-put-back":
            return bool(spec["size"] > 1)
        case "unweighted-mean":
            total = sum(score * n for score, n in zip(spec["scores"], spec["times"], strict=True))
            return bool(total * len(spec["scores"]) != sum(spec["scores"]) * sum(spec["times"]))
        case "mean-alone":
            return bool(abs(spec["mean"]) <= spec["reach"])
    keys = dict(spec)
    true, wrong = _peg(**keys) if keys.pop("kind") == "peg" else _hand(**keys)
    others = [answer for name, given in wrong.items() if name != mistake for answer in given]
    return any(answer not in (true, *others) for answer in wrong.get(mistake, ()))


def _hand(five: str, only: Sequence[str] = SHOW_KINDS, what: str = "") -> Answers:
    """For the score of the kinds in `only`, or else for finding every `what`."""
    totals = tuple(tile.pips for tile in tiles(five))
    true = set(show_patterns(totals))
    fifteens, pairs, runs = ({each for each in true if each[0] == kind} for kind in SHOW_KINDS)
    capped = set(show_patterns(tuple(min(total, 10) for total in totals)))
    wrong = {
        "starter-forgotten": [set(show_patterns(totals[:4]))],
        "capped-at-ten": [capped, {each for each in capped if each[0] == "fifteen"} | pairs | runs],
        "double-run-once": [true - runs | {run} for run in runs],
        "pair-missed": [true - pairs] if len(pairs) == 1 else [],
    }
    if 0 in totals:
        with_blank = {each for each in true if totals.index(0) in each[1]}
        wrong["blank-not-in-fifteens"] = [true - (fifteens & with_blank)]
        wrong["blank-not-in-runs"] = [true - (runs & with_blank)]
    else:
        wrong["long-fifteen"] = [true - {f for f in fifteens if len(f[1]) > n} for n in (2, 3)]
    royal = sorted(each for each in pairs if totals.count(totals[each[1][0]]) >= 3)
    wrong["royal-as-pair"] = [true - set(royal[kept:]) for kept in (1, 2)]
    places = sorted({place for run in runs for place in run[1]})
    inside: set[Pattern] = {
        ("run", group, size)
        for size in range(3, len({totals[place] for place in places}))
        for group in combinations(places, size)
        if is_run(tuple(totals[place] for place in group))
    }
    wrong["sub-runs"] = [true | inside, true - runs | inside] if inside else []

    def answer(found: set[Pattern]) -> object:
        if what:  # That is always "fifteen". Finding none at all was taken for no mistake.
            return {each for each in found if each[0] == what} or fifteens
        return sum(points for kind, _, points in found if kind in only)

    return answer(true), {mistake: list(map(answer, ways)) for mistake, ways in wrong.items()}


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
