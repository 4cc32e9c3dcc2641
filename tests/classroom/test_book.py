"""The class book through the commands, and as a state machine."""

import io
import json
import subprocess
import sys
from dataclasses import replace

import openpyxl
import pytest
from classroom_samples import (
    NAMES,
    added,
    codes,
    exercises,
    marked,
    notebook,
    rows,
    run,
    sample_class,
    sheet_work,
    unplaced,
    write,
)
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from domino_lessons import DominoError
from domino_lessons.classroom import enrolment
from domino_lessons.classroom.book import Book, Pupil, load
from domino_lessons.classroom.marking.collecting import collect_uploads
from domino_lessons.classroom.marking.placing import give
from domino_lessons.classroom.marking.reports import marked_files
from domino_lessons.classroom.marking.results import Results, mark_by_hand
from domino_lessons.classroom.pupil.handin import HandIn, Try
from domino_lessons.classroom.sheets.codes import Code
from domino_lessons.classroom.sheets.sheet import Sheet
from domino_lessons.classroom.spreadsheet import zipped

BOOK = ("--book", "7B.json")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def sheets(here):
    def make(class_list, out, *options):
        roster = [write(here, {"list.csv": class_list.encode()}) / "list.csv"] if class_list else []
        run("sheets", *roster, "--out", out, *options)
        given = rows((here / out / "codes.csv").read_bytes())
        return {row["Name"]: Code.read(row["Code"]) for row in given}

    return make


@pytest.fixture
def mark(here):
    def marks(folder, files, *options):
        write(here / folder, files)
        run("mark", *[folder] * bool(files), "--out", "out", *options)
        return {row["Name"]: row for row in rows((here / "out/gradebook.csv").read_bytes())}

    return marks


def test_a_term_in_one_book(sheets, mark, here):
    first = sheets("Name,ID\nTom Brown,00422\nAnn Lee,00423", "w1", "--lesson", 1, *BOOK)
    mark("in1", {"t": sheet_work("Tom", first["Tom Brown"], mended=[1])}, "--try", "first", *BOOK)
    second = sheets('Name,ID\n"Brown, Thomas",00422\nAnn Lee,423', "w2", "--lesson", 9, *BOOK)
    run("book", "7B.json", "--mark", "00423", "01-sheet score", 4, "Done on paper.")
    book = mark("in2", {"t": sheet_work("Tom B", second["Brown, Thomas"], mended=[1])}, *BOOK)
    assert {name: (row["Score"], row["Out of"]) for name, row in book.items()} == {
        "Brown, Thomas": ("11", "12"),
        "Ann Lee": ("4", "12"),
    }
    assert "Done on paper." in book["Ann Lee"]["Notes"]
    assert b"Lesson 1" not in (here / "out/feedback-to-print.html").read_bytes()
    assert mark("", {}, "--all", *BOOK) == book
    assert b"Lesson 1" in (here / "out/feedback-to-print.html").read_bytes()
    assert not load(here / "w2/teacher-only/class.json").files


def test_the_first_try_reaches_a_resit_but_not_last_weeks_marks(sheets, mark, capsys):
    first = sheets("Ann Lee\nBob Ray", "w1", "--lesson", 1, *BOOK)
    mark("in1", {"a": sheet_work("Ann Lee", first["Ann Lee"], mended=[1, 2])}, *BOOK)
    second = sheets("", "w2", "--lesson", 2, *BOOK)["Ann Lee"]
    files = {"a": sheet_work("Ann Lee", second, mended=[1, 2])}
    files["late"] = sheet_work("Bob Ray", first["Bob Ray"])
    mark("in2", files, *BOOK)
    ann = mark("in2", files, "--try", "first", *BOOK)["Ann Lee"]
    assert (ann["01-sheet score"], ann["02-sheet score"]) == ("6", "4")
    assert "Lesson 1 sheet was marked before, and keeps its last try" in capsys.readouterr().out
    resit = sheets("", "w3", "--lesson", 2, "--seed", "resit", *BOOK)["Ann Lee"]
    ann = mark("in3", {"a": sheet_work("Ann Lee", resit, mended=[1, 2, 3])}, *BOOK)["Ann Lee"]
    assert (ann["02-sheet(resit) score"], ann["Score"]) == ("3", "10")


