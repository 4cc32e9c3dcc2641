"""A pupil's sheet on screen loses nothing, mixes up nobody, and in a test gives nothing away."""

import json
import re

import pytest
from classroom_samples import copies, sample_class
from pressing import downloaded, offered, press, received, text, uploaded

from domino_lessons import DominoError
from domino_lessons._support import address
from domino_lessons.classroom import my_sheet
from domino_lessons.classroom.sheets.codes import Code
from domino_lessons.classroom.sheets.own_sheet import read_own_sheet
from domino_lessons.classroom.sheets.printing import files_for
from domino_lessons.classroom.sheets.sheet import Sheet
from domino_lessons.classroom.sheets.stock import deal
from domino_lessons.questions.kinds import build
from domino_lessons.storage import learners, progress

LEAVE = "Go on without checking"


def opened(lesson):
    code = Code(lesson, 1, False, 7)
    return my_sheet(str(code)), [build(spec) for spec in deal(code)[0]]


def handed_in(sheet):
    _, data = downloaded(sheet, "Download my answers", name="Ann Sample")
    answers = json.loads(data)["answers"]
    return {
        number: [each["answer"] for each in tries] for number, tries in answers.items() if tries
    }


@pytest.mark.parametrize("onward", ["Skip for now", "step 6"])
def test_chosen_tiles_are_asked_about_and_kept(onward):
    sheet, questions = opened(2)
    press(sheet, *questions[0].answer.split())
    assert "not saved until you press Check" in press(sheet, onward)
    assert "not counted: 1." in press(sheet, LEAVE, "step 6")
    assert "Right." in press(sheet, "step 0", "Check")


def test_a_built_list_is_asked_about_and_an_empty_one_is_no_try():
    sheet, questions = opened(8)
    assert "Choose some tiles first" in press(sheet, "Check")
    for group in questions[0].answers[0]:
        press(sheet, *map(str, group), "Add to my list")
    assert "not saved until" in press(sheet, "Skip for now")
    press(sheet, "Cancel", "Check", "step 6")
    assert handed_in(sheet) == {"1": [questions[0].answer]}


def test_a_corrected_number_is_asked_about_at_the_finish():
    sheet, questions = opened(9)
    press(sheet, "step 5")
    press(sheet, "Check", _0="99")
    assert "earlier answer still stands" in press(sheet, "Finish", _0=questions[5].answer)
    press(sheet, LEAVE, "step 0")
    assert "not saved" not in press(sheet, "step 5")
    press(sheet, "Check", "Finish")
    assert handed_in(sheet) == {"6": ["99", questions[5].answer]}


def test_a_stray_tap_after_a_right_answer_keeps_the_mark():
    sheet, questions = opened(13)
    question = questions[3]
    stray = next(option for option in question.form.options if option != question.answer)
    press(sheet, "step 3", f"Choose one: {question.answer}", f"Choose one: {stray}")
    press(sheet, "step 6", LEAVE)
    assert handed_in(sheet) == {"4": [question.answer]}
    assert "4 •" in text(opened(13)[0])


ANNS, BOBS = (str(Code(9, 1, False, serial, 2)) for serial in (1, 2))


def test_the_code_is_remembered_with_whose_it_is():
    press(my_sheet(), "Open my sheet", code=ANNS, name="Ann Sample")
    again = my_sheet()
    assert re.search(rf"Ann Sample ?\. Sheet {ANNS}", text(again))
    press(again, "Open another sheet")
    press(again, "Open my sheet", code=BOBS)
    assert BOBS in text(my_sheet())


def test_the_next_pupil_is_asked_before_any_work_is_mixed_up():
    board = my_sheet()
    press(board, "Open my sheet", code=ANNS, name="Ann Sample")
    press(board, "Check", _0="5")
    press(board, "Open another sheet")
    assert "This work is Ann Sample's" in press(board, "Open my sheet", code=BOBS, name="Bob")
    assert BOBS in press(board, "Start afresh as Bob")
    assert learners.here().working().name == "Bob" and not progress.current().questions()
    page = press(board, "learner 1")
    assert ANNS in page and "1 •" in page


