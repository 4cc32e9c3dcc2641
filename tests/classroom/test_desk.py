"""The teacher's desk and a pupil's sheet, worked from Python."""

import io
import zipfile
from dataclasses import replace

import pytest
from classroom_samples import NAMES, dealt, exercises, rows, sample_class, sheet_work
from pressing import downloaded, offered, press, send, text, uploaded

from domino_lessons.classroom import make_sheets, mark_work, my_sheet
from domino_lessons.classroom.marking.collecting import collect_uploads
from domino_lessons.classroom.marking.reports import marked_files
from domino_lessons.classroom.marking.scores import mark
from domino_lessons.classroom.sheets.printing import sheet_files
from domino_lessons.questions.kinds import build

GROUP = sample_class()
ANN, BOB, ZOE, DEE = (pupil.code for pupil in GROUP.pupils)
WORK, CLASS = "Choose the hand-ins", "Choose class.json"


def test_late_work_is_added_until_the_teacher_starts_again():
    desk = mark_work()
    first = {"a.json": sheet_work(NAMES[0], ANN), "b.json": b""}
    assert "work of 1 pupil. Files not marked: 1." in uploaded(desk, WORK, first)
    mended = first | {"b.json": sheet_work(NAMES[1], BOB)}
    page = uploaded(desk, WORK, mended)
    assert "work of 2 pupils." in page and "not marked" not in page
    assert "work of 3 pupils." in uploaded(desk, WORK, {"a.json": sheet_work(NAMES[2], ZOE)})
    assert "Missing: Dee Dummy." in uploaded(desk, CLASS, {"class.json": GROUP.write()})
    page = press(desk, "Start again")
    assert "Marked the work" not in page and "4 pupils" not in page
    assert "Download the results" not in offered(desk)


@pytest.mark.parametrize("order", [1, -1])
def test_class_files_are_chosen_one_after_another(order):
    desk = mark_work()
    groups = [sample_class(NAMES[:2]), sample_class(NAMES[:3]), sample_class(NAMES[3:], level=2)]
    for group in groups[::order]:
        uploaded(desk, CLASS, {"class.json": group.write()})
    page = uploaded(desk, WORK, {"a.json": sheet_work(NAMES[0], ANN)})
    assert "3 pupils, lesson 9 at level 1" in page and "1 pupil, lesson 9 at level 2" in page
    assert "2 pupils, lesson" not in page and "Nothing came from 3 pupils." in page


def gradebook(desk):
    archive = zipfile.ZipFile(io.BytesIO(downloaded(desk, "Download the results")[1]))
    return {row["Name"]: row["Score"] for row in rows(archive.read("gradebook.csv"))}


def test_a_file_is_given_to_a_pupil_or_removed_and_either_can_be_undone():
    desk = mark_work()
    uploaded(desk, CLASS, {"class.json": GROUP.write()})
    files = {"x.json": sheet_work("Bobbie", BOB, wrong=[1]), "a.json": sheet_work(NAMES[0], ANN)}
    assert "Not on the class list: “Bobbie”" in uploaded(desk, WORK, files)
    assert "Given to Bob Example" in press(desk, "Give to a pupil: x.json", "To Bob Example")
    assert gradebook(desk) == dict(zip(NAMES, ["6", "5", "", ""], strict=True))
    press(desk, "Undo: x.json", "Remove: a.json")
    assert gradebook(desk) == dict.fromkeys(NAMES, "") | {"Bobbie": "5"}
    press(desk, "Give to a pupil: x.json")
    assert "nobody on the list" in press(desk, "Give it to them", owner="Rob")
    press(desk, "Give to a pupil: x.json", "To Bobbie")
    assert "unplaced" not in text(desk) and gradebook(desk)["Bobbie"] == "5"


