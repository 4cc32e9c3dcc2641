"""Fresh questions, and the drills that ask them."""

import pytest
from pressing import downloaded, press, revisit, text, uploaded

from domino_lessons import DominoError, cribbage
from domino_lessons.practice import course_map, drill
from domino_lessons.practice.drills import TOPICS
from domino_lessons.questions.generate import LEVELS
from domino_lessons.questions.kinds import build
from domino_lessons.questions.topics import generate
from domino_lessons.questions.working.hands import HandTally
from domino_lessons.storage import progress
from domino_lessons.storage.progress import Attempt, Progress


@pytest.mark.parametrize("recipe", [name for _, names in TOPICS.values() for name in names])
@pytest.mark.parametrize("level", LEVELS)
def test_a_recipe_gives_varied_sound_questions_from_a_seed(recipe, level):
    specs = [generate(recipe, level, seed) for seed in range(4)]
    assert specs[0] == generate(recipe, level, 0)
    assert len(set(map(str, specs))) > 2
    assert all((question := build(spec)).check(question.answer).right for spec in specs)


@pytest.mark.parametrize("topic", TOPICS)
def test_a_seeded_drill_repeats_itself(topic):
    def pages():
        board = drill(topic, 2, seed=5)
        return [press(board, "Next question") + board.html for _ in range(4)]

    assert pages() == pages()
    assert len(set(pages())) == 4


def count_a_double_run_once(board):
    """Move on to a hand with a double run, leave out one run, and show the working."""
    while "double-run-once" not in board.question.catches():
        press(board, "Next question")
    true = cribbage.count(board.question.spec["five"])
    found = next(
        each.answer for each in HandTally(true).miscounts() if each.mistake == "double-run-once"
    )
    press(board, "Check", "Show what you counted", _0=str(sum(each.points for each in found)))
    for each in found:
        press(board, *map(str, each.tiles), f"Counted as: {each.kind.title()}")
        press(board, f"worth {each.points}")
    press(board, "Check my working")
    return board.question


def test_a_drill_comes_back_to_a_mistake_with_new_tiles():
    board = drill("counting", 3, seed=1)
    missed = count_a_double_run_once(board)
    assert "like one that you missed" in press(board, "Next question")
    assert "double-run-once" in board.question.catches()
    assert board.question.scene != missed.scene
    assert "Right first time: 1 of 2" in press(board, "Check", _0=board.question.answer)
    assert "missed" not in press(board, "Next question", "Next question")


def test_a_drill_remembers_a_mistake_from_another_day():
    count_a_double_run_once(drill("counting", 3, seed=1))
    later = drill("counting", 3)
    assert "like one that you missed" in text(later)
    assert "double-run-once" in later.question.catches()
    assert "missed" not in press(later, "Next question", "Next question")


def test_an_open_drill_takes_in_a_restored_mistake_once(tmp_path, monkeypatch):
    count_a_double_run_once(drill("counting", 3, seed=1))
    _, data = downloaded(course_map(), "Download my progress")
    monkeypatch.setenv("DOMINO_LESSONS_PROGRESS", str(tmp_path / "elsewhere"))
    board = drill("counting", 3)
    assert "missed" not in text(board)
    uploaded(course_map(), "Restore progress", {"progress.json": data})
    assert "like one that you missed" in press(board, "Next question")
    assert "double-run-once" in board.question.catches()
    assert "missed" not in press(board, "Next question", "Next question")


def test_a_drill_takes_in_a_mistake_from_another_tab_on_coming_back():
    board = drill("counting")
    Progress(progress.current().folder).record("drill-count", Attempt("99", right=False))
    revisit(board)
    assert "like one that you missed" in press(board, "Next question")


def test_a_drills_own_mistake_comes_back_once():
    board = drill("counting")
    press(board, "Check", _0=str(int(board.question.answer) + 1))
    returns = ["missed" in press(board, "Next question") for _ in range(4)]
    assert returns == [True, False, False, False]


def test_bad_arguments_are_named():
    with pytest.raises(DominoError, match='"counting", "pegging", "moves" or "scoring"'):
        drill("sums")
    with pytest.raises(DominoError, match="1, 2 or 3"):
        drill("moves", 4)
