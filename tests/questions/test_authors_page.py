"""Every example on the page for authors runs as it is printed."""

import doctest
import inspect
import re
import runpy
import sys
from pathlib import Path

from classroom_samples import notebook, rows, run, write
from IPython.core.interactiveshell import InteractiveShell
from pressing import downloaded, text
from traitlets.config import Config

from domino_lessons.practice import check
from domino_lessons.questions.kinds import KINDS, build
from domino_lessons.questions.own import QuestionSet

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "authors.md").read_text("utf-8")


def examples(language):
    """The page's code blocks in one language, in order."""
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_file_of_questions():
    found = QuestionSet.read(examples("toml")[0].encode())
    fives, own, crib, double = (build(each.spec("Ann Sample")) for each in found.questions)
    assert (fives.answer, crib.answer, double.answer) == ("22", "The dealer", "1/4")
    assert own.prompt.startswith("No pencils for this one. With the starter")
    assert double.check("25%").right


def test_the_python_gives_what_it_says():
    example = doctest.DocTestParser().get_doctest("\n".join(examples("pycon")), {}, "", None, 0)
    result = doctest.DocTestRunner().run(example)
    assert result.attempted and not result.failed


def run_example(command, cell):
    """Run the page's command on one notebook, in the current folder."""
    write(Path.cwd(), {"hand-ins/Ann Sample.ipynb": notebook(cell)})
    (line,) = (each for each in examples("sh") if each.startswith(f"domino-lessons {command} "))
    assert run(*line.split()[1:]) == 0


def example_with(words):
    (found,) = (each for each in examples("python") if words in each)
    return found


def test_the_lecturers_exercise(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"week3.py": example_with("@exercise").encode()}))
    doubles = runpy.run_path("week3.py", run_name="week3")["doubles"]
    wrong = check(doubles, lambda hand: sum(tile[0] == tile[1] > 0 for tile in hand))
    assert "Tried: doubles([(0, 0)])" in text(wrong)
    run_example("mark", example_with("check(week3"))
    assert rows(Path("marked/gradebook.csv").read_bytes())[0]["week3-doubles"] == "1"


def test_a_hand_in_for_the_lecturers_exercise_is_marked_on_that_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"week3.py": example_with("@exercise").encode()}))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    try:
        shell.run_cell(example_with("check(week3"), store_history=True)
        board = shell.run_cell(example_with("exercises=week3"), store_history=True).result
    finally:
        shell.restore_sys_module_state()
        InteractiveShell.clear_instance()
        sys.modules.pop("week3", None)
    write(tmp_path / "in", dict([downloaded(board, "Download my answers", name="Ann Sample")]))
    run("mark", "in", "--out", "marked", "--run-code", "--exercises", "week3.py")
    (row,) = rows(Path("marked/gradebook.csv").read_bytes())
    assert (row["Name"], row["Score"], row["Out of"]) == ("Ann Sample", "1", "1")


def test_the_sheet(tmp_path, monkeypatch):
    files = {"week3.toml": examples("toml")[0].encode(), "class.txt": b"Ann Sample\nBob Example"}
    monkeypatch.chdir(write(tmp_path, files))
    run_example("sheets", "")
    assert Path("week-3/worksheets.html").read_text("utf-8").count("Who scores the crib?") == 2
    assert Path("week-3/link.txt").read_text("utf-8").startswith("https://example.org/dominoes/")


def test_the_class_tournament(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_example("tournament", example_with("player=my_player"))
    assert "Ann Sample" in Path("league/league.html").read_text("utf-8")


def test_the_table_has_every_kind_with_its_keys():
    for name, kind in KINDS.items():
        keys = [
            f"`{key.name}`" if key.default is key.empty else f"(`{key.name}`)"
            for key in inspect.signature(kind).parameters.values()
        ]
        assert f"| `{name}` | {', '.join(keys)} |" in PAGE
