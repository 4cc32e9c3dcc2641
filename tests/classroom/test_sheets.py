"""Codes, the class file, and what the sheets command writes."""

import hashlib
import json
import os
import re
import subprocess
import sys
from collections import Counter
from itertools import combinations, product

import nbformat
import pytest
from classroom_samples import NAMES, codes, copies, dealt, rows, run, sample_class, write

from domino_lessons import DominoError
from domino_lessons.classroom.book import Book, Pupil
from domino_lessons.classroom.enrolment import enrol
from domino_lessons.classroom.sheets.codes import Code
from domino_lessons.classroom.sheets.printing import CLASS_FILE, files_for
from domino_lessons.classroom.sheets.stock import SHEETS, deal_again, slots
from domino_lessons.questions.kinds import build
from domino_lessons.questions.released import shows
from domino_lessons.questions.topics import TOPICS, deal_topic

EVERY_SORT = [Code(n, level, False, 1234) for n, level in product(range(14), (1, 2, 3))]
NEW_SORTS = [Code(n, level, False, 1234, 2) for n, level in product(SHEETS, (1, 2, 3))]
OWN = Code(None, 3, True, 9999, 2, fingerprint=999)


def test_every_sort_of_code_reads_back():
    for parts in product(range(14), (1, 2, 3), (False, True), (0, 57, 9999)):
        assert Code.read(str(Code(*parts))) == Code(*parts)
    assert all(Code.read(str(code)) == code for code in [*NEW_SORTS, OWN])
    assert (str(Code(9, 1, False, 1234, 2)), str(OWN)) == ("1054-123-445", "9999-999-952")


@pytest.mark.parametrize("text", ["59000348", " 5900 0348.", "59OO–o348", "５９００-0348"])
def test_a_code_as_it_gets_typed(text):
    assert Code.read(text) == Code(8, 1, True, 3)


def test_any_wrong_digit_and_any_swap_is_caught():
    for code in [*EVERY_SORT, *NEW_SORTS, OWN]:
        good = str(code).replace("-", "")
        typos = {
            good[:i] + digit + good[i + 1 :] for i in range(len(good)) for digit in "0123456789"
        }
        for i, j in combinations(range(len(good)), 2):
            typos.add(good[:i] + good[j] + good[i + 1 : j] + good[i] + good[j + 1 :])
        for typo in (typos - {good}) | {good[1:], good + "0"}:
            with pytest.raises(DominoError, match="code"):
                Code.read(typo)


@pytest.mark.slow
def test_codes_give_what_they_gave_when_released():
    """If this fails, codes that teachers have handed out would open different sheets."""
    assert str(copies(sample_class(edition=1))[0].code) == "6424-5914"
    digests = [
        hashlib.sha256(json.dumps([dealt(c) for c in EVERY_SORT if c.lesson == n]).encode())
        for n in range(14)
    ]
    assert " ".join(digest.hexdigest()[:4] for digest in digests) == (
        "d281 795d 0c9e 5593 1b28 dd51 9913 ecd6 b565 9c33 7805 9e8c c081 8230"
    )


@pytest.mark.parametrize("code", NEW_SORTS, ids=str)
def test_a_sheet_has_six_sound_questions(code):
    specs, draws = dealt(code)
    assert len({json.dumps(spec) for spec in specs}) == 6
    assert deal_again(code, draws) == json.loads(json.dumps(specs))
    for spec, slot in zip(specs, slots(code), strict=True):
        question = build(spec)
        assert question.check(question.answer).right
        assert not slot.catching or shows(spec, slot.catching)


WORKED = {
    "1018-123-447": ["A 3", "A 6", "A 21", "A 14", "71, 92", "93, 13"],
    "1030-123-414": ["threes", "5-1 4-2", "3", "16/21", "4/7", "3-0 against 0"],
    "1054-123-445": ["3", "8", "8", "6", "6", "7"],
}
"""The answers to a sheet each of lessons 3, 5 and 9, worked out from its tiles by the rules."""


