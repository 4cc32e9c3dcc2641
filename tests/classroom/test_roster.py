"""Class lists as teachers have them."""

import io
import zipfile

import openpyxl
import pytest

from domino_lessons import DominoError
from domino_lessons.classroom.roster.reading import Choices, Roster

THREE = ["Ann Sample", "Zoë O'Specimen", "José Example"]
PLAIN = "\n".join(THREE)
SPLIT = "First name,Surname,Class\nAnn,Sample,9B\nZoë,O'Specimen,9B\nJosé,Example,9B\n"


def read_roster(data, **options):
    """A list that leaves no doubt."""
    roster = Roster(data, Choices(**options))
    if roster.doubts:
        raise DominoError(" ".join(roster.doubts))
    return roster


def pairs(roster):
    return [(pupil.name, pupil.id) for pupil in roster.pupils]


def read(data, **options):
    data = data.encode() if isinstance(data, str) else data
    return [pupil.name for pupil in read_roster(data, **options).pupils]


def xlsx(*sheets, change=lambda sheet: None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet.rows for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
    change(book.active)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "cp1252"],
)
@pytest.mark.parametrize("sign", ",;\t|")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_encoding_separator_and_line_ending(encoding, sign, ending):
    assert read(SPLIT.replace(",", sign).replace("\n", ending).encode(encoding)) == THREE


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        f"Name\n{PLAIN}",
        f"Pupils\nName\n{PLAIN}",
        f"Year 9 maths\n\n{PLAIN}\n\nTotal: 3",
        f"9B\n{PLAIN}",
        PLAIN.replace("\n", " \n\n\u00a0"),
        PLAIN.replace("ë", "e\u0308"),
        "1. Ann Sample\n2. Zoë O'Specimen\n3. José Example",
        f"Class list, autumn\nTeacher,Someone\n,,\n{SPLIT},,\n3 pupils",
        f"sep=;\n{SPLIT.replace(',', ';')}",
        SPLIT.replace("First name", "Name"),
        SPLIT.replace("First name,Surname", " FIRST_NAME , last-name "),
        SPLIT.replace("First name,Surname", "Vorname,Name"),
        SPLIT.replace("Zoë", "First name,Surname,Class\nZoë"),
        SPLIT.partition("\n")[2],
        "Nombre completo;Curso\n" + PLAIN.replace("\n", ";1A\n") + ";1A",
        PLAIN.replace("\n", ",Student\n") + ",Student",
        "Name,Week 1\n" + PLAIN.replace("\n", ",5\n") + ",6\nTotal,16\nClass average,5.3",
        f"# Made by hand\n{PLAIN}\n-----\nPrinted by the office\nPage 1 of 1",
        "Name,ID\nAnn Sample,101\nZoë O'Specimen,102\nJosé Example,103\nMean score,3",
        "Surname;Forename\nSample;Ann\nO'Specimen;Zoë\nExample;José",
        "1,Ann Sample,a@example.org\n2,Zoë O'Specimen,z@example.org\n3,José Example,j@example.org",
        'Notes,Pupil name\n"two\nlines",Ann Sample\n,Zoë O\'Specimen\n,José Example',
    ],
)
def test_untidy_lists_read_like_clean_ones(text):
    assert read(text) == THREE


@pytest.mark.parametrize("header", ["", "Name\n"])
@pytest.mark.parametrize("line", ["{}", '"{}"'])
def test_a_comma_inside_a_name(header, line):
    names = ["Sample, Ann", "Example, Bob"]
    assert read(header + "\n".join(map(line.format, names))) == names


def test_a_surname_is_not_a_header():
    assert read("Ann,Sample\nBob,Last\nDee,Child") == ["Ann Sample", "Bob Last", "Dee Child"]
    assert read("Student,Dee,Child\nStudent,Bob,Last") == ["Dee Child", "Bob Last"]


def test_a_whole_name_beside_a_surname():
    assert read("Name,Surname\nAnn Sample,Sample\nBob,Example") == ["Ann Sample", "Bob Example"]
    assert read("First name,Name\nAnn,Ann Sample\nBob,Example") == ["Ann Sample", "Bob Example"]


def test_any_script_and_any_text_is_a_name():
    names = ["=1+1", "张三", "فلان الفلاني", "नमूना नाम", "<b>Ann</b>", "Pupil 1", "Ann", "Ann"]
    assert read("\n".join(names)) == names


