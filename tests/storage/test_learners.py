"""Several learners at one computer, and the boards that follow whoever is working."""

from functools import cached_property

import pytest
from pressing import offered, press, revisit, send, text

from domino_lessons.classroom import hand_in
from domino_lessons.drawing.markup import join, tag
from domino_lessons.errors import DominoError
from domino_lessons.storage import learners, progress
from domino_lessons.storage.progress import Attempt
from domino_lessons.widgets.board import Board
from domino_lessons.widgets.learner import as_owner, chooser

ADD = "Start afresh under this name"


class Tally(Board):
    """The smallest board that saves, hands in and changes learner."""

    def __init__(self):
        super().__init__("Tally")
        self.handed_in = []
        self._follow(lambda: None, ["q"])
        self._redraw()

    @cached_property
    def _saved(self):
        return len(progress.current().attempts("q"))

    def _render(self, ui):
        name = self._fields.get
        return join(
            tag("p", f"{self._saved} tries."),
            ui.button("Try", lambda: progress.current().record("q", Attempt("1", True))),
            ui.button(
                "Hand in",
                lambda: as_owner(self, name("name"), lambda: self.handed_in.append(name("name"))),
            ),
            chooser(ui),
        )


def test_someone_alone_is_asked_nothing_and_the_work_becomes_theirs():
    board = Tally()
    press(board, "Try")
    assert "Ann Sample is working" in press(board, "Hand in", name="Ann Sample")
    press(board, "Hand in", name=" ann  SAMPLE")
    assert len(board.handed_in) == 2
    assert progress.current().folder == learners.root()


def answered_at_an_earlier_sitting():
    progress.Progress(learners.root()).record("q", Attempt("1", True))


def test_earlier_work_with_no_name_is_not_handed_in_by_a_newcomer_unasked():
    answered_at_an_earlier_sitting()
    board = Tally()
    assert "Is this your work?" in press(board, "Try", "Hand in", name="Bob")
    assert press(board, "Start afresh as Bob").startswith("0 tries.")
    assert not board.handed_in
    assert [each.name for each in learners.here().all()] == ["", "Bob"]


def test_the_owner_of_earlier_work_is_asked_only_once():
    answered_at_an_earlier_sitting()
    board = Tally()
    assert "Ann is working" in press(board, "Hand in", "Yes, it is my work", name="Ann")
    press(board, "Hand in", name="Ann")
    assert board.handed_in == ["Ann", "Ann"]


@pytest.mark.parametrize("shared", [False, True])
def test_saving_earlier_work_from_python_needs_the_computer_to_have_one_learner(
    shared, capsys, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    answered_at_an_earlier_sitting()
    if shared:
        learners.here().switch("Bob")
        learners.here().choose("")
        with pytest.raises(DominoError, match="Learner 1's"):
            hand_in(1).save("Ann Sample")
    else:
        assert hand_in(1).save("Ann Sample").exists()
        assert "now counts as Ann Sample's" in capsys.readouterr().out


def test_handing_in_under_another_name_asks_first_and_offers_a_fresh_start():
    board, other = Tally(), Tally()
    press(board, "Try", "Hand in", name="Ann")
    assert "This work is Ann's" in press(board, "Hand in", name="Bob")
    assert "0 tries. " in press(board, "Start afresh as Bob")
    assert text(other).startswith("0 tries.")
    press(board, "Hand in", name="Ann")
    assert "1 tries." in press(board, "Go to Ann's own work")
    assert board.handed_in == ["Ann"]
    press(board, "Hand in", "Yes, it is my work", name="Ann Sample")
    assert board.handed_in == ["Ann", "Ann Sample"]


def test_the_first_learner_keeps_their_work_with_or_without_a_name():
    board = Tally()
    press(board, "Try", "Try")
    assert "0 tries." in press(board, ADD, learner="../Zoë <b>")
    assert "../Zoë <b> is working" in press(board, "Try")
    assert "2 tries." in press(board, "learner 1")
    assert "Cancel" not in offered(board)
    press(board, "Hand in", name="../zoë <b>")
    assert not board.handed_in


def test_a_name_given_elsewhere_is_followed_and_is_passed_on_to_the_menu():
    board = Tally()
    told = board._screen["learner"]
    learners.here().rename("Ann")
    assert "Ann is working" in revisit(board)
    assert board._screen["learner"] != told


def test_a_menu_that_is_out_of_date_cannot_rename_the_first_learner():
    learners.here().rename("Ann")
    learners.here().answer_menu({"add": "Bob", "first": "My sister"})
    assert [each.name for each in learners.here().all()] == ["Ann", "Bob"]


def test_a_change_in_another_notebook_is_followed_and_a_late_press_saves_nothing():
    board, other = Tally(), Tally()
    press(board, "Try")
    learners.here().switch("Bob")
    send(board, "Try")
    assert text(board).startswith("0 tries.")
    assert revisit(other).startswith("0 tries.")
    learners.here().choose("")
    assert revisit(board).startswith("1 tries.")


@pytest.mark.parametrize("name", ["", " \n", "x" * 201, "ANN"])
def test_a_name_is_needed_and_is_nobody_elses(name):
    people = learners.here()
    people.rename("Ann")
    people.switch("Bob")
    with pytest.raises(DominoError):
        people.rename(name)
    assert [each.name for each in people.all()] == ["Ann", "Bob"]


def test_a_learner_whose_name_is_damaged_is_still_listed():
    people = learners.here()
    (people.switch("Bob").folder / "learner.json").write_bytes(b"")
    assert [each.label for each in people.all()] == ["Learner 1", "Learner 2"]
