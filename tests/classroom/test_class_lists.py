"""Class lists that need a question, at the command and at the desk, and lists that change."""

import io
import re
import zipfile

import pytest
from classroom_samples import copies, run, write
from pressing import downloaded, press, uploaded

from domino_lessons import DominoError
from domino_lessons.classroom import make_sheets
from domino_lessons.classroom.book import Book, Pupil
from domino_lessons.classroom.enrolment import enrol
from domino_lessons.classroom.sheets.printing import CLASS_FILE
from domino_lessons.classroom.sheets.sheet import Sheet

BOTH = ["Ann Lee", "Jon Ray"]
CZECH = "Name\nJiří Vzorek\nAnn Lee".encode("cp1250")
UNCLEAR = {
    "a heading over two columns": ("Name,,Class\nAnn,Lee,7B\nJon,Ray,7B", "In A + B"),
    "two lists": ("Name,ID,,Name,ID\nAnn Lee,1,,Jon Ray,2", "In 2 lists, side by side"),
    "names beside tutors": ("Ann Lee,Ms Tutor\nJon Ray,Mr Mentor", "In A"),
    "an unknown heading": ("Namn;Klass\nAnn Lee;7B\nJon Ray;7B", "Leave out row 1"),
    "an unknown total": ("Name;Test\nAnn Lee;4\nJon Ray;6\nSchnitt;5", "Leave out row 4"),
    "two classes": ("Name\nAnn Lee\nYear 8\nJon Ray\nHighest mark", "Leave out row 3 and 1 more"),
    "spare rows": ("No,Name\n1,Ann Lee\n2,Jon Ray\n3,\n4,", "Leave out row 4 and 1 more"),
    "guardians": (
        "First name,Surname,Child\nPat,Kin,Ann Lee\nLou,Ray,Jon Ray",
        "In C",
    ),
    "possible ids": ("Ref,Name\n041,Ann Lee\n052,Jon Ray", "Yes, these are ids"),
    "a pupil twice": ("Name,ID\nAnn Lee,1\nJon Ray,2\nJonny Ray,2", "Leave out row 4"),
}


def command(folder, data, *options):
    write(folder, {"list.csv": data.encode() if isinstance(data, str) else data})
    run("sheets", folder / "list.csv", "--lesson", 1, "--out", folder / "out", *options)
    group = Book.parse((folder / "out" / CLASS_FILE).read_bytes())
    return [(pupil.name, pupil.id) for pupil in copies(group)]


def desk_with(data):
    desk = make_sheets()
    press(desk, "Practice or test?: Practice")
    data = data.encode() if isinstance(data, str) else data
    return desk, uploaded(desk, "Choose a class list", {"list.csv": data})


def made(desk):
    archive = zipfile.ZipFile(io.BytesIO(downloaded(desk, "Download the sheets")[1]))
    return [(pupil.name, pupil.id) for pupil in copies(archive.read(CLASS_FILE))]


@pytest.mark.parametrize("case", UNCLEAR)
def test_the_command_refuses_and_names_the_option_that_settles_it(case, tmp_path):
    with pytest.raises(DominoError, match="The columns are A “") as refusal:
        command(tmp_path, UNCLEAR[case][0])
    assert not (tmp_path / "out").exists()
    option = re.search(f"  {re.escape(UNCLEAR[case][1])}: (.*)", str(refusal.value))[1]
    assert [name for name, _ in command(tmp_path, UNCLEAR[case][0], *option.split())] == BOTH


@pytest.mark.parametrize("case", UNCLEAR)
def test_the_desk_asks_before_it_makes_a_sheet(case):
    desk, _ = desk_with(UNCLEAR[case][0])
    assert "First answer the question" in press(desk, "Download the sheets")
    press(desk, UNCLEAR[case][1])
    assert [name for name, _ in made(desk)] == BOTH


def test_columns_and_rows_of_the_teachers_choosing(tmp_path):
    text = "Suku;Etu;Tunnus;Koti\nLee;Ann;a;Itä\nGone;Pupil;b;Länsi\nRay;Jon;c;Itä"
    wanted = [("Ann Lee", "a"), ("Jon Ray", "c")]
    options = ["--name-columns", "etu,Suku", "--id-column", "C", "--skip-rows", "3"]
    assert command(tmp_path, text, *options) == wanted
    desk, _ = desk_with(text)
    press(desk, "Name A", "Name B", "Name A", "Id C", "Row 1 is a pupil", "Row 3 is a pupil")
    assert made(desk) == wanted


