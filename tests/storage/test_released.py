"""What people stored with each release opens whole.

The samples in `released/` were made by those releases. A failure here is mended in the package,
never in the samples.
"""

import json
import os
import re
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest
from pressing import offered, press, send, text, uploaded

from domino_lessons import block, classroom, cribbage, practice, widgets
from domino_lessons.position import Position
from domino_lessons.questions.catalogue import entry
from domino_lessons.storage import progress
from domino_lessons.storage.record import (
    CostlyMove,
    FinishedDeal,
    FinishedGame,
    JudgedDeal,
    PuzzleTry,
)

FIRST, SECOND = (Path(__file__).parents[1] / "released" / number for number in ("1.0", "1.1"))


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines() if line]


@pytest.fixture(params=["folder", "download"])
def bring(request):
    """Bring in a release's progress: as the folder that it left, or by restoring its download."""

    def bring(release):
        folder = progress.current().folder
        if request.param == "folder":
            shutil.copytree(release / "progress-folder", folder, dirs_exist_ok=True)
        else:
            data = (release / "domino-progress.json").read_bytes()
            uploaded(practice.course_map(), "Restore progress", {"domino-progress.json": data})
        return folder

    return bring


@pytest.mark.parametrize("release", [FIRST, SECOND], ids=["1.0", "1.1"])
def test_each_part_played_game_is_found_by_its_table(bring, release):
    folder = bring(release)
    for sample in lines(release / "games.jsonl"):
        table = eval(sample["table"], {**vars(widgets), "block": block, "cribbage": cribbage})
        game, seat = table.value, int("seat=1" in sample["table"])
        now = game.deal if isinstance(game, block.Game) else game.round
        assert list(game.scores) == sample["scores"], sample
        assert (now.turn, len(now.history)) == (sample["turn"], sample["steps"])
        if release == FIRST:
            assert set(sample["tiles shown"]) <= set(re.findall(r"\b\d-\d\b", text(table)))
            continue
        assert str(Position.of(game, seat, reveal=True)) == sample["position"]
        if "then" in sample:
            key, position = sample["then"]
            send(table, key)
            assert str(Position.of(table.value, seat, reveal=True)) == position
    assert set(os.listdir(folder / "games")) == set(os.listdir(release / "progress-folder/games"))


@pytest.mark.parametrize("release", [FIRST, SECOND], ids=["1.0", "1.1"])
def test_every_attempt_is_still_there(bring, release):
    bring(release)
    saved = progress.current()
    files = sorted((release / "progress-folder/answers").iterdir())
    assert saved.questions() == {path.stem for path in files}
    for path in files:
        assert [attempt.record for attempt in saved.attempts(path.stem)] == lines(path)
    assert not saved.take_notices()


def test_the_record_opens_whole(bring):
    bring(SECOND)
    for kind in (FinishedGame, FinishedDeal, JudgedDeal, CostlyMove, PuzzleTry):
        stored = lines(SECOND / f"progress-folder/record/{kind.file}.jsonl")
        assert [{"version": 1, **asdict(line)} for line in kind.every()] == stored
    page = text(practice.record())
    assert "Steady 1 0 So far a decision has cost you 3.49 points" in page
    assert "Put right 5 costly moves" in page and "The pose 0 of 1" in page


def test_the_study_board_opens_in_its_own_line_with_its_earlier_positions(bring):
    bring(SECOND)
    stored = json.loads((SECOND / "progress-folder/games/study.json").read_bytes())
    board = widgets.StudyBoard()
    assert str(board.value) == stored["line"]
    press(board, "Return to the deal", "End")
    assert str(board.value) == stored["steps"][-1]
    page = press(board, "Enter another")
    assert [line for line in stored["steps"][:-1] if line not in page] == []


def test_lines_and_links_give_the_same_positions():
    for sample in lines(SECOND / "positions.jsonl"):
        found = Position.read(sample.pop("text"))
        facts = str(found), found.turn, found.over, str(found.view.hand), str(found.known)
        assert facts == tuple(sample.values())


def test_answered_questions_open_as_right(bring):
    bring(FIRST)
    answered = [each["id"] for each in lines(FIRST / "questions.jsonl")]
    for id in filter(lambda id: id.startswith(("00", "03")), answered):
        assert "Right." in text(practice.ask(id)), id


def test_each_question_keeps_its_id_and_its_right_answer():
    for sample in lines(FIRST / "questions.jsonl"):
        assert entry(sample["id"]).question().check(sample["answer"]).right, sample["id"]


def test_a_finished_sheet_reopens_by_its_code(bring):
    bring(FIRST)
    code = json.loads((FIRST / "class.json").read_bytes())["pupils"][0]["code"]
    board = classroom.my_sheet(code)
    assert "Download my answers" in offered(board)
    assert "Right." in press(board, "step 0")