def test_a_file_that_is_no_use_is_listed_with_its_own_weeks_work(sheets, mark, capsys):
    first = sheets("Ann Lee\nBob Ray", "w1", "--lesson", 1, *BOOK)["Ann Lee"]
    mark("in1", {"a": sheet_work("Ann Lee", first), "Bob Ray.json": b""}, *BOOK)
    assert mark("", {}, *BOOK)["Bob Ray"]["Status"] == "unreadable"
    second = sheets("", "w2", "--lesson", 2, *BOOK)["Ann Lee"]
    capsys.readouterr()
    mark("in2", {"a": sheet_work("Ann Lee", second)}, *BOOK)
    assert "Marked the work of 1 pupil. Missing: Bob Ray.\n" in capsys.readouterr().out
    run("book", "7B.json", "--withdraw", "01-sheet")
    mark("", {}, "--all", *BOOK)
    said = capsys.readouterr().out
    assert "Bob Ray.json. It is empty." in said and "withdrawn" not in said
    mark("in3", {"late": sheet_work("Ann Lee", first, day=2)}, *BOOK)
    assert "which you have withdrawn." in capsys.readouterr().out


def test_a_list_of_strangers_joins_a_book_only_when_the_teacher_says_so(sheets, mark, here):
    sheets("Ann Lee\nBob Ray", "w1", "--lesson", 1, *BOOK)
    before = (here / "7B.json").read_bytes()
    with pytest.raises(DominoError, match="--same-class"):
        sheets("Cy Orr\nDee Ng", "w2", "--lesson", 2, *BOOK)
    with pytest.raises(DominoError, match="--same-class"):
        mark("in", {"a": exercises("Cy Orr")}, "--class", "list.csv", *BOOK)
    sheets("Cy Orr\nDee Ng", "theirs", "--lesson", 2)
    with pytest.raises(DominoError, match="--same-class"):
        mark("in", {"a": exercises("Cy Orr")}, "--class", "theirs", *BOOK)
    assert (here / "7B.json").read_bytes() == before
    sheets("Cy Orr\nDee Ng", "w2", "--lesson", 2, "--same-class", *BOOK)
    assert len(load(here / "7B.json").present) == 4


def test_a_folder_named_as_the_book_is_refused_and_leaves_nothing(mark, here):
    with pytest.raises(DominoError, match="is a folder"):
        mark("in", {"a": exercises("Ann Lee")}, "--book", "in")
    assert [path.name for path in here.iterdir()] == ["in"]


def test_a_class_file_that_comes_in_the_second_week_keeps_the_firsts_marks(sheets, mark):
    mark("in1", {"a": exercises("Ann Lee")}, *BOOK)
    code = sheets("Ann Lee", "w", "--lesson", 1)["Ann Lee"]
    book = mark("in2", {"a": sheet_work("Ann Lee", code)}, "--class", "w", *BOOK)
    assert book["Ann Lee"]["Score"] == "8"
    for old, new in (("Ann Lee", "Bea Ng"), ("Bea Ng", "Cy Orr")):
        run("book", "7B.json", "--rename", old, new)
    assert list(mark("", {}, "--class", "w", *BOOK)) == ["Cy Orr"]


def test_a_name_corrected_in_another_class_file_reaches_the_book():
    book, other = (sample_class([("Tom Brown", "00422")], 1) for _ in range(2))
    enrolment.rename(other, other.present[0], "Thomas Brown", "00422")
    enrolment.absorb(book, other)
    assert [pupil.all_names for pupil in book.present] == [["Thomas Brown", "Tom Brown"]]


def test_a_mistyped_book_is_not_started_in_silence(mark, capsys):
    mark("in", {"a": exercises("Ann Lee")}, *BOOK)
    assert "There was no 7B.json" in capsys.readouterr().out


def test_a_renamed_namesakes_work_does_not_go_to_the_other():
    book = sample_class(["Sam Lee"] * 2)
    book.exercises.append("09-exercises")
    enrolment.rename(book, book.present[1], "Sam B Lee", "")
    files = {"a": exercises("Sam Lee"), "b": sheet_work("Sam Lee", codes(book)[1])}
    results, gradebook = added(book, files)
    assert list(unplaced(results)) == ["a"]
    assert [row["Score"] for row in gradebook[:2]] == ["", "6"]
    assert enrolment.Directory(book).find("Sam Lee") is book.present[0]