def test_choosing_the_columns_makes_no_pupil_of_an_unknown_heading_or_total(tmp_path):
    pupils = "Lee;Ann;01;Itä\nRay;Jon;02;Länsi\nNg;Mai;03;Itä"
    text = f"Suku;Etu;Nro;Koti\n{pupils}\nYhteensä;3;;"
    with pytest.raises(
        DominoError, match=r"row 1 .* row 5 “Yhteensä.* may be .*\n.*--skip-rows 1,5\n"
    ):
        command(tmp_path, text, "--name-columns", "B,A", "--id-column", "C")
    desk, _ = desk_with(text)
    press(desk, "Name A", "Name B", "Name A", "Id C", "Leave out row 1 and 1 more")
    assert made(desk) == [("Ann Lee", "01"), ("Jon Ray", "02"), ("Mai Ng", "03")]


def test_a_row_that_was_passed_over_can_be_kept(tmp_path):
    assert command(tmp_path, "Ann\nJon\nCount", "--keep-rows", "3")[-1] == ("Count", "")
    desk, page = desk_with("Ann\nJon\nCount")
    assert "Not taken for a pupil: row 3 “Count”" in page
    assert "3 pupils" in press(desk, "Row 3 is a pupil")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--name-columns Z", "no column “z”"),
        ("--skip-rows two", "does not name rows"),
        ("--skip-rows 9", "nothing in row 9"),
        ("--skip-rows 1 --keep-rows 1", "in both"),
        ("--name-columns A --lists 2", "cannot make 2 lists"),
        ("--encoding nonsense", "not in an encoding called"),
    ],
)
def test_a_bad_option_says_why(options, cause, tmp_path):
    with pytest.raises(DominoError, match=cause):
        command(tmp_path, "Ann Lee\nJon Ray", *options.split())


def test_another_encoding_is_offered(tmp_path, capsys):
    command(tmp_path / "first", CZECH)
    assert re.search(r"cp1252.*\n.*: Jiøí Vzorek\.\n.*--encoding", capsys.readouterr().out)
    assert command(tmp_path, CZECH, "--encoding", "cp1250")[0] == ("Jiří Vzorek", "")
    desk, page = desk_with(CZECH)
    assert "depend on that: Jiøí Vzorek." in page
    press(desk, "Encoding: Central European (Windows)")
    assert made(desk)[0] == ("Jiří Vzorek", "")
    desk, page = desk_with("Name\n見本\u3000太郎".encode("cp932"))
    assert "Choose its encoding" in page
    assert "1 pupil: 見本 太郎" in press(desk, "Japanese (Windows)")


def enrolled(*lists):
    group, codes = Book(), []
    for each in lists:
        group.deal(Sheet(1), enrol(group, [Pupil(*pupil) for pupil in each])[0])
        codes.append({(pupil.name, pupil.id): pupil.code for pupil in copies(group)})
    return codes


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("Jon Ray", "103"), ("Jonathan Ray", "103")),
        (("Jon Ray", "7"), ("Jon Ray", "007")),
        (("Ray, Jon", ""), ("Jon Ray", "103")),
    ],
)
def test_a_corrected_pupil_keeps_their_sheet(before, after):
    old, new = enrolled([before], [after])
    assert new == {after: old[before]}


def test_too_long_a_list_is_refused():
    with pytest.raises(DominoError, match="at most 5,000 pupils"):
        enrol(Book(), [Pupil(f"Pupil {number}") for number in range(5001)])


def test_a_namesake_with_another_id_is_another_pupil():
    first, second = ("Sam Smith", "101"), ("Sam Smith", "207")
    old, new = enrolled([first], [second])
    assert new[first] == old[first] != new[second]


def test_renumbered_rows_do_not_pass_sheets_along():
    with pytest.raises(DominoError, match="“1” is already Jon Ray's, so it cannot be Ann Lee's"):
        enrolled([("Jon Ray", "1")], [("Ann Lee", "1"), ("Jon Ray", "2")])