@pytest.mark.parametrize("code", WORKED)
def test_a_sheets_answers_are_those_worked_from_its_tiles(code):
    assert [build(spec).answer for spec in dealt(Code.read(code))[0]] == WORKED[code]


def test_a_sheet_is_found_without_its_draws():
    code = Code(9, 2, False, 1234)
    assert deal_again(code, ()) == deal_again(code, (-1,) * 6) == dealt(code)[0]


def test_pupils_get_different_tiles_and_namesakes_stay_apart():
    group = sample_class([*NAMES, "Ann Sample"])
    assert len({p.specs[0]["five"] for p in copies(group)}) == 5
    assert len({p.label for p in copies(group)}) == 5
    assert sum(name.endswith(".ipynb") for name in sheet_files(group)) == 5
    assert copies(sample_class(seed="resit"))[0].specs != copies(group)[0].specs


QUICK = {(13, 1)}


@pytest.mark.parametrize(
    ("lesson", "level"),
    [
        pytest.param(*sort, marks=() if sort in QUICK else pytest.mark.slow)
        for sort in product(SHEETS, (1, 2, 3))
    ],
)
def test_no_question_has_one_answer_for_most_of_a_class(lesson, level):
    group = sample_class([f"Pupil {n}" for n in range(20)], lesson, level=level)
    for specs in zip(*(pupil.specs for pupil in copies(group)), strict=True):
        assert max(Counter(build(spec).answer for spec in specs).values()) <= 10


@pytest.mark.parametrize("lesson", [lesson for lesson in SHEETS if lesson])
def test_a_sheet_is_mostly_about_its_own_lesson(lesson):
    taught = [TOPICS[slot.topic].lesson for slot in SHEETS[lesson]]
    assert taught.count(lesson) >= 4 and max(taught) == lesson


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.slow
def test_every_topic_deals_a_sound_question(level):
    for name in TOPICS:
        question = build(deal_topic(name, level, "test"))
        assert question.check(question.answer).right, name


DIGESTS = {
    0: "79afc4",
    1: "b2b4d0",
    2: "31b983",
    3: "9565f4",
    4: "ac11c4",
    5: "aee6c4",
    6: "d3158b",
    7: "3b944f",
    8: "7aad8a",
    9: "521b4a",
    10: "04163f",
    11: "b143c7",
    12: "25ebbe",
    13: "b02404",
    17: "7544b3",
    18: "8d853d",
    19: "332cef",
}
"""Of what each lesson's ten-digit codes deal. Add a line for a new sheet, and never change one."""


@pytest.mark.parametrize("lesson", SHEETS)
def test_ten_digit_codes_keep_their_questions(lesson):
    sheets = [dealt(code) for code in NEW_SORTS if code.lesson == lesson]
    assert hashlib.sha256(json.dumps(sheets).encode()).hexdigest()[:6] == DIGESTS[lesson]


def test_a_late_pupil_changes_no_other_sheet():
    group = sample_class([("Sam Sample", "2"), ("Ann Sample", "3")])
    before = {p.id: (p.code, p.specs) for p in copies(group)}
    group = Book.parse(group.write())
    pupils, notes = enrol(group, [Pupil("Sam Sample", "1"), Pupil("Sam Sample", "2")])
    group.deal(group.sheets[0].sheet, pupils)
    assert {p.id: (p.code, p.specs) for p in copies(group) if p.id != "1"} == before
    assert len(set(codes(group))) == 3
    assert "Added 1 pupil" in notes[0] and "Ann Sample" in notes[1]


def sheet_files(group):
    return files_for(group, group.sheets[0])


def test_a_lost_class_file_is_made_again_from_the_list():
    assert codes(sample_class(["Late Sample", *NAMES]))[1:] == codes(sample_class())


