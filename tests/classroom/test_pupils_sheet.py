"""A pupil's sheet on screen loses nothing that was entered."""

import json

import pytest
from pressing import downloaded, press, text

from domino_lessons.classroom import my_sheet
from domino_lessons.classroom.sheets.codes import Code
from domino_lessons.classroom.sheets.dealing import deal
from domino_lessons.questions.kinds import build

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
    assert "not in your file: 1." in press(sheet, LEAVE, "step 6")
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
