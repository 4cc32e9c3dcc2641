"""The Python that a check keeps: it gives the same verdict when it is run again."""

import json
import subprocess
import sys

import pytest
from IPython import get_ipython
from IPython.core.interactiveshell import InteractiveShell
from pressing import downloaded, press, text, uploaded
from traitlets.config import Config

from domino_lessons import DominoError
from domino_lessons.classroom import hand_in
from domino_lessons.classroom.marking.checks import run_python
from domino_lessons.classroom.pupil.handin import HandIn
from domino_lessons.practice import check, checked_code, course_map
from domino_lessons.questions.code.own import working_in
from domino_lessons.storage import learners, progress

ID = "01-py-turned"
CHECK = f'check("{ID}", turned)'
RIGHT = "def turned(tile):\n    return tile[::-1]  # mine\n"
WRONG = "def turned(tile):\n    return tile\n"
STUB = "def turned(tile):\n    ...\n"
USES_STEP = "def turned(tile):\n    return tile[::STEP]\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run cells in IPython, and give the last one's value."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    monkeypatch.chdir(tmp_path)
    shell.user_ns.update(check=check, hand_in=hand_in)
    checked_code.watch_cells()
    yield lambda *cells: [shell.run_cell(cell, store_history=True) for cell in cells][-1].result
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


def kept():
    return [attempt.answer for attempt in progress.current().attempts(ID)]


NOTEBOOKS = {
    "rewritten": [WRONG, CHECK, RIGHT, CHECK],
    "redefined below": [f"{RIGHT}{CHECK}\ndef turned(): pass"],
    "helper written later": ["def turned(t): return flip(t)", "flip = lambda t: t[::-1]", CHECK],
    "cell run twice": ["STEP = 1", "STEP -= 1", "STEP -= 1", USES_STEP, CHECK],
    "any method": [
        "from collections import deque\nq = deque()\nq.appendleft(-1)",
        f"def turned(t): return t[::q[0]]\n{CHECK}",
    ],
    "through another name": [
        "import heapq\nsteps = [1]\nalias = steps\nheapq.heappush(alias, -1)",
        f"def turned(t): return t[::steps[0]]\n{CHECK}",
    ],
    "replaced after use": [
        "def step(): return -1",
        "def turned(t, step=step): return t[::step()]",
        f"def step(): return 1\n{CHECK}",
    ],
    "imported twice": [
        "from typing import Any\ndef flip(t: Any): return t[::-1]",
        f"from typing import Any\ndef turned(t): return flip(t)\n{CHECK}",
    ],
    "own function called ask": [
        "def ask():\n    global STEP\n    STEP = -1\nask()",
        USES_STEP + CHECK,
    ],
    "rest of a failed cell": ["STEP = -1\n1 / 0\nSTEP = 1", "return\nSTEP = 1", USES_STEP + CHECK],
    "interrupted": [
        "STEP = -1\nwhile True:\n    raise KeyboardInterrupt",
        USES_STEP + CHECK,
    ],
    "decorated": ["import functools", f"@functools.cache\n{RIGHT}{CHECK}"],
    "renamed": [RIGHT.replace("turned", "flip"), f'assert check("{ID}", flip)'],
    "lambda": ["STEP = -1", f'check("{ID}", lambda t: t[::STEP])'],
    "method": [
        "class Turner:\n    def turn(self, t): return t[::STEP]",
        f'STEP = -1\ncheck("{ID}", function=Turner().turn)',
    ],
    "magics": ["%pwd", f"%%time\n{RIGHT}", "unused = (", f"  {CHECK}"],
    "captured": ["STEP = 0", "%%capture\nSTEP -= 1", USES_STEP + CHECK],
    "empty and misindented cells": [
        "STEP = 0",
        "STEP -= 1",
        "",
        "if 1:\n    a\n  b",
        USES_STEP + CHECK,
    ],
    "checked in a magic": [f"%%time\n{RIGHT}{CHECK}"],
}


