"""Released sheet codes deal what they always did. The samples never change."""

import json
from pathlib import Path

import pytest

from domino_lessons.classroom.sheets.codes import Code
from domino_lessons.classroom.sheets.stock import deal
from domino_lessons.questions.kinds import build
from domino_lessons.questions.question import Question

SAMPLES = Path(__file__).parents[1] / "released"


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines() if line]


SHEETS = lines(SAMPLES / "1.0/sheets.jsonl") + lines(SAMPLES / "1.1/sheets.jsonl")


@pytest.mark.parametrize(
    "sample",
    [
        pytest.param(sample, id=sample["code"], marks=[pytest.mark.slow] if place % 13 else [])
        for place, sample in enumerate(SHEETS)
    ],
)
def test_a_code_deals_what_it_always_did(sample):
    code = Code.read(sample["code"])
    specs, draws = deal(code)
    assert str(code) == sample["code"]
    assert json.loads(json.dumps(specs)) == sample["questions"]
    assert list(draws) == sample["draws"]
    for spec, answer in zip(specs, sample["answers"], strict=True):
        assert build(spec).check(answer).right


def test_dealing_asks_no_question_what_it_makes_of_an_answer(monkeypatch):
    codes = [Code(lesson, 2, False, 77) for lesson in (1, 6, 9, 10)]
    before = [deal(code) for code in codes]
    monkeypatch.delattr(Question, "check")
    assert [deal(code) for code in codes] == before
