"""Agreement with two engines written by other people, each adapted to our games."""

import random
from itertools import combinations

import dominoes
import pytest
from cribbage_scorer import cribbage_scorer

from domino_lessons import DOUBLE_SIX, Tile, analysis, block, cribbage
from domino_lessons.cribbage.scoring import show_points
from domino_lessons.tile import shuffled


@pytest.fixture(autouse=True)
def adapted(monkeypatch):
    monkeypatch.setattr(dominoes.game, "next_player", lambda seat: 1 - seat)
    monkeypatch.setattr(cribbage_scorer, "face_valuer", lambda value: value)


def four_seats(deal):
    hands = [dominoes.Hand(dominoes.Domino(*t) for t in hand) for hand in (*deal.hands, (), ())]
    poses = tuple((tile, True) for tile in hands[0])
    return dominoes.Game(dominoes.Board(), hands, [], 0, poses, 0, None)


def as_move(game, domino, left):
    tile = Tile(domino.first, domino.second)
    if not game.board:
        return block.Move(tile)
    return block.Move(tile, game.board.left_end() if left else game.board.right_end())


def card(tile):
    """A suit of its own for each tile, so that there is no flush or nob."""
    return tile.pips, str(tile)


def test_random_deals_have_the_same_moves_and_scores():
    chance, endings = random.Random(0), set()
    for seed in range(500):
        deal = block.Deal.random(seed)
        game = four_seats(deal)
        while game.result is None:
            if game.turn != deal.turn:  # The other engine says go unasked.
                deal = deal.go()
            offered = {as_move(game, *move): move for move in game.valid_moves}
            assert set(offered) == set(deal.moves)
            move = chance.choice(deal.moves)
            game.make_move(*offered[move])
            deal = deal.play(move)
        assert deal.result.value(0) == game.result.points
        endings.add(deal.result.kind)
    assert endings == {"out", "block", "tie"}


def test_open_values_agree():
    for seed in range(25):
        deal = block.Deal.random(seed)
        assert analysis.solve(deal).value == dominoes.search.alphabeta(four_seats(deal))[1]


@pytest.mark.slow
def test_all_98280_shows_agree():
    cards = {tile: card(tile) for tile in DOUBLE_SIX}
    for five in combinations(DOUBLE_SIX, 5):
        starter, *hand = map(cards.get, five)
        theirs, _ = cribbage_scorer.show_calc_score(starter, hand)
        assert cribbage.count(five).total == show_points(tuple(sorted(map(sum, five)))) == theirs


def test_pegging_differs_only_on_double_blank_at_15():
    differences = 0
    for seed in range(3000):
        pile = []
        for tile in shuffled(seed):
            before = sum(map(sum, pile))
            if before == 31 or before + tile.pips > 31:
                break
            pile.append(tile)
            _, theirs, _ = cribbage_scorer.play_score_ongoing([card(tile) for tile in pile])
            our_ruling = before == 15 and tile == Tile(0, 0)
            assert cribbage.peg(pile).total == theirs - 2 * our_ruling
            differences += our_ruling
    assert differences
