"""Turning pages in one Python: they must behave as ordinary pages do."""

import harness
import pytest
from playwright.sync_api import expect
from site_visitor import PIPS, START

pytestmark = pytest.mark.slow

SET = "notebooks/01_the_set.html"
NOTE_RUNS = """window.distances = [];
new MutationObserver((changes) => {
    for (const { target } of changes) {
        if (target.matches(".cell.live.running")) distances.push(target.cell.distance);
    }
}).observe(document, { subtree: true, attributeFilter: ["class"] });"""


def top_of(page, heading):
    return page.get_by_role("heading", name=heading).first.bounding_box()["y"]


def test_links_back_and_forward_keep_python_and_the_readers_place(visitor):
    page = visitor.page
    page.add_init_script(NOTE_RUNS)
    visitor.go(f"{START}#The-course")
    assert abs(top_of(page, "The course")) < 50
    expect(page).to_have_title("00 Start here · Domino Lessons")
    expect(page.locator("html")).to_have_attribute("lang", "en-GB")
    distances = page.evaluate("distances")
    assert distances[0] == 0 < distances[-1], "What is on screen runs first."
    visitor.python("import sys; sys.same_python = True; leftover = 1")

    page.evaluate("scrollBy(0, -150)")
    place = top_of(page, "The course")
    visitor.turn(SET)
    expect(page).to_have_url(visitor.address + SET)
    expect(page).to_have_title("01 The set · Domino Lessons")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    assert page.evaluate("scrollY") == 0
    assert visitor.python("print('leftover' in dir())") == "False"

    with visitor.turning():
        page.go_back()
    expect(page).to_have_title("00 Start here · Domino Lessons")
    assert abs(top_of(page, "The course") - place) < 5
    visitor.answer_the_first_question()
    with visitor.turning():
        page.go_forward()
    expect(page).to_have_url(visitor.address + SET)

    with visitor.turning():
        page.get_by_role("link", name="Teachers").click()
    expect(page.get_by_role("heading", name="For teachers")).to_be_in_viewport()
    visitor.turn(f"{START}#note=1+2")
    expect(visitor.widget(PIPS)).to_contain_text("Right.")
    given = "from domino_lessons._support.address import given; print(given('note'))"
    assert visitor.python(given) == "1 2"
    visitor.turn(f"{START}#note=3")
    assert visitor.python(given) == "3"
    visitor.python("from domino_lessons._support import address; address.replace(note='4')")
    expect(page).to_have_url(f"{visitor.address}{START}#note=4")
    with visitor.turning():
        page.go_back()
    assert visitor.python(given) == "1 2"
    with visitor.turning():
        page.go_forward()
    assert visitor.python(given) == "4"
    assert visitor.python("import sys; print(sys.same_python)") == "True"

    page.evaluate("document.querySelector('.brand').href = 'missing.html'")
    page.locator(".brand").click()
    expect(page.locator("body")).to_contain_text("Error code: 404")


def test_an_explorer_and_cells_that_build_on_one_another(visitor):
    page = visitor.page
    visitor.go(SET)
    explorer = page.locator(".cell", has=page.get_by_role("slider")).first
    assert explorer.locator(".widget-label").evaluate("(at) => at.scrollWidth <= at.clientWidth")
    picture = explorer.locator(".widget-output img")
    before = picture.get_attribute("alt")
    explorer.get_by_role("slider").press("ArrowRight")
    expect(picture).not_to_have_attribute("alt", before)
    expect(picture).to_have_count(1)

    visitor.turn("notebooks/15_build_the_cribbage_scorer.html")
    picker = page.locator(".cell", has=page.locator(".widget-interact .dl")).first
    expect(picker.locator("button.dl-tile")).not_to_have_count(0)
    last = page.locator(".cell.shown:not(.live)").last
    visitor.type_code(
        last, "import fractions, wave\nprint('Made', fifteens.__name__, wave.__name__)"
    )
    visitor.press(last, "Run")
    expect(last.locator(".output")).to_have_text("Made fifteens wave", timeout=120_000)

    changed = page.locator(".cell.shown", has_text="def fifteens").first
    visitor.type_code(changed, changed.get_attribute("data-source") + "\n# mine")
    visitor.turn("notebooks/15_build_the_cribbage_scorer.html")
    waiting = page.locator(".cell[data-note]")
    expect(waiting).not_to_have_count(0)
    visitor.press(changed, "Run")
    expect(waiting).to_have_count(0, timeout=120_000)
    visitor.wait()
    expect(picker.locator("button.dl-tile")).not_to_have_count(0)
    expect(last.locator(".output")).to_contain_text("it waits for you")


def test_code_that_never_finishes_is_stopped_and_its_text_kept(visitor):
    page, endless = visitor.page, "while True: print('again')"
    visitor.go("exercises/00_start_here.html")
    cell = page.locator(".answer").last
    visitor.type_code(cell, endless)
    page.keyboard.press("Shift+Enter")
    expect(cell).to_contain_text("too much to show", timeout=60_000)
    expect(page.locator(".status").get_by_role("button", name="Stop")).to_be_visible()
    assert harness.axe(page) == []
    cell.get_by_role("button", name="Stop").click()
    visitor.wait()
    expect(cell.locator(".output")).to_contain_text("did not finish")
    expect(cell.locator(".cm-content")).to_have_text(endless)
    visitor.press(visitor.widget(PIPS), "Hint")
    expect(visitor.widget(PIPS)).to_contain_text("Another hint")

    cell.get_by_role("button", name="Run").click()
    expect(cell.locator(".output")).to_contain_text("again\nagain")
    visitor.turn(START)  # Leaving stops it too.
    visitor.answer_the_first_question()
    with visitor.turning():
        page.go_back()
    expect(cell.locator(".output")).to_contain_text("it waits for you")
    expect(cell.locator(".cm-content")).to_have_text(endless)
