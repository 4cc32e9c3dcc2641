"""Released class files and hand-ins open whole. The samples never change."""

import json
import shutil
from pathlib import Path

import pytest
from classroom_samples import rows

from domino_lessons.cli import main

SAMPLES = Path(__file__).parents[1] / "released/1.0"


def marked(source, out, *options):
    assert main(["mark", str(source), "--out", str(out), *map(str, options)]) == 0
    gradebook = rows((out / "gradebook.csv").read_bytes())
    return {row["Name"]: (row["Score"], row["Out of"]) for row in gradebook}


@pytest.mark.parametrize("options", [(), ("--class", SAMPLES / "class.json")])
def test_hand_ins_of_a_sheet_are_marked(tmp_path, options):
    scores = marked(SAMPLES / "hand-ins", tmp_path, *options)
    assert (scores["Pupil One"], scores["Pupil Zoë"]) == (("6", "6"), ("5", "6"))
    assert ("Pupil Three" in scores) == bool(options)


def test_a_hand_in_of_exercises_is_marked(tmp_path):
    (sample,) = SAMPLES.glob("lesson-03-exercises-*.json")
    (tmp_path / "in").mkdir()
    shutil.copy(sample, tmp_path / "in")
    answered = len(json.loads(sample.read_bytes())["answers"])
    assert marked(tmp_path / "in", tmp_path / "out")["Pupil One"][0] == str(answered)


def test_a_late_pupil_joins_a_class_and_nobody_else_changes(tmp_path):
    class_file = tmp_path / "set/teacher-only/class.json"
    class_file.parent.mkdir(parents=True)
    shutil.copy(SAMPLES / "class.json", class_file)
    roster = tmp_path / "list.csv"
    roster.write_text(
        "Name,ID\nPupil One,007\nPupil Zoë,8\nPupil Three,9\nPupil Four,10\n", "utf-8"
    )
    options = ["--lesson", "9", "--level", "2", "--hints", "--seed", "resit"]
    assert main(["sheets", str(roster), *options, "--out", str(tmp_path / "set")]) == 0
    before = json.loads((SAMPLES / "class.json").read_bytes())["pupils"]
    after = json.loads(class_file.read_bytes())["sheets"][0]["copies"]
    assert len(after) == 4
    for old, new in zip(before, after[:3], strict=True):
        assert old.items() <= (new | {"questions": new["specs"]}).items()


def test_class_files_hand_ins_and_a_placing_file_of_the_second_release(tmp_path):
    samples = SAMPLES.parent / "1.1/classroom"
    shutil.copy(samples / "placing.toml", tmp_path)
    classes = ("--class", samples / "lesson-class.json", "--class", samples / "own-class.json")
    assert marked(samples / "hand-ins", tmp_path, *classes, "--lesson", 1) == {
        "Pupil One": ("9", "15"),
        "Pupil Zoë": ("5", "15"),
        "Pupil Three": ("2", "15"),
    }


def test_they_open_into_a_book_which_then_needs_none_of_them(tmp_path):
    samples, book = SAMPLES.parent / "1.1/classroom", tmp_path / "book.json"
    shutil.copy(samples / "lesson-class.json", book)
    shutil.copy(samples / "placing.toml", tmp_path)
    options = ("--book", book, "--class", samples / "own-class.json", "--lesson", 1)
    scores = marked(samples / "hand-ins", tmp_path, *options)
    assert scores["Pupil Zoë"] == ("5", "15") and not (tmp_path / "placing.toml").exists()
    assert marked(samples / "hand-ins", tmp_path / "again", "--book", book) == scores