@pytest.mark.parametrize("cells", NOTEBOOKS.values(), ids=NOTEBOOKS)
def test_the_kept_code_passes_alone(run, cells):
    run(*cells)
    script = kept()[-1]
    assert "KeyboardInterrupt" not in script
    results = []
    run("%reset -f")
    get_ipython().user_ns["check"] = lambda id, function: results.append(function((6, 1))) or True
    run(script)
    assert set(results) == {(1, 6)}


@pytest.mark.slow
@pytest.mark.parametrize("history", [True, False])
def test_the_rest_of_a_cell_that_resets_the_kernel_is_kept(run, history):
    for cell in (
        "%reset -f\nfrom domino_lessons.practice import check\nSTEP = -1",
        USES_STEP + CHECK,
    ):
        get_ipython().run_cell(cell, store_history=history)
    work = HandIn.read(json.loads(hand_in(1).save("Ann").read_bytes()))
    (marked,) = run_python([(work, (ID,))])
    assert marked[ID].status == "right"


def test_cells_that_ran_before_the_course_was_imported_are_kept(run):
    get_ipython().events.unregister("post_run_cell", checked_code._note_cell)
    run("STEP = 0", "STEP -= 1", USES_STEP + CHECK, CHECK)
    assert kept() == [f"STEP = 0\nSTEP -= 1\n\n{USES_STEP}\n{CHECK}"]


def test_tries_that_were_replaced_are_not_sent(run):
    run(WRONG + CHECK, "hand_in(1)", "analysis.tournament([])", RIGHT + CHECK)
    assert kept()[-1] == f"{RIGHT}\n{CHECK}"
    run('if "os" not in globals(): import os', f"{RIGHT}{CHECK}")
    assert kept()[-1].count("def turned") == 1


def test_the_pupil_sees_what_will_be_sent(run):
    board = run("hand_in(1)")
    run("STEP = -1", USES_STEP + CHECK, WRONG + CHECK)
    assert "Turning a tile, which passed STEP = -1 def turned(tile): return tile[::STEP]" in text(
        board
    )
    _, data = downloaded(board, "Download my answers", name="Ann Sample")
    assert json.loads(data)["python"][ID]["answer"] == kept()[0]


def test_what_cannot_be_kept_is_said_and_no_wrong_try_goes_in_its_place(run, monkeypatch, capsys):
    monkeypatch.setattr(checked_code, "LONGEST_CODE", 200)
    passed = run(WRONG + CHECK, f"DATA = {[0] * 100}", RIGHT + CHECK)
    assert passed and "cannot be kept for handing in" in text(passed)
    assert "passed, but was not kept" in text(board := run("hand_in(1)"))
    assert "python" not in json.loads(board.save("Ann").read_bytes())
    assert "passed, but was not kept" in capsys.readouterr().out


