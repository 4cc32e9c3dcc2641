"""The Python that a check keeps: enough to run again, and nothing that has no part in it."""

import pytest
from IPython.core.interactiveshell import InteractiveShell
from pressing import downloaded, text, uploaded
from traitlets.config import Config

from domino_lessons.practice import check, course_map
from domino_lessons.storage import progress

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
    shell.user_ns["check"] = check
    yield lambda *cells: [shell.run_cell(cell, store_history=True) for cell in cells][-1].result
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


def kept():
    return [attempt.answer for attempt in progress.current().attempts(ID)]


NOTEBOOKS = {
    "one cell": [f"unused = 1\n{RIGHT}{CHECK}"],
    "rewritten": [WRONG.replace("tile\n", "unused\n"), RIGHT, CHECK],
    "redefined below": [f"{RIGHT}{CHECK}\ndef turned(unused): pass"],
    "helper written later": ["def turned(t): return flip(t)", "flip = lambda t: t[::-1]", CHECK],
    "constant rebound": ["STEP = 'unused'", USES_STEP, "STEP = -1", CHECK],
    "constant built": ["n = 1; STEP = -n", "n = 'unused'", USES_STEP, CHECK],
    "constant stepped": ["STEP = 1", "STEP -= 2", USES_STEP, CHECK],
    "imports": ["import os as unused", "from operator import neg\nSTEP = neg(1)", USES_STEP, CHECK],
    "star": ["from operator import *", "STEP = neg(1)", USES_STEP, CHECK],
    "table filled": [
        "T = {}\nfor a in range(7):\n    for b in range(7):\n        T[a, b] = (b, a)",
        "print(len(T), 'unused')",
        f"def turned(t): return T[t]\n{CHECK}",
    ],
    "filled by a call": [
        "steps = []\ndef fill(box): box.append(-1)\nfill(steps)",
        f"def turned(t): return t[::steps[0]]\n{CHECK}",
    ],
    "global": [
        "def set_up():\n    global STEP\n    STEP = -1\nset_up()",
        f"{USES_STEP}turned((1, 'unused'))\n{CHECK}",
    ],
    "decorated": ["import functools", f"@functools.cache\n{RIGHT}{CHECK}"],
    "renamed": [RIGHT.replace("turned", "flip"), f'check("{ID}", flip)'],
    "lambda": ["STEP = -1", f'check("{ID}", lambda t: t[::STEP])'],
    "method": [
        "class Turner:\n    def turn(self, t): return t[::STEP]",
        f'STEP = -1\ncheck("{ID}", function=Turner().turn)',
    ],
    "magics": ["%pwd", f"%%time\n{RIGHT}", "unused = (", f"  {CHECK}"],
    "checked in a magic": [f"%%time\n{RIGHT}{CHECK}"],
}


@pytest.mark.parametrize("cells", NOTEBOOKS.values(), ids=NOTEBOOKS)
def test_the_kept_code_passes_alone(run, cells):
    run(*cells)
    (script,) = kept()
    assert "unused" not in script
    results = []
    exec(script, {"check": lambda id, function: results.append((id, function((6, 1))))})
    assert results == [(ID, (1, 6))]


def test_it_is_kept_as_it_was_written_and_once(run):
    run(RIGHT + CHECK, RIGHT + CHECK)
    assert kept() == [f"{RIGHT}\n{CHECK}"]


def test_lost_code_is_shown_under_the_blank_exercise(run):
    assert "last checked" not in text(run(WRONG + CHECK))
    assert "The code that you last checked def turned(tile): return tile " in text(
        run(STUB + CHECK)
    )
    assert "earlier code" not in text(run(RIGHT + CHECK))
    for source in (WRONG, STUB):
        assert "which passed def turned(tile): return tile[::-1] # mine" in text(
            run(source + CHECK)
        )


def test_it_travels_in_the_download(run, tmp_path, monkeypatch):
    run(RIGHT + CHECK)
    name, data = downloaded(course_map(), "Download my progress")
    monkeypatch.setenv("DOMINO_LESSONS_PROGRESS", str(tmp_path / "elsewhere"))
    blank = run(STUB + CHECK)
    assert "# mine" not in text(blank)
    uploaded(course_map(), "Restore progress", {name: data})
    assert "# mine" in text(blank)
