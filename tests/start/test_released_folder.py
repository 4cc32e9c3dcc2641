"""A course folder that a release made is brought up to date. The samples never change."""

import zipfile
from pathlib import Path

from domino_lessons._support.syllabus import course_root
from domino_lessons.cli import main

SAMPLES = Path(__file__).parents[1] / "released/1.0"


def test_a_course_folder_is_brought_up_to_date_except_for_what_was_edited(tmp_path):
    with zipfile.ZipFile(SAMPLES / "course-folder.zip") as archive:
        archive.extractall(tmp_path)
    mine = tmp_path / "notebooks/01_the_set.ipynb"
    mine.parent.mkdir()
    mine.write_text('{"cells": [{"cell_type": "code", "source": "mine = 1"}]}', "utf-8")
    assert main(["start", str(tmp_path), "--copy-only"]) == 0
    for name in ("exercises/01_the_set.ipynb", "docs/progress.md"):
        assert (tmp_path / name).read_bytes() == (course_root() / name).read_bytes()
    assert "mine = 1" in mine.read_text("utf-8")
