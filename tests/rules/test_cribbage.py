"""The rules of Domino Cribbage: the show, the play, a round and a game."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

from domino_lessons import DOUBLE_SIX, BadTile, DominoError, IllegalMove, Tile, tiles
from domino_lessons.cribbage import Game, Play, Round, count, peg

ROUND = Round.start("4-3 6-6 5-1 2-0 1-0 0-0", "4-4 6-5 3-3 6-4 5-0 4-1", "3-2")
IN_PLAY = ROUND.discard("1-0 0-0").discard("5-0 4-1")
PLAY = Play.start("4-3 6-6 5-1 2-0", "4-4 6-5 3-3 6-4")
WHOLE_PLAY = "4-3 4-4 6-6 go 2-0 6-5 5-1 3-3 6-4"


def with_totals(*totals):
    spare = {total: [tile for tile in DOUBLE_SIX if tile.pips == total] for total in totals}
    return [spare[total].pop() for total in totals]


def played_out(state):
    for word in WHOLE_PLAY.split():
        state = state.go() if word == "go" else state.play(word)
    return state


def game_of(round_, target):
    return replace(Game.start(0, target=target), deals=(round_,))


@pytest.mark.parametrize(
    ("five", "points"),
    [
        ("2-2 4-0 3-2 3-3 5-1", 24),
        ("3-0 6-0 5-1 4-2 3-3", 24),
        ("0-0 5-0 4-1 3-2 5-5", 22),
        ("2-1 2-2 3-1 3-2 4-1", 16),
        ("0-0 1-0 1-1 2-1 6-6", 12),
        ("4-4 5-4 6-4 5-5 6-5", 10),
        ("4-3 4-4 0-0 1-1 6-6", 4),
        ("1-0 1-1 4-3 5-4 6-4", 0),
    ],
)
def test_shows(five, points):
    assert count(five).total == count(tiles(five)[::-1]).total == points


def test_all_the_shows():
    scores = Counter(count(five).total for five in combinations(DOUBLE_SIX, 5))
    assert scores.total() == 98_280
    assert Fraction(sum(scores.elements()), scores.total()) == Fraction(277337, 49140)
    assert (scores[0], max(scores), scores[24]) == (5048, 24, 200)
    assert [points for points in range(25) if points not in scores] == [1, 13, 19]


def test_a_show_is_called_fifteens_then_pairs_then_runs():
    assert str(count("4-3 4-4 6-2 5-4 1-1")) == (
        "Fifteen two, fifteen four, a pair is six, a run of three is nine "
        "and a run of three is twelve."
    )
    assert str(count("1-0 1-1 4-3 5-4 6-4")) == "No score."


def test_double_blank_doubles_fifteens_and_starts_a_run_and_only_the_longest_run_counts():
    found = [(c.kind, str(c.tiles), c.points) for c in count("0-0 1-0 1-1 2-1 6-6").combinations]
    assert found == [
        ("fifteen", "2-1 6-6", 2),
        ("fifteen", "0-0 2-1 6-6", 2),
        ("fifteen", "1-0 1-1 6-6", 2),
        ("fifteen", "0-0 1-0 1-1 6-6", 2),
        ("run", "0-0 1-0 1-1 2-1", 4),
    ]


@pytest.mark.parametrize(
    ("totals", "points"),
    [
        ((4, 6, 5), 5),
        ((6, 5, 6, 5), 0),
        ((3, 5, 4, 2, 3), 4),
        ((3, 4, 4, 5), 0),
        ((7, 9, 7, 8), 5),
        ((5, 5, 5), 8),
        ((6, 6, 6, 6), 12),
        ((7, 8, 0), 0),
        ((4, 4), 2),
        ((2, 1, 0), 3),
        ((12, 3), 2),
        ((12, 10), 0),
    ],
)
def test_what_the_last_tile_pegs(totals, points):
    assert peg(with_totals(*totals)).total == points


def test_a_whole_play_with_a_go():
    end = PLAY.replay(WHOLE_PLAY)
    assert (end.over, end.points) == (True, (1, 6))
    assert [turn.seat for turn in end.log] == [0, 1, 0, 1, 0, 1, 0, 1, 1]
    assert [turn.count for turn in end.log] == [7, 15, 27, 27, 29, 11, 17, 23, 10]
    assert [turn.points for turn in end.log] == [0, 2, 0, 0, 1, 0, 0, 3, 1]


def test_31_scores_two_and_ends_the_count_even_if_double_blank_is_held():
    play = Play.start("6-6 4-4 2-1 1-0", "6-5 0-0 2-2 1-1").replay("6-6 6-5 4-4")
    assert (play.points, play.count, play.turn) == ((2, 0), 0, 1)
    assert play.replay("0-0 2-1 2-2 1-0 1-1").points == (2, 6)


def test_the_last_tile_on_31_scores_two_not_three():
    assert Play.start("6-6 4-4", "6-5").replay("6-6 6-5 4-4").points == (2, 0)


def test_the_last_tile_adds_one_to_a_fifteen():
    assert Play.start("4-3", "4-4").replay("4-3 4-4").points == (0, 3)


def test_after_a_go_the_other_plays_on_while_able():
    play = Play.start("6-6 2-1 1-0 2-0", "6-5 6-4").replay("6-6 6-5 2-1 go 1-0")
    assert (play.turn, play.points) == (0, (0, 0))
    play = play.play("2-0")
    assert (play.turn, play.count, play.points) == (1, 0, (4, 0))


def test_a_pair_does_not_cross_a_reset():
    play = Play.start("6-6 4-4", "6-5 5-3").replay("6-6 6-5 4-4 5-3")
    assert [c.kind for c in play.log[-1].combinations] == ["last tile"]


def test_a_run_does_not_cross_a_reset():
    play = Play.start("6-6 4-4 5-5", "6-5 5-4").replay("6-6 6-5 4-4 5-4 5-5")
    assert [c.kind for c in play.log[-1].combinations] == ["last tile"]


def test_a_round_goes_discard_starter_play_show():
    assert (ROUND.phase, ROUND.starter, ROUND.turn) == ("discard", None, 0)
    assert (IN_PLAY.phase, IN_PLAY.starter, IN_PLAY.turn) == ("play", Tile(3, 2), 0)
    assert IN_PLAY.crib == tiles("1-0 0-0 5-0 4-1")
    end = played_out(IN_PLAY).show().show().show()
    assert [(s.seat, s.source, s.points) for s in end.shows] == [
        (0, "hand", 5),
        (1, "hand", 2),
        (1, "crib", 10),
    ]
    assert (end.phase, end.points) == ("over", (6, 18))


def test_either_player_may_discard_first():
    assert ROUND.discard("5-0 4-1", seat=1).discard("1-0 0-0") == IN_PLAY


def test_a_view_hides_the_starter_and_the_other_players_tiles():
    other = Round.start(ROUND.dealt[0], "6-3 6-2 6-1 6-0 5-5 5-4", "1-1")
    assert other.view(0) == ROUND.view(0)
    assert len(ROUND.view(0).moves) == 15
    assert set(IN_PLAY.view(0).unseen) == set(DOUBLE_SIX.without(*ROUND.dealt[0], Tile(3, 2)))


def test_a_game_ends_in_mid_play():
    game = game_of(IN_PLAY, 2).play("4-3").play("4-4")
    assert (game.winner, game.scores, game.view(0).moves) == (1, (0, 2), ())


def test_a_game_ends_in_mid_show_before_the_dealer_counts():
    game = game_of(IN_PLAY, 7)
    game = played_out(game).show()
    assert (game.winner, game.scores) == (None, (6, 6))
    game = game.show()
    assert (game.winner, game.scores, game.pegs) == (1, (6, 8), ((1, 6), (6, 8)))
    with pytest.raises(IllegalMove, match="nothing more is played or counted"):
        game.show()


@pytest.mark.parametrize("seed", range(10))
def test_the_lower_draw_deals_and_the_first_dealer_alternates_between_games(seed):
    game = Game.start(seed)
    drawn, dealer = game.draws[-1], game.round.dealer
    assert game.target == 61
    assert drawn[dealer].pips < drawn[1 - dealer].pips
    assert game.next_game(1).round.dealer == 1 - dealer


AT_27 = PLAY.replay("4-3 4-4 6-6")
REFUSALS = [
    (lambda: count("6-6 5-5"), BadTile, "A show counts five tiles"),
    (lambda: count("6-6 6-6 1-0 2-0 3-0"), BadTile, "6-6 appears twice"),
    (lambda: peg("6-6 6-5 5-5"), IllegalMove, "add up to 33, and the count may not pass 31."),
    (lambda: Play.start("", "1-1"), BadTile, "one to four tiles into the play, not 0 and 1."),
    (lambda: Play.start("1-1", "1-1"), BadTile, "1-1 appears twice"),
    (
        lambda: AT_27.play("3-3"),
        IllegalMove,
        "3-3 would make 33, and the count may not pass 31. "
        "None of your tiles can be played, so say go.",
    ),
    (
        lambda: AT_27.go().go(),
        IllegalMove,
        "You may say go only when every tile would pass 31. You could play 2-0.",
    ),
    (lambda: PLAY.play("1-1"), IllegalMove, "You do not hold 1-1"),
    (lambda: PLAY.play("4-4"), IllegalMove, "4-4 is in the other hand"),
    (lambda: PLAY.play("4-4", seat=0), IllegalMove, "You do not hold 4-4"),
    (lambda: PLAY.play("4-4", seat=1), IllegalMove, "It is the other player's turn."),
    (lambda: PLAY.replay(WHOLE_PLAY).go(), IllegalMove, "The play is over"),
    (lambda: Round.start("1-1", "2-2", "3-3"), BadTile, "dealt six tiles, but this is 1 tile."),
    (lambda: Round.start(*ROUND.dealt, "6-6"), BadTile, "6-6 appears twice"),
    (lambda: Round.random(0, dealer=2), DominoError, "There is no seat 2"),
    (lambda: ROUND.discard("6-6"), BadTile, "Each player discards two tiles, but this is 1 tile."),
    (lambda: ROUND.discard("6-6 4-4"), IllegalMove, "You do not hold 4-4. Discard two of your own"),
    (lambda: ROUND.discard("6-6 4-3").discard("5-1 2-0", seat=0), IllegalMove, "have discarded"),
    (lambda: ROUND.play("6-6"), IllegalMove, "each player must first discard two tiles"),
    (lambda: IN_PLAY.discard("6-6 4-3"), IllegalMove, "the play is under way"),
    (lambda: IN_PLAY.show(), IllegalMove, "You cannot count a hand now"),
    (lambda: IN_PLAY.play("1-0"), IllegalMove, "You do not hold 1-0"),
    (
        lambda: IN_PLAY.move("6-6 4-3"),
        BadTile,
        "A turn in the play is one tile, but this is 2 tiles.",
    ),
    (lambda: played_out(IN_PLAY).go(), IllegalMove, "count the next hand in the show"),
    (lambda: played_out(IN_PLAY).show().show().show().show(), IllegalMove, "the round is over"),
    (lambda: Game.start(0).next_round(), IllegalMove, "You cannot deal again now"),
    (lambda: Game.start(0, target="61"), DominoError, "choose a whole number above 0."),
]


@pytest.mark.parametrize(("attempt", "error", "message"), REFUSALS)
def test_refusals(attempt, error, message):
    with pytest.raises(error) as refusal:
        attempt()
    assert message in str(refusal.value)


def test_a_game_can_start_from_given_scores():
    game = Game.start(1, scores=[55, 52])
    assert game.scores == game.view(1).scores == (55, 52)
    assert game.round == Game.start(1).round
    while game.winner is None:
        moves = game.view(game.round.turn).moves
        game = game.move(moves[0]) if moves else game.show()
    assert game.scores == (55 + game.round.points[0], 52 + game.round.points[1])
    assert game.next_game(2).scores == (0, 0)


@pytest.mark.parametrize("scores", [(61, 0), (0, -1), (1,), (1, 2, 3), (1.5, 2), "55", 55, None])
def test_impossible_starting_scores_are_refused(scores):
    with pytest.raises(DominoError, match="score"):
        Game.start(1, scores=scores)
