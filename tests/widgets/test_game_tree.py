"""The game tree: its picture, and solving it by clicking."""

import pytest
from pressing import BOOK, offered, press

from domino_lessons import DominoError, analysis, block, drawing
from domino_lessons.widgets import GameTree

SMALL = block.Deal.start("6-4 4-4 2-0", "5-4 4-3 2-1")


@pytest.mark.parametrize("seed", range(20))
def test_a_solved_tree_has_the_solvers_value(seed):
    a, b = block.Deal.random(seed).hands
    deal = block.Deal.start(a[::4], b[::4], turn=seed % 2)
    for_a = analysis.solve(deal).value * (-1 if deal.turn else 1)
    top = drawing.tree(deal, solved=True).text.splitlines()[1]
    assert int(top.removeprefix("the start: ").replace("−", "-")) == for_a


def test_an_unsolved_tree_gives_only_the_endings():
    said = drawing.tree(SMALL).text.splitlines()
    assert {"the start: ?", "4-4, 4-5: ?", "4-4, 4-5, 4-6: +12"} <= set(said)


@pytest.mark.parametrize("show", [drawing.tree, GameTree])
def test_a_deal_too_large_to_draw_is_refused(show):
    with pytest.raises(DominoError, match="too many to draw"):
        show(BOOK)


def test_values_go_up_only_by_the_right_choice_and_from_the_bottom():
    board = GameTree(SMALL)
    assert "Start lower down" in press(board, "4-4")
    assert "B chooses here, and can do better than +22" in press(board, "6-4, 4-3")
    assert "so 0 goes up" in press(board, "6-4, 4-5")
    assert "gone up already" in press(board, "6-4, 4-3")
    assert "open value" not in press(board, "4-4, 4-5")
    assert "A wants it as high" in press(board, "2-0")
    assert "The open value for A is +12." in press(board, "4-4")
    assert offered(board) == ["Undo", "Start again"]


def test_choices_can_be_taken_back():
    board = GameTree(SMALL)
    press(board, "6-4, 4-5", "4-4, 4-5", "4-4")
    assert "open value" not in press(board, "Undo")
    press(board, "Start again", "Cancel")
    assert board.value == ("6-4, 4-5", "4-4, 4-5")
    assert "Start lower down" in press(board, "Start again", "Yes, clear them", "4-4")


def test_choices_can_be_set_but_only_right_ones():
    board = GameTree(SMALL, layout={"width": "400px"})
    board.value = ["6-4, 4-5", "4-4, 4-5", "4-4"]
    for wrong in (["6-4, 4-3"], ["6-6"], 3):
        with pytest.raises(DominoError):
            board.value = wrong
    assert "The open value for A is +12." in press(board)
    assert board.value == ("6-4, 4-5", "4-4, 4-5", "4-4")