@pytest.mark.parametrize("hints", [False, True])
def test_answers_are_only_in_the_teachers_folder(hints):
    group = sample_class(lesson=8, hints=hints)
    files = {name: data.decode() for name, data in sheet_files(group).items()}
    for question in (build(spec) for pupil in copies(group) for spec in pupil.specs):
        assert [n for n in files if question.working in re.sub("</?span.*?>", "", files[n])] == [
            "teacher-only/key.html"
        ]
        assert (question.hints[0] in files["worksheets.html"]) == hints


def test_names_stay_text():
    names = ["=1+1", "<script>x</script>", "../../up", "CON", '");x("', "名" * 200]
    files = sheet_files(sample_class(names))
    assert [row["Name"] for row in rows(files["codes.csv"])] == ["'=1+1", *names[1:]]
    assert not any(b"<script>" in data for name, data in files.items() if name.endswith(".html"))
    assert b"&lt;script&gt;" in files["worksheets.html"]
    notebooks = [name for name in files if name.endswith(".ipynb")]
    for file, name in zip(notebooks, names, strict=True):
        assert file.count("/") == 1 and ".." not in file and len(file.encode()) < 200
        notebook = nbformat.reads(files[file].decode(), 4)
        nbformat.validate(notebook)
        call = notebook.cells[1].source.split("\n")[-1]
        assert eval(call, {"my_sheet": lambda code, name: name}) == name


@pytest.mark.slow
def test_accents_are_saved_in_an_ascii_locale(tmp_path):
    roster = write(tmp_path, {"list.txt": "Zoë Sample".encode()}) / "list.txt"
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    main = "from domino_lessons.cli import main; raise SystemExit(main())"
    words = ["sheets", roster, "--lesson", "1", "--out", tmp_path]
    subprocess.run([sys.executable, "-c", main, *words], env=plain, check=True, capture_output=True)
    assert len(list(tmp_path.glob("notebooks/Zo*-Sample-*.ipynb"))) == 1


def test_running_again_loses_nothing(tmp_path):
    roster, out = write(tmp_path, {"list.txt": b"Ann\nBob"}) / "list.txt", tmp_path / "out"
    run("sheets", roster, "--lesson", 9, "--level", 2, "--hints", "--out", out)
    run("sheets", roster, "--lesson", 9, "--out", out)
    assert not (out / "earlier").exists()
    write(out, {"worksheets.html": b"edited", "notes.txt": b"mine"})
    roster.write_bytes(b"Abe\nAnn\nBob")
    run("sheets", roster, "--lesson", 9, "--out", out)
    assert (out / "earlier/1/worksheets.html").read_bytes() == b"edited"
    assert (out / "notes.txt").read_bytes() == b"mine"
    old, new = (Book.parse((at / CLASS_FILE).read_bytes()) for at in (out / "earlier/1", out))
    assert copies(new)[1:] == copies(old) and str(new.sheets[0].sheet).endswith("2, with hints")
    with pytest.raises(DominoError, match="holds sheets for lesson 9 at level 2"):
        run("sheets", roster, "--lesson", 8, "--out", out)
    with pytest.raises(DominoError, match="no lesson “99”"):
        run("sheets", roster, "--lesson", 99, "--out", out)


@pytest.mark.parametrize("lesson", [14, 15, 16])
def test_the_python_lessons_have_no_sheet(lesson, tmp_path):
    with pytest.raises(DominoError, match=f"Lesson {lesson} has no class sheet"):
        run("sheets", tmp_path / "list.txt", "--lesson", lesson, "--out", tmp_path)


def test_a_released_class_folder_takes_a_late_pupil(tmp_path):
    before = sample_class(["Ann", "Bob"], edition=1)
    write(tmp_path, {CLASS_FILE: before.write(), "list.txt": b"Abe\nAnn\nBob"})
    run("sheets", tmp_path / "list.txt", "--lesson", 9, "--out", tmp_path)
    late, *others = copies((tmp_path / CLASS_FILE).read_bytes())
    assert others == copies(before) and re.fullmatch(r"\d{4}-\d{4}", str(late.code))
