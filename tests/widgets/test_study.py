"""The study board, alone and at a table."""

import html
import random
import re

import pytest
from pressing import BOOK, downloaded, offered, press, revisit, send, spoken, text, uploaded
from table_play import advance, on_page

from domino_lessons import DominoError, block, cribbage, tiles
from domino_lessons._support import address
from domino_lessons.position import Position
from domino_lessons.practice import course_map
from domino_lessons.storage import learners, progress
from domino_lessons.widgets import CribbageTable, EnglishTable, StudyBoard

A, B = map(str, BOOK.hands)
LINE = f"english v1; mine {B}; first them; moves 2-2 go 2-5; end"
WHOLE = f"english v1; mine {B}; theirs {A}; first them; moves 2-2 go 2-5 5-1 1-2; end"
SIX = "1-0 3-0 2-1 4-0 3-3 6-6"


def shared(board):
    """The line, and on the site the link, that the board offers."""
    page = re.sub("</?span[^>]*>", "", board.html)
    return [html.unescape(found) for found in re.findall(r"<pre[^>]*>(.*?)</pre>", page)]


def tries(board):
    return [key.removeprefix("try ") for key in offered(board) if key.startswith("try ")]


def test_the_books_deal_is_clicked_in_from_bs_chair():
    board = StudyBoard()
    assert board.value is None
    press(board, "Who posed?: My opponent", *B.split(), "Study it", "2-2", "Say go")
    page = press(board, "5-2")
    assert str(board.value) == LINE == shared(board)[0]
    assert tries(board) == ["5-1", "5-4"] and "5-1 against the 5: −11.85" in page
    assert "In hindsight" not in page and page.count("26%") >= 19  # Five tiles among nineteen.
    assert StudyBoard().value == board.value


def test_a_deal_is_typed_and_a_refusal_loses_nothing():
    board = StudyBoard()
    assert "Give your own tiles first" in press(board, "Study it")
    assert "yours has 6" in press(board, "Study it", mine=B[4:])
    page = press(board, "Who posed?: My opponent", "Study it", mine=B, moves="2-2 go 2-2")
    assert "Move 3, 2-2, is impossible. 2-2 has been played already" in page
    assert 'value="2-2 go 2-2"' in board.html
    press(board, "Study it", moves="6-6")
    assert "said go on sixes, so has no 6-5" in press(board, "Enter", next="6-1 go 1-1 6-5")
    assert board.value.steps == ("6-6",)


def test_stepping_back_trying_another_move_and_returning():
    board = StudyBoard(WHOLE)
    assert "28 + 40 = 68" in text(board)
    page = press(board, "Back", "Back")
    assert re.search(r"In hindsight.* 5-4 against the 5 −7 5-1 against the 5 −68", page)
    page = press(board, "try 5-4")
    assert "You are trying a line" in page and "Slip: You played 5-4" in page
    assert "From your opponent's chair" in page
    press(board, "Return to the deal")
    assert board.value.steps == ("2-2", "go", "2-5")
    press(board, "5-1", "End")
    assert str(board.value) == WHOLE
    assert "1 best move" in press(board, "Review my decisions")


def test_a_tile_that_fits_both_ends_asks_which():
    board = StudyBoard(BOOK.replay("2-2 go 2-5 5-1"))
    assert "fits both ends" in press(board, "2-1")
    assert "The game is blocked" in press(board, "Against the 1")


def test_a_partly_known_hand_changes_the_odds_and_not_the_ranking():
    board = StudyBoard(LINE.replace("first", "theirs 6-6; first"))
    assert "100%" in text(board) and "22%" in text(board)  # Four more tiles among eighteen.
    assert "5-1 against the 5: −11.85" in text(board) and "In hindsight" not in text(board)