def test_western_windows_text_is_owned_up_to():
    note = " ".join(read_roster("Zoë Sample\nJosé Example\nBob Model".encode("cp1252")).notes())
    assert note.endswith(
        "cp1252. Check the names that depend on that: Zoë Sample and José Example."
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_never_taken_for_an_old_encoding(encoding):
    names = ["Bese 👨\u200d💻 ✅", "Zoë Specimen", "Bob Model"]
    roster = read_roster("\n".join(names).encode(encoding))
    assert [pupil.name for pupil in roster.pupils] == names and not list(roster.notes())


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Иван Образцов", "Мария Примерова"]),
        ("cp1253", ["Γιώργος Δείγμα", "Μαρία Πρότυπο"]),
        ("cp932", ["見本 太郎"]),
        ("utf_16_le", THREE),
    ],
)
def test_any_other_encoding_has_to_be_named(encoding, names):
    data = "\n".join(["Name", *names]).encode(encoding)
    assert read(data, encoding=encoding) == names
    with pytest.raises(DominoError, match="encoding cannot be told"):
        read(data)


def test_a_workbook():
    rows = [["Class list"], [], [None, "ID", "Name"], [None, 7.0, "Ann"], [], [None, 8, "=1+1"]]
    roster = read_roster(xlsx([["Read me"]], rows))
    assert pairs(roster) == [("Ann", "7"), ("=1+1", "8")]
    assert "Sheet1" in next(roster.notes())


def test_rows_that_are_passed_over_are_named():
    assert list(read_roster(f"Year 9\n{PLAIN}".encode()).notes()) == [
        "Not taken for a pupil: row 1 “Year 9”."
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "no names"),
        ("Name,Class\n", "no names"),
        ("Name,Class\nAnn,9B\n\n,9B\nBob,9B", "row 4 “9B” has no name"),
        ("Name,Class\nSample, Ann,9B", "row 2 .* more cells"),
        ("Name,ID\nAnn,1\nAnn,1", "row 3 .* the id “1”, as row 2 has"),
        ("Ann Sample,Ms Tutor\nBob Example,Mr Mentor", "A .* and B .* may hold names"),
        ('Name\nAnn\n"Bob\nDee', "Row 3 opens a quotation"),
        ("Name\n" + "x" * 201, "row 2 .* over 200"),
        pytest.param("First name" + "," * 200 + "Surname\nAnn", "200 columns", id="wide"),
        ('{"cells": []}', "not a table"),
        (b"\xd0\xcf\x11\xe0", "old Excel"),
        (b"PK\3\4 cut short", "damaged"),
        pytest.param("Ann\n" * 20_001, "20,000 rows", id="many"),
        pytest.param(b"x" * 5_000_001, "over 5 MB", id="large"),
    ],
)
def test_what_cannot_be_read_says_why(data, cause):
    with pytest.raises(DominoError, match=cause):
        read(data)


EXPORTS = {
    "Canvas": (
        "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\n,,,,,,Manual Posting\n"
        "    Points Possible,,,,,,6.00\nLee,Ann,01,s1,al,9B,\nRay,Jon,02,s2,jr,9B,\n"
        "Student,Test,9,,f00d,9B,"
    ),
    "Canvas, with hidden scores and in Spanish": (
        "\ufeffLastName;FirstName;ID;SIS Login ID;Section;Quiz (7)\n"
        ";;;;;Manual Posting (scores hidden from instructors)\n    Points Possible;;;;;6,00\n"
        f"Lee;Ann;01;al;9B;N/A\nRay;Jon;02;jr;9B;N/A\nprueba;Estudiante de;9;{'f00d' * 10};9B;N/A"
    ),
    "Canvas, where every login is a hash": (
        f"LastName,FirstName,ID,SIS Login ID\nLee,Ann,01,{'a1' * 20}\nRay,Jon,02,{'b2' * 20}"
    ),
    "Google Classroom": (
        "Last Name,First Name,Email Address,Quiz\nDate,,,2 May\nPoints,,,600\nClass average,,,4\n"
        "Lee,Ann,al@example.org,400\nRay,Jon,,"
    ),
    "Moodle": (
        '"First name",Surname,"ID number",Institution,"Email address","Course total (Real)"\n'
        "Ann,Lee,01,,al@example.org,-\nJon,Ray,02,,jr@example.org,-"
    ),
    "Moodle, with colons": (
        '"First name":"Last name":"ID number":"Email address":"Quiz: Runs (Real)"\n'
        "Ann:Lee:01:al@example.org:-\nJon:Ray:02:jr@example.org:4.00"
    ),
    "Brightspace": (
        "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
        "#01,#al,Lee,Ann,#\n#02,#jr,Ray,Jon,#"
    ),
    "Gradescope": "Name,SID,Role\nAnn Lee,01,Student\nDee Dummy,,TA\nJon Ray,02,Student",
    "Gradescope's grades": (
        "First Name,Last Name,SID,Email,Sections,Total Score,Max Points,Status,Submission ID\n"
        "Ann,Lee,01,al@example.org,,4.0,6.0,Graded,501\nJon,Ray,02,jr@example.org,,,6.0,Missing"
    ),
    "SIMS": (
        "Class list: 9B\n\nSurname Forename,Reg Group,Adno\nAnn Lee,9B,01\nJon Ray,9B,02\n\n"
        "Males: 1 Females: 1"
    ),
    "numbers under Candidate": "Candidate,Name\n01,Ann Lee\n02,Jon Ray",
}


