"""The teacher's desk, worked from Python. Making a desk again is a reload or a restart."""

import errno
import io
import zipfile

import pytest
from classroom_samples import NAMES, codes, exercises, rows, sample_class, sheet_work
from pressing import downloaded, elements, offered, press, text, uploaded

from domino_lessons.classroom import book as books
from domino_lessons.classroom import make_sheets, mark_work
from domino_lessons.classroom.sheets.codes import Code
from domino_lessons.storage import backup, learners, progress

GROUP = sample_class()
ANN, BOB, ZOE, DEE = codes(GROUP)
LIST, WORK, CLASS = "Choose a class list", "Choose the hand-ins", "Choose class.json"
SHEETS, PRACTICE = "Download the sheets", "Practice or test?: Practice"


def unzipped(desk, key, name, **fields):
    return zipfile.ZipFile(io.BytesIO(downloaded(desk, key, **fields)[1])).read(name)


def dealt(desk, key=SHEETS, **fields):
    return {
        r["Name"]: Code.read(r["Code"]) for r in rows(unzipped(desk, key, "codes.csv", **fields))
    }


def gradebook(desk):
    book = rows(unzipped(desk, "Download the results", "gradebook.csv"))
    return {row["Name"]: row["Score"] for row in book if row["Score"]}


def practice():
    desk = make_sheets()
    press(desk, PRACTICE)
    return desk


def with_class():
    desk = mark_work()
    uploaded(desk, CLASS, {"class.json": GROUP.write()})
    return desk


def test_late_work_is_added_and_lost_work_stays_in_view_until_it_is_mended():
    first = {"a.json": sheet_work(NAMES[0], ANN), "b.json": b""}
    assert "work of 1 pupil. Files not marked: 1." in uploaded(mark_work(), WORK, first)
    desk = mark_work()
    assert "b.json ✗It is empty." in text(desk)
    page = uploaded(desk, WORK, first | {"b.json": sheet_work(NAMES[1], BOB)})
    assert "work of 2 pupils." in page and "not marked" not in page
    assert "work of 3 pupils." in uploaded(desk, WORK, {"a.json": sheet_work(NAMES[2], ZOE)})
    assert "Missing: Dee Dummy." in uploaded(desk, CLASS, {"class.json": GROUP.write()})


def test_a_class_file_that_comes_after_its_hand_ins_says_what_was_set():
    desk = mark_work()
    uploaded(desk, WORK, {"a": sheet_work(NAMES[0], ANN), "b": exercises(NAMES[0])})
    assert "It was not set" in uploaded(desk, CLASS, {"class.json": GROUP.write()})
    assert gradebook(desk) == {NAMES[0]: "6"}


def test_no_sheet_is_made_until_it_is_practice_or_a_test():
    desk = make_sheets()
    uploaded(desk, LIST, {"7B.txt": b"Ann Sample"})
    assert "Practice or test? Choose one first." in press(desk, SHEETS)
    assert not list(learners.root().rglob("book-*"))
    press(desk, PRACTICE)
    assert not dealt(desk)["Ann Sample"].test
    assert "Choose one first." in press(desk, "Lesson: 2", SHEETS)
    press(desk, "Practice or test?: Test")
    assert dealt(desk)["Ann Sample"].test


def test_late_pupils_change_no_code():
    desk = practice()
    uploaded(desk, LIST, {"7B.txt": b"Ann Sample\nBob Example"})
    given = dealt(desk)
    for name in ("Zed Late", "Abe Later"):
        assert f"Sheets that {name} lacks" in press(desk, "Add a pupil", pupil=name)
        now = dealt(desk, "Give lesson 1 at level 1, without hints")
        assert given.items() < now.items()
        given = now
    desk = make_sheets()
    press(desk, "Pupil: Ann Sample")
    press(desk, "Save the name and id", pupil="Anne Other", id="007")
    press(desk, "Pupil: Bob Example", "Drop them")
    given["Anne Other"] = given.pop("Ann Sample")
    bob = given.pop("Bob Example")
    assert dealt(make_sheets()) == given
    files = {
        "a": sheet_work("Ann Sample", given["Anne Other"]),
        "b": sheet_work("Bob Example", bob),
    }
    marking = mark_work()
    assert "you have dropped them" in uploaded(marking, WORK, files)
    press(desk, "Take them back")
    assert "unplaced" not in text(marking)
    assert gradebook(marking) == {"Anne Other": "6", "Bob Example": "6"}


def test_the_sheet_being_built_and_the_list_outlast_the_page():
    desk = make_sheets()
    uploaded(desk, LIST, {"7B.txt": "Zoë Sample".encode()})
    press(desk, "Questions: My own sheet", "Practice or test?: Test")
    press(desk, next(key for key in offered(desk) if key.startswith("more ")), title="Friday")
    desk = make_sheets()
    assert "1 pupil: Zoë Sample" in text(desk) and "On your sheet: 1 question" in text(desk)
    assert "Help: Hints" not in offered(desk)
    assert downloaded(desk, SHEETS)[0] == "friday-test-level-1-sheets.zip"
    assert dealt(desk)["Zoë Sample"].test


