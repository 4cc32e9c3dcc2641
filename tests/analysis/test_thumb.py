"""The lessons' rules of thumb, and the questions about them."""

from dataclasses import replace
from fractions import Fraction

import pytest

from domino_lessons import DOUBLE_SIX, DominoError, analysis, block, cribbage, tiles
from domino_lessons.analysis import players, thumb
from domino_lessons.practice import make_question

MIDDLE = block.View.of("6-0 4-4 4-0 3-2 3-1 3-0 0-0", "3-3 3-0 3-4 4-0 0-2", posed=False)


def crib_view(mine, theirs, starter, *moves, scores=(0, 0)):
    now = cribbage.Round.start(mine, theirs, starter)
    for move in moves:
        now = now.move(move)
    return cribbage.Game(0, 61, (), (now,), scores).view(now.turn)


# fmt: off
DECIDED_BY = {
    "pose": (block.View.of("6-4 5-5 4-3 3-3 3-1 3-0 2-1"), "3-3"),
    "answers": (MIDDLE, "2-3"),
    "weight": (block.View.of("6-5 6-4 6-0 4-3 3-3 1-1 0-0", "5-1 5-6 6-1 1-1 1-3 3-4 4-0 0-6 1-0",
                             posed=False), "6-4"),
    "shut": (block.View.of("6-4 6-2 5-2 3-3 3-2 2-1 1-1",
                           "0-0 go 0-4 4-6 6-5 5-2 2-0 go 0-1 1-2 go 2-6 6-3", posed=False), "3-3"),
    "last tile": (block.View.of("6-5 6-1 5-3 4-0 3-3 3-1 2-1",
                                "3-3 3-4 3-5 5-1 4-0 1-0 go 0-5 5-6 6-2 2-1 1-1"), "1-6"),
    "rating": (crib_view("2-1 2-2 6-0 5-1 6-5 6-6", "0-0 1-0 1-1 2-0 3-0 3-1", "4-0"), "6-5 6-6"),
    "peggers": (crib_view("2-1 3-2 6-1 5-2 4-4 6-6", "0-0 1-0 1-1 2-0 3-0 3-1", "4-0"), "3-2 6-6"),
    "take": (crib_view("3-2 4-1 6-2 6-3 5-4 6-5", "0-0 2-2 5-2 4-3 5-5 6-6", "2-1",
                       "3-2 6-5", "0-0 2-2", "6-2"), "5-2"),
    "outs": (crib_view("1-0 3-2 4-3 6-5 6-3 6-6", "2-1 2-2 4-1 3-3 4-4 5-3", "3-0",
                       "6-3 6-6", "4-4 5-3"), "1-0"),
    "trap": (crib_view("2-0 4-2 4-3 5-2 6-3 6-6", "2-1 2-2 4-1 3-3 4-4 5-4", "3-0",
                       "6-3 6-6", "4-4 5-4"), "4-3"),
    "sure hand": (crib_view("2-1 3-2 6-1 5-2 4-4 6-6", "0-0 1-0 1-1 2-0 3-0 3-1", "4-0",
                            scores=(53, 44)), "2-1 6-6"),
    "safe": (crib_view("1-1 2-0 3-2 4-4 5-4 6-4", "1-0 3-0 5-0 6-0 5-2 6-5", "5-3",
                       "1-1 2-0", "1-0 6-5", "6-4", "5-0", scores=(57, 54)), "4-4"),
    "peg out": (crib_view("1-1 2-1 6-0 5-1 3-3 4-4", "0-0 2-0 4-2 6-2 6-4 6-6", "5-5", "1-1 2-1",
                          scores=(57, 59)), "0-0 2-0"),
}
# fmt: on


@pytest.mark.parametrize("rule", thumb.RULES)
def test_a_position_that_one_rule_decides(rule):
    view, move = DECIDED_BY[rule]
    assert str(thumb.choose(view, thumb.TAUGHT | {rule})) == move
    assert str(thumb.choose(view, thumb.TAUGHT - {rule})) != move
    assert (str(players.by_the_lessons(view)) == move) == (rule in thumb.TAUGHT)


@pytest.mark.parametrize("dealers_score", [0, 42, 44, 60])
def test_the_surest_hand_depends_on_my_score_alone(dealers_score):
    view, surest = DECIDED_BY["sure hand"]
    assert str(thumb.choose(replace(view, scores=(view.scores[0], dealers_score)))) == surest
    assert str(thumb.choose(replace(view, scores=(40, dealers_score)))) != surest


