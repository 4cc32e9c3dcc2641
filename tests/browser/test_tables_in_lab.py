"""The tables, clicked in real JupyterLab."""

import pytest
from harness import lab_tab
from playwright.sync_api import expect
from test_lessons import button, click, type_in

IMPORTS = "from domino_lessons import block, cribbage, widgets\n"
AT_THE_SHOW = IMPORTS + (
    "now = cribbage.Round.start('4-3 6-6 5-1 2-0 1-0 0-0', '4-4 6-5 3-3 6-4 2-1 1-1', '3-2')\n"
    "now = now.discard('1-0 0-0').discard('2-1 1-1')\n"
    "for move in ('4-3', '4-4', '6-6', None, '2-0', '6-5', '5-1', '3-3', '6-4'):\n"
    "    now = now.move(move)\n"
    "widgets.CribbageTable(now, seat=1)"
)


def test_count_a_hand_then_the_crib(lab):
    lab.scratch(AT_THE_SHOW)
    table = lab.page.locator(".dl .dl-page")
    click(table, "Count opponent's hand", "Count your hand")
    for count in (5, 7):
        type_in(table, count)
        expect(table.locator(".dl-wrong")).to_be_hidden()
        click(table, "Peg it")
        expect(table).to_contain_text(f"You counted {count}, which is too many")
    click(table, "Count your crib")
    expect(table.get_by_role("textbox")).to_have_value("")
    expect(table).not_to_contain_text("You counted")
    type_in(table, 1)
    click(table, "Peg it")
    expect(table).to_contain_text("Count again")
    type_in(table, 4)
    click(table, "Peg it")
    expect(table).to_contain_text("Right. Your crib scores 4.")
    lab.restart()
    lab.run_all()
    expect(table).to_contain_text("Right. Your crib scores 4.")


@pytest.mark.slow
def test_the_tiles_to_count_are_in_the_window_after_a_long_count_on_a_phone(server, browser):
    best_hand = IMPORTS + (
        "now = cribbage.Round.start('2-2 4-0 3-3 5-1 1-0 0-0', '4-4 6-5 6-6 6-4 2-1 1-1', '3-2')\n"
        "now = now.discard('1-0 0-0').discard('2-1 1-1')\n"
        "while now.phase == 'play':\n"
        "    now = now.move(now.view(now.turn).moves[0])\n"
        "widgets.CribbageTable(now, seat=1)"
    )
    with lab_tab(server, browser, viewport={"width": 440, "height": 900}, has_touch=True) as lab:
        lab.scratch(best_hand, "print('The lesson goes on.\\n' * 60)")
        table = lab.page.locator(".dl .dl-page")
        click(table, "Count opponent's hand")
        onward = button(table, "Count your hand")
        onward.evaluate("button => button.scrollIntoView({block: 'start'})")
        onward.tap()
        expect(button(table, "Peg it")).to_be_in_viewport()
        expect(table.get_by_role("group", name="Your hand")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_a_second_tap_on_a_phone_does_not_show_a_friends_tiles(server, browser):
    with lab_tab(server, browser, viewport={"width": 440, "height": 900}, has_touch=True) as lab:
        lab.scratch(IMPORTS + "widgets.EnglishTable(seed=1, target=None, opponent='friend')")
        table = lab.page.locator(".dl .dl-page")
        click(table, "I am A: show my tiles")
        tile = table.locator("button.dl-tile").first
        tile.scroll_into_view_if_needed()
        place = tile.bounding_box()
        tile.tap()
        curtain = button(table, "I am B: show my tiles")
        expect(curtain).to_be_enabled()
        lab.page.touchscreen.tap(place["x"] + 20, place["y"] + 20)
        expect(table).to_contain_text("A poses")
        assert curtain.bounding_box()["y"] < place["y"] - 150
        expect(table.locator("button.dl-tile")).to_have_count(0)


@pytest.mark.slow
def test_the_longest_show_fits_one_screen(lab):
    lab.page.set_viewport_size({"width": 1280, "height": 800})
    lab.scratch(
        IMPORTS + "six = '3-3 4-2 5-1 6-0 1-0 0-0'\n"
        "now = cribbage.Round.start(six, '4-4 6-5 6-6 6-4 2-0 1-1', '2-1')\n"
        "now = now.discard('1-0 0-0').discard('2-0 1-1')\n"
        "while now.phase == 'play':\n"
        "    now = now.move(now.view(now.turn).moves[0])\n"
        "widgets.CribbageTable(now, task='Play a game to 61.', self_count=False)"
    )
    lab.page.evaluate("jupyterapp.shell.expandLeft()")
    table = lab.page.locator(".dl")
    click(table, "Count your hand")
    expect(table.locator(".dl-count > li")).to_have_count(12)
    window = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert table.bounding_box()["height"] < window["height"] - 60  # Room for a winner's message.
