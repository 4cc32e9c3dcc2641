"""Saved progress: nothing already saved is ever lost."""

import errno
import json
import subprocess
import sys
from pathlib import Path

import pytest
from pressing import full_disk, press, revisit

from domino_lessons.practice import ask
from domino_lessons.storage import files, progress
from domino_lessons.storage.backup import Backup, restore
from domino_lessons.storage.progress import Attempt, Progress

VERSION_1 = (
    '{"version": 1, "answer": "A 40", "right": false, "mistake": "own-pips-left-out", '
    '"hints": 1, "at": "2026-12-01T10:00:00.000000+00:00"}'
)


@pytest.fixture
def saved(tmp_path):
    return Progress(tmp_path / "my-progress")


def answers(saved, question="q"):
    return [attempt.answer for attempt in saved.attempts(question)]


def write(saved, data):
    file = saved.folder / "answers" / "q.jsonl"
    file.parent.mkdir(parents=True)
    file.write_bytes(data)
    return file


@pytest.mark.parametrize("form", [b"%s", b"\n%s\n", b"\xef\xbb\xbf%s\r\n\r\n"])
def test_version_1_opens(saved, form):
    write(saved, form % VERSION_1.encode())
    (attempt,) = saved.attempts("q")
    assert (attempt.answer, attempt.right, attempt.hints) == ("A 40", False, 1)
    assert saved.take_notices() == []


def test_it_lives_beside_the_notebooks(tmp_path, monkeypatch):
    (tmp_path / "exercises").mkdir()
    monkeypatch.chdir(tmp_path / "exercises")
    monkeypatch.delenv("DOMINO_LESSONS_PROGRESS")
    assert progress.current().folder.resolve() == (tmp_path / "my-progress").resolve()


@pytest.mark.slow
def test_two_kernels_at_once_lose_nothing(saved):
    script = (
        "import sys, pathlib; "
        "from domino_lessons.storage.progress import Attempt, Progress; "
        "p = Progress(pathlib.Path(sys.argv[1])); "
        "[p.record('q', Attempt(f'{sys.argv[2]}{n}', True)) for n in range(200)]"
    )
    both = [subprocess.Popen([sys.executable, "-c", script, saved.folder, name]) for name in "ab"]
    assert [process.wait() for process in both] == [0, 0]
    assert len(set(answers(saved))) == 400


@pytest.mark.parametrize(
    "damage",
    [VERSION_1[:30].encode(), b"\xff\x00\xfe", b"[1]", VERSION_1.replace(": 1,", ": 2,").encode()],
)
def test_damage_is_kept_reported_once_and_costs_only_its_own_line(saved, damage):
    before = VERSION_1.encode() + b"\n" + damage
    file = write(saved, before)
    saved.record("q", Attempt("A 68", True))
    assert answers(saved) == ["A 40", "A 68"]
    assert file.read_bytes().startswith(before)
    (notice,) = saved.take_notices()
    assert "1 line in my-progress/answers/q.jsonl could not be read" in notice
    answers(saved)
    assert saved.take_notices() == []


def test_a_kill_while_saving_a_game_leaves_the_last_one(saved, monkeypatch):
    saved.save_game("t", {"steps": ["2-2"]})
    monkeypatch.setattr("pathlib.Path.replace", lambda *_: sys.exit())
    with pytest.raises(SystemExit):
        saved.save_game("t", {"steps": []})
    assert Progress(saved.folder).game("t")["steps"] == ["2-2"]


def test_a_folder_that_cannot_be_written_gives_one_warning(tmp_path, monkeypatch):
    (tmp_path / "file").touch()  # permissions would not stop a test that runs as root
    monkeypatch.setenv("DOMINO_LESSONS_PROGRESS", str(tmp_path / "file" / "my-progress"))
    first = press(ask("00-pips"), "Check", _0="8")
    assert "Right." in first
    assert "cannot be saved" in first
    assert "cannot be saved" not in press(ask("00-pips"), "Check", _0="7")


def test_a_check_reads_no_history(monkeypatch):
    board = ask("00-pips")
    monkeypatch.setattr(Progress, "lines", lambda *_: pytest.fail("history was read"))
    assert "Right." in press(board, "Check", _0="8")


def test_a_file_of_zeros_does_not_spoil_later_answers(saved):
    write(saved, bytes(120))
    saved.record("q", Attempt("40", True))
    assert answers(saved) == ["40"]
    assert "1 line" in saved.take_notices()[0]


