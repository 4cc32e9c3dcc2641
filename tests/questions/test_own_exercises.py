"""A lecturer's own Python exercises, in a student's notebook and in marking."""

import itertools
import json
import random

import nbformat
import pytest
from classroom_samples import notebook, rows, run, write
from pressing import press, text

from domino_lessons import DominoError
from domino_lessons.classroom.marking.checks import run_python
from domino_lessons.classroom.marking.collecting import Notebook
from domino_lessons.practice import check, exercise
from domino_lessons.questions.code.own import OwnExercises, run_as_module
from domino_lessons.questions.code.student_copy import student_files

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


@pytest.mark.slow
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


def test_floats_at_any_depth_need_not_be_exact_and_nan_is_a_result():
    @exercise(cases=[[], [(1, 2)]])
    def shares(hand):
        return {"each": [(a + b) / 10 for a, b in hand], "mean": 1.0 if hand else float("nan")}

    def mine(hand, nothing=float("nan")):
        return {"each": [a / 10 + b / 10 for a, b in hand], "mean": 1 if hand else nothing}

    assert check(shares, mine)
    assert not check(shares, lambda hand: mine(hand, 0.0))


NUMBERS = itertools.count()


@pytest.mark.parametrize(
    "model", [lambda n: next(NUMBERS), lambda n: random.random(), lambda n: object()]
)
def test_a_model_that_fails_its_own_cases_is_refused(model):
    with pytest.raises(DominoError, match="fails its own cases"):
        exercise(cases=[1, 2])(model)


SECRETS = '''
import math
from pathlib import Path
from domino_lessons import tiles
from domino_lessons.practice import exercise
from hidden_helpers import secret_weight

HANDS = [list(tiles(line)) for line in open("hands.txt").read().splitlines()]
SECRET_CASES = [[(4321, 1)], [(int(Path(__file__).with_name("more.txt").read_text()), 0)]]
CLOSE = 0.01

def near(got, wanted):
    return math.isclose(got, wanted, abs_tol=CLOSE)

@exercise(cases=HANDS, private=SECRET_CASES, hints=["Use max."], same=near)
def heaviest(hand):
    """Return the pips on the "heaviest" tile."""
    return max(map(secret_weight, hand))  # A secret comment.

@exercise(cases=[("a", {1: (2,)}), ("", {})])
def odd(text, table):
    return [float("inf"), frozenset(table), set(), None]
'''


def lecturers(folder, source=SECRETS):
    files = {"hands.txt": b"6-6\n5-2 1-0", "more.txt": b"8765", "week4.py": source.encode()}
    write(folder, files | {"hidden_helpers.py": b"secret_weight = sum"})
    return OwnExercises.load(folder / "week4.py", source.encode())


def test_the_students_copy_works_alone_and_holds_no_secret(tmp_path):
    files = student_files(lecturers(tmp_path / "mine"))
    assert not any(
        word in b"".join(files.values()).lower() for word in (b"secret", b"4321", b"8765")
    )
    nbformat.validate(json.loads(files["week4.ipynb"]))
    assert b"Return the pips on the" in files["week4.ipynb"]
    given = run_as_module(write(tmp_path / "theirs", files) / "week4.py", files["week4.py"])
    assert check(given.heaviest, lambda hand: max(map(sum, hand)) + 0.001)
    assert check(given.odd, lambda text, table: [1e999, frozenset(table), set(), None])
    assert "Use max." in press(check(given.heaviest, len), "Hint")
    assert not check(given.heaviest, given.heaviest.model)
    with pytest.raises(DominoError, match="is the students' copy"):
        OwnExercises.load(tmp_path / "theirs/week4.py", files["week4.py"])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("abs_tol=CLOSE", "abs_tol=len(SECRET_CASES) / 100", "uses “SECRET_CASES”"),
        ("abs_tol=CLOSE", "abs_tol=secret_weight([CLOSE])", "would not work by itself"),
        ("CLOSE = 0.01", "CLOSE = 0.01\nCLOSE *= 2", "uses “CLOSE”"),
        ("abs_tol=CLOSE)", "abs_tol=CLOSE) or heaviest", "uses “heaviest”"),
        ("CLOSE = 0.01", "globals().update(CLOSE=0.01)", "uses “CLOSE”"),
        ('("", {})', "(len, {})", "cannot be written into"),
    ],
)
def test_a_copy_that_would_leak_or_not_work_is_refused(tmp_path, old, new, cause):
    with pytest.raises(DominoError, match=cause):
        student_files(lecturers(tmp_path, SECRETS.replace(old, new)))


@pytest.mark.parametrize("same", ["math.isclose", "isclose", "lambda a, b: abs(a - b) < CLOSE"])
def test_a_comparison_may_be_imported_or_written_in_place(tmp_path, same):
    source = "from math import isclose" + SECRETS.replace("same=near", f"same={same}")
    files = student_files(lecturers(tmp_path / "mine", source))
    given = run_as_module(write(tmp_path / "theirs", files) / "week4.py", files["week4.py"])
    assert check(given.heaviest, lambda hand: max(map(sum, hand)))


@pytest.mark.slow
def test_private_cases_are_marked_and_never_shown(tmp_path):
    answers = [
        "HANDS = open('hands.txt').read()\ndef heaviest(hand): return max(map(sum, hand))",
        "seen = []\ndef heaviest(hand):\n    seen.append(hand)\n    print(hand)\n"
        "    return {1: 12, 2: 7}[len(hand)]\ncheck(week4.heaviest, heaviest)\n"
        "def heaviest(hand): raise ValueError(seen[::-1])",
        "def heaviest(hand): return week4.heaviest.model(hand)",
    ]
    ending = "assert check(week4.heaviest, heaviest).passed"
    works = [Notebook(("import week4", answer, ending), ()) for answer in answers]
    found = run_python([(work, ("week4-heaviest",)) for work in works], [lecturers(tmp_path)])
    right, by_heart, borrowed = (each["week4-heaviest"] for each in found)
    assert (right.status, by_heart.status, borrowed.status) == ("right", "wrong", "wrong")
    assert "further ones" in by_heart.message and "4321" not in str(found)
