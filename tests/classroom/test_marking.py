"""From a heap of files to a gradebook."""

import html
import json
import re
from dataclasses import replace

import pytest
from classroom_samples import (
    NAMES,
    codes,
    copies,
    exercises,
    marked,
    notebook,
    problems,
    rows,
    run,
    sample_class,
    sheet_work,
    unplaced,
    write,
)
from hypothesis import given
from hypothesis import strategies as st

from domino_lessons import DominoError
from domino_lessons.classroom.marking.reports import marked_files
from domino_lessons.classroom.sheets.own_sheet import read_own_sheet
from domino_lessons.classroom.sheets.printing import files_for
from domino_lessons.classroom.spreadsheet import zipped
from domino_lessons.questions.kinds import build

GROUP = sample_class()
ANN, BOB, ZOE, DEE = codes(GROUP)
PYTHON = notebook('check("09-py-runs", runs)')


def edited(data, **changes):
    return json.dumps(json.loads(data) | changes).encode()


def with_questions(spec):
    """A class whose first pupil has one question six times."""
    book = sample_class(NAMES[:1])
    book.sheets[0].copies = [replace(copies(book)[0], specs=[spec] * 6)]
    return book


def a_class():
    return {
        "a.json": sheet_work(NAMES[0], ANN, wrong=[3], blank=[6]),
        "b.json": sheet_work(NAMES[1], BOB, mended=[3]),
        "z.json": sheet_work(NAMES[2], ZOE, wrong=[1, 2, 4, 5, 6], blank=[3]),
    }


def test_wrong_unanswered_and_missing_all_differ():
    results, book = marked(a_class(), GROUP)
    assert [row["Name"] for row in book] == NAMES
    assert [book[0][f"09-sheet-{n}"] for n in range(1, 7)] == ["1", "1", "0", "1", "1", ""]
    assert [(row["Status"], row["Score"], row["Right first time"]) for row in book] == [
        ("handed in", "4", "4"),
        ("handed in", "6", "5"),
        ("handed in", "0", "0"),
        ("missing", "", ""),
    ]
    assert str(results.findings[0]) == "2 of 3 counted a double run once"


def test_the_first_try_can_be_the_one_marked():
    bob = marked(a_class(), GROUP, counting="first")[1][1]
    assert (bob["Score"], bob["09-sheet-3"], bob["Try marked"]) == ("5", "0", "first")


def test_the_report_leads_with_mistakes_and_feedback_is_private():
    files = marked_files(marked(a_class())[0])
    lead = files["report.html"].decode().partition("Question by question")[0]
    example = lead.partition("2 of 3 counted a double run once")[2]
    assert "<svg" in example and "lesson 9, “Double runs”" in example
    own = files["feedback/Ann-Sample-feedback.html"].decode()
    assert "4 of 6" in own and "Double runs" in own and "Bob" not in own


def test_a_stored_verdict_is_ignored():
    forged = {"1": [{"answer": "99", "right": True}], "2": [{"answer": "1/0", "right": True}]}
    data = edited(sheet_work("Ann", ANN), answers=forged, score=6)
    assert marked({"a.json": data})[1][0]["Score"] == "0"


def test_the_class_files_own_questions_are_the_ones_marked():
    swapped = with_questions({"kind": "pips", "hand": "6-6"})
    data = edited(sheet_work(NAMES[0], ANN), answers={"1": [{"answer": "12"}]})
    assert marked({"a.json": data}, swapped)[1][0]["Score"] == "1"


def test_a_file_that_was_not_set_changes_no_total():
    other = copies(sample_class(lesson=2))[3]
    strays = {
        "sheet.json": sheet_work(other.name, other.code),
        "exercises.json": exercises(NAMES[0]),
        "own code.json": sheet_work(NAMES[3], replace(DEE, level=2)),
    }
    results, book = marked(a_class() | strays, GROUP)
    assert [row["Score"] for row in book] == ["4", "6", "0", ""]
    assert {row["Out of"] for row in book} == {"6"}
    assert {
        path for path, cause in problems(results).items() if "not set" in cause
    } == strays.keys()
    ann = marked(a_class() | strays, GROUP, exercises=["09-exercises"])[1][0]
    assert (ann["09-sheet score"], ann["09-exercises score"], ann["Score"]) == ("4", "2", "6")


