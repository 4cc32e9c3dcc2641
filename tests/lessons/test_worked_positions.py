"""The advice in lessons 5, 11, 12 and 17 to 19: each worked move is best, for the reason given."""

from dataclasses import replace
from itertools import combinations
from statistics import fmean

import pytest

from domino_lessons import DOUBLE_SIX, analysis, block, cribbage, drawing, tiles
from domino_lessons.analysis import thumb
from domino_lessons.drawing import Folded
from domino_lessons.position import Position
from domino_lessons.questions.catalogue import entries, entry


def english(id, holds=4):
    spec = entry(id).spec
    hand, line, lacks = tiles(spec["hand"]), block.Line.of(spec["line"]), spec.get("lacks", ())
    return block.View(0, 0, hand, line, (), spec.get("holds", holds), frozenset(lacks))


def crib(position):
    return Position.read(f"cribbage v1; {position}; end").view


def discarding(id, dealer, scores="0 0"):
    return crib(f"mine {entry(id).spec['six']}; dealer {dealer}; scores {scores}")


def pegging(id, scores="0 0", seen=None):
    """A question's count. Its seen tiles are the discard, and then the starter."""
    spec = entry(id).spec
    played, (*thrown, starter) = spec.get("played", "").split(), (seen or spec["seen"]).split()
    dealer = len(played) % 2
    mine = " ".join([spec["hand"], *thrown, *played[dealer::2]])
    return crib(
        f"mine {mine}; dealer {'me' if dealer else 'them'}; scores {scores}; "
        f"discard {' '.join(thrown)}; starter {starter}; moves {' '.join(played)}"
    )


def positioned(id):
    return Position.read(entry(id).spec["position"]).view


def for_points(view):
    return {hint.move: hint.value for hint in analysis.hints(view)}


def for_the_game(view):
    return {each.move: round(each.chance, 4) for each in analysis.chances(view)}


def totals(some):
    return sorted(tile.pips for tile in some)


def outs(view, tile):
    return thumb.outs((*view.pile, *tiles(tile)), view.unseen)


WORKED = {
    "05-choose": (english, for_points),
    "05-press": (english, for_points),
    "05-pose": (english, for_points),
    "11-dealer": (lambda id: discarding(id, "me"), for_points),
    "11-non-dealer": (lambda id: discarding(id, "them"), for_points),
    "11-feed": (lambda id: discarding(id, "me"), for_points),
    "11-starve": (lambda id: discarding(id, "them"), for_points),
    "17-fewest": (english, for_points),
    "17-trade": (english, for_points),
    "17-open": (english, for_points),
    "17-choose": (english, for_points),
    "18-reply": (pegging, for_points),
    "18-take": (lambda id: pegging(id, seen="0-0 2-2 2-1"), for_points),
    "18-ahead": (positioned, for_points),
    "18-trap": (pegging, for_points),
    "18-safest": (pegging, for_points),
    "18-bait": (pegging, for_points),
    "19-surest": (lambda id: discarding(id, "them", "55 55"), for_the_game),
    "19-certain": (lambda id: discarding(id, "them", "56 50"), for_the_game),
    "19-stretch": (lambda id: discarding(id, "them", "51 50"), for_the_game),
    "19-safe": (lambda id: pegging(id, "57 54"), for_the_game),
    "19-guard": (lambda id: pegging(id, "56 55"), for_the_game),
    "19-dealer": (positioned, for_the_game),
}


@pytest.mark.parametrize(
    "id", [pytest.param(id, marks=[pytest.mark.slow] * (id == "05-pose")) for id in WORKED]
)
def test_the_rules_choose_the_coachs_best_move_and_it_is_marked_right(id):
    position, coach = WORKED[id]
    view = position(id)
    move, worth = thumb.choose(view), coach(view)
    assert worth[move] == max(worth.values())
    answer = move if isinstance(move, block.Move) else frozenset(tiles(move))
    assert answer in entry(id).question().answers