def test_the_choices_about_a_list_outlast_the_page():
    desk = practice()
    uploaded(desk, LIST, {"7B.csv": b"Name,ID\nAnn Lee,1001\nBob Ray,1002"})
    press(desk, "Row 3 is a pupil", "Id B")
    given = rows(unzipped(make_sheets(), SHEETS, "codes.csv"))
    assert [(row["Name"], row["Id"]) for row in given] == [("Ann Lee", "")]


def test_the_first_try_is_chosen_for_one_piece_of_work_at_a_time():
    desk, other = with_class(), sample_class(lesson=2)
    uploaded(desk, CLASS, {"class.json": other.write()})
    both = {str(code): sheet_work(NAMES[0], code, mended=[1]) for code in (ANN, codes(other)[0])}
    uploaded(desk, WORK, both)
    press(desk, "What earns the mark in 02-sheet?: The first try")
    assert gradebook(desk) == {NAMES[0]: "11"}


def test_a_resit_is_for_some_and_the_better_sitting_counts():
    marking, desk = with_class(), practice()
    uploaded(marking, WORK, {"a": sheet_work(NAMES[0], ANN, wrong=[1, 2, 3])})
    press(desk, "Lesson: 9", "For Ann Sample")
    assert downloaded(desk, SHEETS, seed="resit")[0] == "lesson-09-resit-level-1-sheets.zip"
    assert b"(resit)" in unzipped(desk, SHEETS, "teacher-only/key.html")
    ((name, code),) = dealt(desk).items()
    uploaded(marking, WORK, {"a": sheet_work(name, code)})
    ann, bob, *_ = rows(unzipped(marking, "Download the results", "gradebook.csv"))
    shown = ("09-sheet score", "09-sheet(resit) score", "Score", "Out of")
    assert [ann[each] for each in shown] == ["3", "6", "6", "6"] and bob["Out of"] == "6"
    desk = make_sheets()
    press(desk, "Lesson: 2", PRACTICE)
    assert len(dealt(desk)) == 4 and "lesson-02-level-1-sheets.zip" in text(desk)


def test_a_sheet_made_by_mistake_is_withdrawn():
    marking, desk = with_class(), practice()
    uploaded(marking, WORK, {"a": sheet_work(NAMES[0], ANN)})
    given = dealt(desk)
    assert "Report on: Lesson 1 sheet" in offered(marking)
    press(desk, "Withdraw: lesson 1 at level 1, without hints")
    assert "Report on: Lesson 1 sheet" not in offered(marking)
    assert dealt(desk, "Set it again: lesson 1 at level 1, without hints") == given


def test_a_file_is_given_to_a_pupil_or_removed_and_either_can_be_undone():
    desk = with_class()
    files = {"x.json": sheet_work("Bobbie", BOB, wrong=[1]), "a.json": sheet_work(NAMES[0], ANN)}
    assert "“Bobbie”, but the code of Bob Example" in uploaded(desk, WORK, files)
    press(desk, "Give to a pupil: x.json")
    assert next(key for key in offered(desk) if key.startswith("To ")) == "To Bob Example"
    assert "Given to Bob Example" in press(desk, "To Bob Example")
    desk = mark_work()
    uploaded(desk, WORK, files)
    assert gradebook(desk) == {NAMES[0]: "6", NAMES[1]: "5"}
    press(desk, "Undo: x.json", "Remove: a.json")
    assert gradebook(desk) == {"Bobbie": "5"}
    press(desk, "Give to a pupil: x.json")
    assert "nobody on the list" in press(desk, "Give it to them", owner="Rob")
    assert "unplaced" not in press(desk, "A new pupil, Bobbie")
    assert gradebook(desk) == {"Bobbie": "5"}


def test_two_copies_of_a_file_are_asked_about_once():
    desk, work = with_class(), sheet_work("Bobbie", BOB)
    uploaded(desk, WORK, {"x.json": work, "x (1).json": work})
    assert "unplaced" not in press(desk, "Remove: x.json")
    assert "Files unplaced: 2." in press(desk, "Undo: x.json")


def test_a_released_placing_file_is_taken_in():
    desk, placing = with_class(), b'version = 1\n[files]\n"x.json" = "Bob Example"'
    uploaded(desk, WORK, {"x.json": sheet_work("Bobbie", BOB), "placing.toml": placing})
    assert gradebook(desk) == {"Bob Example": "6"}


