"""Each way of installing gives the whole course."""

import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from domino_lessons.start.folder import course_files

ROOT = Path(__file__).parent.parent


def test_the_conda_environment_lists_the_same_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    listed = re.findall(r"^  - (\S+>=\S+)", (ROOT / "environment.yml").read_text("utf-8"), re.M)
    as_pip_spells = [each.replace("_", "-") for each in listed if not each.startswith("python>")]
    assert as_pip_spells == project["dependencies"]


@pytest.mark.slow
def test_a_wheel_works_away_from_the_checkout(tmp_path):
    def python(*arguments, cwd=tmp_path):
        return subprocess.check_output([sys.executable, *arguments], cwd=cwd, text=True)

    python("-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    for path in (ROOT / "domino_lessons").rglob("*"):
        if path.is_file() and "__pycache__" not in path.parts:
            assert (installed / path.relative_to(ROOT)).exists()

    where = python(
        "-c", "from domino_lessons._support.syllabus import *; print(course_root())", cwd=installed
    )
    assert Path(where.strip()).samefile(installed / "domino_lessons/_course")
    python("-m", "domino_lessons", "start", tmp_path / "mine", "--copy-only", cwd=installed)
    assert course_files(tmp_path / "mine") == course_files(ROOT)
