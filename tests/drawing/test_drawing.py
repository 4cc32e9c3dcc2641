"""Pictures: well formed, true to the rules, and with a text form."""

import re
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pressing import BOOK

from domino_lessons import DOUBLE_SIX, DominoError, Tile, analysis, block, cribbage, drawing, tiles
from domino_lessons.drawing.line import layout, line_of_play
from domino_lessons.drawing.pieces import face

ROUND = cribbage.Round.random(1)
PLAY = cribbage.Play.start("4-3 6-6", "4-4 6-5")
THINGS = [
    Tile(6, 4),
    tiles(""),
    DOUBLE_SIX,
    BOOK,
    BOOK.line,
    BOOK.replay("2-2 go").view(0),
    BOOK.replay("2-2 go 2-5 5-1 1-2"),
    block.Game.start(1),
    cribbage.count("2-2 4-0 3-2 3-3 5-1"),
    PLAY,
    PLAY.replay("4-3 4-4 6-6 6-5"),
    ROUND,
    ROUND.view(0),
    cribbage.Game.start(1),
    analysis.solve(BOOK),
    analysis.advise(BOOK.replay("2-2 go").view(0)),
    analysis.hints(ROUND.view(0)),
    analysis.discards(ROUND.dealt[0], dealer=True),
]


@pytest.mark.parametrize("thing", THINGS, ids=lambda thing: type(thing).__name__)
def test_everything_draws_itself_with_a_text_form(thing):
    bundle = thing._repr_mimebundle_()
    assert ElementTree.fromstring(bundle["image/svg+xml"]).get("aria-label")
    assert bundle["text/html"].startswith('<img src="data:image/svg+xml;base64,')
    assert bundle["text/plain"] == drawing.draw(thing).text


@pytest.mark.parametrize(
    "thing",
    [
        BOOK.replay("2-2 go 2-5 5-1 1-2"),
        BOOK.replay("6-6 6-1 1-2 6-4 2-2 4-5 5-2"),
        block.View.of(
            "6-2 6-0 4-2 3-3 3-2 3-1 0-0",
            "3-3 3-4 4-2 2-1 1-3 go 3-2 go 2-6 6-1 go 1-1 go 1-5 go 5-0",
        ),
        tiles(DOUBLE_SIX[:10]),
    ],
)
def test_a_deal_is_drawn_narrow_enough_to_read_on_a_phone(thing):
    with_felt = drawing.draw(thing).figure.width + 36
    assert 15 * 340 / with_felt >= 10  # The height of its letters, in a column of 340 pixels.


def lettering(picture):
    """Each piece of text in a picture, with its attributes."""
    found = ElementTree.fromstring(picture.svg).iter("{http://www.w3.org/2000/svg}text")
    return {each.text: each.attrib for each in found}


def test_a_table_has_one_style_of_heading_and_only_figures_on_the_right():
    texts = lettering(drawing.table(("Scored", "You"), [("2 in the play", -2), ("3-1", "")]))
    assert texts["Scored"]["font-weight"] == texts["You"]["font-weight"] == "600"
    assert texts["−2"]["text-anchor"] == "end"
    assert "text-anchor" not in texts["2 in the play"]


def test_a_table_of_cribbage_labels_each_tile_by_its_total():
    assert {"4-3"} == lettering(drawing.table(("Tile",), [(Tile(4, 3),)])).keys() - {"Tile"}
    texts = lettering(drawing.draw(PLAY.replay("4-3 4-4 6-6 6-5")))
    assert {"8", "12"} <= texts.keys() and not {"4-4", "6-6"} & texts.keys()


def test_each_face_has_its_pips():
    assert [face(*tile).body.count("h.1") for tile in DOUBLE_SIX] == list(map(sum, DOUBLE_SIX))


def squares(place):
    """Each half of a placed tile, as (x, y, number)."""
    across, down = (0, 1) if place.upright else (1, 0)
    return [(place.x + i * across, place.y + i * down, n) for i, n in enumerate(place.halves)]


@st.composite
def lines(draw):
    line = block.Line()
    while len(line.laid) < 13 and (moves := line.moves(DOUBLE_SIX.without(*line.tiles))):
        line = line.after(draw(st.sampled_from(moves)))
    return line