@pytest.mark.parametrize("name", ["class.json", "list.txt"])
def test_with_no_sheet_handed_in_a_class_file_or_a_plain_list_says_who_is_missing(tmp_path, name):
    files = {"in/a": exercises(NAMES[0]), "class.json": GROUP.write()}
    if name == "class.json":
        files["in/b"] = exercises(NAMES[1], at="2", lesson=2)
    write(tmp_path, files | {"list.txt": "\n".join(NAMES).encode()})
    run("mark", tmp_path / "in", "--out", tmp_path / "out", "--class", tmp_path / name)
    book = rows((tmp_path / "out/gradebook.csv").read_bytes())
    assert [(row["Score"], row["Status"]) for row in book[1:]] == [("", "missing")] * 3
    assert book[0]["Score"] == "2" and "09-sheet-1" not in book[0]
    assert {row["Sheet code"] for row in book} == {""}


def test_a_term_has_a_score_for_each_sheet_and_the_better_sitting_counts():
    resit, earlier = sample_class(NAMES[:1], seed="resit"), sample_class(lesson=2)
    files = a_class() | {
        "resit.json": sheet_work(NAMES[0], codes(resit)[0], wrong=[1], day=9),
        "earlier.json": sheet_work(NAMES[1], codes(earlier)[1], blank=[1, 2, 3]),
    }
    results, book = marked(files, GROUP, resit, earlier)
    headings = ("02-sheet score", "09-sheet score", "09-sheet(resit) score", "Score", "Out of")
    assert [[row[heading] for heading in headings] for row in book[:2]] == [
        ["", "4", "5", "5", "12"],
        ["3", "6", "", "9", "12"],
    ]
    assert not problems(results) and not unplaced(results)


def test_mixed_levels_are_one_piece_of_work():
    easy, hard = sample_class(NAMES[:1]), sample_class(NAMES[1:2], level=2)
    files = {p.name: sheet_work(p.name, p.code) for p in copies(easy) + copies(hard)}
    assert [(r["Score"], r["Out of"]) for r in marked(files, easy, hard)[1]] == [("6", "6")] * 2


@pytest.mark.parametrize(
    ("counting", "said"), [("first", "right {} You answered {}."), ("last", "not right {}")]
)
def test_feedback_quotes_the_try_that_was_marked(counting, said):
    question = build(copies(GROUP)[0].specs[3])
    tries = [{"answer": question.answer}, {"answer": "97"}]
    data = edited(sheet_work(NAMES[0], ANN), answers={"4": tries})
    page = feedback_text(marked({"a": data}, counting=counting)[0])
    assert f"Question 4: {said.format(question.prompt, question.answer)}" in page
    assert ("You answered “97”" in page) == (counting == "last")


def test_feedback_gives_fifteens_as_sums():
    spec = {"kind": "find", "what": "fifteen", "five": "5-0 6-4 4-1 1-0 2-0"}
    group = with_questions(spec)
    data = edited(sheet_work(NAMES[0], ANN), answers={"1": [{"answer": "5-0 6-4"}]})
    page = feedback_text(marked({"a": data}, group)[0])
    assert "You answered “10 + 5”" in page and "The answer is 10 + 5; 10 + 5." in page


def feedback_text(results):
    page = marked_files(results)["feedback-to-print.html"].decode()
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


def test_a_damaged_file_is_not_nothing():
    cut = sheet_work(NAMES[3], DEE)[:150]
    results, book = marked(a_class() | {"lesson-09-sheet-Dee-Dummy.json": cut}, GROUP)
    assert book[3]["Status"] == "unreadable"
    assert "Could not be read: Dee Dummy." in results.summary and "Missing" not in results.summary


def test_an_unplaced_file_is_not_counted_as_a_pupil_and_is_listed_once():
    results, book = marked(a_class() | {"x.json": sheet_work("Deedee", DEE)}, GROUP)
    assert results.summary == (
        "Marked the work of 3 pupils. Missing: Dee Dummy. Files unplaced: 1."
    )
    assert book[4]["Notes"].count("code of Dee Dummy") == 1 and not results.register.notes


def answering(*tries):
    """Ann's hand-in, with tries at question 1. Each is whether it is right, and its time."""
    right = build(copies(GROUP)[0].specs[0]).answer
    given = [{"answer": right if is_right else "99", "at": at} for is_right, at in tries]
    return edited(sheet_work(NAMES[0], ANN), answers={"1": given})


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("one", "other", "score", "first_time", "noted"),
    [
        ([(False, "2036")], [(False, "2036"), (True, "2026")], "1", "0", False),
        ([(True, "2036")], [(True, "2036"), (False, "2026")], "0", "1", False),
        ([(False, "2036")], [(True, "2026")], "1", "0", True),
        ([(False, "1"), (True, "2")], [(False, "1"), (False, "3")], "1", "0", True),
        ([(True, "1"), (False, "2")], [(False, "2"), (True, "1")], "1", "0", False),
    ],
)
def test_tries_are_merged_without_a_clock(order, one, other, score, first_time, noted):
    files = dict(zip("ab", [answering(*one), answering(*other)][::order], strict=True))
    results, (ann, *_) = marked(files, GROUP)
    assert (ann["Score"], ann["Right first time"]) == (score, first_time)
    assert ("disagree on 09-sheet-1" in ann["Notes"]) == noted and not problems(results)


