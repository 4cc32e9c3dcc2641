"""The rules of the English game, and the book's worked hand."""

from dataclasses import replace

import pytest

from domino_lessons import AmbiguousMove, BadTile, DominoError, IllegalMove, Tile, tiles
from domino_lessons.block import GO, Deal, Game, Line, Move

BOOK = Deal.start("6-6 5-2 5-0 4-3 4-0 2-2 2-1", "6-4 6-3 6-1 5-4 5-1 3-0 1-1")
LINE_1 = "2-2 go 2-5 5-1 1-2"
BOTH_ENDS = BOOK.replay("2-2 go 2-5 5-1")


def finish(game):
    while not game.deal.result:
        game = game.play(game.deal.moves[0])
    return game


def test_the_worked_hands_weigh_42_and_46():
    assert [hand.pips for hand in BOOK.hands] == [42, 46]


@pytest.mark.parametrize(
    ("line", "left", "points"),
    [(LINE_1, [28, 40], 68), ("6-6, 6-1, 1-2, 6-4, 2-2, 4-5, 5-2", [16, 20], 36)],
)
def test_the_books_lines(line, left, points):
    end = BOOK.replay(line)
    assert [hand.pips for hand in end.hands] == left
    assert (end.result.kind, end.result.winner, end.result.points) == ("block", 0, points)
    assert (end.result.value(0), end.result.value(1)) == (points, -points)
    assert f"{left[0]} + {left[1]} = {points}" in str(end.result)


def test_moves_one_by_one_are_the_written_line():
    end = BOOK.play("2-2").go().play("2-5").play("5-1").play("1-2", end=1)
    assert end == BOOK.replay(LINE_1) == BOOK.replay(end.log)
    assert " ".join(map(str, end.log)) == LINE_1
    assert end.history[0] == BOOK and end.history[-1] == BOTH_ENDS
    assert all(then.result is None for then in end.history)


def test_any_tile_may_be_posed():
    assert BOOK.moves == tuple(Move(tile) for tile in BOOK.hands[0])


def test_a_double_leaves_two_ends_only():
    deal = Deal.start("3-3 3-1 3-4", "3-2 6-6").replay("3-3 3-2 3-1")
    assert sorted(deal.ends) == [1, 2]
    assert deal.result.kind == "block"


def test_order_counts_only_in_a_written_line():
    assert BOTH_ENDS.play("2-1", end=1) == BOTH_ENDS.play("1-2", end=1)
    assert BOTH_ENDS.replay("1-2").ends == (2, 2)
    assert BOTH_ENDS.replay("2-1").ends == (1, 1)


def test_equal_ends_need_not_be_named_but_may_be():
    deal = BOOK.replay("2-2 go")
    assert deal.play("5-2") == deal.play("5-2", end=2)


def test_playing_out_scores_the_other_hand_even_if_it_shuts_both_ends():
    result = Deal.start("2-1", "6-6 5-4", line="1-3 3-2").play("2-1", end=1).result
    assert (result.kind, result.winner, result.points) == ("out", 0, 21)


def test_the_lighter_hand_wins_a_block_whoever_made_it():
    result = Deal.start("0-0 6-6", "2-1 3-1").play("0-0").result
    assert (result.kind, result.winner, result.points) == ("block", 1, 19)


def test_nobody_scores_a_tied_block():
    result = Deal.start("0-0 6-1", "4-3").play("0-0").result
    assert (result.kind, result.winner, result.points, result.value(1)) == ("tie", None, 0, 0)
    assert "Nobody scores" in str(result)


def test_a_view_knows_what_a_go_revealed():
    view = BOOK.replay("2-2 go").view(0)
    assert (view.they_lack, view.their_size, len(view.they_may_hold)) == ({2}, 7, 17)
    other = BOOK.replay("2-2 go").view(1)
    assert (other.they_lack, other.moves) == (set(), ())
    assert BOOK.play("2-2").view(1).moves == (GO,)


def test_a_view_is_the_same_whatever_is_hidden():
    other = Deal.start(BOOK.hands[0], "6-5 5-5 4-4 3-3 1-0 0-0 3-1")
    assert other.replay("2-2 go").view(0) == BOOK.replay("2-2 go").view(0)


