"""Positions with hidden hands, and their line of text."""

import contextlib
import random
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote_plus

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pressing import BOOK

from domino_lessons import DOUBLE_SIX, DominoError, analysis, block, cribbage, drawing, tiles
from domino_lessons.position import Position

B = "6-4 6-3 6-1 5-4 5-1 3-0 1-1"
LINE = f"english v1; mine {B}; first them; moves 2-2 go 2-5; end"
CRIB = "cribbage v1; mine 4-3 6-6 5-1 2-0 1-0 0-0; dealer them; discard 1-0 0-0; starter 3-2"
quick = settings(max_examples=25, deadline=None, derandomize=True)


seeds, seats = st.integers(0, 10**6), st.integers(0, 1)


def played(seed):
    """Every moment of a deal of either game, played at random. Seat 0 moves first."""
    chance = random.Random(seed)
    if seed % 2:
        deal = block.Deal.random(seed)
        if chance.random() < 0.3:  # Taken up part of the way through.
            deal = deal.play(deal.moves[0])
            deal = block.Deal.start(deal.hands[1], deal.hands[0][:3], line=str(deal.line))
        game = block.Game.of(deal)
    else:
        target = chance.choice([61, 121])
        scores = [chance.choice([0, 30, target - 3]) for _ in "ab"]
        game = cribbage.Game.start(seed, target=target, dealer=1, scores=scores)
    moments = [game]
    while (seat := game.to_move) is not None:
        game = game.move(chance.choice(game.view(seat).moves))
        moments.append(game)
    return moments


def test_a_view_needs_no_other_hand():
    seen = block.View.of(B, "2-2 go 2-5", posed=False)
    assert seen == BOOK.replay("2-2 go 2-5").view(1)
    assert [(str(a.move), a.total) for a in analysis.advise(seen)] == [
        ("5-1", -137_844),
        ("5-4", -168_912),
    ]
    assert block.View.of(B, "2-2 go 5-2", posed=False) == seen
    assert block.View.of(BOOK.hands[0]) == BOOK.view(0)


def test_a_blocked_game_is_entered_with_its_goes():
    assert not block.View.of(B, "2-2 go 2-5 5-1 1-2 go", posed=False).over
    assert block.View.of(B, "2-2 go 2-5 5-1 1-2 go go", posed=False).over
    position = Position.read(LINE).then("5-1 1-2 go go")
    assert replace(position, theirs=BOOK.hands[0]).game().deal.result.points == 68


@quick
@given(seeds, seats)
def test_every_moment_survives_the_trip_to_text_and_back(seed, seat):
    moments = played(seed)
    for game in moments:
        whole = Position.of(game, seat, reveal=True)
        for position in (whole, replace(whole, theirs=tiles(whole.theirs[:2])), whole.concealed()):
            again = Position.read(str(position))
            assert (again, again.views, str(again)) == (position, position.views, str(position))
        if game.to_move == seat:
            assert whole.view == whole.concealed().view == game.view(seat)


@quick
@given(seeds, seats)
def test_stepping_back_shows_what_was_seen_at_each_choice(seed, seat):
    moments = played(seed)
    choices = [game.view(seat) for game in moments]
    end = Position.of(moments[-1], seat).concealed()
    assert end.over
    views = dict.fromkeys(end.at(step).view for step in range(len(end.steps) + 1))
    assert [v for v in views if len(v.moves) > 1] == [v for v in choices if len(v.moves) > 1]


@quick
@given(seeds, seats)
def test_a_line_from_a_game_under_way_names_no_hidden_tile(seed, seat):
    moments = played(seed)
    for game in moments[:-1]:
        view, position = game.view(seat), Position.of(game, seat)
        hidden = view.unseen if game.name == "cribbage" else DOUBLE_SIX.without(*view.hand)
        hidden = hidden if game.name == "cribbage" else hidden.without(*view.line.tiles)
        assert not [t for t in hidden if {str(t), str(t)[::-1]} & set(words(position))]


def words(position):
    return str(position).replace(";", "").split()


@quick
@given(seeds, seats)
def test_the_unknown_tiles_are_dealt_to_fit_all_that_was_seen(seed, seat):
    moments = played(seed)
    for game in moments:
        position = Position.of(game, seat).concealed()
        if not position.over and (len(position.view.moves) > 1 or "go" in position.steps[-1:]):
            assert position.game(seed).view(seat) == position.view


@quick
@given(seeds, st.data())
def test_a_damaged_line_is_read_or_refused_in_words(seed, data):
    text = str(Position.of(played(seed)[-1], 0))
    for _ in range(10):
        start = data.draw(st.integers(0, len(text) - 1))
        patch = data.draw(st.sampled_from(["", "go", " go ", "3", "6-6", ";", "?", " 0-0 "]))
        with contextlib.suppress(DominoError):
            Position.read(text[:start] + patch + text[start + len(patch) + 1 :]).game()
        with pytest.raises(DominoError):
            Position.read(text[:start])


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff  {LINE.upper()}\r\n",
        f"“{LINE}”.",
        f"{LINE};",
        LINE.replace(" ", "\u00a0").replace("-", "–"),
        LINE.replace("; first", ";\nfirst:").replace("2-2 go", "2-2, go,"),
        LINE.replace("2-5", "5-2"),
        f"https://example.org/notebooks/study.html#position={quote_plus(LINE)}",
        f"<https://example.org/study.html#position={quote_plus(LINE).replace('first', 'fir st')}>",
    ],
)
def test_a_line_reads_alike_however_it_was_copied(text):
    assert str(Position.read(text)) == LINE


