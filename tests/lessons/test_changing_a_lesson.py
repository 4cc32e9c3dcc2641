"""The Python lessons invite the reader to change a cell. These tests make such changes."""

import re

import pytest
from lesson_reader import Reader

pytestmark = pytest.mark.slow

A, B = "a = ((6, 4), (4, 4), (2, 0))", "b = ((5, 4), (4, 3), (2, 1))"
TEST_14, TEST_15, TEST_16 = "endings = Counter(", "shows agree", "The open values agree"


@pytest.mark.parametrize(
    ("number", "test", "right", "wrong"),
    [
        (14, TEST_14, "        return pips(a) + pips(b)", "        return pips(b)  # mine"),
        (14, TEST_14, "return sorted(fitting) or", "return sorted(fitting)[:1] or"),
        (14, TEST_14, "return not a or not b or legal", "return not a or legal"),
        (14, TEST_14, "return ((far, near), *line)", "return ((near, far), *line)"),
        (15, TEST_15, "if len(run) == longest]", "if len(run) <= longest]"),
        (15, TEST_15, "if sum(totals(group)) == 15]", "if sum(totals(group)) == 14]"),
        (16, TEST_16, "theirs:\n        return 0", "theirs:\n        return 1"),
        (16, TEST_16, "return mine + theirs if", "return theirs if"),
        (16, TEST_16, "table[b] = min(", "table[b] = max("),
    ],
)
def test_a_broken_rule_fails_with_both_answers_and_passes_once_mended(number, test, right, wrong):
    reader = Reader(number).run_all()
    reader.change_and_run(right, wrong)
    with pytest.raises(AssertionError) as failure:
        reader.run(test)
    said = re.fullmatch(r".*\d.* we say (.+), and the package says (.+?)\.?", str(failure.value))
    assert said and said[1] != said[2]
    reader.change_and_run(wrong, right)
    reader.run(test)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (B, "b = ((5, 4), (4, 3), (6, 1))"),
        (B, "b = ((1, 6), (3, 4))"),
        (A, "a = ((6, 4), (3, 3), (2, 0))"),
        (A, "a = ((1, 4), (4, 6), (3, 2), (5, 3))"),
        (A, "a = ((0, 0),)"),
    ],
)
def test_the_solver_takes_other_hands(old, new):
    reader = Reader(16).run_all()
    reader.change_and_run(old, new)
    reader.run(TEST_16)
    names = reader.run_all().names
    assert max(names["against_b"].values()) == names["minimax"](names["small"])


def test_mending_the_runs_where_they_stand_leaves_no_counterexample(capsys):
    reader = Reader(15)
    reader.change("list(combinations(TILES, 5))", "list(combinations(TILES, 5))[:2000]")
    reader.change(
        "    return [group for group in groups(five) if is_run(group)]",
        "    found = [group for group in groups(five) if is_run(group)]\n"
        "    return [run for run in found if len(run) == max(map(len, found))]",
    )
    reader.change(
        "five = ((1, 1), (3, 1), (3, 2), (4, 2)", "five = ((0, 0), (6, 6), (1, 0), (4, 4)"
    )
    reader.run_all()
    assert "There is no counterexample." in capsys.readouterr().out