def test_a_pupils_own_notebook_asks_before_the_work_and_not_after_it():
    press(my_sheet(ANNS, name="Ann Sample"), "Check", _0="5")
    board = my_sheet(BOBS, name="Bob")
    assert "This work is Ann Sample's" in text(board)
    press(board, "Start afresh as Bob")
    press(board, "Check", _0="7")
    press(board, "step 6")
    work = json.loads(downloaded(board, "Download my answers")[1])
    assert (work["name"], work["answers"]["1"][0]["answer"]) == ("Bob", "7")


def test_handing_in_under_another_name_asks_first_and_offers_a_fresh_start():
    board = my_sheet()
    press(board, "Open my sheet", code=ANNS, name="Ann Sample")
    press(board, "Check", _0="5")
    press(board, "step 6")
    assert "This work is Ann Sample's" in press(board, "Download my answers", name="Bob")
    assert "Type the code" in press(board, "Start afresh as Bob")


def test_a_links_code_comes_before_the_one_remembered(monkeypatch):
    press(my_sheet(), "Open my sheet", code=ANNS)
    monkeypatch.setenv(address.VARIABLE, f"https://example.org/my_sheet.html#code={BOBS}")
    assert BOBS in text(my_sheet())


def test_a_test_gives_no_verdict_and_hands_in_what_was_saved():
    (copy,) = Sheet(9, test=True).deal(["Ann Sample"])
    assert Code.read(str(copy.code)) == copy.code != Sheet(9).deal(["Ann Sample"])[0].code
    board, right = my_sheet(str(copy.code)), build(copy.specs[0]).answer
    pages = [press(board, "Save answer", _0=answer) for answer in ("99", right)]
    assert pages[0] == pages[1] and "Saved." in pages[0]
    assert not {"Check", "Hint"} & set(offered(board))
    assert not any(each.right for each in progress.current().attempts(f"sheet-{copy.code}-1"))
    press(board, "step 6")
    assert handed_in(board) == {"1": ["99", right]}
    with pytest.raises(DominoError, match="A test has no hints"):
        Sheet(9, hints=True, test=True)


QUIZ = """
[share]
kind = "number"
prompt = "What share of the set is doubles?"
answer = "{number}"
why = "{secret}"
hints = ["{secret}"]

[whose]
kind = "choice"
prompt = "Whose is the crib?"
options = ["Mine", "Yours"]
answer = "{choice}"

[dealt]
recipe = "pips"
hints = ["{secret}"]

[again]
recipe = "pips"
"""


def set_test(**answers):
    own = read_own_sheet(QUIZ.format(**answers).encode(), "quiz.toml")
    site = "https://example.org/my_sheet.html"
    book = sample_class(["Ann Sample"], None, own=own, site=site, test=True)
    files = files_for(book, book.sheets[0])
    return copies(book)[0], {
        name: files[name] for name in files if not name.startswith("teacher-only/")
    }


def test_what_pupils_get_for_a_test_is_the_same_whatever_the_answers():
    copy, files = set_test(number="1/4", choice="Yours", secret="Seven of 28")
    assert files == set_test(number="7", choice="Mine", secret="Other words")[1]
    assert {"link.txt", "quiz-for-pupils.json", "worksheets.html"} < files.keys()

    board = my_sheet()
    press(board, "Open my sheet", code=str(copy.code))
    uploaded(board, "Choose the file of questions", {"a.json": files["quiz-for-pupils.json"]})
    press(board, "Save answer", _0="1/4")
    board = my_sheet()
    press(board, "Choose one: Yours", "step 3")
    assert all(tile in str(received(board)) for tile in copy.specs[3]["hand"].split())
    press(board, "step 4")
    answers = handed_in(board)
    assert all(build(copy.specs[n]).check(answers[str(n + 1)][-1]).right for n in (0, 1))
