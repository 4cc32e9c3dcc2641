"""What people stored with the first release opens whole, and its sheet codes deal alike.

The samples in `released/` were made by that release. A failure here is mended in the package,
never in the samples.
"""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from pressing import offered, press, text, uploaded

from domino_lessons import block, classroom, cribbage, practice, widgets
from domino_lessons.questions.catalogue import entry
from domino_lessons.storage import progress

SAMPLES = Path(__file__).parents[1] / "released/1.0"


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines() if line]


GAMES = lines(SAMPLES / "games.jsonl")


@pytest.fixture(params=["folder", "download"])
def folder(request):
    """The learner's progress, as the folder that they had or restored from their download."""
    folder = Path(os.environ["DOMINO_LESSONS_PROGRESS"])
    if request.param == "folder":
        shutil.copytree(SAMPLES / "progress-folder", folder, dirs_exist_ok=True)
    else:
        data = (SAMPLES / "domino-progress.json").read_bytes()
        uploaded(practice.course_map(), "Restore progress", {"domino-progress.json": data})
    return folder


@pytest.mark.parametrize("sample", GAMES, ids=[game["file"] for game in GAMES])
def test_a_part_played_game_is_found_by_its_table(folder, sample):
    table = eval(sample["table"], {**vars(widgets), "block": block, "cribbage": cribbage})
    game = table.value
    now = game.deal if isinstance(game, block.Game) else game.round
    assert list(game.scores) == sample["scores"]
    assert (now.turn, len(now.history)) == (sample["turn"], sample["steps"])
    assert set(sample["tiles shown"]) <= set(re.findall(r"\b\d-\d\b", text(table)))
    assert sorted(path.name for path in (folder / "games").iterdir()) == sorted(
        game["file"] for game in GAMES
    )


def test_every_attempt_is_still_there(folder):
    saved = progress.current()
    files = sorted((SAMPLES / "progress-folder/answers").iterdir())
    assert saved.questions() == {path.stem for path in files}
    for path in files:
        found = [(a.answer, a.right, a.mistake, a.hints, a.at) for a in saved.attempts(path.stem)]
        keys = ("answer", "right", "mistake", "hints", "at")
        assert found == [tuple(line[key] for key in keys) for line in lines(path)]
    assert not saved.take_notices()


def test_answered_questions_open_as_right(folder):
    answered = [each["id"] for each in lines(SAMPLES / "questions.jsonl")]
    for id in filter(lambda id: id.startswith(("00", "03")), answered):
        assert "Right." in text(practice.ask(id)), id


def test_each_question_keeps_its_id_and_its_right_answer():
    for sample in lines(SAMPLES / "questions.jsonl"):
        assert entry(sample["id"]).question().check(sample["answer"]).right, sample["id"]


def test_a_finished_sheet_reopens_by_its_code(folder):
    code = json.loads((SAMPLES / "class.json").read_bytes())["pupils"][0]["code"]
    board = classroom.my_sheet(code)
    assert "Download my answers" in offered(board)
    assert "Right." in press(board, "step 0")
