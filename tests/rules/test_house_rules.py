"""House rules: everything that plays obeys them, and the coach stands aside."""

import random

import pytest
from pressing import BOOK, lit, offered, press, text
from table_play import advance

from domino_lessons import BadRule, DominoError, IllegalMove, analysis, block, drawing
from domino_lessons.analysis import players
from domino_lessons.position import Position
from domino_lessons.storage.record import FinishedDeal, FinishedGame
from domino_lessons.widgets import EnglishTable


class HighestDouble(block.Rules):
    def moves(self, hand, line):
        doubles = [tile for tile in hand if tile.is_double]
        return line.moves(hand if line.ends else sorted(doubles)[-1:])


class Fives(block.Rules):
    def __init__(self, times=1):
        self.times = times

    def points(self, line):
        return self.times * sum(line.ends) if sum(line.ends) % 5 == 0 else 0

    def score(self, hands):
        return (not hands[0]) - (not hands[1])


class NoDoubles(block.Rules):
    def moves(self, hand, line):
        return (move for move in super().moves(hand, line) if not move.tile.is_double)


def book(rules):
    return block.Deal.start(*BOOK.hands, rules=rules)


def test_rules_that_change_nothing_are_the_english_game():
    class Same(block.Rules):
        pass

    assert book(Same()) == book(block.Rules()) == BOOK != book(Fives())
    assert BOOK.replay("2-2 go 2-5 5-1 1-2").points == (68, 0)


def test_a_deal_accepts_just_what_it_offers():
    deal = book(HighestDouble())
    assert deal.moves == deal.view(0).moves == (block.Move("6-6"),)
    with pytest.raises(IllegalMove, match=r"do not let you play 2-2 now. You could play 6-6"):
        deal.play("2-2")
    assert deal.play("6-6").play("6-1").rules == HighestDouble()


def test_with_no_legal_pose_a_player_says_go():
    deal = block.Deal.start("6-5 2-1", "3-3 3-2", rules=HighestDouble())
    assert str(deal.replay("go 3-3 go 3-2").line) == "3-3 3-2"
    assert block.Deal.start("6-5", "2-1", rules=HighestDouble()).result.kind == "block"


def test_points_are_scored_in_mid_deal_and_at_the_end():
    deal = block.Deal.start("5-5 4-0", "5-0 6-6", rules=Fives()).replay("5-5 5-0")
    assert deal.points == deal.view(1).points == (10, 5)
    end = deal.play("4-0")
    assert (end.points, end.result.kind, end.result.points) == ((11, 5), "out", 1)
    assert "By the house rules, A scores 1." in drawing.draw(end).text


@pytest.mark.parametrize("rules", [HighestDouble(), Fives(), NoDoubles()], ids=repr)
def test_a_view_follows_the_deal_and_never_rules_out_a_tile_that_is_held(rules):
    for seed in range(30):
        dice, deal = random.Random(seed), block.Deal.random(seed, rules=rules)
        view = block.View.of(deal.hands[0], rules=rules)
        while not deal.over:
            assert view == deal.view(0)
            assert set(deal.hands[1]) <= set(view.they_may_hold)
            move = dice.choice(deal.moves)
            deal, view = deal.move(move), view.after(move)


def test_a_game_stops_at_the_move_that_reaches_the_target():
    stopped_in_mid_deal = 0
    for seed in range(20):
        game = block.Game.start(seed, target=61, rules=Fives())
        while not game.over:
            before = game.scores
            game = game.advance() if game.to_move is None else game.move(game.deal.moves[0])
        assert max(before) < 61 <= game.scores[game.winner] and min(game.scores) < 61
        assert {deal.rules for deal in game.deals} == {Fives()}
        assert game.view(game.deal.turn).moves == ()
        stopped_in_mid_deal += not game.deal.over
    assert stopped_in_mid_deal


def fives_first(view):
    return max(view.moves, key=lambda move: view.rules.points(view.line.after(move)))


@pytest.mark.parametrize("options", [{}, {"whole_games": True, "target": 61}])
def test_a_tournament_counts_the_house_points(options):
    field = [fives_first, players.long_suit]
    best = analysis.tournament(field, deals=30, rules=Fives(), progress=False, **options).players[0]
    assert best.name == "fives_first" and best.low > (0.5 if options else 0)