@pytest.mark.parametrize("source", EXPORTS)
def test_a_well_known_export(source):
    ids = ["", ""] if source == "Google Classroom" else ["01", "02"]
    assert pairs(read_roster(EXPORTS[source].encode())) == [
        ("Ann Lee", ids[0]),
        ("Jon Ray", ids[1]),
    ]


@pytest.mark.parametrize("tasks", ["Quiz (7),Test (8)", "First (7),Last (8)"])
def test_canvas_with_whole_names(tasks):
    text = (
        f"Student,ID,SIS User ID,SIS Login ID,Integration ID,Section,Notes,{tasks}\n"
        "    Points Possible,,,,,,(read only),6.00,6.00\n"
        '"Lee, Ann",101,s1,al,,9B,,4.00,5.00\n"Ray, Jon",102,,jr,,9B and 9C,,3.00,\n'
        '"Student, Test",9,,f00d,,9B,,,'
    )
    assert pairs(read_roster(text.encode())) == [("Lee, Ann", "101"), ("Ray, Jon", "102")]


def test_portuguese_names_are_not_halved():
    text = "Nome,Sobrenome\nAna Clara,Modelo\nJoão Pedro,Exemplo"
    assert read(text) == ["Ana Clara Modelo", "João Pedro Exemplo"]


def test_rows_of_dates_and_points_in_another_language_are_asked_about():
    pupils = "Lee,Ann,al@example.org,4\nRay,Jon,jr@example.org,"
    header = "Apellidos,Nombre,Correo,Tarea"
    with pytest.raises(DominoError, match=r"row 2 .* and row 3 .* may be a heading"):
        read(f"{header}\nFecha,,,2 may\nPuntos,,,6\n{pupils}")
    assert read(f"{header}\n,Mono,m@example.org,5\n{pupils}") == ["Mono", "Ann Lee", "Jon Ray"]


def test_one_heading_for_both_names():
    assert read("Name, Vorname;Klasse\nLee, Ann;5B\nRay, Jon;5B") == ["Lee, Ann", "Ray, Jon"]


def test_a_workbook_is_read_as_excel_shows_it():
    def change(sheet):
        sheet["B2"].number_format = "00000"
        sheet.row_dimensions[3].hidden = True
        sheet["A30000"].fill = openpyxl.styles.PatternFill("solid", "FFFF00")

    rows = [["Name", "ID"], ["Ann Lee", 42], ["Other Group", 43], ["Jon Ray", 44]]
    roster = read_roster(xlsx(rows, change=change))
    assert pairs(roster) == [("Ann Lee", "00042"), ("Jon Ray", "44")]
    assert list(roster.notes()) == ["Hidden, and so left out: row 3 “Other Group 43”."]


def test_a_workbook_of_countless_empty_cells_is_refused():
    data = io.BytesIO(xlsx([["Ann"]]))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b"<c/>" * 13_000_000)
    with pytest.raises(DominoError, match="over 5 MB"):
        read(data.getvalue())


def test_a_line_break_in_a_workbooks_cell_is_a_space():
    assert read(xlsx([["Name"], ["Ann_x000D_\nSample"], ["Bob Model_x000D_"]])) == [
        "Ann Sample",
        "Bob Model",
    ]


def test_a_workbook_merged_to_its_edges_is_read():
    plain, data = zipfile.ZipFile(io.BytesIO(xlsx([["Ann"]]))), io.BytesIO()
    merged = b'</sheetData><mergeCells><mergeCell ref="B1:XFD1048576"/></mergeCells>'
    with zipfile.ZipFile(data, "w") as archive:
        for part in plain.namelist():
            archive.writestr(part, plain.read(part).replace(b"</sheetData>", merged))
    assert read(data.getvalue()) == ["Ann"]


