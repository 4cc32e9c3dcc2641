"""The two tables, worked from Python."""

import json
from types import SimpleNamespace

import pytest
from pressing import (
    BOOK,
    elements,
    lit,
    offered,
    press,
    received,
    revisit,
    send,
    settle,
    stamp_of,
    text,
)
from table_play import advance, hidden_tiles, on_page

from domino_lessons import DominoError, block, cribbage
from domino_lessons.analysis import players
from domino_lessons.drawing.pieces import face
from domino_lessons.storage import backup, progress
from domino_lessons.widgets import CribbageTable, EnglishTable

ROUND = cribbage.Round.start("4-3 6-6 5-1 2-0 1-0 0-0", "4-4 6-5 3-3 6-4 2-1 1-1", "3-2")
TO_68 = ("2-2", "5-2", "2-1", "Against the 1")


def test_the_books_line_scores_68_and_says_why():
    table = EnglishTable(BOOK, opponent="expert", goal=68)
    assert "2-1 fits both ends" in press(table, *TO_68[:3])
    page = press(table, TO_68[3])
    assert "You score both hands: 28 + 40 = 68" in page
    assert "That is the task done" in page
    assert "Opponent says go" in page


def test_a_refused_move_gives_its_reason_and_changes_nothing():
    table = EnglishTable(BOOK)
    press(table, "2-2")
    before = table.value
    assert "6-6 does not fit: both ends are 2. You could play 5-2 or 2-1." in press(table, "6-6")
    assert "only when no tile fits" in press(table, "Say go")
    assert table.value == before


def test_a_click_during_the_opponents_turn_is_refused():
    table = EnglishTable(BOOK)
    send(table, "2-2")
    send(table, "5-2")
    assert "Players take turns" in text(table)
    assert len(table.value.deal.log) == 1


def test_a_click_on_an_outdated_picture_does_nothing():
    table = EnglishTable(BOOK, opponent="friend", face_up=True)
    press(table, "6-6")
    old = stamp_of(table)
    press(table, "6-1")
    send(table, "Undo", stamp=old)
    send(table, "no such button")
    assert len(table.value.deal.log) == 2


def test_guide_lights_the_tiles_that_fit():
    guided, plain = EnglishTable(BOOK), EnglishTable(BOOK, guide=False, seed=1)
    press(guided, "2-2")
    press(plain, "2-2")
    assert (lit(guided), lit(plain)) == (["5-2", "2-1"], [])


def test_undo_takes_back_the_reply_too():
    table = EnglishTable(BOOK)
    press(table, "2-2", "5-2", "Undo")
    assert [str(move) for move in table.value.deal.log] == ["2-2", "go"]


def test_hint_then_review_then_replay():
    table = EnglishTable(BOOK, opponent="expert")
    assert "2-2: +11.12" in press(table, "Hint")
    press(table, "6-6")
    while advance(table):
        pass
    page = press(table, "Review my decisions")
    assert "On what could be seen: 2-2 was better by 7.53" in page
    assert "In hindsight, with every tile face up: it was worth +13, and 4-0 was worth +17" in page
    press(table, "replay 0")
    assert table.value.deal == BOOK


@pytest.mark.parametrize("opponent", ["gentle", "friend"])
@pytest.mark.parametrize(("kind", "target"), [(EnglishTable, 100), (CribbageTable, 61)])
def test_a_whole_game_never_shows_a_hidden_tile(kind, target, opponent):
    table = kind(seed=4, opponent=opponent)
    while advance(table):
        assert not on_page(table, hidden_tiles(table, opponent))
    assert max(table.value.scores) >= target
    assert f"reached {target} and won the game" in text(table)


def test_the_first_dealer_alternates_between_games():
    table = CribbageTable(seed=4, target=5)
    while advance(table):
        pass
    first_dealer = table.value.deals[0].dealer
    press(table, "New game")
    assert table.value.round.dealer == 1 - first_dealer


def test_a_stored_picture_shows_no_hidden_tile():
    assert "5-2" in EnglishTable(BOOK)._repr_mimebundle_()[0]["text/plain"]
    for table in (EnglishTable(BOOK), EnglishTable(BOOK, opponent="friend")):
        assert not [tile for tile in BOOK.hands[1] if str(tile) in str(table._repr_mimebundle_())]