def test_what_was_placed_is_taken_up_again_on_another_day():
    desk, files = mark_work(), {"x.json": sheet_work("Bobbie", BOB, wrong=[1])}
    uploaded(desk, CLASS, {"class.json": GROUP.write()})
    uploaded(desk, WORK, files)
    press(desk, "Give to a pupil: x.json", "To Bob Example")
    archive = zipfile.ZipFile(io.BytesIO(downloaded(desk, "Download the results")[1]))
    again = mark_work()
    uploaded(again, CLASS, {"class.json": GROUP.write()})
    late = {"placing.toml": archive.read("placing.toml"), "a.json": sheet_work(NAMES[0], ANN)}
    assert "but it has not been chosen" in uploaded(again, WORK, late)
    assert "Given to Bob Example" in uploaded(again, WORK, files)
    assert gradebook(again) == dict(zip(NAMES, ["6", "5", "", ""], strict=True))


def test_those_who_lack_that_sheet_are_offered_first():
    desk, earlier = mark_work(), sample_class(lesson=2)
    for group in (GROUP, earlier):
        uploaded(desk, CLASS, {"class.json": group.write()})
    pupils = earlier.pupils + GROUP.pupils[:3]
    files = {str(pupil.code): sheet_work(pupil.name, pupil.code) for pupil in pupils}
    uploaded(desk, WORK, files | {"x": sheet_work("Deedee", DEE)})
    press(desk, "Give to a pupil: x")
    assert next(key for key in offered(desk) if key.startswith("To ")) == "To Dee Dummy"


def test_a_resit_cannot_be_taken_for_the_first_sheet():
    desk = make_sheets()
    uploaded(desk, "Choose a class list", {"list.txt": b"Ann"})
    name, data = downloaded(desk, "Download the sheets", seed="resit")
    assert name == "lesson-01-resit-level-1-sheets.zip"
    for page in ("worksheets.html", "codes.html", "teacher-only/key.html"):
        assert b"Lesson 1: The set (resit)" in zipfile.ZipFile(io.BytesIO(data)).read(page)


def test_the_desk_offers_exercises_that_the_class_file_did_not_set():
    desk = mark_work()
    uploaded(desk, CLASS, {"class.json": GROUP.write()})
    uploaded(desk, WORK, {"a.json": sheet_work(NAMES[0], ANN), "b.json": exercises(NAMES[0])})
    assert gradebook(desk)[NAMES[0]] == "6"
    press(desk, "Lesson 9's exercises")
    assert gradebook(desk)[NAMES[0]] == "8"


def test_namesakes_can_be_told_apart_in_the_report_and_the_feedback():
    group = sample_class(["Sam Sample"])
    assert "name Sam Sample" in group.enrol([("Sam Sample", "")] * 2)[-1]
    one, other = group.pupils
    work = {str(p.code): sheet_work(p.name, p.code, wrong=[3] * (p is other)) for p in group.pupils}
    files = marked_files(mark(collect_uploads(work), [group]))
    lead = files["report.html"].decode().partition("Question by question")[0]
    assert other.label in lead and one.label not in lead
    for pupil in group.pupils:
        assert pupil.label in files[f"feedback/Sam-Sample-{pupil.code}-feedback.html"].decode()


def test_the_key_gives_a_chance_as_a_decimal_too():
    # Five of the 21 unseen tiles are twos, so two tiles miss them with chance 16/21 of 15/20.
    hand = "3-2 2-2 6-6 5-3 1-0 5-5 3-1"
    spec = {"kind": "chance_of_none", "hand": hand, "number": 2, "size": 2}
    group = replace(GROUP, pupils=[replace(GROUP.pupils[0], specs=[spec] * 6)])
    table = sheet_files(group)["teacher-only/key.html"].decode().partition("Worked key")[0]
    assert "4/7 (0.571)" in table


def test_a_typed_answer_is_not_lost_by_moving_on():
    sheet, answer = my_sheet(str(ANN)), build(dealt(ANN)[0][0]).answer
    for onward in ("Skip for now", "step 6"):
        assert "not saved until you press Check" in press(sheet, onward, _0=answer)
    send(sheet, "Check", _0=answer)
    assert "Right." in text(sheet)
    press(sheet, "Next question", "Skip for now")
    assert "answered 1 of 6 questions. Still to do: 2, 3, 4, 5 and 6." in press(sheet, "step 6")
