"""The whole trip in a real browser: a class list, sheets, answers, handing in, and the report."""

import csv
import io
import json
import re

from classroom_clicks import answer, boards, download, press, unzipped, upload
from classroom_samples import copies, sample_class
from harness import axe
from playwright.sync_api import expect

from domino_lessons import cribbage
from domino_lessons._support.syllabus import course_root
from domino_lessons.classroom.sheets.printing import CLASS_FILE, files_for
from domino_lessons.classroom.sheets.sheet import Sheet
from domino_lessons.classroom.sheets.stock import SHEETS
from domino_lessons.questions.catalogue import entries
from domino_lessons.questions.forms import Number
from domino_lessons.questions.kinds import build


def pages(page, html, paper):
    page.set_content(html.decode())
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def test_from_class_list_to_report(lab):
    desk = boards(lab, "notebooks/teacher.ipynb").first
    roster = "Year 9\r\nForename;Surname\r\nZoë;Sample\r\nBob;Example\r\n".encode("cp1252")
    upload(desk, "Choose a class list", "9B.csv", roster)
    expect(desk).to_contain_text("2 pupils: Zoë Sample and Bob Example.")
    press(desk, "9")
    press(desk, "Practice")
    sheets = unzipped(download(desk, "Download the sheets")[1])
    zoe = copies(sheets[CLASS_FILE])[0]
    questions = list(map(build, zoe.specs))

    sheet = boards(lab, "notebooks/my_sheet.ipynb")
    sheet.get_by_label("Sheet code").fill("1234 5678")
    press(sheet, "Open my sheet")
    expect(sheet).to_contain_text("not a sheet code")
    sheet.get_by_label("Sheet code").fill(str(zoe.code))
    press(sheet, "Open my sheet")
    for question in questions[:2]:
        answer(sheet, question.answer)
        press(sheet, "Next question")
    combinations = cribbage.count(zoe.specs[2]["five"]).combinations
    one_run = next(each for each in combinations if each.kind == "run")
    answer(sheet, str(one_run.points))
    press(sheet, "Show what you counted")
    for key in (*map(str, one_run.tiles), f"worth {one_run.points}"):
        sheet.locator(f"[data-key='{key}']").click()
        expect(sheet).not_to_have_class(re.compile("dl-busy"))
    press(sheet, "Check my working")
    answer(sheet, questions[2].answer)
    expect(sheet.get_by_role("button", name="Hint")).to_have_count(0)
    assert lab.axe() == []

    # Her own notebook opens the same sheet, with her answers and her name in it.
    (lab.root / "own.ipynb").write_bytes(next(v for k, v in sheets.items() if "Zoë" in k))
    sheet = boards(lab, "own.ipynb")
    expect(sheet).to_contain_text("saved earlier on this computer, with no name")
    press(sheet, "Yes, it is my work")
    press(sheet, "Hand in")
    name, work = download(sheet, "Download my answers")
    expect(sheet).to_contain_text("answers to 3 of 6 questions")
    assert name == "lesson-09-sheet-Zoë-Sample.json" and b"right" not in work

    desk = boards(lab, "notebooks/teacher.ipynb").nth(1)
    upload(desk, "Choose the hand-ins", name, work)
    expect(desk).to_contain_text("1 of 1 counted a double run once")
    upload(desk, "Choose class.json", "class.json", sheets[CLASS_FILE])
    expect(desk).to_contain_text("Missing: Bob Example.")
    marked = unzipped(download(desk, "Download the results")[1])
    assert lab.axe() == []
    book = csv.DictReader(io.StringIO(marked["gradebook.csv"].decode("utf-8-sig")))
    assert [(row["Name"], row["Score"], row["Right first time"]) for row in book] == [
        ("Zoë Sample", "3", "2"),
        ("Bob Example", "", ""),
    ]
    lab.page.goto("about:blank")
    lab.page.set_content(marked["report.html"].decode())
    expect(lab.page.locator("h3").first).to_have_text("1 of 1 counted a double run once")
    assert axe(lab.page) == []


def test_handing_in_the_ordinary_exercises(lab):
    games = (e for e in entries().values() if (e.lesson.number, e.part) == (9, "game"))
    entry = next(e for e in games if isinstance(e.question().form, Number))
    setup = "from domino_lessons.classroom import hand_in\nfrom domino_lessons.practice import ask"
    lab.scratch(setup, f"ask('{entry.id}')", "hand_in(9)")
    asked, foot = lab.page.locator(".dl").first, lab.page.locator(".dl").nth(1)
    answer(asked, "99")
    press(foot, "Download my answers")
    expect(foot).to_contain_text("Type your name first")
    foot.get_by_label("Your full name").fill("Ann Sample")
    work = json.loads(download(foot, "Download my answers")[1])
    assert work["name"] == "Ann Sample"
    assert [each["answer"] for each in work["answers"][entry.id]] == ["99"]


def test_each_sheet_and_each_rules_card_is_one_page(browser):
    sheets = [Sheet(lesson, level=3, hints=True) for lesson in SHEETS]
    books = [sample_class(["Ann Sample", "Bob Example"], **vars(sheet)) for sheet in sheets]
    printed = [files_for(book, book.sheets[0]) for book in books]
    with browser.new_page() as page:
        for paper in ("Letter", "A4"):
            for sheet, files in zip(sheets, printed, strict=True):
                assert pages(page, files["worksheets.html"], paper) == 2, (sheet, paper)
        for game in ("english", "cribbage"):
            card = (course_root() / f"docs/rules-card-{game}.html").read_bytes()
            assert [pages(page, card, paper) for paper in ("Letter", "A4")] == [1, 1]
            assert axe(page) == []