def test_the_leak_check_can_see_a_tile():
    table = EnglishTable(BOOK)
    assert [on_page(table, hand) for hand in BOOK.hands] == [list(BOOK.hands[0]), []]
    assert on_page(EnglishTable(BOOK, face_up=True), BOOK.hands[1]) == list(BOOK.hands[1])
    pips_alone = SimpleNamespace(get_state=lambda: {"page": face(5, 4).svg()})
    assert on_page(pips_alone, BOOK.hands[1]) == [(5, 4)]


def played_out(**options):
    now = ROUND.discard("1-0 0-0").discard("2-1 1-1")
    for move in ("4-3", "4-4", "6-6", None, "2-0", "6-5", "5-1", "3-3", "6-4"):
        now = now.move(move)
    return CribbageTable(now, **options)


def test_a_button_that_cannot_be_used_at_this_stage_is_not_drawn():
    task = EnglishTable(BOOK, opponent="expert", coach=False)
    assert "Study this deal" not in text(task)
    assert "Study this deal" in press(task, *TO_68)
    assert "Hint" in text(CribbageTable(ROUND))
    assert "Hint" not in text(played_out())


def test_the_score_sheet_can_be_read_during_the_next_deal():
    table = EnglishTable(seed=1)
    assert "Score sheet" not in text(table)
    while "Next deal" not in offered(table):
        advance(table)
    assert "Score sheet" in press(table, "Next deal")


def test_scores_are_called_out_in_the_play():
    table = CribbageTable(ROUND, opponent=players.greedy)
    assert "Click two of your tiles first" in press(table, "1-0", "Discard these two")
    assert "Only two go in the crib" in press(table, "0-0", "2-0", "Discard these two")
    assert "The starter is 3-2" in press(table, "2-0", "Discard these two")
    table = CribbageTable(ROUND.discard("1-0 0-0").discard("2-1 1-1"), opponent="steady")
    assert "Opponent plays the 8 (4-4), making 15: fifteen for 2" in press(table, "4-3")


def test_the_learners_count_is_corrected_and_the_true_score_pegged():
    table = played_out()
    press(table, "Count your hand")
    assert "is not a number" in press(table, "Peg it", _0="lots")
    assert "You counted 1, which is too few. Count again" in press(table, "Peg it", _0="1")
    assert table.value.scores[0] == 1
    assert "which is too many. Your hand scores 5." in press(table, "Peg it", _0="6")
    assert table.value.scores[0] == 1 + 5


def test_a_miscount_at_the_table_is_explained_when_only_one_thing_gives_it():
    page = press(played_out(), "Count your hand", "Peg it", _0="18")
    assert "A fifteen is worth 2" in page
    assert "scores 5" not in page


def test_a_miscount_that_one_missed_combination_would_give_is_not_guessed_at():
    page = press(played_out(), "Count your hand", "Peg it", _0="2")
    assert "You counted 2, which is too few. Count again" in page  # As if without the starter.


def test_the_working_behind_a_miscount_is_judged_at_the_table():
    table = played_out()
    press(table, "Count your hand", "Peg it", _0="2")
    press(table, "Show what you counted", "4-3", "5-1", "2-0", "Counted as: Fifteen", "worth 2")
    assert "You missed the run 5, 6, 7" in press(table, "Check my working")
    assert "does not add up" not in text(table)
    edited = press(table, "Light up playable tiles", _0="3")
    assert "You counted" not in edited
    assert "You missed the run 5, 6, 7" in edited


def test_working_that_is_not_the_whole_count_is_pointed_out():
    table = played_out()
    press(table, "Count your hand", "Peg it", _0="9")
    press(table, "Show what you counted", "4-3", "5-1", "2-0", "Counted as: Fifteen", "worth 2")
    assert "does not add up to the answer" in press(table, "Check my working")


def test_the_same_wrong_count_does_not_use_up_the_second_try():
    table = played_out()
    press(table, "Count your hand", "Peg it", _0="2")
    assert "You have tried 2" in press(table, "Peg it", _0="2")
    assert "Right. Your hand scores 5." in press(table, "Peg it", _0="5")


def test_a_right_count_is_pegged_at_once():
    assert "Right. Your hand scores 5." in press(played_out(), "Count your hand", "Peg it", _0="5")