@pytest.mark.parametrize("book", [BOOK, ()], ids=["book", "no book"])
def test_a_test_is_marked_again_once_its_answer_is_corrected(sheets, mark, here, book):
    def set_test(answer):
        question = f'[a]\nkind = "number"\nprompt = "Tiles?"\nanswer = {answer}\nwhy = "Count."'
        write(here, {"quiz.toml": question.encode()})
        return sheets("Ann Lee", "w", "--questions", "quiz.toml", "--test", *book)["Ann Lee"]

    code, options = set_test(27), book or ("--class", "w")
    mistaken = load(here / "w/teacher-only/class.json")
    work = HandIn("Ann Lee", None, {"1": [Try("28")]}, code).write()
    assert mark("in", {"a": work}, *options)["Ann Lee"]["Score"] == "0"
    assert set_test(28) == code
    ann = mark("in", {"a": work}, *options)["Ann Lee"]
    assert (ann["Score"], ann["Out of"]) == ("1", "1")
    corrected = load(here / "w/teacher-only/class.json")
    assert "different answers" in enrolment.absorb(corrected, mistaken)[0]


def test_pupils_are_added_renamed_dropped_and_taken_back(sheets, here, capsys):
    given = sheets("Ann Lee\nBob Ray", "w", "--lesson", 1, *BOOK)
    for change in (["--add", "Cy Day"], ["--rename", "ann lee", "Ann Ng"], ["--drop", "Bob Ray"]):
        run("book", "7B.json", *change)
    assert "Ann Ng: missing\nCy Day: missing\nDropped: Bob Ray." in capsys.readouterr().out
    now = sheets("", "w", "--lesson", 1, *BOOK)
    assert list(now) == ["Ann Ng", "Cy Day"] and now["Ann Ng"] == given["Ann Lee"]
    assert len(list((here / "w/notebooks").iterdir())) == 2
    run("book", "7B.json", "--take-back", "Bob Ray")
    again = sheets("Ann Lee\nBob Ray", "w", "--lesson", 1, *BOOK)
    assert again == now | {"Bob Ray": given["Bob Ray"]}


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        ([("Sam Lee", "")] * 2, [("Sam Lee", "11"), ("Sam Lee", "12")], "which is which"),
        ([("Sam Lee", "11"), ("Sam Lee", "12")], [("Sam Lee", "")], "which is which"),
        ([("Ann Lee", "1"), ("Bob Ray", "2")], [("Abe Orr", "1"), ("Ann Lee", "2")], "number"),
        ([("Ann Lee", "1")], [("Eve Other", "1")], "number the rows"),
    ],
)
def test_a_list_that_could_swap_two_pupils_is_refused(before, after, cause):
    with pytest.raises(DominoError, match=cause):
        enrolment.enrol(sample_class(before, 1), [Pupil(*each) for each in after])


@pytest.mark.parametrize(
    "words",
    [
        ("book", "7B.json", "--mark", "Ann Lee", "01-sheet score", "7", ""),
        ("book", "7B.json", "--mark", "Ann Lee", "01-sheet score", "nan", ""),
        ("book", "7B.json", "--mark", "Ann Lee", "02-sheet score", "1", ""),
        ("book", "7B.json", "--drop", "Nobody"),
        ("book", "7B.json", "--add", " "),
        ("mark", "nowhere", "--out", "out", "--lesson", 2, *BOOK),
        ("mark", "--out", "out", "--python", 2, *BOOK),
    ],
)
def test_a_refusal_leaves_the_book_as_it_was(sheets, here, words):
    sheets("Ann Lee", "w", "--lesson", 1, *BOOK)
    before = (here / "7B.json").read_bytes()
    with pytest.raises(DominoError):
        run(*words)
    assert (here / "7B.json").read_bytes() == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 4}, "newer version"),
        ({"format": "other"}, "not a class book"),
        ({"pupils": [{"name": 1}]}, "damaged"),
        ({"exercises": [1]}, "damaged"),
        ({"exercises": ["x"]}, "damaged"),
        ({"files": [{}]}, "damaged"),
    ],
)
def test_a_damaged_book_is_refused(change, cause):
    with pytest.raises(DominoError, match=cause):
        Book.parse(json.dumps(json.loads(sample_class(NAMES[:1]).write()) | change).encode())