@pytest.mark.slow
def test_files_of_data_go_with_the_code_byte_for_byte(run, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/Zoë's.bin").write_bytes(b"\xff\r\n")
    (tmp_path / "step.txt").write_text("-4")
    reads = """STEP = int(open("step.txt").read()) + len(open("./data/Zoë's.bin", "rb").read())"""
    assert "cannot be handed in" not in text(run(reads, USES_STEP + CHECK))
    work = HandIn.read(json.loads(run("hand_in(1)").save("Ann").read_bytes()))
    (marked,) = run_python([(work, (ID,))])
    assert marked[ID].status == "right"


@pytest.mark.parametrize("path", ["large.txt", "data", "../{0.name}/step.txt", "{0}/step.txt"])
def test_data_that_cannot_go_with_it_is_named(run, tmp_path, path):
    (tmp_path / "data").mkdir()
    (tmp_path / "step.txt").write_text("secret")
    (tmp_path / "large.txt").write_text("secret" * checked_code.MOST_DATA)
    board = run(f"PATH = {path.format(tmp_path)!r}", RIGHT + CHECK)
    assert f"uses {path.split('/')[-1]}, which cannot be handed in" in text(board)
    assert "secret" not in kept()[-1]


def test_a_module_that_was_edited_after_its_import_is_said_not_to_be_what_passed(run, tmp_path):
    (tmp_path / "my_tiles.py").write_text(RIGHT)
    with working_in(tmp_path):
        assert "has changed" not in text(run("from my_tiles import turned", CHECK))
        (tmp_path / "my_tiles.py").write_text(WRONG)
        assert "my_tiles.py has changed since it was imported" in text(run(CHECK))


def test_display_is_capped_as_print_is_and_a_failed_assert_shows_why(run, capsys):
    run(f"def turned(tile):\n    display('noise')\n    return tile[::-1]\nassert {CHECK}")
    assert capsys.readouterr().out == ""
    run(f"{WRONG}assert {CHECK}")
    assert capsys.readouterr().out.count("Expected: (1, 0)") == 1


def test_handing_in_under_another_name_asks_first_and_offers_a_fresh_start(run):
    checked, board = run(RIGHT + CHECK), run("hand_in(1)")
    assert board.save("Ann Sample").name == "lesson-01-exercises-Ann-Sample.json"
    with pytest.raises(DominoError, match="This work is Ann Sample's"):
        board.save("Bob Example")
    assert "This work is Ann Sample's" in press(board, "Download my answers", name="Bob Example")
    assert "# mine" not in press(board, "Start afresh as Bob Example")
    assert learners.here().working().name == "Bob Example" and "Right" not in text(checked)
    assert "python" not in json.loads(board.save("Bob Example").read_bytes())


@pytest.mark.slow
def test_a_script_and_a_test_hand_in_with_the_learners_own_modules(tmp_path):
    files = {
        "tools/flips.py": "from steps import STEP\ndef flip(tile):\n    return tile[::STEP]\n",
        "steps.py": "STEP = -1  # Zoë's",
        "sums.py": "def weight(hand):\n    return sum(map(sum, hand))",
        "mine.py": "from tools.flips import flip\n"
        "from domino_lessons.classroom import hand_in\nfrom domino_lessons.practice import check\n"
        f"if __name__ == '__main__':\n    assert check('{ID}', lambda tile: flip(tile))\n"
        "hand_in(1).save('Ann')",
        "test_mine.py": "import sums\nfrom domino_lessons.practice import check\n"
        "def test_weight():\n    assert check('01-py-weight', sums.weight)",
    }
    (tmp_path / "tools").mkdir()
    for name, source in files.items():
        (tmp_path / name).write_text(source, encoding="utf-8")
    (tmp_path / "runner").write_text("import pytest\nraise SystemExit(pytest.main())")
    for words in (["runner"], ["mine.py"]):
        done = subprocess.run([sys.executable, *words], cwd=tmp_path, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b""), done.stdout
    work = HandIn.read(json.loads((tmp_path / "lesson-01-exercises-Ann.json").read_bytes()))
    (marked,) = run_python([(work, (ID, "01-py-weight"))])
    assert [each.status for each in marked.values()] == ["right", "right"]


def test_it_is_kept_as_it_was_written_and_once(run):
    run(RIGHT + CHECK, RIGHT + CHECK)
    assert kept() == [f"{RIGHT}\n{CHECK}"]


def test_lost_code_is_shown_under_the_blank_exercise(run):
    assert "last checked" not in text(run(WRONG + CHECK))
    blank = text(run(STUB + CHECK))
    assert "The code that you last checked" in blank and "def turned(tile): return tile " in blank
    assert "earlier code" not in text(run(RIGHT + CHECK))
    for source in (WRONG, STUB):
        shown = text(run(source + CHECK)).partition("which passed")[2]
        assert "near the end. def turned(tile): return tile[::-1] # mine" in shown


def test_it_travels_in_the_download(run, tmp_path, monkeypatch):
    run(RIGHT + CHECK)
    name, data = downloaded(course_map(), "Download my progress")
    monkeypatch.setenv("DOMINO_LESSONS_PROGRESS", str(tmp_path / "elsewhere"))
    blank = run(STUB + CHECK)
    assert "# mine" not in text(blank)
    uploaded(course_map(), "Restore progress", {name: data})
    assert "# mine" in text(blank)
