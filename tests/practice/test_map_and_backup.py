"""The course map, and carrying progress between folders with its Download and Restore."""

import json

import pytest
from pressing import downloaded, offered, press, revisit, text, uploaded

from domino_lessons._support.syllabus import ENOUGH_TO_PLAY, PARTS
from domino_lessons.practice import ask, course_map, final, record
from domino_lessons.questions.catalogue import entries
from domino_lessons.storage import backup, learners, progress
from domino_lessons.storage.progress import Attempt, Progress

KEEP, TAKE = "Keep the game here", "Take the file's game"


@pytest.fixture
def move(tmp_path, monkeypatch):
    """Download the progress, and go to another machine. Gives the file."""

    def move(folder="elsewhere"):
        _, data = downloaded(course_map(), "Download my progress")
        monkeypatch.setenv("DOMINO_LESSONS_PROGRESS", str(tmp_path / folder))
        return data

    return move


def restore(board, data):
    return uploaded(board, "Restore progress", {"progress.json": data})


def save(table, steps, seed="1", **more):
    game = {"seed": seed, "opponent": "steady", "steps": steps.split(), **more}
    progress.current().save_game(table, game)


def steps(table):
    return " ".join(progress.current().game(table)["steps"])


def finish(*numbers):
    for number in numbers:
        for each in entries().values():
            if (each.lesson.number, each.part) == (number, "lesson"):
                progress.current().record(each.id, Attempt("", True))


def test_the_map_follows_answers_given_in_its_own_notebook():
    board = course_map()
    press(ask("00-pips"), "Check", _0="8")
    assert "Start here ▶ Next Lesson 1/" in text(board)


def test_the_map_catches_up_with_another_notebook_when_it_is_seen_again():
    board = course_map()
    Progress(progress.current().folder).record("00-pips", Attempt("8", True))
    assert "Start here ▶ Next Lesson 1/" in revisit(board)


def test_the_map_has_every_chapter_under_its_part_and_says_when_you_can_play():
    page, places = text(course_map()), [0]
    for part in PARTS:
        for words in (f"{part.title}. {part.summary}", *(each.title for each in part.chapters)):
            places.append(page.index(words, places[-1]))
    assert page.count(ENOUGH_TO_PLAY) == 2 and "0/0" not in page


@pytest.mark.parametrize(
    ("done", "coming"),
    [
        ((), 0),
        ((0, 1), 2),
        ((0, 1, 7), 8),
        ((7,), 8),
        ((0, 1, 7, 2), 3),
        ((0, 1, 2, 7), 8),
        ((0, 2, 7, 1), 8),
        ((0, 1, 16), 13),
        ((0, 1, 13, 14, 15, 16), 2),
    ],
)
def test_next_is_in_the_part_last_worked_at(done, coming):
    finish(*done)
    assert f"Next is lesson {coming}:" in text(course_map())


@pytest.mark.slow
def test_the_map_and_the_record_show_the_best_sitting_of_a_final():
    finish(*range(7))
    assert "Next: The English final" in text(course_map())
    boards = course_map(), record()
    press(final("english"), "Begin", "step 15", "Mark my final", "Mark it all the same")
    assert all("0 of 15, not yet a pass" in text(board) for board in boards)
    for right in (14, 9):
        mark = {"answers": [""] * 15, "right": right, "passed": right == 14}
        for part in ({"questions": {}}, mark):
            line = json.dumps({"sitting": right, **part})
            progress.current().record("final-english", Attempt(line, False))
    assert "Next is lesson 7" in text(course_map())
    for page in (text(course_map()), text(record())):
        assert "Best 14 of 15, a pass; latest 9" in page and "cribbage final Not taken yet" in page


def test_an_open_map_does_not_take_the_warning_meant_for_a_question(tmp_path, move):
    (tmp_path / "file").touch()
    move("file/my-progress")
    board = course_map()
    assert "cannot be saved" in press(ask("00-pips"), "Check", _0="8")
    assert "Lesson 1/" in text(board)


def test_everything_travels_and_is_added_only_once(move):
    progress.current().record("00-pips", Attempt("1", False), Attempt("8", True))
    progress.current().record("../odd name%", Attempt("é", True))
    progress.current().append("record", "games", {"won": True})
    save("english-a", "2-2")
    data = move()
    here, board = progress.current(), course_map()
    here.record("00-pips", Attempt("3", False))
    page = restore(board, data)
    assert "Restored 3 answers, 1 finished game and your place at 1 table." in page
    assert "Start here ▶ Next Lesson 1/" in page
    assert "Everything in that file is here already." in restore(board, data)
    assert [each.answer for each in here.attempts("00-pips")] == ["3", "1", "8"]
    assert [each.answer for each in here.attempts("../odd name%")] == ["é"]
    assert here.lines("record", "games", dict)[0]["won"]
    assert len(list((here.folder / "answers").iterdir())) == 2


@pytest.mark.parametrize(
    ("here", "seed", "after"),
    [("", "2", "2-2 go"), ("2-2", "1", "2-2 go"), ("2-2 go 2-5", "1", "2-2 go 2-5")],
)
def test_of_two_stages_of_one_game_the_later_is_kept_without_asking(move, here, seed, after):
    save("english-a", "2-2 go")
    data = move()
    save("english-a", here, seed)
    board = course_map()
    restore(board, data)
    assert KEEP not in offered(board)
    assert steps("english-a") == after


