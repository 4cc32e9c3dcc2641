"""The Python exercises: right answers pass, wrong ones are explained, and none can hang."""

import builtins
import itertools
import os
import random
import subprocess
import sys
import threading
import tracemalloc
from pathlib import Path

import numpy
import pytest
from pressing import text
from python_answers import VARIANTS, cells, defined, model, tried, with_body

from domino_lessons import tiles
from domino_lessons._support import limits
from domino_lessons.errors import DominoError
from domino_lessons.practice import check
from domino_lessons.questions.code import EXERCISES, comparing
from domino_lessons.questions.code import trial as trials
from domino_lessons.questions.code.trial import trial
from domino_lessons.storage import progress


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


def variants(kind):
    return [
        pytest.param(id, variant, id=f"{id}-{number}")
        for id, table in VARIANTS.items()
        for number, variant in enumerate(table.get(kind, ()))
    ]


@pytest.mark.slow  # The solutions' own notebooks show the same, under nbval.
@pytest.mark.parametrize("id", EXERCISES)
def test_the_model_answer_passes(id):
    outcome = tried(id, model(id))
    assert outcome.status == "right", outcome


@pytest.mark.parametrize("id", EXERCISES)
def test_the_untouched_stub_is_not_attempted(id):
    stubs = cells("notebooks", id[:2]) | cells("exercises", id[:2])
    assert tried(id, stubs[id]).status == "not attempted"


@pytest.mark.slow
@pytest.mark.parametrize(("id", "body"), variants("right"))
def test_another_reasonable_answer_passes(id, body):
    outcome = with_body(id, body)
    assert outcome.status == "right", outcome


def test_every_exercise_has_two_wrong_solutions():
    assert {id for id, table in VARIANTS.items() if len(table["wrong"]) >= 2} == set(EXERCISES)


@pytest.mark.slow
@pytest.mark.parametrize(("id", "change"), variants("wrong"))
def test_a_plausible_mistake_is_rejected_for_its_result(id, change):
    old, new = change
    assert old in model(id), "The model answer has changed, so this substitution must too."
    outcome = tried(id, model(id).replace(old, new))
    assert outcome.status == "wrong"
    assert outcome.message.startswith(("Not yet.", "Your code returned None.", "Your code kept")), (
        outcome
    )


@pytest.mark.slow
@pytest.mark.parametrize(("id", "body"), variants("mistaken"))
def test_an_answer_that_is_seldom_wrong_is_rejected(id, body):
    outcome = with_body(id, f"from itertools import combinations\n{body}")
    assert outcome.message.startswith(("Not yet.", "Your code returned None.")), outcome


@pytest.mark.parametrize("id", EXERCISES)
def test_every_case_can_be_pictured(id):
    exercise = EXERCISES[id]
    for case, _ in exercise.examples[::7]:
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
        ("00-py-pips", "while a >= 0:\n  a += 1", "condition never changes"),
        ("00-py-pips", "for _ in range(10**6):\n  a += 1", "use fewer trials"),
        (
            "00-py-pips",
            "for _ in range(9):\n  if all(a < 9 for _ in range(10**6)):\n    b = 0",
            "fewer trials",
        ),
        ("00-py-pips", "breakpoint()", "called breakpoint, which"),
        ("00-py-pips", "import pdb\npdb.set_trace()", "called set_trace, which"),
        ("01-py-turned", "tile.append(0)", "A tuple cannot be changed"),
        ("01-py-turned", "tile[0] = tile[1]", "A tuple cannot be changed"),
        ("01-py-turned", "return tile[2], tile[1]", "counted from 0"),
        ("01-py-weight", "return sum(hand)", "mixes a number with a whole tile"),
        ("01-py-weight", "sum = 0\nreturn sum(hand)", "Here sum is a variable"),
        ("02-py-fits", "return true", "with capitals"),
        ("11-py-heaviest", "return hand.sort()[:]", "what sort, append and shuffle give"),
        ("13-py-margin", "return len(results) ^ 0.5", "^ is not a power"),
        ("13-py-margin", "return results[0] ^ 2", "^ is not a power"),
        (
            "01-py-weight",
            "return sum(hand.pop()) + 1 if hand else 0",
            "hand was [(0, 0)], and is now []",
        ),
    ],
)
def test_each_kind_of_mistake_gets_its_sentence(id, body, sentence, monkeypatch):
    monkeypatch.setattr(trials, "STEPS", 5000)
    monkeypatch.setattr(comparing, "MOST_ITEMS", 1000)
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


def test_the_longest_count_of_steps_ends_before_the_clock_on_a_very_slow_machine(monkeypatch):
    """Here a step takes 50 microseconds, which is over ten times what a laptop needs."""
    clock = itertools.count(step=50e-6 * limits._BETWEEN_CLOCKS)
    monkeypatch.setattr(limits.time, "monotonic", lambda: next(clock))
    monkeypatch.setattr(limits.time, "process_time", lambda: next(clock))
    with pytest.raises(limits.TooLong) as stop:
        limits.call_limited(
            defined("00-py-pips", "def pips():\n  while 1:\n    a = 0"), steps=trials.STEPS
        )
    assert stop.value.limit == "steps"


