"""The offline copy, new editions of it, and the installed app."""

import json
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import harness
import pytest
from playwright.sync_api import expect
from site_visitor import PIPS, START, Visitor, visiting

from domino_lessons.site import builder
from domino_lessons.site.server import serving

pytestmark = pytest.mark.slow

IPAD = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/18.0 Safari/605.1.15"
)
LONG = 240_000
RULES, SOLUTION = "docs/rules.html", "solutions/00_start_here.html"


@contextmanager
def browser_started(browser, profile, address):
    """A browser that keeps its storage from one start to the next."""
    context = browser.browser_type.launch_persistent_context(
        profile, executable_path=harness.find_chromium(), args=harness.QUIET
    )
    with context:
        yield Visitor(context.new_page(), address)


def test_the_course_works_offline_and_a_new_edition_takes_over_whole(browser, folder, tmp_path):
    site, profile = tmp_path / "www/site", tmp_path / "profile"
    shutil.copytree(folder, site)
    with serving(site.parent) as host, browser_started(browser, profile, f"{host}site/") as visitor:
        page = visitor.page
        visitor.go("index.html")
        tools = page.context.new_cdp_session(page)
        manifest = tools.send("Page.getAppManifest")
        assert (json.loads(manifest["data"])["name"], manifest["errors"]) == ("Domino Lessons", [])
        page.get_by_role("button", name="offline").click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        expect(page.locator("#offline-words")).to_contain_text("no network", timeout=LONG)

    # The server has stopped, and the browser starts again.
    with browser_started(browser, profile, f"{host}site/") as visitor:
        page, words = visitor.page, visitor.page.locator("#offline-words")
        visitor.go("")
        expect(words).to_contain_text("no network")
        visitor.turn(START)
        visitor.answer_the_first_question()
        visitor.turn("play/cribbage.html")
        visitor.press(page, "Hint")
        expect(page.locator(".dl-spoken")).to_contain_text("The coach suggests")
        for name in ("notebooks/my_sheet.html", "notebooks/teacher.html"):
            visitor.turn(name)
        assert visitor.python("import openpyxl, tomli_w, wave; print('here')") == "here"

        def text_of(name):
            return page.evaluate("async (name) => (await fetch(name)).text()", name)

        new = {name: (site / name).read_bytes() + b"<!-- new -->" for name in (START, RULES)}
        for name, content in new.items():
            (site / name).write_bytes(content)
        (site / SOLUTION).unlink()
        builder.write_list(site)
        (site / RULES).write_bytes(b"The upload has not reached this file.")
        with serving(site.parent, urlsplit(host).port):
            visitor.turn("index.html")
            expect(words).to_contain_text("The site is being changed", timeout=LONG)
            assert "<!-- new -->" not in text_of(START)
            (site / RULES).write_bytes(new[RULES])
            visitor.asked.clear()
            visitor.turn("index.html")
            expect(words).to_contain_text("A new edition has arrived", timeout=LONG)
            assert "404" in text_of(SOLUTION)
            assert not any("/python/" in url for url in visitor.asked), "It is the same as before."
        assert [text_of(name).endswith("<!-- new -->") for name in new] == [True, True]
        visitor.turn(START)
        expect(visitor.widget(PIPS)).to_contain_text("Right.")

        page.get_by_role("link", name="Open in JupyterLab").click()
        page.wait_for_function(harness.KERNEL_IDLE, timeout=LONG)
        expect(page.locator(".jp-Notebook h1").first).to_contain_text("Start here")
        editions = [name for name in page.evaluate("caches.keys()") if "domino" in name]
        assert len(editions) == 1, "The old edition goes once no tab can be running it."


def test_safari_offers_an_app_and_carries_everything_into_it(browser, address, tmp_path):
    with visiting(browser, address, user_agent=IPAD) as visitor:
        page = visitor.page
        visitor.go(START)
        visitor.answer_the_first_question()
        visitor.turn("exercises/00_start_here.html")
        visitor.type_code(page.locator(".answer").last, "# Zoë's")
        with visitor.turning():
            page.get_by_role("link", name="add the course to your Home Screen").click()
        expect(page.get_by_text("Add to Dock")).to_be_visible()
        carried = visitor.download(visitor.button("Save my progress for the app"), tmp_path)

    with visiting(browser, address, user_agent=IPAD) as app:
        page = app.page
        page.add_init_script("navigator.standalone = true")
        app.go("index.html")
        expect(page.get_by_text("Add to Dock")).to_be_hidden()
        (tmp_path / "other.json").write_bytes(b"[]")
        for path, words in ((tmp_path / "other.json", "Choose the file"), (carried, "here now")):
            app.upload(app.button("Bring in my progress"), path)
            expect(page.locator("#install-words")).to_contain_text(words, timeout=LONG)
        app.turn(START)
        expect(app.widget(PIPS)).to_contain_text("Right.")
        app.turn("exercises/00_start_here.html")
        expect(page.locator(".answer .cm-content").last).to_have_text("# Zoë's")
