"""The lessons, clicked in real JupyterLab."""

import json
import re

import pytest
from harness import lab_tab, tile_to_play
from playwright.sync_api import expect

from domino_lessons._support.syllabus import LESSONS

pytestmark = pytest.mark.slow

EVERY_WIDGET = (
    "from domino_lessons import block, cribbage\n"
    "from domino_lessons.practice import ask, check, course_map, drill\n"
    "from domino_lessons.widgets import *\n"
    "line = '0-3 3-1 1-2 2-2 2-3 3-4 4-4 4-5 5-1 1-6 6-6 6-2'\n"
    "EnglishTable(block.Deal.start('5-2 6-0', '5-5 0-0', line=line))",
    "CribbageTable(seed=1)",
    "CountingBoard('2-2 4-0 3-2 3-3 5-1')",
    "Stepper(block.Deal.random(1), {'A line': []})",
    "ask('03-block')",
    "ask('08-method')",
    "check('01-py-weight', len)",
    "drill('pegging', seed=1)",
    "course_map()",
)


def start(lab, path):
    lab.open(path)
    lab.run_all()


def widget(lab, words):
    return lab.page.locator(".dl:visible", has_text=words).first


def button(board, name):
    return board.get_by_role("button", name=name).first


def click(board, *names):
    for name in names:
        button(board, name).click()
        expect(board).not_to_contain_class("dl-busy")


def type_in(board, number):
    for digit in str(number):
        board.get_by_role("button", name=digit, exact=True).click()


def reach(page, name):
    """Press Tab until a button has the focus, then Enter."""
    for _ in range(40):
        focused = page.evaluate("document.activeElement.dataset.key")
        if focused == name:
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    pytest.fail(f"{name} cannot be reached by keyboard")


