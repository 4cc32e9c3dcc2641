"""The stepper and the counting board, worked from Python."""

import pytest
from pressing import BOOK, elements, offered, press, received, text, type_only

from domino_lessons import BadTile, IllegalMove, block
from domino_lessons.classroom import make_sheets
from domino_lessons.widgets import CountingBoard, Stepper, StudyBoard

LINES = {
    "First": [(move, f"On {move}.") for move in ["2-2", "go", "2-5", "5-1", "1-2"]],
    "Second": [(move, "") for move in ["6-6", "6-1", "1-2", "6-4", "2-2", "4-5", "5-2"]],
}


def test_the_stepper_goes_both_ways_through_both_lines():
    stepper = Stepper(BOOK, LINES)
    assert "Move 2 of 5. On go." in press(stepper, "Forward", "Forward", "Forward", "Back")
    assert "68" not in press(stepper, *["Forward"] * 3)
    assert "28 + 40 = 68" in press(stepper, "Count the pips")
    assert "16 + 20 = 36" in press(stepper, "Line: Second", *["Forward"] * 7, "Count the pips")


def test_the_stepper_can_leave_the_line_and_return():
    stepper = Stepper(BOOK, LINES)
    assert "Your own line: 2-2, go, 2-5, 5-4." in press(stepper, "2-2", "Say go", "Forward", "5-4")
    assert "Forward" not in offered(stepper)
    assert "Move 3 of 5" in press(stepper, "4-0", "Return to the line")


def test_the_stepper_refuses_an_illegal_line():
    with pytest.raises(IllegalMove, match="does not fit"):
        Stepper(BOOK, {"Bad": [("2-2", ""), ("6-1", "")]})


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        (["2-1", "2-2", "Fifteen"], "3 + 4 makes 7, not 15"),
        (["2-1", "2-2", "Pair"], "these are 3 and 4"),
        (["2-1", "2-2", "3-1", "Run"], "more than one 4"),
        (["2-1", "2-2", "3-3", "Run"], "there is no 5"),
        (["2-1", "2-2", "3-2", "Run"], "part of a longer run"),
        (["2-1", "2-2", "Run"], "at least three"),
        (["Pair"], "Choose the tiles"),
        (["2-2", "3-1", "Pair", "3-1", "2-2", "Pair"], "You have that pair already"),
    ],
)
def test_a_wrong_claim_is_explained(keys, reason):
    assert reason in press(CountingBoard("2-1 2-2 3-1 3-2 3-3"), *keys)


def test_a_hand_can_be_counted_to_the_end():
    board = CountingBoard("0-0 5-0 4-1 3-2 5-5")
    assert "a pair is six" in press(board, "5-0", "4-1", "3-2", "Pair")
    assert "more to find" in press(board, "That is all")
    assert "Still to find: 8 fifteens." in press(board, "What is missing?")
    assert "That is everything: 22 points." in press(board, *["Show me one"] * 8, "That is all")


def test_a_late_fifteen_is_counted_first():
    page = press(
        CountingBoard("4-3 4-4 5-3 1-0 6-6"), "4-4", "5-3", "Pair", "4-3", "4-4", "Fifteen"
    )
    assert "“fifteen two”. Players count fifteens, then pairs" in page
    assert "A pair for 2 (8, 8) Total so far: 4" in page


def test_choosing_five_tiles_or_a_random_hand():
    board = CountingBoard(seed=1, task="There are two.")
    assert "five tiles" in press(board, "Choose tiles", "1-0", "Count these")
    press(board, "1-1", "4-3", "5-4", "6-4", "Count these")
    assert text(board).startswith("Find every fifteen, pair and run.")
    assert "everything: 0 points" in press(board, "That is all")
    assert press(board, "Random hand") != text(CountingBoard(seed=1))
    with pytest.raises(BadTile, match="five tiles"):
        CountingBoard("1-0")


def test_a_fault_of_our_own_is_shown_on_the_page_and_fails_the_test(monkeypatch):
    stepper = Stepper(BOOK, LINES)
    monkeypatch.setattr(block.Deal, "play", lambda *_, **__: [][0])
    with pytest.raises(IndexError):
        press(stepper, "2-2")
    assert "Something went wrong in the course itself: IndexError" in text(stepper)


def test_changing_the_tiles_in_mid_hunt_asks_first():
    board = CountingBoard("2-1 2-2 3-1 3-2 3-3")
    assert "will be cleared" in press(board, "2-2", "3-1", "Pair", "Random hand")
    assert "pair" in press(board, "Cancel")
    assert str(board.value) == "2-1 2-2 3-1 3-2 3-3"


def test_text_typed_after_the_last_press_outlasts_the_page_and_draws_nothing():
    desk = make_sheets()
    press(desk, "Questions: My own sheet")
    before = received(desk)
    type_only(desk, title="Week 3", seed="resit", site="https://example.org")
    assert received(desk) == before
    kept = {field["value"] for field in elements(make_sheets(), "input")}
    assert {"Week 3", "resit", "https://example.org"} <= kept


def test_text_typed_in_a_page_that_has_been_replaced_is_ignored():
    board = StudyBoard()
    old = received(board)["serial"]
    press(board, "6-4")
    board._receive(board, {"typed": old, "fields": {"mine": ""}}, [])
    assert "2 chosen" in press(board, "6-3")
