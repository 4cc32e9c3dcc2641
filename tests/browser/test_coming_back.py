"""Stopping, restarting and reopening: everything is there and live, and nothing runs unasked."""

import json
import re
import time
from contextlib import contextmanager

import harness
from playwright.sync_api import expect

from domino_lessons._support.syllabus import LESSONS

EXERCISES = f"exercises/{LESSONS[1].file}"
GLOSSARY = "notebooks/glossary.ipynb"
ANSWER = """\
def turned(tile):
    return (tile[1], tile[0])  # my own words

with open("runs.txt", "a") as runs:
    runs.write("x")
check("01-py-turned", turned)"""
QUESTION = "from domino_lessons.practice import ask\nask('00-pips')"
FIRST_COUNT = """jupyterapp.shell.currentWidget.model.toJSON().cells
    .find(cell => cell.cell_type === "code").execution_count"""
# The first widget's JavaScript takes three seconds to load, as it can on a busy machine.
SLOW_WIDGET = """
let first = true;
window.Blob = class extends Blob {
    constructor(parts, options) {
        const late = first && options?.type === "text/javascript";
        if (late) first = false;
        super(late ? ["await new Promise(go => setTimeout(go, 3000));", ...parts] : parts, options);
    }
};"""
# A save reaches the disk at once, and its reply takes three seconds to come back.
SLOW_SAVE = """
const fetchNow = window.fetch;
window.fetch = async (request, options) => {
    const reply = await fetchNow(request, options);
    if (request.method === "PUT" && request.url.includes("/api/contents/")) {
        await new Promise(go => setTimeout(go, 3000));
    }
    return reply;
};"""

# The look at a file that comes before saving it takes three seconds too.
SLOW_CHECK = """(path) => {
    const fetchNow = jupyterapp.serviceManager.serverSettings.fetch;
    jupyterapp.serviceManager.serverSettings.fetch = async (request, options) => {
        if (request.url.includes(`${path}?content=0`)) {
            window.checking = true;
            await new Promise(go => setTimeout(go, 3000));
        }
        return fetchNow(request, options);
    };
}"""


def until(page, happened):
    give_up = time.monotonic() + 60
    while not happened():
        assert time.monotonic() < give_up
        page.wait_for_timeout(100)


def arrive(server, context):
    """Open the address that `start` prints, and wait for lesson 00 to come live."""
    lab = harness.Lab(server, context.new_page())
    lab.page.goto(f"{server.url}?token={server.token}")
    expect(lab.page.locator(".dl-map").first).to_be_attached(timeout=90_000)
    return lab


def wait_for_foot(lab):
    """Wait for the foot of the exercises on show."""
    foot = lab.page.locator(".jp-NotebookPanel:visible .dl[aria-label='Hand in']")
    expect(foot).to_be_attached(timeout=90_000)


def board(lab, cell_text):
    return cell(lab, cell_text).locator(".dl")


def cell(lab, words):
    return lab.page.locator(".jp-NotebookPanel:visible .jp-CodeCell", has_text=words).first


def write(lab, words, source):
    cell(lab, words).locator(".cm-content").fill(source)


def tabs(lab):
    return lab.page.locator("#jp-main-dock-panel").get_by_role("tab")


def kernels(lab):
    return sorted(session["path"] for session in lab.sessions())


def answer(question, typed):
    question.get_by_role("textbox").fill(typed)
    question.get_by_role("button", name="Check").click()
    expect(question).to_contain_text("Right.")


def test_edit_ctrl_c_start_reopen(browser, tmp_path):
    notebook, runs = tmp_path / "course" / EXERCISES, tmp_path / "course/exercises/runs.txt"
    with harness.started(tmp_path) as server, browser.new_context() as context:
        lab = arrive(server, context)
        lab.command("docmanager:open", path=GLOSSARY)
        lab.command("docmanager:open", path=EXERCISES)
        wait_for_foot(lab)
        answer(board(lab, "01-hand"), "40")
        write(lab, "def turned", ANSWER)
        lab.page.keyboard.press("Control+Enter")
        expect(board(lab, "def turned").locator(".dl-right")).to_be_visible()
        until(lab.page, lambda: b"my own words" in notebook.read_bytes())
        tabs(lab).filter(has_text=LESSONS[0].file).click()
        lab.page.locator(".dl-map").first.scroll_into_view_if_needed()
        expect(lab.page.locator(".dl-map li").nth(1)).to_contain_text("Python 1/")

    with harness.started(tmp_path) as server, browser.new_context() as context:
        lab = arrive(server, context)
        expect(tabs(lab)).to_have_count(3)
        assert GLOSSARY not in kernels(lab)
        lab.page.get_by_role("tab", name="Exercises 01").click()
        wait_for_foot(lab)
        expect(board(lab, "01-hand")).to_contain_text("Right.")
        mine = cell(lab, "my own words")
        expect(mine).to_have_attribute("data-course-note", re.compile("was changed"))
        expect(lab.page.get_by_text("model not found")).to_have_count(0)
        assert runs.read_text("utf-8") == "x"
        mine.locator(".cm-content").click()
        lab.page.keyboard.press("Control+Enter")
        expect(mine.locator(".dl-right")).to_be_visible()

        lab.page.reload()
        wait_for_foot(lab)
        answer(board(lab, "01-hand"), "40")
        assert lab.page.evaluate(FIRST_COUNT) == 1  # The same kernel needs nothing run again.
        old = board(lab, "01-hand").element_handle()
        lab.restart()
        until(lab.page, lambda: not old.evaluate("node => node.isConnected"))
        answer(board(lab, "01-hand"), "40")
        expect(lab.page.locator(".dl-asleep:visible")).to_have_count(0)
        assert runs.read_text("utf-8") == "xx"
        assert not harness.cell_errors(lab.page)


