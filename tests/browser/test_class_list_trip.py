"""In a real browser: a class list that needs a question, and a sheet of the teacher's own."""

import csv
import io

import pytest
from classroom_clicks import answer, boards, download, press, unzipped, upload
from classroom_samples import copies
from playwright.sync_api import expect

from domino_lessons.classroom.sheets.printing import CLASS_FILE

# One heading stands over two columns, the total is in German, and the text is Central European.
UNCLEAR = "Name;;Test\nJiří;Vzorek;4\nAnn;Lee;6\nJon;Ray;5\nSchnitt;;5".encode("cp1250")


def settle_the_list(desk):
    upload(desk, "Choose a class list", "9B.csv", UNCLEAR)
    expect(desk).to_contain_text("may hold names.")
    press(desk, "Practice")
    press(desk, "Download the sheets")
    expect(desk).to_contain_text("First answer the question about the class list")
    press(desk, "In A + B")
    press(desk, "Leave out row 5")
    desk.get_by_text("Try another encoding").click()
    press(desk, "Central European (Windows)")
    press(desk, "Row 4 is a pupil")
    expect(desk).to_contain_text("2 pupils: Jiří Vzorek and Ann Lee.")


@pytest.mark.slow
def test_from_an_unclear_list_to_marks_for_the_teachers_own_sheet(lab):
    desk = boards(lab, "notebooks/teacher.ipynb").first
    settle_the_list(desk)
    press(desk, "My own sheet")
    desk.get_by_label("Title of the sheet").fill("Friday quiz")
    press(desk, "Click in a hand")
    for name in ("0-0", "5-0", "4-1", "3-2", "5-5", "Add this question", "Add topics"):
        press(desk, name)
    press(desk, "Add: Count the pips")
    press(desk, "See it as a pupil will")
    press(desk.get_by_role("group", name="Question", exact=True), "1")
    expect(desk).to_contain_text("what does this hand score?")
    assert lab.axe() == []
    sheets = unzipped(download(desk, "Download the sheets")[1])
    jiri = copies(sheets[CLASS_FILE])[0]

    sheet = boards(lab, "notebooks/my_sheet.ipynb")
    sheet.get_by_label("Sheet code").fill(str(jiri.code))
    press(sheet, "Open my sheet")
    questions = sheets["friday-quiz-for-pupils.json"]
    upload(sheet, "Choose the file of questions", "questions.json", questions)
    expect(sheet).to_contain_text(f"Sheet {jiri.code}. Friday quiz")
    answer(sheet, "22")
    press(sheet, "Hand in")
    sheet.get_by_label("Your full name").fill("Jiří Vzorek")
    name, work = download(sheet, "Download my answers")

    desk = boards(lab, "notebooks/teacher.ipynb").nth(1)
    upload(desk, "Choose the hand-ins", name, work)
    upload(desk, "Choose class.json", "class.json", sheets[CLASS_FILE])
    expect(desk).to_contain_text("Missing: Ann Lee.")
    marked = unzipped(download(desk, "Download the results")[1])
    first = next(csv.DictReader(io.StringIO(marked["gradebook.csv"].decode("utf-8-sig"))))
    assert (first["Name"], first["Score"], first["Out of"]) == ("Jiří Vzorek", "1", "2")