@pytest.mark.slow
def test_writers_at_one_time_lose_nothing(here):
    command = [sys.executable, "-m", "domino_lessons", "book", "7B.json", "--add"]
    writers = [subprocess.Popen([*command, name], stdout=subprocess.DEVNULL) for name in NAMES]
    assert [writer.wait() for writer in writers] == [0] * len(NAMES)
    assert sorted(pupil.name for pupil in load(here / "7B.json").present) == sorted(NAMES)


def test_two_copies_of_a_book_join_with_the_later_decisions():
    school = sample_class()
    ann, bob, *_ = codes(school)
    added(school, {"x": sheet_work("Bobbie", bob)})
    home = Book.parse(school.write())
    added(school, {"a": sheet_work(NAMES[0], ann)})
    pupil = home.present[1]
    give(home, next(iter(home.files.values())), pupil.key)
    enrolment.rename(home, pupil, "Bobbie Example", "")
    mark_by_hand(home, home.present[2].key, Results(home).tasks[0], "", "2", "")
    both = Book.parse(home.write()), Book.parse(home.write())
    for each, mark in zip(both, "34", strict=True):
        mark_by_hand(each, each.present[2].key, Results(each).tasks[0], "", mark, "")
    assert "gave Zoë Specimen 4 by hand" in enrolment.absorb(*both)[0]
    assert (
        "changes the 2 that you gave Zoë" in enrolment.absorb(Book.parse(home.write()), both[0])[0]
    )
    for one, other in ((school, home), (home, school)):
        joined = Book.parse(one.write())
        enrolment.absorb(joined, other)
        assert [(row["Name"], row["Score"]) for row in added(joined, {})[1]] == [
            (NAMES[0], "6"),
            ("Bobbie Example", "6"),
            (NAMES[2], "2"),
            (NAMES[3], ""),
        ]


@pytest.mark.slow
def test_a_lessons_python_is_set_alone_and_its_marks_are_kept(mark, here):
    write(here, {"list.txt": b"Ann Lee\nBob Ray"})
    code = notebook("def pips(a, b):\n    return a + b\ncheck('00-py-pips', pips)")
    options = ("--class", "list.txt", "--python", 0, "--run-code", *BOOK)
    book = mark("in", {"Ann Lee/a.ipynb": code}, *options)
    assert [(row["Score"], row["Status"]) for row in book.values()] == [
        ("1", "handed in"),
        ("", "missing"),
    ]
    assert all("-py-" in heading for heading in book["Ann Lee"] if heading.startswith("00"))
    assert mark("in", {"Ann Lee/a.ipynb": code}, *BOOK) == book


def test_the_workbook_has_scores_first_and_text_as_text():
    group = sample_class([("=Ann", "007")])
    results = marked({"a": sheet_work("Ann", codes(group)[0], wrong=[2])}, group)[0]
    data = marked_files(results)["gradebook.xlsx"]
    scores, questions = openpyxl.load_workbook(io.BytesIO(data))
    assert [(cell.value, cell.data_type) for cell in scores[2][:4]] == [
        ("=Ann", "s"),
        ("007", "s"),
        (5, "n"),
        (6, "n"),
    ]
    assert [cell.value for cell in questions[2][2:]] == [1, 0, 1, 1, 1, 1]


def test_the_workbook_has_every_question_in_the_book_and_is_the_same_each_time():
    book, name = sample_class([NAMES[0]], 1), "<r><t>Ann</r>"
    added(book, {"a": sheet_work(NAMES[0], codes(book)[0], wrong=[2])})
    book.deal(Sheet(2), book.present)
    enrolment.rename(book, book.present[0], name, "")
    results = added(book, {"b": sheet_work(NAMES[0], codes(book)[0], wrong=[1])})[0]
    data = marked_files(results)["gradebook.xlsx"]
    row = [cell.value for cell in openpyxl.load_workbook(io.BytesIO(data))["Questions"][2]]
    assert [task.name for task in results.shown] == ["02-sheet"]
    assert row[0].strip() == name and row[2:] == [1, 0, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1]
    assert data == marked_files(results)["gradebook.xlsx"]


def test_a_class_file_is_just_a_list_for_exercises_with_a_book_too(sheets, mark):
    sheets("Ann Lee\nBob Ray", "w", "--lesson", 9)
    files = {"a": exercises("Ann Lee")}
    book = mark("in", files, "--class", "w", *BOOK)
    assert book == mark("in", files, "--class", "w") and book["Ann Lee"]["Score"] == "2"


