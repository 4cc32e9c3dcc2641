"""The teacher's desk and the pupil's sheet, on the built site and with no rebuild of it."""

import csv
import io

import openpyxl
import pytest
from classroom_clicks import unzipped
from playwright.sync_api import expect
from site_visitor import visiting

from domino_lessons.classroom.book import Book
from domino_lessons.classroom.sheets.printing import CLASS_FILE

pytestmark = pytest.mark.slow

NAMES = ("Sample One", "Sample Two")


@pytest.fixture
def teacher(visitor, tmp_path):
    """Someone at the desk, who has chosen a class list."""
    roster = openpyxl.Workbook()
    for name in ("Name", *NAMES):
        roster.active.append([name])
    roster.save(tmp_path / "class.xlsx")
    visitor.go("notebooks/teacher.html")
    visitor.upload(visitor.button("Choose a class list"), tmp_path / "class.xlsx")
    expect(visitor.widget("Make a sheet")).to_contain_text("2 pupils")
    return visitor


def make_sheets(teacher, folder):
    """The files of the desk's download, and each pupil's code."""
    teacher.press(teacher.page, "Practice")
    files = unzipped(teacher.download(teacher.button("Download the sheets"), folder).read_bytes())
    return files, [str(pupil.code) for pupil in Book.parse(files[CLASS_FILE]).sheets[0].copies]


def open_sheet(pupil, code):
    pupil.page.get_by_label("Sheet code").fill(code)
    pupil.press(pupil.page, "Open my sheet")


def answer_and_hand_in(pupil, answer, name, folder):
    page = pupil.page
    page.locator(".dl input:visible").first.fill(answer)
    pupil.press(page, "Check")
    pupil.press(page, "Hand in")
    page.get_by_label("Your full name").fill(name)
    return pupil.download(pupil.button("Download my answers"), folder)


def gradebook(teacher, folder):
    results = teacher.download(teacher.button("Download the results"), folder)
    text = unzipped(results.read_bytes())["gradebook.csv"].decode("utf-8-sig")
    return [(row["Name"], row["Score"], row["Out of"]) for row in csv.DictReader(io.StringIO(text))]


def test_a_lessons_sheet_is_opened_by_its_code_handed_in_and_marked(teacher, browser, tmp_path):
    _, codes = make_sheets(teacher, tmp_path)
    with visiting(browser, teacher.address) as pupil:
        pupil.go("notebooks/my_sheet.html")
        open_sheet(pupil, codes[0])
        for number in range(1, 7):  # Find a question that takes one number.
            pupil.press(pupil.page, f"Question {number}")
            if pupil.page.locator(".dl input:visible").count() == 1:
                break
        work = answer_and_hand_in(pupil, "999", NAMES[0], tmp_path)
        expect(pupil.widget("in your downloads")).to_contain_text("answers to 1 of 6")

    teacher.reload()  # The class book is kept.
    teacher.upload(teacher.button("Choose the hand-ins"), work)
    assert gradebook(teacher, tmp_path) == [(NAMES[0], "0", "6"), (NAMES[1], "", "6")]


def test_a_teachers_own_sheet_reaches_pupils_by_a_link_and_by_a_file(teacher, browser, tmp_path):
    desk = teacher.page.locator(".dl").first
    teacher.press(desk, "My own sheet")
    desk.get_by_label("Title of the sheet").fill("Friday quiz")
    for name in ("Click in a hand", "0-0", "5-0", "4-1", "3-2", "5-5", "Add this question"):
        teacher.press(desk, name)
    files, codes = make_sheets(teacher, tmp_path)
    link = desk.get_by_role("link", name="The link for your pupils").get_attribute("href")
    assert link in files["link.txt"].decode()
    questions = tmp_path / "questions.json"
    questions.write_bytes(files["friday-quiz-for-pupils.json"])

    with visiting(browser, teacher.address) as pupil:
        pupil.go(link.removeprefix(teacher.address))
        open_sheet(pupil, codes[0])
        expect(pupil.page.locator(".dl")).to_contain_text(f"Sheet {codes[0]}. Friday quiz")
        by_link = answer_and_hand_in(pupil, "22", NAMES[0], tmp_path)

        # The next pupil sits down at the same computer.
        menu = pupil.page.get_by_label("Who is working")
        expect(menu.locator(":checked")).to_have_text(NAMES[0])
        pupil.turn("index.html")
        pupil.page.once("dialog", lambda dialog: dialog.accept(NAMES[1]))
        menu.select_option(label="Add a learner…")
        expect(menu.locator(":checked")).to_have_text(NAMES[1])
        pupil.turn("notebooks/my_sheet.html")
        open_sheet(pupil, codes[1])
        pupil.upload(pupil.button("Choose the file of questions"), questions)
        expect(pupil.page.locator(".dl")).to_contain_text(f"Sheet {codes[1]}. Friday quiz")
        by_file = answer_and_hand_in(pupil, "20", NAMES[1], tmp_path)

    teacher.upload(teacher.button("Choose the hand-ins"), by_link, by_file)
    assert gradebook(teacher, tmp_path) == [(NAMES[0], "1", "1"), (NAMES[1], "0", "1")]
