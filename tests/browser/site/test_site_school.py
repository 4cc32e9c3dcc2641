"""The site on a school's own server and shared computers: stock nginx, and plain http."""

import json
import re
from pathlib import Path

import harness
import nginx
import pytest
from playwright.sync_api import expect
from site_visitor import PIPS, START, Visitor, visiting

from domino_lessons.site.server import serving

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parents[2] / "released"
EXERCISES = "exercises/00_start_here.html"
TRIES = """from domino_lessons.storage import progress
print([each.answer for each in progress.current().attempts("00-pips")])"""
# Python's worker has no other way to meet a full disk.
FILL_THE_DISK = """import js
js.eval('''
globalThis.add = IDBObjectStore.prototype.add;
IDBObjectStore.prototype.add = () => { throw new DOMException("", "QuotaExceededError") }''')"""
FREE_THE_DISK = "import js; js.eval('setTimeout(() => IDBObjectStore.prototype.add = add, 500)')"


def stored_by(release, host):
    stored = json.loads((RELEASED / release / "site-storage.json").read_bytes())
    return {"cookies": [], "origins": [stored | {"origin": host.rstrip("/")}]}


def answer(visitor, digit):
    question = visitor.widget(PIPS)
    question.hover()  # The board then takes in the other tab's answer, which fills its box.
    visitor.python("")
    visitor.press(question, digit)
    visitor.press(question, "Check")


def test_every_file_is_of_a_kind_that_nginx_knows(folder):
    nginx.program()
    known = {f".{word}" for word in re.findall(r"\s(\w+)(?=[\s;])", nginx.MIME_TYPES.read_text())}
    assert {path.suffix for path in folder.rglob("[!.]*") if path.is_file()} - known == set()


def test_plain_http_keeps_everything_for_two_tabs_and_two_learners(browser, folder, tmp_path):
    with nginx.nginx(folder, tmp_path) as port:
        host = f"http://{harness.UNTRUSTED}:{port}/"
        with visiting(browser, host, storage_state=stored_by("1.1", host)) as ann:
            page = ann.page
            ann.go("index.html")
            assert not page.evaluate("isSecureContext")
            page.get_by_role("button", name="offline").click()
            expect(page.locator("#offline-words")).to_contain_text("begins with https")
            what_release_1_1_stored_is_there(ann)

            other_tab = Visitor(page.context.new_page(), host)
            other_tab.go(START)
            two_tabs_lose_nothing(ann, other_tab)
            a_failed_save_is_reported_and_made_later(ann, other_tab)
            each_learner_has_their_own(ann, other_tab)


def what_release_1_1_stored_is_there(visitor):
    visitor.turn("play/english.html")
    expect(visitor.page.locator(".dl")).to_contain_text("You play 1-0 against the 1.")
    assert visitor.python("import os; print(os.listdir('/home/my-progress/record'))") != "[]"
    visitor.turn(START)
    expect(visitor.widget(PIPS)).to_contain_text("Right.")


def two_tabs_lose_nothing(one, two):
    answer(one, "7")
    one.python("")
    answer(two, "6")
    # Each of these reads the file, and saves only after the other has started.
    slow = """import time; from domino_lessons.storage import progress as p
time.sleep(2); p.current().record("00-pips", p.Attempt("{}", False))"""
    one.start_python(slow.format("5"))
    two.python(slow.format("4"))
    one.python("")
    for visitor in (one, two):
        assert sorted(json.loads(visitor.python(TRIES).replace("'", '"'))) == list("45678")


def a_failed_save_is_reported_and_made_later(visitor, other_tab):
    visitor.python(FILL_THE_DISK)
    answer(visitor, "3")
    warning = visitor.page.get_by_role("alert").filter(has_text="cannot save your progress")
    expect(warning).to_contain_text("its storage is full")
    assert "3" not in other_tab.python(TRIES)
    visitor.python(FREE_THE_DISK)
    expect(warning).to_have_count(0)
    assert "3" in other_tab.python(TRIES)


def each_learner_has_their_own(visitor, other_tab):
    page = visitor.page
    menu, code = page.get_by_label("Who is working"), page.locator(".answer .cm-content").last
    visitor.turn(EXERCISES)
    expect(code).to_contain_text("# typed on the released site")
    names = iter(["Bob <b>", "Ann"])
    page.on("dialog", lambda dialog: dialog.accept(next(names)))
    with visitor.turning():
        menu.select_option(label="Add a learner…")
    expect(code).not_to_contain_text("# typed")
    expect(other_tab.widget(PIPS)).to_contain_text("Not attempted")
    answer(other_tab, "2")
    other_tab.python("")
    other_tab.page.close()
    visitor.type_code(page.locator(".answer").last, "# Bob's")

    visitor.turn("docs/rules.html")
    visitor.reload()  # A page with no Python of its own.
    expect(menu.locator(":checked")).to_have_text("Bob <b>")
    menu.select_option(label="Ann")
    expect(menu).to_be_enabled(timeout=120_000)
    visitor.turn(EXERCISES)
    expect(code).to_contain_text("# typed on the released site")
    assert sorted(re.findall(r"\d", visitor.python(TRIES))) == list("345678")
    with visitor.turning():
        menu.select_option(label="Bob <b>")
    expect(code).to_have_text("# Bob's")
    assert visitor.python(TRIES) == "['2']"


def test_release_1_0s_progress_is_kept_and_the_whole_jupyterlab_shares_it(browser, folder):
    with serving(folder) as host:
        state = stored_by("1.0", host)
        lost_cell = "domino-lessons:1:/exercises/00_start_here.ipynb:0123456789ab"
        state["origins"][0]["localStorage"].append({"name": lost_cell, "value": "print('<mine>')"})
        with visiting(browser, host, storage_state=state) as visitor:
            page = visitor.page
            visitor.go("play/english.html")
            expect(page.locator(".dl")).to_contain_text("Opponent plays 6-1 against the 6.")
            expect(page.locator("#reminder")).to_be_visible()
            visitor.turn(EXERCISES)
            check = page.locator(".answer").last
            expect(check.locator(".cm-content")).to_contain_text("# typed on the released site")
            page.get_by_text("Code that you typed in an earlier edition").click()
            expect(page.get_by_text("print('<mine>')")).to_be_visible()

            page.get_by_role("link", name="Open in JupyterLab").click()
            page.wait_for_function(harness.KERNEL_IDLE, timeout=120_000)
            page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
            assert harness.cell_errors(page) == []
            assert visitor.python(TRIES) == "['8']"