@pytest.mark.parametrize("id", ["17-last", "17-ending"])
def test_only_the_fourth_rule_finds_the_best_move_in_its_endings(id):
    view = english(id)
    best = analysis.advise(view)[0].move
    assert thumb.choose(view, thumb.RULES) == best != thumb.choose(view)


@pytest.mark.parametrize("dealer", ["me", "them"])
def test_11_the_rating_finds_the_best_throw_and_the_most_points_does_not(dealer):
    view = crib(f"mine 2-1 2-2 6-0 5-1 6-5 6-6; dealer {dealer}")
    assert thumb.choose(view) == analysis.players.expert(view)
    assert totals(thumb.choose(view, rules=())) == [4, 11]


def test_11_close_small_totals_gain_most_from_the_starter_in_runs_and_in_fifteens():
    six = tiles("2-1 2-2 6-0 5-1 6-5 6-6")

    def gain(throw, kind):
        return sum(
            found.points
            for starter in DOUBLE_SIX.without(*six)
            for found in cribbage.count((*six.without(*tiles(throw)), starter)).combinations
            if found.kind == kind and starter in found.tiles
        )

    for kind in ("run", "fifteen"):
        assert gain("6-5 6-6", kind) > max(gain("6-0 5-1", kind), gain("2-2 6-5", kind))


@pytest.mark.slow
def test_12_every_choice_in_the_round_is_the_coachs_best():
    now = cribbage.Round.start("1-1 3-0 4-0 5-2 4-4 6-3", "2-1 2-2 4-1 3-2 6-0 6-5", "5-4")
    views = []
    for move in ("1-1 6-3", "2-1 6-5", "4-0", "2-2", "5-2", "4-1", "4-4", None, "3-0", "6-0"):
        view = now.view(now.turn)
        views.append(view)
        if move:
            worth = for_points(view)
            assert worth[view.read(move)] == max(worth.values())
        now = now.move(move)
    assert {*now.crib, now.starter} == set(tiles(entry("12-crib").spec["five"]))

    best, *others = analysis.discards(views[0].hand, dealer=False)
    five_points = [each for each in others if min(each.spread) >= 5]
    assert five_points and all(each.crib > best.crib for each in five_points)
    assert totals(outs(views[2], "4-0")) == [4, 4, 11]
    assert len(outs(views[5], "4-1")) < len(outs(views[5], "6-0"))
    assert outs(views[6], "3-0")[tiles("6-0")[0]] == 5
    assert len(set(for_points(views[9]).values())) == 1


def test_17_a_go_on_fours_would_leave_eight_answers():
    view = replace(english("17-fewest"), they_lack=frozenset([4]))
    assert len(thumb.answers(view, view.read("0-6"))) == 8


def test_17_the_cheap_loss_gets_rid_of_the_double_six_unless_it_is_answered():
    view = english("17-open")
    move = view.read("5-6")
    assert all(each.won == each.tied == 0 for each in analysis.advise(view))
    for tile in view.they_may_hold:
        deal = block.Deal.start(view.hand, [tile], line=str(view.line)).play(move)
        best_play = [each.tile for each in analysis.solve(deal).line]
        assert (tiles("6-6")[0] in best_play) == (tile not in thumb.answers(view, move))


def test_18_against_an_eleven_the_fewest_outs_is_the_lightest_tile_and_the_best():
    view = crib("mine 0-0 1-0 3-0 5-1 5-4 5-5; dealer me; discard 0-0 1-0; starter 3-2; moves 6-5")
    assert thumb.choose(view) == analysis.pegging(view)[0].move == min(view.hand, key=sum)


def test_18_every_out_after_the_fifteen_lets_me_score_again():
    view = pegging("18-take", seen="0-0 2-2 2-1")
    assert all(thumb.outs(f"6-2 5-2 {out}", tiles("4-3 5-5 6-6")) for out in outs(view, "5-2"))