def test_the_books_line_to_68_by_keyboard_alone(lab):
    start(lab, "notebooks/04_the_worked_hands.ipynb")
    page, table = lab.page, widget(lab, "Score 68")
    cells = page.locator(".jp-Cell").count()
    button(table, "6-6").focus()
    for key in ("b", "End", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(table.get_by_role("status")).to_contain_text("You pose 2-2. Opponent says go.")
    for key in ("Home", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(table).to_contain_text("Opponent plays 5-1")
    reach(page, "2-1")
    expect(button(table, "Against the 2")).to_be_focused()
    reach(page, "Against the 1")
    expect(table.get_by_role("status")).to_contain_text("28 + 40 = 68")
    expect(button(table, "Play again")).to_be_focused()
    assert page.locator(".jp-Cell").count() == cells


def test_counting_a_hand(lab):
    start(lab, "notebooks/08_fifteens_and_pairs.ipynb")
    board = widget(lab, "There are three fifteens")
    click(board, "3-0", "4-1", "Fifteen")
    expect(board).to_contain_text("3 + 5 makes 8, not 15")
    click(board, "3-0", "6-6", "Fifteen", "4-3", "5-3", "Fifteen", "What is missing?")
    expect(board).to_contain_text("Still to find: 1 fifteen")
    click(board, "3-0", "4-1", "4-3", "Fifteen", "That is all")
    expect(board).to_contain_text("That is everything: 6 points")


def test_a_round_of_cribbage(lab):
    lab.scratch("from domino_lessons.widgets import *\nCribbageTable(target=None, seed=2)")
    table = lab.page.locator(".dl")
    expect(table).to_contain_text("Your discard")
    for place in (0, 1):
        table.locator("button.dl-tile").nth(place).click()
    click(table, "Discard these two")
    ready = table.locator("button.dl-lit, button.dl-primary:not([aria-disabled])").first
    while (key := ready.get_attribute("data-key")) != "Play again":
        count = 27 if "Count again" in table.inner_text() else 1  # No hand scores either.
        if key == "Peg it":
            type_in(table, count)
        ready.click()
        expect(table).not_to_contain_class("dl-busy")
        if key == "Peg it":
            expect(table).to_contain_text(f"You counted {count}, which is")
    expect(table).to_contain_text("crib scores")
    click(table, "Review my decisions")
    expect(table).to_contain_text("In hindsight")


def test_an_answer_a_hint_and_a_restart(lab):
    start(lab, "exercises/03_scoring.ipynb")
    question = lab.page.locator(".dl").nth(1)
    question.get_by_role("button", name="B", exact=True).click()
    expect(question).not_to_contain_class("dl-busy")
    type_in(question, 11)
    click(question, "Check", "Hint")
    expect(question).to_contain_text("the right player, but not the right number")
    expect(question).to_contain_text("First decide whether someone is out")
    question.get_by_role("textbox").fill(" 12.0 ")
    lab.page.keyboard.press("Enter")
    expect(question).to_contain_text("Right.")
    lab.restart()
    lab.run_all()
    expect(question).to_contain_text("Right.")
    expect(question.get_by_role("textbox")).to_have_value("12")
    other = lab.page.locator(".dl").nth(2)
    click(other, "Hint", "Another hint", "Another hint")
    other.get_by_role("link", name="Read the worked answer").click()
    expect(lab.page.get_by_role("heading", name="03 Scoring: solutions")).to_be_attached()


def test_the_first_game_is_on_the_first_screen_and_survives_a_double_click_and_a_restart(lab):
    lab.page.set_viewport_size({"width": 1280, "height": 800})
    lab.open("notebooks/00_start_here.ipynb")
    lab.page.evaluate("jupyterapp.shell.expandLeft()")
    lab.run_all()
    lab.page.locator(".jp-WindowedPanel-outer").evaluate("panel => panel.scrollTo(0, 0)")
    table = widget(lab, "Lay all three")
    expect(lab.page.get_by_role("heading", name="00 Start here")).to_be_in_viewport(ratio=1)
    expect(button(table, "6-2")).to_be_in_viewport(ratio=1)
    button(table, "6-2").dblclick(delay=120)
    expect(table).to_contain_text("You pose 6-2. Opponent plays 6-1")
    lab.restart()
    lab.run_all()
    expect(table.locator("button.dl-tile")).to_have_count(2)
    click(table, "1-0")
    expect(table).to_contain_text("Opponent plays 3-2")
    click(table, "3-3")
    expect(table).to_contain_text("That is the task done")


def test_the_project_is_written_played_and_entered_in_a_tournament(lab):
    path = lab.root / "notebooks" / LESSONS[20].file
    lesson, solutions = (
        json.loads((lab.root / folder / path.name).read_bytes())
        for folder in ("notebooks", "solutions")
    )
    steps, models = (
        [cell for cell in each["cells"] if "answer" in cell["metadata"].get("tags", ())]
        for each in (lesson, solutions)
    )
    for step, model in zip(steps, models[-5:], strict=True):
        step["source"] = model["source"]
    path.write_text(json.dumps(lesson).replace("deals=300))", "deals=20))"), encoding="utf-8")
    start(lab, f"notebooks/{path.name}")
    expect(lab.page.get_by_role("img", name=re.compile("careful against greedy"))).to_be_attached()
    table = widget(lab, "Beat greedy")
    expect(table).to_contain_text("First to 61")
    tile_to_play(table).click()
    expect(table).to_contain_text(re.compile("You (pose|play|say)|Against the"))


def test_a_lesson_reads_as_a_book_with_no_kernel_output(lab):
    lab.open("notebooks/01_the_set.ipynb")
    picture = lab.page.get_by_role("img", name=re.compile("^Higher half 0: 0-0"))
    expect(picture).to_be_visible()
    assert picture.evaluate("image => image.naturalWidth") > 300
    expect(lab.page.get_by_text("model not found")).to_have_count(0)


def test_an_illegal_move_in_a_cell_shows_one_sentence(lab):
    lab.scratch("from domino_lessons import tiles\ntiles('7-1')", run=False)
    lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(lab.output()).to_have_text(
        "7-1 is not in the double-six set: each half has 0 to 6 pips."
    )


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_serious_fault(lab, theme):
    lab.scratch(*EVERY_WIDGET)
    lab.set_theme(theme)
    boards = lab.page.locator(".dl")
    expect(boards).to_have_count(len(EVERY_WIDGET))
    click(boards.nth(0), "Hint", "Say go")
    click(boards.nth(2), "2-2", "4-0", "Pair", "3-2")
    assert lab.axe() == []


def test_waiting_for_python_dims_the_tiles_and_not_their_labels(lab):
    lab.scratch("from domino_lessons.widgets import CountingBoard\nCountingBoard()")
    tile = lab.page.locator("button.dl-tile").first
    tile.evaluate("tile => tile.closest('.dl').classList.add('dl-busy')")
    expect(tile.locator("svg")).to_have_css("opacity", "0.5")
    expect(tile).to_have_css("opacity", "1")
    expect(tile.locator("span")).to_have_css("opacity", "1")


def test_touch_targets_in_a_narrow_window(server, browser):
    with lab_tab(server, browser, viewport={"width": 440, "height": 800}, has_touch=True) as lab:
        lab.scratch(*EVERY_WIDGET)
        boards = lab.page.locator(".dl")
        expect(boards).to_have_count(len(EVERY_WIDGET))
        button(boards.first, "5-2").tap()
        expect(boards.first).to_contain_text("You play 5-2")
        assert boards.evaluate_all("all => all.every(b => b.offsetWidth <= 360)")
        assert boards.evaluate_all("all => all.every(b => b.scrollWidth <= b.clientWidth)")
        too_small = lab.page.locator(".dl button:visible, .dl summary, .dl input").evaluate_all(
            "all => all.filter(b => Math.min(b.offsetWidth, b.offsetHeight) < 44).map(b => "
            "b.outerHTML)"
        )
        assert too_small == []


class TestEveryLessonInOneTab:
    @pytest.fixture(scope="class")
    @staticmethod
    def lab(server, browser):
        with lab_tab(server, browser) as lab:
            yield lab

    @pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
    def test_every_widget_comes_alive(self, lab, lesson):
        lab.turn(f"notebooks/{lesson.file}")
        expect(lab.page.locator(".dl")).to_have_count(0)
        lab.run_all()
        expect(lab.page.locator(".dl button").first).to_be_attached()
        expect(lab.page.get_by_text("Something went wrong")).to_have_count(0)