AFTER_2_5 = BOOK.replay("2-2 go 2-5")
REFUSALS = [
    (
        lambda: AFTER_2_5.play("6-4"),
        IllegalMove,
        "6-4 does not fit: the ends are 2 and 5. You could play 5-4 or 5-1.",
    ),
    (
        lambda: BOOK.play("2-2").play("6-4"),
        IllegalMove,
        "6-4 does not fit: both ends are 2. None of your tiles fits, so say go.",
    ),
    (
        lambda: AFTER_2_5.play("5-5"),
        IllegalMove,
        "You do not hold 5-5, and you may play only your own tiles. You could play 5-4 or 5-1.",
    ),
    (lambda: AFTER_2_5.play("5-0"), IllegalMove, "5-0 is in the other hand, and it is B's turn."),
    (lambda: AFTER_2_5.play("5-0", seat=1), IllegalMove, "You do not hold 5-0"),
    (lambda: AFTER_2_5.play("5-0", seat=0), IllegalMove, "Players take turns, and it is B's turn"),
    (lambda: AFTER_2_5.go(seat=0), IllegalMove, "Players take turns, and it is B's turn"),
    (
        lambda: AFTER_2_5.go(),
        IllegalMove,
        "You may say go only when no tile fits. You could play 5-4 or 5-1.",
    ),
    (lambda: BOOK.go(), IllegalMove, "You may say go only when no tile fits."),
    (lambda: BOTH_ENDS.play("2-1"), AmbiguousMove, "2-1 fits both ends, so say which"),
    (lambda: AFTER_2_5.play("5-1", end=1), IllegalMove, "You could lay it against the 5."),
    (lambda: AFTER_2_5.replay("1-5"), IllegalMove, "5-1 cannot go against 1"),
    (lambda: BOOK.play("2-2", end=2), IllegalMove, "There is no end to match yet."),
    (lambda: BOOK.replay(LINE_1).play("6-4"), IllegalMove, "The deal is over"),
    (lambda: BOOK.replay(LINE_1).go(), IllegalMove, "The deal is over"),
    (lambda: BOOK.play("7-7"), BadTile, "7-7 is not in the double-six set"),
    (lambda: BOOK.view(2), DominoError, "There is no seat 2: the seats are 0 and 1."),
    (lambda: Deal.start("6-6", "6-6"), BadTile, "6-6 appears twice"),
    (lambda: Deal.start("6-6", "5-5", line="6-6"), BadTile, "6-6 appears twice"),
    (lambda: Deal.start("", "6-6"), BadTile, "one to seven tiles, but these have 0 and 1."),
    (lambda: Deal.start((*BOOK.hands[0], "0-0"), "1-1"), BadTile, "these have 8 and 1."),
    (lambda: Line.of("1-2 3-4"), BadTile, "3-4 cannot follow 1-2: touching halves must match."),
    (lambda: Game.start(0, target=0), DominoError, "choose a whole number above 0."),
    (lambda: Game.start(0).next_deal(), IllegalMove, "Finish this deal first"),
    (lambda: finish(Game.start(1, target=1)).next_deal(), IllegalMove, "The game is over"),
    (lambda: finish(Game.start(1, target=1)).go(), IllegalMove, "The game is over"),
]


@pytest.mark.parametrize(("attempt", "error", "message"), REFUSALS)
def test_refusals(attempt, error, message):
    with pytest.raises(error) as refusal:
        attempt()
    assert message in str(refusal.value)


def test_a_move_leaves_the_old_deal_alone():
    BOOK.play("2-2")
    assert Tile(2, 2) in BOOK.hands[0] and BOOK.log == ()


def test_a_written_line_keeps_its_directions():
    line = Line.of("1-5 5-2 2-2")
    assert (str(line), line.ends, line.tiles) == ("1-5 5-2 2-2", (1, 2), tiles("5-1 5-2 2-2"))


@pytest.mark.parametrize("seed", range(10))
def test_the_higher_draw_poses_and_then_the_pose_alternates(seed):
    game = Game.start(seed, target=1000)
    drawn, first = game.draws[-1], game.deal.turn
    assert drawn[first].pips > drawn[1 - first].pips
    for number in range(4):
        assert game.deal.turn == (first + number) % 2
        assert [len(hand) for hand in game.deal.hands] == [7, 7]
        game = finish(game).next_deal()


def test_a_game_is_won_on_reaching_the_target():
    game = replace(Game.start(0), deals=(BOOK.replay(LINE_1),))
    assert (game.target, game.scores, game.winner) == (100, (68, 0), None)
    assert replace(game, target=68).winner == 0
    assert replace(game, target=69).winner is None
