"""The working behind a wrong total: what is made of it, and giving it by clicks."""

import pytest
from pressing import lit, offered, press, text

from domino_lessons import DominoError
from domino_lessons.practice import ask, make_question
from domino_lessons.questions.catalogue import entries
from domino_lessons.questions.mistakes import MISTAKES
from domino_lessons.storage import progress

SHOW, CHECK = "Show what you counted", "Check my working"
PAIR_AND_FIFTEEN = make_question("count", five="5-4 3-3 2-0 1-1 6-6")
FIFTEEN = "fifteen 5-4 3-3 for 2"
DOUBLE_RUN = make_question("count", five="2-1 2-2 3-1 3-2 0-0")
BLOCK = entries()["03-block"].question()
PIPS = make_question("pips", hand="6-5 3-3 2-0")


def count(five):
    return make_question("count", five=five)


def peg(played):
    return make_question("peg", played=played)


WORKINGS = [
    (PAIR_AND_FIFTEEN, "2, counting pair 6-6 for 2", "", "takes two tiles.\nYou missed"),
    (
        count("5-0 4-1 3-2 6-4 6-6"),
        "10, counting pair 5-0 4-1 3-2 for 6; fifteen 5-0 4-1 3-2 for 2; fifteen 5-0 6-4 for 2",
        "same-sum-once",
        "one with each",
    ),
    (PAIR_AND_FIFTEEN, "2, counting pair 2-0 1-1 for 2", "", "missed the fifteen 6 + 9"),
    (PAIR_AND_FIFTEEN, "2, counting fifteen 5-4 3-3 for 2", "pair-missed", "the pair of 2s"),
    (PAIR_AND_FIFTEEN, "9, counting fifteen 5-4 3-3 for 2", "", "the pair of 2s"),
    (PAIR_AND_FIFTEEN, "5, counting fifteen 5-4 3-3 for 2; pair 2-0 1-1 for 2", "", "adding"),
    (PAIR_AND_FIFTEEN, "4.5, counting fifteen 6-6 2-0 for 2", "", "2 + 12 makes 14, not 15"),
    (
        PAIR_AND_FIFTEEN,
        f"3, counting {FIFTEEN}; pair 2-0 1-1 for 1",
        "wrong-worth",
        "worth 2, not 1",
    ),
    (
        PAIR_AND_FIFTEEN,
        f"6, counting {FIFTEEN}; pair 2-0 1-1 for 2; pair 6-6 for 2",
        "double-as-pair",
        "takes two tiles",
    ),
    (PAIR_AND_FIFTEEN, "3, counting pair 2-0 1-1 for 2; pair 1-1 2-0 for 2", "", "twice"),
    (
        DOUBLE_RUN,
        "5, counting pair 2-2 3-1 for 2; run 2-1 2-2 3-2 for 3",
        "double-run-once",
        "You missed the run 3, 4, 5 that uses 3-1.",
    ),
    (DOUBLE_RUN, "9, counting run 2-1 2-2 3-1 3-2 for 8", "", "Your list is right"),
    (count("4-4 5-3 6-2 1-0 6-6"), "3, counting pair 4-4 5-3 6-2 for 3", "royal-as-pair", "6, not"),
    (
        count("4-4 5-4 6-4 6-5 0-0"),
        "6, counting run 4-4 5-4 6-4 for 3; run 5-4 6-4 6-5 for 3",
        "sub-runs",
        "whole run",
    ),
    (
        count("6-6 5-0 0-0 1-1 4-3"),
        "2, counting fifteen 6-6 5-0 for 2",
        "capped-at-ten",
        "than ten",
    ),
    (count("1-0 2-0 6-5 4-3 5-4"), "2, counting run 1-0 2-0 for 2", "run-of-two", "three tiles"),
    (
        make_question("count", five="2-1 4-0 6-1 5-3 2-2", only=["fifteen"]),
        "2, counting fifteen 6-1 5-3 for 2",
        "long-fifteen",
        "more than two",
    ),
    (peg("4-3 5-4 4-4"), "0, counting nothing", "run-out-of-order", "a run of three for 3"),
    (peg("4-0 4-1 4-2"), "3, counting run 4-2 for 3", "one-score-only", "fifteen for 2"),
    (peg("5-1 2-0 3-3"), "2, counting pair 3-3 for 2", "", "the last totals are 2 and 6"),
    (peg("5-1 2-0 4-2"), "2, counting pair 4-2 for 2", "pair-not-in-a-row", "came between"),
    (peg("2-0 4-1 6-4"), "2, counting fifteen 6-4 for 2", "fifteen-in-part", "from 7 to 17"),
    (
        peg("6-6 6-5 5-3"),
        "3, counting thirty-one 5-3 for 2; go 5-3 for 1",
        "go-added-to-31",
        "never get both",
    ),
    (
        make_question("peg_play", non_dealer="4-3", dealer="4-4", turns="4-3 4-4"),
        "0, 2, counting fifteen 4-4 for 2",
        "go-forgotten",
        "the 8 pegs last tile for 1",
    ),
    (
        make_question("peg_each", played="5-0 4-1 3-2"),
        "0, 2, 4, counting pair 4-1 for 2; pair 3-2 for 2; fifteen 3-2 for 2",
        "royal-as-pair",
        "The 5 (3-2) pegs 6 for a pair royal, not 2",
    ),
    (BLOCK, "A 18, counting 6-4 for 10; 4-4 for 8", "own-pips-left-out", "left out 6-2 and 4-2."),
    (BLOCK, "A 26, counting 6-2 for 8; 6-4 for 10; 4-4 for 8", "", "left out 4-2."),
    (BLOCK, "A 29, counting 6-2 for 8; 4-2 for 3; 6-4 for 10; 4-4 for 8", "", "6 pips, not 3"),
    (
        entries()["03-out"].question(),
        "A 20, counting 4-3 for 7; 3-3 for 6; 6-1 for 7",
        "own-pips-on-out",
        "6-1 should not be added",
    ),
    (PIPS, "18, counting 6-5 for 10; 3-3 for 6; 2-0 for 2", "capped-at-ten", "11 pips, not 10"),
    (PIPS, "16, counting 6-5 for 11; 3-3 for 3; 2-0 for 2", "double-once", "6 pips, not 3"),
    (PIPS, "17, counting 6-5 for 11; 3-3 for 6", "", "left out 2-0"),
    (make_question("pips", hand="0-0 3-2"), "6, counting 0-0 for 1; 3-2 for 5", "", "0 pips, not"),
]