@contextmanager
def in_a_slow_save(browser, tmp_path):
    notebook = tmp_path / "course" / EXERCISES
    with harness.started(tmp_path) as server, browser.new_context() as context:
        context.add_init_script(SLOW_SAVE)
        lab = harness.Lab(server, context.new_page())
        lab.open(EXERCISES)
        wait_for_foot(lab)
        write(lab, "def turned", "# my first try")
        until(lab.page, lambda: b"my first try" in notebook.read_bytes())
        yield lab, notebook


def test_slow_saves_keep_the_last_edit_and_ask_nothing(browser, tmp_path):
    with in_a_slow_save(browser, tmp_path) as (lab, notebook):
        lab.page.keyboard.press("Control+s")
        write(lab, "my first try", "# my second try")
        until(lab.page, lambda: b"my second try" in notebook.read_bytes())
        expect(lab.page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
        expect(lab.page.locator(".jp-Dialog")).to_have_count(0)


def test_moving_on_during_a_slow_save_waits_for_it(browser, tmp_path):
    with in_a_slow_save(browser, tmp_path) as (lab, notebook):
        lab.page.evaluate(SLOW_CHECK, EXERCISES)
        write(lab, "my first try", "# my second try")
        lab.page.wait_for_function("window.checking")
        lab.page.get_by_role("link", name=LESSONS[2].title).last.click()
        expect(tabs(lab)).to_have_text([LESSONS[2].file], timeout=90_000)
        assert b"my second try" in notebook.read_bytes()
        lab.page.wait_for_timeout(4000)  # For the reply to any save that was left behind.
        expect(lab.page.locator(".jp-Dialog")).to_have_count(0)


def test_moving_on_sharing_the_computer_and_changing_a_cell(browser, tmp_path):
    with harness.started(tmp_path) as server, browser.new_context() as context:
        lab = arrive(server, context)
        shown = lab.page.locator(".jp-NotebookPanel:visible")
        lab.command("docmanager:open", path=f"notebooks/{LESSONS[1].file}")
        shown.get_by_role("link", name="the exercises for this lesson").click()
        wait_for_foot(lab)
        for name in ("Lesson 00", "Lesson 01", "Exercises 01"):
            expect(lab.page.get_by_role("tab", name=name)).to_be_visible()
        write(lab, "def turned", ANSWER)
        for lesson in LESSONS[2:4]:
            shown.get_by_role("link", name=lesson.title).last.click()
            expect(tabs(lab)).to_have_text([LESSONS[0].file, lesson.file])
        left = [f"notebooks/{LESSONS[number].file}" for number in (0, 3)]
        until(lab.page, lambda: kernels(lab) == left)
        assert b"my own words" in (server.root / EXERCISES).read_bytes()
        each_learner_has_their_own_notebooks(lab)
        running_a_changed_cell_starts_those_that_wait(lab)


def each_learner_has_their_own_notebooks(lab):
    lab.command("docmanager:open", path=EXERCISES)
    wait_for_foot(lab)
    answer(board(lab, "01-hand"), "40")
    menu, names = lab.page.get_by_label("Who is working"), iter(["Bob", "Ann"])
    lab.page.on("dialog", lambda dialog: dialog.accept(next(names)))
    menu.select_option(label="Add a learner…")
    expect(cell(lab, "def turned")).not_to_contain_text("my own words")
    expect(board(lab, "01-hand")).to_contain_text("Not attempted", timeout=90_000)
    write(lab, "def turned", "def turned(tile): pass  # Bob's")
    menu.select_option(label="Ann")
    expect(cell(lab, "def turned")).to_contain_text("my own words")
    expect(board(lab, "01-hand")).to_contain_text("Right.", timeout=90_000)
    assert b"Bob's" in (lab.root / ".learners/2" / EXERCISES).read_bytes()
    expect(lab.page.locator(".jp-Dialog")).to_have_count(0)


def running_a_changed_cell_starts_those_that_wait(lab):
    path = f"notebooks/{LESSONS[15].file}"
    notebook = json.loads((lab.root / path).read_bytes())
    changed = next(c for c in notebook["cells"] if "def fifteens" in "".join(c["source"]))
    changed["source"] = "".join(changed["source"]) + "\n# mine"
    (lab.root / path).write_text(json.dumps(notebook), encoding="utf-8")
    lab.command("docmanager:open", path=path)
    shown = lab.page.locator(".jp-NotebookPanel", has_text="# mine")
    expect(shown.locator("[data-course-note*='will follow']").first).to_be_attached(timeout=90_000)
    cell(lab, "# mine").locator(".cm-content").click()
    lab.page.keyboard.press("Control+Enter")
    expect(shown.locator("[data-course-note]")).to_have_count(0, timeout=240_000)
    lab.page.wait_for_function(harness.KERNEL_IDLE, timeout=120_000)
    assert not harness.cell_errors(lab.page)


def test_a_widget_that_loads_late_is_live_and_says_at_once_when_its_kernel_has_gone(lab):
    lab.page.add_init_script(SLOW_WIDGET)
    lab.scratch(QUESTION)
    question = lab.page.locator(".dl")
    answer(question, "8")
    lab.restart()
    expect(question.locator(".dl-asleep")).to_contain_text("Run its cell")
    question.get_by_role("button", name="Check").click()
    expect(question).not_to_contain_class("dl-busy")