def test_counting_your_own_hand_can_be_switched_off():
    page = press(played_out(), "I count my own hands", "Count your hand")
    assert "Your hand scores 5" in page


@pytest.mark.parametrize("kind", [EnglishTable, CribbageTable])
def test_an_unfinished_game_comes_back(kind):
    table = kind()
    press(table, "Play against: Steady")
    for _ in range(25):
        advance(table)
    again = kind()
    settle(table)
    assert kind().value == table.value
    assert elements(again, data_key="Play against: Steady", aria_pressed="true")


@pytest.mark.parametrize("damage", ['{"version": 1, "se', '{"version": 1}', '{"version": 2}'])
def test_a_damaged_game_is_kept_and_reported(damage):
    press(EnglishTable(BOOK), "2-2")
    (file,) = (progress.current().folder / "games").iterdir()
    file.write_text(damage)
    table = EnglishTable(BOOK)
    assert "could not be read" in text(table)
    press(table, "6-6")
    assert file.with_name(f"{file.name}.damaged-1").read_text() == damage


def test_a_version_1_game_opens():
    saved = {
        "version": 1,
        "seed": "7",
        "opponent": "steady",
        "options": {"guide": True},
        "steps": ["2-2", "go", "2-5", "5-1"],
    }
    folder = progress.current().folder / "games"
    folder.mkdir()
    (folder / "english-d539442f20.json").write_text(json.dumps(saved))
    assert EnglishTable(BOOK).value.deal == BOOK.replay("2-2 go 2-5 5-1")


def test_a_failing_player_is_reported_once():
    table = EnglishTable(BOOK, opponent=lambda view: 1 / 0)
    assert "could not move. It raised ZeroDivisionError" in press(table, "6-6")
    assert "Undo" in offered(table)


@pytest.mark.parametrize("kind", [EnglishTable, CribbageTable])
def test_a_player_that_writes_its_move_as_text_plays_at_a_table(kind):
    table = kind(seed=3, target=None, opponent=lambda view: str(view.moves[-1]))
    while advance(table):
        assert "could not move" not in text(table)
    assert "Play again" in offered(table)


@pytest.mark.parametrize("steps", [[""], ["2-2 go"], [None], [["2-2"]], ["next"], "2-2"])
def test_a_game_with_a_step_that_is_no_move_is_set_aside(steps):
    press(EnglishTable(BOOK), "2-2")
    (file,) = (progress.current().folder / "games").iterdir()
    file.write_text(json.dumps({**json.loads(file.read_text()), "steps": steps}))
    table = EnglishTable(BOOK)
    assert "could not be read" in text(table)
    assert table.value.deal == BOOK


@pytest.mark.parametrize(
    ("options", "crib"),
    [({"seat": 1}, "Count your crib"), ({"opponent": "friend"}, "Count B's crib")],
)
def test_each_count_starts_afresh(options, crib):
    table = played_out(**options)
    while crib not in offered(table):
        advance(table)
    page = press(table, crib)
    assert "You counted" not in page
    assert [field["value"] for field in elements(table, data_field="0")] == [""]
    assert "Count again" in press(table, "Peg it", _0="1")
    assert len(table.value.round.shows) == 2


def test_starting_again_asks_first_and_can_be_taken_back():
    table = EnglishTable(seed=1)
    for _ in range(3):
        advance(table)
    settle(table)
    before = table.value
    assert "will be left unfinished" in press(table, "Start again")
    press(table, "Cancel")
    assert table.value == before
    press(table, "Start again", "Yes, start a new game")
    assert table.value.seed != before.seed
    again = EnglishTable(seed=1)
    press(again, "Back to the last game")
    assert again.value == before


def test_undo_after_the_next_round_keeps_the_shows():
    table = CribbageTable(seed=2)
    while "Next round" not in offered(table):
        advance(table)
        settle(table)
    shown = table.value
    press(table, "Next round", "Undo")
    assert table.value == shown
    press(table, "Undo")
    assert len(table.value.round.shows) == 2
    press(table, "Redo")
    assert table.value == shown


@pytest.mark.parametrize("kind", [EnglishTable, CribbageTable])
def test_a_friend_gets_tiles_that_nobody_has_seen(kind):
    table = kind(seed=1, seat=1)
    settle(table)
    seen = table.value
    press(table, "Play against: A friend")
    assert table.value.seed != seen.seed
    assert table.value.deal.history == ()
    advance(table)
    while not table.value.deal.history:
        advance(table)
    assert "needs a new game" in press(table, "Play against: Steady")