def test_what_was_returned_is_shown_as_it_was():
    assert with_body("01-py-set", "return (4, 4)").details[2] == "Got:      (4, 4)"
    assert with_body("01-py-turned", "return [4, 4]").details[2] == "Got:      [4, 4]"


KEEPING = {
    "total": (
        "01-py-weight",
        "total = 50\ndef weight(hand):\n  global total\n  total += sum(map(sum, hand))\n"
        "  return total",
    ),
    "counts": (
        "07-py-tally",
        "def how_many(hand, counts={}):\n  for tile in hand:\n"
        "    counts[sum(tile)] = counts.get(sum(tile), 0) + 1\n  return counts",
    ),
    "found": (  # This is right for as long as each set is larger than the last.
        "01-py-set",
        "def whole_set(top, found=set()):\n"
        "  found |= {(a, b) for a in range(top + 1) for b in range(a + 1)}\n  return list(found)",
    ),
    "scores": (
        "12-py-board",
        model("12-py-board").replace("self.scores = [0, 0]", "pass\n    scores = [0, 0]"),
    ),
}


@pytest.mark.parametrize("name", KEEPING)
def test_a_value_kept_from_an_earlier_call_is_named(name):
    assert f"kept a value from an earlier call, in {name}," in tried(*KEEPING[name]).message


@pytest.mark.parametrize(
    "body", ["global calls\n  calls += 1\n  return 1", "import random\n  return random.random()"]
)
def test_a_harmless_counter_or_chance_is_not_blamed(body):
    assert tried("00-py-pips", f"calls = 0\ndef pips(a, b):\n  {body}").message.startswith("Not")


@pytest.mark.parametrize("earlier", ["sum = 8", "def sum(things): return 1"])
def test_an_overwritten_name_is_blamed(earlier):
    said = tried("00-py-pips", f"{earlier}\ndef pips(a, b):\n  return sum([a, b])").message
    assert "sum was overwritten" in said and "del sum" in said


def test_a_right_answer_that_changes_its_input_passes_and_is_told():
    outcome = with_body("01-py-weight", "n = 0\nwhile hand: n += sum(hand.pop())\nreturn n")
    assert outcome.status == "right" and "changed its input" in outcome.message


@pytest.mark.parametrize(
    "source",
    ["numpy.random.random()", "numpy.random.default_rng().random()", "random.Random().random()"],
)
def test_every_source_of_chance_gives_the_same_verdict_each_time(source):
    numpy.random.random()
    first, second = (with_body("00-py-pips", f"import random\nreturn {source}") for _ in "12")
    assert first == second


@pytest.mark.parametrize("body", ["...", "pass", '"Words."', "raise NotImplementedError()"])
def test_a_blank_answer_is_known_without_its_source(body):
    names = {}
    exec(f"def pips(a, b):\n    {body}", names)
    assert trial(EXERCISES["00-py-pips"], names["pips"]).status == "not attempted"


@pytest.mark.parametrize("folder", ["site-packages", "dist-packages"])
def test_an_error_in_a_library_is_placed_in_the_learners_line(folder):
    library = {"__name__": "library"}
    exec(compile("def fail(): 1 / 0", f"/usr/lib/python3/{folder}/library.py", "exec"), library)
    answer = defined("00-py-pips", "def pips(a, b):\n  return fail()")
    answer.__globals__["fail"] = library["fail"]
    assert "at “return fail()”" in trial(EXERCISES["00-py-pips"], answer).message


def test_the_result_of_check_is_true_only_if_right_and_prints_in_a_script(capsys):
    def blank(a, b): ...

    results = [check("00-py-pips", each) for each in (lambda a, b: a + b, lambda a, b: a, blank, 8)]
    assert [bool(each) for each in results] == [True, False, False, False]
    assert [each.passed for each in results] == [True, False, False, False]
    assert "Tried:    pips(0, 1)" in str(results[1]) and repr(results[1]) == str(results[1])
    said = capsys.readouterr()
    assert said.out == "".join(f"{each}\n" for each in results) and not said.err
    assert "Not attempted" not in results[2]._repr_mimebundle_()[0]["text/plain"]


def test_a_pass_offers_the_model_answer(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2] / "exercises")
    assert "model answer" in text(check("00-py-pips", lambda a, b: a + b))
    assert "model answer" not in text(check("00-py-pips", lambda a, b: a))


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
    "in a library": "import itertools, statistics\nreturn statistics.mean(itertools.count())",
    "doubling a list": "found = [a]\nwhile True:\n  found += found",
    "doubling a string": "text = 'a'\nwhile True:\n  text = text + text",
}


@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_loop_is_stopped_and_the_next_trial_works(body, monkeypatch):
    monkeypatch.setattr(trials, "STEPS", 5000)
    assert "did not finish" in with_body("00-py-pips", body).message
    assert with_body("00-py-pips", "return a + b").status == "right"


def test_a_loop_that_only_waits_is_stopped_by_the_clock(monkeypatch):
    monkeypatch.setattr(limits, "PROCESSOR_SECONDS", 0.05)
    monkeypatch.setattr(limits, "CLOCK_SECONDS", 0.05)
    body = "import time\nwhile True:\n  time.sleep(0.01)"
    assert "in the time allowed" in with_body("00-py-pips", body).message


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
