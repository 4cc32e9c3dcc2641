"""Marking Python: what `check` calls right, in a notebook run from the top, `mark` calls right."""

import json
import sys
from pathlib import Path

import classroom_samples as samples
import pytest
from classroom_samples import exercises, marked, notebook

from domino_lessons._support.syllabus import LESSONS, course_root
from domino_lessons.classroom.isolated import processes
from domino_lessons.classroom.marking.checks import run_python
from domino_lessons.classroom.marking.collecting import Notebook
from domino_lessons.classroom.pupil.handin import HandIn, Try
from domino_lessons.questions.code.own import OwnExercises

pytestmark = pytest.mark.slow  # Each starts a second Python, or several.

PIPS = "def pips(a, b):\n    return a + b\n"
CHECK = "check('00-py-pips', pips)"
SETUP = "from domino_lessons.practice import ask, check"


def outcomes(*cells):
    """By the exercise's id."""
    return samples.outcomes(marked({"Ann.ipynb": notebook(SETUP, *cells)}, run_code=True)[0])


def test_a_messy_notebook_is_marked_as_it_ran():
    found = outcomes(
        "try:\n    import operator\nexcept ImportError:\n    !echo missing\n%matplotlib nonsense",
        "%%writefile helpers.py\ndef flip(tile):\n    return tile[::-1]",
        "%%time\nimport asyncio, helpers\ncheck('01-py-turned', lambda tile: helpers.flip(tile))",
        "await asyncio.sleep(0)\ncalls = 0\nname = input()\nexit()\n1 / 0",
        "  def mine(hand):\n      global calls\n      calls += 1\n"
        "      return sum(map(sum, hand))\n  \n  check('01-py-weight', mine)",
        f"{PIPS}{CHECK}\npips = pips(5, 3)\nsum = 8",
        "def heaviest_tile():\n    return BEST\ncheck('00-py-heaviest', heaviest_tile)",
        "BEST = (top, top)",
        "top = 6",
        "def fits(tile, left, right):\n    return left in tile or right in tile",
        "def whole_set(top):\n    return []\ncheck('01-py-set', whole_set)",
        "def whole_set(top):\n    return [(a, b) for a in range(top + 1) for b in range(a + 1)]",
        "def new_end(tile, end):\n    ...\ncheck('02-py-new-end', new_end)",
        "def must_go(hand, left, right)\n    return True\ncheck('02-py-go', must_go)",
    )
    right = {"00-py-heaviest", "00-py-pips", "01-py-turned", "01-py-weight", "02-py-fits"}
    assert {id for id in found if found[id].status == "right"} == right
    assert found["01-py-set"].status == "wrong"
    assert found["02-py-new-end"].status == "not attempted"
    assert "expected ':'" in found["02-py-go"].message


def test_a_file_that_was_not_handed_in_leaves_its_answers_unmarked():
    found = outcomes(
        "BEST = eval(open(f'best{1}.txt').read())",
        "def heaviest_tile():\n    return BEST\ncheck('00-py-heaviest', heaviest_tile)",
        "def turned(tile):\n    return open(f'{tile}.txt').read()\ncheck('01-py-turned', turned)",
        f"def pips(a, b):\n    return a\n{CHECK}",
    )
    assert found["00-py-heaviest"].status == found["01-py-turned"].status == "not marked"
    assert "a file that was not handed in" in found["01-py-turned"].message
    assert found["00-py-pips"].status == "wrong"


def test_a_tournament_that_is_only_shown_is_left_out():
    spoils = "tournament = lambda: globals().update(pips=min)\nif True:\n    display(tournament())"
    assert outcomes(PIPS, spoils, CHECK)["00-py-pips"].status == "right"


