"""All 98,280 shows, against cribbage-scorer 0.2.5. Each is the median of five cold runs."""

from itertools import combinations
from statistics import median

from _measure import cold, report, timed
from cribbage_scorer import cribbage_scorer as peer

from domino_lessons import DOUBLE_SIX, cribbage
from domino_lessons.cribbage.scoring import show_points


def by_totals() -> tuple[float, list[int]]:
    shows = list(combinations(DOUBLE_SIX, 5))
    return timed(lambda: [show_points(tuple(sorted(map(sum, five)))) for five in shows])


def in_full() -> tuple[float, list[int]]:
    shows = list(combinations(DOUBLE_SIX, 5))
    return timed(lambda: [cribbage.count(five).total for five in shows])


def by_peer() -> tuple[float, list[int]]:
    peer.face_valuer = lambda value: value
    cards = [(tile.pips, str(tile)) for tile in DOUBLE_SIX]
    shows = [(starter, hand) for starter, *hand in combinations(cards, 5)]
    return timed(lambda: [peer.show_calc_score(*show)[0] for show in shows])


def run() -> None:
    times: dict[object, list[float]] = {by_totals: [], in_full: [], by_peer: []}
    for _ in range(5):
        results = {way: cold(way) for way in (by_totals, in_full, by_peer)}
        for way, (seconds, scores) in results.items():
            assert scores == results[by_peer][1], "The scorers disagree."
            times[way].append(seconds)
    quick, full, theirs = map(median, times.values())
    figure = f"{quick:.3f} s against {theirs:.2f} s, {theirs / quick:.1f} times as fast"
    report("The scores, by show_points", figure, "10 times", theirs / quick >= 10)
    figure = f"{full:.2f} s, {theirs / full:.1f} times as fast"
    report("Tiles checked and every combination listed, by count", figure)