@pytest.mark.parametrize(
    "ask",
    [
        lambda deal: analysis.advise(deal.view(0)),
        lambda deal: analysis.hints(deal.view(0)),
        lambda deal: analysis.open_values(deal.view(0), "6-6"),
        lambda deal: analysis.chance_of_holding(deal.view(0), []),
        lambda deal: players.expert(deal.view(0)),
        lambda deal: players.by_the_lessons(deal.view(0)),
        lambda deal: analysis.review(deal.replay("2-2 go 2-5 5-1 1-2"), 0),
        lambda deal: EnglishTable(deal, opponent="expert"),
        analysis.solve,
        analysis.outcomes,
        drawing.tree,
        Position.of,
    ],
)
def test_the_coach_gives_no_advice(ask):
    with pytest.raises(DominoError, match="knows only the English game"):
        ask(book(Fives()))


@pytest.mark.parametrize(
    ("method", "answer", "said"),
    [
        ("moves", lambda *_: None, "Bad.moves was given the hand 6-6 5-2.*an empty line.*None"),
        ("moves", lambda *_: [block.Move("0-0")], "must return a list of moves from line.moves"),
        ("moves", lambda *_: "", "must return a list of moves"),
        ("points", lambda *_: 1 / 0, "Bad.points was given the line 2-2. It raised ZeroDivision"),
        ("points", lambda *_: 2.0, "“2.0”, and must return a whole number"),
        ("points", lambda *_: True, "must return a whole number"),
        ("score", lambda *_: (1, 0), r"Bad.score was given the hands \(6-6 5-0 4-3 4-0\) and"),
    ],
)
def test_a_faulty_rule_is_named_with_its_position(method, answer, said):
    rules = type("Bad", (block.Rules,), {method: answer})()
    with pytest.raises(BadRule, match=said):
        book(rules).replay("2-2 go 2-5 5-1 1-2")
    with pytest.raises(BadRule):  # It is no player's forfeit.
        analysis.tournament([players.at_random] * 2, rules=rules, progress=False)


def test_the_class_is_no_set_of_rules():
    with pytest.raises(DominoError, match=r"rules=Fives\(\)"):
        block.Deal.random(1, rules=Fives)


def test_the_table_says_what_points_were_for():
    table = EnglishTable(block.Deal.start("5-5 4-0", "5-0 6-6"), rules=Fives())
    page = press(table, "5-5")
    assert "You score 10 for posing 5-5." in page
    assert "Opponent scores 5 for leaving the ends double 5 and 0." in page
    assert "You 10" in page and "Opponent 5" in page and "knows only the English game" in page
    assert not {"Hint", "Study this deal", "Play against: Expert"} & set(offered(table))
    assert "You have played out. You score 1, by the house rules." in press(table, "4-0")


def test_the_table_lights_and_takes_only_a_legal_pose():
    table = EnglishTable(BOOK, rules=HighestDouble())
    assert lit(table) == ["6-6"]
    assert "do not let you play 2-2" in press(table, "2-2")


def test_a_faulty_rule_loses_no_game_at_the_table():
    class Bad(block.Rules):
        def points(self, line):
            return None if line.ends == (2, 5) else 0

    table = EnglishTable(BOOK, rules=Bad())
    assert "Bad.points was given the line 2-2 2-5" in press(table, "2-2", "5-2")
    assert EnglishTable(BOOK, rules=Bad()).value == table.value


def test_a_saved_game_opens_only_under_its_own_rules():
    table = EnglishTable(seed=1, target=61, rules=Fives())
    for _ in range(3):
        advance(table)
    assert EnglishTable(seed=1, target=61, rules=Fives()).value == table.value
    for other in (None, Fives(times=2), NoDoubles()):
        assert EnglishTable(seed=1, target=61, rules=other).value.deal.log == ()
    while advance(table):
        pass
    assert "won the game" in text(table) and "In play" in text(table)
    assert not FinishedGame.every() and not FinishedDeal.every()