@pytest.mark.parametrize("data", [b"", bytes(90), b'{"steps": [', b"[]", b'{"version": 99}'])
def test_a_damaged_game_is_set_aside_each_time(saved, data):
    for number in (1, 2):
        saved.save_game("t", {})
        (saved.folder / "games/t.json").write_bytes(data)
        assert saved.game("t") is None
        assert (saved.folder / f"games/t.json.damaged-{number}").read_bytes() == data


def test_watching_does_not_keep_a_board_alive(saved):
    class Listener:
        def hear(self, names):
            heard.append(names)

    heard, listener = [], Listener()
    saved.watch(listener.hear)
    saved.record("q", Attempt("1", True))
    del listener
    saved.record("r", Attempt("1", True))
    assert heard == [{"q"}]


@pytest.mark.parametrize("data", [b"", b"\r\n"])
def test_an_emptied_file_is_reported(saved, data):
    write(saved, data)
    assert answers(saved) == []
    assert "my-progress/answers/q.jsonl has been emptied" in saved.take_notices()[0]


def test_an_emptied_file_is_reported_even_if_it_is_added_to_before_it_is_read(saved):
    write(saved, b"")
    saved.record("q", Attempt("1", True))
    assert "has been emptied" in saved.take_notices()[0] and answers(saved) == ["1"]


def test_each_time_the_disk_fills_there_is_a_warning_and_nothing_is_lost(saved):
    for number in (1, 2):
        with full_disk():
            saved.record("q", Attempt(f"{number}a", False))
            saved.record("q", Attempt(f"{number}b", True))
            saved.save_game("t", {"steps": [number]})
            (warning,) = saved.take_notices()
            assert "cannot be saved" in warning and "No space" in warning
            assert Backup.of(saved).parts["games", "t"]["steps"] == [number]
        saved.record("other", Attempt("1", True))
        assert "being saved again" in saved.take_notices()[0]
    reopened = Progress(saved.folder)
    assert answers(reopened) == ["1a", "1b", "2a", "2b"]
    assert reopened.game("t")["steps"] == [2] and not reopened.take_notices()


def test_coming_back_to_any_board_saves_what_was_waiting():
    board = ask("00-pips")
    with full_disk():
        press(board, "Check", _0="8")
    assert "cannot be saved" not in revisit(board)
    assert answers(Progress(progress.current().folder), "00-pips") == ["8"]


def test_a_file_that_windows_briefly_refuses_to_replace_is_written(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(errno.EACCES, "In use")] * 3

    def busy(draft, to):
        if refusals:
            raise refusals.pop()
        return replace(draft, to)

    monkeypatch.setattr(Path, "replace", busy)
    monkeypatch.setattr(files.time, "sleep", lambda _: None)
    files.write_whole(tmp_path / "marks.csv", b"first")
    refusals += [PermissionError(errno.EACCES, "In use")] * 9
    with pytest.raises(PermissionError):
        files.write_whole(tmp_path / "marks.csv", b"second")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"first"]


def tried(answer, year):
    """A stored try, which is right if it is a capital letter."""
    return Attempt(answer, answer.isupper(), at=f"{year}-01-01T00:00:00+00:00")


@pytest.mark.parametrize(
    ("here", "there", "merged"),
    [
        ("A", "b", "bA"),
        ("a", "B", "aB"),
        ("abc", "D", "abcD"),
        ("aB", "aBc", "aBc"),
        ("aC", "ab", "abC"),
        ("C", "abC", "abC"),
    ],
)
@pytest.mark.parametrize("tick", [1, -1])
def test_the_order_of_restored_tries_owes_nothing_to_either_clock(saved, here, there, merged, tick):
    elsewhere = Progress(saved.folder / "elsewhere")
    for place, letters in ((saved, here), (elsewhere, there)):
        place.record("q", *(tried(each, 2100 + tick * ord(each.lower())) for each in letters))
    for _ in range(2):
        restore(saved, Backup.read(Backup.of(elsewhere).write()))
    saved.record("q", tried("z", 1999))
    assert "".join(answers(saved)) == merged + "z"


@pytest.mark.parametrize(
    ("stored", "shown"), [((("A", 2026), ("b", 2025)), "bA"), ((("a", 2036), ("B", 2026)), "aB")]
)
def test_a_file_that_an_earlier_release_restored_into_ends_on_its_right_answer(
    saved, stored, shown
):
    write(saved, "\n".join(json.dumps(tried(*each).record) for each in stored).encode())
    assert "".join(answers(saved)) == shown


def test_a_restore_keeps_the_damaged_lines_of_a_file_that_it_adds_to(saved):
    file = write(saved, b"torn")
    restore(saved, Backup(parts={("answers", "q"): [Attempt("1", True).record]}))
    assert answers(saved) == ["1"] and file.read_bytes().startswith(b"torn\n")
