"""The boards as ipywidgets: `value`, `observe`, `link`, `interact` and `layout`."""

import subprocess
import sys

import ipywidgets
import pytest
from pressing import BOOK, press, text

from domino_lessons import BadTile, DominoError, block, cribbage, tiles
from domino_lessons.widgets import CountingBoard, CribbageTable, EnglishTable, Stepper, TilePicker

FIVE = "2-2 4-0 3-2 3-3 5-1"
BOARDS = {
    "english": lambda **more: EnglishTable(BOOK, **more),
    "cribbage": lambda **more: CribbageTable(seed=1, **more),
    "stepper": lambda **more: Stepper(BOOK, {"Line": [("2-2", "")]}, **more),
    "counting": lambda **more: CountingBoard(FIVE, **more),
    "picker": lambda **more: TilePicker(5, value=FIVE, **more),
}


@pytest.mark.parametrize("make", BOARDS.values(), ids=BOARDS)
def test_a_board_is_a_value_widget_whose_value_stays_in_python(make):
    board = make(layout={"width": "400px"})
    assert isinstance(board, ipywidgets.ValueWidget)
    assert board.layout.width == "400px"
    assert board.value and "value" not in board.get_state()
    assert ipywidgets.interactive(lambda state: state, state=board).kwargs_widgets == [board]
    with pytest.raises(TypeError, match="no argument called 'tusk'"):
        make(tusk="a misspelling")
    with pytest.raises(DominoError):
        board.value = 3


def test_an_observer_hears_each_move_once():
    table, heard = EnglishTable(BOOK), []
    table.observe(lambda change: heard.append(str(change.new.deal.log[-1])), "value")
    press(table, "2-2", "6-6", "Light up playable tiles")
    assert heard == ["2-2", "go"]


def test_a_failing_observer_is_reported_and_the_move_stands():
    table = EnglishTable(BOOK, opponent="friend", face_up=True)
    table.observe(lambda change: 1 / 0, "value")
    assert "A function that observes this widget raised ZeroDivisionError" in press(table, "2-2")
    assert EnglishTable(BOOK, opponent="friend", face_up=True).value.deal == BOOK.play("2-2")


def test_setting_a_tables_value_plays_on_and_is_saved():
    table = EnglishTable(BOOK)
    table.value = table.value.play("2-2").go()
    assert "Your turn: both ends are 2" in text(table)
    assert EnglishTable(BOOK).value.deal == BOOK.replay("2-2 go")
    table.value = BOOK
    assert "Your pose" in text(table)


def test_setting_another_game_leaves_the_saved_one_alone():
    table = EnglishTable(BOOK)
    press(table, "2-2")
    table.value = block.Game.start(5)
    assert table.value == block.Game.start(5)
    assert "First to 100" in press(table)
    assert EnglishTable(BOOK).value.deal == BOOK.replay("2-2 go")


def test_linked_tables_show_one_game():
    one, other = CribbageTable(seed=1), CribbageTable(seed=2)
    ipywidgets.link((one, "value"), (other, "value"))
    press(one, *map(str, one.value.round.dealt[0][:2]), "Discard these two")
    assert other.value == one.value
    assert f"Starter {one.value.round.starter.pips}" in text(other)


def test_a_stepper_goes_where_it_is_set():
    stepper = BOARDS["stepper"]()
    stepper.value = BOOK.replay("6-6 6-1")
    assert "Your own line: 6-6, 6-1" in text(stepper)


def test_a_picker_drives_a_counting_board_and_a_function():
    picker, board, totals = TilePicker(5, value=FIVE), CountingBoard(), []
    ipywidgets.link((picker, "value"), (board, "value"))
    ipywidgets.interactive(lambda five: totals.append(cribbage.count(five).total), five=picker)
    assert board.value == tiles(FIVE)
    assert "Choose 1 more" in press(picker, "2-2")
    assert board.value == tiles(FIVE)
    press(picker, "3-1")
    assert board.value == tiles("4-0 3-2 3-3 5-1 3-1")
    assert totals[-1] == 24
    press(board, "Random hand")
    assert picker.value == board.value != tiles("4-0 3-2 3-3 5-1 3-1")


def test_a_full_picker_lets_go_of_its_oldest_tile():
    picker = TilePicker(2, value="1-0 2-0")
    press(picker, "6-6")
    assert picker.value == tiles("2-0 6-6")


def test_a_picker_refuses_the_wrong_tiles_and_keeps_its_own():
    picker = TilePicker(2, value="1-0 2-0", among="1-0 2-0 3-0")
    for wrong, cause in (("1-0", "takes 2 tiles, but this is 1"), ("1-0 6-6", "6-6 is not one")):
        with pytest.raises(BadTile, match=cause):
            picker.value = wrong
    assert picker.value == tiles("1-0 2-0")


def test_the_session_imports_no_widget():
    code = "import sys, domino_lessons.sessions.game; sys.exit('ipywidgets' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