@pytest.mark.parametrize(("question", "answer", "mistake", "words"), WORKINGS)
def test_the_working_shows_what_went_wrong(question, answer, mistake, words):
    verdict = question.check(answer)
    assert (verdict.right, verdict.mistake) == (False, mistake)
    assert words in verdict.feedback


def test_every_mistake_can_be_caught():
    questions = [each.question() for each in entries().values() if each.spec]
    questions += [peg("4-3 4-4 0-0"), make_question("pips", hand="3-3 5-4")]
    caught = {name for question in questions for name in question.catches()}
    assert caught | {mistake for _, _, mistake, _ in WORKINGS} == {"", *MISTAKES}


@pytest.mark.parametrize(
    "working", ["a lot", "pair 6-1 5-2 for 2", "flush 5-4 for 4", "pair for 2"]
)
def test_working_that_cannot_be_read_is_refused(working):
    with pytest.raises(DominoError):
        PAIR_AND_FIFTEEN.check(f"2, counting {working}")


def test_showing_a_count_by_clicks():
    board = ask(PAIR_AND_FIFTEEN)
    assert SHOW not in offered(board)
    assert "pair" not in press(board, "Check", _0="2").partition("too few")[0]
    assert "Nothing is on your list" in press(board, SHOW, CHECK)
    assert "Click its tiles first" in press(board, "worth 2")
    assert "what you counted it as" in press(board, "2-0", "1-1", "worth 2")
    assert "not on your list yet" in press(board, "Counted as: Pair", CHECK)
    assert "You missed the fifteen 6 + 9." in press(board, "worth 2", CHECK)
    assert lit(board) == ["5-4", "3-3"]
    assert text(ask(PAIR_AND_FIFTEEN)) == text(board)
    assert "You missed" not in press(board, "remove line 1")
    assert SHOW not in press(board, "Check", _0="4")


def test_the_mistake_that_the_working_shows_is_saved_once():
    board = ask("03-block")
    press(board, "Who scores?: B", "Check", _0="32")
    assert SHOW not in offered(board)
    press(board, "Who scores?: A", "Check", SHOW, "6-2", "4-2", CHECK, CHECK, "Check", _0="14")
    saved = progress.current().attempts("03-block")[1:]
    assert [each.answer for each in saved] == ["A 14", "A 14, counting 6-2 for 8; 4-2 for 6"]
    assert saved[1].mistake == "own-pips-only"
    assert board.value == "A 14"


def test_showing_what_a_tile_pegged_for():
    page = press(ask("10-repeat"), "Check", SHOW, "Counted as: Run", "worth 3", CHECK, _0="3")
    assert "The 5 does not peg for run: the last totals are 4, 4 and 5." in page