def test_six_tiles_give_the_discards_with_the_chance_of_winning():
    board = StudyBoard()
    scores = {"my-score": "55", "their-score": "55"}
    page = press(board, "Game: Domino Cribbage", *SIX.split(), "Study it", **scores)
    assert len(tries(board)) == 15 and "to win the game" in page
    assert "Points and the game disagree" in page
    assert "Which tile was turned" in press(board, "1-0", "6-6", "Discard these two")
    press(board, "4-4", "3-3", "5-4")
    assert str(board.value) == (
        f"cribbage v1; mine {SIX}; dealer them; scores 55 55; discard 1-0 6-6; starter 4-4; "
        "moves 3-3 5-4; end"
    )
    assert "fifteen for 2" in text(board) and "Opponent 57" in text(board)


@pytest.mark.parametrize("start", [LINE, f"cribbage v1; mine {SIX}; dealer me; end"])
def test_playing_on_keeps_the_computers_tiles_hidden_and_the_deal_whole(start):
    board = StudyBoard(start)
    press(board, "Coach", "Play on against: Steady")
    while not board.value.over:
        assert not board.value.theirs and "theirs" not in shared(board)[0]
        assert not on_page(board, board._panel.study.place.line.held)
        view = board.value.view
        press(board, "Enter", next=str(view.moves[0] or "go"))
    assert board.value.is_open
    press(board, "Return to the deal")
    assert str(board.value) == start


def test_only_what_the_sender_chose_is_in_the_link(monkeypatch):
    monkeypatch.setenv(address.VARIABLE, "https://example.org/notebooks/study.html")
    board = StudyBoard(WHOLE)
    press(board, "step 3")
    line, link = shared(board)
    assert line == LINE == str(Position.read(link))
    name, picture = downloaded(board, "Save the picture")
    assert name == "position.png" and b"5 face down" in picture and b"6-6" not in picture
    press(board, "Include the opponent's tiles")
    assert Position.read(shared(board)[1]).is_open

    monkeypatch.setenv(address.VARIABLE, link)
    opened = StudyBoard()
    assert tries(opened)[0] == "5-1"
    press(opened, "5-1")
    assert StudyBoard().value == opened.value  # A reload keeps what was added.


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        ("english+v1%3B+mine+6-4", "may be missing"),
        ("%3Cimg+src%3Dx%3E", "is not a position"),
        ("a" * 100_000, "too long"),
    ],
    ids=["cut", "markup", "long"],
)
def test_a_damaged_link_is_explained_and_the_last_deal_is_kept(monkeypatch, fragment, message):
    press(StudyBoard(), "Open", line=LINE)
    monkeypatch.setenv(address.VARIABLE, f"https://example.org/study.html#position={fragment}")
    board = StudyBoard()
    assert message in text(board) and "<img" not in board.html
    assert str(board.value) == LINE
    assert message not in press(board, "5-1")
    reloaded = StudyBoard()
    assert reloaded.value == board.value and message not in text(reloaded)


@pytest.mark.parametrize(
    ("keys", "fields"),
    [
        (["Change chairs"], {}),
        (["Edit this deal", "Study it"], {"moves": "6-6"}),
        (["Enter another", "Open"], {"line": LINE}),
    ],
)
def test_a_reload_does_not_bring_a_link_back_over_later_work(monkeypatch, keys, fields):
    monkeypatch.setenv(address.VARIABLE, "https://example.org/notebooks/study.html")
    link = address.link("study", position=WHOLE)
    monkeypatch.setenv(address.VARIABLE, link)
    board = StudyBoard()
    press(board, *keys, **fields)
    assert StudyBoard().value == board.value != Position.read(WHOLE)

    monkeypatch.setenv(address.VARIABLE, link)  # The link is followed again, on purpose.
    again = StudyBoard()
    assert str(again.value) == WHOLE and "Your last is under" in text(again)
    press(again, "Enter another", "earlier 1")
    assert again.value == board.value


def test_no_earlier_position_is_ever_dropped():
    board = StudyBoard()
    lines = [f"cribbage v1; mine {SIX}; dealer me; scores {n} 1; end" for n in range(33)]
    press(board, "Open", "Coach", line=lines[0])
    for line in lines[1:]:
        board.value = line
    assert lines[0] in press(board, "Enter another")
    assert progress.current().game("study")["steps"] == lines


