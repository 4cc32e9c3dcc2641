"""A final in a real browser: begun, left, taken up again, marked, and followed to a lesson."""

from classroom_clicks import boards, press
from playwright.sync_api import expect


def test_a_final_survives_a_restart_and_leads_back_to_a_lesson(lab):
    final = boards(lab, "notebooks/cribbage_final.ipynb")
    press(final, "Begin")
    press(final, "Question 15")
    for box in final.locator("input").all():
        box.fill("0")
    press(final, "Save answer")
    expect(final).to_contain_text("Saved.")
    assert lab.axe() == []

    lab.restart()
    lab.run_all()
    expect(final.get_by_role("button", name="Question 15, answered")).to_be_visible()
    for button in ("Mark", "Mark my final", "Mark it all the same"):
        press(final, button)
    expect(final).to_contain_text("You scored 0 of 15")
    expect(final).to_contain_text("You answered: 0, 0, 0, 0.")
    assert lab.axe() == []
    final.get_by_role("link", name="Lesson 12: Who deals").click()
    expect(lab.page.get_by_role("heading", name="Who deals")).to_be_in_viewport()
