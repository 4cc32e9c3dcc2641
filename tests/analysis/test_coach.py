"""Hints and reviews."""

import re
from dataclasses import replace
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


def test_a_tie_is_told_without_naming_two_tiles_of_one_total():
    start = cribbage.Round.start("3-0 4-1 3-3 5-1 4-3 6-5", "2-2 4-0 6-1 5-2 2-0 4-4", "6-0")
    said = reasons(start.discard("3-0 4-1").discard("2-0 4-4").view(0))
    assert said["5-1"] == "It makes 6. It ties for best."  # A table calls both tiles "the 6".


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
            assert hint.reason.endswith(".")
            if "That blocks the game" in hint.reason or "play out" in hint.reason:
                assert after.result
            if "and this makes" in hint.reason or "and so cannot play" in hint.reason:
                assert not after.line.moves(after.hands[after.turn])
            if "sheds a double" in hint.reason:
                assert hint.move.tile.is_double
            if shares := re.search(r"go from (\d+)%.* (and|where) .* from (\d+)%", hint.reason):
                is_best = hint == analysis.hints(view)[0]
                assert (int(shares[1]) > int(shares[3])) == is_best
        deal = deal.play(at_random(view))


def test_reasons_for_discards():
    six = "6-6 5-0 4-1 3-3 4-0 6-4"
    now = cribbage.Round.start(six, "0-0 1-0 1-1 2-0 2-1 2-2", "3-0")
    said = reasons(now.view(0))
    assert said["6-6 6-4"].startswith(
        "It keeps 12 points before the starter, and your hand averages 16.4 with it. "
        "Your opponent's crib averages 3.2 with these two."
    )
    assert "could average 16.4" in said["5-0 4-1"] and "this pair" in said["5-0 4-1"]
    assert "this fifteen" in said["5-0 6-4"]
    assert all("Your crib" in reason for reason in reasons(now.view(1)).values())


def test_reasons_in_the_play():
    said = reasons(IN_PLAY.play("4-3").view(1))
    assert said["4-4"].startswith("It makes 15 and scores fifteen for 2.")
    assert said["6-5"].startswith("It makes 18. 4-4 would peg 2 more at once.")
    assert "must say go" in reasons(played(IN_PLAY, "4-3 4-4 6-6").view(1))["None"]


def test_two_moves_are_compared_in_either_order():
    view = BOOK.replay("2-2 go 2-5").view(1)
    found = analysis.compare(view, "5-4", "5-1")
    assert found == analysis.compare(view, "5-1", "5-4")
    assert (str(found.better), found.gap) == ("5-1", Fraction(168_912 - 137_844, 11_628))
    assert str(found).startswith(
        "5-1 leaves ones open, so two of your other tiles would fit. After 5-4, only one would."
    )
    discard = analysis.compare(ROUND.view(0), "6-6 4-3", "0-0 1-0")
    assert {discard.better, discard.worse} == {tiles("4-3 6-6"), tiles("1-0 0-0")}
    with pytest.raises(DominoError, match="not one of your moves"):
        analysis.compare(view, "5-1", "6-4")


def test_where_no_fact_explains_it_a_hand_and_two_true_lines_do():
    examples = 0
    for seed in range(12):
        deal = block.Deal.random(seed)
        for _ in range(4):
            deal = deal if deal.result else deal.play(deal.moves[0])
        view = deal.view(deal.turn)
        best, *others = analysis.hints(view) if view.moves else [None]
        for hint in others:
            assert hint.example or "No simple fact" not in hint.reason
            if example := hint.example:
                examples += 1
                assert set(example.hand) <= set(view.they_may_hold)
                start = block.Deal.start(view.hand, example.hand, line=str(view.line))
                lines = (re.findall(r"\d-\d|go\b", line) for line in example.lines)
                ends = [start.replay(" ".join(line)) for line in lines]
                assert [end.log[0] for end in ends] == [best.move, hint.move]
                assert tuple(end.result.value(0) for end in ends) == example.values
                assert example.values[0] > example.values[1]
    assert examples > 3


def test_a_tile_in_the_play_gets_an_example_too():
    now = cribbage.Round.start("0-0 2-0 3-1 5-1 4-2 6-1", "4-0 3-2 3-3 4-3 5-4 5-5", "6-2")
    view = now.discard("0-0 2-0").discard("4-0 5-4").view(0)
    example = analysis.compare(view, "3-1", "5-1").example
    assert len(example.hand) == 4 and set(example.hand) <= set(view.unseen)
    assert example.lines[0].startswith("You 5-1") and example.values[0] > example.values[1]


@pytest.mark.parametrize("moves", ["2-2 go 2-5", "2-2"])
def test_what_the_opponent_may_hold_agrees_with_a_count_of_hands(moves):
    deal = block.Deal.start("2-2 5-2 5-0", "6-4 5-1 3-0").replay(moves)
    view, sixes = deal.view(1), [Tile(6, n) for n in range(7)]
    hands = list(analysis.open_values(view, view.moves[0]))
    for wanted in (sixes, [Tile(2, 1)], [Tile(6, 4)]):
        for known in ("", "4-4", "2-0", "6-6"):
            fitting = [hand for hand in hands if set(tiles(known)) <= set(hand)]
            having = sum(not set(wanted).isdisjoint(hand) for hand in fitting)
            chance = analysis.chance_of_holding(view, wanted, tiles(known))
            assert chance == Fraction(having, len(fitting))


def test_the_coach_says_when_points_and_the_game_disagree():
    now = cribbage.Round.start("1-0 3-0 2-1 4-0 3-3 6-6", "0-0 1-1 2-0 2-2 3-1 3-2", "4-4")
    game = cribbage.Game(0, 61, (), (now,), (55, 55))
    ranked, likeliest = analysis.hints(game.view(0)), analysis.chances(game.view(0))[0]
    assert ranked[0].move == tiles("1-0 6-6")
    (advised,) = (hint for hint in ranked if hint.for_the_game)
    assert (advised.move, advised.chance) == (likeliest.move, likeliest.chance)
    assert "makes 6 with 22 of the 22 starters, and the other with 13" in advised.for_the_game

    def reviewed(two):
        return analysis.review(game.discard(two).discard("0-0 1-1"), 0)[0]

    assert reviewed(advised.move).cost > 0 and reviewed(advised.move).grade == "best"
    assert reviewed("1-0 6-6").cost == 0 and reviewed("1-0 6-6").grade in ("mistake", "blunder")


def test_far_from_the_end_of_a_long_game_there_are_only_points():
    view = cribbage.Game.start(1, target=500, dealer=1).view(0)
    assert {hint.chance for hint in analysis.hints(view)} == {None}


def test_a_choice_is_graded_by_what_it_cost():
    first = analysis.review(BOOK.replay("6-6 6-1 1-2 6-4 2-2 4-5 5-2"), 0)[0]
    costs = (0, Fraction(1, 10), 2, 5, 11)
    chosen = (replace(first.chosen, value=first.best.value - cost) for cost in costs)
    grades = [replace(first, chosen=hint).grade for hint in chosen]
    assert grades == ["best", "close", "slip", "mistake", "blunder"]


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


def test_known_tiles_that_no_hand_could_hold_are_refused():
    view = block.Deal.start("6-6 5-2", "6-1").view(0)
    with pytest.raises(DominoError, match="No hand"):
        analysis.chance_of_holding(view, tiles("0-0"), known=tiles("1-0 2-0"))
