"""In a real browser: three days of one class, and a hand-in that carries Python."""

import re

import pytest
from classroom_clicks import boards, download, press, unzipped, upload
from classroom_samples import copies, rows, run, sheet_work, write
from playwright.sync_api import expect

from domino_lessons.classroom.sheets.printing import CLASS_FILE

WEEK3 = """
from domino_lessons.practice import exercise

@exercise(cases=[[(6, 6), (3, 1)], [(2, 2)], []], hints=["Compare the halves."])
def doubles(hand):
    return sum(a == b for a, b in hand)
"""


@pytest.mark.slow
def test_three_days_of_one_class(lab):
    def next_day():
        lab.restart()
        lab.run_all()

    def sheets(button="Download the sheets"):
        given = copies(unzipped(download(setting, button)[1])[CLASS_FILE])
        return {copy.name: copy.code for copy in given}

    def results():
        files = unzipped(download(marking, "Download the results")[1])
        return {row["Name"]: row["Score"] for row in rows(files["gradebook.csv"])}, files

    desks = boards(lab, "notebooks/teacher.ipynb")
    setting, marking = desks.first, desks.last
    upload(setting, "Choose a class list", "7B.csv", b"Name,ID\nTom Brown,00422\nAnn Lee,00423")
    expect(setting).to_contain_text("2 pupils: Tom Brown and Ann Lee.")
    press(setting, "9")
    press(setting, "Practice")
    codes = sheets()
    upload(
        marking,
        "Choose the hand-ins",
        "a.json",
        sheet_work("Ann", codes["Ann Lee"], blank=[4, 5, 6]),
    )
    expect(marking).to_contain_text("Missing: Tom Brown.")
    upload(
        marking,
        "Choose the hand-ins",
        "t.json",
        sheet_work("TB", codes["Tom Brown"], wrong=[1, 2, 3]),
    )
    expect(marking).to_contain_text("Whose work is this?")
    upload(marking, "Choose the hand-ins", "photo.png", b"\x89PNG")
    expect(marking).to_contain_text("It is not a hand-in")

    next_day()
    press(marking, "Give to a pupil: t.json")
    assert lab.axe() == []
    press(marking, "Tom Brown")
    press(marking, "Remove: photo.png")
    upload(
        marking,
        "Choose the hand-ins",
        "a.json",
        sheet_work("Ann", codes["Ann Lee"], blank=[1, 2, 3], day=2),
    )
    expect(marking).to_contain_text("Gave the name “Ann”.")
    setting.get_by_text("Pupils", exact=True).click()
    for name in ("Zed Late", "Abe Later"):
        setting.get_by_label("Name", exact=True).fill(name)
        press(setting, "Add a pupil")
        now = sheets("Give lesson 9 at level 1, without hints")
        assert codes.items() < now.items()
        codes = now
    marking.get_by_text("See or change a mark").click()
    press(marking, "Zed Late: missing")
    marking.get_by_label("Out of 6").fill("2")
    press(marking, "Save the mark")
    assert lab.axe() == []
    assert results()[0] == {"Tom Brown": "3", "Ann Lee": "6", "Zed Late": "2", "Abe Later": ""}

    next_day()
    upload(setting, "Choose a class list", "resit.csv", b'Name,ID\n"Brown, Thomas",00422')
    expect(setting).to_contain_text("1 pupil: Brown, Thomas")
    setting.get_by_text("Deal the same class other tiles").click()
    setting.get_by_label("Any word, such as resit").fill("resit")
    ((name, code),) = sheets().items()
    upload(marking, "Choose the hand-ins", "t.json", sheet_work(name, code, wrong=[3], day=3))
    expect(marking).to_contain_text("Given to Brown, Thomas.")
    scores, files = results()
    assert scores == {name: "5", "Ann Lee": "6", "Zed Late": "2", "Abe Later": ""}
    press(marking, "Forget this class")
    press(marking, "Forget 7B")
    expect(setting).not_to_contain_text("Ann Lee")

    lab.page.goto("about:blank")
    lab.page.set_content(files["feedback/Brown-Thomas-feedback.html"].decode())
    assert len(re.findall(rb"/Type /Page\b", lab.page.pdf(format="A5"))) > 1
    lab.page.emulate_media(media="print")
    expect(lab.page.locator(".again", has_text=name)).to_have_css("display", "table-header-group")


@pytest.mark.slow
def test_one_file_carries_a_students_python_and_player(lab, tmp_path):
    write(lab.root, {"notebooks/week3.py": WEEK3.encode()})
    lab.scratch(
        "import week3\nfrom domino_lessons.classroom import hand_in\n"
        "from domino_lessons.practice import check",
        "def doubles(hand):\n    return 0\n\ncheck(week3.doubles, doubles)",
        "def is_double(tile):\n    return tile[0] == tile[1]",
        "def mine(hand):\n    return sum(map(is_double, hand))\n\ncheck(week3.doubles, mine)",
        "def best(view):\n    return max(view.moves, key=lambda move: is_double(move.tile))",
        "hand_in(13, exercises=week3, player=best)",
    )
    wrong, right, foot = (lab.page.locator(".dl").nth(n) for n in range(3))
    expect(wrong).to_contain_text("doubles([(2, 2)])")
    press(wrong, "Hint")
    expect(wrong).to_contain_text("Compare the halves.")
    expect(right).to_contain_text("Right.")
    foot.get_by_label("Your full name").fill("Ann Sample")
    name, work = download(foot, "Download my answers")
    expect(foot).to_contain_text("your Python for 1 exercise and your player")

    folder, out = write(tmp_path / "in", {name: work}), tmp_path / "out"
    run("mark", folder, "--out", out, "--run-code", "--exercises", lab.root / "notebooks/week3.py")
    assert rows((out / "gradebook.csv").read_bytes())[0]["week3-doubles"] == "1"
    run("tournament", folder, "--out", out, "--run-code", "--deals", 2)
    assert rows((out / "league.csv").read_bytes())[0]["Status"] == "played"