@pytest.mark.parametrize(
    ("game", "fields", "label"),
    [
        ("The English game", {"mine": "6-4 5-1"}, "How many tiles your opponent starts with"),
        ("The English game", {"mine": B, "their-count": "x"}, "How many tiles your opponent"),
        ("Domino Cribbage", {"mine": SIX, "my-score": "1 2"}, "Your score"),
        ("Domino Cribbage", {"mine": SIX, "target": "-5"}, "Game to"),
    ],
)
def test_a_refusal_names_a_field_that_is_on_the_form(game, fields, label):
    board = StudyBoard()
    press(board, f"Game: {game}", "Study it", **fields)
    assert f"“{label}" in spoken(board) and "their-count" not in text(board)


def test_the_end_of_a_round_draws_what_it_scores_and_its_totals_include_the_show():
    line = (
        "cribbage v1; mine 1-0 5-0 3-2 4-2 4-4 5-3; theirs 3-3 6-2 5-4 6-4; their-discard 3-1 4-0; "
        "dealer them; scores 8 7; discard 1-0 5-0; starter 5-5; "
        "moves 3-2 6-4 4-2 3-3 4-4 6-2 5-3 5-4; end"
    )
    game = Position.read(line).game().show().show().show()
    board = StudyBoard(line)
    assert "You {}Opponent {}".format(*game.scores) in text(board)
    for score in game.round.shows:
        assert f"{score.source}: {score.points}" in text(board)
        assert on_page(board, score.tiles) == list(score.tiles)
    unknown = text(StudyBoard(line.replace("their-discard 3-1 4-0; ", "")))
    assert "The scores leave out the crib" in unknown and "crib: " not in unknown


def test_each_learner_has_their_own_study():
    board = StudyBoard()
    press(board, "Open", line=LINE)
    learners.here().switch("Bob")
    assert "Enter a deal" in revisit(board) and board.value is None
    learners.here().choose("")
    revisit(board)
    assert str(board.value) == LINE


def test_a_position_that_is_replaced_can_be_had_back():
    board = StudyBoard()
    press(board, "Open", line=WHOLE)
    press(board, "step 1", "Make this the deal", "Undo", "End")
    assert str(board.value) == WHOLE
    press(board, "Enter another", "Game: Domino Cribbage")
    press(board, "Study it", mine=SIX)
    again = StudyBoard()
    press(again, "Enter another", "earlier 1")
    assert str(again.value) == WHOLE
    press(again, "Change chairs")
    assert again.value.mine == tiles(A) and "You score both hands" in text(again)


def test_a_deal_entered_on_a_tables_study_board_is_kept_with_the_others():
    press(StudyBoard(), "Open", line=WHOLE)
    table = EnglishTable(BOOK.replay("2-2 go"))
    press(table, "Study this deal", "5-2")
    assert progress.current().game("study")["steps"] == [WHOLE]
    press(table, "Enter another", "Open", line=LINE)
    press(table, "5-1", "Back to the table")
    board = StudyBoard()
    assert board.value == Position.read(LINE).then("5-1") and WHOLE in press(board, "Enter another")


def test_a_deal_entered_on_a_lessons_board_does_not_pass_to_the_next_learner():
    board = StudyBoard(WHOLE)
    press(board, "Enter another", "Open", line=LINE)
    learners.here().switch("Bob")
    revisit(board)
    press(board, "Back")
    assert str(board.value) != LINE and StudyBoard().value is None


def test_two_tabs_do_not_lose_each_others_deal():
    first, second = StudyBoard(), StudyBoard()
    press(first, "Open", line=WHOLE)
    press(second, "Open", line=LINE)
    again = StudyBoard()
    press(again, "Enter another", "earlier 1")
    assert str(again.value) == WHOLE


def test_a_restore_adds_its_positions_to_the_earlier_ones():
    press(StudyBoard(), "Open", line=WHOLE)
    name, data = downloaded(course_map(), "Download my progress")
    progress.current().set_aside("study")
    press(StudyBoard(), "Open", line=LINE)
    page = uploaded(course_map(), "Restore progress", {name: data})
    assert "Restored 1 studied position." in page
    board = StudyBoard()
    assert str(board.value) == LINE and WHOLE in press(board, "Enter another")


