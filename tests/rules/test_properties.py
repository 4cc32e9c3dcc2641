"""What must hold at every step of any game, however it is played."""

from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domino_lessons import DOUBLE_SIX, BadTile, IllegalMove, block, cribbage, tiles

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)
seeds = st.integers(0, 10**6)
chances = st.randoms(use_true_random=True)


@seeded
@given(st.lists(st.sampled_from(DOUBLE_SIX), unique=True), st.sampled_from([" ", ", ", ";", "\n"]))
def test_written_tiles_read_back(hand, gap):
    assert list(tiles(gap.join(map(str, hand)))) == hand


@settings(seeded, max_examples=300)
@given(st.text("0123456789-|:[]() ,.go\n²٣") | st.text(st.characters(codec=None)))
def test_any_text_is_read_or_refused_in_words(text):
    with suppress(BadTile):
        assert set(tiles(text)) <= set(DOUBLE_SIX)


def check_deal(start, deal):
    assert sorted(deal.hands[0] + deal.hands[1] + deal.line.tiles) == sorted(sum(start.hands, ()))
    assert all(left[1] == right[0] for left, right in pairwise(deal.line.laid))
    assert deal.turn == (start.turn + len(deal.log)) % 2
    assert deal.view(deal.turn).moves == deal.moves
    for seat in (0, 1):
        assert set(deal.hands[1 - seat]) <= set(deal.view(seat).they_may_hold)


@seeded
@given(seeds, chances)
def test_a_whole_english_game(seed, chance):
    game, scores = block.Game.start(seed), [0, 0]
    while True:
        start = game.deal
        while not game.deal.result:
            game = game.play(chance.choice(game.deal.moves))
            check_deal(start, game.deal)
        end = game.deal
        assert start.replay(" ".join(map(str, end.log))) == end
        assert end.log[-1] != block.GO and (block.GO, block.GO) not in pairwise(end.log)
        a, b = (hand.pips for hand in end.hands)
        if all(end.hands):
            assert not any(n in tile for n in end.ends for tile in sum(end.hands, ()))
            if a != b:
                scores[b < a] += a + b
        else:
            scores[not end.hands[1]] += a + b
        assert list(game.scores) == scores
        if max(scores) >= 100:
            break
        game = game.next_deal()
    assert scores[game.winner] >= 100 > scores[1 - game.winner]


@seeded
@given(seeds, chances)
def test_every_unlisted_english_move_is_refused(seed, chance):
    deal = block.Deal.random(seed)
    tries = [block.GO, *(block.Move(tile, end) for tile in DOUBLE_SIX for end in set(tile))]
    while not deal.result:
        for move in chance.sample(tries, 10):
            if move not in deal.moves:
                with pytest.raises(IllegalMove):
                    deal.play(move)
        deal = deal.play(chance.choice(deal.moves))


def check_round(end):
    log = end.pegging.log
    assert len({*end.kept[0], *end.kept[1], *end.crib, end.starter}) == 13
    assert log[0].seat != end.dealer
    for seat in (0, 1):
        laid = [turn.tile for turn in log if turn.tile and turn.seat == seat]
        assert sorted(laid) == sorted(end.kept[seat])
    running = 0
    for turn in log:
        running += turn.tile.pips if turn.tile else 0
        assert turn.count == running <= 31
        closing = [
            c.points for c in turn.combinations if c.kind in ("go", "last tile", "thirty-one")
        ]
        assert closing == ([2] if running == 31 else [1] if turn.ends_count else [])
        running *= not turn.ends_count
    assert log[-1].ends_count
    assert [show.seat for show in end.shows] == [1 - end.dealer, end.dealer, end.dealer]


@seeded
@given(seeds, chances)
def test_a_whole_game_of_cribbage(seed, chance):
    game = cribbage.Game.start(seed)
    while game.winner is None:
        before, now = game.scores, game.round
        assert max(before) < 61
        view = game.view(now.turn)
        if now.phase == "over":
            check_round(now)
            game = game.next_round()
            assert game.round.dealer == 1 - now.dealer
        elif now.phase == "show":
            game = game.show()
        else:
            assert set(now.view(1 - now.turn).hand) <= set(view.unseen)
            for wrong in {None, *view.hand} - set(view.moves) if now.phase == "play" else ():
                with pytest.raises(IllegalMove):
                    game.move(wrong)
            game = game.move(chance.choice(view.moves))
        assert game.scores[now.turn] >= before[now.turn]
        assert game.scores[1 - now.turn] == before[1 - now.turn]
    assert game.scores[game.winner] >= 61 > game.scores[1 - game.winner]
    assert list(game.scores) == [sum(each.points[s] for each in game.deals) for s in (0, 1)]
    assert game.view(0).moves == game.view(1).moves == ()
