"""What a released sheet code deals must not depend on the feedback that questions give."""

from domino_lessons.classroom.sheets.codes import Code
from domino_lessons.classroom.sheets.dealing import deal
from domino_lessons.questions.question import Question


def test_dealing_asks_no_question_what_it_makes_of_an_answer(monkeypatch):
    codes = [Code(lesson, 2, False, 77) for lesson in (1, 6, 9, 10)]
    before = [deal(code) for code in codes]
    monkeypatch.delattr(Question, "check")
    monkeypatch.delattr(Question, "catches")
    assert [deal(code) for code in codes] == before
