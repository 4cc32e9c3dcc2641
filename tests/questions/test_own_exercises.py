"""A lecturer's own Python exercises, in a student's notebook and in marking."""

import pytest
from classroom_samples import notebook, rows, run, write
from pressing import press, text

from domino_lessons import DominoError
from domino_lessons.practice import check, exercise

FILE = """
from domino_lessons.practice import exercise

@exercise(cases=[(1, 2), (3, 3)])
def gap(a, b):
    return abs(a - b)
"""


def test_the_smallest_failure_is_shown_as_tiles_with_the_hints():
    @exercise(cases=[[(6, 6), (2, 2), (3, 1)], [(4, 4), (5, 5)], [(1, 0)]], hints=["Count them."])
    def doubles(hand):
        return sum(a == b for a, b in hand)

    board = check(doubles, lambda hand: int(any(a == b for a, b in hand)))
    assert "Tried: doubles([(4, 4), (5, 5)]) Expected: 2 Got: 1" in text(board)
    assert "4-4" in text(board) and "Count them." in press(board, "Hint")


def test_inputs_need_not_be_tiles_and_floats_need_not_be_exact():
    @exercise(cases=[("abc", [0.1] * 3), ("", [0.7])])
    def total(hand, line):
        return len(hand) + sum(line) * 3

    assert "Right." in text(check(total, lambda s, xs: len(s) + sum(3 * x for x in xs)))
    assert "total('', [0.7])" in text(check(total, lambda s, xs: 0))


@pytest.mark.parametrize(
    ("cases", "cause"),
    [([], "from 1 to"), ([1], "tuple of as many"), ([(1, 0)], "fails on “1, 0”: ZeroDivision")],
)
def test_a_fault_in_the_cases_is_named(cases, cause):
    with pytest.raises(DominoError, match=cause):
        exercise(cases=cases)(lambda a, b: a / b)


def test_the_teachers_copy_is_the_one_that_marks(tmp_path):
    easier = f"%%writefile week3.py\n{FILE.replace('abs(a - b)', '0')}"
    answer = "import week3\ncheck(week3.gap, lambda a, b: {})"
    files = {
        "in/Ann.ipynb": notebook(answer.format("max(a, b) - min(a, b)")),
        "in/Bob.ipynb": notebook(easier, answer.format("0")),
        "week3.py": FILE.encode("utf-8-sig"),
    }
    write(tmp_path, files)
    options = ("--run-code", "--exercises", tmp_path / "week3.py")
    run("mark", tmp_path / "in", "--out", tmp_path / "out", *options)
    book = rows((tmp_path / "out/gradebook.csv").read_bytes())
    assert [(row["week3-gap"], row["Out of"]) for row in book] == [("1", "1"), ("0", "1")]


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("week 3.py", FILE, "cannot be imported"),
        ("week3.py", "x = 1", "no function with @exercise"),
        ("week3.py", FILE.replace("(3, 3)", "3"), "at line 4: gap takes 2 inputs"),
        ("week3.py", "def gap(:", "line 1"),
    ],
)
def test_a_fault_in_the_file_is_named(tmp_path, name, source, cause):
    file = write(tmp_path, {name: source.encode()}) / name
    with pytest.raises(DominoError, match=cause):
        run("mark", tmp_path, "--out", tmp_path / "out", "--run-code", "--exercises", file)
