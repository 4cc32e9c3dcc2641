"""Playing to win: `chances`, `master`, and the tables behind them."""

import random
import re
from dataclasses import replace

import numpy as np
import pytest

from domino_lessons import DOUBLE_SIX, DominoError, analysis, block, cribbage, drawing, tiles
from domino_lessons.analysis import players
from domino_lessons.analysis.crib import totals
from domino_lessons.analysis.winning import hands
from domino_lessons.analysis.winning.plays import Plays
from domino_lessons.analysis.winning.tables import shipped
from domino_lessons.cribbage.scoring import show_points

SIX = "1-0 3-0 2-1 4-0 3-3 6-6"
ROUND = cribbage.Round.start(SIX, "4-4 6-5 5-1 6-4 5-0 4-1", "5-4")


def game_of(now, scores, target=61):
    start = cribbage.Game.start(0, dealer=now.dealer, scores=scores, target=target)
    return replace(start, deals=(now,))


def after(game, *moves):
    for move in moves:
        game = game.move(move)
    return game


def turns(game, choose):
    """Each moment of the round on the table at which somebody has a move."""
    while game.winner is None and game.round.phase in ("discard", "play"):
        yield game
        game = game.move(choose(game.view(game.round.turn)))


def test_needing_six_it_keeps_a_hand_that_is_sure_of_six():
    view = game_of(ROUND, (55, 55)).view(0)
    spreads = {d.tiles: d.spread for d in analysis.discards(SIX, dealer=False)}
    assert min(spreads[players.master(view)]) >= 6
    assert min(spreads[players.expert(view)]) < 6
    ranked = analysis.chances(view)
    assert {each.move for each in ranked} == set(view.moves)
    assert [c.chance for c in ranked] == sorted((c.chance for c in ranked), reverse=True)
    assert ranked[0].chance > 0.8


def test_a_tile_that_pegs_out_is_certain():
    game = after(game_of(ROUND, (59, 59)), "1-0 3-0", "6-5 6-4", "3-3")
    best = analysis.chances(game.view(1))[0]
    assert (str(best), best.chance) == ("5-1: 100.0%", 1)


def test_a_near_certainty_is_not_rounded_to_one():
    ranked = analysis.Ranking([analysis.Chance(None, 0.99998), analysis.Chance(None, 0.00002)])
    assert str(ranked) == "go: 99.9%\ngo: 0.1%"
    assert re.findall(r"[\d.]+%", drawing.draw(ranked).text) == ["99.9%", "0.1%"]


def test_with_the_show_in_hand_it_gives_nothing_away():
    # The non-dealer's hand will count out, so only the dealer's pegging can lose the game.
    game = after(game_of(ROUND, (57, 59)), "1-0 4-0", "6-5 6-4")
    lead = {str(each.move): each.chance for each in analysis.chances(game.view(0))}
    assert lead["3-0"] == lead["2-1"] > lead["3-3"]


def test_only_the_points_still_needed_matter():
    short, long = game_of(ROUND, (40, 30)), game_of(ROUND, (100, 90), target=121)
    assert analysis.chances(short.view(0)) == analysis.chances(long.view(0))
    assert 0.3 < analysis.chances(game_of(ROUND, (0, 0), target=121).view(0))[0].chance < 0.6


def test_beyond_the_tables_chances_refuses_and_master_plays_for_points():
    view = game_of(ROUND, (0, 100), target=122).view(0)
    with pytest.raises(DominoError, match="within 121 of the target, and one still needs 122"):
        analysis.chances(view)
    assert players.master(view) == players.expert(view)


def test_every_view_of_careless_play_gets_a_chance_for_each_move():
    goes = 0
    for seed in range(5):
        start = cribbage.Game.start(seed, scores=(60 - 3 * seed, 58 - seed))
        for game in turns(start, players.at_random):
            view = game.view(game.round.turn)
            ranked = analysis.chances(view)
            assert {each.move for each in ranked} == set(view.moves)
            assert all(0 <= each.chance <= 1 for each in ranked)
            goes += view.moves == (None,)
    assert goes


def test_before_the_deal():
    chance = analysis.chance_before_deal
    assert chance(0, 0, dealer=True) == pytest.approx(0.585, abs=0.015)
    assert chance(30, 41, dealer=True) == pytest.approx(1 - chance(41, 30, dealer=False))
    assert chance(55, 55, dealer=False) > 0.6  # The non-dealer counts first.
    for dealer in (True, False):
        rising = [chance(mine, 40, dealer=dealer) for mine in range(61)]
        assert rising == sorted(rising)
    with pytest.raises(DominoError, match="from 0 to 60"):
        chance(61, 0, dealer=True)


def test_master_is_a_fourth_opponent_in_cribbage_only():
    assert players.levels("english") == analysis.LEVELS == ("gentle", "steady", "expert")
    assert players.levels("cribbage") == (*analysis.LEVELS, "master")
    assert analysis.opponent("cribbage", "master") is players.master
    with pytest.raises(DominoError, match='"steady" or "expert"'):
        analysis.opponent("english", "master")


@pytest.mark.parametrize(
    ("view", "message"),
    [
        (block.Deal.random(0).view(0), "only in Domino Cribbage"),
        (ROUND, "give a view such as game.view"),
        (ROUND.view(1), "not seat 1's turn"),
        (replace(ROUND.view(0), phase="show"), "nothing to choose"),
    ],
)
def test_what_has_no_chances_is_refused(view, message):
    with pytest.raises(DominoError, match=message):
        analysis.chances(view)


def test_the_table_of_shows_agrees_with_the_rules():
    for hand in hands.FOURS:
        for starter in np.flatnonzero(hands.HELD[hand] < hands.IN_SET).tolist():
            five = tuple(sorted((*hands.HANDS[hand], starter)))
            assert shipped().shows[hand, starter] == show_points(five)


def test_plays_on_arrays_agree_with_the_rules():
    dice = random.Random(0)
    low = [tile for tile in DOUBLE_SIX if tile.pips <= 6]  # These make long runs and royal pairs.
    dealt = [dice.sample(pool, 8) for pool in (DOUBLE_SIX, low) for _ in range(300)]
    dealt.append(tiles("0-0 1-1 2-2 3-3 1-0 2-1 3-2 4-3"))
    real = [cribbage.Play.start(eight[:4], eight[4:]) for eight in dealt]
    numbers = np.array([[hands.NUMBER[totals(hand)] for hand in play.hands] for play in real])
    plays = Plays.start(numbers[:, 0], numbers[:, 1], needs=(99, 99))
    for _ in range(8):
        real = [play if play.playable else play.go() for play in real]
        assert plays.role.tolist() == [play.turn for play in real]
        moves = plays.moves()
        listed = list(zip(moves.rows.tolist(), moves.totals.tolist(), strict=True))
        assert set(listed) == {(row, t.pips) for row, p in enumerate(real) for t in p.playable}
        chosen = [dice.choice(play.playable) for play in real]
        real = [play.play(tile) for play, tile in zip(real, chosen, strict=True)]
        places = {move: place for place, move in enumerate(listed)}
        plays = plays.after(moves.only([places[row, t.pips] for row, t in enumerate(chosen)]))
        assert (99 - np.transpose(plays.needs)).tolist() == [list(play.points) for play in real]
        assert plays.count.tolist() == [play.count for play in real]
