"""Released sheet codes deal what they always did. The samples never change."""

import json
from pathlib import Path

import pytest

from domino_lessons.classroom.sheets.codes import Code
from domino_lessons.classroom.sheets.dealing import deal
from domino_lessons.questions.kinds import build

SAMPLES = Path(__file__).parents[1] / "released/1.0"


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines() if line]


SHEETS = lines(SAMPLES / "sheets.jsonl")


@pytest.mark.parametrize(
    "sample",
    [
        # There are three codes for each lesson, level and choice of hints.
        pytest.param(sample, id=sample["code"], marks=[pytest.mark.slow] if place % 3 else [])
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