def test_a_folder_with_one_pupils_zip_keeps_its_name(mark):
    book = mark("in", {"Ann Lee.zip": zipped({"a.ipynb": notebook("# 09-py-runs")})}, *BOOK)
    assert list(book) == ["Ann Lee"]


def test_the_canvas_files_have_no_empty_mark(sheets, mark, here):
    canvas = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Essay (1)\nPoints Possible,,,,,10\n"
        '"Lee, Ann",11,007,ann,7B,9\n"Ray, Bob",12,008,bob,7B,\n"Day, Cy",13,009,cy,7B,'
    )
    ann, bob, _ = sheets(canvas, "w", "--lesson", 1, *BOOK).values()
    files = {"a": sheet_work("Ann Lee", ann, wrong=[1]), "b": sheet_work("Bob Ray", bob)}
    mark("in", files | {"c": exercises("Ann Lee"), "d": exercises("Guest")}, "--lesson", 9, *BOOK)
    assert (here / "out/upload-to-canvas.csv").read_text("utf-8").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Lesson 1 sheet",
        "Points Possible,,,,,6",
        '"Lee, Ann",11,007,ann,7B,5',
        '"Ray, Bob",12,008,bob,7B,6',
    ]
    second = (here / "out/upload-to-canvas-2.csv").read_text("utf-8").splitlines()
    assert second[2:] == ['"Lee, Ann",11,007,ann,7B,2']


def test_a_canvas_list_finds_the_pupils_of_the_schools_own_list(sheets, mark, here, capsys):
    code = sheets("Name,ID\nAnn Lee,007", "w", "--lesson", 1, *BOOK)["Ann Lee"]
    canvas = 'Student,ID,SIS User ID,Section\n"Lee, Ann",11,007,7B'
    for _ in range(2):
        assert sheets(canvas, "w", "--lesson", 1, *BOOK) == {"Lee, Ann": code}
    assert "Added" not in capsys.readouterr().out
    assert mark("in", {"a": sheet_work("Ann Lee", code)}, *BOOK)["Lee, Ann"]["Id"] == "'007"
    assert '"Lee, Ann",11,007,7B,6' in (here / "out/upload-to-canvas.csv").read_text("utf-8")


def test_a_whole_sheets_mark_is_not_that_of_the_exercise_with_its_name(sheets, mark):
    sheets("Ann Lee", "w", "--lesson", 3, *BOOK)
    mark("in", {"a": exercises("Ann Lee", lesson=3)}, "--lesson", 3, *BOOK)
    run("book", "7B.json", "--mark", "Ann Lee", "03-sheet score", 4, "")
    run("book", "7B.json", "--mark", "Ann Lee", "03-sheet", 1, "")
    row = mark("none", {}, *BOOK)["Ann Lee"]
    assert (row["03-sheet score"], row["03-sheet"]) == ("4", "1")
    with pytest.raises(DominoError, match="It has 03-exercises score and 03-sheet score"):
        run("book", "7B.json", "--mark", "Ann Lee", "03-exercises", 1, "")


@pytest.mark.parametrize(
    ("options", "column"), [(["--test"], "test"), (["--seed", "resit"], "resit")]
)
def test_work_marked_alone_does_not_overwrite_another_column(sheets, mark, here, options, column):
    canvas = 'Student,ID,Section\n"Lee, Ann",11,7B\n"Ray, Bob",12,7B\n"Day, Cy",13,7B'
    code = sheets(canvas, "w", "--lesson", 1, *options)["Lee, Ann"]
    mark("in", {"a": sheet_work("Ann Lee", code)}, "--class", "w")
    assert f"Lesson 1 sheet - {column}" in rows((here / "out/upload-to-canvas.csv").read_bytes())[0]
    assert "Missing: Ray, Bob; Day, Cy." in (here / "out/report.html").read_text("utf-8")