def test_the_goes_that_close_a_count_may_be_left_out():
    short = Position.read(f"{CRIB}; moves 4-3 4-4 6-6 go 2-0 6-5 5-1 3-3 6-4; end")
    assert short.over and short.view.scores == (1, 6)
    assert short.steps[-3:] == ("3-3", "go", "6-4")
    assert short.known == tiles("4-4 6-5 3-3 6-4") and short.is_open


def test_the_manuals_lines_read_back_as_written():
    manual = (Path(__file__).parents[2] / "docs" / "study.md").read_text("utf-8")
    lines = re.findall(r"(?m)^\w+ v1;.*", manual)
    assert len(lines) == 2 and [str(Position.read(line)) for line in lines] == lines


def test_six_tiles_then_the_discard_then_the_starter():
    six = Position.read("cribbage v1; mine 6-6 5-0 4-1 3-3 4-0 6-4; dealer me; end")
    assert len(six.view.moves) == 15
    assert six.then("6-6 6-4").needs_starter
    assert str(six.then("6-6 6-4 1-1 2-2")).endswith("6-6 6-4; starter 1-1; moves 2-2; end")
    assert six.then("6-6 6-4 1-1").at(0).concealed() == six


ENGLISH_START = f"english v1; mine {B}; first them"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is not a position"),
        ("<script>", "is not a position"),
        ("x" * 5_000_000, "the limit is 1,500 characters"),
        ("chess v1; end", "There is no game"),
        ("english v2; end", "written in version 2"),
        (f"{LINE} Thanks!", "take away “thanks!”"),
        (LINE[:-9], "some of it may be missing"),
        (f"{ENGLISH_START}; first me; end", "gives “first” twice"),
        (f"{ENGLISH_START}; starter 0-0; end", "no part called “starter”"),
        (f"english v1; mine {B}; end", "lacks its part called “first”"),
        (f"english v1; mine {B}; first B; end", "“me” or “them”"),
        (f"{ENGLISH_START}; theirs 6-4; end", "6-4 cannot be both yours and your opponent's"),
        (f"{ENGLISH_START}; moves go; end", "nobody says go before the pose"),
        (f"{ENGLISH_START}; moves 6-4; end", "6-4 is your tile"),
        (f"{ENGLISH_START}; moves 2-2 go 2-2; end", "Move 3, 2-2, .* played already"),
        (f"{ENGLISH_START}; moves 6-6 go; end", "only when no tile fits"),
        (f"{ENGLISH_START}; moves 6-6 6-1 3-3; end", "3-3 does not fit: the ends are 1 and 6"),
        (f"{ENGLISH_START}; moves 6-6 6-1 go 1-1 6-5; end", "said go on sixes, so has no 6-5"),
        (f"{ENGLISH_START}; theirs 6-5; moves 6-6 6-1 go; end", "holds 6-5, and so cannot say go"),
        (f"{ENGLISH_START}; theirs 6-5; their-count 1; moves 6-6; end", "has left is 6-5"),
        (f"{ENGLISH_START}; moves {'go ' * 50}; end", "as many as 50 moves"),
        (f"{CRIB}; scores 61 0; end", "from 0 to 60"),
        (f"{CRIB}; scores 5; end", "two whole numbers"),
        (f"{CRIB}; moves 1-0; end", "1-0 is in the crib"),
        (f"{CRIB}; moves 4-3 3-2; end", "3-2 is the starter"),
        (f"{CRIB}; moves 4-3 go; end", "must be able to play"),
        (f"{CRIB}; moves 4-3 5-1; end", "5-1 is your tile"),
        (f"{CRIB}; moves 4-3 4-4 go; end", "You can play 6-6, 5-1 or 2-0"),
        (f"{CRIB}; moves 4-3 4-4 6-6 6-5; end", "count of 27 past 31"),
        (f"{CRIB}; moves 4-3 4-4 6-6 go 2-0 2-2; end", "said go when 2-2 could have been played"),
        (f"{CRIB}; theirs 2-2; moves 4-3 4-4 6-6 go; end", "holds 2-2, and so cannot say go"),
        (CRIB.replace("starter 3-2", "moves 4-3; end"), "give the starter"),
    ],
    ids=lambda value: value[-30:],
)
def test_an_impossible_line_is_refused_with_its_reason(text, message):
    with pytest.raises(DominoError, match=message):
        Position.read(text)


def test_the_picture_of_a_finished_round_has_the_scores_after_the_show():
    game = cribbage.Game.start(1)
    while not game.round.over:
        seat = game.to_move
        game = game.advance() if seat is None else game.move(game.view(seat).moves[0])
    said = drawing.draw(Position.of(game, 0)).text
    assert "You {}, opponent {}.".format(*game.scores) in said
