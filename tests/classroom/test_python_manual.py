"""The lecturer's pages of the manual, run as they are written, with the real graders too."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from classroom_samples import notebook, rows, run, write
from nbformat.v4 import new_code_cell, new_notebook

from domino_lessons._support.limits import LONGEST_CODE, MOST_BYTES, PROCESSOR_SECONDS
from domino_lessons._support.syllabus import course_root
from domino_lessons.classroom.isolated import processes
from domino_lessons.classroom.marking.checks import MOST_RESTARTS
from domino_lessons.questions.code import own, trial

pytestmark = pytest.mark.slow
ANSWERS = {
    "right": "def weight(hand):\n    return sum(map(sum, hand))",
    "wrong": "def weight(hand):\n    return len(hand)",
    "blank": "def weight(hand):\n    ...",
}
FEEDBACK = {"right": "", "wrong": "weight([(0, 0)])", "blank": "Not attempted"}


def example(page, having):
    text = (course_root() / "docs" / page).read_text(encoding="utf-8")
    blocks = re.findall(r"(?s)```(?:python|sh)\n(.*?)```", text)
    return next(block for block in blocks if having in block)


def command(page, name):
    run(*shlex.split(example(page, f"domino-lessons {name} "))[1:])


def started(*words, **options):
    done = subprocess.run(words, capture_output=True, encoding="utf-8", **options)
    return done.returncode, done.stdout + done.stderr


def test_the_limits_are_those_of_the_code():
    page = " ".join((course_root() / "docs/python.md").read_text(encoding="utf-8").split())
    limits = [
        f"{trial.STEPS:,} lines and take {MOST_BYTES // 10**6} MB",
        f"{PROCESSOR_SECONDS} seconds of processor time",
        f"{own.MOST_CASES:,} cases",
        f"{LONGEST_CODE:,} characters",
        f"{processes.SECONDS} seconds in one statement, or {processes.MOST_MEMORY // 10**9} GB",
        f"{MOST_RESTARTS} hangs",
    ]
    assert [limit for limit in limits if limit not in page] == []


def test_an_exercise_is_assigned_answered_handed_in_and_marked(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"week4.py": example("python.md", "@exercise").encode()}))
    command("python.md", "assign")
    given = nbformat.read("given/week4.ipynb", 4)
    cells = [cell.source for cell in given.cells if cell.cell_type == "code"]

    def answered(body):
        return [cell.replace("...", body) for cell in cells]

    misses_blanks = answered("return sum(a == b > 0 for a, b in hand)")
    write(
        tmp_path / "hand-ins", {"Bob.ipynb": notebook(*misses_blanks), "Cy.ipynb": notebook(*cells)}
    )
    script = "\n".join(answered("return len([a for a, b in hand if a == b])")) + ".save('Ann')"
    write(tmp_path / "given", {"mine.py": script.encode()})
    assert started(sys.executable, "mine.py", cwd="given") == (
        0,
        "Right. doubles passed 17 checks.\n",
    )
    Path("given/own-exercises-Ann.json").rename("hand-ins/Ann.json")
    command("python.md", "mark")
    book = rows(Path("marked/gradebook.csv").read_bytes())
    assert {row["Name"]: row["week4-doubles"] for row in book} == {"Ann": "1", "Bob": "0", "Cy": ""}
    pages = "".join(page.read_text("utf-8") for page in Path("marked").rglob("*.html"))
    assert "further ones" in pages and "(0, 0)" not in pages


def test_a_player_is_handed_in_and_plays(tmp_path, monkeypatch):
    script = example("tournament.md", "hand_in").strip() + ".save('Ann')"
    monkeypatch.chdir(write(tmp_path, {"hand-ins/mine.py": script.encode()}))
    assert started(sys.executable, "mine.py", cwd="hand-ins") == (0, "")
    command("tournament.md", "tournament")
    (row,) = rows(Path("league/league.csv").read_bytes())
    assert (row["Name"], row["Status"]) == ("Ann", "played")


@pytest.mark.parametrize("kind", ANSWERS)
def test_pytest(tmp_path, kind):
    recipe = example("python.md", "from answers")
    write(tmp_path, {"answers.py": ANSWERS[kind].encode(), "test_answers.py": recipe.encode()})
    status, said = started(sys.executable, "-m", "pytest", cwd=tmp_path)
    assert (status == 0) == (kind == "right") and FEEDBACK[kind] in said


@pytest.fixture
def grader(tmp_path):
    """Runs a grader from the environment that GRADERS names, as `.ci/run` makes it."""
    if "GRADERS" not in os.environ:
        assert os.environ.get("CI") != "true", "GRADERS has to name the graders' environment."
        pytest.skip("set GRADERS to an environment with the dependency group graders")
    programs = Path(os.environ["GRADERS"], "bin")
    settings = os.environ | {
        "JUPYTER_PATH": str(Path(sys.prefix, "share/jupyter")),
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
    }

    def start(name, *words):
        return started(programs / name, *words, cwd=tmp_path, env=settings)

    return start


def test_nbgrader(tmp_path, grader):
    def cell(source, **kind):
        about = {"schema_version": 3, "grade": False, "solution": False, "locked": False} | kind
        return new_code_cell(source, metadata={"nbgrader": about})

    def save(book, folder):
        write(tmp_path / folder, {"hands.ipynb": nbformat.writes(book).encode()})

    tests = example("python.md", "assert result, result")
    cells = [
        cell(ANSWERS["right"], grade_id="answer", solution=True),
        cell(tests, grade_id="tests", grade=True, locked=True, points=5),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    save(new_notebook(cells=cells, metadata={"kernelspec": kernel}), "source/week")
    status, said = grader("nbgrader", "generate_assignment", "week")
    assert status == 0, said
    for kind in ANSWERS:
        given = nbformat.read(tmp_path / "release/week/hands.ipynb", 4)
        stub = "def weight(hand):\n    raise NotImplementedError()"  # As nbgrader leaves one.
        given.cells[0].source = stub if kind == "blank" else ANSWERS[kind]
        save(given, f"submitted/{kind}/week")
    for words in (("autograde", "week"), ("export",)):
        status, said = grader("nbgrader", *words)
        assert status == 0, said
    scores = {
        row["student_id"]: row["score"] for row in rows((tmp_path / "grades.csv").read_bytes())
    }
    assert scores == {"right": "5.0", "wrong": "0.0", "blank": "0.0"}


@pytest.mark.parametrize("kind", ANSWERS)
def test_otter(tmp_path, grader, kind):
    recipe = example("python.md", "OK_FORMAT")
    write(tmp_path, {"answers.py": ANSWERS[kind].encode(), "tests/weight.py": recipe.encode()})
    _, said = grader("otter", "check", "answers.py")
    assert ("All tests passed" in said) == (kind == "right") and FEEDBACK[kind] in said, said