def test_the_moodle_file_has_only_pupils_whom_moodle_knows(sheets, mark, here, capsys):
    moodle = (
        "First name,Last name,ID number,Institution,Department,Email address\n"
        "Ann,Lee,007,,,ann@example.org\nBob,Ray,008,,,bob@example.org"
    )
    sheets(moodle, "w", "--lesson", 1, *BOOK)
    run("book", "7B.json", "--add", "Cy Day")
    given = sheets("", "w", "--lesson", 1, *BOOK)
    mark("in", {name: sheet_work(name, given[name]) for name in ("Ann Lee", "Cy Day")}, *BOOK)
    assert rows((here / "out/upload-to-moodle.csv").read_bytes()) == [
        {"ID number": "007", "Lesson 1 sheet": "6"}
    ]
    assert "for want of an id: Cy Day." in capsys.readouterr().out


PICK = st.integers(0, 99)
SOME = st.sets(st.integers(1, 6))


class Term(RuleBasedStateMachine):
    """No mark or code changes unless that pupil's work or the teacher changed it."""

    def __init__(self):
        super().__init__()
        self.book = sample_class(NAMES[:2], 1)
        self.right = {}  # The questions that each pupil has handed in right, by key and code.
        self.by_hand, self.sent, self.given = {}, [], set()
        self.copy = self.book.write()

    def pupil(self, pick):
        return list(self.book.pupils.values())[pick % len(self.book.pupils)]

    def copies(self):
        return [copy for entry in self.book.sheets for copy in entry.copies]

    def receive(self, files):
        self.book.receive(collect_uploads(files))

    @rule(name=st.sampled_from(NAMES))
    def add_a_pupil_or_a_namesake(self, name):
        enrolment.add(self.book, name)

    @rule(pick=PICK, name=st.sampled_from([*NAMES, "Eve Other"]))
    def rename(self, pick, name):
        enrolment.rename(self.book, self.pupil(pick), name, "")

    @rule(pick=PICK)
    def drop_or_take_back(self, pick):
        enrolment.drop(self.pupil(pick), not self.pupil(pick).dropped)

    @rule(seed=st.sampled_from(["", "resit"]))
    def deal(self, seed):
        self.book.deal(Sheet(1, seed=seed), self.book.present)

    @rule(pick=PICK, wrong=SOME, blank=SOME, day=st.integers(1, 28))
    def hand_in(self, pick, wrong, blank, day):
        copy = self.copies()[pick % len(self.copies())]
        if not (pupil := self.book.pupils[copy.pupil]).dropped:
            self.sent.append(sheet_work(pupil.name, copy.code, wrong=wrong, blank=blank, day=day))
            self.receive({"answers.json": self.sent[-1]})
            self.right.setdefault((pupil.key, copy.code), set()).update(
                {*range(1, 7)} - wrong - blank
            )

    @precondition(lambda self: self.sent)
    @rule()
    def choose_every_file_again(self):
        self.receive({f"{number}.json": data for number, data in enumerate(self.sent)})

    @rule(pick=PICK, day=st.integers(1, 3))
    def stray_work_comes(self, pick, day):
        code = self.copies()[pick % len(self.copies())].code
        other = sheet_work(NAMES[0], replace(code, level=2), day=day)
        self.receive(
            {"a": sheet_work("A Stranger", code, day=day), "b": other, "c": exercises("X")}
        )

    @rule(pick=PICK, mark=st.sampled_from(["", "0", "4"]))
    def mark_by_hand(self, pick, mark):
        mark_by_hand(self.book, self.pupil(pick).key, Results(self.book).tasks[0], "", mark, "")
        self.by_hand[self.pupil(pick).key] = mark

    @rule()
    def download_a_copy(self):
        self.copy = self.book.write()

    @rule()
    def open_the_old_copy(self):
        enrolment.absorb(self.book, Book.parse(self.copy))

    @invariant()
    def marks_and_codes_hold_across_a_restart(self):
        self.book = Book.parse(self.book.write())
        given = {(copy.pupil, copy.code) for copy in self.copies()}
        assert self.given <= given and len(given) == len(self.copies())
        self.given = given
        first = {copy.code for copy in self.book.sheets[0].copies}
        for row in Results(self.book).pupils:
            key = row.person.pupil.key
            scores = {
                code in first: len(right) for (k, code), right in self.right.items() if k == key
            }
            if self.by_hand.get(key):
                scores[True] = int(self.by_hand[key])
            assert row.person.doubt or row.score == max(scores.values(), default=None)


TestTerm = pytest.mark.slow(Term.TestCase)
TestTerm.settings = settings(max_examples=25, stateful_step_count=25)
