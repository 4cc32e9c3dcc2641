"""The learner's record: what the tables keep, and the page that shows it."""

from datetime import date, timedelta

import pytest
from pressing import BOOK, downloaded, offered, press, revisit, send, text, uploaded
from table_play import advance

from domino_lessons.position import Position
from domino_lessons.practice import history, puzzles, record
from domino_lessons.storage import progress
from domino_lessons.storage.record import FinishedDeal, FinishedGame, JudgedDeal, PuzzleTry
from domino_lessons.widgets import CribbageTable, EnglishTable


def played(table):
    while advance(table):
        pass
    return table


@pytest.mark.parametrize("kind", [EnglishTable, CribbageTable])
def test_a_finished_game_is_kept_with_its_deals(kind):
    table = played(kind(seed=2, target=30, opponent="steady"))
    game = table.value
    press(table, "New game")
    (kept,) = FinishedGame.every()
    assert (kept.opponent, kept.target, (kept.mine, kept.theirs)) == ("steady", 30, game.scores)
    assert Position.read(FinishedDeal.every()[-1].position) == Position.of(game, 0)


def test_finishing_again_after_an_undo_counts_once():
    table = played(EnglishTable(seed=2, target=1))
    press(table, "Undo")
    played(table)
    assert len(FinishedGame.firsts()) == 1


def test_a_change_of_opponent_in_mid_game_is_no_win_over_either():
    table = EnglishTable(seed=2, target=1, opponent="gentle")
    advance(table)
    press(table, "Play against: Steady")
    played(table)
    assert FinishedGame.every()[0].opponent == "mixed"


@pytest.mark.parametrize("options", [{"deal": BOOK}, {"face_up": True}, {"opponent": "friend"}])
def test_a_game_that_was_no_fair_test_is_not_kept(options):
    played(EnglishTable(seed=2, target=1, **options))
    assert FinishedDeal.every() == FinishedGame.every() == []


def judged_choices():
    """Each choice that the record will judge in the first deal, as its step and its move."""
    deal = FinishedDeal.every()[0]
    return {step: position.steps[step] for step, position in history.unaided(deal).items()}


@pytest.mark.parametrize("kind", [EnglishTable, CribbageTable])
@pytest.mark.parametrize("keys", [["Hint"], ["Study this deal", "Back to the table"]])
def test_a_choice_made_with_the_coach_is_not_judged(kind, keys):
    options = {"seed": 2, "target": None}
    table = kind(**options)
    for _ in range(3):
        advance(table)
    press(table, *keys)
    hand = table.value.view(0).hand
    played(kind(**options))  # after a reload
    ended = Position.read(FinishedDeal.every()[0].position)
    (left_out,) = set(range(len(ended.steps))) - judged_choices().keys()
    assert ended.views[left_out].hand == hand and ended.views[left_out].moves


def test_a_move_that_was_undone_is_judged_and_the_one_in_its_place_is_not():
    table = CribbageTable(seed=2, target=None)
    press(table)
    first, *_, last = table.value.view(0).moves
    press(table, *map(str, last), "Discard these two", "Undo")
    played(table)
    assert Position.read(FinishedDeal.every()[0].position).steps[0] == str(first)
    assert judged_choices()[0] == str(last)


def test_a_deal_played_on_hints_alone_says_nothing_about_the_learner():
    table = CribbageTable(seed=2, target=None)
    while not FinishedDeal.every():
        press(table)
        if "Hint" in offered(table):
            press(table, "Hint")
        advance(table)
    assert "cost you" not in press(record())
    assert [deal.choices for deal in JudgedDeal.every()] == [0]


def keep_deals(costs, game="english"):
    """Judged deals of four choices each, one a day from 1 January."""
    for number, cost in enumerate(costs):
        at = f"{date(2026, 1, 1) + timedelta(number)}T12:00:00+00:00"
        FinishedDeal(id=f"{game}/{number}", at=at, game=game, position="").save()
        JudgedDeal(id=f"{game}/{number}", choices=4, cost=4.0 * cost).save()


def test_the_page_counts_results_against_each_opponent():
    for number, (opponent, mine) in enumerate([("expert", 61), ("expert", 40), ("master", 10)]):
        FinishedGame(
            id=str(number), game="cribbage", opponent=opponent, target=61, mine=mine, theirs=50
        ).save()
    assert "Against Won Lost Expert 1 1 Master 0 1" in text(record())


@pytest.mark.parametrize(
    ("costs", "words", "charted"),
    [
        ([3, 1] * 9, "cost you 2.00 points on average. A trend needs 2 more deals.", False),
        ([3, 2] * 10 + [1, 0] * 10, "You are improving. A decision cost 2.50 points", True),
        ([1, 0] * 10 + [3, 2] * 10, "giving away more", True),
        ([9, 0] * 5 + [8, 0] * 5, "no clear trend yet", True),
    ],
)
def test_a_trend_is_claimed_only_with_enough_to_support_it(costs, words, charted):
    keep_deals(costs)
    page = record()
    assert words in text(page)
    assert ("Points lost in a decision" in page.html) == charted


def test_the_page_judges_new_deals_and_a_costly_move_comes_back_as_a_puzzle():
    deal = BOOK.replay("2-2 go 2-5 5-1 2-1")  # 1-2 would have shut the game for 68.
    while not deal.result:
        deal = deal.play(deal.moves[0])
    FinishedDeal(id="english/1/1", game="english", position=str(Position.of(deal, 0))).save()
    page = record()
    assert "1 deal of yours still to go through" in text(page)
    assert "Put right 1 costly move of your own" in press(page)
    board = puzzles()
    assert "From one of your own games" in press(board, "Next puzzle")
    assert "Right. 2-1 against the 1" in press(board, "2-1", "Against the 1")
    revisit(page)
    assert "Put right" not in text(page)


def test_the_weakest_theme_is_named_with_its_lesson():
    for number in range(12):
        theme = "discard" if number < 6 else "pose"
        PuzzleTry(id=str(number), theme=theme, right=number > 3).save()
    page = text(record())
    assert "The discard 2 of 6 33%" in page
    assert "The discard is your weakest theme. See Lesson 11" in page


def test_a_kept_deal_opens_in_the_study_board():
    table = played(EnglishTable(seed=2, target=1))
    page = record()
    send(page, "rest")
    press(page, "english/2/1")
    assert str(Position.of(table.value, 0).mine[0]) in page.html
    assert "Your latest games" in press(page, "Back to my record")


def test_a_refusal_stays_on_show_while_the_coach_has_deals_waiting():
    FinishedDeal(id="english/1/1", game="english", position="").save()
    page = record()
    page._receive(page, {"file": "notes.json"}, [memoryview(b"notes")])
    send(page, "Restore progress")
    assert "Nothing has been changed" in press(page)


def test_the_record_travels_in_the_download(monkeypatch, tmp_path):
    keep_deals([1, 2])
    _, file = downloaded(record(), "Download my progress")
    monkeypatch.setenv("DOMINO_LESSONS_PROGRESS", str(tmp_path))
    assert "cost you 1.50 points" in uploaded(record(), "Restore progress", {"p.json": file})


@pytest.mark.parametrize("damage", [{"choices": "four"}, {"at": "noon"}, {"version": 2}])
def test_a_damaged_line_is_reported_and_the_rest_is_used(damage):
    keep_deals([1])
    line = {"id": "english/1", "at": "2026-01-01", "choices": 1, "cost": 9.0, **damage}
    progress.current().append("record", "judged", line)
    page = text(record())
    assert "cost you 1.00 points" in page
    assert "could not be read" in page
