"""The pegboard."""

import re

from domino_lessons import drawing


def front_peg(score, target):
    """Where the first player's solid peg stands."""
    svg = drawing.pegboard((0, score), (0, 0), target=target).svg
    return re.search(r'<circle cx="(\d+)" cy="(\d+)" r="8"', svg).groups()


def test_a_game_to_121_goes_round_twice():
    first, second = ([front_peg(n + lap, 121) for n in range(1, 61)] for lap in (0, 60))
    assert first == second and len(set(first)) == 60
    assert front_peg(121, 121) == front_peg(130, 121) == front_peg(61, 61) not in first
    assert drawing.pegboard((58, 64), (3, 60), target=121).text == (
        "Pegboard. You: 64, once round (back peg at 58). Opponent: 60 (back peg at 3). Twice round."
    )


def test_any_target_ends_in_the_game_hole():
    for target in (31, 100, 181):
        assert front_peg(target, target) == front_peg(61, 61) != front_peg(target - 1, target)


def test_the_numbers_can_be_read_on_a_phone():
    picture = drawing.pegboard((0, 0), (0, 0))
    smallest = min(map(int, re.findall(r'font-size="(\d+)"', picture.svg)))
    assert smallest * 320 / (picture.figure.width + 36) >= 12
