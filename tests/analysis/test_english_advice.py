"""The solver and the advice: the book's claims, and agreement with a plain slow search."""

import random
import subprocess
import sys
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

from domino_lessons import DOUBLE_SIX, DominoError, Tile, analysis, tiles
from domino_lessons.block import GO, Deal, Move
from domino_lessons.tile import shuffled

BOOK = Deal.start("6-6 5-2 5-0 4-3 4-0 2-2 2-1", "6-4 6-3 6-1 5-4 5-1 3-0 1-1")
POSES = [
    ("2-2", 7, 1_293_140, 11.12, 79_054, 5_017, 32_209),
    ("6-6", 13, 417_576, 3.59, 60_915, 4_952, 50_413),
    ("5-2", 7, 58_002, 0.50, 52_392, 5_920, 57_968),
    ("5-0", 11, -864_071, -7.43, 38_278, 4_920, 73_082),
    ("4-0", 17, -962_174, -8.27, 38_788, 3_969, 73_523),
    ("2-1", 14, -1_218_334, -10.48, 38_269, 3_774, 74_237),
    ("4-3", 13, -1_927_875, -16.58, 28_300, 3_994, 83_986),
]


def slow(deal):
    """The open value by trying everything, with the rules themselves."""
    if deal.result:
        return deal.result.value(deal.turn)
    return max(-slow(deal.play(move)) for move in deal.moves)


def with_hand(deal, theirs):
    mine = deal.hands[deal.turn]
    return Deal.start(mine, theirs, line=str(deal.line))


def test_the_seven_poses():
    found = [
        (str(a.move), -analysis.solve(BOOK.play(a.move)).value, a.total, round(float(a.mean), 2),
         a.won, a.tied, a.lost)
        for a in analysis.advise(BOOK.view(0))
    ]  # fmt: skip
    assert found == POSES
    best = analysis.advise(BOOK.view(0))[0]
    assert (best.hands, best.mean) == (116_280, Fraction(1_293_140, 116_280))
    assert str(best) == "2-2: +11.12 over 116,280 hands (won 79,054, tied 5,017, lost 32,209)"
    assert analysis.solve(BOOK).value == 17


def test_after_the_go_2_5_is_better_than_2_1():
    advice = analysis.advise(BOOK.replay("2-2 go").view(0))
    found = [(str(a.move), a.total, a.hands) for a in advice]
    assert found == [("2-5", 199_583, 19_448), ("2-1", 82_720, 19_448)]


def test_5_1_is_the_best_chance_and_the_worst_in_hindsight():
    deal = BOOK.replay("2-2 go 2-5")
    found = [
        (str(a.move), a.total, a.hands, -analysis.solve(deal.play(a.move)).value)
        for a in analysis.advise(deal.view(1))
    ]
    assert found == [("5-1", -137_844, 11_628, -68), ("5-4", -168_912, 11_628, -7)]


def test_the_lines_after_6_6():
    lines = analysis.outcomes(BOOK.play("6-6"), seat=0)
    assert (lines.total(), min(lines), max(lines)) == (513, -25, 36)
    assert analysis.outcomes(BOOK.play("6-6")) == {-value: n for value, n in lines.items()}


def test_the_claims_about_twos_and_sixes():
    twos, sixes = (analysis.open_values(BOOK.view(0), pose) for pose in ("2-2", "6-6"))
    assert sum(not any(2 in tile for tile in hand) for hand in twos) == 19_448
    several = [value for hand, value in sixes.items() if sum(6 in tile for tile in hand) in (2, 3)]
    assert (sum(value < 0 for value in several), len(several)) == (34_840, 72_345)
    assert any(sixes[hand] > twos[hand] for hand in twos)
    assert (twos[BOOK.hands[1]], sixes[BOOK.hands[1]]) == (7, 13)


def test_the_books_second_deal():
    a, b = tiles("6-6 6-4 6-3 6-1 5-4 5-2 5-1"), tiles("5-0 4-1 3-3 3-1 2-2 2-1")
    values = [
        -analysis.solve(Deal.start(a, (*b, seventh)).play("6-6")).value
        for seventh in DOUBLE_SIX.without(*a, *b)
    ]
    assert (sum(v > 0 for v in values), sum(v < 0 for v in values), values.count(0)) == (9, 5, 1)


