"""Released files of questions, and what pupils were given of them, deal what they always did."""

import json
from pathlib import Path

import pytest
from pressing import text

from domino_lessons._support import address
from domino_lessons.classroom import my_sheet
from domino_lessons.classroom.sheets.codes import Code
from domino_lessons.classroom.sheets.own_sheet import OwnSheet, read_own_sheet
from domino_lessons.classroom.sheets.sheet import Sheet

SAMPLES = Path(__file__).parents[1] / "released/1.1/own-sheet"


def lines(name):
    return [json.loads(line) for line in (SAMPLES / name).read_bytes().splitlines()]


def questions(name):
    return read_own_sheet((SAMPLES / name).read_bytes(), name)


@pytest.mark.parametrize("name", ["typed.toml", "downloaded.toml"])
def test_a_file_gives_each_pupil_the_same_code_and_questions(name):
    pupils = lines("dealt.jsonl")
    copies = Sheet(None, hints=True, own=questions(name)).deal([each["name"] for each in pupils])
    assert [{"name": c.name, "code": str(c.code), "questions": c.specs} for c in copies] == pupils


def test_the_pupils_file_and_the_link_open_those_questions(monkeypatch):
    pupil, link = lines("dealt.jsonl")[0], (SAMPLES / "link.txt").read_text("utf-8").strip()
    by_file = OwnSheet.from_pupils_file((SAMPLES / "for-pupils.json").read_bytes())
    for sheet in (by_file, OwnSheet.unpack(link.partition("#questions=")[2])):
        assert sheet.deal(Code.read(pupil["code"])) == pupil["questions"]
    monkeypatch.setenv(address.VARIABLE, f"{link}&code={pupil['code']}")
    assert "Friday's quiz" in text(my_sheet())


@pytest.mark.slow
@pytest.mark.parametrize("sample", lines("every-topic.jsonl"), ids=lambda sample: sample["code"])
def test_every_topic_deals_what_it_always_did(sample):
    dealt = questions("every-topic.toml").deal(Code.read(sample["code"]))
    assert json.loads(json.dumps(dealt)) == sample["questions"]