def test_editing_starts_from_the_deal_on_the_board():
    line = f"cribbage v1; mine {SIX}; dealer me; scores 70 3; target 121; discard 1-0 6-6; end"
    board = StudyBoard(line)
    press(board, "Edit this deal", "Study it")
    assert str(board.value) == line


def test_a_damaged_saved_study_is_set_aside():
    progress.current().save_game("study", {"study": 2, "steps": [LINE], "line": LINE})
    assert "is kept as" in text(StudyBoard())


def test_the_value_can_be_set_and_observed():
    board, seen = StudyBoard(LINE), []
    board.observe(seen.append, "value")
    board.value = WHOLE
    assert str(board.value) == WHOLE and seen
    with pytest.raises(DominoError, match="line of text"):
        StudyBoard(5)


def test_on_a_projector_the_coach_waits_to_be_asked_at_each_move():
    board = StudyBoard(WHOLE)
    press(board, "step 3", "projector", "Their tiles face up")
    assert not tries(board) and "step 4" not in offered(board)
    assert not on_page(board, tiles("6-6 5-0 4-3 4-0 2-1"))
    assert "In hindsight" in press(board, "Coach")
    assert "could be seen" not in press(board, "Forward")
    table = EnglishTable(BOOK.replay("2-2 go"))
    assert "Best first" in press(table, "Hint") and "Best first" not in press(table, "projector")
    assert "data-projecting" in table.html


def test_studying_at_a_table_owes_nothing_to_the_hidden_hand():
    other = block.Deal.start(A, "6-5 6-3 6-1 5-4 5-5 3-1 0-0")
    rounds = [
        cribbage.Round.start(SIX, rest, "4-4")
        for rest in ("0-0 1-1 2-0 2-2 3-1 3-2", B[4:].replace("3-0", "5-5"))
    ]
    pages = []
    for table in (
        *(EnglishTable(deal.replay("2-2 go")) for deal in (BOOK, other)),
        *(CribbageTable(now) for now in rounds),
    ):
        before = text(table)
        press(table, "Study this deal")
        pages.append(table.html)
        assert press(table, "Back to the table") == before
    assert pages[0] == pages[1] and pages[2] == pages[3]


def test_a_finished_deal_is_studied_with_both_hands_and_a_friends_hand_is_not_shown():
    table = EnglishTable(BOOK.replay("2-2 go 2-5"), opponent="friend")
    assert "Study this deal" not in offered(table)
    while advance(table):
        pass
    assert "In hindsight" in press(table, "Study this deal", "step 2")
    assert "Study this deal" not in offered(EnglishTable(BOOK, coach=False))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_whatever_is_pressed_the_board_answers_and_a_reload_finds_its_place(seed):
    chance, board = random.Random(seed), StudyBoard()
    english = "english v1; mine 6-4 5-1 3-0 1-1; their-count 4; first them; end"
    press(board, "Open", line=english if seed % 2 else f"cribbage v1; mine {SIX}; dealer me; end")
    for _ in range(80):
        keys = offered(board)
        moves = [key for key in keys if re.fullmatch(r"\d-\d|.* go|Against.*|soon", key)]
        if "Cancel" in keys:
            moves = ["Cancel"]
        send(board, chance.choice(moves if moves and chance.random() < 0.6 else keys))
    assert StudyBoard().value == board.value


def test_the_hand_that_a_hint_supposes_does_not_depend_on_the_hidden_one():
    pages = []
    for hidden in ("5-1 1-1", "5-1 6-6"):
        table = EnglishTable(block.Deal.start("5-2 2-2 2-1", hidden).replay("5-2 5-1"))
        press(table, "Hint")
        pages.append(table.html)
    assert "dl-example" in pages[0] and pages[0] == pages[1]


def test_a_grade_that_does_not_go_by_points_says_so_outside_any_fold():
    board = StudyBoard(
        "cribbage v1; mine 0-0 2-1 4-0 4-1 6-5 6-6; dealer them; discard 0-0 2-1; end"
    )
    graded = board.html.partition("dl-graded")[2].partition("<details")[0]
    assert "points on average" in graded and "The grade goes by games won in 100" in graded