@pytest.mark.parametrize("classes", [(), (GROUP,)], ids=["no list", "list"])
def test_two_halves_make_a_whole_and_a_second_download_is_silent(classes):
    school = sheet_work(NAMES[0], ANN, blank=[4, 5, 6])
    home = sheet_work(NAMES[0], ANN, blank=[1, 2, 3], day=2)
    results, (ann, *_) = marked({"a.json": school, "b.json": home, "b (1).json": home}, *classes)
    assert (ann["Score"], ann["Out of"], ann["Notes"]) == ("6", "6", "")
    assert not problems(results) and not unplaced(results)


def test_a_test_is_marked_on_its_last_try_and_is_no_resit_of_the_practice():
    test = sample_class(test=True)
    files = {"a": sheet_work(NAMES[0], ANN), "t": sheet_work(NAMES[0], codes(test)[0], mended=[1])}
    ann = marked(files, GROUP, test, counting="first")[1][0]
    assert (ann["09-sheet(test) score"], ann["Score"], ann["Out of"]) == ("6", "12", "12")
    again = files | {"u": sheet_work(NAMES[0], codes(test)[0], day=2)}
    assert unplaced(marked(again, GROUP, test)[0]).keys() == {"t", "u"}


def test_work_that_never_came_is_called_missing_in_feedback():
    results = marked(a_class(), GROUP, sample_class(lesson=2))[0]
    assert "Lesson 2 sheet: missing" in feedback_text(results)


def test_the_key_gives_a_chance_as_a_decimal_too():
    # Five of the 21 unseen tiles are twos, so two tiles miss them with chance 16/21 of 15/20.
    hand = "3-2 2-2 6-6 5-3 1-0 5-5 3-1"
    group = with_questions({"kind": "chance_of_none", "hand": hand, "number": 2, "size": 2})
    key = files_for(group, group.sheets[0])["teacher-only/key.html"]
    assert "4/7 (0.571)" in key.decode().partition("Worked key")[0]


@pytest.mark.parametrize("why", [{}, {"why": "Seven are doubles."}])
def test_feedback_gives_a_teachers_answer_once(why):
    group = with_questions({"kind": "number", "prompt": "What chance?", "answer": "7/28"} | why)
    said = feedback_text(marked({"a": edited(sheet_work(NAMES[0], ANN), answers={})}, group)[0])
    assert said.count("The answer is") == 6 and said.count("Seven are doubles.") == 6 * len(why)


def test_a_resit_adds_nothing_to_the_title():
    own = read_own_sheet(b'title = "Quiz"\n[a]\nrecipe = "pips"', "quiz.toml")
    sittings = [sample_class(lesson=None, own=own, seed=seed) for seed in ("", "resit")]
    assert b"<title>Class report. Quiz<" in marked_files(marked({}, *sittings)[0])["report.html"]


def test_a_run_is_not_written_as_a_sum():
    group = with_questions({"kind": "find", "what": "run", "five": "3-0 4-0 5-0 6-6 1-0"})
    data = edited(sheet_work(NAMES[0], ANN), answers={})
    assert "The answer is 3, 4, 5." in feedback_text(marked({"a": data}, group)[0])


def test_exercises_and_sheets_share_a_row():
    files = {"1": exercises("Ann"), "2": sheet_work("ann", ANN), "3": exercises("Bob")}
    ann, bob = marked(files)[1]
    assert (ann["Score"], ann["Status"]) == ("8", "handed in")
    assert (bob["Score"], bob["Status"]) == ("2", "part missing")
    assert "same instant as Bob" in ann["Notes"]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", "007"])
def test_a_name_is_never_a_formula(name):
    files = marked_files(marked({"a": sheet_work(name, ANN)})[0])
    assert files["gradebook.csv"].startswith(b"\xef\xbb\xbf")
    assert rows(files["gradebook.csv"])[0]["Name"] == f"'{name}"


