"""Discards and pegging advice, checked against the rules played out the long way."""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

from domino_lessons import DOUBLE_SIX, DominoError, Tile, analysis, cribbage, tiles
from domino_lessons.tile import Tiles

SIX = tiles("6-6 5-0 4-1 3-3 4-0 6-4")
ROUND = cribbage.Round.start("4-3 6-6 5-1 2-0 1-0 0-0", "4-4 6-5 3-3 6-4 5-0 4-1", "3-2")
IN_PLAY = ROUND.discard("1-0 0-0").discard("5-0 4-1")


@pytest.mark.parametrize("dealer", [True, False])
def test_the_worked_discard(dealer):
    ranked = analysis.discards(SIX, dealer=dealer)
    best = ranked[0]
    assert (best.tiles, best.kept) == (tiles("6-6 6-4"), tiles("5-0 4-1 3-3 4-0"))
    assert (best.hand, best.crib) == (Fraction(361, 22), Fraction(699, 220))
    assert best.value == best.hand + (best.crib if dealer else -best.crib)
    assert len({discard.tiles for discard in ranked}) == 15
    assert [d.value for d in ranked] == sorted((d.value for d in ranked), reverse=True)


def test_discards_agree_with_counting_every_starter_and_crib():
    six = tiles("0-0 1-0 3-3 4-2 5-4 6-5")
    unseen = DOUBLE_SIX.without(*six)
    for discard in analysis.discards(six, dealer=True):
        hands = [cribbage.count((*discard.kept, starter)).total for starter in unseen]
        cribs = [cribbage.count(discard.tiles + three).total for three in combinations(unseen, 3)]
        assert discard.spread == Counter(hands)
        assert (discard.hand, discard.crib) == (
            Fraction(sum(hands), 22),
            Fraction(sum(cribs), 1540),
        )


def slow_sum(plays, seat, start):
    """My points less theirs until the count ends, over plays that look the same from my seat."""
    play = plays[0]
    if play.log[-1].ends_count:
        return len(plays) * sum(t.points * (1 if t.seat == seat else -1) for t in play.log[start:])
    if play.turn == seat and play.playable:
        return max(after_each([p.play(t) for p in plays], seat, start) for t in play.playable)
    return after_each([greedy_step(p) for p in plays], seat, start)


def greedy_step(play):
    if not play.playable:
        return play.go()
    return play.play(
        max(play.playable, key=lambda t: (cribbage.peg((*play.pile, t)).total, t.pips))
    )


def after_each(plays, seat, start):
    alike = defaultdict(list)
    for play in plays:
        alike[tuple((t.seat, t.tile and t.tile.pips, t.ends_count) for t in play.log)].append(play)
    return sum(slow_sum(group, seat, start) for group in alike.values())


@pytest.mark.parametrize("seed", range(15))
def test_pegging_agrees_with_playing_out_every_hand(seed):
    now, chance, checked = cribbage.Round.random(seed), random.Random(seed), 0
    while now.phase != "show":
        seat, view = now.turn, now.view(now.turn)
        if now.phase == "play":
            assert set(now.pegging.hands[1 - seat]) <= set(view.they_may_hold)
        if now.phase == "play" and view.their_size <= 2:
            plays = [
                replace(now.pegging, hands=(view.hand, Tiles(theirs))[:: -1 if seat else 1])
                for theirs in combinations(view.they_may_hold, view.their_size)
            ]
            for advice in analysis.pegging(view):
                if advice.move:
                    after = [play.play(advice.move) for play in plays]
                else:
                    after = [play.go() for play in plays if play.go().playable]
                assert advice.mean == Fraction(after_each(after, seat, len(view.log)), len(after))
                checked += 1
        now = now.move(chance.choice(view.moves))
    assert checked


def test_a_go_rules_out_the_tiles_that_would_have_fitted():
    view = IN_PLAY.play("4-3").play("4-4").play("6-6").go().view(0)
    assert set(view.they_may_hold) == {tile for tile in view.unseen if tile.pips > 4}


def test_a_count_that_ends_short_of_31_rules_out_tiles_too():
    now = cribbage.Round.start("6-6 3-3 6-4 5-5 1-0 0-0", "4-4 6-5 6-3 5-4 5-0 4-1", "3-2")
    view = now.discard("1-0 0-0").discard("5-0 4-1").play("6-6").play("6-5").play("3-3").view(0)
    assert view.count == 0
    assert set(view.they_may_hold) == {tile for tile in view.unseen if tile.pips > 2}


def test_changing_the_hidden_tiles_cannot_change_the_advice():
    other = cribbage.Round.start(ROUND.dealt[0], "6-3 6-2 6-1 6-0 5-5 5-4", "3-2")
    other = other.discard("1-0 0-0").discard("6-3 6-2")
    assert analysis.pegging(other.view(0)) == analysis.pegging(IN_PLAY.view(0))


def test_a_tile_that_wins_the_game_comes_first_whatever_its_mean():
    promoted = 0
    for seed in range(60):
        now = cribbage.Round.random(seed)
        while now.phase != "show":
            view = replace(now.view(now.turn), scores=(59, 59))
            if len(view.log) > 1 and isinstance(view.moves[0], Tile):
                ranked = analysis.pegging(view)
                wins = [cribbage.peg((*view.pile, each.move)).total >= 2 for each in ranked]
                assert wins == sorted(wins, reverse=True)
                promoted += ranked[0].mean < max(each.mean for each in ranked)
            now = now.move(analysis.players.at_random(view))
    assert promoted


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: analysis.discards("6-6 5-0", dealer=True), "six tiles, but this is 2 tiles"),
        (lambda: analysis.discards(SIX, dealer="me"), "Say whose crib it is"),
        (lambda: analysis.pegging(ROUND.view(0)), "during the play"),
        (lambda: analysis.pegging(IN_PLAY), "one seat's view"),
        (lambda: analysis.pegging(IN_PLAY.view(1)), "It is not seat 1's turn"),
    ],
)
def test_refusals(attempt, message):
    with pytest.raises(DominoError, match=message):
        attempt()
