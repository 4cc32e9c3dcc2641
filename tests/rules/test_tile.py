"""The set, and tiles as people type them."""

import copy
import pickle
from collections import Counter

import pytest

from domino_lessons import DOUBLE_SIX, BadTile, DominoError, Tile, tiles
from domino_lessons.tile import LONGEST_TEXT, draw_lots, one_tile, shuffled


def test_the_set():
    assert len(set(DOUBLE_SIX)) == 28
    assert DOUBLE_SIX.pips == 168
    assert sum(tile.is_double for tile in DOUBLE_SIX) == 7
    assert all(sum(number in tile for tile in DOUBLE_SIX) == 7 for number in range(7))


def test_only_the_total_six_has_four_tiles():
    totals = Counter(tile.pips for tile in DOUBLE_SIX)
    assert [total for total, number in totals.items() if number >= 4] == [6]


def test_a_tile_has_no_direction():
    tile = Tile(2, 5)
    assert {tile} == {Tile(5, 2)}
    assert (str(tile), repr(tile), tile.pips) == ("5-2", "Tile(5, 2)", 7)
    assert (tile.other(2), tile.other(5), Tile(3, 3).other(3)) == (5, 2, 3)


def test_tiles_survive_copying_and_pickling():
    hand = tiles("6-4 0-0")
    for again in (copy.deepcopy(hand), pickle.loads(pickle.dumps(hand))):
        assert repr(again) == "tiles('6-4 0-0')"
        assert again[0].pips == 10


@pytest.mark.parametrize(
    "text",
    [
        *("6-4", "4-6", "6|4", "6:4", "6/4", "[6|4]", "(6, 4)", "[6,4]", "6 - 4", " 6-4.\n"),
        *("6–4", "6—4", "6−4", "6‑4", "６－４", "“6-4”", "\ufeff6-4", "6\xa0-\xa04"),
        "\N{DOMINO TILE HORIZONTAL-06-04}",
        "\N{DOMINO TILE HORIZONTAL-04-06}",
        "\N{DOMINO TILE VERTICAL-06-04}\ufe0f",
    ],
)
def test_spellings_of_a_tile(text):
    assert one_tile(text) == Tile(6, 4)


@pytest.mark.parametrize("start", [0x1F031, 0x1F063])
def test_every_domino_character(start):
    for place in range(49):
        assert one_tile(chr(start + place)) == Tile(*divmod(place, 7))


@pytest.mark.parametrize(
    "hand",
    [
        *("6-6 5-2 0-0", "6-6,5-2,0-0", "6-6; 5-2; 0-0.", "6-6\r\n5-2\r\n0-0\r\n", "6-6\t5-2\t0-0"),
        *("6-6, 5-2, and 0-0.", "[6|6][5|2][0|0]", "6:6 5:2 0:0", "[(6, 6), (5, 2), (0, 0)]"),
        ["6-6", (2, 5), Tile(0, 0)],
    ],
)
def test_spellings_of_a_hand(hand):
    assert tiles(hand) == (Tile(6, 6), Tile(5, 2), Tile(0, 0))


def test_nothing_is_an_empty_hand():
    assert tiles("") == tiles(" \n") == tiles([]) == ()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("7-2", "7-2 is not in the double-six set: each half has 0 to 6 pips."),
        ("12-1", "12-1 is not in the double-six set"),
        ("6-4 4-6", "6-4 appears twice, but the set has only one of each tile."),
        ("6-4 six", "“six” is not a tile. Write both halves, as in 6-4."),
        ("64", "“64” is not a tile"),
        ("6-", "“6-” is not a tile"),
        ("6-4-2", "“6-4-2” is not a tile"),
        ("-1-2", "“-1-2” is not a tile"),
        ("6-4 go", "“go” is not a tile"),
        ("\N{DOMINO TILE HORIZONTAL BACK}", "is not a tile"),
        (6 - 4, '“2” is not a tile. Put tiles in quotes, as in "6-4".'),
        (None, "“None” is not a tile"),
        ([(1, 2, 3)], "is not a tile"),
        ([(1.5, 2)], "A tile is made of two whole numbers"),
        pytest.param(" " * (LONGEST_TEXT + 1), "the limit is 10,000 characters", id="too long"),
    ],
)
def test_refusals(given, message):
    with pytest.raises(BadTile) as refusal:
        tiles(given)
    assert message in str(refusal.value)


def test_other_refusals():
    with pytest.raises(BadTile, match="Name one tile, but this is 2 tiles"):
        one_tile("6-4 5-2")
    with pytest.raises(BadTile, match="6-4 has no 3 on it"):
        Tile(6, 4).other(3)


def test_a_refusal_is_a_value_error_that_shows_as_one_sentence():
    assert issubclass(BadTile, DominoError) and issubclass(DominoError, ValueError)
    assert BadTile("No.")._render_traceback_() == ["No."]


def test_a_seed_fixes_the_shuffle():
    assert shuffled(1) == shuffled(1) != shuffled(2)
    assert sorted(shuffled(1)) == sorted(DOUBLE_SIX)


def test_equal_totals_draw_again():
    lots = [draw_lots(seed) for seed in range(100)]
    assert any(len(draws) > 1 for draws in lots)
    for *equal, (a, b) in lots:
        assert a.pips != b.pips
        assert all(c.pips == d.pips for c, d in equal)