def test_names_answers_and_file_names_stay_text():
    data = edited(sheet_work("<script>\ud800", ANN), answers={"1": [{"answer": "<script>\ud800"}]})
    files = marked_files(marked({"a": data, "<script>": b""})[0])
    assert not any(b"<script>" in page for name, page in files.items() if name.endswith(".html"))
    assert b"&lt;script&gt;" in files["report.html"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_hand_in_saved_by_an_editor(encoding):
    data = sheet_work(NAMES[2], ZOE).decode().replace("\n", "\r\n").encode(encoding)
    assert [(r["Name"], r["Score"]) for r in marked({"z.txt": data})[1]] == [(NAMES[2], "6")]


@pytest.mark.slow
def test_no_bad_file_stops_the_batch(tmp_path):
    good = sheet_work("Ann", ANN)
    bad = {
        "empty.json": (b"", "empty"),
        "cut.json": (good[:200], "cut short"),
        "photo.png": (b"\x89PNG\0\1", "not a hand-in"),
        "list.json": (b"[1]", "not a hand-in"),
        "deep.json": (b"[" * 100_000, "damaged"),
        "lists.json": (b"[" + b"[]," * 1_100_000 + b"[]]", "not a hand-in"),
        "ansi.json": (good.replace(b"Ann", "Zoë".encode("cp1252")), "encoding"),
        "newer.json": (edited(good, version=2), "newer version"),
        "code.json": (edited(good, code="1234-5678"), "not a sheet code"),
        "shape.json": (edited(good, answers=[]), "“answers”"),
        "huge.json": (b" " * 30_100_000, "over 30 MB"),
        "torn.zip": (zipped({"a": good})[:50], "damaged zip"),
        "other.ipynb": (notebook("x = 1"), "none of the course's"),
        "sheet.ipynb": (notebook(f'my_sheet("{ANN}")'), "Download my answers"),
        "python.ipynb": (PYTHON, "--run-code"),
        "class.json": (GROUP.write(), "class file"),
    }
    files = {name: data for name, (data, _) in bad.items()} | {"__MACOSX/._a": b"x"}
    files["../../escape.zip"] = zipped({"/also/../out.json": good})
    write(tmp_path, {"in/work.zip": zipped(files)})
    run("mark", tmp_path / "in/work.zip", "--out", tmp_path / "in/out")
    outside = [p for p in tmp_path.rglob("*") if p.is_file() and "out" not in p.parts[-3:-1]]
    assert outside == [tmp_path / "in/work.zip"]
    assert rows((tmp_path / "in/out/gradebook.csv").read_bytes())[0]["Score"] == "6"
    causes = problems(marked({"work.zip": zipped(files)})[0])
    assert causes.keys() == bad.keys()
    assert [name for name, (_, cause) in bad.items() if cause not in causes[name]] == []


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=9),
    lambda inner: (
        st.lists(inner, max_size=6)
        | st.dictionaries(st.sampled_from(["1", "answer", "hints", "at"]), inner)
    ),
    max_leaves=8,
)


@pytest.mark.slow
@given(st.sampled_from(["version", "name", "code", "draws", "made", "answers", "lesson"]), JSON)
def test_a_mangled_hand_in_is_marked_or_listed(field, value):
    results, book = marked({"a": edited(sheet_work("Ann", ANN), **{field: value})})
    assert len(book) + len(problems(results)) == 1


def test_marking_again_keeps_the_teachers_changes(tmp_path, capsys):
    work = write(tmp_path / "work", a_class())
    write(tmp_path, {"class.json": GROUP.write()})
    out = work / "marked"
    run("mark", work, "--out", out)
    said = capsys.readouterr()
    assert "2 of 3 counted a double run once" in said.out and "100%" in said.err
    write(out, {"gradebook.csv": b"my changes"})
    run("mark", work, "--out", out, "--class", tmp_path / "class.json")
    assert "Marked the work of 3 pupils. Missing: Dee Dummy.\n" in capsys.readouterr().out
    assert (out / "earlier/1/gradebook.csv").read_bytes() == b"my changes"
    run("mark", work / "a.json", "--out", out)
    assert [path.name for path in (out / "feedback").iterdir()] == ["Ann-Sample-feedback.html"]
    assert (out / "earlier/2/feedback/Bob-Example-feedback.html").exists()


def test_with_nothing_to_mark_nothing_is_written(tmp_path):
    for place, cause in ((tmp_path, "no files"), (tmp_path / "nowhere", "no folder or zip")):
        with pytest.raises(DominoError, match=cause):
            run("mark", place, "--out", tmp_path / "out")
    with pytest.raises(DominoError, match="nothing to mark"):
        run("mark", write(tmp_path, {"a.json": b""}), "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_namesakes_can_be_told_apart_in_the_report_and_the_feedback():
    group = sample_class(["Sam Sample"] * 2)
    one, other = copies(group)
    work = {"a": sheet_work(one.name, one.code), "b": sheet_work(other.name, other.code, wrong=[3])}
    files = marked_files(marked(work, group)[0])
    lead = files["report.html"].decode().partition("Question by question")[0]
    assert other.label in lead and one.label not in lead
    assert one.label in files["feedback/Sam-Sample-no-1-feedback.html"].decode()
