"""Every notebook of the site, read on a phone in one visit, and so in one Python."""

import json

import harness
import pytest
from playwright.sync_api import expect
from site_visitor import PHONE, WIDGET, visiting

from domino_lessons._support.syllabus import course_root
from domino_lessons.start.folder import course_files

pytestmark = pytest.mark.slow

NOTEBOOKS = [name for name in course_files(course_root()) if name.endswith(".ipynb")]
BOARDS = """print(sum(
    any(kind.__name__ == "Board" for kind in type(each).__mro__)
    for each in __import__("gc").get_objects()
))"""
WATCH_BOARDS = "boards = [...document.querySelectorAll('.dl')].map((each) => new WeakRef(each))"


@pytest.fixture(scope="module")
def reader(browser, address):
    with visiting(browser, address, **PHONE) as visitor:
        yield visitor


def words(outputs):
    return ["".join(output["data"]["text/plain"]) for output in outputs if "data" in output]


def has_widget(outputs):
    return any(WIDGET in output.get("data", ()) for output in outputs)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_notebook_runs_itself(reader, name):
    page = reader.page
    reader.turn(name.replace(".ipynb", ".html"))
    cells = json.loads((course_root() / name).read_bytes())["cells"]
    cells = [cell for cell in cells if cell["cell_type"] == "code"]
    tags = [set(cell["metadata"].get("tags", ())) for cell in cells]
    shown = sum(bool(each & {"answer", "show-code"}) for each in tags)
    expect(page.locator(".code:visible .cm-editor")).to_have_count(shown)
    expect(page.locator(".code:visible")).to_have_count(shown)
    assert harness.axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    if name.startswith("notebooks/"):
        cut_off = "(tables) => tables.filter((each) => each.scrollWidth > each.clientWidth).length"
        assert page.locator(".prose table").evaluate_all(cut_off) == 0
    if name == "notebooks/glossary.ipynb":
        return

    unasked = reader.outputs()
    page.get_by_role("button", name="Run all the code").click()
    reader.wait()
    for cell, its_tags, first, again in zip(cells, tags, unasked, reader.outputs(), strict=True):
        assert has_widget(first) == has_widget(again), "Every widget runs by itself."
        if "explorer" not in its_tags:  # An explorer is stored as its picture alone.
            assert words(again) == words(cell["outputs"]), "The browser works it out alike."
            assert words(first) in ([], words(again)), "The order of running makes no difference."


def test_nothing_of_the_pages_is_left_and_nothing_rare_was_fetched(reader):
    reader.turn("notebooks/01_the_set.html")
    assert int(reader.python(BOARDS)) > 0
    reader.page.evaluate(f"void ({WATCH_BOARDS})")
    reader.turn("play/english.html")
    for _ in range(120):  # A widget's own timers hold it for a moment.
        reader.page.request_gc()
        if not (kept := reader.page.evaluate("boards.filter((each) => each.deref()).length")):
            break
        reader.page.wait_for_timeout(250)
    assert kept == 0
    assert int(reader.python(BOARDS)) == reader.page.locator(".dl").count() == 1
    assert [url for url in reader.asked if "-rest." in url] == [], "Add to pack.LATE_IMPORTS."
