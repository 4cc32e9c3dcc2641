"""`domino-lessons start` hands over the course, and never loses a learner's work."""

import json
import runpy
from pathlib import Path

import pytest
from traitlets.config import Config

from domino_lessons import cli
from domino_lessons.start.folder import hand_over, owner

LESSON = "notebooks/04_the_worked_hands.ipynb"
EXERCISE = "exercises/04_the_worked_hands.ipynb"


def write(path, *sources, output=""):
    cells = [{"cell_type": "code", "source": source, "outputs": [output]} for source in sources]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"cells": cells}), encoding="utf-8")


@pytest.fixture
def source(tmp_path, monkeypatch):
    source = tmp_path / "source"
    write(source / LESSON, "a = 1\nb = 2")
    write(source / EXERCISE, "answer = ...")
    write(source / "notebooks/.ipynb_checkpoints/stale.ipynb", "stale")
    (source / "docs").mkdir()
    (source / "docs/rules.md").write_bytes(b"# Rules\n")
    monkeypatch.setattr("domino_lessons.cli.start.course_root", lambda: source)
    return source


@pytest.fixture
def mine(source, tmp_path):
    folder = tmp_path / "Zoë's course"
    assert start(folder) == 0
    return folder


def start(folder, *options):
    return cli.main(["start", str(folder), "--copy-only", *options])


def contents(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_copies_the_course_and_nothing_else(source, mine):
    expected = {name: (source / name).read_bytes() for name in (LESSON, EXERCISE, "docs/rules.md")}
    assert contents(mine) == expected


def test_the_bare_command_starts_in_the_home_folder(source, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    opened = []
    monkeypatch.setattr(
        "domino_lessons.cli.start.open_lab", lambda *args, **options: opened.append((args, options))
    )
    assert cli.main([]) == 0
    folder = tmp_path.resolve() / "my-domino-lessons"
    assert cli.main(["--no-browser"]) == 0
    where = (folder, "notebooks/00_start_here.ipynb")
    assert opened == [(where, {"browser": True}), (where, {"browser": False})]


def test_the_file_for_other_servers_adds_to_their_settings():
    config = Config({"ServerApp": {"jpserver_extensions": {"theirs": True}}})
    path = Path(__file__).parents[2] / ".binder/jupyter_server_config.py"
    runpy.run_path(str(path), {"c": config})
    # JupyterHub's server does not start if `tornado_settings` is left as a lazy value.
    assert config.ServerApp == {
        "jpserver_extensions": {"theirs": True, "domino_lessons.start.server_extension": True}
    }
    for app in (config.LabApp, config.JupyterNotebookApp):
        [folder] = app.extra_labextensions_path.get_value([])
        assert (Path(folder) / "domino-lessons/package.json").is_file()


def test_adds_what_is_missing(mine):
    before = contents(mine)
    (mine / LESSON).unlink()
    start(mine)
    assert contents(mine) == before


def test_a_notebook_that_was_only_run_is_left_until_there_is_a_newer_one(source, mine):
    write(mine / LESSON, ["a = 1\n", "b = 2"], "", output="mine")
    run = (mine / LESSON).read_bytes()
    start(mine)
    assert (mine / LESSON).read_bytes() == run
    write(source / LESSON, "a = 3")
    start(mine)
    assert (mine / LESSON).read_bytes() == (source / LESSON).read_bytes()


def test_a_document_with_windows_line_ends_is_still_updated(source, mine):
    (mine / "docs/rules.md").write_bytes(b"# Rules\r\n")
    (source / "docs/rules.md").write_bytes(b"# New rules\n")
    start(mine)
    assert (mine / "docs/rules.md").read_bytes() == b"# New rules\n"


@pytest.mark.parametrize("record", ["kept", b"", b"[]", b'{"version": 1, "files": {"a": 1}}'])
@pytest.mark.parametrize("work", [b'{"cells": [{"cell_type": "code", "source": "7"}]}', b"{\xff"])
def test_work_is_never_overwritten(source, mine, record, work):
    (mine / EXERCISE).write_bytes(work)
    if record != "kept":
        (mine / ".domino-lessons.json").write_bytes(record)
    for edition in ("second", "third"):
        write(source / EXERCISE, edition)
        assert start(mine) == 0
        assert (mine / EXERCISE).read_bytes() == work


def test_says_how_to_get_the_newer_edition_of_an_edited_notebook(source, mine, capsys):
    write(mine / EXERCISE, "answer = 7")
    start(mine)
    assert "--fresh" not in capsys.readouterr().out
    write(source / EXERCISE, "new")
    start(mine)
    assert f"--fresh {EXERCISE}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("wanted", "name"),
    [("4", LESSON), ("04", LESSON), ("04_the_worked_hands.ipynb", LESSON),
     ("exercises/4", EXERCISE), (EXERCISE.replace("/", "\\"), EXERCISE)],
)  # fmt: skip
def test_a_fresh_copy_keeps_every_old_one(source, mine, wanted, name):
    for attempt in ("first try", "second try"):
        write(mine / name, attempt)
        assert start(mine, "--fresh", wanted) == 0
    now = contents(mine)
    assert now[name] == (source / name).read_bytes()
    assert b"first try" in now[name.replace(".ipynb", "_old_1.ipynb")]
    assert b"second try" in now[name.replace(".ipynb", "_old_2.ipynb")]


def test_each_learner_gets_back_the_notebooks_that_they_edited(source, mine):
    write(mine / LESSON, "a = 1\nb = 2", output="only run")
    write(mine / EXERCISE, "Ann's")
    hand_over(source, mine, "2")
    assert (owner(mine), contents(mine)[EXERCISE]) == ("2", (source / EXERCISE).read_bytes())
    write(mine / EXERCISE, "Bob's")
    write(mine / LESSON, "Bob's too")
    write(source / LESSON, "a new edition")
    start(mine)
    for _ in range(2):
        hand_over(source, mine, "")
        assert b"Ann's" in contents(mine)[EXERCISE] and b"new edition" in contents(mine)[LESSON]
        hand_over(source, mine, "2")
        assert b"Bob's" in contents(mine)[EXERCISE] and b"Bob's too" in contents(mine)[LESSON]


def test_the_originals_are_never_handed_over(source):
    before = sorted(source.rglob("*"))
    hand_over(source, source, "2")
    assert (owner(source), sorted(source.rglob("*"))) == (None, before)


def test_refusals_are_one_line_and_change_nothing(source, mine, capsys):
    def refused(reason, *arguments):
        before = contents(mine.parent)
        assert start(*arguments) == 1
        [line] = capsys.readouterr().err.splitlines()
        assert reason in line
        assert contents(mine.parent) == before

    refused("no notebook “99”", mine, "--fresh", "99")
    refused("no notebook “”", mine, "--fresh", "")
    refused("is a file", mine / LESSON)
    refused("Could not use", mine / LESSON / "below")
    refused("originals", source, "--fresh", "4")
    (mine / ".domino-lessons.json").write_bytes(b'{"version": 2}')
    refused("newer Domino Lessons", mine)
