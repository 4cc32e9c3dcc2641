"""The Python exercises: right answers pass, wrong ones are explained, and none can hang."""

import builtins
import itertools
import json
import linecache
import os
import random
import subprocess
import sys
import threading
import tomllib
import tracemalloc
from functools import cache
from pathlib import Path
from textwrap import indent

import numpy
import pytest

from domino_lessons import tiles
from domino_lessons._support import limits
from domino_lessons.errors import DominoError
from domino_lessons.practice import check
from domino_lessons.questions.code import EXERCISES
from domino_lessons.questions.code import trial as trials
from domino_lessons.questions.code.trial import trial
from domino_lessons.storage import progress

HERE = Path(__file__).parents[1]
VARIANTS = tomllib.loads((HERE / "python_exercises.toml").read_text(encoding="utf-8"))
NUMBERS = itertools.count()


@pytest.fixture(autouse=True)
def like_a_browser_kernel(monkeypatch):
    """Allow no threads or processes, and see that a trial leaves everything as it found it."""

    def refuse(*args, **kwargs):
        pytest.fail("A browser's kernel has no threads or subprocesses.")

    def state():
        hooks = sys.gettrace(), builtins.input, builtins.exit
        return hooks, tracemalloc.is_tracing(), random.getstate()

    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(subprocess.Popen, "__init__", refuse)
    monkeypatch.setattr(os, "fork", refuse, raising=False)
    before = state()
    yield
    assert state() == before


@cache
def cells(folder, lesson):
    """The source of each Python exercise in a lesson's notebook, in order, by id."""
    (path,) = (HERE.parent / folder).glob(f"{lesson}_*.ipynb")
    return {
        id: "".join(cell["source"])
        for cell in json.loads(path.read_bytes())["cells"]
        if folder == "exercises" or "answer" in cell["metadata"].get("tags", ())
        for id in EXERCISES
        if f'check("{id}"' in "".join(cell["source"])
    }


@cache
def given(lesson):
    """The code that a lesson's exercises hand to the learner."""
    (path,) = (HERE.parent / "solutions").glob(f"{lesson}_*.ipynb")
    found = json.loads(path.read_bytes())["cells"]
    return ["".join(c["source"]) for c in found if "show-code" in c["metadata"].get("tags", ())]


def model(id):
    return cells("solutions", id[:2])[id]


def tried(id, source):
    """Run a cell as a notebook would, after the lesson's earlier model answers, and try it."""
    namespace = {"__name__": "notebook", "numpy": numpy, "check": lambda id, code: None}
    earlier = itertools.takewhile(lambda other: other != id, cells("solutions", id[:2]))
    for cell in (*given(id[:2]), *map(model, earlier), source):
        name = f"cell-{next(NUMBERS)}"
        linecache.cache[name] = (len(cell), None, cell.splitlines(True), name)
        exec(compile(cell, name, "exec"), namespace)
    return trial(EXERCISES[id], namespace[EXERCISES[id].name])


def with_body(id, body):
    return tried(id, f"def {EXERCISES[id].signature}:\n{indent(body, '    ')}\n")


def variants(kind):
    return [
        pytest.param(id, variant, id=f"{id}-{number}")
        for id, table in VARIANTS.items()
        for number, variant in enumerate(table.get(kind, ()))
    ]


@pytest.mark.parametrize("id", EXERCISES)
def test_the_model_answer_passes(id):
    outcome = tried(id, model(id))
    assert outcome.status == "right", outcome


@pytest.mark.parametrize("id", EXERCISES)
def test_the_untouched_stub_is_not_attempted(id):
    assert tried(id, cells("exercises", id[:2])[id]).status == "not attempted"


@pytest.mark.parametrize(("id", "body"), variants("right"))
def test_another_reasonable_answer_passes(id, body):
    outcome = with_body(id, body)
    assert outcome.status == "right", outcome


def test_every_exercise_has_two_wrong_solutions():
    assert {id for id, table in VARIANTS.items() if len(table["wrong"]) >= 2} == set(EXERCISES)


