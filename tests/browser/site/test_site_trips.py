"""The built site, served under a sub-path and used in real Chromium."""

import json
import re

import harness
import pytest
from playwright.sync_api import expect
from site_visitor import PHONE, PIPS, START, visiting

pytestmark = pytest.mark.slow

MY_PIPS = "def pips(a, b):\n    return b + a"


def test_two_clicks_to_a_move_then_a_whole_deal_with_the_coach(visitor):
    page = visitor.page
    page.goto(visitor.address)
    if not any(url.endswith(".wasm") for url in visitor.asked):
        # Python is fetched while the front page is being read.
        page.context.wait_for_event("request", lambda request: request.url.endswith(".wasm"))
    with visitor.turning():
        page.get_by_role("link", name="Play the English game").click()
    expect(
        page.locator(".code, nav, .lm-MenuBar, .jp-Toolbar").locator("visible=true")
    ).to_have_count(0)

    harness.tile_to_play(page)
    visitor.press(page, "Hint")
    expect(page.locator(".dl-spoken")).to_contain_text("The coach suggests")
    visitor.make_a_move()
    expect(page.locator(".dl-spoken")).to_contain_text(re.compile("You (pose|play|say)"))
    log = page.locator(".dl details", has_text="Moves so far")
    before = log.text_content()
    visitor.reload()
    assert log.text_content() == before

    for _ in range(14):
        if not page.get_by_role("button", name="Review my decisions").count():
            visitor.make_a_move()
    visitor.press(page, "Review my decisions")
    expect(page.locator(".dl-page")).not_to_contain_text("Something went wrong")
    assert [url for url in visitor.asked if "-rest." in url] == [], "Add to pack.LATE_IMPORTS."


def test_progress_survives_a_reload_and_moves_to_another_machine(visitor, browser, tmp_path):
    visitor.page.add_init_script("navigator.storage.persist = async () => (askedToPersist = true)")
    visitor.go(START)
    visitor.answer_the_first_question()
    visitor.reload()
    expect(visitor.widget(PIPS)).to_contain_text("Right.")
    visitor.turn("exercises/00_start_here.html")
    check = visitor.page.locator(".answer").last
    visitor.type_code(check, f'{MY_PIPS}\n\ncheck("00-py-pips", pips)')
    visitor.press(check, "Run")
    expect(check.locator(".dl-right")).to_be_visible()
    assert visitor.page.evaluate("window.askedToPersist")

    reminder = visitor.page.locator("#reminder")
    with visitor.turning():
        reminder.get_by_role("link").click()
    button = visitor.page.get_by_role("button", name="Download my progress")
    saved = visitor.download(button, tmp_path)
    expect(reminder).to_be_hidden()

    with visiting(browser, visitor.address) as other:
        other.go(START)
        expect(other.widget(PIPS)).to_contain_text("Not attempted")
        other.turn(visitor.page.url.removeprefix(visitor.address))
        other.upload(other.page.get_by_role("button", name="Restore progress"), saved)
        expect(other.widget("Restored 2 answers")).to_be_visible()
        other.turn("exercises/00_start_here.html")
        assert MY_PIPS in other.widget("Your earlier code").text_content()
        other.turn(START)
        expect(other.widget(PIPS)).to_contain_text("Right.")
        with other.turning():
            other.page.locator(".dl").get_by_role("link", name="The set").first.click()
        expect(other.page).to_have_url(f"{other.address}notebooks/01_the_set.html")
        assert other.page.locator(".dl").count()


def test_an_exercise_is_typed_checked_and_kept_and_then_waits_to_be_run(visitor, tmp_path):
    page = visitor.page
    visitor.go("exercises/00_start_here.html")
    check = page.locator(".answer").last
    visitor.type_code(check, 'def pips(a, b):\n    while True: pass\ncheck("00-py-pips", pips)')
    page.keyboard.press("Shift+Enter")
    expect(check).to_contain_text("did not finish")

    source = f'{MY_PIPS}\n\nimport sys; sys.ran = True\ncheck("00-py-pips", pips)'
    visitor.type_code(check, source)
    page.keyboard.press("Escape")
    page.keyboard.press("Enter")
    expect(check.locator(".dl-right")).to_be_visible()
    visitor.reload()
    expect(check.locator(".output")).to_contain_text("it waits for you")
    assert visitor.python("import sys; print(hasattr(sys, 'ran'))") == "False"
    visitor.press(check, "Run")
    expect(check.locator(".dl-right")).to_be_visible()
    notebook = visitor.download(page.get_by_role("link", name="Download this notebook"), tmp_path)
    assert notebook.name == "00_start_here.ipynb"
    assert source in [cell["source"] for cell in json.loads(notebook.read_bytes())["cells"]]

    question = visitor.widget(PIPS)
    for name in ("Hint", "Another hint", "Another hint"):
        visitor.press(question, name)
    question.get_by_role("link", name="Read the worked answer").click()
    expect(page).to_have_url(re.compile("solutions/00_start_here.html#One-tile"))


def play_cribbage_by_touch(visitor):
    page = visitor.page
    for place in (0, 1):
        page.locator("button.dl-tile").nth(place).tap()
        visitor.settle()
    visitor.press(page, "Discard these two")
    expect(page.locator(".dl-page")).to_contain_text("Starter")
    for control in page.locator("button, a, select, summary").locator("visible=true").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44, control.inner_html()[:80]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_pages_are_accessible_and_fit_a_phone(browser, address, folder, theme):
    live = [
        START,
        "notebooks/01_the_set.html",
        "exercises/01_the_set.html",
        "play/english.html",
        "play/cribbage.html",
    ]
    documents = [path.relative_to(folder).as_posix() for path in folder.glob("docs/**/*.html")]
    documents.sort(key=lambda name: "card" in name)
    with visiting(browser, address, color_scheme=theme, **PHONE) as visitor:
        for name in ("index.html", "notebooks/glossary.html", "notices.html", *live, *documents):
            # A card to print stands alone, and has no way of turning to another page.
            if "card" in name:
                visitor.go(name)
            else:
                visitor.turn(name)
            if name == "play/cribbage.html":
                play_cribbage_by_touch(visitor)
            assert harness.axe(visitor.page) == [], name
            assert visitor.page.evaluate("document.documentElement.scrollWidth") <= 360, name


def test_every_python_package_has_its_notice(folder):
    notices = (folder / "notices.html").read_text(encoding="utf-8")
    named = ", ".join(re.findall("<summary>(.*?)</summary>", notices))
    shipped = {
        path.name.split(".")[0].removesuffix("-rest") for path in folder.glob("python/*.bin")
    }
    shipped |= {"CPython", "Pyodide", "jupyterlite-core", "@lumino/widgets"}
    assert [name for name in shipped - {"start", "library"} if name not in named] == []
    assert "Mozilla Public License" in notices
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in notices


def test_a_lesson_can_be_read_where_python_cannot_run(visitor):
    visitor.page.add_init_script("delete window.WebAssembly")
    visitor.page.goto(visitor.address + START)
    expect(visitor.page.locator("#status")).to_contain_text("could not be loaded")
    expect(visitor.page.locator(".output img").first).to_be_visible()
    assert harness.axe(visitor.page) == []


def test_pages_read_and_turn_with_no_javascript(browser, address):
    with visiting(browser, address, java_script_enabled=False) as visitor:
        page = visitor.page
        page.goto(address + START)
        page.locator("a[rel=next]").click()
        expect(page.get_by_role("heading", level=1)).to_contain_text("The set")
        expect(page.locator(".cell", has_text="@interact").locator("img")).to_be_visible()