def test_nothing_can_be_pressed_just_after_a_friends_move():
    table = EnglishTable(BOOK, opponent="friend")
    press(table, "I am A: show my tiles")
    send(table, "6-6")
    assert not {"I am B: show my tiles", "Undo", "Hint"} & set(offered(table))
    assert received(table)["pause"] > 1000
    assert "6-1" in press(table, "I am B: show my tiles")


@pytest.mark.parametrize(("kind", "target"), [(EnglishTable, 50), (CribbageTable, 121)])
def test_the_target_can_be_chosen_and_is_kept(kind, target):
    press(kind(), f"Play to: {target}")
    assert kind().value.target == target


def test_a_part_played_deal_is_reviewed_from_its_start():
    deal = block.Deal.start("5-2 2-2 2-1", "5-1 5-4 1-1").replay("2-2 go 2-5 5-1")
    table = EnglishTable(deal)
    assert "Undo" not in offered(table)
    press(table, "2-1", "Against the 1", "Review my decisions", "replay 0")
    assert table.value.deal == deal.history[0] == EnglishTable(deal).value.deal


def test_a_game_of_cribbage_can_be_played_on_from_its_score():
    table = CribbageTable(cribbage.Game.start(3, scores=(55, 52)))
    while advance(table):
        pass
    assert "won the game" in text(table)
    assert len(table.value.deals) == 1


def test_a_table_takes_up_a_game_from_another_tab_or_a_restore():
    one, other = EnglishTable(BOOK), EnglishTable(BOOK)
    press(one, "2-2", "5-2")
    file = backup.Backup.of(progress.current())
    press(one, "Undo")
    revisit(other)
    assert other.value.deal == BOOK.replay("2-2 go")
    backup.restore(progress.current(), file)
    assert len(one.value.deal.log) == len(other.value.deal.log) == 4


@pytest.mark.parametrize("key", ["6-6", "Light up playable tiles"])
def test_a_press_at_a_table_that_has_fallen_behind_does_not_overwrite_the_game(key):
    one, other = EnglishTable(BOOK), EnglishTable(BOOK)
    press(one, "2-2", "5-2")
    assert "has changed at another table" in press(other, key)
    assert other.value == EnglishTable(BOOK).value == one.value


def test_master_sits_only_at_the_cribbage_table():
    assert "Play against: Master" not in offered(EnglishTable(BOOK))
    table = CribbageTable(ROUND, opponent="master")
    press(table, "1-0", "0-0", "Discard these two")
    thrown = players.master(cribbage.Game(0, 61, (), (ROUND.discard("1-0 0-0"),)).view(1))
    assert table.value.round.discards[1] == thrown


def test_text_stays_text():
    table = EnglishTable(task="<script>alert(1)</script>")
    assert "<script" not in table.html + table._repr_mimebundle_()[0]["image/svg+xml"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"opponent": "hard"}, "no opponent"), ({"seat": 2}, "no seat"), ({"target": 0}, "played to")],
)
def test_bad_arguments_are_named(options, cause):
    for kind in (EnglishTable, CribbageTable):
        with pytest.raises(DominoError, match=cause):
            kind(**options)


def test_a_review_between_friends_speaks_to_each_with_their_own_tally():
    table = EnglishTable(BOOK, opponent="friend")
    while advance(table):
        pass
    for_a, for_b = press(table, "Review my decisions").split("B, here are your choices.")
    assert "A, here are your choices." in for_a
    assert for_a.count("Going by what could be seen") == 1
    assert for_b.count("Going by what could be seen") == 1
    assert "You played 6-6" in for_a
    assert "A played" not in for_a and "B played" not in for_b


def test_a_review_says_what_its_grades_go_by_and_names_cribbage_tiles_by_their_totals():
    table = played_out(self_count=False)
    while advance(table):
        pass
    page = press(table, "Review my decisions")
    assert "The grade goes by games won in 100, and not by points." in page
    assert "You discarded the 1 (1-0) and the 0 (0-0)" in page


def test_the_study_board_waits_until_the_learner_has_counted():
    table = played_out()
    assert "Study this deal" not in offered(table)
    while advance(table):
        pass
    assert "Study this deal" in offered(table)