@pytest.mark.parametrize(("id", "change"), variants("wrong"))
def test_a_plausible_mistake_is_rejected_for_its_result(id, change):
    old, new = change
    assert old in model(id), "The model answer has changed, so this substitution must too."
    outcome = tried(id, model(id).replace(old, new))
    assert outcome.status == "wrong"
    assert outcome.message.startswith(("Not yet.", "Your code returned None.")), outcome


@pytest.mark.parametrize("id", EXERCISES)
def test_every_case_can_be_pictured(id):
    exercise = EXERCISES[id]
    for case in exercise.cases():
        inputs = dict(zip(exercise.inputs, case, strict=True))
        pictured = trials._pictured(inputs)
        assert [tile.pips for tile in pictured.get("totals", ())] == inputs.get("totals", [])
        assert pictured.get("hand", ()) == tiles(inputs.get("hand", ()))


def test_the_failure_is_the_smallest_as_tiles_with_expected_and_actual():
    outcome = with_body("02-py-fits", "return tile[0] in (left, right)")
    assert outcome.tiles == {"tile": tiles("1-0")}
    assert outcome.details == (
        "Tried:    fits((1, 0), 0, 0)",
        "Expected: True",
        "Got:      False",
    )


def test_totals_are_shown_as_tiles_that_have_them():
    outcome = with_body("08-py-pairs", "return 2 * (len(totals) - len(set(totals)))")
    first, second, third = outcome.tiles["totals"]
    assert first.pips == second.pips == third.pips
    assert outcome.details[1:] == ("Expected: 6", "Got:      4")


def test_check_draws_the_failure_and_records_only_real_attempts(monkeypatch):
    recorded = []
    store = type(progress.current())
    monkeypatch.setattr(store, "record", lambda self, id, attempt: recorded.append(attempt))

    def stub(tile): ...

    check("01-py-turned", stub)
    shown = check("01-py-turned", lambda tile: tile)._repr_mimebundle_()
    text = (shown[0] if isinstance(shown, tuple) else shown)["text/plain"]
    assert "1-0" in text and "Expected: (1, 0)" in text
    check("01-py-turned", lambda tile: tile[::-1])
    assert [attempt.right for attempt in recorded] == [False, True]


def test_check_refuses_an_unknown_id_and_explains_a_call_in_place_of_a_function():
    with pytest.raises(DominoError, match="01-py-turned"):
        check("01-py-turn", len)
    assert "no brackets" in trial(EXERCISES["00-py-pips"], 8).message


@pytest.mark.parametrize(
    ("id", "body", "sentence"),
    [
        ("00-py-pips", "a + b", "Is a return missing"),
        ("00-py-heaviest", "(6, 6)", "Is a return missing"),
        ("00-py-pips", "print(a + b)", "Use return, not print"),
        ("00-py-pips", "return a / b", "ZeroDivisionError at “return a / b”: division by zero."),
        ("01-py-weight", "import random\nrandom.choice(hand)", "at “random.choice(hand)”"),
        ("00-py-pips", "return str(a + b)", "returned a string, but it should return a number"),
        ("00-py-heaviest", "return [6, 6]", "a list, but it should return a tuple"),
        ("05-py-may-hold", "return list(tiles)", "a list, but it should return a set"),
        ("11-py-heaviest", "while True: yield (0, 0)", "Not yet"),
        ("01-py-set", "while True: yield (0, 0)", "of type generator, but it should return a list"),
        ("01-py-set", "return [0]", "things inside your result"),
        ("13-py-margin", "return 10**5000", "Not yet"),
        ("00-py-pips", "return pips(a, b)", "keeps calling itself"),
        ("00-py-pips", "import sys\nsys.exit(a + b)", "called exit"),
        ("00-py-pips", "quit()", "called exit"),
        ("00-py-pips", "return int(input('a?')) + b", "called input"),
        ("00-py-pips", "while a >= 0:\n  a += 1", "did not finish"),
    ],
)
def test_each_kind_of_slip_gets_its_sentence(id, body, sentence):
    outcome = with_body(id, body)
    assert outcome.status == "wrong"
    assert sentence in outcome.message


