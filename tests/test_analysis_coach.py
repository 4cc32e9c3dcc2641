"""Hints and reviews."""

import re
from fractions import Fraction

import pytest

from domino_lessons import DominoError, Tile, analysis, block, cribbage, tiles
from domino_lessons.analysis.players import at_random

BOOK = block.Deal.start("6-6 5-2 5-0 4-3 4-0 2-2 2-1", "6-4 6-3 6-1 5-4 5-1 3-0 1-1")
ROUND = cribbage.Round.start("4-3 6-6 5-1 2-0 1-0 0-0", "4-4 6-5 3-3 6-4 5-0 4-1", "3-2")
IN_PLAY = ROUND.discard("1-0 0-0").discard("5-0 4-1")


def reasons(view):
    return {str(hint.move): hint.reason for hint in analysis.hints(view)}


def played(now, moves):
    for word in moves.split():
        now = now.move(None if word == "go" else word)
    return now


def test_hints_follow_the_advice():
    view = BOOK.replay("2-2 go").view(0)
    found = [(hint.move, hint.value) for hint in analysis.hints(view)]
    assert found == [(advice.move, advice.mean) for advice in analysis.advise(view)]


def test_reasons_use_what_a_go_revealed():
    said = reasons(BOOK.replay("2-2 go 2-5 5-1").view(0))
    assert said["1-2"].startswith("Your opponent said go on twos, and this makes both ends twos.")
    assert "It covers the twos, on which your opponent said go." in said["2-1"]


def test_reasons_for_blocking_playing_out_and_saying_go():
    assert (
        "blocks the game, and with 28 pips you are lighter"
        in reasons(BOOK.replay("2-2 go 2-5 5-1").view(0))["1-2"]
    )
    assert "you play out" in reasons(block.Deal.start("6-6", "1-0").view(0))["6-6"]
    stuck = block.Deal.start("1-0", "6-5", line="6-6")
    assert reasons(stuck.view(0)) == {"go": "None of your tiles fits, so you must say go."}


@pytest.mark.parametrize("seed", range(20))
def test_what_english_reasons_promise_comes_true(seed):
    deal = block.Deal.random(seed)
    while not deal.result:
        view = deal.view(deal.turn)
        for hint in analysis.hints(view) if view.their_size < 6 else ():
            after = deal.play(hint.move)
            assert 1 <= len(re.findall(r"\.( |$)", hint.reason)) <= 2
            if "blocks the game" in hint.reason or "play out" in hint.reason:
                assert after.result
            if "and this makes" in hint.reason or "and so cannot play" in hint.reason:
                assert not after.line.moves(after.hands[after.turn])
            if "heaviest" in hint.reason:
                assert hint.move.tile == max(view.hand, key=sum)
        deal = deal.play(at_random(view))


def test_reasons_for_discards():
    six = "6-6 5-0 4-1 3-3 4-0 6-4"
    now = cribbage.Round.start(six, "0-0 1-0 1-1 2-0 2-1 2-2", "3-0")
    said = reasons(now.view(0))
    assert said["6-6 6-4"] == (
        "It keeps 12 points before the starter, and your hand averages 16.4 with it. "
        "Your opponent's crib averages 3.2 with these two."
    )
    assert "could average 16.4" in said["5-0 4-1"] and "this pair" in said["5-0 4-1"]
    assert "this fifteen" in said["5-0 6-4"]
    assert all("Your crib" in reason for reason in reasons(now.view(1)).values())


def test_reasons_in_the_play():
    said = reasons(IN_PLAY.play("4-3").view(1))
    assert said["4-4"].startswith("It makes 15 and scores fifteen for 2.")
    assert said["6-5"] == (
        "It makes 18. No tile that your opponent may hold makes a fifteen, pair, run or 31 on it."
    )
    assert "must say go" in reasons(played(IN_PLAY, "4-3 4-4 6-6").view(1))["None"]
    assert "cannot play" in reasons(played(IN_PLAY, "4-3 4-4 6-6 go").view(0))["2-0"]


def test_a_review_keeps_hindsight_apart():
    end = BOOK.replay("2-2 go 2-5 5-1 1-2")
    (only,) = analysis.review(end, 1)
    assert (only.step, only.view) == (3, end.history[3].view(1))
    assert (str(only.chosen.move), only.best, only.cost) == ("5-1", only.chosen, 0)
    assert (only.hindsight_chosen, only.hindsight_best, str(only.hindsight_move)) == (
        -68,
        -7,
        "5-4",
    )
    assert [decision.step for decision in analysis.review(end, 0)] == [0, 2, 4]


def test_a_review_prices_a_mistake():
    first = analysis.review(BOOK.replay("6-6 6-1 1-2 6-4 2-2 4-5 5-2"), 0)[0]
    assert first.cost == Fraction(1_293_140 - 417_576, 116_280)
    assert str(first) == (
        "6-6 cost 7.53 against 2-2. In hindsight it was worth +13, and the best was +17."
    )


def test_a_review_of_a_round():
    start = ROUND.discard("4-1 5-0", seat=1).discard("0-0 1-0")
    end = played(start, "4-3 4-4 6-6 go 2-0 6-5 5-1 3-3 6-4").show().show().show()
    discard, *plays = analysis.review(end, 1)
    assert (discard.step, discard.chosen.move) == (0, tiles("5-0 4-1"))
    assert discard.hindsight_chosen == end.shows[1].points + end.shows[2].points
    assert [str(decision.chosen.move) for decision in plays] == ["4-4", "6-5", "3-3"]
    assert plays[-1].hindsight_chosen == 4  # A pair, go and the last tile.
    for decision in plays:
        assert end.history[decision.step].view(1) == decision.view
    assert analysis.review(end, 0)[0].hindsight_chosen == end.shows[0].points - end.shows[2].points


def test_a_review_of_a_round_cut_short_by_the_end_of_the_game():
    game = played(cribbage.Game(0, 2, (), (IN_PLAY,)), "4-3 4-4")
    assert game.winner == 1
    last = analysis.review(game, 1)[-1]
    assert (last.chosen.move, last.cost) == (Tile(4, 4), 0)
    assert "wins the game" in last.chosen.reason
    assert analysis.review(game.round, 1)[-1].chosen.move == Tile(4, 4)


@pytest.mark.parametrize("seed", range(3))
def test_the_expert_has_nothing_to_regret(seed):
    now = cribbage.Round.random(seed)
    while now.phase != "show":
        now = now.move(analysis.players.expert(now.view(now.turn)))
    decisions = analysis.review(now, 0) + analysis.review(now, 1)
    assert {decision.cost for decision in decisions} == {0}
    assert all(decision.hindsight_chosen <= decision.hindsight_best for decision in decisions)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: analysis.hints(BOOK), "give a view"),
        (lambda: analysis.hints(ROUND.discard("1-0 0-0").view(0)), "nothing to choose"),
        (lambda: analysis.review(BOOK, 0), "finish the deal first"),
        (lambda: analysis.review(ROUND, 0), "play the round first"),
        (lambda: analysis.review(BOOK.view(0), 0), "needs a finished deal"),
        (lambda: analysis.review(BOOK, "A"), "There is no seat"),
    ],
)
def test_refusals(attempt, message):
    with pytest.raises(DominoError, match=message):
        attempt()
