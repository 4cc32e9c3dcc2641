"""A teacher's own sheet: set by command or by clicking, and opened by a link or a file."""

import io
import json
import zipfile

import pytest
from classroom_samples import (
    NAMES,
    copies,
    marked,
    problems,
    rows,
    run,
    sample_class,
    sheet_work,
    write,
)
from pressing import downloaded, press, text, uploaded

from domino_lessons import DominoError
from domino_lessons._support import address
from domino_lessons.classroom import make_sheets, my_sheet
from domino_lessons.classroom.book import Book
from domino_lessons.classroom.marking.reports import marked_files
from domino_lessons.classroom.sheets.own_sheet import (
    OwnSheet,
    as_toml,
    my_sheet_page,
    read_own_sheet,
)
from domino_lessons.classroom.sheets.printing import CLASS_FILE
from domino_lessons.questions.kinds import build
from domino_lessons.storage import learners

SITE = "https://example.org/dominoes/"
QUESTIONS = """
title = "Week <b>3</b>"

[given]
kind = "count"
five = "0-0 5-0 4-1 3-2 5-5"

[dealt]
recipe = "pips"

[again]
recipe = "pips"

["Zoë's \\"own\\""]
kind = "number"
prompt = "How many <i>tiles</i> in a set?"
answer = 28
why = "Seven suits share them."
"""
FOR_PUPILS = "week-b-3-b-for-pupils.json"


def set_sheet(folder, *options, questions=QUESTIONS, names=NAMES):
    write(folder, {"list.txt": "\n".join(names).encode(), "quiz.toml": questions.encode()})
    out = folder / "out"
    run("sheets", folder / "list.txt", "--questions", folder / "quiz.toml", "--out", out, *options)
    files = {p.relative_to(out).as_posix(): p.read_bytes() for p in out.rglob("*") if p.is_file()}
    return Book.parse(files[CLASS_FILE]), files


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    return set_sheet(tmp_path_factory.mktemp("own"), "--site", SITE, "--hints")


def test_given_tiles_are_shared_and_recipes_are_dealt(made):
    group, _ = made
    sheet = group.sheets[0].sheet
    assert (sheet.title, sheet.size, sheet.lesson) == ("Week <b>3</b>", 4, None)
    assert len({json.dumps(pupil.specs[0]) for pupil in copies(group)}) == 1
    assert len({spec["hand"] for pupil in copies(group) for spec in pupil.specs[1:3]}) == 8


def test_a_code_keeps_the_tiles_that_it_deals_from_a_file(made):
    """If this fails, a teacher's printed sheets would differ from those on screen."""
    ann = copies(made[0])[0]
    assert (str(ann.code), ann.specs[1]["hand"]) == ("9251-035-210", "2-1 6-0 4-4")


def test_the_teachers_words_stay_text_and_the_answers_stay_private(made):
    texts = {name: data.decode() for name, data in made[1].items()}
    assert "How many &lt;i&gt;tiles&lt;/i&gt;" in texts["worksheets.html"]
    for name, words in texts.items():
        assert name.startswith("teacher-only/") or not ("Seven suits" in words or "<b>3" in words)
    assert "Week &lt;b&gt;3&lt;/b&gt;" in texts["worksheets.html"]
    assert "Week <b>3" in texts["teacher-only/week-b-3-b.toml"]
    assert "Seven suits share them." in texts["teacher-only/key.html"]


def test_a_pupil_opens_it_by_link_by_file_or_from_their_notebook(made, monkeypatch):
    group, files = made
    ann = copies(group)[0]
    by_file = my_sheet()
    assert "choose the file of questions" in press(by_file, "Open my sheet", code=str(ann.code))
    assert "not the file" in uploaded(by_file, "Choose the file of questions", {"a": b"[]"})
    uploaded(by_file, "Choose the file of questions", {FOR_PUPILS: files[FOR_PUPILS]})
    cell = json.loads(files[f"notebooks/Ann-Sample-{ann.code}.ipynb"])["cells"][1]["source"]
    in_notebook = eval(cell.split("\n")[-1])
    monkeypatch.setenv(address.VARIABLE, files["link.txt"].decode().strip())
    by_class_link = my_sheet()
    press(by_class_link, "Open another sheet")
    press(by_class_link, "Open my sheet", code=str(ann.code))
    monkeypatch.setenv(address.VARIABLE, rows(files["codes.csv"])[0]["Link"])
    for board in (by_file, in_notebook, by_class_link, my_sheet()):
        assert f"Sheet {ann.code}. Week <b>3</b>" in text(board)
        page = press(board, "step 1")
        assert all(tile in page for tile in ann.specs[1]["hand"].split())


def test_a_link_that_is_cut_short_or_for_other_questions_says_so(made, monkeypatch):
    group, files = made
    monkeypatch.setenv(address.VARIABLE, files["link.txt"].decode()[:-9])
    assert "cut short" in text(my_sheet())
    other = read_own_sheet(b'[a]\nrecipe = "suit"', "other.toml")
    with pytest.raises(DominoError, match="does not go with these questions"):
        my_sheet(str(copies(group)[0].code), questions=other.pack())
    with pytest.raises(DominoError, match="newer version"):
        OwnSheet.unpack("3" + other.pack()[1:])