@pytest.mark.parametrize(
    ("id", "body"),
    [
        ("01-py-turned", "return [tile[1], tile[0]]"),
        ("01-py-turned", "return reversed(tile)"),
        ("06-py-tally", "return map(numpy.sign(values).tolist().count, (1, 0, -1))"),
        ("06-py-sixes", "return [tuple(h) for h in hands if sum(6 in t for t in h) in counts]"),
        ("11-py-heaviest", "yield from sorted(hand, key=lambda t: (-sum(t), -max(t)))"),
        (
            "13-py-margin",
            "from decimal import Decimal\nfrom statistics import stdev\n"
            "return Decimal(1.96 * stdev(results) / len(results) ** 0.5)",
        ),
    ],
)
def test_a_type_that_the_wording_does_not_name_is_not_demanded(id, body):
    outcome = with_body(id, body)
    assert outcome.status == "right", outcome


@pytest.mark.parametrize("id", [id for id in EXERCISES if EXERCISES[id].returns is not object])
def test_a_type_that_is_demanded_is_named_in_the_wording(id):
    words = {list: "a list", set: "set of", tuple: "round brackets"}
    assert words[EXERCISES[id].returns] in cells("exercises", id[:2])[id]


def test_time_that_a_busy_machine_gives_to_others_is_not_counted(monkeypatch):
    clock = itertools.count(step=trials.SECONDS)
    monkeypatch.setattr(limits.time, "monotonic", lambda: next(clock))
    assert with_body("00-py-pips", "total = a\ntotal += b\nreturn total").status == "right"


ENDLESS = {
    "one line": "while True: pass",
    "comprehension": "import itertools\nreturn [n for n in itertools.count() if n < 0]",
    "bare except": "while True:\n  try:\n    a += 1\n  except:\n    pass",
    "nested bare excepts": (
        "while True:\n  try:\n    while True:\n      try: a += 1\n      except: pass\n"
        "  except: pass"
    ),
    "error kept": "while True:\n  try:\n    while True: a += 1\n  except BaseException as e: b = e",
    "right after all": "try:\n  while True:\n    c = 1\nexcept:\n  return a + b",
    "finally": "while True:\n  try:\n    a += 1\n  finally:\n    a = 0",
    "recursion caught": "try:\n  return pips(a, b)\nexcept:\n  return pips(a, b)",
    "doubling a list": "found = [a]\nwhile True:\n  found += found",
    "doubling a string": "text = 'a'\nwhile True:\n  text = text + text",
}


@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_loop_is_stopped_and_the_next_trial_works(body, monkeypatch):
    monkeypatch.setattr(trials, "STEPS", 5000)
    assert "did not finish" in with_body("00-py-pips", body).message
    assert with_body("00-py-pips", "return a + b").status == "right"


@pytest.mark.parametrize(
    "body",
    [
        "import time\nwhile True:\n  time.sleep(0.01)",
        "import itertools, statistics\nreturn statistics.mean(itertools.count())",
    ],
)
def test_a_loop_of_few_lines_is_stopped_by_the_clock(body, monkeypatch):
    monkeypatch.setattr(trials, "SECONDS", 0.1)
    assert "did not finish" in with_body("00-py-pips", body).message


def test_endless_printing_does_not_flood_the_page(capsys, monkeypatch):
    monkeypatch.setattr(trials, "STEPS", 5000)
    outcome = with_body("00-py-pips", "while True:\n  print(a)")
    assert "did not finish" in outcome.message
    assert outcome.details[-1] == "Printed:  0 / 0 / 0 / 0 / 0 ..."
    assert capsys.readouterr().out == ""


def test_many_shallow_calls_and_caught_errors_are_not_taken_for_recursion():
    def fail():
        raise KeyError

    def busy():
        caught = 0
        for _ in range(2 * limits.MOST_DEPTH):
            try:
                fail()
            except KeyError:
                caught += any(n for n in (0, 1, 2))
        return caught

    assert limits.call_limited(busy) == 2 * limits.MOST_DEPTH