def test_with_no_double_the_pose_is_the_tile_that_most_others_follow():
    assert str(thumb.choose(block.View.of("6-5 5-3 4-3 4-2 4-1 3-0 2-0"))) == "4-3"


def test_a_tile_that_wins_comes_before_playing_safe():
    view = replace(DECIDED_BY["safe"][0], scores=(59, 56))
    assert str(players.by_the_lessons(view)) == "3-2"


def test_outs_are_the_tiles_that_peg_and_none_follows_31():
    assert thumb.outs("3-3 6-0", DOUBLE_SIX.without(*tiles("3-3 6-0"))) == dict(
        zip(tiles("2-1 3-0 4-2 5-1"), (2, 2, 6, 6), strict=True)
    )
    assert thumb.outs("6-6 6-5 4-4", tiles("0-0 5-3")) == {}


@pytest.mark.parametrize("game", ["english", "cribbage"])
def test_the_rules_play_whole_games_and_beat_chance(game):
    pair = players.by_the_lessons, players.at_random
    (match,) = analysis.tournament(pair, game, 8, progress=False, whole_games=True).matches
    assert match.forfeit is None and match.mean > 0.5


def test_every_rule_has_been_measured_and_each_that_is_taught_helps():
    for rule, name in thumb.RULES.items():
        found = thumb.worth(rule)
        assert found.low < found.mean < found.high and name in str(found)
        assert found.low > 0 or rule not in thumb.TAUGHT
    with pytest.raises(DominoError, match="no rule called “lead low”"):
        thumb.worth("lead low")


TABLE = {"line": "0-2 2-5 5-4 4-3 3-1 1-5 5-5 5-3", "hand": "6-6 3-0 2-2"}
LAID = {**TABLE, "tile": "3-0", "end": 3}
LED = {"played": "4-2", "hand": "2-0 5-1 6-4", "seen": "6-3 1-0 4-4"}
SIX = {"six": "1-0 3-0 2-1 4-0 3-3 6-6", "need": 6}
OPEN = {"line": "0-4 4-3 3-3 3-0 0-2", "hand": "6-0 4-4", "tile": "6-0", "end": 0}


@pytest.mark.parametrize(
    ("kind", "keys", "right", "wrong", "mistake"),
    [
        ("still_out", {**TABLE, "hand": "6-2 3-0 2-2", "number": 2}, 3, "5", "own-tiles-unseen"),
        ("still_out", {**TABLE, "number": 2}, 4, "5", ""),  # One tile overlooked gives that too.
        ("count_answers", OPEN, 11, "12", "answer-twice"),
        ("count_answers", {**LAID, "lacks": [5]}, 4, "5", "go-not-used"),
        ("hidden_weight", {**TABLE, "holds": 3, "lacks": [3, 5]}, 15, "18", "six-a-tile"),
        ("count_outs", LED, 3, "2", "totals-for-outs"),
        ("count_outs", LED, 3, "5", "seen-outs"),
        ("hand_chance", {**SIX, "discard": "1-0 6-6"}, Fraction(13, 22), "5/13", "totals-alike"),
        ("surest_discard", SIX, frozenset(tiles("1-0 3-3")), "1-0 6-6", "mean-for-chance"),
        ("two_ways", {"starters": 11, "wins": [90, 30]}, Fraction(3, 5), "45%", "one-way-only"),
    ],
)
def test_a_question_and_its_mistake(kind, keys, right, wrong, mistake):
    question = make_question(kind, **keys)
    assert right in question.answers
    assert question.check(wrong).mistake == mistake


@pytest.mark.parametrize(
    ("kind", "keys", "cause"),
    [
        ("count_answers", {**LAID, "tile": "6-6"}, "cannot lay 6-6"),
        ("hidden_weight", {**TABLE, "holds": 7, "lacks": [0, 1, 2, 4]}, "not 7 tiles left"),
        ("fewest_answers", {**TABLE, "hand": "6-6"}, "no right answer"),
        ("fewest_outs", {"played": "6-6 6-5 4-3", "hand": "5-5"}, "no right answer"),
        ("count_outs", {**LED, "played": "6-6 6-5 5-5"}, "count is 33"),
        ("count_outs", {**LED, "seen": "4-2"}, "appears twice"),
        ("hand_chance", {**SIX, "discard": "1-0 5-5"}, "two of the six"),
    ],
)
def test_keys_that_make_no_question_are_explained(kind, keys, cause):
    with pytest.raises(DominoError, match=cause):
        make_question(kind, **keys)