def test_a_pupil_with_one_name_is_a_pupil():
    assert read(f"{PLAIN}\nMono\nPage") == [*THREE, "Mono", "Page"]


@pytest.mark.parametrize(
    "text",
    [
        "Pupil,First name (carer),Last name (carer)\nAnn Lee,Pat,Kin\nJon Ray,Lou,Ray",
        "Parent name,Student name\nPat Kin,Ann Lee\nLou Ray,Jon Ray",
        "First name,Surname,Pupil first name,Pupil surname\nPat,Kin,Ann,Lee\nLou,Ray,Jon,Ray",
        "Name,Child's name\nPat Kin,Ann Lee\nLou Ray,Jon Ray",
        "Student,Parent name\nAnn Lee,Pat Lee\nJon Ray,Lou Ray",
        "Child,Parent\nAnn Lee,Pat Kin\nJon Ray,Lou Ray",
        "Name,Role\nAnn Lee,Student\nPat Kin,Guardian\nJon Ray,Student",
        "NAME,ROLE\nAnn Lee,\nPat Kin,Guardian\nJon Ray,",
        "Name,Contact\nAnn Lee,Parent\nJon Ray,Guardian",
    ],
)
def test_a_guardian_is_no_pupil(text):
    assert read(text) == ["Ann Lee", "Jon Ray"]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (
            "First name,Surname,Pupil\nPat,Kin,Ann Lee\nLou,Ray,Jon Ray",
            "and C .* may hold names",
        ),
        ("Name,Parent of\nPat Kin,Ann Lee\nLou Ray,Jon Ray", "and B .* may hold names"),
        ("Name,Son/daughter\nPat Lee,Ann Lee\nLou Ray,Jon Ray", "and B .* may hold names"),
        ("Name,Role\nAnn Lee,Student\nPat Kin,Aunt", "row 3"),
        ("Name (parent),Name (carer)\nPat Kin,Lou Ray\nDee Kin,Max Ray", "may hold names"),
        ("Name,Ref\nAnn Lee,A17\nJon Ray,B02\nAnn Lee,A17", "column B “Ref” hold"),
        ("Name,Matric\nAnn Lee,AB 17\nJon Ray,AB 22", "column B “Matric” hold"),
        ("Name,Matric\nAnn Lee,123 456\nJon Ray,123 457", "column B “Matric” hold"),
        ("Name,Matric\nAnn Lee,12.345.678\nJon Ray,12.345.679", "column B “Matric” hold"),
        ("Name,Matric\nAnn Lee,10017\nJon Ray,\nMai Ng,", "column B “Matric” hold"),
        ("Name,ID,Matric\nAnn Lee,,5017\nJon Ray,,6012", "column C “Matric” hold"),
        ("Name,Reg\nAnn Lee,10017\nJon Ray,10018", "column B “Reg” hold"),
        ("Name,Type\nAnn Lee,Pupil\nPat Kin,Aunt\nJon Ray,Pupil", "row 3"),
        ("Name,Type\nAnn Lee,Pupil\nPat Kin,Parent\nJon Ray,Pupil", "row 3"),
        ("Mother,Father\nPat,Max\nLou,Sid", "row 1"),
        ("Name,Seat no\nAnn Lee,17\nJon Ray,4", "column B “Seat no” hold"),
        ("014,Ann Lee\n017,Jon Ray", "column A “014” hold"),
        ("No,Name\n14,Ann Lee\n17,Jon Ray", "column A “No” hold"),
        ("Roll No,Name\n014,Ann Lee\n,Reds\n017,Jon Ray", "row 3 “Reds” may be a heading"),
        (f"Namn\n{PLAIN}", "row 1 “Namn” may be a heading"),
        ("Koko nimi,Nro\nAnn Lee,1\nJon Ray,2", "row 1 “Koko nimi Nro” may be a heading"),
    ],
)
def test_what_may_be_misread_is_asked_about(text, question):
    with pytest.raises(DominoError, match=question):
        read(text)


def test_each_pupil_keeps_what_their_platform_knows_them_by():
    def first(source):
        entry = read_roster(EXPORTS[source].encode()).pupils[0]
        return entry.platform, list(entry.cells.items())

    assert first("Canvas") == (
        "canvas",
        [
            ("Student", "Lee, Ann"),
            ("ID", "01"),
            ("SIS User ID", "s1"),
            ("SIS Login ID", "al"),
            ("Section", "9B"),
        ],
    )
    assert first("Moodle") == ("moodle", [("ID number", "01"), ("Email address", "al@example.org")])
    assert first("Google Classroom") == first("Brightspace") == ("", [])
