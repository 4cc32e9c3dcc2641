"""The study board, the puzzles and the record, on the built site."""

import struct

import harness
import pytest
from playwright.sync_api import expect
from site_visitor import PHONE, visiting

from domino_lessons.position import Position
from domino_lessons.questions.puzzles import THEMES, bank

pytestmark = pytest.mark.slow

BEST = "5-1 against the 5: −11.85"


def press(visitor, *names):
    """Press buttons by the start of their names. A tile's name goes on to say more."""
    for name in names:
        visitor.page.locator(".dl").get_by_role("button", name=name).first.click()
        visitor.settle()


def test_the_books_deal_is_entered_shown_and_sent_as_a_link(visitor, browser, tmp_path):
    page, board = visitor.page, visitor.page.locator(".dl")
    visitor.go("index.html")
    with visitor.turning():
        page.get_by_role("link", name="Study board").click()
    press(visitor, "My opponent", "6-4", "6-3", "6-1", "5-4", "5-1", "3-0", "1-1")
    press(visitor, "Study it", "2-2", "Say go", "5-2")
    expect(board.locator(".dl-cards > li").first).to_contain_text(BEST)

    board.get_by_text("Share it, or save a picture").click()
    press(visitor, "Copy the link")
    link = page.evaluate("getSelection().toString()").strip()
    assert link.startswith(f"{visitor.address}notebooks/study.html#position=")
    saved = visitor.download(board.get_by_role("button", name="Save the picture"), tmp_path)
    picture = saved.read_bytes()
    assert picture.startswith(b"\x89PNG") and struct.unpack(">I", picture[20:24]) == (1440,)

    press(visitor, "Fill the window")
    assert board.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    expect(board).not_to_contain_text("Best first")
    page.keyboard.press("Escape")
    expect(board).to_contain_text("Best first")

    with visiting(browser, visitor.address, color_scheme="dark", **PHONE) as friend:
        friend.go(link.removeprefix(visitor.address))
        expect(friend.page.locator(".dl-cards > li").first).to_contain_text(BEST)
        assert harness.axe(friend.page) == []
        assert friend.page.evaluate("document.documentElement.scrollWidth") <= 360

        # Later work outlasts a reload, Back, and a link that has been cut off.
        theirs = friend.page.locator(".dl")
        theirs.get_by_text("Change the deal, or enter another").click()
        press(friend, "Enter another", "Domino Cribbage")
        theirs.get_by_role("textbox", name="Your six tiles").fill("1-0 3-0 2-1 4-0 3-3 6-6")
        press(friend, "Study it")
        friend.reload()
        expect(theirs).to_contain_text("Your discard: choose two tiles")
        friend.turn("notebooks/record.html")
        with friend.turning():
            friend.page.go_back()
        expect(theirs).to_contain_text("Your discard: choose two tiles")
        friend.turn("notebooks/study.html#position=english+v1%3B+mine+6-4+6")
        expect(friend.page.locator(".dl-wrong")).to_contain_text("may be missing")
        expect(theirs).to_contain_text("Your discard: choose two tiles")


def test_a_solved_puzzle_is_in_the_record_after_a_reload(visitor):
    page, theme = visitor.page, THEMES["discard"]
    puzzle = next(each for each in bank(theme) if each.level == 1)
    best = puzzle.best(Position.read(puzzle.position).view)[0]
    visitor.go("notebooks/puzzles.html")
    expect(page.locator(".dl")).to_contain_text("The puzzle of the day.")
    page.locator(".dl").get_by_text("Theme and level").click()
    press(visitor, theme.title, *map(str, best), "Check")
    expect(page.locator(".dl")).to_contain_text("Right.")

    visitor.reload()
    expect(page.locator(".dl")).to_contain_text("Right first time today: 1 of 1.")
    with visitor.turning():
        page.get_by_role("link", name="your record").click()
    expect(page.get_by_role("row", name=theme.title)).to_contain_text("1 of 1")
