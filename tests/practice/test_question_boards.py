"""A question on screen: its verdict, its value, and what is saved."""

import os
import subprocess
import sys
import tempfile

import ipywidgets
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from pressing import offered, press, revisit, send, text

from domino_lessons import DominoError
from domino_lessons.practice import ask, drill, make_question
from domino_lessons.practice.answer_view import AnswerView
from domino_lessons.practice.hints import Hints
from domino_lessons.storage import learners, progress
from domino_lessons.storage.backup import Backup, restore
from domino_lessons.widgets.board import Board

FIVES = "0-0 5-0 4-1 3-2 5-5"


def answers(id):
    return [each.answer for each in progress.current().attempts(id)]


def test_a_hint_tells_more_than_the_verdict_has():
    first, second = "Which totals would make 15 or 31", "count its tiles in the set"
    assert second not in press(ask("18-later"), "Hint")
    board = ask("18-count")
    verdict = press(board, "Check", _0="1")
    assert first in verdict and second not in verdict
    assert second in press(board, "Hint", _0="1")


def test_the_hints_for_a_trap_speak_of_the_reply():
    assert "you could peg at least as many" in press(ask("18-trap"), "Hint", "Hint")


def test_a_verdict_does_not_repeat_a_hint_that_is_on_show():
    advice = "Count the spots on each half"
    board = ask("00-pips")
    assert press(board, "Check", _0="7").count(advice) == 1
    for page in (press(board, "Hint", _0="7"), press(board, "Check", _0="6")):
        assert page.count(advice) == 1 and "That is too few." in page
    press(board, "Check", _0="8")
    assert press(board, "Check", _0="7").count(advice) == 1