@pytest.mark.parametrize("put_away", ["here", "in the file"])
def test_the_game_behind_back_to_the_last_game_is_never_dropped_unasked(move, put_away):
    def another_game():
        save("english-a", "6-6", "3")

    def new_game():
        save("english-a", "", "2", previous={"seed": "1", "steps": ["2-2", "go"]})

    there, here = (another_game, new_game) if put_away == "here" else (new_game, another_game)
    there()
    data = move()
    here()
    assert "a game of 2 moves behind “Back to the last game”" in restore(course_map(), data)


def test_a_put_away_game_comes_to_a_table_that_has_only_been_looked_at(move):
    save("english-a", "", "2", previous={"seed": "1", "steps": ["2-2", "go"]})
    data = move()
    save("english-a", "", "3")
    restore(course_map(), data)
    assert progress.current().game("english-a")["previous"]["steps"] == ["2-2", "go"]


def test_no_download_is_made_that_restore_would_refuse(monkeypatch):
    progress.current().record("00-pips", Attempt("8", True))
    data = backup.Backup.of(progress.current()).write()
    monkeypatch.setattr(backup, "LARGEST", len(data))
    assert "here already" in restore(course_map(), data)
    progress.current().record("00-pips", Attempt("9", False))
    assert "too much to download" in press(course_map(), "Download my progress")


def test_a_download_holds_one_learner_and_is_not_mixed_with_anothers_unasked(move):
    progress.current().record("00-pips", Attempt("8", True))
    learners.here().switch("Bob")
    progress.current().record("01-hand", Attempt("1", False))
    data = move()
    assert list(json.loads(data)["answers"]) == ["01-hand"]
    learners.here().rename("Ann")
    board = course_map()
    assert "That progress is Bob's, and Ann is working" in restore(board, data)
    page = press(board, "Restore it as Bob's")
    assert "Restored 1 answer." in page and "Bob is working" in page
    assert "Restored" not in press(board, "learner 1")
    assert not progress.current().questions()


@pytest.mark.parametrize(
    ("choice", "questions"),
    [
        ("Restore it as Bob's", {"01-hand"}),
        ("It is mine: add it to my work", {"01-hand", "00-pips"}),
    ],
)
def test_a_named_download_is_not_mixed_with_unnamed_work_unasked(move, choice, questions):
    learners.here().rename("Bob")
    progress.current().record("01-hand", Attempt("1", False))
    data = move()
    progress.current().record("00-pips", Attempt("8", True))
    board = course_map()
    assert "That progress is Bob's, and the work here has no name" in restore(board, data)
    assert "Bob is working" in press(board, choice)
    assert progress.current().questions() == questions


def test_the_map_follows_the_learner():
    finish(0)
    board = course_map()
    assert "Next is lesson 0" in press(board, "Start afresh under this name", learner="Bob")
    assert "Next is lesson 1" in press(board, "learner 1")


def test_each_clash_is_named_and_the_learner_chooses(move):
    save("cribbage-a", "go go go")
    save("english-a", "2-2 go", task="Play to <100>.", standing="You 26, Opponent 38")
    data = move()
    save("cribbage-a", "go", "2")
    save("english-a", "6-6", "2")
    board = course_map()
    page = restore(board, data)
    assert "The cribbage table has one game here and another in the file" in page
    assert "Restored" not in page
    page = press(board, KEEP)
    assert "The English table “Play to <100>.” has one game here" in page
    assert "Here: 1 move against Steady." in page
    assert "In the file: 2 moves against Steady; You 26, Opponent 38." in page
    assert steps("english-a") == "6-6"
    assert "now has the file's game" in press(board, TAKE)
    assert (steps("cribbage-a"), steps("english-a")) == ("go", "2-2 go")
    displaced = progress.current().folder / "games/english-a.json.replaced-1"
    assert json.loads(displaced.read_bytes())["steps"] == ["6-6"]
    assert TAKE not in offered(board)


def test_a_restore_that_cannot_be_saved_says_so_every_time(tmp_path, move):
    progress.current().record("00-pips", Attempt("8", True))
    (tmp_path / "file").touch()  # Permissions would not stop a test that runs as root.
    data = move("file/my-progress")
    board = course_map()
    for _ in range(2):
        page = restore(board, data)
        assert "✗Nothing was restored. The folder my-progress cannot be written to" in page
        assert "Start here ▶ Next Lesson 0/" in page


def test_a_restore_that_stops_part_way_says_how_far_it_got(move):
    progress.current().record("00-pips", Attempt("8", True))
    save("english-a", "2-2")
    data = move()
    progress.current().folder.mkdir()
    (progress.current().folder / "games").touch()
    assert "✗The restore stopped after 1 answer." in restore(course_map(), data)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_download_that_an_editor_has_saved_still_opens(move, encoding):
    progress.current().record("00-pips", Attempt("8", True))
    data = move().decode().encode(encoding)
    assert "Restored 1 answer." in restore(course_map(), data)


NEWER = b'{"format": "domino-lessons-progress", "version": 3, "answers": {}, "games": {}}'


@pytest.mark.parametrize(
    "bad", [b"", b"name,mark", b"[]", b"\xff\xfe\x00", NEWER, b"[" * 10**5], ids=range(6)
)
def test_a_foreign_file_changes_nothing_and_hides_the_last_success(move, bad):
    progress.current().record("00-pips", Attempt("8", True))
    data = move()
    board = course_map()
    assert "Restored" in restore(board, data)
    page = restore(board, bad)
    assert "Nothing has been changed" in page
    assert "Restored" not in page
    assert len(progress.current().attempts("00-pips")) == 1