@settings(max_examples=60)
@given(lines(), st.sampled_from([7, 12, 14]))
def test_only_matching_halves_touch(line, room):
    places, _ = layout(line, room)
    for a, b in pairwise(places):
        touching = [
            m == n
            for x, y, m in squares(a)
            for u, v, n in squares(b)
            if max(abs(x - u), abs(y - v)) == 1 and min(abs(x - u), abs(y - v)) < 1
        ]
        assert touching and all(touching)
    apart = combinations(enumerate(places), 2)
    assert not [1 for (i, a), (j, b) in apart if j > i + 1 and a.touches(b)]


@settings(max_examples=60)
@given(lines())
def test_thirteen_tiles_stay_legible_in_a_narrow_window(line):
    assert line_of_play(line, room=7).figure.width < 560  # over half size at 300 px


def test_a_double_lies_crosswise_and_the_ends_are_named():
    line = block.Line.of("5-2 2-2 2-1")
    assert [place.upright for place in layout(line, 12)[0]] == [False, True, False]
    assert "the ends are 1 and 5" in drawing.draw(line).text


def test_the_pegboard_names_both_pegs_and_keeps_names_as_text():
    picture = drawing.pegboard((55, 64), (0, 0), ("<b>", "B"))
    assert "<b>: 64 (back peg at 55)" in picture.text
    assert "<b>" not in picture.svg


def test_a_histogram_gathers_its_bins():
    assert drawing.histogram({-1: 2, 0: 1, 4: 3}, "T", step=5).text == "T\n-5 to -1: 2, 0 to 4: 4"


def test_piles_draw_sets_up_to_double_twelve():
    piles = {high: [(high, low) for low in range(high + 1)] for high in range(13)}
    picture = drawing.piles(piles, "Half")
    assert picture.svg.count("h.1") == sum(sum(tile) for pile in piles.values() for tile in pile)
    assert picture.figure.width < 740
    with pytest.raises(DominoError, match="0 to 12 pips"):
        drawing.piles({13: [(13, 0)]}, "Half")


def test_a_count_shows_each_combinations_points_apart_from_the_running_total():
    said = drawing.draw(cribbage.count("2-0 2-1 2-2 6-5 1-1")).text
    assert "A pair for 2, making 6 so far" in said
    assert "A run of three for 3, making 9 so far" in said


def test_groups_of_plain_tuples_are_picked_out():
    picture = drawing.groups([(6, 6), (1, 2), (0, 0)], [[(6, 6), (1, 2)], [(0, 0)]])
    assert picture.text == "6-6 2-1\n0-0"
    assert picture.svg.count("opacity=") == 3


def test_a_tournament_shows_that_a_copy_is_no_better_than_its_original():
    heaviest = analysis.players.heaviest_first
    field = {"copy": heaviest, "heaviest": heaviest, "random": analysis.players.at_random}
    picture = drawing.draw(analysis.tournament(field, deals=10, progress=False))
    pairings, averages = picture.text.split("On average, against all the others")
    assert pairings.count(" against ") == 3
    assert "copy against heaviest: " in pairings and "copy: " in averages
    assert picture.svg.count(">no difference<") == 1


def test_a_large_tournament_shows_each_player_against_the_next():
    field = {f"p{n}": analysis.players.heaviest_first for n in range(9)}
    said = drawing.draw(analysis.tournament(field, deals=2, progress=False)).text
    assert re.findall(r"p(\d) against p(\d)", said) == list(pairwise("012345678"))


def test_charts_can_be_read_on_a_phone():
    title = "The chance that your opponent has none of the suit, in every deal, per cent"
    for chart in (
        drawing.bars({"A rather long name for one of the bars": -1234.5, "B": 10}, title),
        drawing.bars({tiles("6-4 3-2"): 4.25}, title),
        drawing.histogram({score: 1000 * score for score in range(40)}, title),
        drawing.table(["Highest tile", "Needs", title], [[tiles("6-4 3-2"), 5, title]]),
    ):
        width = int(re.search(r'viewBox="0 0 (\d+)', chart.svg)[1])
        smallest = min(map(int, re.findall(r'font-size="(\d+)', chart.svg)))
        assert smallest * 338 / width >= 11, chart.text


def test_doubles_in_two_rows_do_not_meet_at_a_corner_and_close_a_loop():
    line = block.Line.of("6-6 6-4 4-3 3-0 0-5 5-1 1-2 2-2")
    for room in range(7, 12):
        first, *_, last = layout(line, room)[0]
        assert abs(first.x - last.x) > 1 or abs(first.y - last.y) > 2