@pytest.mark.parametrize("seed", range(30))
def test_solve_agrees_with_the_slow_search_and_its_line_is_legal(seed):
    mixed, chance = shuffled(seed), random.Random(seed)
    deal = Deal.start(mixed[: 2 + seed % 4], mixed[7 : 10 + seed % 3], turn=seed % 2)
    while True:
        solution = analysis.solve(deal)
        assert solution.value == slow(deal) == deal.replay(solution.line).result.value(deal.turn)
        if deal.result:
            break
        deal = deal.play(chance.choice(deal.moves))


def test_advice_agrees_with_the_slow_search_on_small_positions():
    assert sum(map(moves_checked, range(12))) > 20


def moves_checked(seed):
    chance, checked = random.Random(seed), 0
    deal = Deal.random(seed)
    while not deal.result:
        view = deal.view(deal.turn)
        if comb(len(view.they_may_hold), view.their_size) < 500 and len(view.hand) < 5:
            deals = [with_hand(deal, h) for h in combinations(view.they_may_hold, view.their_size)]
            for advice in analysis.advise(view):
                values = [-slow(d.play(advice.move)) for d in deals if not d.result]
                assert (advice.total, advice.hands) == (sum(values), len(values))
                assert (advice.won, advice.tied) == (sum(v > 0 for v in values), values.count(0))
                checked += 1
        deal = deal.play(chance.choice(deal.moves))
    return checked


@pytest.mark.parametrize(
    "deal",
    [
        Deal.random(5),
        Deal.start("6-6 6-5 5-5 6-4 5-4 6-3 0-0", "4-4 5-3 6-2 6-1 5-2 4-3 3-3"),
        Deal.start("6-6", "1-0 2-0 3-0"),
        Deal.start("6-5 6-4 5-4 3-2 2-1 1-1 0-0", "6-6"),
        Deal.start("6-1 2-1", "6-2 5-5 4-4 3-3 4-3", line="1-5 5-2"),
    ],
    ids=["random", "heavy", "one of mine", "one of theirs", "begun"],
)
def test_open_values_agree_with_solving_hands_one_by_one(deal):
    chance = random.Random(0)
    for move in deal.moves[:3]:
        values = list(analysis.open_values(deal.view(0), move).items())
        extremes = [pick(values, key=lambda item: item[1]) for pick in (min, max)]
        for hand, value in (*chance.sample(values, 20), *extremes):
            assert value == -analysis.solve(with_hand(deal, hand).play(move)).value


def test_if_i_must_say_go_and_the_deal_is_not_over_they_can_play():
    view = Deal.start("1-0", "6-5 2-2", line="6-6").view(0)
    (advice,) = analysis.advise(view)
    assert (advice.move, advice.hands) == (GO, comb(26, 2) - comb(20, 2))
    values = analysis.open_values(view, "go")
    assert all(any(6 in tile for tile in hand) for hand in values)
    assert sum(values.values()) == advice.total


def test_changing_the_hidden_tiles_cannot_change_the_advice():
    other = Deal.start(BOOK.hands[0], "6-5 5-5 4-4 3-3 1-0 0-0 3-1")
    before = analysis.advise(BOOK.replay("2-2 go").view(0))
    analysis.english.vectors.cache_clear()
    assert analysis.advise(other.replay("2-2 go").view(0)) == before


def test_open_values_reads_the_touching_half_first():
    view = BOOK.replay("2-2 go 2-5 5-1").view(0)
    assert analysis.open_values(view, "1-2") == analysis.open_values(view, Move(Tile(2, 1), 1))
    assert analysis.open_values(view, "1-2") != analysis.open_values(view, "2-1")


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: analysis.advise(BOOK), "give a view such as"),
        (lambda: analysis.advise(BOOK.view(1)), "It is not seat 1's turn"),
        (lambda: analysis.advise(BOOK.replay("2-2 go 2-5 5-1 1-2").view(1)), "The deal is over"),
        (lambda: analysis.solve(BOOK.view(0)), "solve needs both hands"),
        (lambda: analysis.outcomes(BOOK, seat=2), "There is no seat 2"),
        (lambda: analysis.open_values(BOOK.view(0), "1-1"), "not one of your moves. Choose 6-6,"),
    ],
)
def test_refusals(attempt, message):
    with pytest.raises(DominoError, match=message):
        attempt()


def test_numpy_waits_until_exact_advice_is_needed():
    code = (
        "import sys; from domino_lessons import analysis, block;"
        "analysis.opponent('english', 'steady')(block.Deal.random(0).view(0));"
        "print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"