def test_an_endless_loop_or_a_crash_costs_one_question(monkeypatch):
    monkeypatch.setattr(processes, "SECONDS", 1)
    found = outcomes(
        "import itertools, os",
        "def turned(tile):\n    return sum(itertools.count())\ncheck('01-py-turned', turned)",
        "def whole_set(top):\n    os._exit(0)\ncheck('01-py-set', whole_set)",
        "def weight(hand):\n    return sum(map(sum, hand))\nimport time\ntime.sleep(1000)\n"
        "check('01-py-weight', weight)",
    )
    assert found["01-py-weight"].status == "right"
    assert found["01-py-turned"].message == "Your code was stopped after 1 seconds."
    assert "to a stop" in found["01-py-set"].message


def test_a_notebook_has_the_files_beside_it_that_it_uses():
    cells = ("from helpers import add", "def pips(a, b): return add(a, b)", CHECK)
    beside = {
        "helpers.py": "from sums.plain import add",
        "sums/plain.py": "def add(a, b): return a + b + int(open('more.txt').read())",
        "more.txt": "0",
        "essay.txt": "",
    }
    work = Notebook.read(json.loads(notebook(*cells)), "Ann.ipynb").with_files(beside)
    assert dict(work.files).keys() == beside.keys() - {"essay.txt"}
    assert Notebook.read(work.record(), "Ann.ipynb") == work
    (marked,) = run_python([(work, ("00-py-pips",))])
    assert marked["00-py-pips"].status == "right"


def test_a_hand_in_and_a_file_of_exercises_from_release_1_1_still_mark():
    folder = Path(__file__).parents[1] / "released/1.1/python"
    work = HandIn.read(json.loads((folder / "lesson-01-exercises-Pupil-One.json").read_bytes()))
    own = OwnExercises.load(folder / "week3.py", (folder / "week3.py").read_bytes())
    (marked,) = run_python([(work, ("01-py-turned", "01-py-weight", "week3-doubles"))], [own])
    assert [each.status for each in marked.values()] == ["wrong", "right", "right"]


def test_a_missing_package_is_told_to_the_teacher_and_is_no_nought():
    heaviest = "def heaviest_tile():\n    return 5, 5\ncheck('00-py-heaviest', heaviest_tile)"
    uses = f"def pips(a, b):\n    return ab.add(a, b)\n{CHECK}"
    files = {"Ann.ipynb": notebook("%pip install absent\nimport absent as ab", uses, heaviest)}
    results, (row,) = marked(files, run_code=True)
    assert (row["00-py-heaviest"], row["00-py-pips"]) == ("0", "")
    assert (row["Score"], row["Status"]) == ("", "part marked")
    assert "no mark yet" in results.summary and "It needs absent" in row["Notes"]


def test_code_runs_only_when_asked_and_in_a_scratch_folder(tmp_path):
    trace, shell_trace = tmp_path / "trace", tmp_path / "shell"
    script = f"import os, pathlib\npathlib.Path({str(trace)!r}).write_text(os.getcwd())\n"
    python = {"00-py-pips": Try(f"{script}{PIPS}{CHECK}\n!echo 1 > {shell_trace}")}
    files = {"a.json": exercises("Ann", lesson=0, python=python)}
    results, (row,) = marked(files)
    assert "00-py-pips" not in row and "--run-code" in results.summary and not trace.exists()
    (row,) = marked(files, run_code=True)[1]
    assert (row["00-py-pips"], row["00-py-heaviest"], row["Score"]) == ("1", "", "3")
    assert not (tmp_path / trace.read_text()).exists() and not shell_trace.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the hard limit")
def test_memory_is_limited():
    found = outcomes(f"def pips(a, b):\n    return bytes(2 * 10**9)\n{CHECK}")
    assert "MemoryError" in found["00-py-pips"].message


@pytest.mark.parametrize("folder", ["solutions", "exercises"])
def test_the_courses_own_notebooks(folder):
    files = {
        f"Ann/{each.file}": (course_root() / folder / each.file).read_bytes() for each in LESSONS
    }
    results = marked(files, run_code=True)[0]
    expected = "right" if folder == "solutions" else "not attempted"
    assert {
        id: mark for id, mark in samples.outcomes(results).items() if mark.status != expected
    } == {}
    assert [each.status for each in results.pupils] == ["handed in"]
