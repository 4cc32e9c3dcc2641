"""What one sitting leaves for the next, and for the next person, in real JupyterLab."""

import pytest
from classroom_clicks import answer, boards, download, press
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

HAND_IN = "Download my answers"


def test_typed_text_outlasts_the_page_and_the_kernel(lab):
    desk = boards(lab, "notebooks/teacher.ipynb").first
    press(desk, "My own sheet")
    for title in ("Week 3", "Week <b>4</b>"):
        desk.get_by_label("Title of the sheet").fill("")
        desk.get_by_label("Title of the sheet").press_sequentially(title)
        lab.open("notebooks/teacher.ipynb")
        lab.restart()
        lab.run_all()
        expect(desk.get_by_label("Title of the sheet")).to_have_value(title)


def test_earlier_work_is_asked_about_and_each_person_gets_their_own(lab):
    lab.scratch(
        "from domino_lessons.practice import ask\nask('01-hand')",
        "from domino_lessons.classroom import hand_in\nhand_in(1)",
    )
    question, foot = lab.page.locator(".dl").first, lab.page.locator(".dl").last

    def hand_in_after_a_restart(name):
        lab.restart()
        lab.run_all()
        expect(foot.locator(".dl-asleep")).to_be_hidden()
        foot.get_by_label("Your full name").fill(name)
        press(foot, HAND_IN)

    answer(question, "40")
    expect(question).to_contain_text("Right.")
    for reply in ("Cancel", "Start afresh as Bob Example"):
        hand_in_after_a_restart("Bob Example")
        expect(foot).to_contain_text("Is this your work?")
        press(foot, reply)
    expect(question).not_to_contain_text("Right.")

    foot.get_by_text("Bob Example is working").click()
    press(foot, "Learner 1")
    hand_in_after_a_restart("Ann Sample")
    assert b'"40"' in download(foot, "Yes, it is my work")[1]
    hand_in_after_a_restart("Ann Sample")
    expect(foot).to_contain_text("in your downloads")

    hand_in_after_a_restart("Bob Example")
    expect(foot).to_contain_text("This work is Ann Sample's")