@pytest.mark.parametrize("end", ["", "/", "/index.html", "/notebooks/teacher.html#top"])
def test_the_sites_address_as_it_gets_pasted(end):
    assert my_sheet_page(f" {SITE[:-1]}{end}") == f"{SITE}notebooks/my_sheet.html"
    with pytest.raises(DominoError, match="not the site's address"):
        my_sheet_page(f"javascript:{end}")


def test_a_late_pupil_is_added_but_other_questions_are_refused(tmp_path):
    before, _ = set_sheet(tmp_path, "--site", SITE)
    after, files = set_sheet(tmp_path, names=[*NAMES, "Late Sample"])
    assert copies(after)[:4] == copies(before) and rows(files["codes.csv"])[4]["Link"]
    with pytest.raises(DominoError, match="holds sheets of other questions"):
        set_sheet(tmp_path, questions=QUESTIONS.replace("28", "27"))


def test_a_sheet_that_may_run_over_has_the_name_on_each_page(tmp_path):
    five = "".join(f'[q{number}]\nrecipe = "pips"\n' for number in range(5))
    page = set_sheet(tmp_path, questions=five, names=["Ann"])[1]["worksheets.html"].decode()
    assert "Ann" in page.partition('class="again"')[2].partition("</header>")[0]


def test_a_fault_in_the_file_is_named_before_anything_is_made(tmp_path):
    with pytest.raises(DominoError, match=r"(?s)quiz\.toml.*“dealt”.*“recipe”"):
        set_sheet(tmp_path, questions=QUESTIONS.replace('"pips"', '"pip"'))
    assert not (tmp_path / "out").exists()


def test_questions_are_written_back_as_they_were_read():
    plain = read_own_sheet(QUESTIONS.encode(), "quiz.toml").plain
    plain["given"]["prompt"] = 'A "line"\nand \\ \x7f 🁣 {prompt}'
    assert read_own_sheet(as_toml(plain), "other.toml").plain == plain | {"version": 1}


def test_a_sheet_is_set_by_clicking_and_can_be_used_again(monkeypatch):
    monkeypatch.setenv(address.VARIABLE, f"{SITE}notebooks/teacher.html")
    desk = make_sheets()
    uploaded(desk, "Choose a class list", {"list.txt": b"Ann\nBob"})
    press(desk, "Practice or test?: Practice")
    assert "Add a question" in press(desk, "Questions: My own sheet", "Download the sheets")
    press(desk, "more suit", "more suit", "more suit", "Remove: question 3", title="Friday")
    press(desk, "From lesson: 11", "more discard_as_dealer", "Your sheet: Click in a hand")
    assert "It needs 5 tiles, but has 2." in press(desk, "0-0", "5-0", "Add this question")
    press(desk, "4-1", "3-2", "5-5", "Add this question", "Move up: question 4")
    press(desk, "Your sheet: See it as a pupil will", "Question: 3")
    assert "Right." in press(desk, "Check", _0="22")

    name, file = downloaded(desk, "Download the questions")
    archive = zipfile.ZipFile(io.BytesIO(downloaded(desk, "Download the sheets")[1]))
    group = Book.parse(archive.read(CLASS_FILE))
    assert [s["kind"] for s in copies(group)[0].specs] == ["suit", "suit", "count", "best_discard"]
    assert name == "friday.toml" and build(copies(group)[1].specs[2]).answer == "22"
    assert archive.read("link.txt").startswith(f"{SITE}notebooks/my_sheet.html#questions=".encode())

    again = make_sheets()
    uploaded(again, "Choose a class list", {"list.txt": b"Ann\nBob"})
    press(again, "Questions: My own sheet", "Practice or test?: Practice")
    uploaded(again, "Choose a file of questions", {name: file})
    archive = zipfile.ZipFile(io.BytesIO(downloaded(again, "Download the sheets")[1]))
    assert copies(archive.read(CLASS_FILE)) == copies(group)


def handed_in(group, pupil, packed, answers):
    learners.here().switch(pupil.name)
    board = my_sheet(str(pupil.code), name=pupil.name, questions=packed)
    for place, answer in answers.items():
        press(board, f"step {place}")
        press(board, "Check", _0=answer)
    press(board, f"step {group.sheets[0].sheet.size}")
    return dict([downloaded(board, "Download my answers")])


def test_marks_come_from_the_teachers_copy_and_join_the_terms_gradebook(made):
    group, _ = made
    ann, bob = copies(group)[:2]
    work = handed_in(group, ann, group.sheets[0].sheet.own.pack(), {0: "22", 3: "28"})
    work |= handed_in(group, bob, group.sheets[0].sheet.own.pack(), {0: "22", 3: "27"})
    # Bob puts questions of his own in his file, by which 27 would be right.
    name = next(name for name in work if "Bob" in name)
    forged = [*bob.specs[:3], bob.specs[3] | {"answer": 27}]
    work[name] = json.dumps(json.loads(work[name]) | {"questions": forged}).encode()
    _, book = marked(work, group)
    assert [(row["Score"], row["Out of"]) for row in book[:2]] == [("2", "4"), ("1", "4")]

    stock = sample_class()
    results, book = marked(
        work | {"a.json": sheet_work(ann.name, copies(stock)[0].code)}, group, stock
    )
    assert (book[0]["Score"], book[0]["Out of"]) == ("8", "10")
    assert b"4. Zo" in marked_files(results)["feedback/Ann-Sample-feedback.html"]
    results, _ = marked(work)
    assert all("class file" in cause for _, cause in problems(results).items()) and problems(
        results
    )
