"""The puzzle banks, the question that a puzzle makes, and the board that sets them."""

from datetime import date, timedelta

import pytest
from pressing import offered, press, revisit, text

from domino_lessons import DominoError, analysis
from domino_lessons.analysis import coach
from domino_lessons.position import Position
from domino_lessons.practice import make_question, puzzles
from domino_lessons.practice.history import of_the_day
from domino_lessons.questions.kinds import build
from domino_lessons.questions.puzzles import THEMES, Puzzle, bank, theme_of
from domino_lessons.questions.topics import deal_topic
from domino_lessons.storage import learners, record

each_theme = pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
B_TO_PLAY = "english v1; mine 6-4 6-3 6-1 5-4 5-1 3-0 1-1; first them; moves 2-2 go 2-5; end"
MONDAY = date(2027, 1, 4)


@pytest.fixture
def on(monkeypatch):
    """Set the learner's clock to so many days after one Monday."""

    def set_day(days):
        ticks = iter(range(1000))
        day = MONDAY + timedelta(days)
        monkeypatch.setattr(record, "now", lambda: f"{day}T12:00:00.{next(ticks):06}+00:00")

    set_day(0)
    return set_day


def answer(board, puzzle, *, right):
    """Click the best move, or the worst."""
    view = Position.read(puzzle.position).view
    move = view.moves[puzzle.worth.index((max if right else min)(puzzle.worth))]
    if theme_of(view).name in ("pose", "block", "ending"):
        press(board, str(move.tile))
        end = f"Against the {move.end}"
        return press(board, end) if end in offered(board) else text(board)
    return (
        press(board, *map(str, move), "Check")
        if view.phase == "discard"
        else press(board, str(move))
    )


def test_there_are_enough_for_a_year_of_ten_a_day():
    assert len({puzzle.id for theme in THEMES.values() for puzzle in bank(theme)}) >= 3650


@each_theme
def test_every_puzzle_has_a_level_a_reason_and_a_clear_best(theme):
    assert {puzzle.level for puzzle in bank(theme)} == {1, 2, 3}
    for puzzle in bank(theme):
        best, second = sorted(set(puzzle.worth), reverse=True)[:2]
        assert best - second > 4 * theme.as_good and puzzle.why
        assert "theirs" not in puzzle.position


@each_theme
@pytest.mark.slow
def test_a_sample_of_each_bank_agrees_with_the_coach(theme):
    for puzzle in bank(theme)[::150]:
        again = Puzzle.of(Position.read(puzzle.position))
        assert (again.theme, again.worth) == (theme, pytest.approx(puzzle.worth, abs=0.011))
        question = build(puzzle.spec)
        assert question.check(question.answer).right


@pytest.mark.parametrize("name", ["pose", "ending"])
def test_the_heaviest_tile_is_usually_wrong(name):
    sample = bank(THEMES[name])[:100]
    views = [Position.read(puzzle.position).view for puzzle in sample]
    heaviest = map(analysis.players.heaviest_first, views)
    assert sum(m in p.best(v) for m, p, v in zip(heaviest, sample, views, strict=True)) <= 25


def test_any_position_makes_a_question():
    question = make_question("best_move", position=B_TO_PLAY)
    assert "5-1 loses 11.85 points on average" in question.check("5-1").feedback
    wrong = question.check("5-4")
    assert not wrong.right and "Another choice does better by 2.68" in wrong.feedback
    with pytest.raises(DominoError, match=r"the ends are 2 and 5\. You could play 5-4 or 5-1"):
        question.check("6-4")
    with pytest.raises(DominoError, match="no choice to make"):
        make_question("best_move", position=B_TO_PLAY.replace("2-2 go 2-5", "2-2"))


def test_a_move_that_is_as_good_is_accepted():
    six = "cribbage v1; mine 6-6 5-0 4-1 3-3 4-0 6-4; dealer me; end"
    assert make_question("best_move", position=six).check("6-4 6-6").right
    lead = (
        "cribbage v1; mine 1-0 4-0 3-1 4-2 4-3 6-5; dealer them; discard 1-0 4-2; starter 6-3; end"
    )
    question = make_question("best_move", position=lead)
    assert [question.check(tile).right for tile in ("4-0", "3-1", "4-3")] == [True, True, False]


def test_everyone_gets_the_same_puzzle_on_a_day_and_none_twice_in_a_year(on):
    year = [of_the_day(MONDAY + timedelta(days)) for days in range(365)]
    assert len(set(year)) == 365
    board = puzzles()
    assert "The puzzle of the day." in text(board)
    assert "Right." in answer(board, year[0], right=True)
    assert "The puzzle of the day." not in text(puzzles())
    on(1)
    assert "Right." in answer(puzzles(), year[1], right=True)


def test_a_page_left_open_overnight_does_not_offer_yesterdays_puzzle_as_the_days(on):
    board, todays = puzzles(), build(of_the_day(MONDAY + timedelta(1)).spec)
    answer(board, of_the_day(MONDAY), right=True)
    on(1)
    page = revisit(board)
    assert "This was the puzzle for 4 January" in page and "today: " not in page
    for key in ("Next puzzle", "The puzzle of the day"):
        assert "The puzzle of the day." in press(board, key)
        assert board.question.prompt == todays.prompt


def test_a_miss_from_a_clock_that_was_ahead_comes_back_all_the_same(on):
    on(3000)
    record.PuzzleTry(id="a", theme="peg", right=False).save()
    on(0)
    assert "it has come back. The peg" in press(puzzles(), "Next puzzle")


def test_the_next_learner_gets_the_puzzle_of_the_day_unanswered(on):
    board = puzzles()
    answer(board, of_the_day(MONDAY), right=True)
    learners.here().switch("Bob")
    assert "Right" not in revisit(board) and "The puzzle of the day." in text(board)


def test_only_the_first_try_counts_and_the_answer_comes_after_it(on):
    board, first = puzzles("discard"), next(p for p in bank(THEMES["discard"]) if p.level == 1)
    assert not {"Show the answer", "Study this position"} & set(offered(board))
    assert "Another choice does better" in answer(board, first, right=False)
    assert " ".join(board.question.working.split()) in press(board, "Show the answer")
    press(board, "Study this position", "Back to the puzzle")
    assert "Right first time today: 0 of 1." in text(board)
    assert text(puzzles("discard")) != text(board)


def test_a_missed_theme_comes_back_after_a_day_and_then_a_week(on):
    def is_back(days):
        on(days)
        return "it has come back. The peg" in press(puzzles(), "Next puzzle")

    record.PuzzleTry(id="a", theme="peg", right=False).save()
    assert [is_back(0), is_back(1)] == [False, True]
    record.PuzzleTry(id="b", theme="peg", right=True).save()
    assert [is_back(1), is_back(7), is_back(8)] == [False, False, True]
    record.PuzzleTry(id="c", theme="peg", right=True).save()
    assert not is_back(100)


@each_theme
def test_a_theme_deals_each_pupil_their_own(theme):
    specs = [deal_topic(f"puzzle_{theme.name}", 2, pupil) for pupil in range(10)]
    assert {spec["theme"] for spec in specs} == {theme.name}
    assert len({spec["position"] for spec in specs}) >= 7


def test_an_unknown_theme_is_named():
    with pytest.raises(DominoError, match="no theme called “endgame”"):
        puzzles("endgame")


def test_judging_a_puzzle_needs_no_search(monkeypatch):
    monkeypatch.setattr(coach, "options", None)
    for theme in THEMES.values():
        question = build(bank(theme)[0].spec)
        assert question.check(question.answer).right