def test_a_mark_by_hand_survives_and_reaches_the_pupil():
    desk = with_class()
    uploaded(desk, WORK, {"a": sheet_work(NAMES[0], ANN, wrong=[1, 2])})
    press(desk, "Mark of Ann Sample", "Which mark?: 09-sheet-1: 0")
    assert "from 0 to 1" in press(desk, "Save the mark", mark="2")
    press(desk, "Save the mark", mark="0,5", comment="Good <working>.")
    press(desk, "Mark of Bob Example")
    press(desk, "Save the mark", mark="3")
    desk = mark_work()
    uploaded(desk, WORK, {"a": sheet_work(NAMES[0], ANN, wrong=[1], day=2)})
    assert gradebook(desk) == {NAMES[0]: "5.5", NAMES[1]: "3"}
    page = unzipped(desk, "Download the results", "feedback/Ann-Sample-feedback.html")
    assert b"Good &lt;working&gt;." in page
    press(desk, "Mark of Bob Example", "Take my mark back")
    assert gradebook(desk) == {NAMES[0]: "5.5"}


def test_a_list_that_comes_late_asks_about_strangers_and_hides_no_mark_by_hand():
    desk = mark_work()
    uploaded(desk, WORK, {"a": exercises("Ann Lee"), "b": exercises("Bobby", at="2")})
    press(desk, "Mark of Bobby")
    press(desk, "Save the mark", mark="5")
    uploaded(desk, LIST, {"list.txt": b"Ann Lee\nBob Ray"})
    page = press(desk, "Put these pupils in the book")
    assert "Not on the class list: “Bobby”" in page and "Bobby: 5 of 6" in page
    assert "Ann Lee: 2 of 6 Bob Ray: missing" in page


def test_the_desk_offers_exercises_that_were_not_set():
    desk = with_class()
    uploaded(desk, WORK, {"a.json": sheet_work(NAMES[0], ANN), "b.json": exercises(NAMES[0])})
    assert gradebook(desk)[NAMES[0]] == "6"
    press(desk, "Lesson 9's exercises")
    assert gradebook(desk)[NAMES[0]] == "8"


def test_the_book_is_downloaded_forgotten_and_opened_again():
    desk = with_class()
    uploaded(desk, WORK, {"a.json": sheet_work(NAMES[0], ANN), "Bob Example.json": b""})
    name, data = downloaded(desk, "Download the book")
    assert b"Ann" not in backup.Backup.of(progress.current()).write()
    other = make_sheets()
    press(other, "Pupil: Ann Sample", "Save the name and id")
    press(desk, "Forget this class", "Forget My-class")
    assert "Ann" not in other.html
    assert "Ann" not in text(desk) + text(mark_work()) and "Bob" not in text(desk)
    assert not [path for path in learners.root().rglob("*") if path.is_file()]
    uploaded(desk, "Open a class book", {name: data})
    assert gradebook(desk) == {NAMES[0]: "6"}


def test_another_classs_list_is_not_mixed_in_unasked():
    desk = practice()
    uploaded(desk, LIST, {"7B.csv": b"Name,ID\nAnn Sample,1"})
    dealt(desk)
    uploaded(desk, LIST, {"8C.csv": b"Name,ID\nEve Other,1"})
    assert "in 8C.csv are not in the class 7B." in press(desk, SHEETS)
    assert list(dealt(desk, "Start another class")) == ["Eve Other"]
    desk = make_sheets()
    assert "Class book: 8C" in [
        e["data-key"] for e in elements(desk, "button", aria_pressed="true")
    ]
    press(desk, "Class book: 7B")
    assert list(dealt(desk)) == ["Ann Sample"]


def test_two_tabs_lose_nothing_even_if_the_site_replaces_one_write():
    desk, path = with_class(), learners.root() / "class-books/book-My-class.json"
    before = path.read_bytes()
    uploaded(desk, WORK, {"a": sheet_work(NAMES[0], ANN)})
    loser = path.read_bytes()
    path.write_bytes(before)
    uploaded(desk, WORK, {"b": sheet_work(NAMES[1], BOB)})
    path.with_name(f"{path.name}.replaced-1").write_bytes(loser)
    uploaded(desk, WORK, {"z": sheet_work(NAMES[2], ZOE)})
    assert gradebook(mark_work()) == dict.fromkeys(NAMES[:3], "6")


def test_a_full_disk_is_reported_and_no_unsaved_code_goes_out(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with_class()
    desk = practice()
    monkeypatch.setattr(books, "write_whole", full)
    desk.send = lambda *_: pytest.fail("something was downloaded")
    assert "could not be saved, and is as it was: No space" in press(desk, SHEETS)


def test_a_damaged_book_is_reported_and_left_alone():
    with_class()
    path = learners.root() / "class-books/book-My-class.json"
    path.write_bytes(cut := path.read_bytes()[:99])
    desk = mark_work()
    assert "damaged" in uploaded(desk, WORK, {"a": sheet_work(NAMES[0], ANN)})
    assert downloaded(desk, "Download the book")[1] == cut