def test_18_the_trap_is_best_only_because_of_the_replies():
    view = positioned("18-ahead")
    assert outs(view, "4-4") == outs(view, "5-2")
    seen_not_held = crib("mine 2-0 3-0 5-2 4-4 5-3 6-5; dealer them; discard 5-2 5-3; starter 4-1")
    assert outs(seen_not_held, "4-4") == outs(view, "4-4")
    assert analysis.pegging(seen_not_held)[-1].move.pips == 8


def test_18_a_six_is_the_most_dangerous_lead_to_pair():
    offered = {
        a.pips: sum(thumb.outs((a, b), DOUBLE_SIX.without(a, b)).values())
        for a, b in combinations(DOUBLE_SIX, 2)
        if a.pips == b.pips
    }
    assert max(offered, key=offered.get) == 6


def test_19_my_score_and_not_the_dealers_decides_between_the_two_throws():
    def sure_hand_gains(mine, theirs):
        wins = for_the_game(discarding("19-surest", "them", f"{mine} {theirs}"))
        return wins[tiles("1-0 3-3")] - wins[tiles("1-0 6-6")]

    assert all(sure_hand_gains(55, theirs) > 0 for theirs in (30, 40, 44, 50, 55))
    assert all(sure_hand_gains(mine, 55) < 0 for mine in (35, 40, 45))
    view = discarding("19-surest", "them", "55 44")
    assert for_the_game(view)[thumb.choose(view)] == 1


@pytest.mark.parametrize("scores", ["40 55", "55 60"])
def test_19_every_throw_nearly_always_loses_from_far_behind_or_with_the_dealer_on_60(scores):
    assert max(for_the_game(discarding("19-surest", "them", scores)).values()) < 0.1


def test_19_the_pair_is_wrong_only_because_my_hand_is_enough():
    assert analysis.chances(pegging("19-safe", "57 54"))[-1].move.pips == 5
    assert analysis.chances(pegging("19-safe", "49 54"))[0].move.pips == 5


def test_19_the_dealer_keeps_replies_only_because_of_the_score():
    view = positioned("19-dealer")
    assert len(thumb.leads_answered(view.hand.without(*thumb.choose(view)), view.unseen)) == 16
    assert totals(analysis.chances(replace(view, scores=(0, 0)))[0].move) == [6, 8]


@pytest.mark.slow
def test_19_at_59_all_the_game_usually_ends_in_the_play_and_the_dealer_wins_it():
    ended = []
    for seed in range(200):
        game = cribbage.Game.start(seed, scores=(59, 59), dealer=1)
        while not game.over and game.deal.phase != "show":
            game = game.move(thumb.choose(game.view(game.to_move)))
        ended.append(game.winner)
    assert fmean(winner is not None for winner in ended) > 0.9
    assert ended.count(1) > ended.count(0)


@pytest.mark.parametrize(
    ("lesson", "released"),
    [
        (5, "suit fives go three-tiles press keep-open"),
        (11, "ways most own-crib average feed starve"),
        (12, "first short not-yet choice hand play"),
        (17, "suit replies after-go choose weigh ending"),
        (18, "lead later safest average bait pair"),
        (19, "chance certain cases guard stretch"),
    ],
)
def test_a_hand_in_is_marked_on_the_same_questions_as_when_released(lesson, released):
    marked = [each for each in entries().values() if each.part == "game"]
    assert [each.id[3:] for each in marked if each.lesson.number == lesson] == released.split()


def test_a_folded_picture_is_closed_until_the_reader_opens_it():
    picture = drawing.hand("6-4")
    shown, plain = Folded(picture)._repr_mimebundle_(), picture._repr_mimebundle_()
    summary = "<summary>Open this when you have answered</summary>"
    assert shown["text/html"] == f"<details>{summary}{plain['text/html']}</details>"
    assert shown["image/svg+xml"] == plain["image/svg+xml"]
