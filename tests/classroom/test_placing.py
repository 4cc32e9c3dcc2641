"""Whose work each file is, and how a teacher settles a doubt."""

import pytest
from classroom_samples import (
    NAMES,
    added,
    codes,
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

from domino_lessons import DominoError
from domino_lessons.classroom.marking.placing import give_to_typed
from domino_lessons.classroom.spreadsheet import zipped

GROUP = sample_class()
ANN, BOB, ZOE, DEE = codes(GROUP)
FILE = "09_runs_and_the_whole_hand.ipynb"
LAYOUTS = {
    "Moodle": "{n}_10{i}_assignsubmission_file/{f}",
    "Moodle, flat": "{n}_10{i}_assignsubmission_file_{f}",
    "Moodle, anonymous": "Participant_10{i}_assignsubmission_file_/{f}",
    "Canvas": "{joined}_{late}10{i}_5{i}{k}_{f}",
    "Canvas, anonymous": "{late}anon_Qx{letter}zz_5{i}{k}_{f}",
    "Canvas, by number": "{late}10{i}_5{i}{k}_{f}",
    "Blackboard": "Week 3_user{i}_attempt_2001-01-0{i}-10-00-00_{f}",
    "Brightspace": "1100{i}-22 - {n} - Oct {k}, 2001 926 PM - {f}",
    "Brightspace, in folders": "1100{i}-22 - {n} - Oct {k}, 2001 926 PM/{f}",
    "Teams": "Submitted files/{n}/Week 3/Version {k}/{f}",
    "a course folder": "{n}/{folder}{f}",
    "a zip each": "{n}.zip/{f}",
    "two classes": "Set {letter2}/{n}/{f}",
    "a folder for each kind": "kind {k}/{n}/{f}",
    "a short folder": "p{i}/{f}",
    "a number in front": "s100{i}_{f}",
    "a year in front": "2001_001_{n}_{f}",
    "Google Classroom": "{f} - {n}",
}


def python(name):
    return notebook(f"# 09-py-runs {name}")


def path_of(layout, i, name, file):
    k = 1 + (file == FILE)
    return LAYOUTS[layout].format(
        n=name, i=i, k=k, f=file, letter="a7c8"[i], letter2="AB"[i % 2],
        joined="".join(reversed(name.lower().split())), late="LATE_" * (i == 1),
        folder="exercises/" * (k == 2),
    )  # fmt: skip


def notebooks_by_row(files, *classes):
    """For each row with a notebook, the name written in that notebook."""
    options = {"exercises": ["09-exercises"]}
    return [
        (person.pupil.name, *(each.cells[0].removeprefix("# 09-py-runs ") for each in notebooks))
        for person in marked({"all.zip": zipped(files)}, *classes, **options)[0].register.people
        if (notebooks := [file.work for file in person.files if hasattr(file.work, "cells")])
    ]


def in_doubt(files, *classes):
    return unplaced(marked(files, *classes, exercises=["09-exercises"])[0])


def scores(files, *classes, **options):
    results, book = marked(files, *classes, **options)
    return [(row["Name"], row["Score"]) for row in book if row["Score"]], unplaced(results)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_notebook_joins_its_pupils_hand_in(layout):
    files = {}
    for i, name in enumerate(NAMES):
        files[path_of(layout, i, name, "answers.json")] = exercises(name, at=str(i))
        files[path_of(layout, i, name, FILE)] = python(name)
    assert notebooks_by_row(files) == [(name, name) for name in sorted(NAMES)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("classes", [(), (GROUP,)], ids=["no list", "list"])
def test_notebooks_alone_each_get_a_row(layout, classes):
    files = {path_of(layout, i, name, FILE): python(name) for i, name in enumerate(NAMES)}
    found = notebooks_by_row(files, *classes)
    assert sorted(row[1:] for row in found) == [(name,) for name in sorted(NAMES)]
    if "{n}" in LAYOUTS[layout] or (classes and layout == "Canvas"):
        assert all(row == owner for row, owner in found)


@pytest.mark.parametrize("layout", ["{n}_10{i}_assignsubmission_file/a.ipynb", "{u}.ipynb"])
@pytest.mark.parametrize("listed", [[], ["Ann Lee"], ["Mary Ann Lee"], ["Ann Lee", "Mary Ann Lee"]])
def test_a_name_inside_a_name_is_another_pupil(layout, listed):
    both = ["Ann Lee", "Mary Ann Lee"]
    files = {layout.format(n=n, u=n.replace(" ", "_"), i=i): python(n) for i, n in enumerate(both)}
    classes = [sample_class(listed)] if listed else []
    assert sorted(notebooks_by_row(files, *classes)) == [(name, name) for name in both]


@pytest.mark.parametrize("classes", [(), (sample_class(["Sam Lee", *NAMES]),)])
@pytest.mark.parametrize(
    "layout", ["Sam Lee_10{}_assignsubmission_file/a.ipynb", "Set {}/Sam Lee/a.ipynb"]
)
def test_namesakes_notebooks_are_not_merged(layout, classes):
    files = {layout.format(i): python(i) for i in (1, 2)}
    assert sorted(row[1:] for row in notebooks_by_row(files, *classes)) == [("1",), ("2",)]
    files |= {f"Set {i}/{NAMES[i]}/a.ipynb": python(i) for i in (1, 2)}
    assert in_doubt(files, *classes).keys() == {layout.format(i) for i in (1, 2)}


@pytest.mark.parametrize("layout", ["Sam Lee_10{}_file/{}", "1100{}-22 - Sam Lee - Oct 1 - {}"])
def test_a_namesakes_notebook_does_not_join_a_hand_in(layout):
    other = layout.format(2, "b.ipynb")
    results, book = marked({layout.format(1, "a.json"): exercises("Sam Lee"), other: python(2)})
    assert len(book) == 2 and list(unplaced(results)) == [other]


def test_one_account_may_hand_in_to_two_assignments():
    files = {
        "11001-22 - Sam Lee - Oct 1 - a.json": exercises("Sam Lee"),
        "11001-23 - Sam Lee - Oct 2 - b.ipynb": python(1),
    }
    results, book = marked(files)
    assert len(book) == 1 and not unplaced(results)


@pytest.mark.parametrize("classes", [(), (GROUP,)], ids=["no list", "list"])
@pytest.mark.parametrize(
    "paths",
    [
        ("anon_x7Kp2_501_a.json", f"anon_b3Rtq_502_{FILE}", "anon_QrStu_503_a.json"),
        (
            "Submitted files/Ann Sample/Week 3/Version 1/a.json",
            "Submitted files/Eve Other/Week 3/Version 1/b.ipynb",
            "Working files/Bob Example/Week 3/a.json",
        ),
    ],
    ids=["Canvas, anonymous", "Teams"],
)
def test_a_strangers_notebook_does_not_join_the_nearest_hand_in(paths, classes):
    works = exercises(NAMES[0]), python("Eve"), exercises(NAMES[1], at="2")
    [(row, _)] = notebooks_by_row(dict(zip(paths, works, strict=True)), *classes)
    assert row in ("b3Rtq", "Eve Other")


def test_brackets_do_not_halve_a_name():
    files = {f"{name}/{FILE}": python(1) for name in ("Li (Lily) Wu", "Ann Lee (9B)")}
    assert notebooks_by_row(files) == [("Ann Lee", "1"), ("Li Lily Wu", "1")]
    assert notebooks_by_row(files, sample_class(["Wu, Li (Lily)"]))[0] == ("Wu, Li (Lily)", "1")


def test_one_pupils_name_that_is_part_of_the_code_owners_is_unplaced():
    group = sample_class(["Ann Lee", "Mary Ann Lee"])
    book = marked({"a": sheet_work("Ann Lee", codes(group)[1])}, group)[1]
    assert [row["Score"] for row in book] == ["", "", "6"]


def test_versions_of_a_notebook_share_a_row_but_numbered_downloads_do_not():
    files = {f"{name}/Version {n}/{FILE}": python(n) for name, n in [("A", 1), ("A", 2), ("B", 3)]}
    assert notebooks_by_row(files) == [("A", "1", "2"), ("B", "3")]
    files = {FILE: python(1), FILE.replace(".", " (1)."): python(2)}
    assert len(notebooks_by_row(files)) == len(unplaced(marked(files)[0])) == 2


def test_loose_notebooks_that_share_only_a_word_are_not_merged():
    files = {f"final - {name}.ipynb": python(name) for name in NAMES[:2]} | {"Cy.ipynb": python(3)}
    assert sorted(len(row) for row in notebooks_by_row(files)) == [2, 2, 2]


def test_an_id_in_the_path_finds_a_pupil_or_tells_namesakes_apart():
    group = sample_class([("Sam Lee", "s1001"), ("Sam Lee", "s1002"), ("Ann Sample", "s1003")])
    files = {"Sam Lee_s1002/a.ipynb": python(2), "s1003/a.ipynb": python(3)}
    people = marked(files, group, exercises=["09-python"])[0].register.people
    assert [bool(person.files) for person in people] == [False, True, True]


@pytest.mark.parametrize(
    ("layout", "numbers", "are_ids"),
    [
        ("{}/a.ipynb", (1001, 1002, 4418), True),
        ("week3_{}.ipynb", (1001, 1002), True),
        ("Week 3_{}_attempt_2001-01-01_a.ipynb", (1001, 1002), True),
        ("{}/a.ipynb", (1002, 4417, 4418), False),
        ("Participant_{}_assignsubmission_file/a.ipynb", (1001, 1002), False),
        ("{}_5501_a.ipynb", (1001, 1002), False),
    ],
)
def test_an_anonymous_number_is_no_id(layout, numbers, are_ids):
    group = sample_class([("Ann Sample", "1001"), ("Bob Sample", "1002")])
    doubts = in_doubt({layout.format(n): python(n) for n in numbers}, group)
    if are_ids:
        assert doubts.keys() <= {layout.format(4418)}
    else:
        assert len(doubts) == len(numbers)
        assert "1002 is the id of Bob Sample, but perhaps by chance" in doubts[layout.format(1002)]


@pytest.mark.parametrize("classes", [(), (GROUP,)], ids=["no list", "list"])
@pytest.mark.parametrize("path", [FILE, "mine.ipynb", f"in/{FILE}"])
def test_a_lone_notebook_beside_a_lone_hand_in_is_asked_about(path, classes):
    hand_in = "in/" * path.startswith("in/") + "lesson-09-exercises-Ann-Sample.json"
    assert list(in_doubt({hand_in: exercises(NAMES[0]), path: python(1)}, *classes)) == [path]


def test_two_pupils_may_hand_in_the_same_notebook():
    files = {f"{name}/{FILE}": python("same") for name in NAMES[:2]}
    assert notebooks_by_row(files, GROUP) == [(name, "same") for name in NAMES[:2]]


def test_receipts_indexes_and_model_answers_are_passed_over():
    start = "HW_ann_attempt_2001-01-01"
    files = {
        f"{start}_a.json": exercises("Ann"),
        f"{start}.txt": b"Name: Ann",
        "index.html": b"<html>",
        "submission_metadata.yml": b"a: {}",
        f"Bob/exercises/{FILE}": python("own"),
        f"Bob/solutions/{FILE}": python("model"),
        f"Bob/notebooks/{FILE}": notebook("def runs(hand): ..."),
        f"Cy/exercises/{FILE}": python("own"),
        f"Cy/notebooks/{FILE}": python("project"),
        "Dee/essay.txt": b"Words",
    }
    assert notebooks_by_row(files) == [("Bob", "own"), ("Cy", "own", "project")]
    assert [path for path, cause in problems(marked(files)[0]).items() if "not a" in cause] == [
        "Dee/essay.txt"
    ]


def test_one_pupils_name_with_anothers_code_is_asked_about():
    files = {"a.json": sheet_work(NAMES[0], ANN), "b.json": sheet_work("example, BOB", ANN)}
    assert in_doubt(files, GROUP) == {
        "b.json": "It has the name “example, BOB”, but the code of Ann Sample."
    }
    assert ["Used the same code" in row["Notes"] for row in marked(files)[1]] == [True, True]


@pytest.mark.parametrize(
    ("listed", "typed", "is_theirs"),
    [
        ("Łukasz Kowalski", "Lukasz", True),
        ("Søren Dæhli", "soren daehli", True),
        ("Samuel Jones", "Sam J", True),
        ("Sam Jones", "Sam Patel", False),
        ("Ann Lee", "Mary Ann Lee", False),
        ("Sam Jones", "S", False),
    ],
)
def test_part_of_a_name_will_do_with_the_pupils_own_code(listed, typed, is_theirs):
    group = sample_class([listed])
    found, doubts = scores({"a": sheet_work(typed, codes(group)[0])}, group)
    assert found == [(listed if is_theirs else typed, "6")]
    assert bool(doubts) != is_theirs


@pytest.mark.parametrize(("name", "code"), [("Ann Other", ANN), (NAMES[0], BOB)])
def test_a_pupils_own_file_is_not_displaced(name, code):
    files = {"own": sheet_work(NAMES[0], ANN, blank=[1, 2, 3]), "x": sheet_work(name, code, day=2)}
    found, doubts = scores(files, GROUP)
    assert found == [(NAMES[0], "3"), (name, "6")] and list(doubts) == ["x"]


def test_a_file_with_one_pupils_name_from_anothers_account_is_unplaced():
    _, doubts = scores({"Bob Example_7_file/a": sheet_work(NAMES[0], ANN)}, GROUP)
    assert "came from Bob Example" in doubts["Bob Example_7_file/a"]


def test_namesakes_stay_two_pupils():
    twins = sample_class(["Sam Sample"] * 2)
    one, two = codes(twins)
    files = {"1": sheet_work("Sam Sample", one), "2": sheet_work("Sam Sample", two, wrong=[1])}
    assert scores(files, twins) == ([("Sam Sample", "6"), ("Sam Sample", "5")], {})
    assert sorted(score for _, score in scores(files)[0]) == ["5", "6"]
    files = {"1": exercises("Sam Sample", at="1"), "2": exercises("Sam Sample", at="2")}
    assert len(in_doubt(files)) == len(in_doubt(files, twins)) == 2
    assert not in_doubt(files, sample_class(["Sam Sample"]))


@pytest.mark.parametrize("at_first", [1, 2])
def test_namesakes_in_two_class_files_are_not_matched_by_their_order(at_first):
    first, second = sample_class(["Sam Sample"] * at_first, 2), sample_class(["Sam Sample"] * 2)
    results, book = marked({"a": sheet_work("Sam Sample", codes(second)[1])}, first, second)
    assert [row["Score"] for row in book] == ["", "", "6"]
    assert "More than one pupil" in unplaced(results)["a"]
    give_to_typed(results.book, next(iter(results.book.files.values())), "Sam Sample (no. 1)", "")
    assert [row["Score"] for row in added(results.book, {})[1]] == ["6", ""]


def test_an_answer_goes_with_the_work_and_with_what_follows_it():
    files = {"p/x.json": exercises("Bobbie", right=1), f"p/{FILE}": python(1)}
    files["q/y.json"] = exercises(NAMES[0], at="2")
    book = marked(files, GROUP, exercises=["09-exercises"])[0].book
    give_to_typed(book, next(iter(book.files.values())), NAMES[1], "")
    assert len(added(book, {})[0].register.people[1].files) == 2
    added(book, {"renamed.json": files["p/x.json"], "more.json": exercises("Bobbie")})
    results, gradebook = added(book, {"p/x.json": exercises("Bobbie", at="3")})
    assert gradebook[1]["Score"] == "2" and list(unplaced(results)) == ["p/x.json"]


def test_an_id_joins_class_files_but_a_row_number_needs_the_name_too():
    first = sample_class([("Jon Ray", "1"), ("Tom Brown", "00422"), ("Sam Lee", "2")], 2)
    second = sample_class([("Jonathan Ray", "1"), ("Brown, Thomas", "00422"), ("Sam Ng", "2")])
    files = {"a": sheet_work("Jonathan Ray", codes(second)[0])}
    book = marked(files, first, second)[1]
    assert [(row["Id"], row["Score"], row["Out of"]) for row in book] == [
        ("1", "6", "12"),
        ("'00422", "", "12"),
        ("2", "", "6"),
        ("2", "", "6"),
    ]


@pytest.fixture
def command(tmp_path):
    """Marks a folder with two doubtful files, and gives each row's score."""
    files = {"é/x.json": sheet_work("Bobbie", BOB, wrong=[1]), "y.json": sheet_work("Nobody", DEE)}
    write(tmp_path / "in", files)
    write(tmp_path, {"class.json": GROUP.write()})

    def mark():
        run("mark", tmp_path / "in", "--out", tmp_path / "out", "--class", tmp_path / "class.json")
        book = rows((tmp_path / "out/gradebook.csv").read_bytes())
        return {row["Name"]: row["Score"] for row in book if row["Score"]}

    return mark


@pytest.mark.parametrize(
    ("given", "encoding"), [("example, bob", "utf-8-sig"), (str(BOB), "utf-16")]
)
def test_the_placing_file_settles_it_and_is_kept(command, tmp_path, given, encoding):
    assert command() == {"Bobbie": "5", "Nobody": "6"}
    file = tmp_path / "out/placing.toml"
    text = file.read_text("utf-8").replace('x.json" = ""', f'x.json" = "{given}"')
    file.write_bytes(text.replace('""', '"Remove"').replace("\n", "\r\n").encode(encoding))
    assert command() == command() == {"Bob Example": "5"}


def test_an_answer_in_the_placing_file_does_not_pass_to_other_work_with_that_name(
    command, tmp_path
):
    command()
    file = tmp_path / "out/placing.toml"
    file.write_text(
        file.read_text("utf-8").replace('y.json" = ""', 'y.json" = "Dee Dummy"'), "utf-8"
    )
    assert command() == {"Bobbie": "5", "Dee Dummy": "6"}
    write(tmp_path, {"in/y.json": sheet_work("Somebody", ZOE)})
    assert command() == {"Bobbie": "5", "Somebody": "6"}


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("", {"Bobbie": "5", "Nobody": "6"}),
        ('[files]\n"y.json"\u00a0= "Dee Dummy"', {"Bobbie": "5", "Dee Dummy": "6"}),
    ],
)
def test_a_placing_file_that_was_emptied_or_pasted(command, tmp_path, text, marks):
    write(tmp_path, {"out/placing.toml": text.encode()})
    assert command() == marks


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('version = 1\n[files]\n"y.json" = Dee Dummy', "line 3"),
        ('version = 1\n[files]\ny.json = "Dee Dummy"', "quotation marks"),
        ('version = 1\n"y.json" = "Dee Dummy"', r"below the line \[files\]"),
        ("version = 3\n[files]", "newer version"),
    ],
)
def test_a_fault_in_the_placing_file_is_named_and_nothing_is_written(
    command, tmp_path, text, cause
):
    write(tmp_path, {"out/placing.toml": text.encode()})
    with pytest.raises(DominoError, match=cause):
        command()
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["placing.toml"]
