"""The course map, and carrying progress between folders with its Download and Restore."""

import json

import pytest
from pressing import downloaded, offered, press, revisit, text, uploaded

from domino_lessons._support.syllabus import LESSONS, PATHS
from domino_lessons.practice import ask, course_map
from domino_lessons.questions.catalogue import entries
from domino_lessons.storage import progress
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


def test_the_map_has_every_lesson_under_its_path():
    page = text(course_map())
    places = [page.index(LESSONS[1].title)]
    for path in PATHS:
        places.append(page.index(f"{path.title}. {path.summary}"))
        places += [page.index(f"{each.number:02} {each.title}") for each in path.lessons]
    assert places == sorted(places)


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
        ((0, 1, PATHS[1].lessons[-1].number), 7),
        ((0, 1, *(each.number for each in PATHS[1].lessons)), 2),
    ],
)
def test_next_is_on_the_path_last_worked_at(done, coming):
    finish(*done)
    assert f"Next is lesson {coming}:" in text(course_map())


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
    assert "Restored 3 answers, 1 result and 1 game." in page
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