@pytest.mark.slow
def test_questions_import_no_widget():
    script = """
import pkgutil, sys
from domino_lessons import questions
for module in pkgutil.walk_packages(questions.__path__, questions.__name__ + "."):
    __import__(module.name)
print([name for name in sys.modules if "widget" in name or "practice" in name])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_a_verdict_goes_when_its_answer_is_changed_and_comes_back_with_it():
    board = ask("00-fits")
    assert "✗" in press(board, "6-2", "Check")
    assert "✗" not in press(board, "5-1")
    assert "✗" in press(board, "5-1")
    board = ask("03-block")
    assert "Right." in press(board, "Who scores?: A", "Check", _0="32")
    assert "Right." not in press(board, "Who scores?: B")
    assert "Right." not in press(board, "Who scores?: A", _0="3")


@pytest.mark.parametrize(
    ("id", "right", "stray"),
    [
        ("02-draw", "Choose one: B", "Choose one: A"),
        ("00-most", "5-4", "6-1"),
        ("02-go", "4-1", "Say go"),
        ("10-stuck", "None of them", "2-2"),
    ],
)
def test_a_stray_tap_does_not_replace_a_right_answer(id, right, stray):
    board = ask(id)
    assert "Right." in press(board, right, right)
    assert "Right." not in press(board, stray)
    assert "earlier answer stands" in text(board)
    assert len(answers(id)) == 1
    assert "✗" in press(board, "Check")
    assert len(answers(id)) == 2


def test_an_empty_list_is_no_try():
    board = ask("08-method")
    assert "Choose some tiles first" in press(board, "Check")
    assert answers("08-method") == []
    assert "Right." in press(ask(make_question("find", five=FIVES, what="run")), "There are none")


@pytest.mark.parametrize(
    "make", [lambda **w: ask("00-pips", **w), lambda **w: drill("counting", **w)]
)
def test_a_question_is_a_value_widget(make):
    board, heard, box = make(layout={"width": "20em"}), [], ipywidgets.Text()
    assert (board.layout.width, board.value, board.verdict) == ("20em", "", None)
    board.observe(lambda change: heard.append((change.new, board.verdict.right)), "value")
    ipywidgets.link((board, "value"), (box, "value"))
    press(board, "Check", _0="99")
    assert box.value == "99"
    box.value = board.question.answer
    assert "Right." in text(board)
    assert heard == [("99", False), (board.question.answer, True)]
    with pytest.raises(DominoError, match="not a number"):
        board.value = "lots"
    assert ipywidgets.interactive(lambda answer: None, answer=board).children[0] is board


def test_a_question_takes_up_restored_answers(tmp_path, monkeypatch):
    press(ask("00-pips"), "Check", _0="8")
    download = Backup.of(progress.current())
    monkeypatch.setenv("DOMINO_LESSONS_PROGRESS", str(tmp_path))
    board = ask("00-pips")
    assert "Not attempted yet" in text(board)
    restore(progress.current(), download)
    assert "Right." in text(board) and "Not attempted" not in text(board)
    assert board.value == "8"


def test_an_answer_from_another_notebook_shows_but_rubs_nothing_out():
    board, elsewhere = ask("00-most"), progress.Progress(progress.current().folder)
    elsewhere.record("00-most", progress.Attempt("5-4", True))
    assert "Right." in revisit(board)
    board = ask("00-fits")
    press(board, "5-1")
    elsewhere.record("00-fits", progress.Attempt("6-2", False))
    revisit(board)
    assert "Right." in press(board, "4-3", "Check")


def test_a_question_of_ones_own_keeps_its_answers_through_a_rewording():
    press(ask(make_question("count", five=FIVES)), "Check", _0="22")
    reworded = ask(make_question("count", five=FIVES, prompt="<b>Count</b> it."))
    assert text(reworded).startswith("<b>Count</b> it.")
    assert "Right." in text(reworded)
    assert "Not attempted" in text(ask(make_question("count", five=FIVES, only=["run"])))


def test_a_question_and_a_drill_start_again_for_the_next_learner():
    learners.here().switch("Ann")
    board, drilling = ask("00-pips"), drill("counting")
    press(board, "Hint", "Check", _0="8")
    assert "0 of 1" in press(drilling, "Check", _0="99")
    learners.here().switch("Bob")
    assert "Not attempted yet" in revisit(board) and "A pip is one spot" not in text(board)
    assert "0 of 1" not in revisit(drilling)
    assert "missed" not in press(drilling, "Next question")
    learners.here().switch("Ann")
    assert "Right." in revisit(board)
    assert "like one that you missed" in revisit(drilling)


class Unjudged(Board):
    def __init__(self, question):
        super().__init__("Test")
        self.saved = []
        self.view = AnswerView(question, Hints(()), self._fields, self.saved.append, judged=False)
        self._redraw()

    def _render(self, ui):
        return self.view.render(ui, self._take_problem)


def test_a_test_saves_any_answer_and_gives_no_verdict():
    board = Unjudged(make_question("number", prompt="What chance?", answer="1/6"))
    assert "not a number" in press(board, "Save answer", _0="lots")
    pages = {press(board, "Save answer", _0=answer) for answer in ("1/6", "0.2", "17", "3")}
    assert len(pages) == 1 and pages.pop().endswith("Saved.")
    assert [(each.answer, each.right) for each in board.saved[:2]] == [
        ("1/6", False),
        ("0.2", False),
    ]
    board = Unjudged(make_question("heaviest", hand="6-5 1-0"))
    press(board, "6-5", "1-0")
    assert [each.answer for each in board.saved] == ["6-5", "1-0"]


class Pressing(RuleBasedStateMachine):
    """Presses whatever a question offers, with anything typed in its boxes."""

    IDS = (
        "02-draw",
        "00-most",
        "02-both",
        "00-fits",
        "08-twos",
        "03-block",
        "09-quiet",
        "10-pairs",
    )

    @initialize(id=st.sampled_from(IDS))
    def open(self, id):
        self.folder = tempfile.TemporaryDirectory()
        os.environ["DOMINO_LESSONS_PROGRESS"] = self.folder.name
        self.id, self.board = id, ask(id)

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()

    @rule(data=st.data())
    def press_anything(self, data):
        self.press(data.draw(st.sampled_from(offered(self.board))))

    @rule(
        typed=st.sampled_from(["", "x", "0", "2", "4", "32"]),
        key=st.sampled_from(["Check", "Hint"]),
    )
    def type_and_press(self, typed, key):
        if "data-field" in self.board.html:
            self.press(key, **{f"_{box}": typed for box in range(3)})

    @rule()
    def answer_rightly(self):
        self.board.value = self.board.question.answer

    @rule()
    def show_the_working(self):
        if "Show what you counted" in text(self.board):
            self.press("Show what you counted")

    def press(self, key, **fields):
        before, was_right = progress.current().attempts(self.id), self.saved_as_right()
        send(self.board, key, **fields)
        after = progress.current().attempts(self.id)
        assert after[: len(before)] == before
        assert key == "Check" or self.saved_as_right() or not was_right, "a mark was lost unasked"
        if after != before:
            reloaded = ask(self.id)
            assert (text(reloaded), reloaded.value) == (text(self.board), self.board.value)
            reloaded.close()

    def saved_as_right(self):
        return any(each.right for each in progress.current().attempts(self.id)[-1:])

    @invariant()
    def no_verdict_without_its_answer(self):
        board, page = self.board, text(self.board)
        if not board.value:
            assert board.verdict is None
            assert "Right." not in page and "Show what you counted" not in offered(board)
            return
        assert board.verdict == board.question.check(board.value)
        assert answers(self.id)[-1].startswith(board.value)
        assert board.verdict.right or "Right." not in page

    @invariant()
    def the_answer_is_not_on_the_page_until_it_is_given(self):
        solved = self.board.verdict and self.board.verdict.right
        assert solved or " ".join(self.board.question.working.split()) not in text(self.board)


TestPressing = pytest.mark.slow(Pressing.TestCase)
TestPressing.settings = settings(max_examples=40, stateful_step_count=25)
